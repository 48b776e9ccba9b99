use sabretache_ide::{Completions, complete};

use crate::marked;

const AROUND: &str = "card \"Rain Squall\" { text: \"Wet powder.\" }\ntroop \"Pikes\"\ntrack powder: whole = 3 per army\n\
                      words weather = clear or snowing\ntrack sky: weather = clear\nrule luck(army: army): whole = 1\n";

fn offered(line: &str) -> Completions {
    let (input, offset) = marked(&format!("{AROUND}{line}\nrule last = 1\n"));
    complete(&input.files, &input.request, &input.request.file, offset)
}

#[test]
fn only_the_kind_of_name_that_fits_is_offered() {
    let (card, troop) = ("\"Rain Squall\"", "\"Pikes\"");
    let cases = [
        ("deck \"D\" { 2 \"Ra‸\" }", card, troop),
        ("deck \"D\" { 2 \"‸ }", card, troop),
        ("deck \"D\" { 2 “Rain S‸", card, troop),
        ("deck \"D\" {\n  2 ‸\n}", card, troop),
        ("army \"A\" { 2 \"‸\" }", troop, card),
        ("army \"A\" {\n  unit \"U\" { troop: ‸\n}", troop, card),
        ("troop \"T\" from \"P‸", troop, card),
        ("amend card \"‸", card, troop),
        ("army \"A\" { po‸ }", "powder: ", "once: "),
        ("army \"A\" {\n  ‸\n}", "command", "once: "),
        ("card \"C\" { text: \"x\", ‸ }", "once: ", "powder: "),
        ("card \"C\" { on‸ce: yes }", "once", "powder"),
        ("card \"C\" { do { owner.‸ } }", "powder", "once"),
        ("rule r(a: army) {\n  if a.po‸\n}", "powder", "once"),
        ("rule r(a: army) {\n  let x = max(1, a.‸\n}", "powder", "once"),
        ("rule r(a: army) { say \"has {a.‸} left\" }", "powder", "once"),
        ("rule r(a: army) {\n  lu‸\n}", "luck", card),
        ("rule r(a: army) {\n  lu‸\n}", "let", card),
        ("rule r(a: army) {\n  let mine = 1\n  a.powder = m‸\n}", "mine", card),
        ("rule r(a: army, w: weather) { r(a, ‸", "snowing", card),
        ("rule r { sky = ‸ }", "snowing", card),
        ("on tu‸", "turn_start", "luck"),
        ("replace rule l‸", "luck", "turn_start"),
        ("ca‸", "card", card),
        ("use \"‸", "\"core\"", card),
    ];
    let wrong = cases.iter().filter(|(line, wanted, unwanted)| {
        let has = |insert: &str| offered(line).items.iter().any(|item| item.insert == insert);
        !has(wanted) || has(unwanted)
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [&("", "", ""); 0]);
}

#[test]
fn a_name_replaces_all_that_is_in_the_quotes_and_has_its_text() {
    let Completions { range, items } = offered("deck \"D\" { 2 \"Ra‸in Sq\" }");
    assert_eq!((range.start as usize - AROUND.len(), range.len()), (13, "\"Rain Sq\"".len()));
    assert_eq!(items.iter().find(|item| item.label == "Rain Squall").unwrap().text, "Wet powder.");
}

#[test]
fn nothing_is_offered_in_a_comment_a_text_or_a_number() {
    for line in
        ["# ca‸", "card \"C\" { text: \"Ra‸\" }", "card \"C\" { text: \"\"\"Ra‸ \"\"\" }", "rule r = 12‸"]
    {
        assert_eq!(offered(line).items, [], "{line}");
    }
}

#[test]
fn any_place_in_a_broken_text_has_an_answer_around_it() {
    let text = "é“🎲 {\"a{b.\n\"\"\"x\n]) 3\" #";
    for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
        let (input, offset) = marked(&[&text[..offset], "‸", &text[offset..]].concat());
        let Completions { range, items } =
            complete(&input.files, &input.request, &input.request.file, offset);
        assert!(items.is_empty() || (range.start..=range.end).contains(&offset));
    }
}
