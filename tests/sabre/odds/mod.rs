//! Expected odds come from icepool, from counting here, or from playing games.

mod differential;
mod house_rules;
mod partial;
mod shortcuts;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::harness::{Folder, sabre};

fn odds(line: &str) -> Value {
    Folder::new().json(&format!("odds {line}"))
}

fn odds_with(rules: &str, line: &str) -> Value {
    Folder::new().file("house.sabre", rules).json(&format!("odds {line} --with house.sabre"))
}

fn outcome(odds: &Value, value: impl Into<Value>) -> &Value {
    let value = value.into();
    odds["outcomes"].as_array().unwrap().iter().find(|outcome| outcome["value"] == value).unwrap()
}

/// The mean of the outcomes that are listed.
fn mean(odds: &Value) -> f64 {
    let outcomes = odds["outcomes"].as_array().unwrap().iter();
    outcomes.map(|it| it["value"].as_f64().unwrap() * it["chance"].as_f64().unwrap()).sum()
}

fn chance(odds: &Value, value: impl Into<Value>) -> f64 {
    outcome(odds, value)["chance"].as_f64().unwrap()
}

#[track_caller]
fn is_exactly(odds: &Value, expected: &BTreeMap<i64, f64>) {
    assert_eq!(odds["exact"], true);
    assert_eq!(odds["outcomes"].as_array().unwrap().len(), expected.len(), "{odds:#} is not {expected:?}");
    for (&value, &expected) in expected {
        assert!((chance(odds, value) - expected).abs() < 1e-12, "{value} should have {expected} in {odds:#}");
    }
}

fn two_dice(a: i64, b: i64, score: impl Fn(i64, i64) -> i64) -> BTreeMap<i64, f64> {
    let mut chances = BTreeMap::new();
    for (x, y) in (1..=a).flat_map(|x| (1..=b).map(move |y| (x, y))) {
        *chances.entry(score(x, y)).or_default() += 1.0 / (a * b) as f64;
    }
    chances
}

/// The first side's pips from a pool, where the loser of each roll gets `consolation` of the winner's.
fn phase(pool: usize, consolation: fn(i64) -> i64) -> BTreeMap<i64, f64> {
    let mut by_pool = vec![BTreeMap::from([(0, 1.0)])];
    for left in 1..=pool {
        let mut won = BTreeMap::from([(0, 1.0 / 20.0)]);
        for (margin, chance) in two_dice(20, 20, |a, b| a - b).into_iter().filter(|(margin, _)| *margin != 0)
        {
            let pips = margin.abs().min(left as i64);
            for (later, share) in &by_pool[left - pips as usize] {
                *won.entry(later + if margin > 0 { pips } else { consolation(pips) }).or_default() +=
                    chance * share;
            }
        }
        by_pool.push(won);
    }
    by_pool.remove(pool)
}

/// The chance of missing all of `wanted` cards in so many from a pack.
fn misses(pack: u32, wanted: u32, drawn: u32) -> f64 {
    (0..drawn).map(|n| f64::from(pack - wanted - n) / f64::from(pack - n)).product()
}

#[test]
fn an_expression_needs_no_scenario() {
    let hits = odds("--of 'max(0, roll(d10) - roll(d6))'");
    assert_eq!((&hits["mean"], &outcome(&hits, 0)["p"]), (&json!("31/12"), &json!("7/20")));
    is_exactly(&hits, &two_dice(10, 6, |a, b| (a - b).max(0)));
    assert_eq!(odds("--of 'roll(20d6)'")["mean"], "70");
    assert_eq!(outcome(&odds("--of 'opposed(d6, d6).won'"), true)["p"], "5/12");
    assert_eq!(odds("--of 3")["outcomes"][0]["p"], "1");
    sabre("odds --of 'roll(d4)'")
        .succeeds()
        .prints("  4  25.00%  1/4  ███")
        .prints("Mean 2.5 (5/2), spread 1.118.");
}

#[test]
fn impetus_agrees_with_icepool_and_with_counting() {
    let pips = odds("metz-1870 --impetus French");
    assert!((mean(&pips) - 8.958_804_126).abs() < 1e-9 && (chance(&pips, 0) - 0.185_806_111).abs() < 1e-9);
    is_exactly(&pips, &phase(20, |_| 0));
}

#[test]
fn house_rules_change_the_impetus() {
    is_exactly(
        &odds("practice-field --impetus Red --switch 'One Third { rounding: down }'"),
        &phase(20, |won| won / 3),
    );
    let rules = "replace rule phase_pool = 35\nreplace rule initiative(army, pips) { army.chips += 0 }";
    is_exactly(&odds_with(rules, "practice-field --impetus Blue"), &phase(35, |_| 0));
}

#[test]
fn other_sequences_of_play_have_a_first_phase_too() {
    // Each commander keeps his d20, unless it ties.
    assert_eq!(odds("practice-field --impetus Red --switch 'Commander Initiative'")["mean"], "399/40");
    let no_phases = "replace rule turn { while yes {\n pool = 20\n contest()\n} }";
    is_exactly(
        &odds_with(no_phases, "practice-field --impetus Red"),
        &two_dice(20, 20, |a, b| (a - b).max(0)),
    );
}

#[test]
fn rolling_again_is_solved_exactly() {
    // With ties rolled again the whole pool is always shared out, and the sides are alike.
    let pips = odds_with("replace rule contest_tied { }", "practice-field --impetus Red");
    assert_eq!((&pips["exact"], &pips["mean"]), (&json!(true), &json!("10")));
    // The gambler's ruin: from 2, the chance of reaching 5 before 0 is (2^2 - 1) / (2^5 - 1).
    let walk = "rule walk: whole {\n let at = 2\n while at > 0 and at < 5 { at += if roll(d3) == 1 then 1 else -1 }\n return at\n}";
    assert_eq!(outcome(&odds_with(walk, "--of walk"), 5)["p"], "3/31");
}

#[test]
fn a_roll_bears_on_the_answer_through_tracks_branches_and_choices() {
    let rules = r#"
        track mood: whole = 0
        track noise: whole = 0
        rule brood { mood = roll(d4) }
        rule fidget { noise += roll(d100) }
        rule score: whole {
          repeat 6 { fidget() }
          brood()
          let best = choose n in [mood, roll(d6)] by armies[1] prefer n
          for n in 1..6 { if n == best { return n * 10 } }
          return 0
        }"#;
    is_exactly(&odds_with(rules, "practice-field --of score"), &two_dice(4, 6, |a, b| a.max(b) * 10));
    let bag = "bag pack = [1, 1, 2, 3]";
    assert_eq!(outcome(&odds_with(bag, "--of 'draw(pack) + draw(pack)'"), 2)["p"], "1/6");
}

#[test]
fn what_has_no_last_outcome_is_sampled_and_says_so() {
    let rules = "rule burst: whole {\n let die = roll(d6)\n return if die == 6 then 6 + burst else die\n}";
    let burst = odds_with(rules, "--of burst");
    assert_eq!(burst["exact"], false);
    let number = |value: &Value| value.as_f64().unwrap();
    assert!((number(&burst["mean"]) - 4.2).abs() < 2.0 * number(&burst["mean_margin"]));
    assert!((number(&outcome(&burst, 7)["p"]) - 1.0 / 36.0).abs() < number(&burst["margin"]));
}

#[test]
fn what_never_ends_or_may_fault_is_refused() {
    let rules = "rule spin: whole {\n while roll(d6) < 7 { }\n return 1\n}
        rule rarely: whole {\n if roll(d1000) < 1000 { return 0 }\n let n = 0\n while n < 7 { n = roll(d6) }\n return n\n}";
    let folder = Folder::new().file("house.sabre", rules);
    folder.sabre("odds --with house.sabre --of spin").fails("never-ends");
    folder.sabre("odds --with house.sabre --of rarely").fails("never-ends");
    sabre("odds --of '1 / (roll(d1000) - 500)'").fails("division-by-nought");
}

#[test]
fn a_card_is_counted_exactly_under_a_surprise_attack() {
    // Each of the 5 places holds one of the 15 stand-ins, or else one of the original 31 cards at random.
    let choose = |n: u32, k: u32| (0..k).map(|i| f64::from(n - i) / f64::from(i + 1)).product::<f64>();
    let never: f64 = (0..=5)
        .map(|real| choose(16, real) * choose(15, 5 - real) / choose(31, 5) * misses(31, 2, real))
        .sum();
    let question = "metz-1870 --card Prussians 'Officer Check' --within 5";
    for (flags, never) in [("", never), ("--no-switch 'Surprise Attack'", misses(31, 2, 5))] {
        let found = odds(&format!("{question} {flags}"));
        assert_eq!(found["exact"], true);
        assert!((chance(&found, false) - never).abs() < 1e-12);
    }
}

#[test]
fn cards_that_a_rule_tells_apart_are_not_lumped() {
    // Of 30 cards, 4 are Dress Line, each of which brings a Rain if it is the one that is cut.
    let rules = r#"
        card "Rain" { text: "Wet." }
        pile cut
        on setup {
          move 1 from "Red".deck to cut
          if cut[1] is "Dress Line" { add 1 "Rain" to "Red".deck }
        }"#;
    assert_eq!(outcome(&odds_with(rules, "practice-field --card Red Rain --within 30"), true)["p"], "2/15");
}

#[test]
fn a_game_without_armies_has_odds_too() {
    let hand = odds("en-garde-3v3 --card Cornet Parry --within 7");
    assert_eq!(hand["exact"], true);
    assert!((chance(&hand, false) - misses(90, 12, 7)).abs() < 1e-12);
    assert_eq!(outcome(&odds("en-garde-3v3 --card Cornet Buckler"), true)["p"], "1/90");
    assert!(!sabre("odds en-garde-3v3").succeeds().prints("Parry").stdout.to_lowercase().contains("impetus"));
    sabre("odds en-garde-3v3 --impetus Cadet").fails("question-does-not-apply");
}

#[test]
fn chips_follow_the_pack_and_the_rules_of_the_muster() {
    assert_eq!(odds("metz-1870 --chips French")["mean"], "22");
    // Three units draw one card, and trade it if it has no chips: so 2 to 10, all alike.
    let folder = Folder::of("army \"Red\" { 3 \"Foot\" }\narmy \"Blue\" { 12 \"Foot\" }");
    let chips = |line: &str| folder.json(&format!("odds a.sabre {line}"));
    is_exactly(&chips("--chips Red"), &(2..=10).map(|n| (n, 1.0 / 9.0)).collect());
    folder.write("b.sabre", "on muster(army) when army.leader.quality is superior { army.chips += 20 }");
    assert_eq!(chips("--chips Red --with b.sabre")["mean"], "8");

    let blue = chips("--chips Blue");
    assert_eq!(blue["exact"], true);
    let mean = mean(&blue);
    folder.write("c.sabre", "track first: whole = 0\non setup { first = \"Blue\".chips }");
    let played = folder
        .json("simulate a.sabre --with c.sabre --report first --games 1000 --turns 1 --seed 1 --bot idle");
    let sampled = &played["measures"].as_array().unwrap().last().unwrap()["numbers"];
    assert!((mean - sampled["mean"].as_f64().unwrap()).abs() < 2.0 * sampled["margin"].as_f64().unwrap());
}

#[test]
fn fire_and_melee_roll_the_adjusted_dice() {
    let units = "'Red Foot 1' 'Blue Foot 1'";
    // A d10 is up one for its first fire, and up one for charging.
    let fire = odds(&format!("practice-field --fire {units}"));
    is_exactly(&fire, &two_dice(12, 6, |a, b| (a - b).max(0)));
    is_exactly(&fire["also"][0], &two_dice(12, 6, |a, b| (a - b).max(0) / 3));
    let rain = "adjustment \"Rain\" { to: fire, by: -2 }";
    is_exactly(
        &odds_with(rain, &format!("practice-field --fire {units} --range 3.5")),
        &two_dice(8, 6, |a, b| (a - b).max(0)),
    );
    is_exactly(&odds(&format!("practice-field --melee {units}")), &two_dice(12, 10, |a, b| a - b));
}

#[test]
fn the_report_says_how_soon_an_army_may_rally() {
    let report = odds("practice-field");
    assert!(chance(&report, 0) > 0.05, "a first tie is one way to have no lead");
    sabre("odds practice-field").succeeds().prints("9 times in 10");
    let answers = report["also"].as_array().unwrap();
    let rally =
        answers.iter().find(|odds| odds["title"] == "Cards that Red turns until it may rally").unwrap();
    // Two such cards cut the other 28 into three runs that are alike.
    assert_eq!(rally["mean"], "31/3");
}

#[test]
fn a_bad_question_gets_a_plain_answer() {
    sabre("odds metz-1870 --impetus Frnech").fails("unknown-name").says("Did you mean \"French\"?");
    sabre("odds --of 'roll(d6'").exits(1);
    sabre("odds practice-field --fire 'Red Horse' 'Blue Horse'")
        .fails("question-does-not-apply")
        .says("nothing to fire with");
    sabre("odds practice-field --fire 'Red Guns' 'Blue Horse' --range 900").says("Its longest range is");
    sabre("odds practice-field --melee 'Red Guns' 'Red Horse'").says("on the same side");
    for wrong in ["", "--impetus Red", "metz-1870 --within 3", "metz-1870 --of 1 --chips French"] {
        sabre(&format!("odds {wrong}")).exits(2);
    }
}

#[test]
fn an_outcome_stays_text_in_a_spreadsheet_and_in_markdown() {
    let question = r#"odds --of 'pick(["=1+1", "a|b, c"])' --format"#;
    sabre(&format!("{question} csv")).succeeds().prints(",'=1+1,0.5,1,2,").prints(",\"a|b, c\",0.5");
    sabre(&format!("{question} markdown")).succeeds().prints("| a\\|b, c | 50.00% | 1/2 |");
}

#[test]
fn a_question_about_a_deal_counts_every_deal() {
    let game = r#"
supplement "deal" from "base"
card "Ace"
card "Two"
pile hand per army
deck "Pack" { 1 "Ace", 3 "Two" }
on setup { move 1 from seats[1].deck to seats[1].hand }
scenario "Deal" { seat "Ann" { deck: "Pack" }, seat "Bob" }
"#;
    let folder = Folder::new().file("deal.sabre", game);
    let ask = |question: &str| folder.json(&format!("odds deal.sabre --of '{question}'"));
    let ace = ask("\"Ace\" in seats[1].hand");
    assert_eq!((&ace["exact"], &ace["mean"]), (&json!(true), &json!("1/4")));
    assert_eq!(ask("roll(d6)")["mean"], "7/2");
}
