//! The kinds of terrain that can be drawn, each with a sample of how it is printed.

use sabretache_engine::Game;
use sabretache_model::{Key, KindId, Thing, Type};
use sabretache_print::{Ground, Label, Look, Map, Options, Pack, Shape, Terrain};
use sabretache_source::{fold, one_line};
use serde::Serialize;

use crate::folder::stamp;

/// The samples are squares of this side, so many to a row, on a table that is drawn at the usual scale.
const SIDE: f64 = 6.0;
const ACROSS: usize = 12;

#[derive(Serialize)]
pub struct Palette {
    /// Stands for all that goes into it.
    key: String,
    kinds: Vec<Kind>,
    /// One picture that has every sample.
    svg: String,
}

#[derive(Serialize)]
struct Kind {
    name: String,
    about: String,
    /// The shape that it most often has.
    form: Form,
    /// The left, top, width and height of its sample.
    sample: [f32; 4],
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Form {
    Box,
    Outline,
    Path,
}

fn form(ground: Ground) -> Form {
    use Ground::*;
    match ground {
        Buildings | Fields | Orchard | Plain => Form::Box,
        Hill | Woods | Scrub | Marsh | Sand | Rough => Form::Outline,
        Hedge | Water | Road | Bridge | Railway | Wall | Fence | Earthwork | Ditch => Form::Path,
    }
}

fn look(game: &Game, kind: Thing) -> Look {
    let text = |key| game.get(kind, key).as_str();
    Look {
        ground: text(Key::Look).and_then(|look| fold(look).parse().ok()).unwrap_or_default(),
        colour: text(Key::MapColour).and_then(|colour| colour.parse().ok()),
        is_smooth: None,
    }
}

/// The south-west corner of a sample.
fn corner(index: usize) -> [f64; 2] {
    [index % ACROSS, index / ACROSS].map(|at| at as f64 * SIDE)
}

fn sample((index, &(_, _, look)): (usize, &(&str, String, Look))) -> Terrain {
    let [x, y] = corner(index);
    let at = |points: &[[f64; 2]]| {
        points.iter().map(|[east, north]| [x + east * SIDE, y + north * SIDE]).collect()
    };
    let shape = match form(look.ground) {
        Form::Path => Shape::Path { points: at(&[[0.15, 0.3], [0.85, 0.7]]), width: SIDE / 4.0 },
        _ => Shape::Polygon(at(&[[0.08, 0.08], [0.92, 0.08], [0.92, 0.92], [0.08, 0.92]])),
    };
    let label = Label { words: Some(String::new()), at: None };
    Terrain { kind: index.to_string(), look, shape, label, ..Terrain::default() }
}

/// None if it is the one that the page has.
pub fn palette(game: &Game, known: &str) -> Option<Palette> {
    let program = game.program();
    let things = match program.find_field(KindId::TERRAIN, Key::Kind).map(|field| &program.field(field).ty) {
        Some(&Type::Thing(kind)) => program.things(kind).collect(),
        _ => Vec::new(),
    };
    let about = |kind| one_line(game.get(kind, Key::Text).as_str().unwrap_or_default());
    let kinds: Vec<_> = things.into_iter().map(|it| (program.name(it), about(it), look(game, it))).collect();
    let key = Some(stamp(&format!("{kinds:?}"))).filter(|key| key != known)?;

    let size = [ACROSS, kinds.len().div_ceil(ACROSS).max(1)].map(|count| count as f64 * SIDE);
    let map = Map { size, terrain: kinds.iter().enumerate().map(sample).collect(), ..Map::default() };
    let picture = sabretache_print::map_svg(&Pack { map: Some(map), ..Pack::default() }, &Options::default());
    let (svg, [left, top, width, height]) =
        picture.ok().flatten().map(|it| (it.svg, it.table)).unwrap_or_default();
    let kind = |(index, (name, about, look)): (usize, (&str, String, Look))| {
        let (side, [x, y]) = (width / ACROSS as f32, corner(index).map(|at| (at / size[0]) as f32 * width));
        let sample = [left + x, top + height - y - side, side, side];
        Kind { name: name.to_owned(), about, form: form(look.ground), sample }
    };
    Some(Palette { key, kinds: kinds.into_iter().enumerate().map(kind).collect(), svg })
}
