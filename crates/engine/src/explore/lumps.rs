//! Takes several dice in a row as one chance, in which the ways that come to the same thing are lumped together.
//!
//! That is done where the rules go from the first die to a die of one side without touching the state. They then go
//! alike in all positions that differ only in their tracks, so the lumps are found once for them all.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Explorer;
use super::position::Key;
use crate::{Source, Stop};

/// How many ways there may be for the dice to fall.
const MOST_WAYS: usize = 2_000;
/// How many steps the rules may take over one of them.
const MOST_STEPS: u64 = 2_000;

#[derive(Clone, Debug)]
pub struct Lump {
    /// The outcome of each die, in one of the ways.
    pub outcomes: Vec<usize>,
    /// How many ways there are. All the ways of all the lumps are equally likely.
    pub ways: usize,
}

impl Explorer {
    /// The lumps of the dice that start from a position, if playing those is less work than playing each die in turn.
    /// The game may be left anywhere, and the steps taken are added to `work`.
    pub fn lumps(&mut self, position: usize, work: &mut u64) -> Option<Arc<[Lump]>> {
        self.recall(position);
        let sides = self.die().filter(|&sides| sides > 1)?;
        let key = Key { tracks: Vec::new(), ..self.positions.get_index(position)?.0.clone() };
        if let Some(known) = self.lumps.get(&key) {
            return known.clone();
        }
        let lumps = self.find_lumps(position, sides, work);
        self.bytes += size_of::<Key>() + lumps.as_ref().map_or(0, |lumps| 2 * size_of_val(&lumps[..]));
        self.lumps.insert(key, lumps.clone());
        lumps
    }

    fn find_lumps(&mut self, position: usize, sides: usize, work: &mut u64) -> Option<Arc<[Lump]>> {
        let mut lumps = IndexMap::<Key, Lump, FxBuildHasher>::default();
        let (mut dice, mut outcomes) = (vec![sides], vec![0]);
        // The first way shows which dice there are, and every other must have the same.
        while let more @ 2.. = self.play(position, &outcomes, &dice, work)? {
            dice.push(more);
            outcomes.push(0);
            (dice.iter().product::<usize>() <= MOST_WAYS).then_some(())?;
        }
        let ways = Some(dice.iter().product::<usize>()).filter(|_| dice.len() > 1)?;
        for way in 0..ways {
            let mut rest = way;
            for (outcome, sides) in outcomes.iter_mut().zip(&dice) {
                (*outcome, rest) = (rest % sides, rest / sides);
            }
            (self.play(position, &outcomes, &dice, work)? == 1).then_some(())?;
            self.write_key();
            match lumps.get_mut(&self.key) {
                Some(lump) => lump.ways += 1,
                None => _ = lumps.insert(self.key.clone(), Lump { outcomes: outcomes.clone(), ways: 1 }),
            }
        }
        (lumps.len() * dice.len() < ways).then(|| lumps.into_values().collect())
    }

    /// Plays some dice from a position, and gives the sides of the one after, if it comes to one without touching the state.
    fn play(&mut self, position: usize, outcomes: &[usize], dice: &[usize], work: &mut u64) -> Option<usize> {
        self.recall(position);
        self.reach.has_touched_state = false;
        for (&outcome, &sides) in outcomes.iter().zip(dice) {
            (self.die()? == sides && self.chance_matters()).then_some(())?;
            self.game.resolve(outcome);
            (self.run().ok()? == Stop::Chance && !self.reach.has_touched_state).then_some(())?;
        }
        *work += self.steps();
        self.die().filter(|_| self.steps() <= MOST_STEPS)
    }

    /// The sides of the die that the game has stopped at.
    fn die(&self) -> Option<usize> {
        self.game.chance().filter(|chance| matches!(chance.source, Source::Die(_))).map(|chance| chance.size)
    }
}
