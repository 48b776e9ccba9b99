//! Deck lists: a box to tick for each card, where it came from, and how to set the deck up.

use sabretache_source::counted;

use super::blocks::Column;
use super::flow::{Flow, column_width};
use super::table::{Cell, Heading, Ruled};
use crate::drawing::Page;
use crate::fonts::Font;
use crate::press::Press;
use crate::text::Align;
use crate::{Card, Deck, Track};

/// The sizes of type that are tried, in turn, to get every list on one page.
const SIZES: [f32; 4] = [9.5, 8.7, 8.0, 7.3];
/// More lines than this cannot go on one page at any of them.
const MOST_LINES: usize = 130;
/// More copies than this have one box between them.
const MOST_BOXES: u32 = 4;

pub(super) fn pages(press: &mut Press) -> Vec<Page> {
    let listed = |deck: &&Deck| deck.cards.iter().any(|card| card.count > 0) || !deck.setup.is_empty();
    let decks: Vec<&Deck> = press.pack.decks.iter().filter(listed).collect();
    if decks.is_empty() {
        return Vec::new();
    }
    let lines: usize = decks.iter().map(|deck| deck.cards.len()).sum();
    let columns = if decks.len() == 1 && lines < 30 { 1 } else { 2 };
    let mut tries =
        SIZES.iter().filter(|_| lines <= MOST_LINES).map(|size| lists(press, &decks, columns, *size));
    let flow =
        tries.find(|flow| flow.is_one_page()).unwrap_or_else(|| lists(press, &decks, columns, SIZES[1]));
    flow.finish(press)
}

fn lists(press: &mut Press, decks: &[&Deck], columns: usize, size: f32) -> Flow {
    let accent = press.colour(None);
    let mut flow = Flow::new(press, "Deck Lists", "", accent);
    let mut column = Column::new(column_width(press, columns), size, accent);
    // An owner's decks stay in one column if they can.
    for decks in decks.chunk_by(|a, b| a.owner.is_some() && a.owner == b.owner) {
        let start = column.blocks.len();
        decks.iter().for_each(|deck| list(press, &mut column, deck));
        column.keep_together(start);
    }
    flow.pour(&column.blocks, columns);
    flow
}

fn list(press: &mut Press, column: &mut Column, deck: &Deck) {
    column.colour = press.colour(deck.owner.as_deref()).legible();
    column.heading(press, &deck.title());

    let (spare, dealt): (Vec<&Card>, Vec<&Card>) =
        deck.cards.iter().filter(|card| card.count > 0).partition(|card| card.spare);
    let cards = || dealt.iter().chain(&spare);
    let counts: Vec<String> = cards().map(|card| card.count.to_string()).collect();
    let rows: Vec<_> = cards().zip(&counts).map(|(card, count)| row(card, count)).collect();
    let count = Heading { align: Align::Right, ..Heading::left("").tight() };
    let headings = [Heading::left("").tight(), count, Heading::left(""), Heading::left("")];
    let mut table = Ruled::new(press, column, &headings, &rows);
    for (cards, what) in [(&dealt, "in all"), (&spare, "to keep aside")] {
        let total: u64 = cards.iter().map(|card| u64::from(card.count)).sum();
        if total > 0 {
            column.subheading(press, &format!("{} {what}", counted(total, "card")));
            table.add(press, column, cards.len());
        }
    }
    if !deck.setup.is_empty() {
        column.subheading(press, "Setting up");
        deck.setup.iter().zip(1..).for_each(|(step, number)| column.step(press, number, step));
    }
}

fn row<'a>(card: &'a Card, count: &'a str) -> Vec<Cell<'a>> {
    vec![
        Cell::Boxes(Track::boxes("", if card.count > MOST_BOXES { 1 } else { card.count })),
        Cell::Words(count, Font::Bold),
        Cell::Words(&card.face.name, Font::Text),
        Cell::Words(&card.from, Font::Italic),
    ]
}
