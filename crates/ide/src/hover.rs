//! What is said of the name under the pointer.

use sabretache_source::{FileId, Span};

use crate::Analysis;

/// The most lines of a declaration that are shown.
const LINES: usize = 12;

/// All of it is plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    /// The name that it is about.
    pub span: Span,
    /// The start of its declaration, in Sabre.
    pub source: String,
    /// The declaration's `text`, or else the comment above it.
    pub text: String,
    /// The file and line of the declaration.
    pub place: String,
}

impl Analysis {
    pub fn hover(&self, file: FileId, offset: u32) -> Option<Hover> {
        let (span, declared) = self.name_at(file, offset)?;
        let sources = &self.project.sources;
        let symbol =
            self.symbols().iter().find(|symbol| symbol.name_span == declared && symbol.span != declared);
        let (source, text) = match symbol {
            Some(symbol) => (excerpt(sources.text(symbol.span)), self.described(symbol)),
            None => {
                (format!("{}: {}", sources.text(span), self.reference_at(span)?.type_name), String::new())
            }
        };
        Some(Hover { span, source, text, place: sources.place(declared) })
    }
}

/// The first lines of a declaration, without the indent of the place where it stands.
fn excerpt(source: &str) -> String {
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let later = source.lines().skip(1).filter(|line| !line.trim().is_empty());
    let indent = later.map(margin).min().unwrap_or(0);
    let mut lines: Vec<&str> =
        source.lines().take(LINES + 1).map(|line| &line[margin(line).min(indent)..]).collect();
    if let Some(last) = lines.get_mut(LINES) {
        *last = "  …";
    }
    lines.join("\n")
}
