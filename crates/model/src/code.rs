//! The register bytecode that rules compile to.

use sabretache_source::Span;

use crate::{Args, Arithmetic, Builtin, Comparison, FieldId, KindId, Operand, Register, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FunctionId(pub u32);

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

/// What a [`Branch`] asks of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    Yes,
    None,
    /// Whether it is a list with something in it.
    Any,
}

impl Predicate {
    #[inline(always)]
    pub fn holds(self, value: &Value) -> bool {
        match self {
            Predicate::Any => !value.items().is_empty(),
            Predicate::Yes => value.is_yes(),
            Predicate::None => value.is_none(),
        }
    }
}

/// Jumps if a value's passing a test is `sense`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    pub value: Operand,
    pub test: Predicate,
    pub sense: bool,
    pub target: u32,
}

impl Branch {
    /// There is none for a constant.
    pub fn op(self) -> Option<Op> {
        Some(match self.value {
            Operand::Constant(_) => return None,
            Operand::Register(_) => Op::JumpOnRegister(self),
            Operand::Property { .. } => Op::JumpOnProperty(self),
            Operand::Part { .. } => Op::JumpOnPart(self),
            Operand::Track { .. } => Op::JumpOnTrack(self),
            Operand::Slot(_) => Op::JumpOnSlot(self),
        })
    }
}

/// A pattern for any of the ops that hold a [`Branch`].
#[macro_export]
macro_rules! jump_on {
    ($branch:pat) => {
        $crate::Op::JumpOnRegister($branch)
            | $crate::Op::JumpOnProperty($branch)
            | $crate::Op::JumpOnPart($branch)
            | $crate::Op::JumpOnTrack($branch)
            | $crate::Op::JumpOnSlot($branch)
    };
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
    /// The same for one that nothing sets, or that the compiler has worked out from such. Only in a specialized program.
    Lookup {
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
    /// These five differ only in the sort of their operand, which is then one choice fewer for the interpreter. See [`Branch::op`].
    JumpOnRegister(Branch),
    JumpOnProperty(Branch),
    JumpOnPart(Branch),
    JumpOnTrack(Branch),
    JumpOnSlot(Branch),
    JumpCompare {
        op: Comparison,
        sense: bool,
        a: Operand,
        b: Operand,
        target: u32,
    },
    /// Jumps if a value's being a thing of a kind is `sense`. Only in a specialized program.
    JumpKind {
        sense: bool,
        kind: KindId,
        value: Operand,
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
    /// The top of a loop in a specialized program: takes a list's first item, and starts the count in `done`.
    First {
        to: Register,
        list: Operand,
        done: Register,
        exit: u32,
    },
    /// Its foot: takes the next item, if there is one, and goes back to the `body`.
    Again {
        to: Register,
        list: Operand,
        done: Register,
        body: u32,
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
            | jump_on!(Branch { target, .. })
            | Op::JumpCompare { target, .. }
            | Op::JumpKind { target, .. }
            | Op::JumpContains { target, .. }
            | Op::Next { exit: target, .. }
            | Op::First { exit: target, .. }
            | Op::Again { body: target, .. }
            | Op::Guard { exit: target, .. } => Some(target),
            _ => None,
        }
    }

    /// Visits the operands that it holds itself, which leaves out its [`Args`].
    pub fn each_operand_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        match self {
            Op::Copy { from: a, .. }
            | Op::Fixed { of: a, .. }
            | Op::Lookup { of: a, .. }
            | Op::Track { of: a, .. }
            | Op::Guarded { of: a, .. }
            | Op::Part { of: a, .. }
            | Op::SetPart { value: a, .. }
            | jump_on!(Branch { value: a, .. })
            | Op::JumpKind { value: a, .. }
            | Op::First { list: a, .. }
            | Op::Again { list: a, .. }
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

    /// The register that it gives a new value, if it goes on to the next op.
    pub fn output(&self) -> Option<Register> {
        match *self {
            Op::Copy { to, .. }
            | Op::Move { to, .. }
            | Op::Fixed { to, .. }
            | Op::Lookup { to, .. }
            | Op::Track { to, .. }
            | Op::Guarded { to, .. }
            | Op::Part { to, .. }
            | Op::Arithmetic { to, .. }
            | Op::Call { to, .. }
            | Op::Dispatch { to, .. }
            | Op::Builtin { to, .. }
            | Op::First { to, .. }
            | Op::Next { to, .. } => Some(to),
            _ => None,
        }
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
// What a call needs comes first, in one line of the processor's cache.
#[repr(C, align(64))]
pub struct Function {
    pub ops: Vec<Op>,
    pub operands: Vec<Operand>,
    pub role: Role,
    /// Whether its results may be kept. Only a program that is specialized for bots has any such.
    pub is_remembered: bool,
    pub params: u32,
    pub registers: u32,
    pub name: String,
    /// Where each op came from.
    pub spans: Vec<Span>,
}

impl Function {
    #[inline]
    pub fn args(&self, args: Args) -> &[Operand] {
        &self.operands[args.start as usize..(args.start + args.count) as usize]
    }

    /// Visits all that one of its ops reads.
    pub fn each_input(&self, mut op: Op, mut visit: impl FnMut(Operand)) {
        match op {
            Op::SetPart { of: register, .. }
            | Op::Push { list: register, .. }
            | Op::Move { from: register, .. }
            | Op::Again { done: register, .. } => visit(Operand::Register(register)),
            Op::Next { list, .. } => [list, list + 1].map(Operand::Register).into_iter().for_each(&mut visit),
            Op::Call { args, .. } | Op::Dispatch { args, .. } | Op::Builtin { args, .. } => {
                self.args(args).iter().copied().for_each(&mut visit)
            }
            _ => {}
        }
        op.each_operand_mut(|operand| visit(*operand));
    }
}
