//! What it does for an editor that can do everything.

use serde_json::{Value, json};

use super::{CARDS, Editor, SCENARIO, range};

#[test]
fn a_slip_is_shown_as_it_is_typed_with_its_fix_and_cleared_when_mended() {
    let (mut editor, uri) = Editor::editing("scenario.sabre", SCENARIO);
    assert_eq!(editor.diagnostics(&uri), json!([]));

    editor.retype(&uri, &SCENARIO.replace("Rain", "Rian"));
    let fault = editor.diagnostics(&uri)[0].clone();
    assert_eq!(editor.version, 2);
    // The die before it is one character, two UTF-16 units and four bytes.
    assert_eq!((&fault["code"], &fault["range"]), (&json!("unknown-name"), &range(1, 14, 20)));
    let fixes = editor.at(
        "codeAction",
        &uri,
        [0, 0],
        json!({ "range": range(1, 15, 15), "context": { "diagnostics": [] } }),
    );
    assert_eq!(
        fixes["result"][0]["edit"]["documentChanges"],
        json!([{ "textDocument": { "uri": uri, "version": 2 }, "edits": [{ "range": range(1, 14, 20), "newText": "\"Rain\"" }] }])
    );

    editor.retype(&uri, SCENARIO);
    assert_eq!(editor.diagnostics(&uri), json!([]));
}

#[test]
fn a_used_file_is_checked_as_part_of_its_scenario() {
    let mut editor = Editor::new();
    let (scenario, cards) = (editor.uri("scenario.sabre"), editor.uri("parts/my cards.sabre"));
    editor.open(&cards, CARDS);
    assert_eq!(editor.diagnostics(&cards), json!([]));
    editor.retype(&cards, &CARDS.replace("Rain", "Snow"));
    assert_eq!(editor.diagnostics(&scenario)[0]["range"], range(1, 14, 20));
    editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": cards } }));
    assert_eq!(editor.diagnostics(&scenario), json!([]));
}

#[test]
fn names_are_completed_explained_found_and_renamed_across_files() {
    let mut editor = Editor::new();
    let (scenario, cards) = (editor.uri("scenario.sabre"), editor.uri("parts/my cards.sabre"));
    editor.open(&scenario, SCENARIO);
    let mut ask = |method, params| editor.at(method, &scenario, [1, 16], params)["result"].clone();

    let offered = ask("completion", json!({}));
    let rain = offered.as_array().unwrap().iter().find(|item| item["label"] == "Rain").unwrap();
    assert_eq!(rain["textEdit"], json!({ "range": range(1, 14, 20), "newText": "\"Rain\"" }));
    assert!(ask("hover", json!({}))["contents"]["value"].as_str().unwrap().starts_with("\\*Wet\\* powder."));

    let (declared, used) = (
        json!({ "uri": cards, "range": range(0, 5, 11) }),
        json!({ "uri": scenario, "range": range(1, 14, 20) }),
    );
    assert_eq!(ask("definition", json!({})), declared);
    assert_eq!(
        ask("references", json!({ "context": { "includeDeclaration": true } })),
        json!([declared, used])
    );
    assert_eq!(ask("prepareRename", json!({}))["placeholder"], "Rain");
    let edit = |uri: &str, version: Option<i32>, range| json!({ "textDocument": { "uri": uri, "version": version }, "edits": [{ "range": range, "newText": "\"Hail\"" }] });
    assert_eq!(
        ask("rename", json!({ "newName": "Hail" }))["documentChanges"],
        json!([edit(&cards, None, range(0, 5, 11)), edit(&scenario, Some(1), range(1, 14, 20))])
    );
    assert_eq!(editor.result("definition", &scenario, [0, 8])["uri"], cards);
}

#[test]
fn a_bundled_name_leads_to_a_read_only_copy_and_cannot_be_renamed() {
    let (mut editor, uri) = Editor::editing("scenario.sabre", SCENARIO);
    let found = editor.result("definition", &uri, [2, 5]);
    let copy = found["uri"].as_str().unwrap().strip_prefix(&editor.uri("")).unwrap();
    let (text, line) = (editor.folder.read(copy), found["range"]["start"]["line"].as_u64().unwrap());
    assert!(text.lines().nth(line as usize).unwrap().starts_with("event turn_start"));
    assert!(
        copy.starts_with("cache/") && editor.folder.path(copy).metadata().unwrap().permissions().readonly()
    );

    let refusal = editor.at("rename", &uri, [2, 5], json!({ "newName": "dawn" }));
    assert!(refusal["error"]["message"].as_str().unwrap().contains("comes with Sabretache"));
}

#[test]
fn an_unsaved_text_has_symbols_and_is_formatted_with_its_own_line_ends() {
    let (mut editor, uri) = (Editor::new(), "untitled:Untitled-1");
    editor.open(uri, "army \"Red\" {\r\nleader \"Ney\"\r\n}\r\n");
    let symbols = editor.result("documentSymbol", uri, [0, 0]);
    assert_eq!([&symbols[0]["name"], &symbols[0]["children"][0]["name"]], ["Red", "Ney"]);
    let options = json!({ "options": { "tabSize": 8, "insertSpaces": true } });
    assert_eq!(
        editor.at("formatting", uri, [0, 0], options.clone())["result"][0]["newText"],
        "army \"Red\" {\r\n  leader \"Ney\"\r\n}\r\n"
    );

    editor.retype(uri, "army \"Red\" {");
    assert_eq!(editor.at("formatting", uri, [0, 0], options)["result"], Value::Null);
    assert_eq!(editor.diagnostics(uri)[0]["severity"], 1);
}

#[test]
fn a_file_that_is_mended_on_disk_has_its_fault_cleared() {
    for method in ["workspace/didChangeWatchedFiles", "textDocument/didSave"] {
        let mut editor = Editor::new();
        let (scenario, cards) = (editor.uri("scenario.sabre"), editor.uri("parts/my cards.sabre"));
        editor.folder.write("parts/my cards.sabre", format!("{CARDS}crad \"A\""));
        editor.open(&scenario, SCENARIO);
        assert_eq!(editor.diagnostics(&cards)[0]["range"], range(2, 0, 4));
        let registered = &editor.asked[0]["params"]["registrations"][0];
        assert_eq!(registered["registerOptions"]["watchers"][0]["globPattern"], "**/*.sabre");
        editor.folder.write("parts/my cards.sabre", CARDS);
        editor.tell(
            method,
            json!({ "textDocument": { "uri": scenario }, "changes": [{ "uri": cards, "type": 2 }] }),
        );
        assert_eq!(editor.diagnostics(&cards), json!([]));
    }
}

#[test]
fn a_file_beside_a_supplement_can_use_it_by_name() {
    let mut editor = Editor::new();
    editor.folder.write("club/supplement.sabre", "supplement \"club\"\ncard \"Tea\"");
    let uri = editor.uri("club/more.sabre");
    editor.open(&uri, "use \"club\"\namend every deck { +1 \"Tea\" }");
    assert_eq!(editor.diagnostics(&uri), json!([]));
}

#[test]
fn a_closed_file_from_word_has_its_faults_on_the_lines_that_the_editor_will_show() {
    let mut editor = Editor::new();
    editor.folder.write("word.sabre", b"# \xc9lan\x0bcrad \"A\"\r\n");
    editor.open(&editor.uri("a.sabre"), "use \"word.sabre\"");
    assert_eq!(editor.diagnostics(&editor.uri("word.sabre"))[1]["range"], range(0, 7, 11));
}

#[test]
fn a_packages_files_are_shown_as_copies_that_cannot_be_changed() {
    let source = "\ncard \"Rain\" { txet: \"Wet.\" }";
    let (mut editor, uri) = Editor::editing("a.sabre", "use \"pikes\"\ndeck \"Sky\" { 2 \"Rain\" }");
    assert_eq!(editor.diagnostics(&uri)[0]["code"], "missing-supplement");
    editor.folder.write("pikes.bundle.json", crate::packages::with_main(source));
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(editor.diagnostics(&uri), json!([]));

    let declared = editor.result("definition", &uri, [1, 17]);
    let copy = declared["uri"].as_str().unwrap();
    assert!(copy.contains("/cache/") && declared["range"] == range(1, 5, 11));
    assert_eq!(editor.result("definition", &uri, [0, 6])["uri"], copy);
    editor.open(copy, source);
    let faults = editor.diagnostics(copy);
    assert_eq!((faults.as_array().unwrap().len(), &faults[0]["range"]), (1, &range(1, 14, 18)));
    let refusal = editor.at("rename", &uri, [1, 17], json!({ "newName": "Snow" }));
    assert!(refusal["error"]["message"].as_str().unwrap().contains("comes in a package"));
}
