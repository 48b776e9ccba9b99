use std::path::{Path, PathBuf};

use sabretache_analysis::simulate::{self, Against, Plan, Summary};
use sabretache_disk::{DISK, write_file};
use sabretache_scenario::{Input, Report, Scenario};
use sabretache_server::on_threads;
use sabretache_source::{Code, Diagnostic, FileId, limits};

use super::run::seats::{self, BotArg};
use crate::arguments::{ChangeArgs, seed_or_pick};
use crate::error::{CliError, CliResult};
use crate::{output, progress};

/// Have bots play many games, and say how balanced they were
#[derive(clap::Args)]
pub struct Args {
    /// A .sabre file, a folder, a bundle, or the name of an example
    #[arg(required_unless_present = "add")]
    path: Option<PathBuf>,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The first game's seed. Each game's is one more than the last
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// End each game after this many turns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=limits::TURNS as i64))]
    turns: Option<u32>,
    /// How many games to play at once [default: one on each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// general, random or idle: for every seat, or for one as Blue=random
    #[arg(long, value_name = "BOT")]
    bot: Vec<BotArg>,
    /// Play each seed with a variant both off and on, and compare
    #[arg(long, value_name = "SWITCH")]
    against: Option<String>,
    /// An expression to work out at the end of each game
    #[arg(long = "report", value_name = "EXPR", allow_hyphen_values = true)]
    reports: Vec<String>,
    /// Play nothing, but add up the JSON of earlier runs
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = [
        "path", "games", "seed", "turns", "jobs", "bot", "against", "reports", "switches", "no_switches", "with", "muster",
    ])]
    add: Vec<PathBuf>,
    /// [default: as the name of the --output file ends, or text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the result to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    changes: ChangeArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
    Html,
}

pub fn run(args: Args) -> CliResult {
    let (summary, faults) = match &args.path {
        Some(path) => play(path, &args)?,
        None => (add_up(&args.add)?, Vec::new()),
    };
    let by_name = || clap::ValueEnum::from_str(args.output.as_ref()?.extension()?.to_str()?, true).ok();
    let text = match args.format.or_else(by_name).unwrap_or(Format::Text) {
        Format::Text => simulate::as_text(&summary),
        Format::Csv => simulate::as_csv(&summary),
        Format::Json => format!("{:#}\n", serde_json::json!(summary)),
        Format::Html => simulate::as_html(&summary),
    };
    match &args.output {
        Some(file) => write_file(file, text.as_bytes())?,
        None => output::write(&text)?,
    }
    faults.iter().for_each(output::report);
    let has_faulted = summary.faulted > 0 || summary.against.is_some_and(|against| against.other.faulted > 0);
    if has_faulted { Err(CliError::Reported) } else { Ok(()) }
}

fn play(path: &Path, args: &Args) -> CliResult<(Summary, Vec<Report>)> {
    let (games, turns) = (args.games, args.turns);
    let mut plan = Plan { games, turns, reports: args.reports.clone(), ..Plan::default() };
    let scenario = Input::find(DISK, path, &args.changes.changes())?.link_for(&plan)?;
    output::report(&scenario.report());
    let toggled = args.against.as_deref().map(|switch| scenario.toggled(switch)).transpose()?;
    plan.bots =
        seats::bots(&scenario.program, &args.bot)?.into_iter().map(Option::unwrap_or_default).collect();
    plan.seed = seed_or_pick(args.seed);
    let other = toggled.as_ref().map(|(other, has_it)| (other.playable(&plan), *has_it));
    let against = (args.against.as_deref().zip(other.as_ref())).map(|(switch, (playable, has_it))| Against {
        switch,
        playable,
        has_it: *has_it,
    });

    let threads = on_threads(args.jobs.map(usize::from), games);
    let summary =
        progress::with_bar(games, |progress| scenario.simulate(against, &plan, progress, &threads))?;

    let mut reports = vec![faults(&scenario, &summary, "")];
    if let Some((comparison, (other, has_it))) = summary.against.as_ref().zip(toggled.as_ref()) {
        let flag = format!(" --{} \"{}\"", if *has_it { "switch" } else { "no-switch" }, comparison.switch);
        reports.push(faults(other, &comparison.other, &flag));
    }
    Ok((summary, reports))
}

fn faults(scenario: &Scenario, summary: &Summary, more_flags: &str) -> Report {
    let repeatable = summary.faults.iter().filter_map(|fault| {
        let mut diagnostic = fault.diagnostic.clone()?;
        let flags = summary.flags_to_repeat(*fault.seeds.first()?);
        diagnostic.help += &format!("\nTo see it again: sabre run {flags}{more_flags}");
        Some(diagnostic)
    });
    scenario.faults(repeatable.collect())
}

fn add_up(files: &[PathBuf]) -> CliResult<Summary> {
    let mut total: Option<Summary> = None;
    for file in files {
        // PowerShell writes UTF-16 when it redirects.
        let (text, _) = sabretache_syntax::decode(&DISK.read_file(file, limits::FILE_BYTES)?, FileId(0));
        let run: Summary = serde_json::from_str(&text).map_err(|_| {
            let message = format!("{} is not the JSON of a simulation.", DISK.shown(file));
            let help = "Make it with: sabre simulate PATH --format json -o FILE";
            Diagnostic::error(Code::DamagedRun, message).help(help)
        })?;
        match &mut total {
            Some(total) => total.add(run).map_err(|fault| *fault)?,
            None => total = Some(run),
        }
    }
    Ok(total.unwrap_or_default())
}
