//! Declared names as the titles of chapters and tables.

use sabretache_source::capitalised;

/// `horse and musket` gives `Horse and Musket`.
pub(crate) fn titled(name: &str) -> String {
    const SMALL: [&str; 12] = ["a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to"];
    let word = |(at, word)| if at > 0 && SMALL.contains(&word) { word.to_owned() } else { capitalised(word) };
    Vec::from_iter(name.split([' ', '_']).enumerate().map(word)).join(" ")
}

/// A kind's name as a title for several of its things.
pub(crate) fn plural(kind: &str) -> String {
    let is_after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    titled(&match kind.strip_suffix('y').filter(is_after_consonant) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|end| kind.ends_with(end)) => format!("{kind}es"),
        None => format!("{kind}s"),
    })
}
