//! `--to numbers`.

use std::path::Path;

use sabretache_disk::{DISK, write_file};
use sabretache_exchange::numbers;
use sabretache_scenario::{Changes, Input, plain};
use sabretache_source::{Code, Diagnostic};

use super::Args;
use crate::error::{CliError, CliResult};
use crate::output;

pub fn export(args: &Args) -> CliResult {
    let is_workbook = args.output.as_deref().map(is_workbook).transpose()?.unwrap_or(false);
    let mut input = Input::find(
        DISK,
        &args.path,
        &Changes { no_numbers: args.changes.no_numbers, ..Changes::default() },
    )?;
    let supplements = input.supplements()?;
    if supplements.is_empty() {
        let help = "Only a supplement's numbers can be written. Move the rules into one: sabre new NAME --supplement";
        return Err(CliError::usage(format!("{} uses no supplement.", DISK.shown(&args.path)), help));
    }
    let Some(path) = &args.output else { return output::write(&numbers::as_csv(&input, &supplements)?) };
    // An evening's typing may be in it.
    if path.exists() {
        let message = format!("There is already a file called {}.", DISK.shown(path));
        let help = "It may have numbers that you typed. Give -o another name, or delete that file first.";
        return Err(Diagnostic::error(Code::AlreadyExists, message).help(help).into());
    }
    let bytes = if is_workbook {
        numbers::as_workbook(&input, &supplements)?
    } else {
        // Excel reads a file with no byte-order mark in the computer's old code page.
        format!("\u{feff}{}", plain(&numbers::as_csv(&input, &supplements)?)).into_bytes()
    };
    write_file(path, &bytes)?;
    let name = DISK.shown(path);
    note!("Wrote {name}. Type over it, save it, and then run: sabre import {name} -o my-numbers.sabre");
    Ok(())
}

fn is_workbook(path: &Path) -> CliResult<bool> {
    match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        Some("xlsx") => Ok(true),
        Some("csv") => Ok(false),
        _ => Err(CliError::usage(
            format!("The numbers cannot be written as {}.", DISK.shown(path)),
            "Give -o a name that ends in .xlsx or .csv. Any spreadsheet program opens either.",
        )),
    }
}
