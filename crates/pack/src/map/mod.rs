//! The table after set-up, or as it stands in a game.

mod looks;
mod play;

use sabretache_engine::Game;
use sabretache_model::{self as model, Key, KindId, SeenBy, Thing, Value};
use sabretache_print::{Area, Label, Map, Measure, Piece, Point, Shape, Terrain};
use sabretache_rosters::Scene;
use sabretache_source::{capitalised, joined};

pub(crate) use self::looks::{faults, is_for_the_map};
use self::looks::{look, own_key, symbol};
pub use self::play::{Standing, ground_in_play, troops_in_play};
use crate::Pictures;
use crate::units::{is_hidden, is_named, numbers};

/// Whether anything stands on a table.
pub(crate) fn has_table(scene: &Scene) -> bool {
    KindId::AREAS.into_iter().chain([KindId::UNIT]).any(|kind| scene.mapped(kind).next().is_some())
}

/// Shapes are as they were declared: what a player is to place has none yet, and what set-up does in secret is not shown.
pub(crate) fn map(scene: &Scene, pictures: &Pictures) -> Option<Map> {
    let (game, numbers) = (&scene.set_up, numbers(scene));
    let feature = |it| Terrain { class: class(scene, it), ..terrain(game, scene.first_with(it), it) };
    let place = |it| Area { note: worth(scene, it), ..area(scene.first_with(it), it) };
    let numbered = |it| Some(Piece { number: numbers.get(&it).copied(), ..unit(game, it)? });
    let table = bare_table(game, pictures).filter(|_| has_table(scene))?;
    Some(Map {
        terrain: scene.mapped(KindId::TERRAIN).map(feature).collect(),
        objectives: scene.mapped(KindId::OBJECTIVE).map(place).collect(),
        zones: scene.mapped(KindId::ZONE).map(place).collect(),
        units: scene.mapped(KindId::UNIT).filter_map(numbered).collect(),
        leaders: scene.mapped(KindId::LEADER).filter_map(|it| leader(game, it)).collect(),
        ..table
    })
}

fn bare_table(game: &Game, pictures: &Pictures) -> Option<Map> {
    let is_ours = !own_key(game, Thing::SCENARIO, Key::Image).is_none();
    Some(Map {
        size: point(game, game.get(Thing::SCENARIO, Key::Size).point().ok()?),
        measure: match game.program().measure {
            model::Measure::Inches => Measure::Inches,
            model::Measure::Centimetres => Measure::Centimetres,
        },
        image: pictures.get(&Thing::SCENARIO).filter(|_| is_ours).cloned(),
        omits_terrain: *own_key(game, Thing::SCENARIO, Key::MapTerrain) == Value::Bool(false),
        ..Map::default()
    })
}

fn length(game: &Game, micrometres: i64) -> f64 {
    micrometres as f64 / game.program().measure.micrometres() as f64
}

fn point(game: &Game, point: model::Point) -> Point {
    [point.x, point.y].map(|part| length(game, part.into()))
}

fn label(game: &Game, of: Thing) -> Label {
    Label {
        words: own_key(game, of, Key::MapLabel).as_str().map(str::to_owned),
        at: own_key(game, of, Key::MapLabelAt).point().ok().map(|at| point(game, at)),
    }
}

fn area(game: &Game, area: Thing) -> Area {
    let shape = game.shape(area).map_or(Shape::default(), |shape| {
        let points = shape.points().iter().map(|&it| point(game, it)).collect();
        match shape.path_width() {
            Some(width) => Shape::Path { points, width: length(game, width) },
            None => Shape::Polygon(points),
        }
    });
    Area { name: game.program().name(area).to_owned(), shape, label: label(game, area), ..Area::default() }
}

/// The feature is read from `first`, and its kind's look from `game`.
fn terrain(game: &Game, first: &Game, terrain: Thing) -> Terrain {
    let (Area { name, shape, label, .. }, kind) = (area(first, terrain), first.get(terrain, Key::Kind));
    let look = kind.thing().map(|kind| look(game, kind)).unwrap_or_default();
    let kind = capitalised(&sabretache_rosters::shown(game.program(), kind));
    Terrain { name, kind, class: String::new(), look, shape, label }
}

fn class(scene: &Scene, terrain: Thing) -> String {
    let program = scene.program();
    let class =
        program.find_field(terrain.kind, Key::Class).filter(|&it| program.field(it).seen_by == SeenBy::All);
    class.map_or(String::new(), |class| scene.show(scene.settled(class, terrain)))
}

/// `2 points, held by Prussians`
pub(crate) fn worth(scene: &Scene, area: Thing) -> String {
    let amount = |key, noun, when: &str| match scene.get(area, key) {
        Value::None | Value::Whole(0) => String::new(),
        Value::Whole(1) => joined(["1", noun, when], " "),
        amount => joined([&format!("{} {noun}s", scene.show(amount)), when], " "),
    };
    let by = |key, verb| {
        scene.things(area, key).pop().map_or(String::new(), |it| format!("{verb} by {}", scene.name(it)))
    };
    let parts = [
        amount(Key::Points, "point", ""),
        amount(Key::Chips, "chip", "when taken"),
        amount(Key::ChipsEachTurn, "chip", "each turn"),
        by(Key::HeldBy, "held"),
        by(Key::PlacedBy, "to be placed"),
    ];
    joined(parts, ", ")
}

fn piece(game: &Game, of: Thing, at: model::Point) -> Piece {
    let program = game.program();
    let name_of = |key| game.get(of, key).thing().map_or("", |it| program.name(it));
    Piece {
        name: if is_named(program, of) { program.name(of) } else { name_of(Key::Troop) }.to_owned(),
        command: name_of(Key::Command).to_owned(),
        owner: program.seat_of(of).map(|index| program.name(Thing { kind: KindId::SEAT, index }).to_owned()),
        hidden: is_hidden(game, of),
        at: point(game, at),
        ..Piece::default()
    }
}

fn unit(game: &Game, unit: Thing) -> Option<Piece> {
    let body = game.body(unit.index)?;
    let size = [body.width(), body.depth()].map(|side| length(game, side));
    Some(Piece {
        facing: body.facing().into(),
        size,
        symbol: symbol(game, unit),
        ..piece(game, unit, body.at())
    })
}

fn leader(game: &Game, leader: Thing) -> Option<Piece> {
    Some(Piece { label: label(game, leader), ..piece(game, leader, game.get(leader, Key::At).point().ok()?) })
}
