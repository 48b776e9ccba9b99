//! What a `use` of a supplement leads to. A scenario has one copy of each, which the first `use` settles.

#![expect(clippy::result_large_err, reason = "each is called once for a supplement")]

use std::rc::Rc;

use foldhash::HashMap;
use sabretache_model::Origin;
use sabretache_source::{Code, Diagnostic, Span, limits, listed, nearest};
use sabretache_syntax::ast::{Name, Requirement};

use super::candidate::{Candidate, asked_for, choose, wrong_version};
use super::{Address, Listing, Loader, Package, Root, Supplement, World, outside_folder, supplement_key};

/// A `use`, or the `from` of a supplement.
#[derive(Clone, Copy)]
pub(super) struct Use<'a> {
    pub name: &'a Name,
    pub required: Option<&'a Requirement>,
    pub from: &'a Address,
}

impl Use<'_> {
    fn names_a_package(&self) -> bool {
        self.name.key.ends_with(".json")
    }

    /// Where it was said. What a name means differs between bundled files, each package, and all else.
    fn scope(&self) -> Address {
        match self.from.root {
            _ if self.names_a_package() => self.from.folder(),
            Root::Bundled | Root::Package => {
                Address::new(self.from.root, self.from.package().unwrap_or_default())
            }
            _ => Address::new(Root::Scenario, ""),
        }
    }

    fn span(&self) -> Span {
        self.required.map_or(self.name.span, |required| required.version.span)
    }
}

/// The copy of a supplement that is loaded, and the `use` that settled on it.
struct Settled {
    copy: Candidate,
    at: Span,
    required: Option<Requirement>,
}

#[derive(Default)]
pub(super) struct Resolutions {
    /// By scope and what was written. None for one whose fault has been reported.
    by_use: HashMap<(Address, String), Option<Rc<Settled>>>,
    /// Those that are not bundled.
    by_name: HashMap<String, Rc<Settled>>,
}

impl Loader<'_> {
    pub(super) fn supplement(&mut self, used: Use) {
        let key = (used.scope(), used.name.text.clone());
        let known = self.resolutions.by_use.get(&key).cloned();
        let settled = known.unwrap_or_else(|| {
            let mut warnings = Vec::new();
            let settled = self.settle(used, &mut warnings);
            self.project.diagnostics.extend(warnings.into_iter().map(|warning| warning.at(used.name.span)));
            let at = |error: &Diagnostic| {
                if error.code == Code::WrongVersion { used.span() } else { used.name.span }
            };
            settled.map_err(|error| self.fail(error.clone(), Some(at(&error)))).ok()
        });
        self.resolutions.by_use.insert(key, settled.clone());
        let Some(settled) = settled else { return };
        if let Some(required) = used.required.filter(|_| !settled.copy.meets(used.required)) {
            self.fail(disagreement(&settled, required), None);
        }
        let origin = Origin::Supplement(settled.copy.name.clone());
        self.file(settled.copy.main.clone(), &origin, Some(used.name.span));
    }

    /// Holds a file that was used by its path to the version that is asked of it.
    pub(super) fn require_version(&mut self, used: Use, file: &Address) {
        let copy = used.required.and_then(|_| self.candidate(&used.name.text, file.clone()));
        if let Some(copy) = copy.filter(|copy| !copy.meets(used.required)) {
            self.fail(wrong_version(&[&copy], used.required), Some(used.span()));
        }
    }

    fn settle(&mut self, used: Use, warnings: &mut Vec<Diagnostic>) -> Result<Rc<Settled>, Diagnostic> {
        let named = used.names_a_package().then(|| used.from.beside(&used.name.text));
        let named = named.map(|file| file.ok_or_else(|| outside_folder(used.name))).transpose()?;
        let mut faults = Vec::new();
        let mut found = match &named {
            Some(file) => vec![self.named_package(used, file)?],
            None => self.own_copies(used, &mut faults),
        };
        let name = found.first().map_or_else(|| supplement_key(&used.name.text), |copy| copy.name.clone());
        let sees_own = named.is_some() || used.from.root != Root::Bundled;
        let earlier = self.resolutions.by_name.get(&name).filter(|_| sees_own).cloned();
        if found.is_empty() && earlier.is_none() {
            found.extend(self.in_folders(used.name, [Root::Bundled]));
            if found.is_empty() {
                return Err(faults.into_iter().next().unwrap_or_else(|| self.missing_supplement(used)));
            }
        }
        warnings.extend(faults.into_iter().filter(|fault| fault.code != Code::NotAPackage).map(|fault| {
            let message = format!("A file that may be the one you want is passed over. {}", fault.message);
            Diagnostic::warning(Code::PassedOver, message).help(fault.help)
        }));
        let settled = match earlier {
            Some(earlier) => {
                warnings.extend(
                    earlier.copy.meets(used.required).then(|| substitution(&earlier, &found)).flatten(),
                );
                earlier
            }
            None => {
                let copy = choose(found, used.required, warnings)?;
                self.take_in(&copy)?;
                Rc::new(Settled { copy, at: used.span(), required: used.required.cloned() })
            }
        };
        if settled.copy.main.root != Root::Bundled {
            self.resolutions.by_name.insert(name.clone(), settled.clone());
            self.project.supplements.push(Supplement { name, main: settled.copy.main.clone(), named });
        }
        Ok(settled)
    }

    /// Adds a package's files to those that can be read.
    fn take_in(&mut self, copy: &Candidate) -> Result<(), Diagnostic> {
        let packages = self.project.packages.iter().chain(&copy.package);
        let bytes: usize = packages.flat_map(|package| package.files.values()).map(|file| file.len()).sum();
        if bytes > limits::SCENARIO_BYTES {
            let limit = limits::SCENARIO_BYTES >> 20;
            let message = format!("With {}, the scenario's packages hold more than {limit} MiB.", copy.place);
            return Err(Diagnostic::error(Code::Limit, message).help("Ask for one with smaller pictures."));
        }
        self.project.packages.extend(copy.package.clone());
        Ok(())
    }

    /// The copies that are not bundled. A package's files see only what came with them.
    fn own_copies(&self, used: Use, faults: &mut Vec<Diagnostic>) -> Vec<Candidate> {
        let key = supplement_key(&used.name.text);
        let is_in_reach =
            |it: &Supplement| used.from.package().is_none_or(|own| it.main.package() == Some(own));
        let carried = self.carried(used.from, |it| it.name == key && is_in_reach(it));
        match used.from.root {
            Root::Bundled => return Vec::new(),
            root if root == Root::Package || carried.is_some() => return Vec::from_iter(carried),
            _ => {}
        }
        let mut found = Vec::from_iter(self.in_folders(used.name, self.libraries()));
        let mut folders = vec![used.from.folder(), self.home.clone()];
        folders.extend(self.libraries().map(|root| Address::new(root, "")));
        for package in self.world.packages(&key, &folders) {
            match package {
                Ok(package) => found.push(self.packaged(package)),
                Err(fault) => faults.push(fault),
            }
        }
        found
    }

    /// The package that is beside the file that names it, or else in a folder of supplements.
    fn named_package(&self, used: Use, file: &Address) -> Result<Candidate, Diagnostic> {
        if let Some(copy) = self.carried(used.from, |supplement| supplement.named.as_ref() == Some(file)) {
            return Ok(copy);
        }
        let libraries = self.libraries().filter(|_| used.from.root != Root::Package);
        let elsewhere = libraries.filter_map(|root| Address::new(root, "").beside(&used.name.text));
        let package = [file.clone()].into_iter().chain(elsewhere).find_map(|file| self.world.package(&file));
        Ok(self.packaged(package.ok_or_else(|| self.missing_file(file))??))
    }

    /// A supplement that came in the same package or bundle as a file.
    fn carried(&self, from: &Address, is_wanted: impl Fn(&&Supplement) -> bool) -> Option<Candidate> {
        let all = self.project.package_of(from).map_or(self.world.supplements(), |it| &it.supplements);
        all.iter().find(is_wanted).and_then(|it| self.candidate(&it.name, it.main.clone()))
    }

    fn libraries(&self) -> impl Iterator<Item = Root> + use<> {
        (0..self.world.libraries()).map(Root::Library)
    }

    fn in_folders(&self, name: &Name, roots: impl IntoIterator<Item = Root>) -> Option<Candidate> {
        let key = supplement_key(&name.text);
        let paths =
            [&key, &name.text].map(|stem| [format!("{stem}/supplement.sabre"), format!("{stem}.sabre")]);
        let is_plain = !name.text.contains(['/', '\\', ':']) && !name.text.starts_with('.');
        let places = roots
            .into_iter()
            .flat_map(|root| paths.as_flattened().iter().map(move |path| Address::new(root, path)));
        places.filter(|_| is_plain).find_map(|main| self.candidate(&key, main))
    }

    fn candidate(&self, name: &str, main: Address) -> Option<Candidate> {
        let world = self.project.with_packages(self.world);
        let (place, source) = (world.name(&main), world.read(&main).ok()?.into());
        Some(Candidate::new(name, main, place, source))
    }

    fn packaged(&self, package: Package) -> Candidate {
        let place = self.world.name(&package.file);
        Candidate::of_package(package, place)
    }

    fn missing_supplement(&self, Use { name, from, .. }: Use) -> Diagnostic {
        let mut places = match from.root {
            Root::Bundled => Vec::new(),
            Root::Package => vec!["in this package".to_owned()],
            _ => self
                .libraries()
                .map(|root| format!("in {}", self.world.name(&Address::new(root, ""))))
                .collect(),
        };
        places.push("among the bundled ones".to_owned());
        let places = listed(places, "and");
        let message = format!("There is no supplement called \"{}\". It was looked for {places}.", name.text);
        let error = Diagnostic::error(Code::MissingSupplement, message);
        if self.project.catalogue.iter().any(|listing| listing.is("variant", &name.key)) {
            return error.help(format!("That is a variant. Turn it on with: switch \"{}\"", name.text));
        }
        let bundled = self.project.catalogue.iter().filter(|listing| listing.kind == "supplement");
        let bundled: Vec<&str> = bundled.map(Listing::supplement).collect();
        let file = format!("{}.sabre", name.text);
        let is_file = from.beside(&file).is_some_and(|address| self.world.read(&address).is_ok());
        let package =
            from.beside(&format!("{}.bundle.json", name.text)).and_then(|it| self.world.nearest(&it));
        let package = package.filter(|file| file.ends_with(".json"));
        match is_file.then_some(&*file).or(package.as_deref()).or(nearest(&name.text, bundled.iter().copied())) {
            Some(meant) => error.help(format!("Did you mean \"{meant}\"?")).fix(format!("\"{meant}\"")),
            None => error.help(format!(
                "If you have its package, {}.bundle.json, put that beside the scenario. A source file's name ends in .sabre, \
                and folders of your own supplements are named in sabre.toml.\nThe bundled ones are {}.",
                name.text,
                listed(bundled, "and")
            )),
        }
    }
}

/// The fault of a `use` that an earlier one's choice does not suit.
fn disagreement(settled: &Settled, required: &Requirement) -> Diagnostic {
    let (name, span) = (&settled.copy.name, required.version.span);
    let error = wrong_version(&[&settled.copy], Some(required)).at(span);
    match &settled.required {
        Some(first) => Diagnostic {
            message: format!(
                "This needs {} of \"{name}\", but another `use` needs {}, and {}.",
                asked_for(required),
                asked_for(first),
                settled.copy.described()
            ),
            ..error
        }
        .label(settled.at, "the other")
        .help("A scenario has one copy of a supplement, so have both lines ask for the same version."),
        None if settled.copy.main.root == Root::Bundled => error,
        None => {
            let help = format!("{}\nIf you have it already, ask for it in the first `use` too.", error.help);
            error.label(settled.at, "the first `use`, which settles the copy").help(help)
        }
    }
}

/// The warning for a `use` that would have come to another version than the one that is loaded.
fn substitution(settled: &Settled, found: &[Candidate]) -> Option<Diagnostic> {
    let is_alike = |other: &Candidate| {
        other.main == settled.copy.main && other.package.is_none()
            || other.version() == settled.copy.version()
    };
    let other = found.first().filter(|_| !found.iter().any(is_alike))?;
    let (name, own, other) = (&settled.copy.name, settled.copy.described(), other.described());
    let message = format!("Another copy of \"{name}\" is in use already: {own}, while {other}.");
    let help = "A scenario has one copy of a supplement, which the first `use` settles. Put first the one that you want.";
    Some(Diagnostic::warning(Code::PassedOver, message).help(help))
}
