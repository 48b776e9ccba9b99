//! Constant folding: works out beforehand whatever is fixed in a game between bots.

use sabretache_model::{
    Attention, Builtin, Comparison, Effects, Field, FunctionId, KindId, Part, Thing, Value,
};

use super::known::{Known, Writes};
use super::side_effects;
use super::specialize::Specializer;
use crate::ir::{Ir, Local, Node};

struct Folding<'a> {
    specializer: &'a Specializer<'a>,
    function: FunctionId,
    /// For each local, what is always true of it.
    known: Vec<Known>,
}

impl Specializer<'_> {
    /// A function's body, given what is known of its first few arguments.
    pub(super) fn fold(&self, function: FunctionId, args: &[Known]) -> Ir {
        let given = args.iter().cloned().chain(std::iter::repeat(Known::Nothing));
        let known = given.zip(self.writes(function)).map(|(known, &writes)| known.after(writes)).collect();
        let mut body = self.bodies[function.0 as usize].ir.clone();
        Folding { specializer: self, function, known }.fold(&mut body);
        if let Node::Return(value) = body.node { *value } else { body }
    }

    /// What a call gives, if that is a constant. Only a bundled function is looked into, and only for
    /// the actions that it is given, so that there is an end to it.
    fn result_of(&self, function: FunctionId, args: &[Ir]) -> Option<Value> {
        let body = &self.bodies[function.0 as usize];
        let action = |arg| Known::of(arg).action().map_or(Known::Nothing, Known::Order);
        let is_open = !body.uses.is_own && self.analysis.of_function(function).is_pure();
        if body.ir.value().is_some() || !is_open || args.iter().all(|arg| action(arg) == Known::Nothing) {
            return body.ir.value().cloned();
        }
        let call = (function, Vec::from_iter(args.iter().map(action)));
        if let Some(result) = self.results.borrow().get(&call) {
            return result.clone();
        }
        // A function that comes back to itself finds this.
        self.results.borrow_mut().insert(call.clone(), None);
        let result = self.fold(function, &call.1).value().cloned();
        self.results.borrow_mut().insert(call, result.clone());
        result
    }
}

impl Folding<'_> {
    fn fold(&mut self, ir: &mut Ir) {
        let Specializer { program, analysis, .. } = *self.specializer;
        *ir = match &mut ir.node {
            Node::Local(local) if let Known::Value(value) = &self.known[*local as usize] => {
                Ir::of(value.clone())
            }
            Node::Order { value, .. } => self.folded(value),
            Node::Pure { value, .. } => self.folded(value),
            Node::ReadsSecret => Ir::of(analysis.of_function(self.function).any_of(Effects::READS_SECRET)),
            Node::Output(call) => self.folded(&mut side_effects(program, analysis, call)),
            Node::If { condition, then, otherwise } => match self.folded(condition) {
                Ir { node: Node::Const(value), .. } => {
                    self.folded(if value.is_yes() { then } else { otherwise })
                }
                condition => {
                    forget_narrowing(&condition, then);
                    let choice = Ir::choice(condition, self.folded(then), self.folded(otherwise));
                    self.simplest(choice)
                }
            },
            _ => {
                ir.each_child_mut(|child| self.fold(child));
                self.use_actions(ir);
                self.simplest(std::mem::replace(ir, Ir::NONE))
            }
        };
    }

    fn folded(&mut self, ir: &mut Ir) -> Ir {
        self.fold(ir);
        std::mem::replace(ir, Ir::NONE)
    }

    /// The action that some code always gives.
    fn action_of(&self, ir: &Ir) -> Option<u32> {
        match &ir.node {
            Node::Local(local) => self.known[*local as usize].action(),
            Node::Call { function, args } if self.specializer.passes_on[function.0 as usize] => {
                self.action_of(&args[0])
            }
            Node::Builtin { builtin: Builtin::Sketch, args } => self.action_of(&args[0]),
            _ => Known::of(ir).action(),
        }
    }

    /// Puts a bare action in the place of a known order where only its name counts, and marks one that is passed on.
    fn use_actions(&self, ir: &mut Ir) {
        let name = |ir: &mut Ir| {
            if let Some(index) = self.action_of(ir).filter(|_| ir.is_atom()) {
                *ir = Ir::of(Value::Thing(Thing { kind: KindId::ACTION, index }));
            }
        };
        match &mut ir.node {
            Node::Get { of, .. } | Node::Lookup { of, .. } => name(of),
            Node::Compare { op: Comparison::Equal, left, right } => {
                name(left);
                name(right);
            }
            Node::Builtin { builtin: Builtin::InList, args } => name(&mut args[1]),
            Node::Call { args, .. } | Node::Dispatch { args, .. } => {
                for arg in args.iter_mut().filter(|arg| arg.value().is_none()) {
                    if let Some(action) = self.action_of(arg) {
                        *arg =
                            Node::Order { action, value: std::mem::replace(arg, Ir::NONE).into() }.unplaced();
                    }
                }
            }
            _ => {}
        }
    }

    /// The simplest form of some code whose parts are already in theirs.
    fn simplest(&mut self, ir: Ir) -> Ir {
        let specializer = self.specializer;
        match ir.node {
            Node::Seq(mut steps) => {
                let last = steps.pop().unwrap_or(Ir::NONE);
                steps.retain(|step| step.value().is_none());
                let last = match steps.iter().position(|step| matches!(step.node, Node::Return(_))) {
                    Some(end) => steps.drain(end..).next().unwrap_or(last),
                    None => last,
                };
                if steps.is_empty() { last } else { Ir::seq(steps.into_iter().chain([last])) }
            }
            Node::Assign { local, ref value }
                if local >= specializer.bodies[self.function.0 as usize].params =>
            {
                let writes = specializer.writes(self.function)[local as usize];
                let known =
                    value.value().cloned().map(Known::Value).or(self.action_of(value).map(Known::Order));
                let known = known.unwrap_or_default().after(Writes { whole: writes.whole - 1, ..writes });
                let is_constant = matches!(known, Known::Value(_));
                self.known[local as usize] = known;
                if is_constant { Ir::NONE } else { ir }
            }
            Node::For { list, .. } if list.value().is_some_and(|list| list.items().is_empty()) => Ir::NONE,
            Node::For { local, ref list, ref body }
                if let Some((arm, weighs)) = offered_by_score(local, body) =>
            {
                Ir::builtin(Builtin::OfferEach, [arm.clone(), Ir::clone(list), Ir::of(weighs)], ir.span)
            }
            Node::Guard { value, .. } if is_local(&value) => *value,
            Node::Dispatch { field, args }
                if let Some(index) = args[0].value().and_then(Value::index).or(self.action_of(&args[0]))
                    && let Some(&function) =
                        specializer.program.field(field).functions.get(index as usize) =>
            {
                self.simplest(Ir::call(function, args, ir.span))
            }
            Node::If { condition, then, otherwise }
                if then.value().is_some()
                    && then.value() == otherwise.value()
                    && self.cannot_fault(&condition) =>
            {
                *then
            }
            _ => self.worked_out(&ir).unwrap_or_else(|| self.looked_up(ir)),
        }
    }

    /// A constant in place of some code or, failing that, one lookup.
    fn worked_out(&self, ir: &Ir) -> Option<Ir> {
        let Specializer { program, bodies, columns, .. } = self.specializer;
        let constant = |function: FunctionId| bodies[function.0 as usize].ir.value().cloned();
        let value = match &ir.node {
            Node::Call { function, args } if args.iter().all(is_local) => {
                self.specializer.result_of(*function, args)
            }
            Node::Dispatch { field, args } if args[1..].iter().all(Ir::is_atom) => {
                let field = program.field(*field);
                return columns
                    .tabulate(ir.span, field.kind, &args[0], |index| constant(*field.functions.get(index)?));
            }
            Node::Builtin { builtin, args } if builtin.effects() != Effects::NONE => match builtin {
                Builtin::Listening => Some(false.into()),
                Builtin::PositionsKnown => Some(true.into()),
                Builtin::Idle => self.of_seat(&args[0], |bot| bot == Attention::Idle),
                Builtin::Browses => self.of_seat(&args[0], |bot| bot == Attention::Browsing),
                Builtin::TakesBest => self.of_seat(&args[0], |bot| bot == Attention::Greedy),
                Builtin::Weighs => self.of_seat(&args[0], |bot| bot != Attention::Blind),
                _ => None,
            },
            Node::Get { .. }
            | Node::Lookup { .. }
            | Node::Arithmetic { .. }
            | Node::Compare { .. }
            | Node::If { .. }
            | Node::Builtin { .. } => match ir.children().map(Ir::value).collect::<Option<Vec<_>>>() {
                Some(parts) => self.value_of(ir, &parts),
                None => return columns.merge(ir, |parts| self.value_of(ir, parts)),
            },
            _ => None,
        };
        value.map(Ir::of)
    }

    /// Reads a field that nothing sets as a lookup.
    fn looked_up(&self, ir: Ir) -> Ir {
        match ir.node {
            Node::Get { field, of } if self.specializer.is_constant(field) => {
                let Field { kind, base, .. } = *self.specializer.program.field(field);
                self.specializer.columns.lookup(kind, base, *of, ir.span)
            }
            _ => ir,
        }
    }

    /// The value of some code, given those of its parts. An error is left to happen in play, if play ever comes to it.
    fn value_of(&self, ir: &Ir, parts: &[&Value]) -> Option<Value> {
        let Specializer { program, columns, .. } = self.specializer;
        match (&ir.node, parts) {
            (&Node::Get { field, .. }, [of]) if self.specializer.is_constant(field) => {
                columns.get(program.field(field).base, of.index()?)
            }
            (&Node::Lookup { base, .. }, [of]) => columns.get(base, of.index()?),
            (Node::If { .. }, &[condition, then, otherwise]) => {
                Some(if condition.is_yes() { then } else { otherwise }.clone())
            }
            _ if !parts.iter().all(|part| is_small(part)) => None,
            (Node::Arithmetic { op, .. }, [left, right]) => op.apply(left, right).ok(),
            (Node::Compare { op, .. }, [left, right]) => op.holds(left, right).ok().map(Value::from),
            (Node::Builtin { builtin, .. }, _) if *builtin != Builtin::Spread => builtin.compute(parts).ok(),
            _ => None,
        }
    }

    /// Whether a condition only asks if locals, constants and the actors of known orders are equal.
    fn cannot_fault(&self, condition: &Ir) -> bool {
        match &condition.node {
            Node::If { .. } | Node::Compare { op: Comparison::Equal, .. } => {
                condition.children().all(|part| self.cannot_fault(part))
            }
            Node::Part { part, of } => {
                *part < Part::Target as u16 && of.is_atom() && self.action_of(of).is_some()
            }
            _ => condition.is_atom(),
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
pub(super) fn is_small(value: &Value) -> bool {
    match value {
        Value::List(items) => items.len() <= 64 && items.iter().all(Value::is_plain),
        other => other.is_plain() || matches!(other, Value::Range(_)),
    }
}

/// Where a local has just been found to be of a kind, it need not be narrowed to that kind.
fn forget_narrowing(condition: &Ir, then: &mut Ir) {
    fn forget(ir: &mut Ir, local: Local, kind: Option<&Value>) {
        match &ir.node {
            Node::Builtin { builtin: Builtin::Narrow, args }
                if args[0].is_local(local) && args[1].value() == kind =>
            {
                *ir = Ir::local(local)
            }
            _ => ir.each_child_mut(|child| forget(child, local, kind)),
        }
    }
    let Node::Builtin { builtin: Builtin::IsKind, args } = &condition.node else { return };
    if let Node::Local(local) = args[0].node
        && !then.writes_to(local)
    {
        forget(then, local, args[1].value());
    }
}

/// Whether it only reads the function's own locals.
fn is_local(ir: &Ir) -> bool {
    matches!(ir.node, Node::Const(_) | Node::Local(_) | Node::Part { .. } | Node::Order { .. })
        && ir.children().all(is_local)
}

/// Whether it only reads those, and fields.
fn is_lookup(ir: &Ir) -> bool {
    matches!(
        ir.node,
        Node::Const(_) | Node::Local(_) | Node::Part { .. } | Node::Get { .. } | Node::Lookup { .. }
    ) && ir.children().all(is_lookup)
}
