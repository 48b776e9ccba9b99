//! A game and its seats, kept in step with their files.

use sabretache_session::Action;
use serde::{Deserialize, Serialize};

use super::seating::Seating;
use super::shelf::Shelf;
use super::view::GameView;
use super::{Device, Eyes, Game, SeatLink};
use crate::error::{HttpError, HttpResult};
use crate::folder::Folder;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RoomName {
    /// On the screen.
    Play,
    /// With miniatures.
    Table,
}

impl RoomName {
    pub const ALL: [RoomName; 2] = [RoomName::Play, RoomName::Table];

    pub fn of(real_table: bool) -> RoomName {
        if real_table { RoomName::Table } else { RoomName::Play }
    }

    pub fn word(self) -> &'static str {
        match self {
            RoomName::Play => "play",
            RoomName::Table => "table",
        }
    }
}

/// Two studios, or two tabs of the single page, may have one room open. Whichever reads the game writes a new claim
/// here, and by that the other knows to read it again before it adds to the journal.
#[derive(Deserialize, Serialize)]
struct Note<S> {
    claim: u64,
    seats: S,
}

pub struct Room {
    pub shelf: Shelf,
    pub game: Option<Game>,
    /// Why the game on the shelf cannot be opened.
    pub damage: Option<String>,
    pub seating: Seating,
    /// As it was last read or written here.
    note: Vec<u8>,
    is_stale: bool,
}

impl Room {
    pub fn new(folder: &Folder, room: RoomName) -> Room {
        let shelf = Shelf { host: folder.host, folder: folder.state.clone(), room };
        Room {
            shelf,
            game: None,
            damage: None,
            seating: Seating::default(),
            note: Vec::new(),
            is_stale: true,
        }
    }

    fn read_note(&mut self) {
        if let Some(note) = self.shelf.read_note().filter(|note| *note != self.note) {
            self.seating = serde_json::from_slice(&note).map(|it: Note<_>| it.seats).unwrap_or_default();
            (self.note, self.is_stale) = (note, true);
        }
    }

    /// If it cannot be written nor can the journal, and the players are told of that.
    pub fn write_note(&mut self) {
        let note = Note { claim: self.shelf.host.seed(), seats: &self.seating };
        let note = serde_json::to_vec(&note).unwrap_or_default();
        if self.shelf.write_note(&note).is_ok() {
            self.note = note;
        }
    }

    /// Reads the game, unless this is known to have the latest of it.
    pub fn catch_up(&mut self) {
        self.read_note();
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let Some(&number) = self.shelf.numbers().first() else { return };
        self.write_note();
        (self.game, self.damage) = match Game::read(&self.shelf, number) {
            Ok(game) => (Some(game), None),
            Err(report) => {
                let file = self.shelf.host.fs().shown(&self.shelf.journal(number));
                (None, Some(format!("{} ({file})", HttpError::from(report).message)))
            }
        };
    }

    pub fn game(&self) -> HttpResult<&Game> {
        self.game.as_ref().ok_or_else(no_game)
    }

    pub(super) fn eyes(&mut self, Device { key, peek, .. }: &Device) -> HttpResult<Eyes> {
        let game = self.game.as_mut().ok_or_else(no_game)?;
        let eyes = match key {
            Some(key) => self.seating.own_eyes(key),
            None => self.seating.shared_eyes(game, *peek),
        };
        eyes.ok_or_else(|| HttpError::conflict("This screen has no seat in the game."))
    }

    pub(super) fn show(&mut self, folder: &Folder, device: &Device) -> HttpResult<GameView> {
        let eyes = self.eyes(device)?;
        Ok(GameView::of(folder, self.game()?, eyes))
    }

    pub(super) fn act(&mut self, device: &Device, step: u64, action: Action) -> HttpResult<()> {
        let eyes = self.eyes(device)?;
        let game = self.game.as_mut().filter(|game| game.step == step);
        let game = game.ok_or_else(|| HttpError::conflict("The game had moved on, so that was not done."))?;
        game.session.act(eyes.seat, action).map_err(HttpError::new)?;
        game.store(&self.shelf);
        Ok(())
    }

    pub fn admits(&mut self, key: &str) -> bool {
        self.read_note();
        self.seating.seat_of(key).is_some()
    }

    /// The key to a seat that has no device yet.
    pub fn invite(&mut self, seat: u32) -> HttpResult<String> {
        self.require_person(seat)?;
        if self.seating.is_taken(seat) {
            return Err(HttpError::conflict("That seat has a device already."));
        }
        let key = self.seating.key(self.shelf.host, seat).to_owned();
        self.write_note();
        Ok(key)
    }

    pub fn join(&mut self, key: &str) -> HttpResult<()> {
        self.seating.take(self.seating.seat_of(key).ok_or_else(SeatLink::refusal)?);
        self.write_note();
        Ok(())
    }

    /// Moves a seat to the page that asks, which gives up any that it had. The answer is its key.
    pub(super) fn sit(&mut self, device: &Device, seat: u32) -> HttpResult<String> {
        self.require_person(seat)?;
        let old = device.key.as_ref().and_then(|key| self.seating.seat_of(key));
        self.seating.retain(|it| it != seat && Some(it) != old);
        let key = self.seating.key(self.shelf.host, seat).to_owned();
        self.join(&key).map(|()| key)
    }

    /// Brings a seat back to the shared screen. Its link stops working.
    pub fn vacate(&mut self, seat: u32) -> HttpResult<()> {
        self.require_person(seat)?;
        self.seating.retain(|it| it != seat);
        self.write_note();
        Ok(())
    }

    fn require_person(&self, seat: u32) -> HttpResult<()> {
        let is_one = self.game()?.people().any(|it| it == seat);
        is_one.then_some(()).ok_or_else(|| HttpError::new("No person plays that seat."))
    }
}

fn no_game() -> HttpError {
    HttpError::conflict("No game has been begun.")
}
