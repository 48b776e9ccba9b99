//! A value in a cell, and in source. Both are exact, so that what is not typed over reads back as it was.

use sabretache_model::{Measure, Program, Value};
use sabretache_source::{joined, tally};
use sabretache_syntax::{name_as_value, quote};

use crate::Number;

/// What stands in the cell of a number that is not a constant.
pub const BY_RULE: &str = "by rule";

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Plain,
    /// Steps up or down, with their sign.
    Signed,
    /// A range of shares.
    Percent,
    /// Copies of a card, which are never negative. Nought is left blank.
    Count,
    /// A table's row, which has just so many values.
    Columns(usize),
}

impl Number {
    /// What its cell shows, without the brackets of one that follows another.
    pub fn shown(&self, program: &Program) -> String {
        match &self.value {
            None => BY_RULE.to_owned(),
            Some(Value::Whole(0)) if self.notation == Notation::Count => String::new(),
            Some(value) if value.is_none() || *value == Value::list([]) => String::new(),
            Some(value) => self.in_words(program, value),
        }
    }

    /// A value that it might have, as people write it.
    pub fn in_words(&self, program: &Program, value: &Value) -> String {
        let each =
            |items: &[Value], between| joined(items.iter().map(|it| self.in_words(program, it)), between);
        match value {
            Value::List(items) if items.is_empty() => "none".to_owned(),
            Value::List(items) if matches!((&items[0], self.notation), (Value::Card(_), Notation::Plain)) => {
                let counted =
                    tally(items.iter()).into_iter().map(|(card, n)| format!("{n} {}", program.show(card)));
                joined(counted, ", ")
            }
            Value::List(items) => each(items, ", "),
            Value::Range(ends) => each(&ends[..], " to "),
            _ => self.figure(value).unwrap_or_else(|| program.show(value)),
        }
    }

    pub fn in_source(&self, program: &Program, value: &Value) -> String {
        let each =
            |items: &[Value], between| joined(items.iter().map(|it| self.in_source(program, it)), between);
        match value {
            Value::List(items) if matches!(self.notation, Notation::Columns(_)) => each(items, ", "),
            Value::List(items) => format!("[{}]", each(items, ", ")),
            Value::Range(ends) => each(&ends[..], ".."),
            Value::Thing(thing) if program.kind(thing.kind).words => name_as_value(program.name(*thing)),
            Value::Thing(_) | Value::Card(_) => quote(&program.show(value)),
            _ => self.figure(value).unwrap_or_else(|| program.show(value)),
        }
    }

    fn figure(&self, value: &Value) -> Option<String> {
        let (inch, cm) = (Measure::Inches.micrometres(), Measure::Centimetres.micrometres());
        let (is_positive, text) = match *value {
            Value::Length(length) => (
                length > 0,
                match decimal(length.into(), inch.into(), 1000) {
                    Some(inches) => inches + "\"",
                    None => decimal(length.into(), cm.into(), cm.into())? + " cm",
                },
            ),
            Value::Whole(_) | Value::Fraction { .. } => {
                let (top, bottom) = value.ratio().ok()?;
                let exact = match self.notation {
                    Notation::Percent => decimal(top * 100, bottom, 100).map(|share| share + "%"),
                    _ => decimal(top, bottom, 100),
                };
                (top > 0, exact.unwrap_or_else(|| format!("{top}/{bottom}")))
            }
            _ => return None,
        };
        Some(if is_positive && self.notation == Notation::Signed { format!("+{text}") } else { text })
    }
}

/// A fraction as a decimal, if it is a whole number of `parts`, which is a power of ten.
fn decimal(top: i128, bottom: i128, parts: i128) -> Option<String> {
    let scaled = Some(top * parts / bottom).filter(|_| top * parts % bottom == 0)?.abs();
    let places = (parts + scaled % parts).to_string();
    let text = format!("{}{}.{}", if top < 0 { "-" } else { "" }, scaled / parts, &places[1..]);
    Some(text.trim_end_matches('0').trim_end_matches('.').to_owned())
}

#[test]
fn a_decimal_is_exact_or_is_not_given() {
    let cases = [(5, 4, "1.25"), (-1, 20, "-0.05"), (100, 1, "100"), (0, 1, "0")];
    cases.into_iter().for_each(|(top, bottom, text)| assert_eq!(decimal(top, bottom, 100).unwrap(), text));
    assert_eq!([decimal(4, 3, 100), decimal(1, 8, 100)], [None, None]);
}
