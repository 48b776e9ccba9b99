//! Runs bytecode: the interpreter does most of it, and hands back the ops that need the whole machine.

use sabretache_model::{Builtin, Guard, KindId, Op, Operand, Program, Value};
use sabretache_source::Diagnostic;

use crate::fault::Halt;
use crate::registers::{bulk, copy_to, put, read, store, truncate};
use crate::state::{Guarding, Waiting};
use crate::{Attention, Cue, Event, Fault, Settings, State, Stop};

/// The state, and all that running it produces besides.
#[derive(Clone, Debug)]
pub(crate) struct Machine {
    pub state: State,
    pub settings: Settings,
    pub events: Vec<Event>,
    pub cues: Vec<Cue>,
    pub complaints: Vec<Diagnostic>,
    /// Steps since the last decision.
    pub steps: u64,
    /// A built-in's arguments. It is kept only to save allocating it.
    arguments: Vec<Value>,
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
            steps: 0,
            arguments: Vec::new(),
        }
    }

    /// Runs until an op has to wait, or the bottom frame returns.
    pub fn execute(&mut self, program: &Program) -> Result<Stop, Fault> {
        while !self.state.frames.is_empty() {
            let outcome =
                match crate::interpreter::run(program, &mut self.state, &self.settings, &mut self.steps) {
                    Ok(op) => self.run_op(program, op),
                    Err(trouble) => Err(trouble.into()),
                };
            let halt = match outcome {
                Ok(None) | Err(Halt::Unwound) => continue,
                Ok(Some(value)) => return Ok(Stop::Returned(value)),
                Err(halt) => halt,
            };
            if let Some(frame) = self.state.frames.last_mut() {
                frame.pc -= 1;
            }
            return match halt {
                Halt::Trouble(trouble) => Err(self.state.explain(program, trouble)),
                Halt::Fault(fault) => Err(self.state.locate(program, *fault)),
                Halt::Wait => Ok(match self.state.waiting {
                    Waiting::Decision => Stop::Decision,
                    Waiting::Measurement(_) => Stop::Measurement,
                    _ => Stop::Chance,
                }),
                Halt::Unmeasured | Halt::Unwound => {
                    self.state.do_without_measuring();
                    continue;
                }
            };
        }
        Ok(Stop::Returned(Value::None))
    }

    /// Runs one of the ops that need more than registers and slots. Only the bottom frame's value is given back.
    #[inline]
    fn run_op(&mut self, program: &Program, op: &Op) -> Result<Option<Value>, Halt> {
        let Some(&frame) = self.state.frames.last() else { return Ok(None) };
        let base = frame.base as usize;
        let read = |operand| read(program, &self.state.registers[base..], operand);
        let (to, value) = match *op {
            Op::Builtin { to, builtin, args } => {
                (to, self.call_builtin(program, builtin, program.function(frame.function).args(args), base)?)
            }
            Op::Guarded { to, field, of } => (to, self.state.guarded(program, field, read(of))?),
            Op::Set { field, of, value } => {
                let (of, value) = (read(of).clone(), read(value).clone());
                self.state.set(program, field, &of, value)?;
                return Ok(None);
            }
            Op::Return { value } => {
                let value = read(value).clone();
                return Ok(self.state.leave(program, value));
            }
            _ => return Ok(None),
        };
        store(&mut self.state.registers[base + to as usize], value);
        Ok(None)
    }

    #[inline]
    fn call_builtin(
        &mut self,
        program: &Program,
        builtin: Builtin,
        args: &[Operand],
        base: usize,
    ) -> Result<Value, Halt> {
        let mut values = std::mem::take(&mut self.arguments);
        values.resize_with(args.len(), || Value::None);
        for (place, &arg) in values.iter_mut().zip(args) {
            let value = read(program, &self.state.registers[base..], arg);
            self.steps += bulk(value) / 4;
            copy_to!(place, value);
        }
        let result = self.builtin(program, builtin, &values);
        self.steps += result.as_ref().map_or(0, bulk) / 4;
        truncate(&mut values, 0);
        self.arguments = values;
        result
    }
}

impl State {
    #[inline]
    fn resume_at(&mut self, pc: u32) {
        if let Some(frame) = self.frames.last_mut() {
            frame.pc = pc;
        }
    }

    /// Returns from the top frame. The value comes back if that was the last.
    #[inline]
    pub(crate) fn leave(&mut self, program: &Program, value: Value) -> Option<Value> {
        let frame = self.frames.pop()?;
        self.registers.truncate(frame.base as usize);
        let Some(caller) = self.frames.last() else { return Some(value) };
        if let Some(to) = frame.to {
            self.registers[(caller.base + to) as usize] = value;
        }
        self.end_if_due(program);
        None
    }

    /// Gives up on the innermost `perhaps`, which takes its fallback value.
    fn do_without_measuring(&mut self) {
        let Some(at) = self.guards.iter().rposition(|open| open.guard == Guard::Perhaps) else { return };
        self.guards.truncate(at + 1);
        let Guarding { with, depth, to, exit, .. } = self.guards[at].clone();
        self.unwind(depth);
        self.resume_at(exit);
        self.registers[(self.frames[depth - 1].base + to) as usize] = with;
    }
}
