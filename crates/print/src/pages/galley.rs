//! Pours blocks into columns and pages.

use std::collections::VecDeque;
use std::rc::Rc;

use super::blocks::{Block, height};
use crate::drawing::Drawing;

const GUTTER: f32 = 20.0;
/// Columns that fill less of their room than this are evened out.
const RAGGED: f32 = 0.85;
/// How many blocks may go ahead of one that floats.
const FURTHEST_FLOAT: usize = 100;
/// The share of a column that may be left empty for blocks that cling together.
const LARGE_GAP: f32 = 0.22;
/// What it costs to part a table, where a page that is a fifth empty costs the square of that.
const PARTING: f32 = 0.04;
/// A last page that is no emptier than this costs nothing.
const LAST_PAGE: f32 = 0.35;

/// The part of a page that is filled.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub left: f32,
    pub width: f32,
    pub top: f32,
    pub bottom: f32,
}

impl Frame {
    pub(crate) fn column_width(&self, columns: usize) -> f32 {
        (self.width + GUTTER) / columns as f32 - GUTTER
    }

    pub(crate) fn height(&self) -> f32 {
        self.bottom - self.top
    }
}

pub(crate) struct Galley {
    frame: Frame,
    done: Vec<Drawing>,
    page: Drawing,
    y: f32,
    /// What waits for the top of a page. Each has its `space` under it.
    floats: VecDeque<Block>,
    /// How much of this page's height is used, as the mean of its columns.
    used: f32,
    /// The badness of the pages before this one, and of the tables that have been parted.
    cost: f32,
}

impl Galley {
    /// Starts at `y` on a page that may have something on it.
    pub(crate) fn new(frame: Frame, page: Drawing, y: f32) -> Galley {
        Galley { frame, done: Vec::new(), page, y, floats: VecDeque::new(), used: y - frame.top, cost: 0.0 }
    }

    pub(crate) fn width(&self) -> f32 {
        self.frame.width
    }

    /// The height left on this page.
    pub(crate) fn room(&self) -> f32 {
        self.frame.bottom - self.y
    }

    pub(crate) fn skip(&mut self, height: f32) {
        self.y += height;
        self.used += height;
    }

    /// How ill it is set so far. It is nought if every page is full and no table is parted.
    pub(crate) fn badness(&self) -> f32 {
        let empty = (self.emptiness() - LAST_PAGE).max(0.0);
        self.cost + empty * empty
    }

    fn emptiness(&self) -> f32 {
        1.0 - self.used / self.frame.height()
    }

    pub(crate) fn pages(&self) -> usize {
        self.done.len() + 1
    }

    pub(crate) fn is_one_page(&self) -> bool {
        self.done.is_empty()
    }

    /// Whether this page has nothing on it yet.
    pub(crate) fn is_fresh(&self) -> bool {
        self.y == self.frame.top
    }

    /// About the least height in which blocks go in so many columns, if they go on this page at all.
    pub(crate) fn height_of(&self, blocks: &[Block], columns: usize) -> Option<f32> {
        let (room, whole) = (self.room(), self.frame.height());
        let fits = |height: &f32| {
            (0..columns).fold(0, |used, _| used + take(&blocks[used..], *height, whole)) == blocks.len()
        };
        let mut lower = (1..).map(|step| step as f32 * 8.0).take_while(|height| *height < room);
        fits(&room).then(|| lower.find(fits).unwrap_or(room))
    }

    /// The height in which blocks can make a start in each of so many columns.
    pub(crate) fn opening(&self, blocks: &[Block], columns: usize) -> f32 {
        let start = |group: &[Block]| {
            let kept = group.split_inclusive(|block| !block.keep).next().map_or(0.0, height);
            height(group).min(kept + LARGE_GAP * self.frame.height())
        };
        let groups = blocks.split_inclusive(|block| !block.keep && !block.clings);
        groups.take(columns).map(start).fold(0.0, f32::max)
    }

    /// Fills columns from here on, and evens out those on the last page.
    pub(crate) fn pour(&mut self, blocks: &[Block], columns: usize) {
        let mut blocks = blocks.to_vec();
        let height = self.fill_pages(&mut blocks, columns);
        self.fill(&blocks, columns, height);
    }

    /// Takes out the blocks that fill whole pages, and gives the height that the rest need.
    pub(crate) fn fill_pages(&mut self, blocks: &mut Vec<Block>, columns: usize) -> f32 {
        let (mut used, mut height) = (0, Some(0.0));
        while used < blocks.len() {
            let rest = &mut blocks[used..];
            height = self.height_of(rest, columns);
            if height.is_some() {
                break;
            }
            let count = (0..columns).fold(0, |count, _| count + self.take_past_float(&mut rest[count..]));
            // Where something tall has to wait for the next page, this one's columns are evened out.
            let evened =
                self.height_of(&rest[..count], columns).filter(|it| count > 0 && *it < self.room() * RAGGED);
            let rest = evened.map_or(&*rest, |_| &rest[..count]);
            used += rest.len() - self.fill(rest, columns, evened.unwrap_or(self.room())).len();
            if used < blocks.len() {
                self.turn_page();
            }
        }
        blocks.drain(..used);
        height.unwrap_or(0.0)
    }

    /// How many blocks go in a column on this page, once any that floats has been moved after those that do.
    fn take_past_float(&self, blocks: &mut [Block]) -> usize {
        let count = take(blocks, self.room(), self.frame.height());
        if !blocks.get(count).is_some_and(|next| next.floats) {
            return count;
        }
        let end = blocks.len().min(count + FURTHEST_FLOAT);
        blocks[count..end].rotate_left(1);
        let more = take(&blocks[..end - 1], self.room(), self.frame.height()).max(count);
        blocks[more..end].rotate_right(1);
        more
    }

    /// Fills columns of a height, and gives the blocks that are left. A fresh page takes at least one.
    fn fill<'a>(&mut self, mut blocks: &'a [Block], columns: usize, height: f32) -> &'a [Block] {
        let (top, step) = (self.y, self.frame.column_width(columns) + GUTTER);
        for column in 0..columns {
            let least = usize::from(self.is_fresh()).min(blocks.len());
            let (now, later) = blocks.split_at(take(blocks, height, self.frame.height()).max(least));
            self.used += self.column(now, self.frame.left + column as f32 * step, top) / columns as f32;
            blocks = later;
        }
        blocks
    }

    /// Gives the height that they take.
    fn column(&mut self, blocks: &[Block], x: f32, top: f32) -> f32 {
        let (header, mut y) = (blocks.first().and_then(|block| block.header.as_deref()), top);
        self.cost += header.map_or(0.0, |_| PARTING);
        for (index, block) in header.into_iter().chain(blocks).enumerate() {
            y += if index == 0 { 0.0 } else { block.space };
            self.page.place(Rc::clone(&block.drawing), [x, y]);
            y += block.height;
        }
        self.y = self.y.max(y);
        y - top
    }

    /// Keeps a block for the top of the next page that has room for it.
    pub(crate) fn float(&mut self, block: Block) {
        self.floats.push_back(block);
    }

    pub(crate) fn has_floats(&self) -> bool {
        !self.floats.is_empty()
    }

    pub(crate) fn turn_page(&mut self) {
        self.done.push(std::mem::take(&mut self.page));
        self.cost += self.emptiness() * self.emptiness();
        (self.y, self.used) = (self.frame.top, 0.0);
        while let Some(float) = self
            .floats
            .pop_front_if(|float| self.y == self.frame.top || self.y + float.height <= self.frame.bottom)
        {
            self.used += self.column(std::slice::from_ref(&float), self.frame.left, self.y);
            self.skip(float.space);
        }
    }

    pub(crate) fn finish(mut self) -> Vec<Drawing> {
        self.done.push(self.page);
        self.done
    }
}

/// How many blocks go in a column of this height. Blocks that keep together are parted only if
/// they would not go in a `whole` column either.
fn take(blocks: &[Block], height: f32, whole: f32) -> usize {
    let within = |blocks: &[Block], height: f32| {
        let Some(first) = blocks.first() else { return 0 };
        let mut y = first.header.as_ref().map_or(-first.space, |header| header.height);
        let fits = |block: &&Block| {
            y += block.space + block.height;
            y <= height
        };
        blocks.iter().take_while(fits).count()
    };
    let most = within(blocks, height);
    if most == blocks.len() {
        return most;
    }
    let chain = blocks[..most].iter().rposition(|block| !block.keep).map_or(0, |last| last + 1);
    let rest = &blocks[chain..];
    let reach = within(rest, whole);
    if reach < rest.len() && rest[..reach].iter().all(|block| block.keep) {
        return most;
    }
    let loose =
        blocks[..chain].iter().rposition(|block| !block.keep && !block.clings).map_or(0, |last| last + 1);
    if loose >= within(blocks, height - LARGE_GAP * whole) { loose } else { chain }
}
