//! Formatting keeps the tree and every comment, and a second formatting changes nothing.

#![no_main]

use sabretache_source::{Diagnostic, FileId};
use sabretache_syntax::{decode, format, parse};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, _) = decode(bytes, FileId(0));
    let Ok(tidy) = format(&text, FileId(0)) else { return };
    if tidy != text {
        assert_eq!(meaning(&tidy), meaning(&text), "the meaning has changed");
        let (saved, _) = decode(tidy.as_bytes(), FileId(0));
        assert_eq!(format(&saved, FileId(0)).as_ref(), Ok(&tidy), "it is not idempotent");
    }
});

/// A file's tree, which holds every token that matters, without its places. And its comments.
fn meaning(text: &str) -> (String, Vec<&str>) {
    let (file, faults) = parse(text, FileId(0));
    assert!(!faults.iter().any(Diagnostic::is_error), "formatting has made a fault: {faults:?}");
    let tree = format!("{:?}", file.items);
    let parts = tree.split("Span { file: ").map(|part| part.split_once('}').map_or(part, |(_, rest)| rest));
    (parts.collect(), file.comments.iter().map(|span| text[span.range()].trim_end()).collect())
}
