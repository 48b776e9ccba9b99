//! The pack, with the choices that `sabre print` has.

use std::str::FromStr;

use sabretache_print::{Format, MapOptions, Options, ParseError, Sheet, Sheets};
use serde::{Deserialize, Serialize};

use crate::download::Download;
use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts, TextsRequest};

/// Each that is left out is as `sabre.toml` says. They are spelt as they are for the command.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Settings {
    sheets: Option<String>,
    paper: Option<String>,
    card_size: Option<String>,
    cards: Option<String>,
    seat: Option<String>,
    player: Option<String>,
    duplex: Option<bool>,
    low_ink: Option<bool>,
    spares: Option<bool>,
    landscape: Option<bool>,
    troops: Option<bool>,
}

#[derive(Serialize)]
pub struct Choices {
    usual: Settings,
    seats: Vec<String>,
    players: Vec<String>,
    has_map: bool,
    has_rosters: bool,
}

pub fn choices(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<Choices> {
    let scenario = folder.link(&texts)?;
    let (usual, pack) =
        (scenario.print_options()?, scenario.pack(&Sheets::from_iter([Sheet::Rosters, Sheet::Map]))?);
    let players = pack
        .rosters
        .iter()
        .flat_map(|roster| roster.commands.iter().map(|it| &it.player).chain([&roster.player]));
    let mut players: Vec<String> = players.filter(|player| !player.is_empty()).cloned().collect();
    players.sort();
    players.dedup();
    let usual = Settings {
        sheets: Some(Vec::from_iter(usual.sheets.0.iter().map(<&str>::from)).join(",")),
        paper: Some(format!("{:?}", usual.paper).to_lowercase()),
        duplex: Some(usual.duplex),
        low_ink: Some(usual.low_ink),
        spares: Some(!usual.no_stand_ins),
        landscape: Some(usual.map.landscape),
        troops: Some(!usual.map.no_troops),
        ..Settings::default()
    };
    let seats = pack.seats.iter().map(|seat| seat.name.clone()).collect();
    Ok(Choices { usual, seats, players, has_map: pack.map.is_some(), has_rosters: !pack.rosters.is_empty() })
}

#[derive(Deserialize)]
pub struct PrintRequest {
    texts: Texts,
    #[serde(default)]
    settings: Settings,
}

pub fn print(folder: &Folder, PrintRequest { texts, settings }: PrintRequest) -> HttpResult<Download> {
    let scenario = folder.link(&texts)?;
    let usual = scenario.print_options()?;
    let whose = settings.player.as_ref().or(settings.seat.as_ref());
    let name = whose.map_or(scenario.title().to_owned(), |whose| format!("{} ({whose})", scenario.title()));
    let options = Options {
        sheets: parsed(settings.sheets, usual.sheets.clone())?,
        paper: parsed(settings.paper, usual.paper)?,
        card_size: parsed(settings.card_size, usual.card_size)?,
        seat: settings.seat,
        player: settings.player,
        duplex: settings.duplex.unwrap_or(usual.duplex),
        low_ink: settings.low_ink.unwrap_or(usual.low_ink),
        no_stand_ins: settings.spares.map_or(usual.no_stand_ins, |spares| !spares),
        map: MapOptions {
            landscape: settings.landscape.unwrap_or(usual.map.landscape),
            no_troops: settings.troops.map_or(usual.map.no_troops, |troops| !troops),
            alone: false,
        },
        ..usual
    };
    let (printed, warnings) =
        scenario.print_set(&options, parsed(settings.cards, Default::default())?, Format::Pdf)?;
    Ok(Download::new(&name, "pdf", printed.files.concat()).warning_of(&warnings))
}

pub fn parsed<T: FromStr<Err = ParseError>>(text: Option<String>, usual: T) -> HttpResult<T> {
    text.map_or(Ok(usual), |text| text.parse().map_err(|error: ParseError| HttpError::new(error.to_string())))
}
