//! What is shown beside the source, and the printed pack.

use std::collections::HashSet;

use sabretache_bots::Bot;
use sabretache_engine::{Game, Milestone};
use sabretache_model::KindId;
use sabretache_print::{Format, Sheet};
use sabretache_rosters::DeckLists;
use sabretache_scenario::{Depth, Report, Scenario};
use sabretache_session::View;
use sabretache_source::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::chart::Chart;
use crate::download::Download;
use crate::error::HttpResult;
use crate::figures::{self, Figure};
use crate::folder::{Folder, Texts, TextsRequest, stamp};
use crate::places::{Places, Problem};
use crate::variants::{self, Variant};

#[derive(Deserialize)]
pub struct PreviewRequest {
    texts: Texts,
    panel: Panel,
    /// The keys of the cards whose pictures the page has.
    #[serde(default)]
    known: HashSet<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Panel {
    Map,
    Cards,
    Decks,
    Switches,
    #[serde(other)]
    None,
}

#[derive(Serialize)]
pub struct Preview {
    title: String,
    seats: Vec<String>,
    problems: Vec<Problem>,
    /// None if a fault is in the way.
    #[serde(flatten)]
    contents: Option<Contents>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Contents {
    Map(Box<Table>),
    Cards(Vec<Deck>),
    Tables(Vec<Figure>),
    Switches(Vec<Variant>),
}

#[derive(Serialize)]
struct Table {
    #[serde(flatten)]
    view: View,
    chart: Option<Chart>,
}

#[derive(Serialize)]
struct Deck {
    name: String,
    cards: Vec<Card>,
}

#[derive(Serialize)]
struct Card {
    /// Stands for all that goes into its picture.
    key: String,
    name: String,
    count: u32,
    /// None if the page has it.
    svg: Option<String>,
}

pub fn preview(
    folder: &Folder,
    PreviewRequest { texts, panel, known }: PreviewRequest,
) -> HttpResult<Preview> {
    let scenario = folder.input(&texts)?.examine(Depth::Static);
    let mut warnings = Vec::new();
    let contents = match panel {
        Panel::Switches => Some(Ok(Contents::Switches(variants::all(&scenario)))),
        _ if !scenario.is_sound() => None,
        Panel::Map => Some(table(&scenario, &mut warnings).map(|table| Contents::Map(Box::new(table)))),
        Panel::Cards => Some(cards(&scenario, known, &mut warnings).map(Contents::Cards)),
        Panel::Decks => {
            Some(scenario.scene().map(|scene| Contents::Tables(figures::decks(DeckLists::of(&scene)))))
        }
        Panel::None => None,
    };
    let mut later = scenario.faults(warnings).diagnostics;
    let contents =
        contents.and_then(|contents| contents.map_err(|report| later.extend(report.diagnostics)).ok());
    let program = &scenario.program;
    Ok(Preview {
        title: scenario.title().to_owned(),
        seats: program.things(KindId::SEAT).map(|seat| program.name(seat).to_owned()).collect(),
        problems: Places::new(folder, &scenario.project, &texts)
            .problems(scenario.diagnostics.iter().chain(&later)),
        contents,
    })
}

pub fn pdf(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<Download> {
    let scenario = folder.link(&texts)?;
    let (printed, warnings) = scenario.print(&scenario.print_options()?, Format::Pdf)?;
    Ok(Download::new(scenario.title(), "pdf", printed.files.concat()).warning_of(&warnings))
}

/// The game as it stands before the first turn, with each choice left to the rules.
pub fn set_up(scenario: &Scenario) -> Result<Game, Report> {
    let seats = scenario.program.sides.len();
    let (mut game, mut driver) = scenario.start(scenario.muster.seed, vec![Bot::Idle; seats])?;
    if seats > 0 {
        driver.advance_to(&mut game, Milestone::SetUp).map_err(|fault| scenario.fault(*fault))?;
    }
    Ok(game)
}

fn table(scenario: &Scenario, warnings: &mut Vec<Diagnostic>) -> Result<Table, Report> {
    let (view, mut map) = (View::of(&set_up(scenario)?, None), scenario.map_preview()?);
    map.iter_mut().for_each(|map| warnings.append(&mut map.warnings));
    Ok(Table { view, chart: map.map(Chart::from) })
}

fn cards(
    scenario: &Scenario,
    known: HashSet<String>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Deck>, Report> {
    let (pack, options) = (scenario.pack(&[Sheet::Cards].into_iter().collect())?, scenario.print_options()?);
    let looks = format!("{:?}", (&pack.seats, options.card_size, options.low_ink, &options.palette));
    let mut decks = Vec::new();
    for deck in pack.decks.iter().filter(|deck| !deck.cards.is_empty()) {
        let mut cards = Vec::new();
        for (sabretache_print::Card { face, count, .. }, print) in
            deck.cards.iter().zip(pack.fingerprints(deck))
        {
            let mut key = stamp(&(&looks, &deck.name, print));
            let drawn =
                (!known.contains(&key)).then(|| sabretache_print::card_svg(&pack, deck, face, &options));
            let mut drawn = drawn.transpose().map_err(|faults| scenario.faults(faults))?;
            if let Some(drawn) = drawn.as_mut().filter(|drawn| !drawn.warnings.is_empty()) {
                // Under another key it is drawn again next time, and so warned of again.
                key.push('!');
                drawn.warnings.retain(|warning| !warnings.contains(warning));
                warnings.append(&mut drawn.warnings);
            }
            cards.push(Card {
                key,
                name: face.name.clone(),
                count: *count,
                svg: drawn.map(|drawn| drawn.svg),
            });
        }
        decks.push(Deck { name: deck.name.clone(), cards });
    }
    Ok(decks)
}
