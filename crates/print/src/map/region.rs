//! A piece of ground as it lies on the paper.

use kurbo::{Line, Point, Rect, Vec2};

use crate::drawing::{Outline, polygon, polyline};

/// Curves are many short edges.
#[derive(Clone)]
pub(super) struct Region {
    /// No two neighbours are the same.
    pub points: Vec<Point>,
    /// That of a band along the points. With none, they are a ring.
    pub width: Option<f64>,
}

/// A place on a line, and a direction there.
pub(super) type Station = (Point, Vec2);

pub(super) fn xy(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

/// A quarter turn to the right, as one looks at the page.
pub(super) fn right_of(way: Vec2) -> Vec2 {
    Vec2::new(-way.y, way.x)
}

/// A number from -1 to 1 that looks like chance, and is always the same for one place and `salt`.
pub(super) fn noise(at: Point, salt: i64) -> f64 {
    let stir = |hash: u64, part: i64| {
        let hash = (hash ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        hash ^ hash >> 29
    };
    let hash = [(at.x * 4.0) as i64, (at.y * 4.0) as i64, salt, 0].into_iter().fold(1, stir);
    (hash % 2001) as f64 / 1000.0 - 1.0
}

impl Region {
    /// None if there are too few points to cover any ground.
    pub(super) fn new(mut points: Vec<Point>, width: Option<f64>) -> Option<Region> {
        let is_same = |a: &Point, b: &Point| a.distance(*b) < 0.01;
        points.dedup_by(|a, b| is_same(a, b));
        while width.is_none() && points.len() > 1 && is_same(&points[0], &points[points.len() - 1]) {
            points.pop();
        }
        (points.len() >= if width.is_some() { 2 } else { 3 }).then_some(Region { points, width })
    }

    pub(super) fn rectangle(Rect { x0, y0, x1, y1 }: Rect) -> Region {
        Region { points: [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from).to_vec(), width: None }
    }

    pub(super) fn half_width(&self) -> f64 {
        self.width.unwrap_or(0.0) / 2.0
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = Line> {
        let last = self.points.first().filter(|_| self.width.is_none());
        self.points.iter().zip(self.points.iter().skip(1).chain(last)).map(|(a, b)| Line::new(*a, *b))
    }

    fn length(&self) -> f64 {
        self.edges().map(|edge| edge.p0.distance(edge.p1)).sum()
    }

    /// Above nought for a ring that runs clockwise on the page.
    pub(super) fn signed_area(&self) -> f64 {
        self.edges().map(|edge| edge.p0.to_vec2().cross(edge.p1.to_vec2())).sum::<f64>() / 2.0
    }

    pub(super) fn area(&self) -> f64 {
        self.width.map_or_else(|| self.signed_area().abs(), |width| width * self.length())
    }

    pub(super) fn bounds(&self) -> Rect {
        let first = Rect::from_points(self.points[0], self.points[0]);
        let bounds = self.points.iter().fold(first, |bounds, point| bounds.union_pt(*point));
        bounds.inflate(self.half_width(), self.half_width())
    }

    /// The ring, or the line along the middle of the band.
    pub(super) fn line(&self) -> Outline {
        let points = self.points.iter().copied().map(xy);
        if self.width.is_some() { polyline(points) } else { polygon(points) }
    }

    /// All that it covers.
    pub(super) fn outline(&self) -> Outline {
        let Some(width) = self.width else { return self.line() };
        let (line_join, line_cap) = (tiny_skia::LineJoin::Round, tiny_skia::LineCap::Round);
        self.line()?.stroke(
            &tiny_skia::Stroke { width: width as f32, line_join, line_cap, ..Default::default() },
            2.0,
        )
    }

    /// The nearest point of its [line](Region::line).
    pub(super) fn nearest(&self, to: Point) -> Point {
        let on = |Line { p0, p1 }| p0.lerp(p1, ((to - p0).dot(p1 - p0) / (p1 - p0).hypot2()).clamp(0.0, 1.0));
        let points = self.edges().map(on).map(|point| (point, point.distance_squared(to)));
        points.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(to, |(point, _)| point)
    }

    /// How far a point is inside it. That is below nought for one outside.
    pub(super) fn depth(&self, point: Point) -> f64 {
        let distance = self.nearest(point).distance(point);
        let is_crossed = |&Line { p0, p1 }: &Line| {
            (p0.y > point.y) != (p1.y > point.y) && point.x < p0.lerp(p1, (point.y - p0.y) / (p1.y - p0.y)).x
        };
        let is_enclosed = self.width.is_none() && self.edges().filter(is_crossed).count() % 2 == 1;
        if is_enclosed { distance } else { self.half_width() - distance }
    }

    /// Places at even steps along its line, each with the way that the line runs.
    pub(super) fn stations(&self, spacing: f64) -> Vec<Station> {
        let length = self.length();
        let step = length / (length / spacing).round().clamp(1.0, 5000.0);
        let (mut stations, mut next) = (Vec::new(), step / 2.0);
        for Line { p0, p1 } in self.edges() {
            let length = p0.distance(p1);
            while next < length {
                stations.push((p0.lerp(p1, next / length), (p1 - p0) / length));
                next += step;
            }
            next -= length;
        }
        stations
    }

    /// Places round its edge, each with the way in.
    pub(super) fn rim(&self, spacing: f64) -> Vec<Station> {
        let stations = self.stations(spacing);
        let side = |sign: f64| {
            move |&(at, way): &Station| (at - right_of(way) * sign * self.half_width(), right_of(way) * sign)
        };
        match self.width {
            None => stations.iter().map(side(self.signed_area().signum())).collect(),
            Some(_) => {
                let cap = |end: usize, next: usize| {
                    let inward = (self.points[next] - self.points[end]).normalize();
                    let ways =
                        [inward - right_of(inward), inward, inward + right_of(inward)].map(Vec2::normalize);
                    ways.map(|way| (self.points[end] - way * self.half_width(), way))
                };
                let last = self.points.len() - 1;
                let out = stations.iter().map(side(1.0)).chain(cap(last, last - 1));
                out.chain(stations.iter().rev().map(side(-1.0))).chain(cap(0, 1)).collect()
            }
        }
    }

    /// The band that it is, or that it amounts to if it is a long rectangle.
    pub(super) fn as_band(&self) -> Option<Region> {
        let (&[a, b, c, d], None) = (&self.points[..], self.width) else {
            return self.width.map(|_| self.clone());
        };
        let [a, b, c, d] = if a.distance(b) > b.distance(c) { [a, b, c, d] } else { [b, c, d, a] };
        let is_oblong = (b - a - (c - d)).hypot() < 0.5 && (b - a).normalize().dot(c - b).abs() < 0.5;
        let band = Region::new(vec![a.midpoint(d), b.midpoint(c)], Some(b.distance(c)));
        band.filter(|_| is_oblong && a.distance(b) >= 2.2 * b.distance(c))
    }

    /// Points inside it and within some bounds, each with its depth. The nearest to its heart come first.
    pub(super) fn interior(&self, within: Rect) -> Vec<(Point, f64)> {
        let bounds = self.bounds().intersect(within);
        let steps = |side: f64| {
            let count = (side / 8.0).clamp(1.0, 6.0) as i32;
            (-count..=count).map(move |step| f64::from(step) * side / f64::from(2 * count + 1))
        };
        let grid = steps(bounds.width()).flat_map(|x| steps(bounds.height()).map(move |y| Vec2::new(x, y)));
        let points = grid.map(|offset| bounds.center() + offset).map(|point| (point, self.depth(point)));
        let mut points: Vec<_> = points.filter(|(_, depth)| *depth > 0.0).collect();
        let rank = |&(point, depth): &(Point, f64)| point.distance(bounds.center()) * 0.3 - depth;
        points.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        points
    }
}
