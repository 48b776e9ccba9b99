//! Places on the table, and the headings between them.

use crate::vector::{Vector, round};

/// A place, in micrometres east and north of the table's south-west corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// The straight distance to another point.
    pub fn distance(self, other: Point) -> i64 {
        round(self.to(other).length())
    }

    /// The heading of another point, from 0 to 359. It is 0 if they are the same.
    pub fn bearing(self, to: Point) -> i32 {
        let way = self.to(to);
        let acute = round(libm::atan2(way.x.abs(), way.y.abs()).to_degrees()) as i32;
        let eastward = if way.y < 0.0 { 180 - acute } else { acute };
        if way.x < 0.0 { (360 - eastward) % 360 } else { eastward }
    }

    /// The point that far along a heading. A negative length goes the other way.
    pub fn moved(self, heading: i32, length: i64) -> Point {
        self.plus(Vector::towards(heading) * length as f64)
    }

    pub(crate) fn to(self, other: Point) -> Vector {
        Vector::new(f64::from(other.x) - f64::from(self.x), f64::from(other.y) - f64::from(self.y))
    }

    pub(crate) fn plus(self, offset: Vector) -> Point {
        let add = |start: i32, by: f64| {
            round(by).saturating_add(start.into()).clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        Point { x: add(self.x, offset.x), y: add(self.y, offset.y) }
    }
}

/// The shortest turn from one heading to another, from -179 to 180. Positive is clockwise.
pub fn turn(from: i32, to: i32) -> i32 {
    let clockwise = (to % 360 - from % 360).rem_euclid(360);
    if clockwise > 180 { clockwise - 360 } else { clockwise }
}

/// The south-west and north-east corners of the box round some points.
pub(crate) fn bounds(points: &[Point]) -> (Point, Point) {
    let first = points.first().copied().unwrap_or_default();
    points.iter().fold((first, first), |(low, high), point| {
        (
            Point { x: low.x.min(point.x), y: low.y.min(point.y) },
            Point { x: high.x.max(point.x), y: high.y.max(point.y) },
        )
    })
}
