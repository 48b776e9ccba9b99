//! Straight lines, and the stretches of them that meet a condition.

use crate::vector::{Vector, greater, lesser};

/// A stretch of a line, as distances or fractions along it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub start: f64,
    pub end: f64,
}

impl Stretch {
    pub const ALL: Self = Self { start: f64::NEG_INFINITY, end: f64::INFINITY };
    pub const UNIT: Self = Self { start: 0.0, end: 1.0 };

    /// The part in which `value + t * rate` is at most `limit`.
    pub fn below(mut self, value: f64, rate: f64, limit: f64) -> Option<Self> {
        if rate > 0.0 {
            self.end = lesser(self.end, (limit - value) / rate);
        } else if rate < 0.0 {
            self.start = greater(self.start, (limit - value) / rate);
        } else if value > limit {
            return None;
        }
        (self.start <= self.end).then_some(self)
    }

    /// The part in which `value + t * rate` is within `reach` of zero.
    pub fn within(self, value: f64, rate: f64, reach: f64) -> Option<Self> {
        self.below(value, rate, reach)?.below(-value, -rate, reach)
    }

    /// Whether any of it lies after the start of a slide and before its end.
    pub fn is_on_the_way(self, length: f64) -> bool {
        self.end > 0.0 && self.start < length
    }

    /// The shortest stretch that covers both.
    pub fn join(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub from: Vector,
    pub to: Vector,
}

impl Segment {
    pub fn way(self) -> Vector {
        self.to - self.from
    }

    pub fn at(self, fraction: f64) -> Vector {
        self.from + self.way() * fraction
    }

    pub fn squared_distance_to(self, point: Vector) -> f64 {
        let (way, offset) = (self.way(), point - self.from);
        let along = offset.dot(way);
        if along <= 0.0 {
            offset.squared()
        } else if along >= way.squared() {
            (point - self.to).squared()
        } else {
            way.cross(offset) * way.cross(offset) / way.squared()
        }
    }

    pub fn distance(self, other: Segment) -> f64 {
        if self.straddles(other) && other.straddles(self) {
            return 0.0;
        }
        let ends = |a: Self, b: Self| a.squared_distance_to(b.from).min(a.squared_distance_to(b.to));
        ends(self, other).min(ends(other, self)).sqrt()
    }

    /// Whether its ends lie on opposite sides of the other's line.
    pub fn straddles(self, other: Segment) -> bool {
        other.way().cross(self.from - other.from) * other.way().cross(self.to - other.from) < 0.0
    }

    /// The fraction along its own line at which that meets the other, made longer by `extra` at each end.
    pub fn meets(self, other: Segment, extra: f64) -> Option<f64> {
        let slant = self.way().cross(other.way());
        if slant == 0.0 {
            return None;
        }
        let offset = other.from - self.from;
        let from_middle = (offset.cross(self.way()) / slant - 0.5).abs();
        (from_middle <= 0.5 + extra / other.way().length()).then(|| offset.cross(other.way()) / slant)
    }
}
