//! Nothing is lost.

use std::fs;
use std::path::{Path, PathBuf};

use sabretache_disk::DISK;
use sabretache_scenario::{Changes, Input};
use serde_json::{Value, json};

use crate::Site;
use crate::games::{hinted, start};
use crate::seats::Guest;

const JOURNAL: &str = "battle/.sabretache/battle/play-1.journal";

/// Each turn is one question, and tells forty lines.
const LONG: &str = r#"scenario "Long" { size: [24, 24], turns: 50 }
army "Red" { 1 "Foot" }
army "Blue" { 1 "Foot" }
replace rule turn {
  let word = choose word in ["Left", "Right"] by armies[1]
  for n in 1..39 { say "{word} {n}" }
}
"#;

fn frozen(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen").join(name)).unwrap()
}

impl Site {
    /// Another studio on the same folder, which knows only what is on the disk.
    fn restarted(&self) -> Site {
        let input = Input::find(DISK, &self.path("battle"), &Changes::default()).unwrap();
        Site::of(input, tempfile::tempdir().unwrap())
    }

    fn game(&self) -> Value {
        self.ask("game", json!({ "room": "play" }))
    }

    fn answer(&self) -> Value {
        self.ask("act", hinted(&self.game()))
    }
}

fn long() -> (Site, PathBuf) {
    let site = Site::new(LONG);
    start(&site, "play", ["person", "general"]);
    let journal = site.path(JOURNAL);
    (site, journal)
}

#[test]
fn a_game_and_its_seats_come_back_under_the_rules_that_it_began_with() {
    let (site, _) = long();
    let (late, before) = (hinted(&site.game()), site.answer());
    let token = Guest::seated(&site, 0).token;
    fs::write(site.path("battle/scenario.sabre"), "no longer a scenario {").unwrap();

    let again = site.restarted();
    let game = Guest { site: &again, token }.ask("game", json!({}));
    for part in ["step", "view", "story", "question"] {
        assert_eq!(game[part], before[part], "{part}");
    }
    again.ask("vacate", json!({ "room": "play", "seat": 0 }));
    assert_eq!(again.post("act", late).0, 409);

    // Two studios on one folder take turns with the game, and neither spoils it.
    again.answer();
    assert_eq!([&site.answer()["view"]["turn"], &again.game()["view"]["turn"]], [4, 4]);
}

#[test]
fn an_answer_adds_as_much_to_the_journal_and_the_reply_late_as_early_and_no_line_is_dropped() {
    let (site, journal) = long();
    let mut sizes = Vec::new();
    for _ in 1..30 {
        let before = fs::read(&journal).unwrap();
        let reply = site.answer().to_string().len();
        let added = fs::read(&journal).unwrap().strip_prefix(&*before).unwrap().len();
        sizes.push([added, reply]);
    }
    let [early, late] = [sizes[10], sizes[28]];
    assert!(early[0] == late[0] && late[1] <= early[1] + 1, "{early:?} {late:?}");

    let game = site.game();
    let mut story = game["story"].as_array().unwrap().clone();
    let mut end = game["earlier"].as_u64().unwrap() as usize;
    while end > 0 {
        let lines = site.ask("query", json!({ "room": "play", "query": { "story": { "end": end } } }));
        end -= lines.as_array().unwrap().len();
        story.splice(..0, lines.as_array().unwrap().clone());
    }
    let texts = || story.iter().map(|line| line["text"].as_str().unwrap());
    let turns: Vec<&str> = texts().filter(|text| text.starts_with("Turn ")).collect();
    assert_eq!(turns, Vec::from_iter((1..=30).map(|turn| format!("Turn {turn}"))));
    assert_eq!(texts().filter(|text| text.starts_with("Left") || text.starts_with("Right")).count(), 29 * 39);
}

#[test]
fn a_torn_line_is_mended_and_a_damaged_journal_is_named_and_left_alone() {
    let (site, journal) = long();
    site.answer();
    site.answer();
    let bytes = fs::read(&journal).unwrap();
    fs::write(&journal, &bytes[..bytes.len() - 9]).unwrap();
    assert_eq!(site.restarted().answer()["view"]["turn"], 3);
    assert_eq!(site.game()["view"]["turn"], 3);

    let damaged = fs::read_to_string(&journal).unwrap() + "ink\n";
    fs::write(&journal, &damaged).unwrap();
    let again = site.restarted();
    let damage = again.ask("lobby", json!({ "room": "play" }))["damage"].to_string();
    assert!(damage.contains("makes no sense at line 4") && damage.contains("play-1.journal"), "{damage}");
    start(&again, "play", ["person", "general"]);
    assert_eq!(fs::read_to_string(&journal).unwrap(), damaged);
}

#[test]
fn a_game_that_cannot_be_kept_says_so_and_is_kept_whole_once_it_can_be() {
    let (site, journal) = long();
    fs::remove_file(&journal).unwrap();
    fs::create_dir(&journal).unwrap();
    assert!(site.answer()["unsaved"].as_str().unwrap().contains("it is a folder"));
    fs::remove_dir(&journal).unwrap();
    assert_eq!(site.answer()["unsaved"], Value::Null);
    assert_eq!(site.restarted().game()["view"]["turn"], 3);
}

#[test]
fn a_game_is_replaced_only_by_leave_and_can_be_gone_back_to() {
    let (site, _) = long();
    let first = site.answer();
    let text = String::from_utf8(site.download("keep", json!({ "room": "play" }))).unwrap();
    let request =
        json!({ "room": "play", "texts": {}, "players": ["person", "person"], "text": text, "number": 1 });
    assert_eq!(
        ["start", "load", "resume", "discard"].map(|route| site.post(route, request.clone()).0),
        [409; 4]
    );
    assert_eq!(site.game(), first);

    start(&site, "play", ["person", "person"]);
    let earlier = || site.ask("prepare", json!({ "room": "play" }))["earlier"].take();
    assert_eq!(earlier(), json!([{ "number": 1, "title": "Long", "turn": 2, "over": false }]));
    site.ask("resume", json!({ "room": "play", "number": 1, "replace": true }));
    assert_eq!(site.game()["story"], first["story"]);
    assert_eq!(earlier(), json!([{ "number": 2, "title": "Long", "turn": 1, "over": false }]));

    let line = format!("POST /{}/api/lobby?example/smallest", site.token);
    let (_, other) = site.send(&line, &format!("Host: {}\r\n", site.host), r#"{"room":"play"}"#);
    assert!(other.contains("\"game\":null"), "each scenario has its own: {other}");
    let bots = json!({ "room": "table", "texts": {}, "players": ["person", "general"] });
    assert_eq!(site.post("start", bots).0, 422);
}

/// It is `ford.save.json`, and then three answers, of which the last was taken back. A fourth was cut short.
#[test]
fn the_frozen_journal_opens() {
    let journal = frozen("ford.journal");
    let site = Site::with(&[("battle/scenario.sabre", ""), (JOURNAL, &journal)]);
    let game = site.game();
    assert_eq!(game["view"]["turn"], 2);
    for _ in 0..2 {
        site.ask("act", json!({ "room": "play", "step": site.game()["step"], "action": "undo" }));
    }
    let undone = site.game();
    site.ask("load", json!({ "room": "play", "text": frozen("ford.save.json"), "replace": true }));
    let saved = site.game();
    assert_eq!([&undone["view"], &undone["story"]], [&saved["view"], &saved["story"]]);
    assert_ne!(game["story"], saved["story"]);
}

#[test]
fn the_first_releases_saves_open_and_a_damaged_one_names_the_cause() {
    let site = Site::new("");
    let load = |room, text: &str| site.post("load", json!({ "room": room, "text": text, "replace": true }));
    for (name, room) in [("same-pile", "play"), ("table", "table"), ("ford", "play")] {
        let text = frozen(&format!("{name}.save.json"));
        assert_eq!(load(room, &text).0, 200, "{name}");
        let turns = serde_json::from_str::<Value>(&text).unwrap()["turns"].take();
        let turn = &turns.as_array().unwrap().last().unwrap()["turn"];
        assert_eq!(&site.ask("game", json!({ "room": room }))["view"]["turn"], turn);
    }
    let (ford, before) = (frozen("ford.save.json"), site.game());
    for (text, cause) in [
        (ford[..ford.floor_char_boundary(5_000)].to_owned(), "cut short"),
        (ford.replacen("Rain", "Snow", 1), "the scenario in it has been changed"),
        (frozen("table.save.json"), "Open it under Table"),
        (frozen("ford.bundle.json"), "not a saved game"),
    ] {
        let (status, message) = load("play", &text);
        assert!(status == 422 && message.contains(cause), "{message}");
    }
    assert_eq!(site.game(), before);

    let opened = site.ask("open-save", json!({ "text": ford }));
    let key = opened["scenario"].as_str().unwrap().replace(' ', "%20");
    let line = format!("POST /{}/api/game?{key}", site.token);
    let (_, game) = site.send(&line, &format!("Host: {}\r\n", site.host), &opened.to_string());
    assert_eq!(serde_json::from_str::<Value>(&game).unwrap()["story"], before["story"]);
}
