//! Running a rule while the game waits for something else, and putting a question afresh once things have changed.

use sabretache_model::{FunctionId, Program, Value};

use crate::state::{Guarding, Waiting};
use crate::{Decision, Event, Game, State, Stop};

/// What a waiting op had in hand when a rule was run on top of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Aside {
    /// How many frames lie beneath that rule's.
    pub depth: usize,
    decision: Decision,
    rolled: (u16, i64),
    chosen_arm: Option<u32>,
    guards: Vec<Guarding>,
}

/// How many rules in progress are tried for [`Game::repeatable`]. Each costs a listing of the choices.
const MOST_REPEATED: usize = 2;

/// Marks a register until a rule writes to it. Till then it holds whatever an earlier rule left, which does not count.
const UNWRITTEN: Value = Value::Length(i64::MIN);

impl State {
    /// Whether the top frame's value goes to the driver, and not to a caller.
    #[inline(always)]
    pub(crate) fn is_at_bottom(&self) -> bool {
        self.frames.len() == self.bottom
    }

    /// Hands the waiting op its things back, if the rule that was run on top of it has just returned.
    pub(crate) fn return_from_aside(&mut self) -> bool {
        let Some(aside) = self.asides.pop_if(|aside| aside.depth == self.frames.len()) else { return false };
        (self.decision, self.rolled) = (aside.decision, aside.rolled);
        (self.chosen_arm, self.guards) = (aside.chosen_arm, aside.guards);
        self.find_bottom();
        true
    }

    /// Forgets the ops that were waiting in frames which have been dropped.
    #[cold]
    pub(crate) fn drop_asides(&mut self) {
        self.asides.retain(|aside| aside.depth < self.frames.len());
        self.find_bottom();
    }

    fn find_bottom(&mut self) {
        self.bottom = self.asides.last().map_or(0, |aside| aside.depth) + 1;
    }

    pub(crate) fn stop_waiting(&mut self) {
        (self.waiting, self.decision, self.rolled) = (Waiting::Nothing, Decision::default(), (0, 0));
    }

    fn drop_spare_registers(&mut self, program: &Program) {
        let top = self.frames.last().map(|top| top.base + program.function(top.function).registers);
        self.registers.resize(top.unwrap_or(0) as usize, Value::None);
    }
}

impl Game {
    /// Makes [`Game::run`] run a function first, whatever the game is waiting for. The function may ask, roll and `end`
    /// as any rule may. Once it has given [`Stop::Returned`], the game waits as before, unless that period was ended.
    pub fn interject(&mut self, function: FunctionId, args: &[Value]) {
        let state = &mut self.machine.state;
        state.asides.push(Aside {
            depth: state.frames.len(),
            decision: std::mem::take(&mut state.decision),
            rolled: state.rolled,
            chosen_arm: state.chosen_arm,
            guards: std::mem::take(&mut state.guards),
        });
        state.find_bottom();
        state.stop_waiting();
        state.drop_spare_registers(&self.program);
        let base = state.registers.len();
        state.registers.extend_from_slice(args);
        state.enter(&self.program, function, base, None);
        self.machine.steps = 0;
    }

    /// How many functions that were [interjected](Game::interject) have yet to return.
    pub fn asides(&self) -> usize {
        self.state().asides.len()
    }

    /// What a function that only looks gives just now. It is none if it would ask, roll or go wrong.
    pub fn enquire(&self, function: FunctionId, args: &[Value]) -> Option<Value> {
        let mut copy = self.clone();
        copy.interject(function, args);
        if let Ok(Stop::Returned(value)) = copy.run() { Some(value) } else { None }
    }

    /// The innermost rules in progress, if all that they have done is to put this decision. The proof is that
    /// beginning them again comes to the very same state, with nothing said.
    pub fn repeatable(&self) -> Vec<String> {
        let mut now = self.state().clone();
        now.drop_spare_registers(&self.program);
        let told =
            |game: &Game| game.machine.events.iter().filter(|it| !matches!(it, Event::Noted { .. })).count();
        let comes_back = |rules: &[String]| {
            let mut copy = self.clone();
            let is_dropped = copy.repeat(rules);
            copy.machine.state.registers.resize(now.registers.len(), UNWRITTEN);
            let is_asked = is_dropped && copy.run() == Ok(Stop::Decision);
            let state = &mut copy.machine.state;
            state.drop_spare_registers(&self.program);
            state.chosen_arm = now.chosen_arm;
            for (register, was) in state.registers.iter_mut().zip(&now.registers) {
                if *register == UNWRITTEN {
                    register.clone_from(was);
                }
            }
            is_asked && told(&copy) == told(self) && *copy.state() == now
        };
        let mut rules: Vec<String> = self.rules_in_progress().take(MOST_REPEATED).map(Into::into).collect();
        while !rules.is_empty() && !comes_back(&rules) {
            rules.pop();
        }
        rules
    }

    /// Drops the decision and these rules, so that [`Game::run`] calls them again and lists the choices afresh.
    /// It is refused if they are not the innermost in progress.
    pub fn repeat(&mut self, rules: &[String]) -> bool {
        let kept = self.state().frames.len().saturating_sub(rules.len());
        let fits = self.rules_in_progress().take(rules.len()).eq(rules)
            && self.decision().is_some()
            && kept >= self.state().bottom
            && self.state().guards.is_empty();
        if fits && !rules.is_empty() {
            let state = &mut self.machine.state;
            state.unwind(kept);
            state.stop_waiting();
            state.frames[kept - 1].pc = state.frames[kept - 1].pc.saturating_sub(1);
        }
        fits || rules.is_empty()
    }

    fn rules_in_progress(&self) -> impl Iterator<Item = &str> {
        self.state().frames.iter().rev().map(|frame| &*self.program.function(frame.function).name)
    }
}
