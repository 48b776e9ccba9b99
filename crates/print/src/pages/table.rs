//! Tables of words and tick boxes, whose columns share out the width.

use std::rc::Rc;

use super::blocks::{Block, Column};
use crate::drawing::{Drawing, Pen, rectangle};
use crate::fonts::Font;
use crate::press::Press;
use crate::text::{Align, LEADING, Shaped};
use crate::{Colour, Prose, Track};

/// A longer track is a space to write in.
const MOST_BOXES: i128 = 120;
/// A taller row may be parted between pages.
const LINES_TO_A_BLOCK: usize = 12;

#[derive(Clone)]
pub(crate) enum Cell<'a> {
    Words(&'a str, Font),
    Prose(&'a Prose, Font),
    Boxes(Track),
}

#[derive(Clone, Copy)]
pub(crate) struct Heading<'a> {
    pub label: &'a str,
    pub align: Align,
    /// Takes a share of any width that is left over.
    pub grows: bool,
}

impl<'a> Heading<'a> {
    pub(crate) fn left(label: &'a str) -> Heading<'a> {
        Heading { label, align: Align::Left, grows: true }
    }

    pub(crate) fn centre(label: &'a str) -> Heading<'a> {
        Heading { label, align: Align::Centre, grows: true }
    }

    pub(crate) fn tight(self) -> Heading<'a> {
        Heading { grows: false, ..self }
    }
}

enum Content<'a> {
    Words(Shaped),
    Boxes(&'a Track),
}

#[derive(Clone, Copy)]
struct Look {
    ground: Option<Colour>,
    ink: Colour,
    /// Under the row.
    rule: Option<Pen>,
    padding: f32,
}

/// A table whose columns are settled, so that its rows can be added in several parts that line up.
pub(crate) struct Ruled<'a> {
    aligns: Vec<Align>,
    widths: Vec<f32>,
    size: f32,
    /// Above and below each row, in ems.
    padding: f32,
    /// The colour of the band that a book's table has behind its headings and, paler, behind every other row.
    bands: Option<Colour>,
    labels: Option<Vec<Content<'a>>>,
    rows: std::vec::IntoIter<Vec<Content<'a>>>,
}

impl<'a> Ruled<'a> {
    pub(crate) fn new(
        press: &mut Press,
        column: &Column,
        headings: &[Heading],
        rows: &'a [Vec<Cell>],
    ) -> Ruled<'a> {
        Ruled::banded(press, column, headings, rows, None)
    }

    pub(crate) fn banded(
        press: &mut Press,
        column: &Column,
        headings: &[Heading],
        rows: &'a [Vec<Cell>],
        bands: Option<Colour>,
    ) -> Ruled<'a> {
        let font = if bands.is_some() { Font::Bold } else { Font::Italic };
        let mut labels: Vec<_> =
            headings.iter().map(|heading| Content::Words(press.setter.shape(heading.label, font))).collect();
        let mut content = |cell: &'a Cell| match cell {
            Cell::Words(words, font) => Content::Words(press.setter.shape(words, *font)),
            Cell::Prose(prose, font) => Content::Words(press.setter.shape_prose(prose, *font)),
            Cell::Boxes(track) => Content::Boxes(track),
        };
        let mut rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(&mut content).collect()).collect();

        // A crowded table is set smaller, so that each column has room for a short word.
        let size = column.size.min(column.width / headings.len().max(1) as f32 / 4.2);
        let mut wanted = vec![[size; 2]; headings.len()];
        let widen = |wanted: &mut [[f32; 2]], row: &mut [Content]| {
            for (wanted, content) in wanted.iter_mut().zip(row) {
                let widths = match content {
                    Content::Words(shaped) => [shaped.least_width(size), shaped.width(size)],
                    Content::Boxes(track) => [0.0, Boxes::new(track, size).width()],
                };
                *wanted = [0, 1].map(|end| wanted[end].max(widths[end] + size + 0.1));
            }
        };
        rows.iter_mut().for_each(|row| widen(&mut wanted, row));
        let cells = wanted.clone();
        widen(&mut wanted, &mut labels);
        // Headings are broken before cells are.
        if wanted.iter().map(|[_, most]| most).sum::<f32>() > column.width {
            wanted.iter_mut().zip(cells).for_each(|([least, most], cells)| *most = least.max(cells[1]));
        }
        Ruled {
            aligns: headings.iter().map(|heading| heading.align).collect(),
            widths: share(&wanted, headings, column.width),
            size,
            padding: 0.22,
            bands,
            labels: headings.iter().any(|heading| !heading.label.is_empty()).then_some(labels),
            rows: rows.into_iter(),
        }
    }

    pub(crate) fn padded(self, padding: f32) -> Ruled<'a> {
        Ruled { padding, ..self }
    }

    pub(crate) fn add_all(mut self, press: &mut Press, column: &mut Column) {
        self.add(press, column, usize::MAX);
    }

    /// Adds the headings and the next `count` rows.
    pub(crate) fn add(&mut self, press: &mut Press, column: &mut Column, count: usize) {
        let mut header = None;
        if let Some(mut labels) = self.labels.take() {
            let blocks = self.row(press, &mut labels, self.look(press, None));
            header = blocks.first().cloned().map(Rc::new);
            blocks.into_iter().for_each(|block| column.push(Block { keep: true, ..block }));
            self.labels = Some(labels);
        }
        for number in 0..count {
            let Some(mut row) = self.rows.next() else { break };
            for block in self.row(press, &mut row, self.look(press, Some(number))) {
                column.push(Block { header: header.clone(), ..block });
            }
        }
        column.space(0.5);
    }

    /// How a row is drawn or, with none, the headings.
    fn look(&self, press: &Press, row: Option<usize>) -> Look {
        let rule = Pen::new(press.ink.tint(0.3), 0.3);
        let plain = Look { ground: None, ink: press.ink, rule: Some(rule), padding: self.padding };
        match (self.bands.filter(|_| !press.options.low_ink), row) {
            (None, None) => Look { rule: Some(Pen::new(press.ink, 0.5)), padding: 0.15, ..plain },
            (None, Some(_)) => plain,
            (ground, None) => Look { ground, ink: Colour::WHITE, rule: None, ..plain },
            (Some(band), Some(row)) => Look {
                ground: Some(band.tint(if row % 2 == 1 { 0.1 } else { 0.03 })),
                rule: (self.rows.len() == 0).then(|| Pen::new(band, 0.6)),
                ..plain
            },
        }
    }

    fn row(&self, press: &mut Press, row: &mut [Content], look: Look) -> Vec<Block> {
        let (size, Look { ground, ink, rule, padding }) = (self.size, look);
        let (mut x, mut lines, mut leading) = (0.0, vec![Drawing::default()], size * LEADING);
        for ((content, width), align) in row.iter_mut().zip(&self.widths).zip(&self.aligns) {
            let (left, inner) = (x + size / 2.0, width - size);
            let mut line = |index: usize, draw: &mut dyn FnMut(&mut Drawing)| {
                lines.resize_with(lines.len().max(index + 1), Drawing::default);
                draw(&mut lines[index]);
            };
            match content {
                Content::Words(shaped) => {
                    let text = press.setter.shrink(shaped, size, [inner, f32::MAX]);
                    for (index, words) in text.lines.iter().enumerate() {
                        line(index, &mut |drawing| {
                            drawing.line(words, [left + inner * align.share(), 0.0], *align, ink)
                        });
                    }
                }
                Content::Boxes(track) => {
                    let boxes = Boxes::new(track, size);
                    leading = leading.max(boxes.side + 2.0);
                    for (index, strip) in boxes.strips(press, inner).into_iter().enumerate() {
                        line(index, &mut |drawing| drawing.place(strip.clone(), [left, 0.0]));
                    }
                }
            }
            x += width;
        }

        let parts = lines.len().div_ceil(LINES_TO_A_BLOCK);
        let block = |(part, lines): (usize, &mut [Drawing])| {
            let (mut drawing, mut y) = (Drawing::default(), if part == 0 { padding * size } else { 0.0 });
            let under = if part + 1 == parts { padding * size } else { 0.0 };
            let height = y + lines.len() as f32 * leading + under;
            if let Some(ground) = ground {
                drawing.fill(rectangle([0.0; 2], [x, height]), ground);
            }
            for line in lines {
                drawing.place(std::mem::take(line), [0.0, y]);
                y += leading;
            }
            if let Some(rule) = rule.filter(|_| part + 1 == parts) {
                drawing.rule([0.0, height], [x, height], rule);
            }
            Block::new(drawing, height)
        };
        lines.chunks_mut(LINES_TO_A_BLOCK).enumerate().map(block).collect()
    }
}

/// Gives each column the most that it wants and shares out the rest, or else narrows the widest alike: but no
/// further than the least that each wants, if there is room for that.
fn share(wanted: &[[f32; 2]], headings: &[Heading], total: f32) -> Vec<f32> {
    let [least, most] = [0, 1].map(|end| wanted.iter().map(|wanted| wanted[end]).sum::<f32>());
    if most <= total {
        let each = (total - most) / headings.iter().filter(|heading| heading.grows).count().max(1) as f32;
        let widths = wanted.iter().zip(headings);
        return widths.map(|([_, most], heading)| most + if heading.grows { each } else { 0.0 }).collect();
    }
    let keeps_words = least <= total;
    let widths = |cap: f32| {
        wanted.iter().map(move |[least, most]| most.min(cap).max(if keeps_words { *least } else { 0.0 }))
    };
    let bisect = |[low, high]: [f32; 2], _| match (low + high) / 2.0 {
        middle if widths(middle).sum::<f32>() > total => [low, middle],
        middle => [middle, high],
    };
    widths((0..20).fold([0.0, total], bisect)[0]).collect()
}

/// A track's boxes, in fives.
struct Boxes<'a> {
    track: &'a Track,
    /// None if there are too many to draw.
    count: Option<usize>,
    side: f32,
    gap: f32,
}

impl<'a> Boxes<'a> {
    fn new(track: &'a Track, size: f32) -> Boxes<'a> {
        let count = (i128::from(track.high) - i128::from(track.low) + 1).max(0);
        let side = size * if track.start.is_some() { 1.35 } else { 0.85 };
        Boxes { track, count: (count <= MOST_BOXES).then_some(count as usize), side, gap: size * 0.2 }
    }

    fn left(&self, index: usize) -> f32 {
        index as f32 * (self.side + self.gap) + (index / 5) as f32 * self.gap * 1.5
    }

    fn width(&self) -> f32 {
        self.left(self.count.unwrap_or(8).saturating_sub(1)) + self.side
    }

    fn strips(&self, press: &mut Press, width: f32) -> Vec<Drawing> {
        let (Track { low, high, start, .. }, ink) = (self.track, press.ink);
        let top = if start.is_some() { 0.0 } else { self.side * 0.24 };
        let Some(count) = self.count else {
            let words = start.map_or(format!("of {high}:"), |start| format!("From {start}:"));
            let mut strip = Drawing::default();
            let text = press.setter.fit(&words, Font::Italic, self.gap * 5.0, [width, self.gap * 6.2]);
            strip.text(&text, [0.0; 2], Align::Left, ink);
            return vec![strip];
        };
        let fit = (1..count).take_while(|index| self.left(*index) + self.side <= width).count() + 1;
        let across = if fit < count && fit > 5 { fit / 5 * 5 } else { fit };
        // The last strip takes the odd boxes, if it has room for them.
        let lines = count.saturating_sub(fit).div_ceil(across) + usize::from(count > 0);
        let mut strips = vec![Drawing::default(); lines];
        for (index, number) in (*low..=*high).enumerate() {
            let line = (index / across).min(lines - 1);
            let (strip, x) = (&mut strips[line], self.left(index - line * across));
            let first = *start == Some(number);
            strip.stroke(rectangle([x, top], [self.side; 2]), Pen::new(ink, if first { 1.5 } else { 0.45 }));
            if start.is_some() {
                let (font, colour) = if first { (Font::Bold, ink) } else { (Font::Text, ink.tint(0.65)) };
                let size = self.side * if (-9..100).contains(&number) { 0.58 } else { 0.45 };
                let text =
                    press.setter.fit(&number.to_string(), font, size, [self.side - 1.0, size * LEADING]);
                strip.centred(&text, [x + self.side / 2.0, top + self.side / 2.0], colour);
            }
        }
        strips
    }
}
