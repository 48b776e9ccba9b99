use serde_json::{Value, json};

use crate::{BATTLE, Site, named, texts};

#[test]
fn the_full_check_finds_what_only_a_game_shows() {
    let card = "card \"Slip\" { do { owner.units[9].loaded = no } }\namend every deck { +9 \"Slip\" }\n";
    let (site, request) = (Site::new(BATTLE), json!({ "texts": texts(&format!("{card}{BATTLE}")) }));
    assert_eq!(site.ask("check", request.clone()), json!([]));
    let problem = &site.ask("examine", request)["problems"][0];
    assert_eq!([&problem["code"], &problem["where"]], ["no-such-item", "scenario.sabre:1"]);
}

#[test]
fn every_test_in_the_folder_is_run_on_the_unsaved_texts() {
    let apart = "use \"scenario.sabre\"\ntest \"Apart\" { do { expect twice(2) == 4 } }\n";
    let site = Site::with(&[("battle/scenario.sabre", ""), ("battle/more.test.sabre", apart)]);
    let source = "rule twice(n: whole): whole = 2 * n\ntest \"Wrong\" {\n  do { expect twice(1) == 3 }\n}\n";
    let tests = site.ask("examine", json!({ "texts": texts(source) }))["tests"].take();
    assert_eq!(tests.as_array().unwrap().len(), 2, "{tests}");
    assert_eq!(named(&tests, "Apart")["failure"], Value::Null);
    assert_eq!(named(&tests, "Wrong")["failure"]["place"]["from"]["line"], 2);
}
