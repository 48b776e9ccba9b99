//! A supplement's bundle, as a `use` sees it.

use sabretache_compiler::{Address, Package, Root, Supplement, supplement_key};
use sabretache_source::{Code, Diagnostic};

use super::Bundle;
use super::parts::Key;
use crate::supplements::{MAIN, declared_name};

const WHAT_ONE_IS: &str = "A package is what `sabre build` makes of a supplement's folder.";

fn not_a_package(message: String, help: &str) -> Box<Diagnostic> {
    Diagnostic::error(Code::NotAPackage, message).help(help).into()
}

impl Bundle {
    pub(crate) fn read_package(text: &str, shown: &str) -> Result<Bundle, Box<Diagnostic>> {
        Bundle::read(text, shown).map_err(|fault| match fault.code {
            Code::NotAScenario => not_a_package(format!("{shown} is not a package."), &fault.help),
            _ => fault,
        })
    }

    /// Gives its files addresses of their own. It leaves out any `core` that came with it.
    pub(crate) fn into_package(
        self,
        file: &Address,
        wanted: Option<&str>,
        shown: &str,
    ) -> Result<Package, Box<Diagnostic>> {
        let name = self.name_in_use(file, wanted, shown)?;
        let moved = |key: Key| Address::new(Root::Package, format!("{name}/{}", String::from(key)));
        let listed = self.supplements.iter().cloned().map(Supplement::from);
        let supplements = listed.chain(self.sources.keys().filter_map(|key| in_library(&key.0))).map(|it| {
            Supplement { name: it.name, main: moved(Key(it.main)), named: it.named.map(Key).map(moved) }
        });
        let (supplements, main) = (supplements.collect(), moved(self.scenario.clone()));
        let (checksum, later_release) = (self.checksum.clone(), self.later_release());
        let own = self.into_files().filter(|(address, _)| address.root != Root::Bundled);
        let files = own.map(|(address, bytes)| (moved(Key(address)), bytes)).collect();
        Ok(Package { name, file: file.clone(), main, files, supplements, checksum, later_release })
    }

    /// The name that was wanted if it answers to that, or its own if none was.
    fn name_in_use(
        &self,
        file: &Address,
        wanted: Option<&str>,
        shown: &str,
    ) -> Result<String, Box<Diagnostic>> {
        let main = &self.scenario.0;
        let declared = self.sources.get(&self.scenario).and_then(|text| declared_name(text.as_bytes()));
        let has_armies = self.armies.as_array().is_some_and(|armies| !armies.is_empty());
        if self.package.is_none() && !is_supplement(main, declared.is_some(), has_armies) {
            let message = format!("{shown} is the bundle of a scenario, and not a supplement's package.");
            return Err(not_a_package(message, &format!("To play it: sabre play {shown}\n{WHAT_ONE_IS}")));
        }
        if !(self.with.is_empty() && self.switches.is_empty() && self.no_switches.is_empty()) {
            let message =
                format!("{shown} was built with --switch, --no-switch or --with, so it is not a package.");
            return Err(not_a_package(message, "Ask its author to build it again without them."));
        }
        // A supplement's bundle in format 1 does not give its name, so that of its folder or its file must serve.
        let file_name = file.path.rsplit('/').next().unwrap_or_default();
        let folder = main.path.trim_end_matches(MAIN).trim_end_matches(".sabre").trim_end_matches('/');
        let folder = folder.rsplit('/').next().filter(|name| !name.is_empty());
        let own = self.package.as_ref().map(|contents| &*contents.name).or(folder);
        let own = own.or(file_name.split(['.', '(']).next());
        let names = own.map(supplement_key).into_iter().chain(declared);
        let names = Vec::from_iter(names.filter(|name| is_plain(name)));
        match wanted.map_or(names.first(), |wanted| names.iter().find(|name| *name == wanted)) {
            Some(name) => Ok(name.clone()),
            None => {
                let message = match names.first() {
                    Some(name) => format!("{shown} holds another supplement, which is called \"{name}\"."),
                    None => format!("{shown} does not say which supplement it holds."),
                };
                let help = format!("If it is the one that you mean, name its file: use \"{file_name}\"");
                Err(not_a_package(message, if names.is_empty() { WHAT_ONE_IS } else { &help }))
            }
        }
    }
}

/// A game in one file may declare a `supplement` too, in order to be built on `base` alone.
pub(crate) fn is_supplement(main: &Address, declares_one: bool, has_armies: bool) -> bool {
    main.within(&main.folder()).is_some_and(|name| name.eq_ignore_ascii_case(MAIN))
        || declares_one && !has_armies
}

fn is_plain(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\'])
}

/// The supplement whose own file this is, if it is in a folder of them.
fn in_library(main: &Address) -> Option<Supplement> {
    let name = main.path.strip_suffix("/supplement.sabre").or(main.path.strip_suffix(".sabre"))?;
    let is_one = matches!(main.root, Root::Library(_)) && is_plain(name);
    is_one.then(|| Supplement { name: supplement_key(name), main: main.clone(), named: None })
}
