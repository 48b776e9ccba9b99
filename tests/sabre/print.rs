use std::process::Command;

use crate::decks::{DUEL, examples};
use crate::harness::{Folder, repository};

/// What `sabre print` puts in a PDF, with one space between words.
pub fn printed(folder: &Folder, arguments: &str) -> String {
    folder.sabre(&format!("print {arguments} -o out.pdf")).succeeds();
    text_of(folder, "out.pdf")
}

pub fn text_of(folder: &Folder, pdf: &str) -> String {
    let text = Command::new("pdftotext").arg("-raw").arg(folder.path(pdf)).arg("-").output();
    let text = String::from_utf8(text.expect("these tests need poppler-utils").stdout).unwrap();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_example_prints_without_a_warning_and_the_same_each_time() {
    let folder = Folder::new();
    for example in examples() {
        let run = folder.sabre(&format!("print {example}")).succeeds();
        assert!(!run.stderr.contains("warning"), "{run}");
        folder.sabre(&format!("print {example} -o again.pdf")).succeeds();
        assert!(folder.bytes(&format!("{example}.pdf")) == folder.bytes("again.pdf"));
    }
}

#[test]
fn has_every_card_that_a_game_can_need() {
    let source = r#"
        card "Late"   { text: "Comes in turn three.", enters: 3 }
        card "Omen"   { text: "Brings the plague.", do { add 2 "Plague" to owner.deck } }
        card "Plague" { text: "Sickness spreads." }
        card "Dawn"   { text: "The mist lifts." }
        card "Unused" { text: "Never dealt." }
        army "Red"  { deck from "Standard" { +1 "Late", +1 "Omen" }, chips: 9, 5 "Foot" }
        army "Blue" { chips: 9, 2 "Foot" }
        on setup { add 3 "Dawn" to "Blue".deck }
    "#;
    let folder = Folder::of(source);
    let counts = |army: &str| {
        let cards = printed(&folder, &format!("a.sabre --sheets cards --army {army}"));
        let texts = [
            "Comes in turn",
            "Sickness spreads",
            "The mist lifts",
            "Never dealt",
            "Major Morale",
            "Dress Line",
        ];
        texts.map(|text| cards.matches(text).count())
    };
    // The deck has four Dress Line, and each unit or leader that is lost calls for one more.
    assert_eq!(counts("Red"), [1, 2, 0, 0, 1, 4 + 5 + 1]);
    assert_eq!(counts("Blue"), [0, 0, 3, 0, 1, 4 + 2 + 1]);
}

#[test]
fn one_army_sees_none_of_the_others_secrets() {
    let folder = Folder::new();
    let (french, prussians) =
        ["French", "Prussians"].map(|army| printed(&folder, &format!("metz-1870 --army {army}"))).into();
    for secret in ["Take both villages", "The Guard Is Released", "Imperial Guard marches", "Élan", "Rain"] {
        assert!(french.contains(secret) && !prussians.contains(secret), "{secret}");
    }
    assert!(prussians.contains("Hold the villages") && !french.contains("Hold the villages"));
    folder.sabre("print metz-1870 --army Prusians").fails("no-such-seat").says("\"Prussians\"");
}

#[test]
fn the_reference_is_as_it_stands_after_amendments() {
    let house = r#"
        amend adjustment "Long Range" { by: -5 }
        amend weapon "Musket" { ranges: [2", 5", 9", 13"] }
        drop adjustment "First Fire"
        replace rule phase_pool = 27
        forbid fire when unit.stands == 1 because "Too few left to fire"
    "#;
    let text = printed(&Folder::new().file("h.sabre", house), "smallest --with h.sabre --sheets reference");
    for wanted in ["Long Range −5", "13\"", "Phase pool 27", "Too few left to fire", "Sabretache's own"] {
        assert!(text.contains(wanted), "{wanted} is not in {text}");
    }
    assert!(!text.contains("First Fire"));
}

#[test]
fn another_game_has_no_word_of_this_one() {
    let text = printed(&Folder::of(DUEL), "a.sabre").to_lowercase();
    assert_eq!(text.matches("attack from two paces").count(), 6);
    assert!(text.contains("poise") && text.contains("your blade is cracked"));
    assert!(["impetus", "unit", "chips", "army"].iter().all(|word| !text.contains(word)), "{text}");
}

#[test]
fn only_changed_cards_are_printed_again() {
    let cards = |text, count| {
        format!(
            "card \"A\" {{ text: \"{text}\" }}\ncard \"B\" {{ text: \"Same.\" }}\ndeck \"D\" {{ 2 \"A\", {count} \"B\" }}"
        )
    };
    let folder = Folder::of(cards("Old.", 3));
    folder.sabre("build a.sabre").succeeds();
    folder.sabre("print a.sabre --changed-since build/a.bundle.json").succeeds().says("No card has changed");
    assert!(!folder.path("a.pdf").exists());
    folder.write("a.sabre", cards("New.", 4));
    let text = printed(&folder, "a.sabre --changed-since build/a.bundle.json");
    assert_eq!(["New.", "Same."].map(|it| text.matches(it).count()), [2, 1]);
}

#[test]
fn a_characterization_says_what_it_gives() {
    let folder = Folder::of(
        r#"characterization "Old Sweats" { copies: 0, chips: 8, cards { +1 "Maneuver" } }
        army "A" { 2 "Foot", characterization: "Old Sweats" }
        army "B" { 2 "Foot", chips: 1 }"#,
    );
    let text = printed(&folder, "a.sabre --sheets cards");
    assert!(text.contains("8 morale chips.") && text.contains("The deck gains 1 Maneuver."), "{text}");
}

#[test]
fn a_style_travels_in_the_bundle_with_its_files() {
    let folder = Folder::of(
        r#"style "Mine" { frame: "frame.svg", title_font: "mine.otf", emblems: [["special", "pin.svg"]] }
        card "A" { style: "Mine" }"#,
    );
    let files = [
        ("frame.svg", "examples/normandy-1944/frame.svg"),
        ("pin.svg", "examples/normandy-1944/pin.svg"),
        ("mine.otf", "crates/print/fonts/italic.otf"),
    ];
    files.iter().for_each(|(name, from)| folder.write(name, std::fs::read(repository(from)).unwrap()));
    folder.sabre("build a.sabre").succeeds();
    folder.sabre("print a.sabre --sheets cards -o before.svg").succeeds();
    files.iter().for_each(|(name, _)| std::fs::remove_file(folder.path(name)).unwrap());
    folder.sabre("print a.sabre").fails("missing-file").says("mine.otf");
    folder.sabre("print build/a.bundle.json --sheets cards -o after.svg").succeeds();
    assert!(folder.read("before.svg") == folder.read("after.svg"));
}

#[test]
fn an_authors_own_style_and_emblem_keep_their_meaning() {
    let own =
        "kind style\nstyle \"Italian\"\nproperty style: style per army\nproperty emblem: whole per card";
    let folder = Folder::of(format!(
        "{own}\ncard \"A\" {{ emblem: 3 }}\narmy \"R\" {{ style: \"Italian\", 1 \"Foot\" }}\narmy \"B\" {{ 1 \"Foot\" }}"
    ));
    folder.sabre("print a.sabre --sheets cards").succeeds();
}

#[test]
fn a_bad_picture_is_an_error_at_its_line() {
    let folder = Folder::of("card \"A\" {\n  image: \"a.jpg\"\n}");
    let picture = std::fs::read(repository("crates/print/tests/print/sideways.jpg")).unwrap();
    folder.sabre("print a.sabre").fails("missing-file").says("a.sabre:2");
    folder.write("a.jpg", &picture[..picture.len() / 2]);
    for command in ["print", "check", "build"] {
        folder.sabre(&format!("{command} a.sabre")).fails("bad-picture").says("a.sabre:2");
    }
    folder.write("a.jpg", picture);
    folder.sabre("print a.sabre -o a.svg --sheets cards").succeeds();
    assert!(folder.read("a.svg").contains("data:image/jpeg"));
}

#[test]
fn an_unknown_colour_is_an_error_at_its_line() {
    let folder = Folder::of("army \"A\" { 1 \"Foot\" }\narmy \"B\" { colour: bleu, 1 \"Foot\" }");
    folder.sabre("check a.sabre").fails("bad-colour").says("a.sabre:2").says("blue");
}

#[test]
fn flags_come_before_settings() {
    let folder = Folder::of("card \"A\"").file("sabre.toml", "[print]\npaper = \"letter\"\nduplex = true");
    folder.sabre("print a.sabre --sheets cards -o a.svg").says("a.svg to a-2.svg: 2 pages");
    assert!(folder.read("a.svg").contains("0 0 612 792"));
    folder.sabre("print a.sabre --sheets cards -o b.svg --paper a4 --no-duplex").says("1 page");
    assert!(folder.read("b.svg").contains("0 0 595"));
    folder
        .sabre("print a.sabre --sheets cards -o c.png --back-offset -1,2 --bleed 3 --low-ink --dpi 30")
        .succeeds();
    assert!(folder.bytes("c-2.png").starts_with(b"\x89PNG"));
}

#[test]
fn wrong_calls() {
    for flags in ["-o a.docx", "--sheets card,maps", "--paper a9", "--card-size 1x1mm", "--bleed 50"] {
        Folder::new().sabre(&format!("print smallest {flags}")).exits(2);
    }
}

#[test]
fn an_authors_words_are_printed_as_they_were_written() {
    let house = "adjustment \"Garand\" { text: \"Self-loading rifles (M1)\", to: fire, by: +1 }";
    let text = printed(&Folder::new().file("h.sabre", house), "smallest --with h.sabre --sheets reference");
    assert!(text.contains("rifles (M1)") && !text.contains("(C1)") && text.contains("see Dread"), "{text}");
}

#[test]
fn what_a_stratagem_adds_at_set_up_is_printed_once_with_the_back_of_the_deck_that_gains_it() {
    let source = r#"
        use "horse-and-musket"
        army "Red"  { chips: 9, stratagems: "Oblique Approach", 1 "Foot" }
        army "Blue" { chips: 9, 1 "Foot" }
    "#;
    let folder = Folder::of(source);
    let count = |army| {
        printed(&folder, &format!("a.sabre --sheets cards --army {army}"))
            .matches("ranks are straightened")
            .count()
    };
    // Four in the deck, and one for each unit and leader.
    assert_eq!(["Red", "Blue"].map(count), [4 + 2, 4 + 2 + 2]);
}

#[test]
fn a_game_whose_orders_are_free_prints_no_price_for_them() {
    let text = printed(&Folder::new(), "culps-hill-1863 --sheets reference");
    assert!(text.contains("Advance 0") && text.contains("Opportunity Fire 0"), "{text}");
    assert!(!text.contains("Phase pool") && !text.contains("Take Over"), "{text}");
}

#[test]
fn a_roster_has_no_empty_column_and_no_range_that_reads_as_a_fraction() {
    let folder = Folder::of(
        r#"weapon "Dart" { ranges: [1, 2] }
        army "A" { 1 "Foot" { weapon: "Dart" } }
        army "B" { 1 "Horse" }"#,
    );
    assert!(printed(&folder, "a.sabre --sheets rosters --army A").contains("Dart 1, 2\""));
    let unarmed = printed(&folder, "a.sabre --sheets rosters --army B");
    assert!(unarmed.contains("Unit Move Melee Morale"), "{unarmed}");
}

#[test]
fn a_victory_that_always_holds_needs_no_words() {
    let folder = Folder::of(
        r#"army "A" { 1 "Foot" }
        army "B" { 1 "Foot" }
        victory "Held" { army: "B", when: yes }"#,
    );
    let text = printed(&folder, "a.sabre --sheets briefings");
    assert!(text.contains("Held 1 point for B."), "{text}");
}
