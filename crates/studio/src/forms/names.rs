//! Renames and deletes things, with whatever names them.

use std::collections::BTreeMap;

use sabretache_ide::{Analysis, Edit, rename_with};
use sabretache_model::{KindId, Thing};
use sabretache_source::{Span, fold, one_line};
use sabretache_syntax::ast::{Item, ItemKind, Mode};
use sabretache_syntax::quote;

use super::counted::{self, Tally};
use super::draft::{Draft, Subject};
use super::{Step, decks, forces};
use crate::error::{HttpError, HttpResult};
use crate::rewrite::{entries, things};

pub(super) fn rename(draft: &Draft, subject: &Subject, name: &str) -> HttpResult<Step> {
    let (program, thing, name) = (draft.program(), subject.thing, &one_line(name));
    let declared = program.declared(thing);
    let renamed = |span, old: &str, new: &str| -> Vec<Edit> {
        draft.uses(span, old).into_iter().map(|span| Edit { span, text: quote(new) }).collect()
    };
    if fold(name).is_empty() {
        return Err(HttpError::new("A name needs at least one letter."));
    }
    if subject.count.is_some() {
        return Err(HttpError::new("Counted units are named for you."));
    }
    if thing == Thing::SCENARIO && declared.versions.is_empty() {
        return Ok(Step::Edit(vec![super::scenario::declared(draft, name, &[])]));
    }
    if let Some(force) = forces::unnamed_leaders_force(program, thing) {
        let edits =
            [forces::with_leader(draft, force, name, &[]), renamed(declared.span, &declared.name, name)];
        return Ok(Step::Edit(edits.concat()));
    }
    let clashes = |other| thing.kind == KindId::SEAT || program.seat_of(other) == program.seat_of(thing);
    if program.find(thing.kind, name).is_some_and(|other| other != thing && clashes(other)) {
        let kind = &program.kind(thing.kind).name;
        return Err(HttpError::new(format!("Another {kind} is called \"{name}\" already.")));
    }

    let mut more = Vec::new();
    if [KindId::SEAT, KindId::COMMAND].contains(&thing.kind) {
        more = counted::renaming(draft, thing, name, |_, tally| tally).edits;
        let leader = program
            .things(KindId::LEADER)
            .find(|&it| forces::unnamed_leaders_force(program, it) == Some(thing));
        if let Some((old, title)) =
            leader.and_then(|it| Some((program.name(it), program.name(it).strip_prefix(&declared.name)?)))
        {
            more.extend(renamed(declared.span, old, &format!("{name}{title}")));
        }
    }
    if thing.kind == KindId::SEAT {
        more.extend(forces::sides_renamed(draft, &declared.name, name));
    }
    let input = &draft.scenario.input;
    let before = Analysis::new(&input.files, &input.request);
    if !draft.is_own(declared.span) {
        return Err(HttpError::new(format!(
            "\"{}\" is not declared in this scenario, so it cannot be renamed.",
            declared.name
        )));
    }
    rename_with(&input.files, &input.request, &before, declared.span, &quote(name), &more)
        .map(Step::Checked)
        .map_err(HttpError::new)
}

/// One that is not the author's is dropped.
pub fn delete(draft: &Draft, subject: &Subject) -> HttpResult<Vec<Edit>> {
    let (program, thing) = (draft.program(), subject.thing);
    if subject.count.is_some() {
        return counted::changed(draft, subject, |old| Tally { number: 0, ..old });
    }
    let declared = program.declared(thing);
    let is_inside = |&other: &Thing| {
        std::iter::successors(Some(other), |&it| program.declared(it).within).any(|it| it == thing)
    };
    let mut uses = Vec::new();
    for it in program
        .kind_ids()
        .flat_map(|kind| program.things(kind))
        .filter(is_inside)
        .map(|it| program.declared(it))
    {
        uses.extend(std::iter::once(&it.name).chain(&it.aliases).flat_map(|name| draft.uses(it.span, name)));
    }
    let is_declared = draft.is_own(declared.span) && forces::unnamed_leaders_force(program, thing).is_none();
    let own = entries::path_to(draft.project(), declared.span).pop().filter(|_| is_declared);
    let mut edits = removal(draft, own.iter().map(|item| item.span).collect(), uses)?;
    if !draft.is_own(declared.span) {
        let line =
            format!("drop {} {}", program.kind(thing.kind).name.replace(' ', "_"), quote(&declared.name));
        edits.push(entries::appended(draft.project(), things::root(&draft.scenario), &line));
    }
    Ok(edits)
}

/// Takes out some entries, and each amendment or count of cards that is one of the `uses` of what they declared.
/// Any other use is for the author to deal with first.
pub fn removal(draft: &Draft, mut gone: Vec<Span>, uses: Vec<Span>) -> HttpResult<Vec<Edit>> {
    let project = draft.project();
    let is_within = |gone: &[Span], span: Span| gone.iter().any(|outer| outer.contains(span));
    let (mut edits, mut kept) = (Vec::new(), Vec::new());
    for used in uses {
        match entries::path_to(project, used).pop().map(|item| (item.span, &item.kind)) {
            _ if is_within(&gone, used) => {}
            Some((span, ItemKind::Declaration(it))) if it.mode != Mode::New && it.parent.is_none() => {
                gone.push(span)
            }
            Some((span, ItemKind::Count(_))) => gone.push(span),
            Some((_, ItemKind::Key { key, .. })) if forces::is_cast(key) => {
                edits.push(entries::removed(project, used))
            }
            _ => kept.push(used),
        }
    }
    if let Some(&used) = kept.iter().find(|&&used| !is_within(&gone, used)) {
        return Err(still_used(draft, used));
    }

    let holder_of = |span: Span| entries::path_to(project, span).into_iter().rfind(|item| item.span != span);
    let is_emptied = |holder: &&Item| {
        let is_amendment = matches!(&holder.kind, ItemKind::Declaration(it) if matches!(it.mode, Mode::Amend | Mode::AmendEvery));
        is_amendment && entries::is_emptied(project, holder, &gone)
    };
    let emptied: Vec<Span> =
        gone.iter().filter_map(|&span| holder_of(span).filter(is_emptied)).map(|it| it.span).collect();
    gone.extend(emptied);
    let mut by_holder: BTreeMap<Option<Span>, Vec<Span>> = BTreeMap::new();
    for &span in gone.iter().filter(|&&span| !gone.iter().any(|&outer| outer != span && outer.contains(span)))
    {
        by_holder.entry(holder_of(span).map(|holder| holder.span)).or_default().push(span);
    }
    for (holder, spans) in by_holder {
        edits.extend(match holder.and_then(|span| entries::item_at(project, span)) {
            Some(holder) if decks::is_deck(holder) => decks::without(draft, holder, &spans),
            Some(holder) => entries::without(project, holder, &spans),
            None => entries::removed_all(project, &spans),
        });
    }
    Ok(edits)
}

fn still_used(draft: &Draft, used: Span) -> HttpError {
    let sources = &draft.project().sources;
    let user = entries::path_to(draft.project(), used).into_iter().rev().find_map(|item| match &item.kind {
        ItemKind::Declaration(it) => Some(format!("the {} \"{}\"", it.kind.key, it.name.as_ref()?.text)),
        ItemKind::Switch { name, .. } => Some(format!("the switch \"{}\"", name.text)),
        _ => None,
    });
    let (name, user) =
        (sabretache_ide::unquoted(sources.text(used)), user.unwrap_or_else(|| "a rule".into()));
    HttpError::new(format!(
        "\"{name}\" is still named by {user} ({}). Change that first.",
        sources.place(used)
    ))
}
