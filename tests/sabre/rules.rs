//! The bundled rules as a whole: each has a test, each example plays, and the bots are worth the name.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::harness::{Folder, files_under, folders_in, of_sort, repository, repository_file, sabre};

/// How many rules each letter has. The fencing rules start at nought.
const SECTIONS: [(char, usize); 10] = [
    ('A', 11),
    ('S', 10),
    ('K', 23),
    ('M', 7),
    ('C', 12),
    ('G', 3),
    ('R', 8),
    ('O', 4),
    ('V', 15),
    ('E', 16),
];

#[test]
fn every_rule_in_the_manual_has_a_test() {
    let pages =
        ["docs/rules.md", "docs/fencing.md"].map(|page| fs::read_to_string(repository(page)).unwrap());
    let is_id = |word: &&str| word.len() > 1 && word.is_ascii() && word[1..].parse::<u32>().is_ok();
    let words = pages.iter().flat_map(|page| page.split(|c: char| !c.is_alphanumeric()));
    let ids: BTreeSet<&str> =
        words.filter(is_id).filter(|id| SECTIONS.iter().any(|(letter, _)| id.starts_with(*letter))).collect();
    for (letter, count) in SECTIONS {
        assert_eq!(
            ids.iter().filter(|id| id.starts_with(letter)).count(),
            count,
            "rules {letter} in {ids:?}"
        );
    }

    let files = files_under(&repository("supplements"));
    let source: String = files.values().map(|bytes| String::from_utf8_lossy(bytes)).collect();
    let house_rules = (1..=14).map(|number| format!("H{number}"));
    let all = ids.iter().map(|id| id.to_string()).chain(house_rules);
    let untested: Vec<String> = all.filter(|id| !source.contains(&format!("\ntest \"{id}:"))).collect();
    assert_eq!(untested, Vec::<String>::new());
}

#[test]
fn the_worked_examples_pass() {
    Folder::of(repository_file("tests/samples/worked-examples.sabre")).sabre("test a.sabre").passes(4);
}

/// Of 31 cards, 15 are set aside. Five Dress Line in the first turn leave 10, and eight in the second leave 2.
#[test]
fn the_rally_deck_of_metz_wakes_in_its_bundle() {
    let built = Folder::new();
    built.sabre("build metz-1870").succeeds();
    let alone = Folder::new().file("metz.bundle.json", built.bytes("build/metz-1870.bundle.json"));
    let cards = vec!["Dress Line"; 13].join(",");
    let flags = format!("--bot idle --seed 1 --dice d20=1,6,7,7,1,9,7,7 --cards 'Prussians={cards}'");
    let events = alone.events(&format!("run metz.bundle.json {flags}"));

    let named = |name| of_sort(&events, name);
    let left: Vec<&Value> = named("woken").map(|event| &event["left"]).take(2).collect();
    assert_eq!(left, [10, 2]);
    let size = |turn: &Value| {
        turn["decks"]["Prussians"].as_object().unwrap().values().flat_map(Value::as_u64).sum::<u64>()
    };
    assert_eq!(named("turn").map(size).collect::<Vec<_>>(), [31; 8]);
    assert_eq!(named("turn").next_back().unwrap()["decks"]["Prussians"]["Dress Line"], 4);
}

#[test]
fn everything_bundled_checks_without_a_warning() {
    for kind in ["examples", "supplements"] {
        sabre(&format!("check --deny-warnings {}", folders_in(kind).join(" "))).succeeds();
    }
}

fn wins(line: &str, side: &str) -> u64 {
    Folder::new().json(&format!("simulate {line} --seed 1"))["wins"][side].as_u64().unwrap()
}

#[test]
fn the_general_beats_the_random_bot_from_either_side() {
    assert!(wins("practice-field --games 100 --bot Blue=random", "Red") >= 90);
    assert!(wins("practice-field --games 100 --bot Red=random", "Blue") >= 90);
}

/// A fair coin falls within 21 of half of 200 more than 99 times in 100.
#[test]
fn two_generals_split_a_mirror_image_field() {
    let tally = Folder::new().json("simulate practice-field --games 200 --seed 1");
    let [red, blue] = ["Red", "Blue"].map(|side| tally["wins"][side].as_u64().unwrap());
    assert!(red.abs_diff(blue) <= 42, "{red} to {blue}");
}

#[test]
fn a_general_does_not_call_on_a_group_for_ever_if_it_then_does_nothing() {
    let folder = Folder::of("amend action \"Advance\" { worth: if acting_group == none then 9 else 0 }");
    let tally = folder.json("simulate practice-field --with a.sabre --games 2 --seed 1");
    assert_eq!((&tally["games"], &tally["faulted"]), (&2.into(), &0.into()));
}

/// The sample that it is offered stands for the whole list, which a replaced `open_orders` gives it.
#[test]
fn the_random_bot_turns_cards_and_fires_about_as_often_as_if_it_saw_every_order() {
    let folder = Folder::of("replace rule open_orders(army) = previous(army)");
    let times = |flags: &str| {
        let tally =
            folder.json(&format!("simulate practice-field --games 100 --seed 1 --bot random {flags}"));
        let uses = tally["uses"].as_array().unwrap().clone();
        ["Dress Line", "Fire"]
            .map(|name| uses.iter().find(|it| it["name"] == name).unwrap()["times"].as_f64().unwrap())
    };
    for (sampled, whole) in times("").into_iter().zip(times("--with a.sabre")) {
        assert!((0.8..1.25).contains(&(sampled / whole)), "{sampled} against {whole}");
    }
}

#[test]
fn either_side_can_win_at_metz() {
    let french = wins("metz-1870 --games 40", "French");
    assert!((4..=36).contains(&french), "{french}");
}

#[test]
fn every_form_of_the_language_still_works() {
    let folder = Folder::new().copy("tests/frozen", ".");
    folder.sabre("check --deny-warnings every-form.sabre").succeeds();
    folder.sabre("test every-form.sabre").passes(15);
}

/// No rule may walk all the terrain for each order, nor all the orders for each command.
#[test]
fn a_table_of_two_thousand_woods_plays() {
    let wood = |n: usize| {
        let (x, y) = (2 + n % 50 * 4, 2 + n / 50 * 2);
        format!("terrain \"Wood {n}\" {{ kind: woods, at: [{x}, {y}], size: [1, 1] }}\n")
    };
    let command = |name: String| format!("command \"{name}\" {{ 4 \"Foot\", 1 \"Horse\", 1 \"Guns\" }}\n");
    let army = |name: &str| {
        let commands: String = (1..=6).map(|n| command(format!("{name} {n}"))).collect();
        format!("army \"{name}\" {{ chips: 20\n{commands} }}\n")
    };
    let woods: String = (0..2000).map(wood).collect();
    let source = format!(
        "scenario \"Forest\" {{ size: [200, 84], turns: 1 }}\n{woods}{}{}",
        army("Red"),
        army("Blue")
    );
    let run =
        Folder::of(source).sabre("run a.sabre --seed 1 --dice d20=20,1 --cards 'Red=Move in Difficult'");
    run.succeeds().prints(" advances ").prints("after 1 turn");
}

/// No morale test may count the whole army again.
#[test]
fn two_thousand_units_fail_a_major_morale_check() {
    let source = r#"
        scenario "Panic" { size: [12000, 100] }
        army "Red" { chips: 0, 2000 "Foot" }
        army "Blue" { chips: 0, 2000 "Foot" }
        test "every unit tests" {
          do {
            "Red".leader.lost = yes
            shake("Red")
            major_morale("Red")
            expect any([u.routed or u.destroyed for u in "Red".units])
          }
        }
    "#;
    Folder::of(source).sabre("test a.sabre").passes(1);
}
