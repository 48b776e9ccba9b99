//! Where an op finds what it works on.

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

    /// The register that it is, or is a field or a part of.
    pub fn register(self) -> Option<Register> {
        (!matches!(self, Operand::Constant(_) | Operand::Slot(_))).then(|| self.index() as Register)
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
