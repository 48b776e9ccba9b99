mod queues;
pub(super) mod seats;

use std::path::{Path, PathBuf};

use sabretache_bots::Driver;
use sabretache_disk::{DISK, write_file};
use sabretache_engine::{Event, Game, Milestone, RuntimeError, Stop};
use sabretache_model::{KindId, Thing};
use sabretache_scenario::plain;
use sabretache_session::{Line, View, end_json, event_json, turn_json};
use sabretache_source::limits;
use sabretache_studio::Replay;

use super::play::screen;
use crate::arguments::{ScenarioArgs, keep_sources, seed_or_pick};
use crate::carry::CarryFile;
use crate::error::{CliError, CliResult};
use crate::output;

/// Have bots play one game, and tell how it went
#[derive(clap::Args)]
pub struct Args {
    /// The seed for the dice and cards [default: one is picked and shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many turns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=limits::TURNS as i64))]
    turns: Option<u32>,
    /// general, random or idle; or one seat's, as Blue=random [default: general]
    #[arg(long, value_name = "BOT")]
    bot: Vec<seats::BotArg>,
    /// The first results of one size of die, as d20=3,14
    #[arg(long, value_name = "DIE=RESULTS")]
    dice: Vec<queues::DiceArg>,
    /// The first cards that a seat draws, as 'Red=First Card,Second Card'
    #[arg(long, value_name = "SEAT=CARDS")]
    cards: Vec<String>,
    /// Tell only what this army or seat would see [default: everything]
    #[arg(long = "as", value_name = "SEAT")]
    viewer: Option<String>,
    /// A report to read, one event on each line, or a page that replays it [default: as FILE's name ends, or text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write it to a file. battle.html is a page that replays the battle on its map
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write what the battle leaves, to give to the next with --with
    #[arg(long, value_name = "FILE")]
    carry: Option<PathBuf>,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "human")]
    Text,
    #[value(alias = "jsonl")]
    Json,
    #[value(alias = "htm")]
    Html,
}

impl Format {
    fn of(file: Option<&Path>) -> Format {
        let ending = file.and_then(|file| file.extension()?.to_str());
        ending.and_then(|ending| clap::ValueEnum::from_str(ending, true).ok()).unwrap_or(Format::Text)
    }
}

pub fn run(args: Args) -> CliResult {
    let scenario = args.scenario.open()?;
    scenario.require_seats()?;
    let bots = seats::bots(&scenario.program, &args.bot)?;
    let viewer = args.viewer.map(|name| seats::seat(&scenario.program, &name)).transpose()?;
    let carry = CarryFile::claim(args.carry.as_deref(), &scenario)?;
    args.output.iter().try_for_each(|file| keep_sources(&scenario, file, "-o"))?;
    let seed = seed_or_pick(args.seed);
    let (mut game, mut driver) =
        scenario.start(seed, bots.into_iter().map(Option::unwrap_or_default).collect())?;
    args.dice.iter().for_each(|dice| dice.queue(&mut driver.queues));
    args.cards.iter().try_for_each(|cards| queues::queue_cards(&game, cards, &mut driver.queues))?;
    game.settings_mut().turns = args.turns;

    let (mut told, format) =
        (String::new(), args.format.unwrap_or_else(|| Format::of(args.output.as_deref())));
    let mut write = |text: &str| {
        if args.output.is_some() {
            told += &plain(text);
            return Ok(());
        }
        // The aftermath is wanted even if nobody reads to the end of the story.
        match output::write(text) {
            Err(CliError::BrokenPipe) if carry.is_some() => Ok(()),
            written => written,
        }
    };
    let ending = match format {
        Format::Text => tell(&mut game, &mut driver, viewer, as_text, write)?,
        Format::Json => tell(&mut game, &mut driver, viewer, as_json, write)?,
        Format::Html => {
            let (mut replay, ending) = Replay::record(&scenario, (&mut game, &mut driver), viewer, &[]);
            let seat = viewer.map(|index| scenario.program.name(Thing { kind: KindId::SEAT, index }));
            replay.caption =
                format!("Seed {seed}") + &seat.map(|name| format!(", as {name} saw it")).unwrap_or_default();
            write(&replay.as_html())?;
            ending
        }
    };
    if let Some(file) = &args.output {
        write_file(file, told.as_bytes())?;
        note!("Wrote {}", DISK.shown(file));
    }
    let winner = ending.map_err(|mut fault| {
        let when = if game.turn() == 0 { "setting up".into() } else { format!("turn {}", game.turn()) };
        fault.help += &format!("\nIt happened in {when}. The same command with --seed {seed} repeats it.");
        scenario.fault(*fault)
    })?;
    carry.map_or(Ok(()), |carry| carry.write_result(&game, winner))
}

/// Plays a game, and writes each turn as it ends. It gives the winner, or the fault that stopped the game.
fn tell(
    game: &mut Game,
    driver: &mut Driver,
    viewer: Option<u32>,
    words: fn(&Game, Option<u32>, Vec<Event>, Option<&Stop>) -> String,
    mut write: impl FnMut(&str) -> CliResult,
) -> CliResult<Result<Option<u32>, RuntimeError>> {
    game.settings_mut().listening = true;
    loop {
        let stop = driver.advance(game);
        let events = game.events().filter(|event| event.is_for(viewer)).collect();
        write(&words(game, viewer, events, stop.as_ref().ok()))?;
        match stop {
            Ok(Stop::Reached(_)) => {}
            Ok(Stop::End(winner)) => return Ok(Ok(winner)),
            other => return Ok(other.map(|_| None)),
        }
    }
}

/// What has happened since the last stop, and the stop itself.
fn as_text(game: &Game, viewer: Option<u32>, events: Vec<Event>, stop: Option<&Stop>) -> String {
    let tell = |line: Line| screen::line(game.program(), &line);
    let told: String = events.into_iter().filter_map(Line::of).map(tell).collect();
    let standing = || screen::forces(&View::of(game, viewer), false);
    match stop {
        Some(Stop::Reached(Milestone::SetUp)) => {
            let gap = if told.is_empty() { "" } else { "\n" };
            format!("{}\n\n{}{gap}{told}", game.program().title(), standing())
        }
        Some(Stop::Reached(Milestone::Turn)) => told + &tell(Line::turn(game)),
        Some(&Stop::End(winner)) => {
            format!("{told}\n== At the end ==\n{}{}", standing(), tell(Line::result(game, winner)))
        }
        _ => told,
    }
}

fn as_json(game: &Game, viewer: Option<u32>, events: Vec<Event>, stop: Option<&Stop>) -> String {
    let last = match stop {
        Some(Stop::Reached(Milestone::Turn)) => Some(turn_json(game, viewer)),
        Some(&Stop::End(winner)) => Some(end_json(game, winner)),
        _ => None,
    };
    let events = events.iter().filter_map(|event| event_json(game.program(), event));
    events.chain(last).map(|event| format!("{event}\n")).collect()
}
