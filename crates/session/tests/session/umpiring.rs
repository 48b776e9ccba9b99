//! What the players are shown of dice and orders, and how little a real table is asked. What is expected comes from the rules.

use sabretache_session::{Action, Fact, Facts, Odds, Roll, Save, Throw};

use super::corrections::*;
use super::*;

/// Red Foot 1 faces Blue Foot 1 at 4", which is short range, and Red has the initiative.
const FACE_TO_FACE: &str = r#"
    amend unit "Red Foot 1" { at: [12, 26] }
    replace rule contest { award(armies[1], 10) }
"#;

fn umpired(extra: &str) -> Session {
    let mut session = Session::new(practice_field(extra), Setup { real_table: true, ..hot_seat(1) });
    win_initiative(&mut session, 19);
    choose(&mut session, "None");
    session
}

fn on_screen(extra: &str) -> Session {
    let mut session = Session::new(practice_field(&format!("{FACE_TO_FACE}{extra}")), hot_seat(1));
    while session.asked() == Some(1) {
        choose(&mut session, "None");
    }
    session
}

#[track_caller]
fn choice(session: &Session, label: &str) -> usize {
    let game = session.game();
    let at = game.decision().unwrap().choices.iter().position(|it| game.label(it).starts_with(label));
    at.unwrap_or_else(|| panic!("{label} in {:?}", offers(session)))
}

/// Gives an order or, with none, answers the question in hand: with a distance, and the usual answer to all but `unusual`.
#[track_caller]
fn answer_all(
    session: &mut Session,
    order: Option<&str>,
    distance: f64,
    unusual: &[(&str, usize)],
) -> Vec<String> {
    let reply = order.map(|label| choice(session, label).into());
    let facts = session.facts(None, session.asked(), reply);
    let answer = |fact: &Fact| match unusual.iter().find(|(words, _)| fact.text.starts_with(words)) {
        Some(&(_, at)) => Reply::from(at),
        None if fact.answers.is_empty() => Reply::Length(distance),
        None => 0.into(),
    };
    let given = facts.iter().map(|fact| (fact.clone(), answer(fact))).collect();
    session.act(None, Action::Facts(Facts { reply, facts: given })).unwrap();
    facts.into_iter().map(|fact| fact.text).collect()
}

fn last_roll(session: &Session, viewer: u32) -> Roll {
    session.rolls(Some(viewer)).pop().unwrap_or_else(|| panic!("{:?}", session.status()))
}

fn modifiers(throw: &Throw) -> Vec<(&str, i64)> {
    throw.modifiers.iter().map(|it| (it.name.as_deref().unwrap_or("?"), it.steps.unwrap_or(0))).collect()
}

fn roll(session: &mut Session, faces: &[u16]) {
    faces.iter().for_each(|&face| session.reply(Reply::Die(Some(face))).unwrap());
}

fn last_line(session: &Session) -> &str {
    &session.story().last().unwrap().text
}

fn shot(session: &Session) -> Option<Odds> {
    session.odds(Some(0), choice(session, "Red Foot 1: Fire: Blue Foot 1"))
}

#[track_caller]
fn assert_near(chance: f64, expected: f64) {
    assert!((chance - expected).abs() < 1e-9, "{chance} is not {expected}");
}

#[test]
fn a_volley_is_one_answer_and_two_dice_which_say_what_they_need() {
    let mut session = umpired("");
    let before = session.clone();
    let asked = answer_all(&mut session, Some("Red Foot 1: Fire: Blue Foot 2"), 9.0, &[]);
    assert_eq!(asked.len(), 4, "{asked:?}");
    assert_eq!(asked[3], "Any answer from Blue?");

    let first = last_roll(&session, 0);
    assert_eq!((first.asked, first.sides[0].die.as_deref()), (Some(0), Some("d8")));
    assert_eq!(modifiers(&first.sides[0]), [("Long Range", -2), ("First Fire", 1)]);
    assert_eq!(first.needs.as_deref(), Some("Each point that it wins by is a hit."));
    roll(&mut session, &[3]);
    let second = last_roll(&session, 0);
    assert_eq!((second.asked, second.sides[1].who.as_deref()), (Some(1), Some("Blue Foot 2")));
    assert_eq!(second.faces, ["2 hits", "1 hit", "no hits", "no hits", "no hits", "no hits"]);
    roll(&mut session, &[2]);
    assert_eq!(last_roll(&session, 1).result.as_deref(), Some("1 hit"));

    let save = Save::parse(&session.save(().into()).to_json()).unwrap();
    assert_same(&Session::resume(session.game().program().clone(), &save).unwrap(), &session);
    (0..3).for_each(|_| assert!(session.undo()));
    assert_same(&session, &before);
}

#[test]
fn an_unusual_answer_is_followed_and_a_refusal_gives_its_reason() {
    let mut session = umpired("");
    let order = Some("Red Foot 1: Fire: Blue Foot 2");
    answer_all(&mut session, order, 40.0, &[]);
    assert_eq!(last_line(&session), "That cannot be done: Blue Foot 2 is out of range, which is 10\".");
    answer_all(&mut session, Some("Red Foot 2: Fire: Blue Foot 2"), 4.0, &[("Can", 1)]);
    assert_eq!(last_line(&session), "That cannot be done: Red Foot 2 cannot see Blue Foot 2.");
    answer_all(&mut session, Some("Red Foot 3: Fire: Blue Foot 2"), 4.0, &[("Any answer", 1)]);
    assert_eq!(session.asked(), Some(1));
}

#[test]
fn a_seat_at_its_own_device_cannot_answer_for_the_other_and_bad_facts_change_nothing() {
    let mut session = umpired("");
    let (before, reply) = (session.clone(), Some(choice(&session, "Red Foot 1: Fire: Blue Foot 2").into()));
    let shared = session.facts(None, Some(0), reply);
    assert_eq!(session.facts(Some(0), Some(0), reply), shared[..3]);
    assert_eq!(session.facts(Some(1), Some(1), reply), []);

    let facts = |distance| {
        let usual = |it: &Fact| if it.answers.is_empty() { Reply::Length(distance) } else { 0.into() };
        Action::Facts(Facts { reply, facts: shared.iter().map(|it| (it.clone(), usual(it))).collect() })
    };
    assert!(session.act(Some(0), facts(-1.0)).is_err() && session.act(Some(1), facts(4.0)).is_err());
    assert_same(&session, &before);
    session.act(Some(0), facts(4.0)).unwrap();
    assert_eq!(session.asked(), Some(1));
}

#[test]
fn eleven_cards_ask_the_other_side_once_and_again_when_a_unit_has_acted() {
    let mut session = umpired(r#"amend army "Red" { deck { 30 "Dress Line" } }"#);
    choose(&mut session, "Turn the next card");
    session.act(Some(1), Action::Waive).unwrap();
    assert!(session.undo());
    assert_eq!(session.asked(), Some(1));
    session.act(Some(1), Action::Waive).unwrap();
    for _ in 0..10 {
        choose(&mut session, "Turn the next card");
        assert_eq!(session.asked(), Some(0));
    }
    assert!(session.act(Some(0), Action::Waive).is_err());
    answer_all(&mut session, Some("Red Foot 1: Fire: Blue Foot 2"), 9.0, &[]);
    roll(&mut session, &[1, 6]);
    choose(&mut session, "Turn the next card");
    assert_eq!(session.asked(), Some(1));
}

#[test]
fn the_odds_of_a_shot_are_exact_under_house_rules() {
    // A d10, up one for first fire, against a d6. A stand is three figures.
    let share = |wins: fn(i32) -> bool| {
        (1..=12).flat_map(|mine| (1..=6).map(move |theirs| mine - theirs)).filter(|&it| wins(it)).count()
            as f64
            / 72.0
    };
    let chance_of =
        |odds: &Odds, what: &str| odds.changes.iter().find(|it| it.what == what).map_or(0.0, |it| it.chance);
    let figures = r#"amend unit "Blue Foot 1" { figures: 3 }"#;
    let odds = shot(&on_screen(figures)).unwrap();
    assert_eq!(odds.roll.as_ref().unwrap().sides[0].die.as_deref(), Some("d12"));
    assert_near(
        odds.results.iter().find(|(words, _)| words == "no hits").unwrap().1,
        share(|margin| margin <= 0),
    );
    assert_near(chance_of(&odds, "Stands 4 → 3"), share(|margin| (3..6).contains(&margin)));

    assert_near(odds.effect, share(|margin| margin >= 3));

    let saved = "replace rule land_shot(unit, target, die, result) { if result.won and roll(d4) > 1 { disorder(target) } }";
    let odds = shot(&on_screen(saved)).unwrap();
    assert_eq!((&odds.results[..], &odds.roll.as_ref().unwrap().needs), (&[][..], &None));
    assert_near(chance_of(&odds, "Disordered"), share(|margin| margin > 0) * 0.75);

    let chosen = r#"on fired(unit, target) { if ask(target.army, "Run?", no) { rout(target) } }"#;
    assert_eq!(shot(&on_screen(chosen)), None);
}

#[test]
fn neither_odds_nor_modifiers_give_a_secret_away() {
    let secret = |is_dug_in: &str| {
        on_screen(&format!(
            r#"track dug_in: yes or no = no per unit {{ seen_by: owner }}
            on ready {{ unit("Blue Foot 1").dug_in = {is_dug_in} }}
            adjustment "Pits" {{ to: fire, by: -2, when: target.dug_in }}
            characterization "Smoke" {{ adjustment "Smoke Screen" {{ to: fire, by: -1 }} }}
            on ready when unit("Blue Foot 1").dug_in {{ put_in_force(characterization("Smoke"), army("Blue"), none, game) }}"#
        ))
    };
    let (mut session, plain) = (secret("yes"), secret("no"));
    assert!(shot(&plain).is_some() && shot(&session) == shot(&plain));
    assert_eq!(session.odds(Some(1), choice(&session, "Red Foot 1: Fire")), None);

    choose(&mut session, "Red Foot 1: Fire: Blue Foot 1");
    while session.rolls(None).is_empty() {
        choose(&mut session, "None");
    }
    assert_eq!(modifiers(&last_roll(&session, 0).sides[0]), [("First Fire", 1), ("?", -3)]);
    assert_eq!(
        modifiers(&last_roll(&session, 1).sides[0]),
        [("First Fire", 1), ("Smoke Screen", -1), ("?", -2)]
    );
}

#[test]
fn a_move_reaches_as_far_as_the_rules_let_it() {
    let mut session = on_screen(r#"amend army "Red" { deck { 30 "Infantry Move in Open" } }"#);
    choose(&mut session, "Turn the next card");
    let choices = ["Red Foot 1: Advance", "Red Foot 3: Wheel"].map(|label| choice(&session, label));
    let [advance, wheel] = &session.prospects(Some(0), &choices)[..] else { panic!() };
    // It stops at the enemy.
    assert_eq!((advance.ways.len(), advance.ways[0].furthest, advance.ways[0].finish[0][1]), (1, 4.0, 30.0));
    assert_eq!(
        (&advance.brief[..], &wheel.brief[..]),
        (&["1 pip".to_owned()][..], &["2 pips".to_owned()][..])
    );
    assert!(wheel.ways.iter().all(|way| way.turn != 0 && way.turn.abs() <= 45) && wheel.ways.len() > 2);
    assert_eq!(session.prospects(Some(1), &choices), []);
}

#[test]
fn a_volley_a_melee_and_a_test_are_worked_out_on_request_with_cards_only() {
    let mut session = by_hand(practice_field(r#"adjustment "Sun" { to: fire, by: -1 }"#), 1);
    win_initiative(&mut session, 5);
    let before = session.clone();
    rule(&mut session, "Red Foot 1", "Fires a volley");
    choose(&mut session, "Blue Foot 1");
    answer_all(&mut session, None, 3.0, &[("Has Red Foot 1 fired", 1)]);
    assert_eq!(modifiers(&last_roll(&session, 0).sides[0]), [("Point Blank", 1), ("Sun", -1)]);
    roll(&mut session, &[6, 1]);
    assert_eq!([value(&session, "Blue Foot 1", "stands"), value(&session, "Blue", "chips")], ["3", "19"]);
    assert_eq!((value(&session, "Red", "impetus"), offers(&session)), ("5".into(), offers(&before)));

    // A lost stand is down one, and a test that is tripled is a rout (R5).
    rule(&mut session, "Blue Foot 1", "Tests its morale");
    answer_all(&mut session, None, 0.0, &[]);
    assert_eq!(last_roll(&session, 1).sides[0].die.as_deref(), Some("d4"));
    roll(&mut session, &[2]);
    assert_eq!(
        last_roll(&session, 1).faces,
        ["holds", "holds", "is disordered", "is disordered", "is disordered", "routs"]
    );
    roll(&mut session, &[6]);
    choose(&mut session, "None");
    assert_eq!(value(&session, "Blue Foot 1", "routed"), "yes");

    rule(&mut session, "Red Foot 2", "Fights a melee");
    choose(&mut session, "Blue Foot 2");
    answer_all(&mut session, None, 0.0, &[]);
    assert_eq!(last_roll(&session, 0).sides.map(|side| side.die.unwrap()), ["d12", "d10"]);
    roll(&mut session, &[5, 4]);
    assert_eq!(last_roll(&session, 0).result.as_deref(), Some("Red Foot 2 wins"));

    while session.story().len() > before.story().len() || session.game().asides() > 0 {
        assert!(session.undo());
    }
    assert_same(&session, &before);
}
