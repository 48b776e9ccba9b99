//! The supplements that come with Sabretache, a folder each.

struct File {
    path: &'static str,
    text: &'static str,
    /// Empty if it has none.
    tree: &'static [u8],
}

macro_rules! bundled {
    ($path:literal, $number:literal) => {
        File {
            path: $path,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)),
            tree: include_bytes!(concat!(env!("OUT_DIR"), "/", $number, ".tree")),
        }
    };
}

static FILES: &[File] = &include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The path and text of every `.sabre` file, in the order of their paths.
pub fn files() -> Vec<(&'static str, &'static str)> {
    FILES.iter().map(|file| (file.path, file.text)).collect()
}

/// The text of one of those.
pub fn text(path: &str) -> Option<&'static str> {
    FILES.binary_search_by_key(&path, |file| file.path).ok().map(|at| FILES[at].text)
}

/// The stored tree of the file that has just these bytes, if there is one.
pub fn stored_tree(source: &[u8]) -> Option<&'static [u8]> {
    FILES.iter().find(|file| file.text.as_bytes() == source && !file.tree.is_empty()).map(|file| file.tree)
}
