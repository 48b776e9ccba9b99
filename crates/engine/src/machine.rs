//! Runs bytecode.

use std::sync::Arc;

use sabretache_model::{
    Builtin, FieldId, FunctionId, Guard, KindId, Op, Operand, Order, Part, Program, Register, Trouble, Value,
};
use sabretache_source::{Diagnostic, limits};

use crate::fault::Halt;
use crate::state::{Frame, Guarding, Waiting};
use crate::{Attention, Cue, Event, Fault, Settings, State, Stop};

/// Frames that the bundled rules may need beneath an author's deepest call.
const SPARE_FRAMES: usize = 64;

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
        while let Some(&frame) = self.state.frames.last() {
            let depth = self.state.frames.len() - 1;
            let mut pc = frame.pc;
            let halt = match self.run_frame(program, frame, &mut pc) {
                Ok(None) | Err(Halt::Unwound) => continue,
                Ok(Some(value)) => return Ok(Stop::Returned(value)),
                Err(halt) => halt,
            };
            self.state.frames[depth].pc = pc - 1;
            return match halt {
                Halt::Trouble(trouble) => Err(self.state.locate(program, trouble.diagnostic())),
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

    /// Runs the top frame until it calls or returns. Only the bottom frame's value is given back.
    #[inline]
    fn run_frame(&mut self, program: &Program, frame: Frame, pc: &mut u32) -> Result<Option<Value>, Halt> {
        let function = program.function(frame.function);
        let base = frame.base as usize;
        macro_rules! register {
            ($register:expr) => {
                self.state.registers[base + $register as usize]
            };
        }
        macro_rules! read {
            ($operand:expr) => {
                read(program, &self.state.registers, base, $operand)
            };
        }
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {
                if $condition {
                    *pc = $target;
                }
            };
        }
        loop {
            let op = &function.ops[*pc as usize];
            *pc += 1;
            self.steps += 1;
            match *op {
                Op::Copy { to, from } => register!(to) = read!(from).clone(),
                Op::Fixed { to, base: first, of } => {
                    register!(to) = slot(&self.state.fixed, first, read!(of))?.clone();
                }
                Op::Track { to, base: first, of } => {
                    register!(to) = slot(&self.state.tracks, first, read!(of))?.clone();
                }
                Op::Guarded { to, field, of } => {
                    register!(to) = self.state.guarded(program, field, read!(of))?
                }
                Op::Set { field, of, value } => {
                    let (of, value) = (read!(of).clone(), read!(value).clone());
                    self.state.set(program, field, &of, value)?;
                }
                Op::Part { to, of, part } => register!(to) = part_of(read!(of), part.into())?,
                Op::SetPart { of, part, value } => {
                    let value = read!(value).clone();
                    set_part(&mut register!(of), part.into(), value)?;
                }
                Op::Arithmetic { op, to, a, b } => {
                    let (a, b) = (read!(a), read!(b));
                    self.steps += (bulk(a) * (1 + bulk(b) / 64) + bulk(b)) / 4;
                    self.check_steps()?;
                    register!(to) = op.apply(a, b)?;
                }
                Op::Jump { target } => {
                    self.check_steps()?;
                    *pc = target;
                }
                Op::JumpIf { condition, sense, target } => {
                    jump_if!(read!(condition).is_yes() == sense, target)
                }
                Op::JumpCompare { op, a, b, sense, target } => {
                    jump_if!(op.holds(read!(a), read!(b))? == sense, target);
                }
                Op::JumpContains { list, item, sense, target } => {
                    let (items, item) = (read!(list).items(), read!(item));
                    self.steps += items.len() as u64 / 16;
                    jump_if!(items.iter().any(|other| other.same(item)) == sense, target);
                }
                Op::Next { to, list, exit } => {
                    let done = register!(list + 1).whole()?;
                    match register!(list).items().get(done as usize).cloned() {
                        Some(item) => (register!(to), register!(list + 1)) = (item, Value::Whole(done + 1)),
                        None => *pc = exit,
                    }
                }
                Op::Push { list, item } => {
                    let item = read!(item).clone();
                    push(&mut register!(list), item)?;
                }
                Op::Call { to, function: callee, args } => {
                    self.call(program, callee, function.args(args), base, to, *pc)?;
                    return Ok(None);
                }
                Op::Dispatch { to, field, args } => {
                    let args = function.args(args);
                    let callee = formula(program, field, read!(args[0]))?;
                    // Most formulas are constants, which need no frame.
                    if let Some(&Op::Return { value }) = program.function(callee).ops.first()
                        && value.is_constant()
                    {
                        register!(to) = program.constants[value.index()].clone();
                        continue;
                    }
                    self.call(program, callee, args, base, to, *pc)?;
                    return Ok(None);
                }
                Op::Builtin { to, builtin, args } => {
                    register!(to) = self.call_builtin(program, builtin, function.args(args), base, *pc)?;
                }
                Op::Return { value } => {
                    let value = match value.is_constant() {
                        true => program.constants[value.index()].clone(),
                        false => std::mem::take(&mut register!(value.index())),
                    };
                    return Ok(self.state.leave(program, value));
                }
                Op::Guard { guard, with, to, exit } => {
                    let (with, depth) = (read!(with).clone(), self.state.frames.len());
                    self.state.guards.push(Guarding { guard, with, depth, to, exit });
                }
                Op::Unguard => drop(self.state.guards.pop()),
            }
        }
    }

    #[inline]
    fn check_steps(&self) -> Result<(), Trouble> {
        if self.steps > limits::STEPS { Err(Trouble::TooManySteps) } else { Ok(()) }
    }

    #[inline]
    fn call(
        &mut self,
        program: &Program,
        callee: FunctionId,
        args: &[Operand],
        base: usize,
        to: Register,
        pc: u32,
    ) -> Result<(), Trouble> {
        self.check_steps()?;
        let state = &mut self.state;
        if state.frames.len() >= limits::DEPTH + SPARE_FRAMES {
            return Err(Trouble::TooDeep);
        }
        let callee_base = state.registers.len();
        for &arg in args {
            state.registers.push(read(program, &state.registers, base, arg).clone());
        }
        state.resume_at(pc);
        state.enter(program, callee, callee_base, Some(to));
        Ok(())
    }

    fn call_builtin(
        &mut self,
        program: &Program,
        builtin: Builtin,
        args: &[Operand],
        base: usize,
        pc: u32,
    ) -> Result<Value, Halt> {
        let mut values = std::mem::take(&mut self.arguments);
        values.extend(args.iter().map(|&arg| read(program, &self.state.registers, base, arg).clone()));
        self.state.resume_at(pc);
        let result = self.builtin(program, builtin, &values);
        if !matches!(builtin, Builtin::Item | Builtin::Count | Builtin::First) {
            self.steps += values.iter().chain(&result).map(bulk).sum::<u64>() / 4;
        }
        values.clear();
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

#[inline(always)]
fn read<'a>(program: &'a Program, registers: &'a [Value], base: usize, operand: Operand) -> &'a Value {
    if operand.is_constant() {
        &program.constants[operand.index()]
    } else {
        &registers[base + operand.index()]
    }
}

#[inline(always)]
fn slot<'a>(slots: &'a [Value], first: u32, of: &Value) -> Result<&'a Value, Trouble> {
    slots.get((first + of.thing()?.index) as usize).ok_or(Trouble::WrongSort)
}

#[inline]
fn formula(program: &Program, field: FieldId, of: &Value) -> Result<FunctionId, Trouble> {
    program.field(field).functions.get(of.thing()?.index as usize).copied().ok_or(Trouble::WrongSort)
}

/// Roughly how much work it is to go through a value, so that work on long lists counts as many steps.
#[inline]
fn bulk(value: &Value) -> u64 {
    match value {
        Value::List(items) => items.len() as u64,
        Value::Text(text) => text.len() as u64 / 16,
        _ => 0,
    }
}

fn push(list: &mut Value, item: Value) -> Result<(), Trouble> {
    match list {
        Value::List(items) if items.len() >= limits::LIST => return Err(Trouble::LongList),
        Value::List(items) if !items.is_empty() => Arc::make_mut(items).push(item),
        empty => {
            let mut items = Vec::with_capacity(8);
            items.push(item);
            *empty = Value::List(Arc::new(items));
        }
    }
    Ok(())
}

#[inline]
fn part_of(whole: &Value, part: usize) -> Result<Value, Trouble> {
    match whole {
        Value::Order(order) => order.parts.get(part).cloned(),
        Value::Record(record) => record.parts.get(part).cloned(),
        Value::Thing(action) => Order::new(action.index).parts.get(part).cloned(),
        other => return Err(other.misplaced()),
    }
    .ok_or(Trouble::WrongSort)
}

fn set_part(whole: &mut Value, part: usize, mut value: Value) -> Result<(), Trouble> {
    if let Value::Thing(action) = whole {
        *whole = Value::Order(Arc::new(Order::new(action.index)));
    }
    let parts = match whole {
        Value::Order(order) => {
            forget_inner_orders(&mut value);
            &mut Arc::make_mut(order).parts[..]
        }
        Value::Record(record) => &mut Arc::make_mut(record).parts[..],
        other => return Err(other.misplaced()),
    };
    *parts.get_mut(part).ok_or(Trouble::WrongSort)? = value;
    Ok(())
}

/// An order may hold another, but no deeper: a chain of them without end would overflow the stack.
fn forget_inner_orders(value: &mut Value) {
    let Value::Order(order) = value else { return };
    for part in [Part::Trigger, Part::Target] {
        if matches!(order.get(part), Value::Order(_) | Value::List(_) | Value::Record(_)) {
            Arc::make_mut(order).parts[part as usize] = Value::None;
        }
    }
}
