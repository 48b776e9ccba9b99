//! Glyphs that run from left to right, and the lines that they fill.

use std::ops::Range;

use super::paragraph::{Paragraph, Sort};

/// In ems: what rounding may add to a line that was measured to fit.
const SLACK: f32 = 0.001;

#[derive(Default)]
pub(super) struct Words {
    pub sorts: Vec<Sort>,
    words: Vec<Word>,
}

/// Glyphs with no place to break among them. Lengths are in ems.
struct Word {
    /// Without the spaces that follow.
    letters: Range<usize>,
    end: usize,
    width: f32,
    spaces: f32,
}

pub(super) struct Row {
    pub sorts: Range<usize>,
    /// In ems, without the spaces at its end.
    pub width: f32,
    pub splits_word: bool,
}

impl Words {
    /// A line may end after the glyphs that there are so far.
    pub(super) fn end_word(&mut self, paragraph: &Paragraph) {
        let (start, end) = (self.words.last().map_or(0, |word| word.end), self.sorts.len());
        let spaces = self.sorts[start..].iter().rev().take_while(|sort| paragraph.is_space(sort)).count();
        let letters = start..end - spaces;
        let advance = |sorts: Range<usize>| self.sorts[sorts].iter().map(|sort| sort.glyph.advance).sum();
        let (width, spaces) = (advance(letters.clone()), advance(letters.end..end));
        self.words.push(Word { letters, end, width, spaces });
    }

    pub(super) fn widest(&self) -> f32 {
        self.words.iter().map(|word| word.width).fold(0.0, f32::max)
    }

    /// Fills each line in turn. A word is split only if it is wider than the measure.
    pub(super) fn rows(&self, measure: f32) -> Vec<Row> {
        let (mut rows, measure) = (Vec::new(), measure + SLACK);
        let (mut start, mut x, mut width) = (0, 0.0, 0.0);
        for word in &self.words {
            if start < word.letters.start && x + word.width > measure {
                rows.push(Row { sorts: start..word.letters.start, width, splits_word: false });
                (start, x) = (word.letters.start, 0.0);
            }
            if word.width <= measure {
                x += word.width;
            } else {
                for at in word.letters.clone() {
                    let glyph = &self.sorts[at].glyph;
                    let is_apart =
                        at > start && glyph.advance > 0.0 && glyph.text != self.sorts[at - 1].glyph.text;
                    if is_apart && x + glyph.advance > measure {
                        rows.push(Row { sorts: start..at, width: x, splits_word: true });
                        (start, x) = (at, 0.0);
                    }
                    x += glyph.advance;
                }
            }
            (width, x) = (x, x + word.spaces);
        }
        rows.push(Row { sorts: start..self.sorts.len(), width, splits_word: false });
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Glyph;

    /// The lines of a text whose every letter is an em wide.
    fn lines(text: &str, measure: f32) -> Vec<(String, f32, bool)> {
        let (paragraph, mut words) =
            (Paragraph { text: text.to_owned(), styles: Vec::new() }, Words::default());
        for word in text.split_inclusive(' ') {
            for _ in word.bytes() {
                let at = words.sorts.len() as u32;
                let glyph = Glyph { id: 1, x: 0.0, y: 0.0, advance: 1.0, text: at..at + 1 };
                words.sorts.push(Sort { glyph, font: 0, run: 0 });
            }
            words.end_word(&paragraph);
        }
        words
            .rows(measure)
            .into_iter()
            .map(|row| (text[row.sorts].to_owned(), row.width, row.splits_word))
            .collect()
    }

    #[test]
    fn a_space_may_hang_past_the_measure_and_only_a_word_that_is_too_wide_is_split() {
        let expected =
            [("ab cd ", 5.0, false), ("e ", 1.0, false), ("fghij", 5.0, true), ("kl m", 4.0, false)];
        assert_eq!(
            lines("ab cd e fghijkl m", 5.0),
            expected.map(|(text, width, splits)| (text.into(), width, splits))
        );
    }
}
