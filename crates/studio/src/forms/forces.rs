//! Adds armies, commands, leaders and units.

use sabretache_ide::{Edit, unquoted};
use sabretache_model::{Key, KindId, Program, Thing, Value};
use sabretache_source::{fold, heading};
use sabretache_syntax::ast::{ExprKind, Item, ItemKind, Name};
use sabretache_syntax::quote;

use super::draft::Draft;
use super::inputs::things_of;
use super::{Step, keys};
use crate::error::{HttpError, HttpResult};
use crate::rewrite::{entries, things};

/// What the game calls one who plays it: `army` or `seat`.
pub fn seat_word<'a>(draft: &'a Draft) -> &'a str {
    let kind = draft.program().kind(KindId::SEAT);
    if kind.things.is_empty() && !draft.has_troops() { "seat" } else { &kind.name }
}

/// Some of `base`'s words, for a game that may have no armies.
pub fn in_own_words(draft: &Draft, text: &str) -> String {
    match seat_word(draft) {
        "seat" => text.replace("armies", "seats").replace("an army", "a seat").replace("army", "seat"),
        _ => text.to_owned(),
    }
}

/// Whether a scenario's key says who plays it.
pub fn is_cast(key: &Name) -> bool {
    matches!(&*key.key, "armies" | "seats")
}

/// The force of a leader whom it was given because it named none.
pub fn unnamed_leaders_force(program: &Program, leader: Thing) -> Option<Thing> {
    let declared = program.declared(leader);
    declared
        .within
        .filter(|&force| leader.kind == KindId::LEADER && program.declared(force).span == declared.span)
}

fn declares(item: &Item, kind: &str) -> bool {
    matches!(&item.kind, ItemKind::Declaration(it) if it.kind.key == kind)
}

/// Whether an entry of an army or a command is one of its parts, which have forms of their own.
pub fn is_part(item: &Item) -> bool {
    match &item.kind {
        ItemKind::Count(_) => true,
        ItemKind::Key { key, .. } => matches!(&*key.key, "leader" | "deck"),
        _ => ["command", "leader", "unit", "deck"].iter().any(|kind| declares(item, kind)),
    }
}

/// Puts an entry in a thing's declaration, or else in an `amend`.
pub fn with_entry(draft: &Draft, thing: Thing, entry: &str, follows: impl Fn(&Item) -> bool) -> Vec<Edit> {
    match things::declarations(&draft.scenario, thing).first() {
        Some(holder) => entries::with_item(draft.project(), holder, entry, follows),
        None => things::amended(&draft.scenario, thing, &[entry.to_owned()]).into_iter().collect(),
    }
}

pub fn with_leader(draft: &Draft, force: Thing, name: &str, body: &[String]) -> Vec<Edit> {
    let entry = entries::holder(&format!("leader {}", quote(name)), body);
    with_entry(draft, force, &entry, |item| matches!(item.kind, ItemKind::Key { .. }))
}

/// A declaration with a line for each entry, which those to come will follow.
fn opened(kind: &str, name: &str, body: &[String]) -> String {
    body.iter().fold(format!("{kind} {} {{\n", quote(name)), |text, entry| text + "  " + entry + "\n") + "}"
}

/// An army that gives no `side` has one of its own name, which is how its allies may name it.
pub fn sides_renamed(draft: &Draft, old: &str, new: &str) -> Vec<Edit> {
    let holders =
        draft.program().things(KindId::SEAT).flat_map(|seat| things::declarations(&draft.scenario, seat));
    let sides = holders.filter_map(|holder| entries::value_span(entries::key(holder, Key::Side.name())?));
    let alike = sides.filter(|&span| fold(&unquoted(draft.project().sources.text(span))) == fold(old));
    alike.map(|span| Edit { span, text: quote(new) }).collect()
}

/// With an `ally`, it is on that one's side and comes from the same edge.
pub(super) fn add_army(draft: &Draft, ally: Option<Thing>) -> Step {
    let (Draft { scenario, .. }, program, project) = (draft, draft.program(), draft.project());
    let word = seat_word(draft);
    let name = draft.fresh_name(KindId::SEAT, &format!("New {}", heading(word)));
    let (mut edits, mut body) = (Vec::new(), Vec::new());
    if let Some(ally) = ally {
        let side = program.declared_value(ally, Key::Side).and_then(Value::as_str);
        body.push(format!("side: {}", quote(side.unwrap_or(program.name(ally)))));
        let edge = keys::control(draft, &ally.into(), Key::Edge);
        body.extend(edge.and_then(|edge| Some(format!("edge: {}", edge.value.as_str()?))));
    }
    let entry =
        if draft.has_troops() { opened(word, &name, &body) } else { format!("{word} {}", quote(&name)) };
    let last = program
        .things(KindId::SEAT)
        .map(|seat| program.declared(seat).span)
        .filter(|&span| draft.is_own(span))
        .max();
    edits.push(match last.map(|span| entries::path_to(project, span)).as_deref() {
        Some([.., last]) => entries::after(project, last.span, &entry),
        _ => entries::appended(project, things::root(scenario), &entry),
    });

    let blocks = things::declarations(scenario, Thing::SCENARIO).into_iter().flat_map(entries::body);
    let cast = blocks.rev().find_map(|item| match &item.kind {
        ItemKind::Key { key, values } if is_cast(key) => values.last(),
        _ => None,
    });
    let last = cast
        .and_then(|value| if let ExprKind::List(names) = &value.kind { names.last() } else { Some(value) });
    edits.extend(last.map(|last| entries::inserted_after(last.span, format!(", {}", quote(&name)))));
    Step::Add(name, edits)
}

pub(super) fn add_command(draft: &Draft, force: Thing) -> Step {
    let name = draft.fresh_name(KindId::COMMAND, "New Command");
    let edits = with_entry(draft, force, &opened("command", &name, &[]), |_| true);
    Step::Add(name, edits)
}

/// They are of the force's last troop, or else of the first on offer, for the author to change.
pub(super) fn add_units(draft: &Draft, force: Thing, named: bool) -> HttpResult<Step> {
    let program = draft.program();
    let own = program.things(KindId::UNIT).filter(|&unit| program.declared(unit).within == Some(force));
    let last = own.filter_map(|unit| program.declared_value(unit, Key::Troop)?.thing().ok()).last();
    let first = || things_of(program, KindId::TROOP).into_iter().next().map(|choice| choice.value);
    let troop = last.map(|troop| program.name(troop).to_owned()).or_else(first);
    let troop = quote(&troop.ok_or_else(|| HttpError::new("This game has no troops."))?);
    let name = draft.fresh_name(KindId::UNIT, "New Unit");
    let entry =
        if named { format!("unit {} {{ troop: {troop} }}", quote(&name)) } else { format!("1 {troop}") };
    Ok(Step::Add(name, with_entry(draft, force, &entry, |item| !declares(item, "command"))))
}
