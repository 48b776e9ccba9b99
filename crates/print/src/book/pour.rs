//! Pours a book's bands of text and its figures into pages.

use std::rc::Rc;

use super::compose::Design;
use super::figures::Figure;
use crate::drawing::Drawing;
use crate::pages::blocks::{Block, height};
use crate::pages::galley::Galley;

/// Between one band and the next, in ems.
const GAP: f32 = 1.2;
/// How much of what follows a heading across the page takes with it, in ems.
const UNDER_TITLE: f32 = 8.0;
/// A chapter's title and first words that come to no more ems than this are not left alone at the foot of a page.
const OPENING: f32 = 14.0;
/// The share of a page that may be left empty so that a chapter starts with its figure.
const SPARED: f32 = 0.25;

/// What is poured in one way.
pub(super) enum Band {
    Text {
        blocks: Vec<Block>,
        columns: usize,
        opens_chapter: bool,
    },
    /// It goes here if there is room, and otherwise at the top of the next page while the text runs on.
    Float(Rc<Figure>),
}

/// Pours bands in turn. Text is held back until it is known whether more of it follows in the same columns.
struct Pourer {
    galley: Galley,
    held: Vec<Block>,
    columns: usize,
    /// Whether all that is held is a chapter's title and a few words.
    is_opening: bool,
    em: f32,
}

pub(super) fn pour(design: &Design, bands: Vec<Band>) -> Galley {
    let galley = Galley::new(design.frame, Drawing::default(), design.frame.top);
    let mut pourer = Pourer { galley, held: Vec::new(), columns: 1, is_opening: false, em: design.size };
    for band in bands {
        match band {
            Band::Text { blocks, columns, opens_chapter } => pourer.text(blocks, columns, opens_chapter),
            Band::Float(figure) => pourer.float(&figure, design.frame.height()),
        }
    }
    pourer.close_chapter();
    pourer.galley
}

impl Pourer {
    fn text(&mut self, mut blocks: Vec<Block>, columns: usize, opens_chapter: bool) {
        let Some(first) = blocks.first_mut() else { return };
        let (is_under_heading, gap) = (self.held.last().is_some_and(|last| last.keep), GAP * self.em);
        first.space = if is_under_heading { 0.0 } else { first.space.max(gap / 2.0) };
        let space = first.space.max(if is_under_heading { 0.0 } else { gap });
        if opens_chapter && !is_under_heading {
            self.close_chapter();
        } else if columns != self.columns && (is_under_heading || self.is_opening) {
            // A heading takes with it as much as must be kept together, and at least a few lines.
            let least = (height(&blocks) / columns as f32).min(UNDER_TITLE * self.em);
            self.held.iter_mut().for_each(|block| block.keep |= self.is_opening);
            self.release(space + self.galley.opening(&blocks, columns).max(least));
        } else if columns != self.columns {
            self.release(0.0);
        }
        if self.held.is_empty() && !self.galley.is_fresh() {
            self.galley.skip(space);
        }
        self.held.append(&mut blocks);
        self.is_opening = opens_chapter && height(&self.held) <= OPENING * self.em;
        self.columns = columns;
    }

    fn float(&mut self, figure: &Figure, page: f32) {
        if std::mem::take(&mut self.is_opening) && self.galley.room() < SPARED * page {
            self.galley.turn_page();
        }
        let (height, gap) = (self.galley.fill_pages(&mut self.held, self.columns), GAP * self.em);
        match figure.scale_within(self.galley.room() - height - gap).filter(|_| !self.galley.has_floats()) {
            Some(scale) => {
                self.release(0.0);
                self.galley.skip(if self.galley.is_fresh() { 0.0 } else { gap });
                self.galley.pour(&[figure.block(scale)], 1);
            }
            None => {
                let block = figure.block(figure.scale_within(page).unwrap_or(1.0));
                self.galley.float(Block { space: gap, ..block });
            }
        }
    }

    /// Pours what is held, with room for so much more on the page where it ends.
    fn release(&mut self, more: f32) {
        self.held.extend((more > 0.0).then(|| Block::new(Drawing::default(), more)));
        self.galley.pour(&std::mem::take(&mut self.held), self.columns);
        self.galley.skip(-more);
    }

    /// No figure floats out of its chapter.
    fn close_chapter(&mut self) {
        self.release(0.0);
        while self.galley.has_floats() {
            self.galley.turn_page();
        }
    }
}
