//! The `ruling`s that a game's rules offer its players.

use sabretache_engine::Game;
use sabretache_model::{Key, KindId, Thing, Value};
use serde::Serialize;

/// The kinds that rulings are made of.
const RULED: [KindId; 3] = [KindId::SEAT, KindId::UNIT, KindId::LEADER];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ruling {
    /// What a correction calls it.
    pub ruling: String,
    pub label: String,
    pub text: String,
    /// Whether it has a button on the table's own screen.
    pub at_hand: bool,
    /// Whether it asks for something to be worked out.
    pub worked_out: bool,
}

/// What can be said of something, as far as a seat knows. An older game has no rulings.
pub(crate) fn about(game: &Game, thing: Thing, viewer: Option<u32>) -> Vec<Ruling> {
    let program = game.program();
    let read = |offered: &Value| {
        let Value::Record(record) = offered else { return None };
        let [ruling, label, at_hand] = &record.parts[..] else { return None };
        let ruling = ruling.thing().ok()?;
        Some(Ruling {
            ruling: program.name(ruling).to_owned(),
            label: label.as_str().unwrap_or(program.name(ruling)).to_owned(),
            text: game.get(ruling, Key::Text).as_str().unwrap_or_default().to_owned(),
            at_hand: at_hand.is_yes(),
            worked_out: game.get(ruling, Key::WorkedOut).is_yes(),
        })
    };
    let viewer = Value::from(viewer.map(|index| Value::from(Thing { kind: KindId::SEAT, index })));
    let rule = program.bundled_rule("rulings_about").filter(|_| RULED.contains(&thing.kind));
    let offered = rule.and_then(|rule| game.enquire(rule, &[thing.into(), viewer])).unwrap_or_default();
    offered.items().iter().filter_map(read).collect()
}
