//! What the map's patterns, symbols and numbers mean.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use kurbo::{Point, Rect};
use sabretache_source::{capitalised, joined, listed};

use super::ground::Painter;
use super::looks::{Pattern, Style, styles};
use super::region::Region;
use super::{chart, troops};
use crate::drawing::{Drawing, rectangle};
use crate::fonts::Font;
use crate::pages::blocks::{Block, Column};
use crate::press::Press;
use crate::text::Align;
use crate::{Map, Piece, Shape, Terrain, number_ranges};

const SWATCH: [f32; 2] = [26.0, 13.0];
const BESIDE_SWATCH: [f32; 2] = [SWATCH[0] + 5.0, SWATCH[1]];
/// Where the words beside a symbol or a flag start.
const INDENT: f32 = SYMBOL[0] + 7.0;
/// A unit's frontage and depth.
const SYMBOL: [f32; 2] = [15.0, 6.6];
/// The height of a line with a symbol or a flag.
const ROW: f32 = 9.6;
/// A list of no more entries than this is kept in one column.
const SHORT_LIST: usize = 6;
/// The same for a whole army, or all the terrain, where there is room.
const LONG_LIST: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// It says only what the troops' symbols are.
    Short,
    /// It lists each army's commands and units.
    Full,
    /// The same, with each army in one column if it is not too long.
    Roomy,
}

pub(super) fn blocks(press: &mut Press, map: &Map, width: f32, size: f32, extent: Extent) -> Vec<Block> {
    let longest = if extent == Extent::Roomy { LONG_LIST } else { SHORT_LIST };
    let mut column = Column::new(width, size, press.colour(None));
    places(press, map, &mut column);
    if column.blocks.len() <= longest {
        column.keep_together(0);
    }
    let units = map.units.iter().map(|unit| (unit, false));
    let pieces = units.chain(map.leaders.iter().map(|leader| (leader, true)));
    for army in grouped(pieces, |(piece, _)| piece.owner.as_deref()) {
        let (start, owner) = (column.blocks.len(), army[0].0.owner.as_deref());
        column.colour = press.colour(owner).legible();
        column.heading(press, owner.unwrap_or("Others"));
        if extent != Extent::Short {
            order_of_battle(press, &mut column, army)
        } else {
            symbols(press, &mut column, army)
        }
        if column.blocks.len() - start <= longest {
            column.keep_together(start);
        }
    }
    column.blocks
}

/// Those that agree in something, in the order in which each sort first comes.
fn grouped<T, K: Hash + Eq>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut places, mut groups) = (HashMap::new(), Vec::<Vec<T>>::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}

fn places(press: &mut Press, map: &Map, column: &mut Column) {
    let is_placed = |terrain: &Terrain| terrain.shape != Shape::default();
    let terrain = map.terrain.iter().zip(styles(&map.terrain));
    let kinds = grouped(terrain, |&(it, _)| {
        if is_placed(it) && !it.kind.is_empty() { (&it.kind, true) } else { (&it.name, false) }
    });
    if kinds.len() + map.objectives.len() + map.zones.len() > 0 {
        column.heading(press, "Key");
    }
    for alike in kinds {
        let (first, style) = alike[0];
        let classes: BTreeSet<&str> =
            alike.iter().map(|(it, _)| &*it.class).filter(|it| !it.is_empty()).collect();
        let class =
            if classes.is_empty() { String::new() } else { format!("class {}", listed(classes, "or")) };
        let name = if is_placed(first) && !first.kind.is_empty() { &first.kind } else { &first.name };
        let note = joined([&*class, if is_placed(first) { "" } else { "not yet placed" }], ", ");
        if map.omits_terrain {
            let names = listed(alike.iter().map(|(it, _)| &it.name).filter(|it| *it != name), "and");
            entry(press, column, Drawing::default(), [0.0; 2], name, &joined([note, names], ": "));
        } else {
            entry(press, column, swatch(press, first, &style), BESIDE_SWATCH, name, &note);
        }
    }
    for (areas, is_objective) in [(&map.objectives, true), (&map.zones, false)] {
        for area in areas {
            let (mut sign, outline) =
                (Drawing::default(), rectangle([1.0; 2], SWATCH.map(|side| side - 2.0)));
            if is_objective {
                chart::objective(press, &mut sign, outline);
                sign.place(troops::star(press.colour(None).legible(), 3.6), SWATCH.map(|side| side / 2.0));
            } else {
                chart::zone(press, &mut sign, outline);
            }
            entry(press, column, sign, BESIDE_SWATCH, &area.name, &area.note);
        }
    }
}

/// A piece of a kind of terrain: a band, if that is what it is on the map.
fn swatch(press: &Press, terrain: &Terrain, style: &Style) -> Drawing {
    let bounds = Rect::new(0.0, 0.0, SWATCH[0].into(), SWATCH[1].into());
    let ends = [2.5, bounds.x1 - 2.5].map(|x| Point::new(x, bounds.center().y));
    let is_band = match &terrain.shape {
        Shape::Path { .. } => true,
        Shape::Polygon(corners) => {
            let ring = Region::new(corners.iter().map(|&[x, y]| Point::new(x, y)).collect(), None);
            matches!(style.pattern, Pattern::Row(_) | Pattern::Trim(..))
                && ring.and_then(|it| it.as_band()).is_some()
        }
    };
    let region = match is_band {
        true => Region { points: ends.to_vec(), width: Some(5.0) },
        false => Region::rectangle(bounds.inflate(-0.5, -0.5)),
    };
    let mut drawing = Drawing::default();
    Painter { press, bounds, zoom: 1.0, is_sheer: false, is_clear: &|_, _| true }.paint(
        &mut drawing,
        style,
        &[&region],
    );
    drawing
}

/// Each piece comes with whether it is a leader.
fn order_of_battle(press: &mut Press, column: &mut Column, army: Vec<(&Piece, bool)>) {
    let mut commands = grouped(army, |&(piece, _)| &piece.command);
    commands.sort_by_key(|command| !command[0].0.command.is_empty());
    for command in commands {
        let (start, name) = (column.blocks.len(), &command[0].0.command);
        let leader = command.iter().find(|(_, is_leader)| *is_leader).map(|(leader, _)| *leader);
        let (sign, who) = leader.map_or((Drawing::default(), ""), |it| (flag(press, it), &it.name));
        if leader.is_some() || !name.is_empty() {
            column.space(0.35);
            let name = if name.is_empty() { "In command" } else { name };
            line(press, column, sign, [INDENT, ROW], (name, Font::Bold), who);
        }
        let units = command.iter().filter(|(_, is_leader)| !is_leader).map(|(unit, _)| *unit);
        for alike in grouped(units, |&unit| (&unit.name, unit.symbol, unit.hidden)) {
            let numbers = number_ranges(&Vec::from_iter(alike.iter().filter_map(|unit| unit.number)));
            let (mut sign, left) = (symbol(press, alike[0]), INDENT + column.size * 2.9);
            let numbers =
                press.setter.fit(&numbers, Font::Bold, column.size, [left - INDENT - 2.0, ROW * 1.3]);
            sign.text(
                &numbers,
                [INDENT, (ROW - numbers.height()).max(0.0) / 2.0],
                Align::Left,
                column.colour,
            );
            line(
                press,
                column,
                sign,
                [left, ROW],
                (&alike[0].name, Font::Text),
                if alike[0].hidden { "hidden" } else { "" },
            );
        }
        if column.blocks.len() - start <= SHORT_LIST {
            column.keep_together(start);
        }
    }
}

fn symbols(press: &mut Press, column: &mut Column, army: Vec<(&Piece, bool)>) {
    let sort = |&(piece, is_leader): &(&Piece, bool)| match is_leader {
        true => (None, piece.command.is_empty()),
        false => (Some(piece.symbol), piece.hidden),
    };
    for alike in grouped(army, sort) {
        let (piece, sort) = (alike[0].0, sort(&alike[0]));
        let (sign, name) = match sort {
            (Some(it), _) => (symbol(press, piece), capitalised(&<&str>::from(it).replace('_', " "))),
            (None, is_chief) => {
                (flag(press, piece), if is_chief { "Commander-in-chief" } else { "Leader" }.to_owned())
            }
        };
        line(
            press,
            column,
            sign,
            [INDENT, ROW],
            (&name, Font::Text),
            if sort.0.is_some() && sort.1 { "hidden" } else { "" },
        );
    }
}

fn symbol(press: &Press, unit: &Piece) -> Drawing {
    let mut sign = Drawing::default();
    sign.place(troops::unit(press, unit, SYMBOL), [SYMBOL[0] / 2.0 + 1.5, 2.2]);
    sign
}

fn flag(press: &Press, leader: &Piece) -> Drawing {
    let mut sign = Drawing::default();
    sign.place_scaled(troops::flag(press, leader), [SYMBOL[0] / 2.0 + 1.5, ROW / 2.0], 0.85);
    sign
}

fn entry(press: &mut Press, column: &mut Column, sign: Drawing, room: [f32; 2], name: &str, note: &str) {
    line(press, column, sign, room, (name, Font::Text), note);
    column.space(0.4);
}

/// A sign, the room that it takes, and its name, with a note after the name or under it.
fn line(
    press: &mut Press,
    column: &mut Column,
    mut sign: Drawing,
    [left, height]: [f32; 2],
    (name, font): (&str, Font),
    note: &str,
) {
    let room = [column.width - left, 120.0];
    let name = press.setter.fit(name, font, column.size, room);
    let note = press.setter.fit(note, Font::Italic, column.size, room);
    let is_beside = name.lines.len() == 1 && name.width() + 4.0 + note.width() <= room[0];
    let words = if is_beside { name.height() } else { name.height() + note.height() };
    let top = (height - words).max(0.0) / 2.0;
    sign.text(&name, [left, top], Align::Left, press.ink);
    let at = if is_beside { [left + name.width() + 4.0, top] } else { [left, top + name.height()] };
    sign.text(&note, at, Align::Left, press.ink);
    column.push(Block::new(sign, words.max(height)));
}
