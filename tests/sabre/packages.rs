//! One club builds a supplement, and another uses its package.

use serde_json::{Value, json};

use crate::build::sealed;
use crate::harness::{Folder, repository_file};

const PIKES: &str = r#"supplement "Pikes" { version: "1.2" }
use "weather"
use "troops.sabre"
variant "Storm" { amend card "Rain" { image: "art/storm.png" } }"#;
const ARMIES: &str =
    "army \"Red\" { 1 \"Pikemen\", deck from \"Standard\" { +1 \"Rain\" } }\narmy \"Blue\" { 1 \"Foot\" }";
const LOOK: &str =
    "[print]\ncolours = { card = \"#fdf0d5\", ink = \"#102030\" }\nfonts = { title = \"own.otf\" }";

/// A supplement with a part, a picture in a variant, a scenario, a test, a look, and another supplement's card.
fn author() -> Folder {
    Folder::new()
        .file("sabre.toml", format!("supplements = [\"lib\"]\n{LOOK}\npaper = \"letter\""))
        .file("own.otf", repository_file("crates/print/fonts/italic.otf"))
        .file("lib/weather/supplement.sabre", "card \"Rain\" { text: \"It pours.\", image: \"rain.jpg\" }")
        .file("lib/weather/rain.jpg", repository_file("crates/print/tests/print/sideways.jpg"))
        .file("lib/pikes/supplement.sabre", PIKES)
        .file("lib/pikes/troops.sabre", "troop \"Pikemen\" from \"Foot\" { stands: 7 }")
        .file("lib/pikes/art/storm.png", repository_file("tests/frozen/club/rules/pikes/rain.png"))
        .file("lib/pikes/ford/scenario.sabre", format!("use \"pikes\"\n{ARMIES}"))
        .file("lib/pikes/a.test.sabre", "use \"pikes\"\ntest \"T\" { do { expect \"Pikemen\".stands == 7 } }")
        .file("lib/pikes/private.sabre", "amend troop \"Foot\" { move: 9\" }")
}

fn pikes() -> Vec<u8> {
    static BUILT: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();
    let build = || {
        let author = author();
        author
            .sabre("build lib/pikes")
            .succeeds()
            .says("use \"pikes\" version \"1.2\"")
            .says("1 scenario: ford");
        author.bytes("build/pikes.bundle.json")
    };
    BUILT.get_or_init(build).clone()
}

fn altered(change: impl Fn(&mut Value)) -> String {
    let mut package = serde_json::from_slice(&pikes()).unwrap();
    change(&mut package);
    sealed(package)
}

pub fn with_main(source: &str) -> String {
    altered(|package| package["sources"]["scenario/lib/pikes/supplement.sabre"] = source.into())
}

/// A package whose pikemen have so many stands.
fn edition(version: &str, stands: u8) -> String {
    let troop = format!("troop \"Pikemen\" from \"Foot\" {{ stands: {stands} }}");
    with_main(&format!("supplement \"pikes\" {{ version: \"{version}\" }}\nuse \"weather\"\n{troop}"))
}

fn reader(uses: &str) -> Folder {
    Folder::of(format!("{uses}\nscenario \"S\" {{ turns: 1 }}\n{ARMIES}"))
}

#[track_caller]
fn stands(folder: &Folder, path: &str) -> Value {
    folder.json(&format!("muster {path}"))["armies"][0]["units"][0]["stands"].take()
}

fn cards(folder: &Folder, path: &str) -> Vec<u8> {
    folder.sabre(&format!("print {path} --sheets cards -o cards.pdf")).succeeds();
    folder.bytes("cards.pdf")
}

#[test]
fn a_package_holds_all_that_is_the_supplements_and_nothing_else() {
    let package: Value = serde_json::from_slice(&pikes()).unwrap();
    let keys = |part: &str| {
        Vec::from_iter(package[part].as_object().unwrap().keys().map(|key| key.replace("scenario/lib/", "")))
    };
    let sources =
        ["a.test", "ford/scenario", "supplement", "troops"].map(|name| format!("pikes/{name}.sabre"));
    assert_eq!(keys("sources")[..4], sources);
    assert_eq!(keys("sources")[4..], ["library-1/weather/supplement.sabre"]);
    assert_eq!(keys("images"), ["pikes/art/storm.png", "library-1/weather/rain.jpg"]);
    assert_eq!(package["look"]["colours"], json!({"card": "#fdf0d5", "ink": "#102030"}));

    let alone = Folder::new().file("pikes.bundle.json", pikes());
    alone.sabre("test pikes.bundle.json").passes(1);
    alone.sabre("run pikes.bundle.json").fails("nothing-to-play").says("pikes.bundle.json/ford");
    assert_eq!(stands(&alone, "pikes.bundle.json/ford"), 7);
    alone.sabre("muster pikes.bundle.json/frod").fails("missing-file").says("pikes.bundle.json/ford");
    alone.sabre("build pikes.bundle.json").succeeds();
    assert!(alone.bytes("build/pikes.bundle.json") == pikes());
}

#[test]
fn a_reader_prints_what_the_author_does_and_his_bundle_stands_alone() {
    let folder = reader("use \"pikes\" version \"1\"").file("pikes (1).bundle.json", pikes());
    let home = author().file("a.sabre", folder.read("a.sabre"));
    let stormy = cards(&folder, "a.sabre --switch Storm");
    assert!(
        stormy == cards(&home, "a.sabre --switch Storm --paper a4") && stormy != cards(&folder, "a.sabre")
    );

    folder.sabre("build a.sabre").succeeds();
    let alone = Folder::new().file("a.bundle.json", folder.bytes("build/a.bundle.json"));
    assert!(cards(&alone, "a.bundle.json --switch Storm") == stormy);
    alone.sabre("explain Pikemen a.bundle.json --source").succeeds().prints("stands: 7");
    alone.sabre("build a.bundle.json").succeeds();
    assert!(alone.bytes("build/a.bundle.json") == folder.bytes("build/a.bundle.json"));
}

#[test]
fn a_readers_own_font_or_colour_comes_before_the_packages() {
    let own = "[print]\ncolours = { card = \"white\" }\nfonts = { title = \"own.otf\" }";
    let font = repository_file("crates/print/fonts/bold.otf");
    let folder = reader("use \"pikes\"")
        .file("pikes.bundle.json", pikes())
        .file("sabre.toml", own)
        .file("own.otf", &font);
    let expected = author().file("a.sabre", folder.read("a.sabre")).file("own.otf", font);
    expected.write("sabre.toml", format!("supplements = [\"lib\"]\n{}", LOOK.replace("#fdf0d5", "white")));
    assert!(cards(&folder, "a.sabre") == cards(&expected, "a.sabre"));
}

#[test]
fn it_is_found_under_the_names_that_downloads_get() {
    for name in [
        "pikes.bundle (2).json",
        "Pikes-1.2.bundle.json",
        "Copy of pikes.bundle.json.txt",
        "lib/pikes.bundle.json",
    ] {
        let folder = reader("use \"Pikes\"").file(name, pikes()).file("lib/a", "");
        assert_eq!(stands(&folder.file("sabre.toml", "supplements = \"lib\""), "a.sabre"), 7, "{name}");
    }
    let folder =
        reader("use \"download.json\"\nuse \"pikes\" version \"1.2\"").file("download.json", pikes());
    folder.sabre("play a.sabre --seed 1 --open --save game.json").succeeds();
    Folder::new().file("game.json", folder.bytes("game.json")).sabre("play game.json --open").succeeds();
}

#[test]
fn the_latest_copy_that_fits_is_used_and_a_folder_comes_first() {
    let folder = Folder::new()
        .file("pikes.bundle.json", edition("1.9", 2))
        .file("pikes (1).bundle.json", edition("1.10", 3))
        .file("pikes (2).bundle.json", edition("2", 5))
        .file("pikes (3).bundle.json", edition("2", 5))
        .file("pikes-raid.bundle.json", "{");
    let with = |line: &str| {
        folder.write("a.sabre", format!("use \"pikes{line}\n{ARMIES}"));
        stands(&folder, "a.sabre")
    };
    let lines =
        ["\"", "\" version \"1\"", "\" version \"1.9\"", "\" version \"1.9\" or later", ".bundle.json\""];
    assert_eq!(lines.map(with), [5, 3, 2, 5, 2]);
    folder.sabre("check a.sabre --static --deny-warnings").succeeds();

    folder.write("sabre.toml", "supplements = \".\"");
    folder.write("pikes.sabre", "supplement \"pikes\" { version: \"1.1\" }\ncard \"Rain\"\ntroop \"Pikemen\" from \"Foot\" { stands: 6 }");
    assert_eq!(lines.map(with), [6, 6, 2, 5, 2]);
}

#[test]
fn a_supplement_that_is_reached_twice_is_loaded_once() {
    let lances = Folder::new()
        .file("lances/supplement.sabre", "use \"pikes\" version \"1.2\"\ntroop \"Lancers\" from \"Pikemen\"")
        .file("lances/pikes.bundle.json", pikes());
    lances.sabre("build lances").succeeds();
    let package = lances.bytes("build/lances.bundle.json");
    let folder = reader("use \"lances\"").file("lances.bundle.json", package);
    assert!(
        cards(&folder, "a.sabre") == cards(&reader("use \"pikes\"").file("pikes.json", pikes()), "a.sabre")
    );

    folder.write("pikes.bundle.json", edition("1.2.1", 3));
    folder.write("a.sabre", format!("use \"pikes\"\nuse \"lances\"\n{ARMIES}"));
    assert_eq!(stands(&folder, "a.sabre"), 3);
    folder.sabre("decks a.sabre").succeeds().says("warning[passed-over]");
    folder.write("pikes.bundle.json", edition("2", 3));
    folder.sabre("decks a.sabre").fails("wrong-version").says("lances.bundle.json/supplement.sabre:1:21");
}

#[test]
fn a_package_plays_by_its_readers_core() {
    let folder = reader("use \"pikes\"")
        .copy("supplements/core", "lib/core")
        .file("sabre.toml", "supplements = \"lib\"");
    folder.write(
        "lib/core/supplement.sabre",
        folder.read("lib/core/supplement.sabre") + "\nrule club_stands = 9\n",
    );
    folder.write(
        "pikes.bundle.json",
        with_main("use \"weather\"\ntroop \"Pikemen\" from \"Foot\" { stands: club_stands }"),
    );
    assert_eq!(stands(&folder, "a.sabre"), 9);
}

#[test]
fn a_supplements_bundle_in_the_first_format_can_be_used_unless_it_was_switched() {
    let author = author();
    author.sabre("build lib/pikes --muster 1").succeeds();
    assert_eq!(author.stored("build/pikes.bundle.json")["format"], 1);
    let folder = reader("use \"pikes\"").file("pikes.bundle.json", author.bytes("build/pikes.bundle.json"));
    assert_eq!(stands(&folder, "a.sabre"), 7);

    author.sabre("build lib/pikes --switch Storm").succeeds().says("warning[not-a-package]");
    folder.write("pikes.bundle.json", author.bytes("build/pikes.bundle.json"));
    folder.sabre("muster a.sabre").fails("not-a-package");
}

#[test]
fn a_file_that_will_not_do_is_one_error_at_the_use() {
    let later = altered(|package| {
        package["release"] = "999.0.0".into();
        package["sources"]["scenario/lib/pikes/troops.sabre"] = "rule a = new_built_in(1)".into();
    });
    for (bytes, code) in [
        (pikes()[..500].to_vec(), "damaged-bundle"),
        (String::from_utf8(pikes()).unwrap().replace("stands: 7", "stands: 8").into(), "damaged-bundle"),
        (altered(|package| package["look"]["colours"]["ink"] = "sky".into()).into(), "damaged-bundle"),
        (altered(|package| package["format"] = 3.into()).into(), "newer-format"),
        (later.into(), "newer-format"),
        (repository_file("tests/frozen/ford.bundle.json"), "not-a-package"),
        (repository_file("tests/frozen/ford.save.json"), "not-a-package"),
    ] {
        let folder = reader("use \"pikes\"").file("pikes.bundle.json", bytes);
        let faults = folder.sabre("check a.sabre --format json").exits(1).json();
        let places = faults.as_array().unwrap().iter().map(|it| json!([it["code"], it["file"], it["line"]]));
        assert_eq!(Vec::from_iter(places), [json!([code, "a.sabre", 1])]);
    }
}

#[test]
fn a_package_reaches_none_of_its_readers_files() {
    let folder = Folder::of("use \"pikes\"")
        .file("sabre.toml", "supplements = \".\"")
        .file("own.sabre", "card \"Own\"")
        .file("own.png", repository_file("tests/frozen/club/rules/pikes/rain.png"))
        .file("own.json", pikes());
    for (source, code) in [
        ("use \"own\"", "missing-supplement"),
        ("use \"../../own.sabre\"", "missing-file"),
        ("use \"../../own.json\"", "missing-file"),
        ("use \"own.json\"", "missing-file"),
        ("use \"../../../../own.sabre\"", "outside-folder"),
        ("card \"A\" { image: \"../../own.png\" }", "missing-file"),
        ("card \"A\" { image: \"../../../../own.png\" }", "outside-folder"),
    ] {
        folder.write("pikes.bundle.json", with_main(&format!("\n{source}")));
        folder.sabre("check a.sabre --static").fails(code).says("[pikes.bundle.json/supplement.sabre:2:");
    }
}

#[test]
fn a_build_does_not_replace_the_package_that_it_uses() {
    let folder = Folder::new()
        .file("pikes.sabre", format!("use \"pikes\"\nscenario \"S\" {{ turns: 1 }}\n{ARMIES}"))
        .file("pikes.bundle.json", pikes());
    folder.sabre("build pikes.sabre -o .").exits(2).says("which the scenario uses");
    assert!(folder.bytes("pikes.bundle.json") == pikes());
}

#[test]
fn a_package_makes_the_same_book_as_its_folder() {
    let author = author().file("lib/pikes/history.md", "# History\n\n![A storm](art/storm.png)");
    author.write(
        "lib/pikes/supplement.sabre",
        format!("{PIKES}\nbook \"Pikes\" {{ chapters: \"history.md\" }}"),
    );
    author.sabre("build lib/pikes").succeeds();
    author.sabre("book lib/pikes -o a.html").succeeds();
    let alone = Folder::new().file("pikes.bundle.json", author.bytes("build/pikes.bundle.json"));
    alone.sabre("book pikes.bundle.json -o a.html").succeeds();
    let book = alone.read("a.html");
    assert!(
        book == author.read("a.html")
            && ["History", "<img", "1 × Pikemen"].iter().all(|it| book.contains(it))
    );
}

#[test]
fn a_package_has_its_readers_numbers_and_never_its_authors() {
    let numbers = "amend supplement \"core\" { amend troop \"Foot\" { stands: 9 } }";
    let author = author().file("mine.sabre", numbers);
    author.write("sabre.toml", format!("numbers = \"mine.sabre\"\n{}", author.read("sabre.toml")));
    author.sabre("build lib/pikes").succeeds().says("The PDF holds your own numbers");
    assert!(author.bytes("build/pikes.bundle.json") == pikes());

    let folder = reader("use \"pikes\"")
        .file("pikes.bundle.json", pikes())
        .file("sabre.toml", "numbers = \"mine.sabre\"")
        .file("mine.sabre", "amend supplement \"pikes\" { amend troop \"Pikemen\" { stands: 2 } }");
    assert_eq!(["a.sabre", "pikes.bundle.json/ford"].map(|path| stands(&folder, path)), [2, 2]);
}
