//! The ops of one function that can bear on a question, and the registers that they read.

use std::ops::Range;

use sabretache_model::{Builtin, Function, Op};

use super::liveness::Live;

pub(super) struct Slice {
    /// For each op.
    pub kept: Vec<bool>,
    /// As if the others were not there.
    pub live: Live,
}

impl Slice {
    /// Starts from the ops that have an effect which is needed. It then keeps each that gives a value
    /// to one that is kept, or that decides whether one is run.
    pub fn new(function: &Function, mut kept: Vec<bool>) -> Slice {
        let is_branch = |op: &Op| op.falls() && op.target().is_some();
        let branches = function.ops.iter().enumerate().filter(|(_, op)| is_branch(op));
        let mut branches: Vec<(usize, Range<usize>)> =
            branches.map(|(pc, _)| (pc, controlled(function, pc))).collect();
        let choosing = |op: &Op| {
            matches!(op, Op::Builtin { builtin: Builtin::Offer | Builtin::Ask | Builtin::ChosenArm, .. })
        };
        let mut choices: Vec<usize> = (0..kept.len()).filter(|&pc| choosing(&function.ops[pc])).collect();
        let mut live = Live::empty(function);
        loop {
            live.spread(function, &mut kept);
            let waiting = branches.len() + choices.len();
            branches.retain(|(pc, controlled)| {
                kept[*pc] |= kept[controlled.clone()].contains(&true);
                !kept[*pc]
            });
            // What is chosen depends on all that was offered, which is always in the same function.
            if choices.iter().any(|&pc| kept[pc]) {
                choices.drain(..).for_each(|pc| kept[pc] = true);
            }
            if branches.len() + choices.len() == waiting {
                return Slice { kept, live };
            }
        }
    }
}

/// The ops whose being run may depend on a branch: those that it can skip, and whatever their own jumps can skip or repeat.
fn controlled(function: &Function, branch: usize) -> Range<usize> {
    let (mut seen, mut all) = (branch..branch, branch..branch + 1);
    while seen != all {
        let pc = if seen.end < all.end { seen.end } else { seen.start - 1 };
        seen = seen.start.min(pc)..seen.end.max(pc + 1);
        let (falls, jumps) = (function.ops[pc].falls(), function.ops[pc].target());
        let target = jumps.map_or(if falls { pc } else { function.ops.len() }, |target| target as usize);
        all = all.start.min(target)..all.end.max(target);
    }
    all
}
