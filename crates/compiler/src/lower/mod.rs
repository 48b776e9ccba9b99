//! The last phase: turns checked code into register bytecode.

mod branches;
mod clones;
mod columns;
mod fold;
mod inline;
mod known;
mod liveness;
mod loops;
mod operands;
mod peephole;
mod specialize;

use sabretache_model::{
    Arithmetic, Attention, Builtin, Function, FunctionId, Guard, Op, Operand, Program, Register, Value,
};
use sabretache_source::Span;

use self::inline::{Exit, Wanted};
use self::loops::Loop;
use self::operands::Constants;
use self::specialize::Specializer;
use crate::check::Checked;
use crate::effects::Analysis;
use crate::effects::calls;
use crate::ir::{Body, Ir, Node};

pub(crate) struct Lowered {
    pub functions: Vec<Function>,
    pub constants: Vec<Value>,
    /// The fixed slots, if more have been added to them.
    pub fixed: Option<Vec<Value>>,
}

/// With some bots, the code is specialized for games that they play and nobody watches.
pub(crate) fn lower(checked: &mut Checked, analysis: &mut Analysis, bots: Option<&[Attention]>) -> Lowered {
    let remembered = if bots.is_some() { clones::clone_remembered(checked, analysis) } else { Vec::new() };
    let (checked, analysis) = (&*checked, &*analysis);
    let (program, bodies) = (&checked.program, &checked.bodies[..]);
    let specializer = bots.map(|bots| Specializer::new(program, bodies, analysis, bots));
    let bodies = specializer.as_ref().map_or(bodies, |specializer| &specializer.bodies);
    let mut can_inline = match &specializer {
        Some(specializer) => specializer.worth_inlining(),
        None => inline::small_and_pure(bodies, analysis),
    };
    for (can_inline, needs_frame) in can_inline.iter_mut().zip(calls::needs_frame(program, bodies)) {
        *can_inline &= !needs_frame;
    }
    let mut is_remembered = vec![false; bodies.len()];
    for id in remembered.into_iter().map(|function| function.0 as usize) {
        (is_remembered[id], can_inline[id]) = (bodies[id].ir.value().is_none(), false);
    }
    let mut constants = Constants::default();
    let mut lower_one = |id: FunctionId, can_inline: &[bool]| {
        let body = &bodies[id.0 as usize];
        // To run a function that has no ops is a fault.
        if checked.is_partial && matches!(body.ir.node, Node::Error) {
            return Function::default();
        }
        let Body { ref name, role, params, locals: registers, .. } = *body;
        let is_remembered = is_remembered[id.0 as usize];
        let function =
            Function { name: name.clone(), role, is_remembered, params, registers, ..Function::default() };
        let mut lowering = Lowering {
            program,
            bodies,
            analysis,
            specializer: specializer.as_ref(),
            can_inline,
            constants: &mut constants,
            id,
            function,
            locals: (0..body.locals).map(Operand::Register).collect(),
            free: body.locals,
            loops: Vec::new(),
            exits: Vec::new(),
            is_guarded: false,
            span: Span::default(),
        };
        lowering.lower(&body.ir, Goal::Returned);
        if specializer.is_some() {
            peephole::optimize(&mut lowering.function, &lowering.constants.values);
        }
        lowering.function.ops.shrink_to_fit();
        lowering.function.spans.shrink_to_fit();
        lowering.function
    };
    let mut functions: Vec<Option<Function>> = vec![None; bodies.len()];
    if specializer.is_some() {
        // Inlining is most of the work, so it is done only in the functions that a game still comes to call.
        let mut called = Vec::from_iter(program.entries.all());
        called.extend(program.closers.iter().flatten());
        while let Some(id) = called.pop() {
            if let slot @ None = &mut functions[id.0 as usize] {
                called.extend(callees(program, slot.insert(lower_one(id, &can_inline))));
            }
        }
        can_inline.fill(false);
    }
    let finish = |(id, function): (u32, Option<Function>)| {
        function.unwrap_or_else(|| lower_one(FunctionId(id), &can_inline))
    };
    let functions = (0..).zip(functions).map(finish).collect();
    Lowered { functions, constants: constants.values, fixed: specializer.map(|it| it.columns.into_slots()) }
}

fn callees<'a>(program: &'a Program, function: &'a Function) -> impl Iterator<Item = &'a FunctionId> {
    function.ops.iter().flat_map(|op| match op {
        Op::Call { function, .. } => std::slice::from_ref(function),
        Op::Dispatch { field, .. } => &program.field(*field).functions,
        _ => &[],
    })
}

struct Lowering<'a> {
    program: &'a Program,
    bodies: &'a [Body],
    analysis: &'a Analysis,
    specializer: Option<&'a Specializer<'a>>,
    /// For each function.
    can_inline: &'a [bool],
    constants: &'a mut Constants,
    id: FunctionId,
    function: Function,
    /// Where each local of the code being lowered is.
    locals: Vec<Operand>,
    /// The first register that nothing is using.
    free: Register,
    loops: Vec<Loop>,
    /// The place of the last node that had one.
    span: Span,
    /// One for each function that is being written out inside this one.
    exits: Vec<Exit>,
    /// Whether the code in hand is inside a guard that keeps it from noting anything.
    is_guarded: bool,
}

/// Where a value is wanted.
#[derive(Clone, Copy)]
enum Goal {
    Nowhere,
    Register(Register),
    Returned,
}

impl Lowering<'_> {
    fn emit(&mut self, op: Op, span: Span) -> usize {
        // A fault in a bundled rule that has been written out in an author's is placed in the author's.
        let hides_caller = !self.exits.is_empty()
            && self.program.sources.is_bundled(span)
            && !self.program.sources.is_bundled(self.span);
        if span.end > 0 && !hides_caller {
            self.span = span;
        }
        self.function.ops.push(op);
        self.function.spans.push(self.span);
        self.function.ops.len() - 1
    }

    fn here(&self) -> u32 {
        self.function.ops.len() as u32
    }

    /// Makes some jumps go to the next op.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        self.aim(jumps, self.here());
    }

    fn aim(&mut self, jumps: impl IntoIterator<Item = usize>, at: u32) {
        for jump in jumps {
            if let Some(target) = self.function.ops[jump].target_mut() {
                *target = at;
            }
        }
    }

    fn jump(&mut self) -> usize {
        self.emit(Op::Jump { target: 0 }, Span::default())
    }

    fn temporary(&mut self) -> Register {
        self.free += 1;
        self.function.registers = self.function.registers.max(self.free);
        self.free - 1
    }

    fn register_of(&self, local: u32) -> Register {
        self.locals[local as usize].index() as Register
    }

    /// Between bots nothing is measured, so all that a `perhaps` does is to keep what is in it from being noted.
    fn is_needless(&self, guard: Guard) -> bool {
        guard == Guard::Perhaps && self.is_guarded && self.specializer.is_some()
    }

    fn under<T>(&mut self, guard: Guard, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.is_guarded;
        self.is_guarded |= guard != Guard::Sight;
        let lowered = lower(self);
        self.is_guarded = outer;
        lowered
    }

    fn run(&mut self, ir: &Ir) {
        self.lower(ir, Goal::Nowhere);
    }

    fn deliver(&mut self, value: Operand, goal: Goal, span: Span) {
        match goal {
            Goal::Register(to) if value != Operand::Register(to) => {
                _ = self.emit(Op::Copy { to, from: value }, span)
            }
            Goal::Returned => _ = self.emit(Op::Return { value }, span),
            _ => {}
        }
    }

    fn lower(&mut self, ir: &Ir, goal: Goal) {
        let free = self.free;
        match &ir.node {
            Node::Const(_) | Node::Local(_) | Node::ReadsSecret if matches!(goal, Goal::Nowhere) => {}
            Node::Const(_) | Node::Local(_) | Node::ReadsSecret => {
                let value = self.operand(ir);
                self.deliver(value, goal, ir.span);
            }
            Node::Pure { value, .. } | Node::Order { value, .. } => self.lower(value, goal),
            Node::Guard { guard, value, .. } if self.is_needless(*guard) => self.lower(value, goal),
            Node::Guard { guard: Guard::Attempt, with, value }
                if !self.analysis.of(self.program, value).is_pure() =>
            {
                self.lower(with, goal)
            }
            Node::Seq(steps) if let Some((last, steps)) = steps.split_last() => {
                steps.iter().for_each(|step| self.run(step));
                self.lower(last, goal);
            }
            Node::If { condition, then, otherwise } => self.choose(condition, then, otherwise, goal),
            Node::Compare { .. } => self.choose(ir, &Ir::YES, &Ir::NO, goal),
            Node::Return(value) => self.leave(value),
            Node::Call { function, args } if self.can_inline(*function) => {
                _ = self.inline(*function, args, ir.span, Wanted::Value(goal))
            }
            Node::Get { .. } | Node::Lookup { .. } | Node::Part { .. }
                if self.specializer.is_some() && matches!(goal, Goal::Returned) =>
            {
                let value = self.place(ir);
                self.deliver(value, goal, ir.span);
            }
            Node::Get { .. }
            | Node::Lookup { .. }
            | Node::Part { .. }
            | Node::Arithmetic { .. }
            | Node::Call { .. }
            | Node::Dispatch { .. }
            | Node::Builtin { .. }
            | Node::Guard { .. } => {
                let to = if let Goal::Register(to) = goal { to } else { self.temporary() };
                self.compute(ir, to);
                self.deliver(Operand::Register(to), goal, ir.span);
            }
            _ => {
                self.statement(ir);
                self.lower(&Ir::NONE, goal);
            }
        }
        self.free = free;
    }

    fn compute(&mut self, ir: &Ir, to: Register) {
        let op = match ir.node {
            Node::Get { field: id, ref of } => {
                let (field, of) = (self.program.field(id), self.place(of));
                match (field.is_guarded(), field.storage.is_fixed()) {
                    (true, _) => Op::Guarded { to, field: id, of },
                    (_, true) => Op::Fixed { to, base: field.base, of },
                    (_, false) => Op::Track { to, base: field.base, of },
                }
            }
            Node::Lookup { base, ref of, .. } => Op::Lookup { to, base, of: self.place(of) },
            Node::Part { part, ref of } => Op::Part { to, of: self.place(of), part },
            Node::Arithmetic { op, ref left, ref right } => {
                let (a, b) = self.pair(left, right);
                Op::Arithmetic { op, to, a, b }
            }
            Node::Call { function, ref args } => Op::Call { to, function, args: self.args(args, true) },
            Node::Dispatch { field, ref args } => Op::Dispatch { to, field, args: self.args(args, true) },
            Node::Builtin { builtin, ref args } => Op::Builtin { to, builtin, args: self.args(args, false) },
            Node::Guard { guard, ref with, ref value } => {
                let with = self.place(with);
                let open = self.emit(Op::Guard { guard, with, to, exit: 0 }, ir.span);
                self.under(guard, |this| this.lower(value, Goal::Register(to)));
                self.land([open]);
                Op::Unguard { guard }
            }
            _ => return,
        };
        self.emit(op, ir.span);
    }

    fn statement(&mut self, ir: &Ir) {
        match &ir.node {
            Node::Assign { local, value } => match appended(value, *local) {
                Some(item) => self.statement(&Ir::push(*local, item, value.span)),
                None => self.lower(value, Goal::Register(self.register_of(*local))),
            },
            Node::Set { field, of, value } => {
                let (of, value) = self.pair(of, value);
                self.emit(Op::Set { field: *field, of, value }, ir.span);
            }
            Node::SetPart { local, part, value } => {
                let op = Op::SetPart { of: self.register_of(*local), part: *part, value: self.place(value) };
                self.emit(op, ir.span);
            }
            Node::Push { local, item } => {
                let op = Op::Push { list: self.register_of(*local), item: self.place(item) };
                self.emit(op, ir.span);
            }
            Node::While { condition, body } => self.while_loop(condition, body, ir.span),
            Node::For { local, list, body } => self.for_loop(*local, list, body, ir.span),
            Node::ShortCircuit if !self.loops.last().is_some_and(|inner| inner.is_pure) => {}
            Node::Break | Node::ShortCircuit => {
                let jump = self.jump();
                self.loops.last_mut().into_iter().for_each(|inner| inner.breaks.push(jump));
            }
            Node::Continue => {
                let jump = self.emit(Op::Jump { target: 0 }, ir.span);
                self.loops.last_mut().into_iter().for_each(|inner| inner.continues.push(jump));
            }
            Node::Output(call) => {
                let unheard = side_effects(self.program, self.analysis, call);
                self.choose(&Ir::builtin(Builtin::Listening, [], ir.span), call, &unheard, Goal::Nowhere);
            }
            _ => {}
        }
    }
}

/// What must be done of a call that matters only to a listener, when there is none.
fn side_effects(program: &Program, analysis: &Analysis, call: &Ir) -> Ir {
    let has_effects = |arg: &&Ir| !analysis.of(program, arg).is_pure();
    Ir::seq(call.children().filter(has_effects).cloned())
}

/// The item of `list = list + [item]`, which can be added in place.
fn appended(value: &Ir, local: u32) -> Option<Ir> {
    let Node::Arithmetic { op: Arithmetic::Add, left: list, right: more } = &value.node else { return None };
    match &more.node {
        _ if !list.is_local(local) => None,
        Node::Builtin { builtin: Builtin::MakeList, args } if let [item] = &args[..] => Some(item.clone()),
        Node::Const(Value::List(items)) if items.len() == 1 => Some(Ir::of(items[0].clone())),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pure_rule_is_inlined_and_one_that_rolls_only_for_bots() {
        // `r` calls itself, so a game comes to it even when it has been inlined in `turn`.
        let source = "rule twice(n: whole) = n * 2\nrule throw = roll(d6)\nrule r(n: whole): whole = twice(n) + throw + r(n)\n\
            track total: whole\nreplace rule turn { total = r(total) }";
        let errors = crate::testing::checked(source, |checked, _| {
            let mut calls = |bots| {
                let functions = lower(checked, &mut crate::effects::infer(checked), bots).functions;
                functions[checked.rule("r")].ops.iter().filter(|op| matches!(op, Op::Call { .. })).count()
            };
            assert_eq!((calls(None), calls(Some(&[Attention::Blind]))), (2, 1));
        });
        assert!(errors.is_empty());
    }
}
