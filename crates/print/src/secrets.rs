//! Takes out what a seat may not see. It is done before layout, so that no sheet can leak it.

use std::borrow::Cow;

use sabretache_source::{Diagnostic, fold, listed, nearest};

use crate::{Map, Options, Pack};

/// The pack as [`Options::seat`] may see it.
pub fn visible<'a>(pack: &'a Pack, options: &Options) -> Result<Cow<'a, Pack>, Vec<Diagnostic>> {
    let Some(name) = &options.seat else { return Ok(Cow::Borrowed(pack)) };
    let reader = fold(name);
    if pack.seats.iter().all(|seat| fold(&seat.name) != reader) {
        return Err(vec![unknown(pack, name)]);
    }
    let sees = |owner: &Option<String>| owner.as_ref().is_none_or(|owner| fold(owner) == reader);

    let mut pack = pack.clone();
    for seat in pack.seats.iter_mut().filter(|seat| fold(&seat.name) != reader) {
        seat.briefing.clear();
        seat.secrets.clear();
    }
    pack.decks.retain(|deck| sees(&deck.owner));
    pack.rosters.retain(|roster| sees(&roster.owner));
    pack.rules.retain(|rule| sees(&rule.secret_to));
    pack.tables.retain(|table| sees(&table.secret_to));
    pack.markers.retain(|marker| sees(&marker.owner));
    if let Some(map) = &mut pack.map {
        map.terrain.retain(|terrain| sees(&terrain.secret_to));
        for areas in [&mut map.objectives, &mut map.zones] {
            areas.retain(|area| sees(&area.secret_to));
        }
        for pieces in [&mut map.units, &mut map.leaders] {
            pieces.retain(|piece| !piece.hidden || piece.owner.is_some() && sees(&piece.owner));
        }
    }
    Ok(Cow::Owned(pack))
}

/// Whether the map shows anything that some seat may not see.
pub fn on_map(map: &Map) -> bool {
    map.terrain.iter().any(|terrain| terrain.secret_to.is_some())
        || map.objectives.iter().chain(&map.zones).any(|area| area.secret_to.is_some())
        || map.units.iter().chain(&map.leaders).any(|piece| piece.hidden)
}

fn unknown(pack: &Pack, name: &str) -> Diagnostic {
    let names = || pack.seats.iter().map(|seat| seat.name.as_str());
    let help = match nearest(name, names()) {
        Some(near) => format!("Did you mean {near:?}?"),
        None if pack.seats.is_empty() => "This game has none, so leave out `--army`.".to_owned(),
        None => format!("Choose {}.", listed(names().map(|name| format!("{name:?}")), "or")),
    };
    Diagnostic::error("no-such-seat", format!("There is no army or seat called {name:?} to print for."))
        .help(help)
}
