mod watch;

use std::path::{Path, PathBuf};

use sabretache_compiler::{Address, Root};
use sabretache_disk::{DISK, write_files};
use sabretache_print::Format;
use sabretache_scenario::{PackageSummary, Scenario};
use sabretache_source::{Code, Diagnostic, counted, listed};
use sabretache_syntax::quote;

use crate::arguments::{ScenarioArgs, keep_sources};
use crate::error::{CliError, CliResult};
use crate::output;
use watch::Watcher;

/// Check a scenario or a supplement, then write its bundle and its cards and sheets
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write in [default: build]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Build again whenever a file is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Args {
    /// A `build` that came in a stranger's folder might be a link to one of the user's own.
    fn folder(&self) -> CliResult<&Path> {
        match (&self.output, Path::new("build")) {
            (Some(named), _) => Ok(named),
            (None, usual) if !DISK.leads_out(usual) => Ok(usual),
            (None, _) => {
                Err(Diagnostic::error(Code::UnwritableFile, "build is a link that leads out of this folder.")
                    .help("If you want the files to go there, say so with: -o build")
                    .into())
            }
        }
    }
}

pub fn run(args: Args) -> CliResult {
    let input = args.scenario.input()?;
    if !args.watch {
        return build(input.examine(input.depth_for_use()), &args);
    }
    if !args.scenario.path.exists() && input.files.path(&input.request.file).is_none() {
        let help = format!("Make a copy to work on: sabre new my-battle --from {}", input.name);
        return Err(CliError::usage("An example never changes, so there is nothing to watch.", help));
    }
    let mut watcher = Watcher::new(args.folder()?)?;
    watcher.add(args.scenario.changes.with.iter().chain([&args.scenario.path]).cloned());
    loop {
        let outcome = args.scenario.input().and_then(|input| {
            watcher.add(input.files.path(&Address::new(Root::Scenario, "")));
            let scenario = input.examine(input.depth_for_use());
            watcher.add(scenario.paths());
            build(scenario, &args)
        });
        match outcome {
            Err(CliError::Input(report)) => output::report(&report),
            other => other?,
        }
        note!("Watching for changes. Press Ctrl-C to stop.");
        watcher.wait();
    }
}

/// Nothing is written until everything has been made.
fn build(scenario: Scenario, args: &Args) -> CliResult {
    let scenario = scenario.sound()?;
    output::report(&scenario.report());
    let (printed, warnings) = scenario.print(&scenario.print_options()?, Format::Pdf)?;
    output::report(&warnings);
    let path = |ending| args.folder().map(|folder| folder.join(format!("{}.{ending}", scenario.input.name)));
    // The PDF goes first, since it is the one that a viewer may have locked.
    let mut files = vec![(path("pdf")?, printed.files.concat())];

    // A bundle may be all that its reader has, so it is not replaced by one that is built from it.
    let (bundle, changes) = (path("bundle.json")?, args.scenario.changes.changes());
    let mut package = None;
    if scenario.input.bundle_file() != Some(&DISK.real(&bundle)) {
        keep_sources(&scenario, &bundle, "-o")?;
        let distribution = scenario.distribution()?;
        output::report(&distribution.warnings);
        files.push((bundle, distribution.bundle.to_json().into_bytes()));
        package = distribution.package;
        output::report(&scenario.numbers_warning(if package.is_some() { "The PDF" } else { "The bundle" }));
    } else if changes.alter_rules() || changes.muster.is_some() {
        let message = format!("That would replace {}, which it is built from.", DISK.shown(&bundle));
        return Err(CliError::usage(message, "Name another folder with -o."));
    }
    write_files(&files)?;
    let names = listed(files.iter().rev().map(|(path, _)| DISK.shown(path)), "and");
    note!("Wrote {names} ({})", counted(printed.pages, "page"));
    package.iter().for_each(introduce);
    Ok(())
}

fn introduce(PackageSummary { name, version, scenarios }: &PackageSummary) {
    let version = version.as_ref().map(|version| format!(" version {}", quote(version))).unwrap_or_default();
    note!(
        "The bundle is a package. With it beside a scenario, anyone can write: use {}{version}",
        quote(name)
    );
    if !scenarios.is_empty() {
        note!("It holds {}: {}", counted(scenarios.len(), "scenario"), listed(scenarios, "and"));
    }
}
