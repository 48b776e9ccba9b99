//! How each token is spelt.

use std::borrow::Cow;

use crate::literal::{self, margin};
use crate::scan::quotes::{is_quote, text_end};
use crate::scan::{Kind, Token};

pub(crate) fn tidy<'a>(source: &'a str, token: &Token) -> Cow<'a, str> {
    let typed = &source[token.span.range()];
    match (token.kind, token.spelling) {
        (_, "INCH") => "\"".into(),
        (_, "FOOT") => "'".into(),
        // In `words`, these are names, which are printed as they were declared.
        (_, "yes" | "no" | "none") => typed.into(),
        (Kind::Symbol | Kind::Reserved, plain) => plain.into(),
        (Kind::Comment, _) => typed.trim_end().into(),
        (Kind::Die, _) => typed.to_lowercase().into(),
        (Kind::Number, _) if typed.starts_with('.') => format!("0{typed}").into(),
        (Kind::Text, "LONG") => straightened(typed, 3),
        (Kind::Text, _) => straightened(typed, 1),
        _ => typed.into(),
    }
}

/// A text in straight quotes, unless a quote or a brace inside it would then read differently.
fn straightened(typed: &str, quotes: usize) -> Cow<'_, str> {
    let inside = &typed[literal::inside(typed, 0..typed.len(), quotes)];
    if inside.len() + 2 * quotes == typed.len() || inside.contains(is_quote) {
        return typed.into();
    }
    let marks = "\"".repeat(quotes);
    let straight = format!("{marks}{inside}{marks}");
    if quotes == 3 || text_end('"', &straight[1..]).is_some() { straight.into() } else { typed.into() }
}

/// A `"""` text with the indent that its lines share, which is no part of it, set to `indent`.
pub(crate) fn indented(typed: &str, indent: usize) -> Cow<'_, str> {
    let inside = literal::inside(typed, 0..typed.len(), 3);
    let (content, shared) = literal::unindented(typed, inside.clone());
    let Some((first, rest)) = typed[inside.clone()].split_once('\n') else { return typed.into() };
    if !first.trim().is_empty() || typed[content].trim().is_empty() {
        return typed.into();
    }

    let (mut text, spaces) = (typed[..inside.start].to_owned(), " ".repeat(indent));
    let mut lines = rest.split('\n').peekable();
    while let Some(line) = lines.next() {
        let own = &line[margin(line).take(shared).map(char::len_utf8).sum::<usize>()..];
        match lines.peek() {
            None if own.trim().is_empty() => text.extend(["\n", &spaces]),
            _ if own.is_empty() => text.push('\n'),
            _ => text.extend(["\n", &spaces, own]),
        }
    }
    (text + &typed[inside.end..]).into()
}
