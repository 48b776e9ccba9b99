//! The example scenarios, a folder each.

use include_dir::{Dir, include_dir};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR");

/// The examples' names, in order.
pub fn names() -> Vec<&'static str> {
    let mut names: Vec<&str> = FOLDER.dirs().filter_map(|folder| folder.path().to_str()).collect();
    names.retain(|name| FOLDER.contains(format!("{name}/scenario.sabre")));
    names.sort_unstable();
    names
}

/// The name and bytes of each file of an example.
pub fn files(example: &str) -> Option<Vec<(&'static str, &'static [u8])>> {
    let folder = FOLDER.get_dir(example).filter(|_| names().contains(&example))?;
    Some(
        folder
            .files()
            .filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents())))
            .collect(),
    )
}
