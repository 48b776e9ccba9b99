//! Changes a thing where the author declared it, or else by an `amend`.

use sabretache_ide::Edit;
use sabretache_model::Thing;
use sabretache_scenario::Scenario;
use sabretache_source::FileId;
use sabretache_syntax::ast::{Item, ItemKind, Mode};
use sabretache_syntax::quote;

use super::entries::{self, Keys};

/// The scenario's own file.
pub fn root(scenario: &Scenario) -> FileId {
    scenario.project.id(&scenario.input.request.file).unwrap_or_default()
}

/// Whether a file is beside the scenario's own or below it, and so can be edited.
pub fn is_own(scenario: &Scenario, file: FileId) -> bool {
    let main = &scenario.input.request.file;
    let folder = &main.path[..main.path.rfind('/').map_or(0, |at| at + 1)];
    let mut addresses = scenario.project.addresses.iter();
    addresses
        .any(|(id, address)| *id == file && address.root == main.root && address.path.starts_with(folder))
}

/// Where the author declared or amended a thing by its name, since it was last replaced.
pub fn declarations(scenario: &Scenario, thing: Thing) -> Vec<&Item> {
    let Scenario { project, program, .. } = scenario;
    let mut found = Vec::new();
    for version in &program.declared(thing).versions {
        let Some(item) = entries::item_at(project, version.span) else { continue };
        let ItemKind::Declaration(it) = &item.kind else { continue };
        if it.mode == Mode::Replace {
            found.clear();
        }
        let is_its = it.mode != Mode::AmendEvery && program.find_kind(&it.kind.key) == Some(thing.kind);
        found.extend((is_its && is_own(scenario, item.span.file)).then_some(item));
    }
    found
}

/// Sets each key where it was last given, or else in the thing's first declaration, and takes a key out wherever it is.
/// A thing that has no declaration, like a bundled one or one of several counted units, gets an `amend`.
pub fn with_keys(scenario: &Scenario, thing: Thing, keys: &Keys) -> Vec<Edit> {
    let holders = declarations(scenario, thing);
    if holders.is_empty() {
        let given = keys.iter().filter_map(|(key, value)| Some(format!("{key}: {}", value.as_ref()?)));
        return amended(scenario, thing, &given.collect::<Vec<_>>()).into_iter().collect();
    }
    let home =
        |key: &str| holders.iter().rposition(|holder| entries::key(holder, key).is_some()).unwrap_or(0);
    let edits = holders.iter().enumerate().flat_map(|(at, holder)| {
        let here = keys.iter().filter(|(key, value)| value.is_none() || home(key) == at);
        entries::with_keys(&scenario.project, holder, &here.cloned().collect::<Vec<_>>())
    });
    edits.collect()
}

/// A new `amend` with these entries, at the end of the file that has the thing, if that is the author's.
pub fn amended(scenario: &Scenario, thing: Thing, body: &[String]) -> Option<Edit> {
    let Scenario { project, program, .. } = scenario;
    let declared = program.declared(thing);
    let file = Some(declared.span.file).filter(|&file| is_own(scenario, file)).unwrap_or(root(scenario));
    let head = format!("amend {} {}", program.kind(thing.kind).name.replace(' ', "_"), quote(&declared.name));
    (!body.is_empty()).then(|| entries::appended(project, file, &entries::holder(&head, body)))
}
