use std::fs;

use serde_json::{Value, json};

use crate::Site;

fn retyped(site: &Site, text: &str) -> Value {
    let mut file = site.ask("files", json!({}))["files"][0].clone();
    file["text"] = text.into();
    file
}

#[test]
fn a_saved_file_keeps_its_line_ends_and_can_be_saved_again() {
    let site = Site::new("\u{feff}card \"A\"\r\n");
    assert_eq!(site.ask("files", json!({}))["files"][0]["text"], "card \"A\"\n");
    let mut file = retyped(&site, "card \"B\"\n");
    file["stamp"] = site.ask("save", file.clone())["stamp"].clone();
    file["text"] = "card \"É\"\n".into();
    site.ask("save", file);
    assert_eq!(fs::read_to_string(site.path("battle/scenario.sabre")).unwrap(), "\u{feff}card \"É\"\r\n");
}

#[test]
fn a_file_that_has_changed_or_gone_is_not_saved_over() {
    let site = Site::new("card \"A\"");
    let (file, path) = (retyped(&site, "card \"Mine\""), site.path("battle/scenario.sabre"));
    fs::write(&path, "card \"B\"").unwrap();
    assert_eq!(site.post("save", file.clone()).0, 409);
    assert_eq!(fs::read_to_string(&path).unwrap(), "card \"B\"");
    fs::remove_file(&path).unwrap();
    assert_eq!((site.post("save", file).0, path.exists()), (409, false));
}

#[test]
fn only_sources_in_the_scenarios_folder_are_listed_or_saved() {
    let text = "use \"../club.sabre\"\nuse \"parts/a.sabre\"";
    let others =
        ["sabre.toml", "club.sabre", "battle/parts/a.sabre", "battle/notes.txt"].map(|name| (name, ""));
    let site = Site::with(&[&others[..], &[("battle/scenario.sabre", text)]].concat());
    let files = site.ask("files", json!({}))["files"].clone();
    assert_eq!(
        files.as_array().unwrap().iter().map(|file| &file["path"]).collect::<Vec<_>>(),
        ["scenario.sabre", "parts/a.sabre"]
    );

    let mut paths = ["../club.sabre", "..\\club.sabre", "notes.txt"].map(String::from).to_vec();
    paths.push(site.path("club.sabre").display().to_string());
    #[cfg(unix)]
    paths.push(
        std::os::unix::fs::symlink(site.path(""), site.path("battle/up"))
            .map(|()| "up/club.sabre".into())
            .unwrap(),
    );
    for path in paths {
        // Every empty file has the same stamp, so only the path is wrong.
        let file = json!({ "path": path, "text": "#", "stamp": files[1]["stamp"] });
        assert_eq!(site.post("save", file).0, 403, "{path}");
    }
    assert!(others.iter().all(|(name, _)| fs::read(site.path(name)).unwrap().is_empty()));
}

#[test]
fn an_example_can_be_edited_but_not_saved() {
    let site = Site::example("smallest");
    let (status, why) = site.post("save", retyped(&site, ""));
    assert!(status == 409 && why.contains("Save a copy"));
    assert_eq!(site.ask("title", json!({ "texts": crate::texts("scenario \"Mine\"") })), "Mine");
}
