//! The parts of a bundle, as they are stored.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use sabretache_compiler::{Address, Root, Supplement};
use sabretache_print::FontFile;
use serde::{Deserialize, Serialize};

use crate::look::Look;

/// An address as a bundle writes it: `scenario/armies.sabre`, `library-1/club/supplement.sabre`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Key(pub Address);

impl From<Key> for String {
    fn from(Key(Address { root, path }): Key) -> String {
        match root {
            Root::Scenario => format!("scenario/{path}"),
            Root::Bundled => format!("bundled/{path}"),
            Root::Package => format!("package/{path}"),
            Root::With(index) => format!("with-{}/{path}", index + 1),
            Root::Library(index) => format!("library-{}/{path}", index + 1),
        }
    }
}

impl TryFrom<String> for Key {
    type Error = &'static str;

    fn try_from(key: String) -> Result<Key, &'static str> {
        let parse = || {
            let (root, path) = key.split_once('/')?;
            let index = |number: &str| number.parse::<u8>().ok()?.checked_sub(1).map(usize::from);
            let root = match root.split_once('-').unwrap_or((root, "")) {
                ("scenario", "") => Root::Scenario,
                ("bundled", "") => Root::Bundled,
                ("package", "") => Root::Package,
                ("with", number) => Root::With(index(number)?),
                ("library", number) => Root::Library(index(number)?),
                _ => return None,
            };
            let is_plain = path.split('/').all(|part| !matches!(part, "" | "." | ".."));
            is_plain.then(|| Key(Address::new(root, path)))
        };
        parse().ok_or("not an address")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Base64(pub Arc<[u8]>);

impl From<Base64> for String {
    fn from(Base64(bytes): Base64) -> String {
        BASE64_STANDARD.encode(bytes)
    }
}

impl TryFrom<String> for Base64 {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Base64, base64::DecodeError> {
        BASE64_STANDARD.decode(text).map(|bytes| Base64(bytes.into()))
    }
}

/// What makes a bundle a package.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub name: String,
    pub scenarios: Vec<Key>,
}

impl Contents {
    /// What each scenario goes by: its path from the supplement's folder, as short as it can be written.
    pub fn scenario_names(&self, main: &Address) -> impl Iterator<Item = String> {
        let home = main.folder();
        self.scenarios.iter().map(move |Key(file)| {
            let path = file.within(&home).unwrap_or(&file.path);
            path.trim_end_matches("/scenario.sabre").trim_end_matches(".sabre").to_owned()
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct StoredSupplement {
    name: String,
    source: Key,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    named: Option<Key>,
}

impl From<Supplement> for StoredSupplement {
    fn from(Supplement { name, main, named }: Supplement) -> StoredSupplement {
        StoredSupplement { name, source: Key(main), named: named.map(Key) }
    }
}

impl From<StoredSupplement> for Supplement {
    fn from(StoredSupplement { name, source, named }: StoredSupplement) -> Supplement {
        Supplement { name, main: source.0, named: named.map(|key| key.0) }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct StoredLook {
    colours: BTreeMap<String, StoredColour>,
    fonts: Vec<StoredFont>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct StoredColour(sabretache_print::Colour);

impl From<StoredColour> for String {
    fn from(StoredColour(colour): StoredColour) -> String {
        colour.to_string()
    }
}

impl TryFrom<String> for StoredColour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<StoredColour, &'static str> {
        text.parse().map(StoredColour).or(Err("not a colour"))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredFont {
    role: String,
    name: String,
    data: Base64,
}

impl StoredLook {
    pub fn is_empty(&self) -> bool {
        self.colours.is_empty() && self.fonts.is_empty()
    }

    pub fn font_bytes(&self) -> usize {
        self.fonts.iter().map(|font| font.data.0.len()).sum()
    }
}

impl From<Look> for StoredLook {
    fn from(Look { colours, fonts }: Look) -> StoredLook {
        let font = |(role, FontFile { name, bytes, .. })| StoredFont { role, name, data: Base64(bytes) };
        StoredLook {
            colours: colours.into_iter().map(|(role, colour)| (role, StoredColour(colour))).collect(),
            fonts: fonts.into_iter().map(font).collect(),
        }
    }
}

impl From<StoredLook> for Look {
    fn from(StoredLook { colours, fonts }: StoredLook) -> Look {
        let font = |StoredFont { role, name, data }| (role, FontFile { name, bytes: data.0, span: None });
        Look {
            colours: colours.into_iter().map(|(role, colour)| (role, colour.0)).collect(),
            fonts: fonts.into_iter().map(font).collect(),
        }
    }
}
