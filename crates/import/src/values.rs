//! What the text of one cell can mean.

use sabretache_source::limits;
use unicode_normalization::UnicodeNormalization;

/// Without the space round it, and without characters that cannot be seen.
pub(crate) fn normalized(text: &str) -> String {
    let unseen = |c: char| {
        (c.is_control() && !c.is_whitespace())
            || matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    let breaks =
        |c| if matches!(c, '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}') { '\n' } else { c };
    let text: String = text.replace("\r\n", "\n").chars().filter(|&c| !unseen(c)).map(breaks).collect();
    if text.is_ascii() { text.trim().to_owned() } else { text.trim().nfc().collect() }
}

/// As a name: on one line, with single spaces.
pub(crate) fn one_line(text: &str) -> String {
    normalized(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether it is how people write "nothing here".
pub(crate) fn is_nothing(text: &str) -> bool {
    text.chars().all(|c| is_dash(c) || c == '_' || c.is_whitespace())
        || is_one_of(text, &["none", "n/a", "null"])
}

/// Whether it means "as above".
pub(crate) fn is_ditto(text: &str) -> bool {
    is_one_of(text, &["\"", "”", "“", "''", "〃", "ditto", "do."])
}

pub(crate) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '‐'..='―' | '−')
}

/// Digits, as a spreadsheet may show them: `3`, `3.0`, `3,00` or `3E+00`. `3,000` could be either, and is refused.
pub(crate) fn whole(text: &str) -> Option<u32> {
    if text.contains("E+") || text.contains("e+") {
        return whole(&text.parse::<f64>().ok()?.to_string());
    }
    let (digits, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    (plain && fraction.len() != 3 && fraction.bytes().all(|byte| byte == b'0'))
        .then(|| digits.parse().unwrap_or(u32::MAX))
}

/// Advice for wherever a `+` may have been typed and lost.
pub(crate) const KEEPING_PLUS: &str = "A spreadsheet drops the sign from +1, unless it is typed as '+1.";

/// A number of cards or units, or a change to one.
#[derive(Clone, Copy)]
pub(crate) struct Count {
    pub number: i64,
    pub signed: bool,
}

impl std::fmt::Display for Count {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.signed { write!(f, "{:+}", self.number) } else { write!(f, "{}", self.number) }
    }
}

/// `3`, `3x`, `×3`, `+1` or `-1`.
pub(crate) fn count(text: &str) -> Option<Count> {
    let text = text.trim_start_matches('\'').trim_matches(['x', 'X', '×', ' ']);
    let (sign, digits) = match (text.strip_prefix('+'), text.strip_prefix(is_dash)) {
        (Some(digits), _) => (Some(1), digits),
        (_, Some(digits)) => (Some(-1), digits),
        _ => (None, text),
    };
    Some(Count { number: i64::from(whole(digits.trim_start())?) * sign.unwrap_or(1), signed: sign.is_some() })
}

/// `7.5`, `7,5`, `-2` or `7.5E+00`, as source. `1,250` and `1.250` could each be either of two numbers, and are refused.
pub(crate) fn decimal(text: &str) -> Option<String> {
    let text = text.trim().trim_start_matches(['\'', '+']).replace(is_dash, "-");
    if text.contains(['E', 'e']) {
        return text.parse().ok().filter(|number: &f64| number.abs() < 1e15).map(|number| number.to_string());
    }
    let (units, fraction) = text.split_once(['.', ',']).unwrap_or((&text, ""));
    let digits = || units.strip_prefix('-').unwrap_or(units).chars();
    let is_plain = digits().chain(fraction.chars()).all(|c| c.is_ascii_digit());
    let is_clear = fraction.len() != 3 || digits().all(|c| c == '0');
    let number: f64 = format!("{units}.{fraction}").parse().ok()?;
    (is_plain && is_clear).then(|| number.to_string())
}

/// The same, or `25%` or `1/3`.
pub(crate) fn number(text: &str) -> Option<String> {
    match (text.strip_suffix('%'), text.split_once('/')) {
        (Some(share), _) => Some(decimal(share)? + "%"),
        (_, Some((over, under))) => {
            Some(format!("{}/{}", whole(over.trim())?, whole(under.trim()).filter(|&it| it > 0)?))
        }
        _ => decimal(text),
    }
}

/// `6`, `6"` or `15 cm`. A bare number is in the measure that its heading has in brackets, or else the scenario's.
pub(crate) fn length(text: &str, heading: &str) -> Option<String> {
    let (number, written) = text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1);
    let headed = heading.split(['(', '[', ')', ']']).nth(1).unwrap_or_default();
    Some(
        decimal(number)?
            + if written.is_empty() { measure(headed).unwrap_or_default() } else { measure(written)? },
    )
}

/// A measure of length, as source.
pub(crate) fn measure(text: &str) -> Option<&'static str> {
    match text.trim().trim_end_matches('.').to_lowercase().as_str() {
        "\"" | "”" | "″" | "''" | "in" | "ins" | "inch" | "inches" => Some("\""),
        "cm" => Some(" cm"),
        "mm" => Some(" mm"),
        "ft" | "foot" | "feet" => Some(" feet"),
        _ => None,
    }
}

pub(crate) fn yes_or_no(text: &str) -> Option<bool> {
    let yes = is_one_of(text, &["yes", "y", "true", "1", "x", "✓", "✔"]);
    (yes || is_one_of(text, &["no", "n", "false", "0"])).then_some(yes)
}

/// What a sheet says of one of a unit's dice.
pub(crate) enum Rating {
    /// A die, as source.
    Die(String),
    /// Steps up or down from the base die.
    Steps(i64),
}

/// `d10`, `D10`, `10`, `d12+1`, `2d6`, or `+1` for a step. A bare number must be one of the usual dice,
/// since `2` is as likely to mean two steps.
pub(crate) fn rating(text: &str) -> Option<Rating> {
    let text: String = text.trim_start_matches('\'').split_whitespace().collect::<String>().to_lowercase();
    let Some((dice, rest)) = text.split_once('d') else {
        return match count(&text)? {
            Count { number, signed: true } if number.abs() < 10 => Some(Rating::Steps(number)),
            Count { number: sides @ (4 | 6 | 8 | 10 | 12 | 20), signed: false } => {
                Some(Rating::Die(format!("d{sides}")))
            }
            _ => None,
        };
    };
    let (sides, bonus) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let sides = whole(sides).filter(|&sides| (2..=limits::SIDES).contains(&(sides as usize)))?;
    let dice = match dice {
        "" | "1" => String::new(),
        _ => whole(dice).filter(|&dice| (1..=limits::DICE).contains(&(dice as usize)))?.to_string(),
    };
    let bonus = match bonus {
        "" => String::new(),
        _ => format!(
            "{:+}",
            count(bonus).filter(|bonus| bonus.signed && bonus.number.abs() <= sides.into())?.number
        ),
    };
    Some(Rating::Die(format!("{dice}d{sides}{bonus}")))
}

/// Fire, melee and morale together: `10/8/6`, `d10 d8 d6`, `10-8-6` or `-/8/6`.
pub(crate) fn ratings(text: &str) -> Option<[Option<Rating>; 3]> {
    let text = text.trim_start_matches('\'');
    let separators: [fn(char) -> bool; 3] =
        [|c| matches!(c, '/' | '\\' | '|' | ',' | ';'), char::is_whitespace, is_dash];
    separators.into_iter().find_map(|separator| {
        let parts: Vec<&str> = text.split(separator).map(str::trim).take(4).collect();
        let parts =
            parts.into_iter().map(|part| if is_nothing(part) { Some(None) } else { rating(part).map(Some) });
        parts.collect::<Option<Vec<_>>>()?.try_into().ok()
    })
}

/// Whether it is what a spreadsheet saves after taking `10/8/6` for a day: `10/08/2006`, `2006-10-08`.
pub(crate) fn looks_like_date(text: &str) -> bool {
    let parts: Vec<&str> = text.split(['/', '-', '.', ' ', 'T']).take(3).collect();
    parts.len() == 3
        && parts.iter().all(|part| part.len() <= 4 && !part.is_empty())
        && parts.iter().any(|part| part.len() == 4 && whole(part).is_some())
        && parts.iter().filter(|part| whole(part).is_some()).count() > 1
}

/// Whether it is what a spreadsheet shows for a formula that failed, in any language: `#REF!`, `#BEZUG!`, `Err:502`.
pub(crate) fn looks_like_failure(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 2 && word.chars().all(|c| c.is_uppercase() || "¡¿/0".contains(c));
    text.strip_prefix('#').and_then(|rest| rest.strip_suffix(['!', '?'])).is_some_and(is_word)
        || text.strip_prefix("Err:").and_then(whole).is_some()
        || is_one_of(text, &["#N/A", "#NV", "#N/D"])
}
