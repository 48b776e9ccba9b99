//! Counters: for each labelled yes-or-no track of a unit, for each condition, and for each objective.

use sabretache_model::{KindId, Storage, Type};
use sabretache_print::Marker;

use super::rosters::labelled;
use crate::Scene;
use crate::words::is_chosen;

/// Few units are in one state at once: a counter for every second one is enough, up to this many.
const MOST: usize = 40;

pub fn markers(scene: &Scene) -> Vec<Marker> {
    let program = scene.program();
    let mut markers = Vec::new();
    for seat in program.things(KindId::SEAT) {
        let marker = |label: &str, count: usize| Marker {
            label: label.to_owned(),
            colour: None,
            count: count.min(MOST) as u32,
            owner: Some(program.name(seat).to_owned()),
        };
        for (things, share) in [(scene.things(seat, "units"), 2), (scene.things(seat, "leaders"), 1)] {
            let fields = things.first().into_iter().flat_map(|&thing| labelled(scene, thing));
            let states =
                fields.filter(|(field, _)| field.storage == Storage::Track && field.ty == Type::Bool);
            markers.extend(
                states.filter_map(|(it, _)| Some(marker(it.label.as_ref()?, things.len().div_ceil(share)))),
            );
        }
        markers.push(marker("Held", program.things(KindId::OBJECTIVE).len()));
    }
    let conditions = program
        .things(KindId::CONDITION)
        .filter(|&it| program.declared(it).versions.iter().any(|it| is_chosen(&it.origin)));
    let count = program.unit_seats.len().div_ceil(4).clamp(1, MOST) as u32;
    markers.extend(conditions.map(|it| Marker {
        label: program.name(it).to_owned(),
        count,
        ..Marker::default()
    }));
    markers.retain(|marker| marker.count > 0);
    markers
}
