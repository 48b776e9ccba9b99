//! The table from above, to scale, with a key.

mod chart;
mod ground;
mod key;
mod labels;

use sabretache_source::Diagnostic;

use crate::drawing::{Drawing, Page};
use crate::press::Press;
use crate::sheets::blocks::Block;
use crate::sheets::flow::{Flow, column_width};
use crate::{Map, Measure, secrets};

pub fn pages(press: &mut Press) -> Vec<Page> {
    let Some(map) = drawable(press) else { return Vec::new() };
    let mut remark = format!("{} by {} {}", figure(map.size[0]), figure(map.size[1]), unit(map));
    if secrets::on_map(map) {
        remark += if press.options.seat.is_some() {
            ". Not to be shown to any other player"
        } else {
            ". For the umpire: it shows secrets"
        };
    }
    let mut flow = Flow::new(press, "The Field", &remark, press.colour(None));
    let width = column_width(press, 1);
    let (chart, size) = chart::draw(press, map, [width, flow.room() * 0.72]);
    let mut centred = Drawing::default();
    centred.place(chart, [(width - size[0]) / 2.0, 0.0]);
    flow.pour(&[Block::new(centred, size[1])], 1);
    flow.skip(10.0);
    flow.pour(&key::blocks(press, map, column_width(press, 3)), 3);
    flow.finish(press)
}

/// The map with no heading or key, and its size.
pub fn alone(press: &mut Press) -> Option<(Drawing, [f32; 2])> {
    let map = drawable(press)?;
    Some(chart::draw(press, map, [600.0; 2]))
}

fn drawable<'a>(press: &mut Press<'a>) -> Option<&'a Map> {
    let map = press.pack.map.as_ref()?;
    if !map.size.iter().all(|side| (0.01..=1e9).contains(side)) {
        let message =
            format!("A table of {} by {} cannot be drawn, so there is no map.", map.size[0], map.size[1]);
        press
            .diagnostics
            .push(Diagnostic::warning("map-not-drawn", message).help("Give a size such as [72, 48]."));
        return None;
    }
    Some(map)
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
