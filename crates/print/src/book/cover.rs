//! A book's cover: a framed panel on a coloured board, with a picture or an emblem.

use super::Book;
use super::compose::ornament;
use super::figures::LARGEST;
use crate::cards::inked_emblem;
use crate::drawing::{Drawing, Item, Page, Pen, cartouche, circle, lozenge, rectangle};
use crate::fonts::Font;
use crate::picture::Inks;
use crate::press::Press;
use crate::{Align, CardStyle, Colour, Face};

/// The cover is designed at the width of A4.
const WIDTH: f32 = 595.0;
/// From the paper's edge to the board, which a home printer can reach, and to the panel.
const BOARD: f32 = 20.0;
const PANEL: f32 = 58.0;
const TEXT_WIDTH: f32 = 400.0;
const PARCHMENT: Colour = Colour(0xfb, 0xf6, 0xe9);

pub(super) fn page(press: &mut Press, book: &Book, paper: [f32; 2]) -> Page {
    let scale = paper[0] / WIDTH;
    let size @ [_, height] = [WIDTH, paper[1] / scale];
    let (mut cover, colour, middle) =
        (board(press, size), press.options.palette.accent.legible(), WIDTH / 2.0);

    let title = press.setter.fit_evenly(&book.title, Font::Title, 54.0, [TEXT_WIDTH, 135.0]);
    let subtitle = press.setter.fit_evenly(&book.subtitle, Font::Italic, 18.0, [TEXT_WIDTH, 70.0]);
    let top = height * 0.235 - (title.height() + subtitle.height() + 30.0) / 2.0;
    cover.text(&title, [middle, top], Align::Centre, colour);
    ornament(&mut cover, [middle, top + title.height() + 12.0], 120.0, colour);
    let under = top + title.height() + 30.0;
    cover.text(&subtitle, [middle, under], Align::Centre, press.ink);

    let author = press.setter.fit_evenly(&book.author, Font::SmallCaps, 18.0, [TEXT_WIDTH, 46.0]);
    let version = press.setter.fit(&book.version, Font::Italic, 12.0, [TEXT_WIDTH, 16.0]);
    let foot = height - PANEL - 42.0 - version.height();
    cover.text(&version, [middle, foot], Align::Centre, press.ink);
    cover.text(&author, [middle, foot - 6.0 - author.height()], Align::Centre, colour);

    let [from, to] = [under + subtitle.height() + 28.0, foot - author.height() - 34.0];
    art(press, book, &mut cover, [middle, (from + to) / 2.0], [TEXT_WIDTH, to - from]);
    let mut page = Drawing::default();
    page.place_scaled(cover, [0.0; 2], scale);
    Page::new(paper, page)
}

/// The board, strewn with lozenges, and the panel on it.
fn board(press: &Press, size: [f32; 2]) -> Drawing {
    let (mut board, colour) = (Drawing::default(), press.options.palette.accent.legible());
    let ground = press.wash(colour, 1.0);
    board.shape(rectangle([BOARD; 2], size.map(|side| side - 2.0 * BOARD)), ground, Pen::new(colour, 1.0));
    let edge = (BOARD + PANEL) / 2.0;
    for along in 0..2 {
        let (length, far) = (size[along] - 2.0 * edge, size[1 - along] - edge);
        let count = (length / 24.0).round();
        for (step, side) in (0..=count as usize).flat_map(|step| [(step, edge), (step, far)]) {
            let mut at = [side; 2];
            at[along] = edge + length * step as f32 / count;
            board.fill(lozenge(at, 5.0, 5.0), colour.tint(0.62));
        }
    }
    board.shape(cartouche(size, PANEL, 22.0), press.wash(PARCHMENT, 1.0), Pen::new(colour, 1.0));
    board.stroke(cartouche(size, PANEL + 7.0, 22.0), Pen::new(colour, 1.6));
    board.stroke(cartouche(size, PANEL + 11.0, 22.0), Pen::new(colour, 0.5));
    board
}

fn art(press: &mut Press, book: &Book, cover: &mut Drawing, middle: [f32; 2], room: [f32; 2]) {
    let (colour, ground) = (press.options.palette.accent.legible(), press.wash(PARCHMENT, 1.0));
    if let Some(picture) = book.picture.as_ref().and_then(|image| press.picture_within(image, LARGEST)) {
        let place = picture.fitted(middle, room);
        cover.items.push(Item::Picture(picture, place));
        for (gap, weight) in [(0.0, 1.4), (4.0, 0.5)] {
            let frame =
                rectangle([place.tx - gap, place.ty - gap], [place.sx + 2.0 * gap, place.sy + 2.0 * gap]);
            cover.stroke(frame, Pen::new(colour, weight));
        }
        return;
    }
    let radius = (room[1] / 2.0).min(125.0);
    cover.stroke(circle(middle, radius), Pen::new(colour, 3.0));
    cover.stroke(circle(middle, radius * 0.94), Pen::new(colour, 0.8));
    cover.items.extend(emblem(press, book, Inks::two(colour, ground), middle, radius * 1.45));
}

/// The book's emblem, as its style draws it.
pub(super) fn emblem(
    press: &mut Press,
    book: &Book,
    inks: Inks,
    middle: [f32; 2],
    width: f32,
) -> Option<Item> {
    let face = Face { emblem: book.emblem.clone(), symbol: book.symbol, ..Face::default() };
    let image = CardStyle::or_plain(&book.style).emblem(&face)?;
    inked_emblem(press, image, inks, middle, [width; 2])
}
