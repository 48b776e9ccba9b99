//! Hidden units. They stand on the table as any others do, and are lifted off it while a rule looks through an enemy's eyes.

use sabretache_geometry::Body;
use sabretache_model::{KindId, Part, Program, SeenBy, Thing, Value};

use crate::{Game, State};

/// What has been taken out of a seat's sight, and is to be put back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Veil {
    bodies: Vec<(u32, Body)>,
    slots: Vec<(u32, Value)>,
}

/// A thing, and each that it is declared inside.
fn outwards(program: &Program, thing: Thing) -> impl Iterator<Item = Thing> {
    std::iter::successors(Some(thing), |&thing| program.declared(thing).within)
}

fn pieces(program: &Program) -> impl Iterator<Item = Thing> {
    program.things(KindId::UNIT).chain(program.things(KindId::LEADER))
}

/// The slot that says where a unit or a leader is.
fn slot_of_at(program: &Program, piece: Thing) -> u32 {
    piece.index + if piece.kind == KindId::UNIT { program.known.at } else { program.known.leader_at }
}

impl State {
    #[inline(always)]
    pub(crate) fn anything_hidden(&self) -> bool {
        !self.table.hidden.is_empty()
    }

    /// No only for what is in plain sight, and will be until more is hidden.
    pub(crate) fn may_be_hidden(&self, value: &Value) -> bool {
        self.anything_hidden()
            && !matches!(value, Value::Thing(unit) if unit.kind == KindId::UNIT && !self.table.hidden.contains(unit))
    }

    /// Lists the units and leaders that have a `hidden` track set, or whose `at` is a secret.
    pub(crate) fn find_hidden(&mut self, program: &Program) {
        let hiding = &program.hiding;
        let is_flagged = |thing: Thing| {
            let mut flags = hiding.flags.iter().filter(|&&flag| program.field(flag).kind == thing.kind);
            flags.any(|&flag| self.slot(program, flag, thing).is_yes())
        };
        let has_secret_place = |piece: Thing| {
            let mut ats = hiding.at.iter().map(|&at| program.field(at));
            ats.any(|at| at.kind == piece.kind && at.seen_by != SeenBy::All)
        };
        let is_hidden = |&piece: &Thing| has_secret_place(piece) || outwards(program, piece).any(is_flagged);
        self.table.hidden = pieces(program).filter(is_hidden).collect();
    }

    /// A `hidden` track has been set. Whatever it hides afresh is hidden from those who had been shown it, too.
    pub(crate) fn hidden_has_changed(&mut self, program: &Program, of: Thing, is_hidden: bool) {
        for piece in pieces(program).filter(|&piece| is_hidden && outwards(program, piece).any(|it| it == of))
        {
            self.forget(slot_of_at(program, piece), &Value::None);
        }
        self.find_hidden(program);
    }

    /// Whether a unit, a leader or a command is hidden from a seat. Nothing else ever is.
    pub(crate) fn is_hidden_from(&self, program: &Program, seat: u32, thing: Thing) -> bool {
        let is_enemy = |owner: u32| program.sides.get(owner as usize) != program.sides.get(seat as usize);
        if !self.anything_hidden() || !program.seat_of(thing).is_some_and(is_enemy) {
            return false;
        }
        let is_shown = || self.revealed_to(slot_of_at(program, thing)) & (1 << seat) != 0;
        let is_listed = self.table.hidden.contains(&thing);
        match thing.kind {
            KindId::UNIT => is_listed && !is_shown() && self.table.contacts(thing.index).items().is_empty(),
            KindId::LEADER => !is_shown() && (is_listed || self.would_give_away(program, seat, thing)),
            KindId::COMMAND => self.is_wholly_hidden(program, seat, thing),
            _ => false,
        }
    }

    /// Whether a leader stands among a hidden unit, or has only hidden ones to lead.
    fn would_give_away(&self, program: &Program, seat: u32, leader: Thing) -> bool {
        let at = self.tracks[slot_of_at(program, leader) as usize].point();
        let stands_in = |&unit: &Thing| {
            unit.kind == KindId::UNIT
                && self.table.bodies[unit.index as usize].is_some_and(|body| at == Ok(body.centre()))
                && self.is_hidden_from(program, seat, unit)
        };
        self.table.hidden.iter().any(stands_in)
            || program
                .declared(leader)
                .within
                .is_some_and(|group| self.is_wholly_hidden(program, seat, group))
    }

    /// Whether a command or an army has hidden units, and no others on the table.
    fn is_wholly_hidden(&self, program: &Program, seat: u32, group: Thing) -> bool {
        let members = program.things(KindId::UNIT).filter(|&it| outwards(program, it).any(|it| it == group));
        let mut has_hidden = false;
        for unit in members {
            match self.is_hidden_from(program, seat, unit) {
                true => has_hidden = true,
                false if self.table.bodies[unit.index as usize].is_some() => return false,
                false => {}
            }
        }
        has_hidden
    }

    /// Whether a seat can see a thing, all of a list, or the actor and the target of an order.
    pub(crate) fn sees(&self, program: &Program, seat: u32, value: &Value) -> bool {
        let sees = |value| self.sees(program, seat, value);
        match value {
            Value::Thing(thing) => !self.is_hidden_from(program, seat, *thing),
            Value::List(items) => items.iter().all(sees),
            Value::Order(order) => {
                [Part::Unit, Part::Leader, Part::Target].into_iter().all(|part| sees(order.get(part)))
            }
            _ => true,
        }
    }

    /// Takes the choices that would give something hidden away out of a seat's menu.
    #[cold]
    pub(crate) fn drop_unseen_choices(&mut self, program: &Program, seat: u32) {
        let mut choices = std::mem::take(&mut self.decision.choices);
        choices.retain(|it| self.sees(program, seat, &it.value));
        self.decision.choices = choices;
    }

    /// Lifts all that is hidden from a seat off the table, unless an open guard has done so already.
    #[cold]
    pub(crate) fn veil(&mut self, program: &Program, viewer: &Value) -> Option<Box<Veil>> {
        let seat = viewer.thing().ok().filter(|_| program.hiding.binds_rules)?.index;
        if self.guards.iter().any(|open| open.guard.has_seat() && open.with == *viewer) {
            return None;
        }
        let hidden: Vec<Thing> =
            pieces(program).filter(|&it| self.is_hidden_from(program, seat, it)).collect();
        let mut veil = Box::<Veil>::default();
        for piece in hidden {
            let places = program.hiding.places.iter().map(|&id| program.field(id));
            let places = places.filter(|it| it.kind == piece.kind).map(|it| (it.base, it.default.clone()));
            let presence = (piece.kind == KindId::UNIT).then(|| (program.known.on_table, false.into()));
            for (base, blank) in places.chain(presence) {
                let slot = base + piece.index;
                veil.slots.push((slot, self.tracks[slot as usize].clone()));
                let guess = self.told(slot, seat).cloned().unwrap_or(blank);
                self.tracks.set(slot, guess);
            }
            if piece.kind == KindId::UNIT {
                let body = self.table.bodies[piece.index as usize].take();
                veil.bodies.extend(body.map(|body| (piece.index, body)));
            }
        }
        Some(veil)
    }

    #[cold]
    pub(crate) fn unveil(&mut self, Veil { bodies, slots }: Veil) {
        slots.into_iter().for_each(|(slot, value)| self.tracks.set(slot, value));
        bodies.into_iter().for_each(|(unit, body)| self.table.bodies[unit as usize] = Some(body));
    }
}

impl Game {
    /// Whether a unit, a leader or a command is hidden from a seat or, with none, from any.
    pub fn is_hidden(&self, thing: Thing, from: Option<u32>) -> bool {
        let mut seats = from.map_or(0..self.program.sides.len() as u32, |seat| seat..seat + 1);
        seats.any(|seat| self.state().is_hidden_from(&self.program, seat, thing))
    }
}
