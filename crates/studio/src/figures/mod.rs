//! Odds and a balance run, as tables.

mod balance;
mod odds;

use serde::Serialize;

pub use self::balance::{balance, replay, replay_page};
pub use self::odds::{odds, subjects};

#[derive(Serialize)]
pub struct Figure {
    title: String,
    note: String,
    headings: Vec<String>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    cells: Vec<String>,
    /// The length of its bar, if it has one.
    share: Option<f64>,
}

impl Row {
    fn plain(cells: Vec<String>) -> Row {
        Row { cells, share: None }
    }
}

fn strings<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(str::to_owned).into()
}
