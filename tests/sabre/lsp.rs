//! The language server, spoken to over its standard input and output.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};

use serde_json::{Value, json};

use crate::harness::Folder;

const SCENARIO: &str = "use \"parts/my cards.sabre\"\ndeck \"🎲\" { 2 \"Rain\" }\non turn_start { }\n";
const CARDS: &str = "card \"Rain\" { text: \"*Wet* powder.\" }\r\ndeck \"Wetter\"   from \"🎲\"\r\n";

struct Editor {
    folder: Folder,
    server: Child,
    from_server: BufReader<ChildStdout>,
    /// The diagnostics last published for each file.
    shown: HashMap<String, Value>,
}

impl Editor {
    fn new() -> Editor {
        let folder = Folder::new().file("scenario.sabre", SCENARIO).file("parts/my cards.sabre", CARDS);
        let mut server = folder.command("lsp").env("XDG_CACHE_HOME", folder.path("cache")).spawn().unwrap();
        let from_server = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor { folder, server, from_server, shown: HashMap::new() };
        let answer = editor.ask("initialize", json!({ "capabilities": {} }));
        assert_eq!(answer["result"]["capabilities"]["positionEncoding"], "utf-16");
        editor.tell("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        let path = self.folder.path(name).display().to_string().replace('\\', "/").replace(' ', "%20");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    fn send(&mut self, message: Value) {
        let body = message.to_string();
        write!(self.server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        loop {
            let headers =
                self.from_server.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            let length =
                headers.filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()).last();
            let mut body = vec![0; length.expect("the server has stopped")];
            self.from_server.read_exact(&mut body).unwrap();
            let message: Value = serde_json::from_slice(&body).unwrap();
            match message["params"]["uri"].as_str() {
                Some(uri) => self.shown.insert(uri.to_owned(), message["params"]["diagnostics"].clone()),
                None => return message,
            };
        }
    }

    fn open(&mut self, uri: &str, text: &str) {
        self.tell(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri, "languageId": "sabre", "version": 1, "text": text } }),
        );
    }

    fn retype(&mut self, uri: &str, text: &str) {
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": uri, "version": 2 }, "contentChanges": [{ "text": text }] }),
        );
    }

    /// Diagnostics are brought up to date before any request is answered.
    fn diagnostics(&mut self, uri: &str) -> Value {
        assert_eq!(self.ask("unknown", json!({}))["error"]["code"], -32601);
        self.shown[uri].clone()
    }

    fn at(&mut self, method: &str, uri: &str, [line, character]: [u32; 2], mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": uri });
        params["position"] = json!({ "line": line, "character": character });
        self.ask(&format!("textDocument/{method}"), params)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

#[test]
fn a_slip_is_shown_as_it_is_typed_with_its_fix_and_cleared_when_mended() {
    let mut editor = Editor::new();
    let uri = editor.uri("scenario.sabre");
    editor.open(&uri, SCENARIO);
    assert_eq!(editor.diagnostics(&uri), json!([]));

    editor.retype(&uri, &SCENARIO.replace("Rain", "Rian"));
    let fault = editor.diagnostics(&uri)[0].clone();
    // The die before it is one character, two UTF-16 units and four bytes.
    assert_eq!((&fault["code"], &fault["range"]), (&json!("unknown-name"), &range(1, 14, 20)));
    let fixes = editor.at(
        "codeAction",
        &uri,
        [0, 0],
        json!({ "range": range(1, 15, 15), "context": { "diagnostics": [] } }),
    );
    assert_eq!(
        fixes["result"][0]["edit"]["changes"][&uri],
        json!([{ "range": range(1, 14, 20), "newText": "\"Rain\"" }])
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
    let edit = |range| json!([{ "range": range, "newText": "\"Hail\"" }]);
    assert_eq!(
        ask("rename", json!({ "newName": "Hail" }))["changes"],
        json!({ &cards: edit(range(0, 5, 11)), &scenario: edit(range(1, 14, 20)) })
    );
    assert_eq!(editor.at("definition", &scenario, [0, 8], json!({}))["result"]["uri"], cards);
}

#[test]
fn a_bundled_name_leads_to_a_read_only_copy_and_cannot_be_renamed() {
    let mut editor = Editor::new();
    let uri = editor.uri("scenario.sabre");
    editor.open(&uri, SCENARIO);
    let found = editor.at("definition", &uri, [2, 5], json!({}))["result"].clone();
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
    let symbols = editor.at("documentSymbol", uri, [0, 0], json!({}))["result"].clone();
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
fn nonsense_is_refused_and_the_exit_code_says_whether_it_was_shut_down() {
    for is_orderly in [true, false] {
        let mut editor = Editor::new();
        assert_eq!(editor.ask("textDocument/hover", json!({ "position": 3 }))["error"]["code"], -32602);
        assert_eq!(
            editor.at("hover", "file:///never-opened.sabre", [9, 9], json!({}))["result"],
            Value::Null
        );
        if is_orderly {
            editor.ask("shutdown", Value::Null);
        }
        editor.tell("exit", Value::Null);
        assert_eq!(editor.server.wait().unwrap().success(), is_orderly);
    }
}
