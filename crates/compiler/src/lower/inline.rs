//! Writes a function out where it is called.

use std::borrow::Cow;

use sabretache_model::{FunctionId, Operand};
use sabretache_source::Span;

use super::known::{Known, Writes};
use super::{Goal, Lowering};
use crate::effects::Analysis;
use crate::ir::{Body, Ir, Node};

/// What a `return` does in a function that is being written out.
pub(super) struct Exit {
    wanted: Wanted,
    /// The jumps to the end of the function.
    ends: Vec<usize>,
    /// The jumps that its caller's condition takes.
    taken: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Value(Goal),
    Branch(bool),
}

/// For each function, whether it can be written out with no loss to a fault's message or to the odds.
pub(super) fn small_and_pure(bodies: &[Body], analysis: &Analysis) -> Vec<bool> {
    const MOST_NODES: usize = 40;
    let is_small = |(id, body): (u32, &Body)| {
        let (mut size, mut is_plain) = (0, true);
        body.ir.walk(&mut |ir| {
            size += 1;
            is_plain &= !matches!(ir.node, Node::Return(_) | Node::ReadsSecret)
                && ir.written().is_none_or(|local| local >= body.params);
        });
        size <= MOST_NODES && is_plain && analysis.of_function(FunctionId(id)).is_pure()
    };
    (0..).zip(bodies).map(is_small).collect()
}

impl Lowering<'_> {
    pub(super) fn can_inline(&self, function: FunctionId) -> bool {
        const MOST_OPS: usize = 3_000;
        self.can_inline[function.0 as usize]
            && match self.specializer {
                None => self.exits.len() < 4,
                Some(specializer) => {
                    self.exits.len() < 12
                        && self.function.ops.len() < MOST_OPS
                        && specializer.may_share_frame(self.id, function)
                }
            }
    }

    /// Gives the jumps that are taken, if it is a branch that is wanted.
    pub(super) fn inline(
        &mut self,
        function: FunctionId,
        args: &[Ir],
        span: Span,
        wanted: Wanted,
    ) -> Vec<usize> {
        let body = &self.bodies[function.0 as usize];
        let writes = self.specializer.map_or(&[][..], |specializer| specializer.writes(function));
        let is_changed = |param: usize| writes.get(param).is_some_and(|&writes| writes != Writes::default());
        let mut locals = Vec::new();
        for (param, arg) in args.iter().enumerate() {
            locals.push(if is_changed(param) {
                let copy = self.temporary();
                self.lower(arg, Goal::Register(copy));
                Operand::Register(copy)
            } else {
                self.operand(arg)
            });
        }
        locals.resize_with(body.locals as usize, || Operand::Register(self.temporary()));
        let ir = match self.specializer {
            Some(specializer) if let Some(given) = Known::of_args(args) => {
                Cow::Owned(specializer.fold(function, &given))
            }
            _ => Cow::Borrowed(&body.ir),
        };
        if span.end > 0 && self.exits.is_empty() {
            self.span = span;
        }

        let outer = std::mem::replace(&mut self.locals, locals);
        self.exits.push(Exit { wanted, ends: Vec::new(), taken: Vec::new() });
        self.give(&ir, wanted);
        let (ends, taken) = self.exits.pop().map(|exit| (exit.ends, exit.taken)).unwrap_or_default();
        self.land(ends);
        self.locals = outer;
        taken
    }

    /// Lowers a `return`.
    pub(super) fn leave(&mut self, value: &Ir) {
        let wanted = self.exits.last().map_or(Wanted::Value(Goal::Returned), |exit| exit.wanted);
        self.give(value, wanted);
        if !matches!(wanted, Wanted::Value(Goal::Returned)) {
            let end = self.jump();
            self.exits.last_mut().into_iter().for_each(|exit| exit.ends.push(end));
        }
    }

    fn give(&mut self, value: &Ir, wanted: Wanted) {
        match wanted {
            Wanted::Value(goal) => self.lower(value, goal),
            Wanted::Branch(sense) => {
                let taken = self.branch(value, sense);
                self.exits.last_mut().into_iter().for_each(|exit| exit.taken.extend(&taken));
            }
        }
    }
}
