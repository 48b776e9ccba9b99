//! Terrain features and zones.

use crate::point::bounds;
use crate::rect::Rect;
use crate::segment::{Segment, Stretch};
use crate::vector::{Vector, greater, lesser, round};
use crate::{Body, GIVE, GRAZE, Point, TOUCH};

/// A piece of ground: an outline, which may be concave, or a path with a width.
///
/// A shape with no points holds nothing and is `i64::MAX` from everything.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    points: Box<[Point]>,
    /// A path's width. An outline has none.
    width: Option<i32>,
    bounds: (Point, Point),
    centre: Point,
}

impl Shape {
    /// A rectangle, `width` from west to east and `depth` from south to north.
    pub fn rectangle(centre: Point, width: i64, depth: i64) -> Shape {
        let (x, y) = (width.max(0) as f64 / 2.0, depth.max(0) as f64 / 2.0);
        Shape::outline(&[(-x, -y), (x, -y), (x, y), (-x, y)].map(|(x, y)| centre.plus(Vector::new(x, y))))
    }

    /// The ground inside a ring of points, given in either direction.
    pub fn outline(points: &[Point]) -> Shape {
        let mut shape =
            Shape { points: points.into(), width: None, bounds: bounds(points), centre: Point::default() };
        shape.centre = shape.middle_of_outline();
        shape
    }

    /// The ground within half of `width` of a line through the points, so its ends and bends are round.
    pub fn path(points: &[Point], width: i64) -> Shape {
        let width = width.clamp(0, i32::MAX.into()) as i32;
        let margin = Vector::new(1.0, 1.0) * (f64::from(width) / 2.0);
        let (low, high) = bounds(points);
        let bounds = (low.plus(-margin), high.plus(margin));
        let mut shape = Shape { points: points.into(), width: Some(width), bounds, centre: Point::default() };
        shape.centre = shape.middle_of_path();
        shape
    }

    /// The points that it was drawn through.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Its width, if it is a path.
    pub fn path_width(&self) -> Option<i64> {
        self.width.map(i64::from)
    }

    /// A point in the middle that really is inside it, even if it is a horseshoe.
    pub fn centre(&self) -> Point {
        self.centre
    }

    /// The south-west and north-east corners of the box round it.
    pub fn bounds(&self) -> (Point, Point) {
        self.bounds
    }

    /// Whether a point is inside it or on its edge.
    pub fn contains(&self, point: Point) -> bool {
        self.may_meet((point, point)) && self.distance_to(point) == 0
    }

    /// The distance from its nearest part to a point.
    pub fn distance_to(&self, point: Point) -> i64 {
        if self.encloses(point, Vector::ZERO) {
            return 0;
        }
        round(self.distance_to_edge(point, Vector::ZERO) - self.radius()).max(0)
    }

    /// The distance between their nearest points: 0 when they are within [`TOUCH`] or overlap.
    pub fn distance(&self, body: &Body) -> i64 {
        let rect = body.rect(body.at());
        if self.encloses(body.at(), rect.centre) {
            return 0;
        }
        let nearest = self.edges(body.at()).fold(f64::INFINITY, |nearest, edge| {
            let reach = nearest + body.radius();
            let is_further = edge.squared_distance_to(rect.centre) > reach * reach;
            if is_further { nearest } else { lesser(nearest, rect.distance(&Rect::along(edge, 0.0))) }
        });
        let gap = round(nearest - self.radius());
        if gap <= TOUCH { 0 } else { gap }
    }

    /// Whether the [distance](Self::distance) is at most `length`. It is quicker than measuring.
    pub fn within(&self, body: &Body, length: i64) -> bool {
        self.may_be_within(body, length) && self.distance(body) <= length
    }

    /// False only if they are certainly further apart than `length`.
    #[inline]
    pub fn may_be_within(&self, body: &Body, length: i64) -> bool {
        let (before, beyond) = (body.centre().to(self.bounds.0), self.bounds.1.to(body.centre()));
        let gap =
            Vector::new(greater(greater(before.x, beyond.x), 0.0), greater(greater(before.y, beyond.y), 0.0));
        let reach = body.radius() + length.max(TOUCH) as f64;
        gap.squared() <= reach * reach
    }

    /// The distance between their nearest points: 0 when they meet.
    pub fn distance_to_shape(&self, other: &Shape) -> i64 {
        let holds =
            |a: &Shape, b: &Shape| b.points.first().is_some_and(|&point| a.encloses(point, Vector::ZERO));
        if holds(self, other) || holds(other, self) {
            return 0;
        }
        let origin = self.start();
        let nearest = least(self.edges(origin).flat_map(|a| other.edges(origin).map(move |b| a.distance(b))));
        round(nearest - (self.radius() + other.radius())).max(0)
    }

    /// Whether the body is more than [`TOLERANCE`](crate::TOLERANCE) into it.
    #[inline]
    pub fn overlaps(&self, body: &Body) -> bool {
        self.may_be_within(body, 0) && self.may_meet(body.bounds()) && self.overlaps_nearby(body)
    }

    fn overlaps_nearby(&self, body: &Body) -> bool {
        let core = body.rect(body.at()).shrunk(GIVE);
        self.encloses(body.at(), core.centre) || self.edges(body.at()).any(|edge| self.meets(edge, &core))
    }

    /// How far the body can slide before it starts to overlap: 0 if it overlaps already, and no answer if
    /// it would not within `length`.
    pub fn run_to(&self, body: &Body, heading: i32, length: i64) -> Option<i64> {
        if !self.may_be_within(body, length) {
            return None;
        }
        let (way, length) = (Vector::towards(heading), length.max(0) as f64);
        let (low, high) = body.bounds();
        if !self.may_meet(bounds(&[low, high, low.plus(way * length), high.plus(way * length)])) {
            return None;
        }
        if self.overlaps(body) {
            return Some(0);
        }
        let rect = body.rect(body.at());
        let stops = self.edges(body.at()).filter_map(|edge| {
            let slide =
                |depth: f64| self.slide(edge, &rect.shrunk(depth), way).filter(|it| it.is_on_the_way(length));
            let mut overlap = slide(GRAZE)?;
            // However deeply it grazes already, it is free to move off.
            for depth in [GRAZE.midpoint(GIVE), GIVE] {
                if overlap.start < 0.0 {
                    overlap = slide(depth)?;
                }
            }
            slide(0.0)
        });
        stops.map(|contact| round(contact.start).max(0)).min()
    }

    /// Whether a straight line passes through it. Grazing it, or ending at its edge, does not count.
    pub fn crosses(&self, from: Point, to: Point) -> bool {
        if !self.may_meet(bounds(&[from, to])) {
            return false;
        }
        let line = Segment { from: Vector::ZERO, to: from.to(to) };
        if self.width.is_some() {
            return self.edges(from).any(|edge| line.distance(edge) <= (self.radius() - GIVE).max(0.0));
        }
        // Between one edge and the next, the line is either all inside or all outside.
        let mut start = 0.0;
        while start < 1.0 {
            let end = self.next_edge(from, line, start).min(1.0);
            if self.depth_at(from, line.at(start.midpoint(end))) > GIVE {
                return true;
            }
            start = end;
        }
        false
    }

    fn start(&self) -> Point {
        self.points.first().copied().unwrap_or_default()
    }

    fn radius(&self) -> f64 {
        f64::from(self.width.unwrap_or(0)) / 2.0
    }

    fn may_meet(&self, (low, high): (Point, Point)) -> bool {
        let (own_low, own_high) = self.bounds;
        low.x <= own_high.x && own_low.x <= high.x && low.y <= own_high.y && own_low.y <= high.y
    }

    /// An outline's edges or a path's middle line, measured from `origin`.
    fn edges(&self, origin: Point) -> impl Iterator<Item = Segment> {
        let closed = self.width.is_none() || self.points.len() == 1;
        let ends = self.points.iter().skip(1).chain(self.points.first().filter(|_| closed));
        self.points
            .iter()
            .zip(ends)
            .map(move |(&from, &to)| Segment { from: origin.to(from), to: origin.to(to) })
    }

    /// Whether an outline winds round a point.
    fn encloses(&self, origin: Point, point: Vector) -> bool {
        let winding = |edge: Segment| {
            let side = edge.way().cross(point - edge.from);
            match (edge.from.y <= point.y, edge.to.y <= point.y) {
                (true, false) if side > 0.0 => 1,
                (false, true) if side < 0.0 => -1,
                _ => 0_i64,
            }
        };
        self.width.is_none() && self.edges(origin).map(winding).sum::<i64>() != 0
    }

    fn distance_to_edge(&self, origin: Point, point: Vector) -> f64 {
        least(self.edges(origin).map(|edge| edge.squared_distance_to(point))).sqrt()
    }

    /// How far inside an outline a point is.
    fn depth_at(&self, origin: Point, point: Vector) -> f64 {
        if self.encloses(origin, point) { self.distance_to_edge(origin, point) } else { 0.0 }
    }

    /// The first fraction along a line, beyond `after`, at which it crosses an edge or brushes a corner.
    fn next_edge(&self, origin: Point, line: Segment, after: f64) -> f64 {
        least(self.edges(origin).filter_map(|edge| line.meets(edge, 2.0 * GIVE)).filter(|&at| at > after))
    }

    fn meets(&self, edge: Segment, rect: &Rect) -> bool {
        let radius = self.radius();
        rect.against(&Rect::along(edge, radius)).depth() > 0.0
            || [edge.from, edge.to].iter().any(|&end| rect.squared_distance_to(end) < radius * radius)
    }

    /// The stretch of a slide in which a rectangle meets one edge.
    fn slide(&self, edge: Segment, rect: &Rect, way: Vector) -> Option<Stretch> {
        let radius = self.radius();
        let round_ends = [edge.from, edge.to].into_iter().filter(|_| radius > 0.0);
        round_ends
            .filter_map(|end| rect.slide_past(way, end, radius))
            .chain(rect.against(&Rect::along(edge, radius)).slide(way, 0.0))
            .reduce(Stretch::join)
    }

    /// The centre of area if that is well inside, or else the deepest middle of a line across the shape.
    fn middle_of_outline(&self) -> Point {
        /// Enough lines to find a roomy part, without the work growing as the square of the edges.
        const LINES: usize = 64;
        let origin = self.start();
        let (area, moment) = self.edges(origin).fold((0.0, Vector::ZERO), |(area, moment), edge| {
            let part = edge.from.cross(edge.to);
            (area + part, moment + (edge.from + edge.to) * part)
        });
        if area != 0.0 {
            let centre = moment * (1.0 / (3.0 * area));
            if self.depth_at(origin, centre) > GIVE {
                return origin.plus(centre);
            }
        }
        let middles = self.edges(origin).step_by(self.points.len() / LINES + 1).filter_map(|edge| {
            let inwards = edge.way().right() * -area.signum();
            let line = Segment { from: edge.at(0.5), to: edge.at(0.5) + inwards };
            let across = self.next_edge(origin, line, 1.0 / inwards.length());
            across.is_finite().then(|| line.at(across / 2.0))
        });
        middles
            .map(|middle| (round(self.depth_at(origin, middle)), origin.plus(middle)))
            .fold((0, origin), |best, next| if next.0 > best.0 { next } else { best })
            .1
    }

    /// The point half way along.
    fn middle_of_path(&self) -> Point {
        let origin = self.start();
        let mut left = self.edges(origin).map(|edge| edge.way().length()).sum::<f64>() / 2.0;
        for edge in self.edges(origin) {
            let length = edge.way().length();
            if left < length {
                let middle = origin.plus(edge.at(left / length));
                return if self.contains(middle) { middle } else { origin.plus(edge.from) };
            }
            left -= length;
        }
        origin
    }
}

fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::INFINITY, lesser)
}
