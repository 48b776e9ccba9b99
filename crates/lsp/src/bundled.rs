//! Read-only copies of the bundled files and of those in packages, so that an editor can open them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use sabretache_disk::DISK;
use sabretache_scenario::safe_name;

static CACHE: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    let cache =
        named.chain(env::home_dir().map(|home| home.join(".cache"))).find(|path| path.is_absolute())?;
    Some(cache.join("sabretache"))
});

/// Named for its contents, so that two releases never share it.
static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let name = format!("{}-{}", env!("CARGO_PKG_VERSION"), stamp(sabretache_supplements::files()));
    Some(CACHE.as_ref()?.join(name))
});

fn stamp(contents: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    contents.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// The copy of a bundled file, which is made if need be.
pub fn copy_of(bundled: &str) -> Option<PathBuf> {
    let (_, text) = sabretache_supplements::files().into_iter().find(|(path, _)| *path == bundled)?;
    read_only(bundled.split('/').fold(FOLDER.clone()?, |path, part| path.join(part)), text)
}

/// The same for a file in a package, whose path a stranger chose.
pub fn copy_of_packaged(path: &str, text: &str) -> Option<PathBuf> {
    let name = path.rsplit('/').next()?.trim_end_matches(".sabre");
    let folder = CACHE.as_ref()?.join("packages").join(stamp((path, text)));
    read_only(folder.join(format!("{}.sabre", safe_name(name))), text)
}

pub fn is_packaged(path: &Path) -> bool {
    CACHE.as_ref().is_some_and(|cache| path.starts_with(DISK.real(&cache.join("packages"))))
}

fn read_only(copy: PathBuf, text: &str) -> Option<PathBuf> {
    if !copy.exists() {
        sabretache_disk::write_file(&copy, text.as_bytes()).ok()?;
        let mut permissions = fs::metadata(&copy).ok()?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&copy, permissions).ok()?;
    }
    Some(copy)
}

/// The bundled file that a path is a copy of.
pub fn original_of(path: &Path) -> Option<String> {
    let within = path.strip_prefix(DISK.real(FOLDER.as_ref()?)).ok()?;
    Some(within.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
}
