//! A value, as people type it and as spreadsheets save it.

use sabretache_model::{Die, KindId, Measure, Program, Type, Value};
use sabretache_numbers::{Notation, Number};
use sabretache_source::{Code, limits, nearest};

use crate::region::CellValue;
use crate::reporter::{Reporter, shown};
use crate::sheet::Content;
use crate::values::{self, Rating};

/// The greatest figure that is taken, in any measure.
const LARGEST: f64 = 1e6;

/// What a cell says a number is, or else an error at that cell.
pub(super) fn read(
    program: &Program,
    number: &Number,
    cell: CellValue,
    report: &mut Reporter,
) -> Option<Value> {
    if cell.content == Content::Failed || values::looks_like_failure(cell.text) {
        let help = "Format the cell as text, and type it again.";
        report.error(Code::ImportBadCell, cell.place, "This cell holds a formula that has no answer.", help);
        return None;
    }
    let reader = Reader { program, number, heading: cell.place.heading };
    let value = cell.parse(|text| reader.cell(text));
    // A date whose format has been cleared is its count of days since 1900.
    let is_serial = matches!(cell.content, Content::Number(36_526.0..=55_000.0)) && cell.text.len() == 5;
    let is_date = cell.content == Content::Date || is_serial || values::looks_like_date(cell.text);
    match value {
        Some(_) if !is_date || (cell.content == Content::Plain && matches!(number.ty, Type::Thing(_))) => {
            value
        }
        _ if is_date || looks_like_day_and_month(cell.text) => {
            report_date(cell, report);
            None
        }
        _ => {
            let (expected, help) = reader.expected(cell.text);
            report.error(
                Code::ImportBadCell,
                cell.place,
                &format!("{} is not {expected}.", shown(cell.text)),
                &help,
            );
            None
        }
    }
}

pub(super) fn report_date(cell: CellValue, report: &mut Reporter) {
    let message =
        format!("The spreadsheet has turned what was typed here into a date: {}.", shown(cell.text));
    let help = "Type it again with an apostrophe in front, as in '1/2, or format the cell as text first.";
    report.error(Code::ImportDate, cell.place, &message, help);
}

/// What a spreadsheet saves in CSV after taking `1/2` or `1.25` for a day: `02-Jan`, `1. Feb`, `Jan 25`.
pub(super) fn looks_like_day_and_month(text: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec mrz mär mai okt dez fév avr jui aoû déc ene abr ago dic";
    let is_month = |word: &str| MONTHS.split(' ').any(|month| word.to_lowercase().starts_with(month));
    let parts = Vec::from_iter(text.split(['-', '.', ' ', '/']).filter(|part| !part.is_empty()));
    matches!(parts.len(), 2 | 3)
        && parts.iter().filter(|part| values::whole(part).is_none()).map(|it| is_month(it)).eq([true])
}

struct Reader<'a> {
    program: &'a Program,
    number: &'a Number,
    /// It may give the measure of a bare length.
    heading: &'a str,
}

impl Reader<'_> {
    fn cell(&self, text: &str) -> Option<Value> {
        let text = values::one_line(text.trim_start_matches('\''));
        let value = match &self.number.ty {
            Type::List(item) if !values::is_nothing(&text) => self.list(item, &text)?,
            Type::List(_) => self.number.is_optional.then(|| Value::list([]))?,
            ty => self.single(ty, &text)?,
        };
        match (self.number.notation, &value) {
            (Notation::Columns(columns), _) if value.items().len() != columns => None,
            (Notation::Count, Value::Whole(count)) if *count < 0 || text.starts_with('+') => None,
            _ => Some(value),
        }
    }

    fn single(&self, ty: &Type, text: &str) -> Option<Value> {
        match ty {
            Type::Thing(kind) if let Some(thing) = self.program.find(*kind, text) => Some(thing.into()),
            // A book prints a dash for nought.
            _ if values::is_nothing(text) && !text.is_empty() => match ty {
                _ if self.number.is_optional => Some(Value::None),
                Type::Whole | Type::Number | Type::Length | Type::Bool => self.single(ty, "0"),
                _ => None,
            },
            Type::Whole => exact(figure(text)?).filter(|it| it.whole().is_ok() && !text.ends_with('%')),
            Type::Number => exact(figure(text.trim_start_matches(['x', 'X', '×', '*']))?),
            Type::Length => self.length(text, ""),
            Type::Die => die(text),
            Type::Bool => values::yes_or_no(text).map(Value::Bool),
            Type::Class => {
                let classes = [["I", "1"], ["II", "2"], ["III", "3"], ["IV", "4"], ["V", "5"]];
                (1..)
                    .zip(classes)
                    .find(|(_, it)| values::is_one_of(text, it))
                    .map(|(class, _)| Value::Class(class))
            }
            Type::Range(_) => self.range(text),
            _ => None,
        }
    }

    /// A bare number is in the `usual` measure, or else its heading's, or else inches.
    fn length(&self, text: &str, usual: &str) -> Option<Value> {
        let (number, measure) = split_measure(text)?;
        let headed = self.heading.split(['(', ')']).nth(1).filter(|it| values::measure(it).is_some());
        let measure = [measure, usual].into_iter().find(|it| !it.is_empty()).or(headed).unwrap_or("in");
        let micrometres = match values::measure(measure)?.trim() {
            "cm" => Measure::Centimetres.micrometres(),
            "mm" => Measure::Centimetres.micrometres() / 10,
            "feet" => Measure::Inches.micrometres() * 12,
            _ => Measure::Inches.micrometres(),
        };
        // No length has thousands, so 1.125 is not in doubt.
        let has_places = number.rsplit_once(['.', ',']).is_some_and(|(_, it)| it.len() == 3);
        let number = figure(&format!("{number}{}", if has_places { "0" } else { "" }))?;
        Some(Value::Length((number * micrometres as f64).round() as i64))
    }

    fn range(&self, text: &str) -> Option<Value> {
        let text = text.replace('…', "..").replace("...", "..");
        let (low, high) =
            [" to ", "..", "–", "—", "-"].into_iter().find_map(|between| text.split_once(between))?;
        if let [Some(low), Some(high)] = [low, high].map(|end| self.length(end, split_measure(high)?.1))
            && split_measure(&text).is_some_and(|(_, measure)| !measure.is_empty())
        {
            return (low.length().ok()? <= high.length().ok()?).then(|| Value::Range([low, high].into()));
        }
        // In a column of shares, `50 to 80` and `50-80%` can only be percentages.
        let is_percent =
            high.ends_with('%') || (self.number.notation == Notation::Percent && figure(high)? > 1.0);
        let end = |text: &str| match figure(text)? {
            bare @ 1.0.. if is_percent && !text.trim().ends_with('%') => Some(bare / 100.0),
            share => Some(share),
        };
        let (low, high) = Some((end(low)?, end(high)?)).filter(|(low, high)| low <= high)?;
        Some(Value::Range([exact(low)?, exact(high)?].into()))
    }

    /// The first way of parting the items in which all make sense.
    fn list(&self, item: &Type, text: &str) -> Option<Value> {
        let parted = |separator: char| {
            let parts = Vec::from_iter(text.split(separator).map(str::trim).filter(|it| !it.is_empty()));
            // In `10, 20, 30 cm` the last one's measure is everyone's.
            let mut measures = parts.iter().map(|part| split_measure(part).map_or("", |(_, it)| it));
            let usual = measures.next_back().filter(|_| measures.all(str::is_empty)).unwrap_or_default();
            let items = parts.iter().map(|part| match item {
                Type::Length => self.length(part, usual).map(|it| vec![it]),
                Type::Thing(KindId::CARD) => self.cards(part),
                _ => self.single(item, part).map(|it| vec![it]),
            });
            Some(Value::list(items.collect::<Option<Vec<_>>>()?.into_iter().flatten()))
        };
        // In `1,5, 3, 6` there is no telling which commas part the items.
        let is_decimal_comma =
            |(at, _)| text[at + 1..].starts_with(char::is_numeric) && text[..at].ends_with(char::is_numeric);
        let is_mixed = text.contains(' ') && text.match_indices(',').any(is_decimal_comma);
        let separators = match item {
            _ if text.contains(';') => ";",
            Type::Thing(_) => "\n,",
            _ if is_mixed && text.contains(", ") => "",
            _ if is_mixed => "/ ",
            _ if text.contains(',') => ",",
            // `1/2` is a list of one half, and `4/8/12` of three.
            _ if text.matches('/').count() == 1 => "\n ",
            Type::Die => "\n/ ",
            _ => "\n/ -",
        };
        separators.chars().find_map(parted)
    }

    /// `Dress Line`, or `2 Dress Line`.
    fn cards(&self, text: &str) -> Option<Vec<Value>> {
        let counted = || {
            let (count, name) = text.split_once(' ')?;
            let count =
                usize::try_from(values::count(count)?.number).ok().filter(|&it| it <= limits::PILE)?;
            Some(vec![self.single(&Type::CARD, name.trim_start_matches("x "))?; count])
        };
        self.single(&Type::CARD, text).map(|card| vec![card]).or_else(counted)
    }

    /// What the cell should have held, and how to write that.
    fn expected(&self, text: &str) -> (String, String) {
        let ty = &self.number.ty;
        let described = match ty.innermost() {
            (Type::Length, 1) => "a list of lengths".to_owned(),
            (Type::Die, 1) => "a list of dice".to_owned(),
            _ => self.program.describe(ty),
        };
        if let (Type::Thing(kind), _) = ty.innermost() {
            let names = || self.program.things(*kind).map(|thing| self.program.name(thing));
            let parts =
                text.split([',', ';']).map(|it| it.trim().trim_start_matches(char::is_numeric).trim());
            let mut wrong = parts.filter(|part| self.program.find(*kind, part).is_none());
            if let Some(wrong) = wrong.next() {
                let help = match nearest(wrong, names()) {
                    Some(meant) => format!("Did you mean {}?", shown(meant)),
                    None => format!(
                        "These rules have no {} called {}.",
                        self.program.kind(*kind).name,
                        shown(wrong)
                    ),
                };
                return (described, help);
            }
        }
        let example = match (self.number.notation, ty) {
            (Notation::Count, _) => {
                return (
                    "a number of cards".into(),
                    "Give how many the deck has in all, such as 3 or 0.".into(),
                );
            }
            (Notation::Columns(columns), _) => {
                return (
                    format!("{columns} results"),
                    "Give one for each column, with commas between them.".into(),
                );
            }
            (_, Type::Whole) => "3, +1 or -2",
            (_, Type::Number) => "2, 1.5, 1/2, 1 1/2 or 75%, with no mark between its thousands",
            (_, Type::Length) => "8, 8\", 2 1/2 in or 20 cm",
            (_, Type::Die) => "d8, 2d6 or d12+1",
            (_, Type::Class) => "I, II, III, IV or V",
            (_, Type::Bool) => "yes or no",
            (_, Type::Range(_)) => "0 to 2 or 50% to 80%, with the lower end first",
            (_, Type::List(item)) if **item == Type::Die => "d4, d6, d8",
            _ => "4, 8, 12, 16. If you write a half as 1,5, put semicolons between the items",
        };
        (described, format!("Write it as {example}."))
    }
}

/// `8` and `cm`, of `8 cm`.
fn split_measure(text: &str) -> Option<(&str, &str)> {
    let (at, last) = text.char_indices().rfind(|(_, c)| c.is_numeric())?;
    let (number, measure) = text.split_at(at + last.len_utf8());
    (measure.is_empty() || values::measure(measure).is_some()).then_some((number, measure.trim()))
}

/// `-2`, `1.5`, `1,5`, `75%`, `4/3`, `2 1/2` or `2½`.
fn figure(text: &str) -> Option<f64> {
    const FRACTIONS: [(char, &str); 5] =
        [('½', " 1/2"), ('¼', " 1/4"), ('¾', " 3/4"), ('⅓', " 1/3"), ('⅔', " 2/3")];
    let text = FRACTIONS.iter().fold(text.to_owned(), |text, (sign, plain)| text.replace(*sign, plain));
    let text = text.trim().trim_start_matches('+');
    let (text, sign) = text.strip_prefix(values::is_dash).map_or((text, 1.0), |rest| (rest, -1.0));
    let (text, scale) = text.strip_suffix('%').map_or((text, 1.0), |rest| (rest, 0.01));
    let size = match text.trim().split_once('/') {
        Some((over, under)) => {
            let (units, over) = over.trim().rsplit_once(' ').unwrap_or(("0", over));
            let [units, over, under] = [units, over, under].map(|it| values::whole(it.trim()).map(f64::from));
            units? + over? / under?
        }
        None => values::decimal(text)?.parse().ok()?,
    };
    (0.0..=LARGEST).contains(&size).then_some(sign * scale * size)
}

/// The plainest fraction that a figure is, allowing for a spreadsheet's 1.333333333.
fn exact(figure: f64) -> Option<Value> {
    let is_whole = |times: f64| (times - times.round()).abs() < 1e-6;
    let bottom = (1..=10_000).find(|&bottom| is_whole(figure * f64::from(bottom)))?;
    Value::fraction((figure * f64::from(bottom)).round() as i128, bottom.into()).ok()
}

pub(super) fn die(text: &str) -> Option<Value> {
    let Rating::Die(die) = values::rating(text)? else { return None };
    let (count, rest) = die.split_once('d')?;
    let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
    Some(Value::Die(Die {
        count: count.parse().unwrap_or(1),
        sides: sides.parse().ok()?,
        bonus: bonus.parse().unwrap_or(0),
    }))
}
