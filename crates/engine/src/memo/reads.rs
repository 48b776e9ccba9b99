//! What each op reads and changes, as far as a [`Memo`] is concerned.

use sabretache_model::{Builtin, Comparison, Field, FieldId, KindId, Part, Program, SeenBy, Thing, Value};

use super::gauges::{Condition, Source};
use super::graph::Cell;
use super::{Memo, side_of};
use crate::State;
use crate::table::{Figure, Region, SLACK};

impl Memo {
    #[inline(always)]
    pub fn is_recording(&self) -> bool {
        !self.open.is_empty()
    }

    #[inline(always)]
    fn depend(&mut self, on: Cell) {
        if let Some(recording) = self.open.last() {
            self.graph.depend(recording.stamp, on);
        }
    }

    /// No call that is being recorded can be kept.
    pub fn spoil(&mut self) {
        self.open.iter_mut().for_each(|recording| recording.is_spoilt = true);
    }

    #[inline(never)]
    pub fn read_track(&mut self, slot: usize) {
        match self.gauges.of_track(slot) {
            Some(condition) => self.rely_on(condition),
            None => self.depend(Cell::Track(slot as u32)),
        }
    }

    #[inline(always)]
    fn rely_on(&mut self, condition: Condition) {
        if let Some(bounds) = self.bounds.get_mut(self.open.len().wrapping_sub(1)) {
            bounds.narrow(condition);
        }
    }

    /// Two values have been compared, and these are the slots of those that are tracks. One of them may have its condition widened.
    #[inline(never)]
    pub fn compare(&mut self, op: Comparison, slots: [Option<usize>; 2], values: [&Value; 2]) {
        let side = usize::from(slots[1].is_some());
        match slots[side].and_then(|slot| self.gauges.of_track(slot)) {
            Some(condition) => self.rely_on(condition.as_compared(op, side == 0, values[1 - side])),
            None => slots[side].into_iter().for_each(|slot| self.read_track(slot)),
        }
        if let Some(slot) = slots[1 - side] {
            self.read_track(slot);
        }
    }

    /// A secret, or a card's own track, is being read.
    pub fn read_guarded(&mut self, program: &Program, state: &State, id: FieldId, of: &Value) {
        let field = program.field(id);
        if field.kind == KindId::CARD {
            self.depend(Cell::Piles);
        }
        self.depend(Cell::Disclosures);
        if state.viewer().is_some() && program.hiding.at.contains(&id) && state.may_be_hidden(of) {
            self.spoil();
        }
        if let Some(index) = of.index().filter(|_| !field.storage.is_fixed()) {
            self.read_track((field.base + index) as usize);
        }
    }

    /// Taking cards from a list goes by which copies they are.
    pub fn subtract(&mut self) {
        if self.open.last().is_some_and(|recording| recording.has_card) {
            self.depend(Cell::Piles);
        }
    }

    /// A field that is not an ordinary track has been set.
    pub fn set(&mut self, field: &Field) {
        self.is_current &= !field.storage.is_fixed();
        self.have_piles_changed = true;
    }

    /// A built-in is about to run. The tracks and the units' bodies are followed without this.
    #[inline(always)]
    pub fn before(&mut self, state: &State, builtin: Builtin) {
        use Builtin as B;
        match builtin {
            _ if builtin.effects().is_pure() => {}
            B::Offer
            | B::OfferEach
            | B::Ask
            | B::ChosenArm
            | B::Roll
            | B::Pick
            | B::Whim
            | B::DrawFromBag => {}
            B::Put | B::Lift | B::Moved | B::Open | B::Close | B::End | B::Say | B::Report | B::Complain => {}
            B::Reveal | B::Tell | B::Forget if !state.anything_hidden() && self.is_current => {
                self.graph.invalidate(Cell::Disclosures);
            }
            B::Start | B::Stop | B::Expire => self.gauges.doubt(),
            B::PileItem | B::CopyOf | B::NewCopy | B::MoveFrom | B::MoveCards | B::AddCards => {
                self.move_cards()
            }
            B::Shuffle | B::Peek | B::RevealCards | B::Stack => self.move_cards(),
            _ => self.is_current = false,
        }
    }

    fn move_cards(&mut self) {
        self.have_piles_changed = true;
        self.gauges.doubt();
    }

    /// Records what a built-in reads. One that is not listed here spoils the recording.
    #[inline(always)]
    pub fn read_by<'a>(
        &mut self,
        program: &Program,
        state: &'a State,
        builtin: Builtin,
        arg: impl Fn(usize) -> &'a Value,
    ) {
        use Builtin as B;
        let (a, b, c) = (arg(0), arg(1), arg(2));
        let figure = |value| state.figure(program, value).unwrap_or(Figure::Absent);
        let length = |value: &Value| value.length().unwrap_or(0);
        match builtin {
            B::Note if state.guards.is_empty() => self.spoil(),
            B::Note | B::Join | B::Descends | B::Every | B::AnythingHidden => {}
            B::Idle | B::Browses | B::TakesBest | B::Weighs | B::Listening | B::PositionsKnown => {}
            B::Knows if !state.anything_hidden() => self.depend(Cell::Disclosures),
            B::Sees if !state.may_be_hidden(b) => {}
            B::TurnNumber => self.gauge(state, Source::Turn),
            B::Live | B::InForce => self.gauge(state, Source::InForce),
            B::Top | B::PileCount
                if let Ok(pile) = a.pile()
                    && (state.viewer().is_none() || program.piles[pile as usize].seen_by == SeenBy::All) =>
            {
                self.gauge(state, if builtin == B::Top { Source::Top(pile) } else { Source::Count(pile) })
            }
            B::Top | B::PileCount | B::PileCards | B::Owner | B::PileOf | B::KnowsCard => {
                self.depend(Cell::Piles)
            }
            B::Touching => a.index().into_iter().for_each(|unit| self.depend(Cell::Contacts(unit))),
            B::Standing => {
                let sizes = a.index().map(|unit| [program.known.width + unit, program.known.depth + unit]);
                sizes.into_iter().flatten().for_each(|slot| self.read_track(slot as usize));
            }
            B::Shifted | B::Wheeled | B::Pivoted | B::Resized | B::Front | B::Centre => {
                self.locate(program, a)
            }
            B::RunTo | B::RunToEdge | B::TerrainMet => self.locate(program, a),
            B::Distance | B::Within | B::Inside | B::Bearing | B::Crosses | B::InArc | B::Overlapping => {
                self.locate(program, a);
                self.locate(program, b)
            }
            B::Aspect | B::FrontAspect | B::FrontTouches | B::Frontage => {
                self.locate(program, a);
                self.locate(program, b)
            }
            B::Near | B::AnyWithin => self.search(program, a, b, figure(a).region().widened(length(c))),
            // Here `c` is what it found.
            B::Nearest => {
                let reach = figure(a).distance(figure(c));
                self.search(program, a, b, figure(a).region().widened(reach))
            }
            B::Between => self.survey(program, [a, b], figure(a).region().with(figure(b).region())),
            B::Fits => self.survey(program, [a], figure(a).region()),
            B::ClearRun | B::Passed => {
                let swept = match (figure(a), b.heading()) {
                    (Figure::Body(body), Ok(heading)) => Region::swept(body, heading, length(c)),
                    _ => Region::NOWHERE,
                };
                self.survey(program, [a], swept)
            }
            B::RoomNear => self.survey(program, [a], Region::EVERYWHERE),
            _ => self.spoil(),
        }
    }

    fn gauge(&mut self, state: &State, source: Source) {
        match (self.gauges.of(state, source), self.open.last_mut()) {
            (Some(condition), Some(recording)) => {
                recording.has_card |= matches!(source, Source::Top(_));
                self.rely_on(condition);
            }
            _ => self.spoil(),
        }
    }

    /// Where a unit or a leader is has been read.
    #[inline(always)]
    fn locate(&mut self, program: &Program, place: &Value) {
        match *place {
            Value::Thing(Thing { kind: KindId::UNIT, index }) => self.depend(Cell::Body(index)),
            Value::Thing(Thing { kind: KindId::LEADER, index }) => {
                self.read_track((program.known.leader_at + index) as usize)
            }
            _ => {}
        }
    }

    /// The units of both sides have been looked for in a region.
    fn survey<const N: usize>(&mut self, program: &Program, from: [&Value; N], region: Region) {
        from.into_iter().for_each(|place| self.locate(program, place));
        self.watch([true; 2], region);
    }

    /// The things in a list have been looked for in a region.
    fn search(&mut self, program: &Program, from: &Value, list: &Value, region: Region) {
        self.locate(program, from);
        let Value::List(places) = list else { return };
        if let Some(&(_, sides)) = self.searched.iter().find(|(known, _)| known.ptr_eq(places)) {
            return self.watch(sides, region);
        }
        let (mut sides, mut are_units) = ([false; 2], true);
        for place in places.iter() {
            match *place {
                Value::Thing(Thing { kind: KindId::UNIT, index }) => sides[side_of(program, index)] = true,
                _ => {
                    are_units = false;
                    self.locate(program, place);
                }
            }
        }
        if are_units && places.len() > 8 {
            self.searched.truncate(7);
            self.searched.insert(0, (places.clone(), sides));
        }
        self.watch(sides, region);
    }

    fn watch(&mut self, sides: [bool; 2], region: Region) {
        let Some(recording) = self.open.last_mut() else { return };
        for (watched, _) in recording.regions.iter_mut().zip(sides).filter(|(_, is_wanted)| *is_wanted) {
            *watched = watched.with(region.widened(SLACK));
        }
    }
}

/// Whether a value is, or has in it, one copy of a card in particular.
pub(super) fn holds_a_copy(value: &Value) -> bool {
    match value {
        Value::Card(card) => card.copy > 0,
        Value::Order(order) => {
            [Part::Target, Part::Trigger].into_iter().any(|part| holds_a_copy(order.get(part)))
        }
        Value::Record(record) => record.parts.iter().any(holds_a_copy),
        Value::Range(ends) => ends.iter().any(holds_a_copy),
        other => other.items().iter().any(holds_a_copy),
    }
}
