//! The first phase: reads a file and everything that it uses.

mod catalogue;
mod requests;
mod stored;
mod subject;
mod world;

use foldhash::{HashMap, HashSet};
use std::borrow::Cow;
use std::io::ErrorKind;
use std::sync::Arc;

use sabretache_model::{Key, Origin};
use sabretache_source::{Code, Diagnostic, File, FileId, Sources, Span, fold, limits, listed, nearest};
use sabretache_syntax::ast::{self, Expr, Item, ItemKind, Mode, Name};

use crate::items::{as_name, declaration_of, flattened};

pub use catalogue::Listing;
pub use world::{Address, Probe, Request, Root, World};

/// A file with all that it uses, parsed.
#[derive(Debug, Default)]
pub struct Project {
    pub sources: Sources,
    /// Where each file that was read came from.
    pub addresses: Vec<(FileId, Address)>,
    /// What went wrong in reading and parsing.
    pub diagnostics: Vec<Diagnostic>,
    /// Each file after those that it uses.
    pub(crate) files: Vec<Parsed>,
    pub(crate) root: Option<FileId>,
    pub(crate) switches: Vec<Item>,
    pub(crate) no_switches: Vec<Name>,
    pub(crate) queries: Vec<Expr>,
    pub(crate) probe: Option<FileId>,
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
        let project = Project { catalogue: Listing::all(world), ..Project::default() };
        let mut loader = Loader { world, project, open: Vec::new(), done: HashMap::default(), bytes: 0 };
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
    /// The files being loaded, each used by the one before.
    open: Vec<Address>,
    done: HashMap<Address, Option<FileId>>,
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
        for (key, update) in [(Key::Look, "core-1.sabre"), (Key::MapSymbol, "core-2.sabre")] {
            let (name, files) = (fold(key.name()), self.project.files.iter().filter(|file| file.bundled));
            let is_new = |item: &Item| matches!(&item.kind, ItemKind::State(it) if *it.name.key == *name);
            if !self.project.incomplete && !files.flat_map(|file| &file.tree.items).any(is_new) {
                self.file(Address::new(Root::Bundled, update), &core, None);
            }
        }
    }

    fn file(&mut self, address: Address, origin: &Origin, used_at: Option<Span>) -> Option<FileId> {
        if let Some(&done) = self.done.get(&address) {
            return done;
        }
        let bytes = self.read(&address).map_err(|error| self.fail(error, used_at)).ok()?;
        let id = FileId(self.project.sources.iter().count() as u32);
        let stored = self.world.stored_tree(&bytes).and_then(|tree| stored::restore_once(tree, id));
        let (text, errors) = match str::from_utf8(&bytes) {
            Ok(text) if stored.is_some() => (text.to_owned(), Vec::new()),
            _ => sabretache_syntax::decode(&bytes, id),
        };
        drop(bytes);
        self.project.incomplete |= errors.iter().any(Diagnostic::is_error);
        self.project.diagnostics.extend(errors);
        let bundled = address.root == Root::Bundled && matches!(origin, Origin::Supplement(_));
        self.project.sources.add(File::new(self.world.name(&address), text, bundled));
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
        let name = self.world.name(address);
        let error = |code: Code, message: String, help: &str| Diagnostic::error(code, message).help(help);
        if let Some(first) = self.open.iter().position(|open| open == address) {
            let ring =
                Vec::from_iter(self.open[first..].iter().chain([address]).map(|it| self.world.name(it)));
            let message = format!("These files use each other in a ring: {}.", ring.join(" → "));
            let help = "Take out one of the `use` lines. Files that are loaded together can see each other's names anyway.";
            return Err(error(Code::UseCycle, message, help));
        }
        if self.open.len() > limits::DEPTH {
            let message = format!("Files may use each other at most {} deep.", limits::DEPTH);
            return Err(error(Code::Limit, message, "Have the scenario's own file use each of them."));
        }
        let bytes = self.world.read(address).map_err(|cause| {
            if cause.kind() != ErrorKind::NotFound {
                let help =
                    "Check that it is an ordinary file in the scenario's folder, and that you may open it.";
                return error(Code::UnreadableFile, format!("{name} cannot be read: {cause}."), help);
            }
            let meant =
                self.world.nearest(address).map(|it| format!("There is one called {it} in that folder."));
            let help = "Check its name. A path is counted from the folder of the file that gives it.";
            error(
                Code::MissingFile,
                format!("There is no file called {name}."),
                meant.as_deref().unwrap_or(help),
            )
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

    fn fail(&mut self, error: Diagnostic, at: Option<Span>) {
        self.project.incomplete |= error.code != Code::UseCycle;
        self.project.diagnostics.push(at.into_iter().fold(error, Diagnostic::at));
    }

    fn uses(&mut self, tree: &ast::File, from: &Address, origin: &Origin) {
        for item in &tree.items {
            match &item.kind {
                ItemKind::Use(_) if self.bytes > limits::SCENARIO_BYTES => {}
                ItemKind::Use(name) if name.key.ends_with(".sabre") => match from.beside(&name.text) {
                    Some(address) => _ = self.file(address, origin, Some(name.span)),
                    None => {
                        let error = Diagnostic::error(Code::OutsideFolder, format!("\"{}\" lies outside the scenario's folder.", name.text))
                            .help("Copy it into the folder. To share files between scenarios, put a sabre.toml in a folder above them all.");
                        self.fail(error, Some(name.span));
                    }
                },
                ItemKind::Use(name) => self.supplement(name, from),
                _ if let Some(parent) = supplement_parent(item) => self.supplement(parent, from),
                ItemKind::Broken { word: Some(word), .. } if word.key == "use" => {
                    self.project.incomplete = true
                }
                _ => {}
            }
        }
    }

    /// An author's own supplement is looked for before a bundled one.
    fn supplement(&mut self, name: &Name, from: &Address) {
        let folder = name.key.replace(' ', "-");
        let libraries = if from.root == Root::Bundled { 0 } else { self.world.libraries() };
        let roots: Vec<Root> = (0..libraries).map(Root::Library).chain([Root::Bundled]).collect();
        let paths =
            [&folder, &name.text].map(|stem| [format!("{stem}/supplement.sabre"), format!("{stem}.sabre")]);
        let is_plain = !name.text.contains(['/', '\\', ':']) && !name.text.starts_with('.');
        let places = roots
            .iter()
            .flat_map(|&root| paths.as_flattened().iter().map(move |path| Address::new(root, path)));
        match places.filter(|_| is_plain).find(|address| self.world.read(address).is_ok()) {
            Some(address) => _ = self.file(address, &Origin::Supplement(folder), Some(name.span)),
            None => self.fail(self.missing_supplement(name, from, &roots), Some(name.span)),
        }
    }

    fn missing_supplement(&self, name: &Name, from: &Address, roots: &[Root]) -> Diagnostic {
        let places = roots.iter().map(|&root| match root {
            Root::Bundled => "among the bundled ones".to_owned(),
            root => format!("in {}", self.world.name(&Address::new(root, ""))),
        });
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
        match if is_file { Some(&*file) } else { nearest(&name.text, bundled.iter().copied()) } {
            Some(meant) => error.help(format!("Did you mean \"{meant}\"?")).fix(format!("\"{meant}\"")),
            None => error.help(format!(
                "The bundled ones are {}. A file's name ends in .sabre, and folders of your own supplements are named in sabre.toml.",
                listed(bundled, "and")
            )),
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
