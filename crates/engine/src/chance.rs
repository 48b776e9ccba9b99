//! Dice, draws and picks. The machine only says what could happen: its driver says what does.

use sabretache_model::{Die, KindId, Storage, Thing, Value};

use crate::error::Halt;
use crate::state::Waiting;
use crate::{Event, Game, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// One die of so many sides.
    Die(u16),
    /// The shuffled part of a pile.
    Pile(u32),
    /// A bag, by its slot.
    Bag(u32),
    Pick,
}

/// Some equally likely outcomes, numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chance {
    pub source: Source,
    pub size: usize,
    /// What a bag or a pick holds, or how many cards are still to be drawn from a pile.
    items: Value,
}

impl Chance {
    pub(crate) fn draws(&self) -> usize {
        self.items.whole().map_or(1, |draws| draws as usize)
    }
}

impl State {
    pub(crate) fn wait_for(&mut self, source: Source, size: usize, items: Value) -> Halt {
        self.waiting = Waiting::Chance(Chance { source, size, items });
        Halt::Wait
    }

    pub(crate) fn roll(&mut self, die: Die) -> Result<i64, Halt> {
        if self.rolled.0 < die.count {
            return Err(self.wait_for(Source::Die(die.sides), die.sides.into(), Value::None));
        }
        Ok(std::mem::take(&mut self.rolled).1 + i64::from(die.bonus))
    }

    pub(crate) fn pick(&mut self, list: &Value) -> Result<Value, Halt> {
        Ok(self.choose_place(Source::Pick, list)?.map(|at| list.items()[at].clone()).into())
    }

    pub(crate) fn draw_from_bag(&mut self, slot: u32) -> Result<Value, Halt> {
        let at = self.choose_place(Source::Bag(slot), &self.tracks[slot as usize].clone())?;
        Ok(match (at, self.tracks.get_mut(slot as usize)) {
            (Some(at), Some(Value::List(items))) => items.make_mut().remove(at),
            _ => Value::None,
        })
    }

    fn choose_place(&mut self, source: Source, list: &Value) -> Result<Option<usize>, Halt> {
        match (self.given(), list.items().len()) {
            (Some(at), _) => Ok(Some(at.whole()? as usize)),
            (None, 0) => Ok(None),
            (None, size) => Err(self.wait_for(source, size, list.clone())),
        }
    }
}

impl Game {
    /// The chance that the game has stopped at.
    #[inline]
    pub fn chance(&self) -> Option<&Chance> {
        match &self.state().waiting {
            Waiting::Chance(chance) => Some(chance),
            _ => None,
        }
    }

    /// The number rolled, card drawn or item picked, if this outcome comes about.
    pub fn outcome(&self, outcome: usize) -> Value {
        let Some(chance) = self.chance().filter(|chance| outcome < chance.size) else { return Value::None };
        match chance.source {
            Source::Die(_) => Value::Whole(outcome as i64 + 1),
            Source::Pile(pile) => Value::Card(self.state().piles.shuffled(pile, outcome)),
            Source::Bag(_) | Source::Pick => chance.items.items()[outcome].clone(),
        }
    }

    /// An outcome in words. Outcomes that have the same words lead to the same game.
    pub fn outcome_name(&self, outcome: usize) -> String {
        match self.outcome(outcome) {
            Value::Card(card) => self.card_meaning(card),
            other => self.program.show(&other),
        }
    }

    /// Says how the chance falls. It is refused if there is no such outcome.
    pub fn resolve(&mut self, outcome: usize) -> bool {
        let Some(source) = self.chance().filter(|chance| outcome < chance.size).map(|chance| chance.source)
        else {
            return false;
        };
        let state = &mut self.machine.state;
        state.waiting = Waiting::Nothing;
        match source {
            Source::Die(sides) => {
                state.rolled = (state.rolled.0 + 1, state.rolled.1 + outcome as i64 + 1);
                if self.machine.settings.listening {
                    self.machine.events.push(Event::Roll { sides, value: outcome as u16 + 1 });
                }
            }
            Source::Pile(pile) => state.piles.fix(pile, outcome),
            Source::Bag(_) | Source::Pick => state.waiting = Waiting::Given(Value::Whole(outcome as i64)),
        }
        true
    }

    /// A name for a source of chance that does not change when other things are declared.
    pub fn source_name(&self, source: Source) -> String {
        match source {
            Source::Die(sides) => format!("d{sides}"),
            Source::Pile(pile) => self.program.pile_name(pile),
            Source::Pick => "pick".to_owned(),
            Source::Bag(slot) => {
                let bags = self.program.fields.iter().filter(|field| field.storage == Storage::Bag);
                let bag = bags.filter(|bag| bag.base <= slot).max_by_key(|bag| bag.base);
                let Some(bag) = bag else { return String::new() };
                match (Thing { kind: bag.kind, index: slot - bag.base }) {
                    Thing { kind: KindId::GAME, .. } => bag.name.clone(),
                    owner => format!("{}'s {}", self.program.name(owner), bag.name),
                }
            }
        }
    }

    /// The unit, leader, command or seat that the innermost rule in progress was called for.
    pub fn subject(&self) -> Option<Thing> {
        let state = self.state();
        state.frames.iter().rev().find_map(|frame| {
            let has_params = self.program.function(frame.function).params > 0;
            let first = state.registers.get(frame.base as usize).filter(|_| has_params)?.thing().ok()?;
            matches!(first.kind, KindId::UNIT | KindId::LEADER | KindId::COMMAND | KindId::SEAT)
                .then_some(first)
        })
    }
}
