//! Lines of one length, for a book. The breaks of a paragraph are chosen together, with hyphens where they help.

use std::ops::Range;

use hypher::Lang;
use parley::FontData;
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use textwrap::core::Fragment;
use textwrap::wrap_algorithms::{Penalties, wrap_optimal_fit};

use super::paragraph::{Paragraph, Sort};
use super::shaping::Glyphs;
use super::{EM, LEADING, Line, Shaped, Text, Typesetter};

/// How much of its width a space may be squeezed to, and how many ems it may gain. A looser line is left ragged.
const SQUEEZED: f32 = 0.8;
const LOOSEST: f32 = 0.9;
/// The fewest letters in a word that is split, and on either side of the hyphen.
const SHORTEST_WORD: usize = 6;
const SHORTEST_PART: usize = 3;
/// Lengths are weighed in these parts of an em, and a hyphen is as bad as a gap of about two ems.
const PARTS: f32 = 4.0;
const HYPHEN_PENALTY: usize = 60;
const SOFT_HYPHEN: char = '\u{ad}';

/// Glyphs with no place to break among them. Lengths are in ems.
#[derive(Debug)]
struct Piece {
    /// Without the spaces that follow.
    sorts: Range<usize>,
    width: f32,
    spaces: f32,
    /// What is added if a line ends here.
    hyphen: Option<(u32, f32)>,
}

impl Fragment for Piece {
    fn width(&self) -> f64 {
        (self.width * PARTS).into()
    }

    fn whitespace_width(&self) -> f64 {
        (self.spaces * SQUEEZED * PARTS).into()
    }

    fn penalty_width(&self) -> f64 {
        self.hyphen.map_or(0.0, |(_, advance)| advance * PARTS).into()
    }
}

impl Typesetter {
    /// Sets text flush at both sides. A paragraph that has any right-to-left script is left ragged.
    pub(crate) fn justify(
        &mut self,
        shaped: &mut Shaped,
        size: f32,
        width: f32,
        language: Option<Lang>,
    ) -> Text {
        let (mut lines, measure) = (Vec::new(), (width / size).max(1.0));
        for (paragraph, glyphs) in &mut shaped.0 {
            let Glyphs::Words(words) = glyphs else {
                self.wrap_paragraph(paragraph, glyphs, size, width, &mut lines);
                continue;
            };
            self.note_missing(paragraph, &words.sorts);
            let mut sorts = words.sorts.clone();
            let pieces = self.pieces(paragraph, &sorts, measure, language);
            let penalties = Penalties {
                hyphen_penalty: HYPHEN_PENALTY,
                overflow_penalty: 1_000_000,
                short_last_line_fraction: 8,
                short_last_line_penalty: 2 * HYPHEN_PENALTY,
                ..Penalties::new()
            };
            let rows = wrap_optimal_fit(&pieces, &[(measure * PARTS).into()], &penalties).unwrap_or_default();
            for (number, row) in rows.iter().enumerate() {
                lines.push(flush(paragraph, &mut sorts, row, size, measure, number + 1 == rows.len()));
            }
        }
        Text { lines, size, leading: size * LEADING }
    }

    /// Parts glyphs at each place where a line may end, and wherever it must for them to fit the measure.
    fn pieces(
        &self,
        paragraph: &Paragraph,
        sorts: &[Sort],
        measure: f32,
        language: Option<Lang>,
    ) -> Vec<Piece> {
        let mut breaks = breaks(&paragraph.text, language).into_iter().peekable();
        let empty = |at: usize| Piece { sorts: at..at, width: 0.0, spaces: 0.0, hyphen: None };
        let (mut pieces, mut open) = (Vec::new(), empty(0));
        for (index, sort) in sorts.iter().enumerate() {
            let (at, advance) = (sort.glyph.text.start as usize, sort.glyph.advance);
            let is_space = paragraph.is_space(sort);
            let here = std::iter::from_fn(|| breaks.next_if(|&(place, _)| place <= at)).last();
            let here = here.filter(|&(place, _)| place == at);
            if !open.sorts.is_empty() && (here.is_some() || !is_space && open.width + advance > measure - 0.5)
            {
                let splits = here.is_some_and(|(_, splits)| splits);
                open.hyphen = self.hyphens[sorts[index - 1].font].filter(|_| splits);
                pieces.push(std::mem::replace(&mut open, empty(index)));
            }
            if is_space {
                open.spaces += advance;
            } else {
                open.width += std::mem::take(&mut open.spaces) + advance;
                open.sorts.end = index + 1;
            }
        }
        pieces.push(open);
        pieces
    }
}

/// The number of a font's hyphen, and its advance.
pub(super) fn hyphen(font: &FontData) -> Option<(u32, f32)> {
    let font = skrifa::FontRef::from_index(font.data.data(), font.index).ok()?;
    let id = font.charmap().map('-')?;
    let advance = font.glyph_metrics(Size::new(EM), LocationRef::default()).advance_width(id)?;
    Some((id.to_u32(), advance / EM))
}

/// Each place where a line may end, in order, and whether that splits a word. Names are kept whole.
fn breaks(text: &str, language: Option<Lang>) -> Vec<(usize, bool)> {
    let (mut breaks, mut start) = (Vec::new(), 0);
    for (end, _) in unicode_linebreak::linebreaks(text) {
        let word = text[start..end].trim_end_matches(|c: char| !c.is_alphanumeric());
        let is_ordinary = word.chars().all(char::is_lowercase) && word.chars().count() >= SHORTEST_WORD;
        if let Some(language) = language.filter(|_| is_ordinary && end < text.len()) {
            let mut at = start;
            for syllable in hypher::hyphenate_bounded(word, language, SHORTEST_PART, SHORTEST_PART) {
                breaks.extend((at > start).then_some((at, true)));
                at += syllable.len();
            }
        }
        breaks.push((end, text[..end].ends_with(SOFT_HYPHEN)));
        start = end;
    }
    breaks
}

/// Shares what a line lacks or has over among its spaces. The last of a paragraph is never stretched.
fn flush(
    paragraph: &Paragraph,
    sorts: &mut [Sort],
    row: &[Piece],
    size: f32,
    measure: f32,
    is_last: bool,
) -> Line {
    let range = row.first().zip(row.last()).map_or(0..0, |(first, last)| first.sorts.start..last.sorts.end);
    let (sorts, hyphen) = (&mut sorts[range], row.last().and_then(|last| last.hyphen));
    let natural = sorts.iter().map(|sort| sort.glyph.advance).sum::<f32>() + hyphen.map_or(0.0, |it| it.1);
    let spaces = sorts.iter().filter(|sort| paragraph.is_space(sort)).count().max(1);
    let each = (measure - natural) / spaces as f32;
    if each < 0.0 || !is_last && each <= LOOSEST {
        sorts.iter_mut().filter(|sort| paragraph.is_space(sort)).for_each(|sort| sort.glyph.advance += each);
    }
    paragraph.line(sorts, size, hyphen)
}
