//! The state of a game in words, with no slot number in it, for saved games.

use std::collections::BTreeMap;

use sabretache_model::{KindId, Program, Storage, Thing, Value};

use crate::Game;

/// For each thing, by its kind and name, the value of each of its fields.
pub type Description = BTreeMap<String, BTreeMap<String, String>>;

impl Game {
    /// Every track, option, bag and pile, each key that has been worked out, and what is in force.
    /// Between turns no rule is in progress, so that is the whole state.
    pub fn describe(&self) -> Description {
        let (program, state) = (&*self.program, self.state());
        let mut description = Description::new();
        for (kind, declared) in program.kind_ids().zip(&program.kinds) {
            for thing in program.things(kind) {
                let mut fields = BTreeMap::new();
                for &id in &declared.fields {
                    let (field, value) = (program.field(id), self.slot(id, thing));
                    let slot = field.base + thing.index;
                    let shown = match (field.storage, value) {
                        (Storage::Formula, _) => continue,
                        (Storage::Property, _) if program.fixed.get(slot as usize) == Some(value) => continue,
                        (Storage::Pile, Value::Pile(pile)) => self.describe_pile(*pile),
                        (Storage::Track | Storage::Option | Storage::Bag, _) => {
                            self.exactly(value)
                                + &self.known_to(state.revealed_to(slot))
                                + &self.told_to(slot)
                        }
                        _ => self.exactly(value),
                    };
                    let name = match fields.contains_key(&field.name) {
                        true => format!("{} of {}", field.name, field.origin),
                        false => field.name.clone(),
                    };
                    fields.insert(name, shown);
                }
                if thing == Thing::GAME {
                    let live = state.live.items().iter().map(|entry| self.exactly(entry));
                    fields.insert("(in force)".into(), live.collect::<Vec<_>>().join("; "));
                    fields.insert("(turn)".into(), state.turn.to_string());
                }
                if kind == KindId::UNIT && !state.table.contacts(thing.index).is_none() {
                    fields.insert("(touching)".into(), self.exactly(state.table.contacts(thing.index)));
                }
                if self.is_removed(thing) {
                    fields.insert("(removed)".into(), "yes".into());
                }
                if !fields.is_empty() {
                    description.insert(full_name(program, thing), fields);
                }
            }
        }
        if !state.measured.is_empty() {
            let answers = state.measured.iter().map(|(asked, answer)| (asked.clone(), self.exactly(answer)));
            description.insert("(measured)".into(), answers.collect());
        }
        description
    }

    /// The innermost rule in progress that was called for some things, and those things.
    pub fn occasion(&self) -> Option<(&str, Vec<Thing>)> {
        let state = self.state();
        state.frames.iter().rev().find_map(|frame| {
            let function = self.program.function(frame.function);
            let params = state.registers.get(frame.base as usize..)?.iter().take(function.params as usize);
            let things: Vec<Thing> = params.flat_map(Value::thing).collect();
            (!things.is_empty()).then_some((&*function.name, things))
        })
    }

    fn describe_pile(&self, pile: u32) -> String {
        let piles = &self.state().piles;
        let card = |card| self.card_meaning(card) + &self.known_to(piles.seen(card));
        let mut cards: Vec<String> = piles.cards(pile).map(card).collect();
        let mut shuffled = cards.split_off(piles.in_order(pile));
        shuffled.sort_unstable();
        if !shuffled.is_empty() {
            cards.push(format!("shuffled: {}", shuffled.join(", ")));
        }
        cards.join(", ")
    }

    fn known_to(&self, seats: u64) -> String {
        let knowing = self.program.things(KindId::SEAT).filter(|seat| seats & (1 << seat.index) != 0);
        let names: Vec<&str> = knowing.map(|seat| self.program.name(seat)).collect();
        match seats {
            0 => String::new(),
            u64::MAX => " (known to all)".into(),
            _ => format!(" (known to {})", names.join(" and ")),
        }
    }

    fn told_to(&self, slot: u32) -> String {
        let told = |seat: Thing| {
            let value = self.exactly(self.state().told(slot, seat.index)?);
            Some(format!(" ({} was told {value})", self.program.name(seat)))
        };
        self.program.things(KindId::SEAT).filter_map(told).collect()
    }

    /// A value with nothing rounded away.
    fn exactly(&self, value: &Value) -> String {
        let each = |values: &[Value]| values.iter().map(|value| self.exactly(value)).collect::<Vec<_>>();
        let length = |micrometres: i64| format!("{} mm", micrometres as f64 / 1000.0);
        match value {
            Value::Length(micrometres) => length(*micrometres),
            Value::Point(point) => format!("[{}, {}]", length(point.x.into()), length(point.y.into())),
            Value::Card(card) => self.card_meaning(*card),
            Value::List(items) => format!("[{}]", each(items).join(", ")),
            Value::Record(record) => format!("({})", each(&record.parts).join(", ")),
            other => self.program.show(other),
        }
    }
}

/// `unit Pikes 1, Brigade, Red`: two armies may each have a unit of one name.
pub fn full_name(program: &Program, thing: Thing) -> String {
    let kind = &program.kind(thing.kind).name;
    if thing == Thing::GAME {
        return kind.clone();
    }
    let outwards = std::iter::successors(Some(thing), |&thing| program.declared(thing).within);
    let names = outwards.filter(|&outer| outer == thing || outer.kind != KindId::SCENARIO);
    format!("{kind} {}", names.map(|thing| program.name(thing)).collect::<Vec<_>>().join(", "))
}
