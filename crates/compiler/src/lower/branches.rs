//! Conditions, as jumps.

use sabretache_model::{Branch, Builtin, Comparison, Guard, KindId, Op, Predicate, Value};
use sabretache_source::Span;

use super::{Goal, Lowering, Wanted};
use crate::ir::{Ir, Node};

impl Lowering<'_> {
    pub(super) fn choose(&mut self, condition: &Ir, yes: &Ir, no: &Ir, goal: Goal) {
        let otherwise = self.branch(condition, false);
        self.lower(yes, goal);
        let has_no_else = matches!(goal, Goal::Nowhere)
            && (no.value().is_some() || matches!(&no.node, Node::Seq(steps) if steps.is_empty()));
        let end = (!has_no_else && !matches!(goal, Goal::Returned)).then(|| self.jump());
        self.land(otherwise);
        self.lower(no, goal);
        self.land(end);
    }

    /// Emits jumps that are taken if the condition's being yes is `sense`. Otherwise it falls through.
    pub(super) fn branch(&mut self, ir: &Ir, sense: bool) -> Vec<usize> {
        let free = self.free;
        let jumps = match &ir.node {
            Node::Const(value) => Vec::from_iter((value.is_yes() == sense).then(|| self.jump())),
            Node::Pure { value, .. } => self.branch(value, sense),
            Node::Guard { guard, value, .. } if self.is_needless(*guard) => self.branch(value, sense),
            Node::If { condition, then, otherwise } => {
                self.branch_on_choice(condition, then, otherwise, sense)
            }
            Node::Call { function, args } if self.can_inline(*function) => {
                self.inline(*function, args, ir.span, Wanted::Branch(sense))
            }
            Node::Return(_) => {
                self.run(ir);
                Vec::new()
            }
            Node::Seq(steps) if let Some((last, steps)) = steps.split_last() => {
                steps.iter().for_each(|step| self.run(step));
                self.branch(last, sense)
            }
            &Node::Guard { guard, ref with, ref value }
                if guard != Guard::Attempt && self.specializer.is_some() =>
            {
                let with = self.place(with);
                let open = self.emit(Op::Guard { guard, with, to: 0, exit: 0 }, ir.span);
                let taken = self.under(guard, |this| this.branch(value, sense));
                self.emit(Op::Unguard { guard }, ir.span);
                let end = self.jump();
                self.land(taken.into_iter().chain([open]));
                self.emit(Op::Unguard { guard }, ir.span);
                let jump = self.jump();
                self.land([end]);
                vec![jump]
            }
            Node::Compare { op: Comparison::Equal, left, right } if right.value() == Some(&Value::None) => {
                self.test(left, Predicate::None, sense, ir.span)
            }
            Node::Compare { op, left, right }
                if self.specializer.is_some()
                    && let Some((list, has_any)) = count_beside_nought(*op, left, right) =>
            {
                self.test(list, Predicate::Any, sense == has_any, ir.span)
            }
            Node::Compare { op, left, right } => {
                let (a, b) = self.pair(left, right);
                vec![self.emit(Op::JumpCompare { op: *op, a, b, sense, target: 0 }, ir.span)]
            }
            Node::Builtin { builtin: Builtin::InList, args } if let [list, item] = &args[..] => {
                let (list, item) = self.pair(list, item);
                vec![self.emit(Op::JumpContains { list, item, sense, target: 0 }, ir.span)]
            }
            Node::Builtin { builtin: Builtin::IsKind, args }
                if self.specializer.is_some()
                    && let Some(&Value::Whole(kind)) = args[1].value() =>
            {
                let (value, kind) = (self.place(&args[0]), KindId(kind as u16));
                vec![self.emit(Op::JumpKind { value, kind, sense, target: 0 }, ir.span)]
            }
            _ => self.test(ir, Predicate::Yes, sense, ir.span),
        };
        self.free = free;
        jumps
    }

    fn test(&mut self, ir: &Ir, test: Predicate, sense: bool, span: Span) -> Vec<usize> {
        let value = self.place(ir);
        let settled =
            || (test.holds(&self.constants.values[value.index()]) == sense).then_some(Op::Jump { target: 0 });
        let op = Branch { value, test, sense, target: 0 }.op().or_else(settled);
        Vec::from_iter(op.map(|op| self.emit(op, span)))
    }

    /// `and`, `or` and `not` are all choices with a constant arm.
    fn branch_on_choice(&mut self, condition: &Ir, yes: &Ir, no: &Ir, sense: bool) -> Vec<usize> {
        let jumps_if = |arm: &Ir| arm.value().map(|value| value.is_yes() == sense);
        let (settles_when, jumps, other) = match (jumps_if(yes), jumps_if(no)) {
            (Some(a), Some(b)) if a != b => return self.branch(condition, a),
            (Some(jumps), _) => (true, jumps, no),
            (_, Some(jumps)) => (false, jumps, yes),
            _ => {
                let otherwise = self.branch(condition, false);
                let mut taken = self.branch(yes, sense);
                let end = self.jump();
                self.land(otherwise);
                taken.extend(self.branch(no, sense));
                self.land([end]);
                return taken;
            }
        };
        let mut settled = self.branch(condition, settles_when);
        let mut taken = self.branch(other, sense);
        if jumps {
            taken.append(&mut settled)
        } else {
            self.land(settled)
        }
        taken
    }
}

/// If a comparison only asks whether a list has anything in it: the list, and whether it holds when that is so.
fn count_beside_nought<'a>(op: Comparison, left: &'a Ir, right: &'a Ir) -> Option<(&'a Ir, bool)> {
    let (count, nought) = if op == Comparison::Less { (right, left) } else { (left, right) };
    let Node::Builtin { builtin: Builtin::Count, args } = &count.node else { return None };
    (nought.value() == Some(&Value::Whole(0))).then(|| (&args[0], op == Comparison::Less))
}
