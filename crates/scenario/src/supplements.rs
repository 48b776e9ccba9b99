//! An author's own supplements, which may be copies of bundled ones.
//!
//! The files beside a `supplement.sabre` mean that one when they `use` its name. `base` and `core` are loaded
//! without being asked for, so a copy of either takes the bundled one's very place.

use std::path::Path;

use sabretache_compiler::{Address, Root, Supplement, supplement_key};
use sabretache_source::{Diagnostic, FileId};
use sabretache_syntax::ast::{Item, ItemKind, Mode};

use crate::{Fs, Input, Report, paths};

pub(crate) const ALWAYS_LOADED: [&str; 2] = ["base", "core"];
pub(crate) const MAIN: &str = "supplement.sabre";

impl Input {
    /// A source file, with the supplement that it is beside.
    pub fn beside_supplement(fs: Fs, path: &Path) -> Input {
        let (mut input, path) = (Input::of_file(fs, path), fs.real(path));
        let folder = paths::folder_of(&path);
        let Some(name) = supplement_in(fs, folder) else { return input };
        if !ALWAYS_LOADED.contains(&&*name) {
            if !path.ends_with(MAIN) {
                input.add_supplement(folder);
            }
            return input;
        }
        input.files.folders.insert(Address::new(Root::Bundled, &name), folder.to_owned());
        // A part of the copy is loaded with it, and must not be loaded again as a scenario.
        let mut whole = input.clone();
        whole.request.file = Address::new(Root::Scenario, format!("(use {name})"));
        whole.files.hold(whole.request.file.clone(), &format!("use \"{name}\""));
        let is_part = |(_, part): &(_, Address)| whole.files.path(part).as_ref() == Some(&path);
        if whole.load().addresses.iter().any(is_part) { whole } else { input }
    }

    /// Lets `use` find the supplement that a folder holds, and gives its name.
    pub fn add_supplement(&mut self, folder: &Path) -> Option<String> {
        let name = supplement_in(self.files.fs, folder)?;
        let top = Address::new(Root::Library(self.files.libraries), &name);
        self.files.folders.insert(top, self.files.fs.real(folder));
        self.files.libraries += 1;
        Some(name)
    }

    /// The names of the supplements that it uses, or is, and after this can `use`.
    pub fn supplements(&mut self) -> Result<Vec<String>, Report> {
        let project = self.load();
        if project.diagnostics.iter().any(Diagnostic::is_error) {
            return Err(Report::new(project.diagnostics, &project.sources));
        }
        let mut names = Vec::from_iter(project.supplement_names().into_iter().map(String::from));
        let main = self.files.path(&self.request.file).filter(|path| path.ends_with(MAIN));
        names.extend(main.and_then(|path| self.add_supplement(paths::folder_of(&path))));
        if let Some(name) = self.package.as_ref().map(|package| package.name.clone()) {
            let main = self.request.file.clone();
            self.files.supplements.push(Supplement { name: name.clone(), main, named: None });
            names.push(name);
        }
        Ok(names)
    }

    /// Adds a folder of supplements.
    pub(crate) fn add_library(&mut self, folder: &Path) {
        self.files.folders.insert(Address::new(Root::Library(self.files.libraries), ""), folder.to_owned());
        self.files.libraries += 1;
        let fs = self.files.fs;
        for name in ALWAYS_LOADED {
            let copy =
                fs.within(folder, name).filter(|copy| supplement_in(fs, copy).as_deref() == Some(name));
            if let Some(copy) = copy {
                self.files.folders.entry(Address::new(Root::Bundled, name)).or_insert(copy);
            }
        }
    }
}

/// The name that a folder's `supplement.sabre` declares, as `use` looks for it.
fn supplement_in(fs: Fs, folder: &Path) -> Option<String> {
    declared_name(&fs.source(&folder.join(MAIN))?)
}

pub(crate) fn declared_name(source: &[u8]) -> Option<String> {
    let name = items(source, "supplement").into_iter().find_map(|item| match item.kind {
        ItemKind::Declaration(declaration) if declaration.mode == Mode::New => declaration.name,
        _ => None,
    });
    Some(supplement_key(&name?.text)).filter(|name| !name.is_empty() && !name.contains('/'))
}

pub(crate) fn declares(source: &[u8], kind: &str) -> bool {
    !items(source, kind).is_empty()
}

/// A source's top-level declarations of one kind, sound or not.
fn items(source: &[u8], kind: &str) -> Vec<Item> {
    let (text, _) = sabretache_syntax::decode(source, FileId(0));
    if !text.to_lowercase().contains(kind) {
        return Vec::new();
    }
    let mut items = sabretache_syntax::parse(&text, FileId(0)).0.items;
    items.retain(|item| match &item.kind {
        ItemKind::Declaration(declaration) => declaration.kind.key == kind,
        ItemKind::Broken { word, .. } => word.as_ref().is_some_and(|word| word.key == kind),
        _ => false,
    });
    items
}
