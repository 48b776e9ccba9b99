//! Reads back the workbook that `sabretache-numbers` sets out, and writes what differs from the defaults.
//!
//! `cells` finds which number each cell is for, `typed` reads what was typed in it, `changes` compares that with the
//! default, and `file` keeps the differences as source.

mod cells;
mod changes;
mod file;
mod notes;
mod tables;
mod typed;

use sabretache_numbers::Numbers;
use sabretache_numbers::layout::TITLE;
use sabretache_source::fold;

pub(crate) use self::cells::is_heading_row;
pub use self::file::NumbersFile;
use crate::reporter::Reporter;
use crate::sheet::Worksheet;
use crate::{Imported, read};

pub struct NumbersWorkbook {
    /// Those that its title names. There are none if that has been deleted.
    pub supplements: Vec<String>,
    sheets: Vec<Worksheet>,
    report: Reporter,
}

pub struct Differences {
    pub imported: Imported,
    /// How many of the workbook's numbers are not the defaults.
    pub count: usize,
    changed: Vec<notes::Changed>,
    file: NumbersFile,
}

impl NumbersWorkbook {
    /// None if the file is any other spreadsheet, or cannot be read.
    pub fn read(bytes: &[u8], file_name: &str) -> Option<NumbersWorkbook> {
        let mut report = Reporter::new(file_name);
        let sheets = read::sheets(bytes, &mut report).ok()?;
        let rows = || sheets.iter().flat_map(|sheet| &sheet.rows);
        let title = rows().flat_map(|row| &row.cells).find_map(|cell| supplements_in(&cell.text));
        let has_headings = || rows().any(|row| is_heading_row(row.cells.iter().map(|cell| &*cell.text)));
        let supplements = title.or_else(|| has_headings().then(Vec::new))?;
        Some(NumbersWorkbook { supplements, sheets, report })
    }

    /// `in_force` has the numbers that an export would show now, and `file` those that are to be brought up to date.
    pub fn differences(
        self,
        defaults: &Numbers,
        in_force: &Numbers,
        supplements: &[String],
        file: NumbersFile,
    ) -> Differences {
        let NumbersWorkbook { sheets, mut report, .. } = self;
        let given = cells::find(&sheets, defaults, &mut report);
        let mut changes = changes::Changes::new(defaults, in_force, supplements, file, &mut report);
        changes.compare(&given);
        let (file, changed) = (changes.file, changes.changed);
        let (source, origins) = Some(file.write()).filter(|_| !report.has_errors()).unzip();
        let imported =
            Imported { source, diagnostics: report.finish(), origins: origins.unwrap_or_default() };
        Differences { imported, count: changed.len(), changed, file }
    }
}

/// The supplements that a title names.
fn supplements_in(text: &str) -> Option<Vec<String>> {
    let names = text.split_at_checked(TITLE.len()).filter(|(start, _)| start.eq_ignore_ascii_case(TITLE))?.1;
    Some(names.split(',').map(fold).filter(|name| !name.is_empty()).collect())
}
