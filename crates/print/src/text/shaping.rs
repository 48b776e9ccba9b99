//! Chooses glyphs. Text is shaped a word at a time and each word is kept, since most come again and again.
//! A paragraph with any right-to-left script is shaped whole, for the order of its words depends on their neighbours.

use std::ops::Range;
use std::rc::Rc;

use parley::{FontFamily, Layout, OverflowWrap, StyleProperty};
use rustc_hash::FxHashMap;

use super::paragraph::{Paragraph, Sort};
use super::words::Words;
use super::{EM, Glyph, Typesetter};
use crate::fonts::{Font, Stacks};
use crate::prose::Style;

pub(super) enum Glyphs {
    Words(Words),
    Bidirectional(Box<Layout<()>>),
}

/// All that settles a word's glyphs, but its letters.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Look {
    /// Each is kept for as long as the typesetter is.
    stacks: *const Stacks,
    font: Font,
    strong: bool,
    emphasis: bool,
    is_icon: bool,
}

/// The glyphs of each word that has been shaped, or none if some run from right to left.
pub(super) type Vocabulary = FxHashMap<Look, FxHashMap<Box<str>, Option<Rc<[Sort]>>>>;

impl Typesetter {
    pub(super) fn glyphs(&mut self, paragraph: &Paragraph, font: Font) -> Glyphs {
        match self.words(paragraph, font) {
            Some(words) => Glyphs::Words(words),
            None => Glyphs::Bidirectional(Box::new(self.layout(paragraph, font))),
        }
    }

    fn words(&mut self, paragraph: &Paragraph, font: Font) -> Option<Words> {
        let (mut words, mut start) = (Words::default(), 0);
        words.sorts.reserve(paragraph.text.len());
        for (end, _) in unicode_linebreak::linebreaks(&paragraph.text) {
            while start < end {
                let (style, until) = paragraph.style_from(start);
                let part = start..until.min(end);
                let shift = |text: &Range<u32>| text.start + start as u32..text.end + start as u32;
                words.sorts.extend(self.word(&paragraph.text[part.clone()], style, font)?.iter().map(
                    |sort| Sort {
                        glyph: Glyph { text: shift(&sort.glyph.text), ..sort.glyph },
                        font: sort.font,
                        run: sort.font,
                    },
                ));
                start = part.end;
            }
            words.end_word(paragraph);
        }
        Some(words)
    }

    fn word(&mut self, text: &str, style: Option<&Style>, font: Font) -> Option<Rc<[Sort]>> {
        let [strong, emphasis, is_icon] =
            style.map_or([false; 3], |it| [it.strong, it.emphasis, it.icon.is_some()]);
        let look = Look { stacks: Rc::as_ptr(&self.stacks), font, strong, emphasis, is_icon };
        if let Some(known) = self.vocabulary.get(&look).and_then(|words| words.get(text)) {
            return known.clone();
        }
        let styles = Vec::from_iter(style.map(|style| (0..text.len(), style.clone())));
        let mut layout = self.layout(&Paragraph { text: text.to_owned(), styles }, font);
        layout.break_all_lines(None);
        let is_reversed = layout.lines().any(|line| line.runs().any(|run| run.is_rtl()));
        let sorts = (!is_reversed).then(|| layout.lines().flat_map(|line| self.sorts(&line)).collect());
        self.vocabulary.entry(look).or_default().insert(text.into(), sorts.clone());
        sorts
    }

    /// Emphasis is italic, or upright among italics. What is strong is bold.
    fn layout(&mut self, paragraph: &Paragraph, font: Font) -> Layout<()> {
        let family = |font| StyleProperty::FontFamily(FontFamily::List(self.stacks.get(font).into()));
        let mut builder = self.scratch.ranged_builder(&mut self.context, &paragraph.text, 1.0, false);
        builder.push_default(family(font));
        builder.push_default(StyleProperty::FontSize(EM));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::BreakWord));
        if font == Font::SmallCaps {
            builder.push_default(StyleProperty::FontFeatures("\"smcp\"".into()));
        }
        for (range, style) in &paragraph.styles {
            if style.icon.is_some() {
                builder.push(StyleProperty::FontFamily(FontFamily::named("text")), range.clone());
            }
            let font = match (style.strong, style.emphasis) {
                (true, _) => Font::Bold,
                (_, true) if font == Font::Italic => Font::Text,
                (_, true) => Font::Italic,
                _ => continue,
            };
            builder.push(family(font), range.clone());
        }
        builder.build(&paragraph.text)
    }

    /// A line's glyphs, from left to right.
    pub(super) fn sorts(&mut self, line: &parley::Line<()>) -> Vec<Sort> {
        let mut sorts = Vec::with_capacity(line.text_range().len());
        for run in line.runs() {
            let (range, font) = (run.text_range(), self.index_of(run.font()));
            for cluster in run.visual_clusters().filter(|cluster| !cluster.is_ligature_continuation()) {
                let mut own = cluster.text_range();
                if cluster.is_ligature_start() {
                    let rest = std::iter::successors(cluster.next_logical(), |next| next.next_logical());
                    let last = rest.take_while(|next| next.is_ligature_continuation()).last();
                    own.end = last.map_or(own.end, |last| last.text_range().end).min(range.end);
                }
                for glyph in cluster.glyphs() {
                    let [x, y, advance] = [glyph.x, glyph.y, glyph.advance].map(|length| length / EM);
                    let glyph = Glyph { id: glyph.id, x, y, advance, text: own.start as u32..own.end as u32 };
                    sorts.push(Sort { glyph, font, run: range.start });
                }
            }
        }
        sorts
    }
}
