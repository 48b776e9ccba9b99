//! A question is first put to a program that holds only what it can come to. That must change no answer, and hide no error.

use sabretache_analysis::odds::Question;
use sabretache_compiler::Probe;
use sabretache_scenario::{Depth, Input};

use super::{is_exactly, odds_with, phase, two_dice};
use crate::harness::Folder;

const IMPETUS: &str = "practice-field --impetus Red";

#[test]
fn most_of_core_is_left_out_and_what_is_left_answers() {
    let game = r#"army "Red" { 3 "Foot" }
        army "Blue" { 3 "Foot" }"#;
    let [army, card, unit, target] = ["Red", "Dress Line", "Red Foot 1", "Blue Foot 1"].map(String::from);
    for (question, most) in [
        (Question::Impetus(army.clone()), 0.35),
        (Question::Card { army: army.clone(), card, within: 3 }, 0.35),
        (Question::Chips(army), 0.9),
        (Question::Fire { unit, target, range: None }, 0.9),
    ] {
        let mut input = Input::text(game);
        let (source, is_beneath) = (question.narrow_probe().unwrap(), question.lies_beneath());
        input.request.probe = Some(Probe { source, is_beneath, is_bundled: true, is_partial: true });
        let scenario = input.examine(Depth::Names).sound().unwrap();
        let functions = &scenario.program.functions;
        let compiled = functions.iter().filter(|function| !function.ops.is_empty()).count();
        assert!(
            (compiled as f64) < most * functions.len() as f64,
            "{compiled} are compiled for {question:?}"
        );
        question.answer(&scenario.program, &scenario.muster).unwrap();
    }
}

#[test]
fn a_rule_that_was_cut_off_is_run_if_a_house_rule_calls_it() {
    let moves = "on ready { for command in \"Red\".commands { advance_group(command, 1\") } }";
    is_exactly(&odds_with(moves, IMPETUS), &phase(20, |_| 0));
}

#[test]
fn an_error_is_reported_though_the_question_never_comes_to_it() {
    for (rules, code) in [
        ("rule unused = 1 + yes", "wrong-type"),
        ("on card_turned when roll(d6) > 3 { }", "impure"),
        ("on card_turned when listening and roll(d6) > 3 { }", "impure"),
        ("replace rule arc_of_fire(unit) = 10 * roll(d6)", "impure"),
        ("amend card \"Dress Line\" { do { nonsense() } }", "unknown-name"),
        ("drop task \"Making Off\"", "still-used"),
    ] {
        let folder = Folder::new().file("house.sabre", rules);
        folder.sabre(&format!("odds {IMPETUS} --with house.sabre")).says(&format!("error[{code}]"));
    }
}

#[test]
fn rolls_are_lumped_only_where_they_come_to_the_same_thing() {
    // The second side's die depends on the pool: d2 against d2 for the first pip, and d2 against d4 for the last.
    let by_pool = "replace rule phase_pool = 2\nreplace rule winner_pips(a, b) = 1\nreplace rule contest_tied { }\n\
        replace rule initiative_roll(army) = if army == \"Red\" or pool == 2 then roll(d2) else roll(d4)";
    // Of the rolls that do not tie, the first side wins 1 in 2 and then 1 in 6.
    is_exactly(&odds_with(by_pool, IMPETUS), &two_dice(2, 6, |a, b| i64::from(a == 1) + i64::from(b == 1)));

    // Who wins is asked once the pool has been drawn on, and here the last pip always goes to the first side.
    let last_pip = "replace rule phase_pool = 2\nreplace rule winner_pips(a, b) = 1\nreplace rule contest_tied { }\n\
        replace rule contest_winner(a, b) = if pool == 0 then \"Red\" else previous(a, b)";
    is_exactly(&odds_with(last_pip, IMPETUS), &two_dice(2, 1, |a, _| a));

    // The loser's pips tell apart rolls that have one margin.
    let by_roll = "replace rule phase_pool = 1\nreplace rule initiative_roll(army) = roll(d6)\nreplace rule contest_tied { }\n\
        replace rule loser_pips(a, b, won) = min(a, b)";
    let mut expected = two_dice(6, 6, |a, b| {
        if a == b {
            0
        } else if a > b {
            1
        } else {
            a
        }
    });
    expected.remove(&0);
    expected.values_mut().for_each(|chance| *chance *= 36.0 / 30.0);
    is_exactly(&odds_with(by_roll, IMPETUS), &expected);
}
