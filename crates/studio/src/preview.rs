//! What is shown beside the source, and the printed pack.

use sabretache_bots::Bot;
use sabretache_engine::{Game, Milestone};
use sabretache_model::KindId;
use sabretache_print::Format;
use sabretache_scenario::{Depth, Report, Scenario};
use sabretache_session::View;
use sabretache_source::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::chart::Chart;
use crate::download::Download;
use crate::error::HttpResult;
use crate::folder::{Folder, Texts, TextsRequest};
use crate::places::{Places, Problem};

#[derive(Deserialize)]
pub struct PreviewRequest {
    texts: Texts,
    panel: Panel,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Panel {
    Map,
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
}

#[derive(Serialize)]
struct Table {
    #[serde(flatten)]
    view: View,
    chart: Option<Chart>,
}

pub fn preview(folder: &Folder, PreviewRequest { texts, panel }: PreviewRequest) -> HttpResult<Preview> {
    let scenario = folder.input(&texts)?.examine(Depth::Static);
    let mut warnings = Vec::new();
    let contents = match panel {
        _ if !scenario.is_sound() => None,
        Panel::Map => Some(table(&scenario, &mut warnings).map(|table| Contents::Map(Box::new(table)))),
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
