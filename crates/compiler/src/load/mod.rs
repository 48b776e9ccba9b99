//! The first phase: reads a file and everything that it uses.

mod candidate;
mod catalogue;
mod package;
mod requests;
mod stored;
mod subject;
mod supplements;
mod version;
mod world;

use foldhash::{HashMap, HashSet};
use std::borrow::Cow;
use std::io::ErrorKind;
use std::sync::Arc;

use sabretache_model::{Key, Origin};
use sabretache_source::{Code, Diagnostic, File, FileId, Sources, Span, fold, limits};
use sabretache_syntax::ast::{self, Expr, Item, ItemKind, Mode, Name};

use crate::items::{as_name, declaration_of, flattened};

pub use catalogue::Listing;
pub use package::{Package, Supplement, supplement_key};
use supplements::{Resolutions, Use};
pub use version::Version;
pub use world::{Address, Probe, Request, Root, World};

/// A file with all that it uses, parsed.
#[derive(Debug, Default)]
pub struct Project {
    pub sources: Sources,
    /// Where each file that was read came from.
    pub addresses: Vec<(FileId, Address)>,
    /// What went wrong in reading and parsing.
    pub diagnostics: Vec<Diagnostic>,
    /// The name in each `use`, and the file that it led to.
    pub uses: Vec<(Span, FileId)>,
    /// Where each supplement that is not bundled was found.
    pub supplements: Vec<Supplement>,
    /// The packages that were opened for it.
    pub packages: Vec<Arc<Package>>,
    /// Each file after those that it uses.
    pub(crate) files: Vec<Parsed>,
    pub(crate) root: Option<FileId>,
    pub(crate) switches: Vec<Item>,
    pub(crate) no_switches: Vec<Name>,
    pub(crate) queries: Vec<Expr>,
    pub(crate) probe: Option<FileId>,
    /// Whether the program need hold only what the probe can come to.
    pub(crate) is_partial: bool,
    pub(crate) catalogue: Vec<Listing>,
    /// Each bundled file that was read only for a variant's sake, and the author's words that called for it.
    pub(crate) called_for: Vec<(FileId, Name)>,
    /// Whether a file is missing, so that any name might have been declared.
    pub(crate) incomplete: bool,
}

#[derive(Debug)]
pub(crate) struct Parsed {
    pub id: FileId,
    pub origin: Origin,
    pub bundled: bool,
    pub tree: Arc<ast::File>,
}

impl Project {
    pub fn load(world: &dyn World, request: &Request) -> Project {
        let is_partial = request.probe.as_ref().is_some_and(|probe| probe.is_partial);
        let catalogue = if is_partial { Listing::variants(world) } else { Listing::all(world) };
        let project = Project { catalogue, is_partial, ..Project::default() };
        let (open, done, resolutions) = Default::default();
        let mut loader =
            Loader { world, project, home: request.file.folder(), open, done, resolutions, bytes: 0 };
        loader.bundled("base");
        let after_base = loader.project.files.len();
        loader.project.root = loader.file(request.file.clone(), &Origin::Scenario, None);
        for address in &request.with {
            let name = address.path.rsplit('/').next().unwrap_or_default();
            loader.file(address.clone(), &Origin::With(name.to_owned()), None);
        }
        loader.requests(request);
        loader.variants();
        if !loader.project.files.iter().any(|file| builds_on_base_alone(&file.tree)) {
            loader.bundled("core");
            loader.update_old_core();
        }
        let mut project = loader.project;
        project.files[after_base..].sort_by_key(|file| file.origin != Origin::Supplement("core".into()));
        project
    }

    /// The number of a file, if it was read.
    pub fn id(&self, address: &Address) -> Option<FileId> {
        self.addresses.iter().find(|(_, other)| other == address).map(|&(id, _)| id)
    }

    pub fn address(&self, file: FileId) -> Option<&Address> {
        self.addresses.iter().find(|&&(id, _)| id == file).map(|(_, address)| address)
    }

    /// The tree of a file that was read.
    pub fn tree(&self, file: FileId) -> Option<&ast::File> {
        self.files.iter().find(|parsed| parsed.id == file).map(|parsed| &*parsed.tree)
    }
}

struct Loader<'a> {
    world: &'a dyn World,
    project: Project,
    /// The folder of the scenario's own file.
    home: Address,
    /// The files being loaded, each used by the one before.
    open: Vec<Address>,
    done: HashMap<Address, Option<FileId>>,
    resolutions: Resolutions,
    bytes: usize,
}

impl<'a> Loader<'a> {
    fn bundled(&mut self, name: &str) {
        let address = Address::new(Root::Bundled, format!("{name}/supplement.sabre"));
        self.file(address, &Origin::Supplement(name.to_owned()), None);
    }

    /// A bundle has its own `base` and `core`, and an old one's lack what these files declare.
    fn update_old_core(&mut self) {
        let core = Origin::Supplement("core".to_owned());
        let updates = [
            (Key::Look.name(), "core-1.sabre"),
            (Key::MapSymbol.name(), "core-2.sabre"),
            ("track_corrected", "core/corrections.sabre"),
        ];
        for (name, update) in updates {
            let (name, files) = (fold(name), self.project.files.iter().filter(|file| file.bundled));
            let is_new = |item: &Item| match &item.kind {
                ItemKind::State(it) => *it.name.key == *name,
                ItemKind::Rule(it) => *it.name.key == *name,
                _ => false,
            };
            if !self.project.incomplete && !files.flat_map(|file| &file.tree.items).any(is_new) {
                self.file(Address::new(Root::Bundled, update), &core, None);
            }
        }
    }

    fn file(&mut self, address: Address, origin: &Origin, used_at: Option<Span>) -> Option<FileId> {
        let done = self.done.get(&address).copied();
        let id = done.unwrap_or_else(|| self.new_file(address, origin, used_at));
        self.project.uses.extend(used_at.zip(id));
        id
    }

    fn new_file(&mut self, address: Address, origin: &Origin, used_at: Option<Span>) -> Option<FileId> {
        let bytes = self.read(&address).map_err(|error| self.fail(error, used_at)).ok()?;
        let id = FileId(self.project.sources.iter().count() as u32);
        let stored = self.world.stored_tree(&bytes).and_then(|tree| stored::restore_once(tree, id));
        let (text, errors): (Arc<str>, _) = match str::from_utf8(&bytes) {
            Ok(text) if stored.is_some() => (text.into(), Vec::new()),
            _ => {
                let (text, errors) = sabretache_syntax::decode(&bytes, id);
                (text.into(), errors)
            }
        };
        drop(bytes);
        self.project.incomplete |= errors.iter().any(Diagnostic::is_error);
        self.project.diagnostics.extend(errors);
        let bundled = address.root == Root::Bundled && matches!(origin, Origin::Supplement(_));
        self.project.sources.add(File::new(self.name(&address), text, bundled));
        self.project.addresses.push((id, address.clone()));

        let tree = stored.unwrap_or_else(|| Arc::new(self.parse(id)));
        self.open.push(address.clone());
        self.uses(&tree, &address, origin);
        self.open.pop();
        self.done.insert(address, Some(id));
        self.project.files.push(Parsed { id, origin: origin.clone(), bundled, tree });
        Some(id)
    }

    fn parse(&mut self, id: FileId) -> ast::File {
        let text = self.project.sources.get(id).map_or("", |file| &file.text);
        let (tree, errors) = sabretache_syntax::parse(text, id);
        self.project.incomplete |=
            errors.iter().any(|error| matches!(error.code, Code::TooManyFaults | Code::Limit));
        self.project.diagnostics.extend(errors);
        tree
    }

    #[expect(clippy::result_large_err, reason = "it is called once for each file")]
    fn read(&mut self, address: &Address) -> Result<Cow<'a, [u8]>, Diagnostic> {
        let name = self.name(address);
        let error = |code: Code, message: String, help: &str| Diagnostic::error(code, message).help(help);
        if let Some(first) = self.open.iter().position(|open| open == address) {
            let ring = Vec::from_iter(self.open[first..].iter().chain([address]).map(|it| self.name(it)));
            let message = format!("These files use each other in a ring: {}.", ring.join(" → "));
            let help = "Take out one of the `use` lines. Files that are loaded together can see each other's names anyway.";
            return Err(error(Code::UseCycle, message, help));
        }
        if self.open.len() > limits::DEPTH {
            let message = format!("Files may use each other at most {} deep.", limits::DEPTH);
            return Err(error(Code::Limit, message, "Have the scenario's own file use each of them."));
        }
        let bytes = match self.project.package_of(address) {
            Some(package) => {
                package.files.get(address).map(|it| it.to_vec().into()).ok_or(ErrorKind::NotFound.into())
            }
            None => self.world.read(address),
        };
        let bytes = bytes.map_err(|cause| {
            if cause.kind() != ErrorKind::NotFound {
                let help =
                    "Check that it is an ordinary file in the scenario's folder, and that you may open it.";
                return error(Code::UnreadableFile, format!("{name} cannot be read: {cause}."), help);
            }
            self.missing_file(address)
        })?;
        let is_own = address.root != Root::Bundled;
        self.bytes += if is_own { bytes.len() } else { 0 };
        let message = if bytes.len() > limits::FILE_BYTES {
            format!("{name} is larger than a source file may be, which is {} MiB.", limits::FILE_BYTES >> 20)
        } else if is_own && self.bytes > limits::SCENARIO_BYTES {
            format!(
                "With {name}, the scenario's files come to more than {} MiB.",
                limits::SCENARIO_BYTES >> 20
            )
        } else {
            return Ok(bytes);
        };
        Err(error(Code::Limit, message, "Check that it is the file that you meant."))
    }

    fn name(&self, address: &Address) -> String {
        self.project.with_packages(self.world).name(address)
    }

    fn missing_file(&self, address: &Address) -> Diagnostic {
        let meant = self.world.nearest(address).map(|it| format!("There is one called {it} in that folder."));
        let help = "Check its name. A path is counted from the folder of the file that gives it.";
        Diagnostic::error(Code::MissingFile, format!("There is no file called {}.", self.name(address)))
            .help(meant.as_deref().unwrap_or(help))
    }

    fn fail(&mut self, error: Diagnostic, at: Option<Span>) {
        self.project.incomplete |= error.code != Code::UseCycle;
        self.project.diagnostics.push(at.into_iter().fold(error, Diagnostic::at));
    }

    fn uses(&mut self, tree: &ast::File, from: &Address, origin: &Origin) {
        for item in &tree.items {
            match &item.kind {
                ItemKind::Use(..) if self.bytes > limits::SCENARIO_BYTES => {}
                ItemKind::Use(name, required) => {
                    let used = Use { name, required: required.as_deref(), from };
                    if !name.key.ends_with(".sabre") {
                        self.supplement(used);
                    } else if let Some(address) = from.beside(&name.text) {
                        self.require_version(used, &address);
                        self.file(address, origin, Some(name.span));
                    } else {
                        self.fail(outside_folder(name), Some(name.span));
                    }
                }
                _ if let Some(name) = supplement_parent(item) => {
                    self.supplement(Use { name, required: None, from })
                }
                ItemKind::Broken { word: Some(word), .. } if word.key == "use" => {
                    self.project.incomplete = true
                }
                _ => {}
            }
        }
    }

    /// Loads the file of each bundled variant that is named but not yet declared.
    fn variants(&mut self) {
        let (mut declared, mut wanted, mut seen) = (HashSet::default(), Vec::new(), 0);
        mentions(&self.project.switches, &mut declared, &mut wanted);
        loop {
            for file in &self.project.files[seen..] {
                mentions(&file.tree.items, &mut declared, &mut wanted);
            }
            seen = self.project.files.len();
            let Some(name) = wanted.pop() else { return };
            let listing = self.project.catalogue.iter().find(|listing| listing.is("variant", &name.key));
            if let Some(listing) = listing.filter(|_| !declared.contains(&name.key)).cloned() {
                let origin = Origin::Supplement(listing.supplement().to_owned());
                self.file(Address::new(Root::Bundled, listing.path), &origin, None);
                let Project { called_for, files, .. } = &mut self.project;
                let first = called_for.iter().find(|(file, _)| *file == name.span.file);
                let name = first.map_or(&name, |(_, first)| first).clone();
                called_for.extend(files[seen..].iter().map(|file| (file.id, name.clone())));
            }
        }
    }
}

fn outside_folder(name: &Name) -> Diagnostic {
    Diagnostic::error(Code::OutsideFolder, format!("\"{}\" lies outside the scenario's folder.", name.text))
        .help("Copy it into the folder. To share files between scenarios, put a sabre.toml in a folder above them all.")
}

/// Finds the variants that some items declare, and those that they call for.
fn mentions(items: &[Item], declared: &mut HashSet<String>, wanted: &mut Vec<Name>) {
    for item in items {
        match &item.kind {
            ItemKind::Switch { name, .. } => wanted.push(name.clone()),
            ItemKind::Key { key, values } if key.key == "needs" => {
                wanted.extend(flattened(values).iter().filter_map(as_name).cloned());
            }
            ItemKind::Declaration(declaration) => {
                match (&declaration.name, declaration.mode) {
                    (Some(name), Mode::New) if declaration.kind.key == "variant" => {
                        _ = declared.insert(name.key.clone())
                    }
                    (Some(name), _) if declaration.kind.key == "variant" => wanted.push(name.clone()),
                    _ => {}
                }
                mentions(&declaration.body, declared, wanted);
            }
            _ => {}
        }
    }
}

fn supplement_parent(item: &Item) -> Option<&Name> {
    declaration_of(item, "supplement")?.parent.as_ref()
}

fn builds_on_base_alone(tree: &ast::File) -> bool {
    let mut supplements = tree.items.iter().filter_map(|item| declaration_of(item, "supplement"));
    supplements.any(|it| matches!((&it.name, &it.parent), (Some(name), Some(parent)) if parent.key == "base" && name.key != "core"))
}

#[cfg(test)]
mod tests {
    use crate::testing::loaded;

    #[test]
    fn a_file_comes_after_what_it_uses_and_a_ring_is_reported() {
        let project = loaded(&[("a.sabre", "use \"b.sabre\""), ("b.sabre", "use \"a.sabre\"")]);
        let names = Vec::from_iter(project.files.iter().map(|it| &*project.sources.get(it.id).unwrap().name));
        assert!(names[0].starts_with("base/"));
        assert!(names.ends_with(&["core/supplement.sabre", "b.sabre", "a.sabre"]));
        assert_eq!(Vec::from_iter(project.diagnostics.iter().map(|it| it.code.as_str())), ["use-cycle"]);
    }
}
