//! The value that each key of each thing starts with.

use foldhash::HashMap;
use sabretache_model::{Field, FieldId, FunctionId, KindId, Role, Storage, Thing, Type, Value};
use sabretache_source::{Code, Span, fold};
use sabretache_syntax::ast::{Expr, ExprKind};

use super::entries::Startup;
use super::placing::{Given, Key, keys_of};
use super::typer::{Previous, how_to_write};
use super::{Context, aftermath, decks, making};
use crate::ir::{Ir, Node};
use crate::items::span_of;

pub(super) fn check<'a>(cx: &mut Context<'a>, startup: &mut Startup) {
    let aftermath = aftermath::read(cx);
    // Units come last, since they start from what their troops were given.
    let mut of_troops: HashMap<(FieldId, u32), Ir> = HashMap::default();
    for kind in cx.env.program.kind_ids().filter(|&kind| kind != KindId::UNIT).chain([KindId::UNIT]) {
        let fields =
            Vec::from_iter(cx.env.fields_of(kind).filter(|(_, it)| takes_values(it)).map(|(id, _)| id));
        let defaults: Vec<Ir> = fields.iter().map(|&field| default_of(cx, field)).collect();
        for thing in cx.env.program.things(kind) {
            let (errors, entity) = (cx.report.count(), &cx.source.things[thing]);
            let (mut keys, span) = (keys_of(cx, thing), cx.env.program.declared(thing).span);
            let (is_poisoned, mut troop) = (cx.report.count() > errors || entity.is_broken(), None);
            for (&field, default) in fields.iter().zip(&defaults) {
                let given = keys.remove(&field).unwrap_or_default();
                cx.env.program.keys.extend(given.last().map(|key| ((field, thing.index), key.span)));
                let inherited = cx.field(field).inherits.zip(troop).and_then(|key| of_troops.get(&key));
                let start = cx.report.budget.copy(inherited.unwrap_or(default), span);
                if let (Storage::Formula, &Node::Call { function, .. }) =
                    (cx.env.program.field(field).storage, &start.node)
                {
                    let next = |previous, key: &Key<'a>| {
                        formula(cx, field, Some((thing, previous)), key.layer, Some(key.given))
                    };
                    let function = given.iter().fold(function, next);
                    cx.env.field_mut(field).functions.push(function);
                    continue;
                }
                let implied = implied(cx, thing, field);
                if given.is_empty() && implied.is_none() && cx.field(field).required && !is_poisoned {
                    missing(cx, thing, field);
                }
                let value = given
                    .iter()
                    .fold(implied.unwrap_or(start), |it, key| value_of(cx, thing, field, key, it));
                let value = match aftermath.get(&(field, thing)) {
                    Some(&left) => carry_over(cx, startup, (field, thing), left, value),
                    None => value,
                };
                match (kind, value.value()) {
                    (KindId::UNIT, Some(Value::Thing(its)))
                        if cx.env.program.field(field).name == "troop" =>
                    {
                        troop = Some(its.index)
                    }
                    (KindId::TROOP, _) if !given.is_empty() => {
                        _ = of_troops.insert((field, thing.index), value.clone())
                    }
                    _ => {}
                }
                startup.start(&mut cx.env, field, thing, value, span);
            }
        }
        making::define_start(cx, kind, &Vec::from_iter(fields.into_iter().zip(&defaults)), &of_troops);
    }
}

/// What an earlier battle left in a track. What it would have had goes to its `full_` namesake, if that is no key.
fn carry_over(
    cx: &mut Context,
    startup: &mut Startup,
    (field, thing): (FieldId, Thing),
    left: aftermath::Left,
    fresh: Ir,
) -> Ir {
    let (program, span) = (&mut cx.env.program, span_of(left.values));
    program.keys.insert((field, thing.index), span);
    if let Some(full) = program.ceiling(program.field(field)).filter(|&it| program.field(it).built_in) {
        startup.start(&mut cx.env, full, thing, fresh.clone(), span);
    }
    cx.standalone(left.layer, |typer| typer.key_value(field, left.values, fresh, false))
}

pub(super) fn takes_values(field: &Field) -> bool {
    matches!(field.storage, Storage::Property | Storage::Track | Storage::Formula)
}

/// A field's default: a constant or a call. A formula's is always a call.
fn default_of(cx: &mut Context, id: FieldId) -> Ir {
    let (layer, value) = (cx.field(id).layer, cx.field(id).default.map(std::slice::from_ref));
    let default = match (value, cx.env.program.field(id)) {
        (_, Field { storage: Storage::Formula, .. }) => {
            Ir::call(formula(cx, id, None, layer, value.map(Given::Values)), [], Span::default())
        }
        (Some([Expr { kind: ExprKind::None, .. }]), _) => Ir::NONE,
        (Some(values), _) => cx.standalone(layer, |typer| typer.key_value(id, values, Ir::NONE, false)),
        (None, Field { ty: Type::List(_), .. }) => Ir::empty_list(),
        (None, Field { ty: Type::Bool, .. }) => Ir::NO,
        (None, _) => Ir::NONE,
    };
    cx.env.field_mut(id).default = default.value().cloned().unwrap_or_default();
    default
}

/// What a key comes to, given what it was before.
fn value_of(cx: &mut Context, thing: Thing, field: FieldId, key: &Key, previous: Ir) -> Ir {
    let Field { name, ty, .. } = cx.env.program.field(field);
    match key.given {
        // A list may be given a number instead, if there is a key of its name with `_count` after it to hold that.
        Given::Values([Expr { kind: ExprKind::Whole(count), .. }])
            if let Some(counter) = cx.env.base_field(thing.kind, &format!("{name} count")) =>
        {
            *cx.env.slot(counter, thing) = Value::Whole(*count);
            Ir::empty_list()
        }
        Given::Values(values) => cx.standalone(key.layer, |typer| {
            typer.key_value(field, values, previous, typer.adds_to_troop(field))
        }),
        Given::Counts(items) if *ty == Type::CARD.list() => {
            decks::card_changes(cx, thing, field, items, key.layer, previous)
        }
        Given::Counts(_) => {
            let (message, help) =
                (format!("`{name}` takes a value, and not braces."), format!("Write it as {name}: value."));
            cx.report.error(Code::Misplaced, cx.env.program.key_span(thing, Some(field)), message, help);
            previous
        }
        Given::Block(block) => {
            let message = "This key takes a value, and not a block.";
            cx.report.error(Code::Misplaced, block.span, message, "Write it as key: value.");
            previous
        }
    }
}

fn missing(cx: &Context, thing: Thing, field: FieldId) {
    let (program, name) = (&cx.env.program, cx.env.program.name(thing));
    let Field { name: key, ty, .. } = program.field(field);
    let message = format!("The {} \"{name}\" does not say its `{key}`.", program.kind(thing.kind).name);
    let help = match cx.env.first_named(ty.kinds(), &fold(name)) {
        Some(meant) => format!("Add this inside its braces: {key}: \"{}\"", program.name(meant)),
        None => format!("Add `{key}: …` inside its braces. {}", how_to_write(&cx.env, ty)),
    };
    cx.report.error(Code::MissingKey, program.declared(thing).span, message, help);
}

/// The troop of a counted unit, and what a limit is on, are named outside the braces.
fn implied(cx: &Context, thing: Thing, field: FieldId) -> Option<Ir> {
    let kinds: &[KindId] = match (thing.kind, &*cx.env.program.field(field).name) {
        (KindId::UNIT, "troop") => &[KindId::TROOP],
        (KindId::LIMIT, "of") => &[KindId::TROOP, KindId::TAG],
        _ => return None,
    };
    Some(Ir::of(cx.env.expect_thing(kinds, cx.source.things[thing].of?)))
}

/// A formula's function for one thing, in place of the one that it had. With none, it is the default.
fn formula<'a>(
    cx: &mut Context<'a>,
    field: FieldId,
    of: Option<(Thing, FunctionId)>,
    layer: usize,
    given: Option<Given<'a>>,
) -> FunctionId {
    let (source, (thing, previous)) = (cx.field(field).clone(), of.unzip());
    let Field { kind, span, ref ty, ref name, .. } = *cx.env.program.field(field);
    let (ty, key, role) = (ty.clone(), name.clone(), if source.acts { Role::Block } else { Role::Plain });
    let name = thing.map_or(&*key, |thing| cx.env.program.name(thing)).to_owned();
    let function = cx.lazy_function(&name, layer, move |typer| {
        previous.into_iter().for_each(|previous| typer.cx.demand(previous));
        typer.bind_receiver(kind, thing, &source.params);
        typer.scope.returns = Some(ty.clone());
        typer.scope.can_cancel = kind == KindId::ACTION && source.acts;
        let args = Ir::locals(typer.scope.params as usize).collect();
        let previous = previous.map_or(Ir::NONE, |previous| typer.cx.call_or_constant(previous, args, span));
        match given {
            Some(Given::Block(block)) => {
                typer.scope.previous = Previous::Value(previous.typed(ty).into());
                typer.block(block)
            }
            Some(Given::Values(values)) => {
                let value = typer.values_as(&ty, values, previous, false);
                if source.acts { value } else { value.pure(what_to_call(&key), values[0].span) }
            }
            Some(Given::Counts(items)) => {
                let (span, message) = (
                    items.first().map_or(span, |it| it.span),
                    format!("`{key}` takes a value, and not braces."),
                );
                typer.report.error(Code::Misplaced, span, message, "Write it as key: value.");
                Ir::NONE
            }
            None => Ir::NONE,
        }
    });
    cx.with_role(function, role)
}

fn what_to_call(formula: &str) -> &'static str {
    match formula {
        "when" => "A `when`",
        "cost" | "chips" => "A cost",
        "worth" => "A `worth`",
        _ => "This key",
    }
}
