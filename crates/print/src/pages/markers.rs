//! Square counters to cut out. Each state has a badge of its own shape and colour, within its army's border.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::iter::repeat_n;
use std::rc::Rc;

use sabretache_source::{Code, Diagnostic, abridged, limits, tally};

use super::blocks::Block;
use super::flow::{Flow, column_width};
use crate::drawing::{Drawing, MM, Outline, Page, Pen, circle, polygon, rectangle};
use crate::fonts::Font;
use crate::press::Press;
use crate::{Colour, Marker};

const SIDE: f32 = 20.0 * MM;
/// In points: the smallest type that does not bring a warning.
const READABLE: f32 = 5.0;

pub(super) fn pages(press: &mut Press) -> Vec<Page> {
    let markers = || press.pack.markers.iter().filter(|marker| marker.count > 0);
    let total: u64 = markers().map(|marker| u64::from(marker.count)).sum();
    if total > limits::LIST as u64 {
        let message = format!("There are {total} markers to print, and the limit is {}.", limits::LIST);
        press.diagnostics.push(
            Diagnostic::error(Code::TooMuchToPrint, message).help("Look for a count with a digit too many."),
        );
        return Vec::new();
    }
    // A state has the same badge in every army.
    let states: HashMap<&str, usize> =
        tally(markers().map(|it| &*it.label)).into_iter().map(|(it, _)| it).zip(0..).collect();
    let counters: Vec<_> = markers()
        .flat_map(|it| repeat_n(counter(press, it, states[&*it.label]), it.count as usize))
        .collect();
    if counters.is_empty() {
        return Vec::new();
    }
    let width = column_width(press, 1);
    // They may stand a little into the margins.
    let across = (width / SIDE + 0.2).floor();
    let row = |counters: &[Rc<Drawing>]| {
        let mut row = Drawing::default();
        for (index, counter) in counters.iter().enumerate() {
            row.place(counter.clone(), [(width - across * SIDE) / 2.0 + index as f32 * SIDE, 0.0]);
        }
        Block::new(row, SIDE)
    };
    let rows: Vec<_> = counters.chunks(across as usize).map(row).collect();
    let mut flow =
        Flow::new(press, "Markers", "Paste to card, and cut along the fine lines", press.colour(None));
    flow.pour(&rows, 1);
    flow.finish(press).into_iter().map(|page| Page { new_leaf: true, ..page }).collect()
}

/// Each badge's corners, how far in its sides are drawn, and where its first corner is, in turns from the top. With
/// no corners it is a circle.
const SHAPES: [(usize, f32, f32); 8] = [
    (0, 1.0, 0.0),
    (3, 1.0, 0.0),
    (4, 1.0, 0.125),
    (5, 0.55, 0.0),
    (4, 1.0, 0.0),
    (3, 1.0, 0.5),
    (6, 1.0, 0.25),
    (10, 0.72, 0.0),
];
const HUES: [Colour; 7] = [
    Colour(0x2e, 0x7d, 0x32),
    Colour(0xe0, 0x8a, 0x00),
    Colour(0x55, 0x55, 0x55),
    Colour(0xc6, 0x28, 0x28),
    Colour(0x15, 0x65, 0xc0),
    Colour(0x6a, 0x1b, 0x9a),
    Colour(0x00, 0x83, 0x8f),
];

fn badge(state: usize, [x, y]: [f32; 2], radius: f32) -> Outline {
    let (corners, waist, start) = SHAPES[state % SHAPES.len()];
    let points = if waist < 1.0 { 2 * corners } else { corners };
    // A triangle is moved to the middle of its room, and made to fill it.
    let (radius, y) =
        if corners == 3 { (radius * 1.25, y + radius * (0.3 - 1.2 * start)) } else { (radius, y) };
    let point = |at: usize| {
        let (across, up) = libm::sincosf(TAU * (start + at as f32 / points as f32));
        let reach = if at % 2 == 1 { radius * waist } else { radius };
        [x + across * reach, y - up * reach]
    };
    if corners == 0 { circle([x, y], radius * 0.9) } else { polygon((0..points).map(point)) }
}

fn counter(press: &mut Press, marker: &Marker, state: usize) -> Rc<Drawing> {
    let (colour, hue) = (press.colour(marker.owner.as_deref()).legible(), HUES[state % HUES.len()]);
    let mut counter = Drawing::default();
    counter.stroke(rectangle([0.0; 2], [SIDE; 2]), Pen::new(press.ink.tint(0.5), 0.25));
    counter.shape(rectangle([3.0; 2], [SIDE - 6.0; 2]), press.wash(hue, 0.12), Pen::new(colour, 1.6));
    // Once the shapes have all been used, they come again hollow.
    let (middle, is_hollow) = ([SIDE / 2.0, 21.0], press.options.low_ink || state / SHAPES.len() % 2 == 1);
    counter.shape(
        badge(state, middle, 14.0),
        if is_hollow { Colour::WHITE } else { hue },
        Pen::new(hue, 1.2),
    );
    let initial = String::from_iter(marker.owner.iter().flat_map(|owner| owner.chars().take(1)));
    let initial = press.setter.set(&initial, Font::Bold, 9.0, SIDE);
    counter.centred(&initial, middle, if is_hollow { colour } else { Colour::WHITE });
    let label = press.setter.fit(&marker.label, Font::Bold, 8.5, [SIDE - 10.0, 17.0]);
    counter.centred(&label, [SIDE / 2.0, 44.0], press.ink);
    if label.size < READABLE {
        let message =
            format!("The marker {:?} has too many words to be read easily.", abridged(&marker.label));
        press
            .diagnostics
            .push(Diagnostic::warning(Code::MarkerTextTooLong, message).help("Give it a shorter label."));
    }
    Rc::new(counter)
}
