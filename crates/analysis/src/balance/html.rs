//! A balance as one page that needs no other file and runs no script.

use super::{Balance, Tally};
use crate::page::{Page, bar, escaped, headed, paragraph, share_chart, strip, table};

pub fn as_html(balance: &Balance) -> String {
    let mut page = Page::new(&balance.scenario, &balance.preamble());
    let chart = |tally: &Tally, side: usize| {
        share_chart(tally.share(tally.wins[side]), tally.win_intervals[side], "")
    };
    let (judged, mut fairness) = (balance.judged(), paragraph("verdict", &balance.verdict));
    if judged.games > 0 {
        let wins = judged
            .wins
            .keys()
            .enumerate()
            .map(|(at, side)| (vec![side.clone(), judged.shown(at)], chart(judged, at)));
        fairness += &(table(&["", "wins"], wins) + &paragraph("aside", &balance.method()));
    }
    page.section("How fair it is", fairness);
    page.section("Faults", balance.fault_lines().iter().map(|line| paragraph("fault", line)).collect());
    if !judged.ways.is_empty() {
        let ways = balance
            .ways()
            .map(|(cells, share)| (vec![cells[..2].join(": "), cells[2].clone()], strip(&bar(share, ""))));
        page.section("How the games were won", table(&["", "games"], ways));
    }
    if !balance.alternatives().is_empty() {
        let key = paragraph("aside", "Each figure is a side's wins against the other's best plans.");
        let figures = headed(balance.alternatives(), std::iter::empty());
        page.section(
            "How much the plans matter",
            figures + &key + &paragraph("", &balance.what_plans_are_worth()),
        );
    }
    if let Some(varied) = &balance.varied {
        let (heading, rows) = varied.rows();
        let key = format!(
            "Each bar is the wins of {}, with their 95% interval. The middle line is one half.",
            heading.get(1).map_or("", |it| it)
        );
        let figures = table(&heading, rows.into_iter().map(|(cells, tally)| (cells, chart(tally, 0))));
        let content = paragraph("verdict", &varied.conclusion()) + &figures + &paragraph("aside", &key);
        page.section(&format!("Varying {}, with the same plans and the same dice", varied.name), content);
    }
    let order = |row: &Vec<String>| {
        paragraph(
            "",
            &format!("{}{}{}: {}", row[0], if row[1].is_empty() { "" } else { ", " }, row[1], row[2]),
        )
    };
    let source = Vec::from_iter(balance.source.lines().map(escaped)).join("\n");
    let source = if source.is_empty() { source } else { format!("<pre>{source}</pre>\n") };
    page.section("The best plans", balance.orders().iter().map(order).collect::<String>() + &source);
    page.finish()
}
