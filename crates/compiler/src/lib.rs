//! Turns source files into a [`Program`].
//!
//! The phases are `load`, `plan`, `declare`, `check`, `effects` and `lower`. Each is a module that takes the
//! last one's output and returns its own. [`Project::load`] is the first, and [`Project::link`] runs the rest.
//! An error never stops them, so that one run finds all.
//!
//! Deep nesting is limited, but may still need more stack than a thread starts with: see [`STACK`].

mod check;
mod declare;
mod effects;
mod env;
mod export;
mod flow;
mod ir;
mod items;
mod link;
mod load;
mod lower;
mod plan;
mod report;
#[cfg(test)]
mod testing;

pub use check::FORMS;
pub use link::{Expected, Linked, Reference};
pub use load::{
    Address, Listing, Package, Probe, Project, Request, Root, Supplement, Version, World, supplement_key,
};

/// The stack that a thread needs in order to compile anything within the limits.
pub const STACK: usize = 256 << 20;
