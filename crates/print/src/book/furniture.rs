//! What stands round a book's text: its contents, running heads, page numbers and colophon.

use std::collections::HashMap;
use std::rc::Rc;

use super::Book;
use super::compose::{Design, ornament};
use crate::drawing::{Anchor, Drawing, Mark, Page, Pen};
use crate::fonts::Font;
use crate::pages::blocks::Block;
use crate::press::Press;
use crate::{Align, Link};

/// The cover is page 1.
const FIRST_PAGE: usize = 2;

/// A line for each heading, in two columns. The numbers of their pages come later.
pub(super) fn contents(press: &mut Press, design: &Design, anchors: &[Rc<Anchor>], depth: u8) -> Vec<Block> {
    let mut column = design.column(press, 2);
    let (width, size) = (column.width, size_of_contents(design));
    for anchor in anchors.iter().filter(|anchor| anchor.level <= depth) {
        let is_chapter = anchor.level == 1;
        let (font, left, colour) =
            if is_chapter { (Font::Bold, 0.0, column.colour) } else { (Font::Text, size, press.ink) };
        let text = press.setter.fit(&anchor.title, font, size, [width - left - 3.0 * size, 4.0 * size]);
        let Some(last) = text.lines.last() else { continue };
        let (mut drawing, y) = (Drawing::default(), text.height() - text.leading);
        drawing.text(&text, [left, 0.0], Align::Left, colour);
        let [from, to] = [width - 2.0 * size, left + last.width + size / 2.0].map(|x| [x, y + last.baseline]);
        drawing.rule(from, to, Pen::new(press.ink.tint(0.6), 0.7).round().dashed(0.01, 3.5));
        drawing.mark(Mark::PageOf(anchor.clone()), [width, y]);
        drawing.mark(Mark::Link(Link::Heading(anchor.name.clone()), [width, text.height()]), [0.0; 2]);
        if !is_chapter && column.blocks.last().is_some_and(|block| block.space > size / 4.0) {
            column.keep_with_next();
        }
        column.space(if is_chapter { 0.5 } else { 0.08 });
        column.push(Block::new(drawing, text.height()));
    }
    column.blocks
}

fn size_of_contents(design: &Design) -> f32 {
    design.size * if design.columns == 1 { 0.88 } else { 0.96 }
}

pub(super) fn colophon(press: &mut Press, design: &Design, book: &Book) -> Vec<Block> {
    let (column, mut drawing) = (design.column(press, 1), Drawing::default());
    let mut shaped = press.setter.shape_prose(&book.colophon, Font::Italic);
    let text = press.setter.shrink(
        &mut shaped,
        design.size * 0.8,
        [column.width * 0.85, design.frame.height() / 3.0],
    );
    ornament(&mut drawing, [column.width / 2.0, 3.0], column.width / 8.0, column.colour);
    drawing.text(&text, [column.width / 2.0, 12.0], Align::Centre, press.ink.tint(0.8));
    vec![Block { space: 2.0 * design.size, ..Block::new(drawing, 12.0 + text.height()) }]
}

/// Gives each page its head and foot, and the contents their numbers.
pub(super) fn finish(press: &mut Press, design: &Design, book: &Book, drawings: Vec<Drawing>) -> Vec<Page> {
    let marks: Vec<_> = drawings.iter().map(Drawing::marks).collect();
    let mut page_of = HashMap::new();
    for (number, marks) in (FIRST_PAGE..).zip(&marks) {
        page_of.extend(marks.iter().filter_map(|(mark, _)| match mark {
            Mark::Heading(anchor) => Some((anchor.name.clone(), number)),
            _ => None,
        }));
    }
    let (mut chapter, mut pages) = (None, Vec::new());
    for ((number, mut drawing), marks) in (FIRST_PAGE..).zip(drawings).zip(&marks) {
        // The head names the chapter that the page opens in, or the first that starts on it if that is near its top.
        let mut head = chapter;
        for (mark, [x, y]) in marks {
            match mark {
                Mark::Heading(anchor) if anchor.level == 1 => {
                    chapter = Some(&*anchor.title);
                    head = if *y < design.frame.top + design.size { chapter } else { head };
                }
                Mark::PageOf(anchor) => {
                    let font = if anchor.level == 1 { Font::Bold } else { Font::Text };
                    let page = page_of.get(&anchor.name).map(usize::to_string).unwrap_or_default();
                    let text = press.setter.set(&page, font, size_of_contents(design), f32::MAX);
                    drawing.text(&text, [*x, *y], Align::Right, press.ink);
                }
                _ => {}
            }
        }
        head_and_foot(press, design, book, head.unwrap_or_default(), number, &mut drawing);
        let bookmark = (number == FIRST_PAGE).then(|| "Contents".to_owned());
        pages.push(Page { bookmark, ..Page::new(design.paper, drawing) });
    }
    pages
}

/// The chapter and the number go towards the outer edge, and the title and the version towards the spine.
fn head_and_foot(
    press: &mut Press,
    design: &Design,
    book: &Book,
    chapter: &str,
    number: usize,
    page: &mut Drawing,
) {
    let (frame, colour) = (design.frame, press.options.palette.accent.legible());
    let sides = [(frame.left, Align::Left), (frame.left + frame.width, Align::Right)];
    let (outer, inner) = (sides[number % 2], sides[1 - number % 2]);
    let (head, foot, grey) = (frame.top - 27.0, frame.bottom + 11.0, press.ink.tint(0.7));
    for (words, font, size, (x, align), y, colour) in [
        (chapter, Font::SmallCaps, 9.0, outer, head, colour),
        (&*book.title, Font::SmallCaps, 9.0, inner, head, grey),
        (&*number.to_string(), Font::Bold, 9.5, outer, foot, colour),
        (&*book.version, Font::Italic, 8.0, inner, foot + 1.4, grey),
    ] {
        let text = press.setter.fit(words, font, size, [frame.width * 0.48, size * 1.3]);
        page.text(&text, [x, y], align, colour);
    }
    page.rule([sides[0].0, head + 13.0], [sides[1].0, head + 13.0], Pen::new(colour.tint(0.6), 0.4));
}
