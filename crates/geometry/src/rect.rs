//! Unrounded rectangles at any angle: the sums behind bodies and shapes.

use crate::segment::{Segment, Stretch};
use crate::vector::{Vector, greater, lesser};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub centre: Vector,
    /// One step from the centre towards the front.
    pub ahead: Vector,
    pub half_width: f64,
    pub half_depth: f64,
}

impl Rect {
    /// The strip that reaches `half_width` to either side of a segment.
    pub fn along(segment: Segment, half_width: f64) -> Rect {
        let (way, length) = (segment.way(), segment.way().length());
        let centre = (segment.from + segment.to) * 0.5;
        if length == 0.0 {
            return Rect { centre, ahead: Vector::towards(0), half_width: 0.0, half_depth: 0.0 };
        }
        Rect {
            centre,
            ahead: Vector::new(way.x / length, way.y / length),
            half_width,
            half_depth: length / 2.0,
        }
    }

    pub fn shrunk(self, by: f64) -> Rect {
        Rect {
            half_width: (self.half_width - by).max(0.0),
            half_depth: (self.half_depth - by).max(0.0),
            ..self
        }
    }

    /// Front left, front right, rear right, rear left.
    pub fn corners(&self) -> [Vector; 4] {
        let (ahead, right) = (self.ahead * self.half_depth, self.ahead.right() * self.half_width);
        let (front, rear) = (self.centre + ahead, self.centre - ahead);
        [front - right, front + right, rear + right, rear - right]
    }

    /// How far a point is to the right of the centre, and how far ahead of it.
    pub fn local(&self, point: Vector) -> Vector {
        let offset = point - self.centre;
        Vector::new(offset.dot(self.ahead.right()), offset.dot(self.ahead))
    }

    /// How far it reaches from its centre in a direction.
    pub fn reach(&self, direction: Vector) -> f64 {
        self.half_width * direction.dot(self.ahead.right()).abs()
            + self.half_depth * direction.dot(self.ahead).abs()
    }

    pub fn squared_distance_to(&self, point: Vector) -> f64 {
        let local = self.local(point);
        Vector::new(
            greater(local.x.abs() - self.half_width, 0.0),
            greater(local.y.abs() - self.half_depth, 0.0),
        )
        .squared()
    }

    pub fn distance(&self, other: &Rect) -> f64 {
        if self.against(other).depth() >= 0.0 {
            return 0.0;
        }
        let nearest = |a: &Rect, b: &Rect| {
            b.corners().into_iter().map(|corner| a.squared_distance_to(corner)).fold(f64::INFINITY, lesser)
        };
        lesser(nearest(self, other), nearest(other, self)).sqrt()
    }

    pub fn against(&self, other: &Rect) -> Pair {
        let along = self.ahead.dot(other.ahead).abs();
        let across = self.ahead.cross(other.ahead).abs();
        let axes = |a: &Rect, b: &Rect| {
            [
                (a.ahead, a.half_depth + b.half_depth * along + b.half_width * across),
                (a.ahead.right(), a.half_width + b.half_width * along + b.half_depth * across),
            ]
        };
        let ([a, b], [c, d]) = (axes(self, other), axes(other, self));
        Pair { offset: self.centre - other.centre, axes: [a, b, c, d] }
    }

    /// The stretch of a slide in which it is within `radius` of a point.
    pub fn slide_past(&self, way: Vector, point: Vector, radius: f64) -> Option<Stretch> {
        let local = self.local(point);
        let rate = -Vector::new(way.dot(self.ahead.right()), way.dot(self.ahead));
        let sides = [(radius, 0.0), (0.0, radius)].map(|(wider, deeper)| {
            Stretch::ALL.within(local.x, rate.x, self.half_width + wider)?.within(
                local.y,
                rate.y,
                self.half_depth + deeper,
            )
        });
        let corners = self.corners().map(|corner| {
            let (nearest, miss) = (way.dot(point - corner), way.cross(point - corner));
            let half = (miss.abs() <= radius).then(|| (radius * radius - miss * miss).sqrt())?;
            Some(Stretch { start: nearest - half, end: nearest + half })
        });
        sides.into_iter().chain(corners).flatten().reduce(Stretch::join)
    }
}

/// Two rectangles, seen along the four directions that could separate them.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    /// From the second one's centre to the first one's.
    pub offset: Vector,
    /// Each direction, and how far apart the centres must be along it for the two to be clear.
    axes: [(Vector, f64); 4],
}

impl Pair {
    /// The least move that would part them. It is negative if they are apart already.
    pub fn depth(&self) -> f64 {
        self.axes.iter().map(|&(axis, reach)| reach - self.offset.dot(axis).abs()).fold(f64::INFINITY, lesser)
    }

    /// The stretch of the first one's slide in which they are at least `depth` into each other.
    pub fn slide(&self, way: Vector, depth: f64) -> Option<Stretch> {
        self.axes.iter().try_fold(Stretch::ALL, |stretch, &(axis, reach)| {
            stretch.within(self.offset.dot(axis), way.dot(axis), reach - depth)
        })
    }
}
