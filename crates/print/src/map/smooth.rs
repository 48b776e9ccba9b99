//! Takes the corners off a shape, and never moves its edge further than a given `slack`.

use kurbo::{Line, ParamCurve, Point, QuadBez, Rect};

use super::region::{Region, noise, right_of};

/// The edges that a corner's curve is made of.
const STEPS: u8 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Course {
    Sharp,
    /// With round corners, as a road has.
    Curved,
    /// With round corners and no straight edge, as a river or a hill has.
    Winding,
}

/// What lies along the table's edge stays there, since the ground goes on beyond it.
pub(super) fn smoothed(region: Region, course: Course, slack: f64, table: Rect) -> Region {
    // The middle of a road or a stream stays on what is drawn, however narrow it is.
    let slack = region.width.map_or(slack, |width| slack.min(width / 2.0));
    let is_fixed = |point: Point| region.width.is_none() && !table.inflate(-0.5, -0.5).contains(point);
    let points = match course {
        Course::Sharp => return region,
        Course::Curved => region.points.clone(),
        Course::Winding => winding(&region, slack, is_fixed),
    };
    let count = points.len();
    let curve = |index: usize| {
        let [before, corner, after] = [count - 1, 0, 1].map(|step| points[(index + step) % count]);
        let is_end = region.width.is_some() && (index == 0 || index == count - 1);
        if is_end || is_fixed(corner) { vec![corner] } else { rounded(before, corner, after, slack * 0.9) }
    };
    Region::new((0..count).flat_map(curve).collect(), region.width).unwrap_or(region)
}

/// Its points, with more between them that stray to either side. A ring's sides swell outwards too.
fn winding(region: &Region, slack: f64, is_fixed: impl Fn(Point) -> bool) -> Vec<Point> {
    let (most, swell) =
        (slack * 0.8, if region.width.is_some() { 0.0 } else { -0.6 * region.signed_area().signum() });
    let mut points = Vec::new();
    for Line { p0, p1 } in region.edges() {
        let (length, aside) = (p0.distance(p1), right_of((p1 - p0).normalize()));
        let pieces = (length
            / if region.width.is_some() { (slack * 8.0).max(16.0) } else { (slack * 3.0).max(9.0) })
        .clamp(1.0, 40.0) as i32;
        points.push(p0);
        for piece in 1..pieces {
            let share = f64::from(piece) / f64::from(pieces);
            let point = p0.lerp(p1, share);
            let point = point + (p1 - p0) * (0.15 * noise(point, 1) / f64::from(pieces));
            let side = if (piece % 2 == 0) == (noise(p0, 2) > 0.0) { 1.0 } else { -1.0 };
            let ripple =
                if swell == 0.0 { 0.6 * side + 0.4 * noise(point, 3) } else { 0.4 * noise(point, 3) };
            let stray = most * (swell * 4.0 * share * (1.0 - share) + ripple);
            points.push(if is_fixed(point) { point } else { point + aside * stray });
        }
    }
    points.extend(region.points.last().filter(|_| region.width.is_some()));
    points
}

/// The widest curve that passes within `slack` of a corner, and takes no more than half of either edge.
fn rounded(before: Point, corner: Point, after: Point, slack: f64) -> Vec<Point> {
    let (back, on) = (before - corner, after - corner);
    // The middle of the curve is a quarter of the sum of its two arms from the corner.
    let reach = 4.0 * slack / (back.normalize() + on.normalize()).hypot().max(1e-6);
    let arms = [back, on].map(|arm| arm * (reach / arm.hypot()).min(0.5));
    let shrink = (4.0 * slack / (arms[0] + arms[1]).hypot().max(1e-6)).min(1.0);
    let curve = QuadBez::new(corner + arms[0] * shrink, corner, corner + arms[1] * shrink);
    (0..=STEPS).map(|step| curve.eval(f64::from(step) / f64::from(STEPS))).collect()
}
