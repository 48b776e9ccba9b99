//! The bundle that is sent to other people. It holds more than is played: its look, the pictures of what is switched
//! off and, for a supplement, the scenarios and tests in its folder.

use std::collections::BTreeSet;

use sabretache_compiler::{Address, Root, Supplement, Version, World, supplement_key};
use sabretache_model::Thing;
use sabretache_source::{Code, Diagnostic, limits, listed};

use super::parts::{Base64, Contents, Key};
use super::{Bundle, FORMAT, package};
use crate::supplements::{MAIN, declared_name, declares};
use crate::{Depth, Input, Report, Scenario, pictures};

/// What a package's author is told of it.
pub struct PackageSummary {
    pub name: String,
    pub version: Option<String>,
    /// Each by its path within the package.
    pub scenarios: Vec<String>,
}

pub struct Distribution {
    pub bundle: Bundle,
    /// If it is a package.
    pub package: Option<PackageSummary>,
    pub warnings: Report,
}

impl Scenario {
    /// A scenario's bundle, or a supplement's package. A warning that `sabre.toml` denies is a failure.
    pub fn distribution(&self) -> Result<Distribution, Report> {
        let Input { muster, numbers, request, .. } = &self.input;
        let names = self.supplement_names().filter(|_| muster.is_none());
        let is_unchanged =
            request.with == *numbers && request.switches.is_empty() && request.no_switches.is_empty();
        if names.is_some() && is_unchanged && !numbers.is_empty() {
            // A package plays by its reader's numbers.
            return self.input.clone().without_numbers().link()?.distribution();
        }
        let (mut bundle, mut warnings) = (self.bundle()?, Vec::new());
        bundle.look = self.look()?.into();
        self.add_other_pictures(&mut bundle, &mut warnings)?;
        let package = match names {
            Some(names) if is_unchanged => Some(self.make_package(&mut bundle, &names, &mut warnings)?),
            Some(_) => {
                let message = "With --switch, --no-switch or --with, this bundle is not a package that others can `use`.";
                warnings.push(
                    Diagnostic::warning(Code::NotAPackage, message).help("For that, build it without them."),
                );
                None
            }
            None => None,
        };
        let warnings = self.faults(warnings);
        if warnings.has_errors() { Err(warnings) } else { Ok(Distribution { bundle, package, warnings }) }
    }

    /// What a `use` may call it, if it is a supplement: its folder's name first.
    fn supplement_names(&self) -> Option<Vec<String>> {
        let main = Some(&self.input.request.file).filter(|main| main.root == Root::Scenario)?;
        let declared = declared_name(&self.input.files.read(main).ok()?);
        let own = self.input.package.as_ref().map_or(&self.input.name, |contents| &contents.name);
        package::is_supplement(main, declared.is_some(), !self.program.sides.is_empty())
            .then(|| [supplement_key(own)].into_iter().chain(declared).collect())
    }

    fn make_package(
        &self,
        bundle: &mut Bundle,
        names: &[String],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<PackageSummary, Report> {
        let (main, files) = (&self.input.request.file, &self.input.files);
        let mut contents = Contents { name: names[0].clone(), scenarios: Vec::new() };
        let (neighbours, mut faulty) = (self.unused_sources()?, BTreeSet::new());
        let mut parts = BTreeSet::new();
        for file in &neighbours {
            let Ok(source) = files.read(file) else { continue };
            let is_scenario = ["scenario", "army", "seat"].iter().any(|kind| declares(&source, kind))
                || file.within(&file.folder()) == Some("scenario.sabre");
            if !is_scenario && !declares(&source, "test") {
                continue;
            }
            let other = self.beside(file, names);
            if other.project.id(main).is_none() {
                continue;
            } else if !other.is_sound() {
                faulty.insert(file);
                continue;
            }
            bundle.add(&other);
            other.add_other_pictures(bundle, &mut Vec::new())?;
            parts.extend(other.project.addresses.into_iter().map(|(_, it)| it).filter(|it| it != file));
            if is_scenario && !file.path.ends_with(".test.sabre") {
                contents.scenarios.push(Key(file.clone()));
            }
        }
        contents.scenarios.retain(|scenario| !parts.contains(&scenario.0));
        let left_out = neighbours.iter().filter(|&file| !bundle.sources.contains_key(&Key(file.clone())));
        let (faulty, unused): (Vec<_>, Vec<_>) = left_out.partition(|file| faulty.contains(file));
        warnings.extend(faulty.into_iter().map(|file| files.name(file)).map(|file| {
            Diagnostic::warning(Code::LeftOut, format!("{file} has an error, so it is not in the package."))
                .help(format!("To see it: sabre check {file}"))
        }));
        if !unused.is_empty() {
            let message =
                format!("The package leaves out {}.", listed(unused.iter().map(|it| files.name(it)), "and"));
            let help =
                "It holds what the supplement uses, and the scenarios and tests that use the supplement.";
            warnings.push(Diagnostic::note(Code::LeftOut, message).help(help));
        }

        bundle.sources.retain(|key, _| key.0.root != Root::Bundled);
        bundle.images.retain(|key, _| key.0.root != Root::Bundled);
        if self.program.declared(Thing::SCENARIO).versions.is_empty() {
            bundle.title.clone_from(&contents.name);
        }
        let scenarios = contents.scenario_names(main).collect();
        (bundle.format, bundle.muster.record, bundle.package) = (FORMAT, None, Some(contents));
        let version = self.project.id(main).and_then(|id| Version::declared(self.project.tree(id)?));
        Ok(PackageSummary { name: names[0].clone(), version: version.map(|it| it.text), scenarios })
    }

    /// The sources in or below a supplement's folder that it does not use.
    fn unused_sources(&self) -> Result<BTreeSet<Address>, Report> {
        let (main, files) = (&self.input.request.file, &self.input.files);
        let home = main.folder();
        if main.within(&home).is_none_or(|name| !name.eq_ignore_ascii_case(MAIN)) {
            return Ok(BTreeSet::new());
        }
        let on_disk = files.path(&home).map(|folder| files.fs.sources_under(&folder)).transpose()?;
        let own: BTreeSet<_> = self.paths().into_iter().collect();
        let on_disk = on_disk
            .iter()
            .flatten()
            .filter(|&path| !own.contains(path))
            .flat_map(|path| files.addresses(path));
        let held =
            files.held.keys().filter(|it| it.path.ends_with(".sabre") && self.project.id(it).is_none());
        Ok(on_disk.chain(held.cloned()).filter(|file| file.within(&home).is_some()).collect())
    }

    /// Another file in the supplement's folder, in which a `use` of one of its names means this very copy.
    fn beside(&self, file: &Address, names: &[String]) -> Scenario {
        let mut input = self.input.clone();
        let main = std::mem::replace(&mut input.request.file, file.clone());
        let own = names.iter().map(|name| Supplement { name: name.clone(), main: main.clone(), named: None });
        input.files.supplements.splice(..0, own);
        input.examine(Depth::Static)
    }

    /// Adds the pictures of variants that are off and of scenarios that are not played.
    fn add_other_pictures(&self, bundle: &mut Bundle, warnings: &mut Vec<Diagnostic>) -> Result<(), Report> {
        let (world, mut faults) = (self.project.with_packages(&self.input.files), Vec::new());
        bundle.require_room()?;
        for program in self.project.link_for_pictures() {
            let files = pictures::read_files(&world, &self.project, &program, &mut faults);
            bundle.images.extend(files.into_iter().map(|(address, bytes)| (Key(address), Base64(bytes))));
            bundle.require_room()?;
        }
        warnings.extend(faults.into_iter().map(|Diagnostic { message, help, labels, .. }| {
            let message = format!("{message} Nothing in play needs it, so it is left out.");
            Diagnostic { labels, ..Diagnostic::warning(Code::LeftOut, message).help(help) }
        }));
        Ok(())
    }
}

impl Bundle {
    fn require_room(&self) -> Result<(), Report> {
        let sources =
            self.sources.iter().filter(|(key, _)| key.0.root != Root::Bundled).map(|(_, text)| text.len());
        let files: usize = sources.chain(self.images.values().map(|image| image.0.len())).sum();
        if files.max(self.look.font_bytes()) <= limits::SCENARIO_BYTES {
            return Ok(());
        }
        let what = if files > limits::SCENARIO_BYTES { "sources and pictures" } else { "fonts" };
        let message = format!(
            "The bundle's {what} come to more than the limit of {} MiB.",
            limits::SCENARIO_BYTES >> 20
        );
        Err(Diagnostic::error(Code::Limit, message).help("Use fewer or smaller ones.").into())
    }
}
