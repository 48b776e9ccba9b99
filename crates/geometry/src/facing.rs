//! What lies before a body: contact with its front, arcs, and flanks.

use crate::rect::Rect;
use crate::segment::{Segment, Stretch};
use crate::vector::{Vector, round};
use crate::{Body, GIVE, Point, TOUCH, turn};

/// The side of a defender that an attack falls on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    Front,
    Flank,
    Rear,
}

impl Body {
    /// Whether its front edge touches the other. A front corner that meets it at a slant counts, and
    /// lying alongside does not.
    pub fn front_touches(&self, other: &Body) -> bool {
        if !self.may_be_within(other, TOUCH) {
            return false;
        }
        let front = Rect { centre: Vector::ZERO, half_depth: 0.0, ..self.rect(self.at()) };
        round(front.distance(&other.rect(self.at()))) <= TOUCH && self.in_arc(other, 0)
    }

    /// How much of its front edge has the other straight ahead. It is 0 unless its front touches.
    pub fn frontage_touching(&self, other: &Body) -> i64 {
        if !self.front_touches(other) {
            return 0;
        }
        let lane = Arc::new(self, 0, 0.0);
        edges(self.view_of(other))
            .filter_map(|edge| lane.clip(edge))
            .map(|part| Stretch { start: part.from.x.min(part.to.x), end: part.from.x.max(part.to.x) })
            .reduce(Stretch::join)
            .map_or(0, |across| round(across.end - across.start))
    }

    /// The side of the defender that this body attacks (rule M6).
    ///
    /// From before the line of the defender's front edge it is always the front. From behind that line
    /// the angle between them decides. One that neither touches the defender nor has it straight ahead
    /// has no angle of attack yet: it is to the rear within 45 degrees of the rear corners, and
    /// otherwise on the flank.
    pub fn aspect(&self, defender: &Body) -> Aspect {
        let rect = defender.rect(defender.at());
        let place = rect.local(self.rect(defender.at()).centre);
        if place.y >= rect.half_depth - GIVE {
            Aspect::Front
        } else if self.touches(defender) || self.in_arc(defender, 0) {
            match turn(self.facing(), defender.facing()).abs() {
                ..45 => Aspect::Rear,
                45..=135 => Aspect::Flank,
                _ => Aspect::Front,
            }
        } else if -place.y - rect.half_depth > (place.x.abs() - rect.half_width).max(0.0) {
            Aspect::Rear
        } else {
            Aspect::Flank
        }
    }

    /// Whether some part of the other lies within that many degrees of straight ahead, measured outwards
    /// from the front corners. 0 is the lane ahead, and 180 is all round. Grazing the arc does not count.
    pub fn in_arc(&self, other: &Body, degrees: i32) -> bool {
        let arc = Arc::new(self, degrees, GIVE);
        let corners = self.view_of(other);
        if corners.iter().any(|&corner| arc.contains(corner)) {
            return true;
        }
        // Only an arc narrower than a half circle can pass between two corners.
        degrees < 90
            && corners.iter().any(|corner| corner.y > 0.0)
            && edges(corners).any(|edge| arc.clip(edge).is_some())
    }

    /// As [`in_arc`](Self::in_arc), for a point. A point on the arc's edge is in it.
    pub fn point_in_arc(&self, point: Point, degrees: i32) -> bool {
        Arc::new(self, degrees, -1.0).contains(self.view(self.at().to(point)))
    }

    /// An offset from the middle of the front edge, as so far to the right and so far ahead.
    fn view(&self, offset: Vector) -> Vector {
        Vector::new(offset.dot(self.ahead().right()), offset.dot(self.ahead()))
    }

    fn view_of(&self, other: &Body) -> [Vector; 4] {
        other.rect(self.at()).corners().map(|corner| self.view(corner))
    }
}

fn edges(corners: [Vector; 4]) -> impl Iterator<Item = Segment> {
    (0..4).map(move |index| Segment { from: corners[index], to: corners[(index + 1) % 4] })
}

/// The ground before a body, in that body's view.
struct Arc {
    degrees: i32,
    /// The front edge and the two sides: the direction out of the arc, and how far that way it ends.
    limits: [(Vector, f64); 3],
}

impl Arc {
    fn new(body: &Body, degrees: i32, margin: f64) -> Arc {
        let degrees = degrees.clamp(0, 180);
        let out = Vector::towards(degrees).right();
        let side = out.x * body.width() as f64 / 2.0 - margin;
        let limits = [(Vector::new(0.0, -1.0), -margin), (out, side), (Vector::new(-out.x, out.y), side)];
        Arc { degrees, limits }
    }

    fn contains(&self, point: Vector) -> bool {
        let mut tests = self.limits.iter().map(|&(out, limit)| point.dot(out) <= limit);
        match self.degrees {
            ..=90 => tests.all(|within| within),
            180 => true,
            _ => tests.any(|within| within),
        }
    }

    /// The part of a segment that lies in an arc of at most 90 degrees.
    fn clip(&self, segment: Segment) -> Option<Segment> {
        let part = self.limits.iter().try_fold(Stretch::UNIT, |part, &(out, limit)| {
            part.below(segment.from.dot(out), segment.way().dot(out), limit)
        })?;
        Some(Segment { from: segment.at(part.start), to: segment.at(part.end) })
    }
}
