//! The troops apart from the ground, for a screen on which they move.

use kurbo::Point;
use serde::Serialize;

use super::chart::stand_pieces;
use super::frame::Projection;
use super::region::xy;
use super::{ROOM_ON_SCREEN, troops};
use crate::Map;
use crate::output::svg_shapes;
use crate::press::Press;

/// A unit or a leader as the map draws it. Lengths are in the units of [`MapPreview`](crate::MapPreview), and
/// places are right and down from the corner of its `table`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Counter {
    /// SVG elements, facing up. The origin is the middle of a unit's front, or of a leader's flag.
    pub svg: String,
    pub at: [f32; 2],
    /// Degrees clockwise.
    pub facing: f32,
    pub size: [f32; 2],
}

/// The map's units, and then its leaders.
pub(crate) fn counters(press: &Press, map: &Map) -> Vec<Counter> {
    let (units, leaders, _) = stand_pieces(&Projection::new(map, ROOM_ON_SCREEN), map);
    let rounded = |point: Point| xy(point).map(|part| (part * 100.0).round() / 100.0);
    let units = map.units.iter().zip(units).map(|(unit, patch)| {
        let size = rounded((patch.half * 2.0).to_point());
        let svg = svg_shapes(&troops::unit(press, unit, size));
        Counter { svg, at: rounded(patch.at(0.0, -1.0)), facing: unit.facing as f32, size }
    });
    let leaders = map.leaders.iter().zip(leaders).map(|(leader, patch)| Counter {
        svg: svg_shapes(&troops::flag(press, leader)),
        at: rounded(patch.middle),
        facing: 0.0,
        size: rounded((patch.half * 2.0).to_point()),
    });
    units.chain(leaders).collect()
}
