//! Puts a file in a scenario's folder. No file is ever replaced by it, bar that of the author's own numbers.

use std::path::Path;

use sabretache_exchange::{numbers, spreadsheet};
use sabretache_import::{NumbersFile, NumbersWorkbook};
use sabretache_scenario::{Input, folder_of, safe_name};
use sabretache_source::{FileId, counted, limits};
use sabretache_syntax::quote;
use serde::{Deserialize, Serialize};

use super::{Sort, imported_source, sort_of};
use crate::download::Bytes;
use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts};

const NUMBERS: &str = "my-numbers.sabre";

#[derive(Deserialize)]
pub struct AddRequest {
    texts: Texts,
    name: String,
    bytes: Bytes,
}

#[derive(Default, Serialize)]
pub struct Added {
    /// New source is not written, but given to the editor along with the line that uses it.
    texts: Texts,
    notes: Vec<String>,
}

pub fn add(
    folder: &Folder,
    AddRequest { texts, name, bytes: Bytes(bytes) }: AddRequest,
) -> HttpResult<Added> {
    let (mut input, fs, name) = (folder.input(&texts)?, folder.host.fs(), safe_name(&name));
    let main = input.files.path(&input.request.file).ok_or_else(Folder::read_only)?;
    let home = folder_of(&main);
    let taken = |name: &str| {
        let is_taken =
            fs.kind(&home.join(name)).is_some() || texts.get(name).is_some_and(|text| !text.is_empty());
        let message = format!("There is already a file called {name} here. Give the new one another name.");
        if is_taken { Err(HttpError::new(message)) } else { Ok(()) }
    };
    let used = |name: String, text: String, notes: Vec<String>| {
        taken(&name)?;
        let main = folder.path(&input.request.file).unwrap_or_default().to_owned();
        let using = with_use(texts.get(&main).map_or("", String::as_str), &name);
        Ok(Added { texts: [(main, using), (name, text)].into(), notes })
    };
    match sort_of(&name) {
        Some(Sort::Source) => {
            let (text, faults) = sabretache_syntax::decode(&bytes, FileId::default());
            match faults.iter().find(|fault| fault.is_error()) {
                Some(fault) => Err(HttpError::new(format!("{name}: {} {}", fault.message, fault.help))),
                None => used(name, text, Vec::new()),
            }
        }
        Some(Sort::Spreadsheet) if let Some(workbook) = NumbersWorkbook::read(&bytes, &name) => {
            add_numbers(folder, &mut input, workbook, home)
        }
        Some(Sort::Spreadsheet) => {
            let file = Path::new(&name).with_extension("sabre");
            let uses = input.clone().supplements()?;
            let (text, notes) =
                imported_source(spreadsheet::import(fs, &bytes, &name, &uses, &home.join(&file))?)?;
            used(file.to_string_lossy().into_owned(), text, notes)
        }
        Some(Sort::Picture | Sort::Chapter | Sort::Font | Sort::Bundle | Sort::Settings) => {
            taken(&name)?;
            folder.host.write(&[(&home.join(&name), &bytes)])?;
            Ok(Added::default())
        }
        Some(Sort::Zip) | None => Err(HttpError::new(format!(
            "A scenario has no use for {name}. It can have pictures (PNG, JPEG, WebP or SVG), spreadsheets, .sabre files, packages, fonts and chapters in Markdown."
        ))),
    }
}

/// A source with one more `use`, after the last that it has.
fn with_use(text: &str, file: &str) -> String {
    let mut lines: Vec<&str> = text.split('\n').collect();
    let at = lines.iter().rposition(|line| line.starts_with("use \"")).map_or(0, |last| last + 1);
    let line = format!("use {}", quote(file));
    lines.insert(at, &line);
    lines.join("\n")
}

/// Writes the differences beside the scenario, and names them in a `sabre.toml` if there is none yet.
fn add_numbers(
    folder: &Folder,
    input: &mut Input,
    workbook: NumbersWorkbook,
    home: &Path,
) -> HttpResult<Added> {
    let (fs, target, supplements) = (folder.host.fs(), home.join(NUMBERS), input.supplements()?);
    let old = match fs.kind(&target) {
        Some(_) => NumbersFile::read(&fs.read_file(&target, limits::FILE_BYTES)?).ok_or_else(|| {
            HttpError::new(format!("{NUMBERS} is here already, and is not a sound file of numbers."))
        })?,
        None => NumbersFile::default(),
    };
    let named = if workbook.supplements.is_empty() { supplements } else { workbook.supplements.clone() };
    let differences = numbers::import(workbook, input, &named, old)?;
    let (source, mut notes) = imported_source(differences.imported)?;
    let (settings, line) = (home.join("sabre.toml"), format!("numbers = {}\n", quote(NUMBERS)));
    let mut files = vec![(&*target, source.as_bytes())];
    notes.push(format!("{} changed from the defaults.", counted(differences.count, "number")));
    match input.settings_file() {
        None => files.push((&settings, line.as_bytes())),
        Some(_) if input.has_numbers_in(&target) => {}
        Some(file) => notes.push(format!(
            "To use them, name {} under `numbers` in {}.",
            fs.shown(&target),
            fs.shown(file)
        )),
    }
    folder.host.write(&files)?;
    Ok(Added { notes, ..Added::default() })
}
