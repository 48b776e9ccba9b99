//! What a text, a number or a die stands for.

use std::ops::Range;

use sabretache_grammar::RESERVED;

use crate::scan::quotes::{hole_end, is_quote};

/// Any text as a Sabre literal that reads back as exactly that text.
pub fn quote(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            '{' | '}' => literal.extend([c, c]),
            '\n' => literal.push_str("\\n"),
            c if c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}') => {
                literal.extend(c.escape_unicode())
            }
            c => literal.push(c),
        }
    }
    literal + "\""
}

/// A name as a value: bare if it is one plain word, as people write `eager`.
pub fn name_as_value(name: &str) -> String {
    let bare = name.to_ascii_lowercase();
    let is_plain = !bare.is_empty()
        && bare.bytes().all(|byte| byte.is_ascii_lowercase())
        && !RESERVED.contains(&bare.as_str());
    if is_plain { bare } else { quote(name) }
}

/// A part of a text. Places are offsets in the file.
pub(crate) enum Piece {
    Plain(String),
    /// What stands between `{` and `}`.
    Hole(Range<usize>),
    /// A `{` that nothing closes.
    Unclosed(usize),
}

/// What stands between the quotes of a literal with so many `quotes` at each end.
pub(crate) fn inside(source: &str, literal: Range<usize>, quotes: usize) -> Range<usize> {
    let text = &source[literal.clone()];
    let opening: usize = text.chars().take(quotes).map(char::len_utf8).sum();
    let closing: usize = text.chars().rev().take(quotes).map(char::len_utf8).sum();
    literal.start + opening..literal.end - closing
}

/// A quoted name, in which nothing is filled in.
pub(crate) fn name(inside: &str) -> String {
    if !inside.contains(['\\', '{', '}']) {
        return inside.to_owned();
    }
    let (mut name, mut rest) = (String::new(), inside);
    while let Some((c, length)) = character(rest) {
        name.push(c);
        rest = &rest[length..];
    }
    name
}

/// The parts of a text, with `indent` characters of space taken from the start of each later line.
pub(crate) fn pieces(source: &str, inside: Range<usize>, indent: usize) -> Vec<Piece> {
    let (mut pieces, mut plain, mut at) = (Vec::new(), String::new(), inside.start);
    while let Some((c, length)) = character(&source[at..inside.end]) {
        at += length;
        if (c, length) == ('{', 1) {
            pieces.extend((!plain.is_empty()).then(|| Piece::Plain(std::mem::take(&mut plain))));
            let Some(length) = hole_end(&source[at..inside.end]) else {
                pieces.push(Piece::Unclosed(at - 1));
                break;
            };
            pieces.push(Piece::Hole(at..at + length));
            at += length + 1;
        } else {
            plain.push(c);
            if (c, length) == ('\n', 1) {
                at += margin(&source[at..inside.end]).take(indent).map(char::len_utf8).sum::<usize>();
            }
        }
    }
    pieces.extend((!plain.is_empty()).then_some(Piece::Plain(plain)));
    pieces
}

/// The inside of a `"""` text without a blank first or last line, and the indent that its lines share.
pub(crate) fn unindented(source: &str, mut inside: Range<usize>) -> (Range<usize>, usize) {
    let text = &source[inside.clone()];
    let is_blank = |line: &str| line.trim().is_empty();
    let later_lines = text.split('\n').skip(1).filter(|line| !is_blank(line));
    let indent = later_lines.map(|line| margin(line).count()).min().unwrap_or(0);
    if let Some((_, last)) = text.rsplit_once('\n').filter(|(_, last)| is_blank(last)) {
        inside.end -= last.len() + 1;
    }
    if let Some((first, rest)) = text.split_once('\n').filter(|(first, _)| is_blank(first)) {
        let skipped = first.len() + 1 + margin(rest).take(indent).map(char::len_utf8).sum::<usize>();
        inside.start = inside.end.min(inside.start + skipped);
    }
    (inside, indent)
}

pub(crate) fn margin(line: &str) -> impl Iterator<Item = char> {
    line.chars().take_while(|&c| c.is_whitespace() && c != '\n')
}

/// The first character that `text` stands for, and how many bytes spell it.
fn character(text: &str) -> Option<(char, usize)> {
    let mut chars = text.chars();
    let first = chars.next()?;
    Some(match (first, chars.next()) {
        ('{', Some('{')) | ('}', Some('}')) | ('\\', Some('\\')) => (first, 2),
        ('\\', Some('n')) => ('\n', 2),
        ('\\', Some('u')) => numbered(text).unwrap_or((first, 1)),
        ('\\', Some(c)) if is_quote(c) => (c, 1 + c.len_utf8()),
        _ => (first, first.len_utf8()),
    })
}

/// `\u{1b}`
fn numbered(text: &str) -> Option<(char, usize)> {
    let rest = text.strip_prefix("\\u{")?;
    let digits = rest.bytes().take(6).take_while(u8::is_ascii_hexdigit).count();
    let c = char::from_u32(u32::from_str_radix(&rest[..digits], 16).ok()?)?;
    rest[digits..].starts_with('}').then_some((c, digits + 4))
}

pub(crate) fn is_fraction(c: char) -> bool {
    matches!(c, '¼' | '½' | '¾')
}

/// Whether a number can start or end with this character.
pub(crate) fn is_figure(c: char) -> bool {
    c.is_ascii_digit() || is_fraction(c)
}

/// `7.5` or `7½` as 75 over 10, unless it has too many digits to be held even as a percentage.
pub(crate) fn fraction(digits: &str) -> Option<(i64, i64)> {
    let whole = digits.trim_end_matches(is_fraction);
    let (whole, places) = match &digits[whole.len()..] {
        "¼" => (whole.trim_end(), "25"),
        "½" => (whole.trim_end(), "5"),
        "¾" => (whole.trim_end(), "75"),
        _ => digits.split_once('.').unwrap_or((digits, "")),
    };
    let push = |sum: i64, digit: u8| sum.checked_mul(10)?.checked_add(i64::from(digit - b'0'));
    let numerator = whole.bytes().chain(places.bytes()).try_fold(0, push)?;
    (places.len() <= 16).then(|| (numerator, 10_i64.pow(places.len() as u32)))
}

/// The count and sides of `2d6`. A number too big to hold is given as the biggest that can be.
pub(crate) fn die(text: &str) -> (u16, u16) {
    let (count, sides) = text.split_once(['d', 'D']).unwrap_or_default();
    let number = |digits: &str| digits.parse().unwrap_or(u16::MAX);
    (if count.is_empty() { 1 } else { number(count) }, number(sides))
}
