//! The tests of reading and formatting, in one binary.

mod decoding;
mod faults;
mod formatting;
mod limits;
mod properties;
mod trees;

use sabretache_source::{Diagnostic, FileId};
use sabretache_syntax::{ast, parse};

const FILE: FileId = FileId(0);

const SAMPLES: [&str; 7] = [
    include_str!("samples/armies.sabre"),
    include_str!("samples/club-cards.sabre"),
    include_str!("samples/every-form.sabre"),
    include_str!("samples/practice-field.sabre"),
    include_str!("samples/scenario.sabre"),
    include_str!("samples/smallest.sabre"),
    include_str!("samples/worked-examples.sabre"),
];

#[track_caller]
fn items(text: &str) -> Vec<ast::Item> {
    let (file, faults) = parse(text, FILE);
    assert_eq!(faults, [], "in {text}");
    file.items
}

/// A file's tree with its places left out, so that two spellings can be compared.
#[track_caller]
fn shape(text: &str) -> String {
    let tree = format!("{:?}", items(text));
    let mut parts = tree.split("Span {");
    let first = parts.next().unwrap();
    parts.fold(first.to_owned(), |shape, part| shape + part.split_once('}').unwrap().1)
}

fn codes(faults: &[Diagnostic]) -> Vec<&str> {
    faults.iter().map(|fault| fault.code.as_str()).collect()
}
