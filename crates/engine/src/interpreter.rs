//! The innermost loop: the ops that touch only frames, registers and slots.

use sabretache_model::{Arithmetic, Builtin, Comparison, Guard, KindId, Op, Program, Trouble, Value};
use sabretache_source::limits;

use crate::registers::{bulk, copy_to, part_of, push, put, read, set_part, store, truncate};
use crate::state::{Frame, Guarding};
use crate::{Attention, Settings, State};

/// Runs until it comes to an op that needs the rest of the machine, and gives that op. Whether it
/// does that or meets trouble, the top frame is left just past the op.
pub(crate) fn run<'p>(
    program: &'p Program,
    state: &mut State,
    settings: &Settings,
    steps: &mut u64,
) -> Result<&'p Op, Trouble> {
    let mut cursor = Cursor { pc: state.frames.last().map_or(0, |frame| frame.pc), steps: *steps };
    let outcome = run_frames(program, state, settings, &mut cursor);
    *steps = cursor.steps;
    if let Some(frame) = state.frames.last_mut() {
        frame.pc = cursor.pc;
    }
    outcome
}

/// What changes at every op, and so is kept out of the state while the loop runs.
struct Cursor {
    pc: u32,
    steps: u64,
}

impl Cursor {
    #[inline(always)]
    fn check(&self) -> Result<(), Trouble> {
        if self.steps > limits::STEPS { Err(Trouble::TooManySteps) } else { Ok(()) }
    }
}

#[inline(always)]
fn run_frames<'p>(
    program: &'p Program,
    state: &mut State,
    settings: &Settings,
    at: &mut Cursor,
) -> Result<&'p Op, Trouble> {
    let State { frames, registers: stack, fixed, tracks, periods, guards, piles, table, .. } = state;
    let fixed = &fixed[..];
    let may_return = periods.last().is_none_or(|period| !period.ending);
    // Unless something is to be measured or noted, a `perhaps` changes nothing.
    let minds_perhaps = settings.real_table || settings.noting;
    loop {
        let frame = *frames.last().ok_or(Trouble::WrongSort)?;
        let (function, base) = (program.function(frame.function), frame.base as usize);
        let (ops, registers) = (&function.ops[..], &mut stack[base..]);
        macro_rules! get {
            ($operand:expr) => {
                read(program, registers, $operand)
            };
        }
        macro_rules! set {
            ($to:expr, $sort:ident($inner:expr)) => {
                put!(&mut registers[$to as usize], $sort($inner))
            };
        }
        macro_rules! copy {
            ($to:expr, $source:expr) => {
                copy_to!(&mut registers[$to as usize], $source)
            };
        }
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {
                if $condition {
                    at.pc = $target;
                }
            };
        }
        let (callee, args, to) = loop {
            let op = &ops[at.pc as usize];
            at.pc += 1;
            at.steps += 1;
            match *op {
                Op::Copy { to, from } => copy!(to, get!(from)),
                Op::Fixed { to, base, of } => copy!(to, slot(fixed, base, get!(of))?),
                Op::Track { to, base, of } => copy!(to, slot(tracks, base, get!(of))?),
                Op::Part { to, of, part } => copy!(to, part_of(get!(of), part.into())?),
                Op::Set { field, of, value } => {
                    let field = program.field(field);
                    if field.storage.is_fixed() || field.kind == KindId::CARD {
                        return Ok(op);
                    }
                    let place = tracks
                        .get_mut((field.base + get!(of).thing()?.index) as usize)
                        .ok_or(Trouble::WrongSort)?;
                    copy_to!(place, get!(value));
                }
                Op::SetPart { of, part, value } => {
                    let value = get!(value).clone();
                    set_part(&mut registers[of as usize], part.into(), value)?;
                }
                Op::Arithmetic { op, to, a, b } => match (op, get!(a), get!(b)) {
                    (Arithmetic::Add, Value::Whole(a), Value::Whole(b)) => {
                        set!(to, Whole(a.checked_add(*b).ok_or(Trouble::Overflow)?))
                    }
                    (Arithmetic::Subtract, Value::Whole(a), Value::Whole(b)) => {
                        set!(to, Whole(a.checked_sub(*b).ok_or(Trouble::Overflow)?))
                    }
                    (_, a, b) => {
                        at.steps += (bulk(a) * (1 + bulk(b) / 64) + bulk(b)) / 4;
                        at.check()?;
                        let value = op.apply(a, b)?;
                        store(&mut registers[to as usize], value);
                    }
                },
                Op::Jump { target } => {
                    at.check()?;
                    at.pc = target;
                }
                Op::JumpIf { condition, sense, target } => {
                    jump_if!(get!(condition).is_yes() == sense, target)
                }
                Op::JumpCompare { op: Comparison::Equal, a, b, sense, target } => {
                    jump_if!(get!(a).same(get!(b)) == sense, target)
                }
                Op::JumpCompare { op, a, b, sense, target } => {
                    jump_if!(op.holds(get!(a), get!(b))? == sense, target)
                }
                Op::JumpContains { list, item, sense, target } => {
                    let (items, item) = (get!(list).items(), get!(item));
                    at.steps += items.len() as u64 / 16;
                    jump_if!(items.iter().any(|other| other.same(item)) == sense, target);
                }
                Op::Next { to, list, exit } => {
                    let Value::Whole(done) = &mut registers[list as usize + 1] else {
                        return Err(Trouble::WrongSort);
                    };
                    let next = *done as usize;
                    *done += 1;
                    match registers[list as usize].items().get(next) {
                        Some(item) => copy!(to, item),
                        None => at.pc = exit,
                    }
                }
                Op::Push { list, item } => {
                    let item = get!(item).clone();
                    push(&mut registers[list as usize], item)?;
                }
                Op::Call { to, function: callee, args } => break (Some(callee), function.args(args), to),
                Op::Dispatch { to, field, args } => {
                    let args = function.args(args);
                    let callee = program.field(field).functions.get(get!(args[0]).thing()?.index as usize);
                    let callee = *callee.ok_or(Trouble::WrongSort)?;
                    // Most formulas are constants, which need no frame.
                    match program.function(callee).ops[0] {
                        Op::Return { value } if value.is_constant() => copy!(to, get!(value)),
                        _ => break (Some(callee), args, to),
                    }
                }
                Op::Return { ref value } if may_return && frames.len() > 1 => {
                    break (None, std::slice::from_ref(value), 0);
                }
                Op::Builtin { to, builtin, args } => {
                    let first = || get!(function.operands[args.start as usize]);
                    let second = || get!(function.operands[args.start as usize + 1]);
                    let attention =
                        || first().thing().map(|seat| settings.attention.get(seat.index as usize).copied());
                    match builtin {
                        Builtin::Listening => set!(to, Bool(settings.listening)),
                        Builtin::PositionsKnown => set!(to, Bool(!settings.real_table)),
                        Builtin::Idle => set!(to, Bool(attention()? == Some(Attention::Idle))),
                        Builtin::Browses => set!(to, Bool(attention()? == Some(Attention::Browsing))),
                        Builtin::Weighs => {
                            set!(to, Bool(attention()? != Some(Attention::Blind) && !settings.real_table))
                        }
                        Builtin::Note if !settings.noting => {}
                        Builtin::Count => set!(to, Whole(first().items().len() as i64)),
                        Builtin::First => copy!(to, first().items().first().unwrap_or(&Value::None)),
                        Builtin::IsKind => set!(to, Bool(is_kind(first(), second()))),
                        Builtin::Narrow if is_kind(first(), second()) => copy!(to, first()),
                        Builtin::Touching => copy!(to, table.contacts(first().thing()?.index)),
                        Builtin::PileCount if guards.is_empty() => {
                            set!(to, Whole(piles.len(first().pile()?) as i64))
                        }
                        Builtin::Top if guards.is_empty() => {
                            copy!(to, &piles.top(first().pile()?).map_or(Value::None, Value::Card))
                        }
                        _ => return Ok(op),
                    }
                }
                Op::Guard { guard: Guard::Perhaps, .. } | Op::Unguard { guard: Guard::Perhaps }
                    if !minds_perhaps => {}
                Op::Guard { guard, with, to, exit } => {
                    guards.push(Guarding { guard, with: get!(with).clone(), depth: frames.len(), to, exit });
                }
                Op::Unguard { .. } => _ = guards.pop(),
                Op::Return { .. } | Op::Guarded { .. } => return Ok(op),
            }
        };

        let Some(callee) = callee else {
            frames.pop();
            let caller = *frames.last().ok_or(Trouble::WrongSort)?;
            if let Some(to) = frame.to {
                let to = (caller.base + to) as usize;
                match args[0] {
                    own if !own.is_constant() && !stack[base + own.index()].is_plain() => {
                        stack.swap(to, base + own.index())
                    }
                    value => copy_to!(&mut stack[to], read(program, &stack[base..], value)),
                }
            }
            truncate(stack, base);
            at.pc = caller.pc;
            continue;
        };
        at.check()?;
        if frames.len() > limits::DEPTH && is_too_deep(program, frames) {
            return Err(Trouble::TooDeep);
        }
        let callee_base = stack.len();
        stack.resize_with(callee_base + program.function(callee).registers as usize, || Value::None);
        let (below, above) = stack.split_at_mut(callee_base);
        for (param, &arg) in above.iter_mut().zip(args) {
            copy_to!(param, read(program, &below[base..], arg));
        }
        if let Some(caller) = frames.last_mut() {
            caller.pc = std::mem::take(&mut at.pc);
        }
        frames.push(Frame { function: callee, pc: 0, base: callee_base as u32, to: Some(to) });
    }
}

#[inline(always)]
fn slot<'a>(slots: &'a [Value], first: u32, of: &Value) -> Result<&'a Value, Trouble> {
    slots.get((first + of.thing()?.index) as usize).ok_or(Trouble::WrongSort)
}

#[inline(always)]
fn is_kind(value: &Value, kind: &Value) -> bool {
    matches!((value.thing(), kind), (Ok(thing), &Value::Whole(kind)) if i64::from(thing.kind.0) == kind)
}

/// Only an author's own rules count towards the limit, so that it is the same wherever they are called from.
#[cold]
fn is_too_deep(program: &Program, frames: &[Frame]) -> bool {
    let is_own = |frame: &&Frame| {
        let last = program.function(frame.function).spans.last();
        last.is_some_and(|&span| !program.sources.is_bundled(span))
    };
    frames.len() > 8 * limits::DEPTH || frames.iter().filter(is_own).count() > limits::DEPTH
}
