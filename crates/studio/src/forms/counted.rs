//! Units that are counted, as in `4 "Foot"`. Their names are made from their force's and their troop's, and numbered,
//! so whatever names one must follow it when any of those changes.

use std::collections::HashMap;

use sabretache_ide::Edit;
use sabretache_model::{Key, KindId, Thing};
use sabretache_source::{Span, fold};
use sabretache_syntax::ast::{Count, Expr, ExprKind, Item, ItemKind};
use sabretache_syntax::quote;

use super::draft::{Draft, Subject};
use super::names;
use crate::error::{HttpError, HttpResult};
use crate::rewrite::entries;

/// A count as it is, or is to be.
#[derive(Clone)]
pub struct Tally {
    pub troop: String,
    pub number: i64,
}

/// What becomes of the names of some counted units.
#[derive(Default)]
pub struct Renaming {
    pub edits: Vec<Edit>,
    /// The uses of those that are no more.
    pub lost: Vec<Span>,
}

/// The units that are directly in an army or a command, with those of each of the author's counts together.
pub fn rows<'a>(draft: &'a Draft, force: Thing) -> Vec<(Subject<'a>, Vec<Thing>)> {
    let program = draft.program();
    let mut rows: Vec<(Subject, Vec<Thing>)> = Vec::new();
    for unit in program.things(KindId::UNIT).filter(|&unit| program.declared(unit).within == Some(force)) {
        let span = program.declared(unit).span;
        let count = entries::path_to(draft.project(), span)
            .pop()
            .filter(|item| count_of(item).is_some() && draft.is_own(span));
        match rows
            .last_mut()
            .filter(|(first, _)| count.is_some() && program.declared(first.thing).span == span)
        {
            Some((_, units)) => units.push(unit),
            None => rows.push((Subject { thing: unit, count }, vec![unit])),
        }
    }
    rows
}

fn count_of(item: &Item) -> Option<&Count> {
    if let ItemKind::Count(count) = &item.kind { Some(count) } else { None }
}

pub fn tally(draft: &Draft, item: &Item) -> Option<Tally> {
    let (program, count) = (draft.program(), count_of(item)?);
    let ExprKind::Whole(number) = count.count.kind else { return None };
    Some(Tally { troop: program.name(program.find(KindId::TROOP, &count.name.text)?).to_owned(), number })
}

/// Follows the units of a force that is to be called `name`, and whose counts are each to be as `change` has them.
pub fn renaming(draft: &Draft, force: Thing, name: &str, change: impl Fn(&Item, Tally) -> Tally) -> Renaming {
    let (program, mut renaming) = (draft.program(), Renaming::default());
    let versions = program.declared(force).versions.iter();
    let items = versions
        .filter_map(|version| entries::item_at(draft.project(), version.span))
        .flat_map(entries::body);
    let (mut were, mut are) = (HashMap::new(), HashMap::new());
    let first = |numbers: &mut HashMap<String, i64>, Tally { troop, number }: &Tally| {
        let last = numbers.entry(fold(troop)).or_default();
        *last += number;
        *last - number + 1
    };
    for (item, count, old) in items.filter_map(|item| Some((item, count_of(item)?, tally(draft, item)?))) {
        let new = change(item, old.clone());
        let (was, is) = (first(&mut were, &old), first(&mut are, &new));
        for at in 0..old.number {
            let before = format!("{} {} {}", program.name(force), old.troop, was + at);
            let after = format!("{name} {} {}", new.troop, is + at);
            if at >= new.number {
                renaming.lost.extend(draft.uses(count.name.span, &before));
            } else if after != before {
                let uses = draft.uses(count.name.span, &before).into_iter();
                renaming.edits.extend(uses.map(|span| Edit { span, text: quote(&after) }));
            }
        }
    }
    renaming
}

/// Changes one count, and all that follows from it. With a number of 0 it is taken out.
pub fn changed(draft: &Draft, subject: &Subject, change: impl Fn(Tally) -> Tally) -> HttpResult<Vec<Edit>> {
    let force = draft.program().declared(subject.thing).within;
    let found = subject.count.and_then(|item| Some((item, count_of(item)?, tally(draft, item)?, force?)));
    let (item, count, old, force) =
        found.ok_or_else(|| HttpError::new("A unit that has a name is always just one."))?;
    let new = change(old.clone());
    let only_this = |other: &Item, tally| if other.span == item.span { new.clone() } else { tally };
    let Renaming { mut edits, lost } = renaming(draft, force, draft.program().name(force), only_this);
    let gone = if new.number == 0 { vec![item.span] } else { Vec::new() };
    if new.number > old.number && is_placed(item) {
        edits.push(unplaced(draft, item, count, new.number - old.number));
    } else if new.number != old.number && new.number > 0 {
        edits.push(Edit { span: count.count.span, text: new.number.to_string() });
    }
    if new.troop != old.troop {
        edits.push(Edit { span: count.name.span, text: quote(&new.troop) });
    }
    edits.extend(names::removal(draft, gone, lost)?);
    Ok(edits)
}

pub fn is_placed(count: &Item) -> bool {
    entries::key(count, Key::At.name()).is_some()
}

/// More units like those of a count that has a place, which they cannot share. They join the next count if that is of such.
fn unplaced(draft: &Draft, item: &Item, count: &Count, more: i64) -> Edit {
    let sources = &draft.project().sources;
    let keys = |item: &Item, without: &[&str]| -> Vec<String> {
        let is_kept =
            |it: &&Item| !matches!(&it.kind, ItemKind::Key { key, .. } if without.contains(&&*key.key));
        entries::body(item).iter().filter(is_kept).map(|it| sources.excerpt(it.span)).collect()
    };
    let body = keys(item, &[Key::At.name(), Key::Facing.name()]);
    let holder = entries::path_to(draft.project(), item.span).into_iter().nth_back(1);
    let next = holder.and_then(|holder| entries::body(holder).iter().find(|next| next.span > item.span));
    let twin = next
        .filter(|next| keys(next, &[]) == body)
        .and_then(count_of)
        .filter(|next| next.name.key == count.name.key);
    match twin.map(|twin| &twin.count) {
        Some(&Expr { kind: ExprKind::Whole(number), span }) => {
            Edit { span, text: (number + more).to_string() }
        }
        _ => entries::after(
            draft.project(),
            item.span,
            &entries::holder(&format!("{more} {}", sources.text(count.name.span)), &body),
        ),
    }
}

pub fn recount(draft: &Draft, subject: &Subject, by: i32) -> HttpResult<Vec<Edit>> {
    changed(draft, subject, |old| Tally { number: (old.number + i64::from(by)).max(1), ..old })
}

pub fn change_troop(draft: &Draft, subject: &Subject, troop: &str) -> HttpResult<Vec<Edit>> {
    changed(draft, subject, |old| Tally { troop: troop.to_owned(), ..old })
}
