//! The innermost loop.

use std::hint::cold_path;

use sabretache_model::{
    Arithmetic, Branch, Builtin, Comparison, EvalError, Guard, KindId, Op, Operand, Program, Value,
};
use sabretache_source::limits;

use crate::calls::handler;
use crate::coverage::Recorder;
use crate::error::Halt;
use crate::machine::Machine;
use crate::metered::{contains, is_too_deep, same_in_depth, within_limit};
use crate::registers::{copy_to, part_of, push, put, read_telling, set_part, slot, store};
use crate::state::{Frame, Guarding};

impl Machine {
    /// Runs until it comes to an op that looks at the frames or changes them, and gives that op.
    /// Whether it does that or halts, the top frame is left just past the op.
    pub(crate) fn interpret<'p>(
        &mut self,
        program: &'p Program,
        recorder: &mut impl Recorder,
    ) -> Result<&'p Op, Halt> {
        // With the registers out of the state, a built-in can change the one while it reads the other.
        let mut stack = std::mem::take(&mut self.state.registers);
        let outcome = self.run_frames(program, &mut stack, recorder);
        self.state.registers = stack;
        outcome
    }

    #[inline(always)]
    fn run_frames<'p>(
        &mut self,
        program: &'p Program,
        stack: &mut Vec<Value>,
        recorder: &mut impl Recorder,
    ) -> Result<&'p Op, Halt> {
        let mut frame = *self.state.frames.last().ok_or(EvalError::WrongSort)?;
        // Ops are counted here, and added to the machine's steps only when the loop stops.
        let mut ops_run = 0;
        loop {
            let (function, base) = (program.function(frame.function), frame.base as usize);
            let (ops, top) = (&function.ops[..], base + function.registers as usize);
            let (mut pc, registers) = (frame.pc as usize, &mut stack[base..top]);
            let is_watched = recorder.watches(frame.function);

            macro_rules! save_place {
                () => {
                    if let Some(frame) = self.state.frames.last_mut() {
                        frame.pc = pc as u32;
                    }
                };
            }
            macro_rules! stop {
                ($outcome:expr) => {{
                    save_place!();
                    self.steps += ops_run;
                    return $outcome;
                }};
            }
            macro_rules! ok {
                ($result:expr) => {
                    match $result {
                        Ok(value) => value,
                        Err(halt) => {
                            cold_path();
                            stop!(Err(halt.into()))
                        }
                    }
                };
            }
            macro_rules! get {
                ($operand:expr) => {
                    get!($operand, registers)
                };
                ($operand:expr, $registers:expr) => {
                    get!($operand, $registers, |slot| {
                        recorder.recording().into_iter().for_each(|memo| memo.read_track(slot))
                    })
                };
                ($operand:expr, $registers:expr, $tell:expr) => {
                    ok!(read_telling(program, $registers, &self.state.tracks, $operand, $tell)
                        .ok_or(EvalError::None))
                };
            }
            macro_rules! compared {
                ($op:expr, $a:expr, $b:expr) => {{
                    let mut slots = [None; 2];
                    let a = get!($a, registers, |slot| slots[0] = Some(slot));
                    let b = get!($b, registers, |slot| slots[1] = Some(slot));
                    if let Some(memo) = recorder.recording().filter(|_| slots != [None; 2]) {
                        memo.compare($op, slots, [a, b]);
                    }
                    (a, b)
                }};
            }
            macro_rules! look_up {
                ($of:expr, $find:expr) => {{
                    let of: &Value = get!($of);
                    ok!($find(of).ok_or_else(|| of.misplaced()))
                }};
            }
            macro_rules! check_steps {
                () => {
                    ok!(within_limit(self.steps + ops_run))
                };
            }
            macro_rules! set {
                ($to:expr, $sort:ident($inner:expr)) => {
                    put!(&mut registers[*$to as usize], Value::$sort($inner))
                };
            }
            macro_rules! copy {
                ($to:expr, $source:expr) => {
                    copy_to!(&mut registers[*$to as usize], $source)
                };
            }
            macro_rules! jump_if {
                ($condition:expr, $target:expr) => {
                    if $condition {
                        pc = *$target as usize;
                    }
                };
            }

            macro_rules! branch {
                ($branch:expr, $operand:pat => $find:expr) => {{
                    let Branch { value: $operand, test, sense, ref target } = *$branch else {
                        stop!(Err(EvalError::WrongSort.into()))
                    };
                    jump_if!(test.holds(ok!($find.ok_or(EvalError::None))) == sense, target)
                }};
            }
            macro_rules! track {
                ($at:expr) => {{
                    let at = $at as usize;
                    let value = self.state.tracks.get(at);
                    recorder
                        .recording()
                        .filter(|_| value.is_some())
                        .into_iter()
                        .for_each(|memo| memo.read_track(at));
                    value
                }};
            }

            let (callee, args, to) = loop {
                let Some(op) = ops.get(pc) else { stop!(Err(EvalError::WrongSort.into())) };
                pc += 1;
                ops_run += 1;
                if is_watched {
                    cold_path();
                    if !self.state.is_attempting() {
                        recorder.op(frame.function, pc - 1);
                    }
                }
                match op {
                    Op::Copy { to, from } => copy!(to, get!(from)),
                    Op::Move { to, from } => {
                        let value = std::mem::take(&mut registers[*from as usize]);
                        store(&mut registers[*to as usize], value);
                    }
                    Op::Fixed { to, base, of } => {
                        copy!(to, look_up!(of, |of| slot(&self.state.fixed, *base, of)))
                    }
                    Op::Lookup { to, base, of } => {
                        copy!(to, look_up!(of, |of| slot(&program.fixed, *base, of)))
                    }
                    Op::Track { to, base, of } => {
                        copy!(to, ok!(track!(*base + look_up!(of, Value::index)).ok_or(EvalError::WrongSort)))
                    }
                    Op::Part { to, of, part } => copy!(to, look_up!(of, |of| part_of(of, (*part).into()))),
                    Op::Guarded { to, field, of } => {
                        let of = get!(of);
                        recorder.secret(program.field(*field).base + of.index().unwrap_or(0));
                        if let Some(memo) = recorder.recording() {
                            memo.read_guarded(program, &self.state, *field, of);
                        }
                        copy!(to, ok!(self.state.guarded(program, *field, of)))
                    }
                    Op::Set { field: id, of, value } => {
                        let field = program.field(*id);
                        if field.storage.is_fixed() || field.kind == KindId::CARD {
                            let (of, value) = (get!(of).clone(), get!(value).clone());
                            ok!(self.state.set(program, *id, &of, value));
                            recorder.memo().into_iter().for_each(|memo| memo.set(field));
                            continue;
                        }
                        let slot = field.base as usize + look_up!(of, Value::index) as usize;
                        copy_to!(
                            ok!(self.state.tracks.get_mut(slot).ok_or(EvalError::WrongSort)),
                            get!(value)
                        );
                    }
                    Op::SetPart { of, part, value } => {
                        let value = get!(value).clone();
                        ok!(set_part(&mut registers[*of as usize], (*part).into(), value));
                    }
                    Op::Arithmetic { op, to, a, b } => match (op, get!(a), get!(b)) {
                        (Arithmetic::Add, Value::Whole(a), Value::Whole(b)) => {
                            set!(to, Whole(ok!(a.checked_add(*b).ok_or(EvalError::Overflow))))
                        }
                        (Arithmetic::Subtract, Value::Whole(a), Value::Whole(b)) => {
                            set!(to, Whole(ok!(a.checked_sub(*b).ok_or(EvalError::Overflow))))
                        }
                        (Arithmetic::Add, Value::List(_), Value::List(more))
                            if more.is_empty() && matches!(a, Operand::Register(at) if at == to) => {}
                        (_, list, _) => {
                            if let (Arithmetic::Subtract, Value::List(_), Some(memo)) =
                                (op, list, recorder.recording())
                            {
                                memo.subtract();
                            }
                            ok!(self.work_out(program, registers, *op, *to, [a, b]))
                        }
                    },
                    Op::Jump { target } => {
                        check_steps!();
                        jump_if!(true, target);
                    }
                    Op::JumpOnRegister(branch) => {
                        branch!(branch, Operand::Register(at) => registers.get(at as usize))
                    }
                    Op::JumpOnProperty(branch) => {
                        branch!(branch, Operand::Property { of, base } => slot(&program.fixed, base, &registers[of as usize]))
                    }
                    Op::JumpOnPart(branch) => {
                        branch!(branch, Operand::Part { of, part } => part_of(&registers[of as usize], part as usize))
                    }
                    Op::JumpOnTrack(branch) => branch!(branch, Operand::Track { of, base } => {
                        track!(base + ok!(registers[of as usize].index().ok_or(EvalError::None)))
                    }),
                    Op::JumpOnSlot(branch) => branch!(branch, Operand::Slot(at) => track!(at)),
                    Op::JumpCompare { op: Comparison::Equal, a, b, sense, target } => {
                        let (a, b) = compared!(Comparison::Equal, a, b);
                        let is_same = match a.same_at_a_glance(b) {
                            Some(is_same) => is_same,
                            None => ok!(same_in_depth(a, b, &mut self.steps)),
                        };
                        jump_if!(is_same == *sense, target);
                    }
                    Op::JumpCompare { op, a, b, sense, target } => {
                        let (a, b) = compared!(*op, a, b);
                        let holds = match (a, b) {
                            (Value::Whole(a), Value::Whole(b)) | (Value::Length(a), Value::Length(b)) => {
                                (a < b) | ((a == b) & (*op == Comparison::LessOrEqual))
                            }
                            _ => ok!(op.holds(a, b)),
                        };
                        jump_if!(holds == *sense, target)
                    }
                    Op::JumpKind { value, kind, sense, target } => {
                        jump_if!(get!(value).thing().is_ok_and(|thing| thing.kind == *kind) == *sense, target)
                    }
                    Op::JumpContains { list, item, sense, target } => {
                        jump_if!(
                            ok!(contains(get!(list).items(), get!(item), &mut self.steps)) == *sense,
                            target
                        )
                    }
                    Op::Next { to, list, exit } => {
                        check_steps!();
                        let [list, Value::Whole(done), ..] = &mut registers[*list as usize..] else {
                            stop!(Err(EvalError::WrongSort.into()))
                        };
                        *done += 1;
                        match list.items().get(*done as usize - 1) {
                            Some(item) => copy!(to, item),
                            None => jump_if!(true, exit),
                        }
                    }
                    Op::First { to, list, done, exit } => match get!(list).items().first() {
                        Some(item) => {
                            copy!(to, item);
                            set!(done, Whole(1));
                        }
                        None => jump_if!(true, exit),
                    },
                    Op::Again { to, list, done, body } => {
                        check_steps!();
                        let Value::Whole(done) = &mut registers[*done as usize] else {
                            stop!(Err(EvalError::WrongSort.into()))
                        };
                        let at = std::mem::replace(done, *done + 1);
                        if let Some(item) = get!(list).items().get(at as usize) {
                            copy!(to, item);
                            jump_if!(true, body);
                        }
                    }
                    Op::Push { list, item } => {
                        let item = get!(item).clone();
                        self.steps += ok!(push(&mut registers[*list as usize], item)) as u64;
                    }
                    Op::Call { to, function: callee, args } => {
                        break (Some(*callee), function.args(*args), *to);
                    }
                    Op::Dispatch { to, field, args } => {
                        let args = function.args(*args);
                        let callee =
                            program.field(*field).functions.get(look_up!(&args[0], Value::index) as usize);
                        let callee = *ok!(callee.ok_or(EvalError::WrongSort));
                        // Most formulas are constants, which need no frame.
                        match program.function(callee).ops[..] {
                            [Op::Return { value: Operand::Constant(constant) }] => {
                                if recorder.watches(callee) && !self.state.is_attempting() {
                                    recorder.op(callee, 0);
                                }
                                copy!(to, &program.constants[constant as usize])
                            }
                            _ => break (Some(callee), args, *to),
                        }
                    }
                    Op::Return { .. } if self.state.is_at_bottom() || self.state.is_ending() => {
                        stop!(Ok(op))
                    }
                    Op::Return { value } => break (None, std::slice::from_ref(value), 0),
                    Op::Builtin { to, builtin: Builtin::Count, args } => {
                        set!(to, Whole(get!(&function.args(*args)[0]).items().len() as i64))
                    }
                    Op::Builtin { builtin: Builtin::Note, .. } if !self.state.guards.is_empty() => {}
                    Op::Builtin { to, builtin, args } => {
                        let args = function.args(*args);
                        match handler(*builtin)(self, recorder.memo(), program, args, registers, *to) {
                            Ok(()) => {}
                            Err(Halt::NeedsFrames) => stop!(Ok(op)),
                            Err(halt) => stop!(Err(halt)),
                        }
                    }
                    // Unless something is to be measured or noted, a `perhaps` changes nothing.
                    Op::Guard { guard: Guard::Perhaps, .. } | Op::Unguard { guard: Guard::Perhaps }
                        if !self.settings.real_table && !self.settings.noting => {}
                    // Nor does a seat's sight, unless something is hidden.
                    Op::Guard { guard: Guard::Sight, .. } if !self.state.anything_hidden() => {}
                    Op::Unguard { guard: Guard::Sight }
                        if self.state.guards.last().is_none_or(|open| open.guard != Guard::Sight) => {}
                    &Op::Guard { guard, ref with, to, exit } => {
                        let (with, depth) = (get!(with).clone(), self.state.frames.len());
                        let has_veil = self.state.anything_hidden() && guard.has_seat();
                        let veil = if has_veil { self.state.veil(program, &with) } else { None };
                        if let (Some(_), Some(memo)) = (&veil, recorder.recording()) {
                            memo.spoil();
                        }
                        self.state.guards.push(Guarding { guard, with, depth, to, exit, veil });
                    }
                    Op::Unguard { .. } => self.state.close_guard(),
                }
            };

            let Some(callee) = callee else {
                let (below, own) = stack[..top].split_at_mut(base);
                let [.., caller, _] = self.state.frames[..] else { stop!(Err(EvalError::WrongSort.into())) };
                match (frame.to.map(|to| &mut below[(caller.base + to) as usize]), &args[0]) {
                    (None, _) => {}
                    (Some(to), Operand::Register(value)) => std::mem::swap(to, &mut own[*value as usize]),
                    (Some(to), value) => {
                        copy_to!(to, get!(value, own))
                    }
                }
                for register in own {
                    register.empty();
                }
                if let Some(memo) = recorder.memo().filter(|memo| memo.awaits(self.state.frames.len())) {
                    memo.finish(&below[(caller.base + frame.to.unwrap_or(0)) as usize]);
                }
                self.state.frames.pop();
                frame = caller;
                continue;
            };
            check_steps!();
            if self.state.frames.len() >= limits::DEPTH && is_too_deep(program, &self.state.frames, callee) {
                stop!(Err(EvalError::TooDeep.into()));
            }
            let needed = top + program.function(callee).registers as usize;
            if stack.len() < needed {
                cold_path();
                stack.resize_with(needed, Value::default);
            }
            let (own, above) = stack[base..].split_at_mut(top - base);
            for (param, arg) in above.iter_mut().zip(args) {
                copy_to!(param, get!(arg, own));
            }
            save_place!();
            if let Some(memo) = recorder.memo().filter(|_| program.function(callee).is_remembered)
                && let Some(value) = memo.recall(program, &mut self.state, callee, &above[..args.len()])
            {
                copy_to!(&mut own[to as usize], value);
                frame.pc = pc as u32;
                continue;
            }
            frame = Frame { function: callee, pc: 0, base: top as u32, to: Some(to) };
            self.state.frames.push(frame);
        }
    }
}
