//! Records the steps that are reached, and the secret tracks that are read, each for the first time.

use sabretache_model::facts::{Cell, Step, StepKind};
use sabretache_model::{FunctionId, Op, Program};

use crate::State;
use crate::coverage::Recorder;

pub(super) struct Reach {
    /// For each function, the number of its first step among all.
    starts: Vec<usize>,
    is_reached: Vec<bool>,
    /// For each step, whether it goes by anything but its registers and what is fixed, or changes anything else.
    touches_state: Vec<bool>,
    /// Whether such a step has been run since this was cleared.
    pub has_touched_state: bool,
    /// For each slot, whether it is a secret that the question has yet to read. Set-up often deals out many
    /// secrets, of which a question reads few.
    is_unread: Vec<bool>,
    /// Whether it is the question that is running.
    pub is_asking: bool,
    /// Those since these were last taken.
    pub steps: Vec<(FunctionId, usize)>,
    pub slots: Vec<u32>,
}

impl Reach {
    /// The calls that are in progress count as reached.
    pub fn new(program: &Program, state: &State, is_unread: Vec<bool>) -> Reach {
        let (mut starts, mut touches_state) = (Vec::new(), Vec::new());
        for (steps, function) in program.facts.functions.iter().zip(program.functions.iter()) {
            starts.push(touches_state.len());
            touches_state.extend(steps.iter().zip(&function.ops).map(|(step, op)| !is_local(step, op)));
        }
        let mut reach = Reach {
            starts,
            is_reached: vec![false; touches_state.len()],
            touches_state,
            has_touched_state: false,
            is_unread,
            is_asking: false,
            steps: Vec::new(),
            slots: Vec::new(),
        };
        state.frames.iter().rev().skip(1).for_each(|frame| reach.op(frame.function, frame.pc as usize - 1));
        reach
    }

    #[inline]
    pub fn is_unread(&self, slot: u32) -> bool {
        self.is_unread.get(slot as usize) == Some(&true)
    }
}

/// What runs under a guard may not be recorded.
fn is_local(step: &Step, op: &Op) -> bool {
    let is_fixed = matches!((op, step.reads), (Op::Fixed { .. }, Some(Cell::Field(_))));
    (step.reads.is_none() || is_fixed)
        && step.writes.is_none()
        && step.kind != StepKind::Choose
        && !matches!(op, Op::Guard { .. })
}

impl Recorder for Reach {
    #[inline(always)]
    fn watches(&self, _: FunctionId) -> bool {
        true
    }

    #[inline(always)]
    fn op(&mut self, function: FunctionId, pc: usize) {
        let step = self.starts[function.0 as usize] + pc;
        self.has_touched_state |= self.touches_state[step];
        let is_reached = &mut self.is_reached[step];
        if !*is_reached {
            std::hint::cold_path();
            *is_reached = true;
            self.steps.push((function, pc));
        }
    }

    fn secret(&mut self, slot: u32) {
        if self.is_asking && self.is_unread.get_mut(slot as usize).is_some_and(std::mem::take) {
            self.slots.push(slot);
        }
    }
}
