//! A tree as bytes, which are many times quicker to read than its source is to parse. The bytes are
//! good only for the build that made them.

use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;

use sabretache_source::FileId;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ast::{Block, File, RuleBody, StatementKind};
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

/// A rule's body. One that was stored is restored only when it is first looked at.
#[derive(Clone)]
pub struct LazyBody {
    /// Whether it is a block in which no `return` has a value.
    pub gives_nothing: bool,
    body: OnceLock<Box<RuleBody>>,
    stored: Box<[u8]>,
    file: FileId,
}

impl From<RuleBody> for LazyBody {
    fn from(body: RuleBody) -> LazyBody {
        let gives_a_value = |step: &StatementKind| matches!(step, StatementKind::Return(Some(_)));
        let gives_nothing = matches!(&body, RuleBody::Block(block) if !block.any_step(&gives_a_value));
        LazyBody { gives_nothing, body: Box::new(body).into(), stored: Box::default(), file: FileId(0) }
    }
}

impl Deref for LazyBody {
    type Target = RuleBody;

    fn deref(&self) -> &RuleBody {
        self.body.get_or_init(|| {
            let restored = self.file.restoring(|| postcard::from_bytes(&self.stored));
            Box::new(restored.unwrap_or(RuleBody::Block(Block::default())))
        })
    }
}

impl PartialEq for LazyBody {
    fn eq(&self, other: &LazyBody) -> bool {
        **self == **other
    }
}

impl fmt::Debug for LazyBody {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        RuleBody::fmt(self, formatter)
    }
}

impl Serialize for LazyBody {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = postcard::to_allocvec(&**self).map_err(S::Error::custom)?;
        (self.gives_nothing, stored).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for LazyBody {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<LazyBody, D::Error> {
        let (gives_nothing, stored): (bool, &[u8]) = Deserialize::deserialize(deserializer)?;
        Ok(LazyBody {
            gives_nothing,
            body: OnceLock::new(),
            stored: stored.into(),
            file: FileId::being_restored(),
        })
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
