//! One JSON file that holds a whole scenario, with its armies as they were rolled.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use sabretache_bots::Driver;
use sabretache_compiler::{Address, Root};
use sabretache_engine::Game;
use sabretache_sheets::{Armies, DeckLists, Report as _, Scene};
use sabretache_source::{Diagnostic, limits};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::muster::Outcome;
use crate::{Input, Report, Scenario};

const FORMAT: u64 = 1;
/// The edition of the language that the sources are written in.
const EDITION: u64 = 1;
const KIND: &str = "sabretache bundle";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bundle {
    kind: String,
    format: u64,
    edition: u64,
    title: String,
    scenario: Key,
    with: Vec<Key>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra: Option<String>,
    switches: Vec<String>,
    no_switches: Vec<String>,
    muster: Muster,
    /// The rolled armies, for other programs to read. Opening a bundle works them out again.
    armies: Value,
    /// The deck lists, likewise.
    decks: Value,
    sources: BTreeMap<Key, String>,
    images: BTreeMap<Key, Base64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Muster {
    seed: u64,
    outcomes: Vec<Outcome>,
}

impl Scenario {
    /// Rolls the armies, and gathers all that went in.
    pub fn bundle(&self) -> Result<Bundle, Report> {
        let mut game = Game::new(self.program.clone());
        let outcomes = self.roll(&mut game, &mut Driver::new(self.muster_seed, 1, Vec::new()))?;
        let scene = Scene::new(&game, self.muster_seed).map_err(|fault| self.fault(*fault))?;
        let request = self.input.request.clone();
        let sources = self.project.addresses.iter().filter_map(|(id, address)| {
            Some((Key(address.clone()), self.project.sources.get(*id)?.text.to_string()))
        });
        let images =
            self.picture_files.iter().map(|(address, bytes)| (Key(address.clone()), Base64(bytes.to_vec())));
        Ok(Bundle {
            kind: KIND.to_owned(),
            format: FORMAT,
            edition: EDITION,
            title: self.program.title().to_owned(),
            scenario: Key(request.file),
            with: request.with.into_iter().map(Key).collect(),
            extra: request.extra,
            switches: request.switches,
            no_switches: request.no_switches,
            muster: Muster { seed: self.muster_seed, outcomes },
            armies: Armies(&scene).json()["armies"].take(),
            decks: DeckLists::of(&scene).json()["armies"].take(),
            sources: sources.collect(),
            images: images.collect(),
        })
    }
}

impl Bundle {
    /// Bytes in a bundle: room for the largest scenario, once it is written as JSON.
    pub const LARGEST: usize = 3 * limits::SCENARIO_BYTES;

    /// The text of the file, which [`Input::from_bundle`] opens however it has been laid out since.
    pub fn to_json(&self) -> String {
        let mut json = serde_json::to_value(self).unwrap_or_default();
        json["checksum"] = checksum(json.clone()).into();
        format!("{json:#}\n")
    }

    pub(crate) fn read(bytes: &[u8], name: &str) -> Result<Bundle, Report> {
        let damaged = |how: &str| {
            Diagnostic::error("damaged-bundle", format!("{name} is damaged: {how}."))
                .help("Build it again from its source, or ask for another copy. To change a scenario, edit its source.")
        };
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let mut json: Value = serde_json::from_str(&text).map_err(|error| match error.is_eof() {
            true => damaged("it has been cut short"),
            false => damaged(&format!("line {} cannot be read", error.line())),
        })?;
        if json["kind"] != KIND {
            let help = match json.get("bundle") {
                Some(_) => format!("It looks like a saved game. Go on with it with: sabre play {name}"),
                None => {
                    "A bundle is what `sabre build` writes, and its name ends in .bundle.json.".to_owned()
                }
            };
            return Err(Diagnostic::error("not-a-scenario", format!("{name} is not a bundle."))
                .help(help)
                .into());
        }
        for (key, known) in [("format", FORMAT), ("edition", EDITION)] {
            match json[key].as_u64() {
                Some(number) if number > known => {
                    let message = format!(
                        "{name} was made by a newer Sabretache: its {key} is {number}, and this one reads up to {known}."
                    );
                    return Err(Diagnostic::error("newer-format", message)
                        .help("Install the latest Sabretache.")
                        .into());
                }
                Some(1..) => {}
                _ => return Err(damaged(&format!("it gives no {key}")).into()),
            }
        }
        let stated = json.as_object_mut().and_then(|fields| fields.remove("checksum"));
        if stated.is_none_or(|stated| stated != checksum(json.clone())) {
            return Err(damaged("it has been changed since it was built").into());
        }
        Ok(serde_json::from_value(json)
            .map_err(|_| damaged("a part of it is missing or of the wrong sort"))?)
    }
}

/// The CRC-32 of the JSON, with its keys in order and no spaces.
fn checksum(mut json: Value) -> String {
    json.sort_all_objects();
    format!("crc32:{:08x}", crc32fast::hash(json.to_string().as_bytes()))
}

impl Input {
    pub(crate) fn of_bundle(bundle: Bundle) -> Input {
        let mut input = Input::new(&bundle.title, bundle.scenario.0);
        let sources = bundle.sources.into_iter().map(|(key, text)| (key.0, text.into_bytes().into()));
        input.files.held =
            sources.chain(bundle.images.into_iter().map(|(key, image)| (key.0, image.0.into()))).collect();
        let libraries = input.files.held.keys().filter_map(|address| match address.root {
            Root::Library(index) => Some(index + 1),
            _ => None,
        });
        input.files.libraries = libraries.max().unwrap_or(0);
        input.request.with = bundle.with.into_iter().map(|key| key.0).collect();
        input.request.extra = bundle.extra;
        input.request.switches = bundle.switches;
        input.request.no_switches = bundle.no_switches;
        Input { muster: Some(bundle.muster.seed), rolled: Some(bundle.muster.outcomes), ..input }
    }
}

/// An address as a bundle writes it: `scenario/armies.sabre`, `library-1/club/supplement.sabre`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Key(Address);

impl From<Key> for String {
    fn from(Key(Address { root, path }): Key) -> String {
        match root {
            Root::Scenario => format!("scenario/{path}"),
            Root::Bundled => format!("bundled/{path}"),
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
                ("with", number) => Root::With(index(number)?),
                ("library", number) => Root::Library(index(number)?),
                _ => return None,
            };
            Some(Key(Address::new(root, path)))
        };
        parse().ok_or("not an address")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Base64(Vec<u8>);

impl From<Base64> for String {
    fn from(Base64(bytes): Base64) -> String {
        BASE64_STANDARD.encode(bytes)
    }
}

impl TryFrom<String> for Base64 {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Base64, base64::DecodeError> {
        BASE64_STANDARD.decode(text).map(Base64)
    }
}
