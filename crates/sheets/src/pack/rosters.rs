//! What each seat keeps count of: every key and track that has a `label`.

use sabretache_model::{Field, KindId, SeenBy, Storage, Thing, Type, Value};
use sabretache_print::{Command, Entry, Leader, Roster, Track, Unit};

use crate::Scene;
use crate::armies::{Group, groups};
use crate::words::{capitalised, joined};

/// How far past its starting value a seat's or the game's open-ended track is ruled.
const ROOM_TO_GAIN: i64 = 10;

/// The fields of a thing that have a label and that its owner may see, each with its value as mustered.
pub fn labelled(scene: &Scene, of: Thing) -> impl Iterator<Item = (&Field, &Value)> {
    let program = scene.program();
    program.kind(of.kind).fields.iter().filter_map(move |&id| {
        let field = program.field(id);
        let is_seen =
            field.seen_by == SeenBy::All || field.seen_by == SeenBy::Owner && program.seat_of(of).is_some();
        let is_shown =
            field.label.is_some() && is_seen && matches!(field.storage, Storage::Track | Storage::Property);
        is_shown.then(|| (field, scene.mustered.slot(id, of)))
    })
}

pub fn rosters(scene: &Scene) -> Vec<Roster> {
    let program = scene.program();
    let roster = |seat: Thing| {
        let groups = groups(scene, seat);
        let (mut values, tracks) = keeping(scene, seat);
        let plain = [("Player", "player"), ("Army list", "list")]
            .map(|(label, key)| Entry::new(label, scene.text(seat, key)));
        values.splice(..0, plain.into_iter().filter(|entry| !entry.text.is_empty()));
        let shown = groups.iter().filter(|group| group.of != seat || !group.units.is_empty());
        Roster {
            name: String::new(),
            owner: Some(program.name(seat).to_owned()),
            leader: leader(scene, &groups[0]),
            values,
            tracks,
            commands: shown.map(|group| command(scene, group)).collect(),
        }
    };
    let (values, tracks) = keeping(scene, Thing::GAME);
    let shared = Roster { name: "For everybody".into(), values, tracks, ..Roster::default() };
    let has_something =
        |it: &Roster| !(it.values.is_empty() && it.tracks.is_empty() && it.commands.is_empty());
    program.things(KindId::SEAT).map(roster).chain([shared]).filter(has_something).collect()
}

fn command(scene: &Scene, group: &Group) -> Command {
    let program = scene.program();
    let units = group.units.iter().map(|&it| unit(scene, it)).collect();
    if group.of.kind == KindId::SEAT {
        return Command { units, ..Command::default() };
    }
    let (values, tracks) = keeping(scene, group.of);
    let words = |before: &str, key| {
        Some(scene.text(group.of, key)).filter(|it| !it.is_empty()).map(|it| format!("{before} {it}"))
    };
    let notes = [words("part of", "parent"), words("played by", "player"), arrival(scene, group.of)];
    let notes =
        notes.into_iter().flatten().chain(values.iter().map(|it| format!("{} {}", it.label, it.text)));
    let (name, note) = (program.name(group.of).to_owned(), capitalised(&joined(notes, "; ")));
    Command { name, note, leader: leader(scene, group), tracks, units }
}

/// When a command comes on, unless it starts on the table.
pub fn arrival(scene: &Scene, command: Thing) -> Option<String> {
    match scene.get(command, "arrives") {
        Value::None | Value::Whole(0) => None,
        Value::Whole(turn @ 1..) if *turn <= sabretache_source::limits::TURNS as i64 => {
            Some(format!("arrives in turn {turn}"))
        }
        _ => Some("arrives when called".to_owned()),
    }
}

/// A direction or a table edge in words.
pub fn compass(scene: &Scene, direction: &Value) -> Option<String> {
    match direction {
        Value::None => None,
        Value::Whole(degrees) if degrees % 90 == 0 => {
            Some(["north", "east", "south", "west"][degrees.rem_euclid(360) as usize / 90].to_owned())
        }
        Value::Whole(degrees) => Some(format!("{degrees}°")),
        word => Some(scene.show(word)),
    }
}

fn leader(scene: &Scene, group: &Group) -> Option<Leader> {
    let leader = group.leader?;
    let values =
        labelled(scene, leader).filter(|(_, value)| !matches!(value, Value::None | Value::Bool(false)));
    let values =
        values.map(|(field, value)| Entry::new(field.label.clone().unwrap_or_default(), scene.show(value)));
    Some(Leader { name: scene.program().name(leader).to_owned(), values: values.collect() })
}

fn unit(scene: &Scene, unit: Thing) -> Unit {
    let (mut values, tracks) = keeping(scene, unit);
    values.insert(0, Entry::new("Troop", scene.text(unit, "troop")));
    Unit { name: scene.program().name(unit).to_owned(), values, tracks }
}

/// A thing's labelled fields: those that are just read, and those that are marked off.
fn keeping(scene: &Scene, of: Thing) -> (Vec<Entry>, Vec<Track>) {
    let (mut values, mut tracks) = (Vec::new(), Vec::new());
    for (field, value) in labelled(scene, of) {
        let label = field.label.clone().unwrap_or_default();
        let start = value.whole().ok();
        let is_blank = value.is_none() || matches!(value, Value::List(items) if items.is_empty());
        match (field.storage, &field.ty, &field.range) {
            (Storage::Track, Type::Bool, _) => tracks.push(Track::boxes(label, 1)),
            (Storage::Track, Type::Whole, Value::Range(ends)) => {
                let [low, high] = [0, 1].map(|end| ends[end].whole().unwrap_or(0));
                tracks.push(Track { label, low, high, start });
            }
            (Storage::Track, Type::Whole, _) => tracks.push(open_ended(label, start.unwrap_or(0), of)),
            _ if is_blank && of.kind != KindId::UNIT => {}
            _ => values.push(Entry::new(label, scene.show(value))),
        }
    }
    (values, tracks)
}

/// What a unit starts with can only be lost, and has a box each. Anything else may go up as well as down.
fn open_ended(label: String, start: i64, of: Thing) -> Track {
    match of.kind {
        KindId::UNIT if start > 0 => Track { label, low: 1, high: start, start: None },
        KindId::UNIT => Track { label, low: start, high: start.saturating_add(5), start: Some(start) },
        _ => Track { label, low: start.min(0), high: start.saturating_add(ROOM_TO_GAIN), start: Some(start) },
    }
}
