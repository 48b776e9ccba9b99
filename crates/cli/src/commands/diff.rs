use std::path::PathBuf;

use sabretache_diff::Diff;
use sabretache_scenario::Changes;

use crate::arguments::{ChangeArgs, open};
use crate::error::{CliError, CliResult};
use crate::format::TextOrJson;
use crate::output;

/// Show what differs in play between two scenarios, or between one with and without a change
///
/// --switch, --no-switch, --with and --no-numbers change the second scenario only. --muster rolls the armies of both.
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
    format: TextOrJson,
    #[command(flatten)]
    changes: ChangeArgs,
}

pub fn run(args: Args) -> CliResult {
    let changes = args.changes.changes();
    if args.after.is_none() && !changes.alter_rules() && !changes.no_numbers {
        let help = "Name a second scenario, or a change to this one: --switch, --no-switch or --with.";
        return Err(CliError::usage("There is nothing to compare it with.", help));
    }
    let before = open(&args.before, &Changes { muster: changes.muster, ..Changes::default() })?;
    let after = open(args.after.as_ref().unwrap_or(&args.before), &changes)?;
    let diff = Diff::between(&before.scene()?, &after.scene()?);
    match args.format {
        TextOrJson::Text => output::write(&diff.text()),
        TextOrJson::Json => outln!("{:#}", diff.json()),
    }
}
