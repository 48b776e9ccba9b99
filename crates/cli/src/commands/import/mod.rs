mod numbers;

use std::path::{Path, PathBuf};

use sabretache_compiler::{Address, Listing};
use sabretache_disk::{DISK, write_file};
use sabretache_import::{Imported, NumbersWorkbook, Rules};
use sabretache_scenario::{Depth, Files, Input, Report, Scenario, folder_of};
use sabretache_source::{Code, limits};
use sabretache_syntax::quote;

use crate::error::{CliError, CliResult};
use crate::output;

/// The period that is taken when several would serve.
const USUAL_PERIOD: &str = "horse-and-musket";

/// The faults that another period might not have.
const OF_NAMES: [Code; 5] = [
    Code::ImportUnknownName,
    Code::ImportNewCard,
    Code::ImportNewTroop,
    Code::ImportMissingCell,
    Code::ImportConflict,
];

/// Turn a spreadsheet of armies, decks, cards or your own numbers into source
#[derive(clap::Args)]
pub struct Args {
    /// A CSV, TSV, xlsx, xlsb, xls or ods file
    file: PathBuf,
    /// The .sabre file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A .sabre file or a supplement whose troops, cards and keys the sheet may name
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
}

pub fn run(args: Args) -> CliResult {
    let bytes = DISK.read_file(&args.file, limits::FILE_BYTES)?;
    let target = DISK.real(args.output.as_deref().unwrap_or(Path::new("the imported source.sabre")));
    if let Some(input) = args.with.iter().chain([&args.file]).find(|input| DISK.real(input) == target) {
        let message = format!("The source would replace {}.", DISK.shown(input));
        return Err(CliError::usage(message, "After -o, give another name that ends in .sabre."));
    }
    let name = args.file.file_name().unwrap_or_default().to_string_lossy();
    if let Some(workbook) = NumbersWorkbook::read(&bytes, &name) {
        return numbers::run(&args, workbook, &target);
    }
    let uses: Vec<String> = args.with.iter().map(|with| as_used(with, &target)).collect();
    let mut imported = import(&bytes, &name, &uses, &target)?;
    check(&mut imported, &target);
    output::report(&Report { diagnostics: imported.diagnostics, ..Report::default() });
    let source = imported.source.ok_or(CliError::Reported)?;
    let Some(path) = args.output else { return output::write(&source) };
    write_file(&path, source.as_bytes())?;
    outln!("Wrote {}", DISK.shown(&path))
}

/// What follows `use` in the target: the way to a file from there, or a supplement's name.
fn as_used(with: &Path, target: &Path) -> String {
    if with.extension().is_none() {
        return with.to_string_lossy().into_owned();
    }
    let (file, folder) = (DISK.real(with), folder_of(target));
    let shared = file.iter().zip(folder).take_while(|(a, b)| a == b).count();
    let down = file.iter().skip(shared).map(|part| part.to_string_lossy());
    folder.iter().skip(shared).map(|_| "..".into()).chain(down).collect::<Vec<_>>().join("/")
}

/// Some source, as if it had been saved as the target.
fn saved_as(target: &Path, source: &str) -> Input {
    let mut input = Input::of_file(DISK, target).without_numbers();
    input.files.hold(input.request.file.clone(), source);
    input
}

/// Reads the sheet against each period in turn, and keeps the reading that has the least wrong with it. An author's
/// own rules are tried first with no period but their own.
fn import(bytes: &[u8], name: &str, uses: &[String], target: &Path) -> CliResult<Imported> {
    let read = |period: Option<&str>| {
        let all = period.into_iter().chain(uses.iter().map(String::as_str));
        let source: String = all.map(|name| format!("use {}\n", quote(name))).collect();
        let program = saved_as(target, &source).examine(Depth::Names).sound()?.program;
        Ok::<_, Report>(sabretache_import::import(bytes, name, Rules { program: &program, uses, period }))
    };
    let periods = periods();
    let others = periods.iter().map(String::as_str).filter(|&period| period != USUAL_PERIOD);
    let mut periods = [USUAL_PERIOD].into_iter().chain(others);

    let mut best = read(if uses.is_empty() { periods.next() } else { None })?;
    for period in periods {
        if !best.diagnostics.iter().any(|fault| OF_NAMES.contains(&fault.code)) {
            break;
        }
        // A period that the author's rules cannot be used with is no candidate.
        if let Ok(other) = read(Some(period)) {
            best = std::cmp::min_by_key(best, other, |it| (it.source.is_none(), it.diagnostics.len()));
        }
    }
    Ok(best)
}

/// The bundled supplements that add troops to `core`'s.
fn periods() -> Vec<String> {
    let troops = Listing::all(&Files::default()).into_iter().filter(|listing| listing.kind == "troop");
    let mut periods: Vec<String> = troops.map(|listing| listing.supplement().to_owned()).collect();
    periods.dedup();
    periods.retain(|name| name != "core");
    periods
}

/// Adds the errors that `sabre check --static` would find in the source.
fn check(imported: &mut Imported, target: &Path) {
    let is_over_limit = imported.diagnostics.iter().any(|fault| fault.code == Code::ImportOverLimit);
    let Some(source) = imported.source.as_ref().filter(|_| !is_over_limit) else { return };
    let scenario = saved_as(target, source).examine(Depth::Static);
    add_check_errors(imported, &scenario, &scenario.input.request.file);
}

/// `source` is where the scenario has what was imported.
fn add_check_errors(imported: &mut Imported, scenario: &Scenario, source: &Address) {
    let own = scenario.project.id(source);
    for error in scenario.diagnostics.iter().filter(|fault| fault.is_error()) {
        let span = error.labels.iter().map(|label| label.span).find(|span| Some(span.file) == own);
        let line =
            span.and_then(|span| Some(scenario.project.sources.get(span.file)?.position(span.start).line));
        imported.add_check_error(line, error);
    }
}
