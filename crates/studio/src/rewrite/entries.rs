//! Adds and removes entries, keeping to the layout around them.

use sabretache_compiler::Project;
use sabretache_ide::Edit;
use sabretache_source::{FileId, Span};
use sabretache_syntax::ast::{Item, ItemKind};

/// The declaration that has this span.
pub fn item_at(project: &Project, span: Span) -> Option<&Item> {
    let mut items = &project.tree(span.file)?.items[..];
    loop {
        let item = items.iter().find(|item| item.span.contains(span))?;
        match &item.kind {
            ItemKind::Declaration(_) if item.span == span => return Some(item),
            _ => items = body(item),
        }
    }
}

pub fn body(item: &Item) -> &[Item] {
    if let ItemKind::Declaration(declaration) = &item.kind { &declaration.body } else { &[] }
}

/// What stands before a span in its first line, and after it in its last.
fn around(project: &Project, span: Span) -> (&str, &str) {
    let text = project.sources.get(span.file).map_or("", |file| &file.text);
    let (before, after) = (&text[..span.start as usize], &text[span.end as usize..]);
    (before.rsplit('\n').next().unwrap_or_default(), after.split('\n').next().unwrap_or_default())
}

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn insertion(file: FileId, at: usize, text: String) -> Edit {
    Edit { span: Span { file, start: at as u32, end: at as u32 }, text }
}

/// Puts an entry after another: on the next line if that one has its line to itself, and otherwise beside it.
pub fn after(project: &Project, other: Span, entry: &str) -> Edit {
    let (before, rest) = around(project, other);
    if before.trim().is_empty() && (rest.trim().is_empty() || rest.trim().starts_with('#')) {
        insertion(other.file, other.end as usize + rest.len(), format!("\n{before}{entry}"))
    } else {
        insertion(other.file, other.end as usize, format!(", {entry}"))
    }
}

/// Puts an entry in a declaration's braces, after its last key, and gives it braces if it has none.
pub fn added(project: &Project, declaration: &Item, entry: &str) -> Edit {
    let (span, body) = (declaration.span, body(declaration));
    if let Some(last) = body.iter().rfind(|item| matches!(item.kind, ItemKind::Key { .. })).or(body.last()) {
        return after(project, last.span, entry);
    }
    if !project.sources.text(span).ends_with('}') {
        return insertion(span.file, span.end as usize, format!(" {{ {entry} }}"));
    }
    let brace = span.end as usize - 1;
    match around(project, Span { start: span.end - 1, ..span }).0 {
        before if before.trim().is_empty() => {
            insertion(span.file, brace, format!("  {entry}\n{}", indent(before)))
        }
        before if before.ends_with(' ') => insertion(span.file, brace, format!("{entry} ")),
        _ => insertion(span.file, brace, format!(" {entry} ")),
    }
}

/// Puts a line at the end of a file, set off from what is there unless that starts in the same way.
pub fn appended(project: &Project, file: FileId, entry: &str) -> Edit {
    let text = project.sources.get(file).map_or("", |file| &file.text);
    let last = text.lines().next_back().unwrap_or_default();
    let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    let gap = if last.is_empty() || last.split(' ').next() == entry.split(' ').next() { "" } else { "\n" };
    insertion(file, text.len(), format!("{ending}{gap}{entry}\n"))
}

/// Takes out an entry with its comma, or with its line if it has that to itself.
pub fn removed(project: &Project, entry: Span) -> Edit {
    let (before, rest) = around(project, entry);
    let after_comma = rest.trim_start().strip_prefix(',').map(str::trim_start);
    let (back, on) = match (after_comma, before.trim_end().strip_suffix(',')) {
        _ if before.trim().is_empty() && after_comma.unwrap_or(rest).trim().is_empty() => {
            (before.len(), rest.len() + 1)
        }
        (Some(next), _) => (0, rest.len() - next.len()),
        (None, Some(previous)) => (before.len() - previous.len(), 0),
        (None, None) => (0, indent(rest).len()),
    };
    Edit {
        span: Span { start: entry.start - back as u32, end: entry.end + on as u32, ..entry },
        text: String::new(),
    }
}
