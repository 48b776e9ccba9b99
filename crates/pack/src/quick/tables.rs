//! The tables that a line of the quick reference may have.

use std::cmp::Reverse;
use std::collections::HashMap;

use sabretache_engine::RuntimeError;
use sabretache_model::{FieldId, Gist, Key, SeenBy, Storage, Subject, Thing, Value};
use sabretache_print::LookupTable;
use sabretache_source::{capitalised, grouped, heading, joined};

use super::Sheet;
use crate::effects::{amount, applies};
use crate::faces::gist;
use crate::kinds::cell;
use crate::reference::{declared, price, table};

impl Sheet<'_> {
    /// Those that have any rows, or none if one cannot be worked out.
    pub(super) fn tables(&mut self, line: Thing) -> Result<Option<Vec<LookupTable>>, RuntimeError> {
        let scene = self.scene;
        let (Some(columns), Some(rows), Some(listed), Some(actions)) = (
            self.enquiry.key(line, Key::Columns)?,
            self.enquiry.key(line, Key::Rows)?,
            self.enquiry.key(line, Key::Lists)?,
            self.enquiry.key(line, Key::Prices)?,
        ) else {
            return Ok(None);
        };
        let columns = Vec::from_iter(columns.items().iter().map(|it| scene.show(it)));
        let mut tables = vec![
            self.rows(columns.clone(), rows.items(), listed.items()),
            self.prices(columns, actions.items()),
            self.modifiers(&scene.things(line, Key::Modifiers))?,
        ];
        for table in scene.things(line, Key::Table) {
            self.covered.insert(Subject::Thing(table));
            tables.push(across(declared(scene, table)));
        }
        tables.retain(|table| !table.rows.is_empty());
        Ok(Some(tables))
    }

    /// Each labelled property that an author has given the kind of the `listed` things is a further column.
    fn rows(&self, columns: Vec<String>, rows: &[Value], listed: &[Value]) -> LookupTable {
        let (scene, program) = (self.scene, self.scene.program());
        let kind = listed.first().and_then(|it| it.thing().ok()).map(|it| it.kind);
        let things = listed.iter().flat_map(Value::thing).filter(|it| Some(it.kind) == kind);
        let named: HashMap<&str, Thing> = things.map(|it| (program.name(it), it)).collect();
        let is_added = |&id: &FieldId| {
            let field = program.field(id);
            (field.storage, field.seen_by) == (Storage::Property, SeenBy::All)
                && field.label.is_some()
                && !program.sources.is_bundled(field.span)
        };
        let added = Vec::from_iter(
            kind.iter().flat_map(|&it| program.kind(it).fields.iter().copied()).filter(is_added),
        );
        let width = rows.iter().map(|row| row.items().len()).fold(columns.len().max(1), usize::max);
        let row = |row: &Value| {
            let mut own = padded(row.items().iter().map(|it| scene.show(it)).collect(), width);
            let of = named.get(own[0].as_str());
            let values = added.iter().map(|&id| of.map_or(String::new(), |&it| cell(scene, id, it)));
            own[0] = capitalised(&own[0]);
            own.into_iter().chain(values).collect()
        };
        let columns =
            padded(columns, width).into_iter().chain(added.iter().map(|&id| program.field(id).heading()));
        table("", &Vec::from_iter(columns), rows.iter().map(row).collect())
    }

    /// A row for each price, with the actions that have it. One that has been dropped is always forbidden.
    fn prices(&self, columns: Vec<String>, actions: &[Value]) -> LookupTable {
        let scene = self.scene;
        let is_played =
            |&it: &Thing| !matches!(gist(scene, it, Key::Forbidden), Gist::Constant(Value::Text(_)));
        let played = actions.iter().flat_map(Value::thing).filter(is_played);
        let mut by_price =
            grouped(played.map(|it| ([Key::Cost, Key::Chips].map(|key| price(scene, it, key)), it)));
        by_price.sort();
        let row = |([cost, chips], actions): ([String; 2], Vec<Thing>)| {
            vec![cost, chips, joined(actions.iter().map(|&it| heading(scene.program().name(it))), ", ")]
        };
        table("", &padded(columns, 3), by_price.into_iter().map(row).collect())
    }

    /// The adjustments to some checks that can arise and have yet to be printed, with a column for each check.
    /// Those that help most come first.
    pub(super) fn modifiers(&mut self, checks: &[Thing]) -> Result<LookupTable, RuntimeError> {
        let program = self.scene.program();
        let taken = self.adjustments.extract_if(.., |(purpose, _)| checks.contains(purpose));
        let mut by_adjustment =
            grouped(taken.flat_map(|(purpose, all)| all.into_iter().map(move |it| (it, purpose))));
        by_adjustment.sort_by_key(|(it, _)| match program.adjustments[it.index as usize].by {
            Gist::Constant(Value::Whole(steps)) => Some(Reverse(steps)),
            _ => None,
        });
        let mut rows = Vec::new();
        for (adjustment, purposes) in by_adjustment {
            if self.enquiry.is_so(adjustment, Key::Arises)? {
                let (by, when) = self.modifier(adjustment);
                let amounts =
                    checks.iter().map(|it| if purposes.contains(it) { by.clone() } else { String::new() });
                rows.push(amounts.chain([when]).collect());
            }
        }
        let columns = checks.iter().map(|&it| heading(program.name(it))).chain(["Modifiers".to_owned()]);
        Ok(table("", &Vec::from_iter(columns), rows))
    }

    /// By how much, and when. An amount that is not a figure goes among the words, and a sign stands for it.
    fn modifier(&self, adjustment: Thing) -> (String, String) {
        let (scene, program) = (self.scene, self.scene.program());
        let (facts, name) = (&program.adjustments[adjustment.index as usize], program.name(adjustment));
        let is_plain = scene.is_bundled(adjustment) && !scene.get(adjustment, Key::Text).is_none();
        let when = match applies(scene, adjustment) {
            when if is_plain && program.declared(adjustment).within.is_none() => when,
            when => joined([name, &when], ": "),
        };
        let by = amount(scene, adjustment);
        let (sign, gist) = match (&facts.by, &facts.times) {
            (Gist::Constant(_), Gist::Constant(_)) => return (by, when),
            (Gist::Constant(_), times) => ("×", times),
            (by, _) => ("±", by),
        };
        // Bundled words say how much it is, unless that is in a table or an author has amended it.
        let is_amended = program.declared(adjustment).versions.len() > 1;
        let is_told = is_plain && !is_amended && !matches!(gist, Gist::Field(_));
        (sign.to_owned(), if is_told { when } else { format!("{when} ({by})") })
    }
}

/// Lays a small table of two columns on its side, where it takes less room.
pub(super) fn across(table: LookupTable) -> LookupTable {
    const ACROSS: usize = 50;
    let width = |row: &Vec<String>| row.iter().map(|it| it.chars().count() + 2).max().unwrap_or(0);
    if table.columns.len() != 2
        || table.rows.len() < 2
        || table.rows.iter().map(width).sum::<usize>() > ACROSS
    {
        return table;
    }
    let rows = [&table.columns].into_iter().filter(|it| !it.concat().is_empty()).chain(&table.rows);
    let [keys, values] = [0, 1].map(|at| rows.clone().map(|row| row[at].clone()).collect());
    LookupTable { columns: keys, rows: vec![values], ..table }
}

fn padded(mut cells: Vec<String>, count: usize) -> Vec<String> {
    cells.resize(count, String::new());
    cells
}
