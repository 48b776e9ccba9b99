use serde_json::json;

use crate::{BATTLE, Site, named, texts};

const CARDS: &str =
    "card \"Rain\" { text: \"Wet.\" }\ncard \"Sun\"\ndeck \"Sky\" { 2 \"Rain\", 1 \"Sun\" }\n";

#[test]
fn a_slip_has_its_place_its_fix_and_completions() {
    let (site, texts) =
        (Site::new(CARDS), texts(&CARDS.replace("Sky", "🎲").replace("2 \"Rain", "2 \"Rian")));
    let problem = &site.ask("check", json!({ "texts": texts }))[0];
    assert_eq!(
        (&problem["place"]["from"], &problem["fix"]),
        (&json!({ "line": 2, "column": 14 }), &json!("\"Rain\""))
    );
    let offered = site.ask(
        "complete",
        json!({ "texts": texts, "file": "scenario.sabre", "at": { "line": 2, "column": 16 } }),
    );
    assert_eq!(offered["place"], problem["place"]);
    assert!(
        offered["items"]
            .as_array()
            .unwrap()
            .iter()
            .any(|item| item["label"] == "Rain" && item["text"] == "Wet.")
    );
    assert!(site.ask("preview", json!({ "texts": texts, "panel": "cards" })).get("cards").is_none());
}

#[test]
fn only_a_card_that_has_changed_is_drawn_again() {
    let site = Site::new(CARDS);
    let before = &site.ask("preview", json!({ "texts": {}, "panel": "cards" }))["cards"][0]["cards"];
    let known = ["Rain", "Sun"].map(|name| &named(before, name)["key"]);
    let after = &site.ask(
        "preview",
        json!({ "texts": texts(&CARDS.replace("Wet", "Damp")), "panel": "cards", "known": known }),
    )["cards"][0]["cards"];
    assert!(
        named(after, "Rain")["svg"].as_str().unwrap().contains("<svg")
            && named(after, "Sun")["svg"].is_null()
    );
    assert_eq!(
        site.ask("preview", json!({ "texts": {}, "panel": "decks" }))["tables"][0]["title"],
        "Sky (3)"
    );
}

#[test]
fn odds_a_balance_run_and_the_pack_are_made_from_the_texts() {
    let site = Site::new("");
    let odds = site.ask("odds", json!({ "texts": texts("rule luck = roll(d4) > 1"), "of": "luck" }));
    assert_eq!([&odds[0]["rows"][0]["share"], &odds[0]["rows"][1]["share"]], [0.25, 0.75]);
    let wins = &site.ask("balance", json!({ "texts": texts(BATTLE), "games": 4 }))[0]["rows"];
    assert_eq!(wins.as_array().unwrap().iter().map(|row| row["share"].as_f64().unwrap()).sum::<f64>(), 1.0);
    assert!(site.post("pdf", json!({ "texts": texts(CARDS) })).1.starts_with("%PDF"));
}

#[test]
fn an_endless_rule_is_a_problem_at_its_place() {
    let site = Site::new(&format!("on setup {{ while yes {{ }} }}\n{BATTLE}"));
    let preview = site.ask("preview", json!({ "texts": {}, "panel": "map" }));
    assert_eq!(
        [&preview["problems"][0]["code"], &preview["problems"][0]["where"]],
        ["never-ends", "scenario.sabre:1"]
    );
    let in_play = texts(&format!("on turn_start {{ while yes {{ }} }}\n{BATTLE}"));
    assert_eq!(
        site.ask("start", json!({ "room": "play", "texts": in_play, "players": ["person", "idle"] }))["fault"]
            ["code"],
        "never-ends"
    );
}
