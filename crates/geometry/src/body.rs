//! The rectangle that a unit stands on.

use crate::point::bounds;
use crate::rect::Rect;
use crate::segment::Stretch;
use crate::vector::{Vector, round};
use crate::{GIVE, Point, TOLERANCE, TOUCH};

/// The rectangle that a unit stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Body {
    at: Point,
    facing: i32,
    width: i32,
    depth: i32,
    centre: Point,
    corners: [Point; 4],
    /// All of it is this near to `centre`, with some to spare for rounding.
    radius: i32,
}

impl Body {
    /// A body with the middle of its front edge at a point. A negative size is taken as nothing.
    pub fn new(at: Point, facing: i32, width: i64, depth: i64) -> Body {
        let size = |length: i64| length.clamp(0, i32::MAX.into()) as i32;
        let mut body = Body {
            at,
            facing: facing.rem_euclid(360),
            width: size(width),
            depth: size(depth),
            ..Body::default()
        };
        let rect = body.rect(at);
        body.centre = at.plus(rect.centre);
        body.corners = rect.corners().map(|corner| at.plus(corner));
        body.radius = Vector::new(rect.half_width, rect.half_depth).length() as i32 + 3;
        body
    }

    /// The middle of its front edge.
    pub fn at(&self) -> Point {
        self.at
    }

    /// The way it faces, from 0 to 359.
    pub fn facing(&self) -> i32 {
        self.facing
    }

    pub fn width(&self) -> i64 {
        self.width.into()
    }

    pub fn depth(&self) -> i64 {
        self.depth.into()
    }

    pub fn centre(&self) -> Point {
        self.centre
    }

    /// Front left, front right, rear right, rear left.
    pub fn corners(&self) -> [Point; 4] {
        self.corners
    }

    /// The south-west and north-east corners of the box round it.
    pub fn bounds(&self) -> (Point, Point) {
        bounds(&self.corners)
    }

    /// Slid along a heading, still facing the same way.
    pub fn moved(&self, heading: i32, length: i64) -> Body {
        self.shifted(Vector::towards(heading) * length as f64, 0)
    }

    /// Turned on the front corner of the side that it turns to. Positive is clockwise.
    pub fn wheeled(&self, degrees: i32) -> Body {
        let arm = f64::from(self.width) / 2.0 * f64::from(degrees.signum());
        let turned = Vector::towards(self.facing + degrees % 360);
        self.shifted((self.ahead() - turned).right() * arm, degrees)
    }

    /// Turned on its centre. Positive is clockwise.
    pub fn pivoted(&self, degrees: i32) -> Body {
        let turned = Vector::towards(self.facing + degrees % 360);
        self.shifted((turned - self.ahead()) * (f64::from(self.depth) / 2.0), degrees)
    }

    /// The distance between their nearest points: 0 when they [touch](Self::touches) or overlap.
    pub fn distance(&self, other: &Body) -> i64 {
        let gap = round(self.rect(self.at).distance(&other.rect(self.at)));
        if gap <= TOUCH { 0 } else { gap }
    }

    /// Whether the [distance](Self::distance) is at most `length`. It is quicker than measuring.
    #[inline]
    pub fn within(&self, other: &Body, length: i64) -> bool {
        if length < 0 || !self.may_be_within(other, length) {
            return false;
        }
        self.centre.to(other.centre).length() + 2.0 <= length as f64 || self.distance(other) <= length
    }

    /// The distance from its nearest part to a point: 0 for a point inside it.
    pub fn distance_to(&self, point: Point) -> i64 {
        round(self.rect(point).squared_distance_to(Vector::ZERO).sqrt())
    }

    /// Whether they are more than [`TOLERANCE`] into each other.
    #[inline]
    pub fn overlaps(&self, other: &Body) -> bool {
        self.may_be_within(other, 0) && self.rect(self.at).against(&other.rect(self.at)).depth() > GIVE
    }

    /// Whether they are within [`TOUCH`] of each other, or overlap.
    pub fn touches(&self, other: &Body) -> bool {
        self.within(other, 0)
    }

    /// Whether a straight line passes through it. Grazing an edge does not count.
    #[inline]
    pub fn blocks(&self, from: Point, to: Point) -> bool {
        let way = from.to(to);
        let aside = way.cross(from.to(self.centre));
        if aside * aside > self.radius() * self.radius() * way.squared() {
            return false;
        }
        let rect = self.rect(from).shrunk(GIVE);
        let start = rect.local(Vector::ZERO);
        let rate = rect.local(way) - start;
        Stretch::UNIT
            .within(start.x, rate.x, rect.half_width)
            .and_then(|stretch| stretch.within(start.y, rate.y, rect.half_depth))
            .is_some()
    }

    /// Whether all of it is on a table of that size, give or take [`TOLERANCE`].
    pub fn inside(&self, size: Point) -> bool {
        let on = |place: i32, size: i32| (-TOLERANCE..=i64::from(size) + TOLERANCE).contains(&place.into());
        self.corners.iter().all(|corner| on(corner.x, size.x) && on(corner.y, size.y))
    }

    pub(crate) fn ahead(&self) -> Vector {
        Vector::towards(self.facing)
    }

    pub(crate) fn radius(&self) -> f64 {
        self.radius.into()
    }

    /// Its unrounded rectangle, measured from `origin`.
    pub(crate) fn rect(&self, origin: Point) -> Rect {
        let (ahead, half_depth) = (self.ahead(), f64::from(self.depth) / 2.0);
        Rect {
            centre: origin.to(self.at) - ahead * half_depth,
            ahead,
            half_width: f64::from(self.width) / 2.0,
            half_depth,
        }
    }

    pub(crate) fn shifted(&self, offset: Vector, degrees: i32) -> Body {
        Body::new(self.at.plus(offset), self.facing + degrees % 360, self.width(), self.depth())
    }

    /// False only if they are certainly further apart than `length`.
    #[inline]
    pub fn may_be_within(&self, other: &Body, length: i64) -> bool {
        let reach = self.radius() + other.radius() + length.max(TOUCH) as f64;
        self.centre.to(other.centre).squared() <= reach * reach
    }
}
