//! The application: open, check, test, odds, simulate, balance, print and bundle. It has no clock, threads or entropy, and
//! sees files only through the [`FileSystem`] that it is given.
//!
//! [`Input::find`] resolves what a user typed. [`Input::link`] or [`Input::check`] makes a
//! [`Scenario`] of it, which can start a game or become a [`Bundle`]. Whatever goes wrong is a
//! [`Report`]. Compile on a thread with [`sabretache_compiler::STACK`].

mod aftermath;
mod book;
mod bundle;
mod file_system;
mod find;
mod input;
mod look;
mod numbers;
mod pack;
mod packages;
mod paths;
mod pictures;
mod questions;
mod render;
mod report;
mod scenario;
mod settings;
mod source;
mod supplements;
mod trials;
mod vary;
mod world;

pub use aftermath::{aftermath, is_only_aftermath};
pub use bundle::{Bundle, Distribution, PackageSummary, stored_text};
pub use file_system::{FileKind, FileSystem, Fs, NoFiles, reason};
pub use input::{Changes, Input};
pub use pack::Troop;
pub use paths::{folder_of, safe_name};
pub use render::{plain, render};
pub use report::Report;
pub use scenario::{Depth, Scenario};
pub use source::Source;
pub use vary::Vary;
pub use world::Files;
