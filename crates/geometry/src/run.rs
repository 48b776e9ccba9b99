//! How far a body can slide.

use crate::vector::{Vector, round};
use crate::{Body, GIVE, GRAZE, Point};

impl Body {
    /// How far it can slide along a heading and stay on a table of that size.
    pub fn run_to_edge(&self, heading: i32, size: Point) -> i64 {
        let (way, (low, high)) = (Vector::towards(heading), self.bounds());
        let (before, behind) = (high.to(size), Point::default().to(low));
        let run = |rate: f64, before: f64, behind: f64| {
            if rate == 0.0 { f64::INFINITY } else { (if rate > 0.0 { before } else { behind }) / rate.abs() }
        };
        round(run(way.x, before.x, behind.x).min(run(way.y, before.y, behind.y))).max(0)
    }

    /// Sliding along a heading, where it first meets the other and where it would be clear again.
    ///
    /// The first is 0 if it is already pushing into the other, and the second may be beyond `length`.
    /// There is no answer if it would not overlap within `length`, as when it grazes past or moves away.
    #[inline]
    pub fn run_to(&self, heading: i32, length: i64, other: &Body) -> Option<(i64, i64)> {
        let (way, length) = (Vector::towards(heading), length.max(0) as f64);
        let (offset, reach) = (self.centre().to(other.centre()), self.radius() + other.radius());
        if way.cross(offset).abs() > reach || !(-reach..=length + reach).contains(&way.dot(offset)) {
            return None;
        }
        self.run_to_nearby(way, length, other)
    }

    fn run_to_nearby(&self, way: Vector, length: f64, other: &Body) -> Option<(i64, i64)> {
        let pair = self.rect(self.at()).against(&other.rect(self.at()));
        // However deeply it grazes already, it is free to go no deeper.
        let graze = (pair.depth() + 0.001).clamp(GRAZE, GIVE + 0.001);
        pair.slide(way, graze).filter(|overlap| overlap.is_on_the_way(length))?;
        let contact = pair.slide(way, 0.0)?;
        Some((round(contact.start).max(0), round(contact.end)))
    }
}

/// The longest slide, up to `length`, that stops at any `solid` body and does not end on a `passable`
/// one. Neither list should hold the body itself.
pub fn clear_run<'a>(
    body: &Body,
    heading: i32,
    length: i64,
    solid: impl Iterator<Item = &'a Body>,
    passable: impl Iterator<Item = &'a Body> + Clone,
) -> i64 {
    let stop_at =
        |run: i64, other: &Body| body.run_to(heading, run, other).map_or(run, |(meets, _)| meets.min(run));
    let mut run = solid.fold(length.max(0), stop_at);
    while run > 0 {
        let end = body.moved(heading, run);
        match passable.clone().filter(|other| end.overlaps(other)).map(|other| stop_at(run, other)).min() {
            None => break,
            Some(shorter) if shorter < run => run = shorter,
            // Only a body that began at the very limit of the tolerance can be rounded into an overlap.
            Some(_) => return 0,
        }
    }
    run
}
