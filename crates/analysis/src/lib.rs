//! Questions that are answered by running a program.

pub mod balance;
pub mod odds;
pub mod simulate;

mod check;
mod page;
mod statistics;
mod tables;
mod testing;

pub use check::{Covered, Findings, Trials, deal_unused_cards, muster_seed, try_setting_up};
pub use tables::{percent, rounded};
pub use testing::run_test;
