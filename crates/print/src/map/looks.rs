//! What each kind of terrain is drawn with: a tint for colour printers, and a pattern for the rest.

use std::collections::HashMap;

use super::region::Region;
use super::smooth::Course::{self, Curved, Sharp, Winding};
use crate::{Colour, Ground, Look, Terrain};

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub colour: Colour,
    pub tint: f32,
    pub course: Course,
    pub edge: Edge,
    pub pattern: Pattern,
    /// How many other kinds on the map came first with the same pattern. Each has its own hatching.
    pub variation: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edge {
    None,
    Line(f32),
    Dotted,
    Scalloped,
}

#[derive(Clone, Copy)]
pub(super) enum Pattern {
    None,
    /// Strokes that run down the slope.
    Hachures,
    Furrows,
    Scatter(Motif),
    /// Bushes along a band, or round a ring.
    Row(Motif),
    /// A figure along a band or round a ring, and its step. It runs along x, and y is -1 and 1 at the two sides.
    Trim(&'static str, f64),
}

/// Small figures, of which one is chosen for each place.
#[derive(Clone, Copy)]
pub(super) struct Motif {
    pub figures: &'static [&'static str],
    pub radius: f64,
    /// Across and down.
    pub spacing: [f64; 2],
    /// How far each may be out of line, as a share of the spacing.
    pub jitter: f64,
    /// The strength of its colour inside, if it is filled.
    pub fill: Option<f32>,
    /// Whether it turns to follow a band.
    pub flows: bool,
}

impl Motif {
    pub(super) fn is_solid(&self) -> bool {
        self.fill == Some(1.0)
    }
}

const fn motif(figures: &'static [&'static str], radius: f64, spacing: [f64; 2], jitter: f64) -> Motif {
    Motif { figures, radius, spacing, jitter, fill: None, flows: false }
}

const TREES: Motif = Motif {
    fill: Some(0.5),
    ..motif(
        &["M 0 4 L 0 2 C -4.4 2.6 -4 -1.4 -2.1 -1.5 C -2.2 -4.6 2.2 -4.6 2.1 -1.5 C 4 -1.4 4.4 2.6 0 2 Z"],
        3.4,
        [9.5, 6.8],
        0.16,
    )
};
const FRUIT_TREES: Motif = Motif {
    fill: Some(0.45),
    ..motif(
        &["M 2 2.8 L 0 2.8 Z M 0 2.8 L 0 1.2 C -2.6 1.2 -2.6 -2.6 0 -2.6 C 2.6 -2.6 2.6 1.2 0 1.2 Z"],
        3.0,
        [8.5, 8.0],
        0.0,
    )
};
const BUSHES: Motif = Motif {
    fill: Some(0.4),
    ..motif(
        &[
            "M -2.3 1.3 C -3.6 0 -2.2 -1.4 -1.2 -0.7 C -1.1 -2.6 1.5 -2.4 1.4 -0.5 C 2.8 -0.9 3.3 0.6 2.3 1.3 Z",
        ],
        2.6,
        [12.0, 7.5],
        0.25,
    )
};
const HEDGE: Motif = Motif {
    fill: Some(0.7),
    ..motif(
        &["M -1.4 -1.4 Q 0 -3.2 1.4 -1.4 Q 3.2 0 1.4 1.4 Q 0 3.2 -1.4 1.4 Q -3.2 0 -1.4 -1.4 Z"],
        2.2,
        [3.8, 3.8],
        0.1,
    )
};
const HOUSES: Motif = Motif {
    fill: Some(1.0),
    ..motif(
        &[
            "M -2.7 -1.4 L 2.7 -1.4 L 2.7 1.4 L -2.7 1.4 Z",
            "M -1.4 -2.3 L 1.4 -2.3 L 1.4 2.3 L -1.4 2.3 Z",
            "M -2.6 -2.1 L 2.6 -2.1 L 2.6 0 L -0.4 0 L -0.4 2.1 L -2.6 2.1 Z",
            "M -2.4 2 L 2.4 2 L 2.4 -2 L 0.5 -2 L 0.5 0 L -2.4 0 Z",
        ],
        3.0,
        [8.4, 7.2],
        0.07,
    )
};
const WAVES: Motif =
    Motif { flows: true, ..motif(&["M -3 0 Q -1.5 -1.5 0 0 Q 1.5 1.5 3 0"], 2.4, [13.0, 5.5], 0.12) };
const REEDS: Motif = motif(
    &["M -4 1 L 4 1 M -2 2.4 L 2 2.4 M 0 1 L 0 -3 M -1.3 1 L -2.5 -2 M 1.3 1 L 2.5 -2"],
    3.6,
    [14.0, 8.0],
    0.14,
);
const ROCKS: Motif = motif(
    &[
        "M -2.4 1.2 L -1.2 -1.4 L 0.8 -1.7 L 2.4 1.2 M 0.8 -1.7 L 0.6 0.2",
        "M -2 1 L -0.6 -1 L 0.8 1 M 2.2 0 L 2.4 0",
    ],
    2.4,
    [10.0, 6.5],
    0.25,
);
const GRAINS: Motif = motif(&["M -0.15 0 L 0.15 0"], 0.8, [4.0, 3.0], 0.35);
const GRASS: Motif = motif(&["M 0 1 L 0 -1.6 M -1 1 L -1.7 -0.9 M 1 1 L 1.7 -0.9"], 2.2, [17.0, 10.0], 0.25);

const BROWN: Colour = Colour(0x8a, 0x62, 0x2c);
const GREEN: Colour = Colour(0x3b, 0x6b, 0x30);
const OLIVE: Colour = Colour(0x6b, 0x7a, 0x2a);
const BLUE: Colour = Colour(0x2c, 0x6c, 0xa3);
const GREY: Colour = Colour(0x4d, 0x48, 0x44);
const STRAW: Colour = Colour(0xa3, 0x85, 0x1c);

fn style(look: Look, variation: usize) -> Style {
    use Pattern::{Row, Scatter, Trim};
    let (colour, tint, course, edge, pattern) = match look.ground {
        Ground::Hill => (BROWN, 0.2, Winding, Edge::Line(0.3), Pattern::Hachures),
        Ground::Woods => (GREEN, 0.27, Winding, Edge::Scalloped, Scatter(TREES)),
        Ground::Orchard => (OLIVE, 0.2, Sharp, Edge::Line(0.4), Scatter(FRUIT_TREES)),
        Ground::Scrub => (OLIVE, 0.22, Curved, Edge::Line(0.3), Scatter(BUSHES)),
        Ground::Hedge => (GREEN, 0.14, Sharp, Edge::None, Row(HEDGE)),
        Ground::Water => (BLUE, 0.33, Winding, Edge::Line(0.55), Scatter(WAVES)),
        Ground::Marsh => (Colour(0x2f, 0x70, 0x78), 0.16, Winding, Edge::Dotted, Scatter(REEDS)),
        Ground::Buildings => (Colour(0x6b, 0x40, 0x36), 0.16, Sharp, Edge::Line(0.4), Scatter(HOUSES)),
        Ground::Road => (Colour(0xc4, 0x92, 0x2e), 0.25, Curved, Edge::Line(0.55), Pattern::None),
        Ground::Bridge => (GREY, 0.12, Sharp, Edge::Line(1.3), Trim("M 0 -1 L 0 1", 2.2)),
        Ground::Railway => {
            let track = "M -2 -0.4 L 2 -0.4 M -2 0.4 L 2 0.4 M 0 -1 L 0 1";
            (GREY, 0.1, Curved, Edge::None, Trim(track, 4.0))
        }
        Ground::Wall => {
            let stones = "M -3 0 L 3 0 M -1.5 0 L -1.5 -1 M 1.5 0 L 1.5 1";
            (GREY, 0.3, Sharp, Edge::Line(0.7), Trim(stones, 6.0))
        }
        Ground::Fence => {
            let rails = "M -4.8 -0.7 L 0.8 0.7 M -0.8 0.7 L 4.8 -0.7";
            (Colour(0x5c, 0x3d, 0x1e), 0.12, Sharp, Edge::None, Trim(rails, 8.0))
        }
        Ground::Earthwork => {
            let teeth = "M -1.3 -1 L 1.3 -1 L 0 0.6 Z";
            (Colour(0x66, 0x48, 0x26), 0.25, Sharp, Edge::Line(0.6), Trim(teeth, 3.6))
        }
        Ground::Ditch => (GREY, 0.14, Curved, Edge::Line(0.5), Trim("M 0 -1 L 0 -0.35 M 0 1 L 0 0.35", 2.6)),
        Ground::Fields => (STRAW, 0.22, Sharp, Edge::Line(0.4), Pattern::Furrows),
        Ground::Sand => (STRAW, 0.16, Winding, Edge::Dotted, Scatter(GRAINS)),
        Ground::Rough => (Colour(0x66, 0x5c, 0x4c), 0.17, Winding, Edge::Line(0.3), Scatter(ROCKS)),
        Ground::Plain => (OLIVE, 0.12, Curved, Edge::Dotted, Scatter(GRASS)),
    };
    let course = match (look.is_smooth, course) {
        (Some(false), _) => Sharp,
        (Some(true), Sharp) => Curved,
        _ => course,
    };
    Style { colour: look.colour.unwrap_or(colour), tint, course, edge, pattern, variation }
}

impl Style {
    /// Whether a label could not well be read on it.
    pub(super) fn is_busy(&self, region: &Region) -> bool {
        match self.pattern {
            Pattern::Scatter(motif) => motif.is_solid(),
            Pattern::Row(_) | Pattern::Trim(..) => region.as_band().is_some(),
            _ => false,
        }
    }
}

/// A style for each feature. No two kinds are given the same.
pub(super) fn styles(terrain: &[Terrain]) -> Vec<Style> {
    let mut kinds = HashMap::<Ground, HashMap<&str, usize>>::new();
    let mut styles = Vec::new();
    for feature in terrain {
        let alike = kinds.entry(feature.look.ground).or_default();
        let next = alike.len();
        styles.push(style(feature.look, *alike.entry(&feature.kind).or_insert(next)));
    }
    styles
}
