use std::path::PathBuf;

use sabretache_files::Changes;
use sabretache_sheets::Diff;

use crate::arguments::{ChangeArgs, open};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::sheets::scene;

/// Show what differs in play between two scenarios, or between one with and without a change
///
/// --switch, --no-switch and --with change the second scenario only. --muster rolls the armies of both.
#[derive(clap::Args)]
pub struct Args {
    /// A .sabre file, a folder, a bundle, or the name of an example
    #[arg(value_name = "PATH")]
    before: PathBuf,
    /// Another [default: the first again]
    #[arg(value_name = "OTHER")]
    after: Option<PathBuf>,
    /// Lines to read, or a list for a program
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    changes: ChangeArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: Args) -> Outcome {
    let changes = args.changes.changes();
    if args.after.is_none()
        && changes.switches.is_empty()
        && changes.no_switches.is_empty()
        && changes.with.is_empty()
    {
        let help = "Name a second scenario, or a change to this one: --switch, --no-switch or --with.";
        return Err(Failure::usage("There is nothing to compare it with.", help));
    }
    let before = open(&args.before, &Changes { muster: changes.muster, ..Changes::default() })?;
    let after = open(args.after.as_ref().unwrap_or(&args.before), &changes)?;
    let diff = Diff::between(&scene(&before)?, &scene(&after)?);
    match args.format {
        Format::Text => output::write(&diff.text()),
        Format::Json => outln!("{:#}", diff.json()),
    }
}
