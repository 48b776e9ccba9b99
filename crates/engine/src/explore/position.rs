//! A position, as the explorer stores it.

use std::hash::{Hash, Hasher};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use sabretache_model::Value;

use crate::game::Stage;
use crate::periods::Period;
use crate::secrets::Disclosure;
use crate::state::{Guarding, Waiting};
use crate::watched::Watched;
use crate::{Decision, State};

/// Slots and their values, in order, where those are not what they were in the first position.
pub(super) type Tracks = Vec<(u32, Value)>;

/// What tells one position from another. Its large parts are stored once, and go by number.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Key {
    pub stack: usize,
    pub course: usize,
    pub piles: Option<usize>,
    pub table: Option<usize>,
    pub rolled: (u16, i64),
    /// The stack's registers that bear on the question.
    pub registers: Vec<Value>,
    pub tracks: Tracks,
    pub waiting: Waiting,
}

/// Positions are looked up far more often than they are new, so the commonest parts are hashed by hand.
impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let mut add = |value: &Value| match *value {
            Value::Whole(whole) => hasher.write_i64(whole),
            Value::Thing(thing) => hasher.write_u32(thing.index),
            Value::Bool(is_so) => hasher.write_u8(is_so.into()),
            _ => value.hash(hasher),
        };
        self.registers.iter().for_each(&mut add);
        self.tracks.iter().for_each(|(_, value)| add(value));
        self.tracks.iter().for_each(|&(slot, _)| hasher.write_u32(slot));
        (self.stack, self.course, self.piles, self.table, self.rolled).hash(hasher);
    }
}

/// What has no bearing, as it was when a position was first reached.
pub(super) struct Rest {
    pub registers: Vec<Value>,
    pub tracks: Tracks,
    pub piles: usize,
    pub table: usize,
    pub live: Value,
    pub revealed: Vec<(u32, Disclosure)>,
}

/// The live registers of a stack of frames.
#[derive(Default)]
pub(super) struct Layout {
    /// Those that bear on the question.
    pub bearing: Vec<u32>,
    pub rest: Vec<u32>,
    /// How many registers it has in all.
    pub size: usize,
}

/// The parts of a position that seldom change.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Course {
    pub progress: Option<(Stage, u32, bool, bool)>,
    pub periods: Vec<Period>,
    pub guards: Vec<Guarding>,
    pub decision: Decision,
    pub fixed: usize,
    /// Which things have been made.
    pub program: usize,
    pub live: Value,
    pub revealed: Vec<(u32, Disclosure)>,
}

impl Course {
    pub fn is_calling(&self) -> bool {
        self.progress.is_some_and(|(.., is_calling)| is_calling)
    }

    pub fn restore(&self, state: &mut State) {
        refresh(&mut state.periods, &self.periods);
        refresh(&mut state.guards, &self.guards);
        refresh(&mut state.decision, &self.decision);
        if let Some((stage, turn, over, _)) = self.progress {
            (state.stage, state.turn, state.over) = (stage, turn, over);
        }
    }
}

/// Copies a value unless it is there already, which is cheaper where that is usual. It says whether it did.
#[inline(always)]
pub(super) fn refresh<T: Clone + PartialEq>(to: &mut T, from: &T) -> bool {
    let differs = to != from;
    if differs {
        to.clone_from(from);
    }
    differs
}

#[inline]
pub(super) fn find(tracks: &Tracks, slot: u32) -> Result<usize, usize> {
    tracks.binary_search_by_key(&slot, |&(slot, _)| slot)
}

/// Each version of a large part of the state, stored once.
pub(super) struct Shelf<T> {
    pub versions: IndexSet<T, FxBuildHasher>,
    current: usize,
}

impl<T: Clone + Eq + Hash> Shelf<T> {
    pub fn new() -> Shelf<T> {
        Shelf { versions: IndexSet::default(), current: usize::MAX }
    }

    pub fn store(&mut self, part: &mut Watched<T>) -> usize {
        if part.was_touched() || self.versions.is_empty() {
            let known = self.versions.get_index_of(&**part);
            self.current = known.unwrap_or_else(|| self.versions.insert_full(T::clone(part)).0);
        }
        self.current
    }

    pub fn fetch(&mut self, version: usize, part: &mut Watched<T>) {
        if part.was_touched() | (std::mem::replace(&mut self.current, version) != version) {
            T::clone_from(part, &self.versions[version]);
            part.was_touched();
        }
    }
}
