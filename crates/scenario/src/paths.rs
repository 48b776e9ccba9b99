//! Paths and names, on any system.

use std::path::{Path, PathBuf};

/// The folder that a file is in, as it was named.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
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

/// A name that is safe for a file on any system, and cannot lead into another folder.
pub fn safe_name(name: &str) -> String {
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
}
