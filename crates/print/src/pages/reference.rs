//! The game's tables. Narrow ones go side by side, and wide ones across the page after them.

use super::blocks::Column;
use super::flow::{Flow, column_width};
use super::table::{Cell, Heading, Ruled};
use crate::LookupTable;
use crate::drawing::Page;
use crate::fonts::Font;
use crate::press::Press;

/// A table with more columns than this is printed in parts, each with the first column.
const MOST_COLUMNS: usize = 12;
/// The characters that go across half a page, and the most in a cell that is centred.
const HALF_A_PAGE: usize = 62;
const SHORT: usize = 9;
/// A table of more rows than this may be parted between pages, with at least a stub of it on each.
const LONG: usize = 18;
const STUB: usize = 3;
/// The size of type, and a smaller one that is used if it saves a page of a sheet that has no more than so many.
const USUAL: f32 = 9.0;
const SMALL: f32 = 8.2;
const MOST_FITTED: usize = 8;

pub(super) fn pages(press: &mut Press) -> Vec<Page> {
    let tables = press.pack.tables.iter().filter(|table| !table.rows.is_empty() || !table.text.is_empty());
    let (narrow, wide): (Vec<_>, Vec<_>) = tables.partition(|table| {
        let lengths = lengths(table);
        lengths.len() <= 2 && lengths.last().is_none_or(|&last| last <= HALF_A_PAGE / 2)
            || lengths.iter().map(|length| length + 3).sum::<usize>() <= HALF_A_PAGE
    });
    if narrow.is_empty() && wide.is_empty() {
        return Vec::new();
    }
    let usual = sheet(press, [&narrow, &wide], USUAL);
    let may_save = (2..=MOST_FITTED).contains(&usual.pages());
    let small = may_save.then(|| sheet(press, [&narrow, &wide], SMALL));
    small.filter(|small| small.pages() < usual.pages()).unwrap_or(usual).finish(press)
}

fn sheet(press: &mut Press, [narrow, wide]: [&[&LookupTable]; 2], size: f32) -> Flow {
    let accent = press.colour(None);
    let mut flow = Flow::new(press, "Reference", &press.pack.tables_note, accent);
    for (tables, columns) in [(narrow, 2), (wide, 1)].into_iter().filter(|(tables, _)| !tables.is_empty()) {
        let columns = columns.min(tables.len());
        let mut column = Column::new(column_width(press, columns), size, accent);
        tables.iter().for_each(|table| add(press, &mut column, table));
        flow.pour(&column.blocks, columns);
        flow.skip(16.0);
    }
    flow
}

/// The most characters in each column.
fn lengths(table: &LookupTable) -> Vec<usize> {
    let mut lengths = Vec::new();
    for row in table.rows.iter().chain([&table.columns]) {
        lengths.resize(lengths.len().max(row.len()), 0);
        lengths.iter_mut().zip(row).for_each(|(length, cell)| *length = cell.chars().count().max(*length));
    }
    lengths
}

fn add(press: &mut Press, column: &mut Column, table: &LookupTable) {
    let mut start = column.blocks.len();
    column.heading(press, &table.name);
    column.paragraph(press, &table.text, Font::Text);

    let count = lengths(table).len();
    for first in (1..count.max(2)).step_by(MOST_COLUMNS - 1) {
        let shown = || [0].into_iter().chain(first..count.min(first + MOST_COLUMNS - 1));
        let is_short = |index| table.rows.iter().all(|row| cell(row, index).chars().count() <= SHORT);
        // Where a row ends in words, or has only one value, the rest of it stays close to them.
        let last = shown().last().unwrap_or(0);
        let is_gathered = count == 2 || !is_short(last);
        let heading = |index| match cell(&table.columns, index) {
            label if is_gathered && index == last => Heading::left(label),
            label if index > 0 && is_short(index) => {
                Heading { grows: !is_gathered, ..Heading::centre(label) }
            }
            label => Heading { grows: !is_gathered, ..Heading::left(label) },
        };
        let font = |index| if index == 0 { Font::Bold } else { Font::Text };
        let has_values = |row: &&Vec<String>| shown().skip(1).any(|index| !cell(row, index).is_empty());
        let rows = (table.rows.iter().filter(|row| first == 1 || has_values(row)))
            .map(|row| shown().map(|index| Cell::Words(cell(row, index), font(index))).collect());
        let (headings, rows): (Vec<_>, Vec<_>) = (shown().map(heading).collect(), rows.collect());
        Ruled::new(press, column, &headings, &rows).add_all(press, column);
        column.keep_together(start);
        if rows.len() > LONG {
            let parted = column.blocks.len() - rows.len() + STUB..column.blocks.len() - STUB;
            column.blocks[parted].iter_mut().for_each(|block| block.keep = false);
        }
        start = column.blocks.len();
    }
}

fn cell(row: &[String], index: usize) -> &str {
    row.get(index).map_or("", String::as_str)
}
