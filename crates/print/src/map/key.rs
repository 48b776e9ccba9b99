//! What the map's patterns, signs and numbers mean.

use std::collections::HashSet;

use super::{chart, ground};
use crate::Map;
use crate::drawing::{Drawing, rectangle};
use crate::fonts::Font;
use crate::pages::blocks::{Block, Column};
use crate::press::Press;
use crate::text::Align;

const SWATCH: [f32; 2] = [24.0, 12.0];
const MIDDLE: [f32; 2] = [12.0, 6.0];
/// A list of no more entries than this is kept in one column.
const SHORT_LIST: usize = 18;

/// It names each numbered unit if it is a `full` one.
pub(super) fn blocks(press: &mut Press, map: &Map, width: f32, size: f32, full: bool) -> Vec<Block> {
    let mut column = Column::new(width, size, press.colour(None));
    signs(press, map, &mut column);
    if full && column.blocks.len() <= SHORT_LIST {
        column.keep_together(0);
    }

    let (mut seen, pieces) = (HashSet::new(), || map.units.iter().chain(&map.leaders));
    for owner in pieces().map(|piece| piece.owner.as_deref()).filter(|owner| seen.insert(*owner)) {
        let start = column.blocks.len();
        column.colour = press.colour(owner).legible();
        column.heading(press, owner.unwrap_or("Others"));
        if map.units.iter().any(|piece| piece.owner.as_deref() == owner) {
            let mut sign = Drawing::default();
            sign.place(chart::block(press, owner, [20.0, 6.0]), [MIDDLE[0], 4.5]);
            entry(press, &mut column, sign, "A unit, facing north", "");
        }
        if map.leaders.iter().any(|piece| piece.owner.as_deref() == owner) {
            let mut sign = Drawing::default();
            chart::flag(press, &mut sign, owner, MIDDLE);
            entry(press, &mut column, sign, "A leader", "");
        }
        let numbered = map.units.iter().zip(1..).filter(|_| full);
        for (piece, number) in numbered.filter(|(piece, _)| piece.owner.as_deref() == owner) {
            column.step(press, number, &piece.name);
        }
        if column.blocks.len() - start <= SHORT_LIST {
            column.keep_together(start);
        }
    }
    column.blocks
}

fn signs(press: &mut Press, map: &Map, column: &mut Column) {
    if map.terrain.is_empty() && map.objectives.is_empty() && map.zones.is_empty() {
        return;
    }
    column.heading(press, "Key");
    let mut seen = HashSet::new();
    for terrain in &map.terrain {
        let placed = terrain.shape != Default::default();
        let name = if placed && !terrain.kind.is_empty() { &terrain.kind } else { &terrain.name };
        let class = (!terrain.class.is_empty()).then(|| format!("class {}", terrain.class));
        let note: Vec<_> = class.into_iter().chain((!placed).then(|| "not yet placed".to_owned())).collect();
        if seen.insert((name, note.clone())) {
            let mut sign = Drawing::default();
            ground::draw(press, &mut sign, terrain.ground, rectangle([0.0; 2], SWATCH), SWATCH);
            entry(press, column, sign, name, &note.join(", "));
        }
    }
    for area in &map.objectives {
        let mut sign = Drawing::default();
        chart::objective(press, &mut sign, MIDDLE);
        entry(press, column, sign, &area.name, &area.note);
    }
    for area in &map.zones {
        let mut sign = Drawing::default();
        chart::zone(press, &mut sign, rectangle([0.0; 2], SWATCH));
        entry(press, column, sign, &area.name, &area.note);
    }
}

/// A sign and its name, with a note after the name or under it.
fn entry(press: &mut Press, column: &mut Column, mut sign: Drawing, name: &str, note: &str) {
    let (left, top) = (SWATCH[0] + 6.0, 0.8);
    let room = [column.width - left, 120.0];
    let name = press.setter.fit(name, Font::Text, column.size, room);
    let note = press.setter.fit(note, Font::Italic, column.size, room);
    let beside = name.lines.len() == 1 && name.width() + 4.0 + note.width() <= room[0];
    let at = if beside { [left + name.width() + 4.0, top] } else { [left, top + name.height()] };
    sign.text(&name, [left, top], Align::Left, press.ink);
    sign.text(&note, at, Align::Left, press.ink);
    column.push(Block::new(sign, (at[1] + note.height()).max(SWATCH[1])));
    column.space(0.45);
}
