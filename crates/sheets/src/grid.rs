//! Rows and columns, for a terminal and for Markdown. Authors' text stays text in both.

use unicode_width::UnicodeWidthStr;

use crate::words::one_line;

/// The widest that lists set side by side may be together.
const PAGE: usize = 120;
const GUTTER: &str = "    ";

/// A text on one line, with no character that a terminal would obey.
pub fn plain(text: &str) -> String {
    harmless(&one_line(text))
}

/// The same, keeping its lines and indents.
pub fn harmless(text: &str) -> String {
    let is_order = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if is_order(c) && !matches!(c, '\n' | '\t') { '\u{fffd}' } else { c }).collect()
}

/// A text on one line, with nothing that Markdown would take for markup.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in plain(text).chars() {
        if "\\`*_[]<>|&#~$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Lines whose cells are under each other. A column of nothing but numbers is set to the right.
pub fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| plain(cell)).collect()).collect();
    let column = |at: usize| rows.iter().filter_map(move |row| row.get(at));
    let columns: Vec<(usize, bool)> = (0..rows.iter().map(Vec::len).max().unwrap_or(0))
        .map(|at| {
            let width = column(at).map(|cell| cell.width()).max().unwrap_or(0);
            (width, column(at).all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit())))
        })
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&columns).filter(|(_, (width, _))| *width > 0);
        let cells = cells.map(|(cell, &(width, is_numbers))| {
            let gap = " ".repeat(width - cell.width());
            if is_numbers { gap + cell } else { cell.clone() + &gap }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// Blocks of lines beside each other, as many to a band as fit on a page.
pub fn side_by_side(blocks: &[Vec<String>]) -> String {
    let width = |block: &Vec<String>| block.iter().map(|line| line.width()).max().unwrap_or(0);
    let (mut bands, mut used) = (Vec::<Vec<(&Vec<String>, usize)>>::new(), 0);
    for block in blocks {
        let width = width(block);
        used += GUTTER.len() + width;
        match bands.last_mut() {
            Some(band) if used <= PAGE + GUTTER.len() => band.push((block, width)),
            _ => {
                bands.push(vec![(block, width)]);
                used = GUTTER.len() + width;
            }
        }
    }
    let band = |band: Vec<(&Vec<String>, usize)>| -> String {
        let line = |row: usize| {
            let cells = band.iter().map(|(block, width)| {
                let cell = block.get(row).map_or("", String::as_str);
                format!("{cell}{}{GUTTER}", " ".repeat(width - cell.width()))
            });
            format!("{}\n", cells.collect::<String>().trim_end())
        };
        (0..band.iter().map(|(block, _)| block.len()).max().unwrap_or(0)).map(line).collect()
    };
    bands.into_iter().map(band).collect::<Vec<_>>().join("\n")
}

/// A Markdown table of cells that are Markdown already. The first row is its headings.
pub fn markdown(rows: &[Vec<String>]) -> String {
    let line = |row: &Vec<String>| format!("| {} |\n", row.join(" | "));
    let Some((headings, rows)) = rows.split_first() else { return String::new() };
    format!(
        "{}|{}\n{}",
        line(headings),
        "---|".repeat(headings.len()),
        rows.iter().map(line).collect::<String>()
    )
}

/// A Markdown table of plain texts.
pub fn markdown_of_text(rows: &[Vec<String>]) -> String {
    markdown(&rows.iter().map(|row| row.iter().map(|cell| escaped(cell)).collect()).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_letters_keep_columns_straight() {
        let rows = [["2", "侍", "a"], ["10", "abc", "b"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(aligned(&rows), [" 2  侍   a", "10  abc  b"]);
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(plain("a\u{1b}[31m\nb"), "a\u{fffd}[31m b");
        assert_eq!(escaped("<b>|*x*"), "\\<b\\>\\|\\*x\\*");
    }
}
