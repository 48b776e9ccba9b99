//! The switches and their options. One that has options is turned off by making it a comment, so that they are there
//! when it is turned on again.

use sabretache_ide::Edit;
use sabretache_model::{FieldId, Switch, Thing};
use sabretache_source::{Diagnostic, FileId, Span, fold};
use sabretache_syntax::ast::{Item, ItemKind};
use sabretache_syntax::{parse, quote};
use serde::Serialize;
use serde_json::Value as Json;

use super::draft::Draft;
use super::inputs::Input;
use super::keys::Control;
use super::{Answers, Step, names};
use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, TextsRequest};
use crate::rewrite::{comments, entries, things};
use crate::variants::{self, Variant};

/// What a switch is put behind if a comment holds another of that variant already. It is the one that comes back.
const FIRM_MARK: &str = "##";
/// The most lines that a switch in a comment is looked for in.
const LONGEST: usize = 50;

#[derive(Serialize)]
pub struct Row {
    #[serde(flatten)]
    variant: Variant,
    on: bool,
    /// Whether it is on only because something else needs it.
    needed: bool,
    copies: Vec<Copy>,
}

/// A variant is on once for each name that it is switched on `as`.
#[derive(Serialize)]
struct Copy {
    name: String,
    controls: Vec<Control>,
}

/// A switch that has been made a comment.
struct Remembered {
    /// Its folded `as`, if it has one.
    alias: Option<String>,
    mark: &'static str,
    lines: Vec<Span>,
}

pub fn show(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<Vec<Row>> {
    let draft = &Draft::parsed(folder, &texts)?;
    let row = |variant: Variant| {
        let written = written(draft, &variant);
        let mut names: Vec<&str> =
            written.iter().map(|item| shown_as(item, &variant)).chain([&*variant.name]).collect();
        names.dedup();
        let copy = |name: &str| {
            let holders: Vec<&Item> =
                written.iter().copied().filter(|item| shown_as(item, &variant) == name).collect();
            let controls =
                switched(draft, name)?.options.iter().map(|&option| control(draft, option, &holders));
            Some(Copy { name: name.to_owned(), controls: controls.collect() })
        };
        let copies: Vec<Copy> =
            sabretache_source::tally(names).into_iter().filter_map(|(name, _)| copy(name)).collect();
        let needed = written.is_empty() && !copies.is_empty();
        Row { on: needed || !written.is_empty(), needed, copies, variant }
    };
    Ok(variants::all(&draft.scenario).into_iter().map(row).collect())
}

fn find(draft: &Draft, name: &str) -> HttpResult<Variant> {
    let found = variants::all(&draft.scenario).into_iter().find(|variant| variant.is_called(&fold(name)));
    found.ok_or_else(|| HttpError::new(format!("This game has no variant called \"{name}\".")))
}

fn written<'a>(draft: &'a Draft, variant: &Variant) -> Vec<&'a Item> {
    variants::switches(&draft.scenario)
        .filter(|(key, _)| variant.is_called(key))
        .map(|(_, item)| item)
        .collect()
}

fn shown_as<'a>(item: &'a Item, variant: &'a Variant) -> &'a str {
    if let ItemKind::Switch { alias: Some(alias), .. } = &item.kind { &alias.text } else { &variant.name }
}

fn switched<'a>(draft: &'a Draft, name: &str) -> Option<&'a Switch> {
    draft.program().switches.iter().find(|switch| fold(draft.program().name(switch.variant)) == fold(name))
}

fn control(draft: &Draft, option: FieldId, holders: &[&Item]) -> Control {
    let field = draft.program().field(option);
    let declaration = entries::path_to(draft.project(), field.span).pop().map(|item| &item.kind);
    let required = matches!(declaration, Some(ItemKind::State(state)) if state.value.is_none());
    let input = Input::of(draft.program(), field).unwrap_or(Input::Source);
    Control { required, ..Control::of(draft, option, Thing::GAME, input, holders) }
}

/// Writes a switch after the last, or else in the scenario.
fn added(draft: &Draft, variant: &Variant, options: &[String]) -> Vec<Edit> {
    let (Draft { scenario, .. }, project) = (draft, draft.project());
    let line = entries::holder(&format!("switch {}", quote(&variant.name)), options);
    let last = variants::switches(scenario).filter(|(_, item)| draft.is_own(item.span)).last();
    match (last, things::declarations(scenario, Thing::SCENARIO).first()) {
        (Some((_, last)), _) => vec![entries::after(project, last.span, &line)],
        (None, Some(block)) => {
            entries::with_item(project, block, &line, |item| matches!(item.kind, ItemKind::Key { .. }))
        }
        (None, None) => vec![entries::appended(project, things::root(scenario), &line)],
    }
}

/// It comes back as it was, if it can. Otherwise each option that has no default is asked for.
pub(super) fn turn_on(draft: &Draft, name: &str, answers: &Answers) -> HttpResult<Step> {
    let variant = find(draft, name)?;
    if !written(draft, &variant).is_empty() {
        return Ok(Step::Checked(Vec::new()));
    }
    let mut remembered = remembered(draft, &variant);
    if remembered.iter().any(|it| it.mark == FIRM_MARK) {
        remembered.retain(|it| it.mark == FIRM_MARK);
    }
    let lines = remembered.iter().flat_map(|it| it.lines.iter().map(|&line| (line, it.mark)));
    let restored: Vec<Edit> =
        lines.map(|(line, mark)| comments::uncommented(draft.project(), line, mark)).collect();
    if !restored.is_empty() && draft.checked(&restored).is_ok() {
        return Ok(Step::Checked(restored));
    }

    let trial = draft.after(&added(draft, &variant, &[]));
    let options = switched(&trial, &variant.name).map_or(&[][..], |switch| &switch.options);
    let (mut asks, mut given) = (Vec::new(), Vec::new());
    for mut control in
        options.iter().map(|&option| control(&trial, option, &[])).filter(|control| control.required)
    {
        control.value = answers.get(&control.key).cloned().unwrap_or(control.value);
        given.extend(
            control
                .input
                .written(&control.value)?
                .filter(|_| answers.contains_key(&control.key))
                .map(|value| format!("{}: {value}", control.key)),
        );
        asks.push(control);
    }
    Ok(if given.len() < asks.len() { Step::Ask(asks) } else { Step::Edit(added(draft, &variant, &given)) })
}

pub fn turn_off(draft: &Draft, name: &str) -> HttpResult<Vec<Edit>> {
    let (project, mut edits, mut gone) = (draft.project(), Vec::new(), Vec::new());
    let variant = find(draft, name)?;
    let mark = if remembered(draft, &variant).is_empty() { "#" } else { FIRM_MARK };
    for item in written(draft, &variant) {
        let is_plain =
            mark != FIRM_MARK && entries::body(item).is_empty() && shown_as(item, &variant) == variant.name;
        match comments::commented_out(project, item.span, mark) {
            // A remark above it is about it, and would be left with nothing to speak of.
            Some(comment) if !is_plain || comments::is_remarked(project, item.span) => edits.push(comment),
            _ if is_plain => gone.push(item.span),
            _ => {
                let comment = format!(
                    "{mark} {}",
                    project.sources.excerpt(item.span).replace('\n', &format!("\n{mark} "))
                );
                edits.push(entries::appended(project, item.span.file, &comment));
                gone.push(item.span);
            }
        }
    }
    edits.extend(names::removal(draft, gone, Vec::new())?);
    Ok(edits)
}

pub fn set(draft: &Draft, name: &str, copy: &str, key: &str, value: &Json) -> HttpResult<Vec<Edit>> {
    let variant = find(draft, name)?;
    let mut options = switched(draft, copy).into_iter().flat_map(|switch| &switch.options);
    let option = options.find(|&&option| draft.program().field(option).name == key);
    let field = draft
        .program()
        .field(*option.ok_or_else(|| HttpError::conflict(format!("\"{copy}\" is no longer switched on.")))?);
    let source = Input::of(draft.program(), field).unwrap_or(Input::Source).written(value)?;
    let mut holders = written(draft, &variant);
    holders.retain(|item| shown_as(item, &variant) == copy);
    Ok(match holders.iter().rfind(|holder| entries::key(holder, key).is_some()).or(holders.last()) {
        Some(holder) => entries::with_keys(draft.project(), holder, &[(key, source)]),
        None => {
            source.map(|source| added(draft, &variant, &[format!("{key}: {source}")])).unwrap_or_default()
        }
    })
}

/// The last comment for each copy of a variant, where a switch would apply to this scenario.
fn remembered(draft: &Draft, variant: &Variant) -> Vec<Remembered> {
    let (project, mut found) = (draft.project(), Vec::<Remembered>::new());
    let blocks = things::declarations(&draft.scenario, Thing::SCENARIO);
    let own = project.addresses.iter().filter(|(id, _)| things::is_own(&draft.scenario, *id));
    for comments in own.filter_map(|(id, _)| project.tree(*id)).map(|tree| &tree.comments) {
        for (at, &first) in comments.iter().enumerate() {
            let inside = entries::path_to(project, first).pop();
            let applies = inside.is_none_or(|item| blocks.iter().any(|block| block.span == item.span));
            let is_switch = project.sources.text(first).trim_start_matches(['#', ' ']).starts_with("switch ");
            if applies && is_switch && comments::starts_line(project, first) {
                let read = read(draft, variant, &comments[at..]);
                found.retain(|old| {
                    read.as_ref().is_none_or(|new| (&new.alias, new.mark) != (&old.alias, old.mark))
                });
                found.extend(read);
            }
        }
    }
    found
}

/// The switch in the first few of some comments.
fn read(draft: &Draft, variant: &Variant, comments: &[Span]) -> Option<Remembered> {
    let (sources, mut source) = (&draft.project().sources, String::new());
    let mark = if sources.text(*comments.first()?).starts_with(FIRM_MARK) { FIRM_MARK } else { "#" };
    for (at, &line) in comments.iter().enumerate().take(LONGEST) {
        let gap = Span { start: comments[at.saturating_sub(1)].end.min(line.start), end: line.start, ..line };
        sources.text(gap).trim().is_empty().then_some(())?;
        source = source + sources.text(line).strip_prefix(mark)? + "\n";
        let (tree, faults) = parse(&source, FileId::default());
        if let ([Item { kind: ItemKind::Switch { name, alias, .. }, .. }], false) =
            (&tree.items[..], faults.iter().any(Diagnostic::is_error))
        {
            let alias = alias.as_ref().map(|alias| alias.key.clone());
            return variant.is_called(&name.key).then(|| Remembered {
                alias,
                mark,
                lines: comments[..=at].to_vec(),
            });
        }
    }
    None
}
