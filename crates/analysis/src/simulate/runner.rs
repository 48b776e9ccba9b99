//! Plays one game after another on one thread.

use std::sync::Arc;

use sabretache_bots::{Driver, Muster};
use sabretache_engine::{Event, Game, Milestone, RuntimeError, Stop};
use sabretache_model::{FunctionId, Key, KindId, Program, Shared, Thing, Value};
use sabretache_source::{Code, Diagnostic};

use super::{Plan, Playable};

pub(crate) struct Runner {
    /// Played as far as all games go alike.
    start: Game,
    /// The actions that that took.
    actions: u64,
    /// The seed that rolls every game's armies, if one does.
    muster: Option<u64>,
    specialized: Arc<Program>,
    pub driver: Driver,
    /// Each seat's side, by name.
    pub sides: Vec<String>,
    pub turn_limit: u32,
}

/// What is to be done in a game besides playing it.
pub(crate) struct Script<'a> {
    /// Whether to go on under the specialized program. Only the plain one can say just where a fault lies.
    pub specializes: bool,
    /// Rules to call once it is set up, each with its one argument.
    pub calls: &'a [(FunctionId, Value)],
    /// Is told of all that comes into play.
    pub counter: Option<&'a mut dyn FnMut(Event)>,
}

impl Runner {
    pub fn new(shared: &Playable, plan: &Plan) -> Result<Runner, Vec<Diagnostic>> {
        // Each thread has a copy of its own, so that none waits on another to count a reference.
        let program = Arc::new(unshared(&shared.program));
        if program.sides.is_empty() {
            let message = "There is nobody in this file to play a game.";
            let help = "Add a scenario with two armies or seats, or name a file that has one.";
            return Err(vec![Diagnostic::error(Code::NoSeats, message).help(help)]);
        }
        let muster = shared.muster.clone().unwrap_or(Muster::seeded(plan.seed));
        let (mut start, mut driver) = sabretache_bots::start(&program, &muster, plan.seed, plan.bots.clone());
        start.settings_mut().turns = plan.turns;
        let mut trial = start.clone();
        driver.clone().advance_to(&mut trial, Milestone::Declared).map_err(|fault| vec![*fault])?;
        if shared.muster.is_some() {
            start.settings_mut().noting = true;
            driver.advance_to(&mut start, Milestone::Mustered).map_err(|fault| vec![*fault])?;
        } else if start.clone().run() == Ok(Stop::Reached(Milestone::Declared)) {
            start = trial.clone();
        }

        let seats = program.things(KindId::SEAT);
        let side = |seat: Thing| {
            let side_of = |seat: Thing| program.sides[seat.index as usize];
            let leader = seats.clone().find(|&other| side_of(other) == side_of(seat)).unwrap_or(seat);
            let written = trial.get(leader, Key::Side).as_str().filter(|side| !side.is_empty());
            written.unwrap_or(program.name(leader)).to_owned()
        };
        Ok(Runner {
            sides: seats.clone().map(side).collect(),
            turn_limit: trial.last_turn(),
            actions: driver.actions,
            muster: shared.muster.as_ref().map(|muster| muster.seed),
            specialized: Arc::new(unshared(&shared.specialized)),
            start,
            driver,
        })
    }

    pub fn program(&self) -> &Arc<Program> {
        self.start.program()
    }

    /// A game of which no more has been played than all have in common, with the driver made ready for it.
    pub fn begin(&mut self, seed: u64) -> Game {
        self.driver.reseed(self.muster.unwrap_or(seed), seed);
        self.start.clone()
    }

    /// The actions of the game in hand, from its very start.
    pub fn actions(&self) -> u64 {
        self.actions + self.driver.actions
    }

    /// Gives the finished game, and the winning seat.
    pub fn play(&mut self, seed: u64, mut script: Script) -> Result<(Game, Option<u32>), RuntimeError> {
        let mut game = self.begin(seed);
        game.settings_mut().noting = script.counter.is_some();
        loop {
            if script.specializes && game.is_mustered() {
                game.go_on_with(&self.specialized);
                script.specializes = false;
            }
            let stop = self.driver.advance(&mut game)?;
            if let Some(count) = &mut script.counter {
                game.events().for_each(count);
            }
            match stop {
                Stop::Reached(Milestone::Checked)
                    if let Some(error) = game.complaints().iter().find(|said| said.is_error()) =>
                {
                    return Err(Box::new(error.clone()));
                }
                Stop::Reached(Milestone::SetUp) => {
                    for (function, argument) in script.calls {
                        self.driver.call(&mut game, *function, std::slice::from_ref(argument))?;
                    }
                }
                Stop::End(winner) => return Ok((game, winner)),
                _ => {}
            }
        }
    }
}

/// A copy that shares no counted value with the original.
fn unshared(program: &Program) -> Program {
    fn renew(value: &mut Value) {
        match value {
            Value::Text(text) => _ = Shared::make_mut(text),
            Value::List(items) if !items.is_empty() => items.make_mut().iter_mut().for_each(renew),
            Value::Range(ends) => _ = Shared::make_mut(ends),
            Value::Record(record) => Shared::make_mut(record).parts.iter_mut().for_each(renew),
            _ => {}
        }
    }
    let mut copy = program.clone();
    copy.constants.iter_mut().chain(&mut copy.fixed).chain(&mut copy.tracks).for_each(renew);
    copy
}
