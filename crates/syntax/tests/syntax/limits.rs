use sabretache_source::limits::{DEPTH, LIST, OPERATORS};
use sabretache_syntax::{format, parse};

use crate::{FILE, codes};

/// Parses on a thread with 1 MiB of stack, which is what Windows gives a program.
fn faults(text: String) -> Vec<String> {
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(move || {
        let faults = parse(&text, FILE).1;
        assert_eq!(format(&text, FILE).is_ok(), faults.is_empty());
        codes(&faults).into_iter().map(str::to_owned).collect()
    });
    thread.unwrap().join().unwrap()
}

fn nested(before: &str, middle: &str, after: &str, times: usize) -> String {
    [&before.repeat(times), middle, &after.repeat(times)].concat()
}

#[test]
fn nesting_stops_at_the_limit() {
    for (start, before, middle, after) in [
        ("x: ", "(", "1", ")"),
        ("x: ", "[", "1", "]"),
        ("x: ", "f(", "1", ")"),
        ("x: ", "[a for b in ", "c", "]"),
        ("x: ", "\"{", "a", "} \""),
        ("x: ", "if a then ", "1", " else 2"),
        ("x: ", "choose a in ", "b", ""),
        ("track t: ", "list of ", "whole", ""),
        ("", "a { ", "", "}"),
        ("", "1 \"a\" { ", "", "}"),
    ] {
        let text = |times| start.to_owned() + &nested(before, middle, after, times);
        assert_eq!(faults(text(DEPTH)), [""; 0], "{before}");
        assert_eq!(faults(text(DEPTH + 1)), ["too-deep"], "{before}");
        assert_eq!(faults(text(5_000)), ["too-deep"], "{before}");
    }
    let blocks = |times| format!("do {{ {} }}", nested("if a { ", "", "}", times - 1));
    assert_eq!(faults(blocks(DEPTH)), [""; 0]);
    assert_eq!(faults(blocks(DEPTH + 1)), ["too-deep"]);
}

#[test]
fn operators_stop_at_the_limit() {
    for (before, after) in
        [("", " + 1"), ("", " + f(1)"), ("", ".b"), ("", "[1]"), ("not ", ""), ("- ", ""), ("", " is b")]
    {
        let text = |times| format!("rule r = {}", nested(before, "a", after, times));
        assert_eq!(faults(text(OPERATORS)), [""; 0], "{before}{after}");
        assert_eq!(faults(text(OPERATORS + 1)), ["too-many-operators"], "{before}{after}");
    }
    let chain = |times| format!("x: {}", nested("if a then 1 else ", "2", "", times));
    assert_eq!(faults(chain(OPERATORS)), [""; 0]);
    assert_eq!(faults(chain(OPERATORS + 2)), ["too-many-operators"]);

    let sum = " + 1".repeat(OPERATORS / 2 + 1);
    assert_eq!(faults(format!("x: (1{sum}){sum}")), ["too-many-operators"]);
    assert_eq!(faults(format!("x: \"{{1{sum}}}\"{sum}")), ["too-many-operators"]);
    assert_eq!(faults(format!("x: [1{sum}, 1{sum}], 1{sum}")), [""; 0]);
    assert_eq!(
        faults(format!("do {{ if a {{ }} {} }}", "else if a + 1 { } ".repeat(2 * OPERATORS))),
        [""; 0]
    );
}

/// Each of these would never finish if the parser read a fault once for each level around it.
#[test]
fn a_deep_fault_is_read_once() {
    for (before, after) in [
        ("a + if b then c else d + (", ")"),
        ("if a then b else if (", ") then c else d"),
        ("choose a in choose b in c where (", ")"),
        ("[a for b in choose c in d where ", "]"),
    ] {
        assert_eq!(
            faults(format!("x: {}", nested(before, "1 * *", after, 40))),
            ["missing-value"],
            "{before}"
        );
    }
}

#[test]
fn numbers_and_dice_have_limits() {
    assert_eq!(faults("x: 1000d1000, 999999999999999999, 0.0000000000000001%".into()), [""; 0]);
    assert_eq!(faults("x: d1001, 1001d6, 0d6, d99999999999".into()), ["impossible-die"; 4]);
    assert_eq!(faults("x: 9223372036854775808, 0.00000000000000001".into()), ["number-too-big"; 2]);
}

#[test]
fn a_flood_of_faults_is_cut_short() {
    let found = faults("a 1\n".repeat(500));
    assert_eq!((found.len(), found[100].as_str()), (101, "too-many-faults"));
}

#[test]
fn a_file_of_nothing_but_faults_is_not_read_to_its_end() {
    assert_eq!(parse(&")\n".repeat(20_000), FILE).0.items.len(), 0);
    assert_eq!(faults("{".repeat(20_000)), ["unclosed-bracket"]);
}

#[test]
fn a_list_stops_at_the_limit() {
    let list = |items| format!("x: [{}]", "1, ".repeat(items));
    assert_eq!(faults(list(LIST + 1)), ["too-many-items"]);
    assert_eq!(parse(&list(LIST), FILE).1, []);
}
