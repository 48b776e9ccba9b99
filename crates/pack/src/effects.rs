//! The reference sheet's tables of adjustments, and of what is permitted or forbidden.

use std::collections::HashSet;

use sabretache_model::{Gist, Key, KindId, Thing};
use sabretache_print::LookupTable;
use sabretache_rosters::{Scene, is_chosen};
use sabretache_source::{capitalised, grouped, heading, joined, one_line};

use crate::kinds::has_table;
use crate::quick::arises;
use crate::reference::{Wanted, about, headings, table, written};

/// Whether all players may be shown the effects of a holder. A seat's own are on its cards.
fn is_public(scene: &Scene, holder: Option<Thing>, dealt: &HashSet<Thing>) -> bool {
    holder.is_none_or(|holder| {
        let is_chosen =
            scene.program().declared(holder).versions.iter().any(|version| is_chosen(&version.origin));
        holder.kind == KindId::CONDITION && (is_chosen || !scene.is_bundled(holder))
            || dealt.contains(&holder)
    })
}

/// The cards that everybody knows of: those that a shared pile starts with, and those that every seat does.
fn dealt(scene: &Scene) -> HashSet<Thing> {
    let program = scene.program();
    let piles = program.piles.iter();
    let owners = grouped(piles.flat_map(|pile| pile.cards.iter().map(|it| (it.card.thing(), pile.owner))));
    let is_common = |owners: &[Option<u32>]| {
        owners.contains(&None) || (0..program.sides.len() as u32).all(|seat| owners.contains(&Some(seat)))
    };
    owners.into_iter().filter(|(_, owners)| is_common(owners)).map(|(card, _)| card).collect()
}

pub(crate) fn forbids(scene: &Scene, wanted: Wanted) -> LookupTable {
    let (program, dealt) = (scene.program(), dealt(scene));
    let forbids = program.forbids.iter().filter(|it| wanted(std::slice::from_ref(&it.version)));
    let rows = forbids.filter(|it| is_public(scene, it.holder, &dealt)).map(|forbid| {
        let actions =
            capitalised(&joined(forbid.actions.iter().map(|&it| program.name(it).to_lowercase()), ", "));
        let holder = forbid.holder.map(|it| program.name(it)).filter(|&name| name != forbid.because);
        vec![actions, joined([holder.unwrap_or_default(), &one_line(&forbid.because)], ": ")]
    });
    table("Not allowed", &headings(["Action", "Why"]), rows.collect())
}

/// A permission with no `text` is described by its `when`, as that is written.
pub(crate) fn permissions(scene: &Scene, wanted: Wanted) -> LookupTable {
    let (program, dealt) = (scene.program(), dealt(scene));
    let row = |permission: Thing| {
        let actions = scene.things(permission, Key::To).into_iter().map(|it| program.name(it).to_lowercase());
        let key = |key| written(scene, permission, key).unwrap_or_default();
        let (name, text) = (program.name(permission), about(scene, permission));
        let holder = program.declared(permission).within.map(|it| program.name(it)).filter(|&it| it != name);
        let when = if text.is_empty() { key(Key::When) } else { text };
        let when = joined([holder.unwrap_or_default(), &when], ": ");
        vec![heading(name), capitalised(&joined(actions, ", ")), key(Key::Cost), key(Key::Chips), when]
    };
    let public = scene.permissions().into_iter().filter(|&it| {
        wanted(&program.declared(it).versions) && is_public(scene, program.declared(it).within, &dealt)
    });
    table("Also allowed", &headings(["Rule", "Action", "Cost", "Chips", "When"]), public.map(row).collect())
}

/// An amount in words where it is a key, and otherwise as it is written.
pub(crate) fn amount(scene: &Scene, adjustment: Thing) -> String {
    let program = scene.program();
    let facts = &program.adjustments[adjustment.index as usize];
    let part = |key, gist: &Gist, before: &str| match (one_line(&scene.text(adjustment, key)), gist) {
        (written, _) if written.is_empty() => written,
        (_, &Gist::Field(id))
            if has_table(program.field(id).kind) && program.field(id).storage.is_fixed() =>
        {
            format!("see {}", heading(&program.kind(program.field(id).kind).name))
        }
        (_, &Gist::OfUnit(id)) => format!("{before}its {}", heading(&program.field(id).name).to_lowercase()),
        (_, Gist::Constant(by)) if key == Key::WrittenBy => match program.show(by) {
            shown if by.ratio().is_ok_and(|(top, _)| top < 0) => shown.replacen('-', "−", 1),
            shown => format!("+{shown}"),
        },
        (_, Gist::Constant(times)) => match times.ratio() {
            Ok((top @ 0..10, bottom @ 2..10)) => format!("{before}{top}/{bottom}"),
            _ => format!("{before}{}", program.show(times)),
        },
        (written, _) => format!("{before}{written}"),
    };
    joined([part(Key::WrittenBy, &facts.by, ""), part(Key::WrittenTimes, &facts.times, "× ")], " ")
}

/// The adjustments that all players may be shown, by what they adjust.
pub(crate) fn by_purpose(scene: &Scene, wanted: Wanted) -> Vec<(Thing, Vec<Thing>)> {
    let (program, dealt) = (scene.program(), dealt(scene));
    let public = program
        .things(KindId::ADJUSTMENT)
        .filter(|&it| wanted(&program.declared(it).versions))
        .filter(|&it| is_public(scene, program.declared(it).within, &dealt));
    let mut by_purpose =
        grouped(public.flat_map(|it| scene.things(it, Key::To).into_iter().map(move |to| (to, it))));
    by_purpose.sort_by_key(|&(purpose, _)| purpose);
    by_purpose
}

/// What holds an adjustment and when it applies: in its `text`, or else as an author has written it.
pub(crate) fn applies(scene: &Scene, adjustment: Thing) -> String {
    let program = scene.program();
    let (name, declared) = (program.name(adjustment), program.declared(adjustment));
    let holder = declared.within.map(|it| program.name(it)).filter(|&holder| holder != name);
    // A bundled one that has no `text` is named after when it applies.
    let when = program.adjustments[adjustment.index as usize].when;
    let is_own = when.is_some_and(|span| !program.sources.is_bundled(span));
    let when = match about(scene, adjustment) {
        text if text.is_empty() && is_own => one_line(&scene.text(adjustment, Key::WrittenWhen)),
        text => text,
    };
    joined([holder.unwrap_or_default(), when.trim_end_matches('.')], ": ")
}

/// A table for each thing that is adjusted.
pub(crate) fn adjustments(scene: &Scene, wanted: Wanted) -> Vec<LookupTable> {
    let program = scene.program();
    let row = |it: Thing| vec![program.name(it).to_owned(), amount(scene, it), applies(scene, it)];
    let each = |(purpose, adjustments): (Thing, Vec<Thing>)| {
        table(
            &heading(program.name(purpose)),
            &headings(["Adjustment", "By", "When"]),
            adjustments.into_iter().map(row).collect(),
        )
    };
    let arising = by_purpose(scene, wanted).into_iter().filter(|&(purpose, _)| arises(scene, purpose));
    arising
        .map(|(purpose, all)| (purpose, all.into_iter().filter(|&it| arises(scene, it)).collect()))
        .map(each)
        .collect()
}
