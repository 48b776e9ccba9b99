use serde_json::json;

use crate::{BATTLE, Site, named, texts};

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
