//! Text with emphasis and links.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, Parser, Tag};
use sabretache_source::fold;

/// Phrases that follow each other. A line end in one is a break.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose(pub Vec<Phrase>);

#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub emphasis: bool,
    pub strong: bool,
    pub link: Option<Link>,
    /// The emblem that is to be drawn over the phrase, which is blank.
    pub icon: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Web(Arc<str>),
    /// To the heading that has this [anchor](crate::book::Book::anchors).
    Heading(Arc<str>),
}

impl Prose {
    pub fn plain(text: impl Into<String>) -> Prose {
        Prose::styled(text, Style::default())
    }

    pub fn strong(text: impl Into<String>) -> Prose {
        Prose::styled(text, Style { strong: true, ..Style::default() })
    }

    pub fn styled(text: impl Into<String>, style: Style) -> Prose {
        let text = text.into();
        Prose(if text.is_empty() { Vec::new() } else { vec![Phrase { text, style }] })
    }

    /// A `text` as an author types it. Markdown's `*emphasis*` and `**strong**` count, and all else stays as it is.
    pub fn emphasised(text: &str) -> Prose {
        let text = reflowed(text);
        if !text.contains(['*', '_']) {
            return Prose::plain(text);
        }
        // Where each mark stands, how long it is, and whether it opens.
        let mut marks = Vec::new();
        for (event, range) in Parser::new(&text).into_offset_iter() {
            let length = match event {
                Event::Start(Tag::Emphasis) => 1,
                Event::Start(Tag::Strong) => 2,
                _ => continue,
            };
            if is_emphasis(&text, range.clone()) {
                marks.extend([(range.start, length, 1), (range.end - length, length, -1)]);
            }
        }
        marks.sort_unstable();
        let (mut prose, mut depths, mut from) = (Prose::default(), [0; 2], 0);
        for (at, length, step) in marks.into_iter().chain([(text.len(), 1, 0)]) {
            let style = Style { emphasis: depths[0] > 0, strong: depths[1] > 0, ..Style::default() };
            prose.push(text.get(from..at).unwrap_or_default(), &style);
            depths[length - 1] += step;
            from = at + length;
        }
        prose
    }

    /// Each name in braces, and where it stands with them.
    pub(crate) fn icons_in(text: &str) -> impl Iterator<Item = (Range<usize>, String)> {
        text.match_indices('{').filter_map(|(start, _)| {
            let end = start + 1 + text[start + 1..].find(['{', '}'])?;
            text[end..].starts_with('}').then(|| (start..end + 1, fold(&text[start + 1..end])))
        })
    }

    /// Leaves room for an icon in place of each name in braces that is known.
    pub(crate) fn with_icons(self, is_known: impl Fn(&str) -> bool) -> Prose {
        /// Unbreakable spaces, which in the built-in font come to [`ICON`](crate::text::ICON).
        const GAP: &str = "\u{a0}\u{a0}\u{a0}\u{a0}\u{a0}";
        let mut prose = Prose::default();
        for Phrase { text, style } in self.0 {
            let mut from = 0;
            for (range, name) in Prose::icons_in(&text).filter(|(_, name)| is_known(name)) {
                prose.push(&text[from..range.start], &style);
                prose.0.push(Phrase {
                    text: GAP.into(),
                    style: Style { icon: Some(name.into()), ..Style::default() },
                });
                from = range.end;
            }
            prose.push(&text[from..], &style);
        }
        prose
    }

    pub fn push(&mut self, text: &str, style: &Style) {
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == *style => last.text += text,
            _ => self.0.push(Phrase { text: text.to_owned(), style: style.clone() }),
        }
    }

    /// This and another, with a separator between them unless either is empty.
    pub fn and(mut self, separator: &str, other: Prose) -> Prose {
        if !self.is_empty() && !other.is_empty() {
            self.push(separator, &Style::default());
        }
        other.0.iter().for_each(|phrase| self.push(&phrase.text, &phrase.style));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|phrase| phrase.text.trim().is_empty())
    }

    /// The words alone.
    pub fn text(&self) -> String {
        self.0.iter().map(|phrase| &*phrase.text).collect()
    }
}

/// Whether what Markdown takes for emphasis stands clear of its neighbours. In `d6*2 or d8*3` it does not.
pub fn is_emphasis(text: &str, range: Range<usize>) -> bool {
    let before = text.get(..range.start).and_then(|before| before.chars().next_back());
    let after = text.get(range.end..).and_then(|after| after.chars().next());
    before.is_none_or(|c| !c.is_ascii_alphanumeric() && !matches!(c, ')' | '%'))
        && after.is_none_or(|c| !c.is_ascii_digit())
}

/// Joins lines that were broken only to suit an editor's window: a long one and the next, unless
/// that is blank or starts an item of a list.
pub(crate) fn reflowed(text: &str) -> String {
    const LONG: usize = 60;
    let (mut joined, mut runs_on) = (String::with_capacity(text.len()), false);
    for line in text.trim().lines().flat_map(|line| line.split(['\r', '\u{2028}', '\u{2029}'])) {
        let first = line.split_whitespace().next().unwrap_or_default();
        let numbered = first.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok());
        let apart = !runs_on || numbered || matches!(first, "" | "-" | "*" | "•" | "–");
        if !joined.is_empty() {
            joined.push(if apart { '\n' } else { ' ' });
        }
        joined += if apart { line.trim_end() } else { line.trim() };
        runs_on = line.chars().nth(LONG).is_some();
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(text: &str) -> String {
        let mark = |Phrase { text, style }| match (style.emphasis, style.strong) {
            (false, false) => text,
            (true, false) => format!("<i>{text}</i>"),
            (false, true) => format!("<b>{text}</b>"),
            (true, true) => format!("<bi>{text}</bi>"),
        };
        Prose::emphasised(text).0.into_iter().map(mark).collect()
    }

    #[test]
    fn emphasis_loses_its_marks() {
        assert_eq!(marked("Remove *all* pins, **at once**."), "Remove <i>all</i> pins, <b>at once</b>.");
        assert_eq!(marked("***Now*** (_élan_)"), "<bi>Now</bi> (<i>élan</i>)");
    }

    #[test]
    fn stray_marks_and_other_markup_stay_text() {
        for text in
            ["d6*2 or d8*3", "2 * 3 * 4", "(a)*(b)*(c)", "Guards* and Lancers*", "# 1 <b> [x](y) a_b_c"]
        {
            assert_eq!(marked(text), text);
        }
    }
}
