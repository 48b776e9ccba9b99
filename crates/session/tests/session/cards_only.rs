//! Cards and pips only. What is expected comes from the rules.

use sabretache_session::{Action, Correction};

use super::corrections::*;
use super::*;

fn count(cards: &[String], name: &str) -> usize {
    cards.iter().filter(|card| *card == name).count()
}

#[test]
fn rulings_cost_chips_win_pips_and_thin_the_deck() {
    let mut session = by_hand(practice_field(""), 1);
    set(&mut session, "Blue", "chips", "10");
    win_initiative(&mut session, 1);
    choose(&mut session, "Spend a Pip");
    assert_eq!(offers(&session), ["Next initiative"]);
    // A rout by the last pip costs a chip, and wins two pips more (R2, R7).
    rule(&mut session, "Blue Foot 1", "Routs");
    assert_eq!([value(&session, "Blue", "chips"), value(&session, "Red", "impetus")], ["9", "2"]);
    assert_eq!(offers(&session)[..2], ["Turn the next card", "Spend a Pip"]);
    rule(&mut session, "Blue", "Answers the enemy");
    choose(&mut session, "Buy Down: 1");
    assert_eq!([value(&session, "Blue", "chips"), value(&session, "Red", "impetus")], ["8", "1"]);
    rule(&mut session, "Blue Foot 2", "Is destroyed");
    assert_eq!(value(&session, "Blue", "chips"), "4");

    // A one-use card leaves the game, and each loss sets a card aside for a Dress Line (K22, S10).
    session.act(None, moving("Stratagem", None, Some("Red's face up"))).unwrap();
    let before = cards(&session, "Blue's deck");
    rule(&mut session, "Red", "Ends the turn");
    let (deck, aside) = (cards(&session, "Blue's deck"), cards(&session, "Blue's set aside"));
    assert_eq!((session.game().turn(), deck.len(), aside.len()), (2, before.len(), 2));
    assert_eq!(count(&deck, "Dress Line") + count(&aside, "Dress Line"), count(&before, "Dress Line") + 2);
    assert_eq!(count(&deck, "Major Morale Check") + count(&aside, "Major Morale Check"), 1);
    assert_eq!(count(&cards(&session, "Red's deck"), "Stratagem"), 0);
}

#[test]
fn an_author_declares_a_ruling_and_a_hand_is_covered() {
    let extra = r#"
        switch "Hand of Cards"
        track wagons: whole = 3 per army { label: "Wagons" }
        ruling "Loses a wagon" { of: army, at_hand: yes, when: army.wagons > 2, do { army.wagons -= 1 } }"#;
    let mut session = by_hand(practice_field(extra), 1);
    let at_hand = |session: &Session| session.companion(None, None).subjects[1].rulings.len();
    assert_eq!(at_hand(&session), 1);
    rule(&mut session, "Red", "Loses a wagon");
    assert_eq!((at_hand(&session), &*session.story().last().unwrap().text), (0, "Red: Loses a wagon."));
    let again = Correction::Ruling { of: "army Red".into(), ruling: "Loses a wagon".into() };
    assert_eq!(
        session.act(None, Action::Correct(again)).unwrap_err(),
        "That cannot be said of Red just now."
    );

    win_initiative(&mut session, 5);
    assert!(session.onlooker().is_some());
    session.act(None, moving("Maneuver", Some("Red's deck"), Some("Red's hand"))).unwrap();
    assert!(offers(&session).contains(&"Play from Hand: Maneuver".into()) && session.onlooker().is_none());
}

/// Plays two turns as a club would, and gives how many answers were neither a roll nor a choice.
fn measurements_in(program: Arc<Program>) -> usize {
    let (mut session, mut whims, mut measurements) = (by_hand(program, 5), Dice::new(3), 0);
    while session.game().turn() < 3
        && let Some(reply) = any_reply(&session, &mut whims)
    {
        measurements += usize::from(session.game().measurement().is_some());
        if session.act(None, Action::Roll).is_err() {
            let is_turning = whims.whim(3) > 0 && session.game().decision().is_some();
            session.reply(if is_turning { 0.into() } else { reply }).unwrap();
        }
    }
    assert!(session.story().iter().any(|line| line.text.contains(" turns ")));
    measurements
}

#[test]
fn nothing_is_measured_under_any_sequence_of_play() {
    for (name, extra) in [
        ("metz-1870", ""),
        ("culps-hill-1863", ""),
        ("practice-field", r#"switch "Commander Initiative""#),
        ("practice-field", "use \"house-rules\"\nswitch \"Turn About\""),
    ] {
        assert_eq!(measurements_in(example(name, extra)), 0, "{name} {extra}");
    }
}

#[test]
fn an_onlooker_knows_no_secret_and_a_player_knows_his_own() {
    let session = by_hand(example("metz-1870", ""), 1);
    let known = |viewer| format!("{:?} {:?}", session.view(viewer), session.sheet(None, viewer));
    for (seat, secret) in [(0, "The Guard Is Released"), (0, "Take both villages"), (1, "True class")] {
        assert!(known(Some(seat)).contains(secret), "{secret}");
        assert!(
            !known(Some(1 - seat)).contains(secret) && !known(session.onlooker()).contains(secret),
            "{secret}"
        );
    }
}
