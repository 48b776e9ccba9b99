//! When two names are the same, and which is nearest to a misspelt one.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared: case, `_` for a space, runs of spaces, the curl of an
/// apostrophe and the composition of accents make no difference.
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for word in name.split(|c: char| c == '_' || c.is_whitespace()).filter(|word| !word.is_empty()) {
        if !folded.is_empty() {
            folded.push(' ');
        }
        // Nearly every word is plain, and thousands are folded whenever the bundled rules are read.
        if word.is_ascii() {
            folded.push_str(word);
            continue;
        }
        folded.extend(word.nfd().default_case_fold().nfc().map(|c| match c {
            '‘' | '’' => '\'',
            '‐'..='—' => '-',
            c => c,
        }));
    }
    folded.make_ascii_lowercase();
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
    let word_start = format!(" {name}");
    let distance = |candidate: &str| {
        let candidate = fold(candidate);
        let near_in_length = candidate.chars().count().abs_diff(length) <= allowed;
        let slips = near_in_length.then(|| strsim::osa_distance(&name, &candidate));
        let shortened = length >= 4 && candidate.len() >= 4 && {
            candidate.starts_with(&name) || candidate.contains(&word_start) || name.starts_with(&candidate)
        };
        // A short word is near to many others, so it must start as they do or be very near.
        let starts_alike = name.chars().take(2).eq(candidate.chars().take(2));
        let most = if starts_alike { allowed } else { (length / 3).max(1) };
        // With another first letter, a short word is another word: "back" is no slip for "pack".
        let rhymes = length < 6 && !starts_alike && name.chars().skip(1).eq(candidate.chars().skip(1));
        slips.filter(|&slips| slips <= most && slips < length && !rhymes).or(shortened.then_some(allowed + 1))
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
        for name in ["Battle_Weary", "_battle__weary_", "BATTLE\tWEARY"] {
            assert_eq!(fold(name), "battle weary");
        }
    }

    #[test]
    fn nearest_finds_slips_but_not_strangers() {
        let cards = ["Dress Line", "Deployment", "Melee Resolution"];
        assert_eq!(nearest("Dress Lnie", cards), Some("Dress Line"));
        assert_eq!(nearest("melee", cards), Some("Melee Resolution"));
        assert_eq!(nearest("Airstrike", cards), None);
        assert_eq!(nearest("armys", ["armies"]), Some("armies"));
        assert_eq!(nearest("left", ["west"]), None);
        assert_eq!(nearest("back", ["pack"]), None);
        assert_eq!(nearest("hcips", ["chips"]), Some("chips"));
        assert_eq!(nearest("rain", ["terrain"]), None);
    }
}
