//! A run that is played a few games at a time.
//!
//! Which game comes next depends only on how the earlier ones ended. So a run goes on by starting again, and reading
//! their results instead of playing them. Nothing else need be kept, and the size of the steps changes nothing.

use sabretache_model::{FunctionId, Value};
use sabretache_source::Diagnostic;
use serde::{Deserialize, Serialize};

use super::arena::Arena;
use super::choices::Profile;
use super::{Balance, find_out, play_as_written};
use crate::simulate::{Faulted, Plan, Playable, Progress, Workers};

/// One game of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    pub seed: u64,
    plans: Profile,
    pub result: Result<Outcome, Box<Faulted>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// A side.
    pub winner: Option<usize>,
    /// How it won, if the rules say.
    pub how: String,
    pub turns: u32,
}

/// The games of a run so far, in order.
pub struct Ledger {
    pub games: Vec<Played>,
    /// How many it may come to in this step.
    most: usize,
    /// How many the run has come past.
    read: usize,
}

impl Ledger {
    /// One with room for `more` games.
    pub fn new(games: Vec<Played>, more: usize) -> Ledger {
        Ledger { most: games.len().saturating_add(more), games, read: 0 }
    }

    /// Takes the run a step further. Its report is `interrupted` until the last.
    pub fn resume(
        &mut self,
        playable: &Playable,
        plan: &Plan,
        searches: bool,
        workers: Workers,
    ) -> Result<Balance, Vec<Diagnostic>> {
        let progress = Progress::new();
        let mut arena = Arena::new(playable, plan, &progress, workers)?;
        let winners = self.games.iter_mut().filter_map(|game| Some(&mut game.result.as_mut().ok()?.winner));
        winners.for_each(|winner| *winner = winner.filter(|&side| side < arena.sides.len()));
        self.read = 0;
        arena.ledger = Some(self);
        let (mut balance, run) = (arena.heading(), if searches { find_out } else { play_as_written });
        balance.interrupted = run(&mut arena, plan, &mut balance).is_err();
        balance.absorb(arena, None);
        Ok(balance)
    }

    /// The games that come next and have been played, and how many may come next in all.
    pub(super) fn ahead(&self) -> (&[Played], usize) {
        (&self.games[self.read..], self.most - self.read)
    }

    /// Goes past the next game, and writes it down if it is new.
    pub(super) fn pass(&mut self, seed: u64, plans: &Profile, result: &Result<Outcome, Box<Faulted>>) {
        if self.read == self.games.len() {
            self.games.push(Played { seed, plans: plans.clone(), result: result.clone() });
        }
        self.read += 1;
    }
}

impl Played {
    /// Whether no plan was changed for it.
    pub fn is_as_written(&self) -> bool {
        self.plans.iter().flatten().all(|&choice| choice == 0)
    }

    /// The rules to call once it is set up, each with its argument, to give it the plans that it had.
    pub fn calls(
        &self,
        playable: &Playable,
        plan: &Plan,
    ) -> Result<Vec<(FunctionId, Value)>, Vec<Diagnostic>> {
        Ok(Arena::new(playable, plan, &Progress::new(), &|_| {})?.choices.calls(&self.plans))
    }
}
