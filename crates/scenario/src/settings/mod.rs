//! `sabre.toml`: folders of supplements, the reader's own numbers, defaults for printing, and the levels of warnings.

mod print;
mod reader;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use sabretache_source::{Code, Diagnostic, FileId, Severity, Sources, Span, nearest};

use crate::Fs;
use crate::paths::has_ending;
use reader::{Entry, Reader};

/// The most folders of supplements that may be named.
const MOST_FOLDERS: usize = 100;
/// The most codes whose spelling is checked.
const MOST_CODES: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub supplements: Vec<PathBuf>,
    pub numbers: Vec<PathBuf>,
    pub print: print::Defaults,
    /// By code. None silences a warning.
    levels: HashMap<String, Option<Severity>>,
    /// Those codes, each with its place.
    codes: Vec<(String, Span)>,
    pub faults: Vec<Diagnostic>,
}

impl Settings {
    /// Reads what it can, and keeps a fault for the rest. Paths are counted from `folder`.
    pub fn read(text: &str, file: FileId, fs: Fs, folder: &Path) -> Settings {
        let (mut reader, mut settings) = (Reader::new(text, file), Settings::default());
        let normalized = reader::normalized(text);
        for entry in reader.document(&normalized) {
            match &*entry.key {
                "supplements" => settings.read_folders(&mut reader, &entry, fs, folder),
                "numbers" => settings.read_numbers(&mut reader, &entry, fs, folder),
                "print" => settings.print = print::Defaults::read(&mut reader, &entry, fs, folder),
                "warnings" => settings.read_levels(&mut reader, &entry),
                key if print::KEYS.contains(&key) => {
                    reader.misplaced(&entry, "Put it below a line that says [print].")
                }
                _ => reader.unknown(&entry, &["supplements", "numbers", "print", "warnings"]),
            }
        }
        Settings { faults: reader.faults, ..settings }
    }

    /// Drops repeats, and gives warnings and notes their levels. An error stays an error.
    pub fn levelled(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let mut seen = HashSet::new();
        diagnostics.retain_mut(|diagnostic| {
            match self.levels.get(diagnostic.code.as_str()).filter(|_| !diagnostic.is_error()) {
                Some(Some(level)) => diagnostic.severity = *level,
                Some(None) => return false,
                None => {}
            }
            seen.insert(diagnostic.clone())
        });
        diagnostics
    }

    /// Finds the codes under `[warnings]` that nothing gives. Rules may have codes of their own, and another
    /// scenario's may be meant, so one that is like no known code gets only a note.
    pub fn check_codes(&mut self, sources: &Sources) {
        let known = || Code::EXPLAINED.iter().map(|(code, _)| code.as_str());
        let is_in_rules = |code| sources.iter().any(|(_, file)| file.text.contains(&format!("\"{code}\"")));
        for (code, span) in self.codes.iter().take(MOST_CODES) {
            if known().any(|known| known == code) || is_in_rules(code) {
                continue;
            }
            let message = format!("No message here has the code `{code}`, so this line does nothing.");
            let fault = |severity| Diagnostic::new(severity, Code::UnknownSetting, message).at(*span);
            self.faults.push(match nearest(code, known()) {
                Some(meant) => fault(Severity::Warning).help(format!("Did you mean `{meant}`?")).fix(meant),
                None => fault(Severity::Note)
                    .help("A code is what stands in square brackets after the word \"warning\"."),
            });
        }
    }

    fn read_folders(&mut self, reader: &mut Reader, entry: &Entry, fs: Fs, top: &Path) {
        for (name, span) in reader.texts(entry) {
            let Some(folder) = fs.within(top, &name) else {
                let message = format!("\"{name}\" lies outside the folder of sabre.toml.");
                let help = "Move sabre.toml up to a folder that holds both your scenarios and your supplements, and count from there.";
                reader.error(Code::OutsideFolder, span, message, help);
                continue;
            };
            if self.supplements.len() == MOST_FOLDERS {
                let message = format!("At most {MOST_FOLDERS} folders of supplements may be named.");
                let help = "One folder can hold any number of supplements.";
                return reader.error(Code::Limit, span, message, help);
            } else if fs.is_folder(&folder) {
                self.supplements.push(folder);
            } else {
                let help =
                    "Name the folder that your supplements are in, counting from the folder of sabre.toml.";
                reader.error(Code::MissingFile, span, format!("There is no folder called \"{name}\"."), help);
            }
        }
    }

    fn read_numbers(&mut self, reader: &mut Reader, entry: &Entry, fs: Fs, top: &Path) {
        for (name, span) in reader.texts(entry) {
            match fs.within(top, &name) {
                None => {
                    let message = format!("\"{name}\" lies outside the folder of sabre.toml.");
                    reader.error(Code::OutsideFolder, span, message, "Move it into that folder.");
                }
                Some(file) if !has_ending(&file, "sabre") => {
                    let help = "Name the .sabre file that this makes of your workbook: sabre import WORKBOOK -o my-numbers.sabre";
                    reader.error(Code::WrongSetting, span, format!("\"{name}\" is not Sabre source."), help);
                }
                Some(file) if !fs.is_file(&file) => {
                    let help =
                        "Name the file that `sabre import` wrote, counting from the folder of sabre.toml.";
                    reader.error(
                        Code::MissingFile,
                        span,
                        format!("There is no file called \"{name}\"."),
                        help,
                    );
                }
                Some(file) => self.numbers.push(file),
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
            if reader::TOP_KEYS.contains(&&*entry.key) {
                reader.misplaced(&entry, reader::AT_THE_TOP);
            } else if let Some(level) = reader.choice(&entry, &LEVELS) {
                let code = entry.key.replace('_', "-");
                self.levels.insert(code.clone(), level);
                self.codes.push((code, entry.at));
            }
        }
    }
}
