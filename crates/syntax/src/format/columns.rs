//! Keeps what the author lined up. Each rule here gives the same answer when applied to its own result.

use std::collections::HashSet;

use super::{Line, STEP, Word};
use crate::scan::Kind;

/// How many lines apart two lines may be and still count as lined up.
const REACH: usize = 2;

/// Narrows each gap to one space, except in a line with a wide gap that lines up with a line near it.
/// The gap before a comment is always kept.
pub(crate) fn keep_aligned_gaps(lines: &mut [Line]) {
    let mut aligned = vec![false; lines.len()];
    for (at, line) in lines.iter().enumerate() {
        let wide: HashSet<Edge> = edges(line, |word| word.gap > 1).collect();
        if wide.is_empty() {
            continue;
        }
        for near in at.saturating_sub(REACH)..lines.len().min(at + REACH + 1) {
            let is_neighbour = near != at && lines[near].indent == line.indent;
            if is_neighbour && edges(&lines[near], |word| word.gap > 0).any(|edge| wide.contains(&edge)) {
                (aligned[at], aligned[near]) = (true, true);
            }
        }
    }
    for (line, _) in lines.iter_mut().zip(aligned).filter(|(_, aligned)| !aligned) {
        for word in line.words.iter_mut().filter(|word| word.token.kind != Kind::Comment) {
            word.gap = word.gap.min(1);
        }
    }
}

/// Where a word starts, or where a number ends, counted from the indent.
#[derive(PartialEq, Eq, Hash)]
enum Edge {
    Left(usize),
    Right(usize),
}

fn edges(line: &Line, wanted: fn(&Word) -> bool) -> impl Iterator<Item = Edge> {
    let words = placed(line).filter(move |(_, word)| word.token.kind != Kind::Comment && wanted(word));
    words.flat_map(|(start, word)| {
        let right = (word.token.kind == Kind::Number).then(|| Edge::Right(start + word.text.len()));
        std::iter::once(Edge::Left(start)).chain(right)
    })
}

/// Each word with its distance from the indent, up to the first that holds a line end.
fn placed<'l, 'a>(line: &'l Line<'a>) -> impl Iterator<Item = (usize, &'l Word<'a>)> {
    line.words.iter().scan(Some(0), |column, word| {
        let start = (*column)? + word.gap;
        *column = (!word.text.contains('\n')).then(|| start + word.text.chars().count());
        Some((start, word))
    })
}

/// Keeps a line that carries on, or a comment, under the word of the line above that the author put it under.
pub(crate) fn keep_hanging_indents(lines: &mut [Line]) {
    let mut under_colon = None;
    for at in 0..lines.len() {
        let (above, line) = (lines[..at].last(), &lines[at]);
        let Some(first) = line.words.first() else { continue };
        let is_comment = first.token.kind == Kind::Comment;
        let hanging = above.filter(|_| line.carries_on || is_comment).and_then(|above| {
            let is_over =
                |word: &Word| word.was_at == first.was_at && (word.token.kind == Kind::Comment) == is_comment;
            placed(above).find(|(_, word)| is_over(word)).map(|(start, _)| above.indent + start)
        });
        let indent = hanging.filter(|&hanging| hanging > line.indent + STEP).unwrap_or(line.indent);
        // Only an indent joins a value to a colon on the line before.
        let indent = indent.max(under_colon.unwrap_or(0));
        if let Some(last) = line.last() {
            under_colon = last.is(":").then_some(indent + STEP);
        }
        lines[at].indent = indent;
    }
}
