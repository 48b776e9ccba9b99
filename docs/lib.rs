//! The manual, for the studio to show.

const PAGES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/pages.rs"));

/// The Markdown of a page, such as `cookbook.md`.
pub fn page(name: &str) -> Option<&'static str> {
    PAGES.iter().find(|(own, _)| *own == name).map(|(_, text)| *text)
}
