//! The tree of a source file. It says how the file is shaped, and nothing of what its names mean.

mod amendments;
mod expressions;
mod items;
mod statements;

use sabretache_source::Span;
use serde::{Deserialize, Serialize};

pub use crate::stored::{Lazy, LazyBody};
pub use amendments::Amendment;
pub use expressions::*;
pub use items::*;
pub use statements::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub items: Vec<Item>,
    /// Each comment, from its `#` to the end of its line.
    pub comments: Vec<Span>,
    /// How many tokens it has at most, as a measure of the memory that compiling it takes.
    pub size: usize,
}

/// A bare word or a quoted name.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    /// As written, without quotes.
    pub text: String,
    /// `fold(text)`, with `color` read as `colour` in a bare word.
    pub key: String,
    pub quoted: bool,
    pub span: Span,
}
