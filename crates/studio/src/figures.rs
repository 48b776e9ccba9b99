//! Deck lists, odds and a balance run, all as tables.

use sabretache_analysis::odds::{Odds, Question};
use sabretache_analysis::simulate::{Faulted, Plan, Progress, Summary};
use sabretache_analysis::{percent, rounded};
use sabretache_rosters::{DeckList, DeckLists, Line};
use sabretache_source::thousands;
use serde::{Deserialize, Serialize};

use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts};

/// More outcomes than this are gathered into bands.
const MOST_ROWS: usize = 48;

#[derive(Serialize)]
pub struct Figure {
    title: String,
    note: String,
    headings: Vec<String>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    cells: Vec<String>,
    /// The length of its bar, if it has one.
    share: Option<f64>,
}

impl Row {
    fn plain(cells: Vec<String>) -> Row {
        Row { cells, share: None }
    }
}

fn strings<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(str::to_owned).into()
}

pub fn decks(DeckLists(lists): DeckLists) -> Vec<Figure> {
    let row = |line: &Line| Row::plain(strings([&line.count().to_string(), &line.name, &line.sources()]));
    let table = |list: DeckList| Figure {
        title: format!("{} ({})", list.name, list.total()),
        note: list.setup.join("\n"),
        headings: strings(["", "Card", "From"]),
        rows: list.cards.iter().map(row).collect(),
    };
    lists.into_iter().map(table).collect()
}

#[derive(Deserialize)]
pub struct OddsRequest {
    texts: Texts,
    /// An expression, or nothing for the report.
    of: String,
}

pub fn odds(folder: &Folder, OddsRequest { texts, of }: OddsRequest) -> HttpResult<Vec<Figure>> {
    let question = if of.trim().is_empty() { Question::Report } else { Question::Of(of) };
    Ok(folder.input(&texts)?.odds(&question)?.into_iter().map(chances).collect())
}

fn chances(odds: Odds) -> Figure {
    let bands = odds.outcomes.chunks(odds.outcomes.len().div_ceil(MOST_ROWS).max(1));
    let rows = bands.map(|band| {
        let chance = band.iter().map(|outcome| outcome.chance).sum();
        let label = match band {
            [first, .., last] => format!("{} to {}", first.label, last.label),
            _ => band[0].label.clone(),
        };
        Row { cells: vec![label, percent(chance, 1)], share: Some(chance) }
    });
    let has_mean = odds.outcomes.iter().any(|outcome| outcome.value.is_number());
    let mean = odds
        .mean
        .as_ref()
        .filter(|_| has_mean)
        .map(|mean| format!("The mean is {}. ", rounded(mean.decimal, 2)));
    let precision = match odds.note.as_ref().zip(odds.margin) {
        Some((note, margin)) => {
            format!("{note} Each chance is good to ± {}, 95 times in 100.", percent(margin, 1))
        }
        None => "These odds are exact.".to_owned(),
    };
    Figure {
        note: [vec![mean.unwrap_or_default() + &precision], odds.remarks].concat().join(" "),
        headings: strings(["", ""]),
        rows: rows.collect(),
        title: odds.title,
    }
}

#[derive(Deserialize)]
pub struct BalanceRequest {
    texts: Texts,
    games: u64,
}

pub fn balance(folder: &Folder, BalanceRequest { texts, games }: BalanceRequest) -> HttpResult<Vec<Figure>> {
    let (scenario, progress) = (folder.link(&texts)?, &Progress::default());
    if scenario.program.sides.is_empty() {
        return Err(HttpError::new("There is nobody in this scenario to play it yet."));
    }
    let plan = Plan { games: games.max(1), ..Plan::default() };
    let summary = scenario.simulate(None, &plan, progress, &|work| folder.host.share(plan.games, work))?;
    let row = |fault: &Faulted| Row::plain(strings([&thousands(fault.games), &fault.message, &fault.place]));
    let faults = Figure {
        title: "Games that stopped at a fault".into(),
        note: String::new(),
        headings: strings(["Games", "Fault", "Where"]),
        rows: summary.faults.iter().map(row).collect(),
    };
    let tables = [faults, wins(&summary), lengths(&summary), ends(&summary)];
    Ok(tables.into_iter().filter(|table| !table.rows.is_empty()).collect())
}

fn wins(summary: &Summary) -> Figure {
    let rows = summary.shares().into_iter().map(|it| {
        let [share, low, high] = [it.share, it.interval[0], it.interval[1]].map(|share| percent(share, 0));
        let cells = strings([it.name, &thousands(it.games), &share, &format!("{low} to {high}")]);
        Row { cells, share: Some(it.share) }
    });
    Figure {
        title: "Who wins".into(),
        note: format!(
            "Games played: {}. The true share lies in the likely range 95 times in 100.",
            thousands(summary.games)
        ),
        headings: strings(["", "Games", "Share", "Likely range"]),
        rows: rows.filter(|_| summary.games > 0).collect(),
    }
}

fn lengths(summary: &Summary) -> Figure {
    let row = |(turns, &games): (&u32, &u64)| Row {
        cells: vec![turns.to_string(), thousands(games)],
        share: Some(games as f64),
    };
    Figure {
        title: "How long it lasts".into(),
        note: format!("The mean is {} turns.", rounded(summary.turns.mean, 1)),
        headings: strings(["Turns", "Games"]),
        rows: summary.lengths.iter().map(row).collect(),
    }
}

/// Each seat's numbers when a game ends.
fn ends(summary: &Summary) -> Figure {
    let of_seats: Vec<_> = summary.measures.iter().filter(|measure| measure.seat.is_some()).collect();
    let rows = of_seats
        .chunks(summary.bots.len().max(1))
        .filter(|row| row.iter().all(|measure| measure.numbers.count > 0))
        .map(|row| {
            let means = row.iter().map(|measure| match measure.is_yes_or_no {
                true => percent(measure.numbers.mean, 0),
                false => rounded(measure.numbers.mean, 1),
            });
            Row::plain([row[0].name.clone()].into_iter().chain(means).collect())
        });
    let headings = [String::new()].into_iter().chain(summary.bots.keys().cloned()).collect();
    Figure { title: "At the end, on average".into(), note: String::new(), headings, rows: rows.collect() }
}
