//! Figures as reports show them.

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
    let is_right = |at: usize| sides.chars().nth(at).or(sides.chars().last()) == Some('r');
    let lines = sabretache_formats::aligned_by(&rows.into_iter().collect::<Vec<_>>(), is_right);
    lines.iter().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}

/// A paragraph, in lines that fit a terminal.
pub(crate) fn wrapped(text: &str, indent: &str) -> String {
    let options =
        textwrap::Options::new(100).initial_indent(indent).subsequent_indent(indent).break_words(false);
    textwrap::fill(&sabretache_source::one_line(text), options) + "\n"
}
