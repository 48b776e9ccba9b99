//! The table after set-up.

use sabretache_model::{self as model, FieldId, Key, KindId, SeenBy, Thing, Value};
use sabretache_print::{Area, Map, Measure, Piece, Point, Shape, Terrain};
use sabretache_rosters::Scene;
use sabretache_source::{capitalised, fold, joined};

/// Whether anything stands on a table.
pub(crate) fn has_table(scene: &Scene) -> bool {
    KindId::AREAS.into_iter().chain([KindId::UNIT]).any(|kind| scene.mapped(kind).next().is_some())
}

pub(crate) fn map(scene: &Scene) -> Option<Map> {
    let program = scene.program();
    let size = scene.get(Thing::SCENARIO, Key::Size).point().ok().filter(|_| has_table(scene))?;
    Some(Map {
        size: point(scene, size),
        measure: match program.measure {
            model::Measure::Inches => Measure::Inches,
            model::Measure::Centimetres => Measure::Centimetres,
        },
        terrain: scene.mapped(KindId::TERRAIN).map(|it| terrain(scene, it)).collect(),
        objectives: scene.mapped(KindId::OBJECTIVE).map(|it| area(scene, it)).collect(),
        zones: scene.mapped(KindId::ZONE).map(|it| area(scene, it)).collect(),
        units: scene.mapped(KindId::UNIT).filter_map(|it| unit(scene, it)).collect(),
        leaders: scene.mapped(KindId::LEADER).filter_map(|it| leader(scene, it)).collect(),
    })
}

fn length(scene: &Scene, micrometres: i64) -> f64 {
    micrometres as f64 / scene.program().measure.micrometres() as f64
}

fn point(scene: &Scene, point: model::Point) -> Point {
    [point.x, point.y].map(|part| length(scene, part.into()))
}

/// As it was declared: what a player is to place has none yet, and what set-up does in secret is not shown.
fn shape(scene: &Scene, area: Thing) -> Shape {
    let Some(shape) = scene.first_with(area).shape(area) else { return Shape::default() };
    let points = shape.points().iter().map(|&it| point(scene, it)).collect();
    match shape.path_width() {
        Some(width) => Shape::Path { points, width: length(scene, width) },
        None => Shape::Polygon(points),
    }
}

fn terrain(scene: &Scene, terrain: Thing) -> Terrain {
    let program = scene.program();
    let class =
        program.find_field(terrain.kind, Key::Class).filter(|&it| program.field(it).seen_by == SeenBy::All);
    let kind = scene.things(terrain, Key::Kind).pop();
    let look = kind.and_then(|kind| scene.set_up.get(kind, Key::Look).as_str());
    Terrain {
        name: scene.name(terrain).to_owned(),
        kind: capitalised(&scene.text(terrain, Key::Kind)),
        class: class.map_or(String::new(), |class| scene.show(scene.settled(class, terrain))),
        ground: look.and_then(|look| fold(look).parse().ok()).unwrap_or_default(),
        shape: shape(scene, terrain),
    }
}

fn area(scene: &Scene, area: Thing) -> Area {
    let name = scene.name(area).to_owned();
    Area { name, note: worth(scene, area), shape: shape(scene, area) }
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

fn piece(scene: &Scene, of: Thing, at: model::Point) -> Piece {
    let program = scene.set_up.program();
    let (owner, hidden) =
        (program.seat_of(of).map(|seat| scene.seat_name(seat).to_owned()), is_hidden(scene, of));
    Piece { name: program.name(of).to_owned(), owner, hidden, at: point(scene, at), ..Piece::default() }
}

pub(crate) fn is_hidden(scene: &Scene, of: Thing) -> bool {
    let program = scene.set_up.program();
    // A key that is no track, and one called `concealed`, hide a piece from the map alone.
    let is_marked = |&id: &FieldId| {
        let field = program.field(id);
        let is_named = [Key::Hidden, Key::Concealed].iter().any(|key| field.name == key.name());
        is_named && field.is_stored() && !field.hides() && scene.set_up.slot(id, of).is_yes()
    };
    scene.set_up.is_hidden(of, None) || program.kind(of.kind).fields.iter().any(is_marked)
}

fn unit(scene: &Scene, unit: Thing) -> Option<Piece> {
    let body = scene.set_up.body(unit.index)?;
    let size = [body.width(), body.depth()].map(|side| length(scene, side));
    Some(Piece { facing: body.facing().into(), size, ..piece(scene, unit, body.at()) })
}

fn leader(scene: &Scene, leader: Thing) -> Option<Piece> {
    Some(piece(scene, leader, scene.set_up.get(leader, Key::At).point().ok()?))
}
