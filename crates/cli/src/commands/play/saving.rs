//! Saved games on disk.

use std::path::{Path, PathBuf};

use sabretache_files::{Bundle, Changes, Input, Report, Scenario, read_file, shown, write_file};
use sabretache_session::{Save, Session};
use sabretache_source::{Diagnostic, FileId};
use serde_json::Value as Json;

use crate::failure::Outcome;
use crate::output;

/// Room for the largest bundle, and as much again for the game.
const LARGEST: usize = 2 * Bundle::LARGEST;

/// The saved game at a path, if that is what it is.
pub fn read(path: &Path) -> Outcome<Option<Save>> {
    let is_named_as_one = path.to_string_lossy().to_lowercase().ends_with(".save.json");
    match text(path) {
        Some(text) if is_named_as_one || Save::is_one(&text) => {
            Ok(Some(Save::parse(&text).map_err(|fault| *fault)?))
        }
        _ => Ok(None),
    }
}

/// The scenario that a saved game carries.
pub fn scenario_of(save: &Save) -> Result<Scenario, Report> {
    let input = Input::from_bundle(&save.bundle.to_string(), &Changes::default());
    let is_newer = |report: &Report| report.diagnostics.iter().any(|fault| fault.code == "newer-format");
    let damaged = || Report::from(*Save::damaged("the scenario in it has been changed"));
    input.map_err(|report| if is_newer(&report) { report } else { damaged() })?.link()
}

fn text(path: &Path) -> Option<String> {
    let bytes = read_file(path, LARGEST).ok()?;
    Some(
        String::from_utf8(bytes)
            .unwrap_or_else(|error| sabretache_syntax::decode(error.as_bytes(), FileId(0)).0),
    )
}

/// A file's name as it would be typed in a command.
pub fn quoted(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_./\\:".contains(c));
    if is_plain { name.to_owned() } else { format!("\"{name}\"") }
}

/// Where a game is saved.
pub struct SaveFile {
    /// None until it has been named or first written.
    path: Option<PathBuf>,
    /// What a name is made from, if none is given.
    stem: String,
    bundle: Json,
}

impl SaveFile {
    pub fn unnamed(stem: &str, bundle: Json) -> SaveFile {
        SaveFile { path: None, stem: stem.to_owned(), bundle }
    }

    pub fn named(path: &Path, bundle: Json) -> Result<SaveFile, Report> {
        require_replaceable(path)?;
        Ok(SaveFile { path: Some(path.to_owned()), stem: "game".into(), bundle })
    }

    /// Whether the players have shown that they want a file.
    pub fn is_wanted(&self) -> bool {
        self.path.is_some()
    }

    /// Saves the game, under a new name if there is one, and gives the name.
    pub fn write(&mut self, session: &Session, renamed: Option<&Path>) -> Result<String, Report> {
        renamed.map_or(Ok(()), require_replaceable)?;
        let path = renamed.map(Path::to_owned).or(self.path.clone()).unwrap_or_else(|| self.free_name());
        write_file(&path, session.save(self.bundle.clone()).to_json().as_bytes())?;
        Ok(shown(self.path.insert(path)))
    }

    /// Saves a game that would otherwise be lost: if its own file cannot be written, in the current folder.
    pub fn write_somewhere(mut self, session: &Session) -> Result<String, Report> {
        self.write(session, None).or_else(|report| {
            if self.path.take().is_none() {
                return Err(report);
            }
            output::report(&report);
            self.write(session, None)
        })
    }

    /// A name that takes the place of no other game.
    fn free_name(&self) -> PathBuf {
        let name = |number: u32| match number {
            1 => PathBuf::from(format!("{}.save.json", self.stem)),
            _ => PathBuf::from(format!("{}-{number}.save.json", self.stem)),
        };
        (1..).map(name).find(|path| !path.exists()).unwrap_or_default()
    }
}

/// A slip of the hand must not put a game in the place of a scenario.
fn require_replaceable(path: &Path) -> Result<(), Report> {
    if !path.exists() || text(path).is_some_and(|text| text.is_empty() || Save::is_one(&text)) {
        return Ok(());
    }
    let message = format!("{} is there already, and is not a saved game.", shown(path));
    Err(Diagnostic::error("already-exists", message).help("Save the game under another name.").into())
}
