//! Rows of text laid out for the terminal, Markdown and spreadsheets.

use sabretache_source::{as_markdown, one_line};
use unicode_width::UnicodeWidthStr;

/// A number to so many places at most.
pub fn rounded(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// What is possible is never shown as 0%, nor what is uncertain as 100%.
pub fn percent(share: f64, places: usize) -> String {
    let least = 0.1_f64.powi(places as i32);
    match share * 100.0 {
        low if low > 0.0 && low < least / 2.0 => format!("<{least:.places$}%"),
        high if high < 100.0 && high >= 100.0 - least / 2.0 => format!(">{:.places$}%", 100.0 - least),
        other => format!("{other:.places$}%"),
    }
}

/// A share of so many characters. Windows' console fonts have only whole and half blocks.
pub(crate) fn bar(share: f64, width: usize) -> String {
    let halves = (share.clamp(0.0, 1.0) * 2.0 * width as f64).round() as usize;
    "█".repeat(halves / 2) + &"▌".repeat(halves % 2)
}

/// Indented columns, each to the left or right as the letters of `sides` say. The last letter serves for any more.
pub(crate) fn aligned(rows: impl IntoIterator<Item = Vec<String>>, sides: &str) -> String {
    /// One long name does not push every other row out of sight.
    const WIDEST: usize = 60;
    let rows: Vec<Vec<String>> =
        rows.into_iter().map(|row| row.iter().map(|cell| one_line(cell)).collect()).collect();
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..columns).map(|column| width(column).unwrap_or(0).min(WIDEST)).collect();
    let line = |row: &Vec<String>| {
        let sides = sides.chars().chain(sides.chars().last().into_iter().cycle());
        let cells = row.iter().zip(&widths).zip(sides).map(|((cell, width), side)| {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            if side == 'l' { format!("  {cell}{padding}") } else { format!("  {padding}{cell}") }
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// The first row is the heading.
pub(crate) fn markdown(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = String::new();
    for row in rows {
        let rule = if table.is_empty() { "|---".repeat(row.len()) + "|\n" } else { String::new() };
        table.extend(row.iter().map(|cell| format!("| {} ", as_markdown(cell))));
        table = table + "|\n" + &rule;
    }
    table
}

/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
pub(crate) fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let cell = |text: &String| {
        let text = one_line(text);
        let is_formula = text.starts_with(['=', '+', '-', '@']) && !text.parse().is_ok_and(f64::is_finite);
        let text = if is_formula { format!("'{text}") } else { text };
        if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
    };
    rows.into_iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_number_may_start_like_a_formula() {
        let row = ["-3", " =1+1", "-inf", "a;b"].map(String::from).to_vec();
        assert_eq!(csv([row]), "-3,'=1+1,'-inf,\"a;b\"\n");
    }
}
