//! A game, and the loop of turns: the only part of the order of play that is not written in Sabre.

use std::sync::Arc;

use sabretache_model::{FieldId, FunctionId, Key, Program, Thing, Value};
use sabretache_source::{Diagnostic, limits};

use crate::coverage::{Coverage, Recorder};
use crate::machine::Machine;
use crate::memo::Memo;
use crate::state::Waiting;
use crate::{Attention, Cue, Event, RuntimeError, STEPS_TO_MAKE, State};

/// Why [`Game::run`] has stopped.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// See [`Game::chance`] and [`Game::resolve`].
    Chance,
    /// See [`Game::decision`] and [`Game::decide`].
    Decision,
    /// See [`Game::measurement`] and [`Game::measure`].
    Measurement,
    /// No rule is in progress, so [`Game::call`] may be used. Run again to go on.
    Reached(Milestone),
    /// The function given to [`Game::call`] or [`Game::interject`] has finished.
    Returned(Value),
    /// The game is over, and this is the winning seat.
    End(Option<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Milestone {
    /// Every key has its value, and nothing has been rolled.
    Declared,
    Mustered,
    /// Options have their values, and each `require` has been tested.
    Checked,
    SetUp,
    /// A turn's decks are shuffled, and it is about to start.
    Turn,
}

/// What is running or, if no frame is left, what ran last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    New,
    Declarations,
    Muster,
    Options,
    Setup,
    BeforeTurn,
    Turn,
    Finish,
    Over(Option<u32>),
}

/// How a game is being watched and played. None of this is part of its state.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Whether texts are built and [`Event`]s kept.
    pub listening: bool,
    /// Whether [`Event::Noted`] is kept.
    pub noting: bool,
    /// Whether it is played with miniatures, so that positions are asked for.
    pub real_table: bool,
    /// Overrides the scenario's number of turns.
    pub turns: Option<u32>,
    /// For each seat.
    pub attention: Vec<Attention>,
    /// Where the numbers that `whim` gives have got to.
    pub whims: u64,
}

impl Settings {
    /// A number from 1 to `most`, by the high bits of Knuth's MMIX generator.
    pub(crate) fn whim(&mut self, most: i64) -> i64 {
        self.whims =
            self.whims.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((u128::from(self.whims) * most.max(1) as u128) >> 64) as i64 + 1
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) program: Arc<Program>,
    pub(crate) machine: Machine,
    /// Whether the frames are those of a [`Game::call`].
    pub(crate) calling: bool,
    /// There is one while the program has rules that are remembered.
    memo: Option<Box<Memo>>,
}

impl Game {
    pub fn new(program: Arc<Program>) -> Game {
        Game { machine: Machine::new(&program), program, calling: false, memo: None }
    }

    /// The program that it was started with, and in it all that its rules have made since.
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// Goes on under another version of the same program, such as one that is specialized for bots. It is
    /// for use at a [`Milestone`], where no rule is in progress.
    pub fn go_on_with(&mut self, program: &Arc<Program>) {
        let before = std::mem::replace(&mut self.program, program.clone());
        before.made.iter().for_each(|made| _ = Arc::make_mut(&mut self.program).add(made.clone()));
        self.memo = program.functions.iter().any(|function| function.is_remembered).then(Box::default);
    }

    pub fn state(&self) -> &State {
        &self.machine.state
    }

    pub fn settings(&self) -> &Settings {
        &self.machine.settings
    }

    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.machine.settings
    }

    /// The turn being played, from 1.
    pub fn turn(&self) -> u32 {
        self.state().turn
    }

    /// Whether the armies are still being rolled.
    pub fn is_mustering(&self) -> bool {
        matches!(self.state().stage, Stage::Declarations | Stage::Muster) && !self.calling
    }

    /// Whether the muster is over.
    pub fn is_mustered(&self) -> bool {
        match self.state().stage {
            Stage::New | Stage::Declarations => false,
            Stage::Muster => self.state().frames.is_empty() || self.calling,
            _ => true,
        }
    }

    /// Whether a turn proper, or a called function, is running: not set-up, nor the shuffle between turns.
    pub fn is_in_play(&self) -> bool {
        self.state().stage == Stage::Turn || self.calling
    }

    /// How many turns it may last.
    pub fn last_turn(&self) -> u32 {
        let written = || self.get(Thing::SCENARIO, Key::Turns).whole().ok();
        let turns = self.settings().turns.map(i64::from).or_else(written).unwrap_or(i64::MAX);
        turns.clamp(0, limits::TURNS as i64) as u32
    }

    /// The true value of a key or track, by its declared name. It is none if there is no such thing.
    pub fn get(&self, of: Thing, name: impl AsRef<str>) -> &Value {
        self.state().named(&self.program, of, name.as_ref())
    }

    /// The true value of a field that is not a formula.
    pub fn slot(&self, field: FieldId, of: Thing) -> &Value {
        self.state().slot(&self.program, field, of)
    }

    /// What has happened since this was last called.
    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        self.machine.events.drain(..)
    }

    pub fn has_cues(&self) -> bool {
        !self.machine.cues.is_empty()
    }

    /// What a test has queued since this was last called.
    pub fn cues(&mut self) -> impl Iterator<Item = Cue> {
        self.machine.cues.drain(..)
    }

    /// What `require`, `advise`, `refuse` and `warn` have said. They do not stop a game.
    pub fn complaints(&self) -> &[Diagnostic] {
        &self.machine.complaints
    }

    /// Makes [`Game::run`] run a function, such as a test or a query, and then stop. It is for use
    /// at a [`Milestone`] or after the end; whatever rules were in progress are dropped.
    pub fn call(&mut self, function: FunctionId, args: &[Value]) {
        let state = &mut self.machine.state;
        state.unwind(0);
        state.close_guards(0);
        state.periods.clear();
        state.waiting = Waiting::Nothing;
        state.registers.extend_from_slice(args);
        state.enter(&self.program, function, 0, None);
        self.machine.steps = 0;
        self.calling = true;
    }

    /// Plays until something is needed from outside. After a fault the game cannot go on.
    pub fn run(&mut self) -> Result<Stop, RuntimeError> {
        let Some(mut memo) = self.memo.take() else { return self.run_with(&mut ()) };
        let outcome = self.run_with(&mut *memo);
        self.memo = Some(memo);
        outcome
    }

    /// The same, and adds what runs to a record that was made for this game's program.
    pub fn run_recorded(&mut self, coverage: &mut Coverage) -> Result<Stop, RuntimeError> {
        self.memo = None;
        self.run_with(coverage)
    }

    #[inline(always)]
    pub(crate) fn run_with(&mut self, recorder: &mut impl Recorder) -> Result<Stop, RuntimeError> {
        loop {
            if self.machine.state.frames.is_empty() {
                match self.next_stage() {
                    Ok((stage, function)) => {
                        self.machine.state.stage = stage;
                        self.machine.state.enter(&self.program, function, 0, None);
                    }
                    Err(winner) => return Ok(Stop::End(winner)),
                }
            }
            if let Some(memo) = recorder.memo() {
                memo.resume(&self.program, &mut self.machine.state);
            }
            let (before, is_aside) = (self.machine.steps, self.asides() > 0);
            let outcome = self.machine.execute(&self.program, recorder);
            recorder.steps(self.machine.steps - before);
            let value = match outcome? {
                Some(stop @ Stop::Returned(_)) if is_aside && !self.state().frames.is_empty() => {
                    return Ok(stop);
                }
                Some(Stop::Returned(value)) if !self.calling => value,
                None => {
                    recorder.steps(STEPS_TO_MAKE);
                    self.grow();
                    continue;
                }
                Some(stop) => {
                    self.calling &= !matches!(stop, Stop::Returned(_));
                    return Ok(stop);
                }
            };
            if let Some(milestone) = self.finish_stage(&value) {
                return Ok(Stop::Reached(milestone));
            }
        }
    }

    /// What runs next or, if nothing does, the winner.
    fn next_stage(&mut self) -> Result<(Stage, FunctionId), Option<u32>> {
        let entries = self.program.entries;
        self.machine.steps = 0;
        Ok(match self.state().stage {
            Stage::New => (Stage::Declarations, entries.declarations),
            Stage::Declarations => (Stage::Muster, entries.muster),
            Stage::Muster => (Stage::Options, entries.options),
            Stage::Options => (Stage::Setup, entries.setup),
            Stage::Setup | Stage::Turn if !self.state().over && self.turn() < self.last_turn() => {
                self.machine.state.turn += 1;
                (Stage::BeforeTurn, entries.before_turn)
            }
            Stage::BeforeTurn if !self.state().over => (Stage::Turn, entries.turn),
            Stage::Setup | Stage::BeforeTurn | Stage::Turn | Stage::Finish => (Stage::Finish, entries.finish),
            Stage::Over(winner) => return Err(winner),
        })
    }

    fn finish_stage(&mut self, value: &Value) -> Option<Milestone> {
        let state = &mut self.machine.state;
        match state.stage {
            Stage::Declarations => {
                state.survey(&self.program);
                state.find_hidden(&self.program);
                Some(Milestone::Declared)
            }
            Stage::Muster => Some(Milestone::Mustered),
            Stage::Options => Some(Milestone::Checked),
            Stage::Setup => Some(Milestone::SetUp),
            Stage::BeforeTurn => Some(Milestone::Turn),
            Stage::Finish => {
                state.stage = Stage::Over(value.thing().ok().map(|seat| seat.index));
                None
            }
            Stage::New | Stage::Turn | Stage::Over(_) => None,
        }
    }
}
