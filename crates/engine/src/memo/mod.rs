//! Memoization: what a `remembered` rule gave is kept until something that it read changes.
//!
//! While such a rule runs, every read is recorded. Most become edges of a [`Graph`], along which a change
//! invalidates what was worked out from it. What changes at nearly every decision, such as a count of pips, becomes
//! a [condition](gauges::Condition) instead, and a call keeps one result for each set of conditions that it has met.
//!
//! A game plays just as it would without this. Whatever cannot be followed is not kept.

mod gauges;
mod graph;
mod reads;

use rustc_hash::FxHashMap;
use sabretache_geometry::Body;
use sabretache_model::{FunctionId, Guard, List, Program, Value};

use self::gauges::{Bounds, Gauges};
use self::graph::{Cell, Graph, Stamp, Versions};
use crate::State;
use crate::registers::copy_to;
use crate::table::Region;

/// A function, through whose eyes it looks (see [`outlook`]), and the codes of its arguments. As one number it is quick to hash.
type Call = u128;

/// A call that is being worked out.
#[derive(Clone, Debug)]
struct Recording {
    stamp: Stamp,
    /// How many frames there are while its own is on top.
    depth: usize,
    /// For each side, the part of the table in which it has looked for units.
    regions: [Region; 2],
    /// Whether it has taken the top card of a pile, of which a condition gives only the face.
    has_card: bool,
    /// Whether it has read something that cannot be followed.
    is_spoilt: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Memo {
    index: FxHashMap<Call, Versions>,
    graph: Graph,
    gauges: Gauges,
    /// Innermost last.
    open: Vec<Recording>,
    /// What each of those has relied on. They are kept apart, since they are too large to move about.
    bounds: Vec<Bounds>,
    /// The tracks, bodies and contacts as they were when the graph was last brought up to date.
    tracks: Vec<Value>,
    bodies: Vec<Option<Body>>,
    contacts: Vec<Value>,
    /// The last few long lists of units that have been searched, and which sides are in each.
    searched: Vec<(List, [bool; 2])>,
    /// Whether the rest of the state is as it was then: what is fixed, hidden, or part of the ground.
    is_current: bool,
    have_piles_changed: bool,
}

impl Memo {
    /// The result of a call, if it is known. If it is not, the reads from here on are recorded until [`Memo::finish`].
    #[inline(never)]
    pub fn recall(
        &mut self,
        program: &Program,
        state: &mut State,
        function: FunctionId,
        args: &[Value],
    ) -> Option<&Value> {
        let first = Some(function.0).filter(|&it| it < 1 << 19)? << 13 | outlook(state)?;
        let code = |n: usize| args.get(n).map_or(Some(0), gauges::code).map(|code| Call::from(code as u32));
        let call = Call::from(first) | code(0)? << 32 | code(1)? << 64 | code(2)? << 96;
        if state.is_ending() {
            return None;
        }
        self.refresh(program, state);
        let stamp = match self.graph.find(self.index.entry(call).or_default(), &self.gauges) {
            Ok(known) => {
                self.pass_on(known);
                return Some(self.graph.value(known));
            }
            Err(stamp) => stamp,
        };
        match self.bounds.get_mut(self.open.len()) {
            Some(bounds) => bounds.clear(),
            None => self.bounds.push(Bounds::NONE),
        }
        self.open.push(Recording {
            stamp,
            depth: state.frames.len() + 1,
            regions: [Region::NOWHERE; 2],
            has_card: false,
            is_spoilt: false,
        });
        None
    }

    /// Whether the top one of so many frames is being recorded.
    #[inline(always)]
    pub fn awaits(&self, frames: usize) -> bool {
        self.open.last().is_some_and(|recording| recording.depth == frames)
    }

    /// Keeps the result of the innermost recording.
    #[inline(never)]
    pub fn finish(&mut self, value: &Value) {
        let Some(done) = self.open.last() else { return };
        let (stamp, depth) = (done.stamp, self.open.len() - 1);
        if done.has_card && reads::holds_a_copy(value) {
            self.graph.depend(stamp, Cell::Piles);
        }
        let is_kept = !done.is_spoilt
            && self.graph.settle(stamp, value, self.bounds[depth].conditions(), &done.regions);
        self.open.truncate(depth);
        if is_kept { self.pass_on(stamp) } else { self.spoil() }
    }

    /// A fault has been caught, and there are now so many frames.
    pub fn unwind(&mut self, frames: usize) {
        if self.open.last().is_some_and(|recording| recording.depth > frames) {
            self.spoil();
            self.open.retain(|recording| recording.depth <= frames);
        }
    }

    /// Makes the call that is being recorded depend on all that another's result does.
    #[inline(always)]
    fn pass_on(&mut self, stamp: Stamp) {
        if let Some(caller) = self.open.last() {
            self.graph.depend_on_result(caller.stamp, stamp);
            let bounds = &mut self.bounds[self.open.len() - 1];
            for &condition in self.graph.conditions(stamp) {
                bounds.narrow(condition);
            }
        }
    }

    /// Gets ready for the machine to run on, after whatever has been done to it from outside.
    pub fn resume(&mut self, program: &Program, state: &mut State) {
        self.open.clear();
        self.gauges.turn_to(state.turn);
        if state.tracks.with_written().1.len() > state.unit_count() + 1_000 {
            self.refresh(program, state);
        }
    }

    /// Invalidates whatever was worked out from what has changed.
    #[inline(always)]
    fn refresh(&mut self, program: &Program, state: &mut State) {
        if !self.is_current || ((self.graph.is_full() || self.gauges.is_full()) && self.open.is_empty()) {
            self.start_afresh(program, state);
        }
        if !state.tracks.with_written().1.is_empty() {
            self.follow_tracks(program, state);
        }
        if std::mem::take(&mut self.have_piles_changed) {
            self.graph.invalidate(Cell::Piles);
        }
        self.gauges.refresh(state);
    }

    #[cold]
    fn start_afresh(&mut self, program: &Program, state: &mut State) {
        let (tracks, written) = state.tracks.with_written();
        written.clear();
        self.tracks.clone_from(tracks);
        let units = 0..state.unit_count() as u32;
        self.bodies = units.clone().map(|unit| state.table.body(unit).copied()).collect();
        self.contacts = units.map(|unit| state.table.contacts(unit).clone()).collect();
        self.index.clear();
        self.searched.clear();
        self.graph = Graph::new(self.tracks.len(), self.bodies.len());
        self.gauges.clear(program, state);
        self.is_current = true;
    }

    #[inline(never)]
    fn follow_tracks(&mut self, program: &Program, state: &mut State) {
        let mut written = std::mem::take(state.tracks.with_written().1);
        for slot in written.drain(..) {
            let (before, now) = (&mut self.tracks[slot as usize], &state.tracks[slot as usize]);
            if differ(before, now) {
                copy_to!(before, now);
                let was_read = self.graph.invalidate(Cell::Track(slot));
                self.gauges.follow(slot, now, was_read);
            }
            // Whatever moves a unit, or takes it off the table, sets its `on_table`.
            let unit = slot.wrapping_sub(program.known.on_table);
            if (unit as usize) < self.bodies.len() {
                self.follow_unit(program, state, unit);
            }
        }
        *state.tracks.with_written().1 = written;
    }

    fn follow_unit(&mut self, program: &Program, state: &State, unit: u32) {
        let now = state.table.body(unit).copied();
        let before = std::mem::replace(&mut self.bodies[unit as usize], now);
        if before != now {
            self.graph.invalidate(Cell::Body(unit));
            let places = [before, now].map(|body| body.map_or(Region::NOWHERE, |it| Region::of(it.bounds())));
            self.graph.invalidate_regions(side_of(program, unit), places);
        }
        self.follow_contacts(state, unit);
    }

    fn follow_contacts(&mut self, state: &State, unit: u32) {
        let now = state.table.contacts(unit);
        if self.contacts[unit as usize] != *now {
            let before = std::mem::replace(&mut self.contacts[unit as usize], now.clone());
            self.graph.invalidate(Cell::Contacts(unit));
            for other in before.items().iter().chain(now.items()).filter_map(Value::index) {
                self.follow_contacts(state, other);
            }
        }
    }
}

/// The commonest sorts are spared a call.
#[inline(always)]
fn differ(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Whole(a), Value::Whole(b)) => a != b,
        (Value::Bool(a), Value::Bool(b)) => a != b,
        (Value::None, other) | (other, Value::None) => !other.is_none(),
        _ => a != b,
    }
}

/// Which of a recording's two regions a unit is looked for in.
fn side_of(program: &Program, unit: u32) -> usize {
    program.sides[program.unit_seats[unit as usize] as usize] as usize % 2
}

/// All that the open guards can mean to a rule: whether there are any, which seat's secrets it may read and,
/// if anything is hidden, from which seats that has been put out of sight. It is none if that is too much to say.
#[inline(always)]
fn outlook(state: &State) -> Option<u32> {
    let (mut viewer, mut veiled) = (0, 0);
    for open in state.guards.iter().filter(|open| open.guard.has_seat()) {
        let seat = open.with.index().filter(|&seat| seat < 8)?;
        viewer = if open.guard == Guard::SeenBy { seat + 1 } else { viewer };
        veiled |= u32::from(state.anything_hidden()) << seat;
    }
    Some(u32::from(state.guards.is_empty()) | viewer << 1 | veiled << 5)
}
