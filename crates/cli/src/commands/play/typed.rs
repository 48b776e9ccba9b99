//! Makes sense of what a player types.

use std::path::PathBuf;

use sabretache_model::Measure;
use sabretache_source::{fold, nearest};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Help,
    Hint,
    Best,
    Map,
    Status,
    Units,
    Cards,
    Back,
    Undo,
    /// To before a line of the history.
    UndoTo(usize),
    Redo,
    History,
    /// With any words that say what.
    Fix(String),
    Save(Option<PathBuf>),
    Quit,
}

impl Command {
    /// Each command's word, and what it does.
    pub const ALL: [(&str, Command, &str); 14] = [
        ("hint", Command::Hint, "say what the bot would choose"),
        ("best", Command::Best, "choose that"),
        ("back", Command::Back, "show the first list of choices again"),
        ("undo", Command::Undo, "take back the last answer"),
        ("redo", Command::Redo, "give it again"),
        ("history", Command::History, "list what has happened; undo N goes back to before line N"),
        (
            "fix",
            Command::Fix(String::new()),
            "put something right, or say what has happened; fix NAME says to whom",
        ),
        ("status", Command::Status, "show how things stand"),
        ("cards", Command::Cards, "read the cards that you can see"),
        ("map", Command::Map, "draw the table"),
        ("units", Command::Units, "list the units"),
        ("save", Command::Save(None), "save the game; save FILE gives it a name"),
        ("quit", Command::Quit, "save the game and stop, as Ctrl-C does"),
        ("help", Command::Help, "show this"),
    ];

    pub fn parse(line: &str) -> Option<Command> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (&*word.to_lowercase(), rest.trim().trim_matches('"')) {
            ("save", file) if !file.is_empty() => Some(Command::Save(Some(file.into()))),
            ("fix", words) => Some(Command::Fix(words.to_owned())),
            ("undo", line) if let Ok(line) = line.parse() => Some(Command::UndoTo(line)),
            ("list", "") => Some(Command::Back),
            ("?", "") => Some(Command::Help),
            ("q" | "exit", "") => Some(Command::Quit),
            (word, "") => Command::ALL.into_iter().find(|(name, ..)| *name == word).map(|(_, it, _)| it),
            _ => None,
        }
    }
}

/// An entry of a list, with the distance and the degrees to the right that were typed after it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Picked {
    pub entry: usize,
    pub distance: Option<f64>,
    pub turn: Option<i64>,
}

/// An entry by its number, which amounts may follow, or by words that only it has.
pub fn pick(line: &str, entries: &[String], measure: Measure) -> Result<Picked, String> {
    let (number, amounts) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let ask = format!("Type a number from 1 to {}, or help.", entries.len());
    let is_whole = |entry: &String| fold(entry) == fold(line);
    match number.trim_end_matches(['.', ')', ',']).parse::<usize>() {
        Ok(number @ 1..) if number <= entries.len() => {
            Ok(Picked { entry: number - 1, ..parse_amounts(amounts, measure)? })
        }
        _ if let Some(entry) = entries.iter().position(is_whole) => Ok(Picked { entry, ..Picked::default() }),
        Ok(number) => Err(format!("There is no choice {number}. {ask}")),
        Err(_) if line.is_empty() => Err(ask),
        Err(_) => {
            let words = format!(" {}", fold(&line.replace(':', " ")));
            let having = |ending: &str| -> Vec<usize> {
                let has = |&at: &usize| {
                    format!(" {} ", fold(&entries[at].replace(['[', ']', ':'], " ")))
                        .contains(&(words.clone() + ending))
                };
                (0..entries.len()).filter(has).collect()
            };
            match (&having(" ")[..], &having("")[..]) {
                (&[entry], _) | (_, &[entry]) => Ok(Picked { entry, ..Picked::default() }),
                (_, []) => Err(match nearest(line, Command::ALL.map(|(name, ..)| name)) {
                    Some(command) => format!("\"{line}\" is not a choice. Did you mean {command}?"),
                    None => format!("\"{line}\" is not a choice. {ask}"),
                }),
                _ => Err(format!("More than one choice has \"{line}\" in it. {ask}")),
            }
        }
    }
}

/// `4.5`, `left 30`, `4" 30° right`.
fn parse_amounts(text: &str, measure: Measure) -> Result<Picked, String> {
    let wrong = || format!("\"{text}\" is not a distance or an angle. Type them as in: 4.5 left 30");
    let text = text.to_lowercase();
    let mut words: Vec<&str> = text.split_whitespace().map(|word| word.trim_end_matches(',')).collect();
    words.retain(|word| !matches!(*word, "degrees" | "°" | ""));
    let mut picked = Picked::default();
    if let Some(at) = words.iter().position(|word| matches!(*word, "left" | "right" | "l" | "r")) {
        let sign = if words.remove(at).starts_with('l') { -1 } else { 1 };
        let marked = words.iter().position(|word| word.ends_with('°'));
        let beside = (at < words.len()).then_some(at).or(at.checked_sub(1));
        let degrees = words.remove(marked.or(beside).ok_or_else(wrong)?).trim_end_matches('°').parse::<u16>();
        picked.turn = Some(sign * i64::from(degrees.map_err(|_| wrong())?));
    }
    if !words.is_empty() {
        picked.distance = Some(length(&words.join(" "), measure).ok_or_else(wrong)?);
    }
    Ok(picked)
}

/// A length in the scenario's measure: `6`, `7,5`, `6"`, `15 cm`.
pub fn length(text: &str, measure: Measure) -> Option<f64> {
    let digits = text.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').unwrap_or(text.len());
    let (number, unit) = text.split_at(digits);
    let given = match &*unit.trim().to_lowercase() {
        "" => measure,
        "\"" | "”" | "″" | "in" | "inch" | "inches" => Measure::Inches,
        "cm" => Measure::Centimetres,
        _ => return None,
    };
    let number: f64 = number.replace(',', ".").parse().ok()?;
    let converted = number * given.micrometres() as f64 / measure.micrometres() as f64;
    Some(if given == measure { number } else { converted })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picked(line: &str) -> Result<(usize, Option<f64>, Option<i64>), String> {
        let entries = ["Turn a card", "R1 Foot", "R10 Foot", "2e Hussards"].map(String::from);
        pick(line, &entries, Measure::Inches).map(|it| (it.entry, it.distance, it.turn))
    }

    #[test]
    fn an_entry_is_picked_by_number_or_by_words() {
        for (line, entry) in [("1", 0), ("3.", 2), ("TURN", 0), ("r1", 1), ("r10 foot", 2), ("2e hus", 3)] {
            assert_eq!(picked(line), Ok((entry, None, None)), "{line}");
        }
        for line in ["", "0", "5", "-1", "foot", "oot", "99999999999999999999999"] {
            assert!(picked(line).is_err(), "{line}");
        }
    }

    #[test]
    fn amounts_follow_the_number() {
        for line in ["2 4.5 left 30", "2 4,5\" 30 left", "2 30° left, 4.5 inches", "2 L 30 4.5"] {
            assert_eq!(picked(line), Ok((1, Some(4.5), Some(-30))), "{line}");
        }
        assert_eq!(picked("2 right 45"), Ok((1, None, Some(45))));
        assert_eq!(picked("2 127 cm"), Ok((1, Some(50.0), None)));
        for line in ["2 left", "2 4 5", "2 -4", "2 far", "2 left 30 right 30", "2 nan"] {
            assert!(picked(line).is_err(), "{line}");
        }
    }
}
