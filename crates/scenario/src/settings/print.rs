//! The `[print]` table.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sabretache_print::{Colour, FontFile, Options};
use sabretache_source::{Code, Diagnostic, Span, limits};

use super::reader::{AT_THE_TOP, Entry, Reader, TOP_KEYS};
use crate::Fs;
use crate::look::{COLOURS, FALLBACK, FONTS, Look};

pub(super) const KEYS: [&str; 12] = [
    "sheets",
    "paper",
    "card_size",
    "duplex",
    "back_offset",
    "bleed",
    "low_ink",
    "spares",
    "map",
    "fonts",
    "fallback_fonts",
    "colours",
];

#[derive(Debug, Default)]
pub(crate) struct Defaults {
    /// All but the look.
    pub options: Options,
    colours: BTreeMap<String, Colour>,
    /// These are read only when something is printed.
    fonts: Vec<Font>,
}

#[derive(Debug)]
struct Font {
    /// One of [`FONTS`], or [`FALLBACK`].
    role: String,
    name: String,
    path: PathBuf,
    span: Span,
}

impl Defaults {
    pub(super) fn read(reader: &mut Reader, table: &Entry, fs: Fs, folder: &Path) -> Defaults {
        let mut defaults = Defaults::default();
        for entry in reader.table(table) {
            let options = &mut defaults.options;
            match &*entry.key {
                "sheets" => reader.parse(&entry, &mut options.sheets),
                "paper" => reader.parse(&entry, &mut options.paper),
                "card_size" => reader.parse(&entry, &mut options.card_size),
                "back_offset" => reader.parse(&entry, &mut options.back_offset),
                "bleed" => reader.parse(&entry, &mut options.bleed),
                "duplex" => options.duplex = reader.flag(&entry),
                "spares" => options.no_stand_ins = !reader.flag(&entry),
                "low_ink" => options.low_ink = reader.flag(&entry),
                "map" => {
                    for choice in reader.table(&entry) {
                        match &*choice.key {
                            "landscape" => options.map.landscape = reader.flag(&choice),
                            "troops" => options.map.no_troops = !reader.flag(&choice),
                            _ => reader.unknown(&choice, &["landscape", "troops"]),
                        }
                    }
                }
                "colours" | "colors" => {
                    for colour in reader.table(&entry) {
                        if COLOURS.contains(&&*colour.key) {
                            let slot = defaults.colours.entry(colour.key.clone());
                            reader.parse(&colour, slot.or_insert(Colour(0, 0, 0)));
                        } else {
                            reader.unknown(&colour, &COLOURS);
                        }
                    }
                }
                "fonts" => {
                    for font in reader.table(&entry) {
                        match FONTS.contains(&&*font.key) {
                            true => defaults.add_fonts(reader, &font, fs, folder),
                            false => reader.unknown(&font, &FONTS),
                        }
                    }
                }
                "fallback_fonts" => defaults.add_fonts(reader, &entry, fs, folder),
                key if TOP_KEYS.contains(&key) => reader.misplaced(&entry, AT_THE_TOP),
                _ => reader.unknown(&entry, &KEYS),
            }
        }
        defaults
    }

    fn add_fonts(&mut self, reader: &mut Reader, entry: &Entry, fs: Fs, folder: &Path) {
        const HELP: &str =
            "Copy the font's .ttf or .otf file into the folder of sabre.toml, and give that file's name.";
        for (name, span) in reader.texts(entry) {
            match fs.within(folder, &name) {
                Some(path) if fs.is_file(&path) => {
                    let role = if FONTS.contains(&&*entry.key) { &entry.key } else { FALLBACK };
                    self.fonts.push(Font { role: role.to_owned(), name, path, span })
                }
                Some(_) => {
                    let message = format!("There is no font file called \"{name}\".");
                    reader.error(Code::MissingFile, span, message, HELP);
                }
                None => {
                    let message = format!("The font \"{name}\" lies outside the folder of sabre.toml.");
                    reader.error(Code::OutsideFolder, span, message, HELP);
                }
            }
        }
    }

    pub fn font_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.fonts.iter().map(|font| font.path.clone())
    }

    pub fn look(&self, fs: Fs) -> Result<Look, Box<Diagnostic>> {
        let (mut fonts, mut room) = (Vec::new(), limits::SCENARIO_BYTES);
        for Font { role, name, path, span } in &self.fonts {
            let bytes = fs.read(path, room).map_err(|error| fs.unreadable(path, &error).at(*span))?;
            room = room.checked_sub(bytes.len()).ok_or_else(|| {
                let limit = limits::SCENARIO_BYTES >> 20;
                let message = format!("With \"{name}\", the fonts come to more than {limit} MiB.");
                let help = "Use fewer fonts, or smaller ones.";
                Diagnostic::error(Code::Limit, message).at(*span).help(help)
            })?;
            fonts.push((
                role.clone(),
                FontFile { name: name.clone(), bytes: bytes.into(), span: Some(*span) },
            ));
        }
        Ok(Look { colours: self.colours.clone(), fonts })
    }
}
