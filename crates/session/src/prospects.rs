//! What an order would do: its price, where it can go, and the odds of its dice. Each is found by the rules themselves, in
//! a copy of the game that holds only what the deciding seat knows.

use indexmap::IndexMap;
use sabretache_engine::{Attention, Game, Source, Stop};
use sabretache_model::{KindId, Part, Program, Storage, Thing, Value};
use serde::Serialize;

use crate::Session;
use crate::question::{declines, measured};
use crate::rolls::{Roll, Rolls};

/// How many ways the dice may fall before the odds are given up.
const MOST_WAYS: usize = 20_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Prospect {
    /// Its range and its price, in a few words each.
    pub brief: Vec<String>,
    /// Empty unless it is a move, and the rules can say where that ends.
    pub ways: Vec<Way>,
}

/// A move at one angle. Each place is a unit's corners, as in its view.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Way {
    pub turn: i64,
    pub furthest: f64,
    pub start: [[f64; 2]; 4],
    pub finish: [[f64; 2]; 4],
}

/// The exact chances of an order, if the enemy does not answer it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Odds {
    /// Its first roll, unless some other chance comes before that.
    pub roll: Option<Roll>,
    /// What that roll may come to. It is empty if the rules do not say.
    pub results: Vec<(String, f64)>,
    pub changes: Vec<Change>,
    /// The chance that anything at all becomes of its target or, if it has none, of whoever takes it.
    pub effect: f64,
}

/// Something that may become of whoever takes an order, or of its target.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    pub who: String,
    pub what: String,
    pub chance: f64,
}

impl Session {
    /// The game as the deciding seat knows it, and that seat, if it is the viewer.
    fn as_decider_knows(&self, viewer: Option<u32>) -> Option<(Game, u32)> {
        let seat = self.game().decision().map(|it| it.seat).filter(|&seat| viewer == Some(seat))?;
        Some((self.game().as_known_by(seat), seat))
    }

    fn order(&self, choice: usize) -> Option<&Value> {
        self.game().decision()?.choices.get(choice).filter(|it| it.is_action()).map(|it| &it.value)
    }

    /// One for each of some choices in the viewer's own decision.
    pub fn prospects(&self, viewer: Option<u32>, choices: &[usize]) -> Vec<Prospect> {
        let Some((game, _)) = self.as_decider_knows(viewer) else { return Vec::new() };
        let program = game.program();
        let prospect = |&choice: &usize| {
            let ask =
                |rule| game.enquire(program.bundled_rule(rule)?, std::slice::from_ref(self.order(choice)?));
            let [brief, ways] = ["order_in_brief", "ways_open"].map(|rule| ask(rule).unwrap_or_default());
            Prospect {
                brief: brief.items().iter().map(|words| program.show(words)).collect(),
                ways: ways.items().iter().filter_map(|it| way(program, it)).collect(),
            }
        };
        choices.iter().take(game.decision().map_or(0, |it| it.choices.len())).map(prospect).collect()
    }

    /// Plays a choice out under every fall of its dice. There are no odds if it has no dice, or if it would take
    /// a measurement, a card, somebody's decision or too long.
    pub fn odds(&self, viewer: Option<u32>, choice: usize) -> Option<Odds> {
        let (mut start, seat) = self.as_decider_knows(viewer)?;
        let order @ Value::Order(parts) = self.order(choice)? else { return None };
        let concerned = [parts.get(Part::Target), parts.actor()].into_iter().flat_map(Value::thing);
        let concerned: Vec<Thing> = concerned.filter(|it| it.kind.is_placed()).collect();
        start.settings_mut().attention.fill(Attention::Idle);
        start.interject(start.program().bundled_rule("rehearse")?, std::slice::from_ref(order));

        let (mut results, mut changes, mut effect) = (IndexMap::new(), IndexMap::new(), 0.0);
        let (mut agenda, mut ways, mut roll) = (vec![(start.clone(), Rolls::default(), 1.0)], 0, None);
        while let Some((mut game, mut rolls, chance)) = agenda.pop() {
            let stop = game.run().ok()?;
            Vec::from_iter(game.events()).iter().for_each(|event| rolls.hear(&game, 0, event));
            match stop {
                Stop::Chance => {
                    let size = game.chance().filter(|it| !matches!(it.source, Source::Pile(_)))?.size;
                    if ways == 0 {
                        roll = rolls.first().and_then(|cast| cast.show(&game, Some(seat)));
                    }
                    ways = Some(ways + size).filter(|&ways| ways <= MOST_WAYS)?;
                    for outcome in (0..size).rev() {
                        let mut fork = game.clone();
                        fork.resolve(outcome);
                        agenda.push((fork, rolls.clone(), chance / size as f64));
                    }
                }
                // What follows an order only if somebody wants it is no part of the order.
                Stop::Decision => {
                    let choices = &game.decision()?.choices;
                    let none = choices.iter().position(|it| declines(&game, it));
                    let none = none.filter(|_| choices.iter().any(|it| it.is_action()))?;
                    ways = Some(ways + 1).filter(|&ways| ways <= MOST_WAYS)?;
                    game.decide(none);
                    agenda.push((game, rolls, chance));
                }
                Stop::Returned(_) => {
                    *results.entry(rolls.first().and_then(|cast| cast.result.clone())).or_insert(0.0) +=
                        chance;
                    let found =
                        Vec::from_iter(concerned.iter().flat_map(|&it| changes_to(&start, &game, seat, it)));
                    if found.first().is_some_and(|(who, ..)| *who == concerned[0]) {
                        effect += chance;
                    }
                    found.into_iter().for_each(|change| *changes.entry(change).or_insert(0.0) += chance);
                }
                Stop::Measurement | Stop::Reached(_) | Stop::End(_) => return None,
            }
        }
        changes.sort_by_cached_key(|(who, field, _), _| (concerned.iter().position(|it| it == who), *field));
        let change =
            |((who, _, what), chance)| Change { who: start.program().name(who).to_owned(), what, chance };
        let results: Option<Vec<_>> =
            results.into_iter().map(|(words, chance)| Some((words?, chance))).collect();
        let is_left_to_chance = |it: &Change| {
            it.chance < 1.0 - 1e-9 || concerned.len() > 1 && it.who == start.program().name(concerned[0])
        };
        let changes = changes.into_iter().map(change).filter(is_left_to_chance).collect();
        (ways > 1).then(|| Odds { roll, results: results.unwrap_or_default(), changes, effect })
    }
}

/// How a thing's labelled tracks differ between two games, each with its place among the tracks.
fn changes_to(before: &Game, after: &Game, seat: u32, of: Thing) -> Vec<(Thing, u32, String)> {
    let program = before.program();
    let change = |&id| {
        let (field, was, now) = (program.field(id), before.slot(id, of), after.slot(id, of));
        let is_shown = field.storage == Storage::Track && was != now && after.knows(seat, id, of);
        let label = field.label.as_ref().filter(|_| is_shown)?;
        let words = match now {
            Value::Bool(true) => label.clone(),
            Value::Bool(false) => format!("Not {}", label.to_lowercase()),
            _ => format!("{label} {} → {}", program.show(was), program.show(now)),
        };
        Some((of, id.0, words))
    };
    let is_piece = matches!(of.kind, KindId::UNIT | KindId::LEADER | KindId::TERRAIN);
    program.kind(of.kind).fields.iter().filter(|_| is_piece).filter_map(change).collect()
}

fn way(program: &Program, value: &Value) -> Option<Way> {
    let Value::Record(record) = value else { return None };
    let [turn, furthest, Value::Footprint(start), Value::Footprint(finish)] = &record.parts[..] else {
        return None;
    };
    let [start, finish] = [start, finish]
        .map(|it| it.body.corners().map(|at| [at.x, at.y].map(|part| measured(program, part.into()))));
    Some(Way {
        turn: turn.whole().ok()?,
        furthest: measured(program, furthest.length().ok()?),
        start,
        finish,
    })
}
