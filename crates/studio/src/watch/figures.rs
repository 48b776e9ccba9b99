//! How each seat stands, as labels and values.

use sabretache_session::{CardCount, PileView, Reading, View};
use sabretache_source::capitalised;
use serde_json::{Map, Value as Json};

/// A pile with more cards than this is shown by its count alone.
const GLANCE: usize = 10;

/// By each seat's number, and under `shared` for what belongs to none.
pub fn figures(view: &View) -> Map<String, Json> {
    let seats = (0..).zip(&view.seats).map(|(at, seat)| (Some(at), &seat.tracks, &seat.piles));
    let entry = |(seat, tracks, piles): (Option<u32>, &Vec<Reading>, &Vec<PileView>)| {
        let in_force = Vec::from_iter(view.in_force.iter().filter(|it| it.owner == seat).map(|it| &*it.name));
        let in_force = (!in_force.is_empty()).then(|| ("In force".to_owned(), in_force.join(", ")));
        let figures = tracks.iter().map(reading).chain(piles.iter().filter_map(pile)).chain(in_force);
        (seat.map_or("shared".to_owned(), |at| at.to_string()), Json::from_iter(figures))
    };
    seats.chain([(None, &view.tracks, &view.piles)]).map(entry).collect()
}

/// A no that is no news has no value.
fn reading(Reading { label, value, yes, usual, .. }: &Reading) -> (String, String) {
    (label.clone(), if *usual && *yes == Some(false) { String::new() } else { value.clone() })
}

fn pile(pile: &PileView) -> Option<(String, String)> {
    let (count, seen) = (pile.count?, pile.cards.iter().map(|card| card.count).sum::<usize>());
    let named = |CardCount { name, count, .. }: &CardCount| match count {
        1 => name.clone(),
        _ => format!("{count} × {name}"),
    };
    let value = match seen == count && count <= if pile.open { 1 } else { GLANCE } {
        true => Vec::from_iter(pile.cards.iter().map(named)).join(", "),
        false => count.to_string(),
    };
    Some((capitalised(&pile.name), value))
}
