//! The quick reference: two columns within narrow margins, in the largest type that keeps it to one leaf.

use std::ops::Range;

use sabretache_source::{Code, Diagnostic};

use super::blocks::{Column, height};
use super::galley::{Frame, Galley};
use super::table::{Cell, Heading, Ruled};
use crate::drawing::{Drawing, MM, Page, Pen};
use crate::fonts::Font;
use crate::press::Press;
use crate::text::Align;
use crate::{LookupTable, QuickBlock};

const TITLE: &str = "Quick Reference";
const MARGIN: f32 = 11.0 * MM;
/// The heights of the heading and the foot of each side.
const HEAD: f32 = 34.0;
const FOOT: f32 = 8.0;
const COLUMNS: usize = 2;
const SIDES: usize = 2;
/// The size of type, in points, that is measured first, and that of a sheet which has to run on anyway.
const USUAL: f32 = 8.5;
/// The most characters in a cell that is centred.
const SHORT: usize = 7;
/// The fewest rows of a table that are left at the head or foot of a column.
const STUB: usize = 4;
/// The ems of a block that stay with its heading.
const OPENING: f32 = 4.0;

/// What a block is kept to.
#[derive(Clone, Copy)]
enum Within {
    Column,
    Side,
    Sheet,
}

/// From the best way of breaking to the worst, each with the sizes of type at which it is worth having, and the most
/// of the leaf that it can be expected to fill.
const SETTINGS: [(Within, &[f32], f32); 3] = [
    (Within::Column, &[11.0, 10.0], 0.75),
    (Within::Side, &[10.0, 9.5, 9.0, 8.5, 8.25, 8.0, 7.75, 7.5], 0.96),
    (Within::Sheet, &[8.5, 8.0, 7.5, 7.25, 7.0], 1.05),
];

pub(super) fn pages(press: &mut Press) -> Vec<Page> {
    if press.pack.quick.is_empty() {
        return Vec::new();
    }
    let (frame, usual) = (frame(press), Matter::new(press, USUAL));
    // Setting type is slow, so a size that is plainly too large is not tried. Lines grow both taller and more.
    let height = height(&usual.column.blocks);
    let fill = |size: f32| {
        height * size / USUAL * (size / USUAL).sqrt() / (frame.height() * (SIDES * COLUMNS) as f32)
    };
    let mut trials = SETTINGS.into_iter().flat_map(|(within, sizes, most)| {
        sizes.iter().filter(move |&&size| fill(size) <= most).map(move |&size| (within, size))
    });
    let fitted = trials.find_map(|(within, size)| {
        let sides = if size == USUAL {
            usual.pour(frame, within)
        } else {
            Matter::new(press, size).pour(frame, within)
        };
        (sides.len() <= SIDES).then_some(sides)
    });
    let sides = fitted.unwrap_or_else(|| usual.pour(frame, Within::Sheet));
    let count = sides.len();
    if count > SIDES {
        let message = format!("The quick reference does not go on two sides, and runs to {count}.");
        let help = "To leave a block out, write: replace rule quick_blocks = previous - [\"Name\"]";
        press.diagnostics.push(Diagnostic::warning(Code::QuickTooLong, message).help(help));
    }
    sides.into_iter().enumerate().map(|(index, side)| page(press, side, index, count)).collect()
}

fn frame(press: &Press) -> Frame {
    let [width, height] = press.options.paper.points();
    Frame { left: MARGIN, width: width - 2.0 * MARGIN, top: MARGIN + HEAD, bottom: height - MARGIN - FOOT }
}

/// The whole sheet in one size of type, as one long column.
struct Matter {
    column: Column,
    /// Where each block lies in it.
    blocks: Vec<Range<usize>>,
}

impl Matter {
    fn new(press: &mut Press, size: f32) -> Matter {
        let mut column = Column::new(frame(press).column_width(COLUMNS), size, press.colour(None));
        let blocks = press.pack.quick.iter().map(|block| {
            let start = column.blocks.len();
            add_block(press, &mut column, block);
            start..column.blocks.len()
        });
        Matter { blocks: blocks.collect(), column }
    }

    fn pour(&self, frame: Frame, within: Within) -> Vec<Drawing> {
        let (mut galley, mut strips) =
            (Galley::new(frame, Drawing::default(), frame.top), self.column.blocks.clone());
        match within {
            Within::Column => {
                for block in &self.blocks {
                    strips[block.clone()].iter_mut().rev().skip(1).for_each(|strip| strip.keep = true);
                }
            }
            Within::Side => {
                let fitting =
                    self.blocks.partition_point(|it| galley.height_of(&strips[..it.end], COLUMNS).is_some());
                if let Some(next) = self.blocks.get(fitting).filter(|_| fitting > 0) {
                    galley.pour(strips.drain(..next.start).as_slice(), COLUMNS);
                    galley.turn_page();
                }
            }
            Within::Sheet => {}
        }
        galley.pour(&strips, COLUMNS);
        galley.finish()
    }
}

fn add_block(press: &mut Press, column: &mut Column, block: &QuickBlock) {
    let start = column.blocks.len();
    column.heading(press, &block.heading);
    if let Some(heading) = column.blocks.get_mut(start) {
        heading.space = column.size;
    }
    column.entries(press, &block.entries);
    column.keep_opening(start, OPENING);
    block.tables.iter().for_each(|table| add_table(press, column, table));
}

/// Columns of figures keep close to the words that they go with, and are in bold if they come first.
fn add_table(press: &mut Press, column: &mut Column, table: &LookupTable) {
    let start = column.blocks.len();
    if !table.name.is_empty() {
        column.subheading(press, &table.name);
    }
    column.paragraph(press, &table.text, Font::Text);
    let is_short =
        |index: usize| table.rows.iter().flat_map(|row| row.get(index)).all(|it| it.chars().count() <= SHORT);
    let short = Vec::from_iter((0..table.columns.len()).map(is_short));
    let figures = short.iter().position(|is_short| !is_short);
    let headings = Vec::from_iter(table.columns.iter().zip(&short).map(|(label, is_short)| match is_short {
        true if short.last() == Some(&false) => Heading::centre(label).tight(),
        true => Heading::centre(label),
        false => Heading::left(label),
    }));
    let font =
        |index| if figures.is_some_and(|count| index < count.max(1)) { Font::Bold } else { Font::Text };
    let rows =
        table.rows.iter().map(|row| (0..).zip(row).map(|(index, it)| Cell::Words(it, font(index))).collect());
    let rows: Vec<Vec<Cell>> = rows.collect();
    column.space(0.4);
    Ruled::banded(press, column, &headings, &rows, Some(column.colour)).padded(0.08).add_all(press, column);
    column.keep_together(start);
    if rows.len() >= 2 * STUB {
        let end = column.blocks.len();
        column.blocks[end - rows.len() + STUB - 1..end - STUB]
            .iter_mut()
            .for_each(|block| block.keep = false);
    }
}

/// Gives a side its heading and its foot.
fn page(press: &mut Press, mut drawing: Drawing, index: usize, count: usize) -> Page {
    let (frame, accent, grey) = (frame(press), press.colour(None).legible(), press.ink.tint(0.7));
    let (left, right, foot) = (frame.left, frame.left + frame.width, frame.bottom + 6.0);
    let side = if count > 1 { format!("Side {} of {count}", index + 1) } else { String::new() };
    for (words, font, size, share, y, align, colour) in [
        (TITLE, Font::Title, 19.0, 0.4, MARGIN - 4.0, Align::Left, accent),
        (&press.pack.title, Font::SmallCaps, 12.0, 0.6, MARGIN + 2.5, Align::Right, press.ink),
        (&press.pack.tables_note, Font::Italic, 7.5, 0.85, foot, Align::Left, grey),
        (&side, Font::Italic, 7.5, 0.15, foot, Align::Right, grey),
    ] {
        let text = press.setter.fit(words, font, size, [frame.width * share, size * 1.25]);
        drawing.text(&text, [left + frame.width * align.share(), y], align, colour);
    }
    for (y, pen) in [
        (MARGIN + 21.0, Pen::new(accent, 1.5)),
        (MARGIN + 23.6, Pen::new(accent, 0.4)),
        (foot - 2.0, Pen::new(grey, 0.3)),
    ] {
        drawing.rule([left, y], [right, y], pen);
    }
    let bookmark = (index == 0).then(|| TITLE.to_owned());
    Page { bookmark, new_leaf: index == 0, ..Page::new(press.options.paper.points(), drawing) }
}
