//! Diagnostics for every scenario that has a file open, and their quick fixes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use lsp_types::{CodeActionKind, DiagnosticSeverity, Range, TextEdit};
use sabretache_compiler::{Project, Root};
use sabretache_scenario::Depth;
use sabretache_source::{Code, Diagnostic, Label, Severity};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::bundled;
use crate::client::Client;
use crate::context::{Context, EditorFile, Location};
use crate::documents::{Document, Documents};
use crate::requests::Query;

/// The most that are sent for one scenario.
const MOST: usize = 1_000;

/// A diagnostic in the protocol's terms.
#[derive(Clone, PartialEq)]
struct Shown {
    range: Range,
    json: Value,
    /// What would mend it, in the place of its range.
    fix: Option<String>,
}

/// One scenario's files, and what was found in them, by URI.
struct Checked {
    paths: Vec<PathBuf>,
    found: Vec<(String, Shown)>,
}

#[derive(Default)]
pub struct Published {
    /// By the URI of the scenario's own file.
    scenarios: BTreeMap<String, Checked>,
    sent: BTreeMap<String, Vec<Shown>>,
    /// The documents that have changed since.
    changed: BTreeSet<String>,
    is_outdated: bool,
}

#[derive(Deserialize)]
pub struct CodeActionParams {
    range: Range,
    #[serde(default)]
    context: Value,
}

impl Published {
    pub fn outdate(&mut self, document: &Document) {
        let holds = |checked: &Checked| document.path.iter().any(|path| checked.paths.contains(path));
        self.scenarios.retain(|root, checked| *root != document.uri && !holds(checked));
        self.changed.insert(document.uri.clone());
        self.is_outdated = true;
    }

    pub fn outdate_all(&mut self) {
        self.scenarios.clear();
        self.is_outdated = true;
    }

    /// Checks what is out of date, and gives the notifications that the editor must be sent.
    pub fn refresh(&mut self, client: &Client, documents: &Documents) -> Vec<Value> {
        if !std::mem::take(&mut self.is_outdated) {
            return Vec::new();
        }
        let mut old = std::mem::take(&mut self.scenarios);
        for context in documents.iter().map(|document| Context::new(documents, document)) {
            let is_packaged = context.document.path.as_deref().is_some_and(bundled::is_packaged);
            if context.input.request.file.root != Root::Bundled && !is_packaged {
                let entry = self.scenarios.entry(context.root.clone());
                entry.or_insert_with_key(|root| old.remove(root).unwrap_or_else(|| check(client, &context)));
            }
        }
        let (before, changed) = (std::mem::take(&mut self.sent), std::mem::take(&mut self.changed));
        for (uri, shown) in self.scenarios.values().flat_map(|checked| &checked.found) {
            let list = self.sent.entry(uri.clone()).or_default();
            list.extend((!list.contains(shown)).then(|| shown.clone()));
        }

        let differs = |uri: &&String| before.get(*uri) != self.sent.get(*uri);
        let news: BTreeSet<&String> =
            before.keys().chain(self.sent.keys()).filter(differs).chain(&changed).collect();
        let notification = |uri: &String| {
            let list: Value =
                self.sent.get(uri).into_iter().flatten().map(|shown| shown.json.clone()).collect();
            let mut params = json!({ "uri": uri, "diagnostics": list });
            if let Some(open) = documents.iter().find(|open| open.uri == *uri) {
                params["version"] = open.version.into();
            }
            json!({ "method": "textDocument/publishDiagnostics", "params": params })
        };
        news.into_iter().map(notification).collect()
    }

    pub fn fixes(
        &self,
        Query { client, document, .. }: Query,
        CodeActionParams { range, context }: CodeActionParams,
    ) -> Vec<Value> {
        let kind = json!(CodeActionKind::QUICKFIX);
        let is_wanted =
            context["only"].as_array().is_none_or(|only| only.contains(&kind) || only.contains(&json!("")));
        if !client.code_actions || !is_wanted || document.is_stale {
            return Vec::new();
        }
        let file = EditorFile::of(document);
        let fix = |shown: &Shown| {
            let text = shown.fix.as_ref()?;
            let title =
                if text.trim().is_empty() { "Take this out".to_owned() } else { format!("Change to {text}") };
            let edit = client.workspace_edit([(&file, vec![TextEdit::new(shown.range, text.clone())])]);
            let mut action =
                json!({ "title": title, "kind": kind, "diagnostics": [shown.json], "edit": edit });
            if client.preferred_actions {
                action["isPreferred"] = true.into();
            }
            Some(action)
        };
        let sent = self.sent.get(&document.uri).into_iter().flatten();
        sent.filter(|shown| shown.range.start <= range.end && range.start <= shown.range.end)
            .filter_map(fix)
            .collect()
    }
}

/// A text with no folder cannot be told what is missing from it. One that is out of reach is only parsed.
fn check(client: &Client, context: &Context) -> Checked {
    let (project, mut faults) = if context.document.is_remote() {
        let project = context.input.load();
        let faults = project.diagnostics.iter().filter(|fault| fault.code != Code::MissingSupplement);
        let faults = faults.cloned().collect();
        (project, faults)
    } else {
        let scenario = context.input.examine(Depth::Static);
        (scenario.project, scenario.diagnostics)
    };
    if context.document.path.is_none() {
        faults.retain(|fault| !matches!(fault.code, Code::MissingFile | Code::OutsideFolder));
    }
    Checked {
        paths: project.sources.iter().filter_map(|(id, _)| context.path(&project, id)).collect(),
        found: faults.iter().take(MOST).map(|fault| shown(client, context, &project, fault)).collect(),
    }
}

/// A fault is shown at the first of its places that the author can edit, or else at the top of the scenario.
fn shown(client: &Client, context: &Context, project: &Project, fault: &Diagnostic) -> (String, Shown) {
    let location = |label: &Label| context.location(project, label.span);
    let is_own = |label: &&Label| {
        !project.sources.is_bundled(label.span) || context.path(project, label.span.file).is_some()
    };
    let (main, place) =
        fault.labels.iter().filter(is_own).find_map(|label| Some((label, location(label)?))).unzip();
    let Location { uri, range } =
        place.unwrap_or_else(|| Location { uri: context.root.clone(), range: Range::default() });
    let severity = match fault.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Note => DiagnosticSeverity::INFORMATION,
    };
    let mut json = json!({ "range": range, "severity": severity, "code": fault.code, "source": "sabre" });

    let (mut message, mut related) =
        (format!("{}\n{}", fault.message, fault.help).trim_end().to_owned(), Vec::new());
    for label in fault.labels.iter().filter(|&label| Some(label) != main) {
        let text = if label.text.is_empty() { "here" } else { &label.text };
        match client.related_information.then(|| location(label)).flatten() {
            Some(location) => related.push(json!({ "location": location, "message": text })),
            None => message += &format!("\n{}: {text}", project.sources.place(label.span)),
        }
    }
    json["message"] = message.into();
    if !related.is_empty() {
        json["relatedInformation"] = related.into();
    }
    let fix = fault.fix.clone().filter(|_| main.is_some() && main == fault.labels.first());
    (uri, Shown { range, json, fix })
}
