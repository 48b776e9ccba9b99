//! Help with typing.

use sabretache_ide::{Analysis, Completion, LineIndex, Position};
use sabretache_scenario::Depth;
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
    title: String,
    problems: Vec<Problem>,
}

/// The errors that show without running a rule, so that they come at once whatever the rules do.
pub fn check(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<Vec<Problem>> {
    let project = folder.input(&texts)?.load();
    Ok(Places::new(folder, &project, &texts)
        .problems(project.check().diagnostics.iter().filter(|fault| fault.is_error())))
}

#[derive(Deserialize)]
pub struct ExamineRequest {
    texts: Texts,
    /// Whether to play trial games, as `sabre check` does.
    thorough: bool,
}

pub fn examine(folder: &Folder, ExamineRequest { texts, thorough }: ExamineRequest) -> HttpResult<Findings> {
    let scenario = folder.input(&texts)?.examine(if thorough { Depth::Thorough } else { Depth::Static });
    let problems = Places::new(folder, &scenario.project, &texts).problems(&scenario.diagnostics);
    Ok(Findings { title: scenario.title().to_owned(), problems })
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
