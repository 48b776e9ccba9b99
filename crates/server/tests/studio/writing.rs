use serde_json::json;

use crate::{BATTLE, Site, texts};

const CARDS: &str =
    "card \"Rain\" { text: \"Wet.\" }\ncard \"Sun\"\ndeck \"Sky\" { 2 \"Rain\", 1 \"Sun\" }\n";

#[test]
fn a_slip_has_its_place_its_fix_and_completions() {
    let (site, texts) =
        (Site::new(CARDS), texts(&CARDS.replace("Sky", "🎲").replace("2 \"Rain", "2 \"Rian")));
    let problem = &site.ask("check", json!({ "texts": texts }))[0];
    assert_eq!(problem["place"]["from"], json!({ "line": 2, "column": 14 }));
    assert_eq!(problem["fix"], "\"Rain\"");
    let cursor = json!({ "texts": texts, "file": "scenario.sabre", "at": { "line": 2, "column": 16 } });
    let offered = site.ask("complete", cursor);
    assert_eq!(offered["place"], problem["place"]);
    let items = offered["items"].as_array().unwrap();
    assert!(items.iter().any(|item| item["label"] == "Rain" && item["text"] == "Wet."));
}

#[test]
fn the_pack_is_made_from_the_texts() {
    let site = Site::new("");
    assert!(site.download("print", json!({ "texts": texts(CARDS) })).starts_with(b"%PDF"));
}

#[test]
fn an_endless_rule_is_a_problem_at_its_place() {
    let site = Site::new(&format!("on setup {{ while yes {{ }} }}\n{BATTLE}"));
    let problem = &site.ask("examine", json!({ "texts": {} }))["problems"][0];
    assert_eq!([&problem["code"], &problem["where"]], ["never-ends", "scenario.sabre:1"]);
    let in_play = texts(&format!("on turn_start {{ while yes {{ }} }}\n{BATTLE}"));
    site.ask("start", json!({ "room": "play", "texts": in_play, "players": ["person", "idle"] }));
    assert_eq!(site.ask("game", json!({ "room": "play" }))["fault"]["code"], "never-ends");
}
