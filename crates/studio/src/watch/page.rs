//! A replay as one page, which holds the studio's own viewer and needs no other file.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value as Json, json};

use super::Replay;
use crate::asset;

const STYLES: [&str; 3] = ["studio.css", "play/board.css", "watch/watch.css"];
const VIEWER: &str = "watch/viewer.js";
const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:";

impl Replay {
    /// All of an author's words are in its JSON, from which the viewer sets them as text.
    pub fn as_html(&self) -> String {
        let mut modules = Map::new();
        gather(VIEWER, &mut modules);
        let [imports, replay] =
            [json!({ "imports": modules }).to_string(), serde_json::to_string(self).unwrap_or_default()]
                .map(|json| json.replace('<', "\\u003c"));
        let styles = STYLES.map(text).concat();
        format!(
            r#"<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>A battle</title>
<style>
{styles}</style>
<body>
<noscript>This page needs a browser that runs JavaScript.</noscript>
<script type="application/json" id="replay">{replay}</script>
<script type="importmap">{imports}</script>
<script type="module">
import {{ viewer }} from "{VIEWER}";
const replay = JSON.parse(document.getElementById("replay").textContent);
document.title = replay.title;
document.body.appendChild(viewer(replay)).focus();
</script>
</html>
"#
        )
    }
}

fn text(path: &str) -> String {
    asset(path).map(|asset| String::from_utf8_lossy(asset.bytes).into_owned()).unwrap_or_default()
}

/// Adds a module and all that it imports to an import map, in which each goes by its path among the assets.
fn gather(path: &str, modules: &mut Map<String, Json>) {
    if modules.contains_key(path) {
        return;
    }
    let (mut source, mut imported) = (String::new(), Vec::new());
    for line in text(path).lines() {
        match line.strip_suffix("\";").and_then(|line| line.rsplit_once(" from \"")) {
            Some((names, relative)) if relative.starts_with('.') => {
                let other = beside(path, relative);
                source += &format!("{names} from \"{other}\";\n");
                imported.push(other);
            }
            _ => source += &format!("{line}\n"),
        }
    }
    let url = format!("data:text/javascript;charset=utf-8;base64,{}", BASE64_STANDARD.encode(source));
    modules.insert(path.to_owned(), url.into());
    imported.iter().for_each(|other| gather(other, modules));
}

fn beside(path: &str, relative: &str) -> String {
    let mut parts = Vec::from_iter(path.split('/'));
    for part in [".."].into_iter().chain(relative.split('/')) {
        match part {
            "." => {}
            ".." => _ = parts.pop(),
            name => parts.push(name),
        }
    }
    parts.join("/")
}
