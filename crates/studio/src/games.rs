//! The games in progress, one in each room. They are kept here so that they outlive a page.

use std::sync::{Mutex, MutexGuard, PoisonError};

use sabretache_model::{KindId, SeenBy};
use sabretache_scenario::Scenario;
use sabretache_session::{Line, Player, Question, Reply, Session, Setup, Status, View};
use serde::{Deserialize, Serialize};

use crate::chart::Chart;
use crate::download::Download;
use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts};
use crate::places::{Places, Problem};

/// How many lines of the story are shown.
const STORY: usize = 300;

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
    /// Picked, if it is left out.
    seed: Option<u64>,
}

#[derive(Deserialize)]
pub struct Move {
    room: Room,
    /// The step that the player was looking at.
    step: u64,
    reply: Option<Reply>,
}

/// A game as the person who is to act knows it.
#[derive(Serialize)]
pub struct GameView {
    step: u64,
    view: View,
    /// None where there is no table to show, or a fault in a picture or a colour stops it from being drawn.
    chart: Option<Chart>,
    question: Option<Question>,
    hint: Option<usize>,
    fault: Option<Problem>,
    story: Vec<Line>,
    can_undo: bool,
    /// Whether people share the screen, and one of them has cards or units that the others must not see.
    secret: bool,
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
        Start { room, texts, players, seed }: Start,
    ) -> HttpResult<GameView> {
        let scenario = folder.link(&texts)?;
        if players.is_empty() || players.len() != scenario.program.sides.len() {
            return Err(HttpError::new("Each army or seat needs one player. Choose New game again."));
        }
        let viewer = players.iter().position(|&player| player == Player::Person).map(|seat| seat as u32);
        let seed = seed.unwrap_or_else(|| folder.host.seed());
        let real_table = room == Room::Table;
        let setup = Setup { muster: scenario.muster.seed, seed, players, real_table, turns: None };
        let session = Session::with_muster(scenario.program.clone(), setup, scenario.muster.record.clone());
        let mut kept = self.room(room);
        let step = kept.as_ref().map_or(0, |old| old.step + 1);
        Ok(kept.insert(Game { scenario, texts, session, step, viewer }).show(folder))
    }

    /// Takes a reply or, with none, takes the last one back.
    pub fn play(&self, folder: &Folder, Move { room, step, reply }: Move) -> HttpResult<GameView> {
        let mut kept = self.room(room);
        let game = kept
            .as_mut()
            .filter(|game| game.step == step)
            .ok_or_else(|| HttpError::conflict("The game has moved on."))?;
        match reply {
            Some(reply) => game.session.reply(reply).map_err(HttpError::new)?,
            None if game.session.undo() => {}
            None => return Err(HttpError::new("There is nothing to undo.")),
        }
        game.step += 1;
        Ok(game.show(folder))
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
        let Game { scenario, texts, session, step, viewer } = self;
        let (question, fault) = match session.status() {
            Status::Asking(question) => (Some(question.clone()), None),
            Status::Faulted(fault) => {
                (None, Some(Places::new(folder, &scenario.project, texts).problem(fault)))
            }
            Status::Over(_) => (None, None),
        };
        *viewer = session.asked().or(*viewer);
        let mut story: Vec<Line> =
            session.story().iter().rev().filter(|line| line.is_for(*viewer)).take(STORY).cloned().collect();
        story.reverse();

        let people = session.setup().players.iter().filter(|&&player| player == Player::Person).count();
        let mut piles = (0..).zip(&scenario.program.piles);
        let has_secrets = piles.any(|(at, pile)| {
            pile.seen_by == SeenBy::Owner
                && pile.owner == *viewer
                && !session.game().cards(at, *viewer).is_empty()
        });
        let (view, hint, can_undo) = (session.view(*viewer), session.hint(), session.can_undo());
        let mut pieces =
            [KindId::UNIT, KindId::LEADER].into_iter().flat_map(|it| session.game().program().things(it));
        let secret = people > 1 && (has_secrets || pieces.any(|it| session.game().is_hidden(it, None)));
        let map = view.size.and_then(|_| scenario.map_in_play(session.game(), *viewer).ok()?);
        GameView {
            step: *step,
            view,
            chart: map.map(Chart::from),
            question,
            hint,
            fault,
            story,
            can_undo,
            secret,
        }
    }
}
