//! Source as something to show and to compare.

use sabretache_source::{FileId, Sources, Span, comment_above, fold, one_line};
use sabretache_syntax::ast::{ExprKind, Item, ItemKind, TextPart};
use sabretache_syntax::{TokenKind, parse, tokens};

/// The source under a span, without the indent of the line that it starts on.
pub(crate) fn excerpt(sources: &Sources, span: Span) -> String {
    sources.get(span.file).map_or_else(String::new, |file| unindented(&file.text, span))
}

pub(crate) fn unindented(file: &str, span: Span) -> String {
    let before = file.get(..span.start as usize).unwrap_or_default();
    let line = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
    let indent = &line[..line.len() - line.trim_start().len()];
    let lines = file.get(span.range()).unwrap_or_default().lines();
    lines.map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

/// What is left of some source without its comments, layout and case.
pub(crate) fn essence(source: &str) -> Vec<String> {
    let meant = tokens(source).into_iter().filter(|token| token.kind != TokenKind::Comment);
    meant.map(|token| fold(&source[token.range])).filter(|word| word != ",").collect()
}

/// The first line of some source, up to its block.
pub(crate) fn opening(source: &str) -> String {
    let brace = tokens(source).into_iter().find(|token| &source[token.range.clone()] == "{");
    let head = &source[..brace.map_or(source.len(), |brace| brace.range.start)];
    one_line(head)
}

/// The items in the braces of the one declaration that some source holds. Their spans count from its start.
pub(crate) fn body(source: &str) -> Vec<Item> {
    match parse(source, FileId::default()).0.items.pop().map(|item| item.kind) {
        Some(ItemKind::Declaration(declaration)) => declaration.body,
        _ => Vec::new(),
    }
}

/// The words of a key among some items, such as their `text`.
pub(crate) fn words_of(items: &[Item], wanted: &str) -> String {
    let value = items.iter().rev().find_map(|item| match &item.kind {
        ItemKind::Key { key, values } if key.key == wanted => values.first(),
        _ => None,
    });
    let plain =
        |part: &TextPart| if let TextPart::Plain(text) = part { text.clone() } else { "…".to_owned() };
    match value.map(|value| &value.kind) {
        Some(ExprKind::Name(name)) => name.text.clone(),
        Some(ExprKind::Text(parts)) => parts.iter().map(plain).collect(),
        _ => String::new(),
    }
}

/// What describes a declaration: its `text` or, failing that, the comment just above it.
pub(crate) fn described(sources: &Sources, name: Span, text: &str) -> String {
    let before = sources.get(name.file).and_then(|file| file.text.get(..name.start as usize));
    if text.is_empty() { comment_above(before.unwrap_or_default()) } else { text.to_owned() }
}

/// Some source on one line, without what is in its block if that takes several.
pub(crate) fn outlined(source: &str) -> String {
    if source.contains('\n') && source.ends_with('}') {
        opening(source) + " { … }"
    } else {
        one_line(source)
    }
}
