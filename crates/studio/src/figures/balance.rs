//! A balance run. The page holds the games so far, and asks for a few more at a time.

use sabretache_analysis::balance::{Balance, Fault, Ledger, Played, Tally};
use sabretache_analysis::simulate::{Plan, Playable};
use sabretache_analysis::{percent, rounded};
use sabretache_bots::{Muster, start};
use sabretache_scenario::Scenario;
use sabretache_source::{capitalised, counted, thousands};
use serde::{Deserialize, Serialize};

use super::{Figure, Row, strings};
use crate::download::Download;
use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts};
use crate::watch::Replay;

const MOST_GAMES: u64 = 20_000;
/// More lengths of game than this are gathered into bands.
const MOST_LENGTHS: u32 = 8;
/// With fewer, a search has none for some of its stages.
const FEWEST_FOR_A_SEARCH: u64 = 40;

/// All that settles a run's games.
#[derive(Deserialize)]
pub struct Run {
    texts: Texts,
    games: u64,
    /// Whether every game has the printed armies. If not, its own seed rolls them.
    printed: bool,
    /// Whether each side's best plans are searched for.
    search: bool,
}

impl Run {
    fn plan(&self) -> Plan {
        let fewest = if self.search { FEWEST_FOR_A_SEARCH } else { 1 };
        Plan { games: self.games.clamp(fewest, MOST_GAMES), ..Plan::default() }
    }

    fn muster(&self, scenario: &Scenario) -> Option<Muster> {
        self.printed.then(|| scenario.muster.clone())
    }

    fn playable(&self, scenario: &Scenario) -> Playable {
        Playable { muster: self.muster(scenario), ..scenario.playable(&self.plan()) }
    }

    fn scenario(&self, folder: &Folder) -> HttpResult<Scenario> {
        let scenario = Some(folder.link(&self.texts)?).filter(|scenario| !scenario.program.sides.is_empty());
        scenario.ok_or_else(|| HttpError::new("There is nobody in this scenario to play it yet."))
    }
}

#[derive(Deserialize)]
pub struct ReplayRequest {
    run: Run,
    game: Played,
    caption: String,
}

/// Plays one game of a run again, with the armies, dice and plans that it had.
pub fn replay(
    folder: &Folder,
    ReplayRequest { run, game: played, caption }: ReplayRequest,
) -> HttpResult<Replay> {
    let scenario = run.scenario(folder)?;
    let calls = match played.is_as_written() {
        true => Vec::new(),
        false => {
            played.calls(&run.playable(&scenario), &run.plan()).map_err(|faults| scenario.faults(faults))?
        }
    };
    let muster = run.muster(&scenario).unwrap_or(Muster::seeded(played.seed));
    let (mut game, mut driver) = start(&scenario.program, &muster, played.seed, Vec::new());
    let (mut replay, _) = Replay::record(&scenario, (&mut game, &mut driver), None, &calls);
    replay.caption = caption;
    Ok(replay)
}

/// The same, as the page that `sabre run` writes.
pub fn replay_page(folder: &Folder, request: ReplayRequest) -> HttpResult<Download> {
    let replay = replay(folder, request)?;
    Ok(Download::new(&format!("{} {}", replay.title, replay.caption), "html", replay.as_html()))
}

#[derive(Deserialize)]
pub struct BalanceRequest {
    run: Run,
    played: Vec<Played>,
    /// How many more to play now.
    more: u16,
}

#[derive(Serialize)]
pub struct Standing {
    /// The games that are new.
    played: Vec<Played>,
    finished: bool,
    /// How fair it is, in a few words.
    verdict: String,
    /// The wins with their margins, and what they rest on.
    grounds: String,
    /// A game's winner is a place in this list.
    sides: Vec<Side>,
    draws: u64,
    tables: Vec<Figure>,
}

#[derive(Serialize)]
struct Side {
    name: String,
    wins: u64,
}

pub fn balance(
    folder: &Folder,
    BalanceRequest { run, played, more }: BalanceRequest,
) -> HttpResult<Standing> {
    let scenario = run.scenario(folder)?;
    let (known, more) = (played.len(), more.max(1));
    let mut ledger = Ledger::new(played, more.into());
    let balance = ledger
        .resume(&run.playable(&scenario), &run.plan(), run.search, &|work| {
            folder.host.share(more.into(), work)
        })
        .map_err(|faults| scenario.faults(faults))?;
    let tally = balance.judged();
    let tables =
        [faults(&balance), ways(&balance), lengths(tally, &ledger.games), worth(&balance), plans(&balance)];
    let verdict = if tally.games == 0 { "no game was played to its end".into() } else { tally.judgment() };
    Ok(Standing {
        played: ledger.games.split_off(known),
        finished: !balance.interrupted,
        verdict: capitalised(&verdict) + ".",
        grounds: if tally.games == 0 { String::new() } else { grounds(&balance, &run) },
        sides: tally.wins.iter().map(|(name, &wins)| Side { name: name.clone(), wins }).collect(),
        draws: tally.draws,
        tables: tables.into_iter().filter(|table| !table.rows.is_empty()).collect(),
    })
}

fn grounds(balance: &Balance, run: &Run) -> String {
    let setting = match (balance.best.games, &balance.sides[..]) {
        (0, _) => "With no plan changed",
        (_, []) if run.search => "These rules have no plans to try. As the bots play",
        (_, []) => "As the bots play",
        _ => "Between the best plans found",
    };
    let armies = match balance.printed_muster {
        None => "",
        Some(_) if run.printed => ", each with the printed armies",
        Some(_) => ", with the armies rolled afresh for each",
    };
    let (wins, games) = (balance.judged().wins_in_words(), counted(balance.judged().games, "game"));
    format!(
        "{setting}, {wins}.\nThat is from {games}{armies}. The true shares lie within those margins 95 times in 100."
    )
}

fn table(title: &str, headings: Vec<String>, rows: impl Iterator<Item = Row>) -> Figure {
    Figure { title: title.to_owned(), note: String::new(), headings, rows: rows.collect() }
}

fn faults(balance: &Balance) -> Figure {
    let row = |Fault { faulted, .. }: &Fault| {
        Row::plain(strings([&thousands(faulted.games), &faulted.message, &faulted.place]))
    };
    let title = "Games that stopped at a fault, and are not counted";
    table(title, strings(["Games", "Fault", "Where"]), balance.faults.iter().map(row))
}

fn ways(balance: &Balance) -> Figure {
    let rows = balance.ways().map(|(cells, share)| Row { cells, share: Some(share) });
    table("How the games were won", strings(["", "", ""]), rows)
}

/// Of the games in the tally, whose seeds no other game of the run has.
fn lengths(tally: &Tally, games: &[Played]) -> Figure {
    let tallied =
        games.iter().skip_while(|game| game.seed != tally.seed).filter_map(|game| game.result.as_ref().ok());
    let mut turns = Vec::from_iter(tallied.take(tally.games as usize).map(|outcome| outcome.turns));
    turns.sort_unstable();
    let least = turns.first().copied().unwrap_or_default();
    let width = turns.last().map_or(0, |most| (most - least) / MOST_LENGTHS) + 1;
    let band = |turns: u32| turns - (turns - least) % width;
    let rows = turns.chunk_by(|&a, &b| band(a) == band(b)).map(|alike| {
        let (from, share) = (band(alike[0]), tally.share(alike.len() as u64));
        let label = match width {
            1 => counted(from, "turn"),
            _ => format!("{from} to {} turns", from.saturating_add(width - 1)),
        };
        Row { cells: vec![label, percent(share, 0)], share: Some(share) }
    });
    let mean = turns.iter().copied().map(f64::from).sum::<f64>() / turns.len().max(1) as f64;
    Figure {
        note: format!("The mean is {}.", rounded(mean, 1)),
        ..table("How long they lasted", strings(["", ""]), rows)
    }
}

fn worth(balance: &Balance) -> Figure {
    let mut rows = balance.alternatives().into_iter();
    let headings = rows.next().unwrap_or_default();
    let note = if headings.is_empty() { String::new() } else { balance.what_plans_are_worth() };
    Figure {
        note,
        ..table("Each side's wins against the other's best plans", headings, rows.map(Row::plain))
    }
}

fn plans(balance: &Balance) -> Figure {
    let title = if balance.best.games > 0 { "The best plans" } else { "The best plans so far" };
    table(title, strings(["Side", "Command", "Plan"]), balance.orders().into_iter().map(Row::plain))
}
