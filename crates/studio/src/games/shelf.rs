//! A room's files: a journal for each game, of which the highest in number is in progress, and a note of its seats.

use std::cmp::Reverse;
use std::path::PathBuf;

use sabretache_scenario::{Bundle, Report};
use sabretache_session::Journal;
use serde_json::Value as Json;

use super::RoomName;
use crate::Host;

/// Room for the largest bundle, and as much again for the game.
const LARGEST: usize = 2 * Bundle::LARGEST;

pub struct Shelf {
    pub host: &'static dyn Host,
    pub folder: PathBuf,
    pub room: RoomName,
}

impl Shelf {
    /// The games that are here, the latest first.
    pub fn numbers(&self) -> Vec<u16> {
        let number = |path: &PathBuf| {
            let name = path.file_name()?.to_str()?.strip_suffix(".journal")?;
            name.rsplit_once('-')?.1.parse().ok().filter(|&number| self.journal(number) == *path)
        };
        let paths = self.host.fs().entries(&self.folder).unwrap_or_default();
        let mut numbers: Vec<u16> = paths.iter().filter_map(number).collect();
        numbers.sort_by_key(|&number| Reverse(number));
        numbers
    }

    pub fn journal(&self, number: u16) -> PathBuf {
        self.folder.join(format!("{}-{number}.journal", self.room.word()))
    }

    /// A journal and its bundle.
    pub fn read(&self, number: u16) -> Result<(Journal, Json), Report> {
        let bytes = self.host.fs().read_file(&self.journal(number), LARGEST)?;
        Ok(Journal::parse(&bytes).map_err(|fault| *fault)?)
    }

    fn note(&self) -> PathBuf {
        self.folder.join(format!("{}-seats.json", self.room.word()))
    }

    pub fn read_note(&self) -> Option<Vec<u8>> {
        self.host.fs().read(&self.note(), 1 << 20).ok()
    }

    /// It holds the seats' keys, so it is kept out of version control.
    pub fn write_note(&self, bytes: &[u8]) -> Result<(), Report> {
        self.host.write(&[(&self.note(), bytes), (&self.folder.join(".gitignore"), b"*\n")])
    }
}
