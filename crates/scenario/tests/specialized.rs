//! A program that is specialized for bots plays the very game that the plain one does.

use std::path::Path;
use std::sync::Arc;

use sabretache_analysis::simulate::Plan;
use sabretache_bots::{Bot, Muster, start};
use sabretache_engine::{Description, Event, Milestone};
use sabretache_model::Program;
use sabretache_scenario::{Changes, Input, NoFiles};

/// The state at the end, the count of actions, and all that came into play.
fn play(muster: &Arc<Program>, rest: &Arc<Program>, plan: &Plan) -> (Description, u64, Vec<Event>) {
    let (mut game, mut driver) = start(muster, &Muster::seeded(plan.seed), plan.seed, plan.bots.clone());
    (game.settings_mut().noting, game.settings_mut().turns) = (true, plan.turns);
    driver.advance_to(&mut game, Milestone::Mustered).unwrap();
    game.go_on_with(rest);
    driver.finish(&mut game).unwrap();
    (game.describe(), driver.actions, game.events().collect())
}

fn plays_alike(input: Input) {
    let scenario = input.link().unwrap_or_else(|report| panic!("{:?}", report.diagnostics));
    let seats = scenario.program.sides.len();
    if seats == 0 {
        return;
    }
    let line_ups = [
        [Bot::General; 2],
        [Bot::Random; 2],
        [Bot::Idle; 2],
        [Bot::General, Bot::Idle],
        [Bot::Random, Bot::General],
    ];
    for (seed, bots) in (1..).zip(line_ups) {
        let plan = Plan {
            seed,
            turns: Some(6),
            bots: bots.into_iter().cycle().take(seats).collect(),
            ..Plan::default()
        };
        let (plain, specialized) = (&scenario.program, Arc::new(scenario.playable(&plan).specialized));
        assert!(
            play(plain, plain, &plan) == play(plain, &specialized, &plan),
            "{} between {bots:?}",
            plain.title()
        );
    }
}

fn on_a_large_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(sabretache_compiler::STACK).spawn(test).unwrap().join().unwrap();
}

#[test]
fn every_example_plays_alike() {
    on_a_large_stack(|| {
        for name in sabretache_examples::names() {
            plays_alike(Input::find(&NoFiles, Path::new(name), &Changes::default()).unwrap());
        }
    });
}

#[test]
fn periods_end_alike_wherever_the_end_is_written() {
    let source = r#"
supplement "rounds" from "base"
period round
event round_start
event round_end
event bell
track trail: list of whole = []
rule mark(n: whole) { trail += [n] }
rule stop_on(n: whole) { if roll(d6) == n { end round } }
rule stop_all { if roll(d20) == 1 { end game } }
uninterrupted sheltered
rule sheltered { stop_on(1), mark(1), inner(), mark(2) }
uninterrupted inner
rule inner { stop_on(2), mark(3) }
rule first_over(limit: whole): whole {
  for n in trail where n > limit { return n }
  limit -= 1
  return limit
}
rule round { mark(4), sheltered(), mark(5), raise bell, mark(6), stop_on(3), mark(first_over(6)) }
on bell { stop_on(4), mark(7) }
on bell { stop_all(), mark(8) }
on round_start { mark(9) }
on round_end { mark(10) }
replace rule turn { repeat 5 { round() } }
scenario "Rounds" { seat "Ann", seat "Bob" }
"#;
    on_a_large_stack(|| plays_alike(Input::text(source)));
}

/// Each thing that a remembered rule can read is changed here behind its back.
#[test]
fn a_remembered_rule_gives_what_it_would_if_it_were_not() {
    let source = r#"
track trail: list of text = []
track mood: whole = 0 per army
track mark: whole = 0 per card
track code: whole = 0 per unit { seen_by: owner }
pile tray
condition "Damp" { }
terrain "Wood" { kind: woods, at: [20, 20], size: [8, 8] }
scenario "Memory" { size: [48, 48], turns: 6 }
army "A" { 4 "Foot" }
army "B" { 3 "Foot", 1 "Horse" { hidden: yes } }

remembered of_unit
remembered of_army
remembered of_cards
remembered of_mark
remembered around
remembered ahead
remembered foe
remembered of_all
rule of_unit(u: unit): text = if not u.on_table then "" else "{u.code} {touching(u)} {inside(u, "Wood")} {in_force("Damp", u)}"
rule around(u: unit): text = if not u.on_table then "" else "{near(u, u.army.enemy_units, 6")} {fits(shifted(u, east, 5"))}"
rule ahead(u: unit): text = if not u.on_table then "" else "{clear_run(u, u.facing, 9")} {units_between(u, [20, 20])}"
rule foe(u: unit): unit = nearest(u, u.army.enemy_units)
rule of_army(a: army): text = "{a.mood > 1} {a.mood <= 3} {a.mood != 2} {turn_number < 3}"
rule of_cards: text = "{count(tray)} {top(tray) == "Dress Line"}"
rule of_mark: whole = if count(tray) == 0 then 0 else top(tray).mark
rule of_all(a: army): text = "{of_army(a)} {of_cards} {of_mark} {["{of_unit(u)} {around(u)} {ahead(u)} {foe(u)}" for u in units]}"

replace rule turn {
  repeat 40 {
    let u = pick(units)
    let n = roll(d12)
    if n <= 4 { place(u, [roll(d20) + 10, roll(d20) + 10], pick([north, east, south])) }
    if n == 5 { u.army.mood = roll(d6) - 1 }
    if n == 6 { move 1 from u.army.deck to tray }
    if n == 7 and count(tray) > 0 { top(tray).mark = roll(d4) }
    if n == 8 { if in_force("Damp", u) { stop "Damp" on u } else { start "Damp" on u } }
    if n == 9 { u.code = roll(d4) }
    if n == 10 { reveal u.code }
    if n == 11 { if roll(d4) == 1 { place_area("Wood", [roll(d20) + 10, 20]) } else { lift(u) } }
    if n == 12 { u.hidden = not u.hidden }
    for a in armies { trail += [of_all(a), as_seen_by(a, of_all(a))] }
  }
}
"#;
    on_a_large_stack(|| plays_alike(Input::text(source)));
}

/// In the clone of a rule for one action, each of these would mislead a compiler that took too much for known.
#[test]
fn an_order_that_is_swapped_for_another_is_not_taken_for_the_first() {
    let swaps = [
        "replace rule order_for(a, who, target) = previous(if a == retire and turn_number > 1 then advance else a, who, target)",
        "replace rule order_for(a, who, target) {\n  if a == pivot and turn_number > 1 { return previous(retire, who, target) }\n  \
         a = previous(a, who, target)\n  return a\n}",
        "replace rule if_open(order) {\n  let other = order\n  if turn_number > 1 and other == retire { other = order_for(reload, order.unit) }\n  \
         return if other == reload and order != reload then [] else previous(order)\n}",
        "replace rule action_cost(u, a) {\n  let who: anything = u\n  if who is unit { who = u.army }\n  \
         return if who is army and a is wheel then 1 else previous(u, a)\n}",
    ];
    for swap in swaps {
        let source = format!(
            "army \"A\" {{ 3 \"Foot\", 1 \"Horse\" }}\narmy \"B\" {{ 3 \"Foot\", 1 \"Guns\" }}\n{swap}"
        );
        on_a_large_stack(move || plays_alike(Input::text(&source)));
    }
}

#[test]
fn a_rule_that_calls_itself_with_ever_new_constants_is_compiled() {
    let source = r#"
army "A" { 2 "Foot" }
army "B" { 2 "Foot" }
rule climb_on(a: action, n: whole): whole = if n > turn_number then a.cost else climb_on(a, n + 1)
amend action "Retire" { worth: climb_on(advance, 1) }
"#;
    on_a_large_stack(|| plays_alike(Input::text(source)));
}

#[test]
fn a_bot_that_is_offered_less_plays_the_game_that_it_would_have() {
    let house_rules = [
        "",
        "forbid fire when target.stands == target.full_stands and target is infantry because \"Too steady.\"",
        "amend action \"Fire\" { worth: previous + (if target is artillery then 9 else 0) }",
        "replace rule worth_of_firing(unit, target) = 20 - weight_of_shot(unit, target)",
        "replace rule action_cost(u, a) = if a == fire and a.target is unit and a.target.stands > 2 then 3 else previous",
    ];
    for rule in house_rules {
        on_a_large_stack(move || {
            let changes = Changes { extra: Some(rule.to_owned()), ..Changes::default() };
            let scenario = Input::find(&NoFiles, Path::new("metz-1870"), &changes).unwrap().link().unwrap();
            let play = |lists_all| {
                let (mut game, mut driver) = start(&scenario.program, &scenario.muster, 1, Vec::new());
                driver.lists_all = lists_all;
                driver.finish(&mut game).unwrap();
                game.describe()
            };
            assert!(play(false) == play(true), "{rule}");
        });
    }
}
