//! What the commands that describe a game share.

use sabretache_files::Scenario;
use sabretache_print::{Options, Pack, Printed, Sheets};
use sabretache_sheets::{Report, Scene};

use crate::failure::Outcome;
use crate::output;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    Csv,
    Json,
}

impl Format {
    pub fn write(self, report: &impl Report) -> Outcome {
        match self {
            Format::Text => output::write(&report.text()),
            Format::Markdown => output::write(&report.markdown()),
            Format::Csv => output::write(&report.csv()),
            Format::Json => outln!("{:#}", report.json()),
        }
    }
}

/// The scenario, mustered and set up.
pub fn scene(scenario: &Scenario) -> Outcome<Scene> {
    let (game, _) = scenario.start(scenario.muster_seed, Vec::new())?;
    Ok(Scene::new(&game, scenario.muster_seed).map_err(|fault| scenario.fault(*fault))?)
}

pub fn pack(scenario: &Scenario, sheets: &Sheets) -> Outcome<Pack> {
    let pack = sabretache_sheets::pack(&scene(scenario)?, sheets, &scenario.pictures);
    let mut pack = pack.map_err(|faults| scenario.faults(faults))?;
    // A scenario with no name of its own goes by its folder's or its file's.
    if scenario.program.declared(sabretache_model::Thing::SCENARIO).versions.is_empty() {
        pack.title.clone_from(&scenario.input.name);
    }
    Ok(pack)
}

/// Draws a pack, and shows its warnings. One that `sabre.toml` denies is a failure.
pub fn printed(
    scenario: &Scenario,
    pack: &Pack,
    options: &Options,
    format: sabretache_print::Format,
) -> Outcome<Printed> {
    let printed = sabretache_print::print(pack, options, format).map_err(|faults| scenario.faults(faults))?;
    let warnings = scenario.faults(printed.warnings.clone());
    if warnings.has_errors() {
        return Err(warnings.into());
    }
    output::report(&warnings);
    Ok(printed)
}
