//! Each seat's commands and units, with boxes to mark.

use std::collections::HashSet;

use super::blocks::Column;
use super::flow::{Flow, column_width};
use super::table::{Cell, Heading, Ruled};
use crate::drawing::Page;
use crate::fonts::Font;
use crate::press::Press;
use crate::{Entry, Leader, Prose, Roster, Style, Track, Unit};

/// The sizes of type that are tried, in turn, to get a roster on one page, each with the ems above and below a row.
const SETTINGS: [(f32, f32); 4] = [(9.5, 0.42), (9.0, 0.3), (8.3, 0.22), (7.6, 0.18)];
/// More units than this cannot go on one page at any of them.
const MOST_UNITS: usize = 50;

pub(super) fn pages(press: &mut Press) -> Vec<Page> {
    let is_slight =
        |roster: &&Roster| roster.commands.is_empty() && roster.leader.is_none() && !roster.is_secret;
    let (slight, full): (Vec<&Roster>, Vec<&Roster>) = press.pack.rosters.iter().partition(is_slight);
    let mut pages: Vec<Page> = full.into_iter().flat_map(|roster| alone(press, roster)).collect();
    match slight[..] {
        [] => {}
        [only] => pages.extend(alone(press, only)),
        _ => pages.extend(together(press, &slight)),
    }
    pages
}

fn together(press: &mut Press, rosters: &[&Roster]) -> Vec<Page> {
    let accent = press.colour(None);
    let mut flow = Flow::new(press, "Rosters", "", accent);
    let mut column = Column::new(column_width(press, 1), SETTINGS[0].0, accent);
    for roster in rosters {
        let start = column.blocks.len();
        column.colour = press.colour(Some(&roster.owner)).legible();
        column.heading(press, &roster.owner);
        tracks(press, &mut column, &roster.values, &roster.tracks, SETTINGS[2].1);
        column.keep_together(start);
    }
    flow.pour(&column.blocks, 1);
    flow.finish(press)
}

fn alone(press: &mut Press, roster: &Roster) -> Vec<Page> {
    let units: usize = roster.commands.iter().map(|command| command.units.len()).sum();
    let mut tries =
        SETTINGS.iter().filter(|_| units <= MOST_UNITS).map(|setting| sheet(press, roster, *setting));
    let flow = tries.find(|flow| flow.is_one_page()).unwrap_or_else(|| sheet(press, roster, SETTINGS[0]));
    flow.finish(press)
}

fn sheet(press: &mut Press, roster: &Roster, (size, padding): (f32, f32)) -> Flow {
    let (title, colour) = (format!("Roster: {}", roster.owner), press.colour(Some(&roster.owner)));
    let reader = press.options.player.as_ref().map(|player| format!("For {player}"));
    let remark =
        sabretache_source::joined(reader.into_iter().chain(roster.leader.as_ref().map(led_by)), ". ");
    let mut flow = Flow::new(press, &title, &remark, colour);
    let mut column = Column::new(column_width(press, 1), size, colour);
    tracks(press, &mut column, &roster.values, &roster.tracks, padding);

    let units = || roster.commands.iter().flat_map(|command| &command.units);
    let all_values = || units().flat_map(|unit| &unit.values);
    let mut values = distinct(all_values().map(|value| value.label.as_str()));
    values.retain(|label| all_values().any(|value| value.label == *label && !value.text.is_empty()));
    let marks = distinct(units().flat_map(|unit| &unit.tracks).map(|track| track.label.as_str()));
    let numbers: Vec<String> =
        units().map(|unit| unit.number.map_or(String::new(), |it| it.to_string())).collect();
    let names: Vec<Prose> = units().map(name).collect();
    let mut headings = vec![Heading::centre("No.").tight(), Heading::left("Unit")];
    headings.extend(values.iter().map(|label| {
        let mut texts = all_values().filter(|value| value.label == *label);
        if texts.all(|value| value.text.chars().count() <= 5) {
            Heading::centre(label)
        } else {
            Heading::left(label)
        }
    }));
    headings.extend(marks.iter().map(|label| Heading::left(label)));
    let rows: Vec<_> =
        units().enumerate().map(|(at, unit)| row(unit, &numbers[at], &names[at], &values, &marks)).collect();
    let mut table = Ruled::new(press, &column, &headings, &rows).padded(padding);

    for command in &roster.commands {
        let start = column.blocks.len();
        column.heading(press, &command.name);
        let about =
            command.leader.iter().map(led_by).chain([command.note.clone()]).filter(|part| !part.is_empty());
        column.paragraph(press, &about.collect::<Vec<_>>().join(". "), Font::Text);
        tracks(press, &mut column, &[], &command.tracks, padding);
        if !command.units.is_empty() {
            table.add(press, &mut column, command.units.len());
        }
        column.keep_together(start);
    }
    flow.pour(&column.blocks, 1);
    flow
}

fn led_by(leader: &Leader) -> String {
    let values: Vec<_> = leader
        .values
        .iter()
        .map(|value| format!("{} {}", value.label, value.text).trim().to_owned())
        .collect();
    match (leader.rank, values.join(", ")) {
        (Some(rank), values) if !values.is_empty() => format!("{rank}: {values}"),
        (_, values) if values.is_empty() => format!("Led by {}", leader.name),
        (_, values) => format!("Led by {} ({values})", leader.name),
    }
}

fn name(unit: &Unit) -> Prose {
    Prose::strong(&unit.name)
        .and("\n", Prose::styled(&unit.troop, Style { emphasis: true, ..Style::default() }))
}

pub(super) fn tracks(
    press: &mut Press,
    column: &mut Column,
    values: &[Entry],
    tracks: &[Track],
    padding: f32,
) {
    let values = values.iter().map(|value| (&value.label, Cell::Words(&value.text, Font::Text)));
    let tracks = tracks.iter().map(|track| (&track.label, Cell::Boxes(track.clone())));
    let rows: Vec<_> =
        values.chain(tracks).map(|(label, cell)| vec![Cell::Words(label, Font::Bold), cell]).collect();
    if !rows.is_empty() {
        Ruled::new(press, column, &[Heading::left("").tight(), Heading::left("")], &rows)
            .padded(padding)
            .add_all(press, column);
    }
}

fn distinct<'a>(labels: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    labels.filter(|label| seen.insert(*label)).collect()
}

fn row<'a>(
    unit: &'a Unit,
    number: &'a str,
    name: &'a Prose,
    values: &[&str],
    marks: &[&str],
) -> Vec<Cell<'a>> {
    let value =
        |label: &&str| unit.values.iter().find(|value| value.label == *label).map_or("", |value| &value.text);
    let track = |label: &&str| unit.tracks.iter().find(|track| track.label == *label).cloned();
    let mut cells = vec![Cell::Words(number, Font::Bold), Cell::Prose(name, Font::Text)];
    cells.extend(values.iter().map(|label| Cell::Words(value(label), Font::Text)));
    cells.extend(marks.iter().map(|label| track(label).map_or(Cell::Words("", Font::Text), Cell::Boxes)));
    cells
}
