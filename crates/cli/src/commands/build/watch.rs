//! Waits for a scenario's files to be saved. It looks a few times a second, which works on network
//! drives too, and however an editor goes about saving.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const PAUSE: Duration = Duration::from_millis(150);
/// The endings of the files that can go into a scenario.
const ENDINGS: [&str; 8] = ["sabre", "toml", "png", "jpg", "jpeg", "ttf", "otf", "ttc"];
/// How many files are looked at in and below one folder, the nearest first.
const MOST_FILES: usize = 2_000;

type Stamps = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

#[derive(Default)]
pub struct Watcher {
    /// Files, and folders with what is in them.
    paths: BTreeSet<PathBuf>,
    seen: Stamps,
}

impl Watcher {
    /// Adds to what is watched. A change to what was watched already is not forgotten.
    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths.into_iter().filter(|path| self.paths.insert(path.clone())) {
            for (file, stamp) in stamps(&path) {
                self.seen.entry(file).or_insert(stamp);
            }
        }
    }

    /// Returns when something has changed, and has then stopped changing.
    pub fn wait(&mut self) {
        let mut has_changed = false;
        loop {
            std::thread::sleep(PAUSE);
            let now: Stamps = self.paths.iter().flat_map(|path| stamps(path)).collect();
            if now != self.seen {
                (self.seen, has_changed) = (now, true);
            } else if has_changed {
                return;
            }
        }
    }
}

fn stamps(top: &Path) -> Stamps {
    let (mut waiting, mut stamps, mut room) = (VecDeque::from([top.to_owned()]), Stamps::new(), MOST_FILES);
    while let Some(path) = waiting.pop_front() {
        let Ok(about) = fs::metadata(&path) else { continue };
        let is_input =
            path.extension().is_some_and(|own| ENDINGS.iter().any(|ending| own.eq_ignore_ascii_case(ending)));
        if about.is_dir() {
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            let seen = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            let before = waiting.len();
            waiting.extend(seen.take(room).map(|entry| entry.path()));
            room -= waiting.len() - before;
        } else if is_input || path == top {
            stamps.insert(path, (about.modified().ok(), about.len()));
        }
    }
    stamps
}
