//! The scenarios that there are to open, and the ways to make another.

mod arrivals;

use std::path::{Path, PathBuf};

use sabretache_exchange::templates::{self, SCENARIO};
use sabretache_print::Sheet;
use sabretache_scenario::{FileKind, Fs, Source};
use sabretache_source::{FileId, limits};
use sabretache_syntax::ast::{ItemKind, Mode};
use serde::{Deserialize, Serialize};

use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts};
use crate::workspace::Workspace;

pub use arrivals::{open, open_link};

/// How many folders deep, and in how many folders, scenarios are looked for. The workspace may be a home folder.
const DEEPEST: usize = 3;
const MOST_FOLDERS: usize = 500;

#[derive(Serialize)]
pub struct Gallery {
    mine: Vec<Entry>,
    examples: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    key: String,
    title: String,
    text: String,
}

#[derive(Serialize)]
pub struct Opened {
    pub key: String,
    /// What the author should be told.
    pub notes: Vec<String>,
}

pub fn list(workspace: &Workspace) -> Gallery {
    let example = |name: &str| {
        let (_, source) =
            sabretache_examples::files(name)?.into_iter().find(|(file, _)| *file == "scenario.sabre")?;
        let (title, text) = heading(source).unwrap_or_else(|| (templates::title(name), remark(source)));
        Some(Entry { key: format!("example/{name}"), title, text })
    };
    let mine = scenarios(workspace.host.fs(), &workspace.root).into_iter();
    Gallery {
        mine: mine
            .filter_map(|(path, title, text)| Some(Entry { key: workspace.key(&path)?, title, text }))
            .collect(),
        examples: sabretache_examples::names().into_iter().filter_map(example).collect(),
    }
}

/// The file, title and text of each scenario, supplement and bundle in a folder or below it, the nearest first.
fn scenarios(fs: Fs, top: &Path) -> Vec<(PathBuf, String, String)> {
    let (mut folders, mut found) = (vec![(top.to_owned(), 0)], Vec::new());
    for at in 0..MOST_FOLDERS {
        let Some((folder, depth)) = folders.get(at).cloned() else { break };
        let folder_name = folder.file_name().unwrap_or_default().to_string_lossy();
        for path in fs.entries(&folder).unwrap_or_default().into_iter().filter(|path| !fs.is_link(path)) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let about = match fs.kind(&path) {
                Some(FileKind::Folder) if depth < DEEPEST && name != "build" => {
                    folders.push((path, depth + 1));
                    continue;
                }
                Some(FileKind::File) if let Some(stem) = name.strip_suffix(".bundle.json") => {
                    Some((templates::title(stem), "A bundle, just as it was built.".to_owned()))
                }
                Some(FileKind::File) if name.to_lowercase().ends_with(".sabre") => {
                    let source = fs.read_file(&path, limits::FILE_BYTES).unwrap_or_default();
                    let is_main = name.eq_ignore_ascii_case("scenario.sabre");
                    heading(&source)
                        .or_else(|| is_main.then(|| (templates::title(&folder_name), remark(&source))))
                }
                _ => None,
            };
            found.extend(about.map(|(title, text)| (path, title, text)));
        }
    }
    found
}

/// The name and the text of the scenario or the supplement that a source declares.
fn heading(source: &[u8]) -> Option<(String, String)> {
    let (text, _) = sabretache_syntax::decode(source, FileId::default());
    sabretache_syntax::parse(&text, FileId::default()).0.items.iter().find_map(|item| match &item.kind {
        ItemKind::Declaration(it)
            if it.mode == Mode::New && matches!(&*it.kind.key, "scenario" | "supplement") =>
        {
            Some((it.name.as_ref()?.text.clone(), sabretache_syntax::words_of(&it.body, "text")))
        }
        _ => None,
    })
}

/// The comment that a source opens with.
fn remark(source: &[u8]) -> String {
    let text = String::from_utf8_lossy(source);
    Vec::from_iter(text.lines().map_while(|line| Some(line.strip_prefix('#')?.trim()))).join(" ")
}

/// A picture for the gallery, as SVG: the map, or else a card.
pub fn cover(folder: &Folder) -> HttpResult<Option<String>> {
    let scenario = folder.link(&Texts::new())?;
    if let Some(map) = scenario.on_screen(&scenario.pack(&[Sheet::Map].into_iter().collect())?)? {
        return Ok(Some(map.svg));
    }
    let (pack, options) = (scenario.pack(&[Sheet::Cards].into_iter().collect())?, scenario.print_options()?);
    let card = pack.decks.iter().find_map(|deck| Some((deck, deck.cards.first()?)));
    Ok(card.and_then(|(deck, card)| {
        Some(sabretache_print::card_svg(&pack, deck, &card.face, &options).ok()?.svg)
    }))
}

#[derive(Deserialize)]
pub struct NewRequest {
    name: String,
}

pub fn new(workspace: &Workspace, NewRequest { name }: NewRequest) -> HttpResult<Opened> {
    if name.trim().is_empty() {
        return Err(HttpError::new("Give the battle a name."));
    }
    let files = templates::filled(SCENARIO, name.trim())
        .into_iter()
        .map(|(file, text)| (file.to_owned(), text.into_bytes()));
    let source = Source { main: "scenario.sabre".to_owned(), files: files.collect() };
    Ok(Opened { key: workspace.create(&name, &source)?, notes: Vec::new() })
}

#[derive(Deserialize)]
pub struct CopyRequest {
    texts: Texts,
}

/// Makes a folder of the scenario as it stands in the editor.
pub fn copy(
    workspace: &Workspace,
    folder: &Folder,
    CopyRequest { texts }: CopyRequest,
) -> HttpResult<Opened> {
    let (input, source) = (folder.input(&texts)?, folder.source(&texts)?);
    let note = "The copy has the bundle's own source and pictures. It plays by this release's rules, without any switches, house rules or fonts that were added when the bundle was built.";
    let notes = Vec::from_iter(input.bundle_file().map(|_| note.to_owned()));
    Ok(Opened { key: workspace.create(&input.name, &source)?, notes })
}
