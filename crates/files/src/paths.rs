//! Paths and names, on any system.

use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use sabretache_compiler::{Address, Root};

/// No system takes a longer path from a file of settings.
const LONGEST: usize = 4_096;

/// A whole path with no links in it, even if its last parts do not exist yet.
pub fn real(path: &Path) -> PathBuf {
    resolved(path).unwrap_or_else(|_| {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        match path.parent().zip(path.file_name()) {
            Some((folder, name)) => real(folder).join(name),
            None => path,
        }
    })
}

/// The same for one that exists. A guard goes by this, since the system may open what it cannot resolve.
pub(crate) fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = path.canonicalize()?;
    Ok(path.to_str().and_then(without_verbatim_prefix).map_or(path, PathBuf::from))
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

/// The folder that a file is in, as it was named.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a path is a link to something outside the folder that the link is in.
pub fn leads_out(path: &Path) -> bool {
    path.is_symlink() && !resolved(path).is_ok_and(|target| target.starts_with(real(folder_of(path))))
}

/// What a path that an author wrote names, unless it is not within a [`real`] folder. One that names a drive or
/// a server is refused before the system is asked about it.
pub(crate) fn within(folder: &Path, written: &str) -> Option<PathBuf> {
    let address = Address::new(Root::Scenario, "").beside(written).filter(|_| written.len() <= LONGEST)?;
    let path = joined(folder, &address.path)?;
    if path.exists() { resolved(&path).ok() } else { Some(real(&path)) }
        .filter(|path| path.starts_with(folder))
}

/// A folder and a path that has `/` between its parts, unless this system would take a part for a device.
pub(crate) fn joined(folder: &Path, path: &str) -> Option<PathBuf> {
    let mut joined = folder.to_owned();
    for part in path.split('/').filter(|part| !part.is_empty()) {
        joined.push(Some(part).filter(|part| !(cfg!(windows) && is_device(part)))?);
    }
    Some(joined)
}

/// Whether Windows takes a name for a port or the console, as it does whatever the ending.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    matches!(&*stem, "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || port.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number))
}

/// A path as messages give it. One in the current folder is counted from there, and reads alike on every system.
pub fn shown(path: &Path) -> String {
    match path.strip_prefix(real(Path::new("."))).or(path.strip_prefix(".")).unwrap_or(path) {
        path if path.as_os_str().is_empty() => ".".to_owned(),
        path if path.has_root() => path.display().to_string(),
        path => path.display().to_string().replace(MAIN_SEPARATOR, "/"),
    }
}

/// A name that is safe for a file on any system, and cannot lead into another folder.
pub(crate) fn safe_name(name: &str) -> String {
    let is_safe = |c: char| !c.is_control() && !r#"<>:"/\|?*"#.contains(c);
    let name: String = name.chars().map(|c| if is_safe(c) { c } else { '-' }).collect();
    match name[..name.floor_char_boundary(200)].trim_matches([' ', '.', '-']) {
        "" => "scenario".to_owned(),
        name if is_device(name) => format!("_{name}"),
        name => name.to_owned(),
    }
}

pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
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

    #[test]
    fn devices_are_known_under_any_ending() {
        for name in ["NUL", "con.sabre", "Com1.tar.gz", "lpt³.png", "aux .sabre", "CONIN$"] {
            assert!(is_device(name), "{name}");
        }
        for name in ["auxilia.sabre", "com", "com12", "a.con"] {
            assert!(!is_device(name), "{name}");
        }
    }

    #[test]
    fn a_drive_or_a_share_loses_its_verbatim_prefix() {
        assert_eq!(without_verbatim_prefix(r"\\?\C:\games").unwrap(), r"C:\games");
        assert_eq!(without_verbatim_prefix(r"\\?\UNC\club\games").unwrap(), r"\\club\games");
        assert_eq!(without_verbatim_prefix(r"\\?\Volume{1}\games"), None);
        assert_eq!(without_verbatim_prefix("/games"), None);
    }
}
