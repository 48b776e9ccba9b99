//! Headings, paragraphs and lists, as strips that a page may break between.

use std::rc::Rc;

use crate::drawing::{Drawing, Pen, lozenge};
use crate::fonts::Font;
use crate::press::Press;
use crate::text::{Align, Text};
use crate::{Colour, Entry, Prose};

#[derive(Clone)]
pub(crate) struct Block {
    pub drawing: Rc<Drawing>,
    pub height: f32,
    /// Above it, unless it starts a column.
    pub space: f32,
    /// It should be in the same column as the next.
    pub keep: bool,
    /// The same, unless that would leave a large gap.
    pub clings: bool,
    /// If it does not go at the foot of a column, what follows it may.
    pub floats: bool,
    /// Repeated above it if it starts a column.
    pub header: Option<Rc<Block>>,
}

impl Block {
    pub(crate) fn new(drawing: Drawing, height: f32) -> Block {
        Block {
            drawing: Rc::new(drawing),
            height,
            space: 0.0,
            keep: false,
            clings: false,
            floats: false,
            header: None,
        }
    }
}

pub(crate) fn height(blocks: &[Block]) -> f32 {
    blocks.iter().map(|block| block.space + block.height).sum()
}

/// A growing run of blocks of one width.
pub(crate) struct Column {
    pub blocks: Vec<Block>,
    pub width: f32,
    /// The size of ordinary text.
    pub size: f32,
    /// For headings and rules.
    pub colour: Colour,
    space: f32,
}

impl Column {
    pub(crate) fn new(width: f32, size: f32, colour: Colour) -> Column {
        Column { blocks: Vec::new(), width, size, colour: colour.legible(), space: 0.0 }
    }

    pub(crate) fn push(&mut self, block: Block) {
        self.blocks.push(Block { space: std::mem::take(&mut self.space), ..block });
    }

    /// Adds blocks that were set apart, with the space that each has.
    pub(crate) fn append(&mut self, blocks: impl IntoIterator<Item = Block>) {
        for block in blocks {
            self.space = self.space.max(block.space);
            self.push(block);
        }
    }

    /// Leaves at least so many ems before whatever comes next.
    pub(crate) fn space(&mut self, ems: f32) {
        self.space = self.space.max(ems * self.size);
    }

    /// Keeps the blocks from `start` on in one column, or lets the next be parted from them.
    pub(crate) fn keep_together(&mut self, start: usize) {
        let last = self.blocks.len().saturating_sub(1);
        self.blocks.iter_mut().enumerate().skip(start).for_each(|(index, block)| block.keep = index < last);
    }

    /// Parts the blocks from `start` on only to fill a large gap.
    pub(crate) fn cling_together(&mut self, start: usize) {
        self.blocks.iter_mut().skip(start).rev().skip(1).for_each(|block| block.clings = true);
    }

    /// Keeps so many ems of what follows with the heading at `start`.
    pub(crate) fn keep_opening(&mut self, start: usize, ems: f32) {
        let (mut room, last) = (ems * self.size, self.blocks.len().saturating_sub(1));
        for block in self.blocks[..last].iter_mut().skip(start + 1) {
            room -= block.space + block.height;
            if room <= 0.0 {
                break;
            }
            block.keep = true;
        }
    }

    pub(crate) fn keep_with_next(&mut self) {
        if let Some(last) = self.blocks.last_mut() {
            last.keep = true;
        }
    }

    pub(crate) fn heading(&mut self, press: &mut Press, words: &str) {
        self.space(1.5);
        if words.trim().is_empty() {
            return;
        }
        let text = press.setter.fit(words, Font::Title, self.size * 1.35, [self.width, self.size * 7.0]);
        let (mut drawing, y) = (Drawing::default(), text.height() + 1.0);
        drawing.text(&text, [0.0; 2], Align::Left, self.colour);
        drawing.rule([0.0, y], [self.width, y], Pen::new(self.colour, 0.5));
        self.push(Block { keep: true, ..Block::new(drawing, y + self.size * 0.4) });
    }

    pub(crate) fn subheading(&mut self, press: &mut Press, words: &str) {
        let under_heading = self.blocks.last().is_some_and(|block| block.keep);
        self.space(if under_heading { 0.0 } else { 0.9 });
        let text = press.setter.set(words, Font::SmallCaps, self.size * 1.05, self.width);
        self.lines(&text, 0.0, self.colour, Drawing::default());
        self.keep_with_next();
        self.space(0.2);
    }

    pub(crate) fn paragraph(&mut self, press: &mut Press, words: &str, font: Font) {
        for paragraph in words.split("\n\n").filter(|paragraph| !paragraph.trim().is_empty()) {
            let mut shaped = press.setter.shape_prose(&Prose::emphasised(paragraph), font);
            let text = press.setter.wrap(&mut shaped, self.size, self.width);
            self.lines(&text, 0.0, press.ink, Drawing::default());
            self.space(0.5);
        }
    }

    /// A text that hangs from its number.
    pub(crate) fn step(&mut self, press: &mut Press, number: usize, words: &str) {
        let (mut mark, indent) = (Drawing::default(), self.size * 1.5);
        let number = press.setter.set(&format!("{number}."), Font::Text, self.size, self.width);
        mark.text(&number, [indent - self.size * 0.4, 0.0], Align::Right, press.ink);
        let text = press.setter.set(words, Font::Text, self.size, self.width - indent);
        self.lines(&text, indent, press.ink, mark);
        self.space(0.2);
    }

    /// Labels in bold, with their values beside them. A value with no label gets a bullet.
    pub(crate) fn entries(&mut self, press: &mut Press, entries: &[Entry]) {
        let (size, most) = (self.size, self.width * 0.4);
        let labels: Vec<Text> = entries
            .iter()
            .map(|entry| press.setter.fit(&entry.label, Font::Bold, size, [most, size * 8.0]))
            .collect();
        let widest = labels.iter().map(Text::width).fold(0.0, f32::max);
        for (entry, label) in entries.iter().zip(&labels) {
            let (mut mark, bulleted) = (Drawing::default(), label.lines.is_empty());
            mark.text(label, [0.0; 2], Align::Left, press.ink);
            mark.fill(
                lozenge([(widest - size * 0.2).max(size * 0.3), size * 0.68], size * 0.2, size * 0.2)
                    .filter(|_| bulleted),
                self.colour,
            );
            let indent = size + widest;
            let mut shaped = press.setter.shape_prose(&Prose::emphasised(&entry.text), Font::Text);
            let text = press.setter.wrap(&mut shaped, size, self.width - indent);
            self.lines(&text, indent, press.ink, mark);
            let overhang = label.height() - text.height();
            if let Some(last) = self.blocks.last_mut().filter(|_| overhang > 0.0) {
                last.height += overhang;
            }
            self.space(0.3);
        }
    }

    /// A block for each line, the first drawn over `mark`. No line is left alone at a column's head or foot.
    pub(crate) fn lines(&mut self, text: &Text, indent: f32, colour: Colour, mut mark: Drawing) {
        if text.lines.is_empty() {
            return self.push(Block::new(mark, 0.0));
        }
        for (index, line) in text.lines.iter().enumerate() {
            let mut drawing = std::mem::take(&mut mark);
            drawing.line(line, [indent, 0.0], Align::Left, colour);
            let after = text.lines.len() - index - 1;
            self.push(Block {
                keep: after == 1 || after > 0 && index == 0,
                ..Block::new(drawing, text.leading)
            });
        }
    }
}
