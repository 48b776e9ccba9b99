//! Checks the types in rule code, and turns it into [`Ir`](crate::ir::Ir).
//!
//! Checking runs both ways: each expression is told what its place expects, which is how a bare or
//! quoted name comes to mean a card in one place and a troop in another.

mod access;
mod arguments;
mod asking;
mod assignments;
mod calls;
mod cards;
mod context;
mod convert;
mod expressions;
mod flow;
mod forms;
mod lists;
mod mismatches;
mod operators;
mod statements;
mod unknown;
mod words;

pub(crate) use context::{Context, Previous};
pub(crate) use flow::{has_broken_steps, returns_a_value};
pub use forms::FORMS;
pub(crate) use operators::is_figure;
pub(crate) use words::class_named;
