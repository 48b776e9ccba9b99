//! The desk's forms. Each has a route that shows it, and every gesture in any of them is one [`Gesture`].
//!
//! What a form offers comes from what the program declares. What it cannot express it shows as source, and leaves be.

pub mod armies;
pub mod cards;
mod counted;
pub mod decks;
mod draft;
mod effects;
mod forces;
mod inputs;
mod keys;
mod names;
mod periods;
pub mod scenario;
pub mod switches;

use std::collections::BTreeMap;

use sabretache_ide::Edit;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use self::draft::{Draft, Target};
use self::keys::Control;
use crate::error::HttpResult;
use crate::folder::{Folder, Texts};
use crate::rewrite::{Change, changes};

/// What has been put in some controls, by their keys.
type Answers = BTreeMap<String, Json>;

#[derive(Deserialize)]
pub struct GestureRequest {
    texts: Texts,
    gesture: Gesture,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Gesture {
    Set { target: Target, key: String, value: Json },
    Rename { target: Target, name: String },
    Delete { target: Target },
    Count { target: Target, by: i32 },
    AddArmy { ally: Option<Target> },
    AddCommand { target: Target },
    AddUnits { target: Target, named: bool },
    AddCard,
    Effect { target: Target, index: Option<usize>, effect: Option<effects::Effect> },
    Deal { deck: decks::DeckId, card: decks::CardId, by: i32 },
    Period { name: String, answers: Answers },
    Switch { name: String, on: bool, answers: Answers },
    Option { name: String, copy: String, key: String, value: Json },
}

#[derive(Default, Serialize)]
pub struct Outcome {
    edits: Vec<Change>,
    /// The name of what has been added.
    added: Option<String>,
    /// What must be answered before the gesture can be made.
    asks: Vec<Control>,
}

/// What a gesture comes to.
enum Step {
    Edit(Vec<Edit>),
    /// They are known to bring no fault.
    Checked(Vec<Edit>),
    Add(String, Vec<Edit>),
    Ask(Vec<Control>),
}

/// One that would keep the scenario from compiling is refused, since the forms could not then put it right.
pub fn gesture(folder: &Folder, GestureRequest { texts, gesture }: GestureRequest) -> HttpResult<Outcome> {
    let is_switch = matches!(gesture, Gesture::Switch { .. } | Gesture::Option { .. });
    let draft = &if is_switch { Draft::parsed(folder, &texts)? } else { Draft::sound(folder, &texts)? };
    let step = match gesture {
        Gesture::Set { target, key, value } => {
            Step::Edit(keys::set(draft, &draft.find(&target)?, &key, &value)?)
        }
        Gesture::Rename { target, name } => names::rename(draft, &draft.find(&target)?, &name)?,
        Gesture::Delete { target } => Step::Edit(names::delete(draft, &draft.find(&target)?)?),
        Gesture::Count { target, by } => Step::Edit(counted::recount(draft, &draft.find(&target)?, by)?),
        Gesture::AddArmy { ally } => {
            forces::add_army(draft, ally.map(|ally| draft.find(&ally)).transpose()?.map(|ally| ally.thing))
        }
        Gesture::AddCommand { target } => forces::add_command(draft, draft.find(&target)?.thing),
        Gesture::AddUnits { target, named } => forces::add_units(draft, draft.find(&target)?.thing, named)?,
        Gesture::AddCard => cards::add(draft),
        Gesture::Effect { target, index, effect } => {
            Step::Edit(effects::change(draft, draft.find(&target)?.thing, index, effect)?)
        }
        Gesture::Deal { deck, card, by } => Step::Checked(decks::deal(draft, &deck, &card, by)?),
        Gesture::Period { name, answers } => periods::change(draft, &name, &answers)?,
        Gesture::Switch { name, on: true, answers } => switches::turn_on(draft, &name, &answers)?,
        Gesture::Switch { name, on: false, .. } => Step::Edit(switches::turn_off(draft, &name)?),
        Gesture::Option { name, copy, key, value } => {
            Step::Edit(switches::set(draft, &name, &copy, &key, &value)?)
        }
    };
    let (edits, added, is_checked) = match step {
        Step::Ask(asks) => return Ok(Outcome { asks, ..Outcome::default() }),
        Step::Edit(edits) => (edits, None, false),
        Step::Checked(edits) => (edits, None, true),
        Step::Add(name, edits) => (edits, Some(name), false),
    };
    let made = changes(folder, draft.project(), &texts, edits.clone())?;
    if !is_checked && !edits.is_empty() {
        draft.checked(&edits)?;
    }
    Ok(Outcome { edits: made, added, asks: Vec::new() })
}
