//! The map and its full key on a sheet of paper.

use super::frame::{BORDER, FOOT, Projection};
use super::key::Extent;
use super::{GAP, chart, figure, key, unit};
use crate::drawing::{Drawing, MM, Page};
use crate::fonts::Font;
use crate::pages::blocks::Block;
use crate::pages::flow::{Flow, column_width};
use crate::pages::galley::{Frame, Galley};
use crate::press::Press;
use crate::text::Align;
use crate::{Map, secrets};

const TITLE: &str = "The Field";
/// The least and the most of an upright page's height that the map is given.
const LEAST_SHARE: f32 = 0.55;
const MOST_SHARE: f32 = 0.8;
/// The sizes of type that are tried for the key on an upright page, each with its number of columns.
const KEYS: [(f32, usize); 3] = [(8.5, 3), (7.5, 3), (7.0, 4)];

/// On a page that lies on its side: the margin, the heading's height, and the key's type and columns.
const MARGIN: f32 = 11.0 * MM;
const HEADING: f32 = 24.0;
const SMALL: f32 = 7.2;
const COLUMNS: usize = 5;

/// `72 by 48 inches`, and who may see it.
fn remark(press: &Press, map: &Map) -> String {
    let secrecy = match (secrets::on_map(map), &press.options.seat) {
        (false, _) => "",
        (true, Some(_)) => ". Not to be shown to any other player",
        (true, None) => ". For the umpire: it shows secrets",
    };
    format!("{} by {} {}{secrecy}", figure(map.size[0]), figure(map.size[1]), unit(map))
}

fn centred(press: &mut Press, map: &Map, room: [f32; 2]) -> Block {
    let (chart, mut drawing) = (chart::draw(press, map, room), Drawing::default());
    drawing.place(chart.drawing, [(room[0] - chart.size[0]) / 2.0, 0.0]);
    Block::new(drawing, chart.size[1])
}

/// The key is in the largest type that leaves the map its share of the page. One that is too long for that runs on.
pub(super) fn portrait(press: &mut Press, map: &Map) -> Vec<Page> {
    let mut flow = Flow::new(press, TITLE, &remark(press, map), press.colour(None));
    let (width, room) = (flow.width(), flow.room());
    let mut set = |(size, columns)| {
        (key::blocks(press, map, column_width(press, columns), size, Extent::Roomy), columns)
    };
    let least = Projection::new(map, [width, room * LEAST_SHARE]).size()[1] + 2.0 * BORDER + FOOT;
    let fitting = KEYS.into_iter().map(&mut set).find_map(|(key, columns)| {
        let left = room - GAP - flow.height_of(&key, columns)? - 1.0;
        (left >= least).then_some(((key, columns), left))
    });
    let ((key, columns), left) = fitting.unwrap_or_else(|| (set(KEYS[0]), room));
    flow.pour(&[centred(press, map, [width, left.min(room * MOST_SHARE)])], 1);
    flow.skip(GAP);
    flow.pour(&key, columns);
    flow.finish(press)
}

/// The key goes under the map or beside it, whichever leaves the map larger. A very long one has the next page.
pub(super) fn landscape(press: &mut Press, map: &Map) -> Vec<Page> {
    let [height, width] = press.options.paper.points();
    let whole =
        Frame { left: MARGIN, width: width - 2.0 * MARGIN, top: MARGIN + HEADING, bottom: height - MARGIN };
    let key = key::blocks(press, map, whole.column_width(COLUMNS), SMALL, Extent::Full);
    let needs = |columns| Galley::new(whole, Drawing::default(), whole.top).height_of(&key, columns);
    // Each way is the map's room, and the key's frame and columns.
    let under = needs(COLUMNS).map(|height| {
        (
            [whole.width, whole.height() - height - GAP],
            Frame { top: whole.bottom - height - 1.0, ..whole },
            COLUMNS,
        )
    });
    let beside = (1..=2).find(|&columns| needs(columns).is_some()).map(|columns| {
        let one = whole.column_width(COLUMNS);
        let width = one + (whole.width - one) * (columns - 1) as f32 / (COLUMNS - 1) as f32;
        (
            [whole.width - width - GAP, whole.height()],
            Frame { left: whole.left + whole.width - width, width, ..whole },
            columns,
        )
    });
    let scale = |room: [f32; 2]| Projection::new(map, room).size()[0];
    let all = [whole.width, whole.height()];
    let best = under.into_iter().chain(beside).max_by(|a, b| scale(a.0).total_cmp(&scale(b.0)));
    let best = best.filter(|(room, ..)| scale(*room) >= scale(all) * 0.68);
    let (room, frame, columns) = best.unwrap_or((all, whole, COLUMNS));

    let mut page = Drawing::default();
    page.place(centred(press, map, room).drawing, [whole.left, whole.top]);
    let mut galley = Galley::new(frame, page, frame.top);
    if best.is_none() {
        galley.turn_page();
    }
    galley.pour(&key, columns);

    let name = if press.pack.title.is_empty() { TITLE } else { &press.pack.title };
    let title = press.setter.fit(name, Font::Title, 17.0, [whole.width * 0.6, HEADING]);
    let remark =
        press.setter.fit(&remark(press, map), Font::Italic, 9.0, [whole.width * 0.38, HEADING / 2.0]);
    let finish = |(index, mut drawing): (usize, Drawing)| {
        drawing.text(&title, [whole.left, MARGIN - 2.0], Align::Left, press.colour(None).legible());
        drawing.text(&remark, [whole.left + whole.width, MARGIN + 5.0], Align::Right, press.ink);
        let bookmark = (index == 0).then(|| TITLE.to_owned());
        Page { bookmark, new_leaf: index == 0, ..Page::new([width, height], drawing) }
    };
    galley.finish().into_iter().enumerate().map(finish).collect()
}
