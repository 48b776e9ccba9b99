//! Waits for a scenario's files to be saved. It watches their folders, since many editors save by replacing a file.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use sabretache_disk::DISK;

/// How long the files must be left alone before a save is taken to be over.
const DEBOUNCE: Duration = Duration::from_millis(150);
/// The endings of the files that can go into a scenario. Nothing that `build` writes has one.
const ENDINGS: [&str; 8] = ["sabre", "toml", "png", "jpg", "jpeg", "ttf", "otf", "ttc"];

pub struct Watcher {
    /// The folders that the files in use are in.
    folders: Watches,
    /// The folders in or below which a missing file might turn up.
    trees: Watches,
    events: Receiver<notify::Result<Event>>,
    files: BTreeSet<PathBuf>,
    output: PathBuf,
}

struct Watches {
    watcher: RecommendedWatcher,
    paths: BTreeSet<PathBuf>,
}

impl Watches {
    fn add(&mut self, folder: &Path, mode: RecursiveMode) {
        if folder.is_dir()
            && self.paths.insert(folder.to_owned())
            && let Err(error) = self.watcher.watch(folder, mode)
        {
            note!("Some changes in {} may go unnoticed: {error}", DISK.shown(folder));
        }
    }
}

impl Watcher {
    /// `output` is the folder that is built in.
    pub fn new(output: &Path) -> io::Result<Watcher> {
        let (sender, events) = channel();
        let watches = || -> io::Result<Watches> {
            let watcher =
                RecommendedWatcher::new(sender.clone(), Config::default().with_follow_symlinks(false));
            Ok(Watches { watcher: watcher.map_err(io::Error::other)?, paths: BTreeSet::new() })
        };
        Ok(Watcher {
            folders: watches()?,
            trees: watches()?,
            events,
            files: BTreeSet::new(),
            output: DISK.real(output),
        })
    }

    /// Adds files, and folders with all that is in them.
    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths.into_iter().map(|path| DISK.real(&path)) {
            if path.is_dir() {
                self.trees.add(&path, RecursiveMode::Recursive);
            } else if let Some(folder) = path.parent() {
                self.folders.add(folder, RecursiveMode::NonRecursive);
                self.files.insert(path);
            }
        }
    }

    /// Returns when something has changed, and has then stopped changing.
    pub fn wait(&mut self) {
        let mut settled: Option<Instant> = None;
        let left = |settled: Instant| settled.checked_duration_since(Instant::now());
        while let Some(wait) = settled.map_or(Some(Duration::MAX), left) {
            match self.events.recv_timeout(wait) {
                Ok(Ok(event)) if self.notice(&event) => settled = Some(Instant::now() + DEBOUNCE),
                Ok(Ok(_)) => {}
                Ok(Err(error)) => note!("Some changes may go unnoticed: {error}"),
                Err(_) => return,
            }
        }
    }

    /// Whether an event may alter what is built. A folder that has been replaced must be watched afresh.
    fn notice(&mut self, event: &Event) -> bool {
        let comes_or_goes = match event.kind {
            EventKind::Access(_) => return false,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => true,
            _ => false,
        };
        let mut matters = event.need_rescan();
        for path in &event.paths {
            if comes_or_goes {
                matters |= self.folders.paths.remove(path) | self.trees.paths.remove(path);
            }
            let is_input =
                path.extension().is_some_and(|own| ENDINGS.iter().any(|it| own.eq_ignore_ascii_case(it)));
            let is_package = path.extension().is_some_and(|own| own.eq_ignore_ascii_case("json"))
                && path.parent() != Some(&self.output);
            let is_new_folder = comes_or_goes && path.is_dir() && !self.output.starts_with(path);
            matters |= self.files.contains(path)
                || (is_input || is_package || is_new_folder) && self.is_in_sight(path);
        }
        matters
    }

    /// Whether a path is in a tree, and not hidden there as an editor's own files are.
    fn is_in_sight(&self, path: &Path) -> bool {
        let mut within = self.trees.paths.iter().filter_map(|tree| path.strip_prefix(tree).ok());
        within.any(|path| !path.iter().any(|name| name.as_encoded_bytes().starts_with(b".")))
    }
}
