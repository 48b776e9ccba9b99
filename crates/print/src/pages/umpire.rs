//! The umpire's page: the turns to tick off, who plays what, how the game is won, and every side's secrets.

use sabretache_source::{capitalised, grouped};

use super::blocks::Column;
use super::flow::{Flow, column_width};
use super::rosters::tracks;
use crate::drawing::Page;
use crate::fonts::Font;
use crate::press::Press;
use crate::{Entry, Roster, Section, Track};

/// The sizes of type that are tried, in turn, to get it on one page.
const SIZES: [f32; 3] = [10.0, 9.0, 8.0];

pub(super) fn pages(press: &mut Press) -> Vec<Page> {
    if press.pack.seats.is_empty() || press.options.seat.is_some() {
        return Vec::new();
    }
    let fitting = SIZES.iter().map(|&size| sheet(press, size)).find(|flow| flow.is_one_page());
    fitting.unwrap_or_else(|| sheet(press, SIZES[1])).finish(press)
}

fn sheet(press: &mut Press, size: f32) -> Flow {
    let (pack, accent) = (press.pack, press.colour(None));
    let mut flow = Flow::new(press, "For the Umpire", "It shows every side's secrets", accent);
    let mut across = Column::new(column_width(press, 1), size, accent);
    let turns =
        pack.turns.map(|high| Track { label: "Turn".into(), low: 1, high: high.into(), start: Some(1) });
    tracks(press, &mut across, &[], turns.as_slice(), 0.4);
    flow.pour(&across.blocks, 1);
    flow.skip(size);

    let mut column = Column::new(column_width(press, 2), size, accent);
    for section in &pack.sections {
        let start = column.blocks.len();
        column.heading(press, &section.heading);
        listing(press, &mut column, &section.entries);
        column.keep_together(start);
    }
    flow.pour(&std::mem::take(&mut column.blocks), 2);
    flow.skip(1.5 * size);
    for (place, seat) in pack.seats.iter().enumerate() {
        let start = column.blocks.len();
        column.colour = pack.colour(place).legible();
        column.heading(press, &seat.name);
        column.paragraph(press, &seat.briefing, Font::Italic);
        let roster = pack.rosters.iter().find(|roster| roster.owner == seat.name);
        let players = Section {
            heading: "Players".into(),
            entries: roster.map(players).unwrap_or_default(),
            ..Section::default()
        };
        for section in [&players]
            .into_iter()
            .chain(&seat.hidden)
            .chain(&seat.secrets)
            .filter(|it| !it.entries.is_empty())
        {
            // The seat's own briefing speaks to its player.
            column.subheading(press, &capitalised(section.heading.trim_start_matches("Your ")));
            listing(press, &mut column, &section.entries);
        }
        tracks(press, &mut column, &[], roster.map_or(&[], |roster| &roster.tracks), 0.2);
        column.keep_together(start);
    }
    flow.pour(&column.blocks, 2);
    flow
}

/// Entries as paragraphs, since a narrow column has no room for labels beside them.
fn listing(press: &mut Press, column: &mut Column, entries: &[Entry]) {
    for Entry { label, text } in entries {
        let prose = crate::Prose::strong(label).and(": ", crate::Prose::emphasised(text));
        let mut shaped = press.setter.shape_prose(&prose, Font::Text);
        let text = press.setter.wrap(&mut shaped, column.size, column.width);
        column.lines(&text, 0.0, press.ink, Default::default());
        column.space(0.3);
    }
}

fn players(roster: &Roster) -> Vec<Entry> {
    let commands =
        roster.commands.iter().filter(|it| it.player != roster.player).map(|it| (&*it.player, &*it.name));
    let all =
        [(&*roster.player, "the army")].into_iter().chain(commands).filter(|(player, _)| !player.is_empty());
    grouped(all).into_iter().map(|(player, led)| Entry::new(player, led.join(", "))).collect()
}
