mod watch;

use std::path::PathBuf;

use sabretache_files::{Depth, Input, Scenario, shown, write_file};
use sabretache_print::Format;

use crate::arguments::ScenarioArgs;
use crate::failure::{Failure, Outcome};
use crate::output::{self, counted};
use crate::sheets::{pack, printed};
use watch::Watcher;

/// Check a scenario, then write its bundle and its cards and sheets
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write in
    #[arg(short, long, value_name = "DIR", default_value = "build")]
    output: PathBuf,
    /// Build again whenever a file is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

pub fn run(args: Args) -> Outcome {
    let input = args.scenario.input()?;
    if !args.watch {
        return build(input.examine(Depth::Trials), &args);
    }
    if !args.scenario.path.exists() && input.files.path(&input.request.file).is_none() {
        let help = format!("Make a copy to work on: sabre new my-battle --from {}", input.name);
        return Err(Failure::usage("An example never changes, so there is nothing to watch.", help));
    }
    let mut watcher = Watcher::default();
    watcher.add(args.scenario.changes.with.iter().chain([&args.scenario.path]).cloned());
    loop {
        let outcome = args.scenario.input().and_then(|input| {
            watcher.add(neighbourhood(&input));
            let scenario = input.examine(Depth::Trials);
            watcher.add(scenario.paths());
            build(scenario, &args)
        });
        match outcome {
            Err(Failure::Faults(report)) => output::report(&report),
            other => other?,
        }
        note!("Watching for changes. Press Ctrl-C to stop.");
        watcher.wait();
    }
}

/// Where a file that is missing might turn up.
fn neighbourhood(input: &Input) -> Vec<PathBuf> {
    let home = input.request.file.beside(".").and_then(|folder| input.files.path(&folder));
    home.into_iter().chain(input.settings_file().map(PathBuf::from)).collect()
}

/// Nothing is written until everything has been made.
fn build(scenario: Scenario, args: &Args) -> Outcome {
    let scenario = scenario.sound()?;
    output::report(&scenario.report());
    let options = scenario.print_options()?;
    let printed = printed(&scenario, &pack(&scenario, &options.sheets)?, &options, Format::Pdf)?;
    let bundle = scenario.bundle()?.to_json();

    let [pdf_path, bundle_path] =
        ["pdf", "bundle.json"].map(|end| args.output.join(format!("{}.{end}", scenario.input.name)));
    // The PDF goes first, since it is the one that a viewer may have locked.
    write_file(&pdf_path, &printed.files.concat())?;
    write_file(&bundle_path, bundle.as_bytes())?;
    note!("Wrote {} and {} ({})", shown(&bundle_path), shown(&pdf_path), counted(printed.pages, "page"));
    Ok(())
}
