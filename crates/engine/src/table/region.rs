//! Boxes, by which most units can be ruled out of a question at a glance.

use sabretache_geometry::{Body, Point, TOUCH};

/// Two things that are this much further apart than a length may still count as within it.
pub(crate) const SLACK: i64 = 4 * TOUCH;

/// A box on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Region {
    low: Point,
    high: Point,
}

impl Region {
    const LEAST: Point = Point { x: i32::MIN, y: i32::MIN };
    const MOST: Point = Point { x: i32::MAX, y: i32::MAX };
    pub const NOWHERE: Region = Region { low: Region::MOST, high: Region::LEAST };
    pub const EVERYWHERE: Region = Region { low: Region::LEAST, high: Region::MOST };

    pub fn of((low, high): (Point, Point)) -> Region {
        Region { low, high }
    }

    /// All that a body could meet in sliding so far.
    pub fn swept(body: &Body, heading: i32, length: i64) -> Region {
        let (low, high) = body.bounds();
        let moved = |corner: Point| corner.moved(heading, length.max(0));
        Region::of((low, high)).with(Region::of((moved(low), moved(high)))).widened(SLACK)
    }

    pub fn with(self, other: Region) -> Region {
        let low = Point { x: self.low.x.min(other.low.x), y: self.low.y.min(other.low.y) };
        Region { low, high: Point { x: self.high.x.max(other.high.x), y: self.high.y.max(other.high.y) } }
    }

    pub fn widened(self, length: i64) -> Region {
        let by = length.clamp(0, i32::MAX.into()) as i32;
        let moved = |point: Point, by| Point { x: point.x.saturating_add(by), y: point.y.saturating_add(by) };
        if self == Region::NOWHERE { self } else { Region::of((moved(self.low, -by), moved(self.high, by))) }
    }

    /// Roughly how far apart their middles are, in no particular measure.
    #[inline(always)]
    pub fn apart(&self, other: &Region) -> i64 {
        let middle = |it: &Region| {
            [i64::from(it.low.x) + i64::from(it.high.x), i64::from(it.low.y) + i64::from(it.high.y)]
        };
        let ([x, y], [to_x, to_y]) = (middle(self), middle(other));
        if *other == Region::NOWHERE { i64::MAX } else { ((x - to_x) >> 4).pow(2) + ((y - to_y) >> 4).pow(2) }
    }

    #[inline(always)]
    pub fn meets(&self, other: &Region) -> bool {
        // One branch is guessed wrong less often than four are.
        (self.low.x <= other.high.x)
            & (other.low.x <= self.high.x)
            & (self.low.y <= other.high.y)
            & (other.low.y <= self.high.y)
    }
}
