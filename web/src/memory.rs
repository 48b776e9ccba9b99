//! Files in memory, with a list of what has been done to them.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use sabretache_scenario::{FileKind, FileSystem, Fs, Report};
use sabretache_studio::Host;
use serde::Serialize;

pub static MEMORY: Shared =
    Shared(Mutex::new(Files { bytes: BTreeMap::new(), changes: VecDeque::new(), seed: 0 }));

pub struct Shared(Mutex<Files>);

impl Shared {
    pub fn with<T>(&self, work: impl FnOnce(&mut Files) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub struct Files {
    /// By whole paths. A folder is there for as long as it has a file.
    pub bytes: BTreeMap<PathBuf, Vec<u8>>,
    pub changes: VecDeque<Change>,
    pub seed: u64,
}

#[derive(Serialize)]
pub struct Change {
    path: PathBuf,
    /// How many of the file's old bytes stand before these. With none, the file is deleted.
    from: Option<usize>,
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

#[derive(Debug)]
pub struct Memory;

impl FileSystem for Memory {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        let path = self.real(path);
        MEMORY.with(|files| match files.bytes.range(path.clone()..).next() {
            Some((next, _)) if *next == path => Some(FileKind::File),
            Some((next, _)) if next.starts_with(&path) => Some(FileKind::Folder),
            _ => path.parent().is_none().then_some(FileKind::Folder),
        })
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let start = |bytes: &Vec<u8>| bytes[..bytes.len().min(limit.saturating_add(1))].to_vec();
        MEMORY.with(|files| files.bytes.get(&self.real(path)).map(start).ok_or(ErrorKind::NotFound.into()))
    }

    fn entries(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let real = self.resolve(folder)?;
        let mut entries: Vec<PathBuf> = MEMORY.with(|files| {
            let within =
                files.bytes.range(real.clone()..).map_while(|(path, _)| path.strip_prefix(&real).ok());
            let names = within.filter_map(|path| path.iter().next());
            names
                .filter(|name| !name.as_encoded_bytes().starts_with(b"."))
                .map(|name| folder.join(name))
                .collect()
        });
        entries.dedup();
        Ok(entries)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.kind(path).map(|_| self.real(path)).ok_or(ErrorKind::NotFound.into())
    }

    fn real(&self, path: &Path) -> PathBuf {
        let mut real = PathBuf::from("/");
        for part in path.components() {
            match part {
                Component::Normal(name) => real.push(name),
                Component::ParentDir => _ = real.pop(),
                _ => {}
            }
        }
        real
    }

    fn shown(&self, path: &Path) -> String {
        path.strip_prefix("/").unwrap_or(path).display().to_string()
    }
}

impl Host for Memory {
    fn fs(&self) -> Fs {
        &Memory
    }

    fn write(&self, written: &[(&Path, &[u8])]) -> Result<(), Report> {
        for (path, bytes) in written {
            let (path, bytes) = (self.real(path), bytes.to_vec());
            MEMORY.with(|files| {
                files.bytes.insert(path.clone(), bytes.clone());
                files.changes.push_back(Change { path, from: Some(0), bytes });
            });
        }
        Ok(())
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> Result<(), Report> {
        let path = self.real(path);
        MEMORY.with(|files| {
            let file = files.bytes.get_mut(&path).ok_or(io::Error::from(ErrorKind::NotFound))?;
            files.changes.push_back(Change { path, from: Some(file.len()), bytes: bytes.to_vec() });
            file.extend_from_slice(bytes);
            Ok(())
        })
    }

    fn remove(&self, path: &Path) -> Result<(), Report> {
        let path = self.real(path);
        MEMORY.with(|files| {
            files.bytes.remove(&path);
            files.changes.push_back(Change { path, from: None, bytes: Vec::new() });
        });
        Ok(())
    }

    fn seed(&self) -> u64 {
        MEMORY.with(|files| files.seed)
    }

    fn share(&self, _: u64, work: &(dyn Fn() + Sync)) {
        work();
    }
}
