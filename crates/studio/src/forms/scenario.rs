//! The scenario's own keys, and its period.

use sabretache_ide::Edit;
use sabretache_model::{Key, Thing};
use sabretache_syntax::ast::ItemKind;
use sabretache_syntax::quote;
use serde::Serialize;

use super::draft::{Draft, Target};
use super::keys::{self, Control, More};
use super::periods;
use crate::error::HttpResult;
use crate::folder::{Folder, TextsRequest};
use crate::rewrite::{entries, things};

/// The map has the table's size, and a change of measure would move everything on it.
const ELSEWHERE: [&str; 3] = ["size", "measure", "for_tests"];

#[derive(Serialize)]
pub struct ScenarioForm {
    target: Target,
    title: String,
    controls: Vec<Control>,
    /// None for a game that has no periods.
    period: Option<Control>,
    /// None for a game that has no armies to roll.
    seed: Option<Control>,
    more: More,
}

pub fn show(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<ScenarioForm> {
    let (draft, subject) = (&Draft::sound(folder, &texts)?, &Thing::SCENARIO.into());
    let main = [Key::Text, Key::Turns, Key::Author].map(Key::name);
    let shown = [&main[..], &ELSEWHERE, &[Key::Seed.name()]].concat();
    Ok(ScenarioForm {
        target: Target::of(Thing::SCENARIO),
        title: draft.scenario.title().to_owned(),
        controls: keys::controls(draft, subject, &main),
        period: periods::control(draft),
        seed: keys::control(draft, subject, Key::Seed).filter(|_| draft.has_troops()),
        more: keys::more(draft, subject, &shown, |item| !matches!(item.kind, ItemKind::Key { .. })),
    })
}

/// Declares the scenario, in a file that has got by without.
pub fn declared(draft: &Draft, title: &str, body: &[String]) -> Edit {
    let entry = entries::holder(&format!("scenario {}", quote(title)), body);
    entries::appended(draft.project(), things::root(&draft.scenario), &entry)
}
