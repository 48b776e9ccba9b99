//! The sheets that are read rather than cut up, and the order of the whole pack.

pub(crate) mod blocks;
mod briefings;
mod decks;
pub(crate) mod flow;
pub(crate) mod galley;
mod labels;
mod markers;
mod packing;
mod quick;
mod reference;
mod rosters;
mod rules;
pub(crate) mod table;
mod umpire;

use sabretache_source::{Code, Diagnostic, listed};

use crate::drawing::{Drawing, Page};
use crate::press::Press;
use crate::{Sheet, Sheets, cards, map};

pub(crate) fn lay_out(press: &mut Press) -> Vec<Page> {
    let mut pages = Vec::new();
    for sheet in &press.options.sheets.0 {
        pages.extend(match sheet {
            Sheet::Umpire => umpire::pages(press),
            Sheet::Packing => packing::pages(press),
            Sheet::Labels => labels::pages(press),
            Sheet::Briefings => briefings::pages(press),
            Sheet::Map => map::pages(press),
            Sheet::Rosters => rosters::pages(press),
            Sheet::Decks => decks::pages(press),
            Sheet::Rules => rules::pages(press),
            Sheet::Quick => quick::pages(press),
            Sheet::Reference => reference::pages(press),
            Sheet::Cards => cards::pages(press),
            Sheet::Markers => markers::pages(press),
        });
    }
    if pages.is_empty() && press.diagnostics.is_empty() {
        press.diagnostics.push(nothing(press));
    }
    pages
}

/// Adds blank pages, so that fronts are on odd pages and no secret is on the back of another's sheet.
pub(crate) fn padded_for_duplex(pages: Vec<Page>) -> Vec<Page> {
    let mut padded = Vec::with_capacity(pages.len());
    for page in pages {
        if page.new_leaf && padded.len() % 2 == 1 {
            padded.push(Page::new(page.size, Drawing::default()));
        }
        padded.push(page);
    }
    padded
}

fn nothing(press: &Press) -> Diagnostic {
    let sheets = &press.options.sheets.0;
    let has_cards = press.pack.decks.iter().flat_map(|deck| &deck.cards).any(|card| card.count > 0);
    if has_cards && sheets.contains(&Sheet::Cards) {
        return Diagnostic::error(
            Code::NoChangedCards,
            "No card has changed or been added, so there is none to print.",
        )
        .help("Leave out `--changed-since` or `--cards` to print them all.");
    }
    if sheets.is_empty() || press.options.sheets == Sheets::default() {
        return Diagnostic::error(Code::NothingToPrint, "There is nothing to print.")
            .help("Declare a card, a deck or a scenario.");
    }
    let names = listed(sheets.iter().map(<&str>::from), "or");
    Diagnostic::error(Code::NothingToPrint, format!("This game has nothing to put on the {names} sheet."))
        .help("Leave out `--sheets` to print all that it has.")
}
