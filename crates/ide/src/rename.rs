//! Renames something everywhere, and proves by checking again that the meaning is kept.

use std::collections::BTreeSet;

use sabretache_compiler::{Request, Root, World};
use sabretache_source::{Diagnostic, FileId, Severity, Span, fold};

use crate::edit::{QUOTES, bare, unquoted};
use crate::{Analysis, Edit, Overlay};

impl Analysis {
    /// The name at a place and its declaration, or a sentence that says why it cannot be renamed.
    pub fn renamable(&self, file: FileId, offset: u32) -> Result<(Span, Span), String> {
        let (at, declared) = self.name_at(file, offset).ok_or("There is no name here to rename.")?;
        let name = unquoted(self.project.sources.text(at));
        if self.address(declared.file).is_none_or(|address| address.root == Root::Bundled) {
            return Err(format!(
                "\"{name}\" comes with Sabretache, so it cannot be renamed. You can declare one of your own `from` it."
            ));
        }
        if self.key(at) != self.key(declared) {
            let place = self.project.sources.place(declared);
            return Err(format!(
                "\"{name}\" is not spelt so where it is declared. Rename it there, at {place}."
            ));
        }
        Ok((at, declared))
    }

    fn key(&self, span: Span) -> String {
        fold(unquoted(self.project.sources.text(span)))
    }

    /// The faults that a rename must not add to.
    fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics().iter().filter(|fault| fault.severity > Severity::Note)
    }
}

/// The edits that give the name at a place a new one, or a sentence that says why that cannot be done.
/// Each use keeps its style, quoted or bare, if the new name allows.
pub fn rename(
    world: &dyn World,
    request: &Request,
    before: &Analysis,
    file: FileId,
    offset: u32,
    name: &str,
) -> Result<Vec<Edit>, String> {
    let (_, declared) = before.renamable(file, offset)?;
    let name = unquoted(name.trim());
    if fold(name).is_empty() || name.contains(char::is_control) {
        return Err("A name needs at least one letter, and must fit on one line.".into());
    }
    let old = before.key(declared);
    let uses = before.uses_of(declared);
    let mut spans: BTreeSet<Span> =
        uses.iter().copied().filter(|&span| before.key(span) == old).chain([declared]).collect();

    // Each round takes in the uses that come to light only by breaking, such as a named argument.
    loop {
        let edit =
            |&span| Edit { span, text: spelt(name, before.project.sources.text(span), span == declared) };
        let edits: Vec<Edit> = spans.iter().map(edit).collect();
        let after = checked_with(world, request, before, &edits);
        let known: BTreeSet<_> = before.faults().map(|fault| (&fault.code, fault.span())).collect();
        let place = |fault: &Diagnostic| fault.span().map(|span| original(span, &edits));
        let new: Vec<&Diagnostic> =
            after.faults().filter(|fault| !known.contains(&(&fault.code, place(fault)))).collect();

        let count = spans.len();
        spans.extend(new.iter().filter_map(|fault| place(fault)).filter(|&span| before.key(span) == old));
        if spans.len() > count {
            continue;
        }
        if let Some(fault) = new.first() {
            return Err(format!("That name would cause a fault. {}", fault.message));
        }
        let meanings = |analysis: &Analysis, edits: &[Edit]| -> BTreeSet<(Span, Span)> {
            analysis
                .linked
                .references
                .iter()
                .map(|used| (original(used.at, edits), original(used.to, edits)))
                .collect()
        };
        if !meanings(before, &[]).is_subset(&meanings(&after, &edits)) {
            return Err(format!("In some places, \"{name}\" would be taken to mean something else."));
        }
        return Ok(edits);
    }
}

/// The new name in the style of what it replaces.
fn spelt(name: &str, written: &str, is_declaration: bool) -> String {
    match bare(name).filter(|_| !written.starts_with(QUOTES)) {
        Some(word) if !is_declaration && !written.contains(char::is_uppercase) => word.to_lowercase(),
        Some(word) => word,
        None => sabretache_syntax::quote(name),
    }
}

fn checked_with(world: &dyn World, request: &Request, before: &Analysis, edits: &[Edit]) -> Analysis {
    let mut overlay = Overlay::new(world);
    for edits in edits.chunk_by(|a, b| a.span.file == b.span.file) {
        let file = edits[0].span.file;
        if let Some((address, source)) = before.address(file).zip(before.file(file)) {
            overlay.set(address.clone(), Edit::apply(&source.text, edits));
        }
    }
    Analysis::new(&overlay, request)
}

/// Where a span of the edited text was before some edits, which are in order.
fn original(span: Span, edits: &[Edit]) -> Span {
    let back = |offset: u32| {
        let mut growth = 0;
        for edit in edits.iter().filter(|edit| edit.span.file == span.file) {
            if i64::from(edit.span.start) + growth >= i64::from(offset) {
                break;
            }
            growth += edit.text.len() as i64 - edit.span.range().len() as i64;
        }
        (i64::from(offset) - growth).max(0) as u32
    };
    Span { file: span.file, start: back(span.start), end: back(span.end) }
}
