//! What may stand in each kind's braces, and which key it gives.

use std::borrow::Cow;

use foldhash::HashMap;
use sabretache_model::{Field, FieldId, KindId, QuickKind, Thing};
use sabretache_source::{Code, Diagnostic, Span, capitalised};
use sabretache_syntax::ast::{Block, Declaration, Expr, Item, ItemKind, Mode, Name};

use super::Context;
use super::keys::takes_values;
use crate::items::{is_requirement, span_of};
use crate::report::{Advice, with_article};

/// One time that a key is given.
pub(super) struct Key<'a> {
    pub given: Given<'a>,
    pub layer: usize,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) enum Given<'a> {
    Values(&'a [Expr]),
    Block(&'a Block),
    /// `cards { +1 "…" }`
    Counts(&'a [Item]),
}

/// Keys that are read elsewhere, straight from the source.
const READ_ELSEWHERE: [(KindId, &[&str]); 7] = [
    (KindId::SEAT, &["deck", "leader"]),
    (KindId::COMMAND, &["leader"]),
    (KindId::ACTION, &["target"]),
    (KindId::ADJUSTMENT, &["by", "times", "when"]),
    (KindId::DECK, &["total"]),
    (KindId::SCENARIO, &["armies", "seats"]),
    (KindId::VARIANT, &["needs", "excludes"]),
];

fn is_read_elsewhere(kind: KindId, key: &str) -> bool {
    let is_row = kind == KindId::TABLE && !matches!(key, "text" | "source" | "arises");
    is_row || key == "aliases" || READ_ELSEWHERE.iter().any(|(of, keys)| *of == kind && keys.contains(&key))
}

/// Each time that each of a thing's keys is given, in order.
pub(super) fn keys_of<'a>(cx: &Context<'a>, thing: Thing) -> HashMap<FieldId, Vec<Key<'a>>> {
    let mut keys: HashMap<FieldId, Vec<Key>> = HashMap::default();
    for piece in &cx.source.things[thing].pieces {
        let mut seen = HashMap::default();
        for item in piece.items {
            let Some((key, given)) = as_key(cx, thing, item) else { continue };
            let Some(field) = key_field(cx, thing, &key, item, piece.layer) else { continue };
            if let Some(first) = seen.insert(field, key.span) {
                let help = "Keep one. Several values go after one key, with commas between them.";
                cx.report.repeated(format!("`{}` is given twice.", key.text), key.span, first, help);
            }
            let span = if let Given::Values(values) = given { span_of(values) } else { key.span };
            keys.entry(field).or_default().push(Key { given, layer: piece.layer, span });
        }
    }
    keys
}

/// An item as a key and its value, unless it is dealt with elsewhere or it is out of place.
fn as_key<'a>(cx: &Context, thing: Thing, item: &'a Item) -> Option<(Cow<'a, Name>, Given<'a>)> {
    let kind = thing.kind;
    let is_force = matches!(kind, KindId::SEAT | KindId::COMMAND);
    let is_open = matches!(kind, KindId::SCENARIO | KindId::VARIANT);
    let is_holder = KindId::HOLDERS.contains(&kind);
    let is_quick_line = || cx.env.program.quick_kind(QuickKind::Line) == Some(kind);
    let fits = match &item.kind {
        ItemKind::Key { key, .. } if key.key == "hideable" && !is_authors_key(cx, kind, key) => true,
        ItemKind::Key { key, .. } if key.key == "about" && is_quick_line() => true,
        ItemKind::Key { key, values } if !is_read_elsewhere(kind, &key.key) => {
            return Some((Cow::Borrowed(key), Given::Values(values)));
        }
        ItemKind::Key { .. } | ItemKind::Broken { .. } => true,
        ItemKind::Do(block) if !is_open => {
            let span = Span { end: item.span.start + 2, ..item.span };
            let key = Name { text: "do".into(), key: "do".into(), quoted: false, span };
            return Some((Cow::Owned(key), Given::Block(block)));
        }
        _ if is_requirement(item) => is_open || kind == KindId::ARMY_LIST,
        ItemKind::Declaration(inner) => match (&*inner.kind.key, cx.env.kind_meant(&inner.kind)) {
            ("deck", _) if kind == KindId::SEAT => true,
            _ if cx.env.is_aftermath(inner) => is_open,
            (_, Some(KindId::UNIT | KindId::COMMAND | KindId::LEADER)) if !is_open => is_force,
            (_, Some(KindId::ADJUSTMENT)) if !is_open => is_holder,
            (_, Some(effect)) if !is_open && cx.env.effect_kinds.contains(&effect) => is_holder,
            (_, Some(KindId::LIMIT)) if !is_open => kind == KindId::ARMY_LIST,
            _ if matches!(inner, Declaration { name: None, mode: Mode::New, .. }) => {
                return Some((Cow::Borrowed(&inner.kind), Given::Counts(&inner.body)));
            }
            _ if lacks_colon(cx, kind, item, inner) => true,
            (_, None) if !is_open && !matches!(&*inner.kind.key, "test" | "rule") => {
                cx.env.unknown_kind(inner);
                cx.report.forget(inner);
                true
            }
            _ => is_open,
        },
        ItemKind::Count(_) => is_open || is_force || kind == KindId::DECK,
        ItemKind::Row { .. } | ItemKind::Gives(_) => is_open || kind == KindId::TABLE,
        ItemKind::Handler(_) | ItemKind::Forbid { .. } => is_open || is_holder,
        ItemKind::Allows { .. } => is_open || kind == KindId::CARD,
        _ => is_open,
    };
    if !fits {
        misplaced(cx, kind, item);
    }
    None
}

/// Whether an author has declared a key of this name, and is using it.
fn is_authors_key(cx: &Context, kind: KindId, key: &Name) -> bool {
    cx.env.fields(kind).has(&key.key) && !cx.env.program.sources.is_bundled(key.span)
}

/// Reports `edge south`, which reads as a declaration with no braces.
fn lacks_colon(cx: &Context, kind: KindId, item: &Item, inner: &Declaration) -> bool {
    let word = &inner.kind;
    let is_key = cx.env.fields(kind).has(&word.key) || is_read_elsewhere(kind, &word.key);
    let is_bare = inner.mode == Mode::New && inner.parent.is_none();
    let lacks_colon = is_key && is_bare && !cx.plan.source(item.span).ends_with('}');
    if lacks_colon {
        let error =
            Diagnostic::error(Code::MissingColon, format!("There is a colon missing after `{}`.", word.text));
        let help = format!("Write {}: and then its value.", word.text);
        cx.report.add(error.at(word.span).help(help).fix(format!("{}:", word.text)));
    }
    lacks_colon
}

fn misplaced(cx: &Context, kind: KindId, item: &Item) {
    let word = cx.plan.source(item.span).split([' ', '\n', '(', '{']).next().unwrap_or_default();
    let span = Span { end: item.span.start + word.len() as u32, ..item.span };
    let narrow = "Move it outside the braces, and narrow it with `when`.";
    let help = match &item.kind {
        ItemKind::Count(_) => "A count belongs in an army, a command or a deck.",
        ItemKind::Row { .. } | ItemKind::Gives(_) => "This belongs in a table.",
        ItemKind::Allows { .. } => "Only a card can have `allows`. Elsewhere, declare a `permission`.",
        ItemKind::Handler(_) | ItemKind::Forbid { .. } => narrow,
        ItemKind::Declaration(inner) if inner.kind.key == "adjustment" => narrow,
        _ => "Move it outside the braces, or look above for a missing }.",
    };
    if let ItemKind::Declaration(inner) = &item.kind {
        cx.report.forget(inner);
    }
    let message = format!("This cannot stand inside {}.", with_article(&cx.env.program.kind(kind).name));
    cx.report.error(Code::Misplaced, span, message, help);
}

fn key_field(cx: &Context, thing: Thing, key: &Name, item: &Item, layer: usize) -> Option<FieldId> {
    let (env, is_key) = (&cx.env, |field: &Field| !field.built_in && takes_values(field));
    if let Some(field) = env.resolve(env.fields(thing.kind), layer, key)
        && is_key(env.program.field(field))
    {
        cx.env.refer_to_field(key.span, field);
        return Some(field);
    }
    if matches!(item.kind, ItemKind::Do(_)) {
        misplaced(cx, thing.kind, item);
        return None;
    }
    let counted = if thing.kind == KindId::DECK { KindId::CARD } else { KindId::TROOP };
    if matches!(thing.kind, KindId::SEAT | KindId::COMMAND | KindId::DECK)
        && let Some(named) = env.first_named(&[counted], &key.key)
    {
        let help = format!("The count comes first, with no colon: 4 \"{}\"", cx.env.program.name(named));
        cx.report.error(Code::UnknownKey, key.span, format!("`{}` is not a key.", key.text), help);
        return None;
    }
    let fields = env.fields_of(thing.kind).filter(|(_, it)| is_key(it)).map(|(_, it)| &*it.name);
    let elsewhere = READ_ELSEWHERE.iter().filter(|(of, _)| *of == thing.kind).flat_map(|(_, keys)| *keys);
    let what = if cx.source.things[thing].is_seat { "seat" } else { &env.program.kind(thing.kind).name };
    let message = format!("{} has no key called `{}`.", capitalised(&with_article(what)), key.text);
    let unknown = env.unknown(key, "key", fields.chain(elsewhere.copied())).saying(Code::UnknownKey, message);
    unknown.advice(instead_of_key(cx, thing, key, item)).report();
    None
}

/// What to write for a key that people expect there to be.
fn instead_of_key(cx: &Context, thing: Thing, key: &Name, item: &Item) -> Advice {
    let value = match &item.kind {
        ItemKind::Key { values, .. } => cx.plan.source(values[0].span),
        _ => "…",
    };
    let name = cx.env.program.name(thing);
    Advice::Instead(match (thing.kind, &*key.key) {
            (_, "name" | "title") => "Its name goes before the braces, in quotes.".into(),
            (KindId::CARD, "count" | "copies" | "number" | "quantity") => {
                format!("It is a deck that says how many: amend every deck {{ +{value} \"{name}\" }}")
            }
            (KindId::CARD, "when" | "if") => {
                "Put `when` on one of its adjustments or `allows`, or `if` in its `do`. To keep it out of the deck until some turn, give `enters`.".into()
            }
            (KindId::ADJUSTMENT, "lasts" | "duration" | "until") => {
                "Put the adjustment inside a card or a condition, and say there how long that `lasts`.".into()
            }
            (KindId::ADJUSTMENT, purpose) if cx.env.has(KindId::CHECK, purpose) => {
                format!("Write: to: {}, by: {value}", key.text)
            }
            (KindId::TROOP | KindId::UNIT, "range" | "ranges") if cx.env.kinds.contains_key("weapon") => {
                "It is a weapon that has `ranges`. Declare or amend one, and name it here with `weapon`.".into()
            }
            _ => return Advice::None,
        })
}
