//! The ways in which a room gets a game: a new one, a saved one, or one that was set aside.

use sabretache_scenario::{Report, Source, safe_name};
use sabretache_session::{Mode, Player, Save, Session, Setup};
use serde::{Deserialize, Serialize};

use super::lobby::seat_names;
use super::{Game, Games, Room, RoomName, lock};
use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts, TextsRequest};
use crate::workspace::Workspace;

/// How many of the games that have been set aside are listed.
const LISTED: usize = 20;

#[derive(Deserialize)]
pub struct Start {
    texts: Texts,
    players: Vec<Player>,
    #[serde(default)]
    mode: Mode,
    /// Picked, if it is left out.
    seed: Option<u64>,
    /// Whether the players have agreed to set the game in progress aside.
    #[serde(default)]
    replace: bool,
    /// Whether those who have devices stay in their seats.
    #[serde(default)]
    keep_seats: bool,
}

#[derive(Deserialize)]
pub struct Load {
    /// That of a saved game.
    text: String,
    #[serde(default)]
    replace: bool,
}

#[derive(Deserialize)]
pub struct Shelved {
    number: u16,
    #[serde(default)]
    replace: bool,
}

/// What the start form offers.
#[derive(Serialize)]
pub struct Prepared {
    seats: Vec<String>,
    /// What stops a new game.
    fault: Option<String>,
    earlier: Vec<Earlier>,
}

#[derive(Serialize)]
struct Earlier {
    number: u16,
    title: String,
    turn: u32,
    over: bool,
}

#[derive(Serialize)]
pub struct Imported {
    /// The key of the scenario.
    scenario: String,
    room: RoomName,
}

impl Room {
    pub fn prepare(&self, folder: &Folder, TextsRequest { texts }: TextsRequest) -> Prepared {
        let earlier = self.shelf.numbers().into_iter().filter(|&number| !self.is_playing(number));
        let earlier = earlier.take(LISTED).filter_map(|number| {
            let (journal, _) = self.shelf.read(number).ok()?;
            Some(Earlier { number, title: journal.title, turn: journal.turn, over: journal.is_over })
        });
        let (seats, fault) = match folder.link(&texts) {
            Ok(scenario) => (seat_names(&scenario), None),
            Err(error) => (Vec::new(), Some(error.message)),
        };
        Prepared { seats, fault, earlier: earlier.collect() }
    }

    pub fn start(&mut self, folder: &Folder, request: Start) -> HttpResult<()> {
        let Start { texts, players, mode, seed, replace, keep_seats } = request;
        self.require_free(replace)?;
        let (scenario, real_table) = (folder.link(&texts)?, self.shelf.room == RoomName::Table);
        if players.is_empty() || players.len() != scenario.program.sides.len() {
            return Err(HttpError::new("Each army or seat needs one player. Choose New game again."));
        }
        if real_table && players.iter().any(|&player| player != Player::Person) {
            return Err(HttpError::new("A bot cannot see a real table, so it cannot play at one."));
        }
        let seed = seed.unwrap_or_else(|| folder.host.seed());
        let mode = if real_table { mode } else { Mode::default() };
        if let Some(why) = mode.refusal(&scenario.program) {
            return Err(HttpError::new(why));
        }
        let setup = Setup { muster: scenario.muster.seed, seed, players, real_table, mode, turns: None };
        let session = Session::with_muster(scenario.program.clone(), setup, scenario.muster.record.clone());
        let bundle = scenario.bundle()?.json();
        let mut game = Game::new(scenario, bundle, session);
        game.texts = texts;
        self.open(game, keep_seats)
    }

    pub fn load(&mut self, Load { text, replace }: Load) -> HttpResult<()> {
        let save = parse(&text)?;
        match RoomName::of(save.setup().real_table) {
            room if room == self.shelf.room => self.require_free(replace)?,
            RoomName::Table => {
                return Err(HttpError::new("That is a game with miniatures. Open it under Table."));
            }
            RoomName::Play => {
                return Err(HttpError::new("That is a game on the screen. Open it under Play."));
            }
        }
        self.open(Game::of_save(save)?, false)
    }

    /// Makes a game that was set aside the latest again.
    pub fn resume(&mut self, Shelved { number, replace }: Shelved) -> HttpResult<()> {
        self.require_free(replace)?;
        self.open(Game::read(&self.shelf, number)?, false)?;
        if self.game()?.unsaved.is_none() { self.discard(Shelved { number, replace }) } else { Ok(()) }
    }

    pub fn discard(&self, Shelved { number, .. }: Shelved) -> HttpResult<()> {
        if self.is_playing(number) {
            return Err(HttpError::conflict("That game is in progress."));
        }
        Ok(self.shelf.host.remove(&self.shelf.journal(number))?)
    }

    fn is_playing(&self, number: u16) -> bool {
        self.game.as_ref().is_some_and(|game| game.number == number)
    }

    fn require_free(&self, replace: bool) -> HttpResult<()> {
        let is_free = replace || self.game.is_none();
        is_free.then_some(()).ok_or_else(|| HttpError::conflict("A game has been begun here already."))
    }

    /// The game that was in progress stays on the shelf.
    fn open(&mut self, mut game: Game, keep_seats: bool) -> HttpResult<()> {
        let last = self.shelf.numbers().first().copied().max(self.game.as_ref().map(|old| old.number));
        game.number = last.unwrap_or(0).checked_add(1).ok_or_else(|| {
            let folder = self.shelf.host.fs().shown(&self.shelf.folder);
            HttpError::new(format!(
                "There is no room for another game in {folder}. Move its journals elsewhere."
            ))
        })?;
        if game.session.setup().real_table {
            // The first release let a bot sit at a real table, where it never turned a card.
            game.session.seat(&vec![Player::Person; game.session.setup().players.len()]);
        }
        let is_rematch =
            self.game.as_ref().is_some_and(|old| seat_names(&old.scenario) == seat_names(&game.scenario));
        self.seating.retain(|seat| keep_seats && is_rematch && game.people().any(|it| it == seat));
        self.write_note();
        game.store(&self.shelf);
        (self.game, self.damage) = (Some(game), None);
        Ok(())
    }
}

impl Games {
    /// Puts a saved game in its room, unless that has a game already. Says whether it did.
    pub fn adopt(&self, folder: &Folder, save: Save) -> Result<bool, Report> {
        let room = self.room(folder, RoomName::of(save.setup().real_table));
        let mut room = lock(&room);
        room.catch_up();
        Ok(room.game.is_none() && room.open(Game::of_save(save)?, false).is_ok())
    }
}

/// Opens a saved game in a scenario of its own, which is made from the bundle that it carries.
pub fn import(workspace: &Workspace, games: &Games, Load { text, .. }: Load) -> HttpResult<Imported> {
    let save = parse(&text)?;
    let (bundle, room) = (format!("{:#}\n", save.bundle), RoomName::of(save.setup().real_table));
    let game = Game::of_save(save)?;
    let main = format!("{}.bundle.json", safe_name(game.scenario.title()));
    let source = Source { files: [(main.clone(), bundle.into_bytes())].into(), main };
    let scenario = workspace.create(game.scenario.title(), &source)?;
    let place = games.room(&workspace.open(&scenario)?, room);
    let mut place = lock(&place);
    place.catch_up();
    place.open(game, false).map(|()| Imported { scenario, room })
}

fn parse(text: &str) -> HttpResult<Save> {
    if !Save::is_one(text) {
        return Err(HttpError::new("That is not a saved game. The name of one ends in .save.json."));
    }
    Ok(Save::parse(text).map_err(|fault| Report::from(*fault))?)
}
