//! Which registers hold a value that may yet be read.

use sabretache_model::{Function, FunctionId, Op, Operand, Program, Register};

/// Each function's live registers, worked out when they are first wanted.
pub(super) struct Liveness(Vec<Option<Live>>);

/// For each op, a bit for each register that is live before it.
pub(super) struct Live {
    words: usize,
    bits: Vec<u64>,
}

impl Liveness {
    pub fn new(program: &Program) -> Liveness {
        Liveness(program.functions.iter().map(|_| None).collect())
    }

    pub fn of(&mut self, program: &Program, function: FunctionId) -> &Live {
        self.0[function.0 as usize].get_or_insert_with(|| Live::new(program.function(function)))
    }
}

impl Live {
    fn new(function: &Function) -> Live {
        let mut live = Live::empty(function);
        live.spread(function, &mut vec![true; function.ops.len()]);
        live
    }

    pub fn empty(function: &Function) -> Live {
        let words = (function.registers as usize).div_ceil(64).max(1);
        Live { words, bits: vec![0; words * (function.ops.len() + 1)] }
    }

    /// Makes live whatever a kept op reads, and keeps each op that writes to what is live.
    pub fn spread(&mut self, function: &Function, kept: &mut [bool]) {
        let words = self.words;
        let (mut row, mut changed) = (vec![0; words], true);
        while std::mem::take(&mut changed) {
            for (pc, op) in function.ops.iter().enumerate().rev() {
                let (written, falls, jumps) = (written(op), op.falls(), op.target());
                let altered = match *op {
                    Op::Push { list: register, .. } | Op::SetPart { of: register, .. } => Some(register),
                    _ => written,
                };
                kept[pc] |= altered.is_some_and(|register| self.before(pc as u32 + 1, register));
                row.fill(0);
                if falls {
                    row.copy_from_slice(self.row(pc + 1));
                }
                if let Some(register) = written {
                    row[register as usize / 64] &= !(1 << (register % 64));
                }
                if let Some(target) = jumps {
                    row.iter_mut().zip(self.row(target as usize)).for_each(|(word, more)| *word |= more);
                }
                for operand in operands(function, op).filter(|operand| kept[pc] && !operand.is_constant()) {
                    row[operand.index() / 64] |= 1 << (operand.index() % 64);
                }
                changed |= row != self.row(pc);
                self.bits[pc * words..][..words].copy_from_slice(&row);
            }
        }
    }

    fn row(&self, pc: usize) -> &[u64] {
        &self.bits[pc * self.words..][..self.words]
    }

    /// Visits each register that is live before an op.
    #[inline]
    pub fn each(&self, pc: u32, mut visit: impl FnMut(Register)) {
        for (at, mut word) in (0..).zip(self.row(pc as usize).iter().copied()) {
            while word != 0 {
                visit(at * 64 + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }

    pub fn before(&self, pc: u32, register: Register) -> bool {
        self.row(pc as usize)[register as usize / 64] & (1 << (register % 64)) != 0
    }
}

/// The register that an op overwrites on its way to the next.
fn written(op: &Op) -> Option<Register> {
    match *op {
        Op::Copy { to, .. }
        | Op::Move { to, .. }
        | Op::Fixed { to, .. }
        | Op::Track { to, .. }
        | Op::Guarded { to, .. }
        | Op::Part { to, .. }
        | Op::Arithmetic { to, .. }
        | Op::Call { to, .. }
        | Op::Dispatch { to, .. }
        | Op::Builtin { to, .. }
        | Op::Next { to, .. } => Some(to),
        _ => None,
    }
}

/// The ops that can be run, with their places. One pass will do, since a loop is entered at its top.
pub(super) fn reachable(function: &Function) -> impl Iterator<Item = (u32, &Op)> {
    let mut is_reached = vec![false; function.ops.len() + 1];
    is_reached[0] = true;
    (0..).zip(&function.ops).filter(move |&(pc, op)| {
        let (falls, jumps) = (op.falls(), op.target());
        let is_run = is_reached[pc as usize];
        jumps.into_iter().chain(falls.then_some(pc + 1)).for_each(|next| is_reached[next as usize] |= is_run);
        is_run
    })
}

/// All that an op reads.
pub(super) fn operands<'a>(function: &'a Function, op: &Op) -> impl Iterator<Item = Operand> + use<'a> {
    let register = Operand::Register;
    let (pair, more): ([Option<Operand>; 2], &[Operand]) = match *op {
        Op::Copy { from: a, .. }
        | Op::Fixed { of: a, .. }
        | Op::Track { of: a, .. }
        | Op::Guarded { of: a, .. }
        | Op::Part { of: a, .. }
        | Op::JumpIf { condition: a, .. }
        | Op::JumpNone { value: a, .. }
        | Op::Return { value: a }
        | Op::Guard { with: a, .. } => ([Some(a), None], &[]),
        Op::Set { of: a, value: b, .. }
        | Op::Arithmetic { a, b, .. }
        | Op::JumpCompare { a, b, .. }
        | Op::JumpContains { list: a, item: b, .. } => ([Some(a), Some(b)], &[]),
        Op::SetPart { of: a, value: b, .. } | Op::Push { list: a, item: b } => {
            ([Some(register(a)), Some(b)], &[])
        }
        Op::Move { from, .. } => ([Some(register(from)), None], &[]),
        Op::Next { list, .. } => ([Some(register(list)), Some(register(list + 1))], &[]),
        Op::Call { args, .. } | Op::Dispatch { args, .. } | Op::Builtin { args, .. } => {
            ([None; 2], function.args(args))
        }
        Op::Jump { .. } | Op::Unguard { .. } => ([None; 2], &[]),
    };
    pair.into_iter().flatten().chain(more.iter().copied())
}
