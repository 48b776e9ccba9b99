//! Gives keys to troops that have no declaration of their own: counted units, and leaders who are only named or not even that.
//!
//! A count is parted, and not amended by its units' names. They keep those names, and nothing breaks if their command
//! is renamed, a count is lowered, or the enemy has a unit of the same name.

use std::collections::BTreeMap;

use sabretache_compiler::Project;
use sabretache_ide::Edit;
use sabretache_model::{KindId, Program, Thing};
use sabretache_scenario::Scenario;
use sabretache_source::{Span, unindented};
use sabretache_syntax::ast::{Count, ExprKind, Item, ItemKind};
use sabretache_syntax::quote;

use super::Keys;
use crate::error::{HttpError, HttpResult};
use crate::rewrite::{entries, things};

pub fn with_keys(scenario: &Scenario, keys: &BTreeMap<Thing, Keys>) -> HttpResult<Vec<Edit>> {
    let Scenario { project, program, .. } = scenario;
    let (mut edits, mut counts) = (Vec::new(), BTreeMap::new());
    for (&thing, given) in keys.iter().filter(|(_, given)| !given.is_empty()) {
        let (name, span) = (program.name(thing), program.declared(thing).span);
        if written_with(program, thing).iter().any(|&other| other != thing && program.name(other) == name) {
            let place = project.sources.place(span);
            return Err(HttpError::new(format!(
                "\"{name}\" is written once for two armies, at {place}, so one cannot move without the other."
            )));
        }
        let is_undeclared =
            things::is_own(scenario, span.file) && things::declarations(scenario, thing).is_empty();
        let path = if is_undeclared { entries::path_to(project, span) } else { Vec::new() };
        match (&path[..], led_without_a_name(program, thing)) {
            (_, Some(force)) if is_undeclared => edits.extend(with_leader(scenario, force, name, given)),
            ([.., item], _) if thing.kind == KindId::LEADER => {
                edits.push(entries::replaced(project, item.span, &leader(name, given)));
            }
            (&[.., holder, item @ Item { kind: ItemKind::Count(count), .. }], _)
                if count.count.kind == ExprKind::Whole(written_with(program, thing).len() as i64) =>
            {
                counts.insert(item.span, (holder, item, count, thing));
            }
            _ => edits.extend(things::with_keys(scenario, thing, given)),
        }
    }
    let mut unfolded = Vec::new();
    for (holder, item, count, unit) in counts.into_values() {
        let given: Vec<_> = written_with(program, unit).iter().map(|unit| keys.get(unit)).collect();
        let parts = parts(project, item, count, &given);
        if project.sources.text(holder.span).contains('\n') || parts.len() == 1 {
            let mut parts = parts.iter();
            edits.extend(parts.next().map(|first| entries::replaced(project, item.span, first)));
            edits.extend(parts.map(|part| entries::after(project, item.span, part)));
        } else {
            edits.push(entries::replaced(project, item.span, &parts.join("\n").replace('\n', "\n  ")));
            edits.extend(
                (!unfolded.contains(&holder.span)).then(|| unfold(project, holder)).into_iter().flatten(),
            );
            unfolded.push(holder.span);
        }
    }
    Ok(edits)
}

/// The things whose names stand in the same place as this one's, itself among them.
fn written_with(program: &Program, thing: Thing) -> Vec<Thing> {
    program
        .things(thing.kind)
        .filter(|&it| program.declared(it).span == program.declared(thing).span)
        .collect()
}

/// A count for each run of units that are given the same keys.
fn parts(project: &Project, item: &Item, count: &Count, given: &[Option<&Keys>]) -> Vec<String> {
    let text = project.sources.get(item.span.file).map_or("", |file| &file.text);
    let part = |run: &[Option<&Keys>]| {
        let mut edits = entries::with_keys(project, item, run[0].map_or(&[], |keys| keys));
        edits.push(Edit { span: count.count.span, text: run.len().to_string() });
        let edited = Edit::apply(text, &edits);
        unindented(
            &edited,
            Span { end: (item.span.end as usize + edited.len() - text.len()) as u32, ..item.span },
        )
    };
    given.chunk_by(|a, b| a == b).map(part).collect()
}

/// Gives each entry of a holder that is on one line a line of its own.
fn unfold(project: &Project, holder: &Item) -> Vec<Edit> {
    let (Span { start, end, .. }, items) = (holder.span, entries::body(holder));
    let head =
        project.sources.text(Span { end: items.first().map_or(start, |it| it.span.start), ..holder.span });
    let starts = [start + head.trim_end().len() as u32].into_iter().chain(items.iter().map(|it| it.span.end));
    let ends = items.iter().map(|it| (it.span.start, "  ")).chain([(end - 1, "")]);
    let margin = margin(project, holder.span);
    let gap = |(start, (end, more))| Edit {
        span: Span { start, end, ..holder.span },
        text: format!("\n{margin}{more}"),
    };
    starts.zip(ends).map(gap).collect()
}

fn margin(project: &Project, span: Span) -> &str {
    let line = project
        .sources
        .text(Span { start: 0, end: span.start, ..span })
        .rsplit('\n')
        .next()
        .unwrap_or_default();
    &line[..line.len() - line.trim_start().len()]
}

/// Joins neighbouring counts in a command that differ only in their numbers.
pub fn counted_together(scenario: &Scenario, command: Thing) -> Vec<Edit> {
    let sources = &scenario.project.sources;
    let counted = |item: &Item| match &item.kind {
        ItemKind::Count(Count { count, name, .. }) if let ExprKind::Whole(many) = count.kind => {
            Some((many, count.span, sources.text(name.span.to(item.span))))
        }
        _ => None,
    };
    let are_alike = |a: &Item, b: &Item| {
        let has_comment = sources.text(Span { start: a.span.end, end: b.span.start, ..a.span }).contains('#');
        !has_comment && counted(a).zip(counted(b)).is_some_and(|(a, b)| a.2 == b.2)
    };
    let joined = |run: &[Item]| {
        let [first, .., last] = run else { return None };
        let ((_, span, rest), total) =
            (counted(first)?, run.iter().filter_map(counted).map(|it| it.0).sum::<i64>());
        Some(Edit { span: span.to(last.span), text: format!("{total} {rest}") })
    };
    let holders = things::declarations(scenario, command).into_iter();
    holders.flat_map(|holder| entries::body(holder).chunk_by(are_alike).filter_map(joined)).collect()
}

/// The force of a leader who goes by its name.
pub fn led_without_a_name(program: &Program, leader: Thing) -> Option<Thing> {
    let declared = program.declared(leader);
    declared
        .within
        .filter(|&force| leader.kind == KindId::LEADER && program.declared(force).span == declared.span)
}

fn leader(name: &str, keys: &[(&str, Option<String>)]) -> String {
    let body: Vec<_> =
        keys.iter().filter_map(|(key, value)| Some(format!("{key}: {}", value.as_ref()?))).collect();
    entries::holder(&format!("leader {}", quote(name)), &body)
}

/// Declares a leader for a force that has named none.
pub fn with_leader(
    scenario: &Scenario,
    force: Thing,
    name: &str,
    keys: &[(&str, Option<String>)],
) -> Vec<Edit> {
    let is_key = |item: &Item| matches!(item.kind, ItemKind::Key { .. });
    match things::declarations(scenario, force).first() {
        Some(holder) => entries::with_item(&scenario.project, holder, &leader(name, keys), is_key),
        None => things::amended(scenario, force, &[leader(name, keys)]).into_iter().collect(),
    }
}
