//! The numbers of a game's supplements, out as sheets to type over and back as a file of the differences.

use sabretache_import::{Differences, NumbersFile, NumbersWorkbook};
use sabretache_numbers::Numbers;
use sabretache_numbers::layout::Layout;
use sabretache_scenario::{Depth, Input, Report};
use sabretache_source::{Code, Diagnostic};

use crate::spreadsheet::{add_check_errors, periods};
use crate::workbook;

pub fn as_csv(input: &Input, supplements: &[String]) -> Result<String, Report> {
    laid_out(input, supplements, |layout| layout.csv())
}

pub fn as_workbook(input: &Input, supplements: &[String]) -> Result<Vec<u8>, Report> {
    laid_out(input, supplements, workbook::write)?.map_err(|error| {
        Diagnostic::error(Code::UnwritableFile, format!("The numbers do not fit in a workbook: {error}"))
            .help("Give -o a name that ends in .csv.")
            .into()
    })
}

fn laid_out<T>(input: &Input, supplements: &[String], write: impl FnOnce(&Layout) -> T) -> Result<T, Report> {
    let rules = input.only_using(supplements);
    let in_force = rules.examine(Depth::Names).sound()?;
    let defaults = rules.without_numbers().examine(Depth::Names).sound()?;
    let [defaults, in_force] = [&defaults, &in_force].map(|scenario| Numbers::of(&scenario.program));
    Ok(write(&Layout { defaults: &defaults, in_force: &in_force, supplements }))
}

/// `input` is one that can find the supplements. What `old` has is kept, unless the workbook has a cell for it.
pub fn import(
    workbook: NumbersWorkbook,
    input: &Input,
    supplements: &[String],
    old: NumbersFile,
) -> Result<Differences, Report> {
    let rules = input.only_using(supplements);
    let defaults = rules.clone().without_numbers().examine(Depth::Names).sound()?;
    let in_force = rules.examine(Depth::Names);
    let defaults = Numbers::of(&defaults.program);
    let in_force = in_force.is_sound().then(|| Numbers::of(&in_force.program));
    let in_force = in_force.as_ref().unwrap_or(&defaults);
    let mut differences = workbook.differences(&defaults, in_force, supplements, old);

    if let Some(source) = differences.imported.source.clone() {
        let (trial, address) = rules.with_numbers_of(&source);
        let trial = trial.examine(Depth::Static);
        add_check_errors(&mut differences.imported, &trial, &address);
        // A change to `core` bears on every period, whichever the workbook was made for.
        let wider = input.only_using(&[&periods(), supplements].concat()).with_numbers_of(&source).0;
        let outcome = wider.examine(Depth::Names).sound().unwrap_or(trial);
        if outcome.is_sound() {
            differences.add_notes(&defaults, &Numbers::of(&outcome.program));
        }
    }
    Ok(differences)
}
