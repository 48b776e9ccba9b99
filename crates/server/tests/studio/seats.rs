//! A device for each side.

use std::io::Read;

use serde_json::{Value, json};

use crate::games::{hinted, start};
use crate::{Site, named};

/// Red has a secret of each kind, and so has Blue. They take turns to choose a password.
const SECRETS: &str = r#"scenario "Night" { size: [48, 36], turns: 2 }
army "Red" { edge: south, briefing: "Orders for Red", 1 "Foot", unit "Lurkers of Red" { troop: "Foot", at: [4, 2], hidden: yes } }
army "Blue" { edge: north, briefing: "Orders for Blue", 1 "Foot", unit "Lurkers of Blue" { troop: "Foot", at: [44, 34], hidden: yes } }
replace rule turn {
  for army in armies {
    let word = choose word in ["Owl of {army}", "Fox of {army}"] by army
    say "The password is {word}." to army
  }
}
"#;

/// A device that has only a seat's link.
pub struct Guest<'a> {
    pub site: &'a Site,
    pub token: String,
}

impl<'a> Guest<'a> {
    fn invited(site: &'a Site, seat: u32) -> Guest<'a> {
        let token = site.ask("invite", json!({ "room": "play", "seat": seat }));
        Guest { site, token: token.as_str().unwrap().to_owned() }
    }

    pub fn seated(site: &'a Site, seat: u32) -> Guest<'a> {
        let guest = Guest::invited(site, seat);
        guest.ask("join", json!({}));
        guest
    }

    fn send(&self, method: &str, path: &str, body: &str) -> (u16, String) {
        self.site.send(
            &format!("{method} /{}/{path}", self.token),
            &format!("Host: {}\r\n", self.site.host),
            body,
        )
    }

    fn post(&self, route: &str, request: Value) -> (u16, String) {
        self.send("POST", &format!("api/{route}"), &request.to_string())
    }

    #[track_caller]
    pub fn ask(&self, route: &str, request: Value) -> Value {
        let (status, body) = self.post(route, request);
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }
}

fn night() -> Site {
    let site = Site::new(SECRETS);
    start(&site, "play", ["person", "person"]);
    site
}

fn first_choice(game: &Value) -> Value {
    json!({ "room": "play", "step": game["step"], "action": { "reply": { "choice": { "choice": 0 } } } })
}

#[test]
fn each_device_is_sent_its_own_secrets_and_none_of_the_others() {
    let site = night();
    let guests = [0, 1].map(|seat| Guest::seated(&site, seat));
    let mut heard = [String::new(), String::new()];
    for turn in [0, 1, 0, 1] {
        let answer = guests[turn].ask("act", first_choice(&guests[turn].ask("game", json!({}))));
        heard[turn] += &answer.to_string();
        for (guest, heard) in guests.iter().zip(&mut heard) {
            // What a guest says of his room, key or eyes counts for nothing.
            let request =
                json!({ "room": "table", "key": null, "peek": turn, "query": { "story": { "end": 99 } } });
            heard.extend(
                ["lobby", "game", "query"].map(|route| guest.ask(route, request.clone()).to_string()),
            );
        }
    }
    for (heard, [own, other]) in heard.iter().zip([["Red", "Blue"], ["Blue", "Red"]]) {
        for secret in ["Orders for", "Lurkers of", "The password is Owl of", "Fox of"] {
            assert!(heard.contains(&format!("{secret} {own}")), "{secret} {own}");
            assert!(!heard.contains(&format!("{secret} {other}")), "{secret} {other}");
        }
    }
}

#[test]
fn a_late_repeated_or_out_of_turn_answer_changes_nothing() {
    let site = night();
    let [red, blue] = [0, 1].map(|seat| Guest::seated(&site, seat));
    let first = red.ask("game", json!({}));
    assert_eq!(blue.post("act", first_choice(&first)), (422, "That is for another player to answer.".into()));
    assert_eq!(site.post("act", first_choice(&first)).0, 409, "the shared screen has no seat left");
    assert_eq!(red.ask("game", json!({})), first);

    let second = red.ask("act", first_choice(&first));
    assert_eq!([&second["question"], &second["waiting_for"]], [&Value::Null, &json!(1)]);
    let undo = json!({ "step": second["step"], "action": "undo" });
    let refusals = [
        red.post("act", first_choice(&first)),
        blue.post("act", first_choice(&first)),
        red.post("act", first_choice(&second)),
        blue.post("act", undo.clone()),
    ];
    assert_eq!(refusals.map(|(status, _)| status), [409, 409, 422, 422]);
    assert_eq!(red.ask("game", json!({})), second);
    assert_eq!(red.ask("act", undo)["question"], first["question"]);
}

#[test]
fn a_link_gives_only_the_game_and_only_until_its_seat_is_freed() {
    let site = night();
    let blue = Guest::invited(&site, 1);
    assert_eq!(blue.post("game", json!({})).0, 409, "nothing is shown until the seat is seen to be taken");
    blue.ask("join", json!({}));
    let request = json!({ "room": "play", "seat": 0, "texts": {}, "number": 1, "token": "" });
    for route in
        ["files", "save", "keep", "start", "prepare", "sit", "invite", "vacate", "discard", "addresses"]
    {
        assert_eq!(blue.post(route, request.clone()).0, 403, "{route}");
    }
    let (status, page) = blue.send("GET", "seat", "");
    assert!(status == 200 && page.contains("game/guest.js") && !page.contains("main.js"), "{page}");
    assert_eq!(site.post("invite", json!({ "room": "play", "seat": 1 })).0, 409);
    assert_eq!(site.post("invite", json!({ "room": "play", "seat": 2 })).0, 422);

    site.ask("vacate", json!({ "room": "play", "seat": 1 }));
    assert_eq!([blue.post("game", json!({})).0, blue.send("GET", "seat", "").0], [403, 403]);
    assert_ne!(Guest::invited(&site, 1).token, blue.token);
}

#[test]
fn a_shared_screen_covers_secrets_and_keeps_to_the_seats_that_have_no_device() {
    let site = night();
    let shared = |peek: Option<u32>| site.ask("game", json!({ "room": "play", "peek": peek }));
    let eyes =
        |game: Value| (game["view"]["viewer"].clone(), game["secret"] == true, !game["question"].is_null());
    assert_eq!(eyes(shared(None)), (json!(0), true, true));
    assert_eq!(eyes(shared(Some(1))), (json!(1), true, false));

    let key = site.ask("sit", json!({ "room": "play", "seat": 0 }));
    assert_eq!(eyes(shared(Some(0))), (json!(1), true, false));
    assert_eq!(site.post("act", first_choice(&shared(None))).0, 422);
    assert_eq!(eyes(site.ask("game", json!({ "room": "play", "key": key }))), (json!(0), false, true));
}

#[test]
fn a_rematch_keeps_the_seats_only_if_it_is_asked_to() {
    let site = Site::example("en-garde-duel");
    start(&site, "play", ["person", "person"]);
    let guest = Guest::seated(&site, 1);
    let again = |keep_seats| {
        let players = ["person", "person"];
        site.ask("start", json!({ "room": "play", "texts": {}, "players": players, "replace": true, "keep_seats": keep_seats }))
    };
    again(true);
    let seats = &guest.ask("game", json!({}))["view"]["seats"];
    assert_eq!([0, 1].map(|seat| named(&seats[seat]["piles"], "hand")["cards"] != json!([])), [false, true]);
    again(false);
    assert_eq!(guest.post("game", json!({})).0, 403);
}

#[test]
fn a_page_that_is_waiting_is_answered_with_the_next_change() {
    let site = Site::example("en-garde-duel");
    let game = start(&site, "play", ["person", "general"]);
    let seen = site.ask("watch", json!({ "room": "play", "seen": null }));
    let body = json!({ "room": "play", "seen": seen }).to_string();
    let (token, host, length) = (&site.token, &site.host, body.len());
    let mut waiting = site.connect(&format!(
        "POST /{token}/api/watch HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{body}"
    ));
    // An answer that changes nothing is no news.
    site.ask("game", json!({ "room": "play" }));
    let step = &site.ask("act", hinted(&game))["step"];
    let mut answer = String::new();
    waiting.read_to_string(&mut answer).unwrap();
    assert!(answer.contains(&format!("\"step\":{step}")), "{answer}");
}
