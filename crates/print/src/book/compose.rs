//! Sets a book's text as blocks, in a column of any width.

use std::rc::Rc;

use hypher::Lang;

use super::{Node, figures, tables};
use crate::drawing::{Anchor, Drawing, Mark, Pen, lozenge, polylines, rectangle};
use crate::fonts::Font;
use crate::pages::blocks::{Block, Column};
use crate::pages::galley::Frame;
use crate::press::Press;
use crate::text::Text;
use crate::{Align, Prose};

/// From one line of a book's text to the next, in ems.
const LEADING: f32 = 1.3;
/// However deep it lies, a list or a quotation keeps so many ems of width.
const NARROWEST: f32 = 10.0;

/// The shape of a book's pages, and its type.
#[derive(Clone, Copy)]
pub(super) struct Design {
    pub paper: [f32; 2],
    pub frame: Frame,
    pub columns: usize,
    /// Of ordinary text.
    pub size: f32,
    pub language: Option<Lang>,
}

impl Design {
    /// An empty column, one of so many across the page.
    pub(super) fn column(&self, press: &Press, columns: usize) -> Column {
        Column::new(self.frame.column_width(columns), self.size, press.options.palette.accent)
    }
}

/// Adds a node. A heading is given no anchor.
pub(super) fn node<'a>(press: &mut Press<'a>, design: &Design, column: &mut Column, node: &'a Node) {
    match node {
        Node::Heading(level, words) => heading(press, column, *level, words, None),
        Node::Paragraph(prose) => {
            let mut shaped = press.setter.shape_prose(prose, Font::Text);
            let text = press.setter.justify(&mut shaped, column.size, column.width, design.language);
            paragraph(press, column, text);
            if prose.0.last().is_some_and(|phrase| phrase.text.ends_with(':')) {
                column.keep_with_next();
            }
        }
        Node::Note(prose) => {
            column.keep_with_next();
            let (mut shaped, start) = (press.setter.shape_prose(prose, Font::Text), column.blocks.len());
            let text = press.setter.wrap(&mut shaped, column.size * 0.83, column.width);
            paragraph(press, column, text);
            tables::keep_ends_together(column, start, 2);
        }
        Node::List(first, items) => list(press, design, column, *first, items),
        Node::Quote(nodes) => {
            let (indent, colour) = (column.size * 1.1, column.colour.tint(0.45));
            let blocks = indented(press, design, column, nodes, indent, |drawing, block, is_first| {
                let top = if is_first { 0.0 } else { -block.space };
                drawing.rule([1.0, top], [1.0, block.height], Pen::new(colour, 2.0));
            });
            column.append(blocks);
            column.space(0.7);
        }
        Node::Code(lines) => code(press, column, lines),
        Node::Rule => {
            let mut drawing = Drawing::default();
            ornament(
                &mut drawing,
                [column.width / 2.0, column.size * 0.6],
                column.width / 5.0,
                column.colour,
            );
            column.keep_with_next();
            column.push(Block::new(drawing, column.size * 1.2));
            column.space(0.6);
        }
        Node::Table(table) => tables::add(press, design, column, table),
        Node::Cards(faces) => figures::cards(press, column, faces),
        Node::Picture(..) | Node::Map(..) => {
            let figure = figures::figure(press, design, column.width, node);
            column.space(0.8);
            let block = figure.map(|figure| figure.block(1.0));
            column.append(block.map(|block| Block {
                floats: true,
                height: block.height + column.size * 0.9,
                ..block
            }));
        }
    }
}

/// A lozenge between two rules, which reach so far from its middle.
pub(super) fn ornament(drawing: &mut Drawing, [x, y]: [f32; 2], reach: f32, colour: crate::Colour) {
    let rules = [-1.0, 1.0].map(|side| [[x + side * 8.0, y], [x + side * reach, y]]);
    drawing.stroke(polylines(rules), Pen::new(colour, 0.6));
    drawing.fill(lozenge([x, y], 4.5, 2.4), colour);
}

pub(super) fn heading(
    press: &mut Press,
    column: &mut Column,
    level: u8,
    words: &str,
    anchor: Option<Rc<Anchor>>,
) {
    let (font, scale, above, below) = match level {
        1 => (Font::Title, 2.1, 2.6, 1.1),
        2 => (Font::Title, 1.3, 1.4, 0.55),
        3 => (Font::SmallCaps, 1.12, 1.0, 0.25),
        _ => (Font::Italic, 1.05, 0.8, 0.15),
    };
    let (size, width, colour) = (column.size * scale, column.width, column.colour);
    let text = press.setter.fit_evenly(words, font, size, [width, size * 4.0]);
    let (mut drawing, mut y) = (Drawing::default(), text.height());
    drawing.items.extend(anchor.map(|anchor| crate::drawing::Item::Mark(Mark::Heading(anchor), [0.0, -6.0])));
    if level == 1 {
        drawing.text(&text, [width / 2.0, 0.0], Align::Centre, colour);
        ornament(&mut drawing, [width / 2.0, y + 4.0], width / 2.0, colour);
        y += 5.0;
    } else {
        drawing.text(&text, [0.0; 2], Align::Left, colour);
    }
    if level == 2 {
        drawing.rule([0.0, y + 1.0], [width, y + 1.0], Pen::new(colour, 0.4));
    }
    let under_heading = column.blocks.last().is_some_and(|block| block.keep);
    column.space(if under_heading && level > 1 { 0.0 } else { above });
    column.push(Block { keep: true, ..Block::new(drawing, y + column.size * below) });
}

fn paragraph(press: &Press, column: &mut Column, text: Text) {
    column.lines(&Text { leading: text.size * LEADING, ..text }, 0.0, press.ink, Drawing::default());
    column.space(0.55);
}

fn list<'a>(
    press: &mut Press<'a>,
    design: &Design,
    column: &mut Column,
    first: Option<u64>,
    items: &'a [Vec<Node>],
) {
    let (size, colour) = (column.size, column.colour);
    let number = |press: &mut Press, at: usize| {
        first.map(|first| press.setter.set(&format!("{}.", first + at as u64), Font::Bold, size, f32::MAX))
    };
    let indent =
        number(press, items.len().saturating_sub(1)).map_or(size * 0.6, |it| it.width()) + size * 0.6;
    for (at, item) in items.iter().enumerate() {
        let number = number(press, at);
        let blocks = indented(press, design, column, item, indent, |drawing, _, is_first| match &number {
            _ if !is_first => {}
            Some(number) => drawing.text(number, [indent - size * 0.45, 0.0], Align::Right, colour),
            None => drawing.fill(lozenge([size * 0.35, size * 0.68], size * 0.2, size * 0.2), colour),
        });
        column.append(blocks);
        column.space(0.3);
    }
    column.space(0.55);
}

/// Sets nodes in from the left. `margin` draws beside each block, and is told whether it is the first.
fn indented<'a>(
    press: &mut Press<'a>,
    design: &Design,
    column: &Column,
    nodes: &'a [Node],
    indent: f32,
    margin: impl Fn(&mut Drawing, &Block, bool),
) -> Vec<Block> {
    let indent = indent.min(column.width - NARROWEST * column.size).max(0.0);
    let mut inner = Column::new(column.width - indent, column.size, column.colour);
    nodes.iter().for_each(|it| node(press, design, &mut inner, it));
    if inner.blocks.is_empty() {
        inner.push(Block::new(Drawing::default(), column.size * LEADING));
    }
    let moved = |block: &Block, is_first| {
        let mut drawing = Drawing::default();
        margin(&mut drawing, block, is_first);
        drawing.place(block.drawing.clone(), [indent, 0.0]);
        Block { drawing: drawing.into(), ..block.clone() }
    };
    let each = |(at, block): (usize, &Block)| Block {
        header: block.header.as_ref().map(|header| moved(header, false).into()),
        ..moved(block, at == 0)
    };
    inner.blocks.iter().enumerate().map(each).collect()
}

/// Lines in small type on a tint, each with the indent that it was typed with.
fn code(press: &mut Press, column: &mut Column, lines: &str) {
    let (size, ground) = (column.size * 0.83, press.wash(column.colour, 0.06));
    let (start, pad) = (column.blocks.len(), size * 0.5);
    let band = |height: f32| {
        let mut drawing = Drawing::default();
        drawing.fill(rectangle([0.0, -0.2], [column.width, height + 0.4]), ground);
        drawing
    };
    let mut blocks = vec![Block { keep: true, ..Block::new(band(pad), pad) }];
    for line in lines.lines() {
        let depth: f32 = line.chars().map_while(|c| " \t".find(c)).map(|tab| [0.4, 1.6][tab]).sum();
        let left = pad + (depth * size).min(column.width / 2.0);
        let mut shaped = press.setter.shape_prose(&Prose::plain(format!("{} ", line.trim())), Font::Text);
        let text = press.setter.wrap(&mut shaped, size, column.width - left - pad - size);
        for (row, line) in text.lines.iter().enumerate() {
            let mut drawing = band(text.leading);
            drawing.line(line, [left + if row > 0 { size } else { 0.0 }, 0.0], Align::Left, press.ink);
            blocks.push(Block::new(drawing, text.leading));
        }
    }
    blocks.push(Block::new(band(pad), pad));
    column.append(blocks);
    tables::keep_ends_together(column, start, 3);
    column.space(0.7);
}
