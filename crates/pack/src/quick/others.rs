//! Gathers whatever the game plays that no line speaks of.

use std::collections::HashSet;

use sabretache_engine::RuntimeError;
use sabretache_model::{Change, Gist, Key, KindId, Subject, Thing, Version};
use sabretache_print::{Entry, QuickBlock};
use sabretache_source::{Span, heading, one_line};

use super::tables::across;
use super::{ALSO, Sheet};
use crate::effects::{forbids, permissions};
use crate::reference::{about, checks, declared};

impl Sheet<'_> {
    pub(super) fn gather(&mut self, block: &mut QuickBlock) -> Result<(), RuntimeError> {
        let (scene, program) = (self.scene, self.scene.program());
        for switch in &program.switches {
            block
                .entries
                .extend(self.notes.of_variant(switch).map(|it| Entry::new(program.name(switch.variant), it)));
        }
        for rule in 0..program.rules.len() {
            block.entries.extend(self.replaced(rule));
        }

        let spoken_of =
            self.covered.iter().filter_map(|it| if let &Subject::Thing(it) = it { Some(it) } else { None });
        let spoken_of: HashSet<Span> =
            spoken_of.filter_map(|it| Some(program.declared(it).versions.first()?.span)).collect();
        let is_new = |all: &[Version]| {
            all.first().is_some_and(|it| !self.notes.has_lines(it) && !spoken_of.contains(&it.span))
        };
        let new_things =
            |kind| Vec::from_iter(program.things(kind).filter(|&it| is_new(&program.declared(it).versions)));
        let (things, declared_tables) =
            ([KindId::ACTION, KindId::CONDITION].map(new_things), new_things(KindId::TABLE));
        let mut tables = Vec::from([forbids, permissions, checks].map(|table| table(scene, &is_new)));

        block.entries.extend(things.concat().into_iter().map(|thing| self.described(thing)));
        let occasions = (0..program.events.len())
            .map(Subject::Event)
            .chain(program.things(KindId::ACTION).map(Subject::Thing));
        let added =
            occasions.filter(|it| !self.covered.contains(it)).flat_map(|it| self.notes.of_handlers(it));
        block.entries.extend(added.map(|words| Entry::new(ALSO, words)));
        while let Some(&(purpose, _)) = self.adjustments.first() {
            tables.push(self.modifiers(&[purpose])?);
        }
        tables.extend(declared_tables.into_iter().map(|table| across(declared(scene, table))));
        block.tables.extend(tables.into_iter().filter(|table| !table.rows.is_empty()));
        Ok(())
    }

    /// A rule that somebody other than its author has replaced. One that is just a number is given as that.
    fn replaced(&mut self, at: usize) -> Option<Entry> {
        let (program, rule) = (self.scene.program(), &self.scene.program().rules[at]);
        let later = rule.versions[1..].iter().filter(|it| self.notes.stands_alone(it));
        let changes = Vec::from_iter(later.map(|it| Change { version: it.clone(), text: String::new() }));
        if changes.is_empty() || self.covered.contains(&Subject::Rule(at)) {
            return None;
        }
        let words = match &program.gists[rule.function.0 as usize] {
            Gist::Constant(value) if !value.is_none() => format!("Is {}.", program.show(value)),
            _ => self.notes.of_changes(&changes),
        };
        Some(Entry::new(heading(&rule.name), words))
    }

    /// A thing in its own words, unless somebody else has amended it since they were written.
    fn described(&mut self, thing: Thing) -> Entry {
        let (scene, declared) = (self.scene, self.scene.program().declared(thing));
        let text = scene.written(thing, Key::Text);
        let writer = declared
            .versions
            .iter()
            .position(|it| text.is_some_and(|text| it.span.contains(text)))
            .unwrap_or(0);
        let since =
            declared.versions[writer..].iter().filter(|it| it.origin != declared.versions[writer].origin);
        let changes = Vec::from_iter(since.map(|it| Change { version: it.clone(), text: String::new() }));
        let words = match one_line(&scene.program().sources.described(declared.span, &about(scene, thing))) {
            _ if !changes.is_empty() => self.notes.of_changes(&changes),
            words if words.is_empty() => format!("See {}.", self.notes.place(declared.span)),
            words => words,
        };
        Entry::new(heading(&declared.name), words)
    }
}
