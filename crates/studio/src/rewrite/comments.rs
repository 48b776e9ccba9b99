//! Makes an entry a comment, and back.

use sabretache_compiler::Project;
use sabretache_ide::Edit;
use sabretache_source::Span;

use super::entries::{around, indent, is_blank};

/// Whether only space stands before a span in its line.
pub fn starts_line(project: &Project, span: Span) -> bool {
    around(project, span).0.trim().is_empty()
}

/// Whether the line above an entry is a comment.
pub fn is_remarked(project: &Project, entry: Span) -> bool {
    let mut lines = project.sources.text(Span { start: 0, end: entry.start, ..entry }).rsplit('\n');
    lines.nth(1).is_some_and(|line| line.trim_start().starts_with('#'))
}

/// Puts a mark before each line of an entry, unless it shares one with another.
pub fn commented_out(project: &Project, entry: Span, mark: &str) -> Option<Edit> {
    let (before, rest) = around(project, entry);
    let line = |(at, line): (usize, &str)| {
        let margin = if at == 0 { "" } else { indent(line) };
        let margin = margin.get(..before.len()).unwrap_or(margin);
        format!("{margin}{mark} {}", &line[margin.len()..])
    };
    let lines: Vec<String> = project.sources.text(entry).split('\n').enumerate().map(line).collect();
    (starts_line(project, entry) && is_blank(rest)).then(|| Edit { span: entry, text: lines.join("\n") })
}

/// Takes the mark, and one space, from the start of a comment.
pub fn uncommented(project: &Project, comment: Span, mark: &str) -> Edit {
    let text = project.sources.text(comment);
    let rest = text.strip_prefix(mark).map_or(text, |rest| rest.strip_prefix(' ').unwrap_or(rest));
    Edit { span: Span { end: comment.end - rest.len() as u32, ..comment }, text: String::new() }
}
