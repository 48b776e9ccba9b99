//! What the map is measured by: its scale, grid and border.

use kurbo::{Point, Rect};

use super::region::{Region, xy};
use super::{figure, unit};
use crate::drawing::{Drawing, Outline, Pen, polygon, polylines, rectangle};
use crate::fonts::Font;
use crate::press::Press;
use crate::text::Align;
use crate::{Colour, Map, Measure, Shape};

/// Round the table, for the grid's numbers; and under that, for the scale.
pub(super) const BORDER: f32 = 18.0;
pub(super) const FOOT: f32 = 18.0;
/// No band is drawn narrower.
const NARROWEST: f64 = 2.6;

/// Takes the table to the paper.
pub(super) struct Projection {
    scale: f64,
    pub table: Rect,
}

impl Projection {
    /// The largest at which the table and its border go in the room.
    pub(super) fn new(map: &Map, room: [f32; 2]) -> Projection {
        let inner =
            [room[0] - 2.0 * BORDER, room[1] - 2.0 * BORDER - FOOT].map(|side| f64::from(side.max(1.0)));
        let scale = (inner[0] / map.size[0]).min(inner[1] / map.size[1]);
        let [width, height] = map.size.map(|side| (side * scale).max(1.0));
        Projection { scale, table: Rect::new(0.0, 0.0, width, height) }
    }

    pub(super) fn size(&self) -> [f32; 2] {
        [self.table.width() as f32, self.table.height() as f32]
    }

    /// What lies far off the table is drawn nearer, where it is still out of sight.
    pub(super) fn length(&self, length: f64) -> f64 {
        if length.is_nan() { 0.0 } else { (length * self.scale).clamp(-5000.0, 5000.0) }
    }

    pub(super) fn point(&self, [east, north]: crate::Point) -> Point {
        Point::new(self.length(east), self.table.height() - self.length(north))
    }

    pub(super) fn region(&self, shape: &Shape) -> Option<Region> {
        let (points, width) = match shape {
            Shape::Polygon(points) => (points, None),
            Shape::Path { points, width } => (points, Some(self.length(*width).max(NARROWEST))),
        };
        Region::new(points.iter().map(|point| self.point(*point)).collect(), width)
    }
}

pub(super) fn grid(map: &Map, view: &Projection) -> Outline {
    let step = grid_step(map);
    let down = marks(map.size[0], step).map(|east| [[east, 0.0], [east, map.size[1]]]);
    let across = marks(map.size[1], step).map(|north| [[0.0, north], [map.size[0], north]]);
    polylines(down.chain(across).map(|line| line.map(|point| xy(view.point(point)))))
}

/// A round length that cuts the longer side into a dozen squares at most.
fn grid_step(map: &Map) -> f64 {
    let usual: &[f64] = match map.measure {
        Measure::Inches => &[0.1, 1.0, 3.0, 6.0, 12.0, 24.0],
        Measure::Centimetres => &[0.1, 1.0, 5.0, 10.0, 20.0, 30.0],
    };
    let least = map.size[0].max(map.size[1]) / 12.0;
    let larger = std::iter::successors(Some(50.0), |step| Some(step * 2.0));
    usual.iter().copied().chain(larger).find(|step| *step >= least).unwrap_or(least)
}

fn marks(side: f64, step: f64) -> impl Iterator<Item = f64> {
    (0..).map(move |index| f64::from(index) * step).take_while(move |mark| *mark <= side + 1e-9)
}

pub(super) fn border(press: &mut Press, map: &Map, view: &Projection, chart: &mut Drawing) {
    let (ink, [width, height], step) = (press.ink, view.size(), grid_step(map));
    chart.stroke(rectangle([0.0; 2], view.size()), Pen::new(ink, 0.4));
    chart.stroke(rectangle([-2.5; 2], [width + 5.0, height + 5.0]), Pen::new(ink, 1.1));
    let mut number = |mark: f64| press.setter.fit(&figure(mark), Font::Text, 7.0, [BORDER - 5.0, 9.0]);
    for east in marks(map.size[0], step) {
        let (text, x) = (number(east), view.length(east) as f32);
        [-9.0, height + 9.0].into_iter().for_each(|y| chart.centred(&text, [x, y], ink));
    }
    for north in marks(map.size[1], step) {
        let (text, y) = (number(north), height - view.length(north) as f32);
        [-11.0, width + 11.0].into_iter().for_each(|x| chart.centred(&text, [x, y], ink));
    }
}

/// A chequered bar one square long, and an arrow for north.
pub(super) fn scale_bar(press: &mut Press, map: &Map, view: &Projection, width: f32) -> Drawing {
    let step = grid_step(map);
    let (mut bar, ink, length) = (Drawing::default(), press.ink, (view.length(step) as f32).min(width / 2.0));
    for (index, colour) in [ink, Colour::WHITE].into_iter().enumerate() {
        let half = rectangle([index as f32 * length / 2.0, 4.0], [length / 2.0, 3.0]);
        bar.shape(half, colour, Pen::new(ink, 0.4));
    }
    let unit = if step == 1.0 { unit(map).trim_end_matches("es") } else { unit(map) };
    let words = format!("One square is {} {unit}", figure(step));
    bar.text(&press.setter.set(&words, Font::Italic, 8.5, width), [length + 6.0, 0.0], Align::Left, ink);
    bar.text(&press.setter.set("North", Font::Italic, 8.5, width), [width - 12.0, 0.0], Align::Right, ink);
    for (side, colour) in [(-4.0, ink), (4.0, Colour::WHITE)] {
        let x = width - 4.0;
        bar.shape(polygon([[x, -2.0], [x + side, 12.0], [x, 9.0]]), colour, Pen::new(ink, 0.4).round());
    }
    bar
}
