//! The numbers as sheets, a kind to each, or as one long list.
//!
//! Every row says what it is about, so rows may be sorted or deleted, and any one sheet can be saved by itself.

use sabretache_model::KindId;
use sabretache_source::{capitalised, fold, heading, joined};

use crate::{Entry, Group, Named, Number, Numbers, VALUE};

/// What comes before the names of the supplements, in the cell by which a sheet of numbers is known.
pub const TITLE: &str = "Sabretache numbers for";
/// The headings of the long list.
pub const LIST: [&str; 4] = ["Kind", "Name", "Key", VALUE];
/// The heading of the cards, in the sheet that has a column for each deck.
pub const CARD_IN_DECK: &str = "Card in deck";
/// The headings that follow a table's name.
pub const TABLE: [&str; 2] = ["Row", "Result"];
/// The headings of columns that are only for people to read.
pub const BASED_ON: &str = "Based on";
pub const SUPPLEMENT: &str = "Supplement";
pub const NOTES: &str = "Notes";

pub struct Sheet {
    pub name: String,
    /// Each column's heading, and what it means.
    pub columns: Vec<(String, String)>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It says what the row is about.
    Name,
    Default,
    /// A number that follows another, or a rule.
    Derived,
    /// A number that the reader has changed already.
    Own,
    /// It is not read back.
    Remark,
}

pub struct Layout<'a> {
    pub defaults: &'a Numbers<'a>,
    /// The same supplements, with whatever numbers the reader has already.
    pub in_force: &'a Numbers<'a>,
    pub supplements: &'a [String],
}

impl Group {
    /// The heading of the column of names. It is not the kind's name alone, which may be a key too.
    pub fn heading(&self) -> String {
        match self.kind {
            Some(KindId::DECK) => CARD_IN_DECK.to_owned(),
            _ => format!("{} name", capitalised(&self.name)),
        }
    }

    fn plural(&self) -> String {
        let name = capitalised(&self.name);
        match name.strip_suffix('y') {
            Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
            _ if name.ends_with(['s', 'x']) || name.ends_with("ch") || name.ends_with("sh") => name + "es",
            _ => name + "s",
        }
    }
}

impl Layout<'_> {
    pub fn title(&self) -> String {
        format!("{TITLE} {}", self.supplements.join(", "))
    }

    pub fn sheets(&self) -> Vec<Sheet> {
        let sheet = |group: &Group| {
            let (columns, rows) = match group.kind {
                Some(KindId::DECK) => self.decks(group),
                Some(KindId::TABLE) => self.tables(group),
                _ => self.grid(group),
            };
            Sheet { name: group.plural(), columns, rows }.without_empty_remarks()
        };
        self.defaults.groups.values().map(sheet).collect()
    }

    /// A row for each number. A card that is not in a deck has none, but may be given one.
    pub fn csv(&self) -> String {
        let headings = LIST.into_iter().chain([SUPPLEMENT, NOTES]).map(String::from).chain([self.title()]);
        let mut rows = vec![Vec::from_iter(headings)];
        for group in self.defaults.groups.values() {
            for entry in group.entries.values() {
                for (number, cell) in self.cells(group, entry).into_values() {
                    let notes = if group.kind == Some(KindId::ADJUSTMENT) || number.meaning.is_empty() {
                        &entry.about
                    } else {
                        &number.meaning
                    };
                    // A spreadsheet that opens the file would make a date of 4/3, and in some countries of 1.5.
                    let is_at_risk = cell.text.contains(['/', '.'])
                        && cell.text.chars().all(|c| c.is_ascii_digit() || "/.".contains(c));
                    let value = if is_at_risk { format!("'{}", cell.text) } else { cell.text };
                    if !value.is_empty() || group.kind != Some(KindId::DECK) {
                        let row = [
                            &group.name,
                            &entry.name,
                            &key_heading(group, number),
                            &value,
                            &entry.supplement,
                            notes,
                        ];
                        rows.push(row.map(String::clone).to_vec());
                    }
                }
            }
        }
        sabretache_formats::csv_of_figures(&rows)
    }

    fn grid(&self, group: &Group) -> (Vec<(String, String)>, Vec<Vec<Cell>>) {
        let numbers = group.entries.values().flat_map(|entry| &entry.numbers);
        let keys = Named::from_iter(numbers.map(|(key, number)| (key.clone(), number)));
        let meaning = |number: &Number| match &*number.meaning {
            "" if group.kind.is_some() => capitalised(&self.defaults.program.describe(&number.ty)) + ".",
            text => text.to_owned(),
        };
        let columns = keys.values().map(|number| (key_heading(group, number), meaning(number)));
        let columns = [unexplained(&group.heading()), unexplained(BASED_ON)].into_iter().chain(columns);
        let row = |entry: &Entry| {
            let mut cells = self.cells(group, entry);
            let cells = keys.keys().map(|key| cells.swap_remove(key).map_or(remark(""), |(_, cell)| cell));
            let parent = remark(entry.parent.as_deref().unwrap_or_default());
            [name(&entry.name), parent].into_iter().chain(cells).chain(remarks(entry)).collect()
        };
        (
            columns.chain([SUPPLEMENT, NOTES].map(unexplained)).collect(),
            group.entries.values().map(row).collect(),
        )
    }

    /// The cards that some deck has come first.
    fn decks(&self, group: &Group) -> (Vec<(String, String)>, Vec<Vec<Cell>>) {
        let mut rows = Named::<Vec<Cell>>::new();
        let mut columns = vec![unexplained(CARD_IN_DECK)];
        for deck in group.entries.values() {
            let parent = deck.parent.as_ref().map(|parent| format!("Based on {parent}."));
            columns.push((deck.name.clone(), joined(parent.iter().chain([&deck.about]), " ")));
            for (key, (card, cell)) in self.cells(group, deck) {
                rows.entry(key).or_insert_with(|| vec![name(&card.key)]).push(cell);
            }
        }
        let cards = self.defaults.groups.get("card");
        for (key, row) in &mut rows {
            let card = cards.and_then(|cards| cards.entries.get(key));
            row.extend(card.map_or([remark(""), remark("")], remarks));
        }
        rows.sort_by_key(|_, row| row[1..=group.entries.len()].iter().all(|cell| cell.text.is_empty()));
        columns.extend([SUPPLEMENT, NOTES].map(unexplained));
        (columns, rows.into_values().collect())
    }

    fn tables(&self, group: &Group) -> (Vec<(String, String)>, Vec<Vec<Cell>>) {
        let meanings =
            ["The rolls that it is for. Change these, and add or delete rows, to fit your book.", ""];
        let columns = TABLE.into_iter().zip(meanings).map(|(heading, text)| (heading.into(), text.into()));
        let columns = [unexplained(&group.heading())].into_iter().chain(columns);
        let mut rows = Vec::new();
        for table in group.entries.values() {
            for (at, (number, cell)) in self.cells(group, table).into_values().enumerate() {
                let key = Cell { text: number.key.clone(), role: Role::Default };
                let [supplement, about] = remarks(table);
                rows.push(vec![
                    name(&table.name),
                    key,
                    cell,
                    supplement,
                    if at == 0 { about } else { remark("") },
                ]);
            }
        }
        (columns.chain([SUPPLEMENT, NOTES].map(unexplained)).collect(), rows)
    }

    /// Each number of an entry as it is in force. A table may have other rows than its default has.
    fn cells<'e>(&'e self, group: &Group, entry: &'e Entry) -> Named<(&'e Number, Cell)> {
        let in_force = self.in_force.counterpart(group, entry).unwrap_or(entry);
        let listed = if group.kind == Some(KindId::TABLE) { in_force } else { entry };
        let cell = |key: &String, listed: &Number| {
            let (program, number) = match in_force.numbers.get(key) {
                Some(number) if !std::ptr::eq(in_force, entry) => (self.in_force.program, number),
                _ => (self.defaults.program, listed),
            };
            let text = number.shown(program);
            let default = entry.numbers.get(key);
            let is_default = default
                .is_some_and(|it| it.follows == number.follows && it.shown(self.defaults.program) == text);
            match &number.value {
                None => Cell { text, role: Role::Derived },
                _ if number.follows && !text.is_empty() => {
                    Cell { text: format!("[{text}]"), role: Role::Derived }
                }
                Some(value) if !number.follows && !is_default => {
                    Cell { text: number.in_words(program, value), role: Role::Own }
                }
                _ => Cell { text, role: Role::Default },
            }
        };
        listed.numbers.iter().map(|(key, number)| (key.clone(), (number, cell(key, number)))).collect()
    }
}

impl Sheet {
    fn without_empty_remarks(mut self) -> Sheet {
        for at in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row[at].role == Role::Remark && row[at].text.is_empty()) {
                self.columns.remove(at);
                self.rows.iter_mut().for_each(|row| _ = row.remove(at));
            }
        }
        self
    }
}

/// Whether a heading is of a column that is not read back.
pub fn is_remark(heading: &str) -> bool {
    [BASED_ON, SUPPLEMENT, NOTES].iter().any(|remark| fold(remark) == fold(heading))
}

fn key_heading(group: &Group, number: &Number) -> String {
    if matches!(group.kind, Some(KindId::DECK | KindId::TABLE)) {
        number.key.clone()
    } else {
        heading(&number.key)
    }
}

fn unexplained(heading: &str) -> (String, String) {
    (heading.to_owned(), String::new())
}

fn name(text: &str) -> Cell {
    Cell { text: text.to_owned(), role: Role::Name }
}

fn remark(text: &str) -> Cell {
    Cell { text: text.to_owned(), role: Role::Remark }
}

fn remarks(entry: &Entry) -> [Cell; 2] {
    [remark(&entry.supplement), remark(&entry.about)]
}
