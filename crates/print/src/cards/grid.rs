//! Where pieces lie on a page. They touch, so that one cut serves two, and the grid is centred.

use tiny_skia::{Rect, Transform};

use crate::drawing::{MM, Outline, Trim, polylines};

/// What home printers cannot reach.
const MARGIN: f32 = 6.0 * MM;
const CROP_MARK: f32 = 4.0 * MM;

pub(crate) struct Grid {
    pub paper: [f32; 2],
    pub cell: [f32; 2],
    columns: usize,
    rows: usize,
    origin: [f32; 2],
}

impl Grid {
    pub(crate) fn new(paper: [f32; 2], cell: [f32; 2]) -> Grid {
        let count = [0, 1].map(|axis| ((paper[axis] - 2.0 * MARGIN) / cell[axis]).floor().max(1.0));
        let origin = [0, 1].map(|axis| (paper[axis] - count[axis] * cell[axis]) / 2.0);
        Grid { paper, cell, columns: count[0] as usize, rows: count[1] as usize, origin }
    }

    pub(crate) fn capacity(&self) -> usize {
        self.columns * self.rows
    }

    fn corner(&self, column: usize, row: usize) -> [f32; 2] {
        [self.origin[0] + column as f32 * self.cell[0], self.origin[1] + row as f32 * self.cell[1]]
    }

    /// The top left corner of a piece.
    pub(crate) fn front(&self, index: usize) -> [f32; 2] {
        self.corner(index % self.columns, index / self.columns)
    }

    /// The same, seen from behind once the paper is turned on its long edge.
    pub(crate) fn back(&self, index: usize) -> [f32; 2] {
        self.corner(self.columns - 1 - index % self.columns, index / self.columns)
    }

    /// Where a line of small print goes, clear of any bleed: above the grid or, if a printer cannot reach there, up its side.
    pub(crate) fn caption_place(&self) -> Transform {
        let [left, top] = self.origin.map(|edge| edge - 5.0 * MM - 9.0);
        if top >= MARGIN || top >= left {
            Transform::from_translate(self.origin[0] + 6.0, top)
        } else {
            Transform::from_translate(left, self.origin[1] + self.cell[1] - 6.0).pre_rotate(-90.0)
        }
    }

    /// The outermost cuts round pieces at these places.
    pub(crate) fn trim(&self, places: &[[f32; 2]], bleed: f32) -> Option<Trim> {
        let corners = places.iter().flat_map(|&[x, y]| [(x, y), (x + self.cell[0], y + self.cell[1])]);
        Some(Trim { cut: Rect::from_points(&Vec::from_iter(corners.map(Into::into)))?, bleed })
    }

    /// The columns and rows that the first `count` pieces take.
    fn used(&self, count: usize) -> (usize, usize) {
        (count.min(self.columns), count.div_ceil(self.columns))
    }

    /// The edges of the first `count` pieces.
    pub(crate) fn cuts(&self, count: usize) -> Outline {
        let (columns, rows) = self.used(count);
        let down = (0..=columns).map(|column| {
            let depth = (count - column.saturating_sub(1)).div_ceil(self.columns);
            [self.corner(column, 0), self.corner(column, depth)]
        });
        let across = (0..=rows).map(|row| {
            let width = (count - row.saturating_sub(1) * self.columns).min(self.columns);
            [self.corner(0, row), self.corner(width, row)]
        });
        polylines(down.chain(across))
    }

    /// A mark at both ends of each cut, clear of the bleed.
    pub(crate) fn crop_marks(&self, count: usize, bleed: f32) -> Outline {
        let (columns, rows) = self.used(count);
        let ([left, top], [right, bottom]) = (self.origin, self.corner(columns, rows));
        let (near, far) = (bleed + 0.6 * MM, bleed + 0.6 * MM + CROP_MARK);
        let down = (0..=columns).map(|column| self.corner(column, 0)[0]);
        let down =
            down.flat_map(|x| [[[x, top - far], [x, top - near]], [[x, bottom + near], [x, bottom + far]]]);
        let across = (0..=rows).map(|row| self.corner(0, row)[1]);
        let across =
            across.flat_map(|y| [[[left - far, y], [left - near, y]], [[right + near, y], [right + far, y]]]);
        polylines(down.chain(across))
    }
}
