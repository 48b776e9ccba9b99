//! Questions about a game, which change nothing. An answer must hold only what the viewer may know.

use sabretache_session::{Reply, View};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::view::LINES;
use super::{Eyes, Game};
use crate::chart::Chart;
use crate::error::HttpResult;

/// The page's `Queries` gives the shape of each, and of its answer.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Query {
    /// Some lines of the story, oldest first, which end where so many have been told.
    Story { end: usize },
    /// The map with no troops, unless a fault in a picture or a colour stops it from being drawn.
    Ground {},
    /// The ground and the troops when the first turn began: how to set a real table up.
    Opening {},
    /// Some lines of the story as places to go back to, newest first, from before so many of the latest.
    History { skip: usize },
    /// What the players at a real table will be asked after a reply.
    Facts { reply: Reply },
    /// The price and the reach of some choices.
    Prospects { choices: Vec<usize> },
    /// What a choice's dice may do.
    Odds { choice: usize },
    /// All that can be put right.
    Sheet {},
}

impl Query {
    pub(super) fn answer(self, game: &Game, eyes: Eyes) -> HttpResult<Json> {
        match self {
            Query::History { skip } => Ok(json!(
                game.session.moments(eyes.seat, eyes.viewer).skip(skip).take(2 * LINES).collect::<Vec<_>>()
            )),
            Query::Sheet {} => Ok(json!(game.session.sheet(eyes.seat, eyes.viewer))),
            Query::Opening {} => Ok(json!(game.session.opening().and_then(|opening| {
                let chart = Chart::from(game.scenario.ground_in_play(&opening).ok()??);
                let troops = game.scenario.troops_in_play(&opening, eyes.viewer).ok()?;
                Some(json!({"chart": chart, "troops": troops, "size": View::of(&opening, eyes.viewer).size?}))
            }))),
            Query::Ground {} => {
                Ok(json!(game.scenario.ground_in_play(game.session.game()).ok().flatten().map(Chart::from)))
            }
            Query::Story { end } => {
                let told = game.session.story().iter().filter(|line| line.is_for(eyes.viewer));
                Ok(json!(told.take(end).skip(end.saturating_sub(10 * LINES)).collect::<Vec<_>>()))
            }
            Query::Facts { reply } => Ok(json!(game.session.facts(eyes.seat, eyes.viewer, Some(reply)))),
            Query::Prospects { choices } => Ok(json!(game.session.prospects(eyes.viewer, &choices))),
            Query::Odds { choice } => Ok(json!(game.session.odds(eyes.viewer, choice))),
        }
    }
}
