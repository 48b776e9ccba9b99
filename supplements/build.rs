//! Lists the supplements' files and parses them now, so that no command has to when it starts.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    let (mut paths, mut list) = (Vec::new(), String::new());
    find_sources("", &mut paths)?;
    paths.sort();
    for (number, path) in paths.iter().enumerate() {
        // A file with a fault gets no tree, so that the fault is reported when it is used.
        let source = fs::read(path)?;
        let tree = if path.ends_with(".test.sabre") { None } else { sabretache_syntax::store(&source) };
        fs::write(out.join(format!("{number}.tree")), tree.unwrap_or_default())?;
        list += &format!("bundled!({path:?}, {number}),\n");
    }
    fs::write(out.join("files.rs"), format!("[{list}]"))
}

fn find_sources(folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(Path::new(".").join(folder))? {
        let entry = entry?;
        let path = format!("{folder}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            find_sources(&format!("{path}/"), paths)?;
        } else if path.ends_with(".sabre") {
            paths.push(path);
        }
    }
    Ok(())
}
