//! The games in progress: one in each room of each scenario. What is in memory is only a copy of their files.

mod game;
mod link;
mod lobby;
mod opening;
mod query;
mod room;
mod seating;
mod shelf;
mod view;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sabretache_session::Action;
use serde::Deserialize;

use self::game::Game;
pub use self::game::input_of;
pub use self::link::SeatLink;
pub use self::opening::import;
use self::query::Query;
use self::room::Room;
pub use self::room::RoomName;
use self::seating::Eyes;
use crate::error::{HttpError, HttpResult};
use crate::folder::Folder;
use crate::routes::{json, read};

/// Where a request comes from. Each request about a game has these fields, beside its own.
#[derive(Deserialize)]
struct Device {
    room: RoomName,
    /// That of its seat. A shared screen has none.
    key: Option<String>,
    /// The player who has asked for a look at a shared screen, out of his turn.
    peek: Option<u32>,
}

#[derive(Deserialize)]
struct Act {
    /// The step that the player was looking at.
    step: u64,
    action: Action,
}

#[derive(Deserialize)]
struct Ask {
    query: Query,
}

#[derive(Deserialize)]
struct Seat {
    seat: u32,
}

#[derive(Default)]
pub struct Games(Mutex<BTreeMap<(PathBuf, RoomName), SharedRoom>>);

type SharedRoom = Arc<Mutex<Room>>;

impl Games {
    fn room(&self, folder: &Folder, name: RoomName) -> Arc<Mutex<Room>> {
        let empty = || Arc::new(Mutex::new(Room::new(folder, name)));
        lock(&self.0).entry((folder.state.clone(), name)).or_insert_with(empty).clone()
    }

    /// Answers the studio's own page, which has the scenario of this key open.
    pub fn answer(&self, folder: &Folder, scenario: &str, route: &str, body: &[u8]) -> HttpResult<Vec<u8>> {
        let device: Device = read(body)?;
        let room = self.room(folder, device.room);
        let room = &mut *lock(&room);
        room.catch_up();
        match route {
            "prepare" => json(room.prepare(folder, read(body)?)),
            "start" => room.start(folder, read(body)?).and_then(|()| json(room.lobby(&device))),
            "load" => room.load(read(body)?).and_then(|()| json(room.lobby(&device))),
            "resume" => room.resume(read(body)?).and_then(|()| json(room.lobby(&device))),
            "discard" => json(room.discard(read(body)?)?),
            "keep" => json(room.game()?.download()),
            "sit" => json(room.sit(&device, read::<Seat>(body)?.seat)?),
            "vacate" => json(room.vacate(read::<Seat>(body)?.seat)?),
            "invite" => {
                let key = room.invite(read::<Seat>(body)?.seat)?;
                json(SeatLink { key, scenario: scenario.to_owned() }.to_string())
            }
            _ => play(room, folder, &device, route, body),
        }
    }

    /// The room in which a key has a seat.
    pub fn room_of(&self, folder: &Folder, key: &str) -> Option<RoomName> {
        RoomName::ALL.into_iter().find(|&name| lock(&self.room(folder, name)).admits(key))
    }

    /// Answers a player who has only the link to a seat. Whatever he says, he is in that seat.
    pub fn answer_guest(&self, folder: &Folder, key: &str, route: &str, body: &[u8]) -> HttpResult<Vec<u8>> {
        let name = self.room_of(folder, key).ok_or_else(SeatLink::refusal)?;
        let device = Device { room: name, key: Some(key.to_owned()), peek: None };
        let room = self.room(folder, name);
        let room = &mut *lock(&room);
        room.catch_up();
        match route {
            "join" => room.join(key).and_then(|()| json(room.lobby(&device))),
            _ => play(room, folder, &device, route, body),
        }
    }
}

/// All that any device may ask.
fn play(room: &mut Room, folder: &Folder, device: &Device, route: &str, body: &[u8]) -> HttpResult<Vec<u8>> {
    match route {
        "lobby" => json(room.lobby(device)),
        "game" => json(room.show(folder, device)?),
        "act" => {
            let Act { step, action } = read(body)?;
            room.act(device, step, action)?;
            json(room.show(folder, device)?)
        }
        "query" => {
            let eyes = room.eyes(device)?;
            json(read::<Ask>(body)?.query.answer(room.game()?, eyes)?)
        }
        _ => Err(HttpError::with(403, "A seat's link gives only the game.")),
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
