//! What the commands make of units and terrain that rules make.

use crate::harness::Folder;

const ARMIES: &str = r#"
scenario "Levy" { size: [48, 36], turns: 1 }
army "Red" { edge: south, chips: 9, 2 "Foot" }
army "Blue" { edge: north, chips: 9, 2 "Foot" }
"#;

fn with(rules: &str) -> Folder {
    Folder::of(format!("{ARMIES}{rules}"))
}

#[test]
fn what_is_made_at_the_muster_is_on_the_rosters_and_the_map() {
    let folder = with(
        r#"terrain "Old Bridge" { kind: bridge, at: [24, 18], size: [2, 4] }
        on recruiting(army) { make(unit, name: "{army} Yeomanry", troop: "Horse", army: army) }
        on setup {
          remove_terrain("Old Bridge")
          make(terrain, name: "New Redoubt", kind: wall, at: [10, 18], size: [8, 2])
        }"#,
    );
    folder.sabre("muster a.sabre").succeeds().prints("Blue Yeomanry");
    assert!(crate::print::printed(&folder, "a.sabre --sheets rosters --army Red").contains("Yeomanry"));
    let map = crate::print::printed(&folder, "a.sabre --sheets map");
    assert!(map.contains("Yeomanry") && map.contains("New Redoubt") && !map.contains("Old Bridge"), "{map}");
    folder.sabre("build a.sabre").succeeds();
    folder.sabre("muster build/a.bundle.json").succeeds().prints("Blue Yeomanry");
    folder.sabre("simulate a.sabre --games 4").succeeds();
}

#[test]
fn the_odds_count_what_is_made() {
    let folder = with(
        r#"rule raised: whole {
          repeat roll(d3) + 16 { make(unit, troop: "Foot", army: "Red", quality: ready, stands: roll(d1)) }
          return sum([unit.stands for unit in "Red".units])
        }"#,
    );
    let odds = folder.json("odds a.sabre --of raised");
    let outcomes = odds["outcomes"].as_array().unwrap();
    // Two units of four stands, and 17 to 19 of one.
    assert_eq!(Vec::from_iter(outcomes.iter().map(|it| it["value"].as_i64().unwrap())), [25, 26, 27]);
    assert!(outcomes.iter().all(|it| (it["chance"].as_f64().unwrap() - 1.0 / 3.0).abs() < 1e-9), "{odds}");
}

#[test]
fn making_without_end_meets_a_limit() {
    with(r#"on recruiting(army) { while yes { make(unit, troop: "Foot", army: army) } }"#)
        .sabre("muster a.sabre")
        .fails("limit")
        .says("at most 5,000 units");
    with("on deploying { while yes { make(terrain, kind: field, at: [1, 1], size: [1, 1]) } }")
        .sabre("run a.sabre")
        .fails("limit")
        .says("at most 5,000 pieces of terrain");
}

#[test]
fn an_authors_own_make_keeps_its_meaning() {
    let rules = "rule make(n: whole): whole = n + 1\nevent unit_made\ntrack recruiting: whole = 2\n\
        test \"His own\" { do { expect make(recruiting) == 3 } }";
    with(rules).sabre("test a.sabre").passes(1);
}
