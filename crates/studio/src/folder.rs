//! The scenario's folder: the only files that the page may see or change.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use sabretache_compiler::{Address, Root, World};
use sabretache_scenario::{Changes, Depth, FileKind, Input, Scenario, Source, folder_of};
use sabretache_source::{Diagnostic, FileId, limits};
use serde::{Deserialize, Serialize};

use crate::Host;
use crate::error::{HttpError, HttpResult};
use crate::files::{Sort, sort_of};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Held from the look at a file's stamp until it has been written.
static SAVING: Mutex<()> = Mutex::new(());

/// The editor's texts, by their paths within the folder.
pub type Texts = BTreeMap<String, String>;

#[derive(Deserialize)]
pub struct TextsRequest {
    #[serde(default)]
    pub texts: Texts,
}

#[derive(Default, Serialize, Deserialize)]
pub struct File {
    path: String,
    text: String,
    /// Stands for the bytes that were on disk when it was read. It is empty for a new file.
    stamp: String,
}

#[derive(Serialize)]
pub struct Listing {
    /// The scenario's own file first.
    files: Vec<Listed>,
    saves: bool,
}

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    file: File,
    used: bool,
}

#[derive(Serialize)]
pub struct SaveResponse {
    stamp: String,
}

pub struct Folder {
    pub host: &'static dyn Host,
    /// A folder, which may not have been made yet, for what the studio keeps of this scenario.
    pub state: PathBuf,
    input: Input,
    /// The folder's own path among the addresses, ending in `/` unless it is empty.
    prefix: String,
}

impl Folder {
    pub fn new(host: &'static dyn Host, state: PathBuf, input: Input) -> Folder {
        let root = &input.request.file.path;
        let prefix = root[..root.rfind('/').map_or(0, |at| at + 1)].to_owned();
        // A bundle's armies are rolled again from its seed, since an edit would not fit the dice that it recorded.
        let changes =
            Changes { muster: input.muster.as_ref().map(|muster| muster.seed), ..Changes::default() };
        Folder { host, state, input: input.clone().changed(&changes).unwrap_or(input), prefix }
    }

    /// A file's path within the folder, if it is there.
    pub fn path<'a>(&self, address: &'a Address) -> Option<&'a str> {
        address.path.strip_prefix(&self.prefix).filter(|_| address.root == Root::Scenario)
    }

    pub fn address(&self, path: &str) -> HttpResult<Address> {
        let address = self.input.request.file.beside(path).filter(|address| self.path(address) == Some(path));
        let address = address.filter(|_| path.to_lowercase().ends_with(".sabre"));
        address.ok_or_else(|| {
            HttpError::with(403, "The studio touches only the .sabre files in the scenario's folder.")
        })
    }

    /// The scenario with the editor's texts in place of what is on disk.
    pub fn input(&self, texts: &Texts) -> HttpResult<Input> {
        let mut input = self.input.clone();
        for (path, text) in texts {
            input.files.hold(self.address(path)?, text);
        }
        Ok(input)
    }

    /// The scenario, if it can be played.
    pub fn link(&self, texts: &Texts) -> HttpResult<Scenario> {
        Ok(self.input(texts)?.examine(Depth::SetUp).sound()?)
    }

    /// The files that the scenario uses and those that the editor has, as they are on disk. One that is not there has
    /// no text and no stamp.
    pub fn list(&self, TextsRequest { texts }: TextsRequest) -> HttpResult<Listing> {
        let project = self.input(&texts)?.load();
        let used = Vec::from_iter(project.addresses.iter().filter_map(|(_, address)| self.path(address)));
        let others = texts.keys().map(String::as_str).filter(|path| !used.contains(path));
        let listed = |path: &str| {
            let missing =
                || texts.contains_key(path).then(|| File { path: path.to_owned(), ..File::default() });
            let file = self.read(&self.address(path).ok()?).or_else(missing)?;
            Some(Listed { file, used: used.contains(&path) })
        };
        let files = used.iter().copied().chain(others).filter_map(listed).collect();
        Ok(Listing { files, saves: self.input.files.path(&self.input.request.file).is_some() })
    }

    /// The names of the other files beside the scenario's that it could use.
    pub fn contents(&self) -> Vec<(String, Sort)> {
        let names = match self.input.files.path(&self.input.request.file) {
            Some(_) => {
                self.beside().iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
            }
            None => Vec::from_iter(self.input.examine(Depth::Names).source().files.into_keys()),
        };
        names.into_iter().filter_map(|name| sort_of(&name).map(|sort| (name, sort))).collect()
    }

    fn beside(&self) -> Vec<PathBuf> {
        let (fs, main) = (self.host.fs(), self.input.files.path(&self.input.request.file));
        let mut paths = main.and_then(|main| fs.entries(folder_of(&main)).ok()).unwrap_or_default();
        paths.retain(|path| fs.kind(path) == Some(FileKind::File) && !fs.is_link(path));
        paths
    }

    /// All that the scenario uses. If it has a folder to itself, the rest of its sources and pictures there come too.
    pub fn source(&self, texts: &Texts) -> HttpResult<Source> {
        let mut source = self.input(texts)?.examine(Depth::Names).source();
        let is_main =
            matches!(self.path(&self.input.request.file), Some("scenario.sabre" | "supplement.sabre"));
        for path in self.beside().into_iter().filter(|_| is_main) {
            let name = format!("{}{}", self.prefix, path.file_name().unwrap_or_default().to_string_lossy());
            let is_wanted =
                matches!(sort_of(&name), Some(Sort::Source | Sort::Picture | Sort::Chapter | Sort::Font));
            if is_wanted && !source.files.contains_key(&name) {
                source.files.insert(name, self.host.fs().read_file(&path, limits::SCENARIO_BYTES)?);
            }
        }
        Ok(source)
    }

    pub fn read_only() -> HttpError {
        HttpError::conflict("An example or a bundle cannot be changed. Save a copy of it first.")
    }

    /// None if it is not text, so that it is never saved over as if it were empty.
    fn read(&self, address: &Address) -> Option<File> {
        let (path, bytes) = (self.path(address)?.to_owned(), self.input.files.read(address).ok()?);
        let (text, faults) = sabretache_syntax::decode(&bytes, FileId::default());
        let is_text = !text.is_empty() || !faults.iter().any(Diagnostic::is_error);
        is_text.then(|| File { path, text, stamp: stamp(&bytes) })
    }

    /// Writes a file, unless it is no longer as it was read. It keeps its line ends and any UTF-8 mark.
    pub fn save(&self, File { path, text, stamp: expected }: File) -> HttpResult<SaveResponse> {
        let address = self.address(&path)?;
        let (files, _turn) = (&self.input.files, SAVING.lock().unwrap_or_else(PoisonError::into_inner));
        let place = files.path(&address).ok_or_else(Folder::read_only)?;
        if !files.addresses(&place).any(|real| self.path(&real).is_some()) {
            let message = format!("{path} is a link that leads out of the scenario's folder.");
            return Err(HttpError::with(403, message));
        }
        let old = match self.host.fs().kind(&place) {
            Some(_) => files.read(&address).ok().filter(|old| stamp(old) == expected),
            None => expected.is_empty().then(Default::default),
        };
        let Some(old) = old else {
            let message =
                format!("{path} has changed on disk since the studio read it, so it was not saved.");
            return Err(HttpError::conflict(message));
        };
        let mark = if old.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
        let text = mark.to_owned() + &if old.contains(&b'\r') { text.replace('\n', "\r\n") } else { text };
        self.host.write(&[(&place, text.as_bytes())])?;
        Ok(SaveResponse { stamp: stamp(text.as_bytes()) })
    }
}

pub fn stamp(contents: &(impl Hash + ?Sized)) -> String {
    let mut hasher = DefaultHasher::new();
    contents.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
