//! The symbols for units and leaders.

use tiny_skia::Transform;

use crate::drawing::{Drawing, Outline, Pen, circle, polygon, polyline, rectangle, sketch};
use crate::press::Press;
use crate::{Colour, Piece, TroopSymbol};

/// How far a unit's pointer stands out from its front.
pub(super) const NOSE: f32 = 2.2;
/// Half the width and height of a leader's flag.
pub(super) const FLAG: [f32; 2] = [4.2, 5.2];
pub(super) const FOOT_OF_STAFF: [f32; 2] = [-3.0, 4.0];

const CROSS: &str = "M -1 -1 L 1 1 M -1 1 L 1 -1";
const SLASH: &str = "M -1 1 L 1 -1";
const HALF: &str = "M -1 1 L 1 -1 L 1 1 Z";
/// From above, with its muzzle to the front: wheels, axle, barrel and trail.
const GUN: &str = "M -0.1 -0.86 L 0.1 -0.86 L 0.16 0.12 L 0.08 0.86 L -0.08 0.86 L -0.16 0.12 Z \
                   M -0.7 0.08 L 0.7 0.08 L 0.7 0.24 L -0.7 0.24 Z \
                   M -0.8 -0.28 L -0.6 -0.28 L -0.6 0.6 L -0.8 0.6 Z M 0.6 -0.28 L 0.8 -0.28 L 0.8 0.6 L 0.6 0.6 Z";
const HULL: &str = "M 0 -1 Q 1 -0.5 1 0.2 L 0.8 1 L -0.8 1 L -1 0.2 Q -1 -0.5 0 -1 Z";
const TRACKS: &str =
    "M -0.3 -0.5 L 0.3 -0.5 C 0.85 -0.5 0.85 0.5 0.3 0.5 L -0.3 0.5 C -0.85 0.5 -0.85 -0.5 -0.3 -0.5 Z";
const DOT: &str = "M -0.36 0 C -0.36 -0.48 0.36 -0.48 0.36 0 C 0.36 0.48 -0.36 0.48 -0.36 0 Z";

/// What goes in a unit's box. Each figure runs from -1 to 1 both ways.
enum Mark {
    None,
    /// Stretched to fill the box.
    Whole(&'static str),
    /// In its own proportions, up to so many side by side.
    Row(&'static str, u8),
    /// The same, filled.
    Solid(&'static str, u8),
}

fn mark(symbol: TroopSymbol) -> Mark {
    use Mark::{Row, Solid, Whole};
    match symbol {
        TroopSymbol::Other => Mark::None,
        TroopSymbol::Foot => Whole(CROSS),
        TroopSymbol::LightFoot => Solid(DOT, 5),
        TroopSymbol::Pikes => Row("M -0.5 -1 L -0.5 1 M 0.5 -1 L 0.5 1", 6),
        TroopSymbol::Bows => Row("M -0.7 0.5 L 0 -0.6 L 0.7 0.5", 3),
        TroopSymbol::Horse => Whole(SLASH),
        TroopSymbol::LightHorse => Whole("M -1 1 L 0.6 -1 M -0.6 1 L 1 -1"),
        TroopSymbol::Chariots => Row(
            "M -0.7 0 C -0.7 -0.93 0.7 -0.93 0.7 0 C 0.7 0.93 -0.7 0.93 -0.7 0 L 0.7 0 M 0 -0.7 L 0 0.7",
            2,
        ),
        TroopSymbol::Elephants => Row(
            "M -0.4 0.7 L -0.4 0.2 L 0.3 0.2 L 0.3 0.7 L 0.65 0.7 C 0.9 -0.8 0 -0.7 -0.4 -0.6 Q -1 -0.7 -0.9 0.5",
            1,
        ),
        TroopSymbol::Guns => Solid(GUN, 1),
        TroopSymbol::MachineGuns => {
            Row("M 0 0.75 L 0 -0.75 M -0.4 -0.25 L 0 -0.75 L 0.4 -0.25 M -0.45 0.75 L 0.45 0.75", 1)
        }
        TroopSymbol::Mortars => Row(
            "M 0 0.2 L 0 -0.8 M -0.35 -0.35 L 0 -0.8 L 0.35 -0.35 M 0 0.2 C 0.45 0.2 0.45 0.8 0 0.8 C -0.45 0.8 -0.45 0.2 0 0.2",
            1,
        ),
        TroopSymbol::AntiTank => Whole("M -1 1 L 0 -1 L 1 1"),
        TroopSymbol::Armour => Whole(TRACKS),
        TroopSymbol::Engineers => Whole("M -0.55 0.4 L -0.55 -0.4 L 0.55 -0.4 L 0.55 0.4 M 0 -0.4 L 0 0.4"),
        TroopSymbol::Transport => Whole("M -1 0.3 L 1 0.3 M -0.5 0.3 L -0.5 1 M 0.5 0.3 L 0.5 1"),
        TroopSymbol::Aircraft => Whole("M 0 0 C -1 -1.6 -1 1.6 0 0 C 1 -1.6 1 1.6 0 0"),
        TroopSymbol::Ship => Whole("M 0 -0.5 L 0 0.7 M -0.5 -0.1 L 0.5 -0.1 M -0.5 0.4 L 0.5 0.4"),
    }
}

/// How an army's pieces are coloured. They are dark and pale by turns, and the third and fourth have a heavy edge.
struct Livery {
    field: Colour,
    mark: Colour,
    /// The other half of a box for horse.
    half: Colour,
    edge: Pen,
}

fn livery(press: &Press, owner: Option<&str>) -> Livery {
    let (own, seat) = (press.colour(owner), press.pack.seat(owner).unwrap_or(0));
    let ink = own.darkened(90.0);
    let (field, mark, half) = match (seat % 2, press.options.low_ink) {
        (0, false) => (ink, Colour::WHITE, Colour::WHITE),
        (0, true) => (ink.tint(0.45), ink, Colour::WHITE),
        (_, false) => (own.tint(0.1), ink, own.tint(0.5)),
        (_, true) => (Colour::WHITE, ink, ink.tint(0.15)),
    };
    Livery {
        field,
        mark,
        half,
        edge: if seat % 4 < 2 { Pen::new(ink, 0.6) } else { Pen::new(press.ink, 1.3) },
    }
}

/// A unit facing up the page, with the middle of its front at the origin.
pub(super) fn unit(press: &Press, piece: &Piece, [width, depth]: [f32; 2]) -> Drawing {
    let (livery, mut drawing) = (livery(press, piece.owner.as_deref()), Drawing::default());
    let [x, y] = [width / 2.0, depth / 2.0];
    let fitted = |figure, [across, down]: [f32; 2], left: f32| -> Outline {
        sketch(figure)?.transform(Transform::from_row(across, 0.0, 0.0, down, left, y))
    };
    let row = |figure, most: u8| {
        let (half, count) = (x.min(y), (x / y).clamp(1.0, most.into()).round());
        (0..count as u8).map(move |at| fitted(figure, [half; 2], (f32::from(at) + 0.5) * width / count - x))
    };
    if piece.hidden {
        let ring = rectangle([-x - 1.2, -1.2], [width + 2.4, depth + 2.4]);
        drawing.stroke(ring, Pen::new(press.ink, 0.5).dashed(1.4, 1.1));
    }
    let (footprint, pen) = (rectangle([-x, 0.0], [width, depth]), Pen::new(livery.mark, 0.6).round());
    let body = if piece.symbol == TroopSymbol::Ship { fitted(HULL, [x, y], 0.0) } else { footprint };
    drawing.fill(body.clone(), livery.field);
    drawing.fill(fitted(HALF, [x, y], 0.0).filter(|_| piece.symbol == TroopSymbol::Horse), livery.half);
    match mark(piece.symbol) {
        Mark::None => {}
        Mark::Whole(figure) => drawing.stroke(fitted(figure, [x, y], 0.0), pen),
        Mark::Solid(figure, most) => {
            row(figure, most).for_each(|it| drawing.shape(it, livery.mark, Pen { width: 0.25, ..pen }))
        }
        Mark::Row(figure, most) => row(figure, most).for_each(|figure| drawing.stroke(figure, pen)),
    }
    drawing.stroke(body, livery.edge);
    drawing.fill(polygon([[-1.8, 0.0], [0.0, -NOSE], [1.8, 0.0]]), livery.edge.colour);
    drawing
}

/// A flag with its middle at the origin. A commander-in-chief's is square, and any other's is a pennant.
pub(super) fn flag(press: &Press, leader: &Piece) -> Drawing {
    let (livery, mut drawing) = (livery(press, leader.owner.as_deref()), Drawing::default());
    let cloth = sketch(match leader.command.is_empty() {
        true => {
            "M -3 -4.8 Q -1.3 -5.7 0.5 -4.8 Q 2.3 -3.9 4 -4.8 L 4 0.6 Q 2.3 1.5 0.5 0.6 Q -1.3 -0.3 -3 0.6 Z"
        }
        false => "M -3 -4.8 L 4 -2.2 L -3 0.4 Z",
    });
    let staff = polyline([[-3.0, -5.0], FOOT_OF_STAFF]);
    for outline in [&cloth, &staff] {
        drawing.stroke(outline.clone(), Pen::new(Colour::WHITE, 1.8).round());
    }
    drawing.shape(cloth, livery.field, Pen { width: livery.edge.width.min(0.9), ..livery.edge }.round());
    drawing.stroke(staff, Pen::new(livery.edge.colour, 0.8).round());
    drawing.fill(circle(FOOT_OF_STAFF, 1.1), livery.edge.colour);
    drawing
}

/// The sign for an objective, with its middle at the origin.
pub(super) fn star(colour: Colour, radius: f32) -> Drawing {
    let figure = "M 0 -1 L 0.24 -0.33 L 0.95 -0.31 L 0.38 0.12 L 0.59 0.81 L 0 0.4 L -0.59 0.81 L -0.38 0.12 L -0.95 -0.31 \
                  L -0.24 -0.33 Z";
    let (outline, mut drawing) = (
        sketch(figure).and_then(|it| it.transform(Transform::from_scale(radius, radius))),
        Drawing::default(),
    );
    drawing.stroke(outline.clone(), Pen::new(Colour::WHITE, 1.4).round());
    drawing.fill(outline, colour);
    drawing
}
