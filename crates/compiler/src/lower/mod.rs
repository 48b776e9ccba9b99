//! Turns checked code into register bytecode.

mod branches;

use foldhash::HashMap;

use sabretache_model::{
    Args, Arithmetic, Builtin, Effects, Function, FunctionId, KindId, Op, Operand, Program, Register, SeenBy,
    Value,
};
use sabretache_source::Span;

use crate::ir::{Body, Ir, Node};
use crate::purity::Analysis;

/// A pure function of at most this many nodes is written out where it is called.
const SMALL: usize = 40;
/// How deep that goes, for one that calls another.
const INLINE_DEPTH: usize = 4;

pub(crate) fn lower(program: &mut Program, bodies: &[Body], analysis: &Analysis) {
    let is_small = |(at, body): (usize, &Body)| {
        let (mut size, mut is_plain) = (0, true);
        body.ir.walk(&mut |ir| {
            size += 1;
            is_plain &= !matches!(ir.node, Node::Return | Node::Pries) && !matches!(ir.node, Node::Assign(local) | Node::SetPart(local, _) | Node::Push(local) if local < body.params);
        });
        size <= SMALL && is_plain && !analysis.of_function(FunctionId(at as u32)).any_of(Effects::IMPURE)
    };
    let small: Vec<bool> = bodies.iter().enumerate().map(is_small).collect();
    let mut constants = Constants::default();
    let lower_one = |(at, body): (usize, &Body)| {
        let function = Function {
            name: body.name.clone(),
            role: body.role,
            params: body.params,
            registers: body.locals,
            ..Function::default()
        };
        let mut lowering = Lowering {
            program,
            bodies,
            analysis,
            small: &small,
            constants: &mut constants,
            function,
            locals: (0..body.locals).map(Operand::register).collect(),
            free: body.locals,
            loops: Vec::new(),
            span: Span::default(),
            inlined: 0,
            pries: analysis.of_function(FunctionId(at as u32)).any_of(Effects::PRIES),
        };
        lowering.give(&body.ir);
        lowering.function
    };
    let functions = bodies.iter().enumerate().map(lower_one).collect();
    (program.functions, program.constants) = (functions, constants.values);
}

#[derive(Default)]
struct Constants {
    values: Vec<Value>,
    places: HashMap<Value, usize>,
}

struct Loop {
    start: u32,
    breaks: Vec<usize>,
    is_pure: bool,
}

struct Lowering<'a> {
    program: &'a Program,
    bodies: &'a [Body],
    analysis: &'a Analysis,
    small: &'a [bool],
    constants: &'a mut Constants,
    function: Function,
    /// Where each local of the code being lowered is.
    locals: Vec<Operand>,
    /// The first register that nothing is using.
    free: Register,
    loops: Vec<Loop>,
    /// The place of the last node that had one.
    span: Span,
    inlined: usize,
    pries: bool,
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
        let hides_caller = self.inlined > 0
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
        let here = self.here();
        for jump in jumps {
            if let Op::Jump { target }
            | Op::JumpIf { target, .. }
            | Op::JumpCompare { target, .. }
            | Op::JumpContains { target, .. }
            | Op::Next { exit: target, .. }
            | Op::Guard { exit: target, .. } = &mut self.function.ops[jump]
            {
                *target = here;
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

    fn constant(&mut self, value: &Value) -> Operand {
        let Constants { values, places } = &mut *self.constants;
        let is_large = matches!(value, Value::List(items) if items.len() > 8);
        let place =
            if is_large { values.len() } else { *places.entry(value.clone()).or_insert(values.len()) };
        if place == values.len() {
            values.push(value.clone());
        }
        Operand::constant(place)
    }

    fn register_of(&self, local: u32) -> Register {
        self.locals[local as usize].index() as Register
    }

    fn operand(&mut self, ir: &Ir) -> Operand {
        match &ir.node {
            Node::Const(value) => self.constant(value),
            Node::Local(local) => self.locals[*local as usize],
            Node::Pure(_) => self.operand(&ir.args[0]),
            Node::Pries => self.constant(&self.pries.into()),
            Node::Call(function)
                if let Some(value) =
                    self.bodies[function.0 as usize].ir.value().filter(|_| ir.args.is_empty()) =>
            {
                self.constant(value)
            }
            _ => {
                let register = self.temporary();
                self.lower(ir, Goal::Register(register));
                Operand::register(register)
            }
        }
    }

    fn args(&mut self, args: &[Ir]) -> Args {
        let operands: Vec<Operand> = args.iter().map(|arg| self.operand(arg)).collect();
        let start = self.function.operands.len() as u32;
        self.function.operands.extend(operands);
        Args { start, count: args.len() as u32 }
    }

    fn give(&mut self, ir: &Ir) {
        self.lower(ir, Goal::Returned);
    }

    fn run(&mut self, ir: &Ir) {
        self.lower(ir, Goal::Nowhere);
    }

    fn deliver(&mut self, value: Operand, goal: Goal, span: Span) {
        match goal {
            Goal::Register(to) if value != Operand::register(to) => {
                _ = self.emit(Op::Copy { to, from: value }, span)
            }
            Goal::Returned => _ = self.emit(Op::Return { value }, span),
            _ => {}
        }
    }

    fn lower(&mut self, ir: &Ir, goal: Goal) {
        let (free, args) = (self.free, &ir.args[..]);
        match &ir.node {
            Node::Const(_) | Node::Local(_) | Node::Pries if matches!(goal, Goal::Nowhere) => {}
            Node::Const(_) | Node::Local(_) | Node::Pries => {
                let value = self.operand(ir);
                self.deliver(value, goal, ir.span);
            }
            Node::Pure(_) => self.lower(&args[0], goal),
            Node::Seq => {
                let (last, steps) = args.split_last().unwrap_or((const { &Ir::NONE }, &[]));
                steps.iter().for_each(|step| self.run(step));
                self.lower(last, goal);
            }
            Node::If => self.choose(&args[0], &args[1], &args[2], goal),
            Node::Compare(_) => self.choose(ir, &Ir::YES, &Ir::NO, goal),
            Node::Return => self.give(&args[0]),
            Node::Call(function) if self.can_inline(*function) => {
                self.inline(*function, ir, |lowering, body| lowering.lower(body, goal))
            }
            Node::Get(_)
            | Node::Part(_)
            | Node::Arithmetic(_)
            | Node::Call(_)
            | Node::Dispatch(_)
            | Node::Builtin(_)
            | Node::Guard(_) => {
                let to = if let Goal::Register(to) = goal { to } else { self.temporary() };
                self.compute(ir, to);
                self.deliver(Operand::register(to), goal, ir.span);
            }
            _ => {
                self.statement(ir);
                self.lower(&Ir::NONE, goal);
            }
        }
        self.free = free;
    }

    fn compute(&mut self, ir: &Ir, to: Register) {
        let args = &ir.args[..];
        let op = match ir.node {
            Node::Get(id) => {
                let (field, of) = (self.program.field(id), self.operand(&args[0]));
                let is_secret =
                    field.seen_by != SeenBy::All && field.storage != sabretache_model::Storage::Pile;
                match field.storage.is_fixed() {
                    is_fixed if is_secret || (!is_fixed && field.kind == KindId::CARD) => {
                        Op::Guarded { to, field: id, of }
                    }
                    true => Op::Fixed { to, base: field.base, of },
                    false => Op::Track { to, base: field.base, of },
                }
            }
            Node::Part(part) => Op::Part { to, of: self.operand(&args[0]), part },
            Node::Arithmetic(op) => {
                Op::Arithmetic { op, to, a: self.operand(&args[0]), b: self.operand(&args[1]) }
            }
            Node::Call(function) => Op::Call { to, function, args: self.args(args) },
            Node::Dispatch(field) => Op::Dispatch { to, field, args: self.args(args) },
            Node::Builtin(builtin) => Op::Builtin { to, builtin, args: self.args(args) },
            Node::Guard(guard) => {
                let with = self.operand(&args[0]);
                let open = self.emit(Op::Guard { guard, with, to, exit: 0 }, ir.span);
                self.lower(&args[1], Goal::Register(to));
                self.land([open]);
                Op::Unguard { guard }
            }
            _ => return,
        };
        self.emit(op, ir.span);
    }

    fn statement(&mut self, ir: &Ir) {
        let args = &ir.args[..];
        match ir.node {
            Node::Assign(local) => match appended(&args[0], local) {
                Some(item) => self.statement(&Ir::new(Node::Push(local), [item], args[0].span)),
                None => self.lower(&args[0], Goal::Register(self.register_of(local))),
            },
            Node::Set(field) => {
                let op = Op::Set { field, of: self.operand(&args[0]), value: self.operand(&args[1]) };
                self.emit(op, ir.span);
            }
            Node::SetPart(local, part) => {
                let op = Op::SetPart { of: self.register_of(local), part, value: self.operand(&args[0]) };
                self.emit(op, ir.span);
            }
            Node::Push(local) => {
                let op = Op::Push { list: self.register_of(local), item: self.operand(&args[0]) };
                self.emit(op, ir.span);
            }
            Node::While => {
                let start = self.here();
                let exits = self.branch(&args[0], false);
                self.repeat(start, exits, &args[1], ir.span);
            }
            Node::For(local) => {
                let (list, done) = (self.temporary(), self.temporary());
                self.lower(&args[0], Goal::Register(list));
                self.lower(&Ir::of(0), Goal::Register(done));
                let next = self.emit(Op::Next { to: self.register_of(local), list, exit: 0 }, ir.span);
                self.repeat(next as u32, vec![next], &args[1], ir.span);
            }
            Node::Settled if !self.loops.last().is_some_and(|inner| inner.is_pure) => {}
            Node::Break | Node::Settled => {
                let jump = self.jump();
                self.loops.last_mut().into_iter().for_each(|inner| inner.breaks.push(jump));
            }
            Node::Continue => {
                _ = self.emit(Op::Jump { target: self.loops.last().map_or(0, |inner| inner.start) }, ir.span)
            }
            Node::Told => {
                let has_effects = |arg: &&Ir| self.analysis.of(self.program, arg).any_of(Effects::IMPURE);
                let regardless =
                    Ir::seq(args[0].args.iter().filter(has_effects).cloned().collect::<Vec<_>>());
                self.choose(
                    &Ir::builtin(Builtin::Listening, [], ir.span),
                    &args[0],
                    &regardless,
                    Goal::Nowhere,
                );
            }
            _ => {}
        }
    }

    fn can_inline(&self, function: FunctionId) -> bool {
        self.small[function.0 as usize] && self.inlined < INLINE_DEPTH
    }

    fn inline<T>(&mut self, function: FunctionId, call: &Ir, lower: impl FnOnce(&mut Self, &Ir) -> T) -> T {
        let body = &self.bodies[function.0 as usize];
        let mut locals: Vec<Operand> = call.args.iter().map(|arg| self.operand(arg)).collect();
        locals.resize_with(body.locals as usize, || Operand::register(self.temporary()));
        if call.span.end > 0 && self.inlined == 0 {
            self.span = call.span;
        }
        let outer = std::mem::replace(&mut self.locals, locals);
        self.inlined += 1;
        let lowered = lower(self, &body.ir);
        self.inlined -= 1;
        self.locals = outer;
        lowered
    }
}

/// The item of `list = list + [item]`, which can be added in place.
fn appended(value: &Ir, local: u32) -> Option<Ir> {
    let (Node::Arithmetic(Arithmetic::Add), [list, more]) = (&value.node, &value.args[..]) else {
        return None;
    };
    match (&more.node, &more.args[..]) {
        _ if list.node != Node::Local(local) => None,
        (Node::Builtin(Builtin::MakeList), [item]) => Some(item.clone()),
        (Node::Const(Value::List(items)), _) if items.len() == 1 => Some(Ir::constant(items[0].clone())),
        _ => None,
    }
}
