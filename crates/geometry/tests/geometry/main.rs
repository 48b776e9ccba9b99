//! Worked cases, and seeded comparisons with the slow sums in `slow`.

mod bodies;
mod rooms;
mod shapes;
mod slow;

use sabretache_geometry::{Body, INCH, Point};

fn inches(length: f64) -> i64 {
    (length * INCH as f64).round() as i64
}

fn point(x: f64, y: f64) -> Point {
    Point { x: inches(x) as i32, y: inches(y) as i32 }
}

/// A unit four inches wide and one deep.
fn line(x: f64, y: f64, facing: i32) -> Body {
    Body::new(point(x, y), facing, 4 * INCH, INCH)
}

/// A linear congruential generator with Knuth's MMIX constants.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: i64) -> i64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as i64 % limit
    }

    fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.below(from.len() as i64) as usize]
    }

    /// Often square to the table, as real units are.
    fn heading(&mut self) -> i32 {
        (if self.below(3) == 0 { 90 * self.below(4) } else { self.below(360) }) as i32
    }

    fn point(&mut self) -> Point {
        Point { x: self.below(10 * INCH) as i32, y: self.below(10 * INCH) as i32 }
    }

    fn body(&mut self) -> Body {
        Body::new(
            self.point(),
            self.heading(),
            INCH / 2 + self.below(4 * INCH),
            INCH / 2 + self.below(2 * INCH),
        )
    }
}
