//! The peephole pass: threads the jumps of a specialized function, and drops the ops that are then not needed.

use sabretache_model::{Branch, Function, Op, Operand, Value, jump_on};

use super::liveness::move_last_uses;

pub(super) fn optimize(function: &mut Function, constants: &[Value]) {
    shorten_jumps(&mut function.ops);
    skip_settled_tests(function, constants);
    shorten_jumps(&mut function.ops);
    move_last_uses(function);
    // Dropping ops brings more jumps up against their targets.
    for _ in 0..2 {
        shorten_jumps(&mut function.ops);
        let kept = needed(&mut function.ops);
        keep(function, &kept);
    }
}

/// A jump to a jump goes straight to the end of the line, unless that would skip a loop's count of its steps.
fn shorten_jumps(ops: &mut [Op]) {
    for pc in (0..ops.len()).rev() {
        let Some(target) = ops[pc].target().filter(|_| !matches!(ops[pc], Op::Guard { .. })) else {
            continue;
        };
        match (ops[pc], ops.get(target as usize).copied()) {
            (Op::Jump { .. }, Some(end @ Op::Return { .. })) => ops[pc] = end,
            (_, Some(Op::Jump { target: further })) if further > target => {
                ops[pc].target_mut().into_iter().for_each(|target| *target = further);
            }
            _ => {}
        }
    }
}

/// A jump that comes straight after a constant has been put in a register goes past a test of that register.
fn skip_settled_tests(function: &mut Function, constants: &[Value]) {
    let ops = &mut function.ops;
    let is_target = targets(ops);
    for pc in 1..ops.len() {
        if let [Op::Copy { to, from: Operand::Constant(constant) }, Op::Jump { target }] = ops[pc - 1..=pc]
            && !is_target[pc]
            && target as usize > pc
            && let Some(&Op::JumpOnRegister(test)) = ops.get(target as usize)
            && test.value == Operand::Register(to)
        {
            let is_taken = test.test.holds(&constants[constant as usize]) == test.sense;
            ops[pc] = Op::Jump { target: if is_taken { test.target } else { target + 1 } };
        }
    }
}

/// For each op, whether any jumps to it.
fn targets(ops: &[Op]) -> Vec<bool> {
    let mut is_target = vec![false; ops.len() + 1];
    ops.iter().filter_map(|op| op.target()).for_each(|target| is_target[target as usize] = true);
    is_target
}

/// Which ops can be reached and do something. A branch over a lone jump takes that jump's place.
fn needed(ops: &mut [Op]) -> Vec<bool> {
    let (mut kept, is_target) = (vec![false; ops.len() + 1], targets(ops));
    kept[0] = true;
    // One pass will do, since a loop is entered at its top.
    for pc in 0..ops.len() {
        if !kept[pc] {
            continue;
        }
        if let Some(&Op::Jump { target: further }) = ops.get(pc + 1).filter(|_| !is_target[pc + 1])
            && further as usize > pc
            && let jump_on!(Branch { sense, target, .. })
            | Op::JumpCompare { sense, target, .. }
            | Op::JumpKind { sense, target, .. }
            | Op::JumpContains { sense, target, .. } = &mut ops[pc]
            && *target as usize == pc + 2
        {
            (*sense, *target) = (!*sense, further);
            ops[pc + 1] = Op::Jump { target: pc as u32 + 2 };
        }
        kept[pc + 1] |= ops[pc].falls();
        ops[pc].target().into_iter().for_each(|target| kept[target as usize] = true);
        kept[pc] = !matches!(ops[pc], Op::Jump { target } | Op::JumpOnRegister(Branch { target, .. }) if target as usize == pc + 1);
    }
    kept
}

fn keep(function: &mut Function, kept: &[bool]) {
    let number =
        |count: &mut u32, &is_kept: &bool| Some(std::mem::replace(count, *count + u32::from(is_kept)));
    let places: Vec<u32> = kept.iter().scan(0, number).collect();
    let ops = function.ops.iter().zip(&function.spans).zip(kept).filter(|(_, is_kept)| **is_kept);
    (function.ops, function.spans) = ops.map(|((op, span), _)| (*op, *span)).unzip();
    function.ops.iter_mut().filter_map(Op::target_mut).for_each(|target| *target = places[*target as usize]);
}
