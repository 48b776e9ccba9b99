//! A linked program and its declarations, as plain data. The compiler makes one and the engine runs it.

pub mod facts;

mod arithmetic;
mod attention;
mod builtin;
mod code;
mod compute;
mod declarations;
mod error;
mod growth;
mod hiding;
mod list;
mod names;
mod operand;
mod printed;
mod program;
mod show;
mod spares;
mod types;
mod value;

pub use arithmetic::{Arithmetic, Comparison};
pub use attention::Attention;
pub use builtin::{Builtin, Effects, Signature};
pub use code::{Branch, Function, FunctionId, Guard, Op, Predicate, Role};
pub use declarations::*;
pub use error::EvalError;
pub use growth::{Made, Moves, Relocation};
pub use hiding::Hiding;
pub use list::List;
pub use names::{CoreKind, CoreRule, Key, QuickKind};
pub use operand::{Args, Operand, Register};
pub use printed::{Addition, Adjustment, Change, Gist, QuickLine, Subject};
pub use program::{Entries, Known, Measure, Program};
pub use sabretache_geometry::Point;
pub use types::{KindId, Type};
pub use value::{Card, Die, Footprint, Order, Part, Record, Shared, Thing, Value};

/// What is noted, with the card or other thing as its amount, when an author's rule runs that thing's `do`.
pub const PERFORMED: &str = "performed";

/// What rules note for a screen: how a die was come by, which dice are next, and what has come of them.
pub const DIE_MADE: &str = "die made";
pub const DICE_CAST: &str = "dice cast";
pub const DICE_READ: &str = "dice read";

/// The label of the choice that `or none` adds.
pub const DECLINE: &str = "None";
