//! The grammar of the Sabre language, and the parser that pest derives from it.

/// Reads one entry, as the scanner of `sabretache-syntax` spells it out.
#[derive(pest_derive::Parser)]
#[grammar = "../sabre.pest"]
pub struct Grammar;

/// The words that can never be names, in alphabetical order.
pub const RESERVED: [&str; 14] =
    ["and", "else", "for", "if", "in", "is", "let", "no", "none", "not", "or", "then", "where", "yes"];

/// The words that mean something in certain places and are names elsewhere, in alphabetical order.
#[rustfmt::skip]
pub const CONTEXTUAL: &[&str] = &[
    "a", "add", "advise", "all", "allows", "amend", "an", "as", "asking", "bag", "because", "before", "break",
    "by", "cancel", "centimeters", "centimetres", "choose", "cm", "continue", "discard", "do", "drop", "end",
    "event", "every", "excludes", "expect", "feet", "foot", "forbid", "formula", "from", "ft", "gives", "inch",
    "inches", "later", "list", "millimeters", "millimetres", "mm", "mod", "move", "needs", "of", "offer", "on",
    "option", "peek", "per", "pile", "prefer", "property", "raise", "record", "remove", "repeat", "replace",
    "return", "reveal", "rule", "say", "shuffle", "start", "stop", "switch", "times", "to", "track", "up", "use",
    "version", "when", "while", "words", "x",
];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_lists_hold_exactly_the_words_of_the_grammar() {
        let rules = include_str!("../sabre.pest").lines().filter(|line| !line.starts_with("//"));
        let literals = rules.flat_map(|line| line.split('"').skip(1).step_by(2));
        let words: BTreeSet<&str> = literals
            .flat_map(str::split_whitespace)
            .filter(|word| word.starts_with(char::is_lowercase))
            .collect();
        assert_eq!(words, RESERVED.iter().chain(CONTEXTUAL).copied().collect());
        assert!(RESERVED.is_sorted() && CONTEXTUAL.is_sorted());
    }
}
