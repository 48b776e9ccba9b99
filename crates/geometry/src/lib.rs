//! Units, terrain and measurements on a wargames table.
//!
//! Lengths are micrometres, x runs east and y north, and headings are whole degrees clockwise from
//! north. Three things hold throughout:
//!
//! - Every platform gives the same answer: only IEEE arithmetic and `libm` are used.
//! - A mirrored table gives mirrored answers. Sums are done relative to one of the things measured,
//!   and halves round away from it.
//! - No value panics. What is out of range saturates.
//!
//! ```
//! use sabretache_geometry::{Aspect, Body, INCH, Point};
//!
//! let red = Body::new(Point::default(), 0, 4 * INCH, INCH);
//! let blue = Body::new(red.at().moved(0, 6 * INCH), 180, 4 * INCH, INCH);
//! let (meets, _) = red.run_to(0, 8 * INCH, &blue).unwrap();
//! assert_eq!(meets, 6 * INCH);
//! assert!(red.moved(0, meets).front_touches(&blue));
//! assert_eq!(red.moved(0, meets).aspect(&blue), Aspect::Front);
//! ```

mod body;
mod facing;
mod point;
mod rect;
mod room;
mod run;
mod segment;
mod shape;
mod vector;

pub use body::Body;
pub use facing::Aspect;
pub use point::{Point, turn};
pub use room::room_near;
pub use run::clear_run;
pub use shape::Shape;

/// One inch, in micrometres.
pub const INCH: i64 = 25_400;

/// Things may sink this far into each other, or over the table's edge, and it does not count.
pub const TOLERANCE: i64 = 200;

/// Things this near to each other touch.
pub const TOUCH: i64 = 500;

/// [`TOLERANCE`], for sums.
const GIVE: f64 = TOLERANCE as f64;

/// How deeply a slide may graze: less than [`GIVE`], so that rounding cannot make it an overlap.
const GRAZE: f64 = GIVE - 20.0;
