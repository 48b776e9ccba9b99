//! Which number each cell is for, in any of the layouts.

use indexmap::IndexMap;
use sabretache_model::KindId;
use sabretache_numbers::layout::{CARD_IN_DECK, LIST, SUPPLEMENT, TABLE, is_remark};
use sabretache_numbers::{Entry, Group, Named, Numbers, VALUE};
use sabretache_source::{Code, fold, nearest};

use super::supplements_in;
use crate::headings::Heading;
use crate::region::CellValue;
use crate::reporter::{CellAddress, Reporter, shown};
use crate::sheet::{Content, SheetRow, Worksheet};
use crate::values;

/// The cells that are about one entry.
pub(super) struct Given<'a> {
    pub group: &'a Group,
    pub entry: &'a Entry,
    /// Each key, card or row, and what is given for it, which may be blank.
    pub cells: Vec<(CellValue<'a>, CellValue<'a>)>,
}

/// Whether some cells are the headings of one of the layouts.
pub(crate) fn is_heading_row<'t>(cells: impl Iterator<Item = &'t str> + Clone) -> bool {
    let has = |heading: &str| cells.clone().any(|cell| cell.trim().eq_ignore_ascii_case(heading));
    let is_of_armies =
        |cell| matches!(Heading::of(cell), Some(Heading::Army | Heading::Command | Heading::Unit));
    let has_names =
        || cells.clone().any(|cell| cell.trim().to_lowercase().ends_with(" name") && !is_of_armies(cell));
    LIST.into_iter().all(has) || has(CARD_IN_DECK) || (has(SUPPLEMENT) && has_names())
}

pub(super) fn find<'a>(
    sheets: &'a [Worksheet],
    numbers: &'a Numbers,
    report: &mut Reporter,
) -> Vec<Given<'a>> {
    let mut finder = Finder { numbers, report, given: IndexMap::new() };
    let mut passed_over = Vec::new();
    for sheet in sheets {
        if !finder.sheet(sheet) && sheet.rows.iter().any(|row| row.cells.len() > 2) {
            passed_over.push(sheet);
        }
    }
    for sheet in passed_over {
        let place = CellAddress { sheet: &sheet.name, ..CellAddress::default() };
        let help = "If it has numbers, put back the row of headings that it was exported with.";
        finder.report.warning(
            Code::ImportUnusedSheet,
            place,
            "This has no headings that are known, so it was left out.",
            help,
        );
    }
    if finder.given.is_empty() && !finder.report.has_errors() {
        let help =
            "A CSV file holds only the sheet that was showing. Save the whole workbook, as xlsx or ods.";
        finder.report.add(*finder.report.stop(Code::ImportEmpty, "has no rows of numbers", help));
    }
    finder.given.into_values().collect()
}

struct Finder<'a, 'r> {
    numbers: &'a Numbers<'a>,
    report: &'r mut Reporter,
    given: IndexMap<(&'a str, &'a str), Given<'a>>,
}

/// A sheet and its row of headings.
#[derive(Clone, Copy)]
struct Table<'a> {
    sheet: &'a Worksheet,
    headings: &'a SheetRow,
}

impl<'a> Table<'a> {
    fn column(self, heading: &str) -> Option<u32> {
        let heading = fold(heading);
        self.headings.cells.iter().find(|cell| fold(&cell.text) == heading).map(|cell| cell.column)
    }

    fn cell(self, row: &'a SheetRow, column: u32) -> CellValue<'a> {
        let heading = self.headings.cell(column).map_or("", |cell| &cell.text);
        let place =
            CellAddress { sheet: &self.sheet.name, row: Some(row.number), column: Some(column), heading };
        let (text, content) =
            row.cell(column).map_or(("", Content::Plain), |cell| (&cell.text, cell.content));
        CellValue { text, content, place }
    }
}

impl<'a> Finder<'a, '_> {
    /// Says whether the sheet has headings.
    fn sheet(&mut self, sheet: &'a Worksheet) -> bool {
        let numbers = self.numbers;
        let groups = Named::from_iter(numbers.groups.values().map(|group| (fold(&group.heading()), group)));
        for headings in &sheet.rows {
            let table = Table { sheet, headings };
            if let [Some(kind), Some(name), Some(key), Some(value)] =
                LIST.map(|heading| table.column(heading))
            {
                self.list(table, [kind, name, key, value]);
                return true;
            }
            let names =
                headings.cells.iter().find_map(|cell| Some((cell.column, *groups.get(&fold(&cell.text))?)));
            let Some((names, group)) = names else { continue };
            match (group.kind, TABLE.map(|heading| table.column(heading))) {
                (Some(KindId::TABLE), [Some(key), Some(value)]) => {
                    for row in self.rows(table, names, |name| group.entries.contains_key(name)) {
                        self.add(group, [names, key, value].map(|column| table.cell(row, column)));
                    }
                }
                (Some(KindId::TABLE), _) => return false,
                _ => self.grid(table, names, group),
            }
            return true;
        }
        false
    }

    /// The rows that name something. Above the headings are a title and meanings, and any row that a sort put there.
    fn rows(
        &mut self,
        table: Table<'a>,
        names: u32,
        is_known: impl Fn(&String) -> bool,
    ) -> Vec<&'a SheetRow> {
        let is_data = |row: &&'a SheetRow| {
            let (cell, is_above) = (table.cell(row, names), row.number < table.headings.number);
            let name = fold(cell.text);
            if name.is_empty() && !is_above && row.cells.iter().any(|it| it.text.contains(char::is_numeric)) {
                let help = "If it has numbers that you want, say what they are for.";
                self.report.warning(
                    Code::ImportUnusedRow,
                    cell.place,
                    "This row names nothing, so it was left out.",
                    help,
                );
            }
            let is_furniture = name.is_empty()
                || name == fold(cell.place.heading)
                || supplements_in(cell.text).is_some()
                || values::is_one_of(&name, &["total", "totals", "sum"]);
            is_known(&name) || !(is_above || is_furniture)
        };
        table.sheet.rows.iter().filter(is_data).collect()
    }

    /// A number on each row.
    fn list(&mut self, table: Table<'a>, [kinds, names, keys, values]: [u32; 4]) {
        let groups = &self.numbers.groups;
        for row in self.rows(table, kinds, |kind| groups.contains_key(kind)) {
            let kind = table.cell(row, kinds);
            match groups.get(&fold(kind.text)) {
                Some(group) => self.add(group, [names, keys, values].map(|column| table.cell(row, column))),
                None => unknown("kind", kind, groups.values().map(|it| &*it.name), self.report),
            }
        }
    }

    /// A row for each entry and a column for each key or, for decks, the other way about.
    fn grid(&mut self, table: Table<'a>, names: u32, group: &'a Group) {
        let numbers = group.entries.values().flat_map(|entry| &entry.numbers);
        let keys = Named::from_iter(numbers.map(|(key, number)| (key.clone(), &*number.key)));
        let entries = Named::from_iter(group.entries.iter().map(|(key, entry)| (key.clone(), &*entry.name)));
        let is_decks = group.kind == Some(KindId::DECK);
        let (down, across, what) =
            if is_decks { (keys, entries, "card") } else { (entries, keys, &*group.name) };
        let headings = table.headings.cells.iter().filter(|cell| cell.column != names);
        let headings =
            headings.filter_map(|cell| self.heading(table.cell(table.headings, cell.column), &across));
        let headings = Vec::from_iter(headings);
        for row in self.rows(table, names, |name| down.contains_key(name)) {
            let name = table.cell(row, names);
            if !down.contains_key(&fold(name.text)) {
                unknown(what, name, down.values().copied(), self.report);
                continue;
            }
            for &heading in &headings {
                let value = table.cell(row, heading.place.column.unwrap_or_default());
                self.add(group, if is_decks { [heading, name, value] } else { [name, heading, value] });
            }
        }
    }

    /// The heading without any measure in brackets, if it is one of those known.
    fn heading(&mut self, cell: CellValue<'a>, known: &Named<&str>) -> Option<CellValue<'a>> {
        let bare = cell.text.split('(').next().unwrap_or_default();
        if let Some(text) = [cell.text, bare].into_iter().find(|text| known.contains_key(&fold(text))) {
            return Some(CellValue { text, ..cell });
        }
        match nearest(cell.text, known.values().copied()) {
            _ if is_remark(cell.text) => {}
            Some(_) => unknown("column", cell, known.values().copied(), self.report),
            None => {
                let (message, help) =
                    ("These rules have no such number, so the column was left out.", ADDING);
                self.report.warning(Code::ImportUnusedColumn, cell.place, message, help);
            }
        }
        None
    }

    fn add(&mut self, group: &'a Group, [name, key, value]: [CellValue<'a>; 3]) {
        let Some(entry) = group.entries.get(&fold(name.text)) else {
            return unknown(&group.name, name, group.entries.values().map(|it| &*it.name), self.report);
        };
        let key = if group.kind.is_none() { CellValue { text: VALUE, ..key } } else { key };
        let given = self.given.entry((&group.name, &entry.name));
        given.or_insert(Given { group, entry, cells: Vec::new() }).cells.push((key, value));
    }
}

const ADDING: &str =
    "A workbook only changes the numbers that there are. Declare anything new in a .sabre file.";

pub(super) fn unknown<'n>(
    what: &str,
    cell: CellValue,
    known: impl Iterator<Item = &'n str>,
    report: &mut Reporter,
) {
    if cell.content == Content::Date {
        return super::typed::report_date(cell, report);
    }
    report.say(sabretache_source::Severity::Error, Code::ImportUnknownName, cell.place, || {
        let help = nearest(cell.text, known)
            .map_or(ADDING.into(), |meant| format!("Did you mean {}?", shown(meant)));
        (format!("These rules have no {what} called {}.", shown(cell.text)), help)
    });
}
