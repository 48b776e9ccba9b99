//! Which line ends do not end an entry.

use super::{Kind, Token, spelling};

/// Removes blank lines, and each line end after which the line goes on.
pub(crate) fn join(tokens: &mut Vec<Token>) {
    let mut kept = 0;
    for at in 0..tokens.len() {
        let (before, after) = (&tokens[..kept], &tokens[at + 1..]);
        let is_needless = || before.is_empty() || spelling(after, 0) == "\n" || goes_on(before, after);
        if tokens[at].kind != Kind::Newline || !is_needless() {
            tokens[kept] = tokens[at];
            kept += 1;
        }
    }
    tokens.truncate(kept);
}

/// Whether the line that ends `before` goes on with the one that starts `after`.
fn goes_on(before: &[Token], after: &[Token]) -> bool {
    let (Some(last), Some(next)) = (before.last(), after.first()) else { return false };
    if last.is("{") || next.is("}") || next.is("let") || spelling(after, 1) == ":" {
        return false;
    }
    wants_more(before, next) || carries_on(after)
}

fn wants_more(line: &[Token], next: &Token) -> bool {
    match line {
        [.., word, value, last] if last.is("mod") => {
            value.ends_value() && !matches!(word.spelling, "\n" | "{")
        }
        [.., last] if last.is(":") => next.indent > last.indent,
        // `6 in` is more likely to be meant as inches.
        [.., number, last] if number.kind == Kind::Number && last.is("in") => false,
        [.., last] => {
            last.is_assignment()
                || matches!(
                    last.spelling,
                    "+" | "-" | "*" | "/" | ".." | "==" | "!=" | "<" | "<=" | ">" | ">="
                )
                || matches!(last.spelling, "and" | "or" | "not" | "in" | "is" | "then" | "else" | "where")
        }
        [] => false,
    }
}

fn carries_on(line: &[Token]) -> bool {
    match line {
        [first, ..] if matches!(first.spelling, "{" | "else" | "and" | "or" | "then" | "where") => true,
        [first, second, ..] if matches!(first.spelling, "when" | "because" | "by" | "prefer" | "asking") => {
            let is_name = second.is_assignment()
                || matches!(second.spelling, "." | "\n" | "}" | ",")
                || matches!(second.spelling, "(" | "[") && first.touches(second);
            !is_name
        }
        _ => false,
    }
}
