//! One JSON file that holds a whole scenario, with its armies as they were rolled. A supplement's is a package.

mod distribution;
mod json;
mod package;
mod parts;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sabretache_bots::{Muster, start};
use sabretache_compiler::{Address, Project, Root, Supplement, World};
use sabretache_rosters::{Armies, DeckLists, Export as _, Scene};
use sabretache_source::{Code, Diagnostic, limits, thousands};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::look::Look;
use crate::{Input, Report, Scenario};
pub use distribution::{Distribution, PackageSummary};
pub use json::stored_text;
pub(crate) use parts::Contents;
use parts::{Base64, Key, StoredLook, StoredSupplement};

/// Format 2 has packages. A bundle that needs nothing of it is written in format 1, which more releases read.
const FORMAT: u64 = 2;
/// The edition of the language that the sources are written in.
const EDITION: u64 = 1;
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// Several times what the largest armies and decks come to. Each takes much more room in memory than in a file.
const MOST_VALUES: usize = 2_000_000;
const KIND: &str = "sabretache bundle";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bundle {
    kind: String,
    format: u64,
    edition: u64,
    /// The release that built it, whose `base` and `core` may need more than an earlier one has.
    release: String,
    title: String,
    scenario: Key,
    with: Vec<Key>,
    switches: Vec<String>,
    no_switches: Vec<String>,
    muster: Muster,
    /// The rolled armies, for other programs to read. Opening a bundle works them out again.
    armies: Value,
    /// The deck lists, likewise.
    decks: Value,
    sources: BTreeMap<Key, String>,
    /// Pictures, and any other files that the sources name.
    images: BTreeMap<Key, Base64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    package: Option<Contents>,
    /// The supplements that a search of its folders would not find.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    supplements: BTreeSet<StoredSupplement>,
    #[serde(default, skip_serializing_if = "StoredLook::is_empty")]
    look: StoredLook,
    /// The one that it had when it was read.
    #[serde(skip)]
    checksum: String,
}

impl Scenario {
    /// Rolls the armies, and gathers all that went in. That is enough for a game: see [`Scenario::distribution`].
    pub fn bundle(&self) -> Result<Bundle, Report> {
        let (mut game, mut driver) = start(&self.program, &self.muster, 1, Vec::new());
        let record = driver.record_muster(&mut game).map_err(|fault| self.fault(*fault))?;
        let scene = Scene::new(&game, self.muster.seed).map_err(|fault| self.fault(*fault))?;
        let request = self.input.request.clone();
        let mut bundle = Bundle {
            kind: KIND.to_owned(),
            format: 1,
            edition: EDITION,
            release: RELEASE.to_owned(),
            title: self.program.title().to_owned(),
            scenario: Key(request.file),
            with: request.with.into_iter().map(Key).collect(),
            switches: request.switches,
            no_switches: request.no_switches,
            muster: Muster { record, ..self.muster },
            armies: Armies(&scene).json()["armies"].take(),
            decks: DeckLists::of(&scene).json()["armies"].take(),
            sources: BTreeMap::new(),
            images: BTreeMap::new(),
            package: None,
            supplements: BTreeSet::new(),
            look: StoredLook::default(),
            checksum: String::new(),
        };
        bundle.add(self);
        Ok(bundle)
    }
}

impl Bundle {
    /// Bytes in a bundle: room for the largest scenario, once it is written as JSON.
    pub const LARGEST: usize = 3 * limits::SCENARIO_BYTES;

    /// The text of the file, which [`Input::from_bundle`] opens however it has been laid out since.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", self.json())
    }

    /// The same, to go inside a saved game.
    pub fn json(&self) -> Value {
        let mut json = serde_json::to_value(self).unwrap_or_default();
        json["checksum"] = json::checksum(&mut json.clone()).into();
        json
    }

    fn add(&mut self, Scenario { project, picture_files, .. }: &Scenario) {
        self.sources.extend(project.addresses.iter().filter_map(|(id, address)| {
            Some((Key(address.clone()), project.sources.get(*id)?.text.to_string()))
        }));
        self.images.extend(
            picture_files.iter().map(|(address, bytes)| (Key(address.clone()), Base64(bytes.clone()))),
        );
        let is_elsewhere = |it: &&Supplement| it.named.is_some() || !matches!(it.main.root, Root::Library(_));
        self.supplements.extend(project.supplements.iter().filter(is_elsewhere).cloned().map(Into::into));
        if !self.supplements.is_empty() {
            self.format = FORMAT;
        }
    }

    pub(crate) fn look(&self) -> Look {
        self.look.clone().into()
    }

    fn later_release(&self) -> Option<String> {
        Some(self.release.clone()).filter(|release| version(release) > version(RELEASE))
    }

    fn into_files(self) -> impl Iterator<Item = (Address, Arc<[u8]>)> {
        let sources = self.sources.into_iter().map(|(key, text)| (key.0, text.into_bytes().into()));
        sources.chain(self.images.into_iter().map(|(key, image)| (key.0, image.0)))
    }

    pub(crate) fn read(text: &str, name: &str) -> Result<Bundle, Box<Diagnostic>> {
        let damaged = |how: &str| {
            Diagnostic::error(Code::DamagedBundle, format!("{name} is damaged: {how}."))
                .help("Build it again from its source, or ask for another copy. To change a scenario, edit its source.")
        };
        if json::count_values(text) > MOST_VALUES {
            let message =
                format!("{name} holds more than the limit of {} values.", thousands(MOST_VALUES as u64));
            let help = "Check that it is the file that you meant.";
            return Err(Diagnostic::error(Code::Limit, message).help(help).into());
        }
        let text = text.trim_start_matches('\u{feff}');
        let mut json: Value = serde_json::from_str(text).map_err(|error| match error.is_eof() {
            true => damaged("it has been cut short"),
            false => damaged(&format!("line {} cannot be read", error.line())),
        })?;
        if json["kind"] != KIND {
            let help = match json.get("bundle") {
                Some(_) => format!("It looks like a saved game. Go on with it with: sabre play {name}"),
                None => "A bundle is what `sabre build` writes, and its name ends in .bundle.json.".into(),
            };
            let message = format!("{name} is not a bundle.");
            return Err(Diagnostic::error(Code::NotAScenario, message).help(help).into());
        }
        for (key, known) in [("format", FORMAT), ("edition", EDITION)] {
            match json[key].as_u64() {
                Some(number) if number > known => {
                    let how = format!("its {key} is {number}, and this one reads up to {known}");
                    return Err(newer(name, &how).into());
                }
                Some(1..) => {}
                _ => return Err(damaged(&format!("it gives no {key}")).into()),
            }
        }
        let stated = json.as_object_mut().and_then(|fields| fields.remove("checksum"));
        let checksum = json::checksum(&mut json);
        if stated.is_none_or(|stated| stated != checksum) {
            return Err(damaged("it has been changed since it was built").into());
        }
        let is_whole = |bundle: &Bundle| {
            let scenarios = bundle.package.iter().flat_map(|contents| &contents.scenarios);
            let mut roots = bundle.with.iter().chain([&bundle.scenario]).chain(scenarios);
            (bundle.muster.record.is_some() || bundle.package.is_some())
                && roots.all(|key| bundle.sources.contains_key(key))
        };
        let bundle = serde_json::from_value(json).ok().filter(is_whole);
        let bundle = bundle.ok_or_else(|| damaged("a part of it is missing or of the wrong sort"))?;
        if bundle.look.font_bytes() > limits::SCENARIO_BYTES {
            let message =
                format!("The fonts in {name} come to more than {} MiB.", limits::SCENARIO_BYTES >> 20);
            return Err(Diagnostic::error(Code::Limit, message).help("Ask for another copy.").into());
        }
        Ok(Bundle { checksum, ..bundle })
    }
}

fn newer(name: &str, how: &str) -> Diagnostic {
    Diagnostic::error(Code::NewerFormat, format!("{name} was made by a newer Sabretache: {how}."))
        .help("Install the latest Sabretache.")
}

fn version(release: &str) -> Vec<u64> {
    release.split(['.', '-', '+']).map_while(|number| number.parse().ok()).collect()
}

impl Input {
    pub(crate) fn of_bundle(bundle: Bundle) -> Input {
        let mut input = Input::new(&bundle.title, bundle.scenario.0.clone());
        input.request.with = bundle.with.iter().map(|key| key.0.clone()).collect();
        input.request.switches.clone_from(&bundle.switches);
        input.request.no_switches.clone_from(&bundle.no_switches);
        input.later_release = bundle.later_release();
        input.look = bundle.look();
        input.muster = Some(bundle.muster.clone()).filter(|_| bundle.package.is_none());
        input.package.clone_from(&bundle.package);
        input.files.supplements = bundle.supplements.iter().cloned().map(Into::into).collect();
        input.files.held = bundle.into_files().collect();
        let libraries = input.files.held.keys().filter_map(|address| match address.root {
            Root::Library(index) => Some(index + 1),
            _ => None,
        });
        input.files.libraries = libraries.max().unwrap_or(0);
        input
    }

    /// What to say in place of errors in the files of a later release's bundle or package, which had none when it was built.
    pub(crate) fn too_new(&self, project: &Project, faults: &[Diagnostic]) -> Option<Diagnostic> {
        let errors = || faults.iter().filter(|fault| fault.is_error());
        let place = |fault: &Diagnostic| project.address(fault.span()?.file);
        let how = |release| format!("its rules need release {release}, and this is {RELEASE}");
        let is_held = |it: &Diagnostic| {
            it.span().is_none() || place(it).is_some_and(|at| self.files.held.contains_key(at))
        };
        if let Some(release) = self.later_release.as_ref().filter(|_| errors().any(is_held)) {
            return Some(newer("This bundle", &how(release)));
        }
        errors().filter_map(|fault| project.package_of(place(fault)?)).find_map(|package| {
            let fault = newer(&self.files.name(&package.file), &how(package.later_release.as_ref()?));
            Some(fault.at(crate::packages::used_at(project, package)?))
        })
    }
}
