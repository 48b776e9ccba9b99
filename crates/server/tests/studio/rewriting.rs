use serde_json::json;

use crate::{BATTLE, Site, named, texts};

#[test]
fn a_tick_writes_a_switch_in_the_layout_around_it_and_another_takes_it_out() {
    let site = Site::new("");
    let cases = [
        (
            "scenario \"S\" {\n  turns: 2  # short\n}\n",
            "scenario \"S\" {\n  turns: 2  # short\n  switch \"One Third\"\n}\n",
        ),
        ("scenario \"S\" { turns: 2 }", "scenario \"S\" { turns: 2, switch \"One Third\" }"),
        ("scenario \"S\" { }", "scenario \"S\" { switch \"One Third\" }"),
        ("scenario \"S\" {\n  # none\n}", "scenario \"S\" {\n  # none\n  switch \"One Third\"\n}"),
        ("card \"A\"\n", "card \"A\"\n\nswitch \"One Third\"\n"),
    ];
    for (off, on) in cases {
        assert_eq!(site.edited(off, "switch", json!({ "name": "One Third", "on": true })), on);
        assert_eq!(site.edited(on, "switch", json!({ "name": "One Third", "on": false })), off);
    }
}

#[test]
fn a_switch_that_must_name_an_army_is_given_one() {
    let site = Site::new("");
    let on = site.edited(BATTLE, "switch", json!({ "name": "Surprise Attack", "on": true }));
    assert!(on.contains("  switch \"Surprise Attack\" { defender: \"Red\" }\n"));
    let preview = site.ask("preview", json!({ "texts": texts(&on), "panel": "switches" }));
    assert_eq!(
        ["Surprise Attack", "One Third"].map(|name| &named(&preview["switches"], name)["on"]),
        [true, false]
    );
    assert_eq!(preview["problems"], json!([]));
}

#[test]
fn a_drag_changes_the_key_that_put_the_thing_there() {
    let site = Site::new(BATTLE);
    let map = site.ask("preview", json!({ "texts": {}, "panel": "map" }))["map"].clone();
    let left =
        map["leaders"].as_array().unwrap().iter().position(|leader| leader["name"] == "Left Leader").unwrap();
    let cases = [
        ("area", 0, 0, "at: [10, 18]", "at: [12, 17.5]"),
        ("area", 1, 0, "[[30, 16], [40, 20]]", "[[32, 15.5], [42, 19.5]]"),
        ("unit", 0, 0, "at: [20, 4]", "at: [22, 3.5]"),
        ("unit", 0, -45, "at: [20, 4]", "at: [22, 3.5], facing: north_west"),
        ("leader", left, 0, "at: [8, 6]", "at: [10, 5.5]"),
    ];
    for (sort, index, turn, old, new) in cases {
        let drag = json!({ "piece": { "sort": sort, "index": index }, "by": [2, -0.5], "turn": turn });
        assert_eq!(site.edited(BATTLE, "drag", drag), BATTLE.replace(old, new));
    }
    for (index, by) in [(0, [0.0, -5.0]), (0, [1e300, 0.0]), (99, [1.0, 1.0])] {
        assert_eq!(
            site.post(
                "drag",
                json!({ "texts": {}, "piece": { "sort": "unit", "index": index }, "by": by, "turn": 0 })
            )
            .0,
            422
        );
    }
}

#[test]
fn one_of_several_counted_units_is_amended_once_and_goes_where_it_was_dropped() {
    let site = Site::new("");
    let north = |text: &str| {
        let map = &site.ask("preview", json!({ "texts": texts(text), "panel": "map" }))["map"];
        named(&map["units"], "Left Line Infantry 2")["corners"][0][1].as_f64().unwrap()
    };
    let drag = json!({ "piece": { "sort": "unit", "index": 2 }, "by": [0, 3], "turn": 0 });
    let twice = site.edited(&site.edited(BATTLE, "drag", drag.clone()), "drag", drag);
    assert_eq!(twice.strip_prefix(BATTLE).unwrap().matches("amend unit \"Left Line Infantry 2\"").count(), 1);
    assert_eq!(north(&twice), north(BATTLE) + 6.0);
}

#[test]
fn a_pasted_line_end_that_the_page_does_not_count_moves_no_edit_and_no_fault() {
    let site = Site::new("");
    for pasted in ["\u{feff}", "# a\u{b}", "# 🎲\u{2028}\u{2029}"] {
        let text = format!("{pasted}scenario \"S\" {{ turns: 2 }}\n# the end, a long line of comment\n");
        let on = site.edited(&text, "switch", json!({ "name": "One Third", "on": true }));
        assert_eq!(on, text.replace("2 }", "2, switch \"One Third\" }"));
        let problems = site.ask("check", json!({ "texts": texts(&format!("{pasted}crad \"A\"")) }));
        assert_eq!(
            problems[0]["place"]["from"],
            json!({ "line": 0, "column": pasted.encode_utf16().count() })
        );
    }
}
