//! What can be done on the map.

use sabretache_ide::{Analysis, Edit};
use sabretache_model::{KindId, Thing};
use sabretache_scenario::Scenario;
use sabretache_syntax::quote;
use serde::{Deserialize, Serialize};

use super::areas::{self, Shape, Sort};
use super::draft::{difference, edited};
use super::poses::Pose;
use super::{KINDS, Spot, fields, forces, id, troops, written};
use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts};
use crate::rewrite::{Change, changes, entries, things};

#[derive(Deserialize)]
pub struct GestureRequest {
    texts: Texts,
    gesture: Gesture,
}

/// Each says how things are to be, and not by how much they change. So the page can show it before it is done.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Gesture {
    Draw { sort: Sort, kind: Option<String>, shape: Shape },
    Shape { id: String, shape: Shape },
    Raise { id: String },
    Delete { id: String },
    Place { id: String, pose: Pose },
    LineUp { id: String },
    Set { id: String, key: String, value: String },
    Rename { id: String, name: String },
    Table { size: Spot },
}

#[derive(Serialize)]
pub struct Outcome {
    edits: Vec<Change>,
    /// The id of what was drawn or renamed.
    chosen: Option<String>,
    /// Why it did not come out just as was asked.
    note: Option<String>,
}

pub fn gesture(folder: &Folder, GestureRequest { texts, gesture }: GestureRequest) -> HttpResult<Outcome> {
    let old = &folder.link(&texts)?;
    let (mut chosen, mut note) = (None, None);
    let new = match gesture {
        Gesture::Draw { sort, kind, shape } => {
            let name = areas::fresh_name(&old.program, sort, kind.as_deref());
            let new = edited(old, &areas::drawn(old, sort, &name, kind.as_deref(), &shape)?)?;
            chosen = new.program.find(sort.kind(), &name);
            new
        }
        Gesture::Shape { id, shape } => {
            edited(old, &areas::shaped(old, find(old, &id, &KindId::AREAS)?, &shape)?)?
        }
        Gesture::Raise { id } => edited(old, &areas::raised(old, find(old, &id, &KindId::AREAS)?)?)?,
        Gesture::Delete { id } => areas::deleted(old, find(old, &id, &KindId::AREAS)?)?,
        Gesture::Place { id, pose } => {
            let new;
            (new, note) = troops::placed(old, find(old, &id, &troops::KINDS)?, pose)?;
            new
        }
        Gesture::LineUp { id } => troops::lined_up(old, find(old, &id, &[KindId::COMMAND])?)?,
        Gesture::Set { id, key, value } => {
            edited(old, &fields::set(old, find(old, &id, &KindId::AREAS)?, &key, &value)?)?
        }
        Gesture::Rename { id, name } => {
            let thing = *chosen.insert(find(old, &id, &KINDS)?);
            edited(old, &renamed(old, thing, name.trim())?)?
        }
        Gesture::Table { size } => edited(old, &resized(old, size)?)?,
    };
    let edits = changes(folder, &old.project, &texts, difference(&old.project, &new.project))?;
    Ok(Outcome { edits, chosen: chosen.map(|thing| id(&new.program, thing)), note })
}

fn find(Scenario { program, .. }: &Scenario, wanted: &str, kinds: &[KindId]) -> HttpResult<Thing> {
    let mut things = kinds.iter().flat_map(|&kind| program.things(kind));
    things
        .find(|&it| id(program, it) == wanted)
        .ok_or_else(|| HttpError::new("That is no longer on the map."))
}

fn renamed(scenario: &Scenario, thing: Thing, name: &str) -> HttpResult<Vec<Edit>> {
    let (input, declared) = (&scenario.input, scenario.program.declared(thing).span);
    if name.is_empty() {
        return Err(HttpError::new("A name needs at least one letter."));
    }
    if let Some(force) = forces::led_without_a_name(&scenario.program, thing) {
        return Ok(forces::with_leader(scenario, force, name, &[]));
    }
    let analysis = Analysis::new(&input.files, &input.request);
    let edits = analysis.renamable(declared.file, declared.start).and_then(|(_, found)| match found {
        _ if found != declared => Err("One of several counted units takes its name from its command.".into()),
        _ => sabretache_ide::rename(&input.files, &input.request, &analysis, declared, name),
    });
    edits.map_err(HttpError::new)
}

fn resized(scenario: &Scenario, size: Spot) -> HttpResult<Vec<Edit>> {
    if !size.iter().all(|side| (1.0..=10_000.0).contains(side)) {
        return Err(HttpError::new("Each side of the table must be from 1 to 10,000."));
    }
    if !scenario.program.declared(Thing::SCENARIO).versions.is_empty() {
        return Ok(things::with_keys(scenario, Thing::SCENARIO, &[("size", Some(written(size)))]));
    }
    let head = format!("scenario {}", quote(scenario.title()));
    let entry = entries::holder(&head, &[format!("size: {}", written(size))]);
    Ok(vec![entries::appended(&scenario.project, things::root(scenario), &entry)])
}
