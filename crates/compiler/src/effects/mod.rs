//! The fifth phase: finds out what each function may do, and reports a `when`, `where`, `prefer` or cost
//! that does too much.

pub(crate) mod calls;
mod purity;

use std::collections::VecDeque;

use sabretache_model::{Effects, FunctionId, Guard, Program, SeenBy, Storage};

use crate::check::Checked;
use crate::ir::{Ir, Node};

pub(crate) use purity::check_purity;

/// The effects of every function, and of every formula's functions taken together.
pub(crate) struct Analysis {
    functions: Vec<Effects>,
    formulas: Vec<Effects>,
}

impl Analysis {
    pub fn of_function(&self, function: FunctionId) -> Effects {
        self.functions[function.0 as usize]
    }

    /// Notes a new formula, whose so many new functions are clones of one.
    pub fn add_formula(&mut self, original: FunctionId, clones: usize) {
        let effects = self.of_function(original);
        self.functions.extend(vec![effects; clones]);
        self.formulas.push(effects);
    }

    /// What some code may do.
    pub fn of(&self, program: &Program, ir: &Ir) -> Effects {
        let mut inner = Effects::NONE;
        ir.each_child(|child| inner = inner | self.of(program, child));
        match ir.node {
            Node::Guard { guard: Guard::SeenBy, .. } => inner.without(Effects::READS_SECRET),
            Node::Guard { guard: Guard::Attempt, .. } => inner.without(Effects::IMPURE),
            _ => inner | self.own(program, ir),
        }
    }

    /// What one node may do, leaving aside what is in it. Reading a secret is put down to a caller only
    /// where the callee does nothing but work something out for it.
    fn own(&self, program: &Program, ir: &Ir) -> Effects {
        match ir.node {
            Node::Call { function, .. } if !self.of_function(function).is_pure() => {
                self.of_function(function).without(Effects::READS_SECRET)
            }
            Node::Call { function, .. } => self.of_function(function),
            Node::Dispatch { field, .. } => self.formulas[field.0 as usize].without(Effects::READS_SECRET),
            Node::Builtin { builtin, .. } => builtin.effects(),
            // A menu is made without the units whose places are secret, so its silence gives nothing away.
            Node::Get { field, .. } if program.hiding.binds_rules && program.hiding.at.contains(&field) => {
                Effects::READS
            }
            Node::Get { field, .. }
                if program.field(field).seen_by != SeenBy::All
                    && program.field(field).storage != Storage::Pile =>
            {
                Effects::READS_SECRET
            }
            Node::Get { .. } => Effects::READS,
            Node::Set { .. } => Effects::CHANGES,
            _ => Effects::NONE,
        }
    }
}

/// Spreads effects from callees to callers until nothing changes.
pub(crate) fn infer(Checked { program, bodies, .. }: &Checked) -> Analysis {
    let count = bodies.len();
    let mut analysis = Analysis {
        functions: vec![Effects::NONE; count],
        formulas: vec![Effects::READS; program.fields.len()],
    };
    let callers = calls::callers(program, bodies);
    let (mut queue, mut queued) = (VecDeque::from(calls::callees_first(bodies)), vec![true; count]);
    while let Some(function) = queue.pop_front() {
        queued[function] = false;
        let effects = analysis.functions[function] | analysis.of(program, &bodies[function].ir);
        if std::mem::replace(&mut analysis.functions[function], effects) == effects {
            continue;
        }
        let mut affected = Vec::new();
        for &caller in &callers[function] {
            let Some(formula) = caller.checked_sub(count) else {
                affected.push(caller);
                continue;
            };
            let all = analysis.formulas[formula] | effects;
            if std::mem::replace(&mut analysis.formulas[formula], all) != all {
                affected.extend(&callers[caller]);
            }
        }
        queue.extend(affected.into_iter().filter(|&caller| !std::mem::replace(&mut queued[caller], true)));
    }
    analysis
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::checked;

    #[test]
    fn effects_spread_to_callers_and_are_refused_in_a_condition() {
        let source = "rule a(n: whole): whole = b(n)\nrule b(n: whole): whole = if n > 0 then a(n - 1) else roll(d6)\n\
    rule sum_of(n: whole) = n + n\nevent e\non e when a(1) > 3 { }\non e when sum_of(1) > 3 { }";
        let errors = checked(source, |checked, report| {
            let analysis = infer(checked);
            assert_eq!(analysis.functions[checked.rule("a")], Effects::ROLLS);
            assert_eq!(analysis.functions[checked.rule("sum_of")], Effects::NONE);
            check_purity(checked, &analysis, report);
        });
        assert_eq!(errors, ["impure"]);
    }
}
