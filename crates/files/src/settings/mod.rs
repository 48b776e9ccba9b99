//! `sabre.toml`: folders of supplements, defaults for printing, and the levels of warnings.

mod print;
mod reader;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use sabretache_source::{Diagnostic, FileId, Severity};

use crate::disk;
use reader::{Entry, Reader};

/// The most folders of supplements that may be named.
const MOST_FOLDERS: usize = 100;

#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub supplements: Vec<PathBuf>,
    pub print: print::Defaults,
    /// By code. None silences a warning.
    levels: HashMap<String, Option<Severity>>,
    pub faults: Vec<Diagnostic>,
}

impl Settings {
    /// Reads what it can, and keeps a fault for the rest. Paths are counted from `folder`.
    pub fn read(text: &str, file: FileId, folder: &Path) -> Settings {
        let (mut reader, mut settings) = (Reader::new(text, file), Settings::default());
        let tidied = reader::tidied(text);
        for entry in reader.document(&tidied) {
            match &*entry.key {
                "supplements" => settings.read_folders(&mut reader, &entry, folder),
                "print" => settings.print = print::Defaults::read(&mut reader, &entry, folder),
                "warnings" => settings.read_levels(&mut reader, &entry),
                key if print::KEYS.contains(&key) => {
                    reader.misplaced(&entry, "Put it below a line that says [print].")
                }
                _ => reader.unknown(&entry, &["supplements", "print", "warnings"]),
            }
        }
        Settings { faults: reader.faults, ..settings }
    }

    /// Drops repeats, and gives warnings and notes their levels. An error stays an error.
    pub fn levelled(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let mut seen = HashSet::new();
        diagnostics.retain_mut(|diagnostic| {
            match self.levels.get(&diagnostic.code).filter(|_| !diagnostic.is_error()) {
                Some(Some(level)) => diagnostic.severity = *level,
                Some(None) => return false,
                None => {}
            }
            seen.insert(diagnostic.clone())
        });
        diagnostics
    }

    fn read_folders(&mut self, reader: &mut Reader, entry: &Entry, top: &Path) {
        for (name, span) in reader.texts(entry) {
            let folder = disk::real(&top.join(name.replace('\\', "/")));
            if self.supplements.len() == MOST_FOLDERS {
                let message = format!("At most {MOST_FOLDERS} folders of supplements may be named.");
                return reader.error(
                    "limit",
                    span,
                    message,
                    "One folder can hold any number of supplements.",
                );
            } else if folder.is_dir() {
                self.supplements.push(folder);
            } else {
                let help =
                    "Name the folder that your supplements are in, counting from the folder of sabre.toml.";
                reader.error("missing-file", span, format!("There is no folder called \"{name}\"."), help);
            }
        }
    }

    fn read_levels(&mut self, reader: &mut Reader, table: &Entry) {
        const LEVELS: [(&str, Option<Severity>); 4] = [
            ("allow", None),
            ("note", Some(Severity::Note)),
            ("warn", Some(Severity::Warning)),
            ("deny", Some(Severity::Error)),
        ];
        for entry in reader.table(table) {
            if entry.key == "supplements" {
                reader.misplaced(&entry, reader::AT_THE_TOP);
            } else if let Some(level) = reader.choice(&entry, &LEVELS) {
                self.levels.insert(entry.key.replace('_', "-"), level);
            }
        }
    }
}
