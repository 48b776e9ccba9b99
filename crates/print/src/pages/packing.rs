//! The figures and terrain to bring, with a box to tick for each line.

use super::blocks::Column;
use super::flow::{Flow, column_width};
use super::table::{Cell, Heading, Ruled};
use crate::drawing::Page;
use crate::fonts::Font;
use crate::press::Press;
use crate::{Checklist, Track};

pub(super) fn pages(press: &mut Press) -> Vec<Page> {
    let (lists, accent) = (&press.pack.packing, press.colour(None));
    if lists.is_empty() {
        return Vec::new();
    }
    let mut flow = Flow::new(press, "What to Pack", "", accent);
    let mut column = Column::new(column_width(press, 1), 10.0, accent);
    for Checklist { owner, table } in lists {
        let start = column.blocks.len();
        column.colour = press.colour(owner.as_deref()).legible();
        column.heading(press, &table.name);
        let is_short = |at: usize| table.rows.iter().all(|row| row[at].chars().count() <= 5);
        let heading = |(at, label): (usize, _)| {
            if at > 0 && is_short(at) { Heading::centre(label) } else { Heading::left(label) }
        };
        let headings = [Heading::left("").tight()]
            .into_iter()
            .chain(table.columns.iter().map(String::as_str).enumerate().map(heading));
        let rows = table.rows.iter().map(|row| {
            let cells = row
                .iter()
                .enumerate()
                .map(|(at, cell)| Cell::Words(cell, if at == 0 { Font::Bold } else { Font::Text }));
            [Cell::Boxes(Track::boxes("", 1))].into_iter().chain(cells).collect()
        });
        Ruled::new(press, &column, &Vec::from_iter(headings), &Vec::from_iter(rows))
            .add_all(press, &mut column);
        column.keep_together(start);
    }
    flow.pour(&column.blocks, 1);
    flow.finish(press)
}
