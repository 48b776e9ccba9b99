//! Turns a tick or a drag into an edit of the source. The page makes the edit, so it can be undone like any other.

mod drag;
pub mod entries;
pub mod things;

use sabretache_compiler::Project;
use sabretache_ide::Edit;
use sabretache_model::{KindId, Thing};
use sabretache_scenario::{Depth, Scenario};
use sabretache_source::fold;
use sabretache_syntax::ast::ItemKind;
use sabretache_syntax::quote;
use serde::{Deserialize, Serialize};

use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts};
use crate::places::{Place, Places};
use crate::variants::{self, Variant};

pub use drag::drag;

#[derive(Serialize)]
pub struct Change {
    #[serde(flatten)]
    place: Place,
    text: String,
}

#[derive(Deserialize)]
pub struct SwitchRequest {
    texts: Texts,
    name: String,
    on: bool,
}

pub fn switch(folder: &Folder, SwitchRequest { texts, name, on }: SwitchRequest) -> HttpResult<Vec<Change>> {
    let scenario = folder.input(&texts)?.examine(Depth::Names);
    let (project, key) = (&scenario.project, fold(&name));
    if project.diagnostics.iter().any(|fault| fault.is_error()) {
        return Err(HttpError::new("Switches can be changed once the faults are mended."));
    }
    let written: Vec<_> = variants::switches(&scenario).filter(|(other, _)| *other == key).collect();
    let edits = match variants::all(&scenario).iter().find(|variant| fold(&variant.name) == key) {
        _ if !on => written.iter().map(|(_, item)| entries::removed(project, item.span)).collect(),
        Some(variant) if written.is_empty() => switched_on(&scenario, variant),
        Some(_) => Vec::new(),
        None => return Err(HttpError::new(format!("There is no variant called \"{name}\"."))),
    };
    changes(folder, project, &texts, edits)
}

/// An option that must name an army or some other thing is given one, for the author to change.
fn switched_on(scenario: &Scenario, variant: &Variant) -> Vec<Edit> {
    let Scenario { project, program, .. } = scenario;
    let given = variant.required.iter().enumerate().filter_map(|(at, (option, ty))| {
        let kind = if ty == "seat" { KindId::SEAT } else { program.find_kind(ty)? };
        let alike = variant.required[..at].iter().filter(|(_, other)| other == ty).count();
        Some(format!("{option}: {}", quote(program.name(program.things(kind).nth(alike)?))))
    });
    let line = match given.collect::<Vec<_>>().join(", ") {
        options if options.is_empty() => format!("switch {}", quote(&variant.name)),
        options => format!("switch {} {{ {options} }}", quote(&variant.name)),
    };
    let block = program
        .declared(Thing::SCENARIO)
        .versions
        .first()
        .filter(|version| !project.sources.is_bundled(version.span));
    match (variants::switches(scenario).last(), block.and_then(|block| entries::item_at(project, block.span)))
    {
        (Some((_, last)), _) => vec![entries::after(project, last.span, &line)],
        (None, Some(block)) => {
            entries::with_item(project, block, &line, |item| matches!(item.kind, ItemKind::Key { .. }))
        }
        (None, None) => vec![entries::appended(project, things::root(scenario), &line)],
    }
}

/// Edits as the page makes them, in the order of the text.
pub fn changes(
    folder: &Folder,
    project: &Project,
    texts: &Texts,
    mut edits: Vec<Edit>,
) -> HttpResult<Vec<Change>> {
    edits.sort_by_key(|edit| edit.span);
    let places = Places::new(folder, project, texts);
    let change = |Edit { span, text }| match places.place(span) {
        Some(place) => Ok(Change { place, text }),
        None => Err(HttpError::new(format!(
            "That is written at {}, outside the scenario's folder.",
            project.sources.place(span)
        ))),
    };
    edits.into_iter().map(change).collect()
}
