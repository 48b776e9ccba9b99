use sabretache_bots::{Bot, Dice};
use sabretache_engine::Fault;
use sabretache_session::{Save, Session};
use serde_json::{Value, json};

use crate::{against, assert_same, pairs, play};

/// A game in its third turn, and its file.
fn saved() -> (Session, Value) {
    let mut session = Session::new(pairs(""), against(Bot::Random, 7));
    play(&mut session, 2, &mut Dice::new(1));
    let file = serde_json::from_str(&session.save(json!({"name": "Pairs"})).to_json()).unwrap();
    (session, file)
}

fn open(text: &str) -> Result<Session, Fault> {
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
    file["setup"]["players"][1] = json!("general");
    assert_same(&open(&file.to_string()).unwrap(), &session);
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
    let fault = open(r#"{"kind": "saved game", "format": 2, "anything": "else"}"#).unwrap_err();
    assert_eq!(fault.code, "newer-save");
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
    type Edit = fn(&mut Value);
    let edits: [(Edit, &str); 6] = [
        (
            |file| file["turns"][1]["steps"][0]["chose"] = json!("Four"),
            "step 1 of turn 1 could not have happened",
        ),
        (
            |file| file["turns"][1]["steps"][1]["came"] = json!("5"),
            "step 2 of turn 1 could not have happened",
        ),
        (
            |file| file["turns"][2]["state"]["army Ben"]["score"] = json!("99"),
            "`score` that army Ben had at the start of turn 2",
        ),
        (
            |file| file["state"]["seat Anne"]["wager"] = json!("7"),
            "`wager` that seat Anne had when it was saved",
        ),
        (|file| file["turns"] = json!([]), "when it was saved"),
        (|file| file["setup"] = json!(3), "it makes no sense at line 1"),
    ];
    for (edit, words) in edits {
        let mut file = saved().1;
        edit(&mut file);
        let fault = open(&file.to_string()).unwrap_err();
        assert!(fault.code == "damaged-save" && fault.message.contains(words), "{}", fault.message);
    }
}
