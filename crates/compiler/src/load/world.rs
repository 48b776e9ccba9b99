//! The compiler's only window on the outside.

use std::borrow::Cow;
use std::io;

use sabretache_source::Diagnostic;

use super::{Package, Supplement};

/// A folder that files may be read from, and that no path can climb out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Root {
    /// The folder of the scenario, or of the `sabre.toml` above it.
    Scenario,
    /// The supplements that come with Sabretache, a folder each.
    Bundled,
    /// The folder of a file of house rules that is loaded on top.
    With(usize),
    /// A folder of supplements that `sabre.toml` names.
    Library(usize),
    /// The packages in use, a folder each. No path can climb out of one of those either.
    Package,
}

/// A file, by a path with `/` between its parts and no `.` or `..` among them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub root: Root,
    pub path: String,
}

impl Address {
    pub fn new(root: Root, path: impl Into<String>) -> Address {
        Address { root, path: path.into() }
    }

    /// The file that a path written in this one names, unless that would lie outside the root.
    pub fn beside(&self, relative: &str) -> Option<Address> {
        if relative.starts_with(['/', '\\']) || relative.contains([':', '\0']) {
            return None;
        }
        let mut parts: Vec<&str> = self.path.split('/').collect();
        parts.pop();
        for part in relative.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." if self.root == Root::Package && parts.len() <= 1 => return None,
                ".." => _ = parts.pop()?,
                name => parts.push(name),
            }
        }
        Some(Address::new(self.root, parts.join("/")))
    }

    /// The folder that a file is in.
    pub fn folder(&self) -> Address {
        Address::new(self.root, self.path.rsplit_once('/').map_or("", |(folder, _)| folder))
    }

    /// Its path from a folder that it is in or below.
    pub fn within(&self, folder: &Address) -> Option<&str> {
        let rest = self.path.strip_prefix(&folder.path).filter(|_| self.root == folder.root)?;
        if folder.path.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
    }

    /// The name of the package that it is in.
    pub fn package(&self) -> Option<&str> {
        self.path.split('/').next().filter(|_| self.root == Root::Package)
    }
}

pub trait World {
    /// A file's bytes. There is no need to read on past [`sabretache_source::limits::FILE_BYTES`] and one more.
    fn read(&self, address: &Address) -> io::Result<Cow<'_, [u8]>>;

    /// What messages call a file, or with an empty path a root.
    fn name(&self, address: &Address) -> String;

    /// The name of the file in the same folder that a missing one was most likely meant to be.
    fn nearest(&self, _missing: &Address) -> Option<String> {
        None
    }

    /// How many [`Root::Library`] folders there are.
    fn libraries(&self) -> usize;

    /// Supplements whose places are settled already, as a bundle's are.
    fn supplements(&self) -> &[Supplement] {
        &[]
    }

    /// Opens a file as a package, if there is such a file.
    fn package(&self, _file: &Address) -> Option<Result<Package, Diagnostic>> {
        None
    }

    /// Each package of a supplement in some folders, and what is wrong with each other file that is named as one.
    fn packages(&self, _name: &str, _folders: &[Address]) -> Vec<Result<Package, Diagnostic>> {
        Vec::new()
    }

    /// The path and text of every file under [`Root::Bundled`].
    fn bundled(&self) -> Vec<(&str, &str)>;

    /// What [`sabretache_syntax::store`] made of a file with just these bytes, if that is to hand.
    fn stored_tree(&self, _source: &[u8]) -> Option<&'static [u8]> {
        None
    }
}

/// What to compile.
#[derive(Clone, Debug)]
pub struct Request {
    pub file: Address,
    /// Files of house rules to load on top.
    pub with: Vec<Address>,
    /// Source text to load after those, as if it were one more such file.
    pub extra: Option<String>,
    /// Each as `Name` or `Name { option: value }`.
    pub switches: Vec<String>,
    pub no_switches: Vec<String>,
    /// Expressions to compile as the program's `queries`.
    pub queries: Vec<String>,
    pub probe: Option<Probe>,
}

/// Rules of our own that watch the game in order to answer a question. A program that has them has its facts too.
#[derive(Clone, Debug)]
pub struct Probe {
    pub source: String,
    /// Whether its replacements lie beneath those of house rules, as a supplement's do, and not on top of all.
    pub is_beneath: bool,
    /// Whether it counts as bundled, and so cannot see an author's names.
    pub is_bundled: bool,
    /// Whether to leave out the bundled code that neither it nor set-up can come to. No turn can then be played
    /// unless it calls for one, and errors are explained less well.
    pub is_partial: bool,
}

impl Request {
    pub fn new(file: Address) -> Request {
        let (with, extra, switches, no_switches, queries, probe) = Default::default();
        Request { file, with, extra, switches, no_switches, queries, probe }
    }
}
