//! Pages of cards to cut out, and their backs.

mod art;
mod back;
mod body;
mod face;
mod grid;

use std::collections::HashMap;
use std::iter::repeat_n;
use std::rc::Rc;

use sabretache_source::{Code, Diagnostic, limits};

pub(crate) use art::inked_emblem;
pub(crate) use grid::Grid;

use crate::changes::Fingerprints;
use crate::drawing::{Drawing, MM, Page, Pen, rectangle};
use crate::fonts::Font;
use crate::press::Press;
use crate::text::Align;
use crate::{Colour, Deck, Face, Pack};
use back::Pattern;
use face::Faces;

/// The marks by which a deck's cards are known.
pub(crate) struct Livery<'a> {
    pub deck: &'a Deck,
    /// At the foot of each face.
    pub name: &'a str,
    /// On the back.
    pub label: &'a str,
    /// A shared deck has none of its own.
    pub colour: Option<Colour>,
    pub pattern: Pattern,
}

impl<'a> Livery<'a> {
    pub(crate) fn of(pack: &Pack, deck: &'a Deck) -> Livery<'a> {
        use Pattern::*;
        let seat = pack.seat(deck.owner.as_deref());
        let name = deck.owner.as_deref().unwrap_or(&deck.name);
        let pattern = seat.map_or(Dots, |seat| [Lattice, Stripes, Chevrons, Dots][seat % 4]);
        Livery {
            deck,
            name,
            label: if deck.back.is_empty() { name } else { &deck.back },
            colour: seat.map(|seat| pack.colour(seat)),
            pattern,
        }
    }
}

/// How much a card's design is enlarged from that of a poker card.
fn scale([width, height]: [f32; 2]) -> f32 {
    (width * height / (180.0 * 252.0)).sqrt().min(width.min(height) / 170.0)
}

/// A face or a back, without its border.
#[derive(Clone, Default)]
struct Side {
    drawing: Rc<Drawing>,
    /// Whether it has art at its edge, and so a bleed of its own.
    bleeds: bool,
}

/// One physical card.
struct Slip {
    face: Side,
    back: Side,
}

pub(crate) fn pages(press: &mut Press) -> Vec<Page> {
    let (pack, decks) = (press.pack, press.options.cards_of(press.pack));
    let total: u64 = decks.iter().flat_map(|deck| &deck.cards).map(|card| u64::from(card.count)).sum();
    if total > limits::LIST as u64 {
        let message = format!("There are {total} cards to print, and the limit is {}.", limits::LIST);
        let help = "Look for a count with a digit too many, or print one army at a time with `--army`.";
        press.diagnostics.push(Diagnostic::error(Code::TooMuchToPrint, message).help(help));
        return Vec::new();
    }

    // Each owner has pages of its own, so that a card's neighbours are of its colour and a stray cut does not show.
    let seat = |deck: &Deck| pack.seat(deck.owner.as_deref()).unwrap_or(usize::MAX);
    let mut decks: Vec<&Deck> = decks.iter().collect();
    decks.sort_by_key(|deck| seat(deck));
    let mut pages = Vec::new();
    for decks in decks.chunk_by(|a, b| seat(a) == seat(b)) {
        let slips: Vec<Slip> = decks.iter().flat_map(|deck| slips(press, deck)).collect();
        pages.extend(impose(press, decks[0].owner.as_deref(), &slips));
    }
    pages
}

fn slips(press: &mut Press, deck: &Deck) -> Vec<Slip> {
    let livery = Livery::of(press.pack, deck);
    let bleed = press.options.bleed.0 * MM;
    let back = if press.options.duplex { back::draw(press, &livery, bleed) } else { Side::default() };
    let (mut faces, mut fingerprints) = (Faces::new(press, &livery, bleed), Fingerprints::default());
    let (mut drawn, mut slips) = (HashMap::new(), Vec::new());
    for card in deck.cards.iter().filter(|card| card.count > 0) {
        let draw = || faces.draw(press, &card.face);
        let face = drawn.entry(fingerprints.face(deck, &card.face)).or_insert_with(draw);
        slips.extend(
            repeat_n(&*face, card.count as usize).map(|face| Slip { face: face.clone(), back: back.clone() }),
        );
    }
    slips
}

/// One owner's cards on pages, each followed by its backs if they are wanted.
fn impose(press: &mut Press, owner: Option<&str>, slips: &[Slip]) -> Vec<Page> {
    let options = press.options;
    let (colour, bleed) = (press.colour(owner), options.bleed.0 * MM);
    let gap = if slips.iter().any(|slip| slip.face.bleeds || slip.back.bleeds) { 2.0 * bleed } else { 0.0 };
    let grid = Grid::new(options.paper.points(), options.card_size.points(), gap);
    let heading = owner.map_or("Cards".to_owned(), |owner| format!("Cards: {owner}"));
    let sheets = slips.len().div_ceil(grid.capacity());

    let mut pages = Vec::new();
    for (number, slips) in slips.chunks(grid.capacity()).enumerate() {
        let places: Vec<_> = (0..slips.len()).map(|index| grid.front(index)).collect();
        let mut front = borders(press, &places, grid.cell, colour, bleed);
        slips.iter().zip(&places).for_each(|(slip, at)| front.place(slip.face.drawing.clone(), *at));
        if bleed == 0.0 || options.low_ink {
            let is_pale = options.low_ink || colour.legible() != colour;
            let seen = if is_pale { press.ink.tint(0.4) } else { colour.tint(0.5) };
            front.stroke(grid.cuts(slips.len()), Pen::new(seen, 0.25));
        }
        front.stroke(grid.crop_marks(slips.len(), bleed), Pen::new(press.ink, 0.3));
        let words = format!("{heading}, page {} of {sheets}. Print at actual size.", number + 1);
        let (mut caption, room) = (Drawing::default(), [grid.cell[0] - 12.0, 8.0]);
        caption.text(
            &press.setter.fit(&words, Font::Italic, 6.5, room),
            [0.0; 2],
            Align::Left,
            press.ink.tint(0.7),
        );
        front.transformed(caption, grid.caption_place());
        let trim = grid.trim(&places, bleed);
        let bookmark = (number == 0).then(|| heading.clone());
        pages.push(Page { size: grid.paper, drawing: front, bookmark, new_leaf: true, trim });

        if options.duplex {
            let [right, down] = options.back_offset.0.map(|length| length * MM);
            let places: Vec<_> =
                (0..slips.len()).map(|index| grid.back(index)).map(|[x, y]| [x + right, y + down]).collect();
            let mut back = borders(press, &places, grid.cell, colour, bleed);
            slips.iter().zip(&places).for_each(|(slip, at)| back.place(slip.back.drawing.clone(), *at));
            pages.push(Page { trim: grid.trim(&places, bleed), ..Page::new(grid.paper, back) });
        }
    }
    pages
}

/// The solid colour under some cards, as one shape so that no seam shows between them.
fn borders(press: &Press, places: &[[f32; 2]], size: [f32; 2], colour: Colour, bleed: f32) -> Drawing {
    let mut path = tiny_skia::PathBuilder::new();
    let grown = |[x, y]: &[f32; 2]| rectangle([x - bleed, y - bleed], size.map(|side| side + 2.0 * bleed));
    places.iter().filter_map(grown).for_each(|border| path.push_path(&border));
    let mut drawing = Drawing::default();
    drawing.fill(path.finish().filter(|_| !press.options.low_ink), colour);
    drawing
}

/// One face with its border, which runs on for `bleed` past the cut. The cut's corner is at the origin.
pub(crate) fn alone(press: &mut Press, deck: &Deck, face: &Face, bleed: f32) -> Drawing {
    let livery = Livery::of(press.pack, deck);
    let side = Faces::new(press, &livery, bleed).draw(press, face);
    bordered(press, deck, side, bleed)
}

/// A deck's back, likewise.
pub(crate) fn back_alone(press: &mut Press, deck: &Deck, bleed: f32) -> Drawing {
    let side = back::draw(press, &Livery::of(press.pack, deck), bleed);
    bordered(press, deck, side, bleed)
}

fn bordered(press: &Press, deck: &Deck, side: Side, bleed: f32) -> Drawing {
    let (size, colour) = (press.options.card_size.points(), press.colour(deck.owner.as_deref()));
    let mut drawing = borders(press, &[[0.0; 2]], size, colour, bleed);
    drawing.place(side.drawing, [0.0; 2]);
    drawing
}
