//! The disk and the cores, for the studio.

use std::path::Path;

use rand::TryRngCore;
use sabretache_disk::DISK;
use sabretache_scenario::{Fs, Report};
use sabretache_studio::Host;

use crate::on_threads;

pub struct Computer;

impl Host for Computer {
    fn fs(&self) -> Fs {
        DISK
    }

    fn write(&self, files: &[(&Path, &[u8])]) -> Result<(), Report> {
        sabretache_disk::write_files(files)
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> Result<(), Report> {
        sabretache_disk::append(path, bytes)
    }

    fn remove(&self, path: &Path) -> Result<(), Report> {
        sabretache_disk::remove(path)
    }

    fn seed(&self) -> u64 {
        rand::rngs::OsRng.try_next_u32().unwrap_or(1).into()
    }

    fn share(&self, games: u64, work: &(dyn Fn() + Sync)) {
        on_threads(None, games)(work);
    }
}
