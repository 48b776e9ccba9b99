//! Finds the packages that a `use` may mean, under the names that browsers and people give to files,
//! and the scenarios and tests that one holds.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;

use sabretache_compiler::{Address, Package, Project, Request, World};
use sabretache_source::{Code, Diagnostic, Span, fold, listed};

use crate::look::Look;
use crate::supplements::{ALWAYS_LOADED, declares};
use crate::{Bundle, Files, Input, Report, safe_name, stored_text};

/// Words in a file's name that say nothing of what it holds. So do numbers.
const NOISE: [&str; 8] = ["bundle", "save", "json", "txt", "copy", "of", "v", "version"];

impl Files {
    /// None if there is no such file.
    pub(crate) fn open_package(&self, file: &Address) -> Option<Result<Package, Diagnostic>> {
        let bundle = self.bundle_at(file, &mut { Bundle::LARGEST })?;
        Some(
            bundle
                .and_then(|bundle| bundle.into_package(file, None, &self.name(file)))
                .map_err(|fault| *fault),
        )
    }

    /// Only files whose names hold the supplement's are opened. What is wrong with one is worth saying only if its name
    /// holds nothing else: "bocage (1).bundle.json", but not "bocage-raid.bundle.json".
    pub(crate) fn find_packages(&self, name: &str, folders: &[Address]) -> Vec<Result<Package, Diagnostic>> {
        let letters = |text: &str| String::from_iter(fold(text).chars().filter(|c| c.is_alphanumeric()));
        let wanted = letters(name);
        if wanted.is_empty() || ALWAYS_LOADED.contains(&name) {
            return Vec::new();
        }
        let (mut seen, mut room, mut found) = (BTreeSet::new(), Bundle::LARGEST, Vec::new());
        for folder in folders {
            let Some(path) = self.path(folder).filter(|path| seen.insert(path.clone())) else { continue };
            for entry in self.fs.entries(&path).unwrap_or_default() {
                let Some(file_name) = entry.file_name().and_then(|name| name.to_str()) else { continue };
                let is_json = file_name.to_lowercase().trim_end_matches(".txt").ends_with(".json");
                if !is_json || !letters(file_name).contains(&wanted) {
                    continue;
                }
                let file =
                    Address::new(folder.root, format!("{}/{file_name}", folder.path).trim_start_matches('/'));
                let Some(bundle) = self.bundle_at(&file, &mut room) else { continue };
                match bundle.and_then(|bundle| bundle.into_package(&file, Some(name), &self.name(&file))) {
                    Err(fault)
                        if fault.code != Code::Limit && !telling_words(file_name).eq(telling_words(name)) => {
                    }
                    opened => found.push(opened.map_err(|fault| *fault)),
                }
            }
        }
        found
    }

    /// It is read again, since fonts are large and only printing needs them.
    pub(crate) fn look_of(&self, package: &Package) -> Result<Look, Box<Diagnostic>> {
        let gone =
            || Box::new(crate::find::missing(self.fs, &self.path(&package.file).unwrap_or_default(), &[]));
        Ok(self.bundle_at(&package.file, &mut { Bundle::LARGEST }).ok_or_else(gone)??.look())
    }

    /// Takes the file's size out of `room`.
    fn bundle_at(&self, file: &Address, room: &mut usize) -> Option<Result<Bundle, Box<Diagnostic>>> {
        let name = self.name(file);
        let fault = match self.read_from_disk(file, *room) {
            Ok(bytes) if bytes.len() <= *room => {
                *room -= bytes.len();
                return Some(Bundle::read_package(&stored_text(&bytes), &name));
            }
            Ok(_) => {
                let limit = Bundle::LARGEST >> 20;
                let message =
                    format!("With {name}, the files that may be this package come to more than {limit} MiB.");
                Diagnostic::error(Code::Limit, message)
                    .help("Move those that you do not need to another folder.")
            }
            Err(error) if error.kind() == ErrorKind::NotFound => return None,
            Err(error) => self.fs.unreadable(&self.path(file)?, &error),
        };
        Some(Err(fault.into()))
    }
}

impl Input {
    /// If this is a package, each scenario that it holds, with the `PATH` that names it.
    pub(crate) fn packaged_scenarios(&self) -> Vec<(String, Input)> {
        let Some(contents) = &self.package else { return Vec::new() };
        let scenario = |(name, file): (String, &Address)| {
            let mut input = Input { package: None, ..self.clone() };
            input.name = safe_name(name.rsplit('/').next().unwrap_or_default());
            input.request.file = file.clone();
            (format!("{}{name}", self.files.prefix), input)
        };
        let files = contents.scenarios.iter().map(|key| &key.0);
        contents.scenario_names(&self.request.file).zip(files).map(scenario).collect()
    }

    pub(crate) fn packaged_scenario(&self, path: &Path) -> Result<Input, Report> {
        let path = path.to_string_lossy().replace('\\', "/");
        let wanted = format!(
            "{}{}",
            self.files.prefix,
            path.trim_end_matches("/scenario.sabre").trim_end_matches(".sabre")
        );
        let mut all = self.packaged_scenarios();
        if let Some(at) = all.iter().position(|(name, _)| fold(name) == fold(&wanted)) {
            return Ok(all.swap_remove(at).1);
        }
        let help = match all.is_empty() {
            true => "That file holds no separate scenarios, so name it alone.".to_owned(),
            false => format!("The package has {}.", listed(all.iter().map(|(name, _)| name), "and")),
        };
        Err(Diagnostic::error(Code::MissingFile, format!("There is no scenario called {wanted}."))
            .help(help)
            .into())
    }

    /// Each file in a package's own folder that has tests.
    pub(crate) fn packaged_tests(&self) -> Vec<Input> {
        let home = self.request.file.folder();
        let sources = self
            .files
            .held
            .iter()
            .filter(|(file, _)| file.within(&home).is_some() && file.path.ends_with(".sabre"));
        let with_tests = sources.filter(|(_, source)| declares(source, "test"));
        let request = |file: &Address| Request { file: file.clone(), ..self.request.clone() };
        with_tests.map(|(file, _)| Input { request: request(file), ..self.clone() }).collect()
    }
}

fn telling_words(name: &str) -> impl Iterator<Item = String> {
    let words = Vec::from_iter(fold(name).split(|c: char| !c.is_alphabetic()).map(str::to_owned));
    words.into_iter().filter(|word| !word.is_empty() && !NOISE.contains(&&**word))
}

/// The name in the first `use` of a package.
pub(crate) fn used_at(project: &Project, package: &Package) -> Option<Span> {
    let main = project.id(&package.main)?;
    project.uses.iter().find(|&&(_, file)| file == main).map(|&(name, _)| name)
}
