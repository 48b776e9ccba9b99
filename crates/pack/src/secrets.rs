//! What would give a hidden unit away.

use std::collections::HashSet;

use sabretache_model::{Key, KindId, Thing};
use sabretache_print::{Entry, Section};
use sabretache_rosters::Scene;
use sabretache_source::grouped;

use crate::kinds::{is_quality, named_by};
use crate::units::is_hidden;

/// The troops, weapons and so on that only hidden units have, each with the seats on those units' sides.
pub(crate) fn rows(scene: &Scene) -> Vec<(String, Vec<String>)> {
    let program = scene.program();
    let (hidden, open): (Vec<Thing>, Vec<Thing>) =
        program.things(KindId::UNIT).partition(|&it| is_hidden(&scene.set_up, it));
    if hidden.is_empty() {
        return Vec::new();
    }
    let known: HashSet<Thing> = open.into_iter().flat_map(|unit| named_by(scene, unit)).collect();
    let side = |unit| program.seat_of(unit).map(|seat| program.sides[seat as usize]);
    // What is rolled for a unit is in every table, whoever has it.
    let is_telling = |it: &Thing| !known.contains(it) && !is_quality(program, it.kind);
    let secrets = hidden
        .into_iter()
        .flat_map(|unit| named_by(scene, unit).filter(is_telling).map(move |it| (it, side(unit))));
    let row = |(thing, sides): (Thing, Vec<Option<u32>>)| {
        let seats = program
            .things(KindId::SEAT)
            .filter(|seat| sides.contains(&Some(program.sides[seat.index as usize])));
        (program.name(thing).to_owned(), seats.map(|seat| program.name(seat).to_owned()).collect())
    };
    grouped(secrets).into_iter().map(row).collect()
}

/// Where a seat's hidden units stand, from the table's south-west corner, to the nearest half inch or half centimetre.
pub(crate) fn places(scene: &Scene, seat: Thing) -> Section {
    let measure = scene.program().measure;
    let half = measure.micrometres() / 2;
    let entry = |unit: Thing| {
        let at = scene.set_up.body(unit.index)?.at();
        let [east, north] = [at.x, at.y].map(|part| measure.show((i64::from(part) + half / 2) / half * half));
        Some(Entry::new(scene.name(unit), format!("{east} east, {north} north")))
    };
    let units = scene.things(seat, Key::Units).into_iter().filter(|&unit| is_hidden(&scene.set_up, unit));
    Section { heading: "Hidden".into(), entries: units.filter_map(entry).collect(), ..Section::default() }
}
