//! Importing a workbook that `sabre export --to numbers` wrote.

use std::path::Path;

use sabretache_disk::{DISK, write_file};
use sabretache_exchange::numbers;
use sabretache_import::{NumbersFile, NumbersWorkbook};
use sabretache_scenario::{Input, Report, folder_of};
use sabretache_source::{Code, Diagnostic, counted, limits};
use sabretache_syntax::quote;

use super::Args;
use crate::error::{CliError, CliResult};
use crate::output;

pub fn run(args: &Args, workbook: NumbersWorkbook, target: &Path) -> CliResult {
    let old = args.output.as_deref().filter(|path| path.exists()).map(old_numbers).transpose()?;
    let (input, supplements) = supplements(args, &workbook, target)?;
    let differences = numbers::import(workbook, &input, &supplements, old.unwrap_or_default())?;
    output::report(&Report { diagnostics: differences.imported.diagnostics, ..Report::default() });
    let source = differences.imported.source.ok_or(CliError::Reported)?;
    let tally = match differences.count {
        0 => "No number differs from the defaults".to_owned(),
        count => format!("{} changed from the defaults", counted(count, "number")),
    };
    let Some(path) = &args.output else {
        note!("{tally}.");
        return output::write(&source);
    };
    write_file(path, source.as_bytes())?;
    outln!("{tally}. Wrote {}", DISK.shown(path))?;
    if !Input::of_file(DISK, target).has_numbers_in(target) {
        note!("{}", how_to_apply(&input, target));
    }
    Ok(())
}

/// What the file has already is kept, unless the workbook has a cell for it.
fn old_numbers(path: &Path) -> CliResult<NumbersFile> {
    NumbersFile::read(&DISK.read_file(path, limits::FILE_BYTES)?).ok_or_else(|| {
        let message = format!("{} is there already, and is not a sound file of numbers.", DISK.shown(path));
        let help = "Such a file has nothing outside `amend supplement`. Give -o another name, or mend or delete that file.";
        Diagnostic::error(Code::AlreadyExists, message).help(help).into()
    })
}

/// Those that the workbook names, then those of `--with`, and an input that can find them all.
fn supplements(args: &Args, workbook: &NumbersWorkbook, target: &Path) -> CliResult<(Input, Vec<String>)> {
    let (mut input, mut names) = (Input::of_file(DISK, target), workbook.supplements.clone());
    for with in &args.with {
        let folder = if with.is_file() { folder_of(with) } else { with };
        let name = input.add_supplement(folder).unwrap_or_else(|| with.to_string_lossy().into_owned());
        names.extend(Some(name).filter(|name| !names.contains(name)));
    }
    if names.is_empty() {
        let message =
            format!("{} no longer has the title that says whose numbers these are.", DISK.shown(&args.file));
        return Err(CliError::usage(message, "Name each supplement that it was made for: --with civil-war"));
    }
    let names = input.only_using(&names).without_numbers().supplements().map_err(advise_with)?;
    Ok((input, names))
}

fn advise_with(mut report: Report) -> Report {
    for fault in report.diagnostics.iter_mut().filter(|fault| fault.code == Code::MissingSupplement) {
        fault.labels.clear();
        fault.help = "The workbook has that supplement's numbers. Say where it is, with --with FOLDER or in sabre.toml.".into();
    }
    report
}

fn how_to_apply(input: &Input, target: &Path) -> String {
    let top = input.settings_file().map_or(folder_of(target), folder_of);
    let parts = target.strip_prefix(top).unwrap_or(target).iter().map(|part| part.to_string_lossy());
    let line = format!("numbers = {}", quote(&Vec::from_iter(parts).join("/")));
    let settings = DISK.shown(&top.join("sabre.toml"));
    format!(
        "To use it in every scenario in or below that folder, put this line at the top of {settings}:\n  {line}"
    )
}
