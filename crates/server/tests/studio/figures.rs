use serde_json::{Value, json};

use crate::{BATTLE, Site, named, texts};

/// A game with no units, which Odd wins on a 1 and which faults on a 6.
const TOSS: &str = r#"supplement "toss" from "base"
seat "Odd"
seat "Even"
scenario "Toss" { turns: 1 }
track thrown: whole = 0 { label: "Thrown" }
replace rule turn {
  say "The die is thrown."
  thrown = [1, 2, 3, 4, 5][roll(d6)]
}
replace rule winner = if thrown == 1 then seat("Odd") else seat("Even")
"#;

/// A battle in which the plans change how long the games last.
const MILL: &str = r#"use "horse-and-musket"
scenario "Close" { size: [36, 36], turns: 5, objective "Mill" { at: [18, 18], size: [4, 4], points: 1 } }
army "Red" { chips: 2, 2 "Line Infantry" }
army "Blue" { chips: 2, 2 "Line Infantry" }
"#;

impl Site {
    /// All the games of a run, played so many at a time, and its last standing.
    fn balance(&self, run: &Value, more: u16) -> (Vec<Value>, Value) {
        let mut played = Vec::new();
        loop {
            let mut standing = self.ask("balance", json!({ "run": run, "played": played, "more": more }));
            let Value::Array(new) = standing["played"].take() else { panic!("{standing}") };
            assert!(new.len() <= more.into());
            played.extend(new);
            if standing["finished"] == true {
                return (played, standing);
            }
        }
    }
}

fn run(source: &str, games: u64, printed: bool, search: bool) -> Value {
    json!({ "texts": texts(source), "games": games, "printed": printed, "search": search })
}

#[test]
fn the_odds_of_fire_follow_a_house_rule() {
    let rules = "replace rule fire(unit, target) { hit(target, roll(d4)) }\n";
    let source = BATTLE.replace("\"Guards\"", r#""The \"Buffs\"""#) + rules;
    let site = Site::new(&source);
    let subjects = site.ask("subjects", json!({}));
    let [unit, target] = ["Red", "Blue"]
        .map(|army| format!("{army}/{}", named(&subjects["seats"], army)["units"][0].as_str().unwrap()));
    assert_eq!(unit, "Red/The \"Buffs\"");
    let question = json!({ "fire": { "unit": unit, "target": target, "range": "3" } });
    let hits = site.ask("odds", json!({ "texts": {}, "question": question }))[0].take();
    assert!(hits["title"].as_str().unwrap().contains("from 3\""));
    let rows = ["1", "2", "3", "4"].map(|hits| json!({ "cells": [hits, "25.0%"], "share": 0.25 }));
    assert_eq!(hits["rows"], json!(rows));
}

#[test]
fn a_refusal_names_only_a_real_file_and_no_flag() {
    let site = Site::new("rule fifth = [1, 2][roll(d4) + 4]");
    let refusal = |question: Value| site.post("odds", json!({ "texts": {}, "question": question })).1;
    assert!(refusal(json!({ "of": "fifth" })).ends_with("scenario.sabre:1)"));
    let unknown = refusal(json!({ "of": "fith" }));
    assert!(unknown.contains("fifth") && !unknown.contains(":1"), "{unknown}");
    assert_eq!(refusal(json!("report")), "This has no armies and no piles of cards to report on.");
}

#[test]
fn a_run_is_the_same_in_steps_of_any_size() {
    let (site, run) = (Site::new(""), run(TOSS, 60, false, false));
    let (played, standing) = site.balance(&run, 60);
    assert_eq!((played.clone(), standing.clone()), site.balance(&run, 7));
    assert_eq!(
        Vec::from_iter(played.iter().map(|game| game["seed"].as_u64().unwrap())),
        Vec::from_iter(1..=60)
    );
    assert!(standing["verdict"].as_str().unwrap().contains("Even"));
    assert!(!standing["grounds"].as_str().unwrap().contains("armies"));
    assert!(standing["tables"][0]["rows"][0]["cells"][2].as_str().unwrap().ends_with("scenario.sabre:8"));
}

#[test]
fn a_search_is_the_same_in_steps_of_any_size() {
    let (site, run) = (Site::new(""), run(BATTLE, 40, true, true));
    let (played, standing) = site.balance(&run, 80);
    let grounds = standing["grounds"].as_str().unwrap();
    assert!(
        grounds.starts_with("Between the best plans") && grounds.contains("the printed armies"),
        "{grounds}"
    );
    assert_eq!((played, standing), site.balance(&run, 23));
}

#[test]
fn a_watched_game_ends_as_it_did_in_the_run() {
    let site = Site::new("");
    for (run, first) in
        [(run(TOSS, 12, false, false), 0), (run(MILL, 2, false, false), 0), (run(MILL, 80, true, true), 8)]
    {
        let standing = site.ask("balance", json!({ "run": run, "played": [], "more": 12 }));
        for game in &standing["played"].as_array().unwrap()[first..] {
            let replay = site.ask("replay", json!({ "run": run, "game": game, "caption": "" }));
            assert_eq!(replay["fault"], game["result"]["Err"]["message"]);
            let Some(outcome) = game["result"].get("Ok") else { continue };
            let last = &replay["frames"].as_array().unwrap().last().unwrap()[0][0]["text"];
            let winner = outcome["winner"]
                .as_u64()
                .map(|side| standing["sides"][side as usize]["name"].as_str().unwrap());
            let result = winner.map_or("A draw".to_owned(), |name| format!("A win for {name}"));
            assert!(
                last.as_str().unwrap().starts_with(&format!("{result}, after {} turn", outcome["turns"])),
                "{last} {game}"
            );
        }
    }
}
