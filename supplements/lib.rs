//! The supplements that come with Sabretache, a folder each.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR");

/// The path and text of every `.sabre` file, in the order of their paths.
pub fn files() -> Vec<(&'static str, &'static str)> {
    static FILES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(find_files);
    FILES.clone()
}

fn find_files() -> Vec<(&'static str, &'static str)> {
    let (mut folders, mut files) = (vec![&FOLDER], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        let sources = folder.files().filter(|file| file.path().extension().is_some_and(|end| end == "sabre"));
        files.extend(sources.filter_map(|file| file.path().to_str().zip(file.contents_utf8())));
    }
    files.sort_unstable();
    files
}
