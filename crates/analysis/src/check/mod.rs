//! The checks that need the game to be run: those that the rules make of a scenario, and trial games.

mod agenda;
mod forks;
mod notes;
mod playthrough;
mod search;
mod set_up;
mod steering;
mod targets;

use std::sync::Arc;

use sabretache_bots::{Bot, Muster, start};
use sabretache_model::Program;
use sabretache_source::Diagnostic;

pub use self::notes::Covered;
use self::playthrough::Playthrough;
use self::search::{Search, Trial};
pub use self::set_up::{deal_unused_cards, muster_seed, try_setting_up};

/// Each trial game's seed, and who plays it.
const TRIALS: [(u64, Bot); 5] =
    [(1, Bot::General), (3, Bot::Random), (5, Bot::Idle), (2, Bot::General), (4, Bot::Random)];
/// How many of them are played if there are blocks to search for, which is a better use of the time.
const BEFORE_SEARCH: usize = 3;

/// Games that are played to find faults in a program's [blocks](Program::blocks).
pub struct Trials<'a> {
    pub program: &'a Arc<Program>,
    pub muster: &'a Muster,
    /// Whether the armies can fall in no other way.
    pub is_muster_fixed: bool,
}

#[derive(Debug, Default)]
pub struct Findings {
    /// Each different fault, with the way in which it was reached.
    pub faults: Vec<Diagnostic>,
    /// What was not tried. A fault ends games early, so there are none of these with one.
    pub notes: Vec<Diagnostic>,
    pub covered: Covered,
}

impl Trials<'_> {
    /// The program must have seats.
    pub fn run(&self) -> Findings {
        let (mut search, mut cut_short) = (Search::new(self), Vec::new());
        let mut covered = Covered::default();
        let games = if self.program.blocks.is_empty() { TRIALS.len() } else { BEFORE_SEARCH };
        for &(seed, bot) in &TRIALS[..games] {
            if search.is_stuck() {
                break;
            }
            match search.trial(seed, bot) {
                Trial::Played => {}
                Trial::CutShort { turn } => cut_short.push(turn),
                Trial::Refused => continue,
            }
            covered.games += 1;
        }
        if covered.games > 0 && !self.program.blocks.is_empty() {
            covered.steered = search.explore();
        }
        covered.cut_short = cut_short.len();
        let mut unrun = Vec::new();
        for block in &self.program.blocks {
            let has_run = search.coverage.has_run(block.span);
            covered.blocks += usize::from(has_run.is_some());
            covered.ran += usize::from(has_run == Some(true));
            unrun.extend((has_run == Some(false)).then_some(*block));
        }
        let (faults, mut notes) = (search.into_faults(), Vec::new());
        if faults.is_empty() {
            notes.extend(
                notes::cut_short(&cut_short).into_iter().chain(notes::never_ran(self.program, unrun)),
            );
        }
        Findings { faults, notes, covered }
    }

    /// A game with the scenario's own armies or, if they may be and it is asked, with others.
    fn start(&self, seed: u64, bot: Bot, rolls_afresh: bool) -> Playthrough {
        let other = (rolls_afresh && !self.is_muster_fixed).then(|| Muster::seeded(seed));
        let flag = other.as_ref().map(|_| format!(" --muster {seed}")).unwrap_or_default();
        let bots = vec![bot; self.program.sides.len()];
        let (game, mut driver) = start(self.program, other.as_ref().unwrap_or(self.muster), seed, bots);
        driver.lists_all = true;
        Playthrough::new(game, driver, format!("--seed {seed} --bot {}{flag}", bot.name()))
    }
}
