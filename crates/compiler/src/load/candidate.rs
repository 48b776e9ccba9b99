//! The copies of a supplement that a `use` might mean, and which of them it does.

use std::cell::OnceCell;
use std::sync::Arc;

use sabretache_source::{Code, Diagnostic, abridged, listed};
use sabretache_syntax::ast::Requirement;

use super::{Address, Package, Root, Version};

pub(super) struct Candidate {
    pub name: String,
    pub main: Address,
    /// What messages call its file.
    pub place: String,
    /// The one that must be taken in before it can be loaded.
    pub package: Option<Arc<Package>>,
    source: Arc<[u8]>,
    version: OnceCell<Option<Version>>,
}

impl Candidate {
    pub fn new(name: &str, main: Address, place: String, source: Arc<[u8]>) -> Candidate {
        Candidate { name: name.to_owned(), main, place, package: None, source, version: OnceCell::new() }
    }

    pub fn of_package(package: Package, place: String) -> Candidate {
        let source = package.files.get(&package.main).cloned().unwrap_or_default();
        let candidate = Candidate::new(&package.name, package.main.clone(), place, source);
        Candidate { package: Some(Arc::new(package)), ..candidate }
    }

    pub fn version(&self) -> Option<&Version> {
        self.version.get_or_init(|| Version::in_source(&self.source)).as_ref()
    }

    pub fn meets(&self, required: Option<&Requirement>) -> bool {
        required.is_none_or(|required| self.version().is_some_and(|own| own.meets(required)))
    }

    /// "lib/bocage/supplement.sabre is version 1.2"
    pub fn described(&self) -> String {
        let place = if self.main.root == Root::Bundled { "the bundled one" } else { &self.place };
        match self.version() {
            Some(version) => format!("{place} is version {}", abridged(&version.text)),
            None => format!("{place} gives no version"),
        }
    }

    fn is_later_than(&self, other: &Candidate) -> bool {
        self.version() > other.version()
    }

    fn checksum(&self) -> Option<&str> {
        self.package.as_ref().map(|package| &*package.checksum)
    }
}

/// Of those that meet the requirement, the folder or else the latest package. A folder comes first among `all`.
#[expect(clippy::result_large_err, reason = "it is called once for each supplement")]
pub(super) fn choose(
    all: Vec<Candidate>,
    required: Option<&Requirement>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Candidate, Diagnostic> {
    let (mut fitting, unfit): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.meets(required));
    let later = |best: usize, at: usize| if fitting[at].is_later_than(&fitting[best]) { at } else { best };
    let Some(latest) = (0..fitting.len()).reduce(later) else {
        return Err(wrong_version(&Vec::from_iter(&unfit), required));
    };
    if fitting[0].package.is_none() {
        if latest > 0 {
            let (folder, package) = (fitting[0].described(), fitting[latest].described());
            let message = format!("A folder is used before a package, though {folder} and {package}.");
            let help = "To have the package, remove the folder, or ask for its version in this `use`.";
            warnings.push(Diagnostic::warning(Code::PassedOver, message).help(help));
        }
        return Ok(fitting.swap_remove(0));
    }
    let best = fitting.swap_remove(latest);
    match fitting.iter().find(|other| other.checksum() != best.checksum() && !best.is_later_than(other)) {
        Some(rival) => Err(several_packages(&best, rival)),
        None => Ok(best),
    }
}

fn several_packages(one: &Candidate, other: &Candidate) -> Diagnostic {
    let message = format!(
        "Two packages of \"{}\" differ, and there is no telling which is the later: {}, and {}.",
        one.name,
        one.described(),
        other.described()
    );
    let file = one.place.rsplit(['/', '\\']).next().unwrap_or_default();
    let help = format!("Remove one, or name the file that you mean, as in: use \"{file}\"");
    Diagnostic::error(Code::SeveralPackages, message).help(help)
}

/// "version 1.2 or later"
pub(super) fn asked_for(required: &Requirement) -> String {
    format!(
        "version {}{}",
        abridged(&required.version.text),
        if required.or_later { " or later" } else { "" }
    )
}

pub(super) fn wrong_version(found: &[&Candidate], required: Option<&Requirement>) -> Diagnostic {
    let (name, asked) =
        (found.first().map_or("", |it| &it.name), required.map(asked_for).unwrap_or_default());
    let message = format!(
        "This needs {asked} of \"{name}\", but {}.",
        listed(found.iter().map(|it| it.described()), "and")
    );
    let wanted = Version::new(required.map_or("", |required| &required.version.text));
    let versions = || found.iter().filter_map(|it| it.version());
    let help = if versions().next().is_none() {
        "Take the version out of this line, or have the author write one in the `supplement`, as in: version: \"1.0\""
    } else if required.is_some_and(|it| it.or_later)
        && !versions().chain([&wanted]).all(Version::is_in_numbers)
    {
        "Only a version in numbers, such as 1.2, can be later than another. Ask for the one that you have."
    } else if versions().any(|version| *version > wanted) {
        "Get that version. Or, if a later one will do, add `or later` to this line."
    } else if found.iter().all(|it| it.main.root == Root::Bundled) {
        "Install the latest Sabretache, or ask for the version that you have."
    } else {
        "Get that version from its author, or ask for the one that you have."
    };
    Diagnostic::error(Code::WrongVersion, message).help(help)
}
