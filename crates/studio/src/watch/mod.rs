//! A game between bots, recorded to be watched: in the studio, or as a page of its own.

mod figures;
mod page;
mod patch;
mod recorder;

use sabretache_bots::Driver;
use sabretache_engine::{Game, Milestone, RuntimeError, Stop};
use sabretache_model::{FunctionId, KindId, Value};
use sabretache_scenario::Scenario;
use sabretache_session::Line;
use serde::Serialize;
use serde_json::Value as Json;

use self::recorder::Recorder;
use crate::chart::Chart;

/// `assets/watch/routes.d.ts` has its shape.
#[derive(Default, Serialize)]
pub struct Replay {
    pub title: String,
    /// Which game it is, in a few words.
    pub caption: String,
    seats: Vec<String>,
    /// The table's width and depth, if there is one.
    size: Option<[f64; 2]>,
    /// The map with no troops, and again each time that a rule changes it.
    grounds: Vec<Option<Chart>>,
    /// Each different picture of a unit or a leader.
    symbols: Vec<String>,
    frames: Vec<Frame>,
    /// What stopped the game, if it was not played to its end.
    fault: Option<String>,
}

/// Some lines of the story, and what has changed by the end of them.
#[derive(Serialize)]
struct Frame(Vec<Json>, Json);

impl Replay {
    /// Plays a game to its end as one seat or the umpire sees it, and gives the winner too. Once it is set up, each
    /// of the `calls` is made. A game that faults is recorded up to the fault.
    pub fn record(
        scenario: &Scenario,
        (game, driver): (&mut Game, &mut Driver),
        viewer: Option<u32>,
        calls: &[(FunctionId, Value)],
    ) -> (Replay, Result<Option<u32>, RuntimeError>) {
        let mut recorder = Recorder::new(scenario, viewer);
        let result = play(game, driver, calls, &mut recorder);
        let program = game.program();
        let replay = Replay {
            title: scenario.title().to_owned(),
            seats: program.things(KindId::SEAT).map(|seat| program.name(seat).to_owned()).collect(),
            fault: result.as_ref().err().map(|fault| fault.message.clone()),
            ..recorder.finish(game)
        };
        (replay, result)
    }
}

fn play(
    game: &mut Game,
    driver: &mut Driver,
    calls: &[(FunctionId, Value)],
    recorder: &mut Recorder,
) -> Result<Option<u32>, RuntimeError> {
    game.settings_mut().listening = true;
    loop {
        let stop = driver
            .advance_watched(game, |game| recorder.watch(game))
            .inspect_err(|_| recorder.watch(game))?;
        match stop {
            Stop::Reached(Milestone::Checked)
                if let Some(error) = game.complaints().iter().find(|it| it.is_error()) =>
            {
                return Err(Box::new(error.clone()));
            }
            Stop::Reached(Milestone::SetUp) => {
                for (function, argument) in calls {
                    driver.call(game, *function, std::slice::from_ref(argument))?;
                }
                recorder.shoot(game);
            }
            Stop::Reached(Milestone::Turn) => recorder.tell(game, Line::turn(game)),
            Stop::Reached(_) => {}
            Stop::End(winner) => {
                recorder.tell(game, Line::result(game, winner));
                return Ok(winner);
            }
            _ => return Ok(None),
        }
    }
}
