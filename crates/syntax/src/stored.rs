//! A tree as bytes, which are many times quicker to read than its source is to parse. The bytes are
//! good only for the build that made them.

use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;

use sabretache_source::FileId;
use serde::de::DeserializeOwned;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ast::{Block, File, Name, RuleBody, StatementKind};
use crate::{decode, parse};

/// The tree of a file that has no fault, and that is its own decoded text.
pub fn store(source: &[u8]) -> Option<Vec<u8>> {
    let (text, faults) = decode(source, FileId(0));
    let (tree, more) = parse(&text, FileId(0));
    let is_clean = faults.is_empty() && more.is_empty() && text.as_bytes() == source;
    postcard::to_allocvec(&tree).ok().filter(|_| is_clean)
}

/// The tree that [`store`] was given, as if it had been parsed as this file.
pub fn restore(stored: &[u8], file: FileId) -> Option<File> {
    file.restoring(|| postcard::from_bytes(stored).ok())
}

/// A part of a tree. One that was stored is restored only when it is first looked at.
#[derive(Clone)]
pub struct Lazy<T> {
    part: OnceLock<Box<T>>,
    stored: Box<[u8]>,
    file: FileId,
}

impl<T> From<T> for Lazy<T> {
    fn from(part: T) -> Lazy<T> {
        Lazy { part: Box::new(part).into(), stored: Box::default(), file: FileId(0) }
    }
}

impl<T: DeserializeOwned + Default> Deref for Lazy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.part
            .get_or_init(|| self.file.restoring(|| postcard::from_bytes(&self.stored)).unwrap_or_default())
    }
}

impl<T: DeserializeOwned + Default + PartialEq> PartialEq for Lazy<T> {
    fn eq(&self, other: &Lazy<T>) -> bool {
        **self == **other
    }
}

impl<T: DeserializeOwned + Default + fmt::Debug> fmt::Debug for Lazy<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        T::fmt(self, formatter)
    }
}

impl<T: DeserializeOwned + Default + Serialize> Serialize for Lazy<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        postcard::to_allocvec(&**self).map_err(S::Error::custom)?.serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for Lazy<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Lazy<T>, D::Error> {
        let stored = <&[u8]>::deserialize(deserializer)?.into();
        Ok(Lazy { part: OnceLock::new(), stored, file: FileId::being_restored() })
    }
}

/// A rule's body, and what is asked of every one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LazyBody {
    /// Whether it is a block in which no `return` has a value.
    pub gives_nothing: bool,
    body: Lazy<RuleBody>,
}

impl From<RuleBody> for LazyBody {
    fn from(body: RuleBody) -> LazyBody {
        let gives_a_value = |step: &StatementKind| matches!(step, StatementKind::Return(Some(_)));
        let gives_nothing = matches!(&body, RuleBody::Block(block) if !block.any_step(&gives_a_value));
        LazyBody { gives_nothing, body: body.into() }
    }
}

impl Deref for LazyBody {
    type Target = RuleBody;

    fn deref(&self) -> &RuleBody {
        &self.body
    }
}

impl fmt::Debug for LazyBody {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.body.fmt(formatter)
    }
}

impl Default for RuleBody {
    fn default() -> RuleBody {
        RuleBody::Block(Block::default())
    }
}

/// Most names are their own keys, which are then left out.
impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Name { text, key, quoted, span } = self;
        (text, Some(key).filter(|&key| key != text), quoted, span).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
        let (text, key, quoted, span): (&str, Option<&str>, _, _) = Deserialize::deserialize(deserializer)?;
        Ok(Name { text: text.to_owned(), key: key.unwrap_or(text).to_owned(), quoted, span })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clean_file_is_stored() {
        assert!(store(b"card \"A\"\n").is_some());
        assert!(store(b"card \"A\" {\n").is_none());
        assert!(store(b"card \"A\"\r\n").is_none());
    }
}
