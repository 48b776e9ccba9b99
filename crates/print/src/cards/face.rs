//! The front of a card: its art, its name, its text, and a foot.

use std::collections::HashMap;
use std::rc::Rc;

use sabretache_source::{Code, Diagnostic, abridged};

use super::art::{Art, Slot, inked_emblem, roundel};
use super::body::{self, Body};
use super::{Livery, Side, scale};
use crate::drawing::{Drawing, Item, MM, Pen, cartouche, polygon};
use crate::fonts::Font;
use crate::picture::{Inks, Picture};
use crate::press::{Press, blame};
use crate::text::{Align, ICON, Text};
use crate::{CardStyle, Colour, Face, Placing};

/// In points: the smallest type that does not bring a warning.
const READABLE: f32 = 6.0;
/// The height of a line of readable type, which the foot of even a low card is allowed.
const FOOT: f32 = 8.0;
/// The width of the border on a poker card.
const BORDER: f32 = 7.0;

/// Draws the faces of one deck.
pub(super) struct Faces<'a> {
    livery: &'a Livery<'a>,
    size: [f32; 2],
    scale: f32,
    bleed: f32,
    /// Cards without their words, by style, colour and emblem, and whether the foot has a note.
    blanks: HashMap<(*const CardStyle, Colour, Option<*const u8>, bool), Side>,
}

/// The colours of one face.
struct Scheme {
    inks: Inks,
    title: Colour,
    text: Colour,
    emblem: Colour,
    foot: Colour,
}

impl<'a> Faces<'a> {
    pub(super) fn new(press: &Press, livery: &'a Livery, bleed: f32) -> Faces<'a> {
        let size = press.options.card_size.points();
        Faces { livery, size, scale: scale(size), bleed, blanks: HashMap::new() }
    }

    pub(super) fn draw(&mut self, press: &mut Press, face: &Face) -> Side {
        let (style, k) = (CardStyle::of(self.livery.deck, face), self.scale);
        press.wear(Some(style));
        press.setter.span = face.span;
        let scheme = self.scheme(press, style, face);
        let room = self.slot(style.boxes.picture).map(|slot| slot.size);
        let picture =
            face.image.as_ref().zip(room).and_then(|(image, room)| press.picture_within(image, room));
        let body = body::arrange(press, style, face, picture.as_ref().map(|it| it.pixels), k);

        let emblem = style.emblem(face).map(|image| image.bytes.as_ptr());
        let key = (&raw const *style, scheme.inks.sort, emblem, face.note.is_empty());
        let is_usual = picture.is_none() && body.cleared.is_none();
        let known = self.blanks.get(&key).filter(|_| is_usual).cloned();
        let blank = known.unwrap_or_else(|| self.blank(press, style, face, &scheme, &body, picture));
        if is_usual {
            self.blanks.entry(key).or_insert_with(|| blank.clone());
        }
        let mut card = Drawing::default();
        card.place(blank.drawing, [0.0; 2]);

        let mut sizes = [None; 3];
        if let Some(slot) = self.slot(style.boxes.title) {
            let name = press.setter.fit_evenly(&face.name, Font::Title, (16.0 * k).max(9.0), slot.size);
            card.centred(&name, slot.middle(), scheme.title);
            sizes[0] = Some(name.size);
        }
        if let Some((text, slot)) = &body.text {
            write(press, &mut card, style, &scheme, text, *slot);
            sizes[1] = Some(text.size);
        }
        if let Some(slot) = body.ribbon {
            card.place(ribbon(press, k, scheme.inks.sort.legible()), slot.middle());
        }
        if let Some(slot) = self.slot(style.boxes.foot).filter(|_| !face.note.is_empty()) {
            let note = press.setter.fit(
                &face.note,
                Font::Bold,
                small(k),
                [slot.size[0] * 0.48, slot.size[1].max(FOOT)],
            );
            card.text(
                &note,
                [slot.end()[0], slot.middle()[1] - note.height() / 2.0],
                Align::Right,
                scheme.text,
            );
            sizes[2] = Some(note.size);
        }
        for (part, size) in ["name", "text", "corner note"].into_iter().zip(sizes) {
            press
                .diagnostics
                .extend(size.filter(|size| *size < READABLE).map(|size| too_long(face, part, size)));
        }
        press.setter.span = None;
        press.wear(None);
        Side { drawing: Rc::new(card), bleeds: blank.bleeds }
    }

    fn slot(&self, area: Option<Placing>) -> Option<Slot> {
        area.map(|area| Slot::of(area, self.size))
    }

    /// To save ink, a style's own are passed over, since they were chosen to stand on its art.
    fn scheme(&self, press: &Press, style: &CardStyle, face: &Face) -> Scheme {
        let (sort, army) = (style.colour(face), self.livery.colour.unwrap_or(press.options.palette.accent));
        let own = |colour: Option<Colour>| colour.filter(|_| !press.options.low_ink);
        let paper = press.wash(style.paper.unwrap_or(press.options.palette.card), 1.0);
        Scheme {
            inks: Inks { sort: sort.legible(), army, paper, pale: press.wash(sort, 0.13) },
            title: own(Some(style.title_ink)).unwrap_or(sort.legible()),
            text: own(style.ink).unwrap_or(press.ink),
            emblem: own(style.emblem_ink).unwrap_or(sort.legible()),
            foot: own(style.ink).unwrap_or(army.legible()),
        }
    }

    /// All but the card's own words.
    fn blank(
        &self,
        press: &mut Press,
        style: &CardStyle,
        face: &Face,
        scheme: &Scheme,
        body: &Body,
        picture: Option<Rc<Picture>>,
    ) -> Side {
        let (k, inks, has_picture) = (self.scale, scheme.inks, picture.is_some());
        let mut art = Art::new(self.size, style.bleed * MM);
        if style.background.is_none() {
            art.drawing.fill(Slot::card(self.size).grown([-BORDER * k; 2]).outline(), inks.paper);
        }
        art.layer(press, &style.background, inks);
        art.drawing.fill(body.cleared.and_then(|slot| slot.grown([0.5; 2]).outline()), inks.paper);
        if let Some((picture, slot)) = picture.zip(body.art) {
            paste(&mut art, picture, slot, style.crop, self.size);
        }
        art.layer(press, &style.frame, inks);
        let (bleeds, mut blank) = (art.reaches_edge, art.bled(self.bleed));
        if press.options.low_ink {
            self.outlines(&mut blank, style, scheme, body, has_picture);
        }

        match (style.emblem(face), self.slot(style.boxes.badge), body.art) {
            (Some(emblem), Some(slot), _) if has_picture => {
                blank.place(roundel(press, emblem, inks.sort, slot), [0.0; 2]);
            }
            (Some(emblem), _, Some(slot)) if !has_picture => {
                let pale = if body.cleared.is_some() { inks.paper } else { inks.pale };
                let inks = Inks { sort: scheme.emblem, pale, ..inks };
                blank.items.extend(inked_emblem(press, emblem, inks, slot.middle(), slot.size));
            }
            _ => {}
        }
        if let Some(slot @ Slot { size: [width, height], .. }) = self.slot(style.boxes.foot) {
            let (align, share) = if face.note.is_empty() { (Align::Centre, 1.0) } else { (Align::Left, 0.5) };
            let name = press.setter.fit(
                self.livery.name,
                Font::SmallCaps,
                small(k),
                [width * share, height.max(FOOT)],
            );
            let at = [slot.at[0] + width * align.share(), slot.middle()[1] - name.height() / 2.0];
            blank.text(&name, at, align, scheme.foot);
        }
        Side { drawing: Rc::new(blank), bleeds }
    }

    /// What stands for a style's background and frame when ink is to be saved.
    fn outlines(
        &self,
        blank: &mut Drawing,
        style: &CardStyle,
        scheme: &Scheme,
        body: &Body,
        has_picture: bool,
    ) {
        let k = self.scale;
        blank.stroke(cartouche(self.size, BORDER * k * 0.8, 3.0 * k), Pen::new(scheme.foot, 0.9 * k));
        if has_picture && body.cleared.is_none() {
            for slot in [style.boxes.text, style.boxes.foot].into_iter().filter_map(|area| self.slot(area)) {
                blank.fill(slot.grown([3.0 * k, 1.5 * k]).outline(), Colour::WHITE);
            }
        }
        let title = self.slot(style.boxes.title).and_then(|slot| slot.grown([5.0 * k, 0.0]).outline());
        blank.shape(title, Colour::WHITE, Pen::new(scheme.title, 0.7 * k));
    }
}

fn paste(art: &mut Art, picture: Rc<Picture>, slot: Slot, crop: bool, card: [f32; 2]) {
    let beyond = slot.beyond(card, art.margin);
    art.reaches_edge |= beyond.is_some();
    if crop {
        let slot = beyond.unwrap_or(slot);
        let place = picture.covering(slot.middle(), slot.size);
        art.drawing.clipped(Drawing { items: vec![Item::Picture(picture, place)] }, slot.outline());
    } else {
        let place = picture.fitted(slot.middle(), slot.size);
        art.drawing.items.push(Item::Picture(picture, place));
    }
}

/// Sets a card's text, with its icons. Many lines are easier to read flush left.
fn write(press: &mut Press, card: &mut Drawing, style: &CardStyle, scheme: &Scheme, text: &Text, slot: Slot) {
    let [middle, y] = slot.middle();
    let (x, align) = if text.lines.len() > 8 {
        (middle - text.width() / 2.0, Align::Left)
    } else {
        (middle, Align::Centre)
    };
    let top = y - text.height() / 2.0;
    card.text(text, [x, top], align, scheme.text);
    let inks = Inks { sort: scheme.text, pale: scheme.inks.paper, ..scheme.inks };
    for (row, line) in text.lines.iter().enumerate() {
        for (along, name) in &line.icons {
            let at = [x - line.width * align.share() + along, top + (row as f32 + 0.53) * text.leading];
            let icon = style
                .named(name)
                .and_then(|image| inked_emblem(press, image, inks, at, [ICON * text.size; 2]));
            card.items.extend(icon);
        }
    }
}

/// The size of the type at a card's foot.
fn small(scale: f32) -> f32 {
    (8.0 * scale).max(6.5)
}

/// It is centred on the origin.
fn ribbon(press: &mut Press, k: f32, colour: Colour) -> Drawing {
    let words = press.setter.fit("One use only", Font::Bold, small(k), [110.0 * k, 12.0 * k]);
    let (x, y, notch) = (words.width() / 2.0 + 13.0 * k, 5.6 * k, 4.0 * k);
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
