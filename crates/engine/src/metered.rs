//! The work that one op can make without bound, which is counted against the limits on steps and on depth.

use sabretache_model::{
    Arithmetic, EvalError, Function, FunctionId, Operand, Program, Register, Role, Value,
};
use sabretache_source::limits;

use crate::machine::Machine;
use crate::registers::{bulk, extend, read, store};
use crate::state::Frame;

impl Machine {
    /// Arithmetic on anything but two whole numbers. A list that is added to is lengthened in place.
    #[inline(never)]
    pub(crate) fn work_out(
        &mut self,
        program: &Program,
        registers: &mut [Value],
        op: Arithmetic,
        to: Register,
        operands: [&Operand; 2],
    ) -> Result<(), EvalError> {
        let get = |operand| read(program, registers, &self.state.tracks, operand).ok_or(EvalError::None);
        let (a, b) = (get(operands[0])?, get(operands[1])?);
        if let (Arithmetic::Add, Value::List(_), Value::List(more)) = (op, a, b)
            && matches!(operands[0], &Operand::Register(at) if at == to)
        {
            let more = more.clone();
            if let Value::List(list) = &mut registers[to as usize] {
                self.steps += extend(list, more)? as u64;
            }
            return Ok(());
        }
        self.steps += match op {
            Arithmetic::Subtract => bulk(a) * (1 + b.items().len() as u64 / 64) + bulk(b),
            _ => bulk(a) + bulk(b),
        };
        within_limit(self.steps)?;
        let value = op.apply(a, b)?;
        store(&mut registers[to as usize], value);
        Ok(())
    }
}

#[inline(always)]
pub(crate) fn within_limit(steps: u64) -> Result<(), EvalError> {
    if steps > limits::STEPS { Err(EvalError::TooManySteps) } else { Ok(()) }
}

#[inline(never)]
pub(crate) fn same_in_depth(a: &Value, b: &Value, steps: &mut u64) -> Result<bool, EvalError> {
    if !matches!((a, b), (Value::Order(_), _) | (_, Value::Order(_))) {
        *steps += bulk(a).min(bulk(b)) / 8;
    }
    within_limit(*steps).map(|()| a.same(b))
}

#[inline(never)]
pub(crate) fn contains(items: &[Value], item: &Value, steps: &mut u64) -> Result<bool, EvalError> {
    *steps += items.len() as u64 / 16;
    for other in items {
        let is_same = match other.same_at_a_glance(item) {
            Some(is_same) => is_same,
            None => same_in_depth(other, item, steps)?,
        };
        if is_same {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Only an author's own rules count towards the limit, so that it is the same wherever they are called from.
/// An event and its handler count as one.
#[cold]
pub(crate) fn is_too_deep(program: &Program, frames: &[Frame], callee: FunctionId) -> bool {
    let chain = frames.iter().map(|frame| frame.function).chain([callee]);
    let chain: Vec<&Function> = chain.map(|function| program.function(function)).collect();
    let is_own = |function: &Function| {
        let last = function.spans.iter().rfind(|span| span.end > 0);
        last.is_some_and(|&span| !program.sources.is_bundled(span))
    };
    let is_handled = |at: usize| {
        chain[at].role == Role::Uninterrupted
            && chain.get(at + 1).is_some_and(|next| next.role == Role::Block)
    };
    let own = (0..chain.len()).filter(|&at| is_own(chain[at]) && !is_handled(at));
    frames.len() > 8 * limits::DEPTH || own.count() > limits::DEPTH
}
