//! A book's pictures, maps and cards.

use std::rc::Rc;

use super::Node;
use super::compose::Design;
use crate::drawing::{Drawing, Item, Page, Pen, rectangle};
use crate::fonts::Font;
use crate::pages::blocks::{Block, Column};
use crate::press::Press;
use crate::{Align, Deck, Face, Image, Pack, cards, map};

/// The most of a page's height that a picture takes, and that a map does without its key, in one column or two.
const PICTURE_SHARE: f32 = 0.36;
const MAP_SHARE: [f32; 2] = [0.62, 0.52];
/// No picture is enlarged to fewer dots than this.
const DOTS_PER_POINT: f32 = 100.0 / 72.0;
/// The largest that a picture is ever shown.
pub(super) const LARGEST: [f32; 2] = [540.0; 2];
/// About how wide a card is shown, and the gap between two.
const CARD: f32 = 115.0;
const GAP: f32 = 7.0;

/// A picture or a map, over its caption.
pub(super) struct Figure {
    drawing: Rc<Drawing>,
    /// The drawing's, with the width of its column.
    size: [f32; 2],
    caption: Block,
    /// How far it may be scaled down to go on a page.
    least: f32,
}

impl Figure {
    pub(super) fn block(&self, scale: f32) -> Block {
        let (mut drawing, [width, height]) = (Drawing::default(), self.size);
        drawing.place_scaled(self.drawing.clone(), [width * (1.0 - scale) / 2.0, 0.0], scale);
        drawing.place(self.caption.drawing.clone(), [0.0, height * scale]);
        Block::new(drawing, height * scale + self.caption.height)
    }

    /// The largest scale at which it goes in a height, if it does at all.
    pub(super) fn scale_within(&self, height: f32) -> Option<f32> {
        Some(((height - self.caption.height - 0.1) / self.size[1]).min(1.0))
            .filter(|scale| *scale >= self.least)
    }
}

/// Whether a picture is broad and fine enough to go across two columns.
pub(super) fn is_broad(press: &mut Press, design: &Design, image: &Image) -> bool {
    press.picture_within(image, LARGEST).is_some_and(|picture| {
        let [width, height] = picture.pixels.map(|side| side as f32);
        width >= height * 1.45 && width >= design.frame.width * DOTS_PER_POINT
    })
}

pub(super) fn figure<'a>(
    press: &mut Press<'a>,
    design: &Design,
    width: f32,
    node: &'a Node,
) -> Option<Figure> {
    let page = design.frame.height();
    let ((drawing, height), caption, least) = match node {
        Node::Picture(image, caption) => {
            (picture(press, image, [width, page * PICTURE_SHARE])?, caption, 0.6)
        }
        Node::Map(pack, caption) => {
            (map_of(press, pack, [width, page * MAP_SHARE[design.columns - 1]])?, caption, 0.85)
        }
        _ => return None,
    };
    let (mut shaped, mut words) = (press.setter.shape_prose(caption, Font::Italic), Drawing::default());
    let text = press.setter.shrink(&mut shaped, design.size * 0.88, [width, page / 5.0]);
    words.text(&text, [width / 2.0, 4.0], Align::Centre, press.ink);
    let caption = Block::new(words, if caption.is_empty() { 0.0 } else { text.height() + 4.0 });
    // A map with a very long key is made to go on a page.
    let scale = (page * 0.8 / height).min(1.0);
    let mut scaled = Drawing::default();
    scaled.place_scaled(drawing, [width * (1.0 - scale) / 2.0, 0.0], scale);
    Some(Figure { drawing: scaled.into(), size: [width, height * scale], caption, least })
}

fn picture(press: &mut Press, image: &Image, room: [f32; 2]) -> Option<(Drawing, f32)> {
    let picture = press.picture_within(image, LARGEST)?;
    let most = [0, 1].map(|side| room[side].min(picture.pixels[side] as f32 / DOTS_PER_POINT));
    let height = picture.fitted([0.0; 2], most).sy;
    let place = picture.fitted([room[0] / 2.0, height / 2.0], most);
    Some((Drawing { items: vec![Item::Picture(picture, place)] }, height))
}

fn map_of<'a>(press: &mut Press<'a>, pack: &'a Pack, room: [f32; 2]) -> Option<(Drawing, f32)> {
    let book = std::mem::replace(&mut press.pack, pack);
    let figure = map::figure_within(press, room);
    press.pack = book;
    figure
}

/// A map as a picture of its own.
pub(super) fn map_alone<'a>(press: &mut Press<'a>, pack: &'a Pack) -> Option<Page> {
    let (drawing, height) = map_of(press, pack, LARGEST)?;
    Some(Page::new([LARGEST[0], height + 2.0], drawing))
}

/// A card as a picture of its own.
pub(super) fn card_alone(press: &mut Press, face: &Face) -> Page {
    let size = press.options.card_size.points();
    let mut drawing = cards::alone(press, &Deck::default(), face, 0.0);
    drawing.stroke(rectangle([0.0; 2], size).filter(|_| press.options.low_ink), Pen::new(press.ink, 0.4));
    Page::new(size, drawing)
}

/// Rows of faces.
pub(super) fn cards(press: &mut Press, column: &mut Column, faces: &[Face]) {
    let across = (column.width / CARD).round().max(1.0);
    let width = (column.width + GAP) / across - GAP;
    // No card is left alone in the last row.
    let last = if across > 2.0 && faces.len() % across as usize == 1 { faces.len().min(2) } else { 0 };
    let (full, last) = faces.split_at(faces.len() - last);
    for row in full.chunks(across as usize).chain([last]).filter(|row| !row.is_empty()) {
        let (mut drawing, mut height) = (Drawing::default(), 0.0);
        let left = (across - row.len() as f32) * (width + GAP) / 2.0;
        for (at, face) in row.iter().enumerate() {
            let card = card_alone(press, face);
            let scale = width / card.size[0];
            drawing.place_scaled(card.drawing, [left + at as f32 * (width + GAP), 0.0], scale);
            height = card.size[1] * scale;
        }
        column.push(Block::new(drawing, height));
        column.space(GAP / column.size);
    }
    column.space(1.0);
}
