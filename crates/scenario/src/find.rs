//! What a `PATH` means.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sabretache_compiler::{Address, Request, Root, World};
use sabretache_source::{Code, Diagnostic, listed, nearest};

use crate::paths::{self, has_ending};
use crate::supplements::declares;
use crate::{Bundle, Changes, FileSystem, Fs, Input, Report, stored_text};

impl Input {
    /// A `.sabre` file, a folder, a bundle, a scenario in a package, or the name of an example. What is on disk comes
    /// first. A bundled supplement's name stands for a file that does nothing but use it.
    pub fn find(fs: Fs, path: &Path, changes: &Changes) -> Result<Input, Report> {
        let with_ending = path.with_added_extension("sabre");
        let example = path.to_str().and_then(|name| Input::example(fs, name, "scenario.sabre"));
        let input = match example {
            Some(example) if !fs.exists(path) => example,
            _ if fs.is_folder(path) => Input::file(fs, &main_file(fs, path)?)?,
            _ if fs.exists(path) => Input::file(fs, path)?,
            _ if fs.is_file(&with_ending) => Input::file(fs, &with_ending)?,
            _ if let Some(name) = path.to_str().filter(|name| is_supplement(name)) => {
                Input::in_current_folder(fs, &format!("use \"{name}\""))
            }
            _ if let Some(file) =
                path.ancestors().find(|file| has_ending(file, "json") && fs.is_file(file)) =>
            {
                Input::file(fs, file)?.packaged_scenario(path.strip_prefix(file).unwrap_or(path))?
            }
            _ => return Err(missing(fs, path, &sabretache_examples::names()).into()),
        };
        input.changed(changes)
    }

    /// Each file that has tests in a folder, a package, an example or a bundled supplement. Anything else is as [`Input::find`].
    pub fn with_tests(fs: Fs, path: &Path, changes: &Changes) -> Result<Vec<Input>, Report> {
        let name = path.to_str().filter(|_| !fs.exists(path)).unwrap_or_default();
        let mut bundled = sabretache_supplements::files();
        bundled.retain(|(path, _)| path.split('/').next() == Some(name));
        let inputs: Vec<Input> = if fs.is_folder(path) {
            let files = fs.sources_under(path)?.into_iter().filter(|file| file_declares(fs, file, "test"));
            files.map(|file| Input::beside_supplement(fs, &file)).collect()
        } else if let Some(files) = sabretache_examples::files(name) {
            let files =
                files.iter().filter(|(file, bytes)| file.ends_with(".sabre") && declares(bytes, "test"));
            files.filter_map(|(file, _)| Input::example(fs, name, file)).collect()
        } else if !bundled.is_empty() {
            let files = bundled.iter().filter(|(_, text)| declares(text.as_bytes(), "test"));
            files.map(|(path, _)| Input::new(name, Address::new(Root::Bundled, *path)).on(fs)).collect()
        } else {
            let input = Input::find(fs, path, &Changes::default())?;
            if input.package.is_none() {
                return Ok(vec![input.changed(changes)?]);
            }
            input.packaged_tests()
        };
        inputs.into_iter().map(|input| Input { is_one_of_many: true, ..input }.changed(changes)).collect()
    }

    /// What has this scenario's tests, unsaved files included. If it has a folder to itself, that is each file there that has any.
    pub fn own_tests(&self) -> Vec<Input> {
        let main = &self.request.file;
        let (folder, name) = main.path.split_at(main.path.rfind('/').map_or(0, |at| at + 1));
        if !matches!(&*name.to_lowercase(), "scenario.sabre" | "supplement.sabre") {
            return vec![self.clone()];
        }
        let on_disk = self.files.path(main).and_then(|path| self.files.fs.sources_under(path.parent()?).ok());
        let on_disk = on_disk.iter().flatten().flat_map(|path| self.files.addresses(path));
        let has_tests = |file: &Address| {
            (file.root == main.root
                && file.path.starts_with(folder)
                && has_ending(file.path.as_ref(), "sabre"))
                && self.files.read(file).is_ok_and(|bytes| declares(&bytes, "test"))
        };
        let files = BTreeSet::from_iter(on_disk.chain(self.files.held.keys().cloned()));
        let alone = |file| Input {
            request: Request { file, ..self.request.clone() },
            is_one_of_many: true,
            ..self.clone()
        };
        files.into_iter().filter(has_tests).map(alone).collect()
    }

    fn file(fs: Fs, path: &Path) -> Result<Input, Report> {
        fs.require_at_home(path)?;
        if has_ending(path, "sabre") {
            return Ok(Input::beside_supplement(fs, path));
        }
        let bytes = fs.read_file(path, Bundle::LARGEST)?;
        let text = stored_text(&bytes);
        if !has_ending(path, "json") && !text.trim_start().starts_with('{') {
            return Err(not_a_scenario(fs, path).into());
        }
        let file_name = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut input =
            Input::of_bundle(Bundle::read(&text, &fs.shown(path)).map_err(|fault| *fault)?).on(fs);
        input.name = paths::safe_name(file_name.trim_end_matches(".bundle"));
        input.files.prefix = format!("{}/", fs.shown(path));
        input.bundle_file = Some(fs.real(path));
        let input = input.with_settings_above(&fs.real(path));
        Ok(if input.package.is_some() { input.with_numbers() } else { input })
    }
}

fn is_supplement(name: &str) -> bool {
    sabretache_supplements::files()
        .iter()
        .any(|(file, _)| file.strip_suffix("/supplement.sabre") == Some(name))
}

/// A folder's `scenario.sabre` or `supplement.sabre`, or else its only scenario, its only source or its only bundle.
fn main_file(fs: Fs, folder: &Path) -> Result<PathBuf, Report> {
    let entries = fs.entries(folder).map_err(|error| fs.unreadable(folder, &error))?;
    let ending = |end: &str| -> Vec<&PathBuf> {
        let files = entries.iter().filter(|path| file_name(path).to_lowercase().ends_with(end));
        files.filter(|path| !fs.is_folder(path)).collect()
    };
    let called = |name: &str| entries.iter().find(|path| file_name(path).eq_ignore_ascii_case(name));
    if let Some(file) = called("scenario.sabre").or_else(|| called("supplement.sabre")) {
        return Ok(file.clone());
    }
    let sources = ending(".sabre");
    let declaring = |kind| sources.iter().copied().filter(|file| file_declares(fs, file, kind)).collect();
    let likely = [declaring("scenario"), declaring("army")];
    let files = likely.into_iter().chain([sources, ending(".bundle.json")]).find(|files| !files.is_empty());
    let name = fs.shown(folder);
    let fault = match (files.as_deref().unwrap_or_default(), ending(".sabre.txt").first()) {
        ([file], _) => return Ok((*file).clone()),
        ([], Some(file)) => not_a_scenario(fs, file),
        ([], None) => {
            Diagnostic::error(Code::NoScenario, format!("There is no .sabre file in the folder \"{name}\"."))
                .help("Name the folder that holds your scenario, or start one with: sabre new NAME")
        }
        (files, _) => {
            let message = format!("The folder \"{name}\" holds more than one scenario.");
            let names = listed(files.iter().take(12).map(|file| fs.shown(file)), "or");
            Diagnostic::error(Code::SeveralScenarios, message)
                .help(format!("Name the one that you mean: {names}."))
        }
    };
    Err(fault.into())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn file_declares(fs: Fs, path: &Path, kind: &str) -> bool {
    fs.source(path).is_some_and(|bytes| declares(&bytes, kind))
}

fn not_a_scenario(fs: &dyn FileSystem, path: &Path) -> Diagnostic {
    let name = fs.shown(path);
    let help = if has_ending(path, "txt") {
        "Notepad adds .txt unless \"Save as type\" is All files. Rename it so that it ends in .sabre."
            .to_owned()
    } else if ["csv", "tsv", "xlsx", "xls", "ods"].iter().any(|ending| has_ending(path, ending)) {
        format!("Turn a spreadsheet into source with: sabre import {name}")
    } else {
        "Name a file that ends in .sabre or .bundle.json, or a scenario's folder.".to_owned()
    };
    Diagnostic::error(Code::NotAScenario, format!("{name} is neither a .sabre file nor a bundle.")).help(help)
}

/// Says that nothing has this name, and suggests a neighbour or one of the `examples`.
pub(crate) fn missing(fs: &(dyn FileSystem + 'static), path: &Path, examples: &[&str]) -> Diagnostic {
    let with_txt = path.with_added_extension("txt");
    if has_ending(path, "sabre") && fs.is_file(&with_txt) {
        return not_a_scenario(fs, &with_txt);
    }
    let neighbour = fs.neighbour(path).map(|name| fs.shown(&path.with_file_name(name)));
    let name = fs.shown(path);
    let check = "Check its name, and which folder you are in.";
    let help = match neighbour.as_deref().or_else(|| nearest(&name, examples.iter().copied())) {
        Some(meant) => format!("Did you mean {meant}?"),
        None if examples.is_empty() => check.to_owned(),
        None => format!("{check} The examples are {}.", listed(examples, "and")),
    };
    let what = if examples.is_empty() { "file" } else { "file, folder or example" };
    Diagnostic::error(Code::MissingFile, format!("There is no {what} called {name}.")).help(help)
}
