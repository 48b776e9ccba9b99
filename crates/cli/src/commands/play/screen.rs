//! A view and a story, as text. Each function gives whole lines.

use sabretache_model::{KindId, Program, Thing};
use sabretache_session::{Line, LineKind, PileView, Reading, SeatView, UnitView, View};

use super::map::codes;

const WIDTH: usize = 100;
/// A pile with more different cards than this is shown by its count alone, until `cards` is asked for.
const GLANCE: usize = 8;

/// Items with something between them, on as few lines as they fit on.
pub fn wrapped(items: &[String], between: &str, indent: &str) -> String {
    let (mut text, mut line) = (String::new(), String::new());
    for item in items {
        if !line.is_empty() && indent.len() + line.chars().count() + item.chars().count() > WIDTH {
            text += &format!("{indent}{}\n", std::mem::take(&mut line).trim_end());
        }
        line += &format!("{item}{between}");
    }
    match line.strip_suffix(between) {
        Some(last) => format!("{text}{indent}{last}\n"),
        None => text,
    }
}

/// `Stands 4`. A yes is just its label, and a no is left out unless it is news.
pub fn readings(tracks: &[Reading]) -> Vec<String> {
    let reading = |reading: &Reading| match reading.yes {
        Some(true) => Some(reading.label.clone()),
        Some(false) if reading.usual => None,
        Some(false) => Some(format!("Not {}", reading.label.to_lowercase())),
        None => Some(format!("{} {}", reading.label, reading.value)),
    };
    tracks.iter().filter_map(reading).collect()
}

pub fn line(program: &Program, line: &Line) -> String {
    let seat =
        line.only_to.map(|index| format!("({} only) ", program.name(Thing { kind: KindId::SEAT, index })));
    match line.kind {
        LineKind::Turn => format!("\n== {} ==\n", line.text),
        LineKind::Result => format!("\n{}\n", line.text),
        _ => format!("{}{}\n", seat.unwrap_or_default(), line.text),
    }
}

fn pile(pile: &PileView) -> Option<String> {
    let named = pile.cards.iter().map(|card| match card.count {
        1 => card.name.clone(),
        count => format!("{count} × {}", card.name),
    });
    let named = named.collect::<Vec<_>>().join(", ");
    let seen: usize = pile.cards.iter().map(|card| card.count).sum();
    match pile.count {
        Some(0) => None,
        Some(1) if seen == 1 => Some(format!("{}: {named}", pile.name)),
        Some(count) if seen == 0 || pile.cards.len() > GLANCE => Some(format!("{} {count}", pile.name)),
        Some(count) if seen == count => Some(format!("{} {count} ({named})", pile.name)),
        Some(count) => Some(format!("{} {count} (among them {named})", pile.name)),
        None => (seen > 0).then(|| format!("{} (among them {named})", pile.name)),
    }
}

/// A seat's tracks and piles.
pub fn seat(seat: &SeatView) -> String {
    holdings(&seat.name, &seat.tracks, &seat.piles)
}

fn holdings(name: &str, tracks: &[Reading], piles: &[PileView]) -> String {
    let mut items = readings(tracks);
    items.extend(piles.iter().filter_map(pile));
    let Some(first) = items.first_mut() else { return format!("{name}\n") };
    *first = format!("{name}: {first}");
    wrapped(&items, "; ", "  ").split_off(2)
}

/// What belongs to no seat and, in full, what is in force.
pub fn common(view: &View, in_full: bool) -> String {
    let has_any = !readings(&view.tracks).is_empty() || view.piles.iter().any(|it| pile(it).is_some());
    let mut text = if has_any { holdings("Shared", &view.tracks, &view.piles) } else { String::new() };
    for effect in view.in_force.iter().filter(|_| in_full) {
        let unit = effect.unit.map(|unit| &view.units[unit as usize].name);
        let whose = unit.or(effect.owner.map(|seat| &view.seats[seat as usize].name));
        let whose = whose.map(|name| format!(" ({name})")).unwrap_or_default();
        text += format!("In force: {}{whose}. {}", effect.name, effect.text).trim_end();
        text.push('\n');
    }
    text
}

pub fn status(view: &View) -> String {
    let of = view.turns.map(|turns| format!(" of {turns}")).unwrap_or_default();
    let seats: String = view.seats.iter().map(seat).collect();
    format!("{}, turn {}{of}\n{seats}{}", view.title, view.turn, common(view, true))
}

pub fn briefing(seat: &SeatView) -> String {
    seat.briefing.iter().map(|briefing| format!("Briefing for {}: {briefing}\n", seat.name)).collect()
}

/// Every card that can be seen, pile by pile, with its text.
pub fn cards(view: &View) -> String {
    let owned = view.seats.iter().flat_map(|seat| seat.piles.iter().map(|pile| (Some(&seat.name), pile)));
    let mut text = String::new();
    for (owner, pile) in owned.chain(view.piles.iter().map(|pile| (None, pile))) {
        if !pile.cards.is_empty() {
            text += &format!("{}{}\n", owner.map(|name| format!("{name}'s ")).unwrap_or_default(), pile.name);
        }
        for card in &pile.cards {
            let colon = if card.text.is_empty() { "" } else { ": " };
            text += &format!("{:>4} {}{colon}{}\n", card.count, card.name, card.text.replace('\n', " "));
        }
    }
    if text.is_empty() { "You can see no cards.\n".to_owned() } else { text }
}

/// What a unit is, and how it stands.
pub fn unit(unit: &UnitView) -> String {
    let absent = (!unit.on_table).then(|| "Off the table".to_owned());
    unit.troop.iter().cloned().chain(readings(&unit.tracks)).chain(absent).collect::<Vec<_>>().join(", ")
}

/// Each seat, with its leaders and units.
pub fn forces(view: &View, is_coded: bool) -> String {
    let width = view.units.iter().map(|unit| unit.name.chars().count()).max().unwrap_or(0).min(32);
    let (mut text, codes) = (String::new(), codes(view));
    for (index, its) in (0..).zip(&view.seats) {
        text += &seat(its);
        let leaders = view.leaders.iter().filter(|leader| leader.seat == Some(index));
        let leaders = leaders.map(|leader| match readings(&leader.tracks).join(", ") {
            readings if readings.is_empty() => leader.name.clone(),
            readings => format!("{} ({readings})", leader.name),
        });
        let mut leaders: Vec<String> = leaders.collect();
        leaders.iter_mut().take(1).for_each(|first| first.insert_str(0, "Led by "));
        text += &wrapped(&leaders, ", ", "  ");
        for (its, code) in view.units.iter().zip(&codes).filter(|(unit, _)| unit.seat == index) {
            let code = if is_coded { format!("{code:<4}") } else { String::new() };
            text += &format!("  {code}{:<width$}  {}\n", its.name, unit(its));
        }
    }
    text
}
