//! Which functions call which.

use sabretache_model::Program;

use crate::ir::Body;

/// For each function, its callers. Each formula counts as one more function, after the others, which
/// calls those of all its things.
pub(crate) fn callers(program: &Program, bodies: &[Body]) -> Vec<Vec<usize>> {
    let count = bodies.len();
    let mut callers = vec![Vec::new(); count + program.fields.len()];
    for (caller, body) in bodies.iter().enumerate() {
        body.uses.functions.iter().for_each(|callee| callers[callee.0 as usize].push(caller));
        body.uses.formulas.iter().for_each(|field| callers[count + field.0 as usize].push(caller));
    }
    for (formula, field) in (count..).zip(&program.fields) {
        field.functions.iter().for_each(|function| callers[function.0 as usize].push(formula));
    }
    callers
}

/// For each function, whether it is an author's own and may lead to a circle of calls. The limit on depth
/// counts frames, so such a function keeps its own.
pub(crate) fn needs_frame(program: &Program, bodies: &[Body]) -> Vec<bool> {
    let callers = callers(program, bodies);
    let mut open_calls = vec![0_usize; callers.len()];
    callers.iter().flatten().for_each(|&caller| open_calls[caller] += 1);
    let mut finite: Vec<usize> = (0..callers.len()).filter(|&id| open_calls[id] == 0).collect();
    while let Some(function) = finite.pop() {
        for &caller in &callers[function] {
            open_calls[caller] -= 1;
            if open_calls[caller] == 0 {
                finite.push(caller);
            }
        }
    }
    bodies.iter().zip(open_calls).map(|(body, open)| open > 0 && body.uses.is_own).collect()
}

/// Every function, each after those that it calls by name unless they lead back to it.
pub(crate) fn callees_first(bodies: &[Body]) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; bodies.len()]);
    let mut path = Vec::from_iter((0..bodies.len()).map(|function| (function, false)));
    while let Some((function, is_finished)) = path.pop() {
        if is_finished {
            order.push(function);
        } else if !std::mem::replace(&mut is_seen[function], true) {
            path.push((function, true));
            path.extend(bodies[function].uses.functions.iter().map(|callee| (callee.0 as usize, false)));
        }
    }
    order
}
