//! Saved games.
//!
//! Every later release must open these. So what a step or a state is written as may be added to, but not changed.

use std::sync::Arc;

use sabretache_engine::{Description, RuntimeError};
use sabretache_model::Program;
use sabretache_source::{Code, Diagnostic};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::record::Step;
use crate::{Mode, Session, Setup, Status};

/// The latest. It has corrections and play with cards only, and a game that has neither is saved in format 1.
const FORMAT: u64 = 2;
const KIND: &str = "saved game";

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Save {
    kind: String,
    format: u64,
    /// The release that wrote it, by which a later one can allow for any way in which it played differently.
    release: String,
    setup: Setup,
    /// The scenario's bundle, which a session only carries.
    pub bundle: Json,
    /// The muster and set-up, and then each turn.
    turns: Vec<Turn>,
    /// The state when it was saved, unless a rule had gone wrong: a later release may get further.
    state: Option<Description>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct Turn {
    turn: u32,
    /// At its start. Before the first turn there is only what the bundle says.
    state: Description,
    steps: Vec<Step>,
}

impl Save {
    /// Whether a text is meant to be a saved game, whole or not.
    pub fn is_one(text: &str) -> bool {
        let opening: String = text.chars().filter(|c| !c.is_whitespace()).take(100).collect();
        opening.contains(r#""kind":"savedgame""#)
            || serde_json::from_str::<Heading>(unmarked(text)).is_ok_and(|heading| heading.kind == KIND)
    }

    pub fn parse(text: &str) -> Result<Save, RuntimeError> {
        let unreadable = |error: serde_json::Error| {
            Save::damaged(&match error.is_eof() {
                true => "it has been cut short".to_owned(),
                false => format!("it makes no sense at line {}", error.line()),
            })
        };
        match serde_json::from_str(unmarked(text)).map_err(unreadable)? {
            Heading { kind, .. } if kind != KIND => Err(Save::damaged("it does not say that it is one")),
            Heading { format: 1..=FORMAT, .. } => serde_json::from_str(unmarked(text)).map_err(unreadable),
            Heading { format: 0, .. } => Err(Save::damaged("there is no format 0")),
            Heading { format, .. } => Err(newer(format, FORMAT)),
        }
    }

    /// The fault of a save that is damaged, with a clause that says how.
    pub fn damaged(how: &str) -> RuntimeError {
        let fault = Diagnostic::error(Code::DamagedSave, format!("This saved game is damaged: {how}."));
        Box::new(fault.help("Use another copy of the file, or start the game again."))
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        // Every key is a string, so this cannot fail.
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }
}

/// What every format starts with.
#[derive(Deserialize)]
struct Heading {
    kind: String,
    format: u64,
}

fn unmarked(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

pub(crate) fn newer(format: u64, known: u64) -> RuntimeError {
    let message = format!(
        "This game was saved by a newer Sabretache, in format {format}. This one reads up to format {known}."
    );
    Box::new(Diagnostic::error(Code::NewerSave, message).help("Install the newer release to go on with it."))
}

impl Session {
    /// The game so far, with the bundle of the scenario that it was started from.
    pub fn save(&self, bundle: Json) -> Save {
        let ends = self.snapshots.iter().skip(1).map(|next| next.steps).chain([self.record.len()]);
        let turns = self.snapshots.iter().zip(ends).map(|(snapshot, end)| {
            let game = &snapshot.position.game;
            let state = if game.turn() == 0 { Description::new() } else { game.describe() };
            Turn { turn: game.turn(), state, steps: self.record[snapshot.steps..end].to_vec() }
        });
        let is_plain =
            self.setup().mode == Mode::Umpire && self.record.iter().all(|step| step.corrects().is_none());
        Save {
            kind: KIND.into(),
            format: if is_plain { 1 } else { FORMAT },
            release: env!("CARGO_PKG_VERSION").into(),
            setup: self.setup().clone(),
            bundle,
            turns: turns.collect(),
            state: (!matches!(self.status(), Status::Faulted(_))).then(|| self.game().describe()),
        }
    }

    /// Replays a saved game's record on the program of its bundle, and checks that each turn begins
    /// as it did.
    pub fn resume(program: Arc<Program>, save: &Save) -> Result<Session, RuntimeError> {
        let mut session = Session::unstarted(program, save.setup.clone(), None);
        for Turn { turn, steps, .. } in &save.turns {
            let when = if *turn == 0 { "the set-up".to_owned() } else { format!("turn {turn}") };
            let before = session.record.len();
            session.replay(steps).map_err(|at| {
                Save::damaged(&format!("step {} of {when} could not have happened", at - before + 1))
            })?;
        }
        if let Some(state) = &save.state {
            let replayed = session.run().is_ok().then(|| session.game().describe());
            agree(state, replayed, "when it was saved")?;
        }
        session.play_on();
        for (n, Turn { turn, state, .. }) in save.turns.iter().enumerate().skip(1) {
            let replayed = session.snapshots.get(n).map(|snapshot| snapshot.position.game.describe());
            agree(state, replayed, &format!("at the start of turn {turn}"))?;
        }
        Ok(session)
    }
}

/// Compares what was saved with what the record leads to, wherever both speak. Another release may describe
/// more or less: a key that is worked out while compiling is left out.
fn agree(saved: &Description, replayed: Option<Description>, when: &str) -> Result<(), RuntimeError> {
    if saved.is_empty() {
        return Err(Save::damaged(&format!("it does not say how things stood {when}")));
    }
    let Some(replayed) = replayed else {
        return Err(Save::damaged(&format!("its record does not lead to how things stood {when}")));
    };
    let mut fields = saved.iter().flat_map(|(thing, fields)| fields.iter().map(move |field| (thing, field)));
    let differs = fields.find(|(thing, (field, value))| {
        replayed.get(*thing).and_then(|fields| fields.get(*field)).is_some_and(|other| other != *value)
    });
    // The values themselves are not shown, since they may be secrets.
    differs.map_or(Ok(()), |(thing, (field, _))| {
        Err(Save::damaged(&format!("its record does not lead to the `{field}` that {thing} had {when}")))
    })
}
