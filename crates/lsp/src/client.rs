//! What the editor has said that it understands, and what it is offered in return.

use lsp_types::{TextDocumentSyncKind, TextEdit};
use serde_json::{Value, json};

use crate::context::EditorFile;

/// Whatever it did not mention, it lacks.
#[derive(Default)]
pub struct Client {
    pub markdown: bool,
    pub all_completion_kinds: bool,
    pub all_symbol_kinds: bool,
    pub nested_symbols: bool,
    pub related_information: bool,
    pub code_actions: bool,
    pub preferred_actions: bool,
    prepare_rename: bool,
    versioned_edits: bool,
    watches_files: bool,
}

impl Client {
    pub fn new(capabilities: &Value) -> Client {
        let (document, workspace) = (&capabilities["textDocument"], &capabilities["workspace"]);
        let formats = document["hover"]["contentFormat"].as_array().into_iter().flatten();
        let favourite =
            formats.filter_map(Value::as_str).find(|&kind| matches!(kind, "markdown" | "plaintext"));
        Client {
            markdown: favourite == Some("markdown"),
            // One that lists its kinds has promised to cope with others.
            all_completion_kinds: document["completion"]["completionItemKind"]["valueSet"].is_array(),
            all_symbol_kinds: document["documentSymbol"]["symbolKind"]["valueSet"].is_array(),
            nested_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            related_information: document["publishDiagnostics"]["relatedInformation"] == true,
            code_actions: document["codeAction"]["codeActionLiteralSupport"].is_object(),
            preferred_actions: document["codeAction"]["isPreferredSupport"] == true,
            prepare_rename: document["rename"]["prepareSupport"] == true,
            versioned_edits: workspace["workspaceEdit"]["documentChanges"] == true,
            watches_files: workspace["didChangeWatchedFiles"]["dynamicRegistration"] == true,
        }
    }

    pub fn offer(&self) -> Value {
        let mut capabilities = json!({
            // Every client must be able to count so, whatever else it offers.
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::FULL, "save": { "includeText": false } },
            "completionProvider": { "triggerCharacters": [".", "\""] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "renameProvider": if self.prepare_rename { json!({ "prepareProvider": true }) } else { json!(true) },
        });
        if self.code_actions {
            capabilities["codeActionProvider"] = true.into();
        }
        let about = json!({ "name": "sabre", "version": env!("CARGO_PKG_VERSION") });
        json!({ "capabilities": capabilities, "serverInfo": about })
    }

    /// The request to be told of changes on disk, if it can tell of them.
    pub fn watch_files(&self) -> Option<Value> {
        let patterns =
            ["**/*.sabre", "**/sabre.toml", "**/*bundle*.json", "**/*.{png,jpg,jpeg,PNG,JPG,JPEG}"];
        let registration = json!({
            "id": "files",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": { "watchers": patterns.map(|pattern| json!({ "globPattern": pattern })) },
        });
        let params = json!({ "registrations": [registration] });
        self.watches_files
            .then(|| json!({ "id": "watch", "method": "client/registerCapability", "params": params }))
    }

    /// With the documents' versions if it takes them, so that it can refuse an edit that typing has overtaken.
    pub fn workspace_edit<'a>(
        &self,
        files: impl IntoIterator<Item = (&'a EditorFile, Vec<TextEdit>)>,
    ) -> Value {
        let files = files.into_iter();
        if !self.versioned_edits {
            return json!({ "changes": files.map(|(file, edits)| (&*file.uri, json!(edits))).collect::<Value>() });
        }
        let change = |(EditorFile { uri, version, .. }, edits): (&EditorFile, _)| json!({ "textDocument": { "uri": uri, "version": version }, "edits": edits });
        json!({ "documentChanges": files.map(change).collect::<Value>() })
    }
}
