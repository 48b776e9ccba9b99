//! Arguments that several commands share.

use std::path::{Path, PathBuf};

use sabretache_disk::DISK;
use sabretache_print::{Bleed, CardSet, CardSize, Options};
use sabretache_scenario::{Changes, Input, Scenario};

use crate::error::{CliError, CliResult};
use crate::output;

/// What may be changed wherever a scenario is read.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Changing the scenario")]
pub struct ChangeArgs {
    /// Switch a variant on, as 'Name' or 'Name { option: value }'
    #[arg(long = "switch", value_name = "VARIANT")]
    pub switches: Vec<String>,
    /// Switch a variant off
    #[arg(long = "no-switch", value_name = "NAME")]
    pub no_switches: Vec<String>,
    /// Load a file of house rules on top
    #[arg(long, value_name = "FILE")]
    pub with: Vec<PathBuf>,
    /// Leave out your own numbers, which sabre.toml names, and use the defaults
    #[arg(long)]
    pub no_numbers: bool,
    /// The seed for rolling the armies [default: the scenario's seed, or 1]
    #[arg(long, value_name = "N")]
    pub muster: Option<u64>,
}

impl ChangeArgs {
    pub fn changes(&self) -> Changes {
        let ChangeArgs { switches, no_switches, with, no_numbers, muster } = self.clone();
        Changes { switches, no_switches, with, no_numbers, muster, ..Changes::default() }
    }
}

/// Which cards are made, and at what size.
#[derive(Clone, Debug, clap::Args)]
pub struct CardArgs {
    /// Give only what this army's player may see
    #[arg(long, alias = "seat", value_name = "NAME")]
    pub army: Option<String>,
    /// own: the scenario's decks. universal: cards for any scenario of its supplements. added: what those lack
    #[arg(long, value_name = "SET", default_value = "own")]
    pub cards: CardSet,
    /// Leave out the spare cards that only stand in for losses
    #[arg(long, overrides_with = "spares")]
    no_spares: bool,
    /// Keep those, whatever sabre.toml says
    #[arg(long)]
    spares: bool,
    /// poker, bridge, mini, tarot, business, or a size such as 63x88mm [default: poker]
    #[arg(long, value_name = "SIZE")]
    card_size: Option<CardSize>,
    /// Carry each card's border so many millimetres past the cut
    #[arg(long, value_name = "MM", allow_hyphen_values = true)]
    pub bleed: Option<Bleed>,
    /// Dots to the inch, for PNG [default: 150 for pages, 300 for single cards]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(30..=600))]
    dpi: Option<u32>,
}

impl CardArgs {
    /// Flags come before what `sabre.toml` says.
    pub fn options(&self, usual: Options) -> Options {
        Options {
            seat: self.army.clone(),
            no_stand_ins: (self.no_spares || usual.no_stand_ins) && !self.spares,
            card_size: self.card_size.unwrap_or(usual.card_size),
            bleed: self.bleed.unwrap_or(usual.bleed),
            dots_per_inch: self.dpi,
            ..usual
        }
    }
}

/// One scenario, and changes to it. Flatten it last, since it starts a heading in the help.
#[derive(Clone, Debug, clap::Args)]
pub struct ScenarioArgs {
    /// A .sabre file, a folder, a bundle, or the name of an example
    pub path: PathBuf,
    #[command(flatten)]
    pub changes: ChangeArgs,
}

impl ScenarioArgs {
    pub fn input(&self) -> CliResult<Input> {
        Ok(Input::find(DISK, &self.path, &self.changes.changes())?)
    }

    pub fn open(&self) -> CliResult<Scenario> {
        open(&self.path, &self.changes.changes())
    }
}

/// Links a scenario, and shows its warnings.
pub fn open(path: &Path, changes: &Changes) -> CliResult<Scenario> {
    let scenario = Input::find(DISK, path, changes)?.link()?;
    output::report(&scenario.report());
    Ok(scenario)
}

/// Refuses to write over a file that goes into a scenario. `flag` is the one that named it.
pub fn keep_sources(scenario: &Scenario, file: &Path, flag: &str) -> CliResult {
    let real = DISK.real(file);
    if scenario.paths().contains(&real) || scenario.input.bundle_file() == Some(&real) {
        let message = format!("That would replace {}, which the scenario uses.", DISK.shown(file));
        return Err(CliError::usage(message, format!("Give {flag} another name.")));
    }
    Ok(())
}

/// The seed for play. If none was given, one is picked and shown, so that the game can be had again.
pub fn seed_or_pick(seed: Option<u64>) -> u64 {
    use rand::TryRngCore;
    seed.unwrap_or_else(|| {
        let seed = u64::from(rand::rngs::OsRng.try_next_u32().unwrap_or(std::process::id()) % 1_000_000);
        note!("Playing with --seed {seed}");
        seed
    })
}
