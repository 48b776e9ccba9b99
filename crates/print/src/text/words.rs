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
