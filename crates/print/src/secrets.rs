//! Takes out what a seat may not see. It is done before layout, so that no sheet can leak it.

use std::borrow::Cow;
use std::collections::HashSet;

use sabretache_source::{Code, Diagnostic, fold, listed, nearest, tally};

use crate::{LookupTable, Map, Options, Pack};

/// The options with the seat that [`Options::player`] plays, and with his name as the pack gives it.
pub(crate) fn with_seat_of_player<'a>(
    pack: &Pack,
    options: &'a Options,
) -> Result<Cow<'a, Options>, Vec<Diagnostic>> {
    let Some(name) = &options.player else { return Ok(Cow::Borrowed(options)) };
    let rosters = pack
        .rosters
        .iter()
        .filter(|it| options.seat.as_ref().is_none_or(|seat| fold(seat) == fold(&it.owner)));
    let players = rosters.flat_map(|roster| {
        let commands = roster.commands.iter().map(|command| &command.player);
        commands
            .chain([&roster.player])
            .filter(|player| !player.is_empty())
            .map(|player| (player, &roster.owner))
    });
    let players = Vec::from_iter(tally(players).into_iter().map(|(player, _)| player));
    let refuse =
        |message: String, help: String| Err(vec![Diagnostic::error(Code::NoSuchSeat, message).help(help)]);
    match Vec::from_iter(players.iter().filter(|(player, _)| fold(player) == fold(name)))[..] {
        [&(player, seat)] => Ok(Cow::Owned(Options {
            player: Some(player.clone()),
            seat: Some(seat.clone()),
            ..options.clone()
        })),
        [] if players.is_empty() => refuse(
            format!("There is no player called {name:?}, since no army or command names one."),
            format!("Write this in the braces of his army or his command: player: {name:?}"),
        ),
        [] => refuse(
            format!("There is no player called {name:?}."),
            format!("Choose {}.", listed(players.iter().map(|(player, _)| format!("{player:?}")), "or")),
        ),
        _ => refuse(format!("{name} plays in more than one army."), "Say which with `--army`.".to_owned()),
    }
}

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
        seat.hidden = None;
    }
    pack.decks.retain(|deck| sees(&deck.owner));
    pack.rosters.retain(|roster| fold(&roster.owner) == reader);
    if let Some(player) = &options.player {
        pack.rosters
            .iter_mut()
            .for_each(|roster| roster.commands.retain(|it| fold(&it.player) == fold(player)));
    }
    pack.packing.retain(|list| sees(&list.owner));
    let is_kept = |(_, seats): &&(String, Vec<String>)| seats.iter().all(|seat| fold(seat) != reader);
    let kept: HashSet<String> = pack.secret_rows.iter().filter(is_kept).map(|(name, _)| fold(name)).collect();
    for table in pack.tables.iter_mut().chain(pack.quick.iter_mut().flat_map(|block| &mut block.tables)) {
        table.remove_names(|name| kept.contains(&fold(name)));
    }
    pack.markers.retain(|marker| sees(&marker.owner));
    if let Some(map) = &mut pack.map {
        for pieces in [&mut map.units, &mut map.leaders] {
            pieces.retain(|piece| !piece.hidden || piece.owner.is_some() && sees(&piece.owner));
        }
    }
    Ok(Cow::Owned(pack))
}

impl LookupTable {
    /// A row may be for several things, and goes when all of those do. A column that this leaves empty goes too,
    /// since its heading would tell what was there.
    fn remove_names(&mut self, is_secret: impl Fn(&str) -> bool) {
        let count = self.rows.len();
        self.rows.retain_mut(|row| {
            let Some(names) = row.first_mut().filter(|names| !names.is_empty()) else { return true };
            let known = names.split(", ").filter(|name| !is_secret(name) && !is_secret(names));
            *names = Vec::from_iter(known).join(", ");
            !names.is_empty()
        });
        for at in (1..self.columns.len()).rev().filter(|_| self.rows.len() < count).collect::<Vec<_>>() {
            if self.rows.iter().all(|row| row.get(at).is_some_and(String::is_empty)) {
                self.rows.iter_mut().chain([&mut self.columns]).for_each(|row| drop(row.remove(at)));
            }
        }
    }
}

/// Whether the map shows anything that some seat may not see.
pub(crate) fn on_map(map: &Map) -> bool {
    map.units.iter().chain(&map.leaders).any(|piece| piece.hidden)
}

fn unknown(pack: &Pack, name: &str) -> Diagnostic {
    let names = || pack.seats.iter().map(|seat| seat.name.as_str());
    let help = match nearest(name, names()) {
        Some(near) => format!("Did you mean {near:?}?"),
        None if pack.seats.is_empty() => "This game has none, so leave out `--army`.".to_owned(),
        None => format!("Choose {}.", listed(names().map(|name| format!("{name:?}")), "or")),
    };
    Diagnostic::error(Code::NoSuchSeat, format!("There is no army or seat called {name:?} to print for."))
        .help(help)
}
