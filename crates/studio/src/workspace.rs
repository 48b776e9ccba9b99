//! The scenarios that a page may open: one that was named at the start, the examples, and the folders of one folder.

use std::path::{Path, PathBuf};

use sabretache_scenario::{Changes, Input, safe_name};

use crate::Host;
use crate::error::{HttpError, HttpResult};
use crate::folder::Folder;

/// Where the studio keeps what is its own, such as games in progress.
const STATE: &str = ".sabretache";

pub struct Workspace {
    pub host: &'static dyn Host,
    /// A real path. New scenarios are made in it.
    pub root: PathBuf,
    pub given: Option<Input>,
}

impl Workspace {
    /// A key is `example/NAME`, `mine/NAME`, or empty for the scenario that was given.
    pub fn open(&self, key: &str) -> HttpResult<Folder> {
        let fs = self.host.fs();
        let input = match key.split_once('/') {
            None => self.given.clone().filter(|_| key.is_empty()),
            Some(("example", name)) => Input::example(fs, name, "scenario.sabre"),
            Some(("mine", name)) => match self.folder(name) {
                Some(folder) => Some(Input::find(fs, &folder, &Changes::default())?),
                None => None,
            },
            Some(_) => None,
        };
        let input = input
            .ok_or_else(|| HttpError::with(404, "That scenario is not here. Choose one from the gallery."))?;
        let own = input.files.path(&input.request.file);
        let state = match own.as_deref().or(input.bundle_file()).and_then(Path::parent) {
            Some(folder) => folder.join(STATE),
            None => self.root.join(STATE),
        };
        Ok(Folder::new(self.host, state.join(&input.name), input))
    }

    /// A folder that is in the workspace itself, and is no link out of it.
    pub fn folder(&self, name: &str) -> Option<PathBuf> {
        let (fs, folder) = (self.host.fs(), self.root.join(name));
        (safe_name(name) == name && fs.kind(&folder).is_some() && !fs.is_link(&folder)).then_some(folder)
    }
}
