//! Labels for the bases of units and leaders, each as wide as a stand.

use sabretache_source::joined;

use super::blocks::{Block, Column};
use super::flow::{Flow, column_width};
use crate::drawing::{Drawing, MM, Page, Pen, rectangle};
use crate::fonts::Font;
use crate::press::Press;
use crate::{Align, Colour, Leader, Roster};

const HEIGHT: f32 = 9.0 * MM;
/// The narrowest and the widest, and the width of one whose stand has none.
const WIDTHS: [f32; 2] = [25.0 * MM, 60.0 * MM];
const USUAL: f32 = 30.0 * MM;
/// The coloured tab at its left, which holds the unit's number.
const TAB: f32 = 5.5 * MM;

struct Label<'a> {
    tab: String,
    name: &'a str,
    under: String,
    width: f32,
}

/// Each army has its own page, since some of its units may be secret.
pub(super) fn pages(press: &mut Press) -> Vec<Page> {
    press.pack.rosters.iter().flat_map(|roster| sheet(press, roster)).collect()
}

fn sheet(press: &mut Press, roster: &Roster) -> Vec<Page> {
    let (labels, colour) = (labels(roster), press.colour(Some(&roster.owner)));
    if roster.commands.iter().all(|command| command.units.is_empty()) {
        return Vec::new();
    }
    let remark = "Print at actual size, and cut along the fine lines";
    let mut flow = Flow::new(press, &format!("Labels: {}", roster.owner), remark, colour);
    let mut column = Column::new(column_width(press, 1), 10.0, colour);
    let (mut row, mut x) = (Drawing::default(), 0.0);
    for label in &labels {
        if x + label.width > column.width {
            column.push(Block::new(std::mem::take(&mut row), HEIGHT));
            x = 0.0;
        }
        row.place(draw(press, label, colour), [x, 0.0]);
        x += label.width;
    }
    column.push(Block::new(row, HEIGHT));
    flow.pour(&column.blocks, 1);
    flow.finish(press)
}

fn labels(roster: &Roster) -> Vec<Label<'_>> {
    fn leader(leader: &Leader) -> Label<'_> {
        let under = joined(leader.values.iter().map(|it| joined([&it.label, &it.text], " ")), ", ");
        Label { tab: "★".into(), name: &leader.name, under, width: USUAL }
    }
    let chief = roster.leader.iter().map(|it| Label { name: it.rank.unwrap_or(&it.name), ..leader(it) });
    let mut labels = Vec::from_iter(chief);
    for command in &roster.commands {
        labels.extend(command.leader.as_ref().map(leader));
        labels.extend(command.units.iter().map(|unit| Label {
            tab: unit.number.map(|number| number.to_string()).unwrap_or_default(),
            name: &unit.name,
            under: joined(unit.dice.iter().map(|die| joined([&die.label, &die.text], "\u{a0}")), " "),
            width: unit.frontage.map_or(USUAL, |it| (it * MM).clamp(WIDTHS[0], WIDTHS[1])),
        }));
    }
    labels
}

fn draw(press: &mut Press, label: &Label, colour: Colour) -> Drawing {
    let (mut drawing, dark) = (Drawing::default(), colour.legible());
    drawing.shape(rectangle([0.0; 2], [TAB, HEIGHT]), press.wash(dark, 1.0), Pen::new(dark, 0.4));
    drawing.stroke(rectangle([0.0; 2], [label.width, HEIGHT]), Pen::new(press.ink.tint(0.5), 0.25));
    let tab = press.setter.fit(&label.tab, Font::Bold, 10.0, [TAB - 2.0, 13.0]);
    drawing.centred(
        &tab,
        [TAB / 2.0, HEIGHT / 2.0],
        if press.options.low_ink { dark } else { Colour::WHITE },
    );
    let (left, room) = (TAB + 2.0, label.width - TAB - 3.5);
    let under = press.setter.fit(&label.under, Font::Text, 6.5, [room, 8.0]);
    let name = press.setter.fit(label.name, Font::Bold, 8.0, [room, HEIGHT - 2.0 - under.height()]);
    let top = (HEIGHT - name.height() - under.height()) / 2.0;
    drawing.text(&name, [left, top], Align::Left, press.ink);
    drawing.text(&under, [left, top + name.height()], Align::Left, press.ink);
    drawing
}
