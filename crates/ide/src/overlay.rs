//! Texts that have not been saved.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io;

use sabretache_compiler::{Address, Package, Supplement, World};
use sabretache_source::Diagnostic;

/// A world in which some files read as an editor has them.
pub struct Overlay<'a> {
    below: &'a dyn World,
    texts: HashMap<Address, Cow<'a, str>>,
}

impl<'a> Overlay<'a> {
    pub fn new(below: &'a dyn World) -> Overlay<'a> {
        Overlay { below, texts: HashMap::new() }
    }

    pub fn set(&mut self, address: Address, text: impl Into<Cow<'a, str>>) {
        self.texts.insert(address, text.into());
    }
}

impl World for Overlay<'_> {
    fn read(&self, address: &Address) -> io::Result<Cow<'_, [u8]>> {
        match self.texts.get(address) {
            Some(text) => Ok(Cow::Borrowed(text.as_bytes())),
            None => self.below.read(address),
        }
    }

    fn name(&self, address: &Address) -> String {
        self.below.name(address)
    }

    fn stored_tree(&self, source: &[u8]) -> Option<&'static [u8]> {
        self.below.stored_tree(source)
    }

    fn libraries(&self) -> usize {
        self.below.libraries()
    }

    fn supplements(&self) -> &[Supplement] {
        self.below.supplements()
    }

    fn package(&self, file: &Address) -> Option<Result<Package, Diagnostic>> {
        self.below.package(file)
    }

    fn packages(&self, name: &str, folders: &[Address]) -> Vec<Result<Package, Diagnostic>> {
        self.below.packages(name, folders)
    }

    fn bundled(&self) -> Vec<(&str, &str)> {
        self.below.bundled()
    }
}

/// A file's decoded text.
pub(crate) fn text_of(world: &dyn World, address: &Address) -> Option<String> {
    Some(sabretache_syntax::decode(&world.read(address).ok()?, Default::default()).0)
}
