//! Loops, as jumps.

use sabretache_model::{Op, Operand};
use sabretache_source::Span;

use super::{Goal, Lowering};
use crate::ir::{Ir, Local, Node};

/// The jumps out of a loop's body that have yet to be told where to go.
pub(super) struct Loop {
    pub breaks: Vec<usize>,
    pub continues: Vec<usize>,
    pub is_pure: bool,
}

impl Lowering<'_> {
    pub(super) fn while_loop(&mut self, condition: &Ir, body: &Ir, span: Span) {
        let (start, exits) = (self.here(), self.branch(condition, false));
        self.repeat(start, exits, body, span);
    }

    pub(super) fn for_loop(&mut self, local: Local, items: &Ir, body: &Ir, span: Span) {
        let to = self.register_of(local);
        if self.specializer.is_none() {
            let (list, done) = (self.temporary(), self.temporary());
            self.lower(items, Goal::Register(list));
            self.lower(&Ir::of(0), Goal::Register(done));
            let next = self.emit(Op::Next { to, list, exit: 0 }, span);
            return self.repeat(next as u32, vec![next], body, span);
        }
        let list = if is_changed_by(items, body) {
            let copy = self.temporary();
            self.lower(items, Goal::Register(copy));
            Operand::Register(copy)
        } else {
            self.place_among(items, false)
        };
        let done = self.temporary();
        let first = self.emit(Op::First { to, list, done, exit: 0 }, span);
        let Loop { breaks, continues, .. } = self.loop_body(vec![first], body);
        self.land(continues);
        self.emit(Op::Again { to, list, done, body: first as u32 + 1 }, span);
        self.land(breaks);
    }

    /// A loop whose test is at the top.
    fn repeat(&mut self, start: u32, exits: Vec<usize>, body: &Ir, span: Span) {
        let Loop { breaks, continues, .. } = self.loop_body(exits, body);
        self.aim(continues, start);
        self.emit(Op::Jump { target: start }, span);
        self.land(breaks);
    }

    fn loop_body(&mut self, breaks: Vec<usize>, body: &Ir) -> Loop {
        let is_pure = self.analysis.of(self.program, body).is_pure();
        self.loops.push(Loop { breaks, continues: Vec::new(), is_pure });
        self.run(body);
        self.loops.swap_remove(self.loops.len() - 1)
    }
}

/// Whether a loop's body writes to the local that its list is, or is a part or a property of.
fn is_changed_by(items: &Ir, body: &Ir) -> bool {
    match items.node {
        Node::Part { ref of, .. } | Node::Lookup { ref of, .. } => is_changed_by(of, body),
        Node::Local(local) => body.writes_to(local),
        _ => false,
    }
}
