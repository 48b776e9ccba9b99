//! How far each line is indented.

use super::{Line, Outline, STEP};

/// A bracket or brace that is still open.
struct Open {
    is_block: bool,
    /// The indent for the line that closes it.
    indent: usize,
}

pub(crate) fn set(lines: &mut [Line], outline: &Outline) {
    let mut open: Vec<Open> = Vec::new();
    let (mut entry, mut after_block) = (0, false);
    for line in lines.iter_mut().filter(|line| line.last().is_some()) {
        let starts_entry = outline.entry_starts.contains(&line.words[0].token.span.start);
        (line.indent, line.carries_on) = match open.last() {
            Some(open) if line.starts_with(&["}", "]", ")"]) => (open.indent, false),
            Some(open) if !open.is_block => (open.indent + STEP, true),
            open if starts_entry => {
                entry = open.map_or(0, |open| open.indent + STEP);
                (entry, false)
            }
            _ if line.starts_with(&["{"]) || after_block && line.starts_with(&["else"]) => (entry, false),
            _ => (entry + STEP, true),
        };
        for word in &line.words {
            match word.token.spelling {
                "{" => open.push(Open { is_block: true, indent: entry }),
                "(" | "[" => open.push(Open { is_block: false, indent: line.indent }),
                "}" => entry = open.pop().map_or(0, |open| open.indent),
                ")" | "]" => _ = open.pop(),
                _ => {}
            }
        }
        after_block = line.last().is_some_and(|last| last.is("}"));
    }

    // A comment on a line of its own goes with the line after it.
    let mut next = 0;
    for line in lines.iter_mut().rev().filter(|line| !line.words.is_empty()) {
        match line.last() {
            Some(_) => next = line.indent + if line.starts_with(&["}", "]", ")"]) { STEP } else { 0 },
            None => line.indent = next,
        }
    }
}
