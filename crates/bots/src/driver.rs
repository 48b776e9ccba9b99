//! Plays a game with bots and seeded dice.

use std::sync::Arc;

use sabretache_engine::{Attention, Game, Milestone, RuntimeError, Stop};
use sabretache_model::{FunctionId, Program, Value};
use sabretache_source::{Code, Diagnostic, thousands};

use crate::muster::Roller;
use crate::{Bot, Dice, Muster, MusterRecord, Queues};

/// The one way to start a game: nothing has run yet, and the driver will roll the armies as `muster` says and all
/// that follows from `seed`.
pub fn start(program: &Arc<Program>, muster: &Muster, seed: u64, bots: Vec<Bot>) -> (Game, Driver) {
    (Game::new(program.clone()), Driver { muster: Roller::new(muster), ..Driver::new(seed, bots) })
}

#[derive(Clone, Debug)]
pub struct Driver {
    muster: Roller,
    dice: Dice,
    /// For each seat. Those past the end play as `general`.
    pub bots: Vec<Bot>,
    pub queues: Queues,
    /// How many decisions have been made, dice rolled and cards drawn.
    pub actions: u64,
    /// How many of those one turn may take before it is held never to end.
    pub patience: u64,
    /// Whether `general` is to be offered even what it would never take, for somebody else may choose in its place.
    pub lists_all: bool,
    /// The count when the turn began.
    turn_began: u64,
}

impl Driver {
    /// For a game that has been [started](start) and mustered.
    pub fn new(seed: u64, bots: Vec<Bot>) -> Driver {
        let (muster, dice) = (Roller::new(&Muster::seeded(seed)), Dice::new(seed));
        Driver {
            muster,
            dice,
            bots,
            queues: Queues::default(),
            actions: 0,
            patience: 200_000,
            lists_all: false,
            turn_began: 0,
        }
    }

    /// Starts afresh, for another game of the same program.
    pub fn reseed(&mut self, muster_seed: u64, seed: u64) {
        self.muster.dice.reseed(muster_seed);
        self.dice.reseed(seed);
        (self.actions, self.turn_began) = (0, 0);
    }

    pub fn bot(&self, seat: u32) -> Bot {
        self.bots.get(seat as usize).copied().unwrap_or_default()
    }

    /// How the chance that the game has stopped at falls.
    pub fn fall(&mut self, game: &mut Game) -> Result<usize, RuntimeError> {
        Ok(self.queues.outcome(game)?.unwrap_or_else(|| self.roll(game)))
    }

    #[inline]
    fn roll(&mut self, game: &Game) -> usize {
        if game.is_mustering() { self.muster.fall(game) } else { self.dice.fall(game) }
    }

    /// The answer that is queued, or else what the deciding seat's bot chooses.
    pub fn choose(&mut self, game: &mut Game) -> usize {
        self.queues.answer(game).unwrap_or_else(|| self.ask_bot(game))
    }

    #[inline]
    fn ask_bot(&mut self, game: &Game) -> usize {
        match game.decision() {
            Some(_) if game.is_mustering() => self.muster.choose(game),
            Some(decision) => self.bot(decision.seat).choose(decision, &mut self.dice),
            None => 0,
        }
    }

    /// Plays on to the next milestone, to the end, or until a called function returns.
    pub fn advance(&mut self, game: &mut Game) -> Result<Stop, RuntimeError> {
        self.advance_watched(game, |_| {})
    }

    /// The same, and shows `watch` the game at every stop on the way.
    pub fn advance_watched(
        &mut self,
        game: &mut Game,
        mut watch: impl FnMut(&mut Game),
    ) -> Result<Stop, RuntimeError> {
        self.attend(game);
        loop {
            let stop = game.run()?;
            watch(game);
            let has_queues = !self.queues.is_empty(game);
            match stop {
                Stop::Chance => {
                    let outcome = if has_queues { self.fall(game)? } else { self.roll(game) };
                    game.resolve(outcome);
                }
                Stop::Decision if has_queues => {
                    let choice = self.choose(game);
                    game.decide(choice);
                    self.attend(game);
                }
                Stop::Decision => _ = game.decide(self.ask_bot(game)),
                stop => {
                    self.turn_began = self.actions;
                    if stop == Stop::Reached(Milestone::Mustered) {
                        self.muster.verify()?;
                    }
                    return Ok(stop);
                }
            }
            self.actions += 1;
            if self.actions - self.turn_began > self.patience {
                return Err(self.never_ends(game));
            }
        }
    }

    /// Plays on until a milestone has been reached, or the game is over.
    pub fn advance_to(&mut self, game: &mut Game, milestone: Milestone) -> Result<(), RuntimeError> {
        while matches!(self.advance(game)?, Stop::Reached(reached) if reached < milestone) {}
        Ok(())
    }

    /// Musters the armies of a game that has just been started, and gives how they fell.
    pub fn record_muster(&mut self, game: &mut Game) -> Result<Option<Arc<MusterRecord>>, RuntimeError> {
        self.muster.taken.get_or_insert_default();
        self.advance_to(game, Milestone::Mustered)?;
        Ok(self.muster.taken.take().map(Arc::new))
    }

    /// Plays to the end, and gives the winning seat.
    pub fn finish(&mut self, game: &mut Game) -> Result<Option<u32>, RuntimeError> {
        loop {
            match self.advance(game)? {
                Stop::Reached(_) => {}
                Stop::End(winner) => return Ok(winner),
                _ => return Ok(None),
            }
        }
    }

    /// Runs a function, such as a query, at a milestone or after the end.
    pub fn call(
        &mut self,
        game: &mut Game,
        function: FunctionId,
        args: &[Value],
    ) -> Result<Value, RuntimeError> {
        game.call(function, args);
        Ok(if let Stop::Returned(value) = self.advance(game)? { value } else { Value::None })
    }

    /// Tells the game how much each seat's bot looks at.
    pub fn attend(&mut self, game: &mut Game) {
        if game.is_mustered()
            && game.settings().whims == 0
            && game.turn() == 0
            && self.bots.contains(&Bot::Random)
        {
            game.settings_mut().whims = self.dice.first_whim();
        }
        let looks_at_all = !game.is_mustered() || self.queues.has_answers(game);
        for (seat, attention) in (0..).zip(&mut game.settings_mut().attention) {
            let is_widened = looks_at_all || (self.lists_all && self.bot(seat) == Bot::General);
            *attention = if is_widened { Attention::Weighing } else { self.bot(seat).attention() };
        }
    }

    /// The fault of a turn that has outlasted the driver's patience.
    pub fn never_ends(&self, game: &Game) -> RuntimeError {
        let (turn, count) = (game.turn(), thousands(self.patience));
        let message =
            format!("Turn {turn} has gone on for {count} decisions, dice and cards, and may never end.");
        let help = "Check that something can still reach `end turn`, and that each `while` can stop.";
        game.fault(Diagnostic::error(Code::NeverEnds, message).help(help))
    }
}
