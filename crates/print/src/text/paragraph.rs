//! One paragraph's text and styles, and the lines that its glyphs are made into.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::{BASELINE, Glyph, ICON, Line, Run, printable};
use crate::prose::{Link, Prose, Style};

/// A longer paragraph is shaped in pieces of about this many bytes.
const PIECE: usize = 8_000;

/// Text with no line end and no control character.
#[derive(Default)]
pub(super) struct Paragraph {
    pub text: String,
    /// The parts that are not plain, in order.
    pub styles: Vec<(Range<usize>, Style)>,
}

/// A glyph whose `text` is a part of its whole paragraph's.
#[derive(Clone)]
pub(super) struct Sort {
    pub glyph: Glyph,
    pub font: usize,
    /// Glyphs that were shaped together have the same.
    pub run: usize,
}

impl Paragraph {
    /// One for each line of some prose. A blank line is one space, so that it has height.
    pub(super) fn all(prose: &Prose) -> Vec<Paragraph> {
        let (mut all, mut open) = (Vec::new(), Paragraph::default());
        for phrase in &prose.0 {
            let mut start = open.text.len();
            for c in phrase.text.chars() {
                let length = open.text.len();
                if c == '\n' || length > PIECE && open.text.ends_with(' ') || length > 2 * PIECE {
                    open.mark(std::mem::take(&mut start), &phrase.style);
                    open.text.extend((length == 0).then_some(' '));
                    all.push(std::mem::take(&mut open));
                }
                open.text.extend((c != '\n').then(|| printable(c)));
            }
            open.mark(start, &phrase.style);
        }
        all.extend((!open.text.is_empty()).then_some(open));
        all
    }

    fn mark(&mut self, start: usize, style: &Style) {
        if *style != Style::default() && start < self.text.len() {
            self.styles.push((start..self.text.len(), style.clone()));
        }
    }

    /// The style at a place, if it is not plain, and where that changes.
    pub(super) fn style_from(&self, at: usize) -> (Option<&Style>, usize) {
        match self.styles.get(self.styles.partition_point(|(range, _)| range.end <= at)) {
            Some((range, style)) if range.contains(&at) => (Some(style), range.end),
            Some((range, _)) => (None, range.start),
            None => (None, self.text.len()),
        }
    }

    pub(super) fn is_space(&self, sort: &Sort) -> bool {
        self.text.as_bytes().get(sort.glyph.text.start as usize) == Some(&b' ')
    }

    fn link_at(&self, at: usize) -> Option<&Link> {
        self.style_from(at).0?.link.as_ref()
    }

    fn icon_from(&self, at: usize) -> Option<Arc<str>> {
        let index = self.styles.binary_search_by_key(&at, |(range, _)| range.start).ok()?;
        self.styles[index].1.icon.clone()
    }

    /// Sets glyphs from left to right. `hyphen` is the number and advance of one to end with.
    pub(super) fn line(&self, sorts: &[Sort], size: f32, hyphen: Option<(u32, f32)>) -> Line {
        let (mut runs, mut links, mut x) = (Vec::new(), Vec::<(Range<f32>, Link)>::new(), 0.0);
        let mut icons = Vec::new();
        let mut chunks = sorts.chunk_by(|a, b| a.run == b.run).peekable();
        while let Some(sorts) = chunks.next() {
            let start = sorts.iter().map(|sort| sort.glyph.text.start).min().unwrap_or(0);
            let end = sorts.iter().map(|sort| sort.glyph.text.end).max().unwrap_or(0);
            let text = self.text.get(start as usize..end as usize).unwrap_or_default().to_owned();
            let glyphs = Vec::with_capacity(sorts.len() + 1);
            let mut run = Run { font: sorts[0].font, size, offset: x, text, glyphs };
            for Sort { glyph, .. } in sorts {
                icons.extend(self.icon_from(glyph.text.start as usize).map(|it| (x + ICON * size / 2.0, it)));
                let across = x..x + glyph.advance * size;
                x = across.end;
                match (self.link_at(glyph.text.start as usize), links.last_mut()) {
                    (Some(link), Some((last, same))) if same == link && last.end == across.start => {
                        last.end = x
                    }
                    (link, _) => links.extend(link.map(|link| (across, link.clone()))),
                }
                run.glyphs.push(Glyph { text: glyph.text.start - start..glyph.text.end - start, ..*glyph });
            }
            if let Some((id, advance)) = hyphen.filter(|_| chunks.peek().is_none()) {
                let at = run.text.len() as u32;
                run.glyphs.push(Glyph { id, x: 0.0, y: 0.0, advance, text: at..at + 1 });
                run.text.push('-');
                x += advance * size;
            }
            if !run.text.trim().is_empty() {
                runs.push(Rc::new(run));
            }
        }
        Line { runs, links, icons, width: x, baseline: size * BASELINE }
    }
}
