//! Checked code: a small tree in which every name has been resolved and every conversion spelt out.

use sabretache_model::{Arithmetic, Builtin, Comparison, FieldId, FunctionId, Guard, Role, Type, Value};
use sabretache_source::Span;

#[derive(Clone, Debug)]
pub struct Ir {
    pub node: Node,
    pub args: Vec<Ir>,
    pub span: Span,
}

/// Each says what its `args` are.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Const(Value),
    Local(u32),
    /// The value.
    Assign(u32),
    /// Whose.
    Get(FieldId),
    /// Whose, and the value.
    Set(FieldId),
    /// The record or order.
    Part(u16),
    /// The new value of a part of a local.
    SetPart(u32, u16),
    Arithmetic(Arithmetic),
    Compare(Comparison),
    /// The condition, and the two arms.
    If,
    /// Steps, of which the last gives the value.
    Seq,
    /// The condition, and the body.
    While,
    /// The list, and the body.
    For(u32),
    Break,
    /// Breaks, unless the rest of the loop might have effects.
    Settled,
    Continue,
    Return,
    /// An item for the list in a local.
    Push(u32),
    Call(FunctionId),
    Dispatch(FieldId),
    Builtin(Builtin),
    /// The guard's operand, and the guarded value.
    Guard(Guard),
    /// A value that must be pure, and what to call it if it is not.
    Pure(&'static str),
    /// A call that matters only to a listener. Any effects of its arguments happen regardless.
    Told,
    /// Whether the function around it reads a secret.
    Pries,
}

impl Ir {
    pub const NONE: Ir = Ir::constant(Value::None);
    pub const YES: Ir = Ir::constant(Value::Bool(true));
    pub const NO: Ir = Ir::constant(Value::Bool(false));

    pub const fn constant(value: Value) -> Ir {
        Ir::leaf(Node::Const(value))
    }

    pub const fn leaf(node: Node) -> Ir {
        Ir { node, args: Vec::new(), span: Span { file: sabretache_source::FileId(0), start: 0, end: 0 } }
    }

    pub fn new(node: Node, args: impl Into<Vec<Ir>>, span: Span) -> Ir {
        Ir { node, args: args.into(), span }
    }

    fn unplaced(node: Node, args: impl Into<Vec<Ir>>) -> Ir {
        Ir::new(node, args, Span::default())
    }

    pub fn of(value: impl Into<Value>) -> Ir {
        Ir::constant(value.into())
    }

    pub fn text(text: impl Into<String>) -> Ir {
        Ir::constant(Value::text(text))
    }

    pub fn local(local: u32) -> Ir {
        Ir::leaf(Node::Local(local))
    }

    pub fn assign(local: u32, value: Ir) -> Ir {
        Ir::unplaced(Node::Assign(local), [value])
    }

    pub fn seq(steps: impl Into<Vec<Ir>>) -> Ir {
        Ir::unplaced(Node::Seq, steps)
    }

    pub fn builtin(builtin: Builtin, args: impl Into<Vec<Ir>>, span: Span) -> Ir {
        Ir::new(Node::Builtin(builtin), args, span)
    }

    pub fn choice(condition: Ir, yes: Ir, no: Ir) -> Ir {
        match condition.value() {
            Some(value) if value.is_yes() => yes,
            Some(_) => no,
            None => Ir::unplaced(Node::If, [condition, yes, no]),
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
            _ => Ir::unplaced(Node::Compare(Comparison::Equal), [self, other]),
        }
    }

    pub fn part(self, part: usize, span: Span) -> Ir {
        Ir::new(Node::Part(part as u16), [self], span)
    }

    pub fn pure(self, what: &'static str, span: Span) -> Ir {
        if self.value().is_some() { self } else { Ir::new(Node::Pure(what), [self], span) }
    }

    pub fn value(&self) -> Option<&Value> {
        match &self.node {
            Node::Const(value) => Some(value),
            _ => None,
        }
    }

    /// The local that this node writes to, if any.
    pub fn written(&self) -> Option<u32> {
        match self.node {
            Node::Assign(local) | Node::SetPart(local, _) | Node::Push(local) | Node::For(local) => {
                Some(local)
            }
            _ => None,
        }
    }

    /// Whether it stands in for something whose fault has been reported.
    pub fn is_unknown(&self) -> bool {
        self.node == Node::Seq && self.args.is_empty()
    }

    /// Calls `visit` on this and everything in it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Ir)) {
        visit(self);
        self.args.iter().for_each(|arg| arg.walk(visit));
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
    /// Stands in for something whose fault has been reported.
    pub const UNKNOWN: Typed = Typed { ir: Ir::leaf(Node::Seq), ty: Type::Unknown };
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
}
