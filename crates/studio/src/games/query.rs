//! Questions about a game, which change nothing. An answer must hold only what the viewer may know.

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
}

impl Query {
    pub(super) fn answer(self, game: &Game, eyes: Eyes) -> HttpResult<Json> {
        match self {
            Query::Ground {} => {
                Ok(json!(game.scenario.ground_in_play(game.session.game()).ok().flatten().map(Chart::from)))
            }
            Query::Story { end } => {
                let told = game.session.story().iter().filter(|line| line.is_for(eyes.viewer));
                Ok(json!(told.take(end).skip(end.saturating_sub(10 * LINES)).collect::<Vec<_>>()))
            }
        }
    }
}
