//! The reader's own numbers: `export --to numbers`, importing them, and `numbers` in `sabre.toml`.

use crate::harness::{Folder, Run, named};

const SETTINGS: &str = "numbers = \"mine.sabre\"";
const ARMIES: &str = "army \"Red\" { 2 \"Foot\" }\narmy \"Blue\" { 2 \"Foot\" }\n";

/// A supplement with a kind, keys, tables and a rule of its own, and with names that a spreadsheet would run.
const SUDAN: &str = r#"
supplement "sudan"
kind beast
property load: length = 15 cm per beast
property thirst: 0..9 = 1 per troop
beast "=Camel" { load: 1.125" }
beast "Mule; \"grey\"" from "=Camel"
troop "Camel Corps" from "Horse" { thirst: 3, move: previous + 1" }
words sky = fair or foul
table "Weather" { gives: sky, roll: d6, columns: fair, foul, 1..4: fair, foul, 5+: foul, fair }
table "Stragglers" { gives: whole, vacillating: 2, battle_weary: 1, else: 0 }
rule well_depth = 3
rule two_wells = 2 * well_depth
"#;

fn sudan() -> Folder {
    Folder::new().file("sabre.toml", "supplements = [\"lib\"]").file("lib/sudan/supplement.sabre", SUDAN)
}

/// Imports some rows of the long list, given as `kind|name|key|value`, into `mine.sabre`.
fn import(folder: &Folder, supplements: &str, rows: &[&str]) -> Run {
    let headings = format!("Kind|Name|Key|Value|Sabretache numbers for {supplements}");
    folder.write("n.csv", [&[&*headings], rows].concat().join("\n"));
    folder.sabre("import n.csv -o mine.sabre")
}

/// The lines of `mine.sabre` that say something.
fn lines(folder: &Folder) -> Vec<String> {
    let source = folder.read("mine.sabre");
    source
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty() && !it.starts_with('#'))
        .map(String::from)
        .collect()
}

/// What an expression comes to in a scenario.
#[track_caller]
fn value(folder: &Folder, scenario: &str, expression: &str) -> String {
    let answer = folder.json(&format!("odds {scenario} --of '{expression}'"));
    answer["outcomes"][0]["value"].to_string()
}

fn rows_of(csv: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().flexible(true).has_headers(false).from_reader(csv.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

fn as_csv(rows: &[Vec<String>], separator: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).delimiter(separator).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    writer.into_inner().unwrap()
}

#[track_caller]
fn assert_no_differences(folder: &Folder, file: &str) {
    let run = folder.sabre(&format!("import {file}")).succeeds();
    assert_eq!(run.stderr, "No number differs from the defaults.\n", "{file}");
    assert!(run.stdout.lines().all(|line| line.starts_with('#')), "{run}");
}

#[test]
fn an_untouched_workbook_has_no_differences() {
    let periods = ["ancients", "pike-and-shot", "horse-and-musket", "civil-war"];
    let folder = sudan().file("all.sabre", periods.map(|it| format!("use \"{it}\"\n")).concat());
    for (at, path) in ["all.sabre", "culps-hill-1863", "en-garde", "lib/sudan"].into_iter().enumerate() {
        folder.sabre(&format!("export {path} --to numbers -o {at}.xlsx")).succeeds();
        assert_no_differences(&folder, &format!("{at}.xlsx"));
    }
}

#[test]
fn nor_has_a_list_that_is_sorted_thinned_and_saved_with_semicolons() {
    let folder = sudan();
    let csv = folder.sabre("export lib/sudan --to numbers").succeeds().prints("beast,'=Camel,Load,").stdout;
    let mut rows = rows_of(&csv);
    let headings = rows.remove(0);
    let mut rows = Vec::from_iter(rows.into_iter().step_by(3).chain([headings]));
    rows.sort_by(|a, b| a[1..].cmp(&b[1..]));
    folder.write("n.csv", as_csv(&rows, b';'));
    assert_no_differences(&folder, "n.csv");
}

/// Whatever has a cell must be something that a file of numbers can change.
#[test]
fn every_whole_number_and_length_can_be_changed() {
    for path in ["culps-hill-1863", "en-garde", "pike-and-shot"] {
        let folder = Folder::new();
        let export = || rows_of(&folder.sabre(&format!("export {path} --to numbers")).succeeds().stdout);
        let mut rows = export();
        let plain = |cell: &str| cell.trim_matches(['[', ']', '\'', '+']).to_owned();
        let mut wanted = Vec::new();
        for row in &mut rows {
            let old = plain(&row[3]);
            let Ok(number) = old.trim_end_matches('"').parse::<i64>() else { continue };
            row[3] = format!("{}{}", number + 1, if old.ends_with('"') { "\"" } else { "" });
            wanted.push(row[..4].to_vec());
        }
        assert!(wanted.len() > 50);
        folder.write("n.csv", as_csv(&rows, b','));
        folder
            .sabre("import n.csv -o mine.sabre")
            .succeeds()
            .prints(&format!("{} numbers changed", wanted.len()));
        folder.sabre("fmt --check mine.sabre").succeeds();
        folder.write("sabre.toml", SETTINGS);
        let now = Vec::from_iter(export().into_iter().map(|row| [&row[..3], &[plain(&row[3])]].concat()));
        wanted.retain(|row| !now.contains(row));
        assert_eq!(wanted, Vec::<Vec<String>>::new());
    }
}

#[test]
fn a_value_is_read_as_people_type_it() {
    let cases = [
        ("troop|Foot|Move|8", "move: 8\""),
        ("troop|Foot|Frontage|1,5", "frontage: 1.5\""),
        ("troop|Foot|Stand depth|2 1/2", "stand_depth: 2.5\""),
        ("troop|Foot|Fire die|D8", "fire_die: d8"),
        ("troop|Foot|Melee die|10", "melee_die: d10"),
        ("troop|Foot|Melee|−2", "melee: -2"),
        ("troop|Foot|Morale|1", "morale: +1"),
        ("troop|Foot|Weapon|none", "weapon: none"),
        ("troop|horse|MOVE|8 in", "move: 8\""),
        ("troop|Horse|Frontage|40mm", "frontage: 4 cm"),
        ("troop|Horse|Melee|-", "melee: 0"),
        ("troop|Guns|Move|7½”", "move: 7.5\""),
        ("troop|Guns|Frontage|1.125", "frontage: 1.125\""),
        ("weapon|Musket|Ranges|2/4/6/8", "ranges: [2\", 4\", 6\", 8\"]"),
        ("weapon|Cannon|Ranges|2,5; 20; 30; 40 cm", "ranges: [2.5 cm, 20 cm, 30 cm, 40 cm]"),
        ("formation|Line|Move|1.333333333", "move: 4/3"),
        ("formation|Deep|Move|75%", "move: 0.75"),
        ("formation|Square|Move|'1/2", "move: 0.5"),
        ("terrain kind|woods|Class|4", "class: IV"),
        ("leader quality|Poor|Cards|2 dress line", "cards: [\"Dress Line\", \"Dress Line\"]"),
        ("limit|Union 1861-62: infantry|Share|50-80", "limit infantry { share: 50%..80% }"),
        ("rule|Ladder|Value|6 8 10 20", "replace rule ladder = [d6, d8, d10, d20]"),
    ];
    let folder = Folder::new();
    let rows = Vec::from_iter(cases.iter().map(|(row, _)| *row));
    import(&folder, "civil-war", &rows).succeeds().prints(&format!("{} numbers changed", rows.len()));
    let source = folder.read("mine.sabre");
    cases.iter().for_each(|(row, wanted)| assert!(source.contains(wanted), "{row}\n{source}"));
}

#[test]
fn a_bad_cell_is_an_error_at_its_place_and_nothing_is_written() {
    let cases = [
        ("troop|Foot|Move|far", "D (Value): \"far\" is not a length"),
        ("troop|Foot|Stands|2.5", "D (Value): \"2.5\" is not a whole number"),
        ("troop|Foot|Fire die|7", "D (Value): \"7\" is not a die"),
        ("troop|Foot|Points|1,500", "D (Value): \"1,500\" is not a number"),
        ("troop|Foot|Weapon|Muskit", "D (Value): \"Muskit\" is not a weapon"),
        ("troop|Fot|Move|8", "B (Name): These rules have no troop called \"Fot\""),
        ("weapon|Musket|Ranges|1,5, 3, 6", "D (Value): \"1,5, 3, 6\" is not a list of lengths"),
        (
            "formation|Line|Move|02-Jan",
            "D (Value): The spreadsheet has turned what was typed here into a date",
        ),
        ("formation|Deep|Move|01/02/2026", "D (Value): The spreadsheet has turned"),
        ("formation|Square|Move|1/0", "D (Value): \"1/0\" is not a number"),
        ("formation|Circle|Fire|#NAME?", "D (Value): This cell holds a formula that has no answer"),
        ("deck|Standard|Dress Line|-1", "D (Value): \"-1\" is not a number of cards"),
        ("table|Dread|3. Mai|d6", "C (Key): The spreadsheet has turned"),
        ("rule|Ladder|Value|none", "D (Value): \"none\" is not a list of dice"),
    ];
    let folder = Folder::new();
    let mut run = import(&folder, "core", &cases.map(|(row, _)| row)).exits(1);
    for (row, (_, message)) in (2..).zip(cases) {
        run = run.says(&format!("n.csv, row {row}, column {message}"));
    }
    import(&folder, "core", &["troop|Foot|Move|8", "troop|Foot|Move|9"]).fails("import-conflict");
    import(&folder, "core", &["troop|Foot|Figures|0"]).fails("import-fails-check").says("row 2, column D");
    import(&folder, "core", &["weapon|Musket|Ranges|4, 3, 7, 9"]).fails("import-fails-check").says("row 2");
    import(&folder, "core", &["table|Dread|0-10|d6", "table|Dread|12+|d8"])
        .exits(1)
        .says("row 3: The table has no row for 11");
    assert!(!folder.path("mine.sabre").exists());
}

#[test]
fn a_sheet_saved_alone_has_its_own_layout() {
    let folder = Folder::new();
    let troops = "Sabretache numbers for core\nTroop name;Based on;Move (cm);Stands;Page\nFoot;;20;;12\nHorse;;12\";4;";
    folder.write("n.csv", troops);
    let run = folder.sabre("import n.csv -o mine.sabre").succeeds();
    run.says("column D (Stands): This is blank, so it keeps the default")
        .says("warning[import-unused-column]");
    folder.write("n.csv", "Card in deck,Standard\nRegulars Reload,2\nManeuver,2\nTotal,4");
    folder.sabre("import n.csv -o mine.sabre").exits(2).says("--with");
    folder
        .sabre("import n.csv -o mine.sabre --with core")
        .succeeds()
        .says("now has 32 cards, where it had 30");
    let (foot, deck) =
        ("amend troop \"Foot\" { move: 20 cm }", "amend deck \"Standard\" { 2 \"Regulars Reload\" }");
    assert_eq!(lines(&folder), ["amend supplement \"core\" {", foot, deck, "}"]);
}

#[test]
fn an_authors_own_kinds_keys_and_tables_are_numbers_too() {
    let folder = sudan().file("a.sabre", format!("use \"sudan\"\n{ARMIES}"));
    let csv = folder.sabre("export a.sabre --to numbers").succeeds().prints("rule,Well depth,Value,3").stdout;
    assert!(!csv.contains("Two wells") && !csv.contains("Point blank,Value") && !csv.contains(",Worth,"));
    let rows = [
        "beast|'=Camel|Load|20 cm",
        "troop|Horse|Thirst|2",
        "troop|Horse|Move|10",
        "table|Weather|1-2|fair, fair",
        "table|Weather|3 or more|foul, foul",
        "table|Stragglers|battle weary|5",
        "rule|Well depth|Value|4",
    ];
    import(&folder, "sudan", &rows).succeeds().says("does not reach \"Camel Corps\" in sudan (3)");
    folder.write("sabre.toml", format!("supplements = [\"lib\"]\n{SETTINGS}"));
    let facts = "two_wells == 8 and lookup(\"Stragglers\", battle_weary) == 5 and lookup(\"Weather\", 3, column: fair) == foul \
        and troop(\"Camel Corps\").move == 11\" and every(beast)[2].load == 20 cm";
    assert_eq!(value(&folder, "a.sabre", facts), "true");

    // The part for the supplement is passed over where that is not loaded.
    folder.write("b.sabre", ARMIES);
    folder.sabre("check b.sabre --deny-warnings").succeeds();
    assert_eq!(value(&folder, "b.sabre", "troop(\"Horse\").move == 10\""), "true");
}

#[test]
fn derived_troops_follow_unless_they_have_a_number_of_their_own() {
    let folder = Folder::of(format!("use \"civil-war\"\n{ARMIES}"));
    let rows = [
        "troop|Foot|Stands|6",
        "troop|Volunteer Infantry|Stands|[4]",
        "troop|Green Volunteers|Stands|4",
        "troop|Veteran Volunteers|Stands|[9]",
    ];
    let run = import(&folder, "civil-war", &rows).succeeds().says("numbers = \"mine.sabre\"");
    let run = run
        .says("does not reach \"Sharpshooters\" in civil-war (2)")
        .says("row 5, column D (Value): [9] is in brackets");
    assert!(!run.stderr.contains("Green"), "{run}");
    folder.write("sabre.toml", SETTINGS);
    let troops = ["Volunteer Infantry", "Green Volunteers", "Veteran Volunteers", "Sharpshooters"];
    let stands = troops.map(|name| format!("troop(\"{name}\").stands")).join(", ");
    assert_eq!(value(&folder, "a.sabre", &format!("[{stands}] == [6, 4, 6, 2]")), "true");
    folder.sabre("export civil-war --to numbers").prints("troop,Veteran Volunteers,Stands,[6],");
}

#[test]
fn one_file_gathers_several_workbooks_and_keeps_what_was_added_by_hand() {
    let by_hand = "# Page 12.\namend supplement \"core\" {\n  amend card \"Maneuver\" { text: \"Turn.\" }\n  replace rule phase_pool = 24\n}";
    let folder = Folder::new().file("mine.sabre", by_hand);
    import(&folder, "ancients", &["weapon|Sling|Fire|3", "troop|Foot|Move|7", "troop|Horse|Move|9"])
        .succeeds();
    let rows = ["troop|Foot|Move|6", "troop|Volunteer Infantry|Combat|d12", "rule|Rout cost|Value|0"];
    import(&folder, "civil-war, field-of-battle", &rows)
        .succeeds()
        .says("row 2, column D (Value): The file of numbers had");
    insta::assert_snapshot!(folder.read("mine.sabre"));

    folder.write("mine.sabre", ARMIES);
    import(&folder, "core", &["troop|Foot|Move|7"]).fails("already-exists");
    folder.sabre("export core --to numbers -o n.csv").fails("already-exists");
    assert_eq!(folder.read("mine.sabre"), ARMIES);
}

const MINE: &str = r#"
amend supplement "core" {
  amend troop "Foot" { stands: 7, move: 9" }
  amend troop "Horse" { stands: 7 }
  amend adjustment "Long Range" { by: -3 }
  amend adjustment "Crushing Volley" { by: +2 }
  amend deck "Standard" { 0 "Dress Line" }
  replace rule phase_pool = 24
  replace rule carry_distance = 5"
  replace rule rout_bonus = 5
}
amend supplement "ancients" { amend weapon "Sling" { fire: +3 } }
"#;

fn club() -> Folder {
    Folder::new().file("sabre.toml", SETTINGS).file("mine.sabre", MINE).file("battles/a.sabre", ARMIES)
}

#[test]
fn all_that_is_built_on_the_defaults_still_wins() {
    let own = r#"
        variant "Short" { replace rule phase_pool = 10 }
        amend troop "Foot" { stands: 2 }
        troop "Horse" { tags: cavalry }
        rule rout_bonus = 1
        replace card "Crushing Volley" { text: "Nothing happens." }
    "#;
    let folder = club()
        .file("b.sabre", format!("{ARMIES}{own}"))
        .file("f.sabre", format!("use \"field-of-battle\"\n{ARMIES}"));
    let facts = "troop(\"Foot\").stands == 2 and troop(\"Foot\").move == 9\" and troop(\"Horse\").stands == 4 and rout_bonus == 1";
    assert_eq!(value(&folder, "b.sabre --switch Short", &format!("{facts} and phase_pool == 10")), "true");
    assert_eq!(value(&folder, "f.sabre", "phase_pool == none and carry_distance == 5\""), "true");
}

#[test]
fn every_command_sees_them_unless_it_is_told_not_to() {
    let folder = club().file("t.sabre", "test \"Pool\" { do { expect phase_pool == 24 } }");
    let run = folder.sabre("check battles/a.sabre").succeeds();
    assert!(!run.stderr.contains('['), "{run}");
    folder.sabre("test t.sabre").passes(1);
    folder.sabre("test t.sabre --no-numbers").exits(1);
    assert_eq!(
        ["", "smallest", "ancients", "--no-numbers"].map(|it| value(&folder, it, "phase_pool")),
        ["24", "24", "24", "20"]
    );
    folder.sabre("diff battles/a.sabre --no-numbers").succeeds().prints("7 → 4");
    folder.sabre("book core -o core.md").succeeds().says("The book holds your own numbers");
    assert!(folder.read("core.md").contains("| 7 |"));
    // These decks take out Dress Lines that "Standard" no longer has, and count on its total.
    folder.sabre("check zinna-1759 cerignola-1503 en-garde-duel --static").succeeds();
}

#[test]
fn a_misspelt_name_is_reported_whether_or_not_its_supplement_is_loaded() {
    let folder =
        club().file("mine.sabre", MINE.replace("Sling", "Slign") + "amend supplement \"civil-wra\" { }");
    let run = folder.sabre("check battles/a.sabre").succeeds();
    run.says("warning[unknown-name]: There is no weapon called \"Slign\"")
        .says("warning[missing-supplement]");
    folder.sabre("check mine.sabre --static").fails("unknown-name").says("mine.sabre:12:");
    folder.sabre("muster three-decks").fails("unknown-name");
    folder.write("mine.sabre", "amend troop \"Foot\" { move: 9\" }");
    folder.sabre("check battles/a.sabre --static").succeeds().says("outside `amend supplement`");
    folder.write("sabre.toml", "numbers = \"mine.xlsx\"");
    folder.sabre("check battles/a.sabre").fails("wrong-setting").says("sabre import");
}

#[test]
fn a_package_leaves_them_out_and_takes_those_of_whoever_uses_it() {
    let author = club().file("sudan/supplement.sabre", SUDAN);
    author.sabre("build sudan").succeeds().says("is a package");
    let package = author.read("build/sudan.bundle.json");
    assert!(!package.contains("mine.sabre"));

    let reader = Folder::of(format!("use \"sudan\"\n{ARMIES}")).file("sudan.bundle.json", package);
    reader.sabre("export sudan.bundle.json --to numbers").succeeds().prints("rule,Well depth,Value,3");
    import(&reader, "core, sudan", &["rule|Well depth|Value|4"]).succeeds();
    reader.write("sabre.toml", SETTINGS);
    assert_eq!(value(&reader, "a.sabre", "two_wells"), "8");
}

#[test]
fn a_bundle_carries_its_makers_numbers_and_takes_nobody_elses() {
    let stands = |folder: &Folder| {
        named(&folder.json("muster a.bundle.json")["armies"][0]["units"], "Red Foot 1")["stands"].clone()
    };
    let folder = club();
    folder.sabre("build battles/a.sabre").succeeds().says("warning[numbers-in-bundle]").says("mine.sabre");
    let elsewhere = Folder::new().file("a.bundle.json", folder.bytes("build/a.bundle.json"));
    assert_eq!(stands(&elsewhere), 7);

    let run = folder.sabre("build battles/a.sabre --no-numbers -o .").succeeds();
    assert!(!run.stderr.contains("warning") && !folder.read("a.bundle.json").contains("mine.sabre"), "{run}");
    assert_eq!(stands(&folder), 4);
}
