//! Renames something everywhere, and proves by checking again that the meaning is kept.

use std::collections::BTreeSet;

use sabretache_compiler::{Request, Root, World};
use sabretache_source::{Code, Diagnostic, FileId, Severity, Span, fold};
use sabretache_syntax::{TokenKind, tokens};

use crate::edit::{QUOTES, bare, unquoted};
use crate::{Analysis, Edit, Overlay};

/// The words after which a text never stands for something that is declared.
const PROSE: [&str; 12] = [
    "text",
    "label",
    "source",
    "briefing",
    "say",
    "because",
    "asking",
    "colour",
    "color",
    "emblem",
    "map label",
    "player",
];

impl Analysis {
    /// The name at a place and its declaration, or a sentence that says why it cannot be renamed.
    pub fn renamable(&self, file: FileId, offset: u32) -> Result<(Span, Span), String> {
        let (at, declared) = self.name_at(file, offset).ok_or("There is no name here to rename.")?;
        let name = unquoted(self.project.sources.text(at));
        let root = self.project.address(declared.file).map_or(Root::Bundled, |address| address.root);
        if matches!(root, Root::Bundled | Root::Package) {
            let source = if root == Root::Package { "in a package" } else { "with Sabretache" };
            return Err(format!(
                "\"{name}\" comes {source}, so it cannot be renamed. You can declare one of your own `from` it."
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
        fold(&unquoted(self.project.sources.text(span)))
    }

    /// A span, and each bare word in it.
    fn with_words(&self, span: Span) -> impl Iterator<Item = Span> {
        let words =
            tokens(self.project.sources.text(span)).into_iter().filter(|token| token.kind == TokenKind::Name);
        let at = move |offset: usize| span.start + offset as u32;
        words
            .map(move |word| Span { start: at(word.range.start), end: at(word.range.end), ..span })
            .chain([span])
    }

    /// The faults that a rename must not add to.
    fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.linked.diagnostics.iter().filter(|fault| fault.severity > Severity::Note)
    }

    /// Refuses to leave behind a use that the compiler cannot vouch for: one that an error hides, or a text that a
    /// rule might compare with the name, as in `unit.name == "Guards"`.
    fn require_none_left(&self, declared: Span, renamed: &BTreeSet<Span>) -> Result<(), String> {
        let (old, sources) = (self.key(declared), &self.project.sources);
        let is_unread = |fault: &&Diagnostic| {
            matches!(fault.code, Code::NotText | Code::UnreadableFile | Code::FileTooLarge | Code::Limit)
        };
        if let Some(fault) = self.project.diagnostics.iter().find(is_unread) {
            let place = fault.span().map(|span| format!(" See {}.", sources.place(span))).unwrap_or_default();
            return Err(format!("A file that cannot be read may hold a use. {}{place}", fault.message));
        }
        let error = self.faults().find(|fault| fault.is_error());
        let is_quoted = sources.text(declared).starts_with(QUOTES);
        let references = self.linked.references.iter().map(|reference| reference.at);
        let symbols = self.symbols().iter().filter(|symbol| symbol.declares).map(|symbol| symbol.name_span);
        let known: BTreeSet<Span> = references.chain(symbols).chain(renamed.iter().copied()).collect();

        for (file, source) in
            sources.iter().filter(|&(id, file)| !file.bundled && self.project.address(id).is_some())
        {
            let mut after = "";
            for token in tokens(&source.text) {
                let span = Span { file, start: token.range.start as u32, end: token.range.end as u32 };
                let (written, is_text) = (sources.text(span), token.kind == TokenKind::Text);
                let holds_code = token.kind == TokenKind::Invalid || is_text && written.contains('{');
                let is_same = !known.contains(&span) && self.key(span) == old;
                let is_understood = || known.range(span..).next().is_some_and(|&name| span.contains(name));
                let is_inside = holds_code && fold(written).contains(&old) && !is_understood();
                if let Some(error) = error.filter(|_| is_same || is_inside) {
                    let place = sources.place(span);
                    return Err(format!(
                        "A fault may hide a use at {place}, so mend it first. {}",
                        error.message
                    ));
                }
                if is_same && is_text && is_quoted && !PROSE.contains(&&*fold(after)) {
                    let place = sources.place(span);
                    return Err(format!(
                        "The text {written} at {place} may stand for it too. Change that first."
                    ));
                }
                after = if written == ":" { after } else { written };
            }
        }
        Ok(())
    }
}

/// The edits, in order, that give a declaration a new name, or a sentence that says why that cannot be done.
/// Each use keeps its style, quoted or bare, if the new name allows.
pub fn rename(
    world: &dyn World,
    request: &Request,
    before: &Analysis,
    declared: Span,
    name: &str,
) -> Result<Vec<Edit>, String> {
    rename_with(world, request, before, declared, name, &[])
}

/// The same, with `more` edits for names that are made from this one, as those of a command's counted units are.
pub fn rename_with(
    world: &dyn World,
    request: &Request,
    before: &Analysis,
    declared: Span,
    name: &str,
    more: &[Edit],
) -> Result<Vec<Edit>, String> {
    let name = unquoted(name.trim());
    if fold(&name).is_empty() || name.contains(char::is_control) {
        return Err("A name needs at least one letter, and must fit on one line.".into());
    }
    let (old, word) = (before.key(declared), bare(&name));
    let uses = before.uses_of(declared).into_iter().filter(|&span| before.key(span) == old);
    let mut spans: BTreeSet<Span> = uses.chain([declared]).collect();
    let edit = |&span: &Span| {
        let written = before.project.sources.text(span);
        let text = match word.as_ref().filter(|_| !written.starts_with(QUOTES)) {
            Some(word) if span != declared && !written.contains(char::is_uppercase) => word.to_lowercase(),
            Some(word) => word.clone(),
            None => sabretache_syntax::quote(&name),
        };
        Edit { span, text }
    };

    // Each round takes in the uses that come to light only by breaking, such as a named argument.
    loop {
        let (mut edits, count): (Vec<Edit>, _) = (spans.iter().map(edit).collect(), spans.len());
        edits.extend_from_slice(more);
        edits.sort_by_key(|edit| edit.span);
        let trial = Trial::new(world, request, before, &edits);
        let blamed = trial.new_faults().filter_map(|(span, _)| span).flat_map(|span| before.with_words(span));
        spans.extend(blamed.filter(|&span| before.key(span) == old));
        if spans.len() == count {
            trial.verdict()?;
            let renamed = edits.iter().map(|edit| edit.span).collect();
            return before.require_none_left(declared, &renamed).map(|()| edits);
        }
    }
}

/// Whether a scenario keeps its meaning under a rename that was worked out for others too. The edits are in order.
pub fn check_rename(
    world: &dyn World,
    request: &Request,
    before: &Analysis,
    edits: &[Edit],
) -> Result<(), String> {
    Trial::new(world, request, before, edits).verdict()
}

/// A scenario, checked before and after some edits.
struct Trial<'a> {
    before: &'a Analysis,
    after: Analysis,
    /// Where each edit starts in the edited text, and how much its file has grown by its end.
    shifts: Vec<((FileId, i64), i64)>,
}

impl<'a> Trial<'a> {
    fn new(world: &dyn World, request: &Request, before: &'a Analysis, edits: &[Edit]) -> Trial<'a> {
        let (mut overlay, mut shifts) = (Overlay::new(world), Vec::new());
        for edits in edits.chunk_by(|a, b| a.span.file == b.span.file) {
            let (file, mut growth) = (edits[0].span.file, 0);
            if let Some((address, source)) =
                before.project.address(file).zip(before.project.sources.get(file))
            {
                overlay.set(address.clone(), Edit::apply(&source.text, edits));
            }
            for Edit { span, text } in edits {
                let start = i64::from(span.start) + growth;
                growth += text.len() as i64 - span.range().len() as i64;
                shifts.push(((file, start), growth));
            }
        }
        Trial { before, after: Analysis::new(&overlay, request), shifts }
    }

    /// Where a span of the edited text was before.
    fn original(&self, Span { file, start, end }: Span) -> Span {
        let [start, end] = [start, end].map(i64::from).map(|offset| {
            let earlier = &self.shifts[..self.shifts.partition_point(|&(at, _)| at < (file, offset))];
            let growth = earlier.last().filter(|(at, _)| at.0 == file).map_or(0, |&(_, growth)| growth);
            (offset - growth).max(0) as u32
        });
        Span { file, start, end }
    }

    /// Each with its place in the text as it was.
    fn new_faults(&self) -> impl Iterator<Item = (Option<Span>, &Diagnostic)> {
        let known: BTreeSet<_> = self.before.faults().map(|fault| (&fault.code, fault.span())).collect();
        let faults = self.after.faults().map(|fault| (fault.span().map(|span| self.original(span)), fault));
        faults.filter(move |(span, fault)| !known.contains(&(&fault.code, *span)))
    }

    /// No fault may be added, and each name must lead where it did. Mending a fault may add meanings.
    fn verdict(&self) -> Result<(), String> {
        let sources = &self.before.project.sources;
        if let Some((span, fault)) = self.new_faults().next() {
            let place = span.map(|span| format!(" at {}", sources.place(span))).unwrap_or_default();
            return Err(format!("That name would cause a fault{place}. {}", fault.message));
        }
        let old: BTreeSet<_> = self.before.linked.references.iter().map(|used| (used.at, used.to)).collect();
        let new =
            self.after.linked.references.iter().map(|used| (self.original(used.at), self.original(used.to)));
        let new: BTreeSet<_> = new.collect();
        let gained = new.difference(&old).filter(|_| self.before.linked.is_sound());
        match old.difference(&new).chain(gained).next() {
            Some(&(at, _)) => {
                Err(format!("At {}, that name would be taken to mean something else.", sources.place(at)))
            }
            None => Ok(()),
        }
    }
}
