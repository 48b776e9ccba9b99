//! A bar for a long run of games, which Ctrl-C cuts short.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use sabretache_analysis::simulate::Progress;

static PROGRESS: Progress = Progress::new();

/// The bar is drawn only if standard error is a terminal.
pub fn with_bar<T>(games: u64, work: impl FnOnce(&Progress) -> T) -> T {
    // A second Ctrl-C does not wait for the games in hand. If no handler can be set, the first does not either.
    let interrupt = || {
        if PROGRESS.stop.swap(true, Relaxed) {
            std::process::exit(130);
        }
    };
    ctrlc::set_handler(interrupt).unwrap_or_default();

    let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} games, {eta} to go");
    let bar = ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let (working, finished) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(PROGRESS.played.load(Relaxed));
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(&PROGRESS)
    })
}
