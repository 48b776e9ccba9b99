//! Geometry by sampling, which shares no sums with the crate.

use sabretache_geometry::{Body, Point};

pub type Place = (f64, f64);

pub fn place(point: Point) -> Place {
    (point.x.into(), point.y.into())
}

/// How far a place is to the right of the middle of a body's front, and how far ahead.
pub fn view(body: &Body, (x, y): Place) -> Place {
    let (sin, cos) = f64::from(body.facing()).to_radians().sin_cos();
    let (x, y) = (x - f64::from(body.at().x), y - f64::from(body.at().y));
    (x * cos - y * sin, x * sin + y * cos)
}

/// The distance from a body to a place, negative inside it.
pub fn signed_distance(body: &Body, place: Place) -> f64 {
    let (x, y) = view(body, place);
    let (aside, beyond) = (x.abs() - body.width() as f64 / 2.0, y.max(-y - body.depth() as f64));
    if aside > 0.0 && beyond > 0.0 { aside.hypot(beyond) } else { aside.max(beyond) }
}

/// Places along a line through the points, no more than `STEP` apart.
pub fn along(points: &[Point]) -> Vec<Place> {
    let mut places = Vec::new();
    for pair in points.windows(2) {
        let (a, b) = (place(pair[0]), place(pair[1]));
        let steps = ((b.0 - a.0).hypot(b.1 - a.1) / STEP).ceil().max(1.0);
        let fractions = (0..=steps as u32).map(|step| f64::from(step) / steps);
        places.extend(fractions.map(|t| (a.0 + (b.0 - a.0) * t, a.1 + (b.1 - a.1) * t)));
    }
    places
}

pub const STEP: f64 = 400.0;

pub fn round(points: &[Point]) -> Vec<Place> {
    along(&[points, &points[..1]].concat())
}

pub fn nearest(body: &Body, places: &[Place]) -> f64 {
    places.iter().map(|&place| signed_distance(body, place)).fold(f64::INFINITY, f64::min)
}

/// The gap between two bodies, negative if they overlap.
pub fn gap(a: &Body, b: &Body) -> f64 {
    nearest(a, &round(&b.corners())).min(nearest(b, &round(&a.corners())))
}

/// Whether the angles that the edges make at a place add up to a whole turn.
pub fn encloses(points: &[Point], (x, y): Place) -> bool {
    let angle = |point: &Point| (f64::from(point.y) - y).atan2(f64::from(point.x) - x).to_degrees();
    let turns = points.iter().zip(points.iter().cycle().skip(1));
    turns.map(|(a, b)| (angle(b) - angle(a) + 540.0) % 360.0 - 180.0).sum::<f64>().abs() > 180.0
}
