//! Changes which of the bundled supplements of troops a scenario uses.

use std::collections::{BTreeMap, HashMap};

use sabretache_compiler::Listing;
use sabretache_ide::Edit;
use sabretache_model::{KindId, Origin, Program, Thing};
use sabretache_source::{Span, fold, heading};
use sabretache_syntax::ast::{Item, ItemKind};
use sabretache_syntax::{items_of, quote, words_of};

use super::counted::{self, Tally};
use super::draft::Draft;
use super::inputs::{Choice, Input, things_of};
use super::keys::Control;
use super::{Answers, Step};
use crate::error::{HttpError, HttpResult};
use crate::rewrite::{entries, things};
use crate::variants::{self, CORE};

/// Each bundled supplement that adds troops to the usual game.
fn all(draft: &Draft) -> Vec<Choice> {
    let world = &draft.scenario.input.files;
    let mut names: Vec<String> = Listing::all(world)
        .iter()
        .filter(|it| it.kind == "troop")
        .map(|it| it.supplement().to_owned())
        .collect();
    names.sort();
    names.dedup();
    let choice = |name: &String| {
        let heading_text = variants::main_text(world, name).split("\nuse ").next().unwrap_or_default();
        Choice {
            label: heading(&name.replace('-', " ")),
            about: words_of(&items_of(heading_text), "text"),
            ..Choice::text(name)
        }
    };
    names.iter().filter(|name| *name != CORE).map(choice).collect()
}

/// The author's first `use` of a period.
fn used<'a>(draft: &'a Draft, periods: &'a [Choice]) -> Option<(&'a Item, &'a Choice)> {
    let project = draft.project();
    let own = project.addresses.iter().filter(|(id, _)| things::is_own(&draft.scenario, *id));
    own.filter_map(|(id, _)| project.tree(*id)).flat_map(|tree| &tree.items).find_map(|item| {
        match &item.kind {
            ItemKind::Use(name, _) => {
                Some((item, periods.iter().find(|period| fold(&period.value) == name.key)?))
            }
            _ => None,
        }
    })
}

pub fn control(draft: &Draft) -> Option<Control> {
    let periods = variants::is_loaded(draft.project(), CORE).then(|| all(draft))?;
    let used = used(draft, &periods).map(|(_, period)| period.clone());
    let loaded = periods.iter().find(|period| variants::is_loaded(draft.project(), &period.value));
    Some(Control {
        about: used.as_ref().or(loaded).map(|period| period.about.clone()).unwrap_or_default(),
        blank: match loaded.filter(|_| used.is_none()) {
            Some(period) => format!("{}, by way of another supplement", period.label),
            None => "None".to_owned(),
        },
        value: used.map(|period| period.value).into(),
        ..Control::new("period", "Period", Input::Choice { choices: periods })
    })
}

/// The author is asked what is to stand in for each thing that he names and that the new period lacks.
pub(super) fn change(draft: &Draft, name: &str, answers: &Answers) -> HttpResult<Step> {
    let (program, project, periods) = (draft.program(), draft.project(), all(draft));
    if !name.is_empty() && !periods.iter().any(|period| period.value == name) {
        return Err(HttpError::new(format!("There is no period called \"{name}\".")));
    }
    let (line, root) = (format!("use {}", quote(name)), things::root(&draft.scenario));
    let mut edits = match used(draft, &periods) {
        Some((item, _)) if name.is_empty() => vec![entries::removed(project, item.span)],
        Some((item, _)) => vec![Edit { span: item.span, text: line }],
        None if name.is_empty() => Vec::new(),
        None => vec![Edit { span: Span { file: root, start: 0, end: 0 }, text: line + "\n\n" }],
    };
    let after = draft.after(&edits);
    let (mut asks, mut troops) = (Vec::new(), HashMap::new());
    for (thing, uses) in lost(draft, after.program()) {
        let (old, kind) = (program.name(thing), &program.kind(thing.kind).name);
        let Some(new_kind) = after.program().find_kind(kind) else { continue };
        let input = Input::Choice { choices: things_of(after.program(), new_kind) };
        let key = format!("{kind} {old}");
        match answers
            .get(&key)
            .map(|answer| Ok::<_, HttpError>((answer, input.written(answer)?)))
            .transpose()?
        {
            Some((answer, Some(source))) => {
                edits.extend(uses.into_iter().map(|span| Edit { span, text: source.clone() }));
                troops.extend(answer.as_str().filter(|_| thing.kind == KindId::TROOP).map(|new| (old, new)));
            }
            _ => asks.push(Control {
                value: likeliest(program, thing, after.program(), new_kind, name).into(),
                about: heading(kind),
                required: true,
                ..Control::new(&key, old, input)
            }),
        }
    }
    if !asks.is_empty() {
        return Ok(Step::Ask(asks));
    }
    let change = |_: &Item, old: Tally| Tally {
        troop: troops.get(&*old.troop).map_or(old.troop.clone(), |&new| new.into()),
        ..old
    };
    for force in program.things(KindId::SEAT).chain(program.things(KindId::COMMAND)) {
        edits.extend(counted::renaming(draft, force, program.name(force), change).edits);
    }
    Ok(Step::Edit(edits))
}

/// The bundled things that the author names and that another program lacks, each with its uses.
fn lost(draft: &Draft, after: &Program) -> BTreeMap<Thing, Vec<Span>> {
    let program = draft.program();
    let things = program.kind_ids().flat_map(|kind| program.things(kind));
    let bundled = things.filter(|&thing| program.sources.is_bundled(program.declared(thing).span));
    let missing = bundled.filter(|&thing| namesake(program, thing, after).is_none());
    let used = missing.map(|thing| {
        let it = program.declared(thing);
        (
            thing,
            std::iter::once(&it.name)
                .chain(&it.aliases)
                .flat_map(|name| draft.uses(it.span, name))
                .collect::<Vec<_>>(),
        )
    });
    used.filter(|(_, uses)| !uses.is_empty()).collect()
}

fn namesake(program: &Program, thing: Thing, after: &Program) -> Option<Thing> {
    after.find(after.find_kind(&program.kind(thing.kind).name)?, program.name(thing))
}

/// The period's first thing that is descended from what the lost one was, or else that ancestor itself.
fn likeliest<'a>(
    program: &Program,
    lost: Thing,
    after: &'a Program,
    kind: KindId,
    period: &str,
) -> Option<&'a str> {
    let parent = |&thing: &Thing| Some(Thing { index: program.declared(thing).parent?, ..thing });
    let ancestor = std::iter::successors(Some(lost), parent).find_map(|it| namesake(program, it, after));
    let origin = Origin::Supplement(period.to_owned());
    let mut own = after
        .things(kind)
        .filter(|&it| after.declared(it).versions.first().is_some_and(|first| first.origin == origin));
    let kin = own.find(|&it| ancestor.is_none_or(|ancestor| after.descends(it, ancestor)));
    kin.or(ancestor).or(after.things(kind).next()).map(|thing| after.name(thing))
}
