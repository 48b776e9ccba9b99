//! Which cells differ from the defaults, and what that comes to in source.

use std::collections::HashMap;

use sabretache_model::{KindId, Type, Value};
use sabretache_numbers::{BY_RULE, Entry, Group, Named, Number, Numbers};
use sabretache_source::{Code, Severity, fold, joined};
use sabretache_syntax::{name_as_value, quote};

use super::cells::{Given, unknown};
use super::file::{Line, NumbersFile, Slot};
use super::notes::Changed;
use super::typed;
use crate::region::CellValue;
use crate::reporter::{CellAddress, Reporter, shown};
use crate::values;

pub(super) struct Changes<'a, 'r> {
    pub defaults: &'a Numbers<'a>,
    in_force: &'a Numbers<'a>,
    /// In the order in which they apply.
    supplements: &'a [String],
    pub file: NumbersFile,
    pub changed: Vec<Changed>,
    pub report: &'r mut Reporter,
}

/// What a cell says of its number.
#[derive(Clone)]
pub(super) struct Said<'a> {
    pub number: &'a Number,
    /// None if it leaves the number be.
    pub value: Option<Value>,
    pub cell: CellValue<'a>,
}

impl Said<'_> {
    pub fn differs(&self) -> bool {
        self.value.is_some() && self.value != self.number.value
    }
}

/// What is said of each number, by the names of its group and its entry.
type AllSaid<'a> = HashMap<(&'a str, &'a str), Named<Said<'a>>>;

impl<'a, 'r> Changes<'a, 'r> {
    pub fn new(
        defaults: &'a Numbers<'a>,
        in_force: &'a Numbers<'a>,
        supplements: &'a [String],
        file: NumbersFile,
        report: &'r mut Reporter,
    ) -> Self {
        Changes { defaults, in_force, supplements, file, changed: Vec::new(), report }
    }

    pub fn compare(&mut self, given: &[Given<'a>]) {
        let keyed = given.iter().filter(|it| it.group.kind != Some(KindId::TABLE));
        let all: AllSaid =
            keyed.map(|it| ((&*it.group.name, &*it.entry.name), self.read_entry(it))).collect();
        for given @ &Given { group, entry, .. } in given {
            let Some(said) = all.get(&(&*group.name, &*entry.name)) else {
                self.table(given);
                continue;
            };
            said.values().for_each(|said| self.check_brackets(group, entry, said, &all));
            let wanted = Vec::from_iter(said.values().map(|it| (it, self.is_wanted(group, entry, it, &all))));
            for &(said, _) in wanted.iter().filter(|(_, is_wanted)| *is_wanted) {
                self.note_change(group, entry, &said.number.key, said.cell.place);
            }
            if group.kind == Some(KindId::LIMIT) {
                self.limit(group, entry, said, wanted.iter().any(|&(_, is_wanted)| is_wanted));
                continue;
            }
            for (said, is_wanted) in wanted {
                let value = said.value.as_ref().filter(|_| is_wanted);
                let line = value.map(|value| self.line(group, entry, said, value));
                let slot = Slot::of(self.defaults.program, group, entry, &said.number.key);
                self.put(slot, &said.number.supplements, value, line, said.cell.place);
            }
        }
    }

    fn read_entry(&mut self, &Given { group, entry, ref cells }: &Given<'a>) -> Named<Said<'a>> {
        let mut all = Named::new();
        for &(key, cell) in cells {
            match entry.number(key.text) {
                Some(number) => {
                    self.read(number, cell).into_iter().for_each(|said| self.keep(&mut all, key.text, said))
                }
                None if cell.text.is_empty() => {}
                None => {
                    let what = if group.kind == Some(KindId::DECK) {
                        "card".into()
                    } else {
                        format!("number for this {}", group.name)
                    };
                    let key = CellValue { place: cell.place, ..key };
                    unknown(&what, key, entry.numbers.values().map(|it| &*it.key), self.report);
                }
            }
        }
        all
    }

    /// Adds what a cell says, unless another has said something else.
    pub fn keep(&mut self, all: &mut Named<Said<'a>>, key: &str, said: Said<'a>) {
        let value = |said: &Said| said.value.clone().or(said.number.value.clone());
        let first = all.entry(fold(key)).or_insert(said.clone());
        if value(first) != value(&said) {
            let message = format!(
                "This is also given at {}, as {}.",
                first.cell.place.describe(),
                shown(first.cell.text)
            );
            self.report.error(Code::ImportConflict, said.cell.place, &message, "Delete one of them.");
        }
    }

    pub fn read(&mut self, number: &'a Number, cell: CellValue<'a>) -> Option<Said<'a>> {
        let (program, said) = (self.defaults.program, |value| Some(Said { number, value, cell }));
        let (default, text) = (number.shown(program), values::one_line(cell.text));
        if text.is_empty() && cell.content == crate::sheet::Content::Plain {
            if !default.is_empty() && !number.follows && number.value.is_some() {
                let message = format!("This is blank, so it keeps the default, which is {default}.");
                self.report.warning(
                    Code::ImportBlankCell,
                    cell.place,
                    &message,
                    "To take it away, type 0 or none.",
                );
            }
            return said(None);
        }
        let inside = in_brackets(cell.text);
        if (number.follows && inside.is_some())
            || (number.value.is_none() && text.eq_ignore_ascii_case(BY_RULE))
        {
            return said(None);
        }
        if text == default {
            return said(number.value.clone());
        }
        let value = typed::read(
            program,
            number,
            CellValue { text: inside.unwrap_or(cell.text), ..cell },
            self.report,
        )?;
        let old = number.value.as_ref().map_or(0, |it| it.items().len());
        if number.ty == Type::Length.list() && old != 0 && value.items().len() != old {
            let message = format!(
                "This was read as {}, where the default has {old} lengths.",
                number.in_words(program, &value)
            );
            self.report.warning(
                Code::ImportBadCell,
                cell.place,
                &message,
                "Give them all, with commas between them.",
            );
        }
        said(Some(value))
    }

    /// A number in brackets is never taken, so one that no export could have shown was typed in vain.
    fn check_brackets(&mut self, group: &Group, entry: &Entry, said: &Said, all: &AllSaid) {
        let Said { number, cell, .. } = said;
        let Some(inside) = in_brackets(cell.text).filter(|_| number.follows).map(fold) else { return };
        let in_force = self.in_force.counterpart(group, entry).and_then(|it| it.number(&number.key));
        let typed = group
            .followed(entry, &number.key)
            .filter_map(|it| said_of(all, group, it, &number.key)?.value.as_ref());
        let mut expected = [number.shown(self.defaults.program)]
            .into_iter()
            .chain(in_force.map(|it| it.shown(self.in_force.program)))
            .chain(typed.map(|value| number.in_words(self.defaults.program, value)));
        if !expected.any(|text| fold(&text) == inside) {
            let parent = shown(entry.parent.as_deref().unwrap_or_default());
            let message = format!(
                "{} is in brackets, so it was not taken: this goes on following {parent}.",
                cell.text
            );
            let help = "To give it a number of its own, take off the brackets.";
            self.report.warning(Code::ImportBadCell, cell.place, &values::one_line(&message), help);
        }
    }

    /// Whether it goes in the file. The default does, if it was typed to keep it from following one that has changed.
    fn is_wanted(&self, group: &Group, entry: &Entry, said: &Said, all: &AllSaid) -> bool {
        let key = &said.number.key;
        let has_changed = |parent: &Entry| match said_of(all, group, parent, key) {
            Some(said) => said.differs(),
            None => self.file.has(&Slot::of(self.defaults.program, group, parent, key)),
        };
        said.differs() || (said.value.is_some() && group.followed(entry, key).any(has_changed))
    }

    fn line(&self, group: &Group, entry: &Entry, said: &Said, value: &Value) -> Line {
        let (key, value) = (&said.number.key, said.number.in_source(self.defaults.program, value));
        let head = format!("amend {} {}", word(&group.name), quote(&entry.name));
        let (head, text) = match group.kind {
            None => (None, format!("replace rule {} = {value}", word(&entry.name))),
            Some(KindId::DECK) => (Some(head), format!("{value} {}", quote(key))),
            Some(_) => (Some(head), format!("{}: {value}", word(key))),
        };
        Line { head, rows: vec![(text, self.report.located(said.cell.place))] }
    }

    /// A limit that is given again takes the old one's place, so it says all its keys.
    fn limit(&mut self, group: &Group, entry: &Entry, said: &Named<Said>, is_wanted: bool) {
        let program = self.defaults.program;
        let (Some(limit), Some((_, first))) = (entry.thing, said.first()) else { return };
        let Some(list) = program.declared(limit).within else { return };
        let keys = entry.numbers.iter().filter_map(|(key, number)| {
            let value = said.get(key).and_then(|it| it.value.as_ref()).or(number.value.as_ref())?;
            (!value.is_none()).then(|| format!("{}: {}", word(key), number.in_source(program, value)))
        });
        let place = CellAddress { column: None, ..first.cell.place };
        let line = is_wanted.then(|| {
            let text = format!("limit {} {{ {} }}", name_as_value(program.name(limit)), joined(keys, ", "));
            let head = format!("amend army_list {}", quote(program.name(list)));
            Line { head: Some(head), rows: vec![(text, self.report.located(place))] }
        });
        self.put(Slot::of(program, group, entry, ""), &first.number.supplements, [], line, place);
    }

    pub fn note_change(&mut self, group: &Group, entry: &Entry, key: &str, place: CellAddress) {
        let (group, entry) = (fold(&group.name), fold(&entry.name));
        self.changed.push(Changed { group, entry, key: key.to_owned(), place: self.report.located(place) });
    }

    /// Puts a line in the file, under the supplements that it and the things that it names need, or takes one out.
    pub fn put<'v>(
        &mut self,
        slot: Slot,
        needed: &[String],
        values: impl IntoIterator<Item = &'v Value>,
        line: Option<Line>,
        place: CellAddress,
    ) {
        let (mut named, program) = (needed.to_vec(), self.defaults.program);
        for value in values {
            value.walk(&mut |part| {
                let versions = part.thing().map_or(&[][..], |thing| &program.declared(thing).versions);
                named.extend(versions.first().map(|version| version.origin.to_string()));
            });
        }
        let (old_section, new_section) = (self.section(needed), self.section(&named));
        let is_this_number = |section: &[String]| {
            covers(section, &old_section)
                && section.iter().all(|it| it == "base" || self.supplements.contains(it))
        };
        match line {
            Some(line) => self.file.set(slot, is_this_number, new_section, line),
            None if self.file.remove(&slot, is_this_number) => {
                let message = "The file of numbers had one of your own here. It goes back to the default.";
                let help = "To keep yours, type it in this cell and import again.";
                self.report.say(Severity::Note, Code::ImportNumbers, place, || (message.into(), help.into()));
            }
            None => {}
        }
    }

    /// The fewest supplements that say the same as these. All the others are built on `core` or `base`.
    fn section(&self, needed: &[String]) -> Vec<String> {
        let mut section = Vec::from_iter(self.supplements.iter().filter(|it| needed.contains(it)).cloned());
        if section.len() > 1 {
            section.retain(|name| name != "core");
        }
        if section.is_empty() { vec!["base".to_owned()] } else { section }
    }
}

/// Whether all of `needed` are loaded whenever all of `section` are.
pub(super) fn covers(section: &[String], needed: &[String]) -> bool {
    needed.iter().all(|it| it == "base" || section.contains(it) || (it == "core" && section != ["base"]))
}

fn said_of<'s, 'a>(
    all: &'s AllSaid<'a>,
    group: &'a Group,
    entry: &'a Entry,
    key: &str,
) -> Option<&'s Said<'a>> {
    all.get(&(&*group.name, &*entry.name))?.get(&fold(key))
}

fn in_brackets(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']')
}

/// The name of a kind, a key or a rule, as source.
fn word(name: &str) -> String {
    let word = fold(name).replace(' ', "_");
    if word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '_') {
        word
    } else {
        quote(name)
    }
}
