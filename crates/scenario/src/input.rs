//! All that goes into a scenario, before it is compiled.

use std::path::{Path, PathBuf};

use sabretache_bots::Muster;
use sabretache_compiler::{Address, Project, Request, Root};
use sabretache_source::{Code, Diagnostic, File, FileId, fold, limits};

use crate::bundle::Contents;
use crate::file_system::stray_link;
use crate::look::Look;
use crate::settings::Settings;
use crate::{Bundle, Files, Fs, Report, paths};

/// What a caller asks for on top of a scenario's own files.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// Each as `Name` or `Name { option: value }`.
    pub switches: Vec<String>,
    pub no_switches: Vec<String>,
    /// Files of house rules.
    pub with: Vec<PathBuf>,
    /// Whether to leave out the numbers that `sabre.toml` names.
    pub no_numbers: bool,
    /// Source text to load after those.
    pub extra: Option<String>,
    /// The seed that rolls the armies.
    pub muster: Option<u64>,
    /// Expressions to compile as the program's `queries`.
    pub queries: Vec<String>,
}

impl Changes {
    pub fn alter_rules(&self) -> bool {
        let Changes { switches, no_switches, with, extra, .. } = self;
        !(switches.is_empty() && no_switches.is_empty() && with.is_empty() && extra.is_none())
    }
}

/// The name in `Name { option: value }`.
pub(crate) fn variant_of(switch: &str) -> &str {
    switch.split('{').next().unwrap_or_default().trim().trim_matches(['"', '“', '”'])
}

/// A scenario that has been found. Its files are read afresh each time that it is compiled.
#[derive(Clone, Debug)]
pub struct Input {
    /// A safe name for files that are made from it.
    pub name: String,
    pub files: Files,
    pub request: Request,
    /// How the armies fall, if the caller or a bundle has fixed that.
    pub muster: Option<Muster>,
    /// Those of the files loaded on top that `sabre.toml` names for the reader's own numbers.
    pub(crate) numbers: Vec<Address>,
    pub(crate) bundle_file: Option<PathBuf>,
    /// The release that built a bundle, if that is a later one than this.
    pub(crate) later_release: Option<String>,
    /// That of the bundle that it was read from.
    pub(crate) look: Look,
    /// If that bundle is a package, and this is its supplement.
    pub(crate) package: Option<Contents>,
    pub(crate) settings_file: Option<PathBuf>,
    /// One that was passed over on the way to that, since Notepad had added to its name.
    pub(crate) misnamed_settings: Option<PathBuf>,
    /// Whether the files that it uses have their tests run separately.
    pub(crate) is_one_of_many: bool,
}

impl Input {
    /// A source file, which need not have been saved yet: see [`Files::overlay`].
    pub fn of_file(fs: Fs, path: &Path) -> Input {
        let path = fs.real(path);
        let folder = path.parent().unwrap_or(&path);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_main = matches!(&*stem.to_lowercase(), "scenario" | "supplement");
        let name = folder.file_name().filter(|_| is_main).map_or(stem, |name| name.to_string_lossy());

        let mut input = Input::new(&name, Address::new(Root::Scenario, "")).on(fs).with_settings_above(&path);
        let top = input.settings_file.as_deref().and_then(Path::parent).unwrap_or(folder);
        input.files.folders.insert(Address::new(Root::Scenario, ""), top.to_owned());
        let address = input.files.addresses(&path).next();
        input.request.file = address.unwrap_or_else(|| Address::new(Root::Scenario, path.to_string_lossy()));
        for folder in input.settings(FileId(0)).map(|(settings, _)| settings.supplements).unwrap_or_default()
        {
            input.add_library(&folder);
        }
        input.with_numbers()
    }

    /// Source that is in no file. An empty text gives the bare game.
    pub fn text(text: &str) -> Input {
        let mut input = Input::new("scenario", Address::new(Root::Scenario, "scenario.sabre"));
        input.files.held.insert(input.request.file.clone(), text.as_bytes().into());
        input
    }

    /// Lets [changes](Input::changed) name files.
    pub fn on(mut self, fs: Fs) -> Input {
        self.files.fs = fs;
        self
    }

    /// The scenario that [`Bundle::to_json`] stored.
    pub fn from_bundle(json: &str) -> Result<Input, Report> {
        Ok(Input::of_bundle(Bundle::read(json, "The bundle").map_err(|fault| *fault)?))
    }

    /// Reads and parses every file. The faults of `sabre.toml` are among the project's.
    pub fn load(&self) -> Project {
        self.load_with_settings().0
    }

    /// The `sabre.toml` that applies.
    pub fn settings_file(&self) -> Option<&Path> {
        self.settings_file.as_deref()
    }

    /// The real path of the bundle that it was read from.
    pub fn bundle_file(&self) -> Option<&Path> {
        self.bundle_file.as_deref()
    }

    /// Adds to what was asked for. A bundle that is changed rolls its armies again, from the same seed.
    pub fn changed(mut self, changes: &Changes) -> Result<Input, Report> {
        let Changes { switches, no_switches, with, no_numbers, extra, muster, queries } = changes;
        let reseeded = muster.or(self.muster.as_ref().filter(|_| changes.alter_rules()).map(|old| old.seed));
        self.muster = reseeded.map(Muster::seeded).or(self.muster);
        if *no_numbers {
            self = self.without_numbers();
        }
        for path in with {
            let address = self.house_rules(path)?;
            self.request.with.push(address);
        }
        let name = |switch: &str| fold(variant_of(switch));
        let is_overruled = |old: &str| switches.iter().chain(no_switches).any(|new| name(new) == name(old));
        for (old, new) in
            [(&mut self.request.switches, switches), (&mut self.request.no_switches, no_switches)]
        {
            old.retain(|old| !is_overruled(old));
            old.extend_from_slice(new);
        }
        self.request.extra =
            self.request.extra.into_iter().chain(extra.clone()).reduce(|old, new| old + "\n" + &new);
        self.request.queries.extend_from_slice(queries);
        Ok(self)
    }

    pub(crate) fn new(name: &str, file: Address) -> Input {
        Input {
            name: paths::safe_name(name),
            files: Files::default(),
            request: Request::new(file),
            muster: None,
            numbers: Vec::new(),
            bundle_file: None,
            later_release: None,
            look: Look::default(),
            package: None,
            settings_file: None,
            misnamed_settings: None,
            is_one_of_many: false,
        }
    }

    /// One file of an example, under the settings of the current folder.
    pub fn example(fs: Fs, name: &str, file: &str) -> Option<Input> {
        let mut input = Input::new(name, Address::new(Root::Scenario, file)).on(fs);
        for (path, bytes) in sabretache_examples::files(name)? {
            input.files.held.insert(Address::new(Root::Scenario, path), bytes.into());
        }
        input.files.prefix = format!("{name}/");
        Some(input.with_settings_above(&fs.real(Path::new(name))).with_numbers())
    }

    pub(crate) fn with_settings_above(self, path: &Path) -> Input {
        let folders = || path.ancestors().skip(1);
        let settings_file =
            folders().map(|folder| folder.join("sabre.toml")).find(|file| self.files.fs.is_file(file));
        let nearer =
            folders().take_while(|&folder| Some(folder) != settings_file.as_deref().and_then(Path::parent));
        let misnamed_settings =
            nearer.map(|folder| folder.join("sabre.toml.txt")).find(|file| self.files.fs.is_file(file));
        Input { settings_file, misnamed_settings, ..self }
    }

    pub(crate) fn load_with_settings(&self) -> (Project, Settings) {
        let mut project = Project::load(&self.files, &self.request);
        project.diagnostics.extend(self.misnamed_settings.as_deref().map(|file| {
            Diagnostic::warning(Code::MisnamedSettings, format!("{} is not read.", self.files.fs.shown(file)))
                .help("Notepad adds .txt unless \"Save as type\" is All files. Rename it to sabre.toml.")
        }));
        project.diagnostics.extend(self.stray_numbers(&project));
        let Some((mut settings, file)) = self.settings(FileId(project.sources.iter().count() as u32)) else {
            return (project, Settings::default());
        };
        if settings.supplements.is_empty() && settings.faults.iter().any(Diagnostic::is_error) {
            // It may well be in a folder that the faulty line names.
            project.diagnostics.retain(|fault| fault.code != Code::MissingSupplement);
        }
        settings.check_codes(&project.sources);
        project.sources.add(file);
        project.diagnostics.append(&mut settings.faults);
        (project, settings)
    }

    pub(crate) fn settings(&self, id: FileId) -> Option<(Settings, File)> {
        let path = self.settings_file.as_deref()?;
        let folder = path.parent()?;
        let unsaved = self.files.addresses(path).find_map(|address| self.files.held.get(&address));
        let bytes = match unsaved {
            Some(bytes) => Ok(bytes.to_vec()),
            None if self.files.fs.leads_out(path) => Err(stray_link()),
            None => self.files.fs.read(path, limits::FILE_BYTES),
        };
        let (text, mut faults) = match bytes {
            Ok(bytes) => sabretache_syntax::decode(&bytes, id),
            Err(error) => (String::new(), vec![self.files.fs.unreadable(path, &error)]),
        };
        let mut settings = Settings::read(&text, id, self.files.fs, folder);
        settings.faults.append(&mut faults);
        Some((settings, File::new(self.files.fs.shown(path), text, false)))
    }

    /// Gives a `--with` file an address, in a root of its own unless it is in one already.
    pub(crate) fn house_rules(&mut self, path: &Path) -> Result<Address, Report> {
        if !self.files.fs.exists(path) {
            return Err(crate::find::missing(self.files.fs, path, &[]).into());
        }
        self.files.fs.require_at_home(path)?;
        if self.files.addresses(path).next().is_none() {
            let taken = || self.files.held.keys().chain(self.files.folders.keys());
            let root = (0..).map(Root::With).find(|&root| taken().all(|address| address.root != root));
            let root = root.map(|root| Address::new(root, ""));
            self.files.folders.extend(root.zip(self.files.fs.real(path).parent().map(Path::to_owned)));
        }
        self.files.addresses(path).next().ok_or_else(|| {
            let message = format!("The name of {} cannot be read.", self.files.fs.shown(path));
            Diagnostic::error(Code::UnreadableFile, message).help("Rename it, using ordinary letters.").into()
        })
    }
}
