//! Many games between bots, summed up.
//!
//! Every game depends on its seed alone and every sum is of whole numbers, so the result is the same
//! however the games are shared among threads or machines.

mod html;
mod report;
mod runner;
mod spreadsheet;
mod summary;
mod uses;
mod worker;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use sabretache_bots::{Bot, Muster};
use sabretache_model::{Attention, Program};
use sabretache_source::Diagnostic;

pub use self::html::as_html;
pub use self::report::as_text;
pub(crate) use self::report::how_played;
pub(crate) use self::runner::{Runner, Script};
pub use self::spreadsheet::as_csv;
pub use self::summary::{Change, Comparison, Faulted, Measure, Moments, Run, Summary, Use};
use self::worker::Worker;
pub(crate) use self::worker::statistics;

#[derive(Clone, Debug)]
pub struct Plan {
    pub games: u64,
    /// The first game's. Each game's is one more than the last.
    pub seed: u64,
    pub turns: Option<u32>,
    /// For each seat. Those past the end play as `general`.
    pub bots: Vec<Bot>,
    /// What to call each of the program's queries, which are worked out at the end of every game.
    pub reports: Vec<String>,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan { games: 1_000, seed: 1, turns: None, bots: vec![], reports: vec![] }
    }
}

impl Plan {
    /// What a program is to be specialized for.
    pub fn attention(&self, program: &Program) -> Vec<Attention> {
        (0..program.sides.len())
            .map(|seat| self.bots.get(seat).copied().unwrap_or_default().attention())
            .collect()
    }
}

/// A scenario to be played.
pub struct Playable {
    pub program: Arc<Program>,
    /// How the armies fall in every game. Without it, each game's own seed rolls them.
    pub muster: Option<Muster>,
    /// The same, specialized for the plan's bots.
    pub specialized: Program,
}

impl Playable {
    /// The seed that rolls the armies for the printed pack, if it has any.
    pub(crate) fn printed_muster(&self) -> Option<u64> {
        let recorded = self.muster.as_ref().filter(|muster| muster.record.is_some());
        let seed = recorded.map_or_else(|| crate::muster_seed(&self.program), |muster| muster.seed);
        (!self.program.unit_seats.is_empty()).then_some(seed)
    }
}

/// The same scenario with one switch the other way.
#[derive(Clone, Copy)]
pub struct Against<'a> {
    pub switch: &'a str,
    pub playable: &'a Playable,
    /// Whether this is the one that has it on.
    pub has_it: bool,
}

/// Shared with whoever is watching from another thread.
#[derive(Debug, Default)]
pub struct Progress {
    pub played: AtomicU64,
    /// Once this is set, the games in hand are finished and no more are begun.
    pub stop: AtomicBool,
}

impl Progress {
    pub const fn new() -> Progress {
        Progress { played: AtomicU64::new(0), stop: AtomicBool::new(false) }
    }
}

/// Runs some work on as many threads as it likes, and waits for them all.
pub type Workers<'a> = &'a dyn Fn(&(dyn Fn() + Sync));

/// A game that faults is counted as such, and the rest go on.
pub fn simulate(
    playable: &Playable,
    against: Option<Against>,
    plan: &Plan,
    progress: &Progress,
    workers: Workers,
) -> Result<Summary, Vec<Diagnostic>> {
    let next = AtomicU64::new(0);
    let work = || {
        let mut worker = Worker::new(playable, plan)?;
        let mut other = against.map(|against| Worker::new(against.playable, plan)).transpose()?;
        let mut changes = vec![Change::default(); worker.summary.wins.len()];
        let mut pairs = Moments::default();
        while !progress.stop.load(Relaxed)
            && let Some(game) = Some(next.fetch_add(1, Relaxed)).filter(|&game| game < plan.games)
        {
            let seed = plan.seed.wrapping_add(game);
            let results = (worker.play(seed), other.as_mut().and_then(|other| other.play(seed)));
            if let (Some(own), Some(others)) = results {
                let (off, on) =
                    if against.is_some_and(|against| against.has_it) { (own, others) } else { (others, own) };
                pairs.count(i128::from(on.turns) - i128::from(off.turns), 1);
                for (side, change) in worker.summary.wins.keys().zip(&mut changes) {
                    let [won_off, won_on] = [&off, &on].map(|result| result.winner.as_ref() == Some(side));
                    change.gained += u64::from(won_on && !won_off);
                    change.lost += u64::from(won_off && !won_on);
                }
            }
            progress.played.fetch_add(1, Relaxed);
        }
        let comparison = against.zip(other).map(|(against, other)| Comparison {
            switch: against.switch.to_owned(),
            has_it: against.has_it,
            sentence: String::new(),
            significant: false,
            changes: worker.summary.wins.keys().cloned().zip(changes).collect(),
            turns: pairs,
            other: other.summary,
        });
        Ok(Summary { against: comparison.map(Box::new), ..worker.summary })
    };

    let parts = Mutex::new(Vec::<Result<Summary, Vec<Diagnostic>>>::new());
    workers(&|| {
        let part = work();
        parts.lock().unwrap_or_else(PoisonError::into_inner).push(part);
    });
    let mut parts = parts.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut summary = parts.pop().unwrap_or_else(work)?;
    for part in parts {
        summary.absorb(part?);
    }
    summary.runs = vec![Run { seed: plan.seed, games: next.into_inner().min(plan.games) }];
    summary.interrupted = summary.runs[0].games < plan.games;
    summary.conclude();
    Ok(summary)
}
