//! Questions that are answered by running a program.

mod testing;
mod trial;

pub use testing::run_test;
pub use trial::{muster_seed, trial_games, try_setting_up};
