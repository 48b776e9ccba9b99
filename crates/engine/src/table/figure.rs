//! Anything that can be measured to, as a figure of geometry.

use sabretache_geometry::{Body, Point, Shape};
use sabretache_model::{EvalError, KindId, Program, Value};

use super::Region;
use crate::State;

/// The distance to what is not on the table: a thousand kilometres.
pub(crate) const FAR: i64 = 1_000_000_000_000;

#[derive(Clone, Copy)]
pub(crate) enum Figure<'a> {
    Absent,
    Point(Point),
    Body(&'a Body),
    Shape(&'a Shape),
}

impl Figure<'_> {
    pub fn centre(self) -> Option<Point> {
        match self {
            Figure::Absent => None,
            Figure::Point(point) => Some(point),
            Figure::Body(body) => Some(body.centre()),
            Figure::Shape(shape) => Some(shape.centre()),
        }
    }

    #[inline]
    pub fn region(self) -> Region {
        match self {
            Figure::Absent => Region::NOWHERE,
            Figure::Point(point) => Region::of((point, point)),
            Figure::Body(body) => Region::of(body.bounds()),
            Figure::Shape(shape) => Region::of(shape.bounds()).widened(shape.path_width().unwrap_or(0)),
        }
    }

    /// Where it looks from.
    pub fn eye(self) -> Option<Point> {
        if let Figure::Body(body) = self { Some(body.at()) } else { self.centre() }
    }

    pub fn distance(self, other: Figure) -> i64 {
        use Figure::*;
        match (self, other) {
            (Absent, _) | (_, Absent) => FAR,
            (Body(a), Body(b)) => a.distance(b),
            (Point(a), Point(b)) => a.distance(b),
            (Shape(a), Shape(b)) => a.distance_to_shape(b),
            (Body(body), Point(point)) | (Point(point), Body(body)) => body.distance_to(point),
            (Shape(shape), Point(point)) | (Point(point), Shape(shape)) => shape.distance_to(point),
            (Shape(shape), Body(body)) | (Body(body), Shape(shape)) => shape.distance(body),
        }
    }

    #[inline(always)]
    pub fn within(self, other: Figure, length: i64) -> bool {
        match (self, other) {
            (Figure::Body(a), Figure::Body(b)) => a.within(b, length),
            (Figure::Shape(shape), Figure::Body(body)) | (Figure::Body(body), Figure::Shape(shape)) => {
                shape.within(body, length)
            }
            _ => self.distance(other) <= length.min(FAR - 1),
        }
    }

    /// The distance, if it is less than a length.
    pub fn distance_under(self, other: Figure, length: i64) -> Option<i64> {
        let may_be = match (self, other) {
            (Figure::Body(a), Figure::Body(b)) => a.may_be_within(b, length),
            (Figure::Shape(shape), Figure::Body(body)) | (Figure::Body(body), Figure::Shape(shape)) => {
                shape.may_be_within(body, length)
            }
            _ => true,
        };
        may_be.then(|| self.distance(other)).filter(|&distance| distance < length)
    }

    #[inline(always)]
    pub fn inside(self, area: Figure) -> bool {
        match (self, area) {
            (Figure::Body(body), Figure::Shape(shape)) => shape.overlaps(body),
            (_, Figure::Shape(shape)) => self.centre().is_some_and(|point| shape.contains(point)),
            _ => false,
        }
    }
}

impl State {
    #[inline(always)]
    pub(crate) fn figure<'a>(&'a self, program: &Program, value: &'a Value) -> Result<Figure<'a>, EvalError> {
        let figure = match value {
            Value::Thing(unit) if unit.kind == KindId::UNIT => {
                self.table.bodies[unit.index as usize].as_ref().map(Figure::Body)
            }
            Value::Thing(leader) if leader.kind == KindId::LEADER => {
                self.tracks[(program.known.leader_at + leader.index) as usize].point().ok().map(Figure::Point)
            }
            Value::Thing(area) => self.table.shape(*area).map(Figure::Shape),
            Value::Footprint(footprint) => Some(Figure::Body(&footprint.body)),
            Value::Point(point) => Some(Figure::Point(*point)),
            Value::None => None,
            other => return Err(other.misplaced()),
        };
        Ok(figure.unwrap_or(Figure::Absent))
    }
}
