//! What each troop costs, by the game's own rule.

use std::collections::HashMap;
use std::sync::Arc;

use sabretache_bots::{Muster, start};
use sabretache_engine::Milestone;
use sabretache_model::{CoreRule, Key, KindId, Program, Thing, Value};
use sabretache_rosters::Scene;
use sabretache_source::limits;
use sabretache_syntax::quote;

use crate::write::{joining, trial_name};

/// How many times the troops are mustered, to find prices that depend on what is rolled for a unit.
const MUSTERS: u64 = 24;

/// Each price in words, which are "varies" if dice have a say in it. `link` compiles the same game with some more
/// source. A game that has no prices, or that cannot muster one unit of each troop, gives none.
pub fn price_list(
    scene: &Scene,
    troops: &[Thing],
    link: impl FnOnce(String) -> Option<Arc<Program>>,
) -> HashMap<Thing, String> {
    let program = scene.program();
    let has_room = program.things(KindId::UNIT).len() + troops.len() < limits::UNITS;
    let Some(&first) =
        troops.first().filter(|_| has_room && program.core_rule(CoreRule::UnitPoints).is_some())
    else {
        return HashMap::new();
    };
    let units =
        String::from_iter(troops.iter().map(|&troop| format!("  1 {}\n", quote(program.name(troop)))));
    let source =
        joining(scene, Some(first), |name, keys| format!("army {} {{\n{keys}{units}}}\n", quote(name)));
    link(source).and_then(|trial| prices(&trial, &trial_name(scene))).unwrap_or_default()
}

fn prices(program: &Arc<Program>, army: &str) -> Option<HashMap<Thing, String>> {
    let (army, rule) = (program.find(KindId::SEAT, army)?, program.core_rule(CoreRule::UnitPoints)?.function);
    let mut prices: HashMap<Thing, Option<Value>> = HashMap::new();
    for seed in 1..=MUSTERS {
        let (mut game, mut driver) = start(program, &Muster::seeded(seed), seed, Vec::new());
        driver.advance_to(&mut game, Milestone::Mustered).ok()?;
        for unit in program.things(KindId::UNIT).filter(|&unit| program.seat_of(unit) == Some(army.index)) {
            let price = driver.call(&mut game, rule, &[unit.into()]).ok()?;
            let known =
                prices.entry(game.get(unit, Key::Troop).thing().ok()?).or_insert_with(|| Some(price.clone()));
            known.take_if(|known| *known != price);
        }
    }
    let words = |price: Option<Value>| {
        price.map_or("varies".to_owned(), |it| sabretache_rosters::shown(program, &it))
    };
    Some(prices.into_iter().map(|(troop, price)| (troop, words(price))).collect())
}
