//! The map editor: what is on the table, and the edit of the source that each gesture comes to.

mod areas;
mod contents;
mod draft;
mod fields;
mod forces;
mod gesture;
mod palette;
mod poses;
mod troops;

use sabretache_model::{Key, KindId, Point, Program, Thing};

pub use contents::contents;
pub use gesture::gesture;

/// Keys, each with the source of its value, or with none if it is to be taken out.
type Keys = Vec<(&'static str, Option<String>)>;

/// East and north, in the scenario's measure.
type Spot = [f64; 2];

/// The kinds that the map shows, from the lowest to the topmost.
const KINDS: [KindId; 6] =
    [KindId::TERRAIN, KindId::ZONE, KindId::OBJECTIVE, KindId::COMMAND, KindId::UNIT, KindId::LEADER];

/// What the page knows a thing by. It outlasts edits to other things, and tells two armies' namesakes apart.
fn id(program: &Program, thing: Thing) -> String {
    let army = program.seat_of(thing).map_or(String::new(), |seat| seat.to_string());
    format!("{}/{army}/{}", program.kind(thing.kind).name, program.name(thing))
}

fn is_given(program: &Program, thing: Thing, key: Key) -> bool {
    program.find_field(thing.kind, key).is_some_and(|field| program.keys.contains_key(&(field, thing.index)))
}

fn length(program: &Program, micrometres: i64) -> f64 {
    micrometres as f64 / program.measure.micrometres() as f64
}

fn spot(program: &Program, point: Point) -> Spot {
    [point.x, point.y].map(|part| length(program, part.into()))
}

/// To two places at most.
fn number(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

fn written([east, north]: Spot) -> String {
    format!("[{}, {}]", number(east), number(north))
}
