//! Makes a scenario's folder of what an author brings: a folder, a zip, a bundle, a spreadsheet or a link.

use std::path::Path;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sabretache_exchange::archive::{self, MOST_FILES};
use sabretache_exchange::{spreadsheet, templates};
use sabretache_import::NumbersWorkbook;
use sabretache_scenario::{Input, NoFiles, Source, stored_text};
use sabretache_source::{fold, limits};
use sabretache_syntax::quote;
use serde::Deserialize;

use super::{Opened, heading};
use crate::download::Bytes;
use crate::error::{HttpError, HttpResult};
use crate::files::{Sort, imported_source, sort_of};
use crate::workspace::Workspace;

#[derive(Deserialize)]
pub struct OpenRequest {
    files: Vec<Upload>,
}

#[derive(Deserialize)]
struct Upload {
    /// With the name of the folder that was chosen, if one was.
    path: String,
    bytes: Bytes,
}

pub fn open(workspace: &Workspace, OpenRequest { files }: OpenRequest) -> HttpResult<Opened> {
    if let [Upload { path, bytes: Bytes(bytes) }] = &files[..] {
        match sort_of(path) {
            Some(Sort::Zip) => return keep(workspace, stem(path), archive::unzip(bytes, path, is_kept)?),
            Some(Sort::Spreadsheet) => return from_spreadsheet(workspace, path, bytes),
            Some(Sort::Bundle) => {
                Input::from_bundle(&stored_text(bytes))?;
                let files = [(format!("{}.bundle.json", stem(path)), bytes.clone())].into();
                return keep(workspace, stem(path), Source { files, ..Source::default() });
            }
            Some(Sort::Source) => {}
            _ if path.to_lowercase().ends_with(".sabre.txt") => {
                let message =
                    format!("Notepad has added .txt to {path}. Rename it so that it ends in .sabre.");
                return Err(HttpError::new(message));
            }
            _ => return Err(nothing_in(path)),
        }
    }
    let first = files.iter().find(|file| sort_of(&file.path) == Some(Sort::Source)).or(files.first());
    let name = first.map_or("", |file| stem(&file.path)).to_owned();
    let files = files.into_iter().filter(|file| is_kept(&file.path)).map(|file| (file.path, file.bytes.0));
    keep(workspace, &name, Source { files: files.collect(), ..Source::default() })
}

#[derive(Deserialize)]
pub struct LinkRequest {
    /// What follows `#link=`.
    link: String,
}

pub fn open_link(workspace: &Workspace, LinkRequest { link }: LinkRequest) -> HttpResult<Opened> {
    // A mail program may have broken it into lines. What is not Base64 is no zip either.
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(link.replace(char::is_whitespace, "")).unwrap_or_default();
    keep(workspace, "scenario", archive::unzip(&bytes, "This link", is_kept)?)
}

/// Whether a scenario can have a use for a file. A Mac's zip has shadows of them all.
fn is_kept(path: &str) -> bool {
    let is_hidden = path
        .split('/')
        .any(|part| part == "__MACOSX" || (part.starts_with('.') && !matches!(part, "." | "..")));
    !is_hidden && sort_of(path).is_some_and(|sort| !matches!(sort, Sort::Zip | Sort::Spreadsheet))
}

fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or_default();
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim_end_matches(".bundle")
}

fn nothing_in(name: &str) -> HttpError {
    HttpError::new(format!(
        "There is no scenario in {name}. The studio opens a scenario's folder, a zip of one, a .sabre file, a bundle, a saved game or a spreadsheet."
    ))
}

/// A folder that all the files are in gives its name in the place of `name`.
fn keep(workspace: &Workspace, name: &str, mut source: Source) -> HttpResult<Opened> {
    if source.files.len() > MOST_FILES
        || source.files.values().map(Vec::len).sum::<usize>() > 3 * limits::SCENARIO_BYTES
    {
        return Err(archive::too_much(name).into());
    }
    let mut name = name.to_owned();
    let top =
        source.files.keys().next().and_then(|path| path.split_once('/')).map(|(top, _)| format!("{top}/"));
    let is_known = source.files.contains_key(&source.main);
    if let Some(top) = top.filter(|top| !is_known && source.files.keys().all(|path| path.starts_with(top))) {
        source.files =
            source.files.into_iter().map(|(path, bytes)| (path[top.len()..].to_owned(), bytes)).collect();
        name = top.trim_end_matches('/').to_owned();
    }
    if !is_known {
        source.main =
            main_file(&source).ok_or_else(|| nothing_in(if name.is_empty() { "that" } else { &name }))?;
    }
    let title = source.files.get(&source.main).and_then(|bytes| heading(bytes)).map(|(title, _)| title);
    let name = title.filter(|_| fold(&name) == "scenario").unwrap_or(name);
    Ok(Opened { key: workspace.create(&name, &source)?, notes: Vec::new() })
}

/// The likeliest to be the scenario, and of those the nearest to the top.
fn main_file(source: &Source) -> Option<String> {
    let rank = |path: &str, bytes: &[u8]| match (&*path.rsplit('/').next()?.to_lowercase(), sort_of(path)?) {
        ("scenario.sabre", _) => Some(0),
        ("supplement.sabre", _) => Some(2),
        (_, Sort::Source) => Some(if heading(bytes).is_some() { 1 } else { 3 }),
        (name, Sort::Bundle) if name.ends_with(".bundle.json") => Some(4),
        _ => None,
    };
    let ranked = source
        .files
        .iter()
        .filter_map(|(path, bytes)| Some((rank(path, bytes)?, path.matches('/').count(), path)));
    ranked.min().map(|(.., path)| path.clone())
}

fn from_spreadsheet(workspace: &Workspace, path: &str, bytes: &[u8]) -> HttpResult<Opened> {
    if NumbersWorkbook::read(bytes, path).is_some() {
        let message = format!("{path} has your own numbers. Open a scenario, and add it under Files.");
        return Err(HttpError::new(message));
    }
    let (text, notes) =
        imported_source(spreadsheet::import(&NoFiles, bytes, path, &[], Path::new("/imported.sabre"))?)?;
    let main = format!("use \"imported.sabre\"\n\nscenario {}\n", quote(&templates::title(stem(path))));
    let files = [("scenario.sabre", main), ("imported.sabre", text)]
        .map(|(file, text)| (file.to_owned(), text.into_bytes()));
    let source = Source { main: "scenario.sabre".to_owned(), files: files.into() };
    Ok(Opened { key: workspace.create(stem(path), &source)?, notes })
}
