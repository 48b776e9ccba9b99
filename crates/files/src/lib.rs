//! Scenarios on disk and in bundles, their settings, and what is said about them.
//!
//! [`Input::find`] resolves what a user typed. [`Input::link`] or [`Input::check`] makes a
//! [`Scenario`] of it, which can start a game or become a [`Bundle`]. Whatever goes wrong is a
//! [`Report`]. Compile on a thread with [`sabretache_compiler::STACK`].
//!
//! ```no_run
//! use sabretache_files::{Changes, Input};
//!
//! let scenario = Input::find("metz-1870".as_ref(), &Changes::default())?.link()?;
//! let (mut game, mut driver) = scenario.start(7, vec![])?;
//! let winner = driver.finish(&mut game).map_err(|fault| scenario.fault(*fault))?;
//! # Ok::<(), sabretache_files::Report>(())
//! ```

mod bundle;
mod disk;
mod find;
mod input;
mod muster;
mod pictures;
mod questions;
mod render;
mod report;
mod scenario;
mod settings;
mod world;

pub use bundle::Bundle;
pub use disk::{read_file, safe_name, shown, sources_under, write_file};
pub use input::{Changes, Input};
pub use render::{plain, render};
pub use report::Report;
pub use scenario::{Depth, Scenario};
pub use world::Files;

/// Markdown that explains each diagnostic of this crate, under a `## code` heading.
pub const CODES: &str = include_str!("../codes.md");
