//! A spreadsheet of armies, decks or cards, as source that has been checked.

use std::path::Path;

use sabretache_compiler::{Address, Listing};
use sabretache_import::{Imported, Rules};
use sabretache_scenario::{Depth, Files, Fs, Input, Report, Scenario};
use sabretache_source::Code;
use sabretache_syntax::quote;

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

/// The source is for the file `target`. The sheet may name what `uses` declare, each as it would follow `use` there.
pub fn import(fs: Fs, bytes: &[u8], name: &str, uses: &[String], target: &Path) -> Result<Imported, Report> {
    let mut imported = best_reading(fs, bytes, name, uses, target)?;
    check(fs, &mut imported, target);
    Ok(imported)
}

/// Some source, as if it had been saved as the target.
fn saved_as(fs: Fs, target: &Path, source: &str) -> Input {
    let mut input = Input::of_file(fs, target).without_numbers();
    input.files.hold(input.request.file.clone(), source);
    input
}

/// Reads the sheet against each period in turn, and keeps the reading that has the least wrong with it. An author's
/// own rules are tried first with no period but their own.
fn best_reading(
    fs: Fs,
    bytes: &[u8],
    name: &str,
    uses: &[String],
    target: &Path,
) -> Result<Imported, Report> {
    let read = |period: Option<&str>| {
        let all = period.into_iter().chain(uses.iter().map(String::as_str));
        let source: String = all.map(|name| format!("use {}\n", quote(name))).collect();
        let program = saved_as(fs, target, &source).examine(Depth::Names).sound()?.program;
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
pub(crate) fn periods() -> Vec<String> {
    let troops = Listing::all(&Files::default()).into_iter().filter(|listing| listing.kind == "troop");
    let mut periods: Vec<String> = troops.map(|listing| listing.supplement().to_owned()).collect();
    periods.dedup();
    periods.retain(|name| name != "core");
    periods
}

/// Adds the errors that `sabre check --static` would find in the source.
fn check(fs: Fs, imported: &mut Imported, target: &Path) {
    let is_over_limit = imported.diagnostics.iter().any(|fault| fault.code == Code::ImportOverLimit);
    let Some(source) = imported.source.as_ref().filter(|_| !is_over_limit) else { return };
    let scenario = saved_as(fs, target, source).examine(Depth::Static);
    add_check_errors(imported, &scenario, &scenario.input.request.file);
}

/// `source` is where the scenario has what was imported.
pub(crate) fn add_check_errors(imported: &mut Imported, scenario: &Scenario, source: &Address) {
    let own = scenario.project.id(source);
    for error in scenario.diagnostics.iter().filter(|fault| fault.is_error()) {
        let span = error.labels.iter().map(|label| label.span).find(|span| Some(span.file) == own);
        let line =
            span.and_then(|span| Some(scenario.project.sources.get(span.file)?.position(span.start).line));
        imported.add_check_error(line, error);
    }
}
