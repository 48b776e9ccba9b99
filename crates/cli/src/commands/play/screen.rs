//! A view and a story, as text. Each function gives whole lines.

use sabretache_model::{KindId, Program, Thing};
use sabretache_session::{LeaderView, Line, LineKind, PileView, Reading, SeatView, UnitView, View};

use super::map::codes;

const WIDTH: usize = 100;
/// A pile with more different cards than this is shown by its count alone, as an open one is.
const GLANCE: usize = 12;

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

/// `Stands 4`. A yes is just its label, and a no or a nought is left out unless it is news.
pub fn readings(tracks: &[Reading]) -> Vec<String> {
    let reading = |reading: &Reading| match reading.yes {
        Some(true) => Some(reading.label.clone()),
        Some(false) if reading.usual => None,
        Some(false) => Some(format!("Not {}", reading.label.to_lowercase())),
        None if reading.usual && reading.value == "0" => None,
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
        Some(count) if seen == 0 || pile.open || pile.cards.len() > GLANCE => {
            Some(format!("{} {count}", pile.name))
        }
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
    let waiting: String = view.seats.iter().map(waiting).collect();
    format!("{}, turn {}{of}\n{seats}{}{waiting}", view.title, view.turn, common(view, true))
}

fn waiting(seat: &SeatView) -> String {
    seat.waiting
        .iter()
        .map(|plan| format!("Still to come for {}: {}. {}\n", seat.name, plan.name, plan.text))
        .collect()
}

pub fn briefing(seat: &SeatView) -> String {
    seat.briefing
        .iter()
        .map(|briefing| format!("Briefing for {}: {briefing}\n", seat.name))
        .collect::<String>()
        + &waiting(seat)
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
    let values =
        unit.tracks.iter().filter(|it| it.yes.is_none()).map(|it| format!("{} {}", it.label, it.value));
    let items: Vec<String> = [unit.name.clone()].into_iter().chain(values).chain(remarks(unit)).collect();
    wrapped(&items, ", ", "  ").split_off(2)
}

/// What is out of the ordinary about a unit.
fn remarks(unit: &UnitView) -> Vec<String> {
    let unusual: Vec<Reading> =
        unit.tracks.iter().filter(|it| it.yes.is_some() && !it.usual).cloned().collect();
    readings(&unusual).into_iter().chain((!unit.on_table).then(|| "Off the table".to_owned())).collect()
}

/// Each seat, with its leaders and a table of its units.
pub fn forces(view: &View, is_coded: bool) -> String {
    let (mut text, codes) = (String::new(), codes(view));
    for (index, its) in (0..).zip(&view.seats) {
        let leaders = view.leaders.iter().filter(|leader| leader.seat == Some(index));
        let mut leaders: Vec<String> = leaders.map(leader).collect();
        leaders.iter_mut().take(1).for_each(|first| first.insert_str(0, "Led by "));
        let units = view.units.iter().zip(&codes).filter(|(unit, _)| unit.seat == index);
        let named = |(unit, code)| (if is_coded { format!("{code:<4}") } else { String::new() }, unit);
        let units: Vec<(String, &UnitView)> = units.map(named).collect();
        text += &(seat(its) + &wrapped(&leaders, ", ", "  ") + &roster(&units));
    }
    text
}

fn leader(leader: &LeaderView) -> String {
    match readings(&leader.tracks).join(", ") {
        readings if readings.is_empty() => leader.name.clone(),
        readings => format!("{} ({readings})", leader.name),
    }
}

/// A row for each unit, after its code, and a column for each label.
fn roster(units: &[(String, &UnitView)]) -> String {
    let mut labels: Vec<&str> = Vec::new();
    for (_, unit) in units {
        let mut after = 0;
        for label in unit.tracks.iter().filter(|it| it.yes.is_none()).map(|it| &*it.label) {
            after = 1 + labels.iter().position(|known| *known == label).unwrap_or_else(|| {
                labels.insert(after, label);
                after
            });
        }
    }
    let row = |(_, unit): &(String, &UnitView)| {
        let value = |label: &&str| {
            unit.tracks.iter().find(|it| it.label == *label).map_or("-", |it| &it.value).to_owned()
        };
        let values = labels.iter().map(value);
        [unit.name.clone()].into_iter().chain(values).chain([remarks(unit).join(", ")]).collect()
    };
    let heading = [""].iter().chain(&labels).map(|label| label.to_string()).collect();
    let rows: Vec<Vec<String>> = [heading].into_iter().chain(units.iter().map(row)).collect();
    let margin = " ".repeat(units.first().map_or(0, |(code, _)| code.len()));
    let codes = [&margin].into_iter().chain(units.iter().map(|(code, _)| code));
    let lines = codes.zip(sabretache_formats::aligned_by(&rows, |_| false));
    lines.skip(labels.is_empty().into()).map(|(code, line)| format!("  {code}{line}\n")).collect()
}
