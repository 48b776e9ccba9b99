//! The page's own files.

use include_dir::{Dir, include_dir};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

pub struct Asset {
    pub media_type: &'static str,
    pub bytes: &'static [u8],
}

pub fn asset(path: &str) -> Option<Asset> {
    let path = if path.is_empty() { "index.html" } else { path };
    let media_type = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    Some(Asset { media_type, bytes: ASSETS.get_file(path)?.contents() })
}

/// The page of a player who has only a seat. It has the studio's styles, and no desk.
pub fn seat_page() -> String {
    let index = ASSETS.get_file("index.html").and_then(|file| file.contents_utf8()).unwrap_or_default();
    let head = index.split("<body").next().unwrap_or_default().replace("\"main.js\"", "\"game/guest.js\"");
    head + "<body><div id=\"notices\" role=\"alert\"></div></body>\n</html>\n"
}
