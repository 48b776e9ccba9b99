//! A summary as CSV.

use super::report::Share;
use super::{Measure, Summary};
use crate::tables::rounded;

/// One figure to a row.
pub fn as_csv(summary: &Summary) -> String {
    let mut rows = vec![["run", "figure", "name", "count", "mean", "low", "high"].map(String::from).to_vec()];
    let runs = match summary.off_and_on() {
        Some([off, on]) => vec![("off", off), ("on", on)],
        None => vec![("all", summary)],
    };
    let mut row = |run: &str, figure: &str, name: &str, count: u64, numbers: &[f64]| {
        let numbers = (0..3).map(|at| numbers.get(at).map(|&number| rounded(number, 6)).unwrap_or_default());
        rows.push(
            [run, figure, name, &count.to_string()].map(String::from).into_iter().chain(numbers).collect(),
        );
    };
    let around = |mean: f64, margin: f64| [mean, mean - margin, mean + margin];
    for (label, run) in runs {
        for (figure, count) in [("games", run.games), ("faulted", run.faulted), ("actions", run.actions)] {
            row(label, figure, "", count, &[]);
        }
        if run.printed_muster.is_some() {
            let armies = run
                .muster
                .map_or("rolled afresh".to_owned(), |seed| format!("as printed with muster {seed}"));
            row(label, "armies", &armies, run.games, &[]);
        }
        for (at, Share { name, games, share, interval: [low, high] }) in run.shares().into_iter().enumerate()
        {
            let (figure, name) = if at < run.wins.len() { ("wins", name) } else { ("draws", "") };
            row(label, figure, name, games, &[share, low, high]);
        }
        row(label, "turns", "", run.turns.count, &around(run.turns.mean, run.turns.margin));
        for Measure { name, seat, numbers, values, .. } in &run.measures {
            let seat = seat.as_deref().unwrap_or_default();
            if numbers.count > 0 {
                row(label, name, seat, numbers.count, &around(numbers.mean, numbers.margin));
            }
            for (value, &times) in values {
                row(label, &format!("{name}: {value}"), seat, times, &[run.share(times)]);
            }
        }
        for counted in run.uses.iter().filter(|counted| counted.expected || counted.times > 0) {
            row(label, &counted.kind, &counted.name, counted.times, &[run.share(counted.times)]);
        }
    }
    if let Some(comparison) = &summary.against {
        for (side, change) in &comparison.changes {
            row("change", "wins", side, comparison.turns.count, &around(change.difference, change.margin));
        }
    }
    sabretache_formats::csv_of_figures(&rows)
}
