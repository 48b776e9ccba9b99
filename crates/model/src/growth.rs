//! How a program takes in the things that rules make.
//!
//! A game that makes something goes on under its own copy of the program, in which that thing is declared like any
//! other. So whatever lists a game's units or terrain sees the new ones. Each field of a kind that can be made has
//! spare slots, and when those run out the kind's fields move to longer runs at the end.

use std::ops::Range;
use std::sync::Arc;

use sabretache_source::Span;

use crate::{Declared, KindId, Op, Operand, Program, Storage, Thing, Value};

/// Something that a rule makes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Made {
    pub kind: KindId,
    pub name: String,
    /// The army or command that it joins.
    pub within: Option<Thing>,
    /// The `make` that made it.
    pub span: Span,
}

/// The runs of slots that have moved, each with where it now starts.
#[derive(Debug, Default)]
pub struct Relocation {
    pub fixed: Moves,
    pub tracks: Moves,
}

#[derive(Debug, Default)]
pub struct Moves(Vec<(Range<u32>, u32)>);

impl Moves {
    /// Where a slot now is.
    pub fn follow(&self, slot: u32) -> u32 {
        self.0.iter().find(|(old, _)| old.contains(&slot)).map_or(slot, |(old, new)| new + (slot - old.start))
    }

    /// Each slot that has moved, and its new place.
    pub fn each(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().flat_map(|(old, new)| old.clone().zip(*new..))
    }
}

impl Program {
    /// How many slots each field of a kind has.
    pub fn slots(&self, kind: KindId) -> usize {
        self.kind(kind).room.unwrap_or(self.kind(kind).things.len())
    }

    /// Declares a thing, and says which slots had to move to make room for it.
    pub fn add(&mut self, made: Made) -> (Thing, Relocation) {
        let thing = Thing::new(made.kind, self.things(made.kind).len());
        let is_full = thing.index as usize == self.slots(made.kind);
        let relocation = if is_full { self.double_room(made.kind) } else { Relocation::default() };
        let kind = &mut self.kinds[usize::from(made.kind.0)];
        kind.things.push(Declared {
            within: made.within,
            is_made: true,
            ..Declared::bare(&made.name, made.span)
        });
        // A formula's last function is its default, for the next thing to be made.
        for field in &kind.fields {
            let functions = &mut self.fields[field.0 as usize].functions;
            functions.extend(functions.last().copied());
        }
        if made.kind == KindId::UNIT {
            self.unit_seats.push(self.seat_of(thing).unwrap_or(0));
        }
        self.made.push(made);
        (thing, relocation)
    }

    fn double_room(&mut self, kind: KindId) -> Relocation {
        let (room, mut relocation) = (self.slots(kind), Relocation::default());
        let kind = &mut self.kinds[usize::from(kind.0)];
        kind.room = Some(2 * room);
        for field in &kind.fields {
            let field = &mut self.fields[field.0 as usize];
            let (slots, moves) = match field.storage {
                Storage::Formula => continue,
                storage if storage.is_fixed() => (&mut self.fixed, &mut relocation.fixed),
                _ => (&mut self.tracks, &mut relocation.tracks),
            };
            let (old, new) = (field.base as usize, slots.len());
            slots.extend_from_within(old..old + room);
            slots.resize(new + 2 * room, field.default.clone());
            moves.0.push((field.base..field.base + room as u32, new as u32));
            field.base = new as u32;
        }
        self.relocate(&relocation);
        relocation
    }

    /// Points the bytecode at the slots' new places.
    fn relocate(&mut self, Relocation { fixed, tracks }: &Relocation) {
        let follow = |operand: &mut Operand| match operand {
            Operand::Property { base, .. } => *base = fixed.follow(*base),
            Operand::Track { base: slot, .. } | Operand::Slot(slot) => *slot = tracks.follow(*slot),
            Operand::Register(_) | Operand::Constant(_) | Operand::Part { .. } => {}
        };
        for function in Arc::make_mut(&mut self.functions) {
            function.operands.iter_mut().for_each(follow);
            for op in &mut function.ops {
                op.each_operand_mut(follow);
                match op {
                    Op::Fixed { base, .. } | Op::Lookup { base, .. } => *base = fixed.follow(*base),
                    Op::Track { base, .. } => *base = tracks.follow(*base),
                    _ => {}
                }
            }
        }
        self.known.tracks_mut().into_iter().for_each(|base| *base = tracks.follow(*base));
    }

    /// Whether a value is, or holds, something that a rule has made.
    pub fn holds_made(&self, value: &Value) -> bool {
        let mut holds = false;
        value.walk(&mut |part| {
            let thing = part.card().map_or(part.thing().ok(), |card| self.card_argument(card));
            holds |= thing.is_some_and(|thing| self.declared(thing).is_made);
        });
        holds
    }
}
