//! Finding room for a body.
//!
//! The search runs along rows parallel to the body's front, nearest row first. Each other body shuts
//! off a stretch of the few rows that it lies across, so the work grows with the number of bodies and
//! not with its square. All of it is in the body's own view, so both sides of a table are treated alike.

use crate::segment::Stretch;
use crate::vector::Vector;
use crate::{Body, GIVE, GRAZE, Point};

/// The most rows to either side of the body, however thin it is and however large the table.
const MOST_ROWS: f64 = 2048.0;

/// The body itself if it is on the table, overlaps none of the `others` and `fits`. Otherwise, the nearest
/// such place with the same facing.
///
/// It is first pulled on to the table. Of equally near places, one to the side is chosen before one
/// behind, and that before one ahead. Rows are an eighth of its depth apart, widening to its whole depth
/// on a crowded table, and a gap that lies between two rows is missed.
pub fn room_near<'a>(
    body: &Body,
    size: Point,
    others: impl Iterator<Item = &'a Body> + Clone,
    fits: impl Fn(&Body) -> bool,
) -> Option<Body> {
    let body = pulled_on(body, size)?;
    if !others.clone().any(|other| body.overlaps(other)) && fits(&body) {
        return Some(body);
    }
    let fineness = match others.clone().count() {
        ..128 => 8.0,
        128..512 => 2.0,
        _ => 1.0,
    };
    let span = Point::default().to(size).length();
    let spacing = (body.depth() as f64 / fineness).max(span / MOST_ROWS).max(GIVE);
    let last = (span / spacing) as i64;
    let mut shut = shut_stretches(&body, others, spacing, last);

    let stride = (body.width() as f64 / fineness).max(GIVE);
    let mut search = Search { body, size, fits, stride, best: None, nearest: f64::INFINITY };
    for row in std::iter::once(0).chain((1..=last).flat_map(|row| [-row, row])) {
        let ahead = row as f64 * spacing;
        if ahead.abs() >= search.nearest {
            break;
        }
        search.row(ahead, &mut shut[(row + last) as usize]);
    }
    search.best
}

/// Moved straight on to the table, unless it is too large for it.
fn pulled_on(body: &Body, size: Point) -> Option<Body> {
    if body.inside(size) {
        return Some(*body);
    }
    let rect = body.rect(Point::default());
    let pull = |axis: Vector, size: i32| {
        let (place, reach) = (rect.centre.dot(axis), rect.reach(axis));
        (reach - place).max(0.0) - (place + reach - f64::from(size)).max(0.0)
    };
    let offset = Vector::new(pull(Vector::towards(90), size.x), pull(Vector::towards(0), size.y));
    Some(body.shifted(offset, 0)).filter(|body| body.inside(size))
}

/// For each row from `-last` to `last`, the stretches in which the body would overlap another.
fn shut_stretches<'a>(
    body: &Body,
    others: impl Iterator<Item = &'a Body>,
    spacing: f64,
    last: i64,
) -> Vec<Vec<Stretch>> {
    let rect = body.rect(body.at());
    let mut rows = vec![Vec::new(); 2 * last as usize + 1];
    for other in others {
        let other = other.rect(body.at());
        let (ahead, reach) = (rect.local(other.centre).y, rect.half_depth + other.reach(rect.ahead) - GRAZE);
        let (from, to) =
            (((ahead - reach) / spacing).ceil() as i64, ((ahead + reach) / spacing).floor() as i64);
        let mut pair = rect.against(&other);
        let offset = pair.offset;
        for row in from.max(-last)..=to.min(last) {
            pair.offset = offset + rect.ahead * (row as f64 * spacing);
            rows[(row + last) as usize].extend(pair.slide(rect.ahead.right(), 0.0));
        }
    }
    rows
}

struct Search<F> {
    body: Body,
    size: Point,
    fits: F,
    /// How far apart the places are that are offered to `fits`, close to the start.
    stride: f64,
    best: Option<Body>,
    nearest: f64,
}

impl<F: Fn(&Body) -> bool> Search<F> {
    /// Tries each gap between the shut stretches of a row, from right to left.
    fn row(&mut self, ahead: f64, shut: &mut [Stretch]) {
        let Some(table) = self.on_table(ahead) else { return };
        shut.sort_unstable_by(|a, b| b.end.total_cmp(&a.end));
        let mut end = table.end;
        for stretch in shut {
            self.gap(ahead, stretch.end.max(table.start), end);
            end = end.min(stretch.start);
        }
        self.gap(ahead, table.start, end);
    }

    /// The stretch of a row in which the body is on the table.
    fn on_table(&self, ahead: f64) -> Option<Stretch> {
        let rect = self.body.rect(Point::default());
        let half = Point::default().to(self.size) * 0.5;
        let place = rect.centre - half + rect.ahead * ahead;
        [Vector::towards(90), Vector::towards(0)].into_iter().try_fold(Stretch::ALL, |stretch, axis| {
            let rate = rect.ahead.right().dot(axis);
            let give = if rate == 0.0 { GIVE } else { 0.0 };
            stretch.within(place.dot(axis), rate, half.dot(axis) - rect.reach(axis) + give)
        })
    }

    /// Works outwards from the nearest place in a gap, with longer steps the further off it is.
    fn gap(&mut self, ahead: f64, start: f64, end: f64) {
        if start > end + GIVE / 2.0 {
            return;
        }
        for (limit, direction) in [(end, 1.0), (start, -1.0)] {
            let mut right = start.max(0.0).min(end);
            loop {
                let distance = Vector::new(right, ahead).length();
                // A place must be clearly nearer to displace one that was found first.
                if distance > self.nearest - 1.0 {
                    break;
                }
                let body =
                    self.body.shifted(self.body.ahead() * ahead + self.body.ahead().right() * right, 0);
                if body.inside(self.size) && (self.fits)(&body) {
                    (self.best, self.nearest) = (Some(body), distance);
                }
                let left = (limit - right) * direction;
                if left < 1.0 {
                    break;
                }
                right += direction * self.stride.max(distance / 32.0).min(left);
            }
        }
    }
}
