//! What the odds may be asked of, and the answers.

use std::collections::BTreeSet;

use sabretache_analysis::odds::{Odds, Question};
use sabretache_analysis::{percent, rounded};
use sabretache_model::{KindId, Measure, Thing};
use sabretache_rosters::DeckLists;
use sabretache_scenario::{Depth, Report};
use serde::{Deserialize, Serialize};

use super::{Figure, Row, strings};
use crate::error::HttpResult;
use crate::folder::{Folder, Texts, TextsRequest};

/// More outcomes than this are gathered into bands.
const MOST_ROWS: usize = 48;

#[derive(Serialize)]
pub struct Subjects {
    seats: Vec<Seat>,
    /// Those that are in some deck.
    cards: Vec<String>,
    measure: &'static str,
}

#[derive(Serialize)]
struct Seat {
    name: String,
    /// Seats of one side have the same number.
    side: u32,
    units: Vec<String>,
}

pub fn subjects(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<Subjects> {
    let scenario = folder.input(&texts)?.examine(Depth::Names).sound()?;
    let (program, name) = (&scenario.program, |thing| scenario.program.name(thing).to_owned());
    let seat = |seat: Thing| {
        let units = program.things(KindId::UNIT).filter(|&unit| program.seat_of(unit) == Some(seat.index));
        Seat { name: name(seat), side: program.sides[seat.index as usize], units: units.map(name).collect() }
    };
    let DeckLists(decks) = DeckLists::of(&scenario.scene()?);
    let listed = decks.iter().flat_map(|deck| &deck.cards);
    let cards = listed.filter_map(|line| program.find(KindId::CARD, &line.name)).map(name);
    Ok(Subjects {
        seats: program.things(KindId::SEAT).map(seat).collect(),
        cards: BTreeSet::from_iter(cards).into_iter().collect(),
        measure: if program.measure == Measure::Inches { "inches" } else { "cm" },
    })
}

#[derive(Deserialize)]
pub struct OddsRequest {
    texts: Texts,
    question: Question,
}

pub fn odds(folder: &Folder, OddsRequest { texts, question }: OddsRequest) -> HttpResult<Vec<Figure>> {
    Ok(folder.input(&texts)?.odds(&question).map_err(without_flags)?.into_iter().map(chances).collect())
}

/// Advice about the command's flags is of no use to someone who has pickers.
fn without_flags(mut report: Report) -> Report {
    let is_flag = |word: &str| word.starts_with("--") || word == "`sabre";
    let advised = report.diagnostics.iter_mut().filter(|fault| fault.help.split_whitespace().any(is_flag));
    advised.for_each(|fault| fault.help.clear());
    report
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
