//! What is being typed, and ways to finish its line so that it can be read.

use std::ops::Range;

use sabretache_source::{FileId, fold};
use sabretache_syntax::{Token, TokenKind, tokens};

use crate::edit::QUOTES;

/// A word that nobody declares.
const PROBE: &str = "zqxjkvwzqx";

pub(super) struct Cursor<'a> {
    text: &'a str,
    /// The word or the quoted name that a completion replaces.
    pub range: Range<usize>,
    pub quoted: bool,
    /// Whether it is in a text's braces that have not been closed.
    in_open_hole: bool,
    /// The token before it in its line, folded.
    pub after: String,
}

/// The text with a made-up name at the cursor.
pub(super) struct Probe {
    pub text: String,
    /// What follows the name to make it a key, a kind or a call.
    pub tail: &'static str,
}

impl<'a> Cursor<'a> {
    /// Nothing in a comment, a number or the plain part of a long text.
    pub(super) fn at(text: &'a str, offset: usize) -> Option<Cursor<'a>> {
        let offset = text.floor_char_boundary(offset);
        let line = line_around(text, offset);
        let all = tokens(text);
        let under = all.iter().find(|token| token.range.start < offset && offset <= token.range.end);
        let is_sound = !all.iter().any(|token| line.contains(&token.range.start) && is_unclosed(text, token));
        let word = word_around(text, offset);
        let (range, quoted, in_open_hole) = match under {
            Some(token) if token.kind == TokenKind::Comment => return None,
            Some(token) if token.kind == TokenKind::Text && is_sound && offset < token.range.end => {
                let (before, after) =
                    (text[token.range.start..offset].replace("{{", ""), &text[offset..token.range.end]);
                match before.chars().rfind(|&c| c == '{' || c == '}') {
                    Some('{') => (word, false, !after.contains('}')),
                    _ if before.starts_with("\"\"\"") => return None,
                    _ => (token.range.clone(), true, false),
                }
            }
            _ => {
                let typed = &text[line.start..offset];
                match tokens(typed).iter().find(|token| is_unclosed(typed, token)) {
                    Some(open) => (line.start + open.range.start..word.end, true, false),
                    None => (word, false, false),
                }
            }
        };
        if text[range.clone()].starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let before = &text[line.start.min(range.start)..range.start];
        let after = tokens(before).pop().map_or_else(String::new, |token| fold(&before[token.range]));
        Some(Cursor { text, range, quoted, in_open_hole, after })
    }

    pub(super) fn starts_an_entry(&self) -> bool {
        let before = &self.text[line_around(self.text, self.range.start).start..self.range.start];
        matches!(&*self.after, "" | "{" | ",") && !self.quoted && closers(before).0.is_empty()
    }

    /// The ways of finishing the line that leave the fewest faults of syntax, the likeliest first.
    pub(super) fn probes(&self) -> Vec<Probe> {
        let line = line_around(self.text, self.range.end);
        let rest = &self.text[self.range.end..line.end];
        let comment = tokens(rest).into_iter().find(|token| token.kind == TokenKind::Comment);
        let rest = &rest[..comment.map_or(rest.len(), |token| token.range.start)];
        let name = if self.quoted { format!("\"{PROBE}\"") } else { PROBE.to_owned() };
        let hole = if self.in_open_hole { "}" } else { "" };
        let before = &self.text[..self.range.start];
        let (brackets, braces) =
            closers(&format!("{}{name}{hole}{rest}", &before[line.start.min(before.len())..]));

        let tails: &[&str] = match &*self.after {
            _ if self.starts_an_entry() => &[": 0", " \"x\"", "", "()"],
            "amend" | "replace" | "drop" | "every" => &[" \"x\""],
            _ if self.quoted => &[""],
            _ => &["", "()", " = 0"],
        };
        let mut finishes = Vec::new();
        for ending in ["", " { }", " then 0 else 0"] {
            finishes.extend([
                ending.to_owned(),
                format!("{brackets}{ending}"),
                format!("{brackets}{ending}{braces}"),
            ]);
        }
        finishes.dedup();

        let best = |&tail: &&'static str| {
            let mut fewest: Option<(usize, Probe)> = None;
            for finish in &finishes {
                let text = format!("{before}{name}{tail}{hole}{rest}{finish}{}", &self.text[line.end..]);
                let faults = sabretache_syntax::parse(&text, FileId::default()).1.len();
                if fewest.as_ref().is_none_or(|(least, _)| faults < *least) {
                    fewest = Some((faults, Probe { text, tail }));
                }
                if faults == 0 {
                    break;
                }
            }
            fewest
        };
        let probes: Vec<(usize, Probe)> = tails.iter().filter_map(best).collect();
        let least = probes.iter().map(|&(faults, _)| faults).min();
        probes.into_iter().filter(|&(faults, _)| Some(faults) == least).map(|(_, probe)| probe).collect()
    }
}

fn line_around(text: &str, offset: usize) -> Range<usize> {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
        ..text[offset..].find('\n').map_or(text.len(), |at| offset + at)
}

fn word_around(text: &str, offset: usize) -> Range<usize> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    text[..offset].trim_end_matches(is_letter).len()
        ..text.len() - text[offset..].trim_start_matches(is_letter).len()
}

fn is_unclosed(text: &str, token: &Token) -> bool {
    let inside = text[token.range.clone()].strip_prefix(QUOTES);
    match token.kind {
        TokenKind::Invalid => inside.is_some(),
        TokenKind::Text => inside.is_some_and(|inside| !inside.ends_with(QUOTES)),
        _ => false,
    }
}

/// What closes the brackets, and then the braces, that a line leaves open.
fn closers(line: &str) -> (String, String) {
    let mut open = Vec::new();
    for token in tokens(line) {
        match &line[token.range] {
            "(" => open.push(')'),
            "[" => open.push(']'),
            "{" => open.push('}'),
            ")" | "]" | "}" => drop(open.pop()),
            _ => {}
        }
    }
    open.into_iter().rev().partition(|&closer| closer != '}')
}
