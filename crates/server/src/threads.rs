//! Shares games among the computer's cores.

use std::thread::{Builder, available_parallelism, scope};

/// Workers for a simulation: `jobs` threads or one for each core, but no more than there are games.
pub fn on_threads(jobs: Option<usize>, games: u64) -> impl Fn(&(dyn Fn() + Sync)) {
    let jobs = jobs.unwrap_or_else(|| available_parallelism().map_or(1, usize::from));
    let builders = move || (0..games).take(jobs).map(|_| Builder::new().stack_size(STACK));
    // If a thread cannot be had, the others play its games.
    move |work| scope(|scope| builders().for_each(|builder| drop(builder.spawn_scoped(scope, work))))
}

/// Enough to copy or drop the most deeply nested value.
const STACK: usize = 32 << 20;
