mod numbers;
mod workbook;

use std::path::PathBuf;

use crate::error::CliResult;

/// Write a scenario or a supplement in a form for another program
#[derive(clap::Args)]
pub struct Args {
    /// A .sabre file, a folder, a bundle, or the name of an example or a bundled supplement
    path: PathBuf,
    /// What to write
    #[arg(long, value_enum)]
    to: Target,
    /// The file to write. For numbers it ends in .xlsx or .csv [default: CSV on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out your own numbers, which sabre.toml names, and use the defaults
    #[arg(long)]
    no_numbers: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// The numbers of its supplements, to type your own over and give to `sabre import`
    Numbers,
}

pub fn run(args: Args) -> CliResult {
    match args.to {
        Target::Numbers => numbers::export(&args),
    }
}
