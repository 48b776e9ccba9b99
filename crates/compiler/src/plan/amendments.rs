//! `amend supplement "name" { … }`: changes that count as that supplement's own. They come straight after its last
//! file, so that all which is built on it still wins, and they are passed over if it is not loaded.

use sabretache_model::Origin;
use sabretache_source::{Code, FileId};
use sabretache_syntax::ast::{Item, ItemKind, Name};

use super::{Layer, found_in};
use crate::Project;
use crate::items::declaration_of;
use crate::load::{Parsed, supplement_key};
use crate::report::Reporter;

/// The layer of each amendment whose supplements are all loaded, with the file that it follows.
pub(super) fn layers<'a>(project: &'a Project, report: &Reporter) -> Vec<(FileId, Layer<'a>)> {
    let mut layers = Vec::new();
    for file in &project.files {
        for amendment in file.tree.amendments() {
            let ends: Option<Vec<_>> = amendment.supplements.iter().map(|it| project.end_of(it)).collect();
            let in_plan_order =
                |(at, end): &(usize, &Parsed)| (!matches!(end.origin, Origin::Supplement(_)), *at);
            let Some((_, end)) = ends.into_iter().flatten().max_by_key(in_plan_order) else { continue };
            amendment.items.iter().for_each(|item| check_place(item, report));
            let origin = Origin::Supplement(file.origin.to_string());
            let layer = Layer { is_block: true, is_amendment: true, ..Layer::of(file) };
            layers.push((end.id, Layer { items: amendment.items, origin, ..layer }));
        }
    }
    layers
}

fn check_place(item: &Item, report: &Reporter) {
    if matches!(item.kind, ItemKind::Switch { .. }) || declaration_of(item, "variant").is_some() {
        let message = "A variant cannot be declared, changed or switched on inside `amend supplement`.";
        report.error(Code::Misplaced, item.span, message, "Move it outside the braces.");
    }
}

impl Project {
    /// The supplements that were asked for, in the order in which they apply. `base` is not among them.
    pub fn supplement_names(&self) -> Vec<&str> {
        let is_used = |file: &&Parsed| self.called_for.iter().all(|(id, _)| *id != file.id);
        let mut names = Vec::new();
        for file in self.files.iter().filter(is_used) {
            if let Origin::Supplement(name) = &file.origin {
                names.retain(|other| other != name);
                names.extend((name != "base").then_some(&**name));
            }
        }
        names
    }

    pub fn is_loaded(&self, supplement: &Name) -> bool {
        self.end_of(supplement).is_some()
    }

    /// The last file of a supplement that is loaded, and its place among the files.
    fn end_of(&self, supplement: &Name) -> Option<(usize, &Parsed)> {
        let origin = Origin::Supplement(supplement_key(&supplement.text));
        let declares = |file: &Parsed| {
            let mut headings = found_in(&file.tree.items, "supplement", file);
            headings.any(|it| it.item.amended_supplement().is_none() && it.key() == supplement.key)
        };
        let files = || self.files.iter().enumerate();
        files().rfind(|(_, file)| file.origin == origin).or_else(|| files().rfind(|(_, it)| declares(it)))
    }
}
