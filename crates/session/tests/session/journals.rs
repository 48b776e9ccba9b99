use sabretache_bots::{Bot, Dice};
use sabretache_session::{Journal, Player, Session};
use serde_json::json;

use crate::{against, assert_same, hot_seat, pairs, play, practice_field};

/// A journal of a session so far, and its file.
fn begin(session: &mut Session) -> (Journal, String) {
    let mut journal = Journal::new("A game");
    journal.add(session);
    let file = journal.text(&json!("the bundle"));
    (journal, file)
}

#[test]
fn a_journal_follows_replies_undos_and_changes_of_player() {
    let (program, mut whims) = (practice_field(""), Dice::new(7));
    let mut session = Session::new(program.clone(), hot_seat(3));
    let (mut journal, mut file) = begin(&mut session);
    for round in 0..12 {
        // A reply that is taken back and given otherwise, between two entries.
        (0..whims.whim(4)).for_each(|_| _ = session.undo());
        play(&mut session, whims.whim(8), &mut whims);
        if round == 8 {
            session.seat(&[Player::Person, Player::Bot(Bot::Random)]);
        }
        file += &journal.add(&mut session);
        let (read, bundle) = Journal::parse(file.as_bytes()).unwrap();
        let again = read.resume(program.clone()).unwrap();
        assert_same(&again, &session);
        assert_eq!((again.setup(), read.number, bundle), (session.setup(), round + 2, json!("the bundle")));
    }
}

#[test]
fn an_entry_holds_only_what_has_changed() {
    let mut session = Session::new(practice_field(""), hot_seat(3));
    play(&mut session, 30, &mut Dice::new(1));
    let (mut journal, _) = begin(&mut session);
    assert!(session.undo());
    assert!(journal.add(&mut session).ends_with("\"steps\":[]}\n"));
}

#[test]
fn a_torn_last_line_costs_one_answer_and_other_damage_is_named() {
    let (program, mut whims) = (pairs(""), Dice::new(1));
    let mut session = Session::new(program.clone(), against(Bot::Random, 1));
    let (mut journal, file) = begin(&mut session);
    let before = session.clone();
    let [second, third] = [(); 2].map(|()| {
        play(&mut session, 1, &mut whims);
        journal.add(&mut session)
    });
    let open = |text: String| Journal::parse(text.as_bytes()).and_then(|(it, _)| it.resume(program.clone()));
    for end in [1, second.len() / 2, second.len() - 1] {
        assert_same(&open(format!("{file}{}", &second[..end])).unwrap(), &before);
    }
    for (text, cause) in [
        (String::new(), "cut short"),
        (file[..file.len() - 1].to_owned(), "cut short"),
        (format!("{file}nonsense\n{second}"), "makes no sense at line 4"),
        (format!("{file}{third}"), "missing before line 4"),
        (format!("{file}{}", second.replace("\"seat\":\"", "\"seat\":\"No")), "could not have happened"),
        (file.replace("\"format\":1", "\"format\":2"), "newer Sabretache"),
    ] {
        let message = open(text).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
}
