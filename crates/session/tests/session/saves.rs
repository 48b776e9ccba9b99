use sabretache_bots::{Bot, Dice};
use sabretache_engine::RuntimeError;
use sabretache_session::{Question, Reply, Save, Session, Setup, Status};
use serde_json::{Value, json};

use crate::{against, assert_same, hot_seat, pairs, play, practice_field};

/// A game in its third turn, and its file.
fn saved() -> (Session, Value) {
    let mut session = Session::new(pairs(""), against(Bot::Random, 7));
    play(&mut session, 2, &mut Dice::new(1));
    let file = serde_json::from_str(&session.save(json!({"name": "Pairs"})).to_json()).unwrap();
    (session, file)
}

fn open(text: &str) -> Result<Session, RuntimeError> {
    Session::resume(pairs(""), &Save::parse(text)?)
}

#[test]
fn a_save_speaks_in_names() {
    let (_, file) = saved();
    assert_eq!((&file["format"], &file["bundle"]["name"]), (&json!(1), &json!("Pairs")));
    assert_eq!(file["turns"][0]["steps"][0]["from"], "stock");
    let first = &file["turns"][1];
    assert_eq!(first["state"]["seat Anne"]["score"], "0");
    assert_eq!((&first["steps"][0]["seat"], &first["steps"][1]["from"]), (&json!("Anne"), &json!("d4")));
    assert!(["One", "Two", "Three"].contains(&first["steps"][0]["chose"].as_str().unwrap()));
}

#[test]
fn a_save_opens_whatever_the_generator_and_the_bots_would_now_do() {
    let (session, mut file) = saved();
    file["setup"]["seed"] = json!(99);
    file["setup"]["players"][1] = json!("a bot that has since been retired");
    assert_same(&open(&file.to_string()).unwrap(), &session);
}

#[test]
fn a_save_opens_though_it_describes_what_this_release_does_not() {
    let (session, mut file) = saved();
    file["state"]["card One"] = json!({"worth": "1"});
    file["turns"][1]["state"]["seat Anne"]["briefing"] = json!("Play high.");
    assert_same(&open(&file.to_string()).unwrap(), &session);
}

#[test]
fn a_game_that_went_wrong_opens_in_a_release_that_gets_further() {
    let mut session =
        Session::new(pairs("on turn_end { fault(\"Stuck.\", \"None.\") }"), against(Bot::Random, 7));
    session.reply(0).unwrap();
    assert!(matches!(session.status(), Status::Faulted(_)));
    let opened = open(&session.save(json!({})).to_json()).unwrap();
    assert!(matches!(opened.status(), Status::Asking(_)) && opened.game().turn() == 2);
}

#[test]
fn the_choice_of_nothing_is_saved_without_its_words() {
    let program = pairs("on turn_start { let card = choose c in \"Anne\".hand or none by \"Anne\" }");
    let mut session = Session::new(program.clone(), hot_seat(1));
    let Status::Asking(Question::Decision { groups, .. }) = session.status() else { panic!() };
    let decline = groups[0].offers.iter().find(|offer| offer.declines).unwrap();
    assert_eq!(decline.what, "None of these");
    session.reply(decline.choice).unwrap();
    let save = session.save(json!({}));
    assert_eq!(json!(save)["turns"][1]["steps"][0], json!({"seat": "Anne", "chose": null, "asked": true}));
    assert_same(&Session::resume(program, &Save::parse(&save.to_json()).unwrap()).unwrap(), &session);
}

#[test]
fn a_move_is_saved_in_parts_and_cannot_be_stretched() {
    let program = practice_field(
        "replace rule initiative_roll(army) = if army == \"Red\" then 9 else 1
        on turn_start { stack(\"Red\".deck, [\"Infantry Move in Open\"]) }",
    );
    let mut session = Session::new(program.clone(), against(Bot::Idle, 1));
    session.reply(0).unwrap();
    let Status::Asking(Question::Decision { groups, .. }) = session.status() else { panic!() };
    let offers = &groups.iter().find(|group| group.who.as_deref() == Some("Red Foot 1")).unwrap().offers;
    let advance = offers.iter().find(|offer| offer.what.starts_with("Advance")).unwrap().clone();
    session.reply(Reply::Choice { choice: advance.choice, distance: Some(2.0), turn: None }).unwrap();

    let mut file = json!(session.save(json!({})));
    let step =
        file["turns"][1]["steps"].as_array_mut().unwrap().iter_mut().find(|step| step["by"].is_string());
    let (step, offered) = (step.unwrap(), (advance.distance * 25_400.0) as i64);
    assert_eq!(
        *step,
        json!({"seat": "Red", "chose": "Advance", "by": "Red Foot 1", "offered": {"micrometres": offered},
            "micrometres": 50_800, "asked": true})
    );
    step["micrometres"] = json!(i64::MAX);
    let fault = Session::resume(program, &Save::parse(&file.to_string()).unwrap()).unwrap_err();
    assert!(fault.message.ends_with("of turn 1 could not have happened."), "{}", fault.message);
}

#[test]
fn a_save_opens_though_the_questions_at_a_real_table_have_been_reworded() {
    let program = practice_field("on turn_start { say \"{distance(units[1], units[2])}\" }");
    let mut session = Session::new(program.clone(), Setup { real_table: true, ..hot_seat(1) });
    session.reply(Reply::Length(7.0)).unwrap();
    let text = session.save(json!({})).to_json();
    assert!(text.contains("How far is"));
    let save = Save::parse(&text.replace("How far is", "What is the distance of")).unwrap();
    assert_same(&Session::resume(program, &save).unwrap(), &session);
}

#[test]
fn a_save_that_notepad_has_stored_again_opens() {
    let (session, file) = saved();
    let text = format!("\u{feff}{file:#}").replace('\n', "\r\n");
    assert!(Save::is_one(&text));
    assert_same(&open(&text).unwrap(), &session);
}

#[test]
fn a_newer_save_is_called_newer() {
    let fault = open(r#"{"kind": "saved game", "format": 3, "anything": "else"}"#).unwrap_err();
    assert_eq!(fault.code.as_str(), "newer-save");
}

#[test]
fn a_save_cut_short_is_damaged() {
    let text = saved().1.to_string();
    for length in [30, text.len() / 2, text.len() - 1] {
        assert!(Save::is_one(&text[..length]));
        assert_eq!(
            open(&text[..length]).unwrap_err().message,
            "This saved game is damaged: it has been cut short."
        );
    }
}

#[test]
fn an_edited_save_is_damaged() {
    let edits = [
        ("/turns/1/steps/0/chose", json!("Four"), "step 1 of turn 1 could not have happened"),
        ("/turns/1/steps/1/came", json!("5"), "step 2 of turn 1 could not have happened"),
        ("/turns/2/state/seat Ben/score", json!("99"), "`score` that seat Ben had at the start of turn 2"),
        ("/state/seat Anne/wager", json!("7"), "`wager` that seat Anne had when it was saved"),
        ("/turns", json!([]), "when it was saved"),
        ("/setup", json!(3), "it makes no sense at line 1"),
    ];
    for (place, value, words) in edits {
        let mut file = saved().1;
        *file.pointer_mut(place).unwrap() = value;
        let fault = open(&file.to_string()).unwrap_err();
        assert!(fault.code.as_str() == "damaged-save" && fault.message.contains(words), "{}", fault.message);
    }
}
