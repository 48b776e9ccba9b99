//! The printed map, and each thing on it that can be taken hold of.

use sabretache_ide::unquoted;
use sabretache_model::{Key, KindId, Measure, Program, Thing};
use sabretache_print::{Sheet, Sheets};
use sabretache_rosters::Scene;
use sabretache_scenario::Scenario;
use sabretache_source::fold;
use serde::{Deserialize, Serialize};

use super::areas::Shape;
use super::fields::{Setting, settings};
use super::palette::{Palette, palette};
use super::poses::{self, Pose, holders};
use super::{KINDS, Spot, id, is_given, length, spot};
use crate::chart::Chart;
use crate::error::HttpResult;
use crate::folder::{Folder, Texts};

#[derive(Deserialize)]
pub struct ContentsRequest {
    texts: Texts,
    /// The key of the palette that the page has.
    #[serde(default)]
    known: String,
    /// Whether units have their names, in place of their numbers.
    #[serde(default)]
    names: bool,
}

#[derive(Serialize)]
#[serde(tag = "has", rename_all = "lowercase")]
pub enum Contents {
    Table(Box<Table>),
    /// It has seats, and nothing that stands anywhere.
    Seats,
    /// It has only cards or rules, so far.
    Nothing,
}

#[derive(Serialize)]
pub struct Table {
    size: Spot,
    measure: &'static str,
    chart: Option<Chart>,
    pieces: Vec<Piece>,
    palette: Option<Palette>,
}

#[derive(Serialize)]
struct Piece {
    id: String,
    sort: String,
    name: String,
    /// Whether a rule makes it, so that there is no source to change.
    is_made: bool,
    #[serde(flatten)]
    place: Place,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Place {
    Area { shape: Shape, width: f64, settings: Vec<Setting> },
    Troops(Troops),
}

#[derive(Serialize)]
struct Troops {
    army: String,
    /// The ids of the commands that it is in, from the nearest.
    commands: Vec<String>,
    /// None if it has no place yet.
    pose: Option<Pose>,
    /// The way that it faces, or would.
    facing: i32,
    /// A unit's frontage and depth.
    size: Spot,
    /// Whether it is on the table when the game starts.
    is_present: bool,
    /// Whether it has an `at` or a `facing` of its own.
    is_placed: bool,
    /// Whether it is one of a count, and so named after its command.
    is_counted: bool,
}

pub fn contents(
    folder: &Folder,
    ContentsRequest { texts, known, names }: ContentsRequest,
) -> HttpResult<Contents> {
    let scenario = folder.link(&texts)?;
    let scene = scenario.scene()?;
    let (program, game) = (scene.program(), &scene.set_up);
    let pieces: Vec<_> = KINDS.iter().flat_map(|&it| scene.mapped(it)).map(|it| piece(&scene, it)).collect();
    if pieces.is_empty() && !is_given(program, Thing::SCENARIO, Key::Size) {
        return Ok(if program.sides.is_empty() { Contents::Nothing } else { Contents::Seats });
    }
    Ok(Contents::Table(Box::new(Table {
        size: game.get(Thing::SCENARIO, Key::Size).point().map_or([0.0; 2], |size| spot(program, size)),
        measure: match program.measure {
            Measure::Inches => "inches",
            Measure::Centimetres => "cm",
        },
        chart: chart(&scenario, &scene, names)?,
        pieces,
        palette: palette(game, &known),
    })))
}

fn chart(scenario: &Scenario, scene: &Scene, has_names: bool) -> HttpResult<Option<Chart>> {
    let mut pack = scenario.pack(&Sheets::from_iter([Sheet::Map]))?;
    let Some(map) = &mut pack.map else {
        // An empty table is not printed, but is wanted here.
        return Ok(scenario.ground_in_play(&scene.set_up)?.map(Chart::from));
    };
    let units = scene.mapped(KindId::UNIT).filter(|&unit| poses::standing(&scene.set_up, unit).is_some());
    for (unit, piece) in units.zip(&mut map.units).filter(|_| has_names) {
        piece.label.words = Some(short_name(scene.set_up.program(), unit).to_owned());
    }
    Ok(scenario.on_screen(&pack)?.map(Chart::from))
}

fn is_counted(program: &Program, thing: Thing) -> bool {
    let declared = program.declared(thing);
    thing.kind == KindId::UNIT && fold(&unquoted(program.sources.text(declared.span))) != fold(&declared.name)
}

/// A counted unit's leaves out its command's.
fn short_name(program: &Program, unit: Thing) -> &str {
    let (name, force) =
        (program.name(unit), holders(program, unit).next().filter(|_| is_counted(program, unit)));
    force.and_then(|force| name.strip_prefix(program.name(force))).map_or(name, str::trim_start)
}

fn piece(scene: &Scene, thing: Thing) -> Piece {
    let (game, program) = (&scene.set_up, &**scene.set_up.program());
    let declared = program.declared(thing);
    let measured = |key| game.get(thing, key).length().map_or(0.0, |it| length(program, it));
    let place = if KindId::AREAS.contains(&thing.kind) {
        let shape = Shape::of(scene.first_with(thing), thing);
        let settings = if declared.is_made { Vec::new() } else { settings(scene, thing, &shape) };
        Place::Area { shape, width: measured("width"), settings }
    } else {
        let pose = Pose::of(game, thing);
        let is_standing = |it| poses::standing(game, it).is_some();
        Place::Troops(Troops {
            army: program.seat_of(thing).map_or("", |seat| scene.seat_name(seat)).to_owned(),
            commands: holders(program, thing)
                .filter(|it| it.kind == KindId::COMMAND)
                .map(|it| id(program, it))
                .collect(),
            pose,
            facing: pose.map_or_else(|| poses::facing(game, thing), |pose| pose.facing),
            size: [measured("width"), measured("depth")],
            is_present: match thing.kind {
                KindId::UNIT => is_standing(thing),
                KindId::COMMAND => poses::members(program, thing).into_iter().any(is_standing),
                _ => pose.is_some(),
            },
            is_placed: is_given(program, thing, Key::At) || is_given(program, thing, Key::Facing),
            is_counted: is_counted(program, thing),
        })
    };
    let (sort, name) = (program.kind(thing.kind).name.clone(), declared.name.clone());
    Piece { id: id(program, thing), sort, name, is_made: declared.is_made, place }
}
