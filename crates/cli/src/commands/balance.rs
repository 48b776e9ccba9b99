use std::path::PathBuf;

use sabretache_analysis::balance::{self, Balance};
use sabretache_analysis::simulate::Plan;
use sabretache_disk::write_file;
use sabretache_scenario::{Report, Scenario, Vary};
use sabretache_server::on_threads;
use sabretache_source::limits;

use crate::arguments::{ScenarioArgs, keep_sources, seed_or_pick};
use crate::error::{CliError, CliResult};
use crate::{output, progress};

/// Search for each side's best plans, and say how fair the scenario is between them
#[derive(clap::Args)]
pub struct Args {
    /// About how many games to play in all. More find better plans, and give narrower margins
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = clap::value_parser!(u64).range(40..=1_000_000))]
    games: u64,
    /// Try a range of one number, such as turns=4..12, French.chips=10..30:5 or phase_pool=12,20,30
    #[arg(long, value_name = "NAME=VALUES")]
    vary: Option<Vary>,
    /// The first game's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// End each game after this many turns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=limits::TURNS as i64))]
    turns: Option<u32>,
    /// How many games to play at once [default: one on each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Write the best plans to a file, for --with
    #[arg(long, value_name = "FILE")]
    plans: Option<PathBuf>,
    /// [default: as the name of the --output file ends, or text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the report to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Html,
}

pub fn run(args: Args) -> CliResult {
    let scenario = args.scenario.open()?;
    for (file, flag) in [(&args.plans, "--plans"), (&args.output, "-o")] {
        file.iter().try_for_each(|file| keep_sources(&scenario, file, flag))?;
    }
    let plan =
        Plan { games: args.games, turns: args.turns, seed: seed_or_pick(args.seed), ..Plan::default() };
    let values = args.vary.as_ref().map_or(0, |vary| vary.values.len() as u64);
    let threads = on_threads(args.jobs.map(usize::from), args.games);
    let balance = progress::with_bar(args.games + values * balance::games_at_a_value(&plan), |progress| {
        scenario.balance(&plan, args.vary.as_ref(), progress, &threads)
    })?;

    let by_name = || clap::ValueEnum::from_str(args.output.as_ref()?.extension()?.to_str()?, true).ok();
    let text = match args.format.or_else(by_name).unwrap_or(Format::Text) {
        Format::Text => balance::as_text(&balance),
        Format::Json => format!("{:#}\n", serde_json::json!(balance)),
        Format::Html => balance::as_html(&balance),
    };
    match &args.output {
        Some(file) => write_file(file, text.as_bytes())?,
        None => output::write(&text)?,
    }
    if let Some(file) = &args.plans {
        write_file(file, balance.source.as_bytes())?;
    }
    output::report(&faults(&scenario, &balance));
    if balance.faulted > 0 { Err(CliError::Reported) } else { Ok(()) }
}

/// Those of the scenario as it stands. One that needs a number changed has its place in the report.
fn faults(scenario: &Scenario, balance: &Balance) -> Report {
    let repeatable = balance.faults.iter().filter(|fault| fault.value.is_none()).filter_map(|fault| {
        let (mut diagnostic, seed) = (fault.faulted.diagnostic.clone()?, *fault.faulted.seeds.first()?);
        let (muster, turns) = (balance.muster.unwrap_or(seed), balance.turn_limit);
        diagnostic.help +=
            &format!("\nTo see it again: sabre run --seed {seed} --muster {muster} --turns {turns}");
        if !fault.source.is_empty() {
            diagnostic.help += &format!(" --with FILE, where the file holds:\n{}", fault.source.trim_end());
        }
        Some(diagnostic)
    });
    scenario.faults(repeatable.collect())
}
