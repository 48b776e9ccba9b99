//! Sets text in lines. A text is shaped once, and can then be broken to any width at any size.

mod justify;
mod paragraph;
mod shaping;
mod words;

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use parley::{BreakReason, FontContext, FontData, Layout, LayoutContext};
use rustc_hash::{FxBuildHasher, FxHashMap};
use sabretache_source::{Code, Diagnostic, Span, abridged, listed};

use crate::fonts::{self, Font, Stacks};
use crate::press::blame;
use crate::prose::{Link, Prose, reflowed};
use crate::{Fonts, Typeface};
use paragraph::{Paragraph, Sort};
use shaping::{Glyphs, Vocabulary};
use words::Row;

/// The size at which text is shaped.
const EM: f32 = 16.0;
/// From one line to the next, and from a line's top to its baseline, in ems.
pub(crate) const LEADING: f32 = 1.22;
const BASELINE: f32 = 0.93;
/// The width in ems of the gap that is left for an icon.
pub(crate) const ICON: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// How much of a line lies to the left of its anchor.
    pub(crate) fn share(self) -> f32 {
        match self {
            Align::Left => 0.0,
            Align::Centre => 0.5,
            Align::Right => 1.0,
        }
    }
}

pub(crate) struct Text {
    pub lines: Vec<Line>,
    pub size: f32,
    pub leading: f32,
}

impl Text {
    pub(crate) fn width(&self) -> f32 {
        self.lines.iter().map(|line| line.width).fold(0.0, f32::max)
    }

    pub(crate) fn height(&self) -> f32 {
        self.lines.len() as f32 * self.leading
    }
}

pub(crate) struct Line {
    pub runs: Vec<Rc<Run>>,
    /// How far along it each link starts and ends.
    pub links: Vec<(Range<f32>, Link)>,
    /// How far along it the middle of each icon is.
    pub icons: Vec<(f32, Arc<str>)>,
    pub width: f32,
    pub baseline: f32,
}

/// Glyphs of one font, from left to right.
#[derive(PartialEq)]
pub(crate) struct Run {
    /// An index into what [`Typesetter::finish`] gives.
    pub font: usize,
    pub size: f32,
    /// From the start of the line.
    pub offset: f32,
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

impl Run {
    /// Whether it is worth sharing, if it comes again.
    pub(crate) fn is_long(&self) -> bool {
        self.glyphs.len() >= 20
    }
}

/// Lengths are in ems, and `y` runs down.
#[derive(Clone, PartialEq)]
pub(crate) struct Glyph {
    pub id: u32,
    pub x: f32,
    pub y: f32,
    pub advance: f32,
    /// The bytes of the run's text that it stands for.
    pub text: Range<u32>,
}

/// Paragraphs whose glyphs are chosen, but whose lines are not.
pub(crate) struct Shaped(Vec<(Paragraph, Glyphs)>);

impl Shaped {
    /// The width that it takes if no line is broken.
    pub(crate) fn width(&mut self, size: f32) -> f32 {
        let width = |(_, glyphs): &mut (Paragraph, Glyphs)| match glyphs {
            Glyphs::Words(words) => words.rows(f32::INFINITY)[0].width,
            Glyphs::Bidirectional(layout) => {
                layout.break_all_lines(None);
                layout.width() / EM
            }
        };
        self.0.iter_mut().map(width).fold(0.0, f32::max) * size
    }

    /// The width of its widest word.
    pub(crate) fn least_width(&self, size: f32) -> f32 {
        let widest = |(_, glyphs): &(Paragraph, Glyphs)| match glyphs {
            Glyphs::Words(words) => words.widest(),
            Glyphs::Bidirectional(layout) => layout.calculate_content_widths().min / EM,
        };
        self.0.iter().map(widest).fold(0.0, f32::max) * size
    }

    /// Whether it goes in the room at this size, with no word split unless `split_words`.
    pub(crate) fn fits(&mut self, size: f32, [width, height]: [f32; 2], split_words: bool) -> bool {
        let mut splits = Vec::new();
        for (_, glyphs) in &mut self.0 {
            match glyphs {
                Glyphs::Words(words) => {
                    splits.extend(words.rows(width / size).iter().map(|row| row.splits_word))
                }
                Glyphs::Bidirectional(layout) => {
                    break_lines(layout, width / size);
                    splits.extend(layout.lines().map(|line| line.break_reason() == BreakReason::Emergency));
                }
            }
        }
        splits.len() as f32 * size * LEADING <= height + 0.01 && (split_words || !splits.contains(&true))
    }
}

/// The measure is in ems.
fn break_lines(layout: &mut Layout<()>, measure: f32) {
    layout.break_all_lines(Some((measure * EM).min(1e9)));
}

pub(crate) struct Typesetter {
    context: FontContext,
    scratch: LayoutContext<()>,
    pub stacks: Rc<Stacks>,
    vocabulary: Vocabulary,
    /// The last long run with each hash of its text.
    long_runs: FxHashMap<u64, Weak<Run>>,
    used: Vec<FontData>,
    /// One for each font that is used.
    hyphens: Vec<Option<(u32, f32)>>,
    /// Letters that no font has, each with the words and the place where it was first met.
    missing: BTreeMap<char, (String, Option<Span>)>,
    /// The place to blame for the text now being set.
    pub span: Option<Span>,
}

impl Typesetter {
    pub(crate) fn new(fonts: &Fonts) -> Result<Typesetter, Vec<Diagnostic>> {
        let mut context = fonts::context();
        let stacks = fonts::load(&mut context.collection, fonts, &Default::default())?.into();
        let (scratch, vocabulary, long_runs, used, hyphens, missing) = Default::default();
        Ok(Typesetter { context, scratch, stacks, vocabulary, long_runs, used, hyphens, missing, span: None })
    }

    pub(crate) fn load(
        &mut self,
        fonts: &Fonts,
        styled: &[Option<Typeface>; 4],
    ) -> Result<Rc<Stacks>, Vec<Diagnostic>> {
        fonts::load(&mut self.context.collection, fonts, styled).map(Rc::new)
    }

    pub(crate) fn shape(&mut self, text: &str, font: Font) -> Shaped {
        self.shape_prose(&Prose::plain(reflowed(text)), font)
    }

    pub(crate) fn shape_prose(&mut self, prose: &Prose, font: Font) -> Shaped {
        let shape = |paragraph: Paragraph| {
            let glyphs = self.glyphs(&paragraph, font);
            (paragraph, glyphs)
        };
        Shaped(Paragraph::all(prose).into_iter().map(shape).collect())
    }

    pub(crate) fn wrap(&mut self, shaped: &mut Shaped, size: f32, width: f32) -> Text {
        let mut lines = Vec::new();
        for (paragraph, glyphs) in &mut shaped.0 {
            self.wrap_paragraph(paragraph, glyphs, size, width, &mut lines);
        }
        lines.iter_mut().flat_map(|line| &mut line.runs).for_each(|run| self.share(run));
        Text { lines, size, leading: size * LEADING }
    }

    /// Puts an equal run that is already in use in the place of a long one, so that it is kept once.
    fn share(&mut self, run: &mut Rc<Run>) {
        if run.is_long() {
            let last = self.long_runs.entry(FxBuildHasher.hash_one(&run.text)).or_default();
            match last.upgrade() {
                Some(same) if same == *run => *run = same,
                _ => *last = Rc::downgrade(run),
            }
        }
    }

    fn wrap_paragraph(
        &mut self,
        paragraph: &Paragraph,
        glyphs: &mut Glyphs,
        size: f32,
        width: f32,
        lines: &mut Vec<Line>,
    ) {
        match glyphs {
            Glyphs::Words(words) => {
                self.note_missing(paragraph, &words.sorts);
                let line = |row: Row| Line {
                    width: row.width * size,
                    ..paragraph.line(&words.sorts[row.sorts], size, None)
                };
                lines.extend(words.rows(width / size).into_iter().map(line));
            }
            Glyphs::Bidirectional(layout) => {
                break_lines(layout, width / size);
                for broken in layout.lines() {
                    let sorts = self.sorts(&broken);
                    self.note_missing(paragraph, &sorts);
                    let line = paragraph.line(&sorts, size, None);
                    lines.push(Line {
                        width: line.width - broken.metrics().hanging_advance * size / EM,
                        ..line
                    });
                }
            }
        }
    }

    /// Sets text at a size, in as many lines as it needs.
    pub(crate) fn set(&mut self, text: &str, font: Font, size: f32, width: f32) -> Text {
        let mut shaped = self.shape(text, font);
        self.wrap(&mut shaped, size, width)
    }

    /// Sets text at the size, or as much smaller as it must be to go in the room. Nothing is cut off.
    pub(crate) fn fit(&mut self, text: &str, font: Font, size: f32, room: [f32; 2]) -> Text {
        let mut shaped = self.shape(text, font);
        self.shrink(&mut shaped, size, room)
    }

    /// Like [`Typesetter::fit`], with the lines made as near one length as they can be.
    pub(crate) fn fit_evenly(&mut self, text: &str, font: Font, size: f32, room: [f32; 2]) -> Text {
        let mut shaped = self.shape(text, font);
        let text = self.shrink(&mut shaped, size, room);
        if !(2..=4).contains(&text.lines.len()) {
            return text;
        }
        let widths = (0..12).map(|step| room[0] * (1.0 - step as f32 * 0.04));
        let narrowest =
            widths.take_while(|width| shaped.fits(text.size, [*width, text.height()], false)).last();
        self.wrap(&mut shaped, text.size, narrowest.unwrap_or(room[0]))
    }

    pub(crate) fn shrink(&mut self, shaped: &mut Shaped, largest: f32, room: [f32; 2]) -> Text {
        let room = room.map(|side| side.max(1.0));
        // Words are split only when keeping them whole would make them very small.
        let (mut size, split_below) = (largest, largest.min(7.0) * 0.9);
        while !shaped.fits(size, room, size < split_below) {
            size *= if size > 4.0 { 0.96 } else { 0.7 };
        }
        self.wrap(shaped, size, room[0])
    }

    fn index_of(&mut self, font: &FontData) -> usize {
        let known =
            self.used.iter().position(|used| used.data.id() == font.data.id() && used.index == font.index);
        known.unwrap_or_else(|| {
            self.used.push(font.clone());
            self.hyphens.push(justify::hyphen(font));
            self.used.len() - 1
        })
    }

    fn note_missing(&mut self, Paragraph { text, .. }: &Paragraph, sorts: &[Sort]) {
        let gaps = sorts.iter().filter(|sort| sort.glyph.id == 0);
        for letter in gaps.filter_map(|sort| text.get(sort.glyph.text.start as usize..)?.chars().next()) {
            self.missing.entry(letter).or_insert_with(|| (abridged(text), self.span));
        }
    }

    /// Those that have been used so far.
    pub(crate) fn fonts(&self) -> &[FontData] {
        &self.used
    }

    /// The fonts that were used, and a warning for each text that brought letters which they lack.
    pub(crate) fn finish(self) -> (Vec<FontData>, Vec<Diagnostic>) {
        let mut texts = BTreeMap::<String, (Option<Span>, Vec<char>)>::new();
        for (letter, (words, span)) in self.missing {
            texts.entry(words).or_insert((span, Vec::new())).1.push(letter);
        }
        let warnings = texts.into_iter().take(20).map(|(words, (span, letters))| {
            let named = letters.iter().take(5).map(|&c| format!("{c:?} (U+{:04X})", u32::from(c)));
            let more = (letters.len() > 5).then(|| format!("{} more", letters.len() - 5));
            let letters = listed(named.chain(more), "or");
            let message = format!("No font has {letters}, so {words:?} is printed with gaps.");
            blame(Diagnostic::warning(Code::MissingGlyph, message), span).help(
                "Name a font that has them under [print] in sabre.toml: fallback_fonts = [\"MyFont.ttf\"]",
            )
        });
        (self.used, warnings.collect())
    }
}

/// A space in place of a control character, of one that would turn the rest of its line backwards, and of those
/// that XML forbids.
pub(crate) fn printable(c: char) -> char {
    let is_unfit = matches!(c, '\u{202d}' | '\u{202e}' | '\u{fffc}' | '\u{fffe}' | '\u{ffff}');
    if c.is_control() || is_unfit { ' ' } else { c }
}
