//! A table of keys for troops, and for each kind that a game declares, such as its weapons or formations.

use std::collections::HashSet;

use sabretache_model::{Field, FieldId, Key, KindId, Program, SeenBy, Thing, Type, Value};
use sabretache_print::LookupTable;
use sabretache_rosters::Scene;
use sabretache_source::heading;

use crate::map::is_for_the_map;
use crate::reference::{Wanted, headings, table};
use crate::titles::plural;

/// A key with a cell of more characters than this has a table to itself.
const LONGEST_CELL: usize = 36;

/// Only what the game's units, leaders and terrain have, or may take, is listed. With no armies, it is what is `wanted`.
pub(crate) fn tables(scene: &Scene, wanted: Wanted) -> Vec<LookupTable> {
    let program = scene.program();
    let (special, plain): (Vec<Thing>, Vec<Thing>) =
        program.things(KindId::TERRAIN).partition(|&it| is_special(scene, it));
    let holders = program.things(KindId::UNIT).chain(program.things(KindId::LEADER)).chain(plain);
    let used: HashSet<Thing> = holders.flat_map(|it| named_by(scene, it)).collect();
    let is_held = |kind| {
        [KindId::UNIT, KindId::TERRAIN]
            .into_iter()
            .any(|it| stored(program, it).any(|id| holds(program.field(id), kind)))
    };
    let each = |kind: KindId| {
        let is_listed = |it: &Thing| match program.sides.is_empty() {
            true => is_held(kind) && wanted(&program.declared(*it).versions),
            // What a seat has rolled is its own affair, so every quality is listed.
            false => used.contains(it) || is_quality(program, kind) && !used.is_empty(),
        };
        of_kind(scene, kind, &Vec::from_iter(program.things(kind).filter(is_listed)))
    };
    let mut tables = Vec::from_iter(program.kind_ids().filter(|&kind| has_table(kind)).flat_map(each));
    let row = |&it: &Thing| {
        let [kind, class, tags] = [Key::Kind, Key::Class, Key::Tags]
            .map(|key| scene.show(scene.checked.get(it, key)).replace('_', " "));
        vec![program.name(it).to_owned(), heading(&kind), class, tags]
    };
    tables.push(table(
        "Terrain with its own class",
        &headings(["", "Kind", "Class", "Tags"]),
        special.iter().map(row).collect(),
    ));
    tables
}

/// Whether everybody knows a feature to be of another class than its kind.
fn is_special(scene: &Scene, feature: Thing) -> bool {
    let is_known = scene
        .program()
        .find_field(feature.kind, Key::Class)
        .is_some_and(|it| scene.program().field(it).seen_by == SeenBy::All);
    is_known
        && scene
            .things(feature, Key::Kind)
            .iter()
            .any(|&kind| scene.get(kind, Key::Class) != scene.checked.get(feature, Key::Class))
}

/// The things that its keys name.
pub(crate) fn named_by(scene: &Scene, of: Thing) -> impl Iterator<Item = Thing> {
    let program = scene.program();
    let values = stored(program, of.kind)
        .filter(|&id| !program.field(id).built_in)
        .map(move |id| scene.mustered.slot(id, of));
    values.flat_map(|value| value.items().iter().chain([value])).flat_map(Value::thing)
}

/// Whether it is a key that names one or more things of a kind.
pub(crate) fn holds(key: &Field, kind: KindId) -> bool {
    let item = if let Type::List(item) = &key.ty { item } else { &key.ty };
    !key.built_in && *item == Type::Thing(kind)
}

pub(crate) fn is_quality(program: &Program, kind: KindId) -> bool {
    program.fields.iter().any(|it| it.ty == Type::Thing(kind) && it.name == Key::Quality.name())
}

pub(crate) fn has_table(kind: KindId) -> bool {
    kind == KindId::TROOP || usize::from(kind.0) >= KindId::BUILT_IN.len()
}

pub(crate) fn stored(program: &Program, kind: KindId) -> impl Iterator<Item = FieldId> {
    program.kind(kind).fields.iter().copied().filter(|&id| program.field(id).is_stored())
}

pub(crate) fn of_kind(scene: &Scene, kind: KindId, things: &[Thing]) -> Vec<LookupTable> {
    let program = scene.program();
    let is_given = |&id: &FieldId| {
        let field = program.field(id);
        let is_written = things.iter().any(|thing| program.keys.contains_key(&(id, thing.index)));
        is_written
            && [Key::Text, Key::Source, Key::Image].iter().all(|key| key.name() != field.name)
            && !is_for_the_map(program, field)
            && field.seen_by == SeenBy::All
    };
    let is_long = |&id: &FieldId| things.iter().any(|&it| cell(scene, id, it).chars().count() > LONGEST_CELL);
    let (long, short): (Vec<FieldId>, Vec<FieldId>) =
        stored(program, kind).filter(is_given).partition(is_long);
    let name = plural(&program.kind(kind).name);
    let label = |&id: &FieldId| program.field(id).heading();
    let with_keys = |title: String, keys: &[FieldId]| {
        let row = |&thing: &Thing| {
            [heading(program.name(thing))]
                .into_iter()
                .chain(keys.iter().map(|&id| cell(scene, id, thing)))
                .collect()
        };
        let columns: Vec<String> = [String::new()].into_iter().chain(keys.iter().map(label)).collect();
        table(&title, &columns, things.iter().map(row).collect())
    };
    let apart =
        long.iter().map(|id| with_keys(format!("{} by {}", label(id), program.kind(kind).name), &[*id]));
    (!short.is_empty()).then(|| with_keys(name, &short)).into_iter().chain(apart).collect()
}

/// A whole number that is usually nought counts steps up or down, and so has a sign. A quarter is shown as a third is.
pub(crate) fn cell(scene: &Scene, field: FieldId, of: Thing) -> String {
    match (scene.mustered.slot(field, of), &scene.program().field(field).default) {
        (Value::Whole(0), Value::Whole(0)) | (Value::Bool(false), Value::Bool(false)) => String::new(),
        (Value::Length(0), Value::Length(0)) => String::new(),
        (&Value::Fraction { top, bottom: bottom @ 2..10 }, _) if (1..bottom.into()).contains(&top) => {
            format!("{top}/{bottom}")
        }
        (Value::Whole(steps), Value::Whole(0)) => format!("{steps:+}").replace('-', "−"),
        (value, _) => scene.show(value).replace('_', " "),
    }
}
