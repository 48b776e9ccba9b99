use sabretache_ide::Position;
use serde_json::{Value, json};

use crate::{Site, named, texts};

const ARMIES: &str = r#"army "Red" {
  colour: red   # as ever
  command "Left" {
    2 "Foot"
    1 "Horse"   # the best
    2 "Foot" { quality: eager }
  }
}

army "Blue" { 1 "Foot" }

amend unit "Left Foot 2" { at: [10, 6] }
amend unit "Left Foot 3" { at: [20, 6] }
"#;

/// A game that is built on `base` alone, which is quick to compile.
const PLAIN: &str = "supplement \"plain\" from \"base\"\n";

/// A source, as some gestures leave it.
struct Desk {
    site: Site,
    text: String,
}

impl Desk {
    fn new(text: &str) -> Desk {
        Desk { site: Site::new(""), text: text.to_owned() }
    }

    #[track_caller]
    fn show(&self, route: &str) -> Value {
        self.site.ask(route, json!({ "texts": texts(&self.text) }))
    }

    /// Gives what it asks.
    #[track_caller]
    fn make(&mut self, gesture: Value) -> Value {
        let mut outcome =
            self.site.ask("form_gesture", json!({ "texts": texts(&self.text), "gesture": gesture }));
        let before = self.text.clone();
        for edit in outcome["edits"].as_array().unwrap().iter().rev() {
            let [from, to] = ["from", "to"]
                .map(|end| serde_json::from_value::<Position>(edit[end].clone()).unwrap().byte_in(&before));
            self.text.replace_range(from..to, edit["text"].as_str().unwrap());
        }
        outcome["asks"].take()
    }

    /// Holds a gesture to just these changes.
    #[track_caller]
    fn expect(&mut self, gesture: Value, changes: &[(&str, &str)]) {
        let wanted = changes.iter().fold(self.text.clone(), |text, (old, new)| {
            assert!(text.contains(old), "{old} is not in {text}");
            text.replace(old, new)
        });
        self.make(gesture);
        assert_eq!(self.text, wanted);
    }

    #[track_caller]
    fn refusal(&self, gesture: Value) -> String {
        let (status, message) =
            self.site.post("form_gesture", json!({ "texts": texts(&self.text), "gesture": gesture }));
        assert!([409, 422].contains(&status), "{status} {message}");
        message
    }
}

#[track_caller]
fn keyed<'a>(controls: &'a Value, key: &str) -> &'a Value {
    controls
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["key"] == key)
        .unwrap_or_else(|| panic!("no {key} in {controls}"))
}

fn set(of: &Value, key: &str, value: Value) -> Value {
    json!({ "do": "set", "target": of["target"], "key": key, "value": value })
}

fn turn(name: &str, on: bool) -> Value {
    json!({ "do": "switch", "name": name, "on": on, "answers": {} })
}

#[test]
fn what_names_a_counted_unit_follows_it() {
    let mut desk = Desk::new(ARMIES);
    let red = &desk.show("armies")["armies"][0];
    let (left, rows) = (&red["commands"][0], &red["commands"][0]["rows"]);
    desk.expect(json!({ "do": "rename", "target": left["target"], "name": "Van" }), &[("\"Left", "\"Van")]);
    // The second unit goes, so the third becomes the second.
    desk.expect(
        json!({ "do": "count", "target": rows[0]["target"], "by": -1 }),
        &[
            ("2 \"Foot\"\n", "1 \"Foot\"\n"),
            ("amend unit \"Van Foot 2\" { at: [10, 6] }\n", ""),
            ("Foot 3", "Foot 2"),
        ],
    );
    desk.expect(
        set(&rows[2], "troop", json!("Horse")),
        &[("2 \"Foot\" {", "2 \"Horse\" {"), ("Foot 2", "Horse 2")],
    );
    desk.expect(
        json!({ "do": "rename", "target": red["target"], "name": "Crown" }),
        &[("\"Red\"", "\"Crown\"")],
    );
    desk.make(json!({ "do": "delete", "target": left["target"] }));
    assert_eq!(desk.text, "army \"Crown\" {\n  colour: red   # as ever\n}\n\narmy \"Blue\" { 1 \"Foot\" }\n");
}

#[test]
fn more_units_do_not_share_a_place_and_an_ally_outlasts_a_new_name() {
    let placed = "  1 \"Foot\" { quality: eager, at: [9, 9] }\n";
    let mut desk = Desk::new(&format!("army \"Red\" {{\n{placed}}}\n\narmy \"Blue\" {{ 1 \"Foot\" }}\n"));
    let red = desk.show("armies")["armies"][0].take();
    let more = json!({ "do": "count", "target": red["rows"][0]["target"], "by": 1 });
    desk.expect(more.clone(), &[("9] }\n", "9] }\n  1 \"Foot\" { quality: eager }\n")]);
    desk.expect(more, &[("1 \"Foot\" { quality: eager }", "2 \"Foot\" { quality: eager }")]);
    let ally = "\"Foot\" }\n\narmy \"New Army\" {\n  side: \"Red\"\n}\n";
    desk.expect(json!({ "do": "add_army", "ally": red["target"] }), &[("\"Foot\" }\n", ally)]);
    desk.expect(json!({ "do": "rename", "target": red["target"], "name": "Crown" }), &[("Red", "Crown")]);
}

#[test]
fn an_authors_own_troops_qualities_and_keys_are_offered() {
    let own = "troop \"Camels\" from \"Horse\"\nbattle_quality \"Zealous\" { die: d12 }\nproperty thirst: 0..5 = 1 per troop\n";
    let mut desk = Desk::new(&format!(
        "{own}army \"Red\" {{ 2 \"Foot\" }}\narmy \"Blue\" {{ unit \"Guard\" from \"Foot\" }}\n"
    ));
    let armies = desk.show("armies")["armies"].take();
    let (red, row, guard) = (&armies[0], &armies[0]["rows"][0], &armies[1]["rows"][0]);
    assert_eq!(keyed(&row["controls"], "troop")["choices"][0]["value"], "Camels");
    assert_eq!(
        [&keyed(&guard["controls"], "troop")["value"], &keyed(&row["controls"], "quality")["blank"]],
        ["Foot", "Rolled"]
    );
    desk.expect(set(row, "quality", json!("Zealous")), &[("2 \"Foot\"", "2 \"Foot\" { quality: zealous }")]);
    desk.expect(set(row, "thirst", json!(3)), &[("zealous }", "zealous, thirst: 3 }")]);
    assert!(desk.refusal(set(row, "thirst", json!(6))).contains("at most 5"));
    desk.expect(
        set(&red["leader"], "quality", json!("Poor")),
        &[("3 } }", "3 }, leader \"Red Commander\" { quality: poor } }")],
    );
    desk.make(set(guard, "troop", json!("Camels")));
    let after =
        desk.site.ask("armies", json!({ "texts": texts(&desk.text), "open": row["target"] }))["armies"]
            .take();
    assert_eq!(after[0]["rows"][0]["more"]["controls"][0]["value"], 3.0);
    assert_eq!(keyed(&after[1]["rows"][0]["controls"], "troop")["value"], "Camels");
}

#[test]
fn what_is_still_named_is_not_deleted_and_nothing_is_aimed_at_what_has_gone() {
    let desk = Desk::new(&format!(
        "{PLAIN}seat \"A\"\nseat \"B\"\nvariant \"V\" {{ option who: seat }}\nswitch \"V\" {{ who: \"B\" }}\n"
    ));
    let mut target = desk.show("armies")["armies"][1]["target"].take();
    assert!(desk.refusal(json!({ "do": "delete", "target": target })).contains("the switch \"V\" ("));
    assert!(desk.refusal(json!({ "do": "rename", "target": target, "name": "a" })).contains("already"));
    for (key, value) in [("row", 7), ("index", 2), ("kind", 999)] {
        target[key] = json!(value);
        assert!(desk.refusal(json!({ "do": "delete", "target": target })).contains("no longer"));
    }
    let card = json!({ "index": 0, "argument": 9 });
    assert!(
        desk.refusal(json!({ "do": "deal", "deck": { "seat": 0 }, "card": card, "by": 1 }))
            .contains("no longer")
    );
}

#[test]
fn any_words_are_read_back_as_they_were_typed() {
    let mut desk =
        Desk::new(&format!("\u{feff}# 🎲\u{2028}\n{PLAIN}scenario \"S\" {{\n  turns: 2  # short\n}}\n"));
    let scenario = desk.show("scenario_form");
    desk.expect(
        set(&scenario, "text", json!("One.\n\nTwo.")),
        &[("short\n", "short\n  text: \"\"\"\n    One.\n\n    Two.\n    \"\"\"\n")],
    );
    for words in ["6\" {and} \\n # “so”", "\"\"\"\n}", "  hanging\n  twice\n", "a\n  b\n"] {
        desk.make(set(&scenario, "text", json!(words)));
        assert_eq!(keyed(&desk.show("scenario_form")["controls"], "text")["value"], words);
    }
}

#[test]
fn a_card_keeps_what_its_form_cannot_say() {
    let card =
        "card \"Rain\" {\n  text: \"Turn {1 + 1}.\"\n  emblem: \"rain\"\n  do { gain_chips(owner, 1) }\n}\n";
    let deck = "deck \"Sky\" { 2 \"Rain\", 1 \"Dress Line\", total: 3 }\n";
    let mut desk = Desk::new(&format!("{card}\n{deck}"));
    let rain = named(&desk.show("cards")["cards"], "Rain").clone();
    let effect = json!({ "to": "Move", "amount": "1/2", "whose": "unit.army == owner", "troops": "cavalry" });
    let line = "  adjustment { to: move, times: 1/2, when: unit.army == owner and unit is cavalry }\n";
    desk.expect(
        json!({ "do": "effect", "target": rain["target"], "effect": effect }),
        &[("1) }\n", &format!("1) }}\n{line}"))],
    );
    desk.expect(
        json!({ "do": "rename", "target": rain["target"], "name": "Mud" }),
        &[("\"Rain\"", "\"Mud\"")],
    );

    let form = desk.site.ask("cards", json!({ "texts": texts(&desk.text), "open": rain }))["form"].take();
    assert_eq!(form["effects"]["given"], json!([effect]));
    assert_eq!(keyed(&form["controls"], "text")["written"]["source"], "\"Turn {1 + 1}.\"");
    let source = form["more"]["source"].as_array().unwrap();
    assert_eq!(Vec::from_iter(source.iter().map(|it| &it["source"])), ["do { gain_chips(owner, 1) }"]);
    desk.make(json!({ "do": "delete", "target": rain["target"] }));
    assert_eq!(desk.text, "deck \"Sky\" { 1 \"Dress Line\", total: 1 }\n");
}

#[test]
fn only_a_face_that_has_changed_is_drawn_again_and_one_that_overflows_says_so() {
    let mut desk = Desk::new(&format!("{PLAIN}card \"Rain\" {{ text: \"Wet.\" }}\ncard \"Sun\"\n"));
    let before = desk.show("cards")["cards"].take();
    desk.make(set(named(&before, "Rain"), "text", json!("Very wet. ".repeat(150))));
    let known = ["Rain", "Sun"].map(|name| &named(&before, name)["face"]["key"]);
    let after = desk.site.ask("cards", json!({ "texts": texts(&desk.text), "known": known }))["cards"].take();
    assert!(named(&after, "Sun")["face"]["svg"].is_null());
    assert!(named(&after, "Rain")["face"]["warnings"][0].as_str().unwrap().contains("Rain"));
}

#[test]
fn a_card_from_a_package_is_drawn_in_its_look() {
    let package = include_str!("../../../../tests/frozen/packages/pikes.bundle.json");
    let scenario = "use \"pikes\"\ndeck \"Sky\" { 1 \"Rain\" }";
    let site = Site::with(&[("battle/scenario.sabre", scenario), ("battle/pikes.bundle.json", package)]);
    let cards = site.ask("cards", json!({ "texts": {} }))["cards"].take();
    let svg = named(&cards, "Rain")["face"]["svg"].as_str().unwrap();
    assert!(svg.contains("<image") && svg.contains("#fdf0d5"));
}

#[test]
fn a_card_more_and_a_card_fewer_leave_a_deck_as_it_was() {
    let armies = "army \"Red\" { deck: \"Standard\", 1 \"Foot\" }\narmy \"Blue\" {\n  1 \"Foot\"\n}\n";
    let cases = [
        ("Red", "deck: \"Standard\"", "deck from \"Standard\" { +1 \"Dress Line\" }"),
        ("Blue", "\"Foot\"\n}", "\"Foot\"\n  deck { +1 \"Dress Line\" }\n}"),
    ];
    let mut desk = Desk::new(armies);
    let decks = desk.show("decks")["decks"].take();
    for (army, old, new) in cases {
        let deck = named(&decks, army);
        let deal = |by| json!({ "do": "deal", "deck": deck["id"], "card": named(&deck["lines"], "Dress Line")["card"], "by": by });
        desk.expect(deal(1), &[(old, new)]);
        desk.expect(deal(-1), &[(new, old)]);
    }

    let duel = "use \"en-garde\"\nseat \"A\"\nseat \"B\"\n";
    desk.text = duel.to_owned();
    let pile = named(&desk.show("decks")["decks"], "Draw pile").clone();
    let deal = |by| json!({ "do": "deal", "deck": pile["id"], "card": pile["lines"][0]["card"], "by": by });
    desk.make(deal(-1));
    assert!(desk.text.contains(&format!("\namend deck \"Fencing\" {{ -1 {}", pile["lines"][0]["name"])));
    desk.make(deal(1));
    assert_eq!(desk.text, duel);
}

#[test]
fn a_switch_is_written_in_the_layout_around_it_and_comes_back_as_it_was() {
    let head = format!(
        "{PLAIN}seat \"A\"\nseat \"B\"\nvariant \"V\" {{ option n: whole = 1 }}\nvariant \"W\" {{ option who: seat }}\n"
    );
    let cases = [
        (
            "scenario \"S\" {\n  turns: 2  # short\n}\n",
            "scenario \"S\" {\n  turns: 2  # short\n  switch \"V\"\n}\n",
        ),
        ("scenario \"S\" { turns: 2 }", "scenario \"S\" { turns: 2, switch \"V\" }"),
        ("scenario \"S\"", "scenario \"S\" { switch \"V\" }"),
        ("card \"C\"\n", "card \"C\"\n\nswitch \"V\"\n"),
        ("# Try it.\n# switch \"V\"\n", "# Try it.\nswitch \"V\"\n"),
        (
            "scenario \"S\" {\n  # switch \"V\" {\n  #   n: 3  # many\n  # }\n}",
            "scenario \"S\" {\n  switch \"V\" {\n    n: 3  # many\n  }\n}",
        ),
        (
            "## switch \"V\" { n: 2 }\n# switch \"V\" { n: 3 }\n",
            "switch \"V\" { n: 2 }\n# switch \"V\" { n: 3 }\n",
        ),
    ];
    let mut desk = Desk::new("");
    for (off, on) in cases {
        desk.text = format!("{head}{off}");
        desk.expect(turn("V", true), &[(off, on)]);
        desk.expect(turn("V", false), &[(on, off)]);
    }

    desk.text = head.clone();
    let asks = desk.make(turn("W", true));
    assert_eq!((&desk.text, &keyed(&asks, "who")["value"]), (&head, &Value::Null));
    desk.make(json!({ "do": "switch", "name": "W", "on": true, "answers": { "who": "B" } }));
    assert_eq!(desk.text, format!("{head}\nswitch \"W\" {{ who: \"B\" }}\n"));
    desk.expect(
        json!({ "do": "option", "name": "W", "copy": "W", "key": "who", "value": "A" }),
        &[("who: \"B\"", "who: \"A\"")],
    );
}

#[test]
fn each_game_is_offered_its_own_variants() {
    let names = ["One Third", "Dominoes", "Snow at Eylau", "Terms"];
    for (supplement, offered) in [
        ("core", [true, true, false, false]),
        ("field-of-battle", [true, true, true, false]),
        ("en-garde", [false, false, false, true]),
    ] {
        let switches = Desk::new(&format!("use \"{supplement}\"")).show("switches");
        assert_eq!(
            names.map(|name| switches.as_array().unwrap().iter().any(|it| it["name"] == name)),
            offered
        );
    }
}

#[test]
fn a_change_of_period_asks_what_is_to_stand_in_for_each_troop() {
    let text = "use \"horse-and-musket\" # ours\narmy \"Red\" { 1 \"Line Infantry\", 1 \"Light Infantry\", 1 \"Horse\" }\n\
        army \"Blue\" { 1 \"Foot\" }\namend unit \"Red Light Infantry 1\" { at: [9, 9] }\n";
    let mut desk = Desk::new(text);
    let asks = desk.make(json!({ "do": "period", "name": "ancients", "answers": {} }));
    assert_eq!(
        Vec::from_iter(asks.as_array().unwrap().iter().map(|it| &it["label"])),
        ["Line Infantry", "Light Infantry"]
    );
    let answers = json!({ "troop Line Infantry": "Warriors", "troop Light Infantry": "Warriors" });
    desk.expect(
        json!({ "do": "period", "name": "ancients", "answers": answers }),
        &[
            ("horse-and-musket", "ancients"),
            ("Light Infantry 1", "Warriors 2"),
            ("Line Infantry", "Warriors"),
            ("Light Infantry", "Warriors"),
        ],
    );
}
