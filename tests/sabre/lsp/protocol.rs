//! What the specification lays down.

use serde_json::{Value, json};

use super::{Editor, SCENARIO, framed, range};

#[test]
fn it_answers_only_between_initialize_and_shutdown() {
    let mut editor = Editor::started();
    let code = |editor: &mut Editor, method| editor.ask(method, json!({}))["error"]["code"].clone();
    editor.open("untitled:early", "crad");
    assert_eq!([code(&mut editor, "textDocument/hover"), code(&mut editor, "shutdown")], [-32002; 2]);
    editor.initialize(json!({}));
    assert_eq!([code(&mut editor, "initialize"), code(&mut editor, "$/unknown")], [-32600, -32601]);
    assert_eq!(editor.ask("shutdown", Value::Null).get("result"), Some(&Value::Null));
    editor.open("untitled:late", "crad");
    assert_eq!([code(&mut editor, "textDocument/hover"), code(&mut editor, "shutdown")], [-32600; 2]);
    assert!(editor.shown.is_empty());
    editor.tell("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn an_exit_without_a_shutdown_is_a_failure() {
    for mut editor in [Editor::started(), Editor::new()] {
        editor.tell("exit", Value::Null);
        assert_eq!(editor.server.wait().unwrap().code(), Some(1));
    }
    assert_eq!(Editor::new().server.wait().unwrap().code(), Some(1), "the input is closed");
}

#[test]
fn nonsense_is_answered_and_the_next_message_is_read() {
    let mut editor = Editor::new();
    let request = |rest: &str| framed(format!(r#"{{ "jsonrpc": "2.0", {rest} }}"#));
    let hover =
        |params: &str| request(&format!(r#""id": "a", "method": "textDocument/hover", "params": {params}"#));
    let mut refuses = |message: &str, id: Value, code: i32| {
        editor.write(message);
        let answer = editor.response();
        assert_eq!((answer.get("id"), &answer["error"]["code"]), (Some(&id), &json!(code)), "{message}");
    };
    for body in ["{ \"jsonrpc\": ", "", &"[".repeat(10_000)] {
        refuses(&framed(body), Value::Null, -32700);
    }
    refuses("Content-Type: text/plain\r\n\r\n{}", Value::Null, -32700);
    refuses("Content-Length: 2\r\n\r\n{ \"too\": \"long\" }", Value::Null, -32700);
    refuses(&framed("[]"), Value::Null, -32600);
    refuses(&framed(r#"{ "id": 7, "method": "shutdown" }"#), json!(7), -32600);
    refuses(&request(r#""id": 7"#), json!(7), -32600);
    refuses(&request(r#""id": 7, "method": 3"#), json!(7), -32600);
    refuses(&request(r#""id": [], "method": "shutdown""#), Value::Null, -32600);
    for (header, charset, code) in [("Content-Type", "latin1", -32600), ("content-type", "utf8", -32602)] {
        let header = format!("{header}: application/vscode-jsonrpc; charset={charset}\r\n");
        refuses(&(header + &hover("{}")), json!("a"), code);
    }
    let before_the_top =
        r#"{ "textDocument": { "uri": "a:b" }, "position": { "line": -1, "character": 0 } }"#;
    refuses(&hover(before_the_top), json!("a"), -32602);
    editor.write(request(r#""id": "watch", "result": null"#));
    editor.tell("$/unknown", Value::Null);
    editor.tell("textDocument/didOpen", json!([3]));
    assert_eq!(
        editor.at("hover", "file:///never-opened.sabre", [9, 9], json!({})).get("result"),
        Some(&Value::Null)
    );
}

#[test]
fn a_cancelled_request_is_still_answered() {
    let (mut editor, uri) = (Editor::new(), "untitled:a");
    editor.open(uri, "card \"A\"");
    let params = json!({ "textDocument": { "uri": uri } });
    let request =
        json!({ "jsonrpc": "2.0", "id": 5, "method": "textDocument/documentSymbol", "params": params });
    editor.write(
        framed(request)
            + &framed(json!({ "jsonrpc": "2.0", "method": "$/cancelRequest", "params": { "id": 5 } })),
    );
    let answer = editor.response();
    assert!(
        answer["id"] == 5 && (answer["error"]["code"] == -32800 || answer["result"][0]["name"] == "A"),
        "{answer}"
    );
}

#[test]
fn a_client_with_no_capabilities_is_sent_nothing_that_needs_one() {
    let mut editor = Editor::started();
    let offered = editor.initialize(json!({}));
    assert_eq!([&offered["renameProvider"], &offered["codeActionProvider"]], [&json!(true), &Value::Null]);
    let uri = editor.uri("a.sabre");
    editor.open(
        &uri,
        "card \"A\" { text: \"*Wet*\" }\narmy \"R\" { leader \"Ney\" }\ndeck \"D\" { 1 \"A\" }\ncard \"a\"",
    );
    let fault = editor.diagnostics(&uri)[0].clone();
    assert!(
        fault.get("relatedInformation").is_none()
            && fault["message"].as_str().unwrap().contains("\na.sabre:1: ")
    );
    assert!(editor.asked.is_empty());

    let mut ask = |method, at, params| editor.at(method, &uri, at, params)["result"].clone();
    let hover = ask("hover", [0, 6], json!({}));
    assert_eq!(
        hover["contents"],
        json!({ "kind": "plaintext", "value": "*Wet*\n\ncard \"A\" { text: \"*Wet*\" }\n\na.sabre:1" })
    );
    let location = json!({ "uri": uri, "range": range(1, 11, 23) });
    let symbols = ask("documentSymbol", [0, 0], json!({}));
    assert_eq!(symbols[2], json!({ "name": "Ney", "kind": 5, "location": location, "containerName": "R" }));
    let offered = ask("completion", [2, 14], json!({}));
    assert_eq!(offered.as_array().unwrap().iter().map(|item| item["kind"].as_u64()).max(), Some(Some(12)));
    let edit = ask("rename", [1, 20], json!({ "newName": "Foy" }));
    assert_eq!(edit, json!({ "changes": { &uri: [{ "range": range(1, 18, 23), "newText": "\"Foy\"" }] } }));
}

#[test]
fn a_uri_comes_back_as_it_was_spelt_and_so_does_its_folder() {
    for (name, spelt) in [("[a]^œ b", "[a]^œ b"), ("[a]^œ b", "%5ba%5D%5e%C5%93%20b"), ("a#%", "%61%23%25")]
    {
        let mut editor = Editor::new();
        editor.folder.write(&format!("{name}/part.sabre"), "crad \"B\"");
        let [uri, part] = ["a.sabre", "part.sabre"].map(|file| format!("{}{spelt}/{file}", editor.uri("")));
        editor.open(&uri, "use \"part.sabre\"\ncrad \"A\"");
        assert_eq!(
            [&editor.diagnostics(&uri)[0]["range"], &editor.diagnostics(&part)[0]["range"]],
            [&range(1, 0, 4), &range(0, 0, 4)]
        );
    }
}

#[test]
#[cfg(unix)]
fn a_file_reached_through_a_link_is_named_through_it() {
    let mut editor = Editor::new();
    std::os::unix::fs::symlink(editor.folder.path(""), editor.folder.path("link")).unwrap();
    let uri = editor.uri("link/scenario.sabre");
    editor.open(&uri, SCENARIO);
    assert_eq!(editor.result("definition", &uri, [1, 16])["uri"], editor.uri("link/parts/my cards.sabre"));
}

#[test]
fn a_text_with_no_folder_is_not_told_of_missing_files() {
    let mut editor = Editor::new();
    for uri in ["git:/battle/scenario.sabre?{\"ref\":\"~\"}", "untitled:Untitled-1"] {
        editor.open(uri, SCENARIO);
        assert_eq!(editor.diagnostics(uri), json!([]));
        editor.retype(uri, "card \"A\" {");
        assert_eq!(editor.diagnostics(uri)[0]["code"], "unclosed-bracket");
    }
    let old = "git:/battle/armies.sabre";
    editor.open(old, "army \"Red\" { 2 \"Declared Elsewhere\" }");
    assert_eq!(editor.diagnostics(old), json!([]));
    assert_eq!(editor.at("rename", old, [0, 6], json!({ "newName": "B" }))["error"]["code"], -32803);
}

#[test]
fn changes_and_formatting_count_a_kept_mark_and_every_line_end() {
    let (mut editor, uri) = (Editor::new(), "untitled:a");
    editor.open(uri, "\u{feff}crad \"A\"\r# 🎲\u{b}crad \"B\"\r");
    let faults = editor.diagnostics(uri);
    assert_eq!([&faults[0]["range"], &faults[1]["range"]], [&range(0, 1, 5), &range(1, 5, 9)]);
    let changes = [(range(1, 2, 99), "b"), (range(0, 1, 5), "card")]
        .map(|(range, text)| json!({ "range": range, "text": text }));
    editor.change(uri, json!(changes));
    assert_eq!(editor.diagnostics(uri), json!([]));
    assert_eq!(editor.result("formatting", uri, [0, 0]), json!([]));
    assert_eq!(editor.result("hover", uri, [0, 99])["range"], range(0, 6, 9));
}
