//! The table from above, to scale, with a key.

mod chart;
pub(crate) mod counters;
pub(crate) mod data;
mod frame;
mod ground;
mod key;
mod labels;
mod lettering;
mod looks;
mod region;
mod sheet;
mod smooth;
mod space;
mod troops;

use std::borrow::Cow;

use sabretache_source::{Code, Diagnostic};

use crate::drawing::{Drawing, Page};
use crate::pages::galley::{Frame, Galley};
use crate::press::Press;
use crate::{Map, Measure};

/// Between the map and its key.
const GAP: f32 = 10.0;
/// More than any key comes to.
const LONGEST_KEY: f32 = 1e6;
/// The room for a map that is on no sheet of paper, and the margin round one that is alone.
const ROOM_ALONE: [f32; 2] = [720.0; 2];
const ROOM_ON_SCREEN: [f32; 2] = [520.0; 2];
const MARGIN: f32 = 10.0;

pub(crate) fn pages(press: &mut Press) -> Vec<Page> {
    let Some(map) = drawable(press) else { return Vec::new() };
    match (press.options.map.alone, press.options.map.landscape) {
        (true, _) => vec![alone(press, &map)],
        (_, true) => sheet::landscape(press, &map),
        _ => sheet::portrait(press, &map),
    }
}

/// The map over its key, for a book, and their height. The map itself keeps within the room.
pub(crate) fn figure_within(press: &mut Press, room: [f32; 2]) -> Option<(Drawing, f32)> {
    let map = drawable(press)?;
    let chart = chart::draw(press, &map, room);
    Some(over_short_key(press, &map, chart, room[0]))
}

/// The map with no key, and where the table is on its page.
pub(crate) fn on_screen(press: &mut Press) -> Option<(Page, [f32; 4])> {
    let map = drawable(press)?;
    let chart = chart::draw(press, &map, ROOM_ON_SCREEN);
    Some((Page::new(chart.size, chart.drawing), chart.table))
}

fn alone(press: &mut Press, map: &Map) -> Page {
    let chart = chart::draw(press, map, ROOM_ALONE);
    let (width, mut page) = (chart.size[0], Drawing::default());
    let (figure, height) = over_short_key(press, map, chart, width);
    page.place(figure, [MARGIN; 2]);
    Page::new([width, height].map(|side| side + 2.0 * MARGIN), page)
}

fn over_short_key(press: &mut Press, map: &Map, chart: chart::Chart, width: f32) -> (Drawing, f32) {
    let mut drawing = Drawing::default();
    drawing.place(chart.drawing, [(width - chart.size[0]) / 2.0, 0.0]);
    let frame = Frame { left: 0.0, width, top: 0.0, bottom: LONGEST_KEY };
    let mut galley = Galley::new(frame, drawing, chart.size[1] + GAP / 2.0);
    let (type_size, columns) = if width > 400.0 { (8.0, 4) } else { (7.0, 3) };
    galley
        .pour(&key::blocks(press, map, frame.column_width(columns), type_size, key::Extent::Short), columns);
    let height = LONGEST_KEY - galley.room();
    (galley.finish().swap_remove(0), height)
}

/// The pack's map, with as much on it as is wanted.
fn drawable<'a>(press: &mut Press<'a>) -> Option<Cow<'a, Map>> {
    let map = press.pack.map.as_ref()?;
    if !map.size.iter().all(|side| (0.01..=1e9).contains(side)) {
        let message =
            format!("A table of {} by {} cannot be drawn, so there is no map.", map.size[0], map.size[1]);
        press
            .diagnostics
            .push(Diagnostic::warning(Code::MapNotDrawn, message).help("Give a size such as [72, 48]."));
        return None;
    }
    Some(match press.options.map.no_troops {
        true => Cow::Owned(Map { units: Vec::new(), leaders: Vec::new(), ..map.clone() }),
        false => Cow::Borrowed(map),
    })
}

fn unit(map: &Map) -> &'static str {
    match map.measure {
        Measure::Inches => "inches",
        Measure::Centimetres => "cm",
    }
}

/// A length to two decimals at most.
fn figure(length: f64) -> String {
    ((length * 100.0).round() / 100.0).to_string()
}
