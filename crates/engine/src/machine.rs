//! Runs bytecode: the interpreter does most of it, and hands back the ops that need the whole machine.

use sabretache_model::{EvalError, Guard, KindId, Op, Program, Value};
use sabretache_source::Diagnostic;

use crate::coverage::Recorder;
use crate::error::Halt;
use crate::registers::{read, store};
use crate::state::{Guarding, Waiting};
use crate::{Attention, Cue, Deals, Event, RuntimeError, Settings, State, Stop};

/// The state, and all that running it produces besides.
#[derive(Clone, Debug)]
pub(crate) struct Machine {
    pub state: State,
    pub settings: Settings,
    pub events: Vec<Event>,
    pub cues: Vec<Cue>,
    pub complaints: Vec<Diagnostic>,
    pub deals: Option<Deals>,
    /// Steps since the last decision.
    pub steps: u64,
}

impl Machine {
    pub fn new(program: &Program) -> Machine {
        let attention = vec![Attention::default(); program.kind(KindId::SEAT).things.len()];
        Machine {
            state: State::new(program),
            settings: Settings { attention, ..Settings::default() },
            events: Vec::new(),
            cues: Vec::new(),
            complaints: Vec::new(),
            deals: None,
            steps: 0,
        }
    }

    /// Runs until an op has to wait, or the bottom frame returns. Gives none if the wait is for a thing to be made.
    pub fn execute(
        &mut self,
        program: &Program,
        recorder: &mut impl Recorder,
    ) -> Result<Option<Stop>, RuntimeError> {
        while !self.state.frames.is_empty() {
            let outcome = self.interpret(program, recorder).and_then(|op| self.run_op(program, op));
            let halt = match outcome {
                Ok(None) | Err(Halt::Unwound) => continue,
                Ok(Some(value)) => return Ok(Some(Stop::Returned(value))),
                Err(halt) => halt,
            };
            let is_slip = matches!(halt, Halt::EvalError(error) if error != EvalError::TooManySteps);
            if is_slip && self.state.fall_back(program, Guard::Attempt) {
                recorder.memo().into_iter().for_each(|memo| memo.unwind(self.state.frames.len()));
                continue;
            }
            if let Some(frame) = self.state.frames.last_mut() {
                frame.pc = frame.pc.saturating_sub(1);
            }
            return match halt {
                Halt::EvalError(error) => Err(self.state.explain(program, error)),
                Halt::RuntimeError(fault) => Err(self.state.locate(program, *fault)),
                Halt::Wait => Ok(match self.state.waiting {
                    Waiting::Decision => Some(Stop::Decision),
                    Waiting::Measurement(_) => Some(Stop::Measurement),
                    Waiting::Making(_) => None,
                    _ => Some(Stop::Chance),
                }),
                Halt::Unmeasured | Halt::Unwound | Halt::NeedsFrames => {
                    self.state.fall_back(program, Guard::Perhaps);
                    continue;
                }
            };
        }
        Ok(Some(Stop::Returned(Value::None)))
    }

    /// Runs one of the ops that look at the frames or change them. Only the bottom frame's value is given back.
    #[inline(never)]
    fn run_op(&mut self, program: &Program, op: &Op) -> Result<Option<Value>, Halt> {
        let Some(&frame) = self.state.frames.last() else { return Ok(None) };
        let base = frame.base as usize;
        let (registers, tracks) = (&self.state.registers[base..], &self.state.tracks);
        let get = |operand| read(program, registers, tracks, operand).cloned().ok_or(EvalError::None);
        match *op {
            Op::Builtin { to, builtin, args } => {
                let args = program.function(frame.function).args(args).iter();
                let args = args.map(get).collect::<Result<Vec<Value>, _>>()?;
                let value = self.builtin(program, builtin, &Vec::from_iter(&args))?;
                store(&mut self.state.registers[base + to as usize], value);
                Ok(None)
            }
            Op::Return { ref value } => {
                let value = get(value)?;
                Ok(self.state.leave(program, value))
            }
            _ => Ok(None),
        }
    }
}

impl State {
    /// Returns from the top frame. The value comes back if that was the last, or an aside's.
    #[inline]
    pub(crate) fn leave(&mut self, program: &Program, value: Value) -> Option<Value> {
        let frame = self.frames.pop()?;
        self.registers.truncate(frame.base as usize);
        if self.return_from_aside() {
            self.end_if_due(program);
            return Some(value);
        }
        let Some(caller) = self.frames.last() else { return Some(value) };
        if let Some(to) = frame.to {
            self.registers[(caller.base + to) as usize] = value;
        }
        self.end_if_due(program);
        None
    }

    /// Gives up on the innermost `perhaps` or `attempt`, which takes its fallback value. It says whether there was one.
    fn fall_back(&mut self, program: &Program, guard: Guard) -> bool {
        let Some(at) = self.guards.iter().rposition(|open| open.guard == guard) else { return false };
        self.close_guards(at + 1);
        let Guarding { with, depth, to, exit, .. } = self.guards[at].clone();
        // What a guard holds is pure, so there is no aside among these frames.
        for frame in self.frames.drain(depth.min(self.frames.len())..) {
            let own = self.registers.iter_mut().skip(frame.base as usize);
            own.take(program.function(frame.function).registers as usize).for_each(Value::empty);
        }
        let frame = &mut self.frames[depth - 1];
        frame.pc = exit;
        store(&mut self.registers[(frame.base + to) as usize], with);
        true
    }
}
