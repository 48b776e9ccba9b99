mod cards;
mod numbers;

use std::path::PathBuf;

use crate::arguments::{CardArgs, ChangeArgs};
use crate::error::{CliError, CliResult};

/// Write a scenario or a supplement in a form for another program
#[derive(clap::Args)]
pub struct Args {
    /// A .sabre file, a folder, a bundle, or the name of an example or a bundled supplement
    path: PathBuf,
    /// What to write
    #[arg(long, value_enum)]
    to: Target,
    /// For numbers, a file that ends in .xlsx or .csv [default: CSV on standard output]. For cards, a folder
    #[arg(short, long, value_name = "FILE|DIR")]
    output: Option<PathBuf>,
    /// For tts, the web address that you will put the pictures at [default: the folder, on this computer]
    #[arg(long, value_name = "ADDRESS")]
    url: Option<String>,
    #[command(flatten)]
    cards: CardArgs,
    #[command(flatten)]
    changes: ChangeArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    /// The numbers of its supplements, to type your own over and give to `sabre import`
    Numbers,
    /// A PNG of each face and back, and a list of counts, for print-on-demand
    Images,
    /// The decks as a saved object for Tabletop Simulator
    Tts,
}

pub fn run(args: Args) -> CliResult {
    let changes = args.changes.changes();
    match args.to {
        Target::Numbers if changes.alter_rules() => Err(CliError::usage(
            "The numbers are those of the supplements, with no variant or house rule.",
            "Leave out --switch, --no-switch and --with.",
        )),
        Target::Numbers => numbers::export(&args),
        Target::Images | Target::Tts => cards::export(&args),
    }
}
