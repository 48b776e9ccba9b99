//! Tracks, properties, formulas, options, piles and bags. They are declared in this phase because a type may
//! have to be inferred from a default, and the ends of a range may be rules.

use std::rc::Rc;

use foldhash::HashMap;
use sabretache_model::{
    Builtin, Comparison, Field, FieldId, FunctionId, KindId, Pile, SeenBy, Storage, Type, Value,
};
use sabretache_source::{Code, Span};
use sabretache_syntax::ast::{self, Expr, ExprKind, Item, ItemKind, Mode, Name, State, StateKind, TypeKind};

use super::Context;
use super::typer::Typer;
use crate::declare::described;
use crate::env::Parameter;
use crate::items::{key_names, key_values, plain_text};

const ABOUT: &str =
    "text source label seen_by count_seen_by deck aliases changed built_in required acts lasting in_numbers";

/// What the checker knows of a field, beyond what is in the program.
#[derive(Clone, Default)]
pub(super) struct FieldSource<'a> {
    pub layer: usize,
    pub default: Option<&'a Expr>,
    /// The troop's field that a unit's takes its starting value from.
    pub inherits: Option<FieldId>,
    pub required: bool,
    /// Whether a formula may have effects.
    pub acts: bool,
    /// A rule to call whenever it has been set.
    pub changed: Option<&'a Name>,
    /// The deck that a pile starts with.
    pub deck: Option<&'a Name>,
    count_seen_by: SeenBy,
    pub params: Rc<[Parameter<'a>]>,
    /// The value of an option that is known before play.
    pub constant: Option<Value>,
    /// What fills a bag, given whose it is.
    pub contents: Option<FunctionId>,
}

pub(super) fn declare(cx: &mut Context) {
    for kind in cx.env.program.kind_ids().filter(|&kind| kind != KindId::GAME) {
        let is_words = cx.env.program.kind(kind).words;
        for name in ["text", "source"].into_iter().filter(|_| !is_words) {
            let field = Field { ty: Type::Text, ..blank(cx, name, kind, 0, Span::default()) };
            add(cx, field, FieldSource::default(), &[]);
        }
    }
    let (mut states, mut amendments) = (Vec::new(), HashMap::<&str, (Vec<&Item>, &Name)>::default());
    for (item, layer) in cx.plan.items() {
        match &item.kind {
            ItemKind::State(state) => states.push((state, layer)),
            ItemKind::Declaration(edit)
                if let word @ ("pile" | "track" | "property" | "option" | "bag" | "formula") =
                    &*edit.kind.key =>
            {
                if let (Some(name), Mode::Amend) = (&edit.name, edit.mode) {
                    amendments.entry(&name.key).or_insert((Vec::new(), name)).0.extend(&edit.body);
                } else {
                    let help = "Write amend, its name, and the keys to change in braces.";
                    let message = format!("A {word} can only be amended.");
                    cx.report.error(Code::Misplaced, item.span, message, help);
                }
            }
            _ => {}
        }
    }
    // Those whose types must be worked out come last, when all that they might mention is declared.
    states.sort_by_key(|(state, _)| state.ty.is_none() && state.kind != StateKind::Pile);
    for &(state, layer) in &states {
        let amended = amendments.get(&*state.name.key).into_iter().flat_map(|(items, _)| items).copied();
        declare_state(cx, state, layer, state.body.iter().chain(amended).collect());
    }
    states.iter().for_each(|(state, _)| _ = amendments.remove(&*state.name.key));
    for (_, name) in amendments.into_values() {
        cx.env.unknown(name, "pile or track", states.iter().map(|(state, _)| &state.name.text)).report();
    }
}

fn blank(cx: &Context, name: &str, kind: KindId, layer: usize, span: Span) -> Field {
    Field {
        aliases: Vec::new(),
        name: name.to_owned(),
        kind,
        ty: Type::Unknown,
        storage: Storage::Property,
        base: 0,
        seen_by: SeenBy::All,
        default: Value::None,
        range: Value::None,
        label: None,
        text: String::new(),
        built_in: false,
        lasting: false,
        in_numbers: true,
        changed: None,
        functions: Vec::new(),
        span,
        origin: cx.plan.origin(layer),
    }
}

/// `about` is what stands in its braces and in those of its amendments.
fn declare_state<'a>(cx: &mut Context<'a>, state: &'a State, layer: usize, about: Vec<&'a Item>) {
    let name = &state.name;
    let Some(kinds) = kinds_per(cx, state) else {
        cx.report.absences.borrow_mut().broken.insert(name.key.clone());
        return;
    };
    if state.kind == StateKind::Option && cx.plan.layers[layer].variant.is_none() {
        let help = "Put it inside variant \"Name\" { … }. Elsewhere, a named number is a rule: rule name = 3";
        cx.report.error(Code::Misplaced, name.span, "Only a variant can have an option.", help);
    }
    let params = cx.env.parameters(&state.params).into();
    let mut source = FieldSource { layer, default: state.value.as_ref(), params, ..FieldSource::default() };
    let mut field = Field {
        text: described(cx.plan, &[], name.span),
        ty: type_of(cx, state, kinds[0], &source),
        range: state.ty.as_ref().and_then(|ty| range_of(cx, ty, layer)).into(),
        storage: match state.kind {
            StateKind::Track => Storage::Track,
            StateKind::Property => Storage::Property,
            StateKind::Formula => Storage::Formula,
            StateKind::Option => Storage::Option,
            StateKind::Pile => Storage::Pile,
            StateKind::Bag => Storage::Bag,
        },
        seen_by: if state.kind == StateKind::Pile { SeenBy::None } else { SeenBy::All },
        ..blank(cx, &name.text, kinds[0], layer, name.span)
    };
    cx.env.check_keys(about.iter().copied(), &format!("`{}`", name.text), ABOUT);
    about.iter().for_each(|item| read_about(cx, item, &mut field, &mut source));
    field.changed = source.changed.map(|rule| rule.key.to_string());
    field.lasting = field.lasting && can_last(cx, state, &field, &about);

    let aliases: Vec<&Name> = key_names(&state.body, "aliases").collect();
    field.aliases = aliases.iter().map(|alias| alias.key.to_string()).collect();
    for kind in kinds {
        let could_share = matches!(
            (kind, field.storage),
            (KindId::TROOP | KindId::UNIT, Storage::Property) | (KindId::UNIT, Storage::Track)
        );
        let inherits = (could_share && !field.built_in && name.key != "troop").then(|| {
            let of_troop = Field {
                kind: KindId::TROOP,
                storage: Storage::Property,
                label: None,
                lasting: false,
                changed: None,
                ..field.clone()
            };
            add(cx, of_troop, FieldSource { changed: None, ..source.clone() }, &aliases)
        });
        let kind = if inherits.is_some() { KindId::UNIT } else { kind };
        check_name_is_free(cx, &Field { kind, ..field.clone() }, name, layer);
        add(cx, Field { kind, ..field.clone() }, FieldSource { inherits, ..source.clone() }, &aliases);
    }
}

fn add<'a>(cx: &mut Context<'a>, field: Field, source: FieldSource<'a>, aliases: &[&Name]) -> FieldId {
    let Field { kind, seen_by, storage, .. } = field;
    let (count_seen_by, field) = (source.count_seen_by, cx.env.add_field(field, source.layer, aliases));
    for of in cx.env.program.things(kind).take_while(|_| storage == Storage::Pile) {
        *cx.env.slot(field, of) = Value::Pile(cx.env.program.piles.len() as u32);
        let owner = cx.env.program.seat_of(of);
        cx.env.program.piles.push(Pile { field, of, owner, seen_by, count_seen_by, cards: Vec::new() });
    }
    cx.fields.push(source);
    field
}

/// The kinds that it is `per`, if there are such and there is room for their slots.
fn kinds_per(cx: &Context, state: &State) -> Option<Vec<KindId>> {
    let ty = state.per.as_ref().map_or(Some(Type::Thing(KindId::GAME)), |per| cx.env.type_meant(per));
    let kinds = ty.as_ref().map_or(&[][..], Type::kinds);
    let slotted = match kinds {
        [] => {
            let names = cx.env.program.kinds[1..].iter().map(|kind| &kind.name);
            cx.env.unknown(state.per.as_ref()?, "kind", names).report();
            return None;
        }
        // A unit's keys are its troop's too.
        [KindId::UNIT | KindId::TROOP] => &[KindId::UNIT, KindId::TROOP],
        _ => kinds,
    };
    let slots = slotted.iter().map(|&kind| cx.env.program.things(kind).len()).sum();
    cx.report.budget.afford(slots, state.name.span).then(|| kinds.to_vec())
}

fn type_of(cx: &mut Context, state: &State, kind: KindId, source: &FieldSource) -> Type {
    let ty = match (state.kind, state.ty.as_ref().map(|ty| cx.env.resolve_type(ty)), source.default) {
        (StateKind::Pile, ..) => return Type::Pile,
        (_, Some(ty), _) => ty,
        (StateKind::Formula, None, None) => Type::Nothing,
        // Only the type is kept: the default is checked again once its field exists.
        (_, None, Some(value)) => {
            let infer = |typer: &mut Typer| {
                typer.bind_receiver(kind, None, &source.params);
                typer.value(value, &Type::Anything).ty
            };
            Typer::run(cx, source.layer, infer).0
        }
        (_, None, None) => cx.env.type_named(&state.name.key).unwrap_or(Type::None),
    };
    match (state.kind, ty) {
        (_, Type::None) => {
            let name = &state.name.text;
            let message = format!("There is no telling what sort of thing `{name}` holds.");
            let help = format!("Write its type after a colon, as in `{name}: whole = 0`.");
            cx.report.error(Code::MissingType, state.name.span, message, help);
            Type::Unknown
        }
        (StateKind::Bag, Type::Range(item)) => item.list(),
        (StateKind::Bag, item) if !matches!(item, Type::List(_) | Type::Unknown) => item.list(),
        (_, ty) => ty,
    }
}

fn range_of(cx: &mut Context, written: &ast::Type, layer: usize) -> Option<Value> {
    let TypeKind::Range(low, high) = &written.kind else { return None };
    let ty = cx.env.resolve_type(written);
    let ends =
        [low, high].map(|end| cx.constant(layer, end, &ty, "The end of a range").unwrap_or(Value::Whole(0)));
    if Comparison::Less.holds(&ends[1], &ends[0]) == Ok(true) {
        let help =
            format!("Put the lower end first: {}..{}", cx.plan.source(high.span), cx.plan.source(low.span));
        cx.report.error(Code::OutOfRange, written.span, "This range runs backwards.", help);
        return None;
    }
    Builtin::MakeRange.compute(&ends.each_ref()).ok()
}

/// Reads one of the keys in a track's braces.
fn read_about<'a>(cx: &Context, item: &'a Item, field: &mut Field, source: &mut FieldSource<'a>) {
    let (key, values) = match &item.kind {
        ItemKind::Key { key, values } => (key, values),
        ItemKind::Broken { .. } => return,
        _ => {
            let help = "For example: { label: \"Powder\", seen_by: owner }";
            return cx.report.error(Code::Misplaced, item.span, "Only keys can stand here.", help);
        }
    };
    let wrong = |message: &str, help: &str| cx.report.error(Code::WrongType, values[0].span, message, help);
    let is_yes = || {
        if !matches!(values[0].kind, ExprKind::Bool(_)) {
            wrong("This should be yes or no.", "Write yes or no.");
        }
        values[0].kind == ExprKind::Bool(true)
    };
    let seen_by = || match &values[0].kind {
        ExprKind::None => SeenBy::None,
        ExprKind::Name(name) if name.key == "owner" => SeenBy::Owner,
        ExprKind::Name(name) if name.key == "all" => SeenBy::All,
        _ => {
            wrong("This does not say who may see it.", "It could be all, owner or none.");
            SeenBy::All
        }
    };
    match &*key.key {
        "text" => field.text = plain_text(&values[0]).unwrap_or_default(),
        "label" => field.label = plain_text(&values[0]),
        "seen by" => field.seen_by = seen_by(),
        "count seen by" => source.count_seen_by = seen_by(),
        "deck" => source.deck = cx.report.names(values, "a deck").pop(),
        "changed" => source.changed = cx.report.names(values, "a rule").pop(),
        "built in" => field.built_in = is_yes(),
        "lasting" => field.lasting = is_yes(),
        "in numbers" => field.in_numbers = is_yes(),
        "required" => source.required = is_yes(),
        "acts" => source.acts = is_yes(),
        _ => {}
    }
}

/// Only a track can be `lasting`, and only if what it holds can be written down.
fn can_last(cx: &Context, state: &State, field: &Field, about: &[&Item]) -> bool {
    let is_lasting = |item: &&&Item| matches!(&item.kind, ItemKind::Key { key, .. } if key.key == "lasting");
    let Some(item) = about.iter().rfind(is_lasting) else { return false };
    let (message, help) = match field.storage {
        Storage::Track if field.kind == KindId::CARD => (
            "A mark on a card cannot last, since decks are made afresh.",
            "Keep a lasting list of cards per army.",
        ),
        Storage::Track if is_written(cx, &field.ty, &mut Vec::new()) => return true,
        Storage::Track => (
            "What this track holds cannot be written down.",
            "A lasting track holds numbers, texts, names and the like.",
        ),
        Storage::Pile | Storage::Bag => (
            "A pile or a bag cannot last.",
            "Keep a lasting track with a list in it, and fill this from that.",
        ),
        // An `amend` reaches all that have its name, and is meant for those that are tracks.
        _ if key_values(&state.body, "lasting").next().is_none() => return false,
        _ => ("Only a track can last, since nothing else changes in play.", "Declare it with `track`."),
    };
    cx.report.error(Code::Misplaced, item.span, message, help);
    false
}

/// Whether source can spell out each value of a type. `seen` holds the records that have been looked into.
fn is_written(cx: &Context, ty: &Type, seen: &mut Vec<u16>) -> bool {
    match ty.innermost().0 {
        Type::Anything | Type::Footprint | Type::Place | Type::Pile => false,
        &Type::Record(record) if !seen.contains(&record) => {
            seen.push(record);
            cx.env.program.records[usize::from(record)].parts.iter().all(|(_, ty)| is_written(cx, ty, seen))
        }
        _ => true,
    }
}

fn check_name_is_free(cx: &Context, field: &Field, name: &Name, layer: usize) {
    for other in cx.env.fields(field.kind).get(&name.key) {
        let (own, its) = (&cx.plan.layers[layer], &cx.plan.layers[other.layer]);
        if cx.plan.share_names(other.layer, layer) {
            cx.report.duplicate("track, pile or key", &name.text, name.span, other.span);
        } else if !own.bundled && own.variant.is_none() && its.variant.is_none() && !field.hides() {
            let help =
                "The bundled rules go on using their own. Choose another name if you want to read both.";
            cx.report.hides("track, pile or key", &name.text, name.span, help);
        }
    }
}
