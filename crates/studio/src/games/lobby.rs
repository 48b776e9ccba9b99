//! What anybody may know of a room, before he has a seat. A page that is waiting for a change waits for one in this.

use sabretache_model::KindId;
use sabretache_scenario::Scenario;
use sabretache_session::Status;
use serde::Serialize;

use super::{Device, Room, RoomName};

#[derive(Serialize)]
pub struct Lobby {
    room: RoomName,
    game: Option<Outline>,
    /// The seat that the device's key is for.
    seat: Option<u32>,
    /// Why the game that was in progress cannot be opened.
    damage: Option<String>,
}

#[derive(Serialize)]
struct Outline {
    number: u16,
    step: u64,
    title: String,
    turn: u32,
    over: bool,
    /// The seats that people play.
    people: Vec<Person>,
}

#[derive(Serialize)]
struct Person {
    seat: u32,
    name: String,
    has_device: bool,
}

impl Room {
    pub(super) fn lobby(&self, device: &Device) -> Lobby {
        let game = self.game.as_ref().map(|game| {
            let names = (0..).zip(seat_names(&game.scenario));
            let people = names.filter(|&(seat, _)| game.people().any(|it| it == seat));
            let person = |(seat, name)| Person { seat, name, has_device: self.seating.is_taken(seat) };
            Outline {
                number: game.number,
                step: game.step,
                title: game.scenario.title().to_owned(),
                turn: game.session.game().turn(),
                over: matches!(game.session.status(), Status::Over(_)),
                people: people.map(person).collect(),
            }
        });
        let seat = device.key.as_ref().and_then(|key| self.seating.seat_of(key));
        Lobby { room: self.shelf.room, game, seat, damage: self.damage.clone() }
    }
}

pub fn seat_names(Scenario { program, .. }: &Scenario) -> Vec<String> {
    program.things(KindId::SEAT).map(|seat| program.name(seat).to_owned()).collect()
}
