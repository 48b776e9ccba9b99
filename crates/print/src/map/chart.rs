//! The map itself: ground, grid, places, troops and labels, in a border to measure from.

use kurbo::{Point, Rect, Vec2};
use sabretache_source::{Code, Diagnostic, abridged, counted};
use tiny_skia::Transform;

use super::frame::{self, BORDER, FOOT, Projection};
use super::ground::{Painter, placing};
use super::labels::Labels;
use super::looks::{Style, styles};
use super::region::{Region, right_of, xy};
use super::smooth::smoothed;
use super::space::{Backdrop, Patch, Patches, rings};
use super::troops::{FLAG, FOOT_OF_STAFF, NOSE};
use super::{lettering, troops};
use crate::drawing::{Drawing, Item, Outline, Pen, circle, rectangle};
use crate::press::Press;
use crate::{Area, Colour, Map, Measure, Piece};

/// The furthest that smoothing moves an edge, in inches on the table.
const SLACK: f64 = 0.75;
/// Open ground.
const PAPER: Colour = Colour(0xfb, 0xf8, 0xec);
/// The least frontage and depth at which a unit's symbol can be read.
const SMALLEST: f64 = 4.6;
/// The least width in which the scale and its words go.
const NARROWEST: f32 = 260.0;

pub(super) struct Chart {
    pub drawing: Drawing,
    pub size: [f32; 2],
    /// The table's left, top, width and height.
    pub table: [f32; 4],
}

/// Where each of a map's things lies on the paper, in the map's order.
pub(super) struct Scene {
    pub view: Projection,
    pub paper: Colour,
    pub styles: Vec<Style>,
    pub terrain: Vec<Option<Region>>,
    pub objectives: Vec<Option<Region>>,
    pub zones: Vec<Option<Region>>,
    pub units: Vec<Patch>,
    pub leaders: Vec<Patch>,
    /// All that the units and flags cover.
    pieces: Patches,
}

impl Scene {
    fn new(press: &Press, map: &Map, room: [f32; 2]) -> Scene {
        let (view, styles) = (Projection::new(map, room), styles(&map.terrain));
        let slack = SLACK * inch(&view, map);
        let terrain = map.terrain.iter().zip(&styles).map(|(terrain, style)| {
            view.region(&terrain.shape).map(|region| smoothed(region, style.course, slack, view.table))
        });
        let regions = |areas: &[Area]| areas.iter().map(|area| view.region(&area.shape)).collect();
        let (units, leaders, pieces) = stand_pieces(&view, map);
        Scene {
            paper: press.wash(PAPER, 1.0),
            terrain: terrain.collect(),
            objectives: regions(&map.objectives),
            zones: regions(&map.zones),
            units,
            leaders,
            pieces,
            styles,
            view,
        }
    }

    fn labels<'a>(&'a self, press: &mut Press, map: &'a Map) -> Labels<'a> {
        let table = self.view.table;
        let mut backdrop = Backdrop::new(table);
        for (index, region) in self.terrain.iter().enumerate() {
            region
                .iter()
                .for_each(|region| backdrop.add_feature(index, region, self.styles[index].is_busy(region)));
        }
        self.objectives.iter().chain(&self.zones).flatten().for_each(|region| backdrop.add_edge(region));
        let mut labels = Labels::new(table, &self.pieces, backdrop);
        lettering::requests(press, map, self).into_iter().for_each(|requests| labels.place_all(requests));
        if let [first, others @ ..] = &labels.left_off[..] {
            let others = if others.is_empty() {
                String::new()
            } else {
                format!(" and {}", counted(others.len(), "other"))
            };
            let message = format!("The map has no room to label {:?}{others}.", abridged(first));
            let help = "Print it with `--landscape`, or shorten or hide some labels with `map_label`.";
            press.diagnostics.push(Diagnostic::warning(Code::MapCrowded, message).help(help));
        }
        labels
    }

    fn ground(&self, press: &mut Press, map: &Map, labels: &Labels) -> Drawing {
        let (mut drawing, size) = (Drawing::default(), self.view.size());
        drawing.fill(rectangle([0.0; 2], size), self.paper);
        let picture = map.image.as_ref().and_then(|image| press.picture_within(image, size));
        drawing.items.extend(picture.map(|it| Item::Picture(it, Transform::from_scale(size[0], size[1]))));

        let is_clear =
            |at: Point, radius: f64| labels.taken.is_clear(Patch::upright(at, Vec2::new(radius, radius)));
        let painter = Painter {
            press,
            bounds: self.view.table,
            zoom: (inch(&self.view, map) / 5.0).min(2.4),
            is_sheer: map.image.is_some(),
            is_clear: &is_clear,
        };
        let drawn: Vec<usize> = (0..map.terrain.len()).filter(|_| !map.omits_terrain).collect();
        let is_band =
            |index: usize| self.terrain[index].as_ref().is_some_and(|region| region.width.is_some());
        let joins =
            |&a: &usize, &b: &usize| map.terrain[a].kind == map.terrain[b].kind && is_band(a) && is_band(b);
        for run in drawn.chunk_by(joins) {
            let regions: Vec<&Region> = run.iter().flat_map(|&index| &self.terrain[index]).collect();
            painter.paint(&mut drawing, &self.styles[run[0]], &regions);
        }
        drawing.stroke(frame::grid(map, &self.view), Pen::new(press.ink.tint(0.3), 0.2));
        self.zones.iter().flatten().for_each(|region| zone(press, &mut drawing, region.outline()));
        self.objectives.iter().flatten().for_each(|region| objective(press, &mut drawing, region.outline()));
        drawing
    }
}

/// Where each unit and each leader's flag lies, and all that they cover.
pub(super) fn stand_pieces(view: &Projection, map: &Map) -> (Vec<Patch>, Vec<Patch>, Patches) {
    let units: Vec<Patch> = map.units.iter().map(|unit| footprint(view, unit)).collect();
    let mut pieces = Patches::new(view.table);
    for (unit, patch) in map.units.iter().zip(&units) {
        pieces.add(patch.grown(if unit.hidden { 0.8 } else { 0.3 }));
        pieces.add(Patch { middle: patch.at(0.0, -1.0), half: Vec2::new(1.2, NOSE.into()), ..*patch });
    }
    let leaders =
        map.leaders.iter().map(|leader| plant_flag(view.point(leader.at), &mut pieces, view.table)).collect();
    (units, leaders, pieces)
}

/// How long an inch of the table is on the paper.
fn inch(view: &Projection, map: &Map) -> f64 {
    view.length(if map.measure == Measure::Inches { 1.0 } else { 2.54 })
}

/// A hair narrower than life, so that neighbours in a line can be told apart.
fn footprint(view: &Projection, unit: &Piece) -> Patch {
    let [width, depth] = unit.size.map(|side| view.length(side));
    let half = Vec2::new((width - 1.4).max(SMALLEST), depth.max(SMALLEST)) / 2.0;
    let (sin, cos) = libm::sincos(if unit.facing.is_finite() { unit.facing.to_radians() } else { 0.0 });
    let way = Vec2::new(cos, sin);
    Patch { middle: view.point(unit.at) + right_of(way) * half.y, way, half }
}

/// A flag stands as near to its leader as it can without covering anything.
fn plant_flag(at: Point, pieces: &mut Patches, table: Rect) -> Patch {
    let flag = |middle| Patch::upright(middle, Vec2::new(FLAG[0].into(), FLAG[1].into()));
    let near =
        rings(1.5).take_while(|(_, distance)| *distance < 30.0).map(|(way, distance)| at + way * distance);
    let mut places = [at].into_iter().chain(near).map(flag);
    let patch =
        places.find(|it| table.contains_rect(it.bounds()) && pieces.is_clear(*it)).unwrap_or(flag(at));
    pieces.add(patch);
    patch
}

/// Draws the map as large as the room allows.
pub(super) fn draw(press: &mut Press, map: &Map, room: [f32; 2]) -> Chart {
    let scene = Scene::new(press, map, room);
    let labels = scene.labels(press, map);
    let mut table = scene.ground(press, map, &labels);
    for (unit, patch) in map.units.iter().zip(&scene.units) {
        let symbol = troops::unit(press, unit, xy((patch.half * 2.0).to_point()));
        table.transformed(symbol, placing((patch.at(0.0, -1.0), patch.way), [1.0; 2]));
    }
    for (leader, patch) in map.leaders.iter().zip(&scene.leaders) {
        let at = scene.view.point(leader.at);
        if patch.nearest(at).distance(at) > 1.0 {
            let colour = press.colour(leader.owner.as_deref()).legible();
            table.rule(
                xy(patch.middle + Vec2::new(FOOT_OF_STAFF[0].into(), FOOT_OF_STAFF[1].into())),
                xy(at),
                Pen::new(colour, 0.45),
            );
            table.shape(circle(xy(at), 1.1), Colour::WHITE, Pen::new(colour, 0.45));
        }
        table.place(troops::flag(press, leader), xy(patch.middle));
    }
    table.items.extend(labels.drawing.items);

    let (mut framed, [width, height]) = (Drawing::default(), scene.view.size());
    framed.clipped(table, rectangle([0.0; 2], [width, height]));
    frame::border(press, map, &scene.view, &mut framed);
    let size = [(width + 2.0 * BORDER).max(NARROWEST.min(room[0])), height + 2.0 * BORDER + FOOT];
    let (mut drawing, left) = (Drawing::default(), (size[0] - width) / 2.0);
    drawing.place(framed, [left, BORDER]);
    drawing.place(
        frame::scale_bar(press, map, &scene.view, size[0] - 2.0 * BORDER),
        [BORDER, size[1] - FOOT + 2.0],
    );
    Chart { drawing, size, table: [left, BORDER, width, height] }
}

pub(super) fn zone(press: &Press, drawing: &mut Drawing, outline: Outline) {
    drawing.stroke(outline, Pen::new(press.colour(None).legible(), 0.8).dashed(4.0, 2.5));
}

pub(super) fn objective(press: &Press, drawing: &mut Drawing, outline: Outline) {
    drawing.stroke(outline, Pen::new(press.colour(None).legible(), 1.3).dashed(0.01, 2.4).round());
}
