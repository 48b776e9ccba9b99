//! The back of a card. It is drawn from the deck's livery alone, so it cannot tell what the face is.

use std::rc::Rc;

use tiny_skia::PathBuilder;

use super::art::{Art, Slot, roundel};
use super::{Livery, Side, scale};
use crate::drawing::{Drawing, MM, Pen, cartouche, lozenge, polylines};
use crate::fonts::Font;
use crate::picture::Inks;
use crate::press::Press;
use crate::{Align, CardStyle, Colour};

/// Each seat has its own, so that decks can be told apart in black and white.
#[derive(Clone, Copy)]
pub(crate) enum Pattern {
    Lattice,
    Stripes,
    Chevrons,
    Dots,
}

pub(super) fn draw(press: &mut Press, livery: &Livery, bleed: f32) -> Side {
    let (size, style) = (press.options.card_size.points(), CardStyle::or_plain(&livery.deck.style));
    let (k, army) = (scale(size), livery.colour.unwrap_or(press.options.palette.accent));
    let mut art = Art::new(size, style.bleed * MM);
    if style.back.is_none() || press.options.low_ink {
        art.drawing = cloth(press, livery, army);
    }
    art.layer(press, &style.back, Inks { army, pale: army.tint(0.13), ..Inks::two(army, Colour::WHITE) });
    let (bleeds, mut back) = (art.reaches_edge, art.bled(bleed));

    if let Some(slot) = style.boxes.back.map(|area| Slot::of(area, size)) {
        press.wear(Some(style));
        back.place(label(press, livery, army, slot.size), slot.at);
        press.wear(None);
        // The emblem stands above the name and, so that the back looks balanced, below it too.
        let width = (56.0 * k).min(slot.at[1].min(size[1] - slot.end()[1]) - 32.0 * k);
        if let Some(emblem) = style.image(&style.back_emblem).filter(|_| width > 10.0 * k) {
            for top in [slot.at[1] - 12.0 * k - width, slot.end()[1] + 12.0 * k] {
                let at = [slot.middle()[0] - width / 2.0, top];
                back.place(roundel(press, emblem, army.legible(), Slot::card([width; 2])), at);
            }
        }
    }
    Side { drawing: Rc::new(back), bleeds }
}

/// The seat's pattern in a double border. A deck that is kept apart has it dark on pale.
fn cloth(press: &Press, livery: &Livery, colour: Colour) -> Drawing {
    let (size, low_ink) = (press.options.card_size.points(), press.options.low_ink);
    let (k, dark, is_apart) = (scale(size), colour.legible(), !livery.deck.back_note.is_empty());
    let braid = if low_ink || dark != colour { dark } else { Colour::WHITE };
    let (step, faint) = match (low_ink, braid == dark || is_apart) {
        (true, _) => (20.0 * k, dark.tint(0.45)),
        (false, true) => (10.0 * k, dark),
        (false, false) => (10.0 * k, colour.tint(0.62)),
    };
    let (mut back, inset) = (Drawing::default(), if is_apart && low_ink { 24.0 } else { 14.0 });
    let field = cartouche(size, inset * k, 9.0 * k);
    back.fill(field.clone().filter(|_| is_apart), press.wash(colour, 0.13));
    back.clipped(weave(livery.pattern, size, step, Pen::new(faint, 0.5 * k)), field.clone());
    back.stroke(cartouche(size, 11.0 * k, 9.0 * k), Pen::new(braid, 1.1 * k));
    back.stroke(field, Pen::new(braid, 0.4));
    back
}

/// The name on a plate, with the deck's note under it.
fn label(press: &mut Press, livery: &Livery, colour: Colour, plate: [f32; 2]) -> Drawing {
    let (k, dark) = (scale(press.options.card_size.points()), colour.legible());
    let mut label = Drawing::default();
    label.shape(cartouche(plate, -3.0 * k, 7.0 * k), press.wash(colour, 1.0), Pen::new(Colour::WHITE, 0.5));
    label.shape(cartouche(plate, 0.0, 7.0 * k), Colour::WHITE, Pen::new(dark, 0.6));
    let (width, [x, y]) = (plate[0] - 16.0 * k, plate.map(|side| side / 2.0));
    let note = press.setter.fit(&livery.deck.back_note, Font::SmallCaps, 10.0 * k, [width, y * 0.6]);
    let room = [width, plate[1] * 0.75 - note.height()];
    let name = press.setter.fit_evenly(livery.label, Font::Title, 17.0 * k, room);
    let half = (name.height() + note.height()) / 2.0;
    label.text(&name, [x, y - half], Align::Centre, dark);
    label.text(&note, [x, y + half - note.height()], Align::Centre, press.ink);
    for side in [-1.0, 1.0].into_iter().filter(|_| half + 9.0 * k < y) {
        label.fill(lozenge([x, y + side * (half + 5.0 * k)], 4.0 * k, 2.0 * k), dark);
    }
    label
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
