use std::collections::BTreeSet;
use std::fmt::Write;

use sabretache_source::{Diagnostic, File};
use sabretache_syntax::ast::{ItemKind, RuleBody, StatementKind};
use sabretache_syntax::parse;

use crate::{FILE, codes};

/// The source, with each diagnostic under its line.
fn annotated(text: &str) -> String {
    let (file, faults) = (File::new("", text, false), parse(text, FILE).1);
    let mut shown = String::new();
    for (number, line) in (1..).zip(text.lines()) {
        writeln!(shown, "{number:2} | {line}").unwrap();
        for fault in &faults {
            let span = fault.span().unwrap();
            let start = file.position(span.start);
            if start.line != number {
                continue;
            }
            let width = text[span.range()].lines().next().map_or(1, |line| line.chars().count());
            let marks = " ".repeat(start.column - 1) + &"^".repeat(width);
            writeln!(shown, "   · {marks} [{}] {}", fault.code, fault.message).unwrap();
            for label in fault.labels.iter().filter(|label| !label.text.is_empty()) {
                writeln!(shown, "   ·     line {}: {}", file.position(label.span.start).line, label.text)
                    .unwrap();
            }
            writeln!(shown, "   ·     help: {}", fault.help).unwrap();
        }
    }
    shown
}

#[test]
fn each_fault_is_worded_beside_its_source() {
    for (name, text) in [
        ("habits", include_str!("faults/habits.sabre")),
        ("items", include_str!("faults/items.sabre")),
        ("long_text", include_str!("faults/long-text.sabre")),
        ("quotes", include_str!("faults/quotes.sabre")),
        ("rule_books", include_str!("faults/rule-books.sabre")),
        ("statements", include_str!("faults/statements.sabre")),
        ("unclosed_brackets", include_str!("faults/unclosed-brackets.sabre")),
        ("unopened_braces", include_str!("faults/unopened-braces.sabre")),
    ] {
        insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(name, annotated(text)) });
    }
}

/// Each code of the manual, with its examples in Sabre.
fn manual() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    include_str!("../../../source/codes/syntax.md").split("\n## ").skip(1).map(|section| {
        let examples =
            section.split("```sabre\n").skip(1).map(|example| example.split("```").next().unwrap());
        (section.lines().next().unwrap(), examples.collect())
    })
}

fn mended(text: &str, faults: &[Diagnostic]) -> Option<String> {
    faults.iter().rev().try_fold(text.to_owned(), |mut text, fault| {
        text.replace_range(fault.span()?.range(), fault.fix.as_ref()?);
        Some(text)
    })
}

#[test]
fn the_manuals_examples_do_what_it_says() {
    for (code, examples) in manual() {
        let [wrong, right] = examples[..] else { continue };
        let faults = parse(wrong, FILE).1;
        assert_eq!(BTreeSet::from_iter(codes(&faults)), BTreeSet::from([code]), "{wrong}");
        assert_eq!(parse(right, FILE).1, [], "{right}");
        assert_eq!(mended(wrong, &faults).as_deref().unwrap_or(right), right);
    }
}

#[test]
fn what_is_broken_keeps_its_name_and_spares_its_neighbours() {
    let text = "card Rain Squall { once: yes }\nrule r {\n  let a = 1 +* 2\n  return a\n}\ncard \"Fog { once: yes }\nb: 1";
    let (file, faults) = parse(text, FILE);
    assert_eq!(codes(&faults), ["unquoted-name", "missing-value", "unclosed-text"]);
    let kinds: Vec<_> = file.items.iter().map(|item| &item.kind).collect();
    let [
        ItemKind::Broken { word, name },
        ItemKind::Rule(rule),
        ItemKind::Broken { name: fog, .. },
        ItemKind::Key { .. },
    ] = kinds[..]
    else {
        panic!("{kinds:?}")
    };
    assert_eq!(
        [word, name, fog].map(|name| name.as_ref().unwrap().key.as_str()),
        ["card", "rain squall", "fog"]
    );
    let RuleBody::Block(block) = &*rule.body else { panic!() };
    assert!(matches!(&block.statements[0].kind, StatementKind::Broken(Some(name)) if name.text == "a"));
    assert!(matches!(block.statements[1].kind, StatementKind::Return(Some(_))));
}

#[test]
fn a_line_that_starts_with_an_operator_is_told_where_to_put_it() {
    for (text, operator) in [
        ("rule a = 1\n  + 2", "+"),
        ("rule a = 1\n  + b * c", "+"),
        ("track a = 1\n  - b", "-"),
        ("adjustment a {\n  by: 1\n    - count(units)\n}", "-"),
        ("card a {\n  cost: 1\n    * 2\n}", "*"),
        ("do {\n  let a = 1\n    + 2\n}", "+"),
        ("do {\n  let a = 1\n    -b\n}", "-"),
        ("do {\n  expect a\n    == b\n}", "=="),
    ] {
        let faults = parse(text, FILE).1;
        let [fault] = &faults[..] else { panic!("{text}: {faults:?}") };
        assert_eq!(&text[fault.span().unwrap().range()], operator);
        assert_eq!(fault.help, "To carry a line on, put the operator at the end of the line before.");
    }
    assert_eq!(parse("deck a {\n  total: 9\n  + 1 \"A\"\n  - 1 b\n  +1 c\n}", FILE).1, []);
}

#[test]
fn one_lost_bracket_or_quote_is_one_fault() {
    let mut knock_ons = String::new();
    for sample in crate::SAMPLES {
        let tokens = sabretache_syntax::tokens(sample);
        let ends = tokens.iter().filter(|token| !sample[token.range.clone()].starts_with('#'));
        let places: BTreeSet<usize> = ends
            .filter(|token| token.kind != sabretache_syntax::TokenKind::Number)
            .flat_map(|token| [token.range.start, token.range.end - 1])
            .filter(|&at| b"{}[]()\"".contains(&sample.as_bytes()[at]))
            .collect();
        for at in places {
            let text = [&sample[..at], &sample[at + 1..]].concat();
            let faults = parse(&text, FILE).1;
            if faults.len() != 1 {
                let line = text[text[..at].rfind('\n').map_or(0, |at| at + 1)..].lines().next().unwrap_or("");
                writeln!(knock_ons, "{:?} {line}", codes(&faults)).unwrap();
            }
        }
    }
    assert!(knock_ons.is_empty(), "{knock_ons}");
}
