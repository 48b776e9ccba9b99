use serde_json::{Value, json};

use crate::harness::Folder;

/// Plans decide this game, and no blow is struck. Each side does best to keep its one command in reserve.
const WAITING: &str = r#"
track die: whole = 0
rule waits(army: army): yes or no = any([it.reserve == yes and it.command.army == army for it in intentions])
rule edge = 0
replace rule before_turn { die = roll(d6) + edge, end game }
replace rule winner = if (if waits("Red") then die >= (if waits("Blue") then 4 else 2) else die == 6) then "Red" else "Blue"
scenario "Waiting & <i>Seeing</i>" { turns: 2 }
army "Red" { chips: 5, command "The \"{{Left}}\"" { 1 "Horse" } }
army "Blue" { chips: 5, command "Red" { 1 "Foot" } }
plan "Old" { command: "Blue".command("Red"), engage: army("Red") }
"#;

/// The horse has only to ride over the bridge.
const RIVER: &str = r#"
scenario "River" {
  size: [60, 48], turns: 8
  terrain "River" { kind: river, class: V, path: [[0, 24], [60, 24]], width: 3 }
  terrain "Bridge" { kind: bridge, at: [40, 24], size: [4, 7] }
  zone "Exit" { at: [20, 42], size: [12, 12] }
  victory "Out" { army: "A", sudden: yes, when: any([inside(u, "Exit") for u in "A".units]) }
  victory "Held" { army: "B" }
}
army "A" { edge: south, command "C" { at: [20, 8], 2 "Horse" } }
army "B" { edge: north, command "D" { arrives: on_call, 1 "Foot" }, unit "Picket" { troop: "Foot", weapon: none, move: 0", at: [3, 3] } }
"#;

fn waiting() -> Folder {
    Folder::new().file("w.sabre", WAITING)
}

fn share(tally: &Value, side: &str) -> f64 {
    tally["wins"][side].as_f64().unwrap() / tally["games"].as_f64().unwrap()
}

#[test]
fn the_search_finds_each_sides_best_plan_and_writes_it_as_source_that_plays_the_same() {
    let folder = waiting();
    let found = folder.json("balance w.sabre --seed 1 --games 2000 --plans best.sabre");
    // Red wins on a 4, 5 or 6 if both wait, on a 6 if neither does, and on all but a 1 if it alone does.
    assert!((share(&found["best"], "Red") - 0.5).abs() < 0.1);
    assert!((share(&found["as_written"], "Red") - 1.0 / 6.0).abs() < 0.12);
    assert!((share(&found["sides"][1]["as_written"], "Red") - 5.0 / 6.0).abs() < 0.15);
    let source = folder.read("best.sabre");
    assert!(source.matches("reserve: yes").count() == 2 && source.contains("drop plan \"Old\""));

    let again = folder
        .json(&format!("simulate w.sabre --with best.sabre --seed {} --games 400", found["best"]["seed"]));
    assert_eq!((&again["games"], &again["wins"]), (&found["best"]["games"], &found["best"]["wins"]));
}

#[test]
fn the_result_is_the_same_for_any_number_of_jobs() {
    let run = |jobs| waiting().json(&format!("balance w.sabre --seed 2 --games 200 --jobs {jobs}"));
    assert_eq!(run(1), run(3));
}

#[test]
fn the_fairest_value_is_named_and_an_authors_words_stay_text() {
    let folder = waiting().file("both.sabre", "replace rule waits(army) = yes or previous(army)");
    let flags = "w.sabre --with both.sabre --seed 1 --games 1000 --vary edge=-2..2:2";
    assert_eq!(folder.json(&format!("balance {flags}"))["varied"]["fairest"], json!(0));
    folder.sabre(&format!("balance {flags} --muster 1 -o w.html")).succeeds();
    let page = folder.read("w.html");
    assert!(
        page.contains("The fairest value of edge is 0")
            && page.contains("the printed ones")
            && !page.contains("<i>")
    );
}

#[test]
fn a_key_an_option_and_a_count_of_units_can_each_be_varied() {
    let source = r#"
variant "Bar" { option low: whole, option high: whole, replace rule bar = high - low }
switch "Bar" { low: 1, high: 4 }
rule bar = 0
replace rule before_turn { end game }
replace rule winner = if "A".chips + count("A".units) + this_scenario.turns > bar + 7 then "A" else "B"
scenario "S" { turns: 3 }
army "A" { chips: 5, command "First" { 2 "Foot" } }
army "B" { 1 "Foot" }
"#;
    // As written it is 10 against 10, so one more on the left or one fewer on the right changes the winner.
    for vary in ["A.chips=5,6", "First.Foot=2,3", "turns=3,4", "Bar.low=1,2"] {
        let found = Folder::new()
            .file("s.sabre", source)
            .json(&format!("balance s.sabre --seed 1 --games 40 --vary {vary}"));
        let shares = [0, 1].map(|at| share(&found["varied"]["points"][at]["tally"], "A"));
        assert_eq!(shares, [0.0, 1.0], "{vary}");
    }
}

#[test]
fn what_cannot_be_varied_or_written_is_refused_before_any_game() {
    waiting()
        .sabre("balance w.sabre --seed 1 --vary egde=1..3")
        .fails("wrong-call")
        .says("Did you mean edge?");
    waiting().sabre("balance w.sabre --seed 1 --vary turns=0..3").exits(1).says("10");
    waiting().sabre("balance w.sabre --plans w.sabre").exits(2).says("which the scenario uses");
}

#[test]
fn a_game_that_faults_is_not_counted_and_can_be_had_again() {
    let folder =
        waiting().file("brittle.sabre", "on game_end when waits(\"Red\") { die = floor(die / (6 - die)) }");
    let run =
        folder.sabre("balance w.sabre --with brittle.sabre --seed 1 --games 200 --format json").exits(1);
    let (found, fault) = (run.json(), &run.json()["faults"][0]);
    assert!(found["faulted"].as_u64() > Some(0) && found["faulted"] == fault["games"]);
    folder.write("plans.sabre", fault["source"].as_str().unwrap());
    let again = format!(
        "run w.sabre --with brittle.sabre --with plans.sabre --seed {0} --muster {0}",
        fault["seeds"][0]
    );
    folder.sabre(&again).fails("division-by-nought");
}

#[test]
fn a_game_with_no_plans_is_measured_as_it_is() {
    let found = Folder::new().json("balance en-garde-duel --seed 1 --games 40");
    assert_eq!(
        (&found["best"]["games"], &found["sides"], &found["source"]),
        (&json!(40), &json!([]), &json!(""))
    );
}

#[test]
fn with_no_plan_written_the_general_finds_the_way_out_and_ignores_a_worthless_marker() {
    let marker = "objective \"Cairn\" { at: [10, 10], size: [4, 4], points: 0 }";
    let folder = Folder::new().file("river.sabre", RIVER).file("marker.sabre", marker);
    let [plain, marked] = ["", "--with marker.sabre"]
        .map(|with| folder.json(&format!("simulate river.sabre --games 20 --seed 1 {with}")));
    assert!(share(&plain, "A") >= 0.9);
    assert_eq!(plain["actions"], marked["actions"]);
}

#[test]
fn a_plan_that_cannot_be_carried_out_is_a_warning_at_its_line_and_a_muddled_one_an_error() {
    let with = |plan: &str| {
        Folder::new()
            .file("river.sabre", RIVER)
            .file("plan.sabre", plan)
            .sabre("check river.sabre --with plan.sabre --static")
    };
    assert!(!with("plan \"Go\" { command: \"C\", leave: \"Exit\" }").succeeds().stderr.contains("no-way"));
    with("drop terrain \"Bridge\"\nplan \"Go\" { command: \"C\", leave: \"Exit\" }")
        .succeeds()
        .says("no-way")
        .says("plan.sabre:2");
    with("plan \"Go\" { command: \"C\", leave: \"Exit\", hold: \"Bridge\" }").fails("muddled-plan");
    with("plan \"Go\" { leave: \"Exit\" }").fails("missing-key");
}

#[test]
fn plans_are_printed_for_their_own_army_alone() {
    let plan = "plan \"Go\" { command: \"C\", leave: \"Exit\", from_turn: 3 }";
    let folder = Folder::new().file("river.sabre", format!("{RIVER}{plan}"));
    let page = |army: &str| {
        folder.sabre(&format!("print river.sabre --army {army} --sheets briefings -o {army}.svg")).succeeds();
        folder.read(&format!("{army}.svg"))
    };
    assert!(page("A").contains("until turn 3") && !page("B").contains("until turn 3"));
}

#[test]
fn an_author_may_have_names_of_his_own_that_the_plans_use() {
    let source = r#"
kind plan { }
property cost: whole per plan
plan "Mine" { cost: 2 }
words task = dig or hold
kind remembered { }
remembered "Alamo" { }
rule attempt(a: whole, b: task): whole = a + 1
test "Mine" { do { expect attempt(plan("Mine").cost, hold) == 3 and count(every(remembered)) == 1 } }
"#;
    Folder::new().file("own.sabre", source).sabre("test own.sabre").passes(1);
}
