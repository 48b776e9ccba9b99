use serde_json::Value;

use crate::harness::Folder;
use crate::print::printed;

const PERIOD: &str = r#"
    supplement "raid"
    card "Burn"  { text: "Fire a roof." }
    card "Loot"  { text: "Fill a sack." }
    deck "Raiders" { 3 "Burn", 1 "Loot", 2 "Dress Line" }
    deck "Wardens" { 1 "Burn", 2 "Loot" }
    characterization "Keen" { pack: "Raid", copies: 4, chips: 5, text: "They rose early." }
"#;
const BATTLE: &str = r#"
    use "raid"
    weapon "Long Gun" { ranges: [5", 11", 17"] }
    troop "Marksmen" from "Foot" { weapon: "Long Gun", stands: 2, frontage: 2" }
    card "Fog [b]" { text: "Nobody sees." }
    scenario "Barn" {
      turns: 6
      terrain "Beck" { kind: river, class: V, path: [[0, 20], [30, 20], [30, 30]], width: 2 }
      army "North" {
        player: "Ann", chips: 9, briefing: "Burn the barn.", deck from "Raiders" { +2 "Burn", +1 "Fog [b]" }
        command "Left" { player: "Bob", unit "Reivers" { troop: "Foot", fire_die: d10, melee_die: d8, morale_die: d4 } }
        command "Right" { unit "Outriders" { troop: "Horse" } }
      }
      army "South" { player: "Cy", chips: 9, deck: "Wardens", leader "Warden" { quality: average }, 2 "Foot", unit "Lurkers" { troop: "Marksmen", at: [40, 44], hidden: yes } }
    }
"#;

fn barn() -> Folder {
    Folder::of(BATTLE).file("sabre.toml", "supplements = [\".\"]").file("raid/supplement.sabre", PERIOD)
}

fn counts<const N: usize>(text: &str, words: [&str; N]) -> [usize; N] {
    words.map(|words| text.matches(words).count())
}

/// The width and height that a PNG's header gives.
fn size_of(png: &[u8]) -> [u32; 2] {
    [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
}

#[test]
fn universal_cards_and_those_that_a_scenario_adds_make_up_its_decks() {
    let (folder, words) = (barn(), ["Fire a roof", "Fill a sack", "Nobody sees", "They rose early"]);
    let universal = printed(&folder, "raid --cards universal --sheets cards");
    assert_eq!(counts(&universal, words), [2 * 3, 2 * 2, 0, 4]);
    assert_eq!(printed(&folder, "a.sabre --cards universal --sheets cards"), universal);
    let added = printed(&folder, "a.sabre --cards added --sheets cards --duplex");
    assert_eq!(counts(&added, words), [2, 0, 1, 0]);
    assert!(added.contains("Red") && !added.contains("North"), "{added}");
}

#[test]
fn stand_ins_can_be_left_out_and_cards_that_play_adds_cannot() {
    let (folder, words) = (barn(), ["Dress Line", "Major Morale"]);
    // Two in the deck, and one for each of two units and three leaders.
    assert_eq!(counts(&printed(&folder, "a.sabre --sheets cards --army North"), words), [2 + 5, 1]);
    assert_eq!(counts(&printed(&folder, "a.sabre --sheets cards --army North --no-spares"), words), [2, 1]);
}

#[test]
fn a_players_handout_has_his_own_commands_and_no_sign_of_hidden_enemies() {
    let folder = barn();
    let roster = printed(&folder, "a.sabre --player bob --sheets rosters,labels,umpire");
    assert_eq!(counts(&roster, ["For Bob", "Reivers", "Outriders", "3/4/7/10\"", "Umpire"]), [1, 2, 0, 1, 0]);
    assert!(roster.replace('\u{a0}', " ").contains("F d10 Me d8 Mo d4"), "{roster}");
    assert_eq!(
        counts(&printed(&folder, "a.sabre --player Ann --sheets rosters"), ["Reivers", "Outriders"]),
        [0, 1]
    );
    let secrets = ["Lurkers", "Marksmen", "Long Gun"];
    let all = printed(&folder, "a.sabre --player Bob --sheets all");
    assert!(all.contains("Burn the barn") && counts(&all, secrets) == [0; 3], "{all}");
    assert!(
        counts(&printed(&folder, "a.sabre --player Cy --sheets rosters,reference"), secrets)
            .iter()
            .all(|&it| it > 0)
    );
    folder.sabre("print a.sabre --player Dot").fails("no-such-seat").says("\"Bob\", \"Ann\" or \"Cy\"");
}

#[test]
fn the_umpire_is_told_every_secret_and_what_to_pack() {
    let sheets = printed(&barn(), "a.sabre --sheets umpire,packing,reference");
    for words in [
        "Turn 1 2 3 4 5 6",
        "Burn the barn",
        "Bob: Left",
        "Lurkers: 40\" east, 44\" north",
        "Foot 2 8 24 1.25\" × 1\"",
        "Marksmen 1 2 6 2\" × 1\"",
        "In all 3 11 31",
        "Beck River 40\" long, 2\" wide",
        "Beck River V",
    ] {
        assert!(sheets.contains(words), "{words:?} is not in {sheets}");
    }
}

#[test]
fn images_have_their_bleed_and_the_list_counts_them() {
    let folder = barn();
    folder
        .sabre("export a.sabre --to images -o out --army North --dpi 127 --bleed 2 --card-size 40x60mm")
        .succeeds();
    let list = folder.read("out/counts.csv");
    let rows: Vec<Vec<&str>> = list.lines().skip(1).map(|line| line.split(',').collect()).collect();
    let count = |card| rows.iter().find(|row| row[3] == card).map(|row| (row[2], row[5]));
    assert_eq!([count("Burn"), count("Dress Line")], [Some(("5", "0")), Some(("7", "5"))]);
    for file in rows.iter().flat_map(|row| &row[..2]) {
        assert_eq!(size_of(&folder.bytes(&format!("out/{file}"))), [5 * 44, 5 * 64]);
    }
    assert_eq!(folder.files().keys().filter(|name| name.starts_with("out/")).count(), rows.len() + 2);
}

#[test]
fn a_saved_object_has_each_deck_in_its_counts_on_sheets_within_the_limits() {
    let faces: String = (0..75)
        .map(|n| format!("card \"C{n}\" {{ text: \"x\" }}\namend deck \"Wardens\" {{ +1 \"C{n}\" }}\n"))
        .collect();
    let folder = barn().file("more.sabre", faces);
    folder.sabre("export a.sabre --with more.sabre --to tts -o out --card-size 25x25mm --url https://example.org/x/").succeeds().says("not been tried");
    let save = folder.stored("out/cards-barn.json");
    let piles = save["ObjectStates"].as_array().unwrap();
    let cards = |name: &str| {
        piles.iter().find(|pile| pile["Nickname"] == name).unwrap()["ContainedObjects"].as_array().unwrap()
    };
    let named = |name: &str| cards("North").iter().filter(|card| card["Nickname"] == name).count();
    assert_eq!([named("Burn"), named("Dress Line"), named("Fog (b)"), cards("South").len()], [5, 2, 1, 78]);
    for pile in piles {
        let cards = pile["ContainedObjects"].as_array().unwrap();
        assert_eq!(pile["DeckIDs"], Value::from_iter(cards.iter().map(|card| card["CardID"].clone())));
        for id in cards.iter().map(|card| card["CardID"].as_u64().unwrap()) {
            let sheet = &pile["CustomDeck"][(id / 100).to_string()];
            let [across, down] = ["NumWidth", "NumHeight"].map(|key| sheet[key].as_u64().unwrap());
            assert!((2..=10).contains(&across) && (2..=7).contains(&down) && id % 100 + 1 < across * down);
            let file = sheet["FaceURL"].as_str().unwrap().replace("https://example.org/x", "out");
            let [width, height] = size_of(&folder.bytes(&file)).map(u64::from);
            assert!(width.max(height) <= 4096 && width % across == 0 && height % down == 0);
        }
    }
}

#[test]
fn a_pdf_asks_for_actual_size_and_says_where_it_is_cut() {
    let folder = barn();
    let cards = printed(&folder, "a.sabre --sheets cards --army South --paper letter --duplex --bleed 2");
    assert!(cards.contains("Print at actual size"));
    let pdf = String::from_utf8_lossy(&folder.bytes("out.pdf")).into_owned();
    // Three poker cards are 540 points across and 756 down, in the middle of 612 by 792.
    for entry in
        ["/PrintScaling/None", "/Duplex/DuplexFlipLongEdge", "/TrimBox[36 18 576 774]", "/BleedBox[30.33"]
    {
        assert!(pdf.contains(entry), "{entry}");
    }
    let table: usize = pdf.lines().rev().nth(1).unwrap().parse().unwrap();
    assert!(folder.bytes("out.pdf")[table..].starts_with(b"xref\n"));
}

#[test]
fn a_supplement_with_no_armies_prints_its_own_tables_and_cards() {
    let folder =
        Folder::of("table \"Omens\" { gives: whole, roll: d6, 1..6: 1 }\ntroop \"Levy\" from \"Foot\"");
    assert_eq!(
        counts(&printed(&folder, "a.sabre --sheets reference"), ["Omens", "Levy", "Leader Quality"])
            .map(|it| it.min(1)),
        [1, 1, 0]
    );
    assert!(printed(&folder, "pike-and-shot --sheets decks").contains("4 Trouble and Delay"));
}

#[test]
fn field_of_battle_prints_nothing_that_only_piquet_plays() {
    let pack = printed(&Folder::new(), "culps-hill-1863 --sheets reference,decks,markers");
    assert_eq!(counts(&pack, ["Pursuit", "Recall", "Unformed", "Major Morale Check"]), [0; 4], "{pack}");
}
