use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::{BATTLE, Site, texts};

fn uploads(files: &[(&str, &[u8])]) -> Value {
    let upload =
        |(path, bytes): &(&str, &[u8])| json!({ "path": path, "bytes": BASE64_STANDARD.encode(bytes) });
    json!({ "files": Vec::from_iter(files.iter().map(upload)) })
}

#[test]
fn nothing_new_takes_the_place_of_what_is_there() {
    let site = Site::new(BATTLE);
    assert_eq!(site.ask("new", json!({ "name": "battle" }))["key"], "mine/battle 2/scenario.sabre");
    assert_eq!(site.ask("new", json!({ "name": "../up" }))["key"], "mine/up/scenario.sabre");
    let picture = json!({ "texts": {}, "name": "a.svg", "bytes": BASE64_STANDARD.encode("<svg/>") });
    site.ask("add", picture.clone());
    assert_eq!(site.post("add", picture).0, 422);
    let blank = json!({ "path": "scenario.sabre", "text": "#", "stamp": "" });
    assert_eq!(site.post("save", blank).0, 409);
    assert_eq!(fs::read_to_string(site.path("battle/scenario.sabre")).unwrap(), BATTLE);
    let mine = site.ask("gallery", json!({}))["mine"].take();
    assert_eq!(
        Vec::from_iter(mine.as_array().unwrap().iter().map(|it| &it["title"])),
        ["Ford", "Battle", "../up"]
    );
}

#[test]
fn no_path_or_key_leads_out_of_the_workspace() {
    let site = Site::new(BATTLE);
    for path in ["a/../../b.sabre", "a//b.sabre", "a/C:/b.sabre", "a/b\\..\\c.sabre"] {
        let (status, why) = site.post("open", uploads(&[("a/scenario.sabre", b""), (path, b"")]));
        assert!(status == 422 && why.contains("not a name"), "{path}: {why}");
    }
    assert!(!site.path("a").exists());
    assert_eq!(site.post("files?mine/battle/scenario.sabre", json!({})).0, 200);
    let outside = Site::new(BATTLE);
    let name = outside.home.path().file_name().unwrap().to_str().unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(outside.path("battle"), site.path("link")).unwrap();
    for key in [
        format!("mine/../{name}/battle"),
        format!("mine/{}", outside.path("battle").display()),
        "mine/link".into(),
    ] {
        assert_eq!(site.post(&format!("files?{key}"), json!({})).0, 404, "{key}");
    }
}

#[test]
fn a_copy_of_an_example_has_the_changes_and_all_its_files() {
    let site = Site::example("metz-1870");
    let key = site.ask("copy", json!({ "texts": texts("# mine") }))["key"].take();
    assert_eq!(key, "mine/metz-1870/scenario.sabre");
    assert_eq!(fs::read_to_string(site.path("metz-1870/scenario.sabre")).unwrap(), "# mine");
    let armies = include_str!("../../../../examples/metz-1870/armies.sabre");
    assert_eq!(fs::read_to_string(site.path("metz-1870/armies.sabre")).unwrap(), armies);
}

#[test]
fn a_zip_of_the_source_takes_along_a_clubs_supplement_and_settings() {
    let site = Site::with(&[
        ("sabre.toml", "supplements = [\"periods\"]"),
        ("periods/fog/supplement.sabre", "supplement \"fog\"\ncard \"Fog\""),
        ("other/scenario.sabre", "# not this one"),
        ("battle/scenario.sabre", "use \"fog\"\ndeck \"Sky\" { 1 \"Fog\" }"),
    ]);
    let (zip, elsewhere) = (site.download("export", json!({ "texts": {}, "to": "source" })), Site::new(""));
    let key = elsewhere.ask("open", uploads(&[("sky.zip", &zip)]))["key"].take();
    assert_eq!(key, "mine/sky/battle/scenario.sabre");
    assert_eq!(elsewhere.ask(&format!("check?{}", key.as_str().unwrap()), json!({})), json!([]));
    assert!(!elsewhere.path("sky/other").exists());
}

#[test]
fn a_workbook_of_numbers_that_is_added_is_put_in_force() {
    let site = Site::new(BATTLE);
    let workbook = BASE64_STANDARD.encode(site.download("export", json!({ "texts": {}, "to": "numbers" })));
    let added = site.ask("add", json!({ "texts": {}, "name": "numbers.xlsx", "bytes": workbook }));
    assert_eq!(added["notes"], json!(["0 numbers changed from the defaults."]));
    assert_eq!(
        fs::read_to_string(site.path("battle/sabre.toml")).unwrap(),
        "numbers = \"my-numbers.sabre\"\n"
    );
    assert!(site.path("battle/my-numbers.sabre").is_file());
}

#[test]
fn the_frozen_link_opens_whole() {
    let (site, link) = (Site::new(""), include_str!("../../../../tests/frozen/stony-bridge.link"));
    let key = site.ask("open-link", json!({ "link": link }))["key"].take();
    let key = key.as_str().unwrap();
    assert_eq!(site.ask(&format!("check?{}", key.replace(' ', "%20")), json!({})), json!([]));
    let main = site.path(key.strip_prefix("mine/").unwrap());
    assert!(fs::read_to_string(&main).unwrap().contains("terrain \"Windmill Hill\""));
    assert!(fs::read_to_string(main.with_file_name("armies.sabre")).unwrap().contains("+1 \"Rain Squall\""));

    let (status, why) = site.post("open-link", json!({ "link": link[..link.len() / 2] }));
    assert!(status == 422 && why.starts_with("This link"), "{why}");
}
