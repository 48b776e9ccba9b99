//! The quick reference is true to the rules as they are played, or says that they have been changed.

use crate::harness::{Folder, repository};
use crate::print::printed;

const FOOT: &str = "army \"Red\" { 2 \"Foot\" }\narmy \"Blue\" { 2 \"Foot\" }\n";

/// The sheet of a battle between foot, with some house rules in `h.sabre`.
fn sheet(house_rules: &str) -> String {
    printed(&Folder::of(FOOT).file("h.sabre", house_rules), "a.sabre --with h.sabre --sheets quick")
}

#[track_caller]
fn holds(sheet: &str, wanted: &[&str], unwanted: &[&str]) {
    wanted.iter().for_each(|words| assert!(sheet.contains(words), "{words:?} is not in: {sheet}"));
    unwanted.iter().for_each(|words| assert!(!sheet.contains(words), "{words:?} is in: {sheet}"));
}

#[test]
fn it_has_the_rules_of_play_and_only_what_the_game_can_meet() {
    let rules = [
        "a pool of 20 pips",
        "Each side rolls a d20.",
        "Equal rolls end the turn.",
        "Roll the fire die against a d6.",
        "If tripled it routs",
        "Musket 3\" 4\" 7\" 10\"",
        "Foot 6\" 3 Line",
        "−2 At long range",
        "2 Wheel",
    ];
    let absent =
        ["Cannon", "Limbered", "Guns", "Cavalry", "cover", "Bombard", "high ground", "Special Rules"];
    holds(&sheet(""), &rules, &absent);
    let more = r#"amend army "Red" { 1 "Guns", 1 "Horse" }
        terrain "Copse" { kind: woods, at: [9, 24], size: [6, 6] }"#;
    let met =
        ["Cannon 4\" 8\" 18\" 30\"", "Woods III soft cover", "−1 The target is in soft cover", "Cavalry"];
    holds(&sheet(more), &met, &["hard cover", "Bombard"]);
}

#[test]
fn what_rules_can_make_is_met_too() {
    let house = r#"on turn_end { make(unit, troop: "Guns", army: "Red")
        make(terrain, kind: wall, at: [9, 24], size: [6, 1]) }"#;
    holds(&sheet(house), &["Cannon 4\"", "−2 The target is in hard cover"], &[]);
}

#[test]
fn numbers_are_as_amended() {
    let house = r#"
        replace rule phase_pool = 24
        replace rule chips_for_stand(unit) = 2
        drop rule chips_for_disorder
        amend weapon "Musket" { ranges: [2", 5", 9"] }
        amend troop "Foot" { move: 7" }
        amend purpose "Fire" { against: d8 }
        amend action "Wheel" { cost: 3, swing: 60 }
        amend adjustment "Medium Range" { by: -3 }
        property bayonet: die per weapon { label: "Bayonet" }
        amend weapon "Musket" { bayonet: d4 }
    "#;
    let wanted = [
        "a pool of 24 pips",
        "2 chips for a stand",
        "no chips for a disorder",
        "Bayonet Musket 2\" 5\" 9\" d4",
        "Foot 7\"",
        "fire die against a d8.",
        "Up to 60°",
        "3 Wheel",
        "−3 At medium range",
    ];
    holds(&sheet(house), &wanted, &["Changed", "Special Rules", "At long range"]);
}

#[test]
fn a_replaced_rule_never_has_the_old_words() {
    let house = r#"replace rule contest_tied { }
        # Each side rolls two d10.
        replace rule initiative_roll(army) = roll(2d10)
        drop rule drop_odd_hits
        drop action "Pivot"
        amend action "Retire" { text: "A full move back.", reach: unit.move }
        amend adjustment "Outnumbered" { when: target.stands > unit.stands }
    "#;
    let wanted = [
        "Tie Changed by h.sabre:1.",
        "Changed by h.sabre: Each side rolls two d10.",
        "Hits Changed by h.sabre:4.",
        "Pivot Changed by h.sabre:5.",
        "Changed by h.sabre: A full move back.",
        "−2 Outnumbered: target.stands > unit.stands",
        "The higher roll wins.",
    ];
    let old = [
        "Equal rolls",
        "rolls a d20. The",
        "Odd hits",
        "on its centre",
        "half a move straight",
        "two stands",
        "Pivot,",
    ];
    holds(&sheet(house), &wanted, &old);
}

#[test]
fn nor_has_one_that_a_replacement_no_longer_comes_to() {
    holds(
        &sheet("replace rule melee(unit, target) { hit(target, 3) }"),
        &["Defeat Changed by"],
        &["If tripled it routs"],
    );
    let builds_on = "replace rule melee(unit, target) { repeat 2 { previous(unit, target) } }";
    holds(
        &sheet(builds_on),
        &["Melee Roll Changed by", "If tripled it routs"],
        &["Each rolls its melee die"],
    );
}

#[test]
fn a_number_that_is_settled_in_play_is_not_given() {
    let house = r#"replace rule phase_pool = if turn_number > 3 then 30 else 16
        replace rule rout_cost = roll(d4)
        amend purpose "Fire" { against: if target is square then d4 else d8 }"#;
    let wanted =
        ["Turn Changed by h.sabre:1.", "Chips Changed by h.sabre:2.", "Fire Roll Changed by h.sabre:3."];
    holds(&sheet(house), &wanted, &["16 pips", "for a rout", "fire die against"]);
}

#[test]
fn new_words_hold_until_somebody_else_changes_the_rule() {
    let own = r#"replace rule initiative_roll(army) = roll(d12)
        amend quick_line "Initiative Roll" { says: "Each side rolls a d12." }"#;
    let folder = Folder::of(format!("{FOOT}{own}"))
        .file("h.sabre", "replace rule initiative_roll(army) = previous(army) + 1")
        .file("more.sabre", "amend quick_line \"Initiative Roll\" { says: \"{previous} Roll openly.\" }");
    holds(&printed(&folder, "a.sabre --sheets quick"), &["Each side rolls a d12. The higher"], &["Changed"]);
    let changed = printed(&folder, "a.sabre --with h.sabre --with more.sabre --sheets quick");
    holds(&changed, &["Changed by h.sabre:1."], &["rolls a d12", "Roll openly"]);
}

#[test]
fn two_variants_that_do_not_know_of_each_other_are_both_told_of() {
    let house = r#"variant "Thrift" { text: "Two pips fewer.", replace rule winner_pips(a, b) = max(1, previous(a, b) - 2) }
        switch "Dominoes"
        switch "Thrift""#;
    let wanted = [
        "Changed by the variant \"Dominoes\": The d20s pick",
        "Changed by the variant \"Thrift\": Two pips fewer.",
    ];
    holds(&sheet(house), &wanted, &["Draw a domino", "Special Rules"]);
}

#[test]
fn what_no_line_speaks_of_is_gathered() {
    let house = r#"
        # Any hit pins the target.
        on fired(unit, target) { disorder(target) }
        on arrival(command) { gain_chips(command.army, 1) }
        on muster(army) { army.chips = 9 }
        forbid wheel when unit.disordered because "Too ragged"
        action "Dig In" { text: "Foot scrape a trench.", cost: 4 }
        check "Nerve" { die: morale, against: d10 }
        adjustment "Old Hands" { text: "Elite units.", to: "Nerve", by: +1, when: unit is elite }
        table "Mud" { gives: whole, roll: d6, 1..3: 7, 4+: 8 }
        replace rule reaction_step = 2"
        quick_line "Manners" { says: "No measuring beforehand." }
    "#;
    let wanted = [
        "is a hit. Also Any hit pins the target.",
        "Special Rules Manners No measuring beforehand.",
        "Reaction step Is 2\".",
        "Dig In Foot scrape a trench.",
        "4 Dig In",
        "on arrival in h.sabre:4.",
        "Wheel Too ragged",
        "Nerve morale d10",
        "+1 Old Hands: Elite units",
        "d6 1 to 3 4 or more 7 8",
    ];
    holds(&sheet(house), &wanted, &["muster"]);
}

#[test]
fn an_author_chooses_the_blocks_and_their_order() {
    let house = r#"quick_block "Weather"
        quick_line "Rain" { under: "Weather", says: "It rains on turn {this_scenario.turns - 1}.", columns: "Sky", "Sight", rows: [["Grey", "Near"]] }
        amend quick_line "Tied Melee" { when: no }
        replace rule quick_blocks = ["Weather", "Melee"]"#;
    let wanted = ["Weather Rain It rains on turn 7. Sky Sight Grey Near Melee Attack"];
    holds(&sheet(house), &wanted, &["Sequence of Play", "All are locked", "Side 2"]);
}

#[test]
fn a_faulty_line_is_an_error_at_its_place() {
    let check = |line: &str| {
        Folder::of(format!("{FOOT}{line}")).sabre("print a.sabre --sheets quick").says("a.sabre:3")
    };
    check("quick_line \"A\" { says: \"Yes.\", about: hits_form }").fails("unknown-name").says("hits_from");
    check("quick_line \"A\" { says: \"Yes.\", about: 3 }").fails("wrong-type");
    check("quick_line \"A\" { text: \"Yes.\" }").fails("unknown-key").says("`says`");
    check("quick_line \"A\" { says: \"{units[9]}\" }").exits(1);
}

#[test]
fn the_names_of_lines_and_their_kinds_stay_an_authors_to_use() {
    let own = r#"kind quick_line
        quick_line "Mine"
        card "Margins" { text: "Mine." }
        table "Words" { gives: whole, Victory: 1, Tie: 2, Winner: 3 }
        on setup { say "{"Margins".text} {lookup("Words", tie)}" }"#;
    holds(
        &printed(&Folder::of(format!("{FOOT}{own}")), "a.sabre --sheets quick"),
        &["Equal rolls"],
        &["Mine"],
    );
}

#[test]
fn every_bundled_variant_has_words_for_what_it_changes() {
    let sets = [
        (
            "smallest",
            "Alternating Initiative, One Third, Phase Ends Turn, Added Dress Lines, Strict Command, Half Frontage, Variable Terrain, \
             Attached Leaders Carried Away, Opportunity Cards, Heroic Uses, Loser Pays, Ground by Arm, Variable Arrival",
            &[
                "The loser gets a third as many, rounded up",
                "win it by turns",
                "1 chip for a disorder",
                "no chips for a stand",
            ][..],
        ),
        (
            "smallest",
            "Commander Initiative, Short Deck, Hidden Guns",
            &["whole roll as commander initiative", "Nothing takes its place"],
        ),
        (
            "smallest",
            "Dominoes, Pursuit Checks, Wings, Weather Change, Stands Stay",
            &["twice its larger end", "While it is snowing"],
        ),
        (
            "smallest",
            "Turn About, Rally Before Charge, Charge or Evade",
            &["The winner has his own roll as pips", "Group Evade"],
        ),
        ("smallest", "Card for Each Figure", &["Each side rolls a d12."]),
        (
            "culps-hill-1863",
            "Battle Command, Hand of Action Cards",
            &["2 points if his roll is even", "defence die"],
        ),
    ];
    for (game, variants, words) in sets {
        let switches: String = variants.split(", ").map(|name| format!("switch \"{name}\"\n")).collect();
        let folder = Folder::new().file("h.sabre", switches);
        holds(
            &printed(&folder, &format!("{game} --with h.sabre --sheets quick")),
            words,
            &["Changed by", "only in play"],
        );
    }
}

#[test]
fn each_game_and_period_has_its_own_words_on_two_sides_of_letter() {
    let games = [
        ("metz-1870", "Chassepot 4\"", "Musket"),
        ("cerignola-1503", "A poor commander then has one set aside", "Cannon 4"),
        ("three-decks", "One payment", "Musket"),
        ("culps-hill-1863", "Each full 3 hits", "pips"),
        ("en-garde-2v3", "offset by half a place", "d20"),
        ("en-garde-duel", "A full hand is 7 cards", "teammate"),
        ("horse-and-musket", "Twelve-Pounder 5\"", "Ancients"),
    ];
    for (game, its, other) in games {
        let text = printed(&Folder::new(), &format!("{game} --sheets quick --paper letter"));
        holds(&text, &[its], &[other, "Changed by", "only in play", "Side 3"]);
    }
}

#[test]
fn a_sheet_that_is_too_long_runs_on_with_a_warning() {
    let lines: String =
        (0..150).map(|n| format!("quick_line \"L{n}\" {{ says: \"Saying {n}.\" }}\n")).collect();
    let folder = Folder::of(format!("{FOOT}{lines}"));
    folder.sabre("print a.sabre --sheets quick").succeeds().says("quick-too-long").says("3 pages");
    assert_eq!(printed(&folder, "a.sabre --sheets quick").matches("Saying").count(), 150);
}

#[test]
fn it_is_in_the_whole_pack_unless_the_settings_leave_it_out() {
    let folder = Folder::of(FOOT);
    holds(&printed(&folder, "a.sabre"), &["Quick Reference", "Deck Lists"], &[]);
    folder.write("sabre.toml", "[print]\nsheets = [\"decks\"]");
    holds(&printed(&folder, "a.sabre"), &["Deck Lists"], &["Quick Reference"]);
}

#[test]
fn an_old_bundle_has_none_and_still_takes_a_variant() {
    let bundle =
        format!("'{}' --switch 'Phase Ends Turn'", repository("tests/frozen/ford.bundle.json").display());
    let folder = Folder::new();
    holds(
        &printed(&folder, &format!("{bundle} --sheets rules,quick")),
        &["Phase Ends Turn"],
        &["Quick Reference"],
    );
    folder.sabre(&format!("print {bundle} --sheets quick")).fails("nothing-to-print");
}
