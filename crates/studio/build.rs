#[expect(clippy::disallowed_macros, reason = "this is how Cargo is told")]
fn main() {
    // `include_dir!` does not notice a file that is added or changed.
    println!("cargo::rerun-if-changed=assets");
}
