//! Files that are added to a scenario, and files that are made from it.

mod adding;
mod exports;
mod printing;

use sabretache_import::Imported;
use sabretache_source::Diagnostic;
use serde::{Deserialize, Serialize};
use similar::TextDiff;

use crate::error::{HttpError, HttpResult};

pub use adding::add;
pub use exports::{export, link};
pub use printing::{choices, print};

/// How many of a spreadsheet's faults are shown.
const MOST_FAULTS: usize = 8;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Source,
    Settings,
    Bundle,
    Picture,
    Chapter,
    Font,
    Spreadsheet,
    Zip,
}

/// What a file is by its name, if it is anything that the studio takes.
pub fn sort_of(path: &str) -> Option<Sort> {
    let name = path.rsplit('/').next()?.to_lowercase();
    Some(match name.rsplit_once('.')?.1 {
        "sabre" => Sort::Source,
        "toml" if name == "sabre.toml" => Sort::Settings,
        "json" => Sort::Bundle,
        "png" | "jpg" | "jpeg" | "webp" | "svg" => Sort::Picture,
        "md" | "markdown" => Sort::Chapter,
        "ttf" | "otf" => Sort::Font,
        "csv" | "tsv" | "xlsx" | "xlsb" | "xls" | "ods" => Sort::Spreadsheet,
        "zip" => Sort::Zip,
        _ => return None,
    })
}

/// A spreadsheet's source and its warnings, or else its errors.
pub fn imported_source(Imported { source, diagnostics, .. }: Imported) -> HttpResult<(String, Vec<String>)> {
    let told = diagnostics.iter().filter(|fault| source.is_some() || fault.is_error());
    let mut faults: Vec<String> =
        told.map(|Diagnostic { message, help, .. }| format!("{message} {help}")).collect();
    if faults.len() > MOST_FAULTS {
        let more = faults.drain(MOST_FAULTS..).count();
        faults.push(format!("And {more} more."));
    }
    match source {
        Some(source) => Ok((source, faults)),
        None => Err(HttpError::new(faults.join("\n"))),
    }
}

#[derive(Deserialize)]
pub struct DifferencesRequest {
    old: String,
    new: String,
}

/// Each run of lines that differ, with two lines about it. A line comes with `-`, `+` or a space.
pub fn differences(DifferencesRequest { old, new }: DifferencesRequest) -> Vec<Vec<(String, String)>> {
    let diff = TextDiff::configure().algorithm(similar::Algorithm::Patience).diff_lines(&old, &new);
    let hunk = |ops: Vec<similar::DiffOp>| {
        let lines = ops.iter().flat_map(|op| diff.iter_changes(op));
        lines.map(|line| (line.tag().to_string(), line.value().trim_end_matches('\n').to_owned())).collect()
    };
    diff.grouped_ops(2).into_iter().map(hunk).collect()
}
