//! Turns a gesture into an edit of the source. The page makes the edit, so it can be undone like any other.

pub mod comments;
pub mod entries;
pub mod things;

use sabretache_compiler::Project;
use sabretache_ide::Edit;
use serde::Serialize;

use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts};
use crate::places::{Place, Places};

#[derive(Serialize)]
pub struct Change {
    #[serde(flatten)]
    place: Place,
    text: String,
}

/// Edits as the page makes them, in the order of the text.
pub fn changes(
    folder: &Folder,
    project: &Project,
    texts: &Texts,
    mut edits: Vec<Edit>,
) -> HttpResult<Vec<Change>> {
    edits.sort_by_key(|edit| edit.span);
    let places = Places::new(folder, project, texts);
    let change = |Edit { span, text }| match places.place(span) {
        Some(place) => Ok(Change { place, text }),
        None => Err(HttpError::new(format!(
            "That is written at {}, outside the scenario's folder.",
            project.sources.place(span)
        ))),
    };
    edits.into_iter().map(change).collect()
}
