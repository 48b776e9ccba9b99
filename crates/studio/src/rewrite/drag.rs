//! Moves something on the map by changing the keys that put it there.

use sabretache_model::{Key, KindId, Point, Thing, Value};
use serde::Deserialize;

use super::{Change, changes, things};
use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts};
use crate::preview::set_up;

const COMPASS: [&str; 8] =
    ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"];

#[derive(Deserialize)]
pub struct Drag {
    texts: Texts,
    piece: Piece,
    /// East and north, in the scenario's measure.
    by: [f64; 2],
    /// Degrees to the right.
    turn: i16,
}

/// By its place in a view.
#[derive(Deserialize)]
#[serde(tag = "sort", content = "index", rename_all = "lowercase")]
enum Piece {
    Unit(usize),
    Leader(usize),
    Area(usize),
}

pub fn drag(folder: &Folder, Drag { texts, piece, by, turn }: Drag) -> HttpResult<Vec<Change>> {
    let scenario = folder.link(&texts)?;
    let game = set_up(&scenario)?;
    let program = game.program();
    let dragged = match piece {
        Piece::Unit(index) => program.things(KindId::UNIT).nth(index),
        Piece::Leader(index) => program.things(KindId::LEADER).nth(index),
        Piece::Area(index) => game.areas().nth(index),
    };
    let dragged = dragged.ok_or_else(|| HttpError::new("That is no longer on the map."))?;
    let name = program.name(dragged);
    if program.declared(dragged).is_made {
        return Err(HttpError::new(format!(
            "\"{name}\" is made by a rule. To move it, change the `at` that the rule gives it."
        )));
    }
    if !game.get(dragged, Key::PlacedBy).is_none() {
        return Err(HttpError::new(format!(
            "\"{name}\" is placed by a player. To fix its place, give it `at` instead of `placed_by`."
        )));
    }
    let within = program.declared(dragged).within;
    let command = within.filter(|within| dragged.kind == KindId::LEADER && within.kind == KindId::COMMAND);
    let thing = command.unwrap_or(dragged);

    let unit = program.measure.micrometres() as f64;
    let size = game.get(Thing::SCENARIO, Key::Size).point();
    let size = size.map_or([0.0; 2], |size| [size.x, size.y].map(|side| f64::from(side) / unit));
    let moved = |point: Point| [f64::from(point.x) / unit + by[0], f64::from(point.y) / unit + by[1]];
    let written = |point: &[f64; 2]| {
        format!("[{}]", point.map(|length| ((length * 100.0).round() / 100.0 + 0.0).to_string()).join(", "))
    };
    let is_on_table =
        |point: &[f64; 2]| (0.0..=size[0]).contains(&point[0]) && (0.0..=size[1]).contains(&point[1]);

    let shape = ["outline", "path"].into_iter().find(|key| !game.get(thing, key).items().is_empty());
    let at = || game.get(thing, Key::At).point().or(game.get(dragged, Key::At).point());
    let points: Vec<[f64; 2]> = match shape {
        Some(key) => game.get(thing, key).items().iter().flat_map(Value::point).map(moved).collect(),
        None => at().into_iter().map(moved).collect(),
    };
    if !points.iter().any(is_on_table) {
        return Err(HttpError::new(format!("\"{name}\" must stay on the table.")));
    }
    let points = points.iter().map(written).collect::<Vec<_>>().join(", ");
    let mut keys = vec![shape.map_or(("at", points.clone()), |key| (key, format!("[{points}]")))];
    if let Some(body) = (thing.kind == KindId::UNIT && turn != 0).then(|| game.body(thing.index)).flatten() {
        let degrees = (body.facing() + i32::from(turn)).rem_euclid(360);
        let named = (degrees % 45 == 0).then(|| COMPASS[degrees as usize / 45].to_owned());
        keys.push(("facing", named.unwrap_or_else(|| degrees.to_string())));
    }
    let keys: Vec<_> = keys.into_iter().map(|(key, value)| (key, Some(value))).collect();
    changes(folder, &scenario.project, &texts, things::with_keys(&scenario, thing, &keys))
}
