mod asking;
mod fixing;
mod input;
mod map;
mod menu;
mod reactions;
pub(super) mod saving;
pub(super) mod screen;
mod terminal;
mod typed;

use std::path::PathBuf;

use sabretache_scenario::Scenario;
use sabretache_session::{Mode, Player, Save, Session, Setup, Status};
use sabretache_source::{Diagnostic, limits};

use super::run::seats;
use crate::arguments::{self, ChangeArgs, seed_or_pick};
use crate::carry::CarryFile;
use crate::error::{CliError, CliResult};
use crate::output::quoted;
use saving::SaveFile;
use terminal::Terminal;

/// Play at the terminal, or umpire a game with miniatures
#[derive(clap::Args)]
pub struct Args {
    /// A .sabre file, a folder, a bundle, the name of an example, or a saved game
    path: PathBuf,
    /// Play this seat, and leave the others to bots [default: people play every seat]
    #[arg(long = "as", value_name = "SEAT")]
    seats: Vec<String>,
    /// Keep the cards and secrets of a game with miniatures, and ask for its dice and distances
    #[arg(long)]
    table: bool,
    /// The same, but keep only the cards and pips: the players move and fight by hand
    #[arg(long)]
    cards_only: bool,
    /// Never clear the screen or hand it over: for one person who plays or umpires every seat
    #[arg(long)]
    open: bool,
    /// Where to save the game [default: NAME.save.json]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write what the battle leaves once it is over, to give to the next with --with
    #[arg(long, value_name = "FILE")]
    carry: Option<PathBuf>,
    /// general, random or idle; or one seat's, as Blue=random [default: general]
    #[arg(long, value_name = "BOT")]
    bot: Vec<seats::BotArg>,
    /// The seed for the dice and cards [default: one is picked and shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many turns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=limits::TURNS as i64))]
    turns: Option<u32>,
    #[command(flatten)]
    changes: ChangeArgs,
}

pub fn run(mut args: Args) -> CliResult {
    args.table |= args.cards_only;
    let (scenario, session, file) = match saving::read(&args.path)? {
        Some(save) => resume(&args, save)?,
        None => start(&args)?,
    };
    let carry = CarryFile::claim(args.carry.as_deref(), &scenario)?;
    let mut terminal = Terminal::new(session, file, args.open);
    let played = terminal.play();
    let is_over = matches!(terminal.session.status(), Status::Over(_));
    let carried = match (&carry, terminal.session.status()) {
        (Some(carry), &Status::Over(winner)) => carry.write_result(terminal.session.game(), winner),
        _ => Ok(()),
    };
    // A game whose aftermath could not be written is saved, so that it can be tried again.
    let is_done = is_over && carried.is_ok();
    if !is_done || terminal.file.is_wanted() {
        let name = terminal.save_at_last()?;
        let flag = carry.as_ref().map_or(String::new(), |carry| format!(" --carry {}", carry.name()));
        let next =
            if is_done { String::new() } else { format!(" To go on: sabre play {}{flag}", quoted(&name)) };
        if let Some(carry) = carry.filter(|_| !is_over) {
            note!("The battle is not over, so nothing is written to {}.", carry.name());
        }
        note!("The game is saved in {name}.{next}");
    }
    match terminal.session.status() {
        Status::Faulted(fault) => Err(scenario.fault(Diagnostic::clone(fault)).into()),
        _ => carried.and(played),
    }
}

fn start(args: &Args) -> CliResult<(Scenario, Session, SaveFile)> {
    let scenario = arguments::open(&args.path, &args.changes.changes())?;
    scenario.require_seats()?;
    let players = players(args, &scenario, &vec![Player::Person; scenario.program.sides.len()], args.table)?;
    let mode = if args.cards_only { Mode::Cards } else { Mode::Umpire };
    if let Some(why) = mode.refusal(&scenario.program) {
        return Err(CliError::usage(why, "Give --table in place of --cards-only."));
    }
    let bundle = scenario.bundle()?;
    let file = match &args.save {
        Some(path) => SaveFile::named(path, bundle.json())?,
        None => SaveFile::unnamed(&scenario.input.name, bundle.json()),
    };
    let seed = seed_or_pick(args.seed);
    let setup = Setup {
        muster: scenario.muster.seed,
        seed,
        players,
        real_table: args.table,
        turns: args.turns,
        mode,
    };
    let session = Session::with_muster(scenario.program.clone(), setup, scenario.muster.record.clone());
    Ok((scenario, session, file))
}

fn resume(args: &Args, save: Save) -> CliResult<(Scenario, Session, SaveFile)> {
    let is_same_scenario = !args.changes.changes().alter_rules() && args.changes.muster.is_none();
    let is_same_game = args.seed.is_none()
        && args.turns.is_none()
        && (save.setup().real_table || !args.table)
        && (save.setup().mode == Mode::Cards || !args.cards_only);
    if !is_same_scenario || !is_same_game {
        return Err(CliError::usage(
            "A saved game goes on with the rules, dice and table that it began with.",
            "Only --as, --bot, --open, --save and --carry can be given with one.",
        ));
    }
    let scenario = saving::scenario_of(&save)?;
    let mut session = Session::resume(scenario.program.clone(), &save).map_err(|fault| *fault)?;
    let file = SaveFile::named(args.save.as_ref().unwrap_or(&args.path), save.bundle)?;
    session.seat(&players(args, &scenario, &session.setup().players, session.setup().real_table)?);
    Ok((scenario, session, file))
}

/// Who sits where, once `--as` and `--bot` have changed it.
fn players(
    args: &Args,
    scenario: &Scenario,
    before: &[Player],
    is_real_table: bool,
) -> CliResult<Vec<Player>> {
    let people =
        args.seats.iter().map(|name| seats::seat(&scenario.program, name)).collect::<CliResult<Vec<_>>>()?;
    let bots = seats::bots(&scenario.program, &args.bot)?;
    let player = |(seat, &before): (u32, &Player)| match (bots[seat as usize], before) {
        _ if people.contains(&seat) => Player::Person,
        (Some(bot), _) => Player::Bot(bot),
        (None, Player::Person) if !people.is_empty() => Player::Bot(Default::default()),
        (None, before) => before,
    };
    let players: Vec<Player> = (0..).zip(before).map(player).collect();
    if !players.contains(&Player::Person) {
        return Err(CliError::usage(
            "That leaves every seat to a bot.",
            "Name your seat with --as. To watch bots play each other, use `sabre run`.",
        ));
    }
    let has_bots = players.iter().any(|player| *player != Player::Person);
    if has_bots && is_real_table {
        return Err(CliError::usage(
            "A bot cannot see a real table, so it cannot play at one.",
            "Leave out --as and --bot, and make every side's moves yourself.",
        ));
    }
    Ok(players)
}
