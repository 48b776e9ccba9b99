//! What every phase shares: files, places in them, names and diagnostics.

mod diagnostic;
mod files;
pub mod limits;
mod names;

pub use diagnostic::{Diagnostic, Label, Severity};
pub use files::{File, FileId, Position, Sources, Span};
pub use names::{fold, listed, nearest, thousands};
