//! Mutates source a token or a line at a time, so that most mutants get past the parser.

use std::sync::LazyLock;

use fastrand::Rng;
use sabretache_syntax::{Token, TokenKind, tokens};

/// Where new words and lines come from.
static DONOR: LazyLock<(String, Vec<Token>)> = LazyLock::new(|| {
    let base = sabretache_supplements::files().into_iter().filter(|(path, _)| path.starts_with("base/"));
    let others = [include_str!("../../tests/frozen/every-form.sabre"), include_str!("../seeds/table.sabre")];
    let text: String = base.map(|(_, text)| text).chain(others).collect();
    let tokens = tokens(&text);
    (text, tokens)
});

#[rustfmt::skip]
const EXTREMES: &[&str] = &[
    "0", "-1", "none", "[]", "[none]", "\"\"", "1/3", "0\"", "-1\"", "d1", "1000d1000", "3..1", "[0, 0]", "65536",
    "2147483647", "-2147483648", "9223372036854775807", "(-9223372036854775807 - 1)", "80000\"", "0.000000001",
];

pub fn mutate(text: &str, random: &mut Rng) -> Option<String> {
    let own = tokens(text);
    let (donor, theirs) = if random.bool() { (text, &own) } else { (&*DONOR.0, &DONOR.1) };
    let (old, new) = (random.choice(&own)?, random.choice(theirs)?);
    let is_value =
        |token: &&Token| matches!(token.kind, TokenKind::Name | TokenKind::Number | TokenKind::Text);
    let value = (0..8).filter_map(|_| random.choice(&own)).find(is_value).unwrap_or(old);
    let (gone, put) = match random.u8(..10) {
        0..3 => {
            let alike = (0..50).filter_map(|_| random.choice(theirs)).find(|new| new.kind == old.kind)?;
            (old.range.clone(), &donor[alike.range.clone()])
        }
        3..6 => {
            let other = (0..8).filter_map(|_| random.choice(theirs)).find(is_value)?;
            (value.range.clone(), &donor[other.range.clone()])
        }
        6 | 7 => (value.range.clone(), *random.choice(EXTREMES)?),
        8 => (line(text, old), ""),
        _ => (line(text, old).start..line(text, old).start, &donor[line(donor, new)]),
    };
    Some([&text[..gone.start], put, &text[gone.end..]].concat())
}

/// The line that a token starts on.
fn line(text: &str, token: &Token) -> std::ops::Range<usize> {
    let at = token.range.start;
    text[..at].rfind('\n').map_or(0, |end| end + 1)
        ..text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}
