//! The games in progress, one in each room. They are kept here so that they outlive a page.

mod query;
mod view;

use std::sync::{Mutex, MutexGuard, PoisonError};

use sabretache_scenario::Scenario;
use sabretache_session::{Action, Mode, Player, Session, Setup};
use serde::Deserialize;
use serde_json::Value as Json;

use self::query::Query;
use self::view::GameView;
use crate::download::Download;
use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Room {
    /// On the screen.
    Play,
    /// With miniatures.
    Table,
}

#[derive(Deserialize)]
pub struct GameRequest {
    room: Room,
}

#[derive(Deserialize)]
pub struct Start {
    room: Room,
    texts: Texts,
    players: Vec<Player>,
    #[serde(default)]
    mode: Mode,
    /// Picked, if it is left out.
    seed: Option<u64>,
}

#[derive(Deserialize)]
pub struct Act {
    room: Room,
    /// The step that the player was looking at.
    step: u64,
    action: Action,
}

#[derive(Deserialize)]
pub struct QueryRequest {
    room: Room,
    query: Query,
}

struct Game {
    scenario: Scenario,
    /// As they were when it began.
    texts: Texts,
    session: Session,
    /// Goes up with each change, from one game to the next too.
    step: u64,
    /// The person who last had a decision.
    viewer: Option<u32>,
}

/// Who is looking at a game.
#[derive(Clone, Copy)]
struct Eyes {
    /// The seat whose own device it is. A shared screen has none.
    seat: Option<u32>,
    /// The seat whose secrets may be shown. There is none only if no person plays.
    viewer: Option<u32>,
}

#[derive(Default)]
pub struct Games([Mutex<Option<Game>>; 2]);

impl Games {
    fn room(&self, room: Room) -> MutexGuard<'_, Option<Game>> {
        self.0[room as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn show(&self, folder: &Folder, GameRequest { room }: GameRequest) -> Option<GameView> {
        self.room(room).as_mut().map(|game| game.show(folder))
    }

    pub fn start(
        &self,
        folder: &Folder,
        Start { room, texts, players, mode, seed }: Start,
    ) -> HttpResult<GameView> {
        let scenario = folder.link(&texts)?;
        if players.is_empty() || players.len() != scenario.program.sides.len() {
            return Err(HttpError::new("Each army or seat needs one player. Choose New game again."));
        }
        let viewer = players.iter().position(|&player| player == Player::Person).map(|seat| seat as u32);
        let seed = seed.unwrap_or_else(|| folder.host.seed());
        let real_table = room == Room::Table;
        let setup = Setup { muster: scenario.muster.seed, seed, players, real_table, mode, turns: None };
        let session = Session::with_muster(scenario.program.clone(), setup, scenario.muster.record.clone());
        let mut kept = self.room(room);
        let step = kept.as_ref().map_or(0, |old| old.step + 1);
        Ok(kept.insert(Game { scenario, texts, session, step, viewer }).show(folder))
    }

    pub fn act(&self, folder: &Folder, Act { room, step, action }: Act) -> HttpResult<GameView> {
        let mut kept = self.room(room);
        let game = kept
            .as_mut()
            .filter(|game| game.step == step)
            .ok_or_else(|| HttpError::conflict("The game has moved on."))?;
        game.session.act(None, action).map_err(HttpError::new)?;
        game.step += 1;
        Ok(game.show(folder))
    }

    pub fn query(&self, QueryRequest { room, query }: QueryRequest) -> HttpResult<Json> {
        let kept = self.room(room);
        let game = kept.as_ref().ok_or_else(|| HttpError::new("No game has been begun."))?;
        query.answer(game, Eyes { seat: None, viewer: game.viewer })
    }

    /// The text of a saved game, which `sabre play` can go on with.
    pub fn keep(&self, GameRequest { room }: GameRequest) -> HttpResult<Download> {
        let kept = self.room(room);
        let game = kept.as_ref().ok_or_else(|| HttpError::new("No game has been begun."))?;
        let save = game.session.save(game.scenario.bundle()?.json());
        Ok(Download::new(game.scenario.title(), "save.json", save.to_json()))
    }
}

impl Game {
    fn show(&mut self, folder: &Folder) -> GameView {
        self.viewer = self.session.asked().or(self.viewer);
        GameView::of(folder, self, Eyes { seat: None, viewer: self.viewer })
    }
}
