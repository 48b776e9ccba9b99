//! How fair a scenario is between the best plans that can be found for it.
//!
//! The rules say which plans there are to try, and play them. The search knows only who won. Every game's seed and
//! plans are settled before it is played, so the result is the same however the games are shared among threads.

mod arena;
mod choices;
mod equilibrium;
mod html;
mod ledger;
mod report;
mod search;
mod tally;

use sabretache_source::Diagnostic;
use serde::Serialize;

use self::arena::{Arena, Stopped};
pub use self::html::as_html;
pub use self::ledger::{Ledger, Outcome, Played};
pub use self::report::as_text;
pub use self::tally::{Tally, Way};
use crate::simulate::{Faulted, Plan, Playable, Progress, Workers};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Balance {
    pub scenario: String,
    pub seed: u64,
    /// The seed that rolled every game's armies, if one did.
    pub muster: Option<u64>,
    /// The seed that rolls them for the printed pack. It is none if the game has no units.
    pub printed_muster: Option<u64>,
    pub turn_limit: u32,
    pub switches: Vec<String>,
    /// All that were played to the end.
    pub games: u64,
    pub interrupted: bool,
    /// How fair it is, in a sentence.
    pub verdict: String,
    /// Between the best plans, on seeds that the search did not use.
    pub best: Tally,
    /// With the author's own plans, or none.
    pub as_written: Tally,
    /// It is empty if the rules have no plans to try.
    pub sides: Vec<Side>,
    /// The best plans, as a file for `--with`.
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub varied: Option<Varied>,
    /// Games that stopped at a fault. They count towards nothing else.
    pub faulted: u64,
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Side {
    pub name: String,
    /// What the best plans tell each command that they change.
    pub orders: Vec<Order>,
    /// How it does against the other side's best plans if it plays as written.
    pub as_written: Tally,
    /// The same, with the worst of the plans that were tried for the whole side.
    pub worst: Tally,
    pub worst_orders: Vec<Order>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Order {
    pub command: String,
    pub text: String,
}

/// The best plans, played at each value of one number.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Varied {
    pub name: String,
    pub points: Vec<Point>,
    /// The value at which the sides' wins are nearest to equal.
    pub fairest: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Point {
    pub value: i64,
    pub tally: Tally,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fault {
    #[serde(flatten)]
    pub faulted: Faulted,
    /// What must be loaded with `--with` to have the first of its games again. It is empty if nothing must.
    pub source: String,
    /// The value that was being tried, if one was.
    pub value: Option<i64>,
}

/// How the games are shared out, in fortieths. The search has the rest.
const AS_WRITTEN: u64 = 3;
const BEST: u64 = 8;
const ALTERNATIVE: u64 = 2;
/// Each value of a number that is varied has so many more.
const POINT: u64 = 4;

fn share(plan: &Plan, fortieths: u64) -> u64 {
    (plan.games / 40 * fortieths).max(1)
}

/// How many games each value of a varied number is given.
pub fn games_at_a_value(plan: &Plan) -> u64 {
    share(plan, POINT)
}

/// Plays about `plan.games` games, or fewer if there is less to find out.
pub fn balance(
    playable: &Playable,
    plan: &Plan,
    progress: &Progress,
    workers: Workers,
) -> Result<Balance, Vec<Diagnostic>> {
    let mut arena = Arena::new(playable, plan, progress, workers)?;
    let mut balance = arena.heading();
    balance.interrupted = find_out(&mut arena, plan, &mut balance).is_err();
    balance.absorb(arena, None);
    Ok(balance)
}

/// Plays every game with no plan changed.
fn play_as_written(arena: &mut Arena, plan: &Plan, balance: &mut Balance) -> Result<(), Stopped> {
    let outcome = arena.measure(&arena.choices.as_written(), plan.games, &mut balance.as_written);
    balance.best = balance.as_written.clone();
    outcome
}

/// What is known is written down as it comes, since the games may be stopped at any point.
fn find_out(arena: &mut Arena, plan: &Plan, balance: &mut Balance) -> Result<(), Stopped> {
    let usual = arena.choices.as_written();
    let confirming = share(plan, AS_WRITTEN + BEST + 4 * ALTERNATIVE);
    if arena.choices.is_empty() {
        return play_as_written(arena, plan, balance);
    }
    arena.measure(&usual, share(plan, AS_WRITTEN), &mut balance.as_written)?;

    let mut found = search::Found { best: usual.clone(), worst: usual.clone() };
    let outcome = search::search(arena, plan.games.saturating_sub(confirming), &mut found);
    balance.source = arena.choices.source(&found.best);
    let side = |(side, name): (usize, &String)| Side {
        name: name.clone(),
        orders: arena.choices.orders(side, &found.best[side]),
        worst_orders: arena.choices.orders(side, &found.worst[side]),
        ..Side::default()
    };
    balance.sides = arena.sides.iter().enumerate().map(side).collect();
    outcome?;

    arena.measure(&found.best, share(plan, BEST), &mut balance.best)?;
    for (at, side) in balance.sides.iter_mut().enumerate() {
        for (other, tally) in [(&usual, &mut side.as_written), (&found.worst, &mut side.worst)] {
            let mut pair = found.best.clone();
            pair[at] = other[at].clone();
            if pair != found.best {
                arena.measure(&pair, share(plan, ALTERNATIVE), tally)?;
            }
        }
    }
    Ok(())
}

impl Balance {
    /// Plays a scenario that has these plans written in it, and one number changed.
    pub fn try_value(
        &mut self,
        value: i64,
        playable: &Playable,
        plan: &Plan,
        progress: &Progress,
        workers: Workers,
    ) -> Result<(), Vec<Diagnostic>> {
        let mut arena = Arena::new(playable, plan, progress, workers)?;
        let (mut tally, usual) = (Tally::default(), arena.choices.as_written());
        self.interrupted |= arena.measure(&usual, games_at_a_value(plan), &mut tally).is_err();
        let varied = self.varied.get_or_insert_default();
        varied.points.extend((tally.games > 0).then_some(Point { value, tally }));
        let by_gap = |a: &&Point, b: &&Point| a.tally.gap().total_cmp(&b.tally.gap());
        varied.fairest = varied.points.iter().min_by(by_gap).map(|point| point.value);
        self.absorb(arena, Some(value));
        Ok(())
    }

    fn absorb(&mut self, arena: Arena, value: Option<i64>) {
        self.games += arena.games;
        self.faulted += arena.faults.iter().map(|fault| fault.faulted.games).sum::<u64>();
        let best = if value.is_some() { &*self.source } else { "" };
        let tried = |fault: Fault| Fault { value, source: fault.source + best, ..fault };
        self.faults.extend(Vec::from_iter(arena.faults.into_iter().map(tried)));
        self.verdict = self.conclusion();
    }
}
