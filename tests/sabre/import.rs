use serde_json::Value;

use crate::harness::{Folder, repository, sabre};

/// The blocks of one language in the manual's page on importing.
fn in_the_manual(language: &str) -> Vec<String> {
    let page = std::fs::read_to_string(repository("docs/importing.md")).unwrap();
    page.split("```")
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

/// For each army, some keys of each item of one of its lists, in order.
fn gist(json: Value, list: &str, keys: &[&str]) -> Vec<Vec<String>> {
    let army = |army: &Value| {
        let item = |item: &Value| keys.iter().map(|key| item[key].to_string()).collect::<String>();
        let mut items: Vec<String> = army[list].as_array().unwrap().iter().map(item).collect();
        items.sort();
        items
    };
    json["armies"].as_array().unwrap().iter().map(army).collect()
}

#[test]
fn the_sheets_in_the_manual_give_the_source_beside_them_and_it_checks() {
    assert_eq!(in_the_manual("csv").len(), 2);
    for (sheet, source) in in_the_manual("csv").iter().zip(in_the_manual("sabre")) {
        let folder = Folder::new().file("a.csv", sheet);
        assert_eq!(folder.sabre("import a.csv").succeeds().stdout, source);
        folder.sabre("import a.csv -o a.sabre").succeeds();
        folder.sabre("check a.sabre").succeeds();
        folder.sabre("fmt a.sabre --check").succeeds();
    }
}

#[test]
fn deck_lists_import_back() {
    let folder = Folder::new().file("a.csv", sabre("decks metz-1870 --format csv").succeeds().stdout);
    let source = folder.sabre("import a.csv").succeeds().stdout;
    assert!(!source.contains("amend card"), "no bundled card's text has changed:\n{source}");
    folder.write("a.sabre", source);
    let decks = |path| {
        gist(
            folder.sabre(&format!("decks {path} --format json")).succeeds().json(),
            "cards",
            &["name", "count"],
        )
    };
    assert_eq!(decks("a.sabre"), decks("metz-1870"));
}

#[test]
fn rolled_armies_import_back() {
    let folder = Folder::new().file("a.csv", sabre("muster metz-1870 --format csv").succeeds().stdout);
    folder.sabre("import a.csv -o a.sabre").succeeds();
    folder.sabre("check a.sabre --static").succeeds();
    let keys = ["name", "quality", "fire_die", "melee_die", "morale_die"];
    let units =
        |path| gist(folder.sabre(&format!("muster {path} --format json")).succeeds().json(), "units", &keys);
    assert_eq!(units("a.sabre"), units("metz-1870"));
}

#[test]
fn a_bad_cell_leaves_the_old_source_and_the_sheet_is_never_replaced() {
    let folder = Folder::new().file("a.csv", "Troop,Count\nFoot,many\n").file("a.sabre", "# mine");
    folder.sabre("import a.csv -o a.sabre").fails("import-bad-cell");
    assert_eq!(folder.read("a.sabre"), "# mine");
    folder.sabre("import a.csv -o ./a.csv").exits(2);
}
