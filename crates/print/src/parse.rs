//! Reads options as people type them.

use std::str::FromStr;

use sabretache_source::{fold, listed, nearest};
use strum::IntoEnumIterator;

use crate::book::PageSize;
use crate::colour::NAMED;
use crate::{BackOffset, Bleed, CardSet, CardSize, Colour, Format, Paper, Sheet, Sheets, TroopSymbol};

/// In millimetres: the least side of a card, and the most that fits on both A4 and Letter.
const SMALLEST_CARD: f32 = 25.0;
const LARGEST_CARD: [f32; 2] = [195.0, 265.0];
const MOST_OFFSET: f32 = 20.0;
const MOST_BLEED: f32 = 5.0;

/// Why an option was not understood. It displays as the message and then the help.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{message} {help}")]
pub struct ParseError {
    pub message: String,
    pub help: String,
}

impl std::error::Error for ParseError {}

fn refuse<T>(message: String, help: impl Into<String>) -> Result<T, ParseError> {
    Err(ParseError { message, help: help.into() })
}

/// Looks up a name. `otherwise` ends the sentence that lists the choices.
fn choose<T: Copy>(text: &str, what: &str, choices: &[(&str, T)], otherwise: &str) -> Result<T, ParseError> {
    let name = fold(text);
    if let Some((_, value)) = choices.iter().find(|(choice, _)| *choice == name) {
        return Ok(*value);
    }
    let names = || choices.iter().map(|(name, _)| *name);
    let guess = nearest(text, names()).map(|name| format!("Did you mean {name}? ")).unwrap_or_default();
    let help = format!("{guess}Choose {}{otherwise}.", listed(names(), "or"));
    refuse(format!("There is no {what} called {:?}.", text.trim()), help)
}

/// A number, and the millimetres in its unit if it names one.
fn length(text: &str) -> Option<(f32, Option<f32>)> {
    const UNITS: [(&[&str], f32); 3] =
        [(&["mm"], 1.0), (&["cm"], 10.0), (&["inches", "inch", "in", "\"", "”", "″"], 25.4)];
    let text = text.trim().to_lowercase().replace(['−', '–'], "-").replace(',', ".");
    let without = |names: &[&str]| names.iter().find_map(|name| text.strip_suffix(name));
    let with_unit = UNITS.iter().find_map(|(names, size)| Some((without(names)?, Some(*size))));
    let (number, unit) = with_unit.unwrap_or((&text, None));
    Some((number.trim().parse().ok().filter(|number: &f32| number.is_finite())?, unit))
}

/// Two lengths in millimetres. A unit on either serves for both.
fn pair((first, second): (&str, &str)) -> Option<[f32; 2]> {
    let ((a, a_unit), (b, b_unit)) = (length(first)?, length(second)?);
    Some([a * a_unit.or(b_unit).unwrap_or(1.0), b * b_unit.or(a_unit).unwrap_or(1.0)])
}

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Format, ParseError> {
        let formats = [("pdf", Format::Pdf), ("svg", Format::Svg), ("png", Format::Png)];
        choose(text, "printable format", &formats, "")
    }
}

impl FromStr for Paper {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Paper, ParseError> {
        choose(text, "paper", &[("a4", Paper::A4), ("letter", Paper::Letter)], "")
    }
}

impl FromStr for PageSize {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<PageSize, ParseError> {
        let [a4, letter] = [Paper::A4, Paper::Letter].map(PageSize::Whole);
        choose(text, "paper", &[("a4", a4), ("letter", letter), ("a5", PageSize::A5)], "")
    }
}

impl FromStr for CardSet {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<CardSet, ParseError> {
        let sets = [("own", CardSet::Own), ("universal", CardSet::Universal), ("added", CardSet::Added)];
        choose(text, "set of cards", &sets, "")
    }
}

impl FromStr for Sheet {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Sheet, ParseError> {
        choose(text, "sheet", &Vec::from_iter(Sheet::iter().map(|sheet| (sheet.into(), sheet))), "")
    }
}

impl FromStr for TroopSymbol {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<TroopSymbol, ParseError> {
        let names = Vec::from_iter(TroopSymbol::iter().map(|symbol| fold(symbol.into())));
        let choices = Vec::from_iter(names.iter().map(String::as_str).zip(TroopSymbol::iter()));
        choose(text, "map symbol", &choices, "")
    }
}

impl FromStr for Sheets {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Sheets, ParseError> {
        if fold(text) == "all" {
            return Ok(Sheet::iter().collect());
        }
        let names = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty());
        let sheets: Sheets = names.map(str::parse).collect::<Result<_, _>>()?;
        if sheets.0.is_empty() {
            let help = format!("Choose from {}.", listed(Sheet::iter().map(<&str>::from), "and"));
            return refuse("No sheet is named.".into(), help);
        }
        Ok(sheets)
    }
}

impl FromStr for CardSize {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<CardSize, ParseError> {
        let Some([width, height]) = text.split_once(['x', 'X', '×']).and_then(pair) else {
            return choose(text, "card size", &CardSize::NAMED, ", or a size such as 63x88mm or 2.5x3.5in");
        };
        let [widest, tallest] = LARGEST_CARD;
        if width.min(height) < SMALLEST_CARD {
            let help = format!("Each side must be at least {SMALLEST_CARD} mm. For inches, write 2.5x3.5in.");
            return refuse(format!("A card of {width} by {height} mm is too small to read."), help);
        }
        if width > widest || height > tallest {
            let help = format!("The largest is {widest}x{tallest}mm.");
            return refuse(format!("A card of {width} by {height} mm does not fit on the paper."), help);
        }
        Ok(CardSize([width, height]))
    }
}

impl FromStr for BackOffset {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<BackOffset, ParseError> {
        let help = "Give the millimetres to move the backs right and then down, such as 1.5,-0.5.";
        match text.split_once(',').filter(|(_, down)| !down.contains(',')).and_then(pair) {
            None => refuse(format!("{:?} is not two distances with one comma between.", text.trim()), help),
            Some(offset) if offset.iter().any(|part| part.abs() > MOST_OFFSET) => {
                refuse(format!("The backs can be moved by {MOST_OFFSET} mm at most."), help)
            }
            Some(offset) => Ok(BackOffset(offset)),
        }
    }
}

impl FromStr for Bleed {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Bleed, ParseError> {
        match length(text).map(|(number, unit)| number * unit.unwrap_or(1.0)) {
            Some(bleed) if (0.0..=MOST_BLEED).contains(&bleed) => Ok(Bleed(bleed)),
            _ => refuse(
                format!("{:?} is not a bleed from 0 to {MOST_BLEED} mm.", text.trim()),
                "Most printers ask for 3.",
            ),
        }
    }
}

impl FromStr for Colour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Colour, ParseError> {
        let Some(code) = text.trim().strip_prefix('#') else {
            let name = if fold(text) == "gray" { "grey" } else { text };
            return choose(name, "colour", &NAMED, ", or a code such as \"#1f3a6e\"");
        };
        let digits: Option<Vec<u8>> = code.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Colour(r * 17, g * 17, b * 17)),
            Some(&[r, s, g, h, b, c]) => Ok(Colour(r * 16 + s, g * 16 + h, b * 16 + c)),
            _ => refuse(
                format!("{:?} is not a colour code.", text.trim()),
                "After the # come six digits or letters from a to f, such as \"#1f3a6e\".",
            ),
        }
    }
}
