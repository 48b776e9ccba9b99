//! A part of a book that an author can place or leave out by its title, and ways to fill one.

use sabretache_print::book::{Node, Table};
use sabretache_print::{Align, LookupTable, Phrase, Prose, Style};

use super::manuscript::web_link;
use crate::titles::titled;

/// The most letters in a cell of a column that is centred.
const SHORT: usize = 9;

#[derive(Clone, Debug, Default)]
pub struct Section {
    pub(super) title: String,
    /// Whether its title is only for an author to call it by.
    pub(super) is_bare: bool,
    pub(super) body: Vec<Node>,
    pub(super) parts: Vec<Section>,
}

impl Section {
    pub(super) fn new(title: impl Into<String>, body: impl IntoIterator<Item = Node>) -> Section {
        Section { title: title.into(), body: body.into_iter().collect(), ..Section::default() }
    }

    /// A section with nothing in it is not printed.
    pub fn of_parts(title: &str, parts: impl IntoIterator<Item = Section>) -> Section {
        Section { title: title.to_owned(), parts: parts.into_iter().collect(), ..Section::default() }
    }

    /// Whether it or any part of it has this title, and something under that.
    pub(super) fn has(&self, title: &str) -> bool {
        self.title == title && !self.body.is_empty() || self.parts.iter().any(|part| part.has(title))
    }

    /// What it holds, as sections of the level below its own.
    pub(super) fn into_parts(self) -> Vec<Section> {
        [Section::new(self.title, self.body)].into_iter().chain(self.parts).collect()
    }

    pub(super) fn of_table(table: LookupTable) -> Section {
        let text = if table.rows.is_empty() { Vec::new() } else { paragraphs(&table.text) };
        Section::new(titled(&table.name), text.into_iter().chain(plain_table(table.columns, table.rows)))
    }
}

/// A `text`, parted at its blank lines.
pub(super) fn paragraphs(text: &str) -> Vec<Node> {
    let each = text.split("\n\n").map(Prose::emphasised);
    each.filter(|prose| !prose.is_empty()).map(Node::Paragraph).collect()
}

/// Small print, in which a web address is a link.
pub(super) fn note(text: &str) -> Option<Node> {
    let mut prose = Prose::default();
    for Phrase { text, style } in Prose::emphasised(text).0 {
        for word in text.split_inclusive([' ', '\n']) {
            let (address, after) =
                word.split_at(word.trim_end_matches([' ', '\n', '.', ',', ';', ')']).len());
            prose.push(address, &Style { link: web_link(address), ..style.clone() });
            prose.push(after, &style);
        }
    }
    (!prose.is_empty()).then_some(Node::Note(prose))
}

pub(super) fn italic(text: impl Into<String>) -> Prose {
    Prose::styled(text, Style { emphasis: true, ..Style::default() })
}

/// A name in bold, and what is said of it.
pub(super) fn term(name: &str, words: Prose) -> Prose {
    let stop = if name.is_empty() || name.ends_with(['.', '!', '?', ':']) { "" } else { "." };
    Prose::strong(format!("{name}{stop}")).and(" ", words)
}

pub(super) fn plain_table(headings: Vec<String>, rows: Vec<Vec<String>>) -> Option<Node> {
    // A row's name is no `text`.
    let cell =
        |(at, cell): (usize, &String)| if at == 0 { Prose::plain(cell) } else { Prose::emphasised(cell) };
    table(headings, rows.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect())
}

/// A table whose rows are named in its first column. An empty column is left out, and a narrow one is centred.
pub(super) fn table(
    headings: impl IntoIterator<Item = impl Into<String>>,
    mut rows: Vec<Vec<Prose>>,
) -> Option<Node> {
    let mut columns = Vec::new();
    let column = |(at, heading): (usize, _)| {
        let cells = rows.iter().filter_map(|row| row.get(at));
        let longest = cells.map(|cell| cell.text().trim().chars().count()).max().unwrap_or(0);
        let align = if at > 0 && longest <= SHORT { Align::Centre } else { Align::Left };
        columns.extend((longest > 0).then(|| (Into::into(heading), align)));
        longest > 0
    };
    let is_used: Vec<bool> = headings.into_iter().enumerate().map(column).collect();
    for row in &mut rows {
        row.resize(is_used.len(), Prose::default());
        let mut is_used = is_used.iter();
        row.retain(|_| is_used.next() == Some(&true));
    }
    (!columns.is_empty()).then_some(Node::Table(Table { columns, rows, is_keyed: true }))
}

/// The same, where the cells have whatever emphasis they need.
pub(super) fn unkeyed<const N: usize>(headings: [&str; N], rows: Vec<Vec<Prose>>) -> Option<Node> {
    table(headings, rows).map(|node| match node {
        Node::Table(table) => Node::Table(Table { is_keyed: false, ..table }),
        other => other,
    })
}
