//! The register bytecode that rules compile to.

use sabretache_source::Span;

use crate::{Arithmetic, Builtin, Comparison, FieldId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FunctionId(pub u32);

/// A register of the running frame. A function's parameters are its first.
pub type Register = u32;

/// Where an op finds a value. The last four save copying it to a register first. They are only in a
/// program that has been specialized for bots, which nothing but the interpreter looks into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Register(Register),
    Constant(u32),
    /// A property that nothing sets, of the thing in a register. `base` is its field's first slot.
    Property {
        of: u16,
        base: u32,
    },
    /// A part of the record or order in a register.
    Part {
        of: u16,
        part: u32,
    },
    /// A track of the thing in a register. A built-in is never given one, since it may change the tracks.
    Track {
        of: u16,
        base: u32,
    },
    /// A track of a thing that is known beforehand, likewise.
    Slot(u32),
}

impl Operand {
    #[inline]
    pub fn is_constant(self) -> bool {
        matches!(self, Operand::Constant(_))
    }

    /// The number of its register, constant or slot.
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Operand::Register(index) | Operand::Constant(index) | Operand::Slot(index) => index as usize,
            Operand::Property { of, .. } | Operand::Part { of, .. } | Operand::Track { of, .. } => of.into(),
        }
    }
}

/// A run of a function's `operands`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Args {
    pub start: u32,
    pub count: u32,
}

/// How a stretch of pure code is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Guard {
    /// Secrets read as they do to one seat, and what is hidden from it is off the table.
    SeenBy,
    /// What is hidden from one seat is off the table. Other secrets read as they are.
    Sight,
    /// Nothing is measured at a real table: if something would have to be, the result is the operand.
    Perhaps,
    /// If there is a fault, the result is the operand.
    Attempt,
}

impl Guard {
    /// Whether its operand is a seat, and not a fallback.
    #[inline]
    pub fn has_seat(self) -> bool {
        matches!(self, Guard::SeenBy | Guard::Sight)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
// A tag of its own is quicker to read than one that is hidden in an operand's.
#[repr(u8)]
pub enum Op {
    Copy {
        to: Register,
        from: Operand,
    },
    /// Copies a register that will not be read again, so that a list or an order is not left shared.
    Move {
        to: Register,
        from: Register,
    },
    /// Reads a property. `base` is its field's first slot.
    Fixed {
        to: Register,
        base: u32,
        of: Operand,
    },
    /// Reads a track that everybody may see.
    Track {
        to: Register,
        base: u32,
        of: Operand,
    },
    /// Reads a track that is secret, or that each copy of a card has for itself.
    Guarded {
        to: Register,
        field: FieldId,
        of: Operand,
    },
    Set {
        field: FieldId,
        of: Operand,
        value: Operand,
    },
    /// Reads a part of a record or an order.
    Part {
        to: Register,
        of: Operand,
        part: u16,
    },
    SetPart {
        of: Register,
        part: u16,
        value: Operand,
    },
    Arithmetic {
        op: Arithmetic,
        to: Register,
        a: Operand,
        b: Operand,
    },
    Jump {
        target: u32,
    },
    /// Jumps if the condition's being yes is `sense`.
    JumpIf {
        condition: Operand,
        sense: bool,
        target: u32,
    },
    /// Jumps if the value's being none is `sense`.
    JumpNone {
        value: Operand,
        sense: bool,
        target: u32,
    },
    JumpCompare {
        op: Comparison,
        sense: bool,
        a: Operand,
        b: Operand,
        target: u32,
    },
    /// Jumps if the list's holding the item is `sense`.
    JumpContains {
        sense: bool,
        list: Operand,
        item: Operand,
        target: u32,
    },
    /// Takes the next item of the list in `list`, whose count so far is in the register after it.
    Next {
        to: Register,
        list: Register,
        exit: u32,
    },
    Push {
        list: Register,
        item: Operand,
    },
    Call {
        to: Register,
        function: FunctionId,
        args: Args,
    },
    /// Calls the function that a formula has for the first argument.
    Dispatch {
        to: Register,
        field: FieldId,
        args: Args,
    },
    Builtin {
        to: Register,
        builtin: Builtin,
        args: Args,
    },
    Return {
        value: Operand,
    },
    /// Opens a guarded stretch whose result goes in `to`, and whose `Unguard` is at `exit`.
    Guard {
        guard: Guard,
        with: Operand,
        to: Register,
        exit: u32,
    },
    Unguard {
        guard: Guard,
    },
}

impl Op {
    /// Where it may go, other than to the next op.
    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Op::Jump { target }
            | Op::JumpIf { target, .. }
            | Op::JumpNone { target, .. }
            | Op::JumpCompare { target, .. }
            | Op::JumpContains { target, .. }
            | Op::Next { exit: target, .. }
            | Op::Guard { exit: target, .. } => Some(target),
            _ => None,
        }
    }

    /// Visits the operands that it holds itself, which leaves out its [`Args`].
    pub fn each_operand_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        match self {
            Op::Copy { from: a, .. }
            | Op::Fixed { of: a, .. }
            | Op::Track { of: a, .. }
            | Op::Guarded { of: a, .. }
            | Op::Part { of: a, .. }
            | Op::SetPart { value: a, .. }
            | Op::JumpIf { condition: a, .. }
            | Op::JumpNone { value: a, .. }
            | Op::Push { item: a, .. }
            | Op::Return { value: a }
            | Op::Guard { with: a, .. } => visit(a),
            Op::Set { of: a, value: b, .. }
            | Op::Arithmetic { a, b, .. }
            | Op::JumpCompare { a, b, .. }
            | Op::JumpContains { list: a, item: b, .. } => [a, b].into_iter().for_each(visit),
            Op::Move { .. } | Op::Jump { .. } | Op::Next { .. } | Op::Unguard { .. } => {}
            Op::Call { .. } | Op::Dispatch { .. } | Op::Builtin { .. } => {}
        }
    }

    pub fn target(mut self) -> Option<u32> {
        self.target_mut().copied()
    }

    /// Whether it may go on to the next op.
    pub fn falls(&self) -> bool {
        !matches!(self, Op::Jump { .. } | Op::Return { .. })
    }
}

/// How a function behaves when a period of play is ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// It is left at once.
    #[default]
    Plain,
    /// A handler or a `do`. An `end` within it leaves just this, and waits.
    Block,
    /// An `end` that is waiting waits until this has finished.
    Uninterrupted,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    pub role: Role,
    /// Whether its results may be kept. Only a program that is specialized for bots has any such.
    pub is_remembered: bool,
    pub params: u32,
    pub registers: u32,
    pub ops: Vec<Op>,
    /// Where each op came from.
    pub spans: Vec<Span>,
    pub operands: Vec<Operand>,
}

impl Function {
    #[inline]
    pub fn args(&self, args: Args) -> &[Operand] {
        &self.operands[args.start as usize..(args.start + args.count) as usize]
    }
}
