#[allow(clippy::disallowed_macros, reason = "a build script talks to Cargo by printing")]
fn main() {
    // Cargo cannot see into `include_dir!`, so it is told to watch the whole folder.
    println!("cargo::rerun-if-changed=art");
}
