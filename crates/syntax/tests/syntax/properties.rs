use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sabretache_syntax::ast::{ExprKind, ItemKind};
use sabretache_syntax::{decode, format, parse, parse_expression, quote, tokens};

use crate::{FILE, SAMPLES, items, shape};

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "", " ", "   ", "\t", "\n", "\n\n\n", "\n      ", " # note \n", "\u{a0}", "\u{200b}", "\r", ",", ":", ".", "..", "…", "-", "–",
    "+", "×", "=", "%", "(", ")", "[", "]", "{", "}", "\"", "\"\"\"", "“", "”", "'", "\\", "//", "/*", ";", "!", "é", "1", ".5",
    "d6", "x", " x ", " if ", " else ", " mod ", " in ", " not ", " or none ", " when ", "move ", "\"{a}\"", "“b”",
];

/// A few whole items of a sample.
fn excerpt() -> impl Strategy<Value = &'static str> {
    let excerpts =
        SAMPLES.iter().flat_map(|sample| sample.split("\n\n")).filter(|text| parse(text, FILE).1.is_empty());
    let long_ones = [SAMPLES[0], SAMPLES[2], SAMPLES[4]];
    select(excerpts.chain(long_ones).collect::<Vec<_>>())
}

/// An excerpt with scraps put in between its tokens or in their place.
fn mutated(scraps: &'static [&'static str], most: usize, replaces: bool) -> impl Strategy<Value = String> {
    let edits = prop::collection::vec((any::<Index>(), select(scraps), any::<bool>()), 1..most);
    (excerpt(), edits).prop_map(move |(text, edits)| {
        let tokens = tokens(text);
        let mut edits: Vec<_> =
            edits.into_iter().map(|(at, scrap, over)| (at.index(tokens.len()), scrap, over)).collect();
        edits.sort_unstable();
        edits.dedup_by_key(|edit| edit.0);
        edits.into_iter().rev().fold(text.to_owned(), |mut text, (at, scrap, over)| {
            let range = &tokens[at].range;
            text.replace_range(range.start..if over && replaces { range.end } else { range.start }, scrap);
            text
        })
    })
}

/// Checks all that holds of any text, and all that holds of formatting if it has no fault.
fn check(text: &str) {
    let (file, faults) = parse(text, FILE);
    for fault in &faults {
        assert!(fault.message.ends_with('.') && !fault.help.is_empty(), "{fault:?}");
        assert!(
            !fault.labels.is_empty()
                && fault.labels.iter().all(|label| text.get(label.span.range()).is_some())
        );
    }
    let is_broken = file.items.iter().any(|item| matches!(item.kind, ItemKind::Broken { .. }));
    assert!(!is_broken || !faults.is_empty());
    assert!(tokens(text).is_sorted_by(|a, b| a.range.end <= b.range.start));
    assert!(parse_expression(text, FILE).err().is_none_or(|faults| !faults.is_empty()));

    let Ok(tidy) = format(text, FILE) else { return assert!(!faults.is_empty()) };
    assert_eq!(shape(&tidy), shape(text), "{tidy}");
    assert_eq!(format(&tidy, FILE).unwrap(), tidy);
    let comments = |text: &str| {
        parse(text, FILE)
            .0
            .comments
            .iter()
            .map(|span| text[span.range()].trim_end().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(comments(&tidy), comments(text));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1870), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn spaces_anywhere_are_tidied_safely(text in mutated(&[" ", "    ", "\t", "\u{a0}"], 40, false)) {
        check(&text);
    }

    #[test]
    fn line_ends_and_comments_anywhere_are_kept_safely(text in mutated(&["\n", "\n\n\n", "\n         ", "  # note\n"], 3, false)) {
        check(&text);
    }

    #[test]
    fn mutated_sources_never_panic(text in mutated(SCRAPS, 4, true)) {
        check(&text);
    }

    #[test]
    fn scraps_never_panic(start in select(&["", "x: ", "x: [a", "do { ", "x: \"\"\"\n"][..]), scraps in prop::collection::vec(select(SCRAPS), 0..8)) {
        for end in ["", "]", " }", "\"\"\""] {
            check(&[start, &scraps.concat(), end].concat());
        }
    }

    #[test]
    fn any_bytes_decode(bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        check(&decode(&bytes, FILE).0);
    }

    #[test]
    fn a_quoted_text_reads_back(text in "([\"\\\\{}nu6#“” \r\n\t\0\u{2028}]|\\PC){0,12}") {
        let saved = format!("card {0} {{ text: {0} }}", quote(&text));
        let ItemKind::Declaration(card) = items(&decode(saved.as_bytes(), FILE).0).remove(0).kind else { panic!() };
        let ItemKind::Key { values, .. } = &card.body[0].kind else { panic!() };
        let ExprKind::Name(value) = &values[0].kind else { panic!() };
        prop_assert_eq!((&card.name.unwrap().text, &value.text), (&text, &text));
    }
}
