//! Supplements that come in one file. The [`World`] opens one, and its files are then the project's own.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use super::{Address, Project, Root, World};

#[derive(Debug)]
pub struct Package {
    /// The supplement that it is for. Its addresses are under [`Root::Package`], and start with this.
    pub name: String,
    /// The file that it was read from.
    pub file: Address,
    pub main: Address,
    pub files: BTreeMap<Address, Arc<[u8]>>,
    /// What its own `use` lines mean.
    pub supplements: Vec<Supplement>,
    /// The same for two copies of one package.
    pub checksum: String,
    /// The release that built it, if that is a later one than this.
    pub later_release: Option<String>,
}

/// Where a supplement that is not bundled was found, so that it can be found again inside a bundle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Supplement {
    /// As [`supplement_key`] gives it.
    pub name: String,
    pub main: Address,
    /// The package's file, if that is what the `use` named.
    pub named: Option<Address>,
}

/// The form in which the names of supplements are compared, which is also a folder's usual name.
pub fn supplement_key(name: &str) -> String {
    sabretache_source::fold(name).replace(' ', "-")
}

impl Project {
    /// The package that a file is read from.
    pub fn package_of(&self, address: &Address) -> Option<&Package> {
        package_of(&self.packages, address)
    }

    /// The world that it was loaded from, with the files of its packages.
    pub fn with_packages<'a>(&self, below: &'a dyn World) -> impl World + use<'a> {
        WithPackages { packages: self.packages.clone(), below }
    }
}

fn package_of<'a>(packages: &'a [Arc<Package>], address: &Address) -> Option<&'a Package> {
    let name = address.package()?;
    packages.iter().map(|package| &**package).find(|package| package.name == name)
}

struct WithPackages<'a> {
    packages: Vec<Arc<Package>>,
    below: &'a dyn World,
}

impl World for WithPackages<'_> {
    fn read(&self, address: &Address) -> io::Result<Cow<'_, [u8]>> {
        match package_of(&self.packages, address) {
            Some(package) => Ok(Cow::Borrowed(package.files.get(address).ok_or(ErrorKind::NotFound)?)),
            None => self.below.read(address),
        }
    }

    /// A package is spoken of as if it were the supplement's folder.
    fn name(&self, address: &Address) -> String {
        let Some(package) = package_of(&self.packages, address) else { return self.below.name(address) };
        let homes = [package.main.folder(), Address::new(Root::Package, &package.name)];
        let within = homes.iter().find_map(|home| address.within(home));
        format!("{}/{}", self.below.name(&package.file), within.unwrap_or_default())
    }

    fn nearest(&self, missing: &Address) -> Option<String> {
        self.below.nearest(missing)
    }

    fn libraries(&self) -> usize {
        self.below.libraries()
    }

    fn bundled(&self) -> Vec<(&str, &str)> {
        self.below.bundled()
    }
}
