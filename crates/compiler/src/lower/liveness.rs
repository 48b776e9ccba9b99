//! Turns a copy into a move if its source is not read again, so that a list or an order is not left shared.

use sabretache_model::{Function, Op, Operand, Register};

/// A bit for each register.
type Registers = u128;

pub(super) fn move_last_uses(function: &mut Function) {
    if function.registers > Registers::BITS {
        return;
    }
    let live = live_registers(function);
    for (pc, op) in function.ops.iter_mut().enumerate() {
        let is_dead = |register| live[pc + 1] & bit(register) == 0;
        *op = match *op {
            Op::Copy { to, from: Operand::Register(_) | Operand::Constant(_) } if is_dead(to) => {
                Op::Jump { target: pc as u32 + 1 }
            }
            Op::Copy { to, from: Operand::Register(from) } if is_dead(from) => Op::Move { to, from },
            op => op,
        };
    }
}

fn bit(register: Register) -> Registers {
    1 << register
}

/// For each op, the registers whose values may be read from there on.
fn live_registers(function: &Function) -> Vec<Registers> {
    let inputs = |&op: &Op| {
        let mut inputs = 0;
        function.each_input(op, |operand| inputs |= operand.register().map_or(0, bit));
        inputs
    };
    let mut live = Vec::from_iter(function.ops.iter().map(inputs).chain([0]));
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (pc, op) in function.ops.iter().enumerate().rev() {
            let (set_if_falls, set_if_jumps) = match *op {
                Op::First { to, done, .. } => (bit(to) | bit(done), 0),
                Op::Again { to, .. } => (0, bit(to)),
                _ => (op.output().map_or(0, bit), 0),
            };
            let falling = if op.falls() { live[pc + 1] & !set_if_falls } else { 0 };
            let jumping = op.target().map_or(0, |target| live[target as usize] & !set_if_jumps);
            has_changed |= (falling | jumping) & !live[pc] != 0;
            live[pc] |= falling | jumping;
        }
    }
    live
}
