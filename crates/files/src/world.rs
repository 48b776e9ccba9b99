//! The compiler's [`World`]: folders on disk, and files in memory that take their place.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use sabretache_compiler::{Address, Root, World};
use sabretache_source::limits;

use crate::disk;

/// Everything that one scenario may read.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// The roots that are on disk, with no links in their paths.
    pub(crate) folders: BTreeMap<Root, PathBuf>,
    /// A bundle's or an example's files, and an editor's unsaved ones.
    pub(crate) held: BTreeMap<Address, Arc<[u8]>>,
    /// What messages put before the name of a file that is not on disk.
    pub(crate) prefix: String,
    pub(crate) libraries: usize,
}

impl Files {
    /// Where a file is on disk, unless it is bundled.
    pub fn path(&self, address: &Address) -> Option<PathBuf> {
        let parts = address.path.split('/').filter(|part| !part.is_empty());
        Some(parts.fold(self.folders.get(&address.root)?.clone(), |path, part| path.join(part)))
    }

    /// Each address that a file on disk has: one for each root that it lies within.
    pub fn addresses(&self, path: &Path) -> impl Iterator<Item = Address> + use<'_> {
        let path = disk::real(path);
        self.folders.iter().filter_map(move |(&root, folder)| {
            let parts = path.strip_prefix(folder).ok()?.components().map(|part| match part {
                Component::Normal(name) => name.to_str(),
                _ => None,
            });
            Some(Address::new(root, parts.collect::<Option<Vec<_>>>()?.join("/")))
        })
    }

    /// Reads `text` in place of what a file holds on disk. The file need not exist.
    pub fn overlay(&mut self, path: &Path, text: &str) {
        for address in self.addresses(path).collect::<Vec<_>>() {
            self.held.insert(address, text.as_bytes().into());
        }
    }

    /// The same by address, which serves for the files of an example or a bundle too.
    pub fn hold(&mut self, address: Address, text: &str) {
        if let Some(path) = self.path(&address) {
            self.overlay(&path, text);
        }
        self.held.insert(address, text.as_bytes().into());
    }

    /// The folders that files may be read from.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.folders.values().map(PathBuf::as_path)
    }

    fn read_from_disk(&self, address: &Address) -> io::Result<Vec<u8>> {
        let path = dunce::canonicalize(self.path(address).ok_or(ErrorKind::NotFound)?)?;
        if !self.folders.get(&address.root).is_some_and(|folder| path.starts_with(folder)) {
            return Err(io::Error::other("it is a link that leads out of its folder"));
        }
        disk::read(&path, limits::FILE_BYTES)
    }
}

impl World for Files {
    fn read(&self, address: &Address) -> io::Result<Cow<'_, [u8]>> {
        if let Some(bytes) = self.held.get(address) {
            return Ok(Cow::Borrowed(bytes));
        }
        if address.root == Root::Bundled {
            let found = sabretache_supplements::files().into_iter().find(|(path, _)| *path == address.path);
            return Ok(Cow::Borrowed(found.ok_or(ErrorKind::NotFound)?.1.as_bytes()));
        }
        self.read_from_disk(address)
            .map(Cow::Owned)
            .map_err(|error| io::Error::new(error.kind(), disk::reason(&error)))
    }

    fn name(&self, address: &Address) -> String {
        match self.path(address) {
            Some(path) => disk::shown(&path),
            None if address.root == Root::Bundled => address.path.clone(),
            None => format!("{}{}", self.prefix, address.path),
        }
    }

    fn nearest(&self, missing: &Address) -> Option<String> {
        let path = disk::real(&self.path(missing)?);
        path.starts_with(self.folders.get(&missing.root)?).then(|| disk::neighbour(&path))?
    }

    fn libraries(&self) -> usize {
        self.libraries
    }

    fn bundled(&self) -> Vec<(&str, &str)> {
        let held = self.held.iter().filter(|(address, _)| address.root == Root::Bundled);
        let mut files: Vec<(&str, &str)> =
            held.filter_map(|(address, bytes)| Some((&*address.path, str::from_utf8(bytes).ok()?))).collect();
        let is_held = |path: &str| self.held.contains_key(&Address::new(Root::Bundled, path));
        files.extend(sabretache_supplements::files().into_iter().filter(|(path, _)| !is_held(path)));
        files
    }
}
