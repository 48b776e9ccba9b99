//! A tree as bytes, which are many times quicker to read than its source is to parse. The bytes are
//! good only for the build that made them.

use sabretache_source::FileId;

use crate::ast::File;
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
