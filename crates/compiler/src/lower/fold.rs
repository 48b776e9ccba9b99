//! Works out beforehand whatever is fixed in a game between bots.

use sabretache_model::{Attention, Builtin, Effects, FunctionId, Guard, Value};

use super::regardless;
use super::tuning::Tuning;
use crate::ir::{Ir, Node};

struct Folding<'a> {
    tuning: &'a Tuning<'a>,
    function: FunctionId,
    /// The value of each local that has only ever one.
    known: Vec<Option<Value>>,
}

impl Tuning<'_> {
    /// A function's body, given those of its arguments that are constants.
    pub(super) fn fold(&self, function: FunctionId, body: &Ir, args: &[Ir]) -> Ir {
        let given =
            |(local, &writes): (usize, &u32)| args.get(local)?.value().filter(|_| writes == 0).cloned();
        let known = self.writes(function).iter().enumerate().map(given).collect();
        Folding { tuning: self, function, known }.fold(body)
    }
}

impl Folding<'_> {
    fn fold(&mut self, ir: &Ir) -> Ir {
        let Tuning { program, analysis, .. } = *self.tuning;
        match &ir.node {
            Node::Local(local) if let Some(value) = &self.known[*local as usize] => {
                Ir::constant(value.clone())
            }
            Node::Pure(_) => self.fold(&ir.args[0]),
            Node::Pries => Ir::of(analysis.of_function(self.function).any_of(Effects::PRIES)),
            Node::Told => self.fold(&regardless(program, analysis, &ir.args[0])),
            Node::If => match self.fold(&ir.args[0]) {
                Ir { node: Node::Const(value), .. } => {
                    self.fold(&ir.args[if value.is_yes() { 1 } else { 2 }])
                }
                condition => Ir::choice(condition, self.fold(&ir.args[1]), self.fold(&ir.args[2])),
            },
            node => {
                let args: Vec<Ir> = ir.args.iter().map(|arg| self.fold(arg)).collect();
                self.simplest(Ir::new(node.clone(), args, ir.span))
            }
        }
    }

    /// The simplest form of some code whose parts are already in theirs.
    fn simplest(&mut self, mut ir: Ir) -> Ir {
        let (tuning, first) = (self.tuning, ir.args.first().and_then(Ir::value));
        match ir.node {
            Node::Seq => {
                let last = ir.args.pop().unwrap_or(Ir::NONE);
                ir.args.retain(|step| step.value().is_none());
                if ir.args.is_empty() {
                    return last;
                }
                ir.args.push(last);
                ir
            }
            Node::Assign(local)
                if first.is_some()
                    && local >= tuning.bodies[self.function.0 as usize].params
                    && tuning.writes(self.function)[local as usize] == 1 =>
            {
                self.known[local as usize] = first.cloned();
                Ir::NONE
            }
            Node::For(_) if first.is_some_and(|list| list.items().is_empty()) => Ir::NONE,
            Node::Guard(Guard::Perhaps | Guard::SeenBy) if is_local(&ir.args[1]) => ir.args.swap_remove(1),
            Node::Dispatch(field)
                if let Some(index) = first.and_then(Value::index)
                    && let Some(&function) = tuning.program.field(field).functions.get(index as usize) =>
            {
                self.simplest(Ir { node: Node::Call(function), ..ir })
            }
            _ => self.value_of(&ir).map_or(ir, Ir::constant),
        }
    }

    /// Trouble is left to happen in play, if play ever comes to it.
    fn value_of(&self, ir: &Ir) -> Option<Value> {
        let Tuning { program, bodies, bots, .. } = self.tuning;
        let arg = |n: usize| ir.args[n].value();
        let of_seat = |test: fn(Attention) -> bool| match arg(0) {
            Some(seat) => Some(test(*bots.get(seat.index()? as usize)?).into()),
            None => {
                let first = test(*bots.first()?);
                (bots.iter().all(|&bot| test(bot) == first) && is_lookup(&ir.args[0])).then(|| first.into())
            }
        };
        match ir.node {
            Node::Get(field) if self.tuning.is_constant(field) => {
                program.fixed.get((program.field(field).base + arg(0)?.index()?) as usize).cloned()
            }
            Node::Arithmetic(op) => op.apply(small(arg(0)?)?, small(arg(1)?)?).ok(),
            Node::Compare(op) => op.holds(small(arg(0)?)?, small(arg(1)?)?).ok().map(Value::from),
            Node::Call(function) if ir.args.iter().all(is_local) => {
                bodies[function.0 as usize].ir.value().cloned()
            }
            Node::Builtin(Builtin::Listening) => Some(false.into()),
            Node::Builtin(Builtin::PositionsKnown) => Some(true.into()),
            Node::Builtin(Builtin::Idle) => of_seat(|bot| bot == Attention::Idle),
            Node::Builtin(Builtin::Browses) => of_seat(|bot| bot == Attention::Browsing),
            Node::Builtin(Builtin::Weighs) => of_seat(|bot| bot != Attention::Blind),
            Node::Builtin(builtin) if builtin.effects() == Effects::NONE && builtin != Builtin::Spread => {
                let args: Option<Vec<&Value>> = ir.args.iter().map(|arg| small(arg.value()?)).collect();
                builtin.compute(&args?).ok()
            }
            _ => None,
        }
    }
}

/// Work on large values is left to the machine, which counts it.
fn small(value: &Value) -> Option<&Value> {
    let is_small = match value {
        Value::List(items) => items.len() <= 64 && items.iter().all(Value::is_plain),
        other => other.is_plain() || matches!(other, Value::Range(_)),
    };
    is_small.then_some(value)
}

/// Whether it only reads the function's own locals.
fn is_local(ir: &Ir) -> bool {
    matches!(ir.node, Node::Const(_) | Node::Local(_) | Node::Part(_)) && ir.args.iter().all(is_local)
}

/// Whether it only reads those, and fields.
fn is_lookup(ir: &Ir) -> bool {
    matches!(ir.node, Node::Const(_) | Node::Local(_) | Node::Part(_) | Node::Get(_))
        && ir.args.iter().all(is_lookup)
}
