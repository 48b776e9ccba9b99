//! The table as it stands in a game, and as one seat or the umpire sees it. The ground seldom changes, so it comes apart
//! from the troops.

use sabretache_engine::Game;
use sabretache_model::{FieldId, KindId, Storage, Thing, Value};
use sabretache_print::{Map, Pack, Piece};
use sabretache_source::Diagnostic;
use serde::Serialize;

use super::{area, bare_table, leader, terrain, unit};
use crate::Pictures;

/// A unit or a leader on the table, and what has become of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    pub name: String,
    /// `unit` or `leader`.
    pub sort: &'static str,
    /// Its place among all of its sort that the viewer knows of, on the table or off it.
    pub index: usize,
    pub seat: Option<u32>,
    pub states: Vec<State>,
    pub gauges: Vec<Gauge>,
}

/// A labelled yes or no that is not as it is declared to start.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct State {
    pub label: String,
    pub yes: bool,
}

/// A labelled number that has a ceiling.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Gauge {
    pub label: String,
    pub left: i64,
    pub full: i64,
}

fn seen(game: &Game, viewer: Option<u32>, kind: KindId) -> impl Iterator<Item = Thing> {
    let is_seen =
        move |&it: &Thing| !game.is_removed(it) && (viewer.is_none() || !game.is_hidden(it, viewer));
    game.program().things(kind).filter(is_seen)
}

fn pack_of(game: &Game, map: Option<Map>) -> Result<Pack, Vec<Diagnostic>> {
    Ok(Pack { map, seats: crate::seats(game.program())?, ..Pack::default() })
}

/// A pack with only a map, which has no troops on it, and no classes.
pub fn ground_in_play(game: &Game, pictures: &Pictures) -> Result<Pack, Vec<Diagnostic>> {
    let map = bare_table(game, pictures).map(|table| Map {
        terrain: seen(game, None, KindId::TERRAIN).map(|it| terrain(game, game, it)).collect(),
        objectives: seen(game, None, KindId::OBJECTIVE).map(|it| area(game, it)).collect(),
        zones: seen(game, None, KindId::ZONE).map(|it| area(game, it)).collect(),
        ..table
    });
    pack_of(game, map)
}

/// A pack with only a map, which has only troops on it; and how each of its units and then its leaders stands.
pub fn troops_in_play(game: &Game, viewer: Option<u32>) -> Result<(Pack, Vec<Standing>), Vec<Diagnostic>> {
    let mut standings = Vec::new();
    let mut pieces = |kind, sort, draw: fn(&Game, Thing) -> Option<Piece>| -> Vec<Piece> {
        let placed = seen(game, viewer, kind).enumerate().filter_map(|(index, it)| {
            // What an author's own key hides is still in view here, and is not to be given away by its ring.
            let piece = Piece { hidden: game.is_hidden(it, None), ..draw(game, it)? };
            standings.push(standing(game, viewer, it, sort, index));
            Some(piece)
        });
        placed.collect()
    };
    let map = bare_table(game, &Pictures::default()).map(|table| Map {
        units: pieces(KindId::UNIT, "unit", unit),
        leaders: pieces(KindId::LEADER, "leader", leader),
        ..table
    });
    Ok((pack_of(game, map)?, standings))
}

fn standing(game: &Game, viewer: Option<u32>, of: Thing, sort: &'static str, index: usize) -> Standing {
    let program = game.program();
    let known = |id: FieldId| match viewer {
        Some(seat) if !game.knows(seat, id, of) => game.told(seat, id, of),
        _ => Some(game.slot(id, of)),
    };
    let (mut states, mut gauges) = (Vec::new(), Vec::new());
    for &id in &program.kind(of.kind).fields {
        let field = program.field(id);
        let Some(label) = field.label.as_ref().filter(|_| field.storage == Storage::Track) else { continue };
        match known(id) {
            Some(&Value::Bool(yes)) if yes != field.default.is_yes() => {
                states.push(State { label: label.clone(), yes });
            }
            Some(&Value::Whole(left)) => {
                let full = program.ceiling(field).and_then(known).and_then(|full| full.whole().ok());
                gauges.extend(full.map(|full| Gauge { label: label.clone(), left, full }));
            }
            _ => {}
        }
    }
    Standing { name: program.name(of).to_owned(), sort, index, seat: program.seat_of(of), states, gauges }
}
