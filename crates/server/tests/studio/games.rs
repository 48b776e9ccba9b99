use serde_json::{Value, json};

use crate::{BATTLE, Site, named};

/// Begins a game in the place of any other, and gives it as the shared screen has it.
pub fn start(site: &Site, room: &str, players: [&str; 2]) -> Value {
    site.ask("start", json!({ "room": room, "texts": {}, "players": players, "seed": 1, "replace": true }));
    site.ask("game", json!({ "room": room }))
}

/// The request that answers a game on the screen as the rules think best.
pub fn hinted(game: &Value) -> Value {
    json!({ "room": "play", "step": game["step"], "action": { "reply": { "choice": { "choice": game["hint"] } } } })
}

#[test]
fn a_game_against_a_bot_can_be_undone_played_out_and_kept() {
    let site = Site::new(BATTLE);
    let first = start(&site, "play", ["person", "general"]);
    let second = site.ask("act", hinted(&first));
    assert_eq!(site.post("act", hinted(&first)).0, 409, "the same click twice is one move");
    let mut game = site.ask("act", json!({ "room": "play", "step": second["step"], "action": "undo" }));
    assert_eq!([&game["view"], &game["question"]], [&first["view"], &first["question"]]);

    while !game["question"].is_null() {
        game = site.ask("act", hinted(&game));
    }
    assert_eq!(game["story"].as_array().unwrap().last().unwrap()["kind"], "result");
    assert_eq!(site.ask("game", json!({ "room": "play" })), game);
    assert!(
        sabretache_session::Save::parse(
            str::from_utf8(&site.download("keep", json!({ "room": "play" }))).unwrap()
        )
        .is_ok()
    );
}

#[test]
fn the_table_asks_for_real_dice_and_has_no_map() {
    let site = Site::new(BATTLE);
    let game = start(&site, "table", ["person", "person"]);
    assert_eq!([&game["question"]["sides"], &game["view"]["size"]], [&json!(20), &Value::Null]);
    let refusal = site
        .post("act", json!({ "room": "table", "step": game["step"], "action": { "reply": { "die": 21 } } }));
    assert_eq!(refusal, (422, "A d20 shows from 1 to 20.".into()));
    assert_eq!(site.ask("lobby", json!({ "room": "play" }))["game"], Value::Null);
}

#[test]
fn a_fencer_sees_only_his_own_hand_and_nothing_of_armies() {
    let site = Site::example("en-garde-duel");
    let game = start(&site, "play", ["person", "general"]);
    let seen = [0, 1].map(|seat| named(&game["view"]["seats"][seat]["piles"], "hand")["cards"] != json!([]));
    assert_eq!((seen, &game["secret"]), ([true, false], &json!(false)));
    assert_eq!(start(&site, "table", ["person", "person"])["secret"], true);

    let switches = site.ask("switches", json!({ "texts": {} }));
    assert!(!format!("{game}{switches}").to_lowercase().contains("impetus"));
}
