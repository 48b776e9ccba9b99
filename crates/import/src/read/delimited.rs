//! CSV and its relations, in any encoding and with any usual separator.

use sabretache_formats::unguarded;
use sabretache_source::{Code, LegacyEncoding, decode_text};

use crate::headings::Heading;
use crate::numbers::is_heading_row;
use crate::reporter::{CellAddress, Reporter, shown};
use crate::sheet::{Content, ReadError, WorkbookBuilder};

/// Enough of a file to judge its separator by.
const SAMPLE_BYTES: usize = 1 << 16;

/// The file's text with `\n` for every line end, or nothing if it is not text.
pub(super) fn decode(bytes: &[u8], report: &mut Reporter) -> Option<String> {
    let decoded = decode_text(bytes, LegacyEncoding::Guessed);
    let (text, damaged) = (decoded.text.trim_end_matches(['\0', '\x1a']), decoded.is_damaged);
    if text.contains('\0') || text.starts_with("%PDF") {
        return None;
    }
    if !decoded.is_unicode() || damaged {
        let place = CellAddress::default();
        let odd = |word: &&str| if damaged { word.contains('\u{fffd}') } else { !word.is_ascii() };
        let word = text.split([',', ';', '\t', '\n', '\r', '"']).find(odd).unwrap_or_default();
        let doubt = if damaged {
            "Some letters could not be read"
        } else {
            "The file does not say how its letters are stored"
        };
        let message = format!("{doubt}. Taken as {}, it has {}.", decoded.encoding_name(), shown(word));
        let help = "If that looks wrong, save the file as \"CSV UTF-8\" or xlsx.";
        report.warning(Code::ImportEncoding, place, &message, help);
    }
    Some(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(super) fn read(
    text: &str,
    builder: &mut WorkbookBuilder,
    report: &mut Reporter,
) -> Result<(), ReadError> {
    // Excel obeys a first line such as `sep=;`, and does not count it as a row.
    let (separator, text) = match text.as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, b'\n', ..] => (*separator, &text[6..]),
        _ => (likeliest_separator(text), text),
    };
    let (text, is_whole) = mend_quotes(text, separator.into());
    let (mut reader, mut record) = (reader(&text, separator), csv::StringRecord::new());
    let (mut row, mut start, mut width) = (0, 0, 0);
    while reader.read_record(&mut record)? {
        let end = reader.position().byte() as usize;
        let raw = text.get(start..end).unwrap_or_default();
        // The reader passes over empty lines, but a spreadsheet numbers them.
        row += raw.bytes().take_while(|&byte| byte == b'\n').count() as u32;
        for (column, field) in (0..).zip(&record) {
            // `="10/8/6"` is how a CSV file stops Excel from making a date.
            let literal = field.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
            builder.put((row, column), literal.unwrap_or(unguarded(field)), Content::Plain)?;
        }
        (row, start, width) = (row + 1, end, record.len() as u32);
    }
    if !is_whole {
        let place =
            CellAddress { row: Some(row), column: Some(width.saturating_sub(1)), ..CellAddress::default() };
        let message = "A quotation mark opens this cell and none closes it, so it swallows the rows below.";
        let help =
            "Close the quotation, or take the mark out. Inside quotes, write a mark twice: \"6\"\" gun\".";
        report.error(Code::ImportOpenQuote, place, message, help);
    }
    builder.end_sheet("", false)
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes())
}

/// The separator that brings most headings to light in one row, and then most cells.
fn likeliest_separator(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let score = |&separator: &u8| {
        let (sample, _) = mend_quotes(sample, separator.into());
        let rows = reader(&sample, separator).into_records().flatten().take(200);
        rows.map(|row| (is_heading_row(row.iter()), row.iter().filter_map(Heading::of).count(), row.len()))
            .max()
    };
    // Of equals, the last is taken.
    [b'|', b'\t', b';', b','].into_iter().max_by_key(score).unwrap_or(b',')
}

/// Makes CSV of quotation marks as people type them: after a space, as in `a, "b, c"`, or round part of a cell, as
/// in `"Charge!" he said`. If one is never closed, the text ends with an empty cell in its place, and is not whole.
fn mend_quotes(mut rest: &str, separator: char) -> (String, bool) {
    let (ends, is_blank) = ([separator, '\n'], |c| c != separator && matches!(c, ' ' | '\t' | '\u{a0}'));
    let mut text = String::with_capacity(rest.len());
    while !rest.is_empty() {
        let cell = rest.trim_start_matches(is_blank);
        let mut length = 0;
        while cell[length..].starts_with('"') {
            let Some(inside) = cell[length + 1..].find('"') else { return (text + "\"\"", false) };
            length += inside + 2;
        }
        let end = cell[length..].find(ends).map_or(cell.len(), |end| length + end);
        match cell[..end].trim_end_matches(is_blank) {
            _ if length == 0 => text += &rest[..rest.len() - cell.len() + end],
            quoted if quoted.len() == length => text += quoted,
            typed if typed.contains('\n') => return (text + "\"\"", false),
            typed => text += &format!("\"{}\"", typed.replace('"', "\"\"")),
        }
        let mut after = cell[end..].chars();
        text.extend(after.next());
        rest = after.as_str();
    }
    (text, true)
}
