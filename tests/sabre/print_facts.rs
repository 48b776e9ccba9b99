//! What is printed follows from what is declared, however it is spelt.

use crate::harness::{Folder, repository};
use crate::print::printed;

const ARMIES: &str = r#"
    card "Plague" { text: "Sickness spreads." }
    army "Red"  { deck from "Standard" { +1 "Omen" }, chips: 9, 1 "Foot" }
    army "Blue" { chips: 9, 1 "Foot" }
"#;

/// The Plagues of Red and of Blue, where only Red has an Omen that holds this.
fn plagues(omen: &str, rules: &str) -> [usize; 2] {
    let folder = Folder::of(format!("{ARMIES}card \"Omen\" {{ {omen} }}\n{rules}"));
    let cards = |army| printed(&folder, &format!("a.sabre --sheets cards --army {army}"));
    ["Red", "Blue"].map(|army| cards(army).matches("Sickness spreads").count())
}

#[test]
fn an_added_card_goes_with_the_deck_that_gains_it() {
    assert_eq!(plagues("do { add 2 plague to owner.enemy.deck }", ""), [0, 2]);
    assert_eq!(plagues("do { let mine = owner.discards\n add [plague, plague] to mine }", ""), [2, 0]);
    assert_eq!(plagues("on turn_end { add (roll(d4) + 1) plague to owner.deck }", ""), [5, 0]);
    let curse = "rule curse(army: army, omen: card) { add 1 omen to army.deck }";
    assert_eq!(plagues("do { curse(owner.enemy, plague) }", curse), [0, 1]);
    let table = "table \"Woes\" { gives: card, roll: d6, 1..2: plague, 3..4: plague, 5+: maneuver }";
    assert_eq!(plagues("do { add 1 roll(\"Woes\") to card.owner.deck }", table), [1, 0]);
    assert_eq!(plagues("", &format!("card \"Unused\" {{ do {{ curse(owner, plague) }} }}\n{curse}")), [0, 0]);
}

#[test]
fn a_deck_list_says_what_is_not_known() {
    let omen = r#"
        track next: card = maneuver
        card "Omen" { do { add 1 next to owner.deck } }
        on routed(unit) { add unit.stands "Plague" to unit.army.deck because "Rout" }
    "#;
    let folder = Folder::of(format!("{omen}{ARMIES}"));
    let lists = printed(&folder, "a.sabre --sheets decks");
    assert_eq!(lists.matches("by a.sabre:3. It is not known which").count(), 1, "{lists}");
    assert_eq!(lists.matches("if it comes to this deck").count(), 2, "{lists}");
}

fn set_up(steps: &str) -> Folder {
    let state = "card \"Omen\"\npile hand per army\ntrack powder: whole = 1 per army { label: \"Powder\" }";
    Folder::of(format!("{ARMIES}{state}\non setup {{ {steps} }}"))
}

#[test]
fn a_rare_outcome_of_set_up_is_found() {
    let folder = set_up(
        "if roll(d20) + roll(d20) == 40 { add 3 plague to \"Blue\".deck } else { say \"A fair wind.\" }
         say \"Dawn breaks.\"",
    );
    let decks =
        folder.sabre("decks a.sabre").prints("Add some cards, as chance decides, to the deck of Blue");
    assert!(!decks.stdout.contains("too many ways"), "{decks}");
    let pack = printed(&folder, "a.sabre --sheets briefings,cards");
    assert_eq!(pack.matches("Sickness spreads").count(), 3);
    assert!(pack.contains("Dawn breaks.") && !pack.contains("A fair wind."), "{pack}");
}

#[test]
fn dealt_cards_matter_once_a_rule_looks_at_them() {
    let deal = "move 1 from \"Red\".deck to \"Red\".hand";
    let blind = set_up(&format!("{deal}\n add count(\"Red\".hand) plague to \"Red\".deck"));
    blind.sabre("decks a.sabre").prints("Move 1 card, at random and unseen,").prints("Add 1 Plague");
    let seen = set_up(&format!("{deal}\n if omen in \"Red\".hand {{ add 1 plague to \"Red\".deck }}"));
    seen.sabre("decks a.sabre").prints("Move 1 card, at random and unseen,").prints("Add some cards");
}

#[test]
fn a_set_up_with_too_many_ways_says_so() {
    let folder = set_up("repeat 9 { \"Red\".powder += roll(d6) }\n remove 1 deployment from \"Red\".deck");
    folder.sabre("decks a.sabre").prints("Take 1 Deployment out").prints("too many ways to try them all");
    assert!(printed(&folder, "a.sabre --sheets briefings").contains("too many ways to try them all"));
}

/// The colours on a map with one more feature. Each look has its own.
fn drawn(kind: &str, keys: &str, game: &str) -> String {
    let source = format!(
        "terrain_kind \"{kind}\" {keys}\nterrain \"X\" {{ kind: \"{kind}\", at: [9, 9], size: [6, 6] }}"
    );
    let folder = Folder::new().file("h.sabre", source);
    folder.sabre(&format!("print {game} --with h.sabre --sheets map -o map.svg")).succeeds();
    let map = folder.read("map.svg");
    let mut colours: Vec<&str> =
        map.match_indices("\"#").filter_map(|(at, _)| map.get(at + 1..at + 8)).collect();
    colours.retain(|colour| colour[1..].bytes().all(|it| it.is_ascii_hexdigit()));
    colours.sort_unstable();
    colours.dedup();
    colours.join(" ")
}

#[test]
fn terrain_looks_as_it_is_declared_to_and_not_as_it_is_called() {
    let [woods, plain] = ["{ look: \"woods\" }", "{ class: I }"].map(|keys| drawn("Bois", keys, "smallest"));
    assert_ne!(woods, plain);
    assert_eq!(drawn("Seaside", "from \"woods\"", "smallest"), woods);
    assert_eq!(drawn("Woodford", "{ class: I }", "smallest"), plain);
    let folder = Folder::of("terrain_kind \"Bois\" {\n  look: \"wods\"\n}");
    folder.sabre("check a.sabre").fails("out-of-range").says("a.sabre:2").says("woods");
}

#[test]
fn an_old_bundle_draws_the_kinds_that_it_knew_by_name() {
    let bundle = repository("tests/frozen/ford.bundle.json");
    let old = |kind, keys| drawn(kind, keys, &format!("'{}'", bundle.display()));
    assert_eq!(old("Bois", "from \"marsh\""), old("Swamp", "{ class: II }"));
    assert_ne!(old("Bois", "from \"marsh\""), old("Bois", "{ class: II }"));
}

#[test]
fn the_reference_shows_source_as_it_is_written() {
    let house = r#"
        track dug_in: yes or no per unit
        forbid fire when unit.dug_in because "Rule 4_b: range >= 2"
        adjustment "Trench" { to: fire, by: +1, when: unit.dug_in == no }
        table "Omens" { gives: die, roll: d6, 1..3: d4, 4+: d8 }
        rule foreboding(unit: unit): die = lookup("Omens", unit.stands)
        check "Nerve" { die: melee, against: foreboding(unit) }
        variant "Long" { replace rule phase_pool = 27 }
        switch "Long"
    "#;
    let text = printed(&Folder::new().file("h.sabre", house), "smallest --with h.sabre --sheets reference");
    for wanted in
        ["Rule 4_b: range >= 2", "Trench +1 unit.dug_in == no", "Nerve melee see Omens", "Phase pool 27"]
    {
        assert!(text.contains(wanted), "{wanted} is not in {text}");
    }
}

#[test]
fn the_reference_lists_only_terrain_that_is_of_another_class_than_its_kind() {
    let ground = r#"
        terrain "Copse" { kind: woods, at: [9, 18], size: [4, 4] }
        terrain "Ford" { kind: river, class: II, at: [30, 18], size: [4, 4] }
    "#;
    let text = printed(&Folder::of(format!("card \"Omen\"{ARMIES}{ground}")), "a.sabre --sheets reference");
    assert!(
        text.contains("Ford River II") && text.contains("Woods III") && !text.contains("Copse"),
        "{text}"
    );
}

#[test]
fn briefings_and_rosters_say_what_names_do_not() {
    let folder = Folder::of(
        r#"characterization "Old Hands" { chips: 8, cards { +1 "Maneuver" } }
           army "Romans" { characterization: "Old Hands", unit "Tenth" { troop: "Horse" }, 1 "Foot" }
           army "Gauls" { 1 "Foot" }
           victory "Early" { army: "Romans", when: turn_number > 2 }"#,
    );
    let run = folder.sabre("print a.sabre --sheets briefings,rosters --army Romans -o a.pdf").succeeds();
    run.says("warning[rule-without-words]").says("a.sabre:4:");
    let text = crate::print::text_of(&folder, "a.pdf");
    for words in ["8 morale chips. The deck gains 1 Maneuver.", "Commander-in-chief: ", "Horse"] {
        assert!(text.contains(words), "{words} is not in {text}");
    }
    assert!(!text.contains("Led by") && text.matches("Foot").count() == 1, "{text}");
}
