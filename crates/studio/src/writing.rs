//! Help with typing.

use sabretache_ide::{Analysis, Completion, LineIndex, Position};
use sabretache_scenario::{Depth, Report};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts, TextsRequest};
use crate::places::{Place, Places, Problem};

#[derive(Deserialize)]
pub struct Cursor {
    texts: Texts,
    file: String,
    at: Position,
}

impl Cursor {
    fn lines(&self) -> LineIndex {
        LineIndex::new(self.texts.get(&self.file).map_or("", String::as_str))
    }
}

#[derive(Deserialize)]
pub struct Text {
    text: String,
}

#[derive(Serialize)]
pub struct Findings {
    problems: Vec<Problem>,
    /// What the trial games covered, in a sentence or two.
    covered: String,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    failure: Option<Problem>,
}

/// The errors that show without running a rule, so that they come at once whatever the rules do.
pub fn check(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<Vec<Problem>> {
    let project = folder.input(&texts)?.load();
    Ok(Places::new(folder, &project, &texts)
        .problems(project.check().diagnostics.iter().filter(|fault| fault.is_error())))
}

pub fn title(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<String> {
    Ok(folder.input(&texts)?.examine(Depth::Names).title().to_owned())
}

/// All that `sabre check` finds and, if there is no error, all that `sabre test` does.
pub fn examine(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<Findings> {
    let scenario = folder.input(&texts)?.examine(Depth::Thorough);
    let places = Places::new(folder, &scenario.project, &texts);
    let mut findings = Findings {
        problems: places.problems(&scenario.diagnostics),
        covered: String::new(),
        tests: Vec::new(),
    };
    if !scenario.is_sound() {
        return Ok(findings);
    }
    findings.covered = scenario.covered.to_string();
    let errors = |report: Report| {
        let errors = report.diagnostics.iter().filter(|fault| fault.is_error());
        Vec::from_iter(errors.map(|fault| places.problem_among(&report.sources, fault)))
    };
    for input in scenario.input.own_tests() {
        let compiled = input.test("", |name, outcome| {
            let failure = outcome.err().and_then(|report| errors(report).pop());
            findings.tests.push(Test { name: name.to_owned(), failure });
        });
        findings.problems.splice(..0, errors(compiled));
    }
    Ok(findings)
}

pub fn complete(folder: &Folder, cursor: Cursor) -> HttpResult<Json> {
    let (input, lines) = (folder.input(&cursor.texts)?, cursor.lines());
    let found = sabretache_ide::complete(
        &input.files,
        &input.request,
        &folder.address(&cursor.file)?,
        lines.offset(cursor.at),
    );
    let item = |Completion { label, insert, role, what, text }| json!({ "label": label, "insert": insert, "role": role, "what": what, "text": text });
    let place = Place::new(&cursor.file, &lines, found.range);
    Ok(json!({ "place": place, "items": found.items.into_iter().map(item).collect::<Json>() }))
}

pub fn hover(folder: &Folder, cursor: Cursor) -> HttpResult<Option<Json>> {
    let input = folder.input(&cursor.texts)?;
    let analysis = Analysis::new(&input.files, &input.request);
    let hover = analysis
        .project
        .id(&folder.address(&cursor.file)?)
        .and_then(|id| analysis.hover(id, cursor.lines().offset(cursor.at)));
    Ok(hover.map(|hover| json!({ "source": hover.source, "text": hover.text, "where": hover.place })))
}

pub fn format(Text { text }: Text) -> HttpResult<String> {
    sabretache_ide::formatted(&text)
        .map_err(|_| HttpError::new("This file can be tidied once its faults are mended."))
}
