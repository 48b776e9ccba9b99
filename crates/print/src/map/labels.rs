//! Finds room for names on the map, clear of the troops and of each other.

use std::collections::HashSet;

use crate::Colour;
use crate::drawing::{Drawing, Outline, rectangle};
use crate::text::Text;

/// The side of the squares in which taken room is remembered.
const CELL: f32 = 2.0;

pub(super) struct Labels {
    pub drawing: Drawing,
    size: [f32; 2],
    taken: HashSet<[u16; 2]>,
}

impl Labels {
    pub(super) fn new(size: [f32; 2]) -> Labels {
        Labels { drawing: Drawing::default(), size, taken: HashSet::new() }
    }

    fn cells(&self, middle: [f32; 2], reach: [f32; 2]) -> impl Iterator<Item = [u16; 2]> + use<> {
        let [across, down] = [0, 1].map(|axis| {
            let cell = |side: f32| {
                ((middle[axis] + side * reach[axis]).clamp(0.0, self.size[axis]) / CELL).round() as u16
            };
            cell(-1.0)..cell(1.0)
        });
        across.flat_map(move |x| down.clone().map(move |y| [x, y]))
    }

    pub(super) fn reserve(&mut self, middle: [f32; 2], reach: [f32; 2]) {
        self.taken.extend(self.cells(middle, reach));
    }

    /// Keeps labels off a line, so that a road or a wood's edge is not hidden.
    pub(super) fn reserve_edge(&mut self, outline: Outline) {
        let Some(corners) = outline.as_ref().map(|path| path.points()) else { return };
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let steps = (from.distance(*to) / CELL).ceil();
            for along in (0..steps as u16).map(|step| f32::from(step) / steps) {
                self.reserve(
                    [from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along],
                    [CELL / 2.0; 2],
                );
            }
        }
    }

    /// Sets a label on a patch of bare paper.
    pub(super) fn put(&mut self, text: &Text, at: [f32; 2], colour: Colour) {
        if !text.lines.is_empty() {
            let [x, y] = half(text);
            self.drawing.fill(rectangle([at[0] - x, at[1] - y], [2.0 * x, 2.0 * y]), Colour::WHITE);
            self.drawing.centred(text, at, colour);
            self.reserve(at, [x, y]);
        }
    }

    /// Sets a label in a thing that is large enough, or else beside it, wherever it hides least.
    pub(super) fn put_near(&mut self, text: &Text, middle: [f32; 2], reach: [f32; 2], colour: Colour) {
        let own = half(text);
        let [x, y] = [0, 1].map(|axis| reach[axis] + own[axis] + 2.0);
        let within = [[0.0, 0.0], [0.0, -reach[1] / 2.0], [0.0, reach[1] / 2.0]];
        let within = within.into_iter().filter(|_| reach[0] > own[0] * 0.9 && reach[1] > own[1] * 2.0);
        let beside = [0.0, own[1], 2.0 * own[1]].into_iter().flat_map(|further| {
            [[0.0, y + further], [0.0, -y - further], [x + further, 0.0], [-x - further, 0.0]]
        });
        let on_table = |offset: [f32; 2]| {
            [0, 1].map(|axis| {
                (middle[axis] + offset[axis]).min(self.size[axis] - own[axis] - 1.0).max(own[axis] + 1.0)
            })
        };
        let hidden = |at: &[f32; 2]| self.cells(*at, own).filter(|cell| self.taken.contains(cell)).count();
        if let Some(at) = within.chain(beside).map(on_table).min_by_key(hidden) {
            self.put(text, at, colour);
        }
    }
}

fn half(text: &Text) -> [f32; 2] {
    [text.width() / 2.0 + 1.2, text.height() / 2.0 - 0.4]
}
