//! Bends a whole game towards what has not been tried: lucky dice, and the author's own cards and actions.
//!
//! Each bend is made only a few times in a game. So a rule that rolls again on a 6 still comes to an end.

use rustc_hash::{FxHashMap, FxHashSet};
use sabretache_bots::{Bot, Dice};
use sabretache_engine::{Choice, Coverage, Source};
use sabretache_model::{Thing, Value};

use super::playthrough::{Playthrough, Site};
use super::targets::{Interest, Targets};

/// How often the die at one site is loaded in a game.
const LOADED_ROLLS: u8 = 8;
/// How many units of an army are in its vanguard.
const VANGUARD: usize = 3;
/// How many turns a late battle has.
const LATE_TURNS: u32 = 3;

#[derive(Clone, Default)]
pub(super) struct Steering {
    pub luck: Option<Luck>,
    /// Whether it takes the things that are of interest when it can.
    pub is_eager: bool,
    /// Whether idle bots are to give way to generals near the end, so that time runs out in the thick of a battle.
    pub fights_late: bool,
    /// In a very large battle only a few units are given orders, so that they come to blows in the time that there is.
    /// These are each seat's, and the turn in which it last chose.
    pub vanguard: Option<FxHashMap<u32, (u32, Vec<Value>)>>,
    loaded: FxHashMap<Site, u8>,
    /// What it has taken, from where, and in which turn.
    taken: FxHashSet<(Thing, Option<Source>, u32)>,
}

/// Loaded dice.
#[derive(Clone, Copy)]
pub(super) struct Luck {
    pub scope: Scope,
    /// Counted from 0. A die that has too few gives its highest.
    pub face: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Everywhere,
    Own,
    At(Site),
}

impl Luck {
    pub const HIGHEST: usize = usize::MAX;
    pub const LOWEST: usize = 0;
}

impl Playthrough {
    /// Settles the chance or the decision in hand, as the steering would have it or else as it falls.
    pub fn steer(&mut self, site: Site, targets: &Targets, coverage: &Coverage, whims: &mut Dice) {
        if self.steering.fights_late && self.game.turn() + LATE_TURNS > self.game.last_turn().max(LATE_TURNS)
        {
            self.steering.fights_late = false;
            self.hand_to(Bot::General);
        }
        if let Some(way) = self.loaded_roll(site) {
            self.force(way);
        } else if let Some((interest, way)) = self.wanted(targets, coverage, whims) {
            if interest == Interest::Unusual && matches!(self.source(), Some(Source::Pile(_))) {
                self.force_in_passing(way)
            } else {
                self.force(way)
            }
        } else if let Some(way) = self.vanguards_choice() {
            self.overrule(way);
        } else {
            self.go_on(targets);
        }
    }

    fn loaded_roll(&mut self, site: Site) -> Option<usize> {
        let luck = self.steering.luck.filter(|_| self.is_rolling()).filter(|luck| match luck.scope {
            Scope::Everywhere => true,
            Scope::Own => site.is_own,
            Scope::At(loaded) => loaded == site,
        })?;
        let rolls = self.steering.loaded.entry(site).or_default();
        *rolls = rolls.saturating_add(1);
        (*rolls <= LOADED_ROLLS).then(|| luck.face.min(self.ways() - 1))
    }

    fn wanted(
        &mut self,
        targets: &Targets,
        coverage: &Coverage,
        whims: &mut Dice,
    ) -> Option<(Interest, usize)> {
        if !self.steering.is_eager || self.is_rolling() {
            return None;
        }
        let (source, turn) = (self.source(), self.game.turn());
        // A bot is overruled only for the sake of code that has never run.
        let least = if source.is_some() { Interest::Unusual } else { Interest::Untried };
        let mut wanted: Vec<_> = (0..self.ways())
            .filter_map(|way| Some((way, self.value(way).thing().ok()?)))
            .map(|(way, thing)| (targets.interest(thing, coverage), way, thing))
            .filter(|&(interest, _, thing)| {
                interest >= least && !self.steering.taken.contains(&(thing, source, turn))
            })
            .collect();
        let most = wanted.iter().map(|(interest, ..)| *interest).max()?;
        wanted.retain(|(interest, ..)| *interest == most);
        // To hold back now and then lets a card come at other moments than the first of a turn.
        let &(interest, way, thing) = wanted.get(whims.whim(wanted.len() + 1))?;
        self.steering.taken.insert((thing, source, turn));
        Some((interest, way))
    }

    /// The best choice that gives no order to a unit outside the vanguard, unless that has room for one more.
    fn vanguards_choice(&mut self) -> Option<usize> {
        let (decision, vanguard) = self.game.decision().zip(self.steering.vanguard.as_mut())?;
        let (since, actors) = vanguard.entry(decision.seat).or_default();
        // One is relieved in each turn, in case it is stuck or lost.
        if std::mem::replace(since, self.game.turn()) != *since && actors.len() == VANGUARD {
            actors.remove(0);
        }
        let recruit = |choice: &Choice| match &choice.value {
            Value::Order(order) if !actors.contains(order.actor()) => Some(order.actor().clone()),
            _ => None,
        };
        let way = decision.best(|choice| actors.len() < VANGUARD || recruit(choice).is_none())?;
        let recruit = recruit(&decision.choices[way]);
        actors.extend(recruit);
        Some(way)
    }
}
