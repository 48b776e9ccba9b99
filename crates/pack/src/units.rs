//! What the map, the rosters and a book must agree on about units and leaders.

use std::collections::{HashMap, HashSet};

use sabretache_engine::Game;
use sabretache_model::{FieldId, Key, KindId, Program, Thing};
use sabretache_rosters::{Scene, groups};
use sabretache_source::fold;

/// Each unit's number. An army counts from 1 in its roster's order, first through those that the enemy can see on the
/// table, then those that are yet to come, and then the hidden ones. So the numbers that he sees have no gaps.
pub(crate) fn numbers(scene: &Scene) -> HashMap<Thing, u32> {
    let (game, mut seen) = (&scene.set_up, HashSet::new());
    let listed =
        scene.program().things(KindId::SEAT).flat_map(|seat| groups(scene, seat)).flat_map(|it| it.units);
    let mut units: Vec<Thing> =
        listed.chain(scene.mapped(KindId::UNIT)).filter(|&it| seen.insert(it)).collect();
    units.sort_by_cached_key(|&unit| (is_hidden(game, unit), game.body(unit.index).is_none()));
    let mut counts = HashMap::new();
    let number =
        |unit| (unit, *counts.entry(game.program().seat_of(unit)).and_modify(|it| *it += 1).or_insert(1));
    units.into_iter().map(number).collect()
}

/// Whether it is left off the enemy's map.
pub(crate) fn is_hidden(game: &Game, piece: Thing) -> bool {
    let program = game.program();
    // A key that is no track, and one called `concealed`, hide a piece from the map alone.
    let is_marked = |&id: &FieldId| {
        let field = program.field(id);
        let is_named = [Key::Hidden, Key::Concealed].iter().any(|key| field.name == key.name());
        is_named && field.is_stored() && !field.hides() && game.slot(id, piece).is_yes()
    };
    game.is_hidden(piece, None) || program.kind(piece.kind).fields.iter().any(is_marked)
}

/// Whether it has a name of its own, and not one that is made from its command's.
pub(crate) fn is_named(program: &Program, thing: Thing) -> bool {
    let declared = program.declared(thing);
    declared.is_made
        || fold(program.sources.text(declared.span).trim_matches(['"', '“', '”'])) == fold(&declared.name)
}
