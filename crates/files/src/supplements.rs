//! An author's own supplements, which may be copies of bundled ones.
//!
//! The files beside a `supplement.sabre` mean that one when they `use` its name. `base` and `core` are loaded
//! without being asked for, so a copy of either takes the bundled one's very place.

use std::path::Path;

use sabretache_compiler::{Address, Root};
use sabretache_syntax::ast::ItemKind;

use crate::{Input, paths, read};

const ALWAYS_LOADED: [&str; 2] = ["base", "core"];
const MAIN: &str = "supplement.sabre";

impl Input {
    /// A source file, with the supplement that it is beside.
    pub(crate) fn beside_supplement(path: &Path) -> Input {
        let (mut input, path) = (Input::on_disk(path), paths::real(path));
        let folder = paths::folder_of(&path);
        let Some(name) = supplement_in(folder) else { return input };
        if !ALWAYS_LOADED.contains(&&*name) {
            if !path.ends_with(MAIN) {
                let library = Root::Library(input.files.libraries);
                input.files.folders.insert(Address::new(library, name), folder.to_owned());
                input.files.libraries += 1;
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

    /// Adds a folder of supplements.
    pub(crate) fn add_library(&mut self, folder: &Path) {
        self.files.folders.insert(Address::new(Root::Library(self.files.libraries), ""), folder.to_owned());
        self.files.libraries += 1;
        for name in ALWAYS_LOADED {
            let copy =
                paths::within(folder, name).filter(|copy| supplement_in(copy).as_deref() == Some(name));
            if let Some(copy) = copy {
                self.files.folders.entry(Address::new(Root::Bundled, name)).or_insert(copy);
            }
        }
    }
}

/// The name that a folder's `supplement.sabre` declares, as `use` looks for it.
fn supplement_in(folder: &Path) -> Option<String> {
    let items = read::items(&read::source(&folder.join(MAIN))?, "supplement");
    let name = items.into_iter().find_map(|item| match item.kind {
        ItemKind::Declaration(declaration) => declaration.name,
        _ => None,
    });
    Some(name?.key.replace(' ', "-")).filter(|name| !name.is_empty() && !name.contains('/'))
}
