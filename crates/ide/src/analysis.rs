//! One check of a scenario, and where its names are declared and used.

use std::cell::OnceCell;

use sabretache_compiler::{Linked, Project, Reference, Request, World};
use sabretache_source::{FileId, Span, comment_above, one_line};

use crate::outline::{Symbol, flattened, outline};

/// A scenario and all that it uses, checked without playing.
pub struct Analysis {
    pub project: Project,
    pub linked: Linked,
    symbols: OnceCell<Vec<Symbol>>,
}

impl Analysis {
    pub fn new(world: &dyn World, request: &Request) -> Analysis {
        let project = Project::load(world, request);
        Analysis { linked: project.check(), project, symbols: OnceCell::new() }
    }

    /// Where the name at a place is declared. For a `use`, that is the start of the file used.
    pub fn definition(&self, file: FileId, offset: u32) -> Option<Span> {
        self.name_at(file, offset).map(|(_, declared)| declared).or_else(|| self.used_at(file, offset))
    }

    /// Each use, in the author's files, of the name at a place. The declaration is not among them.
    pub fn references(&self, file: FileId, offset: u32) -> Vec<Span> {
        self.name_at(file, offset).map_or_else(Vec::new, |(_, declared)| self.uses_of(declared))
    }

    /// The name at a place, and where it is declared.
    pub fn name_at(&self, file: FileId, offset: u32) -> Option<(Span, Span)> {
        let here = Span { file, start: offset, end: offset };
        let used = self.reference_at(here).map(|reference| (reference.at, reference.to));
        used.or_else(|| {
            let declared =
                self.symbols().iter().filter(|symbol| symbol.declares).map(|symbol| symbol.name_span);
            let mut spans = declared.chain(self.linked.references.iter().map(|reference| reference.to));
            spans.find(|span| span.contains(here) && span.start < span.end).map(|span| (span, span))
        })
    }

    pub(crate) fn reference_at(&self, here: Span) -> Option<&Reference> {
        let covering = self.linked.references.iter().filter(|reference| reference.at.contains(here));
        covering
            .filter(|reference| reference.to.start < reference.to.end)
            .min_by_key(|reference| reference.at.end - reference.at.start)
    }

    pub(crate) fn uses_of(&self, declared: Span) -> Vec<Span> {
        let uses = self
            .linked
            .references
            .iter()
            .filter(|reference| reference.to == declared && reference.at != declared);
        let mut uses: Vec<Span> = uses.map(|reference| reference.at).collect();
        uses.sort();
        uses.dedup();
        uses
    }

    /// The symbols of every file, at every depth.
    pub(crate) fn symbols(&self) -> &[Symbol] {
        self.symbols.get_or_init(|| {
            let trees = self.project.addresses.iter().filter_map(|&(id, _)| self.project.tree(id));
            flattened(trees.flat_map(outline).collect())
        })
    }

    /// A symbol's `text`, or else the comment above it.
    pub(crate) fn described(&self, symbol: &Symbol) -> String {
        if !symbol.text.is_empty() {
            return symbol.text.clone();
        }
        one_line(&comment_above(self.project.sources.text(Span {
            start: 0,
            end: symbol.span.start,
            ..symbol.span
        })))
    }

    fn used_at(&self, file: FileId, offset: u32) -> Option<Span> {
        let here = Span { file, start: offset, end: offset };
        let &(_, file) = self.project.uses.iter().find(|(name, _)| name.contains(here))?;
        Some(Span { file, start: 0, end: 0 })
    }
}
