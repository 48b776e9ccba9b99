//! A file of numbers, as lines that can each be set or taken out. So one file can gather several workbooks.

use indexmap::IndexMap;
use sabretache_model::{KindId, Program};
use sabretache_numbers::{Entry, Group};
use sabretache_source::{Diagnostic, FileId, Span, fold, grouped, unindented};
use sabretache_syntax::ast::{Item, ItemKind, Mode};
use sabretache_syntax::quote;

use super::changes::covers;

const COMMENTS: [&str; 2] = [
    "# Your own numbers: only those that differ from the defaults. `sabre import` keeps this file up to date.",
    "# If they are from a published book, keep it to yourself.",
];

pub struct NumbersFile {
    comments: Vec<String>,
    /// A number may have a line under each of several sets of supplements.
    lines: IndexMap<Slot, Vec<(Vec<String>, Line)>>,
}

/// What a line is about, in folded names.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    kind: String,
    name: String,
    /// Empty for a rule or a table, which is given whole.
    key: String,
}

pub(super) struct Line {
    /// The start of the declaration in whose braces it stands.
    pub head: Option<String>,
    /// Its source, with the cell that each row of that came from.
    pub rows: Vec<(String, String)>,
}

impl Slot {
    pub fn of(program: &Program, group: &Group, entry: &Entry, key: &str) -> Slot {
        match (group.kind, entry.thing.and_then(|it| Some((it, program.declared(it).within?)))) {
            (Some(KindId::LIMIT), Some((limit, list))) => Slot::new(
                &program.kind(list.kind).name,
                program.name(list),
                &format!("limit {}", program.name(limit)),
            ),
            (None | Some(KindId::TABLE), _) => Slot::new(&group.name, &entry.name, ""),
            _ => Slot::new(&group.name, &entry.name, key),
        }
    }

    fn new(kind: &str, name: &str, key: &str) -> Slot {
        Slot { kind: fold(kind), name: fold(name), key: fold(key) }
    }
}

impl Default for NumbersFile {
    fn default() -> NumbersFile {
        NumbersFile { comments: COMMENTS.map(String::from).to_vec(), lines: IndexMap::new() }
    }
}

impl NumbersFile {
    /// None if it has a syntax error, or anything outside `amend supplement`.
    pub fn read(bytes: &[u8]) -> Option<NumbersFile> {
        let (text, undecoded) = sabretache_syntax::decode(bytes, FileId::default());
        let (tree, unparsed) = sabretache_syntax::parse(&text, FileId::default());
        let is_faulty = undecoded.iter().chain(&unparsed).any(Diagnostic::is_error);
        if is_faulty || tree.items.iter().any(|item| item.amended_supplement().is_none()) {
            return None;
        }
        let (mut file, mut kept) = (NumbersFile::default(), Vec::new());
        for amendment in tree.amendments() {
            let section = Vec::from_iter(amendment.supplements.iter().map(|it| it.key.replace(' ', "-")));
            for (slot, head, span) in amendment.items.iter().flat_map(|item| lines_of(item, &text)) {
                let line = Line { head, rows: vec![(unindented(&text, span), String::new())] };
                file.lines.entry(slot).or_default().push((section.clone(), line));
                kept.push(span);
            }
        }
        // A comment may be about a line that goes, so all are kept at the top.
        let comments = tree.comments.iter().filter(|&&at| !kept.iter().any(|line| line.contains(at)));
        let comments = comments.map(|at| text[at.range()].trim_end()).filter(|it| !COMMENTS.contains(it));
        file.comments.extend(comments.map(String::from));
        Some(file)
    }

    pub(super) fn has(&self, slot: &Slot) -> bool {
        self.lines.get(slot).is_some_and(|lines| !lines.is_empty())
    }

    /// Takes the place of the last line that `is_its_own`, and stays under the same supplements if they will do.
    pub(super) fn set(
        &mut self,
        slot: Slot,
        is_its_own: impl Fn(&[String]) -> bool,
        section: Vec<String>,
        line: Line,
    ) {
        let lines = self.lines.entry(slot).or_default();
        let old = lines.iter().rposition(|(section, _)| is_its_own(section)).map(|at| lines.remove(at).0);
        lines.push((old.filter(|old| covers(old, &section)).unwrap_or(section), line));
    }

    /// Says whether there was such a line.
    pub(super) fn remove(&mut self, slot: &Slot, is_its_own: impl Fn(&[String]) -> bool) -> bool {
        let lines = self.lines.get_mut(slot);
        lines.is_some_and(|lines| lines.extract_if(.., |(section, _)| is_its_own(section)).count() > 0)
    }

    /// The source, and the cell that each of its lines came from, if one did.
    pub(super) fn write(&self) -> (String, Vec<String>) {
        let plain = |text: &str| (text.to_owned(), String::new());
        let mut rows = Vec::from_iter(self.comments.iter().map(|comment| plain(comment)));
        let lines = self
            .lines
            .iter()
            .flat_map(|(slot, lines)| lines.iter().map(move |(at, line)| (at, (slot, line))));
        let mut sections = grouped(lines);
        sections.sort_by_key(|(section, _)| {
            (section.len(), section[0] != "base", section[0] != "core", *section)
        });
        for (section, lines) in sections {
            let kinds = grouped(lines.into_iter().map(|(slot, line)| (&slot.kind, (&line.head, line))));
            let kinds = kinds
                .into_iter()
                .map(|(_, lines)| grouped(lines).into_iter().flat_map(declaration).collect());
            let body = kinds.collect::<Vec<Vec<_>>>().join(&plain(""));
            rows.push(plain(""));
            rows.extend(
                section
                    .iter()
                    .rev()
                    .fold(body, |body, name| braced(&format!("amend supplement {}", quote(name)), body)),
            );
        }
        let text: String = rows.iter().flat_map(|(text, _)| [text, "\n"]).collect();
        (
            text,
            rows.into_iter().flat_map(|(text, origin)| vec![origin; text.lines().count().max(1)]).collect(),
        )
    }
}

/// The lines that have one head. A single key goes on the same line as that.
fn declaration((head, lines): (&Option<String>, Vec<&Line>)) -> Vec<(String, String)> {
    let rows = Vec::from_iter(lines.into_iter().flat_map(|line| line.rows.clone()));
    match (head, &rows[..]) {
        (None, _) => rows,
        (Some(head), [(only, origin)]) if !only.contains('\n') => {
            vec![(format!("{head} {{ {only} }}"), origin.clone())]
        }
        (Some(head), _) => braced(head, rows),
    }
}

fn braced(head: &str, rows: Vec<(String, String)>) -> Vec<(String, String)> {
    let first = (format!("{head} {{"), rows.first().map(|(_, origin)| origin.clone()).unwrap_or_default());
    let indented =
        |text: String| if text.is_empty() { text } else { format!("  {}", text.replace('\n', "\n  ")) };
    let rows = rows.into_iter().map(|(text, origin)| (indented(text), origin));
    [first].into_iter().chain(rows).chain([("}".to_owned(), String::new())]).collect()
}

/// An amendment is taken apart into its keys, counts and limits. Anything else is kept whole.
fn lines_of(item: &Item, text: &str) -> Vec<(Slot, Option<String>, Span)> {
    let whole = |kind: &str, name: &str| vec![(Slot::new(kind, name, ""), None, item.span)];
    let (declaration, name) = match &item.kind {
        ItemKind::Rule(rule) if rule.replace => return whole("rule", &rule.name.text),
        ItemKind::Declaration(it) if let Some(name) = &it.name => (it, name),
        _ => return whole("", ""),
    };
    let kind = match &*declaration.kind.key {
        "purpose" => "check",
        kind => kind,
    };
    match (declaration.mode, kind) {
        (Mode::Amend | Mode::Replace, "table") => return whole(kind, &name.text),
        (Mode::Amend, _) => {}
        _ => return whole("", ""),
    }
    let head = &text[item.span.start as usize..name.span.end as usize];
    let line = |inner: &Item| {
        let key = match &inner.kind {
            ItemKind::Key { key, .. } => key.text.clone(),
            ItemKind::Count(count) => count.name.text.clone(),
            ItemKind::Declaration(it) => {
                format!("{} {}", it.kind.text, it.name.as_ref().map_or("", |it| &it.text))
            }
            _ => String::new(),
        };
        (Slot::new(kind, &name.text, &key), Some(head.to_owned()), inner.span)
    };
    declaration.body.iter().map(line).collect()
}
