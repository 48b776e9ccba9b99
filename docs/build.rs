//! Lists the pages. Their pictures are left out, since they would be a sixth of the single page's size.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    let mut pages = Vec::new();
    for entry in fs::read_dir(env::current_dir()?)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().filter(|_| path.extension().is_some_and(|ending| ending == "md"))
        {
            pages.push(format!("({name:?}, include_str!({path:?}))"));
        }
    }
    pages.sort();
    let list = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("pages.rs");
    fs::write(list, format!("&[{}]", pages.join(",")))
}
