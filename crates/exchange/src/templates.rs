//! The files that a new scenario or supplement starts with.

use sabretache_source::capitalised;
use sabretache_syntax::quote;

pub const SCENARIO: &[(&str, &str)] = &[
    ("scenario.sabre", include_str!("../templates/scenario/scenario.sabre")),
    ("armies.sabre", include_str!("../templates/scenario/armies.sabre")),
];
pub const SUPPLEMENT: &[(&str, &str)] =
    &[("supplement.sabre", include_str!("../templates/supplement/supplement.sabre"))];

/// Each file's name and text, for a folder of this name.
pub fn filled(template: &[(&'static str, &str)], folder: &str) -> Vec<(&'static str, String)> {
    let name = folder.replace(char::is_control, " ");
    let fill = |text: &str| {
        let parts = text.split("TITLE").map(|part| part.replace("FOLDER", &quote(&name)));
        Vec::from_iter(parts).join(&quote(&title(&name)))
    };
    template.iter().map(|&(file, text)| (file, fill(text))).collect()
}

/// `stony-bridge` as `Stony Bridge`. A name that has capitals already is kept as it is.
pub fn title(name: &str) -> String {
    let words: Vec<String> =
        name.split(['-', '_', ' ']).filter(|word| !word.is_empty()).map(capitalised).collect();
    match words.is_empty() {
        true => "Untitled".to_owned(),
        false if name.contains(char::is_uppercase) => name.to_owned(),
        false => words.join(" "),
    }
}
