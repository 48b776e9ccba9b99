//! A book's tables: how wide each must be, and where it may be parted.

use super::Table;
use super::compose::Design;
use crate::Align;
use crate::fonts::Font;
use crate::pages::blocks::Column;
use crate::pages::table::{Cell, Heading, Ruled};
use crate::press::Press;

/// A table's type, as a share of the text's.
const SCALE: f32 = 0.86;
/// How much smaller a table of many columns may be set, to keep it in one part.
const MANY: usize = 7;
const CROWDED: f32 = 0.84;
/// The width of an average letter, in ems.
const LETTER: f32 = 0.45;
/// The letters that a column of sentences needs to read well, and the fewest that one of names is squeezed to.
const COMFORTABLE: usize = 30;
const SQUEEZED: usize = 13;
/// A first column of no more ems than this holds only numbers.
const NUMBERS: f32 = 4.5;
/// What is no taller than so many ems is never parted.
const SHORT: f32 = 16.0;
/// The fewest rows that are left at the head or the foot of a column.
const STUB: usize = 3;

/// Whether it reads well in a column of this width.
pub(super) fn fits(table: &Table, design: &Design, width: f32) -> bool {
    widths(table, design, COMFORTABLE).iter().sum::<f32>() <= width
}

/// About how wide each column is, if cells of more than so many letters take several lines.
fn widths(table: &Table, design: &Design, most: usize) -> Vec<f32> {
    let longest_word =
        |text: &str| text.split_whitespace().map(|word| word.chars().count()).max().unwrap_or(0);
    let width = |(at, (heading, _)): (usize, &(String, _))| {
        let cells = table.rows.iter().filter_map(|row| row.get(at)).map(|cell| cell.text());
        let letters =
            cells.map(|text| text.chars().count().min(most).max(longest_word(&text).min(COMFORTABLE)));
        (letters.fold(longest_word(heading), usize::max) as f32 * LETTER + 1.0) * design.size * SCALE
    };
    table.columns.iter().enumerate().map(width).collect()
}

/// One that is too wide is set in parts of about equal width, each with the first column.
pub(super) fn add(press: &mut Press, design: &Design, column: &mut Column, table: &Table) {
    let wanted = widths(table, design, COMFORTABLE).iter().sum::<f32>();
    let scale = if table.columns.len() < MANY { 1.0 } else { (column.width / wanted).clamp(CROWDED, 1.0) };
    let widths = Vec::from_iter(widths(table, design, SQUEEZED).iter().map(|width| width * scale));
    let Some((key, rest)) = widths.split_first() else { return };
    let (all, room) = (rest.iter().sum::<f32>(), (column.width - key).max(column.width / 2.0));
    let each = all / (all / room).ceil();
    let (mut parts, mut used) = (vec![vec![0]], 0.0);
    for (at, width) in (1..).zip(rest) {
        if used > 0.0 && used + width / 2.0 > each {
            parts.push(vec![0]);
            used = 0.0;
        }
        used += width;
        parts.last_mut().into_iter().for_each(|part| part.push(at));
    }
    // Numbers stay close to the words that they stand before.
    let is_numbered =
        table.columns.len() == 2 && table.columns[1].1 == Align::Left && *key < NUMBERS * design.size;
    for part in parts {
        let heading = |&at: &usize| Heading {
            label: &table.columns[at].0,
            align: table.columns[at].1,
            grows: at > 0 || !is_numbered,
        };
        let font = |at| if at == 0 && table.is_keyed { Font::Bold } else { Font::Text };
        let rows =
            table.rows.iter().map(|row| part.iter().map(|&at| Cell::Prose(&row[at], font(at))).collect());
        let (headings, rows): (Vec<_>, Vec<_>) = (part.iter().map(heading).collect(), rows.collect());
        let mut small = Column::new(column.width, column.size * SCALE * scale, column.colour);
        Ruled::banded(press, &small, &headings, &rows, Some(column.colour))
            .padded(0.25)
            .add_all(press, &mut small);
        keep_ends_together(&mut small, 0, STUB);
        // Among numbered rows, one with no number heads those under it.
        for (block, row) in small.blocks.iter_mut().rev().zip(table.rows.iter().rev()).skip(1) {
            block.keep |= is_numbered && row[0].is_empty();
        }
        small.cling_together(0);
        column.append(small.blocks);
        column.space(0.8);
    }
}

/// Keeps the blocks from `start` on in one column if they are short, and otherwise so many at each end.
pub(super) fn keep_ends_together(column: &mut Column, start: usize, stub: usize) {
    let blocks = &mut column.blocks[start..];
    let is_short = blocks.iter().map(|block| block.height).sum::<f32>() <= SHORT * column.size;
    let (last, heading) = (blocks.len().saturating_sub(1), blocks.iter().take_while(|it| it.keep).count());
    for (at, block) in blocks.iter_mut().enumerate() {
        block.keep = at < last && (is_short || at + 1 < heading + stub || at + stub > last);
    }
}
