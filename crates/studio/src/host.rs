//! What the studio needs of the computer or the browser that it runs in.

use std::path::Path;

use sabretache_scenario::{Fs, Report};

pub trait Host: Send + Sync {
    fn fs(&self) -> Fs;

    /// Writes all of some files, each whole, or none of them. Their folders are made if need be.
    fn write(&self, files: &[(&Path, &[u8])]) -> Result<(), Report>;

    /// Adds to the end of a file that is there, in a time that does not grow with the file.
    fn append(&self, path: &Path, bytes: &[u8]) -> Result<(), Report>;

    /// Deletes a file, if it is there.
    fn remove(&self, path: &Path) -> Result<(), Report>;

    /// A seed that is new each time, and short enough to type.
    fn seed(&self) -> u64;

    /// Runs `work` once on each core, but on no more cores than there are games.
    fn share(&self, games: u64, work: &(dyn Fn() + Sync));
}
