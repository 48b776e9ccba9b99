//! The quick reference: two columns, in the largest type that keeps it to the two sides of one leaf.

use sabretache_source::{Code, Diagnostic};

use super::blocks::Column;
use super::flow::{Flow, column_width};
use super::table::{Cell, Heading, Ruled};
use crate::LookupTable;
use crate::drawing::Page;
use crate::fonts::Font;
use crate::press::Press;

const COLUMNS: usize = 2;
const SIDES: usize = 2;
/// The sizes of type that are tried, in points.
const SIZES: [f32; 11] = [10.0, 9.5, 9.0, 8.75, 8.5, 8.25, 8.0, 7.75, 7.5, 7.25, 7.0];
/// That of a sheet which has to run on anyway.
const RUNNING_ON: f32 = 8.5;
/// The most characters in a cell that is centred.
const SHORT: usize = 7;
/// The fewest rows of a table that are left at the head or foot of a column.
const STUB: usize = 4;

pub(super) fn pages(press: &mut Press) -> Vec<Page> {
    if press.pack.quick.is_empty() {
        return Vec::new();
    }
    let too_large = SIZES.partition_point(|&size| set(press, size).len() > SIDES);
    let pages = set(press, SIZES.get(too_large).copied().unwrap_or(RUNNING_ON));
    if pages.len() > SIDES {
        let message = format!("The quick reference does not go on two sides, and runs to {}.", pages.len());
        let help = "To leave a block out, write: replace rule quick_blocks = previous - [\"Name\"]";
        press.diagnostics.push(Diagnostic::warning(Code::QuickTooLong, message).help(help));
    }
    pages
}

fn set(press: &mut Press, size: f32) -> Vec<Page> {
    let (pack, accent) = (press.pack, press.colour(None));
    let mut flow = Flow::new(press, "Quick Reference", &pack.tables_note, accent);
    let mut column = Column::new(column_width(press, COLUMNS), size, accent);
    for block in &pack.quick {
        column.heading(press, &block.heading);
        column.entries(press, &block.entries);
        block.tables.iter().for_each(|table| add(press, &mut column, table));
    }
    flow.pour(&column.blocks, COLUMNS);
    flow.finish(press)
}

fn add(press: &mut Press, column: &mut Column, table: &LookupTable) {
    let start = column.blocks.len();
    if !table.name.is_empty() {
        column.subheading(press, &table.name);
    }
    column.paragraph(press, &table.text, Font::Text);
    let headings = Vec::from_iter(table.columns.iter().enumerate().map(|(index, label)| {
        let is_short = table.rows.iter().filter_map(|row| row.get(index)).all(|it| it.chars().count() <= SHORT);
        match is_short {
            true if index == 0 => Heading::centre(label).tight(),
            true => Heading::centre(label),
            false => Heading::left(label),
        }
    }));
    let font = |index| if index == 0 { Font::Bold } else { Font::Text };
    let rows = table.rows.iter().map(|row| (0..).zip(row).map(|(index, it)| Cell::Words(it, font(index))).collect());
    let rows: Vec<Vec<Cell>> = rows.collect();
    Ruled::new(press, column, &headings, &rows).padded(0.08).add_all(press, column);
    column.keep_together(start);
    if rows.len() >= 2 * STUB {
        let end = column.blocks.len();
        column.blocks[end - rows.len() + STUB - 1..end - STUB].iter_mut().for_each(|block| block.keep = false);
    }
}
