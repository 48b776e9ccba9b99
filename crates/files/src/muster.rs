//! Rolls a scenario's armies, or rolls them again as a bundle says that they fell.

use sabretache_bots::{Bot, Driver};
use sabretache_engine::{Game, Milestone, Stop};
use sabretache_source::{Diagnostic, thousands};
use serde::{Deserialize, Serialize};

use crate::{Report, Scenario};

/// A chance of the muster and how it fell, both in words: `["d20", "14"]`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Outcome(String, String);

impl Scenario {
    /// A game that has reached [`Milestone::Mustered`], and a driver to play it with `seed`.
    pub fn start(&self, seed: u64, bots: Vec<Bot>) -> Result<(Game, Driver), Report> {
        let (mut game, mut driver) =
            (Game::new(self.program.clone()), Driver::new(self.muster_seed, seed, bots));
        self.muster(&mut game, &mut driver)?;
        Ok((game, driver))
    }

    /// Takes a new game as far as [`Milestone::Mustered`], for a caller that must change its settings first.
    pub fn muster(&self, game: &mut Game, driver: &mut Driver) -> Result<(), Report> {
        self.roll(game, driver).map(drop)
    }

    pub(crate) fn roll(&self, game: &mut Game, driver: &mut Driver) -> Result<Vec<Outcome>, Report> {
        let mut recorded = self.input.rolled.as_ref().map(|rolled| rolled.iter());
        let mut outcomes = Vec::new();
        for _ in 0..=driver.patience {
            match game.run().map_err(|fault| self.fault(*fault))? {
                Stop::Chance => {
                    let Some(chance) = game.chance() else { continue };
                    let (source, size) = (game.source_name(chance.source), chance.size);
                    let outcome = match &mut recorded {
                        Some(recorded) => recorded
                            .next()
                            .filter(|Outcome(of, _)| *of == source)
                            .and_then(|Outcome(_, name)| {
                                (0..size).find(|&outcome| game.outcome_name(outcome) == *name)
                            })
                            .ok_or_else(|| self.fault(does_not_fit()))?,
                        None => driver.fall(game).map_err(|fault| self.fault(*fault))?,
                    };
                    outcomes.push(Outcome(source, game.outcome_name(outcome)));
                    game.resolve(outcome);
                }
                Stop::Decision => {
                    let choice = driver.choose(game);
                    game.decide(choice);
                }
                Stop::Reached(Milestone::Declared) => {}
                _ if recorded.as_ref().is_some_and(|left| left.len() > 0) => {
                    return Err(self.fault(does_not_fit()));
                }
                _ => return Ok(outcomes),
            }
        }
        let message = format!(
            "The muster has gone on for {} dice and cards, and may never end.",
            thousands(driver.patience)
        );
        Err(self.fault(
            *game.fault(Diagnostic::error("never-ends", message).help("Check that each `while` can stop.")),
        ))
    }
}

fn does_not_fit() -> Diagnostic {
    Diagnostic::error("damaged-bundle", "The dice that this bundle recorded do not fit its armies.")
        .help("Build it again from its source, or add --muster 1 to roll the armies afresh.")
}
