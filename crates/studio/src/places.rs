//! Places and faults, as the page has them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use sabretache_compiler::Project;
use sabretache_ide::{LineIndex, Position};
use sabretache_source::{Code, Diagnostic, Severity, Sources, Span};
use serde::Serialize;

use crate::folder::{Folder, Texts};

/// The most problems that are sent.
const MOST: usize = 1_000;

#[derive(Clone, Serialize)]
pub struct Place {
    file: String,
    from: Position,
    to: Position,
}

impl Place {
    pub fn new(path: &str, lines: &LineIndex, bytes: Range<u32>) -> Place {
        Place { file: path.to_owned(), from: lines.position(bytes.start), to: lines.position(bytes.end) }
    }
}

/// A fault's file and line. What is in no file, such as a question that was typed, has neither.
pub fn place_in_words(fault: &Diagnostic, sources: &Sources) -> Option<String> {
    let is_file =
        |span: &Span| sources.get(span.file).is_some_and(|it| Path::new(&*it.name).extension().is_some());
    fault.labels.iter().map(|label| label.span).find(is_file).map(|span| sources.place(span))
}

/// Finds a project's spans in the page's texts.
pub struct Places<'a> {
    sources: &'a Sources,
    /// The path and lines of each file in the scenario's folder, by its name among the sources.
    files: BTreeMap<&'a str, (&'a str, LineIndex)>,
}

impl<'a> Places<'a> {
    /// A file that is not among `texts` reaches the page decoded.
    pub fn new(folder: &Folder, project: &'a Project, texts: &Texts) -> Places<'a> {
        let files = project.addresses.iter().filter_map(|(id, address)| {
            let (path, file) = (folder.path(address)?, project.sources.get(*id)?);
            Some((&*file.name, (path, LineIndex::new(texts.get(path).map_or(&*file.text, String::as_str)))))
        });
        Places { sources: &project.sources, files: files.collect() }
    }

    /// None unless it is in the scenario's folder.
    pub fn place(&self, span: Span) -> Option<Place> {
        self.place_among(self.sources, span)
    }

    fn place_among(&self, sources: &Sources, span: Span) -> Option<Place> {
        let (path, lines) = self.files.get(&*sources.get(span.file)?.name)?;
        Some(Place::new(path, lines, span.start..span.end))
    }

    pub fn problem(&self, fault: &Diagnostic) -> Problem {
        self.problem_among(self.sources, fault)
    }

    /// A fault that was found when some of the same files were loaded another way, as they are for a test.
    pub fn problem_among(&self, sources: &Sources, fault: &Diagnostic) -> Problem {
        let mut spans = fault.labels.iter().map(|label| label.span);
        let (span, place) = spans.find_map(|span| Some((span, self.place_among(sources, span)?))).unzip();
        let r#where = match &place {
            Some(place) => format!("{}:{}", place.file, place.from.line + 1),
            None => place_in_words(fault, sources).unwrap_or_default(),
        };
        let Diagnostic { severity, code, message, help, fix, .. } = fault.clone();
        Problem { severity, code, message, help, fix: fix.filter(|_| span == fault.span()), r#where, place }
    }

    /// The gravest first.
    pub fn problems<'d>(&self, faults: impl IntoIterator<Item = &'d Diagnostic>) -> Vec<Problem> {
        let mut faults: Vec<&Diagnostic> = faults.into_iter().collect();
        faults.sort_by_key(|fault| std::cmp::Reverse(fault.severity));
        faults.into_iter().take(MOST).map(|fault| self.problem(fault)).collect()
    }
}

#[derive(Clone, Serialize)]
pub struct Problem {
    severity: Severity,
    code: Code,
    message: String,
    help: String,
    /// What would mend it, in the place of `place`.
    fix: Option<String>,
    /// A file and a line, in words.
    r#where: String,
    /// The first of its places that the author can edit here.
    place: Option<Place>,
}
