//! Cuts a file or a block into its entries, at line ends and commas.

use super::{Kind, Token, outermost, spelling};

/// What a file or a pair of braces holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Items,
    Statements,
    /// The choices of an `offer`.
    Arms,
    /// The fields of a `record`.
    Fields,
    Expression,
}

/// The tokens of each entry. None is empty.
pub(crate) fn entries(mut tokens: &[Token], place: Place) -> impl Iterator<Item = &[Token]> {
    std::iter::from_fn(move || {
        tokens = &tokens[tokens.iter().position(|token| !is_separator(token))?..];
        let mut end = part(tokens).len();
        let lists = spelling(tokens, end) == "," && takes_list(&tokens[..end], place);
        while spelling(tokens, end) == "," {
            let start = end + 1 + usize::from(spelling(tokens, end + 1) == "\n");
            let next = part(&tokens[start..]);
            let is_one_number = splits_number(tokens, end) && (end == 1 || !starts_item(next));
            let is_listed = lists && !starts_item(next)
                || place == Place::Statements
                    && spelling(tokens, 1) == ":"
                    && matches!(next, [alias] if alias.is("TEXT"));
            if next.is_empty() || !(is_one_number || is_listed) {
                break;
            }
            end = start + next.len();
        }
        let (entry, rest) = tokens.split_at(end);
        tokens = rest;
        Some(entry)
    })
}

/// Whether the comma at `at` stands between digits, as in `1,500`.
pub(crate) fn splits_number(tokens: &[Token], at: usize) -> bool {
    matches!(&tokens[at.saturating_sub(1)..], [before, comma, after, ..]
        if before.is("WHOLE") && after.kind == Kind::Number && before.touches(comma) && comma.touches(after))
}

fn is_separator(token: &Token) -> bool {
    token.kind == Kind::Newline || token.is(",")
}

/// The tokens up to the next comma or line end.
fn part(tokens: &[Token]) -> &[Token] {
    &tokens[..outermost(tokens).find(|(_, token)| is_separator(token)).map_or(tokens.len(), |(at, _)| at)]
}

fn takes_list(entry: &[Token], place: Place) -> bool {
    match place {
        // Only keys and a few others can, but one fault is enough for `tags a, b` or `3 "Pikes", "Scouts"`.
        Place::Items => !outermost(entry).last().is_some_and(|(_, last)| last.is("{")),
        _ => outermost(entry).any(|(_, token)| token.kind == Kind::Bad),
    }
}

/// Whether what follows a comma is a key, a count, a block or a declaration, and so not one more value.
fn starts_item(part: &[Token]) -> bool {
    if outermost(part).any(|(_, token)| matches!(token.spelling, ":" | "{")) {
        return true;
    }
    let unsigned = &part[usize::from(matches!(spelling(part, 0), "+" | "-"))..];
    let mut tokens = outermost(unsigned).map(|(_, token)| token);
    let (Some(first), Some(second)) = (tokens.next(), tokens.next()) else { return false };
    match (first.spelling, second.spelling) {
        ("allows" | "forbid", "[") => true,
        (_, "=") => first.kind == Kind::Word,
        ("WHOLE" | "(", "*") => tokens.next().is_some_and(|name| name.is("TEXT")),
        ("choose", _) | (_, "mod" | "when" | "because") => false,
        // `6 foot` is a count of a troop.
        (_, unit) if first.kind == Kind::Number && is_measure(unit) => unit == "foot",
        _ => (first.is_value() || first.is("(")) && second.is_value(),
    }
}

pub(crate) fn is_measure(word: &str) -> bool {
    matches!(word, "inch" | "inches" | "foot" | "feet" | "ft" | "cm" | "mm")
        || word.starts_with("centi")
        || word.starts_with("milli")
}
