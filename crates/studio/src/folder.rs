//! The scenario's folder: the only files that the page may see or change.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use sabretache_compiler::{Address, Root, World};
use sabretache_scenario::{Changes, Depth, Input, Scenario};
use sabretache_source::{Diagnostic, FileId};
use serde::{Deserialize, Serialize};

use crate::Host;
use crate::error::{HttpError, HttpResult};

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

#[derive(Serialize, Deserialize)]
pub struct File {
    path: String,
    text: String,
    /// Stands for the bytes that were on disk when it was read.
    stamp: String,
}

#[derive(Serialize)]
pub struct Listing {
    /// The scenario's own file first.
    files: Vec<File>,
    saves: bool,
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

    /// The files that the scenario uses with the editor's texts, as they are on disk.
    pub fn list(&self, TextsRequest { texts }: TextsRequest) -> HttpResult<Listing> {
        let project = self.input(&texts)?.load();
        let files = project.addresses.iter().filter_map(|(_, address)| self.read(address)).collect();
        Ok(Listing { files, saves: self.input.files.path(&self.input.request.file).is_some() })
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
        let Some(place) = files.path(&address) else {
            return Err(HttpError::conflict(
                "An example or a bundle cannot be saved over. For a copy of an example, run: sabre new NAME --from EXAMPLE",
            ));
        };
        if !files.addresses(&place).any(|real| self.path(&real).is_some()) {
            let message = format!("{path} is a link that leads out of the scenario's folder.");
            return Err(HttpError::with(403, message));
        }
        let Some(old) = files.read(&address).ok().filter(|old| stamp(old) == expected) else {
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
