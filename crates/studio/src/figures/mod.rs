//! Deck lists, odds and a balance run, all as tables.

mod balance;
mod odds;

use sabretache_rosters::{DeckList, DeckLists, Line};
use serde::Serialize;

pub use self::balance::{balance, replay};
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

pub fn decks(DeckLists(lists): DeckLists) -> Vec<Figure> {
    let row = |line: &Line| Row::plain(strings([&line.count().to_string(), &line.name, &line.sources()]));
    let table = |list: DeckList| Figure {
        title: format!("{} ({})", list.name, list.total()),
        note: list.setup.join("\n"),
        headings: strings(["", "Card", "From"]),
        rows: list.cards.iter().map(row).collect(),
    };
    lists.into_iter().map(table).collect()
}
