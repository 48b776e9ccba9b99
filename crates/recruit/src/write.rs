//! A draft as source: for its trial, and for its author.

use sabretache_engine::Game;
use sabretache_model::{Key, KindId, Thing};
use sabretache_rosters::Scene;
use sabretache_source::{Diagnostic, joined, tally};
use sabretache_syntax::quote;

use crate::{Draft, Size};

/// About how many units go in one command.
const COMMAND: usize = 6;

/// A name that no seat has.
pub(crate) fn trial_name(scene: &Scene) -> String {
    let mut names = (1..).map(|number| format!("Recruits {number}"));
    names.find(|name| scene.program().find(KindId::SEAT, name).is_none()).unwrap_or_default()
}

/// An army as it joins the game for a trial, on the first side. `army` writes it, given its name and some keys. With
/// no other side it is given a foe, of one unit of a troop.
pub(crate) fn joining(
    scene: &Scene,
    troop: Option<Thing>,
    army: impl FnOnce(&str, &str) -> String,
) -> String {
    let (program, name) = (scene.program(), trial_name(scene));
    let mut seats: Vec<&str> = program.things(KindId::SEAT).map(|seat| program.name(seat)).collect();
    let first = program.things(KindId::SEAT).next();
    let side = first.map(|seat| format!("  side: {}\n", quote(&scene.text(seat, Key::Side))));
    let mut source = army(&name, &side.unwrap_or_default());
    seats.push(&name);
    if let (None, Some(troop)) = (first, troop) {
        source += &format!("army Foe {{ 1 {} }}\n", quote(program.name(troop)));
        seats.push("Foe");
    }
    if !program.declared(Thing::SCENARIO).versions.is_empty() {
        let armies = joined(seats.into_iter().map(quote), ", ");
        source += &format!("amend scenario {} {{ armies: {armies} }}\n", quote(program.title()));
    }
    source
}

impl Draft<'_> {
    pub(crate) fn on_trial(&self, counts: &[i64]) -> String {
        joining(self.scene, self.things.first().copied(), |name, keys| self.source(name, keys, counts))
    }

    pub(crate) fn is_about_recruit(&self, game: &Game, fault: &Diagnostic) -> bool {
        let program = game.program();
        let file =
            program.find(KindId::SEAT, &trial_name(self.scene)).map(|seat| program.declared(seat).span.file);
        fault.labels.iter().any(|label| Some(label.span.file) == file)
    }

    pub(crate) fn source(&self, name: &str, keys: &str, counts: &[i64]) -> String {
        let program = self.scene.program();
        let mut units: Vec<Thing> = self
            .things
            .iter()
            .zip(counts)
            .flat_map(|(&it, &n)| std::iter::repeat_n(it, n as usize))
            .collect();
        units.sort();
        let lines = |units: &[Thing], indent: &str| -> String {
            tally(units)
                .into_iter()
                .map(|(&troop, n)| format!("{indent}{n} {}\n", quote(program.name(troop))))
                .collect()
        };
        let leaders = self.scene.get(self.list, Key::SubCommanders).whole().unwrap_or(0).max(0) as usize;
        let commands = units.len().div_ceil(COMMAND).min(leaders);
        let command = |at: usize| {
            let own = &units[units.len() * at / commands..units.len() * (at + 1) / commands];
            format!("  command \"Command {}\" {{\n{}  }}\n", at + 1, lines(own, "    "))
        };
        let body = if commands < 2 { lines(&units, "  ") } else { (0..commands).map(command).collect() };
        let points = if let Size::Points(points) = &self.size {
            format!("  points: {}\n", program.show(points))
        } else {
            String::new()
        };
        format!(
            "army {} {{\n  list: {}\n{points}{keys}{body}}}\n",
            quote(name),
            quote(program.name(self.list))
        )
    }
}
