//! The parts of a report that is one page, which needs no other file and runs no script.

use sabretache_formats::escape_markup;
use sabretache_source::one_line;

pub(crate) struct Page {
    title: String,
    body: String,
}

impl Page {
    pub fn new(title: &str, preamble: &str) -> Page {
        let title = escaped(title);
        Page { body: format!("<h1>{title}</h1>\n{}", paragraph("aside", preamble)), title }
    }

    /// One that has no content is left out.
    pub fn section(&mut self, title: &str, content: String) {
        if !content.is_empty() {
            self.body += &format!("<h2>{}</h2>\n{content}", escaped(title));
        }
    }

    pub fn finish(self) -> String {
        let Page { title, body } = self;
        format!(
            "<!doctype html>\n<html lang=\"en-GB\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}: balance</title>\n<style>\n{}</style>\n<body>\n{body}</body>\n</html>\n",
            include_str!("page.css")
        )
    }
}

/// Everything but plain ASCII is written by number, so that the page survives a shell that re-encodes what it redirects.
pub(crate) fn escaped(text: &str) -> String {
    let ascii = |c: char| if c.is_ascii() { c.to_string() } else { format!("&#{};", u32::from(c)) };
    escape_markup(&one_line(text).replace(" ± ", "\u{a0}±\u{a0}")).chars().map(ascii).collect()
}

pub(crate) fn paragraph(class: &str, text: &str) -> String {
    format!("<p class=\"{class}\">{}</p>\n", escaped(text))
}

/// A table whose first row is its heading.
pub(crate) fn headed(rows: Vec<Vec<String>>, charts: impl Iterator<Item = String>) -> String {
    let mut rows = rows.into_iter();
    let charts = charts.chain(std::iter::repeat(String::new()));
    rows.next().map(|heading| table(&heading, rows.zip(charts))).unwrap_or_default()
}

/// Each row is its cells, and a chart to follow them or an empty text.
pub(crate) fn table(
    heading: &[impl AsRef<str>],
    rows: impl Iterator<Item = (Vec<String>, String)>,
) -> String {
    let heading: String =
        heading.iter().map(|cell| format!("<th scope=\"col\">{}</th>", escaped(cell.as_ref()))).collect();
    let row = |(cells, chart): (Vec<String>, String)| {
        let cell = |(at, cell): (usize, &String)| match at {
            0 => format!("<th scope=\"row\">{}</th>", escaped(cell)),
            _ => format!("<td>{}</td>", escaped(cell)),
        };
        let chart = if chart.is_empty() { chart } else { format!("<td class=\"chart\">{chart}</td>") };
        format!("<tr>{}{chart}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    format!("<table>\n<thead><tr>{heading}</tr></thead>\n{}</table>\n", rows.map(row).collect::<String>())
}

pub(crate) fn strip(marks: &str) -> String {
    format!("<svg height=\"16\" aria-hidden=\"true\">{marks}</svg>")
}

pub(crate) fn bar(share: f64, class: &str) -> String {
    format!("<rect class=\"{class}\" y=\"1\" width=\"{:.2}%\" height=\"14\"/>", share * 100.0)
}

pub(crate) fn line(class: &str, across: [f64; 2], [y1, y2]: [u32; 2]) -> String {
    let [x1, x2] = across.map(|share| share * 100.0);
    format!("<line class=\"{class}\" x1=\"{x1:.2}%\" x2=\"{x2:.2}%\" y1=\"{y1}\" y2=\"{y2}\"/>")
}

pub(crate) fn share_chart(share: f64, [low, high]: [f64; 2], class: &str) -> String {
    let marks = [
        line("axis", [0.5; 2], [0, 16]),
        line("axis", [1.0; 2], [0, 16]),
        bar(share, class),
        line("", [low, high], [8, 8]),
        line("", [low; 2], [4, 12]),
        line("", [high; 2], [4, 12]),
    ];
    strip(&marks.concat())
}
