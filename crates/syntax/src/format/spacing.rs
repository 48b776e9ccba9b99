//! Which tokens have a space between them.

use super::{Word, spelling};
use crate::scan::{Kind, Token};

/// The words of a line. Where a space belongs, each has as many as the author left, and at least one.
pub(crate) fn words<'a>(text: &'a str, tokens: &[Token], before_line: Option<Token>) -> Vec<Word<'a>> {
    let Some(first) = tokens.first() else { return Vec::new() };
    let mut end = text[..first.span.start as usize].rfind('\n').map_or(0, |at| at + 1);
    let mut column = 0;
    let word = |(at, token): (usize, &Token)| {
        let between = &text[end..token.span.start as usize];
        let was_at = advance(column, between);
        let typed_gap = if between.trim().is_empty() { was_at - column } else { 1 };
        let gap = if at > 0 && is_spaced(tokens, at, before_line) { typed_gap.max(1) } else { 0 };
        (end, column) = (token.span.end as usize, advance(was_at, &text[token.span.range()]));
        Word { token: *token, text: spelling::tidy(text, token), gap, was_at }
    };
    tokens.iter().enumerate().map(word).collect()
}

/// The column after `text`, with a tab stop at every fourth.
fn advance(column: usize, text: &str) -> usize {
    text.chars().fold(column, |column, c| if c == '\t' { column / 4 * 4 + 4 } else { column + 1 })
}

/// Whether a space belongs before the token at `at`, which is not the first of its line.
fn is_spaced(line: &[Token], at: usize, before_line: Option<Token>) -> bool {
    let (left, right) = (&line[at - 1], &line[at]);
    match (left.spelling, right.spelling) {
        (_, "#") => true,
        (_, "," | ":" | ")" | "]" | "." | "%" | "INCH" | "FOOT") | ("(" | "[" | ".", _) => false,
        ("{" | "," | ":", _) | (_, "{" | "}") => true,
        ("+" | "-", _) if is_sign(line, at - 1, before_line) => false,
        ("+" | "-" | "/" | "..", _) if is_compact(line, at - 1) => false,
        (_, "+" | "-" | "/" | "..") if is_compact(line, at) => false,
        // After a statement's first word, the space tells a call from the statement.
        (_, "(" | "[") if left.is_value() => !left.touches(right),
        (")" | "]", "(" | "[") => !left.touches(right),
        _ => true,
    }
}

/// Whether the `+` or `-` at `at` is a sign, and not an operator.
fn is_sign(line: &[Token], at: usize, before_line: Option<Token>) -> bool {
    let as_typed = || line[at].touches(&line[at + 1]);
    match at.checked_sub(1).map(|before| &line[before]) {
        // The line may carry on a sum inside brackets.
        None => as_typed() || !before_line.is_some_and(|last| last.ends_value()),
        // A keyword, or a name spelt like one.
        Some(word) if word.kind == Kind::Word && !word.is("NAME") => as_typed() && !word.touches(&line[at]),
        Some(before) => !before.ends_value(),
    }
}

/// Whether the operator at `at` is part of something written without spaces: `1..3`, `1-3`, `1/2`, `d12+1` or `11+:`.
fn is_compact(line: &[Token], at: usize) -> bool {
    let Some(right) = line.get(at + 1).filter(|right| right.kind != Kind::Comment) else { return false };
    let (operator, Some(left)) = (&line[at], line[..at].last().filter(|left| left.ends_value())) else {
        return line[at].is("..");
    };
    let is_single = |token: &Token| matches!(token.kind, Kind::Number | Kind::Die);
    match operator.spelling {
        _ if right.is(":") => true,
        ".." => left.touches(operator) || operator.touches(right),
        "/" => left.is("WHOLE") && right.is("WHOLE") && left.touches(operator) && operator.touches(right),
        _ => {
            let is_known = left.kind == Kind::Die || operator.is("-") && left.kind != Kind::Word;
            is_known && is_single(right) && left.touches(operator) && operator.touches(right)
        }
    }
}
