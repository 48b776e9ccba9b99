//! Plays batches of games, each with its own plans, on all the threads that there are.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use sabretache_engine::RuntimeError;
use sabretache_model::KindId;
use sabretache_source::Diagnostic;

use super::choices::{Choices, Profile};
use super::{Balance, Fault, Ledger, Outcome, Played, Tally};
use crate::simulate::{Faulted, Plan, Playable, Progress, Runner, Script, Workers};

/// The user has asked for no more games.
pub(super) struct Stopped;

pub(super) struct Trial {
    pub seed: u64,
    pub profile: Profile,
}

pub(super) struct Arena<'a> {
    playable: &'a Playable,
    plan: &'a Plan,
    progress: &'a Progress,
    workers: Workers<'a>,
    /// Those that no thread is using.
    runners: Mutex<Vec<Runner>>,
    turn_limit: u32,
    /// The first that has not been used.
    next_seed: u64,
    pub sides: Vec<String>,
    pub choices: Choices,
    pub games: u64,
    pub faults: Vec<Fault>,
    pub ledger: Option<&'a mut Ledger>,
}

impl<'a> Arena<'a> {
    pub fn new(
        playable: &'a Playable,
        plan: &'a Plan,
        progress: &'a Progress,
        workers: Workers<'a>,
    ) -> Result<Arena<'a>, Vec<Diagnostic>> {
        let mut runner = Runner::new(playable, plan)?;
        let sides = Vec::from_iter(indexmap::IndexSet::<String>::from_iter(runner.sides.clone()));
        let choices = Choices::of(&mut runner, &sides, plan.seed).map_err(|fault| vec![*fault])?;
        let (turn_limit, runners, next_seed) = (runner.turn_limit, Mutex::new(vec![runner]), plan.seed);
        let (games, faults) = Default::default();
        Ok(Arena {
            playable,
            plan,
            progress,
            workers,
            runners,
            turn_limit,
            next_seed,
            sides,
            choices,
            games,
            faults,
            ledger: None,
        })
    }

    /// A report of no games.
    pub fn heading(&self) -> Balance {
        let program = &self.playable.program;
        Balance {
            scenario: program.title().to_owned(),
            seed: self.plan.seed,
            muster: self.playable.muster.as_ref().map(|muster| muster.seed),
            printed_muster: self.playable.printed_muster(),
            turn_limit: self.turn_limit,
            switches: program.switches.iter().map(|switch| program.name(switch.variant).to_owned()).collect(),
            ..Balance::default()
        }
    }

    /// Seeds that no game has had yet.
    pub fn fresh_seeds(&mut self, count: u64) -> impl Iterator<Item = u64> + Clone + use<> {
        let first = self.next_seed;
        self.next_seed = first.wrapping_add(count);
        (0..count).map(move |game| first.wrapping_add(game))
    }

    /// Plays one pair of strategies. If it is stopped, the tally is of the games so far.
    pub fn measure(&mut self, profile: &Profile, games: u64, tally: &mut Tally) -> Result<(), Stopped> {
        let first = self.next_seed;
        let trials =
            Vec::from_iter(self.fresh_seeds(games).map(|seed| Trial { seed, profile: profile.clone() }));
        let (outcomes, finished) = self.play(&trials);
        *tally = Tally::new(&self.sides, first, outcomes.iter().flatten().map(|it| (it.winner, &*it.how)));
        finished
    }

    /// What a side scores in each of some games: 1 for a win, a half for a draw, and none if the game faults.
    pub fn scores(&mut self, side: usize, trials: &[Trial]) -> Result<Vec<Option<f64>>, Stopped> {
        let (outcomes, finished) = self.play(trials);
        let score = |outcome: Outcome| outcome.winner.map_or(0.5, |winner| f64::from(winner == side));
        finished.map(|()| outcomes.into_iter().map(|outcome| outcome.map(score)).collect())
    }

    fn play(&mut self, trials: &[Trial]) -> (Vec<Option<Outcome>>, Result<(), Stopped>) {
        let (known, allowed) = self.ledger.as_deref().map_or((&[][..], usize::MAX), Ledger::ahead);
        let recalled = |at| known.get(at).map_or_else(OnceLock::new, |it: &Played| it.result.clone().into());
        let results = Vec::from_iter((0..trials.len()).map(recalled));
        let (next, end) = (AtomicUsize::new(known.len()), allowed.min(trials.len()));
        let Arena { playable, plan, progress, runners, sides, choices, .. } = &*self;
        let work = || {
            let spare = runners.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let Some(mut runner) = spare.or_else(|| Runner::new(playable, plan).ok()) else { return };
            while !progress.stop.load(Relaxed)
                && let Some(at) = Some(next.fetch_add(1, Relaxed)).filter(|&at| at < end)
            {
                let mut play = |specializes| play(&mut runner, choices, sides, &trials[at], specializes);
                let faulted =
                    |fault: RuntimeError| Faulted::new(&playable.program, &fault, trials[at].seed).into();
                _ = results[at].set(play(true).or_else(|_| play(false)).map_err(faulted));
                progress.played.fetch_add(1, Relaxed);
            }
            runners.lock().unwrap_or_else(PoisonError::into_inner).push(runner);
        };
        if known.len() < end {
            (self.workers)(&work);
            work();
        }

        let finished =
            if results.iter().all(|result| result.get().is_some()) { Ok(()) } else { Err(Stopped) };
        let outcome = |(trial, result): (&Trial, OnceLock<Result<Outcome, Box<Faulted>>>)| {
            let result = result.into_inner()?;
            if let Some(ledger) = &mut self.ledger {
                ledger.pass(trial.seed, &trial.profile, &result);
            }
            let outcome = result.map_err(|faulted| self.count_fault(trial, *faulted)).ok()?;
            self.games += 1;
            Some(outcome)
        };
        (trials.iter().zip(results).map(outcome).collect(), finished)
    }

    /// Each fault is kept with the first game that had it.
    fn count_fault(&mut self, trial: &Trial, faulted: Faulted) {
        let is_same = |known: &&mut Fault| {
            (&known.faulted.place, &known.faulted.code) == (&faulted.place, &faulted.code)
        };
        match self.faults.iter_mut().find(is_same) {
            Some(known) => known.faulted.games += 1,
            None => {
                self.faults.push(Fault { faulted, source: self.choices.source(&trial.profile), value: None })
            }
        }
    }
}

fn play(
    runner: &mut Runner,
    choices: &Choices,
    sides: &[String],
    trial: &Trial,
    specializes: bool,
) -> Result<Outcome, RuntimeError> {
    let script = Script { specializes, calls: &choices.calls(&trial.profile), counter: None };
    let (mut game, seat) = runner.play(trial.seed, script)?;
    let how = match choices.how_won.zip(seat) {
        Some((rule, seat)) => {
            let winner = sabretache_model::Thing::new(KindId::SEAT, seat as usize);
            runner.driver.call(&mut game, rule, &[winner.into()])?.as_str().unwrap_or_default().to_owned()
        }
        None => String::new(),
    };
    let winner = seat.and_then(|seat| sides.iter().position(|side| *side == runner.sides[seat as usize]));
    Ok(Outcome { winner, how, turns: game.turn() })
}
