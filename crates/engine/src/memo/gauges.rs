//! What changes often, and comes back to the same value: a count of pips, whose turn it is, the top card of a pile.
//! A result is not invalidated by these. It says between which readings of each it holds.

use rustc_hash::FxHashMap;
use sabretache_model::{Comparison, KindId, Order, Part, Program, Storage, Value};

use crate::State;

/// How many gauges there may be. Past that, a track is followed as any other is.
const MOST: usize = 48;

/// A number that stands for a value, and for no other.
pub(super) type Code = i32;

/// Whole numbers up to this size are their own codes. Every other sort has a range of codes to itself.
const SORT: Code = 1 << 27;

/// Only a small value has one of its own.
#[inline(always)]
pub(super) fn code(value: &Value) -> Option<Code> {
    match *value {
        Value::Thing(thing) => Some(2 * SORT + pair(thing.kind.0.into(), thing.index)?),
        Value::Bool(yes) => Some(3 * SORT + 1 + Code::from(yes)),
        Value::None => Some(3 * SORT),
        _ => code_of_other(value),
    }
}

#[inline(always)]
fn pair(few: u32, many: u32) -> Option<Code> {
    (few < 1 << 9 && many < 1 << 18).then_some((few << 18 | many) as Code)
}

#[inline(never)]
fn code_of_other(value: &Value) -> Option<Code> {
    let within = |number: i64, least| Code::try_from(number).ok().filter(|it| (least..SORT).contains(it));
    match *value {
        Value::Whole(whole) => within(whole, -SORT),
        Value::Length(length) => Some(4 * SORT + within(length, 0)?),
        Value::Class(class) => Some(5 * SORT + Code::from(class)),
        Value::Order(ref order) => code_of_order(order),
        _ => None,
    }
}

/// The same for an order that has only its army filled in.
fn code_of_order(order: &Order) -> Option<Code> {
    let code = pair(order.get(Part::Army).index()?, order.action)?;
    order.is_bare().then_some(6 * SORT + code)
}

/// That a gauge reads from `low` to `high`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Condition {
    gauge: u8,
    low: Code,
    high: Code,
}

/// All the conditions that a call has relied on so far.
#[derive(Clone, Debug)]
pub(super) struct Bounds {
    /// A bit for each gauge that has one.
    read: u64,
    readings: [(Code, Code); MOST],
}

impl Bounds {
    pub const NONE: Bounds = Bounds { read: 0, readings: [(0, 0); MOST] };

    #[inline(always)]
    pub fn narrow(&mut self, Condition { gauge, low, high }: Condition) {
        let own = &mut self.readings[usize::from(gauge)];
        let before = std::hint::select_unpredictable(self.read & 1 << gauge == 0, (low, high), *own);
        *own = (before.0.max(low), before.1.min(high));
        self.read |= 1 << gauge;
    }

    pub fn clear(&mut self) {
        self.read = 0;
    }

    #[inline(always)]
    pub fn conditions(&self) -> impl Iterator<Item = Condition> {
        let mut left = self.read;
        std::iter::from_fn(move || {
            let gauge = std::num::NonZero::new(left)?.trailing_zeros() as u8;
            left &= left - 1;
            let (low, high) = self.readings[usize::from(gauge)];
            Some(Condition { gauge, low, high })
        })
    }
}

/// What a gauge measures, if it is not a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Turn,
    InForce,
    /// The face of the top card of a pile.
    Top(u32),
    Count(u32),
}

/// How a track stands to the gauges.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Standing {
    Followed,
    /// It is the game's or a seat's, and gets a gauge when it first changes after being read.
    Eligible,
    Gauged(u8),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Gauges {
    readings: Vec<Code>,
    tracks: Vec<Standing>,
    others: Vec<(Source, u8)>,
    /// The codes of the values that are not small.
    codes: FxHashMap<Value, Code>,
    /// What was in force when that was last read, and its code.
    in_force: (Value, Code),
    turn: u32,
    is_stale: bool,
}

impl Gauges {
    /// The tracks that have been given gauges keep them.
    pub fn clear(&mut self, program: &Program, state: &State) {
        self.codes.clear();
        (self.in_force, self.is_stale) = (Default::default(), true);
        if self.tracks.len() != state.tracks.len() {
            (self.readings, self.others) = Default::default();
            self.tracks = vec![Standing::Followed; state.tracks.len()];
            let fields = program.fields.iter().filter(|it| it.storage == Storage::Track);
            for field in fields.filter(|it| matches!(it.kind, KindId::GAME | KindId::SEAT)) {
                let slots = self.tracks.iter_mut().skip(field.base as usize);
                slots.take(program.things(field.kind).len().max(1)).for_each(|it| *it = Standing::Eligible);
            }
        }
        (0..).zip(state.tracks.iter()).for_each(|(slot, value)| self.follow(slot, value, false));
    }

    /// A track has changed.
    #[inline(always)]
    pub fn follow(&mut self, slot: u32, value: &Value, was_read: bool) {
        match self.tracks[slot as usize] {
            Standing::Gauged(gauge) => self.readings[usize::from(gauge)] = self.code(value),
            Standing::Eligible if was_read && self.readings.len() < MOST - 8 => {
                self.tracks[slot as usize] = Standing::Gauged(self.readings.len() as u8);
                let code = self.code(value);
                self.readings.push(code);
            }
            _ => {}
        }
    }

    pub fn turn_to(&mut self, turn: u32) {
        self.is_stale |= std::mem::replace(&mut self.turn, turn) != turn;
    }

    /// A pile, or what is in force, may have changed.
    pub fn doubt(&mut self) {
        self.is_stale = true;
    }

    #[inline(always)]
    pub fn refresh(&mut self, state: &State) {
        if std::mem::take(&mut self.is_stale) {
            for at in 0..self.others.len() {
                let (source, gauge) = self.others[at];
                self.readings[usize::from(gauge)] = self.read(state, source);
            }
        }
    }

    fn read(&mut self, state: &State, source: Source) -> Code {
        match source {
            Source::Turn => state.turn as Code,
            Source::Count(pile) => state.piles.len(pile) as Code,
            Source::Top(pile) => {
                let top = state.piles.top(pile);
                let small = top.map_or(Some(-1), |card| pair(card.argument, card.name));
                small.unwrap_or_else(|| self.code(&top.map(|card| Value::Card(card.face())).into()))
            }
            Source::InForce => {
                if !matches!((&self.in_force.0, &state.live), (Value::List(a), Value::List(b)) if a.ptr_eq(b))
                {
                    self.in_force = (state.live.clone(), self.code(&state.live));
                }
                self.in_force.1
            }
        }
    }

    fn code(&mut self, value: &Value) -> Code {
        let next = 7 * SORT + self.codes.len() as Code;
        code(value).unwrap_or_else(|| *self.codes.entry(value.clone()).or_insert(next))
    }

    /// Whether so many values have been given codes that it is time to start again.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.codes.len() > 1_000
    }

    #[inline(always)]
    pub fn meet(&self, conditions: &[Condition]) -> bool {
        let is_met = |it: &Condition| {
            let reading = self.readings[usize::from(it.gauge)];
            (it.low <= reading) & (reading <= it.high)
        };
        conditions.iter().fold(true, |are_met, it| are_met & is_met(it))
    }

    #[inline(always)]
    fn as_it_is(&self, gauge: u8) -> Condition {
        let reading = self.readings[usize::from(gauge)];
        Condition { gauge, low: reading, high: reading }
    }

    /// That a track is as it is now, if it has a gauge.
    #[inline(always)]
    pub fn of_track(&self, slot: usize) -> Option<Condition> {
        if let Standing::Gauged(gauge) = self.tracks[slot] { Some(self.as_it_is(gauge)) } else { None }
    }

    /// The same for anything else, if there is a gauge to spare.
    pub fn of(&mut self, state: &State, source: Source) -> Option<Condition> {
        if let Some(&(_, gauge)) = self.others.iter().find(|(other, _)| *other == source) {
            return Some(self.as_it_is(gauge));
        }
        let gauge = Some(self.readings.len()).filter(|&count| count < MOST)? as u8;
        let reading = self.read(state, source);
        self.readings.push(reading);
        self.others.push((source, gauge));
        Some(self.as_it_is(gauge))
    }
}

impl Condition {
    /// Widens it to all the readings for which a comparison with another value comes out the same.
    #[inline(always)]
    pub fn as_compared(self, op: Comparison, is_first: bool, other: &Value) -> Condition {
        let (reading, Some(mark)) = (self.low, code(other)) else { return self };
        let (least, most) = match other {
            Value::Whole(_) => (-SORT, SORT - 1),
            Value::Thing(_) if op == Comparison::Equal => (2 * SORT, 3 * SORT),
            _ => return self,
        };
        // The mark itself goes with the readings below it, with those above it, or with neither.
        let (below, above) = match (op, is_first) {
            (Comparison::Equal, _) => (mark - 1, mark + 1),
            (Comparison::Less, true) | (Comparison::LessOrEqual, false) => (mark - 1, mark),
            (Comparison::Less, false) | (Comparison::LessOrEqual, true) => (mark, mark + 1),
        };
        match reading {
            _ if (least..=below).contains(&reading) => Condition { low: least, high: below, ..self },
            _ if (above..=most).contains(&reading) => Condition { low: above, high: most, ..self },
            _ => self,
        }
    }
}
