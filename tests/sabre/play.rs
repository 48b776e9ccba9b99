use crate::harness::utf16;
use crate::run::games;

const DUEL: &str = "play pairs.sabre --as Anne --seed 1";

/// The lines that tell the game, without the questions and lists.
fn plays(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.contains(" plays ") || line.contains(", after ")).collect()
}

#[test]
fn taking_every_hint_plays_the_bots_own_game() {
    let folder = games();
    let played = folder.sabre_typing(DUEL, &"best\n".repeat(4)).succeeds();
    assert_eq!(plays(&played.stdout), plays(&folder.sabre("run pairs.sabre --seed 1").stdout));
    assert_eq!(plays(&played.stdout).len(), 4 * 2 + 1);
    assert!(!folder.path("pairs.save.json").exists());
}

#[test]
fn a_game_of_cards_shows_one_hand_and_says_nothing_of_units() {
    let run = games().sabre_typing(DUEL, "help\nstatus\ncards\nhint\n1\nquit\n").succeeds();
    assert!(!run.stdout.contains("unit") && !run.stdout.contains("Ben only"), "{run}");
    insta::assert_snapshot!(run);
}

#[test]
fn a_battle_has_a_map_and_is_asked_in_two_steps() {
    let line = "play field.sabre --as Red --bot idle --seed 1 --with first.sabre";
    let first = "replace rule initiative_roll(army) = if army == \"Red\" then 9 else 1
        on turn_start { stack(\"Red\".deck, [\"Infantry Move in Open\"]) }";
    let run =
        games().file("first.sabre", first).sabre_typing(line, "turn\nr2\n1 99\n1 2.5\nmap\n").succeeds();
    insta::assert_snapshot!(run);
}

#[test]
fn a_mistyped_choice_is_asked_again() {
    let folder = games();
    let run = folder.sabre_typing(DUEL, "\n0\n4\nhnit\n1 5\n\u{1b}[2J\n\u{feff} 1 \r\n").succeeds();
    assert_eq!(plays(&run.stdout), plays(&folder.sabre_typing(DUEL, "1\n").stdout));
    assert!(!run.stdout.contains('\u{1b}'));
    run.prints("There is no choice 4.").prints("Did you mean hint?").prints("That choice takes no distance.");
}

#[test]
fn end_of_input_saves_a_game_that_goes_on_without_its_source() {
    let (folder, whole) = (games(), games().sabre_typing(DUEL, "1\n2\n3\n1\n"));
    folder.sabre_typing(DUEL, "1\n2\n").succeeds().says("sabre play pairs.save.json");
    std::fs::remove_file(folder.path("pairs.sabre")).unwrap();
    let rest = folder.sabre_typing("play pairs.save.json", "3\n1\n").succeeds();
    assert_eq!(plays(&rest.stdout), plays(&whole.stdout)[4..]);
}

#[test]
fn undo_leaves_no_trace_even_across_a_save() {
    let folder = games();
    folder
        .sabre_typing(&format!("{DUEL} --save plain.json"), "undo\n2\n")
        .prints("There is nothing to undo.");
    folder.sabre_typing(&format!("{DUEL} --save undone.json"), "1\n3\nundo\n").succeeds();
    folder.sabre_typing("play undone.json", "undo\n2\n").succeeds();
    assert!(folder.read("undone.json") == folder.read("plain.json"));
}

#[test]
fn a_save_takes_the_place_of_no_other_file() {
    let folder = games();
    let source = folder.read("pairs.sabre");
    folder.sabre(&format!("{DUEL} --save pairs.sabre")).fails("already-exists");
    let run =
        folder.sabre_typing(DUEL, "save pairs.sabre\nsave my game.json\n").prints("is not a saved game");
    run.says("sabre play \"my game.json\"");
    assert_eq!(folder.read("pairs.sabre"), source);
    folder.sabre(DUEL).says("pairs.save.json");
    folder.sabre(DUEL).says("pairs-2.save.json");
}

#[test]
fn a_game_that_cannot_be_saved_where_asked_is_saved_here() {
    let folder = games();
    folder
        .sabre(&format!("{DUEL} --save pairs.sabre/inside.json"))
        .says("unwritable-file")
        .says("game.save.json");
    folder.sabre("play game.save.json").succeeds().prints("Play which card?");
}

#[test]
fn a_damaged_or_newer_save_says_so() {
    let folder = games();
    folder.sabre(&format!("{DUEL} --save a.json")).succeeds();
    let text = folder.read("a.json");
    folder.write("short.json", &text[..text.len() / 2]);
    folder.write("newer.json", text.replacen("\"format\": 1", "\"format\": 3", 1));
    folder.write("empty.save.json", "");
    folder.write("wide.json", utf16(&text));
    folder.write("rules.json", text.replacen("Scores one.", "Scores ten.", 1));
    folder.sabre("play rules.json").fails("damaged-save").says("the scenario in it");
    folder.sabre("play short.json").fails("damaged-save");
    folder.sabre("play empty.save.json").fails("damaged-save");
    folder.sabre("play newer.json").fails("newer-save");
    folder.sabre("play wide.json").succeeds();
    folder.sabre("play a.json --seed 2").exits(2);
}

#[test]
fn a_shared_screen_is_handed_over_only_if_there_are_secrets() {
    let folder = games();
    let run = folder.sabre_typing("play pairs.sabre --seed 1", "\n1\n\n1\n").succeeds();
    let screens: Vec<&str> = run.stdout.split(&"-".repeat(40)).collect();
    assert!(screens[0].contains("(Anne only)") && !screens[0].contains("(Ben only)"), "{run}");
    let (waiting, _) = screens[1].split_once("Pass the screen to Ben").unwrap();
    assert_eq!(waiting.trim().lines().collect::<Vec<_>>(), plays(&run.stdout)[..1]);
    assert!(screens[1].contains("(Ben only)") && !screens[1].contains("(Anne only)"), "{run}");
    assert!(!screens[1].contains("Play high."), "{run}");

    let open = folder.sabre_typing("play field.sabre --seed 1", &"best\n".repeat(40)).succeeds();
    assert!(!open.stdout.contains("Pass the screen"));
    open.prints("Red> ").prints("Blue> ");
    let solo = folder.sabre_typing("play pairs.sabre --open --seed 1", "1\n").prints("Ben> ");
    assert!(!solo.stdout.contains("Pass the screen"));
}

#[test]
fn a_real_table_takes_real_dice() {
    let run = games().sabre_typing("play field.sabre --table --seed 1", "21\n14\n3\n\n").succeeds();
    run.prints("Red: initiative roll\nRoll a d20")
        .prints("A d20 shows from 1 to 20.")
        .prints("Blue: initiative roll")
        .prints("Impetus 11");
}

#[test]
fn a_real_table_is_asked_what_it_looks_like() {
    // Red wins 11 pips, and fires on Blue Foot 1, which is in front, in sight and 1" off. Nobody answers.
    let typed = "14\n3\n\nr1\nb1\ny\nyes\nfar\n1\n\n9\n2\n";
    let run = games().sabre_typing("play field.sabre --table --seed 1", typed).succeeds();
    let run = run.prints("How far is Blue Foot 1 from Red Foot 1?").prints("Type a distance");
    // A d10 is up one for point blank, and can go no higher than a d12.
    run.prints("Red Foot 1 fires at Blue Foot 1: 9 on a d12 against 2, for 7 hits.");
    games().sabre("play field.sabre --table --as Red").exits(2).says("A bot cannot see a real table");
}

#[test]
fn a_real_table_is_told_of_contact_and_fights_the_melee() {
    let cards = "on turn_start { stack(\"Red\".deck, [\"Cavalry Move in Open\", \"Melee Resolution\"]) }";
    // Blue never reacts. Red's horse advances into the front of Blue Foot 1, and the dice are equal.
    let typed = "14\n3\n\nturn\n\nr5\nadvance\n\nb1\nfront\nturn\n\nr5\nmelee\n\nfront\n4\n4\n";
    let folder = games().file("cards.sabre", cards);
    let run = folder.sabre_typing("play field.sabre --with cards.sabre --table --seed 1", typed).succeeds();
    let run = run.prints("Move it now.").prints("Red Horse closes with the front of Blue Foot 1.");
    run.prints("Red Horse fights Blue Foot 1: 4 on a").prints("Neither gives way.");
}

#[test]
fn a_real_table_is_not_asked_for_a_reaction_again_until_something_has_happened() {
    let cards =
        "on turn_start { stack(\"Red\".deck, [\"Dress Line\", \"Dress Line\", \"Cavalry Move in Open\"]) }";
    let folder = games().file("cards.sabre", cards);
    let asked = |more: &str| {
        let typed = format!("14\n3\n\nturn\n\nturn\nturn\n{more}");
        let run =
            folder.sabre_typing("play field.sabre --with cards.sabre --table --seed 1", &typed).succeeds();
        [
            run.stdout.matches("Turn a Card. Do you answer it?").count(),
            run.stdout.matches("Blue lets it go by").count(),
        ]
    };
    assert_eq!(asked(""), [1, 2]);
    assert_eq!(asked("undo\n"), [2, 2]);
    // Red's horse advances, and touches nobody.
    assert_eq!(asked("r5\nadvance\n\n\nturn\n"), [2, 2]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_game() {
    let folder = games();
    let mut child = crate::writing::playing(&folder, DUEL, "", "Play which card?");
    // Waiting for a child closes its input, which would stop the game too.
    let _keyboard = child.stdin.take();
    let interrupt = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert!(child.wait().unwrap().success());
    folder.sabre("play pairs.save.json").succeeds().prints("Play which card?");
}

#[test]
fn with_cards_only_losses_are_told_with_fix_and_can_be_taken_back() {
    let typed =
        "9\n2\nfix Blue\nMorale chips\n10\nfix Blue Foot 1\nRouts\nspend\nhistory\nundo\nundo\nredo\nquit\n";
    let run = crate::harness::Folder::new()
        .sabre_typing("play practice-field --cards-only --seed 1 --open", typed)
        .succeeds();
    // Seven pips, and two for the rout. Redo tells of the rout again.
    let run = run.prints("Impetus 9").prints("Impetus 8").prints("type undo and its number");
    assert_eq!(run.stdout.matches("Blue pays 1 chip (Blue Foot 1 routed), and has 9.").count(), 3);
}
