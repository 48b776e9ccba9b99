//! The scenarios that a page may open: one that was named at the start, the examples, and those in or below one folder.

use std::path::{Path, PathBuf};

use sabretache_scenario::{Changes, Input, Source, safe_name};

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
    /// A key is `example/NAME`, `mine/PATH`, or empty for the scenario that was given.
    pub fn open(&self, key: &str) -> HttpResult<Folder> {
        let fs = self.host.fs();
        let input = match key.split_once('/') {
            None => self.given.clone().filter(|_| key.is_empty()),
            Some(("example", name)) => Input::example(fs, name, "scenario.sabre"),
            Some(("mine", path)) => match self.file(path) {
                Some(file) => Some(Input::find(fs, &file, &Changes::default())?),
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

    pub fn key(&self, file: &Path) -> Option<String> {
        let parts = file.strip_prefix(&self.root).ok()?.iter().map(|part| part.to_str());
        Some(format!("mine/{}", parts.collect::<Option<Vec<_>>>()?.join("/")))
    }

    /// Something that is in the workspace, and is reached by no link.
    fn file(&self, path: &str) -> Option<PathBuf> {
        let file = joined(&self.root, path)?;
        (self.host.fs().resolve(&file).ok()? == file).then_some(file)
    }

    /// Makes a folder that is not there yet, with a name like this one, and gives the key of its main file.
    pub fn create(&self, name: &str, Source { main, files }: &Source) -> HttpResult<String> {
        let (fs, name) = (self.host.fs(), safe_name(name));
        let names = (1..).map(|count| if count == 1 { name.clone() } else { format!("{name} {count}") });
        let mut folders = names.map(|name| self.root.join(name));
        let folder =
            folders.find(|folder| fs.kind(folder).is_none() && !fs.is_link(folder)).unwrap_or_default();
        let place = |path: &String| {
            let message = format!(
                "A file in it is called \"{path}\", which is not a name that every computer can have."
            );
            joined(&folder, path).ok_or_else(|| HttpError::new(message))
        };
        let paths = files.keys().map(place).collect::<HttpResult<Vec<_>>>()?;
        self.host.write(&Vec::from_iter(
            paths.iter().map(PathBuf::as_path).zip(files.values().map(Vec::as_slice)),
        ))?;
        Ok(self.key(&place(main)?).unwrap_or_default())
    }
}

/// None unless each part of the path is an ordinary name.
fn joined(folder: &Path, path: &str) -> Option<PathBuf> {
    let is_ordinary = |part: &str| safe_name(part) == part.trim_matches('-');
    path.split('/').try_fold(folder.to_owned(), |path, part| is_ordinary(part).then(|| path.join(part)))
}
