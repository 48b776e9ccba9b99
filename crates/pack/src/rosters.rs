//! What each seat keeps count of: every key and track that has a `label`.

use std::collections::HashMap;

use sabretache_model::{Field, Key, KindId, SeenBy, Storage, Thing, Type, Value};
use sabretache_print::{Command, Entry, Leader, Roster, Track, Unit};
use sabretache_rosters::{Group, Scene, groups, is_chosen, labelled, marks};
use sabretache_source::{capitalised, joined};

/// How far past its starting value a track with no stated end is ruled.
const ROOM_TO_GAIN: i64 = 10;
/// The same for one that starts from nothing.
const ROOM_TO_COUNT: i64 = 20;
/// A range that is wider than this is only a guard against slips, and says nothing of the boxes needed.
const WIDEST_RANGE: i64 = 100;

pub(crate) fn rosters(scene: &Scene) -> Vec<Roster> {
    let (program, numbers) = (scene.program(), crate::units::numbers(scene));
    let roster = |seat: Thing| {
        let groups = groups(scene, seat);
        let (mut values, mut tracks) = keeping(scene, seat);
        let (shared_values, shared_tracks) = keeping(scene, Thing::GAME);
        values.extend(shared_values);
        tracks.extend(shared_tracks);
        let plain = [("Player", Key::Player), ("Army list", Key::List)]
            .map(|(label, key)| Entry::new(label, scene.text(seat, key)));
        values.splice(..0, plain.into_iter().filter(|entry| !entry.text.is_empty()));
        let shown = groups.iter().filter(|group| group.of != seat || !group.units.is_empty());
        Roster {
            owner: program.name(seat).to_owned(),
            player: scene.text(seat, Key::Player),
            is_secret: labelled(scene, seat).any(|(field, _)| field.seen_by != SeenBy::All),
            leader: leader(scene, &groups[0]),
            values,
            tracks,
            commands: shown.map(|group| command(scene, group, &numbers)).collect(),
        }
    };

    let has_something =
        |it: &Roster| !(it.values.is_empty() && it.tracks.is_empty() && it.commands.is_empty());
    program.things(KindId::SEAT).map(roster).filter(has_something).collect()
}

fn command(scene: &Scene, group: &Group, numbers: &HashMap<Thing, u32>) -> Command {
    let program = scene.program();
    let units =
        group.units.iter().map(|&it| Unit { number: numbers.get(&it).copied(), ..unit(scene, it) }).collect();
    if group.of.kind == KindId::SEAT {
        return Command { units, player: player(scene, group.of), ..Command::default() };
    }
    let (values, tracks) = keeping(scene, group.of);
    let words = |before: &str, key| {
        Some(scene.text(group.of, key)).filter(|it| !it.is_empty()).map(|it| format!("{before} {it}"))
    };
    let notes = [words("part of", Key::Parent), words("played by", Key::Player), arrival(scene, group.of)];
    let notes =
        notes.into_iter().flatten().chain(values.iter().map(|it| format!("{} {}", it.label, it.text)));
    let (name, note) = (program.name(group.of).to_owned(), capitalised(&joined(notes, "; ")));
    Command { name, player: player(scene, group.of), note, leader: leader(scene, group), tracks, units }
}

/// Whoever plays a command or, if it names nobody, what it is a part of.
fn player(scene: &Scene, of: Thing) -> String {
    let outwards = std::iter::successors(Some(of), |&it| scene.program().declared(it).within);
    outwards.map(|it| scene.text(it, Key::Player)).find(|player| !player.is_empty()).unwrap_or_default()
}

/// `3/4/7/10"`: where each band of its weapon's range ends. Two are `1, 2"`, which cannot be taken for a fraction.
fn ranges(scene: &Scene, unit: Thing) -> String {
    let weapon = scene.things(unit, Key::Weapon).pop();
    let Some((last, others)) = weapon.and_then(|it| scene.get(it, Key::Ranges).items().split_last()) else {
        return String::new();
    };
    let bare = others.iter().flat_map(Value::length).map(|end| scene.program().measure.number(end));
    joined(bare.chain([scene.show(last)]), if others.len() == 1 { ", " } else { "/" })
}

/// Its dice, each under as little of its label as tells it from the others.
fn dice(scene: &Scene, unit: Thing) -> Vec<Entry> {
    let all = Vec::from_iter(labelled(scene, unit).filter(|(field, _)| field.ty == Type::Die));
    let start = |field: &Field, letters| String::from_iter(field.heading().chars().take(letters));
    let entry = |&(field, die): &(&Field, &Value)| {
        let is_enough = |&letters: &usize| {
            all.iter().filter(|(it, _)| start(it, letters) == start(field, letters)).count() == 1
        };
        Entry::new(start(field, (1..4).find(is_enough).unwrap_or(4)), scene.show(die))
    };
    all.iter().filter(|(_, die)| !die.is_none()).map(entry).collect()
}

/// When a command comes on, unless it starts on the table.
pub(crate) fn arrival(scene: &Scene, command: Thing) -> Option<String> {
    match scene.get(command, Key::Arrives) {
        Value::None | Value::Whole(0) => None,
        Value::Whole(turn @ 1..) if *turn <= sabretache_source::limits::TURNS as i64 => {
            Some(format!("arrives in turn {turn}"))
        }
        _ => Some("arrives when called".to_owned()),
    }
}

fn leader(scene: &Scene, group: &Group) -> Option<Leader> {
    let values =
        marks(scene, group.leader?).into_iter().map(|(label, text)| Entry::new(label, text)).collect();
    let rank = if group.of.kind == KindId::SEAT { "Commander-in-chief" } else { "Leader" };
    let rank = (!crate::units::is_named(scene.program(), group.leader?)).then_some(rank);
    Some(Leader { name: scene.program().name(group.leader?).to_owned(), rank, values })
}

fn unit(scene: &Scene, unit: Thing) -> Unit {
    let (mut values, tracks) = keeping(scene, unit);
    let plain = |(label, key)| Entry::new(label, scene.text(unit, key));
    let is_new = |&(label, key): &(&str, Key)| {
        scene.program().find_field(unit.kind, key).is_some()
            && values.iter().all(|other| other.label != label)
    };
    let extra: Vec<Entry> =
        [("Weapon", Key::Weapon), ("Move", Key::Move)].into_iter().filter(is_new).map(plain).collect();
    values.splice(..0, extra);
    if let Some(weapon) = values.iter_mut().find(|it| it.label == "Weapon") {
        weapon.text = joined([&weapon.text, &ranges(scene, unit)], " ");
    }
    // A counted unit is named after its command, which already heads its rows.
    let program = scene.program();
    let command = program.declared(unit).within.filter(|within| within.kind == KindId::COMMAND);
    let short = command.and_then(|it| program.name(unit).strip_prefix(program.name(it))?.strip_prefix(' '));
    let troop = scene.text(unit, Key::Troop);
    let name = short.filter(|short| short.starts_with(&troop)).unwrap_or(program.name(unit)).to_owned();
    let troop = if crate::units::is_named(program, unit) && name != troop { troop } else { String::new() };
    let frontage =
        scene.get(unit, Key::Frontage).length().ok().map(|micrometres| micrometres as f32 / 1000.0);
    Unit { name, troop, values, dice: dice(scene, unit), frontage, tracks, number: None }
}

/// A thing's labelled fields: those that are just read, and those that are marked off.
fn keeping(scene: &Scene, of: Thing) -> (Vec<Entry>, Vec<Track>) {
    let (mut values, mut tracks) = (Vec::new(), Vec::new());
    for (field, value) in labelled(scene, of) {
        let label = field.label.clone().unwrap_or_default();
        let text = scene.show(value);
        match (field.storage, &field.ty) {
            _ if text.is_empty() && of.kind != KindId::UNIT => {}
            // What the game keeps for everybody is part of the play of the moment, unless it has a scale.
            _ if of == Thing::GAME && field.range.is_none() && !is_chosen(&field.origin) => {}
            // The game's own states have markers, and too many columns would leave no room for names.
            (Storage::Track, Type::Bool) if of.kind == KindId::UNIT && !is_chosen(&field.origin) => {}
            (Storage::Track, Type::Bool) => tracks.push(Track::boxes(label, 1)),
            (Storage::Track, Type::Whole) => tracks.push(Track { label, ..track(scene, of, field, value) }),
            _ => values.push(Entry::new(label, text)),
        }
    }
    (values, tracks)
}

/// A track runs over its range, or up to its `full_` namesake. Failing those, there is some room for it to grow.
fn track(scene: &Scene, of: Thing, field: &Field, value: &Value) -> Track {
    let start = value.whole().unwrap_or(0);
    let range = match &field.range {
        Value::Range(ends) => ends[0].whole().ok().zip(ends[1].whole().ok()),
        _ => None,
    };
    let full = scene.program().ceiling(field).and_then(|it| scene.mustered.slot(it, of).whole().ok());
    let room = match of.kind {
        KindId::UNIT => ROOM_TO_GAIN / 2,
        _ if start == 0 => ROOM_TO_COUNT,
        _ => ROOM_TO_GAIN,
    };
    match (range.filter(|(low, high)| high.saturating_sub(*low) <= WIDEST_RANGE), full) {
        (Some((low, high)), _) => Track { low, high, start: Some(start), ..Track::default() },
        (_, Some(high)) if start < high => Track { low: 1, high, start: Some(start), ..Track::default() },
        (_, Some(high)) => Track { low: 1, high, ..Track::default() },
        _ => Track {
            low: start.min(0),
            high: start.saturating_add(room),
            start: Some(start),
            ..Track::default()
        },
    }
}
