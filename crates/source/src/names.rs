//! When two names are the same, and which is nearest to a misspelt one.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared: case, `_` for a space, runs of spaces, the curl of an
/// apostrophe and the composition of accents make no difference.
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    let mut push = |c: char| match c {
        c if c == '_' || c.is_whitespace() => {
            if !folded.is_empty() && !folded.ends_with(' ') {
                folded.push(' ');
            }
        }
        '‘' | '’' => folded.push('\''),
        '‐'..='—' => folded.push('-'),
        c => folded.push(c),
    };
    if name.is_ascii() {
        name.chars().for_each(|c| push(c.to_ascii_lowercase()));
    } else {
        name.nfd().default_case_fold().nfc().for_each(push);
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// The candidate that `name` was most likely meant to be, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = fold(name);
    let length = name.chars().count();
    if length > 200 {
        return None;
    }
    let allowed = length.div_ceil(3);
    let distance = |candidate: &str| {
        let candidate = fold(candidate);
        let near_in_length = candidate.chars().count().abs_diff(length) <= allowed;
        let slips = near_in_length.then(|| strsim::osa_distance(&name, &candidate));
        let shortened = length >= 4 && candidate.len() >= 4 && {
            candidate.contains(&name) || name.starts_with(&candidate)
        };
        slips.filter(|&slips| slips <= allowed && slips < length).or(shortened.then_some(allowed + 1))
    };
    candidates.into_iter().filter_map(|c| Some((distance(c)?, c))).min().map(|(_, c)| c)
}

/// Items as a sentence lists them: `a, b or c`.
pub fn listed(items: impl IntoIterator<Item = impl AsRef<str>>, joiner: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {joiner} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A number with its thousands set off: `10,000`.
pub fn thousands(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        more => format!("{},{:03}", thousands(more), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_alike() {
        assert_eq!(fold("Battle_Weary"), fold(" battle\u{a0} weary "));
        assert_eq!(fold("Élan"), fold("e\u{301}LAN"));
        assert_eq!(fold("Colonel’s Dog"), fold("colonel's dog"));
        assert_ne!(fold("Élan"), fold("Elan"));
    }

    #[test]
    fn nearest_finds_slips_but_not_strangers() {
        let cards = ["Dress Line", "Deployment", "Melee Resolution"];
        assert_eq!(nearest("Dress Lnie", cards), Some("Dress Line"));
        assert_eq!(nearest("melee", cards), Some("Melee Resolution"));
        assert_eq!(nearest("Airstrike", cards), None);
    }
}
