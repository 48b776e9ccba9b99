//! A scenario's own files, as a folder that can stand anywhere.

use std::collections::BTreeMap;
use std::path::Path;

use sabretache_compiler::{Address, Root, World};
use sabretache_source::limits;

use crate::Scenario;

/// Where supplements from elsewhere are put.
const LIBRARY: &str = "supplements";

#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The file that is opened. It is empty if that is not known.
    pub main: String,
    /// By their paths within the folder, with `/` between the parts.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Scenario {
    /// All that goes into it and is not bundled with Sabretache, whether it is sound or not.
    pub fn source(&self) -> Source {
        let (files, request) = (&self.input.files, &self.input.request);
        let at_home = |path: &Path| files.addresses(path).find(|address| address.root == Root::Scenario);
        let home = |address: &Address| match address.root {
            Root::Scenario => Some(address.path.clone()),
            _ if let Some(own) = files.path(address).as_deref().and_then(at_home) => Some(own.path),
            Root::Library(_) => Some(format!("{LIBRARY}/{}", address.path)),
            _ => None,
        };
        let mut source = Source { main: request.file.path.clone(), files: BTreeMap::new() };
        for path in self.paths() {
            let bytes = files.fs.read_file(&path, limits::SCENARIO_BYTES).ok();
            source.files.extend(files.addresses(&path).find_map(|address| home(&address)).zip(bytes));
        }
        for address in files.held.keys() {
            source.files.extend(home(address).zip(files.read(address).ok().map(Vec::from)));
        }
        if source.files.keys().any(|path| path.starts_with(&format!("{LIBRARY}/"))) {
            let settings = source.files.entry("sabre.toml".to_owned());
            settings.or_insert_with(|| format!("supplements = [\"{LIBRARY}\"]\n").into_bytes());
        }
        source
    }
}
