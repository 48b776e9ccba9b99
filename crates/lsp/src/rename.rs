//! A rename in every scenario that shares the files, as edits that cannot land in the wrong place.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use lsp_types::{Position, PrepareRenameResponse, Range, TextEdit};
use sabretache_compiler::{Project, Root};
use sabretache_disk::DISK;
use sabretache_ide::{Analysis, Edit, check_rename, unquoted};
use sabretache_source::{FileId, Span, limits};
use serde::Deserialize;
use serde_json::Value;

use crate::context::{Context, EditorFile};
use crate::requests::{At, PositionParams, Query};
use crate::{owner, uri};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RenameParams {
    position: Position,
    new_name: String,
}

/// A file's number differs between scenarios, so it is known by its path. An untitled text has none.
type FileKey = Option<PathBuf>;

pub fn prepare(query: Query, params: PositionParams) -> Result<Option<PrepareRenameResponse>, String> {
    let Some(at) = At::new(query, params.position) else { return Ok(None) };
    let (span, _) = renamable(&at)?;
    let placeholder = unquoted(at.analysis.project.sources.text(span));
    Ok(at
        .location(span)
        .map(|place| PrepareRenameResponse::RangeWithPlaceholder { range: place.range, placeholder }))
}

fn renamable(at: &At) -> Result<(Span, Span), String> {
    if at.context.document.is_remote() {
        return Err("This is not a file on this computer, so the files that use it cannot be found.".into());
    }
    at.analysis.renamable(at.file, at.offset)
}

pub fn rename(query: Query, params: RenameParams) -> Result<Option<Value>, String> {
    let Some(at) = At::new(query, params.position) else { return Ok(None) };
    let (_, declared) = renamable(&at)?;
    let declaring = at.context.path(&at.analysis.project, declared.file);
    let scenarios = scenarios(query, at.context, declaring.as_deref())?;
    scenarios[0].analysis.get_or_init(|| at.analysis);

    // What each scenario asked for, and so has checked already.
    let mut checked = BTreeMap::new();
    let mut edits: BTreeMap<FileKey, BTreeMap<(u32, u32), String>> = BTreeMap::new();
    for scenario in &scenarios {
        let Some((&file, before)) =
            scenario.files.get(&declaring).and_then(|file| Some((file, scenario.analysis()?)))
        else {
            continue;
        };
        let (input, declared) = (&scenario.context.input, Span { file, ..declared });
        let own = sabretache_ide::rename(&input.files, &input.request, before, declared, &params.new_name)?;
        checked.insert(&scenario.context.root, own.len());
        for Edit { span, text } in own {
            let file = edits.entry(scenario.context.path(&before.project, span.file)).or_default();
            file.insert((span.start, span.end), text);
        }
    }

    let mut changes = BTreeMap::new();
    for scenario in &scenarios {
        let mut own = Vec::new();
        for (key, &file) in &scenario.files {
            let Some(edits) = edits.get(key) else { continue };
            let edit = |(&(start, end), text): (_, &String)| Edit {
                span: Span { file, start, end },
                text: text.clone(),
            };
            let edits: Vec<Edit> = edits.iter().map(edit).collect();
            if !changes.contains_key(key) {
                changes.insert(key, scenario.text_edits(key.as_deref(), file, &edits)?);
            }
            own.extend(edits);
        }
        own.sort_by_key(|edit| edit.span);
        let has_more = own.len() > checked.get(&scenario.context.root).copied().unwrap_or(0);
        if let Some(before) = has_more.then(|| scenario.analysis()).flatten() {
            let input = &scenario.context.input;
            check_rename(&input.files, &input.request, before, &own)
                .map_err(|why| format!("{why} That is in {}, which shares the file.", input.name))?;
        }
    }
    Ok(Some(query.client.workspace_edit(changes.values().map(|(file, edits)| (&**file, edits.clone())))))
}

/// The document's own scenario, then each source that is open, nearby or under the same `sabre.toml`.
fn scenarios<'a>(
    query: Query<'a>,
    home: Context<'a>,
    declaring: Option<&Path>,
) -> Result<Vec<Scenario<'a>>, String> {
    let mut roots = BTreeSet::new();
    if let Some((path, declaring)) = query.document.path.as_deref().zip(declaring) {
        roots.extend(owner::nearby(path).chain(owner::nearby(declaring)));
        roots.extend(query.documents.iter().filter_map(|open| open.path.clone()));
    }
    if let Some(folder) = home.input.settings_file().and_then(Path::parent) {
        let why = |report: sabretache_scenario::Report| {
            report.diagnostics.into_iter().map(|it| it.message).collect::<String>()
        };
        roots.extend(DISK.sources_under(folder).map_err(why)?);
    }
    let others = roots.iter().filter_map(|root| Context::of(query.documents, query.document, root));
    let others: Vec<Context> = others.filter(|other| other.root != home.root).collect();
    let mut all: Vec<Scenario> = [home].into_iter().chain(others).map(Scenario::new).collect();

    let used: BTreeSet<FileKey> = all.iter().flat_map(Scenario::used).collect();
    for scenario in &mut all[1..] {
        scenario.is_part = used.contains(&uri::path_of(&scenario.context.root));
    }
    Ok(all)
}

struct Scenario<'a> {
    context: Context<'a>,
    project: Project,
    /// The author's own.
    files: BTreeMap<FileKey, FileId>,
    /// Whether another uses it.
    is_part: bool,
    analysis: OnceCell<Analysis>,
}

impl<'a> Scenario<'a> {
    fn new(context: Context<'a>) -> Scenario<'a> {
        let project = context.input.load();
        let own = project
            .addresses
            .iter()
            .filter(|(_, address)| !matches!(address.root, Root::Bundled | Root::Package));
        let files = own.map(|&(id, _)| (context.path(&project, id), id)).collect();
        Scenario { context, project, files, is_part: false, analysis: OnceCell::new() }
    }

    fn used(&self) -> impl Iterator<Item = FileKey> {
        let root = uri::path_of(&self.context.root);
        self.files.keys().filter(move |file| **file != root).cloned()
    }

    /// None for a part of another that makes no sense alone.
    fn analysis(&self) -> Option<&Analysis> {
        let input = &self.context.input;
        let analysis = self.analysis.get_or_init(|| Analysis::new(&input.files, &input.request));
        Some(analysis).filter(|analysis| !self.is_part || analysis.linked.is_sound())
    }

    /// Some edits to one file in the editor's terms, unless the editor might not see the text that they are for.
    fn text_edits(
        &self,
        path: Option<&Path>,
        id: FileId,
        edits: &[Edit],
    ) -> Result<(Rc<EditorFile>, Vec<TextEdit>), String> {
        let source = self.project.sources.get(id);
        let name = source.map_or("", |source| &source.name);
        let is_as_checked =
            |file: &Rc<EditorFile>| source.is_some_and(|source| *source.text == *file.lines.decoded());
        let file = self.context.file(&self.project, id).filter(is_as_checked);
        let file =
            file.ok_or_else(|| format!("{name} is not as the editor has it. Save it, and try again."))?;
        let mut edits: Vec<TextEdit> =
            edits.iter().map(|edit| TextEdit::new(file.range(edit.span), edit.text.clone())).collect();

        let Some(closed) = path.filter(|path| self.context.open_at(path).is_none()) else {
            path.and_then(|path| self.context.open_at(path))
                .unwrap_or(self.context.document)
                .require_current()?;
            return Ok((file, edits));
        };
        let saved = saved_text(closed).ok_or_else(|| {
            format!(
                "{name} is not saved as UTF-8, so the editor might spoil it. Open it, or save it as UTF-8."
            )
        })?;
        if closed.metadata().is_ok_and(|about| about.permissions().readonly()) {
            return Err(format!("{name} is read-only, so it would be left with the old name."));
        }
        // Editors differ on whether a byte-order mark takes up a column, so its line is replaced whole.
        let first = edits.partition_point(|edit| edit.range.start.line == 0);
        if saved.starts_with('\u{feff}') && first > 0 {
            let (text, next) = (saved.trim_start_matches('\u{feff}'), Position::new(1, 0));
            let mut line = text[..uri::position(next).byte_in(text)].to_owned();
            edits.drain(..first).rev().for_each(|edit| uri::replace(&mut line, edit.range, &edit.new_text));
            edits.insert(0, TextEdit::new(Range::new(Position::default(), next), line));
        }
        Ok((file, edits))
    }
}

/// What a file holds on disk, if that is UTF-8.
fn saved_text(path: &Path) -> Option<String> {
    String::from_utf8(DISK.read_file(path, limits::FILE_BYTES).ok()?).ok().filter(|text| !text.contains('\0'))
}
