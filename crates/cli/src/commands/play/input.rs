//! Lines from the keyboard or a pipe, and the news that there will be no more.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

/// No reply is nearly so long. The rest of a longer line counts as further lines.
const LONGEST: u64 = 4096;

pub struct Input {
    lines: Receiver<Option<String>>,
}

impl Input {
    /// Takes over standard input and Ctrl-C.
    pub fn open() -> Input {
        let (sender, lines) = mpsc::sync_channel(0);
        let interrupted = sender.clone();
        // Where there can be no handler, Ctrl-C just stops the program as it otherwise would.
        let _ = ctrlc::set_handler(move || drop(interrupted.send(None)));
        thread::spawn(move || {
            let mut stdin = io::stdin().lock();
            loop {
                let mut bytes = Vec::new();
                let read = stdin.by_ref().take(LONGEST).read_until(b'\n', &mut bytes);
                let line = matches!(read, Ok(1..)).then(|| tidy(&bytes));
                let is_last = line.is_none();
                if sender.send(line).is_err() || is_last {
                    break;
                }
            }
            // The handler keeps the channel open, so whoever asks again must be told again.
            while sender.send(None).is_ok() {}
        });
        Input { lines }
    }

    /// The next line, or none at the end of input or after Ctrl-C.
    pub fn line(&self) -> Option<String> {
        self.lines.recv().ok().flatten()
    }
}

fn tidy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_owned()
}
