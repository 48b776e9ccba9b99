//! Linked battles: `--carry`, and the aftermath that it writes.

use serde_json::{Value, json};

use crate::harness::{Folder, named, repository_file, utf16};

/// Nobody moves, and the one turn ends with just these losses.
const FIRST: &str = r#"
    scenario "First" { turns: 1 }
    army "Red" {
      chips: 9, quality: eager
      leader "Ney" { quality: poor }
      unit "Guards" { troop: "Foot" }
      unit "Pikes" { troop: "Foot" }
      unit "Levy" { troop: "Foot", at: [10, 2] }
      unit "Lancers" { troop: "Horse" }
    }
    army "Blue" { chips: 9, quality: ready, leader "Hill" { quality: skilled }, unit "Guards" { troop: "Foot" } }
    on turn_end {
      hit("Red".unit("Guards"), 3)
      hit("Lancers", 4)
      hit("Pikes", 12)
      rout("Levy")
      lose_leader("Hill")
    }
"#;

/// It has no Lancers, and some new Recruits.
const SECOND: &str = r#"
    scenario "Second" { turns: 1 }
    army "Red" {
      leader "Ney"
      unit "Guards" { troop: "Foot" }
      unit "Pikes" { troop: "Foot" }
      unit "Levy" { troop: "Foot" }
      unit "Recruits" { troop: "Foot", quality: vacillating }
    }
    army "Blue" { leader "Hill", unit "Guards" { troop: "Foot" } }
"#;

const RUN: &str = "--seed 1 --bot idle --dice d20=5,5";

fn after_the_first() -> Folder {
    let folder = Folder::new().file("first.sabre", FIRST).file("second.sabre", SECOND);
    folder.sabre(&format!("run first {RUN} --carry war.sabre")).succeeds().says("--with war.sabre");
    folder
}

/// Each of the first army's units that takes the field, with its stands and quality.
fn fielded(folder: &Folder, scenario: &str) -> Value {
    let armies = folder.json(&format!("muster {scenario} --with war.sabre"));
    let units = armies["armies"][0]["units"].as_array().unwrap().iter();
    units.map(|it| json!([it["name"], it["stands"], it["full_stands"], it["quality"]])).collect()
}

#[test]
fn the_file_tells_fled_from_destroyed_and_is_tidy() {
    let folder = after_the_first();
    let expected = r#"# What the battle left. Blue won, after 1 turn.
# Each unit can have stands, quality, destroyed and fled.
# Each leader can have quality and lost.
aftermath "First" {
  army "Red" {
    leader "Ney" { quality: poor }
    unit "Guards"  { troop: "Foot", stands: 3, quality: eager }
    unit "Pikes"   { troop: "Foot", stands: 0, quality: eager, destroyed: yes }
    unit "Levy"    { troop: "Foot", stands: 4, quality: eager, fled: yes }
    unit "Lancers" { troop: "Horse", stands: 2, quality: eager }
  }

  army "Blue" {
    leader "Hill" { quality: skilled, lost: yes }
    unit "Guards" { troop: "Foot", stands: 4, quality: ready }
  }
}
"#;
    assert_eq!(folder.read("war.sabre"), expected);
    folder.sabre("fmt --check war.sabre").succeeds();
    folder.sabre("check war.sabre --deny-warnings").succeeds();
}

#[test]
fn a_unit_sits_out_the_second_battle_and_fights_in_the_third() {
    let folder = after_the_first();
    let (guards, recruits) = (json!(["Guards", 3, 4, "Eager"]), json!(["Recruits", 4, 4, "Vacillating"]));
    assert_eq!(fielded(&folder, "second"), json!([guards, recruits]));
    let second = folder.sabre(&format!("run second {RUN} --with war.sabre --carry war.sabre")).succeeds();
    second.says("note[sits-out]: This battle is fought without \"Lancers\".");

    assert_eq!(fielded(&folder, "first"), json!([guards, ["Lancers", 2, 4, "Eager"]]));
    assert_eq!(fielded(&folder, "second"), json!([guards, recruits]));
    assert!(folder.read("war.sabre").contains("stands: 4, quality: eager, fled: yes"));
    folder.sabre("fmt --check war.sabre").succeeds();
}

#[test]
fn every_command_takes_it_and_the_rosters_show_what_is_left() {
    let folder = after_the_first();
    for command in
        ["check --deny-warnings", "build", "decks", "simulate --games 2", "odds --chips Red", "diff"]
    {
        let (command, flags) = command.split_once(' ').unwrap_or((command, ""));
        folder.sabre(&format!("{command} second {flags} --with war.sabre")).succeeds();
    }
    let with_source = folder.json("muster second --with war.sabre");
    std::fs::remove_file(folder.path("war.sabre")).unwrap();
    assert_eq!(folder.json("muster build/second.bundle.json"), with_source);
    folder.sabre(&format!("run build/second.bundle.json {RUN} --carry war.sabre")).succeeds();
    assert!(folder.read("war.sabre").contains("\"Lancers\""));

    folder.sabre("print second --with war.sabre --sheets rosters -o a.pdf").succeeds();
    let text = crate::print::text_of(&folder, "a.pdf");
    assert!(text.contains("Recruits") && !text.contains("Pikes") && !text.contains("Levy"), "{text}");
}

#[test]
fn one_that_is_written_by_hand_needs_only_the_losses() {
    let by_hand =
        "aftermath “First” {\r\n  army “Red” { unit “guards” { stands: 1 }, unit Pikes { fled: yes } }\r\n}";
    let folder = Folder::new().file("second.sabre", SECOND).file("war.sabre", utf16(by_hand));
    let left =
        |folder| Vec::from_iter(fielded(folder, "second").as_array().unwrap().iter().map(|it| it[1].clone()));
    assert_eq!(left(&folder), [1, 4, 4]);
    folder.sabre(&format!("run second {RUN} --with war.sabre --carry war.sabre")).succeeds();
    assert_eq!(left(&folder), [1, 4, 4]);
}

#[test]
fn the_muster_writes_one_to_fill_in_with_the_qualities_that_were_rolled() {
    let folder = Folder::new().file("second.sabre", SECOND);
    let rolled = folder.json("muster second --muster 5 --carry war.sabre");
    let qualities = |armies: &Value| {
        Vec::from_iter(
            armies["armies"][0]["units"].as_array().unwrap().iter().map(|it| it["quality"].clone()),
        )
    };
    assert_ne!(qualities(&rolled), qualities(&folder.json("muster second --muster 6")));
    assert_eq!(qualities(&rolled), qualities(&folder.json("muster second --muster 6 --with war.sabre")));
}

#[test]
fn a_later_files_line_takes_the_place_of_an_earlier_ones() {
    let folder =
        after_the_first().file("b.sabre", r#"aftermath { army "Red" { unit "Levy" { stands: 2 } } }"#);
    let armies = folder.json("muster second --with war.sabre --with b.sabre");
    let stands = |name| &named(&armies["armies"][0]["units"], name)["stands"];
    assert_eq!([stands("Levy"), stands("Guards")], [2, 3]);
}

#[test]
fn it_never_takes_the_place_of_anything_but_an_aftermath() {
    let folder = after_the_first();
    folder.write("rules.sabre", folder.read("war.sabre") + "replace rule phase_pool = 24\n");
    folder.write("folder/x", "");
    let before = folder.files();
    for (file, code) in
        [("second.sabre", "already-exists"), ("rules.sabre", "already-exists"), ("folder", "unwritable-file")]
    {
        for command in ["run", "play", "muster"] {
            let run =
                folder.sabre(&format!("{command} second --with rules.sabre --carry {file}")).fails(code);
            assert_eq!(run.stdout, "", "it is refused before the battle");
        }
    }
    assert!(folder.files() == before);
}

#[test]
fn a_game_that_is_not_finished_leaves_nothing_until_it_is() {
    let folder = after_the_first();
    let before = folder.read("war.sabre");
    let run =
        folder.sabre_typing("play second --as Red --seed 1 --with war.sabre --carry war.sabre", "quit\n");
    run.succeeds().says("nothing is written").says("sabre play second.save.json --carry war.sabre");
    folder.write("fault.sabre", "on turn_end when listening { say \"{[1][turn_number + 1]}\" }");
    folder.sabre(&format!("run second {RUN} --with fault.sabre --carry war.sabre")).exits(1);
    assert_eq!(folder.read("war.sabre"), before);

    folder.sabre_typing("play second.save.json --carry next.sabre", &"best\n".repeat(2000)).succeeds();
    let next = folder.read("next.sabre");
    assert!(next.contains("aftermath \"Second\"") && next.contains("\"Lancers\""), "{next}");
}

#[test]
fn it_is_written_though_nobody_reads_the_story() {
    let folder = Folder::new();
    let mut child = folder.command("run zinna-1759 --seed 1 --carry war.sabre").spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success() && folder.path("war.sabre").exists());
}

const AWKWARD: &str = r#"
    words mood = glad or "very sad"
    record tile { high: whole, name: text }
    card "Orders" (who: unit) { text: "Go." }
    scenario "The \"Big\" {{One}}\nunit" {
      turns: 1, measure: MEASURE
      objective "Mill" { at: [30, 20], size: [2, 2] }
    }
    army "Red \\ }} # x" {
      chips: 5
      command "A" { leader "Brigadier" { quality: poor }, unit "“The {{Buffs}}” 6\"" { troop: "Foot" } }
      command "B" { leader "Brigadier" { quality: skilled }, unit "Guards" { troop: "Foot" } }
    }
    army "Blue" { chips: 5, unit "Guards" { troop: "Foot" } }
    amend track held_by { lasting: yes }
    track note: text { lasting: yes }
    track debt: number per army { lasting: yes }
    track gap: list of length { lasting: yes }
    track camps: list of point { lasting: yes }
    track "odd one 2": list of die { lasting: yes }
    track mood: mood per command { lasting: yes }
    track tiles: list of tile { lasting: yes }
    track rival: unit per unit { lasting: yes }
    track kept: list of card { lasting: yes }
    track ground: class { lasting: yes }
    track proud: yes or no = yes per leader { lasting: yes }
    rule first_unit: unit = armies[1].units[1]
"#;

#[test]
fn every_name_and_value_reads_back_as_it_was() {
    let values = [
        ("note", r#""a \"b\" {{c}}\n\u{1b}""#),
        ("armies[1].debt", "-10/3"),
        ("gap", r#"[-1.5", 1" / 3, 7 cm]"#),
        ("camps", r#"[[1", 2 cm]]"#),
        ("odd_one_2", "[2d6-1, d4]"),
        ("armies[1].commands[2].mood", "\"very sad\""),
        ("tiles", r#"[tile(-2, "x")]"#),
        ("first_unit.rival", r#""Blue".unit("Guards")"#),
        (r#""Blue".unit("Guards").rival"#, "first_unit"),
        ("kept", r#"["Dress Line", "Orders"("“The {{Buffs}}” 6\"")]"#),
        ("ground", "IV"),
        ("armies[1].leaders[3].proud", "no"),
        ("\"Mill\".held_by", "armies[1]"),
    ];
    let steps =
        |step: fn(&str, &str) -> String| String::from_iter(values.map(|(track, value)| step(track, value)));
    let first = format!(
        "{}on game_end {{\n{}}}",
        AWKWARD.replace("MEASURE", "inches"),
        steps(|a, b| format!("{a} = {b}\n"))
    );
    let test = steps(|a, b| format!("expect {a} == {b}\n")) + "expect armies[1].leaders[2].proud\n";
    let second =
        format!("use \"war.sabre\"\n{}test \"Same\" {{ do {{\n{test}}} }}", AWKWARD.replace("MEASURE", "cm"));
    let folder = Folder::new().file("first.sabre", first).file("second.sabre", second);
    folder.sabre(&format!("run first {RUN} --carry war.sabre")).succeeds();
    folder.sabre("fmt --check war.sabre").succeeds();
    folder.sabre("test second").passes(1);
}

#[test]
fn what_one_battle_has_no_use_for_is_there_for_the_next() {
    let rules = "track rival: unit per unit { lasting: yes }\non turn_end { \"Levy\".rival = \"Lancers\" }";
    let will = "--switch 'National Will { home: Red, map_square: \"C7\" }'";
    let folder =
        after_the_first().file("rules.sabre", rules).file("track.sabre", rules.lines().next().unwrap());
    folder
        .sabre(&format!("run first {RUN} --dice d6=2 --with rules.sabre {will} --carry war.sabre"))
        .succeeds();
    let second =
        folder.sabre(&format!("run second {RUN} --with track.sabre --with war.sabre --carry war.sabre"));
    second.succeeds().says("`will` does not last in this battle").says("so `rival` is left out");
    let text = folder.read("war.sabre");
    for kept in ["will: 84", "fallen: [\"C7\"]", "rival: \"Lancers\""] {
        assert!(text.contains(kept), "{kept}\n{text}");
    }
}

#[test]
fn a_game_of_cards_carries_only_what_is_marked() {
    let wins =
        "track wins = 0 per seat { lasting: yes }\non game_end { for seat in seats { seat.wins += 2 } }";
    let folder = Folder::new().file("wins.sabre", wins);
    folder.sabre("run en-garde-duel --carry war.sabre").fails("nothing-to-carry");
    folder.sabre("run en-garde-duel --seed 1 --with wins.sabre --carry war.sabre").succeeds();
    folder
        .sabre("run en-garde-duel --seed 1 --with wins.sabre --with war.sabre --carry war.sabre")
        .succeeds();
    assert_eq!(folder.read("war.sabre").matches("wins: 4").count(), 2);
}

#[test]
fn a_bundle_from_before_linked_battles_says_so() {
    let folder = after_the_first().file("old.json", repository_file("tests/frozen/ford.bundle.json"));
    folder.sabre("run old.json --carry war.sabre").fails("nothing-to-carry").says("older");
    folder.sabre("run old.json --with war.sabre").fails("wrong-game").says("older");
}

#[test]
fn an_author_may_have_used_any_of_its_names() {
    let source = r#"
        kind aftermath { text: "What follows." }
        property gloom: whole per aftermath
        aftermath "Plague" { gloom: 3 }
        track fled: whole = 7 per unit
        track carried_over: text = "x" per army
        event recovery(army: army)
        on recovery(army) { army.chips = 1 }
        rule rejoin = 2
        rule concede = 3
        test "Mine" {
          do {
            raise recovery("Red")
            expect "Plague".gloom + "Red Guns".fled + "Red".chips + rejoin + concede == 16
          }
        }"#;
    Folder::of(source).sabre("test a.sabre").passes(1);
}

#[test]
fn the_example_plays_through_as_its_comment_says() {
    let folder = Folder::new();
    folder.sabre("new . --from salt-road").succeeds();
    let first = folder.read("scenario.sabre");
    let lines = Vec::from_iter(first.lines().filter_map(|line| line.strip_prefix("#   sabre ")));
    assert_eq!(lines.len(), 3);
    let mut wins = 0;
    for line in lines {
        let run = folder.sabre(&format!("{line} --seed 1 --format json")).succeeds();
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
        wins += usize::from(run.json_lines().last().unwrap()["winner"] == "Margrave");
    }
    let text = folder.read("war.sabre");
    assert!(text.contains(&format!("army \"Margrave\" {{\n    battles_won: {wins}\n")), "{text}");
    assert_eq!(text.matches("    unit \"").count(), 2 * 9);
}
