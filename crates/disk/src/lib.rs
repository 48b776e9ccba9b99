//! The computer's own files: reading that cannot hang or fill memory, and writing that is whole or not at all.

mod write;

use std::fs;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use sabretache_scenario::{FileKind, FileSystem};

pub use write::{append, create_files, remove, require_replaceable, write_file, write_files};

pub const DISK: &dyn FileSystem = &Disk;

#[derive(Debug)]
struct Disk;

impl FileSystem for Disk {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        Some(match fs::metadata(path).ok()? {
            about if about.is_dir() => FileKind::Folder,
            about if about.is_file() => FileKind::File,
            _ => FileKind::Other,
        })
    }

    /// A pipe or a device is refused, since it might never end.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        match fs::metadata(path)? {
            about if about.is_dir() => Err(io::Error::other("it is a folder")),
            about if !about.is_file() => Err(io::Error::other("it is not an ordinary file")),
            about => {
                let mut bytes = Vec::with_capacity(about.len().min(limit as u64) as usize + 1);
                fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
                Ok(bytes)
            }
        }
    }

    fn entries(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let seen = fs::read_dir(folder)?
            .flatten()
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let mut paths: Vec<PathBuf> = seen.map(|entry| entry.path()).collect();
        paths.sort();
        Ok(paths)
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let path = path.canonicalize()?;
        Ok(path.to_str().and_then(without_verbatim_prefix).map_or(path, PathBuf::from))
    }

    fn real(&self, path: &Path) -> PathBuf {
        self.resolve(path).unwrap_or_else(|_| {
            let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
            match path.parent().zip(path.file_name()) {
                Some((folder, name)) => self.real(folder).join(name),
                None => path,
            }
        })
    }

    /// One in the current folder is counted from there, and reads alike on every system.
    fn shown(&self, path: &Path) -> String {
        match path.strip_prefix(self.real(Path::new("."))).or(path.strip_prefix(".")).unwrap_or(path) {
            path if path.as_os_str().is_empty() => ".".to_owned(),
            path if path.has_root() => path.display().to_string(),
            path => path.display().to_string().replace(MAIN_SEPARATOR, "/"),
        }
    }
}

/// Windows resolves a path to `\\?\C:\…` or `\\?\UNC\server\…`. The prefix is dropped however long the path is,
/// so that a file's path always starts with its folder's. The standard library puts it back where it is needed.
fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(share) => Some(format!(r"\\{share}")),
        None => (rest.get(1..3) == Some(r":\")).then(|| rest.to_owned()),
    }
}

#[test]
fn a_drive_or_a_share_loses_its_verbatim_prefix() {
    assert_eq!(without_verbatim_prefix(r"\\?\C:\games").unwrap(), r"C:\games");
    assert_eq!(without_verbatim_prefix(r"\\?\UNC\club\games").unwrap(), r"\\club\games");
    assert_eq!(without_verbatim_prefix(r"\\?\Volume{1}\games"), None);
    assert_eq!(without_verbatim_prefix("/games"), None);
}
