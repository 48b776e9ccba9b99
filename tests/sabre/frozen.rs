//! Files as the first release wrote or read them. They are never edited, and every release must open them whole.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::harness::{Folder, files_under, named, of_sort, repository, tests_in};

const BUNDLE: &str = "ford.bundle.json";

/// The CRC-32 of each frozen file. A new file adds a line, and no line is ever changed or removed.
const CHECKSUMS: &[(&str, u32)] = &[
    ("by-hand.save.json", 0xcb12_26f9),
    ("club/ford/scenario.sabre", 0xc95a_c437),
    ("club/ground.sabre", 0xe6f9_29a1),
    ("club/house.sabre", 0x6561_bc50),
    ("club/rules/pikes/rain.png", 0x1467_c14a),
    ("club/rules/pikes/supplement.sabre", 0x5537_eff3),
    ("club/sabre.toml", 0x9a4c_8c93),
    ("every-form-part.sabre", 0x5a4a_d59e),
    ("every-form.sabre", 0x8c63_53eb),
    ("ford.bundle.json", 0xd762_5a02),
    ("ford.journal", 0xaab2_bfa4),
    ("ford.save.json", 0xb384_cabc),
    ("house-rules/bang-the-drum.sabre", 0x3419_4cad),
    ("house-rules/deployment-cards.sabre", 0x7197_60e9),
    ("house-rules/follow-the-road.sabre", 0x634e_0beb),
    ("house-rules/heroic-uses.sabre", 0x16f9_1f9d),
    ("house-rules/hidden-guns.sabre", 0xed08_9832),
    ("house-rules/loser-pays.sabre", 0xa572_84c1),
    ("house-rules/national-will.sabre", 0x8e06_51d7),
    ("house-rules/sapping.sabre", 0x574f_f4c0),
    ("house-rules/turcomans.sabre", 0x7a48_b5fc),
    ("house-rules/turn-about.sabre", 0x03e6_a661),
    ("numbers/my-numbers.sabre", 0xa5e0_a64a),
    ("numbers/sabre.toml", 0x3126_b0bf),
    ("numbers/scenario.sabre", 0xf37d_b2d3),
    ("packages/pikes.bundle.json", 0x3fe8_9a4c),
    ("packages/versions.bundle.json", 0xa24a_7075),
    ("packages/versions.sabre", 0x36ca_b6fa),
    ("rare-fault.bundle.json", 0x0b4c_8bc2),
    ("same-pile.save.json", 0x1689_11da),
    ("stony-bridge.link", 0x272b_0dd6),
    ("table.save.json", 0x091e_9ca2),
];

#[test]
fn no_frozen_file_is_edited_removed_or_left_unrecorded() {
    let files = files_under(&repository("tests/frozen"));
    let found: BTreeMap<&str, u32> =
        files.iter().map(|(name, bytes)| (&**name, crc32fast::hash(bytes))).collect();
    assert_eq!(found, CHECKSUMS.iter().copied().collect());
}

/// They declare variants under names that have since been bundled.
#[test]
fn the_house_rules_that_were_written_for_it_still_pass_their_tests() {
    let files = files_under(&repository("tests/frozen/house-rules"));
    assert_eq!(files.len(), 10);
    for (name, bytes) in files {
        let folder = Folder::new().file(&name, &bytes);
        folder.sabre(&format!("check {name} --static")).succeeds();
        folder.sabre(&format!("test {name}")).passes(tests_in(&String::from_utf8_lossy(&bytes)));
    }
}

#[test]
fn the_file_of_numbers_still_applies() {
    let folder = Folder::new().copy("tests/frozen/numbers", ".");
    folder.sabre("check my-numbers.sabre --static").succeeds();
    let muster = folder.json("muster scenario.sabre");
    let stands = |unit| &named(&muster["armies"][0]["units"], unit)["stands"];
    assert_eq!([stands("Red Foot 1"), stands("Red Volunteer Cavalry 1")], [7, 6]);
    assert_eq!(folder.json("odds scenario.sabre --of phase_pool")["mean"], "24");
}

/// A folder with nothing but one frozen file, and what that file holds.
fn alone(name: &str) -> (Folder, Value) {
    let bytes = fs::read(repository("tests/frozen").join(name)).unwrap();
    (Folder::new().file(name, &bytes), serde_json::from_slice(&bytes).unwrap())
}

/// Asserts that all that was stored is still there. A later release may give more fields.
#[track_caller]
fn assert_holds(now: &Value, stored: &Value) {
    match (now, stored) {
        (Value::Object(now), Value::Object(stored)) => {
            for (key, value) in stored {
                assert_holds(now.get(key).unwrap_or_else(|| panic!("`{key}` is gone")), value);
            }
        }
        (Value::Array(now), Value::Array(stored)) if now.len() == stored.len() => {
            now.iter().zip(stored).for_each(|(now, stored)| assert_holds(now, stored));
        }
        _ => assert_eq!(now, stored),
    }
}

#[test]
fn the_bundle_has_the_armies_and_decks_that_it_was_built_with() {
    let (folder, stored) = alone(BUNDLE);
    let armies = |command| folder.json(&format!("{command} {BUNDLE}"))["armies"].take();
    let (muster, decks) = (armies("muster"), armies("decks"));
    assert_holds(&muster, &stored["armies"]);
    assert_holds(&decks, &stored["decks"]);

    let scots = named(&muster[0]["units"], "Écossais");
    assert_eq!(scots["quality"], "Eager");
    // The fog brings four each. Red's deck has one of its own, and Blue chose two at the muster.
    let rain = |army: usize| &named(&decks[army]["cards"], "Rain")["count"];
    assert_eq!([rain(0), rain(1)], [5, 6]);
}

#[test]
fn the_bundle_builds_again_with_all_that_it_holds() {
    let (folder, stored) = alone(BUNDLE);
    folder.sabre(&format!("build {BUNDLE}")).succeeds();
    let again = folder.stored("build/ford.bundle.json");
    for part in ["title", "scenario", "with", "switches", "no_switches", "muster", "sources", "images"] {
        assert_holds(&again[part], &stored[part]);
    }
    assert_eq!(stored["muster"]["choices"], json!([["Blue", "2"]]));
    assert!(String::from_utf8_lossy(&folder.bytes("build/ford.pdf")).contains("/Image"));
}

/// Red's 20 against Blue's 9 wins 11 pips. The loser has a third of that, rounded down as the bundle's switch says.
#[test]
fn the_bundle_plays_by_its_own_switches_and_answers_every_question() {
    let (folder, _) = alone(BUNDLE);
    let events = folder.events(&format!("run {BUNDLE} --seed 1 --bot idle --dice d20=20,9"));
    let grants = of_sort(&events, "initiative").take(2);
    let mut grants: Vec<_> = grants.map(|event| (event["army"].as_str(), event["pips"].as_u64())).collect();
    grants.sort();
    assert_eq!(grants, [(Some("Blue"), Some(3)), (Some("Red"), Some(11))]);
    assert_eq!(events.last().unwrap()["event"], "end");

    for question in [
        "",
        "--impetus Red",
        "--chips Blue",
        "--fire 'Van Guns 1' 'Blue Foot 1'",
        "--melee Écossais 'Blue Foot 1'",
    ] {
        folder.sabre(&format!("odds {BUNDLE} {question}")).succeeds().prints("%");
    }
    assert_eq!(folder.json(&format!("simulate {BUNDLE} --games 2"))["games"], 2);
    folder
        .sabre(&format!("explain Pikemen {BUNDLE} --source"))
        .succeeds()
        .prints("troop \"Pikemen\" from \"Foot\"");
}

fn steps(save: &Value) -> Vec<&Value> {
    save["turns"].as_array().unwrap().iter().flat_map(|turn| turn["steps"].as_array().unwrap()).collect()
}

#[test]
fn each_saved_game_opens_in_the_middle_of_its_turn_and_goes_on() {
    for (name, flags, answers) in
        [("ford.save.json", "", "best\n"), ("table.save.json", "--open", "2\n1\n3\n")]
    {
        let (folder, stored) = alone(name);
        let turn = stored["turns"].as_array().unwrap().last().unwrap();
        assert!(turn["turn"] == 2 && turn["state"] != stored["state"]);
        let after = |typed: &str| {
            let run = folder.sabre_typing(&format!("play {name} {flags} --save next.json"), typed).succeeds();
            (run, folder.stored("next.json"))
        };

        let (run, same) = after("status\n");
        run.prints("Le Gué, turn 2 of 3");
        for part in ["setup", "bundle", "turns", "state"] {
            assert_holds(&same[part], &stored[part]);
        }
        let before = steps(&stored);
        let last_answer = before.iter().rposition(|step| step["asked"] == true).unwrap();
        assert!(steps(&after("undo\n").1).len() <= last_answer + usize::from(!flags.is_empty()));
        let (_, later) = after(&answers.repeat(20));
        assert!(steps(&later).starts_with(&before) && steps(&later).len() >= before.len() + 20);
    }
}

#[test]
fn a_save_in_format_2_opens_with_its_corrections_and_goes_on() {
    let (folder, stored) = alone("by-hand.save.json");
    let run = folder.sabre_typing("play by-hand.save.json --open --save next.json", "status\n").succeeds();
    run.prints("Morale chips 9").prints("face up: Maneuver");
    for part in ["format", "setup", "turns", "state"] {
        assert_holds(&folder.stored("next.json")[part], &stored[part]);
    }
}

#[test]
fn a_game_of_the_first_release_can_be_put_right_but_not_played_with_cards_only() {
    let (folder, _) = alone("table.save.json");
    let typed = "fix Red\nMorale chips\n-1\nfix Van Guns 1\nDestroyed\nyes\n";
    folder
        .sabre_typing("play table.save.json --open", typed)
        .succeeds()
        .prints("Put right: Red, Morale chips");
    assert_eq!(folder.stored("table.save.json")["format"], 2);
    folder.sabre("play table.save.json --open").succeeds().prints("Destroyed, Off the table");
    alone(BUNDLE).0.sabre(&format!("play {BUNDLE} --cards-only")).exits(2).says("from before there was");
}

#[test]
fn every_setting_is_still_obeyed() {
    let folder = Folder::new().copy("tests/frozen/club", ".").copy("crates/print/fonts", "fonts");
    let faults = folder.sabre("check ford --with ground.sabre --format json").exits(1).json();
    let level = |code| faults.as_array()?.iter().find(|it| it["code"] == code)?["severity"].as_str();
    assert_eq!(
        ["unused-card", "flooded", "muddy", "burnt", "unknown-setting"].map(level),
        [None, Some("note"), Some("warning"), Some("error"), None]
    );

    let cards = |flags: &str| {
        folder.sabre(&format!("print ford --sheets cards,rules -o a.pdf {flags}")).succeeds();
        folder.bytes("a.pdf")
    };
    let (by_settings, frozen) = (cards(""), folder.read("sabre.toml"));
    let flags = "--paper letter --card-size bridge --duplex --back-offset 1.5,-0.5 --bleed 3 --low-ink";
    let (top, print) = frozen.split_once("paper =").unwrap();
    folder.write("sabre.toml", format!("{top}{}", &print[print.find("colours").unwrap()..]));
    assert!(cards(flags) == by_settings && cards("") != by_settings);

    // Those that have no flag.
    for (from, to) in [("navy", "teal"), ("fonts/title.ttf", "fonts/bold.otf")] {
        folder.write("sabre.toml", frozen.replace(from, to));
        assert!(cards("") != by_settings, "{from}");
    }
    folder.write("sabre.toml", frozen.replace("[\"fonts/text.otf\"]", "[\"fonts/none.otf\"]"));
    folder.sabre("print ford").fails("missing-file").says("none.otf");
}

#[test]
fn a_bundle_with_a_fault_that_was_not_found_then_still_opens_prints_and_plays() {
    let (folder, stored) = alone("rare-fault.bundle.json");
    folder.sabre("check rare-fault.bundle.json").fails("no-such-item").says("a d100 rolled 37");
    for command in ["build", "print", "decks", "run --seed 1"] {
        folder.sabre(&format!("{command} rare-fault.bundle.json")).succeeds();
    }
    let scenario = sabretache::Scenario::from_bundle(&stored.to_string()).unwrap();
    assert!(scenario.pdf().unwrap().starts_with(b"%PDF") && scenario.play(1).unwrap().turns > 0);
}

#[test]
fn a_game_in_which_a_move_within_a_pile_did_nothing_goes_on() {
    let (folder, _) = alone("same-pile.save.json");
    folder.sabre("play same-pile.save.json --open").succeeds().prints("Buy Down");
}

#[test]
fn the_package_is_used_with_its_look_and_so_is_a_bundle_that_was_made_from_it() {
    let folder = Folder::new().copy("tests/frozen/packages", ".");
    folder.sabre("test pikes.bundle.json").passes(1);
    for path in ["versions.sabre", "versions.bundle.json", "pikes.bundle.json/ford"] {
        assert_eq!(folder.json(&format!("muster {path}"))["armies"][0]["units"][0]["stands"], 7);
        folder.sabre(&format!("print {path} --sheets cards -o a.pdf")).succeeds();
        assert!(String::from_utf8_lossy(&folder.bytes("a.pdf")).contains("/Image"));
        folder.sabre(&format!("build {path} -o again")).succeeds();
    }
    let stored = folder.stored("pikes.bundle.json");
    assert_eq!(stored["look"]["fonts"][0]["role"], "italic");
    for name in ["versions", "ford"] {
        assert_holds(&folder.stored(&format!("again/{name}.bundle.json"))["look"], &stored["look"]);
    }
}
