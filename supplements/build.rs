//! Parses the supplements now, so that no command has to when it starts.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // Cargo cannot see into `include_dir!`, so it is told to watch the whole folder.
    println!("cargo::rerun-if-changed=.");
    let trees = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?).join("trees");
    if trees.exists() {
        fs::remove_dir_all(&trees)?;
    }
    store_trees(Path::new("."), &trees)
}

/// A file with a fault gets no tree, so that the fault is reported when it is used.
fn store_trees(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            store_trees(&entry.path(), &to.join(name))?;
        } else if name.ends_with(".sabre")
            && !name.ends_with(".test.sabre")
            && let Some(tree) = sabretache_syntax::store(&fs::read(entry.path())?)
        {
            fs::write(to.join(name), tree)?;
        }
    }
    Ok(())
}
