//! The back of a card. It is drawn from the deck's livery alone, so it cannot tell what the face is.

use tiny_skia::PathBuilder;

use super::{Livery, scale};
use crate::Colour;
use crate::drawing::{Drawing, Pen, cartouche, lozenge, polylines};
use crate::fonts::Font;
use crate::press::Press;

/// Each seat has its own, so that decks can be told apart in black and white.
#[derive(Clone, Copy)]
pub(crate) enum Pattern {
    Lattice,
    Stripes,
    Chevrons,
    Dots,
}

pub(super) fn draw(press: &mut Press, livery: &Livery) -> Drawing {
    let size @ [width, height] = press.options.card_size.points();
    let (k, cloth) = (scale(size), livery.colour.unwrap_or(press.options.palette.accent));
    let (dark, low_ink) = (cloth.legible(), press.options.low_ink);
    let braid = if low_ink || dark != cloth { dark } else { Colour::WHITE };

    let mut back = Drawing::default();
    let (step, faint) = match (low_ink, braid == dark) {
        (true, _) => (20.0 * k, dark.tint(0.45)),
        (false, true) => (10.0 * k, dark),
        (false, false) => (10.0 * k, cloth.tint(0.62)),
    };
    back.clipped(
        weave(livery.pattern, size, step, Pen::new(faint, 0.5 * k)),
        cartouche(size, 14.0 * k, 9.0 * k),
    );
    back.stroke(cartouche(size, 11.0 * k, 9.0 * k), Pen::new(braid, 1.1 * k));
    back.stroke(cartouche(size, 14.0 * k, 9.0 * k), Pen::new(braid, 0.4));

    let plate = [(width - 54.0 * k).min(150.0 * k), 66.0 * k];
    let mut label = Drawing::default();
    label.shape(cartouche(plate, -3.0 * k, 7.0 * k), press.wash(cloth, 1.0), Pen::new(braid, 0.5));
    label.shape(cartouche(plate, 0.0, 7.0 * k), Colour::WHITE, Pen::new(dark, 0.6));
    let name = press.setter.fit_evenly(livery.label, Font::Title, 17.0 * k, [plate[0] - 16.0 * k, 42.0 * k]);
    let [x, y] = plate.map(|side| side / 2.0);
    label.centred(&name, [x, y], dark);
    for side in [-1.0, 1.0] {
        label.fill(lozenge([x, y + side * (name.height() / 2.0 + 5.5 * k)], 4.0 * k, 2.0 * k), dark);
    }
    back.place(label, [width / 2.0 - x, height / 2.0 - y]);
    back
}

/// A pattern that is centred on the card and covers it.
fn weave(pattern: Pattern, [width, height]: [f32; 2], step: f32, pen: Pen) -> Drawing {
    let (x, y) = (width / 2.0, height / 2.0);
    let steps = |reach: f32| {
        let count = (reach / step).ceil() as i32;
        (-count..=count).map(move |index| index as f32 * step)
    };
    let mut drawing = Drawing::default();
    match pattern {
        Pattern::Lattice => {
            let slant = |d: f32, lean: f32| [[x + d - lean, 0.0], [x + d + lean, height]];
            drawing
                .stroke(polylines(steps(x + y).flat_map(|d| [slant(d, y * 0.6), slant(d, -y * 0.6)])), pen);
        }
        Pattern::Stripes => {
            let stripe = |d: f32| [[x + d, 0.0], [x + d, height]];
            drawing.stroke(
                polylines(steps(x).flat_map(|d| [stripe(d - step * 0.12), stripe(d + step * 0.12)])),
                pen,
            );
        }
        Pattern::Chevrons => {
            let chevron = |d: f32| [[0.0, y + d + x * 0.7], [x, y + d], [width, y + d + x * 0.7]];
            drawing.stroke(polylines(steps(x + y).map(chevron)), pen);
        }
        Pattern::Dots => {
            let mut dots = PathBuilder::new();
            for (across, down) in steps(x).flat_map(|across| steps(y).map(move |down| (across, down))) {
                dots.push_circle(x + across, y + down, pen.width * 2.2);
                dots.push_circle(x + across + step / 2.0, y + down + step / 2.0, pen.width);
            }
            drawing.fill(dots.finish(), pen.colour);
        }
    }
    drawing
}
