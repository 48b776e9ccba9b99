use sabretache_syntax::ast::{Expr, ExprKind, ItemKind, RowKey, RuleBody, StatementKind, TextPart};
use sabretache_syntax::{TokenKind, parse_expression, tokens};

use crate::{FILE, codes, items, shape};

/// An expression with every operation in brackets.
fn show(expr: &Expr) -> String {
    let all = |exprs: &mut dyn Iterator<Item = &Expr>| exprs.map(show).collect::<Vec<_>>().join(" ");
    match &expr.kind {
        ExprKind::Whole(whole) => whole.to_string(),
        ExprKind::Name(name) if name.quoted => format!("<{}>", name.text),
        ExprKind::Name(name) => name.text.clone(),
        ExprKind::Unary(op, operand) => format!("({op:?} {})", show(operand)),
        ExprKind::Binary(op, left, right) => format!("({} {op:?} {})", show(left), show(right)),
        ExprKind::Is { value, negated, name } => format!("({} is:{} {})", show(value), !negated, name.text),
        ExprKind::If(parts) => format!("(if {})", all(&mut parts.iter())),
        ExprKind::Field(on, name) => format!("{}.{}", show(on), name.text),
        ExprKind::Index(on, index) => format!("{}[{}]", show(on), show(index)),
        ExprKind::List(values) => format!("[{}]", all(&mut values.iter())),
        ExprKind::Call { on, name, args } => {
            let on = on.as_deref().map_or(String::new(), |on| show(on) + ".");
            format!("{on}{}({})", name.text, all(&mut args.iter().map(|arg| &arg.value)))
        }
        ExprKind::Choose(choose) => {
            let mut parts = [&choose.up_to, &choose.each.filter, &choose.by].into_iter().flatten();
            format!("(choose {} {} or_none:{})", show(&choose.each.list), all(&mut parts), choose.or_none)
        }
        ExprKind::Text(parts) => parts.iter().fold(String::new(), |text, part| match part {
            TextPart::Plain(plain) => format!("{text}<{plain}>"),
            TextPart::Filled(value) => format!("{text}{{{}}}", show(value)),
        }),
        other => format!("{other:?}"),
    }
}

#[test]
fn expressions_group_as_the_manual_says() {
    for (source, expected) in [
        ("a or b and not c == 1 + 2 * -3", "(a Or (b And (Not (c Equal (1 Add (2 Multiply (Minus 3)))))))"),
        ("1 - 2 - 3", "((1 Subtract 2) Subtract 3)"),
        ("n not in 1..k + 1", "(n NotIn (1 Range (k Add 1)))"),
        ("mod mod mod", "(mod Modulo mod)"),
        ("not u is a cavalry and v is not a", "((Not (u is:true cavalry)) And (v is:false a))"),
        ("x is not none", "(x NotEqual None)"),
        ("-a.b[1].if(2)", "(Minus a.b[1].if(2))"),
        ("1 + if a then b else if c then d else e + 1", "(1 Add (if a b (if c d (e Add 1))))"),
        ("choose u in us where a or b or none by me", "(choose us (a Or b) me or_none:true)"),
        ("choose up to (n + 1) u in us or none where a", "(choose us (n Add 1) a or_none:true)"),
        ("choose + all(list)", "(choose Add all(list))"),
        ("50%..7.5", "(Fraction(50, 100) Range Fraction(75, 10))"),
        ("[6\",7.5 cm, 2 feet,]", "[Length(6, 1, Inches) Length(75, 10, Centimetres) Length(2, 1, Feet)]"),
        ("2d6+1", "(Die { count: 2, sides: 6 } Add 1)"),
        ("[1,500]", "[1 500]"),
        (r#""a\"b\\c\n\q {{x}}""#, "<a\"b\\c\n\\q {x}>"),
        (r#""{if x then "a" else "b {y}"}!""#, "{(if x <a> <b >{y})}<!>"),
        (r#""{"French".chips} at {6"}""#, "{<French>.chips}< at >{Length(6, 1, Inches)}"),
        ("\"a – “b” … # c\"", "<a – “b” … # c>"),
        ("“say \"a\" or “b””", "<say \"a\" or “b”>"),
        ("\"\"\"\n    a \"{n}\"\n\n      b\n    \"\"\"", "<a \">{n}<\"\n\n  b>"),
        ("\"\"\"ends in \"a\"\"\"\"", "<ends in \"a\">"),
    ] {
        assert_eq!(show(&parse_expression(source, FILE).unwrap()), expected, "{source}");
    }
    assert_eq!(codes(&parse_expression(" ", FILE).unwrap_err()), ["missing-value"]);
    assert_eq!(codes(&parse_expression("1 +", FILE).unwrap_err()), ["missing-value"]);
}

#[test]
fn look_alikes_read_as_the_clean_file() {
    for (typed, clean) in [
        ("deck “A” {\t–1\u{a0}„B“, −2 ”C” }", "deck \"A\" { -1 \"B\", -2 \"C\" }"),
        ("a { 3x \"F\", 3 x \"F\", 3× \"F\", 3\"F\" }", "a { 3 \"F\", 3 \"F\", 3 \"F\", 3 \"F\" }"),
        ("t { 1-3: a, 4…6: b, 7–8: c }", "t { 1..3: a, 4..6: b, 7..8: c }"),
        ("track t: 0-8 = 6", "track t: 0..8 = 6"),
        ("x: a = b, a <> b, a ≠ b, a ≤ b, a ≥ b, a × b", "x: a == b, a != b, a != b, a <= b, a >= b, a * b"),
        ("x: 6”, 6″, 6'', 6in, 6 INCHES, D6", "x: 6\", 6\", 6\", 6\", 6\", d6"),
        (
            "RULE r { IF NOT a { Return YES } ELSE { END turn } }",
            "rule r { if not a { return yes } else { end turn } }",
        ),
        ("a { x: f(1,), y: [1, 2,], }", "a { x: f(1), y: [1, 2] }"),
        ("a\n{\n  tags: b,\n    c,\n  text:\n    \"d\"\n}", "a { tags: b, c, text: \"d\" }"),
        (
            "forbid fire # why\n\n  when a and\n  b\n  or c\n  because \"d\"",
            "forbid fire when a and b or c because \"d\"",
        ),
        ("rule r =\n if a\n then b\n else\n c", "rule r = if a then b else c"),
        ("a {\n cost: 1\n when: b\n by: c\n}", "a { cost: 1, when: b, by: c }"),
        ("do {\n a()\n by = 1\n when(b)\n}", "do { a(), by = 1, when(b) }"),
        ("t {\n 1: a\n else: b\n}", "t { 1: a, else: b }"),
    ] {
        assert_eq!(shape(typed), shape(clean), "{typed}");
    }
    let ItemKind::Key { key, .. } = &items("Color: red")[0].kind else { panic!() };
    assert_eq!((key.text.as_str(), key.key.as_str()), ("Color", "colour"));
}

#[test]
fn a_comma_lists_values_until_another_item_starts() {
    let text = "a: b, -1, 6 inches, \"c\", f(x: 1), 3 \"F\", d: e, +(n) \"F\", f: g, leader \"L\", h: i, do { }, j: k, 6 foot";
    let spans: Vec<&str> = items(text).iter().map(|item| &text[item.span.range()]).collect();
    let first = "a: b, -1, 6 inches, \"c\", f(x: 1)";
    assert_eq!(
        spans,
        [first, "3 \"F\"", "d: e", "+(n) \"F\"", "f: g", "leader \"L\"", "h: i", "do { }", "j: k", "6 foot"]
    );
}

#[test]
fn rows_have_their_ends() {
    let ends = |key: &str| match &items(&format!("{key}: a"))[0].kind {
        ItemKind::Row { key: RowKey::Numbers { low, high }, .. } => (*low, *high),
        other => panic!("{other:?}"),
    };
    assert_eq!(ends("-1"), (Some(-1), Some(-1)));
    assert_eq!(ends("-3..-1"), (Some(-3), Some(-1)));
    assert_eq!(ends("11+"), (Some(11), None));
    assert_eq!(ends("11.."), (Some(11), None));
    assert_eq!(ends("..0"), (None, Some(0)));
}

#[test]
fn a_statements_word_is_also_a_name() {
    for (source, expected) in [
        ("move = 3", "move = 3"),
        ("start.x += 1", "start.x = 1"),
        ("add[1] = 2", "add[1] = 2"),
        ("discard(card)", "discard(card)"),
        ("shuffle", "shuffle"),
        ("return(1)", "return 1"),
        ("discard (card)", "discard card"),
        ("move(n + 1) from a to b", "(n Add 1) | a | b"),
        ("move cards from d.deck to to", "cards | d.deck | to"),
        ("move all \"D\" from a to b", "<D> | a | b"),
        ("add count(r) \"D\" to x", "count(r) | <D> | x"),
        ("add 1 filler(army) to x", "1 | filler(army) | x"),
        ("add n (if a then b else c) to x", "n | (if a b c) | x"),
    ] {
        let ItemKind::Rule(rule) = items(&format!("rule r {{ {source} }}")).remove(0).kind else { panic!() };
        let RuleBody::Block(block) = &*rule.body else { panic!() };
        let shown = match &block.statements[0].kind {
            StatementKind::Assign { place, value, .. } => format!("{} = {}", show(place), show(value)),
            StatementKind::Expr(call) => show(call),
            StatementKind::Return(Some(value)) => format!("return {}", show(value)),
            StatementKind::Discard(card) => format!("discard {}", show(card)),
            StatementKind::Move { cards, to } | StatementKind::Add { cards, to, .. } => {
                let parts = [&cards.first, &cards.second, &cards.from].into_iter().flatten().chain([to]);
                parts.map(show).collect::<Vec<_>>().join(" | ")
            }
            other => panic!("{other:?}"),
        };
        assert_eq!(shown, expected, "{source}");
    }
}

#[test]
fn a_declared_name_has_no_holes() {
    let ItemKind::Declaration(card) = &items("card \"A {b} { c\"")[0].kind else { panic!() };
    assert_eq!(card.name.as_ref().unwrap().text, "A {b} { c");
}

#[test]
fn tokens_tell_keywords_from_names() {
    use TokenKind::*;
    let text = "card \"A\" { move: 6 cm, do { move card to move } } # é\n$";
    let found: Vec<_> = tokens(text).into_iter().map(|token| (&text[token.range], token.kind)).collect();
    let words: Vec<_> = found.into_iter().filter(|&(_, kind)| kind != Punctuation).collect();
    #[rustfmt::skip]
    assert_eq!(words, [
        ("card", Keyword), ("\"A\"", Text), ("move", Key), ("6", Number), ("cm", Number), ("do", Keyword),
        ("move", Keyword), ("card", Name), ("to", Keyword), ("move", Name), ("# é", Comment), ("$", Invalid),
    ]);
}

#[test]
fn everyday_spellings_mean_the_same() {
    for (typed, plain) in [
        ("card C { allows: advance, retire when ready }", "card C { allows advance, retire when ready }"),
        ("forbid: fire", "forbid fire"),
        ("do { for each u in units { } }", "do { for u in units { } }"),
        ("a: [u for every u in units]", "a: [u for u in units]"),
        ("do { for each each in units { } }", "do { for each in units { } }"),
        ("a: [7½\", 7 ½\", ¼, ¾', 12½%]", "a: [7.5\", 7.5\", 0.25, 0.75', 12.5%]"),
        ("a: \"Go {1½\"}\"", "a: \"Go {1.5\"}\""),
    ] {
        assert_eq!(shape(typed), shape(plain), "{typed}");
    }
}
