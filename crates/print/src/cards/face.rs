//! The front of a card: its name, an emblem or picture, its text, and a foot.

use std::collections::HashMap;
use std::rc::Rc;

use sabretache_source::{Code, Diagnostic, abridged};

use super::{Livery, emblem, scale};
use crate::drawing::{Drawing, Item, Pen, cartouche, circle, lozenge, polygon, polylines};
use crate::fonts::Font;
use crate::press::{Press, blame};
use crate::text::{Align, Text};
use crate::{Colour, Face, Prose, Symbol};

/// In points: the smallest type that does not bring a warning.
const READABLE: f32 = 6.0;

// The design, in points on a poker card.
const BORDER: f32 = 7.0;
const MARGIN: f32 = 19.0;
const NAME_TOP: f32 = 15.5;
const RULE: f32 = 65.0;
const FOOT: f32 = 28.0;
const ONCE: f32 = 17.0;

/// Draws the faces of one deck, which share their frame and emblems.
pub(super) struct Faces {
    size: [f32; 2],
    scale: f32,
    /// The deck's colour, dark enough for lines.
    colour: Colour,
    frame: Rc<Drawing>,
    /// The deck's name: in the middle of the foot, and to one side of a note.
    names: [Rc<Drawing>; 2],
    once: Rc<Drawing>,
    medallions: HashMap<Symbol, Rc<Drawing>>,
}

impl Faces {
    pub(super) fn new(press: &mut Press, livery: &Livery) -> Faces {
        let size @ [width, height] = press.options.card_size.points();
        let (k, colour) = (scale(size), livery.colour.unwrap_or(press.options.palette.accent).legible());

        let mut frame = Drawing::default();
        let ground = press.wash(press.options.palette.card, 1.0);
        frame.shape(cartouche(size, BORDER * k, 8.0 * k), ground, Pen::new(colour, 0.9 * k));
        frame.stroke(cartouche(size, (BORDER + 2.6) * k, 8.0 * k), Pen::new(colour, 0.4));
        let (middle, y) = (width / 2.0, RULE * k);
        let rules =
            [-1.0, 1.0].map(|side| [[middle + side * 7.0 * k, y], [middle + side * (middle - 26.0 * k), y]]);
        frame.stroke(polylines(rules), Pen::new(colour, 0.5));
        frame.fill(lozenge([middle, y], 4.5 * k, 2.4 * k), colour);

        let inner = width - 2.0 * (MARGIN + 3.0) * k;
        let names = [(middle, Align::Centre, inner), ((MARGIN + 3.0) * k, Align::Left, inner * 0.55)];
        let names = names.map(|(x, align, room)| {
            let name = press.setter.fit(livery.name, Font::SmallCaps, small(k), [room, 14.0 * k]);
            let mut drawing = Drawing::default();
            drawing.text(&name, [x, height - 20.0 * k - name.height() / 2.0], align, colour);
            Rc::new(drawing)
        });
        let once = Rc::new(once_mark(press, k, colour));
        Faces { size, scale: k, colour, frame: Rc::new(frame), names, once, medallions: HashMap::new() }
    }

    pub(super) fn draw(&mut self, press: &mut Press, face: &Face) -> Drawing {
        let ([width, height], k) = (self.size, self.scale);
        let (middle, inner) = (width / 2.0, width - 2.0 * MARGIN * k);
        press.setter.span = face.span;
        let mut card = Drawing::default();
        card.place(self.frame.clone(), [0.0; 2]);

        let room = [inner, (RULE - NAME_TOP - 11.0) * k];
        let name = press.setter.fit_evenly(&face.name, Font::Title, (16.5 * k).max(9.0), room);
        card.centred(&name, [middle, NAME_TOP * k + room[1] / 2.0], press.ink);

        let bottom = height - (FOOT + if face.once { ONCE } else { 0.0 }) * k;
        let text = self.body(press, face, &mut card, bottom);
        if face.once {
            card.place(self.once.clone(), [middle, bottom + (ONCE / 2.0 + 1.5) * k]);
        }

        card.place(self.names[usize::from(!face.note.is_empty())].clone(), [0.0; 2]);
        let note = press.setter.fit(&face.note, Font::Bold, small(k), [inner * 0.4, (15.0 * k).max(8.0)]);
        let corner = [width - (MARGIN + 3.0) * k, height - 20.0 * k - note.height() / 2.0];
        card.text(&note, corner, Align::Right, press.ink);

        for (part, text) in [("name", &name), ("text", &text), ("corner note", &note)] {
            if text.size < READABLE {
                press.diagnostics.push(too_long(face, part, text.size));
            }
        }
        press.setter.span = None;
        card
    }

    /// The art and the text. The art gives way first, and then the text shrinks.
    fn body(&mut self, press: &mut Press, face: &Face, card: &mut Drawing, bottom: f32) -> Text {
        let k = self.scale;
        let (middle, inner) = (self.size[0] / 2.0, self.size[0] - 2.0 * MARGIN * k);
        let picture = face.image.as_ref().and_then(|image| press.picture(image));
        let (top, gap) = ((RULE + if picture.is_some() { 14.0 } else { 9.0 }) * k, 8.0 * k);
        let (room, size) = (bottom - top - 3.0 * k, (10.5 * k).max(8.0));

        let mut shaped = press.setter.shape_prose(&Prose::emphasised(&face.text), Font::Text);
        let heights = match picture {
            Some(_) => [room, room * 0.7, room * 0.55, room * 0.42],
            None => [68.0 * k, 68.0 * k, 52.0 * k, 38.0 * k],
        };
        let leaves_room = |art: &f32| {
            let left = if face.text.trim().is_empty() { room - art } else { room - art - gap };
            shaped.fits(size, [inner, left], false)
        };
        let art = heights.into_iter().find(leaves_room).or(picture.as_ref().map(|_| room * 0.35));
        let below = top + art.map_or(5.0 * k, |art| art + gap);
        let text = press.setter.shrink(&mut shaped, size, [inner, top + room - below]);
        let spare = (top + room - below - text.height()).max(0.0);
        let lowered = if text.lines.is_empty() { spare * 0.45 } else { (spare * 0.3).min(6.0 * k) };

        let medallion = self.medallion(press, face.symbol);
        match (art, picture) {
            (Some(art), None) => {
                card.place_scaled(medallion, [middle, top + lowered + art / 2.0], art / 100.0);
            }
            (art, picture) => {
                if let Some((art, picture)) = art.zip(picture) {
                    let place = picture.fitted([middle, top + art / 2.0], [inner, art]);
                    card.items.push(Item::Picture(picture, place));
                }
                card.place_scaled(medallion, [middle, RULE * k], 0.22 * k);
            }
        }
        let y = below + lowered * 1.5;
        if text.lines.len() > 8 {
            card.text(&text, [middle - text.width() / 2.0, y], Align::Left, press.ink);
        } else {
            card.text(&text, [middle, y], Align::Centre, press.ink);
        }
        text
    }

    /// An emblem in a ring, 100 across and centred on the origin.
    fn medallion(&mut self, press: &Press, symbol: Symbol) -> Rc<Drawing> {
        let draw = || {
            let (mut drawing, ground) = (Drawing::default(), press.wash(self.colour, 0.08));
            drawing.shape(circle([0.0; 2], 49.0), ground, Pen::new(self.colour, 1.6));
            drawing.stroke(circle([0.0; 2], 45.0), Pen::new(self.colour, 0.6));
            drawing.place_scaled(emblem(symbol, self.colour, ground, press.options.low_ink), [0.0; 2], 0.8);
            Rc::new(drawing)
        };
        self.medallions.entry(symbol).or_insert_with(draw).clone()
    }
}

/// The size of the type at a card's foot.
fn small(scale: f32) -> f32 {
    (8.0 * scale).max(6.5)
}

/// A ribbon, centred on the origin.
fn once_mark(press: &mut Press, k: f32, colour: Colour) -> Drawing {
    let words = press.setter.fit("One use only", Font::Bold, small(k), [110.0 * k, 12.0 * k]);
    let (x, y, notch) = (words.width() / 2.0 + 13.0 * k, 6.0 * k, 4.0 * k);
    let ribbon = polygon([[-x, -y], [x, -y], [x - notch, 0.0], [x, y], [-x, y], [notch - x, 0.0]]);
    let mut drawing = Drawing::default();
    drawing.shape(ribbon, press.wash(colour, 1.0), Pen::new(colour, 0.6));
    drawing.centred(&words, [0.0; 2], if press.options.low_ink { colour } else { Colour::WHITE });
    drawing
}

fn too_long(face: &Face, part: &str, size: f32) -> Diagnostic {
    let (name, size) = (abridged(&face.name), (size * 10.0).floor() / 10.0);
    let message =
        format!("The {part} of the card {name:?} fits only in {size}-point type, which is hard to read.");
    let help = "All of it is printed. Shorten it, or choose larger cards, such as `--card-size tarot`.";
    blame(Diagnostic::warning(Code::CardTextTooLong, message), face.span).help(help)
}
