//! Reading that cannot hang or fill memory, and writing that is whole or not at all.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use sabretache_source::{Diagnostic, nearest};

use crate::Report;

/// Up to `limit` bytes and one more. A pipe or a device is refused, since it might never end.
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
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

/// The bytes of an ordinary file that is no larger than `limit`.
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, Report> {
    let name = shown(path);
    let fault = match read(path, limit) {
        Ok(bytes) if bytes.len() <= limit => return Ok(bytes),
        Ok(_) => {
            Diagnostic::error("limit", format!("{name} is larger than the limit of {} MiB.", limit >> 20))
                .help("Check that it is the file that you meant.")
        }
        Err(error) if error.kind() == ErrorKind::NotFound => crate::find::missing(path, &[]),
        Err(error) => unreadable(path, &error),
    };
    Err(fault.into())
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error("unreadable-file", format!("{} cannot be read: {}.", shown(path), reason(error)))
        .help("Check that it is the one that you meant, and that you may open it.")
}

/// Writes a file whole or not at all, making its folder if need be. A file that is replaced keeps its permissions.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Report> {
    replace(path, bytes).map_err(|error| {
        Diagnostic::error(
            "unwritable-file",
            format!("{} cannot be written: {}.", shown(path), reason(&error)),
        )
        .help("Close any program that has it open, and check that the folder may be written to and has room.")
        .into()
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let old = fs::symlink_metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
        Some(old) if old.is_symlink() => return Err(io::Error::other("it is a link to another file")),
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is marked read-only")),
        _ => fs::create_dir_all(folder)?,
    }
    // Made as any new file is, and not with the private permissions of a temporary one.
    let mut draft =
        tempfile::Builder::new().prefix(".sabre-").make_in(folder, |path| fs::File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

/// An error as the end of a sentence, without the system's number for it.
pub(crate) fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    let text = text.split(" (os error").next().unwrap_or_default().trim_end_matches('.');
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// A path with no links in it, even if its last part does not exist yet.
pub(crate) fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        path.parent()
            .zip(path.file_name())
            .map_or_else(|| path.clone(), |(folder, name)| real(folder).join(name))
    })
}

/// A path as messages give it: from the current folder, if it lies within that.
pub fn shown(path: &Path) -> String {
    let within = path.strip_prefix(real(Path::new("."))).or(path.strip_prefix(".")).unwrap_or(path);
    if within.as_os_str().is_empty() { ".".to_owned() } else { within.display().to_string() }
}

/// A name that is safe for a file on any system, and cannot lead into another folder.
pub fn safe_name(name: &str) -> String {
    let is_safe = |c: char| !c.is_control() && !r#"<>:"/\|?*"#.contains(c);
    let name: String = name.chars().map(|c| if is_safe(c) { c } else { '-' }).collect();
    let name = name[..name.floor_char_boundary(200)].trim_matches([' ', '.', '-']);
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_device = matches!(stem.as_bytes(), b"con" | b"prn" | b"aux" | b"nul")
        || matches!(stem.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    match name {
        "" => "scenario".to_owned(),
        name if is_device => format!("_{name}"),
        name => name.to_owned(),
    }
}

pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// What a folder holds, in order, leaving out what is hidden.
pub(crate) fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let seen = fs::read_dir(folder)?
        .flatten()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<PathBuf> = seen.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

/// The name beside a missing one that is most like it. A shared ending does not make two names alike.
pub(crate) fn neighbour(missing: &Path) -> Option<String> {
    let stem = |name: &str| name.split('.').next().unwrap_or_default().to_owned();
    let wanted = missing.file_name()?.to_str()?;
    let paths = entries(&Path::new(".").join(missing.parent()?)).ok()?;
    let names = paths.iter().filter_map(|path| path.file_name()?.to_str());
    let alike: Vec<&str> =
        names.filter(|&name| name != wanted && nearest(&stem(wanted), [&*stem(name)]).is_some()).collect();
    nearest(wanted, alike.iter().copied()).or(alike.first().copied()).map(str::to_owned)
}

/// Every `.sabre` file in a folder or below it, in order. Links are not followed.
pub fn sources_under(folder: &Path) -> Result<Vec<PathBuf>, Report> {
    let (mut folders, mut sources) = (vec![folder.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in entries(&folder).map_err(|error| unreadable(&folder, &error))? {
            match fs::symlink_metadata(&path) {
                Ok(about) if about.is_dir() => folders.push(path),
                Ok(about) if about.is_file() && has_ending(&path, "sabre") => sources.push(path),
                _ => {}
            }
        }
    }
    sources.sort();
    Ok(sources)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_safe_name_stays_in_its_folder_on_any_system() {
        assert_eq!(safe_name("Metz 1870"), "Metz 1870");
        assert_eq!(safe_name("../a/b:c?"), "a-b-c");
        assert_eq!(safe_name("Aux"), "_Aux");
        assert_eq!(safe_name(".."), "scenario");
    }
}
