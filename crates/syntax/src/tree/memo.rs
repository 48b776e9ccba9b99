//! Remembers what the grammar made of each entry. Once names and numbers are left out, most entries of a
//! file are spelt like an earlier one.

use std::cell::RefCell;

use pest::Parser;
use pest::error::Error;
use rustc_hash::FxHashMap;
use sabretache_grammar::{Grammar, Rule};
use typed_arena::Arena;

use super::Pair;

/// Longer entries seldom repeat.
const LONGEST: usize = 200;
/// The most entries to remember, so that a huge file does not keep every parse.
const MOST: usize = 4_096;

/// A way to run the grammar. As a trait object, it hides how long the remembered entries live.
pub(crate) trait Parse {
    fn parse<'s>(&'s self, start: Rule, spelt: &'s str) -> Result<Option<Pair<'s>>, Box<Error<Rule>>>;
}

struct Memo<'a> {
    spellings: &'a Arena<String>,
    parsed: RefCell<FxHashMap<&'a str, (Rule, Option<Pair<'a>>)>>,
}

/// Lends `read` a parser that remembers.
pub(crate) fn remembering<T>(read: impl FnOnce(&dyn Parse) -> T) -> T {
    let spellings = Arena::new();
    read(&Memo { spellings: &spellings, parsed: RefCell::default() })
}

impl Parse for Memo<'_> {
    fn parse<'s>(&'s self, start: Rule, spelt: &'s str) -> Result<Option<Pair<'s>>, Box<Error<Rule>>> {
        let mut parsed = self.parsed.borrow_mut();
        match parsed.get(spelt) {
            Some((rule, pair)) if *rule == start => Ok(pair.clone()),
            None if spelt.len() <= LONGEST && parsed.len() < MOST => {
                let spelt = self.spellings.alloc(spelt.to_owned()).as_str();
                let pair = Grammar::parse(start, spelt)?.next();
                parsed.insert(spelt, (start, pair.clone()));
                Ok(pair)
            }
            _ => Ok(Grammar::parse(start, spelt)?.next()),
        }
    }
}
