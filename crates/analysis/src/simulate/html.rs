//! A summary as one page that needs no other file and runs no script.

use super::Summary;
use super::report::Share;
use crate::page::{self, Page, bar, escaped, headed, line, paragraph, strip, table};
use crate::tables::percent;

pub fn as_html(summary: &Summary) -> String {
    let mut page = Page::new(&summary.scenario, &summary.preamble());
    let mut section = |title: &str, content| page.section(title, content);
    let share_chart = |share: &Share, class| page::share_chart(share.share, share.interval, class);
    section("Faults", summary.fault_lines().iter().map(|line| paragraph("fault", line)).collect());
    if summary.games > 0 {
        let wins = summary.shares().into_iter().map(|share| (share.cells(), share_chart(&share, "")));
        let key = paragraph("aside", "The line on each bar is its 95% interval. A full bar is every game.");
        section("Wins", table(&["", "games", "share", "95% interval"], wins) + &key);
        if let Some((comparison, [off, on])) = summary.against.as_ref().zip(summary.off_and_on()) {
            let pairs = off.shares().into_iter().zip(on.shares());
            let charts = pairs.map(|(off, on)| share_chart(&off, "off") + &share_chart(&on, ""));
            let key = paragraph(
                "aside",
                "The upper bar of each pair has the switch off. Changes in wins are in games out of 100.",
            );
            let mut wins = summary.comparison_table();
            let others = wins.split_off(wins.len().min(summary.wins.len() + 2));
            let others = [wins[0].clone()].into_iter().chain(others).collect();
            let verdict = paragraph("verdict", &comparison.sentence);
            let content = verdict + &headed(wins, charts) + &key + &headed(others, std::iter::empty());
            section(&format!("“{}”, on the same dice", comparison.switch), content);
        }
        section("Length in turns", length_chart(summary));
        let figures = summary.game_table().into_iter().map(|row| (row, String::new()));
        section("At the end of a game", table(&["", "mean, with its 95% margin"], figures));
        section("For each seat", headed(summary.seat_table(), std::iter::empty()));
        let unused = summary.unused().iter().map(|line| paragraph("unused", line)).collect();
        section("Never came into play", unused);
        for (kind, uses) in summary.used() {
            let most = uses.first().map_or(1, |counted| counted.times) as f64;
            let rows = uses
                .iter()
                .map(|counted| (summary.use_cells(counted), strip(&bar(counted.times as f64 / most, ""))));
            section(&kind, table(&["", "times a game", "games"], rows));
        }
    }
    page.finish()
}

fn length_chart(summary: &Summary) -> String {
    const MOST_COLUMNS: u32 = 16;
    let longest = summary.lengths.keys().last().map_or(1, |&turns| turns.clamp(1, 10_000));
    let band = longest.div_ceil(MOST_COLUMNS);
    let games_in = |column: u32| {
        summary.lengths.range(column * band + 1..=(column + 1) * band).map(|(_, games)| *games as f64).sum()
    };
    let columns: Vec<f64> = (0..longest.div_ceil(band)).map(games_in).collect();
    let (tallest, width) = (columns.iter().copied().fold(1.0, f64::max), 100.0 / columns.len() as f64);
    let column = |(at, &games): (u32, &f64)| {
        let (middle, height) = ((f64::from(at) + 0.5) * width, 120.0 * games / tallest);
        let turns =
            if band == 1 { (at + 1).to_string() } else { format!("{}-{}", at * band + 1, (at + 1) * band) };
        let share =
            if games > 0.0 { escaped(&percent(games / summary.games as f64, 0)) } else { String::new() };
        format!(
            "<rect x=\"{:.2}%\" y=\"{:.1}\" width=\"{:.2}%\" height=\"{height:.1}\"/>\
             <text x=\"{middle:.2}%\" y=\"{:.1}\">{share}</text><text x=\"{middle:.2}%\" y=\"156\">{turns}</text>\n",
            middle - 0.4 * width,
            140.0 - height,
            0.8 * width,
            135.0 - height,
        )
    };
    format!(
        "<svg height=\"162\" role=\"img\" aria-label=\"The share of games that lasted each number of turns\">\n{}{}</svg>\n",
        (0..).zip(&columns).map(column).collect::<String>(),
        line("axis", [0.0, 1.0], [140, 140])
    )
}
