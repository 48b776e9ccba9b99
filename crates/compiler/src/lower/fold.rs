//! Constant folding: works out beforehand whatever is fixed in a game between bots.

use sabretache_model::{Attention, Builtin, Effects, FunctionId, Part, Value};

use super::side_effects;
use super::specialize::Specializer;
use crate::ir::{Ir, Local, Node};

struct Folding<'a> {
    specializer: &'a Specializer<'a>,
    function: FunctionId,
    /// The value of each local that has only ever one.
    known: Vec<Option<Value>>,
}

impl Specializer<'_> {
    /// A function's body, given those of its arguments that are constants.
    pub(super) fn fold(&self, function: FunctionId, body: &Ir, args: &[Ir]) -> Ir {
        let given =
            |(local, &writes): (usize, &u32)| args.get(local)?.value().filter(|_| writes == 0).cloned();
        let known = self.writes(function).iter().enumerate().map(given).collect();
        let mut body = body.clone();
        Folding { specializer: self, function, known }.fold(&mut body);
        body
    }
}

impl Folding<'_> {
    fn fold(&mut self, ir: &mut Ir) {
        let Specializer { program, analysis, .. } = *self.specializer;
        *ir = match &mut ir.node {
            Node::Local(local) if let Some(value) = &self.known[*local as usize] => Ir::of(value.clone()),
            Node::Pure { value, .. } => self.folded(value),
            Node::ReadsSecret => Ir::of(analysis.of_function(self.function).any_of(Effects::READS_SECRET)),
            Node::Output(call) => self.folded(&mut side_effects(program, analysis, call)),
            Node::If { condition, then, otherwise } => match self.folded(condition) {
                Ir { node: Node::Const(value), .. } => {
                    self.folded(if value.is_yes() { then } else { otherwise })
                }
                condition => Ir::choice(condition, self.folded(then), self.folded(otherwise)),
            },
            _ => {
                ir.each_child_mut(|child| self.fold(child));
                self.simplest(std::mem::replace(ir, Ir::NONE))
            }
        };
    }

    fn folded(&mut self, ir: &mut Ir) -> Ir {
        self.fold(ir);
        std::mem::replace(ir, Ir::NONE)
    }

    /// The simplest form of some code whose parts are already in theirs.
    fn simplest(&mut self, ir: Ir) -> Ir {
        let specializer = self.specializer;
        match ir.node {
            Node::Seq(mut steps) => {
                let last = steps.pop().unwrap_or(Ir::NONE);
                steps.retain(|step| step.value().is_none());
                if steps.is_empty() { last } else { Ir::seq(steps.into_iter().chain([last])) }
            }
            Node::Assign { local, value }
                if value.value().is_some()
                    && local >= specializer.bodies[self.function.0 as usize].params
                    && specializer.writes(self.function)[local as usize] == 1 =>
            {
                self.known[local as usize] = value.value().cloned();
                Ir::NONE
            }
            Node::For { list, .. } if list.value().is_some_and(|list| list.items().is_empty()) => Ir::NONE,
            Node::For { local, ref list, ref body }
                if let Some((arm, weighs)) = offered_by_score(local, body) =>
            {
                Ir::builtin(Builtin::OfferEach, [arm.clone(), Ir::clone(list), Ir::of(weighs)], ir.span)
            }
            Node::Guard { value, .. } if is_local(&value) => *value,
            Node::Dispatch { field, args }
                if let Some(index) = args[0].value().and_then(Value::index)
                    && let Some(&function) =
                        specializer.program.field(field).functions.get(index as usize) =>
            {
                self.simplest(Ir::call(function, args, ir.span))
            }
            _ => self.value_of(&ir).map_or(ir, Ir::of),
        }
    }

    /// An error is left to happen in play, if play ever comes to it.
    fn value_of(&self, ir: &Ir) -> Option<Value> {
        let Specializer { program, bodies, .. } = self.specializer;
        match &ir.node {
            Node::Get { field, of } if self.specializer.is_constant(*field) => {
                program.fixed.get((program.field(*field).base + of.value()?.index()?) as usize).cloned()
            }
            Node::Arithmetic { op, left, right } => op.apply(small(left)?, small(right)?).ok(),
            Node::Compare { op, left, right } => op.holds(small(left)?, small(right)?).ok().map(Value::from),
            Node::Call { function, args } if args.iter().all(is_local) => {
                bodies[function.0 as usize].ir.value().cloned()
            }
            Node::Builtin { builtin, args } => match builtin {
                Builtin::Listening => Some(false.into()),
                Builtin::PositionsKnown => Some(true.into()),
                Builtin::Idle => self.of_seat(&args[0], |bot| bot == Attention::Idle),
                Builtin::Browses => self.of_seat(&args[0], |bot| bot == Attention::Browsing),
                Builtin::TakesBest => self.of_seat(&args[0], |bot| bot == Attention::Greedy),
                Builtin::Weighs => self.of_seat(&args[0], |bot| bot != Attention::Blind),
                _ if builtin.effects() != Effects::NONE || *builtin == Builtin::Spread => None,
                _ => builtin.compute(&args.iter().map(small).collect::<Option<Vec<_>>>()?).ok(),
            },
            _ => None,
        }
    }

    fn of_seat(&self, seat: &Ir, test: fn(Attention) -> bool) -> Option<Value> {
        let bots = self.specializer.bots;
        if let Some(seat) = seat.value() {
            return Some(test(*bots.get(seat.index()? as usize)?).into());
        }
        let first = test(*bots.first()?);
        (bots.iter().all(|&bot| test(bot) == first) && is_lookup(seat)).then(|| first.into())
    }
}

/// If a loop only offers each of its items, by its score or with no preference: the arm, and which of the two it is.
fn offered_by_score(item: Local, body: &Ir) -> Option<(&Ir, bool)> {
    let Node::Builtin { builtin: Builtin::Offer, args } = &body.node else { return None };
    let [arm, value, label, prefer] = &args[..] else { return None };
    let is_score =
        matches!(&prefer.node, Node::Part { part, of } if *part == Part::Score as u16 && of.is_local(item));
    let is_none = |ir: &Ir| ir.value() == Some(&Value::None);
    (value.is_local(item) && is_none(label) && (is_score || is_none(prefer))).then_some((arm, is_score))
}

/// Work on large values is left to the machine, which counts it.
fn small(ir: &Ir) -> Option<&Value> {
    let value = ir.value()?;
    let is_small = match value {
        Value::List(items) => items.len() <= 64 && items.iter().all(Value::is_plain),
        other => other.is_plain() || matches!(other, Value::Range(_)),
    };
    is_small.then_some(value)
}

/// Whether it only reads the function's own locals.
fn is_local(ir: &Ir) -> bool {
    matches!(ir.node, Node::Const(_) | Node::Local(_) | Node::Part { .. }) && ir.children().all(is_local)
}

/// Whether it only reads those, and fields.
fn is_lookup(ir: &Ir) -> bool {
    matches!(ir.node, Node::Const(_) | Node::Local(_) | Node::Part { .. } | Node::Get { .. })
        && ir.children().all(is_lookup)
}
