//! The values of `--format` that several commands share, and where a table is written.

use std::path::PathBuf;

use clap::ValueEnum;
use sabretache_disk::{DISK, write_file};
use sabretache_rosters::Export;
use sabretache_scenario::{Scenario, plain};

use crate::error::{CliError, CliResult};
use crate::output;

/// For a result that is a table.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    Csv,
    Json,
}

#[derive(clap::Args)]
pub struct TableOutput {
    /// How to write it [default: as the ending of FILE says, or text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The file to write. A .csv opens in Excel with its accents [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl TableOutput {
    pub fn write(&self, report: &impl Export, scenario: &Scenario) -> CliResult {
        let ending =
            self.output.as_ref().and_then(|path| path.extension()?.to_str()).unwrap_or("txt").to_lowercase();
        let named = Format::from_str(if ending == "txt" { "text" } else { &ending }, true).ok();
        let is_workbook = ["xlsx", "xlsb", "xls", "ods"].contains(&&*ending);
        let Some(format) = self.format.or(named).filter(|_| !is_workbook) else {
            let help =
                "Give -o a name that ends in .csv, .md, .json or .txt. Any spreadsheet program opens a .csv.";
            return Err(CliError::usage(format!("This cannot be written as a .{ending} file."), help));
        };
        // Excel reads a file with no byte-order mark in the computer's old code page.
        let mark = if self.output.is_some() { "\u{feff}" } else { "" };
        let text = match format {
            Format::Text => plain(&report.text()).into_owned(),
            Format::Markdown => plain(&report.markdown()).into_owned(),
            Format::Csv => format!("{mark}{}", plain(&report.csv())),
            Format::Json => format!("{:#}\n", report.json()),
        };
        self.write_text(&text, scenario)
    }

    pub fn write_text(&self, text: &str, scenario: &Scenario) -> CliResult {
        let Some(path) = &self.output else { return output::write(text) };
        crate::arguments::keep_sources(scenario, path, "-o")?;
        write_file(path, text.as_bytes())?;
        note!("Wrote {}", DISK.shown(path));
        Ok(())
    }
}

/// For any other.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum TextOrJson {
    #[value(alias = "human")]
    Text,
    Json,
}
