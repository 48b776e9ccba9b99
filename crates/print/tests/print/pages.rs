//! What the other sheets say, and what they keep back.

use sabretache_print::*;

use crate::poppler::{Pdf, assert_near};
use crate::{only, refusal, samples, sole};

#[test]
fn each_sheet_has_its_matter() {
    let sheets = [
        ("briefings", 2, "hold the Prussian ring together"),
        ("map", 1, "Bois de Failly"),
        ("rosters", 2, "5 1st Jäger Needle Gun 3/6/9/12\" 6\" d12 d8 d8 Eager Line Light Infantry"),
        ("decks", 1, "cards to keep aside 18 Dress Line For losses 1 Major Morale Check Losses"),
        ("rules", 1, "Defender Prussians Cards 15"),
        ("reference", 1, "40 to 59 d12"),
        ("markers", 1, "Disordered"),
    ];
    let mut pack = samples::battle();
    pack.tables.retain(|table| table.name == "Dread");
    pack.markers.retain(|marker| marker.label == "Disordered");
    for (sheet, pages, words) in sheets {
        let pdf = Pdf::new(&pack, &only(sheet));
        assert_eq!((pdf.pages().len(), &pdf.printed.warnings), (pages, &vec![]), "{sheet}");
        assert!(pdf.text().contains(words), "{}", pdf.text());
    }
}

#[test]
fn sheets_with_nothing_to_show_are_left_out() {
    let pages = Pdf::new(&samples::duel(), &Options::default()).pages();
    assert!(pages.len() == 2 && pages[0].contains("Deck Lists") && pages[1].contains("Lunge"));
    assert_eq!(refusal(&samples::duel(), &only("map,rosters")).code.as_str(), "nothing-to-print");
    assert_eq!(refusal(&Pack::default(), &Options::default()).code.as_str(), "nothing-to-print");
}

#[test]
fn a_seat_sees_none_of_the_others_secrets() {
    let (mut pack, them) = (samples::battle(), Some("Prussians".to_owned()));
    let map = pack.map.as_mut().unwrap();
    map.units.iter_mut().chain(&mut map.leaders).for_each(|piece| piece.hidden = true);
    pack.markers.push(Marker { label: "Ambush".into(), count: 1, owner: them });
    let secrets = ["Sunken Lane", "under arms", "Manteuffel", "Jäger", "Bentheim", "Ambush"];

    let text = |seat: Option<&str>| {
        Pdf::new(&pack, &Options { seat: seat.map(Into::into), ..Options::default() }).text()
    };
    let (umpire, french, prussian) = (text(None), text(Some("FRENCH")), text(Some("Prussians")));
    for secret in secrets {
        assert!(umpire.contains(secret) && prussian.contains(secret) && !french.contains(secret), "{secret}");
    }
    assert!(french.contains("The Guard Is Released") && !prussian.contains("Bazaine Hesitates"));
    assert!(umpire.contains("For the umpire"));

    let error = refusal(&pack, &Options { seat: Some("Frnech".into()), ..Options::default() });
    assert_eq!((error.code.as_str(), error.help.as_str()), ("no-such-seat", "Did you mean \"French\"?"));
}

#[test]
fn in_duplex_no_briefing_backs_another_and_fronts_are_on_odd_pages() {
    let pages = Pdf::new(&samples::battle(), &Options { duplex: true, ..only("briefings,cards") }).pages();
    assert!(pages[0].contains("Guard Is Released") && !pages[0].contains("Sunken Lane"));
    assert!(pages[2].contains("Sunken Lane") && !pages[2].contains("Guard Is Released"));
    assert_eq!([&pages[1], &pages[3]], [""; 2]);
    assert!(pages[4].contains("Cavalry Move in Open"));
}

#[test]
fn the_map_is_to_scale_with_north_up() {
    let zone = |name: &str, at| Area {
        name: name.into(),
        shape: samples::rectangle(at, [12.0, 8.0]),
        ..Area::default()
    };
    let map = Map {
        size: [72.0, 48.0],
        zones: vec![zone("Near", [12.0, 6.0]), zone("Far", [60.0, 42.0])],
        ..Map::default()
    };
    let words = Pdf::new(&Pack { map: Some(map), ..Pack::default() }, &only("map")).words();
    let highest = |text: &str| {
        let found =
            words.iter().filter(|word| word.text == text && word.from[1] > 36.0).map(|word| word.middle());
        found.min_by(|a, b| a[1].total_cmp(&b[1])).unwrap()
    };
    let (near, far) = (highest("Near"), highest("Far"));
    assert_near(&[near[0], far[0]], &[highest("12")[0], highest("60")[0]], 0.1);
    assert_near(&[(near[1] - far[1]) / 36.0], &[(far[0] - near[0]) / 48.0], 0.005);
}

#[test]
fn two_full_decks_are_listed_on_one_page() {
    let mut pack = samples::battle();
    pack.decks.retain(|deck| deck.name != "Characterization");
    let cards = samples::numbered(40).decks.remove(0).cards;
    pack.decks.iter_mut().for_each(|deck| deck.cards = cards.clone());
    assert_eq!(Pdf::new(&pack, &Options { paper: Paper::Letter, ..only("decks") }).pages().len(), 1);
}

#[test]
fn what_is_long_or_wide_runs_on_and_loses_nothing() {
    let marks = |letter: char, count: usize| (0..count).map(move |n| format!("{letter}{n}z"));
    let prose = |letter| marks(letter, 1500).collect::<Vec<_>>().join(" ");
    let unit = |name| Unit { name, tracks: vec![Track::boxes("Stands", 40)], ..Unit::default() };
    let pack = Pack {
        text: prose('a'),
        rosters: vec![Roster {
            commands: vec![Command { units: marks('b', 60).map(unit).collect(), ..Command::default() }],
            ..Roster::default()
        }],
        tables: vec![
            LookupTable { rows: vec![vec!["Tall".into(), prose('c')]], ..LookupTable::default() },
            LookupTable { rows: vec![marks('d', 40).collect()], ..LookupTable::default() },
        ],
        ..Pack::default()
    };
    let pdf = Pdf::new(&pack, &Options::default());
    let words = pdf.words();
    let found: std::collections::HashSet<_> = words.iter().map(|word| word.text.clone()).collect();
    for mark in marks('a', 1500).chain(marks('b', 60)).chain(marks('c', 1500)).chain(marks('d', 40)) {
        assert!(found.contains(&mark), "{mark}");
    }
    assert!(words.iter().all(|word| word.from[0] > 15.0 && word.to[0] < 195.0 && word.to[1] < 286.0));
    assert!(pdf.pages().iter().filter(|page| page.contains("Roster")).all(|page| page.contains("Stands")));
}

#[test]
fn lines_broken_for_an_editor_are_joined_but_lists_are_not() {
    let text = "This line was broken only because the window of the editor was narrow\nthere.\nVerse\n- item";
    let words = Pdf::new(&Pack { text: text.into(), ..Pack::default() }, &only("briefings")).words();
    let height = |text: &str| words.iter().find(|word| word.text == text).unwrap().to[1];
    assert_eq!(height("narrow"), height("there."));
    assert!(height("there.") < height("Verse") && height("Verse") < height("item"));
}

#[test]
fn a_table_of_no_size_is_a_warning() {
    let pack = Pack { map: Some(Map::default()), ..samples::duel() };
    assert_eq!(sole(&Pdf::new(&pack, &Options::default()).printed.warnings).code.as_str(), "map-not-drawn");
}

#[test]
fn a_club_army_has_its_roster_on_one_page_and_the_map_its_key() {
    let mut pack = samples::battle();
    let map = pack.map.as_mut().unwrap();
    map.size = [48.0; 2];
    map.units = map.units.iter().cycle().take(48).cloned().collect();
    pack.rosters[0].commands.truncate(2);
    for command in pack.rosters.iter_mut().flat_map(|roster| &mut roster.commands) {
        command.units = command.units.iter().cycle().take(15).cloned().collect();
    }
    for paper in [Paper::A4, Paper::Letter] {
        assert_eq!(Pdf::new(&pack, &Options { paper, ..only("map,rosters") }).pages().len(), 3);
    }
}

#[test]
fn seats_share_a_briefing_and_a_roster_unless_there_is_a_secret() {
    let roster = |owner: &str| Roster {
        owner: owner.into(),
        tracks: vec![Track::boxes("Out", 1)],
        ..Roster::default()
    };
    let mut pack =
        Pack { text: "At dawn.".into(), rosters: vec![roster("Left"), roster("Right")], ..samples::duel() };
    let pages = |pack: &Pack| Pdf::new(pack, &only("briefings,rosters")).pages().len();
    assert_eq!(pages(&pack), 1 + 1);
    pack.seats[0].briefing = "Your blade is cracked.".into();
    assert_eq!(pages(&pack), 2 + 1);
    pack.rosters[1].is_secret = true;
    assert_eq!(pages(&pack), 2 + 2);
}

#[test]
fn a_name_neither_turns_its_sentence_round_nor_puts_an_escape_code_in_the_title() {
    let pack =
        Pack { title: "A\u{1b}[31mB".into(), text: "Led by \u{202e}Ney at dawn.".into(), ..Pack::default() };
    let pdf = Pdf::new(&pack, &only("briefings"));
    assert!(pdf.text().contains("Ney at dawn."), "{}", pdf.text());
    assert!(String::from_utf8_lossy(&pdf.printed.files[0]).contains("(A [31mB)"));
}
