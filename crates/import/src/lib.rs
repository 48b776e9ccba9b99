//! Turns a spreadsheet into Sabre source: an order of battle, decks, cards, or all three.
//!
//! `read` makes sheets of text from a file, `region` finds the tables in them and leaves out their totals,
//! `armies` and `cards` gather what the rows say, and `write` sets it out. A workbook of the game's
//! own numbers is read by `numbers` instead.

mod armies;
mod cards;
mod grouping;
mod headings;
mod lookup;
mod name_map;
mod numbers;
mod read;
mod region;
mod reporter;
mod sheet;
mod troops;
mod values;

mod write;

use sabretache_source::{Code, Diagnostic, Severity, limits};

pub use lookup::Rules;
pub use numbers::{Differences, NumbersFile, NumbersWorkbook};

use crate::armies::ImportedArmies;
use crate::cards::ImportedCards;
use crate::lookup::Lookup;
use crate::reporter::{Abort, Reporter};

/// What came of a spreadsheet.
#[derive(Clone, Debug)]
pub struct Imported {
    /// The source, unless there was an error.
    pub source: Option<String>,
    /// These have no labels. Each message starts with its file, sheet, row and column.
    pub diagnostics: Vec<Diagnostic>,
    /// The file, sheet and row that each line of the source came from.
    origins: Vec<String>,
}

impl Imported {
    /// Tells of an error that was found in checking the source, at the row that made its line, which is counted from 1.
    ///
    /// The source is kept if the rest of a scenario could mend the error: another army, say, or a wider table.
    pub fn add_check_error(&mut self, line: Option<usize>, error: &Diagnostic) {
        let origin = line.and_then(|line| self.origins.get(line - 1)).filter(|it| !it.is_empty());
        let (severity, help) = match error.code.as_str() {
            "sides" => (
                Severity::Warning,
                "Import or write an army for each of two sides. Allies need a Side column.",
            ),
            "off-the-table" => (Severity::Warning, &*error.help),
            _ => (if origin.is_some() { Severity::Error } else { Severity::Warning }, &*error.help),
        };
        let origin = origin.map_or(String::new(), |origin| format!("{origin}: "));
        let lead = if severity == Severity::Error {
            ""
        } else {
            "The source will not pass `sabre check` by itself. "
        };
        let message = format!("{origin}{lead}{}", error.message);
        self.diagnostics.push(Diagnostic::new(severity, Code::ImportFailsCheck, message).help(help));
        self.source.take_if(|_| severity == Severity::Error);
    }
}

/// Reads CSV, TSV, xlsx, xlsb, xls or ods, which it tells apart by the bytes.
///
/// `file_name` is for messages, and names an army or a deck that the sheet itself does not name.
pub fn import(bytes: &[u8], file_name: &str, rules: Rules) -> Imported {
    let mut report = Reporter::new(file_name);
    let converted = convert(bytes, rules, &mut report).map_err(|fault| report.add(*fault)).ok();
    let (source, origins) = converted.flatten().filter(|_| !report.has_errors()).unzip();
    Imported { source, diagnostics: report.finish(), origins: origins.unwrap_or_default() }
}

fn convert(
    bytes: &[u8],
    rules: Rules,
    report: &mut Reporter,
) -> Result<Option<(String, Vec<String>)>, Abort> {
    let sheets = read::sheets(bytes, report)?;
    let names = Lookup::new(rules);
    let tables = region::find(&sheets, &names, report)?;
    let (mut cards, mut armies) = (ImportedCards::default(), ImportedArmies::default());
    // Decks come first, wherever they are in the file, so that an army can name one.
    cards.read(tables.iter().filter(|table| table.holds_cards), &names, report);
    armies.read(tables.iter().filter(|table| !table.holds_cards), &names, &cards, report);

    if report.has_errors() {
        return Ok(None);
    }
    let source = write::source(&names, &cards, &armies).ok_or_else(|| {
        let help = "Put one unit or one card on each row below the headings.";
        report.stop(Code::ImportEmpty, "has headings, but no unit, deck or new card under them", help)
    })?;
    if source.text.len() > limits::FILE_BYTES {
        let limit = limits::FILE_BYTES >> 20;
        return Err(report.too_large(&format!("would make more than {limit} MiB of source")));
    }
    let origins = source.origins.iter().map(|place| report.located(place.unwrap_or_default())).collect();
    Ok(Some((source.text, origins)))
}
