//! The table from above, to scale, with a key.

mod chart;
mod ground;
mod key;
mod labels;

use sabretache_source::{Code, Diagnostic};

use crate::drawing::{Drawing, Page};
use crate::pages::blocks::Block;
use crate::pages::flow::{Flow, column_width};
use crate::pages::galley::{Frame, Galley};
use crate::press::Press;
use crate::{Map, Measure, secrets};

/// The least and the most of the page's height that the map is given.
const LEAST_SHARE: f32 = 0.55;
const MOST_SHARE: f32 = 0.8;
/// Between the map and its key.
const GAP: f32 = 10.0;
/// More than any key comes to.
const LONGEST_KEY: f32 = 1e6;
/// The sizes of type that are tried for the key, each with its number of columns.
const KEYS: [(f32, usize); 3] = [(8.5, 3), (7.5, 3), (7.0, 4)];

pub(crate) fn pages(press: &mut Press) -> Vec<Page> {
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
    let width = flow.width();
    let (key, left) = key_under_the_map(press, map, &flow);
    let (chart, size) = chart::draw(press, map, [width, left.min(flow.room() * MOST_SHARE)]);
    let mut centred = Drawing::default();
    centred.place(chart, [(width - size[0]) / 2.0, 0.0]);
    flow.pour(&[Block::new(centred, size[1])], 1);
    flow.skip(GAP);
    flow.pour(&key.blocks, key.columns);
    flow.finish(press)
}

/// The map over its key, for a book, and their height. The map itself keeps within the room.
pub(crate) fn figure_within(press: &mut Press, room: [f32; 2]) -> Option<(Drawing, f32)> {
    let map = drawable(press)?;
    let (chart, size) = chart::draw(press, map, room);
    let mut drawing = Drawing::default();
    drawing.place(chart, [(room[0] - size[0]) / 2.0, 0.0]);
    let frame = Frame { left: 0.0, width: room[0], top: 0.0, bottom: LONGEST_KEY };
    let mut galley = Galley::new(frame, drawing, size[1] + GAP / 2.0);
    let (type_size, columns) = if room[0] > 400.0 { (8.0, 4) } else { (7.0, 3) };
    galley.pour(&key::blocks(press, map, frame.column_width(columns), type_size, false), columns);
    let height = LONGEST_KEY - galley.room();
    Some((galley.finish().into_iter().next()?, height))
}

struct Key {
    blocks: Vec<Block>,
    columns: usize,
}

/// The key in the largest type that leaves the map its share of the page, and the height that is left for the map.
/// A key that is too long for that runs on to another page.
fn key_under_the_map(press: &mut Press, map: &Map, flow: &Flow) -> (Key, f32) {
    let mut set = |(size, columns)| Key {
        blocks: key::blocks(press, map, column_width(press, columns), size, true),
        columns,
    };
    let least = (flow.room() * LEAST_SHARE).min(chart::height(map, flow.width()));
    let fitting = KEYS.into_iter().map(&mut set).find_map(|key| {
        let left = flow.room() - GAP - flow.height_of(&key.blocks, key.columns)? - 1.0;
        (left >= least).then_some((key, left))
    });
    fitting.unwrap_or_else(|| (set(KEYS[0]), flow.room()))
}

fn drawable<'a>(press: &mut Press<'a>) -> Option<&'a Map> {
    let map = press.pack.map.as_ref()?;
    if !map.size.iter().all(|side| (0.01..=1e9).contains(side)) {
        let message =
            format!("A table of {} by {} cannot be drawn, so there is no map.", map.size[0], map.size[1]);
        press
            .diagnostics
            .push(Diagnostic::warning(Code::MapNotDrawn, message).help("Give a size such as [72, 48]."));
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
