//! The emblems. Each lies within 50 of the origin.

use tiny_skia::Transform;

use crate::drawing::{Drawing, Outline, Pen, circle, polygon, polylines, sketch};
use crate::{Colour, Symbol};

/// Draws in `colour` on `ground`; if `hollow`, in outline only.
pub(crate) fn emblem(symbol: Symbol, colour: Colour, ground: Colour, hollow: bool) -> Drawing {
    let mut e = Engraver { drawing: Drawing::default(), colour, ground, hollow };
    match symbol {
        Symbol::Move => {
            e.solid(sketch("M 0 -46 L 29 -6 L 11 -12 L 11 14 L 0 6 L -11 14 L -11 -12 L -29 -6 Z"));
            e.solid(sketch("M 0 12 L 11 20 L 11 28 L 0 20 L -11 28 L -11 20 Z"));
            e.solid(sketch("M 0 26 L 11 34 L 11 42 L 0 34 L -11 42 L -11 34 Z"));
        }
        Symbol::Fire => cannon(&mut e),
        Symbol::Melee => {
            for side in [1.0, -1.0] {
                sabre(&mut e, Transform::from_row(0.76 * side, 0.65, -0.65 * side, 0.76, -2.0 * side, 0.0));
            }
        }
        Symbol::Guard => {
            e.solid(sketch(
                "M 0 -38 Q 14 -29 31 -30 C 33 6 24 28 0 43 C -24 28 -33 6 -31 -30 Q -14 -29 0 -38 Z",
            ));
            e.cut(
                sketch("M 0 -31 Q 12 -24 25 -24 C 26 5 19 23 0 36 C -19 23 -26 5 -25 -24 Q -12 -24 0 -31 Z"),
                1.4,
            );
            e.cut(sketch("M -20 13 L 0 -7 L 20 13"), 4.0);
        }
        Symbol::Leader => {
            e.solid(sketch("M 10 -20 C 4 -32 12 -44 24 -42 C 26 -32 22 -22 10 -20 Z"));
            e.solid(sketch("M -48 16 C -30 8 -28 -24 0 -24 C 28 -24 30 8 48 16 C 34 24 20 15 0 15 C -20 15 -34 24 -48 16 Z"));
            e.cut(sketch("M -37 14 C -24 3 -22 -19 0 -19 C 22 -19 24 3 37 14"), 1.2);
            e.cut(circle([7.0, -6.0], 6.0), 2.0);
            e.cut(circle([7.0, -6.0], 1.0), 2.2);
            e.cut(sketch("M 5 1 L 2 11"), 2.4);
        }
        Symbol::Morale => {
            e.line(sketch("M -23 -32 L -23 40"), 3.4);
            e.solid(sketch("M -23 -44 L -19 -35 L -23 -30 L -27 -35 Z"));
            e.solid(sketch("M -18 -26 C 0 -36 14 -16 38 -25 L 28 -6 L 38 11 C 14 20 0 0 -18 10 Z"));
            e.cut(sketch("M -15 -9 C 0 -16 10 -4 23 -5"), 3.0);
        }
        Symbol::Blank => {
            e.line(sketch("M -23 -35 L 23 -35 M -23 35 L 23 35"), 5.0);
            e.line(sketch("M -17 -33 C -18 -10 -3 -8 -3 0 C -3 8 -18 10 -17 33 M 17 -33 C 18 -10 3 -8 3 0 C 3 8 18 10 17 33"), 2.2);
            e.solid(sketch("M -10 -19 L 10 -19 Q 7 -12 0 -7 Q -7 -12 -10 -19 Z"));
            e.solid(sketch("M -13 30 Q -9 21 0 16 Q 9 21 13 30 Z"));
        }
        Symbol::Special => {
            e.solid(sketch("M -37 -24 L 37 -24 L 37 24 L -37 24 Z"));
            e.cut(sketch("M -36 -23 L -9 -1 M 36 -23 L 9 -1 M -36 23 L -15 -5 M 36 23 L 15 -5"), 1.8);
            e.cut(circle([0.0, 4.0], 9.5), 2.2);
            e.cut(star([0.0, 4.0], 3.2), 1.8);
        }
        Symbol::Star => {
            e.solid(star([0.0, 1.0], 45.0));
            e.cut(star([0.0, 1.0], 29.0), 1.2);
        }
    }
    e.drawing
}

pub(crate) fn star([x, y]: [f32; 2], radius: f32) -> Outline {
    let half = [[0.0, -1.0], [0.235, -0.324], [0.951, -0.309], [0.38, 0.124], [0.588, 0.809], [0.0, 0.4]];
    let points = half.into_iter().chain(half[1..5].iter().rev().map(|[x, y]| [-x, *y]));
    polygon(points.map(|[across, down]| [x + across * radius, y + down * radius]))
}

fn cannon(e: &mut Engraver) {
    e.solid(circle([-30.0, -6.0], 3.4));
    e.solid(sketch(
        "M -22 -15 L 34 -26 L 35 -29 L 40 -30 L 43 -15 L 38 -14 L 36 -17 L -19 1 C -29 2 -31 -12 -22 -15 Z",
    ));
    e.solid(sketch("M 0 0 L 6 10 L -32 30 L -41 30 L -41 25 L -34 23 Z"));
    let [x, y] = [5.0, 10.0];
    e.drawing.fill(circle([x, y], 24.0), e.ground);
    e.line(circle([x, y], 20.0), 4.0);
    let spokes = [[1.0, 0.0], [0.866, 0.5], [0.5, 0.866], [0.0, 1.0], [-0.5, 0.866], [-0.866, 0.5]];
    e.line(polylines(spokes.map(|[a, b]| [-19.0, 19.0].map(|reach| [x + a * reach, y + b * reach]))), 1.8);
    e.solid(circle([x, y], 4.6));
}

fn sabre(e: &mut Engraver, place: Transform) {
    let placed = |data| sketch(data)?.transform(place);
    let blade = placed("M -3.5 25 C -3 0 -3 -26 -9 -52 C 3 -34 4.5 -4 3.5 25 Z");
    e.drawing.stroke(blade.clone(), Pen::new(e.ground, 3.0).round());
    e.solid(blade);
    e.line(placed("M -9 26 L 7 26 C 15 30 13 44 1 45"), 2.6);
    e.line(placed("M 0 28 L -0.5 44"), 5.0);
}

struct Engraver {
    drawing: Drawing,
    colour: Colour,
    ground: Colour,
    hollow: bool,
}

impl Engraver {
    fn solid(&mut self, outline: Outline) {
        if self.hollow {
            self.drawing.shape(outline, self.ground, Pen::new(self.colour, 1.8).round());
        } else {
            self.drawing.fill(outline, self.colour);
        }
    }

    fn line(&mut self, outline: Outline, width: f32) {
        self.drawing.stroke(outline, Pen::new(self.colour, width).round());
    }

    /// A line on something solid.
    fn cut(&mut self, outline: Outline, width: f32) {
        let colour = if self.hollow { self.colour } else { self.ground };
        self.drawing.stroke(outline, Pen::new(colour, width).round());
    }
}
