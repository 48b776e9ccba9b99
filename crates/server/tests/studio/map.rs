//! Line infantry is 5" wide, and is set out with gaps of half an inch.

use std::collections::BTreeMap;

use sabretache_ide::Position;
use serde_json::{Value, json};

use crate::{BATTLE, Site, named, texts};

/// Each unit's and leader's east, north and facing, by its id.
type Poses = BTreeMap<String, [f64; 3]>;

impl Site {
    fn map(&self, text: &str) -> Value {
        self.ask("map", json!({ "texts": texts(text) }))
    }

    #[track_caller]
    fn after(&self, text: &str, gesture: Value) -> String {
        let outcome = self.ask("gesture", json!({ "texts": texts(text), "gesture": gesture }));
        let edit = &outcome["edits"][0];
        let [from, to] = ["from", "to"]
            .map(|end| serde_json::from_value::<Position>(edit[end].clone()).unwrap().byte_in(text));
        format!("{}{}{}", &text[..from], edit["text"].as_str().unwrap(), &text[to..])
    }

    #[track_caller]
    fn refusal(&self, text: &str, gesture: Value) -> String {
        let (status, body) = self.post("gesture", json!({ "texts": texts(text), "gesture": gesture }));
        assert_eq!(status, 422, "{body}");
        body
    }

    fn poses(&self, text: &str) -> Poses {
        let pose = |piece: &Value| {
            let pose = Some(&piece["pose"]).filter(|pose| !pose.is_null() && piece["sort"] != "command")?;
            let parts = [&pose["at"][0], &pose["at"][1], &pose["facing"]].map(|part| part.as_f64().unwrap());
            Some((piece["id"].as_str()?.to_owned(), parts))
        };
        self.map(text)["pieces"].as_array().unwrap().iter().filter_map(pose).collect()
    }

    /// The text after a unit or a leader is put somewhere, having made sure that it alone has moved.
    #[track_caller]
    fn with_only(&self, text: &str, id: &str, to: [f64; 3]) -> String {
        let (edited, mut wanted) = (self.after(text, place(id, to)), self.poses(text));
        wanted.insert(id.to_owned(), to);
        assert_near(&self.poses(&edited), &wanted, &edited);
        edited
    }
}

fn place(id: &str, [east, north, facing]: [f64; 3]) -> Value {
    json!({ "do": "place", "id": id, "pose": { "at": [east, north], "facing": facing as i32 } })
}

#[track_caller]
fn assert_near(found: &Poses, wanted: &Poses, text: &str) {
    assert_eq!(found.len(), wanted.len());
    for (id, pose) in wanted {
        let is_near = pose.iter().zip(found[id]).all(|(a, b)| (a - b).abs() < 0.02);
        assert!(is_near, "{id} is at {:?}, and not {pose:?}, in\n{text}", found[id]);
    }
}

#[test]
fn each_gesture_on_an_area_is_a_small_edit() {
    let (site, wood, brook) = (Site::new(""), "terrain//Wood", "terrain//Brook");
    let (corners, square) =
        (json!([[1, 2], [5, 2], [3, 6.5]]), json!({ "form": "box", "at": [12, 17.5], "size": [4, 4] }));
    let line = "  terrain \"Wood\" { kind: woods, at: [10, 18], size: [4, 4] }\n";
    let cases = [
        (json!({ "do": "shape", "id": wood, "shape": square }), "[10, 18]", "[12, 17.5]"),
        (
            json!({ "do": "shape", "id": wood, "shape": { "form": "outline", "points": corners } }),
            "at: [10, 18], size: [4, 4]",
            "outline: [[1, 2], [5, 2], [3, 6.5]]",
        ),
        (
            json!({ "do": "draw", "sort": "terrain", "kind": "road", "shape": { "form": "path", "points": corners } }),
            "20]] }\n",
            "20]] }\n  terrain \"Road 1\" { kind: road, path: [[1, 2], [5, 2], [3, 6.5]] }\n",
        ),
        (
            json!({ "do": "draw", "sort": "objective", "shape": square }),
            "20]] }\n",
            "20]] }\n  objective \"Objective 1\" { at: [12, 17.5], size: [4, 4] }\n",
        ),
        (json!({ "do": "set", "id": brook, "key": "width", "value": "2.5" }), "20]] }", "20]], width: 2.5 }"),
        (
            json!({ "do": "set", "id": wood, "key": "class", "value": "IV" }),
            "[4, 4] }",
            "[4, 4], class: IV }",
        ),
        (json!({ "do": "set", "id": wood, "key": "kind", "value": "" }), "kind: woods, ", ""),
        (json!({ "do": "delete", "id": wood }), line, ""),
        (json!({ "do": "table", "size": [60, 40] }), "[48, 36]", "[60, 40]"),
    ];
    for (gesture, old, new) in cases {
        assert_eq!(site.after(BATTLE, gesture), BATTLE.replace(old, new));
    }
    let on_top = BATTLE.replace(line, "").replace("20]] }\n", &format!("20]] }}\n{line}"));
    assert_eq!(site.after(BATTLE, json!({ "do": "raise", "id": wood })), on_top);
}

#[test]
fn a_name_is_changed_wherever_it_is_used_and_what_would_be_a_fault_is_refused() {
    let (site, text) = (Site::new(""), format!("{BATTLE}rule hides(unit: unit) = inside(unit, \"Wood\")\n"));
    let rename = |name| json!({ "do": "rename", "id": "terrain//Wood", "name": name });
    assert_eq!(site.after(&text, rename("Le \"Bois\"")), text.replace("\"Wood\"", r#""Le \"Bois\"""#));
    let refused = [
        (rename("Brook"), "Brook"),
        (json!({ "do": "delete", "id": "terrain//Wood" }), "scenario.sabre:16"),
        (json!({ "do": "delete", "id": "terrain//Marsh" }), "no longer"),
        (json!({ "do": "table", "size": [12, 36] }), "off the table"),
        (json!({ "do": "set", "id": "terrain//Brook", "key": "width", "value": "1, tags: x" }), "cannot be"),
        (place("unit/0/Guards", [1e300, 4.0, 0.0]), "must stay on the table"),
    ];
    for (gesture, words) in refused {
        let refusal = site.refusal(&text, gesture);
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_counted_unit_moves_alone_and_outlasts_changes_to_its_command() {
    let site = Site::new("");
    let text = BATTLE
        .replace("\"Blue\" { 1 \"Line Infantry\" }", "\"Blue\" { command \"Left\" { 2 \"Line Infantry\" } }");
    let moved = site.with_only(&text, "unit/0/Left Line Infantry 2", [11.0, 12.0, 45.0]);
    let parted = "    1 \"Line Infantry\" { at: [5.25, 6] }\n    1 \"Line Infantry\" { at: [11, 12], facing: north_east }\n";
    assert!(moved.contains(parted) && moved.contains("# the best") && !moved.contains("amend"), "{moved}");
    site.with_only(&moved, "unit/1/Left Line Infantry 1", [40.0, 30.0, 180.0]);

    let renamed = site.after(&moved, json!({ "do": "rename", "id": "command/0/Left", "name": "Van" }));
    assert_eq!(site.poses(&renamed)["unit/0/Van Line Infantry 2"], [11.0, 12.0, 45.0]);
    let lined_up = site.after(&moved, json!({ "do": "line_up", "id": "command/0/Left" }));
    assert!(lined_up.contains("    2 \"Line Infantry\"\n"), "{lined_up}");
}

#[test]
fn commands_that_share_an_edge_stay_put_under_a_house_rule_too() {
    let site = Site::new("");
    let text = "army \"Red\" { leader: \"Ney\", command \"A\" { 3 \"Foot\" }, command \"B\" { 2 \"Foot\" }, 1 \"Guns\" }\n\
                army \"Blue\" { 1 \"Foot\" }\n";
    let moved = site.with_only(text, "unit/0/A Foot 2", [30.0, 20.0, 0.0]);
    assert!(moved.contains("2 \"Foot\""), "a command's place is enough to hold it:\n{moved}");
    site.with_only(text, "leader/0/Ney", [3.0, 3.0, 0.0]);
    let stolen_march = format!("{text}on ready {{ for unit in \"Red\".units {{ advance(unit, 3\") }} }}\n");
    site.with_only(&stolen_march, "unit/0/A Foot 2", [30.0, 20.0, 0.0]);
}

#[test]
fn a_command_moves_and_turns_as_one_and_takes_nobody_s_place() {
    let (site, left) = (Site::new(""), "command/0/Left");
    let (before, moved) = (site.poses(BATTLE), site.after(BATTLE, place(left, [8.0, 10.0, 0.0])));
    let mut wanted = before.clone();
    wanted.iter_mut().filter(|(id, _)| id.contains("/Left ")).for_each(|(_, pose)| pose[1] += 4.0);
    assert_near(&site.poses(&moved), &wanted, &moved);
    assert!(moved.contains("at: [8, 10]\n    2 \"Line Infantry\""), "{moved}");

    let turned = site.poses(&site.after(BATTLE, place(left, [8.0, 12.0, 90.0])));
    assert_eq!(turned["unit/0/Left Line Infantry 1"], [8.0, 14.75, 90.0]);
    assert_eq!(turned["unit/0/Left Line Infantry 2"], [8.0, 9.25, 90.0]);

    let crowded = site.poses(&site.after(BATTLE, place("unit/0/Guards", [5.25, 6.5, 0.0])));
    assert_eq!(crowded["unit/0/Guards"], [5.25, 7.0, 0.0]);
    assert_eq!(crowded["unit/0/Left Line Infantry 1"], before["unit/0/Left Line Infantry 1"]);
}

#[test]
fn what_has_no_place_yet_can_be_given_one() {
    let site = Site::new("");
    let text = BATTLE.replace("at: [8, 6]", "arrives: on_call").replace("at: [10, 18]", "placed_by: \"Red\"");
    assert!(named(&site.map(&text)["pieces"], "Left")["pose"].is_null());
    let placed = site.after(&text, place("command/0/Left", [8.0, 6.0, 0.0]));
    assert_eq!(placed, text.replace("on_call\n", "on_call\n    at: [8, 6]\n"));
    let shape = json!({ "form": "box", "at": [10, 18], "size": [4, 4] });
    let placed = site.after(&text, json!({ "do": "shape", "id": "terrain//Wood", "shape": shape }));
    assert_eq!(placed, text.replace("placed_by: \"Red\"", "at: [10, 18]"));
}

#[test]
fn a_table_can_be_started_from_nothing_and_has_an_author_s_kinds_and_keys() {
    let site = Site::new("");
    let text = "terrain_kind \"lava flow\" { look: \"water\" }\nproperty heat: whole = 3 per terrain\n";
    assert_eq!(site.map(text)["has"], "nothing");
    assert_eq!(site.map("use \"en-garde\"\nseat \"A\"\nseat \"B\"")["has"], "seats");
    let blank = site.after(text, json!({ "do": "table", "size": [72, 48] }));
    let map = site.map(&blank);
    assert_eq!(named(&map["palette"]["kinds"], "lava flow")["form"], "path");
    assert!(map["chart"]["svg"].is_string());

    let shape = json!({ "form": "box", "at": [9, 9], "size": [2, 2] });
    let drawn =
        site.after(&blank, json!({ "do": "draw", "sort": "terrain", "kind": "lava flow", "shape": shape }));
    let settings = site.map(&drawn)["pieces"][0]["settings"].take();
    let heat = settings.as_array().unwrap().iter().find(|setting| setting["key"] == "heat").unwrap();
    assert_eq!((&heat["usual"], &heat["is_chief"]), (&json!("3"), &json!(true)));
}
