//! Where a text ends. Each function takes the source from just after the opening mark.

use crate::literal::is_figure;

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '‟' | '″')
}

/// Whether `quote` can end a text that `opener` began. A straight quote pairs only with its like.
fn closes(opener: char, quote: char) -> bool {
    match opener {
        '"' => quote == '"',
        '„' => matches!(quote, '“' | '”'),
        _ => matches!(quote, '”' | '″'),
    }
}

/// The length of a one-line text with its closing quote, allowing for texts inside its holes.
pub(crate) fn text_end(opener: char, source: &str) -> Option<usize> {
    nested_end(opener, source, true)
}

/// The length of a hole, without its `}`.
pub(crate) fn hole_end(source: &str) -> Option<usize> {
    nested_end('{', source, false).map(|end| end - 1)
}

fn nested_end(outermost: char, source: &str, one_line: bool) -> Option<usize> {
    let (mut innermost, mut around) = (outermost, Vec::new());
    let mut chars = source.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        let in_hole = innermost == '{';
        let (opens, ends) = match c {
            '\n' if one_line => return None,
            '\\' => {
                chars.next_if(|&(_, next)| next == '\\' || is_quote(next));
                continue;
            }
            '{' if !in_hole => (chars.next_if(|&(_, next)| next == '{').is_none(), false),
            '}' => (false, in_hole),
            c if !is_quote(c) => continue,
            _ if in_hole => (!source[..at].ends_with(is_figure), false),
            c => (c == '“' && innermost == '“', closes(innermost, c)),
        };
        if opens {
            around.push(std::mem::replace(&mut innermost, c));
        } else if ends {
            let Some(outer) = around.pop() else { return Some(at + c.len_utf8()) };
            innermost = outer;
        }
    }
    None
}

/// The length of a one-line text up to the first quote that is `wanted`, taking no notice of holes.
pub(crate) fn plain_end(source: &str, wanted: impl Fn(char) -> bool) -> Option<usize> {
    let mut chars = source.char_indices().take_while(|&(_, c)| c != '\n');
    while let Some((at, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if wanted(c) {
            return Some(at + c.len_utf8());
        }
    }
    None
}

/// The length of a `"""` text with its closing quotes.
pub(crate) fn long_end(opener: char, source: &str) -> Option<usize> {
    let wanted = |c: char| if opener == '"' { c == '"' } else { is_quote(c) };
    let (mut chars, mut run) = (source.char_indices().peekable(), 0);
    while let Some((at, c)) = chars.next() {
        run = if wanted(c) { run + 1 } else { 0 };
        if c == '\\' {
            chars.next();
        } else if run >= 3 && !chars.peek().is_some_and(|&(_, next)| wanted(next)) {
            return (!opens_another(&source[..at])).then_some(at + c.len_utf8());
        }
    }
    None
}

/// Whether the quotes that end `source` follow a key at the start of a line, as opening quotes do.
fn opens_another(source: &str) -> bool {
    let last_line = source.trim_end_matches(is_quote).rsplit_once('\n').map(|(_, line)| line.trim());
    matches!(last_line, Some("text:" | "briefing:" | "source:"))
}
