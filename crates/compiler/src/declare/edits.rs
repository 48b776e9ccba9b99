//! `amend`, `replace` and `drop`.

use foldhash::HashMap;

use sabretache_model::{KindId, Type};
use sabretache_source::{Code, Span, fold};
use sabretache_syntax::ast::{Declaration, Item, ItemKind, Mode};

use super::things::Gatherer;
use super::{Entity, Piece};
use crate::items::key_names;
use crate::report::Advice;

/// An `amend`, `replace` or `drop`.
struct Edit<'a> {
    declaration: &'a Declaration,
    piece: Piece<'a>,
    kind: KindId,
    /// The first thing that it was applied to.
    applied: Option<Span>,
}

#[derive(Default)]
pub(super) struct Edits<'a> {
    all: Vec<Edit<'a>>,
    /// With an empty name for `amend every`.
    by_name: HashMap<(KindId, &'a str), Vec<usize>>,
}

impl<'a> Gatherer<'a, '_> {
    pub fn note_edit(&mut self, kind: KindId, declaration: &'a Declaration, piece: Piece<'a>) {
        let key = match (&declaration.name, declaration.mode) {
            (_, Mode::AmendEvery) if kind == KindId::DECK => return,
            (_, Mode::AmendEvery) => "",
            (Some(name), _) => &name.key,
            (None, _) => {
                let word = &declaration.kind.text;
                let help = format!(
                    "Name it, as in amend {word} \"Name\" {{ … }}, or write amend every {word} {{ … }}"
                );
                let message = format!("This does not say which {} it changes.", declaration.kind.key);
                return self.report.error(Code::MissingName, declaration.kind.span, message, help);
            }
        };
        if let Some(parent) = declaration.parent.as_ref().filter(|_| declaration.mode != Mode::Replace) {
            let help = "To start it again from another, write `replace`.";
            let message = "This cannot change what a thing is `from`.";
            self.report.error(Code::Misplaced, parent.span, message, help);
        }
        self.edits.by_name.entry((kind, key)).or_default().push(self.edits.all.len());
        self.edits.all.push(Edit { declaration, piece, kind, applied: None });
    }

    /// A thing after its edits, unless one of them drops it.
    pub fn edited(&mut self, kind: KindId, mut entity: Entity<'a>) -> Option<Entity<'a>> {
        let Edits { all, by_name } = &mut self.edits;
        if all.is_empty() || self.report.budget.has_given_up() {
            return Some(entity);
        }
        let own_key = entity.hidden_from.clone().unwrap_or_else(|| fold(&entity.name));
        let aliases = entity.pieces.iter().flat_map(|piece| key_names(piece.items, "aliases"));
        let aliases = aliases.take_while(|alias| self.report.budget.afford_steps(1, alias.span));
        let keys = aliases.map(|alias| &*alias.key).chain([&*own_key, ""]);
        let mut wanted: Vec<usize> =
            keys.filter_map(|it| by_name.get(&(kind, it))).flatten().copied().collect();
        let is_hidden = self.hidden.contains(&(kind, own_key.clone()));
        wanted.retain(|&it| match &self.plan.layers[all[it].piece.layer] {
            layer if layer.is_amendment => entity.layer <= all[it].piece.layer,
            _ if !is_hidden || all[it].declaration.name.is_none() => true,
            layer => layer.bundled == entity.hidden_from.is_some(),
        });
        wanted.sort_by_key(|&edit| (all[edit].piece.layer, edit));
        wanted.dedup();

        let mut dropped = None;
        for edit in wanted {
            let Edit { declaration, piece, applied, .. } = &mut all[edit];
            self.report.budget.afford_pieces(&[*piece], piece.span);
            if let Some(name) = &declaration.name {
                self.env.refer(name.span, entity.span, &Type::Thing(kind));
                let first = applied.replace(entity.span);
                if let Some(first) = first.filter(|&first| first != entity.span && kind != KindId::ADJUSTMENT)
                {
                    let message = format!("More than one thing is called \"{}\".", name.text);
                    let help = "Give one of them another name.";
                    self.report.ambiguous(message, name.span, [first, entity.span], help);
                }
            }
            match declaration.mode {
                Mode::Drop => dropped = Some(*piece),
                Mode::Replace => {
                    entity.replaced.append(&mut entity.pieces);
                    entity.pieces.push(*piece);
                    (entity.parent, entity.params, dropped) =
                        (declaration.parent.as_ref(), &declaration.params, None);
                }
                // What is declared `from` something gets this by inheritance.
                Mode::AmendEvery
                    if entity.parent.is_some()
                        && !matches!(kind, KindId::UNIT | KindId::COMMAND | KindId::LEADER) => {}
                _ => entity.pieces.push(*piece),
            }
        }
        let is_kept = matches!(kind, KindId::CARD | KindId::ACTION) && self.plan.layers[entity.layer].bundled;
        if let Some(Piece { span, .. }) = dropped.filter(|_| !is_kept) {
            self.report.absences.borrow_mut().dropped.insert(own_key, span);
        }
        entity.dropped = dropped;
        (is_kept || dropped.is_none()).then_some(entity)
    }

    /// Leaves spare slots for the kinds that rules make, and keeps each `amend every` for the things to come.
    pub fn leave_room(&mut self) {
        const SPARE: usize = 16;
        for &kind in self.plan.kinds_made {
            self.env.kind_mut(kind).room = Some(self.env.program.things(kind).len() + SPARE);
            let edits = self.edits.by_name.get(&(kind, "")).into_iter().flatten();
            let mut pieces = Vec::from_iter(edits.map(|&edit| self.edits.all[edit].piece));
            pieces.sort_by_key(|piece| piece.layer);
            self.entities.for_every.insert(kind, pieces);
        }
    }

    /// Whether an earlier layer has what an edit names, though a later one has since taken its place or its holder's.
    fn was_declared(&self, edit: &Edit) -> bool {
        fn declares(item: &Item, wanted: &Declaration) -> bool {
            let ItemKind::Declaration(it) = &item.kind else { return false };
            let is_named = it.name.as_ref().zip(wanted.name.as_ref()).is_some_and(|(a, b)| a.key == b.key);
            (is_named && it.mode == Mode::New && it.kind.key == wanted.kind.key)
                || it.body.iter().any(|inner| declares(inner, wanted))
        }
        let mut earlier = self.plan.items().take_while(|&(_, layer)| layer < edit.piece.layer);
        !self.report.budget.has_given_up() && earlier.any(|(item, _)| declares(item, edit.declaration))
    }

    pub fn report_unused_edits(&self) {
        for edit in self.edits.all.iter().filter(|edit| edit.applied.is_none()) {
            let Declaration { kind: written, name: Some(name), .. } = edit.declaration else { continue };
            if self.plan.layers[edit.piece.layer].is_amendment && self.was_declared(edit) {
                continue;
            }
            let advice = self.env.namesake(name).map_or(Advice::None, |thing| {
                let kind = &self.env.program.kind(thing.kind).name;
                let word = kind.replace(' ', "_");
                Advice::First(format!("To change the {kind}, write `{word}` in place of `{}`.", written.text))
            });
            self.env.unknown_thing(&[edit.kind], name, Vec::new(), advice);
            self.report.forget(edit.declaration);
        }
    }
}
