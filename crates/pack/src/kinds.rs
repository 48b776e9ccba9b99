//! A table of keys for troops, and for each kind that a game declares, such as its weapons or formations.

use std::collections::HashSet;

use sabretache_model::{FieldId, Key, KindId, Program, SeenBy, Thing, Type, Value};
use sabretache_print::LookupTable;
use sabretache_rosters::Scene;
use sabretache_source::heading;

use crate::reference::table;

/// A key with a cell of more characters than this has a table to itself.
const LONGEST_CELL: usize = 36;

/// Only what the game's units, leaders and terrain have, or may take, is listed.
pub(crate) fn tables(scene: &Scene) -> Vec<LookupTable> {
    let program = scene.program();
    let mut used: HashSet<Thing> = HashSet::new();
    for thing in
        [KindId::UNIT, KindId::LEADER, KindId::TERRAIN].into_iter().flat_map(|kind| program.things(kind))
    {
        let keys = stored(program, thing.kind).filter(|&id| !program.field(id).built_in);
        let values = keys.map(|id| scene.mustered.slot(id, thing));
        used.extend(values.flat_map(|value| value.items().iter().chain([value])).flat_map(Value::thing));
    }
    let each = |kind: KindId| {
        // What a seat has rolled is its own affair, so every quality is listed.
        let is_quality =
            program.fields.iter().any(|it| it.ty == Type::Thing(kind) && it.name == Key::Quality.name());
        let things = program.things(kind).filter(|it| used.contains(it) || is_quality && !used.is_empty());
        of_kind(scene, kind, &things.collect::<Vec<_>>())
    };
    program.kind_ids().filter(|&kind| has_table(kind)).flat_map(each).collect()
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
            && [Key::Text, Key::Source, Key::Image, Key::Look].iter().all(|key| key.name() != field.name)
            && field.seen_by == SeenBy::All
    };
    let is_long = |&id: &FieldId| things.iter().any(|&it| cell(scene, id, it).chars().count() > LONGEST_CELL);
    let (long, short): (Vec<FieldId>, Vec<FieldId>) =
        stored(program, kind).filter(is_given).partition(is_long);
    let name = heading(&program.kind(kind).name);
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

/// A whole number that is usually nought counts steps up or down, and so has a sign.
pub(crate) fn cell(scene: &Scene, field: FieldId, of: Thing) -> String {
    match (scene.mustered.slot(field, of), &scene.program().field(field).default) {
        (Value::Whole(0), Value::Whole(0)) | (Value::Bool(false), Value::Bool(false)) => String::new(),
        (Value::Whole(steps), Value::Whole(0)) => format!("{steps:+}").replace('-', "−"),
        (value, _) => scene.show(value).replace('_', " "),
    }
}
