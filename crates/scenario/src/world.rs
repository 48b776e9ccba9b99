//! The compiler's [`World`]: folders on disk, and files in memory that take their place.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use sabretache_compiler::{Address, Package, Root, Supplement, World};
use sabretache_source::{Diagnostic, limits};

use crate::file_system::stray_link;
use crate::{Fs, paths, reason};

/// Everything that one scenario may read.
#[derive(Clone, Debug, Default)]
pub struct Files {
    pub(crate) fs: Fs,
    /// What is on disk, with no links in its path: whole roots, and single supplements at the top of one.
    pub(crate) folders: BTreeMap<Address, PathBuf>,
    /// A bundle's or an example's files, and an editor's unsaved ones.
    pub(crate) held: BTreeMap<Address, Arc<[u8]>>,
    /// What messages put before the name of a file that is not on disk.
    pub(crate) prefix: String,
    pub(crate) libraries: usize,
    pub(crate) supplements: Vec<Supplement>,
}

impl Files {
    /// Where a file is on disk, unless it is bundled.
    pub fn path(&self, address: &Address) -> Option<PathBuf> {
        let (folder, rest) = self.folder_of(address)?;
        paths::joined(folder, rest)
    }

    /// The folder on disk that a file must lie within, and its path from there.
    fn folder_of<'a>(&self, address: &'a Address) -> Option<(&Path, &'a str)> {
        let find = |(top, rest)| Some((&**self.folders.get(&Address::new(address.root, top))?, rest));
        address.path.split_once('/').and_then(find).or_else(|| find(("", &address.path)))
    }

    /// Each address that a file on disk has: one for each root that it lies within.
    pub fn addresses(&self, path: &Path) -> impl Iterator<Item = Address> + use<'_> {
        let path = self.fs.real(path);
        self.folders.iter().filter_map(move |(top, folder)| {
            let parts = path.strip_prefix(folder).ok()?.components().map(|part| match part {
                Component::Normal(name) => name.to_str(),
                _ => None,
            });
            let parts = (!top.path.is_empty()).then_some(Some(&*top.path)).into_iter().chain(parts);
            Some(Address::new(top.root, parts.collect::<Option<Vec<_>>>()?.join("/")))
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

    pub(crate) fn read_from_disk(&self, address: &Address, limit: usize) -> io::Result<Vec<u8>> {
        let (folder, rest) = self.folder_of(address).ok_or(ErrorKind::NotFound)?;
        let path = paths::joined(folder, rest).ok_or(io::Error::other("that is the name of a device"))?;
        match self.fs.resolve(&path)? {
            path if path.starts_with(folder) => self.fs.read(&path, limit),
            _ => Err(stray_link()),
        }
    }
}

impl World for Files {
    fn read(&self, address: &Address) -> io::Result<Cow<'_, [u8]>> {
        if let Some(bytes) = self.held.get(address) {
            return Ok(Cow::Borrowed(bytes));
        }
        if address.root == Root::Bundled && self.folder_of(address).is_none() {
            let text = sabretache_supplements::text(&address.path).ok_or(ErrorKind::NotFound)?;
            return Ok(Cow::Borrowed(text.as_bytes()));
        }
        // A copy that has taken a bundled supplement's place is not to be loaded a second time.
        let top = Address::new(Root::Bundled, address.path.split('/').next().unwrap_or_default());
        if matches!(address.root, Root::Library(_)) && self.folders.contains_key(&top) {
            return Err(ErrorKind::NotFound.into());
        }
        self.read_from_disk(address, limits::FILE_BYTES)
            .map(Cow::Owned)
            .map_err(|error| io::Error::new(error.kind(), reason(&error)))
    }

    fn name(&self, address: &Address) -> String {
        match self.path(address) {
            Some(path) => self.fs.shown(&path),
            None if address.root == Root::Bundled => address.path.clone(),
            None => match self.folders.iter().find(|(top, _)| top.root == address.root) {
                Some((_, folder)) if address.path.is_empty() => self.fs.shown(folder),
                _ => format!("{}{}", self.prefix, address.path),
            },
        }
    }

    fn nearest(&self, missing: &Address) -> Option<String> {
        let (folder, rest) = self.folder_of(missing)?;
        self.fs.neighbour(&self.fs.within(folder, rest)?)
    }

    fn stored_tree(&self, source: &[u8]) -> Option<&'static [u8]> {
        sabretache_supplements::stored_tree(source)
    }

    fn libraries(&self) -> usize {
        self.libraries
    }

    fn supplements(&self) -> &[Supplement] {
        &self.supplements
    }

    fn package(&self, file: &Address) -> Option<Result<Package, Diagnostic>> {
        self.open_package(file)
    }

    fn packages(&self, name: &str, folders: &[Address]) -> Vec<Result<Package, Diagnostic>> {
        self.find_packages(name, folders)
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
