//! Periods of play, how they are ended, and the effects that last for them.

use std::sync::Arc;

use sabretache_model::{EvalError, Program, Record, Role, Shared, Thing, Value};
use sabretache_source::limits;

use crate::State;
use crate::error::Halt;

/// A period that has begun.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Period {
    period: Thing,
    /// The frame of its rule. That and all above it are dropped when it is ended.
    depth: usize,
    /// Whether an `end` is waiting to take effect.
    ending: bool,
    /// What its closing function is called with.
    pub args: Arc<[Value]>,
}

/// The first period that `base` declares is the game itself.
const GAME: u32 = 0;

// The parts of an entry in the list of what is in force.
const WHAT: usize = 0;
const OWNER: usize = 1;
const UNIT: usize = 2;
const LASTS: usize = 3;

impl State {
    /// A test may open a period by hand, which then stays open above the test's own frame.
    pub(crate) fn open(&mut self, period: Thing, by_hand: bool, args: &[&Value]) {
        if by_hand {
            self.periods.retain(|open| open.period != period);
        }
        let depth = if by_hand { 1 } else { self.frames.len() - 1 };
        let args = args.iter().copied().cloned().collect();
        self.periods.push(Period { period, depth, ending: self.over, args });
    }

    pub(crate) fn close(&mut self, period: Thing) {
        if let Some(at) = self.periods.iter().rposition(|open| open.period == period) {
            self.periods.truncate(at);
        }
    }

    pub(crate) fn running(&self, period: Thing) -> bool {
        let innermost = self.periods.iter().rfind(|open| open.period == period);
        if period.index == GAME { !self.over } else { innermost.is_some_and(|open| !open.ending) }
    }

    /// Marks a period and those within it as ending, and leaves the block in hand, if there is one.
    pub(crate) fn end(&mut self, program: &Program, period: Thing) -> Result<(), Halt> {
        self.over |= period.index == GAME;
        let innermost = self.periods.iter().rposition(|open| open.period == period);
        let Some(first) = innermost.or((period.index == GAME).then_some(0)) else { return Ok(()) };
        self.periods[first..].iter_mut().for_each(|open| open.ending = true);

        let floor = self.periods.last().map_or(1, |open| open.depth);
        let is_block = |&at: &usize| program.function(self.frames[at].function).role == Role::Block;
        match (floor..self.frames.len()).rfind(is_block) {
            Some(block) => {
                self.unwind(block + 1);
                self.leave(program, Value::None);
            }
            None if self.periods.is_empty() => return Ok(()),
            None => self.close_early(program),
        }
        Err(Halt::Unwound)
    }

    /// Whether the innermost period is waiting for its chance to end.
    #[inline(always)]
    pub(crate) fn is_ending(&self) -> bool {
        self.periods.last().is_some_and(|period| period.ending)
    }

    /// Ends the innermost period if it is ending and nothing is still in hand.
    #[inline]
    pub(crate) fn end_if_due(&mut self, program: &Program) {
        if let Some(Period { ending: true, depth, .. }) = self.periods.last()
            && self
                .frames
                .iter()
                .skip(*depth)
                .all(|frame| program.function(frame.function).role == Role::Plain)
        {
            self.close_early(program);
        }
    }

    /// Puts the innermost period's closing function in the place of its rule.
    #[cold]
    fn close_early(&mut self, program: &Program) {
        let Some(Period { period, depth, args, .. }) = self.periods.last().cloned() else { return };
        let Some(closer) = program.closers[period.index as usize] else { return };
        self.unwind(depth);
        self.stop_waiting();
        let base = self.registers.len();
        self.registers.extend_from_slice(&args);
        self.enter(program, closer, base, None);
    }

    /// What is already in force for the same owner and unit is renewed, unless it is another copy of a card.
    pub(crate) fn put_in_force(&mut self, entry: &[&Value]) -> Result<(), EvalError> {
        let entry: Vec<Value> = entry.iter().copied().cloned().collect();
        entry[WHAT].thing()?;
        self.keep_in_force(|other| other[..LASTS] != entry[..LASTS]);
        match &mut self.live {
            Value::List(live) if live.len() < limits::LIST => {
                live.make_mut().push(Value::Record(Shared::new(Record { kind: 0, parts: entry })));
                Ok(())
            }
            _ => Err(EvalError::LongList),
        }
    }

    pub(crate) fn take_out_of_force(&mut self, what: &Value, unit: &Value) {
        self.keep_in_force(|entry| !(entry[WHAT].same(what) && (unit.is_none() || entry[UNIT] == *unit)));
    }

    pub(crate) fn expire(&mut self, period: &Value, owner: &Value) {
        self.keep_in_force(|entry| !(entry[LASTS] == *period && (owner.is_none() || entry[OWNER] == *owner)));
    }

    pub(crate) fn in_force(&self, what: &Value, unit: &Value) -> bool {
        let bears_on = |on: &Value| unit.is_none() || on.is_none() || on == unit;
        self.live.items().iter().map(parts).any(|entry| entry[WHAT].same(what) && bears_on(&entry[UNIT]))
    }

    fn keep_in_force(&mut self, keep: impl Fn(&[Value]) -> bool) {
        if let Value::List(live) = &mut self.live
            && !live.iter().all(|entry| keep(parts(entry)))
        {
            live.make_mut().retain(|entry| keep(parts(entry)));
        }
    }
}

impl crate::Game {
    /// Each card, condition, characterization or stratagem that is in force, with its owner and its unit.
    pub fn in_force(&self) -> impl Iterator<Item = [&Value; 3]> {
        self.state().live.items().iter().map(parts).map(|entry| [&entry[WHAT], &entry[OWNER], &entry[UNIT]])
    }
}

fn parts(entry: &Value) -> &[Value] {
    match entry {
        Value::Record(record) => &record.parts,
        _ => const { &[Value::None, Value::None, Value::None, Value::None] },
    }
}
