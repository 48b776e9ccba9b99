//! The intermediate representation: a small tree in which every name is resolved and every conversion spelt out.

use sabretache_model::{
    Arithmetic, Builtin, Comparison, FieldId, FunctionId, Guard, KindId, Role, Type, Value,
};
use sabretache_source::{FileId, Sources, Span};

/// A variable of the function that the code is in. The parameters are the first.
pub type Local = u32;

#[derive(Clone, Debug)]
pub struct Ir {
    pub node: Node,
    /// Empty where the code can neither fault nor be blamed.
    pub span: Span,
}

#[derive(Clone, Debug)]
#[rustfmt::skip]
pub enum Node {
    /// Stands in for code whose error has been reported.
    Error,
    Const(Value),
    Local(Local),
    Assign { local: Local, value: Box<Ir> },
    Get { field: FieldId, of: Box<Ir> },
    /// One of a run of fixed slots that never change, one for each thing of a kind. It is only in specialized code.
    Lookup { kind: KindId, base: u32, of: Box<Ir> },
    Set { field: FieldId, of: Box<Ir>, value: Box<Ir> },
    /// A part of a record or of an order.
    Part { part: u16, of: Box<Ir> },
    SetPart { local: Local, part: u16, value: Box<Ir> },
    /// A value that is known to be one action, filled in or not. It is only in specialized code, as an argument.
    Order { action: u32, value: Box<Ir> },
    /// Adds an item to the list in a local.
    Push { local: Local, item: Box<Ir> },
    Arithmetic { op: Arithmetic, left: Box<Ir>, right: Box<Ir> },
    Compare { op: Comparison, left: Box<Ir>, right: Box<Ir> },
    If { condition: Box<Ir>, then: Box<Ir>, otherwise: Box<Ir> },
    /// Steps, of which the last gives the value.
    Seq(Vec<Ir>),
    While { condition: Box<Ir>, body: Box<Ir> },
    For { local: Local, list: Box<Ir>, body: Box<Ir> },
    Break,
    /// Breaks, unless the rest of the loop might have effects.
    ShortCircuit,
    Continue,
    Return(Box<Ir>),
    Call { function: FunctionId, args: Vec<Ir> },
    /// Calls the function that a formula has for the first argument.
    Dispatch { field: FieldId, args: Vec<Ir> },
    Builtin { builtin: Builtin, args: Vec<Ir> },
    /// Works `value` out under a guard, whose seat or fallback is `with`.
    Guard { guard: Guard, with: Box<Ir>, value: Box<Ir> },
    /// A value that must be pure, and `what` to call it if it is not.
    Pure { what: &'static str, value: Box<Ir> },
    /// A call that is skipped if nobody listens. Any effects of its arguments happen regardless.
    Output(Box<Ir>),
    /// Whether the function around it reads a secret.
    ReadsSecret,
}

/// Calls `$visit` on each node that is directly in `$node`, in the order in which they run.
#[rustfmt::skip]
macro_rules! visit_children {
    ($node:expr, $visit:ident) => {
        match $node {
            Node::Error | Node::Const(_) | Node::Local(_) | Node::ReadsSecret => {}
            Node::Break | Node::ShortCircuit | Node::Continue => {}
            Node::Assign { value, .. } | Node::SetPart { value, .. } | Node::Pure { value, .. } => $visit(value),
            Node::Push { item: value, .. } | Node::Order { value, .. } => $visit(value),
            Node::Return(value) | Node::Output(value) => $visit(value),
            Node::Get { of, .. } | Node::Lookup { of, .. } | Node::Part { of, .. } => $visit(of),
            Node::Set { of, value, .. } => { $visit(of); $visit(value) }
            Node::Arithmetic { left, right, .. } | Node::Compare { left, right, .. } => { $visit(left); $visit(right) }
            Node::If { condition, then, otherwise } => { $visit(condition); $visit(then); $visit(otherwise) }
            Node::While { condition, body } => { $visit(condition); $visit(body) }
            Node::For { list, body, .. } => { $visit(list); $visit(body) }
            Node::Guard { with, value, .. } => { $visit(with); $visit(value) }
            Node::Seq(args) | Node::Call { args, .. } | Node::Dispatch { args, .. } | Node::Builtin { args, .. } => {
                for arg in args { $visit(arg) }
            }
        }
    };
}

impl Node {
    pub const fn at(self, span: Span) -> Ir {
        Ir { node: self, span }
    }

    pub const fn unplaced(self) -> Ir {
        self.at(Span { file: FileId(0), start: 0, end: 0 })
    }
}

impl Ir {
    pub const ERROR: Ir = Node::Error.unplaced();
    pub const NONE: Ir = Node::Const(Value::None).unplaced();
    pub const YES: Ir = Node::Const(Value::Bool(true)).unplaced();
    pub const NO: Ir = Node::Const(Value::Bool(false)).unplaced();

    pub fn of(value: impl Into<Value>) -> Ir {
        Node::Const(value.into()).unplaced()
    }

    pub fn text(text: impl Into<String>) -> Ir {
        Ir::of(Value::text(text))
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Ir {
        Ir::of(Value::list(items.into_iter().map(Into::into)))
    }

    pub fn empty_list() -> Ir {
        Ir::of(Value::list([]))
    }

    /// A kind, as a built-in takes it.
    pub fn kind(kind: KindId) -> Ir {
        Ir::of(i64::from(kind.0))
    }

    /// A field, as a built-in takes it.
    pub fn field(field: FieldId) -> Ir {
        Ir::of(i64::from(field.0))
    }

    pub fn local(local: Local) -> Ir {
        Node::Local(local).unplaced()
    }

    /// The first few locals, which pass a function's own arguments on.
    pub fn locals(count: usize) -> impl Iterator<Item = Ir> {
        (0..count as Local).map(Ir::local)
    }

    /// `local += by`, or the like.
    pub fn update(local: Local, op: Arithmetic, by: Ir, span: Span) -> Ir {
        Ir::assign(local, Ir::arithmetic(op, Ir::local(local), by, span))
    }

    pub fn assign(local: Local, value: Ir) -> Ir {
        Node::Assign { local, value: value.into() }.unplaced()
    }

    pub fn get(field: FieldId, of: Ir, span: Span) -> Ir {
        Node::Get { field, of: of.into() }.at(span)
    }

    pub fn set(field: FieldId, of: Ir, value: Ir, span: Span) -> Ir {
        Node::Set { field, of: of.into(), value: value.into() }.at(span)
    }

    pub fn part(self, part: usize, span: Span) -> Ir {
        Node::Part { part: part as u16, of: self.into() }.at(span)
    }

    pub fn push(local: Local, item: Ir, span: Span) -> Ir {
        Node::Push { local, item: item.into() }.at(span)
    }

    pub fn arithmetic(op: Arithmetic, left: Ir, right: Ir, span: Span) -> Ir {
        Node::Arithmetic { op, left: left.into(), right: right.into() }.at(span)
    }

    pub fn compare(op: Comparison, left: Ir, right: Ir, span: Span) -> Ir {
        Node::Compare { op, left: left.into(), right: right.into() }.at(span)
    }

    pub fn seq(steps: impl IntoIterator<Item = Ir>) -> Ir {
        Node::Seq(steps.into_iter().collect()).unplaced()
    }

    pub fn while_loop(condition: Ir, body: Ir, span: Span) -> Ir {
        Node::While { condition: condition.into(), body: body.into() }.at(span)
    }

    pub fn for_loop(local: Local, list: Ir, body: Ir, span: Span) -> Ir {
        Node::For { local, list: list.into(), body: body.into() }.at(span)
    }

    pub fn returned(self, span: Span) -> Ir {
        Node::Return(self.into()).at(span)
    }

    pub fn call(function: FunctionId, args: impl IntoIterator<Item = Ir>, span: Span) -> Ir {
        Node::Call { function, args: args.into_iter().collect() }.at(span)
    }

    pub fn builtin(builtin: Builtin, args: impl IntoIterator<Item = Ir>, span: Span) -> Ir {
        Node::Builtin { builtin, args: args.into_iter().collect() }.at(span)
    }

    pub fn guard(guard: Guard, with: Ir, value: Ir, span: Span) -> Ir {
        Node::Guard { guard, with: with.into(), value: value.into() }.at(span)
    }

    pub fn output(builtin: Builtin, args: impl IntoIterator<Item = Ir>, span: Span) -> Ir {
        Node::Output(Ir::builtin(builtin, args, span).into()).at(span)
    }

    pub fn pure(self, what: &'static str, span: Span) -> Ir {
        if self.value().is_some() { self } else { Node::Pure { what, value: self.into() }.at(span) }
    }

    pub fn choice(condition: Ir, yes: Ir, no: Ir) -> Ir {
        match condition.value() {
            Some(value) if value.is_yes() => yes,
            Some(_) => no,
            None => {
                Node::If { condition: condition.into(), then: yes.into(), otherwise: no.into() }.unplaced()
            }
        }
    }

    pub fn when(condition: Ir, then: Ir) -> Ir {
        Ir::choice(condition, then, Ir::NONE)
    }

    pub fn and(self, other: Ir) -> Ir {
        Ir::choice(self, other, Ir::NO)
    }

    pub fn or(self, other: Ir) -> Ir {
        Ir::choice(self, Ir::YES, other)
    }

    pub fn negated(self) -> Ir {
        Ir::choice(self, Ir::NO, Ir::YES)
    }

    pub fn equals(self, other: Ir) -> Ir {
        match (self.value(), other.value()) {
            (Some(a), Some(b)) => Ir::of(a.same(b)),
            _ => Ir::compare(Comparison::Equal, self, other, Span::default()),
        }
    }

    pub fn value(&self) -> Option<&Value> {
        if let Node::Const(value) = &self.node { Some(value) } else { None }
    }

    pub fn is_local(&self, local: Local) -> bool {
        matches!(self.node, Node::Local(own) if own == local)
    }

    /// Whether it is a constant or a local, which costs nothing to use twice.
    pub fn is_atom(&self) -> bool {
        matches!(self.node, Node::Const(_) | Node::Local(_))
    }

    /// The field that it reads, and whose that is.
    pub fn into_slot(self) -> Option<(FieldId, Ir)> {
        if let Node::Get { field, of } = self.node { Some((field, *of)) } else { None }
    }

    /// The local that this node writes to, if any.
    pub fn written(&self) -> Option<Local> {
        match self.node {
            Node::Assign { local, .. } | Node::SetPart { local, .. } => Some(local),
            Node::Push { local, .. } | Node::For { local, .. } => Some(local),
            _ => None,
        }
    }

    /// Whether it or anything in it writes to a local.
    pub fn writes_to(&self, local: Local) -> bool {
        let mut does = false;
        self.walk(&mut |ir| does |= ir.written() == Some(local));
        does
    }

    pub fn each_child<'a>(&'a self, mut visit: impl FnMut(&'a Ir)) {
        visit_children!(&self.node, visit)
    }

    pub fn each_child_mut(&mut self, mut visit: impl FnMut(&mut Ir)) {
        visit_children!(&mut self.node, visit)
    }

    pub fn children(&self) -> impl Iterator<Item = &Ir> {
        let mut children = Vec::new();
        self.each_child(|child| children.push(child));
        children.into_iter()
    }

    /// Calls `visit` on this and everything in it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Ir)) {
        visit(self);
        self.each_child(|child| child.walk(visit));
    }

    pub fn typed(self, ty: Type) -> Typed {
        Typed { ir: self, ty }
    }
}

#[derive(Clone, Debug)]
pub struct Typed {
    pub ir: Ir,
    pub ty: Type,
}

impl Typed {
    /// Stands in for something whose error has been reported.
    pub const UNKNOWN: Typed = Typed { ir: Ir::ERROR, ty: Type::Unknown };
}

/// A checked function.
#[derive(Clone, Debug)]
pub struct Body {
    pub name: String,
    pub role: Role,
    pub params: u32,
    /// Its parameters are the first.
    pub locals: u32,
    pub ir: Ir,
    pub uses: Uses,
    /// The action that its first parameter always is, if it is a clone.
    pub action: Option<u32>,
}

impl Body {
    /// One that is yet to be checked.
    pub fn new(name: &str, role: Role) -> Body {
        Body {
            name: name.to_owned(),
            role,
            params: 0,
            locals: 0,
            ir: Ir::ERROR,
            uses: Uses::default(),
            action: None,
        }
    }

    pub fn set_code(&mut self, ir: Ir, sources: &Sources) {
        (self.uses, self.ir) = (Uses::of(&ir, sources), ir);
    }
}

/// What some code has in it, so that a search need not go through it all again.
#[derive(Clone, Debug, Default)]
pub struct Uses {
    /// One for each call.
    pub functions: Vec<FunctionId>,
    pub formulas: Vec<FieldId>,
    builtins: Vec<Builtin>,
    /// Whether any of it is an author's own.
    pub is_own: bool,
}

impl Uses {
    fn of(ir: &Ir, sources: &Sources) -> Uses {
        let mut uses = Uses::default();
        ir.walk(&mut |ir| {
            uses.is_own |= ir.span.end > 0 && !sources.is_bundled(ir.span);
            match ir.node {
                Node::Call { function, .. } => uses.functions.push(function),
                Node::Dispatch { field, .. } => uses.formulas.push(field),
                Node::Builtin { builtin, .. } => uses.builtins.push(builtin),
                _ => {}
            }
        });
        uses
    }

    pub fn any_of(&self, builtins: &[Builtin]) -> bool {
        self.builtins.iter().any(|builtin| builtins.contains(builtin))
    }
}
