//! Putting things right, rulings, and going back and forth.

use sabretache_session::{Action, Correction, Mode, Save};

use super::*;

pub fn by_hand(program: Arc<Program>, seed: u64) -> Session {
    Session::new(program, Setup { real_table: true, mode: Mode::Cards, ..hot_seat(seed) })
}

pub fn offers(session: &Session) -> Vec<String> {
    let Status::Asking(Question::Decision { groups, .. }) = session.status() else { return Vec::new() };
    groups.iter().flat_map(|group| &group.offers).map(|offer| offer.what.clone()).collect()
}

#[track_caller]
pub fn choose(session: &mut Session, words: &str) {
    let game = session.game();
    let choices = game.decision().map_or(&[][..], |decision| &decision.choices);
    let at = choices.iter().position(|choice| game.label(choice).starts_with(words));
    session.reply(at.unwrap_or_else(|| panic!("{words} in {:?}", session.status()))).unwrap();
}

/// Gives the first seat the initiative, by so much, and the rest of what is asked its usual answer.
pub fn win_initiative(session: &mut Session, pips: u16) {
    for face in [1 + pips, 1] {
        session.reply(Reply::Die(Some(face))).unwrap();
    }
}

fn of(session: &Session, name: &str) -> String {
    session.sheet(None, None).subjects.into_iter().find(|it| it.name == name).unwrap().of
}

pub fn setting(session: &Session, name: &str, track: &str, to: &str) -> Action {
    Action::Correct(Correction::Set { of: of(session, name), track: track.into(), to: to.into() })
}

#[track_caller]
pub fn set(session: &mut Session, name: &str, track: &str, to: &str) {
    session.act(None, setting(session, name, track, to)).unwrap();
}

#[track_caller]
pub fn rule(session: &mut Session, name: &str, ruling: &str) {
    session
        .act(None, Action::Correct(Correction::Ruling { of: of(session, name), ruling: ruling.into() }))
        .unwrap();
}

pub fn moving(card: &str, from: Option<&str>, to: Option<&str>) -> Action {
    Action::Correct(Correction::Move {
        card: card.into(),
        from: from.map(Into::into),
        to: to.map(Into::into),
    })
}

pub fn value(session: &Session, name: &str, track: &str) -> String {
    let subject = session.sheet(None, None).subjects.into_iter().find(|it| it.name == name).unwrap();
    subject.tracks.into_iter().find(|it| it.track == track).unwrap().value
}

pub fn cards(session: &Session, pile: &str) -> Vec<String> {
    session.sheet(None, None).piles.into_iter().find(|it| it.name == pile).unwrap().cards.unwrap()
}

fn resumed(session: &Session, program: &Arc<Program>) -> Session {
    let save = Save::parse(&session.save(serde_json::Value::Null).to_json()).unwrap();
    Session::resume(program.clone(), &save).unwrap()
}

#[test]
fn a_correction_is_free_is_told_and_lists_the_choices_afresh() {
    let mut session = by_hand(practice_field(""), 1);
    // The question may be a die, and half of a contest.
    session.reply(Reply::Die(Some(6))).unwrap();
    set(&mut session, "Blue", "chips", "7");
    session.reply(Reply::Die(Some(1))).unwrap();
    assert_eq!(value(&session, "Red", "impetus"), "5");

    assert!(!offers(&session).contains(&"Refill Opportunity".into()));
    set(&mut session, "Red", "opportunity", "0");
    assert!(offers(&session).contains(&"Refill Opportunity".into()));

    set(&mut session, "Blue Foot 1", "stands", "0");
    assert_eq!(session.story().last().unwrap().text, "Put right: Blue Foot 1, Stands from 4 to 0.");
    let is_there =
        |session: &Session| session.view(None).units.iter().any(|it| it.name == "Blue Foot 1" && it.on_table);
    assert!(!is_there(&session) && cards(&session, "Blue's deck").contains(&"Major Morale Check".into()));
    set(&mut session, "Blue Foot 1", "destroyed", "no");
    assert!(is_there(&session));
    assert_eq!([value(&session, "Blue Foot 1", "stands"), value(&session, "Blue", "chips")], ["1", "7"]);

    session.act(None, moving("Maneuver", Some("Red's deck"), Some("Red's face up"))).unwrap();
    assert_eq!(session.companion(None, None).on_show[0][0].name, "Maneuver");
    assert_eq!(value(&session, "Red", "impetus"), "5");
    // This card ends the initiative, and so drops the question that was waiting.
    session.act(None, moving("Command Indecision", None, Some("Red's face up"))).unwrap();
    assert!(matches!(session.status(), Status::Asking(Question::Die { sides: 20, .. })));
    assert_eq!(cards(&session, "Red's discards"), ["Maneuver"]);
}

#[test]
fn a_refusal_changes_nothing_and_a_secret_is_its_owners_to_correct() {
    let extra = r#"
        switch "Hand of Cards"
        track powder: 0..8 = 6 per army { label: "Powder", seen_by: owner }
        track fuse: whole = 1 { label: "Fuse", changed: burn }
        rule burn { say "{10 / fuse}" }
        amend unit "Blue Guns" { hidden: yes }"#;
    let mut session = by_hand(practice_field(extra), 1);
    let before = session.clone();
    for (by, action, why) in [
        (None, setting(&session, "Red", "powder", "9"), "from 0 to 8"),
        (None, setting(&session, "Red Guns", "loaded", "maybe"), "no or yes"),
        (None, setting(&session, "Red", "luck", "1"), "has no luck"),
        (None, setting(&session, "The game", "fuse", "0"), "cannot go on"),
        (Some(0), setting(&session, "Blue", "powder", "6"), "a secret"),
        (Some(0), setting(&session, "Blue Guns", "stands", "1"), "has no unit"),
        (Some(0), moving("Maneuver", Some("Blue's hand"), None), "another player's secret"),
        (None, Action::Redo, "nothing to redo"),
        (None, Action::Back(usize::MAX), "no such line"),
    ] {
        let refusal = session.act(by, action).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
        assert_same(&session, &before);
    }

    session.act(Some(1), setting(&session, "Blue", "powder", "2")).unwrap();
    session.act(Some(1), moving("Naval Movement", None, Some("Blue's hand"))).unwrap();
    let known = |seat| {
        let moments: Vec<_> = session.moments(seat, seat).collect();
        format!(
            "{moments:?} {:?} {:?}",
            session.companion(seat, seat),
            (session.sheet(seat, seat).subjects, session.sheet(seat, seat).piles)
        )
    };
    for secret in ["Powder from 6 to 2", "Naval Movement", "Blue Guns"] {
        assert!(known(Some(1)).contains(secret) && !known(Some(0)).contains(secret), "{secret}");
    }
    assert!(known(Some(0)).contains("Put right by Blue: something secret."));
    assert!(
        session.act(Some(0), Action::Undo).is_err()
            && session.moments(Some(0), Some(0)).all(|it| it.line.is_none())
    );
    session.act(Some(1), Action::Undo).unwrap();
    assert!(session.companion(Some(0), Some(0)).is_taken_back && session.act(Some(0), Action::Redo).is_err());
}

/// Any correction or ruling that the sheet offers.
fn any_correction(session: &Session, whims: &mut Dice) -> Action {
    let sheet = session.sheet(None, None);
    let subject = &sheet.subjects[whims.whim(sheet.subjects.len())];
    let (of, at) = (subject.of.clone(), whims.whim(subject.tracks.len() + subject.rulings.len() + 2));
    if let Some(track) = subject.tracks.get(at) {
        let to = if track.values.is_empty() {
            whims.whim(5).to_string()
        } else {
            track.values[whims.whim(track.values.len())].clone()
        };
        return Action::Correct(Correction::Set { of, track: track.track.clone(), to });
    }
    if let Some(ruling) = subject.rulings.get(at - subject.tracks.len()).filter(|it| it.ruling != "Concedes")
    {
        return Action::Correct(Correction::Ruling { of, ruling: ruling.ruling.clone() });
    }
    let [from, to] = [(); 2].map(|()| sheet.piles.get(whims.whim(sheet.piles.len() + 1)));
    let held = from.and_then(|pile| pile.cards.as_ref()).filter(|it| !it.is_empty()).unwrap_or(&sheet.cards);
    moving(&held[whims.whim(held.len())], from.map(|it| &*it.name), to.map(|it| &*it.name))
}

#[test]
fn any_corrections_at_any_moment_are_saved_undone_and_redone() {
    let (field, duel) = (practice_field(""), example("en-garde-duel", ""));
    for (program, real_table, mode) in [
        (&field, true, Mode::Cards),
        (&field, true, Mode::Umpire),
        (&field, false, Mode::Umpire),
        (&duel, true, Mode::Cards),
    ] {
        let mut session = Session::new(program.clone(), Setup { real_table, mode, ..hot_seat(2) });
        let (mut whims, mut past) = (Dice::new(7), vec![session.clone()]);
        while past.len() < 70 {
            let Some(reply) = any_reply(&session, &mut whims) else { break };
            let action =
                if whims.whim(3) == 0 { any_correction(&session, &mut whims) } else { Action::Reply(reply) };
            if session.act(None, action).is_ok() {
                past.push(session.clone());
            }
        }
        assert!(past.len() > 20, "{mode:?}");
        assert_eq!(resumed(&session, program).story(), session.story());
        for earlier in past.iter().rev().skip(1) {
            session.act(None, Action::Undo).unwrap();
            assert_same(&session, earlier);
        }
        for later in &past[1..] {
            session.act(None, Action::Redo).unwrap();
            assert_same(&session, later);
        }
    }
}

#[test]
fn the_history_goes_back_to_before_a_line_and_a_new_answer_ends_redo() {
    let mut session = by_hand(practice_field(""), 1);
    win_initiative(&mut session, 9);
    choose(&mut session, "Spend a Pip");
    let before = session.clone();
    rule(&mut session, "Blue Foot 2", "Loses a stand");
    (0..5).for_each(|_| choose(&mut session, "Spend a Pip"));
    let paid = session.moments(None, Some(0)).find(|it| it.text.starts_with("Blue pays 1 chip")).unwrap();
    session.act(None, Action::Back(paid.line.unwrap())).unwrap();
    assert_same(&session, &before);
    assert!(session.can_redo());
    choose(&mut session, "Spend a Pip");
    assert!(!session.can_redo());
}

#[test]
fn only_a_save_that_needs_it_is_in_format_2() {
    let format = |session: &Session| {
        serde_json::to_value(session.save(serde_json::Value::Null)).unwrap()["format"].clone()
    };
    let program = practice_field("");
    let mut session = Session::new(program.clone(), hot_seat(1));
    assert_eq!(format(&session), 1);
    set(&mut session, "Red", "chips", "1");
    assert_eq!(format(&session), 2);
    session.undo();
    assert_eq!([format(&session), format(&by_hand(program, 1))], [1, 2]);
}
