//! A table, whose rows may be for other rolls than the default's are.

use sabretache_numbers::{Named, Number, ROLL, table_heading};
use sabretache_source::{Code, fold};
use sabretache_syntax::quote;

use super::cells::Given;
use super::changes::{Changes, Said};
use super::file::{Line, Slot};
use super::typed;
use crate::region::CellValue;
use crate::reporter::{CellAddress, shown};
use crate::sheet::Content;
use crate::values;

/// What a row is for. The order is that of a table's source.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum RowKey {
    Roll,
    /// The lowest and the highest, where an open end is as far as a number goes.
    Band(i64, i64),
    /// A name or a die, as source.
    Other(String),
    Otherwise,
}

impl RowKey {
    /// `4`, `1 to 3`, `1-3`, `19 or more`, `19+`, `0 or less`, `otherwise`.
    fn of_rolls(text: &str) -> Option<RowKey> {
        let text = fold(text.trim_start_matches('\'')).replace('…', "..").replace('−', "-");
        let number = |text: &str| values::count(text).map(|count| count.number);
        let ending = |ends: &[&str]| ends.iter().find_map(|end| number(text.strip_suffix(end)?));
        let starting = |starts: &[&str]| starts.iter().find_map(|start| number(text.strip_prefix(start)?));
        let between = |mark: &str| {
            text.match_indices(mark)
                .find_map(|(at, _)| Some((number(&text[..at])?, number(&text[at + mark.len()..])?)))
        };
        let (low, high) = match &*text {
            "otherwise" | "else" => return Some(RowKey::Otherwise),
            _ if text == fold(ROLL) => return Some(RowKey::Roll),
            _ => (number(&text).map(|only| (only, only)))
                .or(ending(&["or more", "or higher", "and over", "+"]).map(|low| (low, i64::MAX)))
                .or(ending(&["or less", "or lower", "and under"])
                    .or(starting(&["..", "up to"]))
                    .map(|high| (i64::MIN, high)))
                .or(["to", "..", "-"].into_iter().find_map(between))?,
        };
        Some(RowKey::Band(low, high))
    }

    fn of_name(text: &str) -> RowKey {
        match RowKey::of_rolls(text) {
            Some(key @ (RowKey::Roll | RowKey::Otherwise)) => key,
            _ if text.contains(['d', 'D']) && typed::die(text).is_some() => RowKey::Other(fold(text)),
            _ => RowKey::Other(quote(&fold(text))),
        }
    }

    fn source(&self) -> String {
        match *self {
            RowKey::Roll => "roll".into(),
            RowKey::Band(i64::MIN, high) => format!("..{high}"),
            RowKey::Band(low, i64::MAX) => format!("{low}+"),
            RowKey::Band(low, high) if low == high => low.to_string(),
            RowKey::Band(low, high) => format!("{low}..{high}"),
            RowKey::Other(ref source) => source.clone(),
            RowKey::Otherwise => "else".into(),
        }
    }
}

impl<'a> Changes<'a, '_> {
    /// It is amended if its rows are for the same rolls as before. Otherwise the workbook's rows are all that it has.
    pub(super) fn table(&mut self, &Given { group, entry, ref cells }: &Given<'a>) {
        let (Some(table), Some(model), Some((first, _))) =
            (entry.thing, entry.numbers.values().last(), cells.first())
        else {
            return;
        };
        let is_by_roll =
            entry.numbers.values().any(|it| matches!(RowKey::of_rolls(&it.key), Some(RowKey::Band(..))));
        let key_of =
            |text: &str| if is_by_roll { RowKey::of_rolls(text) } else { Some(RowKey::of_name(text)) };
        let defaults: Named<&Number> =
            entry.numbers.values().filter_map(|it| Some((key_of(&it.key)?.source(), it))).collect();

        let (mut said, mut keys) = (Named::<Said>::new(), Vec::new());
        for &(written, cell) in cells {
            let Some(key) = key_of(written.text).filter(|_| written.content != Content::Date) else {
                self.reject_row(written);
                continue;
            };
            let read = match defaults.get(&key.source()) {
                Some(number) => self.read(number, cell),
                None if key == RowKey::Roll => {
                    self.reject_row(written);
                    None
                }
                None => typed::read(self.defaults.program, model, cell, self.report).map(|value| Said {
                    number: model,
                    value: Some(value),
                    cell,
                }),
            };
            read.into_iter().for_each(|it| self.keep(&mut said, &key.source(), it));
            keys.push(key);
        }
        keys.sort();
        keys.dedup();
        let rows = Vec::from_iter(keys.iter().filter_map(|key| Some((key, said.get(&fold(&key.source()))?))));
        let is_new = |key: &RowKey| !defaults.contains_key(&key.source());
        let is_replaced = is_by_roll && keys.iter().any(is_new);

        let (program, place) = (self.defaults.program, CellAddress { column: None, ..first.place });
        let verb = if is_replaced { "replace" } else { "amend" };
        let mut lines = vec![(format!("{verb} table {} {{", quote(&entry.name)), self.report.located(place))];
        if is_replaced {
            let roll = program.tables[table.index as usize].roll.filter(|_| !keys.contains(&RowKey::Roll));
            let kept =
                table_heading(program, table).into_iter().chain(roll.map(|die| format!("roll: {die}")));
            lines.extend(kept.map(|line| (format!("  {line}"), self.report.located(place))));
        }
        for &(key, said) in &rows {
            let differs = is_new(key) || said.differs();
            if differs {
                self.note_change(group, entry, &key.source(), said.cell.place);
            }
            if let Some(value) =
                said.value.as_ref().or(said.number.value.as_ref()).filter(|_| differs || is_replaced)
            {
                let text = format!("  {}: {}", key.source(), said.number.in_source(program, value));
                lines.push((text, self.report.located(CellAddress { column: None, ..said.cell.place })));
            }
        }
        lines.push(("}".into(), String::new()));
        let line = (lines.len() > 2).then_some(Line { head: None, rows: lines });
        let values = rows.iter().filter_map(|(_, said)| said.value.as_ref());
        self.put(Slot::of(program, group, entry, ""), &model.supplements, values, line, place);
    }

    fn reject_row(&mut self, cell: CellValue) {
        if cell.content == Content::Date
            || values::looks_like_date(cell.text)
            || typed::looks_like_day_and_month(cell.text)
        {
            return typed::report_date(cell, self.report);
        }
        let message = format!("{} is not a row that this table can have.", shown(cell.text));
        let help = "Write the rolls that it is for as 4, 1 to 3, 19 or more, 0 or less, or otherwise.";
        self.report.error(Code::ImportBadCell, cell.place, &message, help);
    }
}
