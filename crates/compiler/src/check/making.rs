//! What a thing that a rule makes starts with, and which kinds of thing a game can come to make.

use foldhash::HashMap;
use sabretache_model::{Arithmetic, Builtin, FieldId, FunctionId, KindId, Storage, Thing, Type};
use sabretache_source::{Code, Span};
use sabretache_syntax::ast::{Expr, ItemKind};

use super::typer::Typer;
use super::{Checked, Context};
use crate::effects::calls::callers;
use crate::env::Environment;
use crate::ir::{Body, Ir, Node};

/// The kinds whose things are made or removed by some rule that a game, a test or a question can come to.
/// In a partial program, that is any rule that it holds.
pub(crate) fn kinds_made(Checked { program, bodies, is_partial, .. }: &Checked) -> Vec<KindId> {
    let makes = |body: &Body| body.uses.any_of(&[Builtin::Make, Builtin::TakeAway, Builtin::LeaveOut]);
    let mut makers: Vec<(KindId, usize)> = Vec::new();
    for (function, body) in bodies.iter().enumerate().filter(|(_, body)| makes(body)) {
        body.ir.walk(&mut |ir| makers.extend(kind_made(ir).map(|kind| (kind, function))));
    }
    if makers.is_empty() {
        return Vec::new();
    }
    let (tests, queries) = (program.tests.iter(), program.queries.iter());
    let roots = tests.map(|it| it.function).chain(queries.map(|it| it.function)).chain(program.entries.all());
    let (roots, callers) = (Vec::from_iter(roots), callers(program, bodies));
    let is_made = |&kind: &KindId| {
        let mut leads_to_it = vec![false; callers.len()];
        let mut found = Vec::from_iter(makers.iter().filter(|maker| maker.0 == kind).map(|maker| maker.1));
        while let Some(function) = found.pop() {
            if !std::mem::replace(&mut leads_to_it[function], true) {
                found.extend(&callers[function]);
            }
        }
        roots.iter().any(|root| leads_to_it[root.0 as usize]) || (*is_partial && leads_to_it.contains(&true))
    };
    KindId::MADE.into_iter().filter(is_made).collect()
}

fn kind_made(ir: &Ir) -> Option<KindId> {
    match &ir.node {
        Node::Builtin { builtin: Builtin::Make, args } => Some(KindId(args[0].value()?.whole().ok()? as u16)),
        Node::Builtin { builtin: Builtin::TakeAway, .. } => Some(KindId::TERRAIN),
        Node::Builtin { builtin: Builtin::LeaveOut, .. } => Some(KindId::UNIT),
        _ => None,
    }
}

/// Defines the function that gives a new thing of a kind its keys and its place in its army. That takes the
/// thing, its army, its command and its troop. `defaults` has each field's, and `of_troops` what troops give.
pub(super) fn define_start(
    cx: &mut Context,
    kind: KindId,
    defaults: &[(FieldId, &Ir)],
    of_troops: &HashMap<(FieldId, u32), Ir>,
) {
    let Some(&function) = cx.starts.get(&kind) else { return };
    refuse_piles(cx, kind);
    defaults.iter().for_each(|&(field, default)| fill_spares(cx, field, default));
    let mut amendments = amendments(cx, kind);
    cx.define(function, 0, |typer| {
        let [thing, army, command, troop] =
            ["thing", "army", "command", "troop"].map(|it| typer.param(it, Type::Anything));
        let mut steps = Vec::new();
        for &(field, default) in defaults {
            if typer.program().field(field).storage == Storage::Formula {
                continue;
            }
            let start = inherited(typer, field, default, &troop, of_troops).unwrap_or(default.clone());
            let amended = amendments.remove(&field).unwrap_or_default().into_iter().fold(
                start,
                |so_far, (values, layer)| {
                    let adds = typer.adds_to_troop(field);
                    typer.within(layer, |typer| typer.key_value(field, values, so_far, adds))
                },
            );
            if amended.value() != Some(&typer.program().field(field).default) {
                steps.push(Ir::set(field, thing.clone(), amended, Span::default()));
            }
        }
        steps.extend(enrolment(typer, kind, [&thing, &army, &command, &troop]));
        let bags = typer
            .program()
            .kind(kind)
            .fields
            .iter()
            .filter_map(|&id| Some((id, typer.cx.field(id).contents?)));
        let fill = |(bag, contents): (FieldId, FunctionId)| {
            Ir::set(bag, thing.clone(), Ir::call(contents, [thing.clone()], Span::default()), Span::default())
        };
        Ir::seq(steps.into_iter().chain(bags.map(fill)))
    });
}

fn refuse_piles(cx: &Context, kind: KindId) {
    for (_, pile) in cx.env.fields_of(kind).filter(|(_, field)| field.storage == Storage::Pile) {
        let what = &cx.env.program.kind(kind).name;
        let message = format!("There cannot be a pile per {what} in a game whose rules make a {what}.");
        let help = format!("Keep the cards in a track instead: track {}: list of card per {what}", pile.name);
        cx.report.error(Code::Misplaced, pile.span, message, help);
    }
}

/// A spare slot holds its field's default, and a formula has one spare function.
fn fill_spares(cx: &mut Context, id: FieldId, default: &Ir) {
    let (program, field) = (&cx.env.program, cx.env.program.field(id));
    let (kind, value) = (field.kind, field.default.clone());
    match default.node {
        Node::Call { function, .. } if field.storage == Storage::Formula => {
            cx.env.field_mut(id).functions.push(function)
        }
        _ => (program.things(kind).len()..program.slots(kind))
            .for_each(|spare| *cx.env.slot(id, Thing::new(kind, spare)) = value.clone()),
    }
}

type Amendments<'a> = HashMap<FieldId, Vec<(&'a [Expr], usize)>>;

/// The values that each `amend every` gives, with their layers.
fn amendments<'a>(cx: &Context<'a>, kind: KindId) -> Amendments<'a> {
    let mut amendments = Amendments::default();
    for piece in cx.source.things.for_every.get(&kind).into_iter().flatten() {
        for item in piece.items {
            if let ItemKind::Key { key, values } = &item.kind
                && let Some(field) = cx.env.resolve(cx.env.fields(kind), piece.layer, key)
            {
                amendments.entry(field).or_default().push((values, piece.layer));
            }
        }
    }
    amendments
}

/// What a unit's key takes from its troop. One that is not a constant is worked out afresh for each unit.
fn inherited(
    typer: &Typer,
    field: FieldId,
    default: &Ir,
    troop: &Ir,
    of_troops: &HashMap<(FieldId, u32), Ir>,
) -> Option<Ir> {
    let of_troop = typer.cx.field(field).inherits?;
    let stored = Ir::get(of_troop, troop.clone(), Span::default());
    Some(typer.program().things(KindId::TROOP).fold(stored, |otherwise, it| {
        match of_troops.get(&(of_troop, it.index)).unwrap_or(default) {
            Ir { node: Node::Const(_), .. } => otherwise,
            value => Ir::choice(troop.clone().equals(Ir::of(it)), value.clone(), otherwise),
        }
    }))
}

/// Keeps the properties that say who belongs to whom as they would be had the thing been declared.
fn enrolment(typer: &Typer, kind: KindId, [thing, army, command, troop]: [&Ir; 4]) -> Vec<Ir> {
    let (env, span) = (typer.env(), Span::default());
    let set = |kind, of: &Ir, key, value: &Ir| set_base(env, kind, of, key, value.clone());
    let get = |kind, of: &Ir, key| get_base(env, kind, of, key, span);
    let join = |kind, of: &Ir, key| change_members(env, kind, of, key, Arithmetic::Add, thing);
    let by_command = |with: Ir, without: Ir| Ir::choice(command.clone().equals(Ir::NONE), without, with);
    let belongs = |above, members| {
        vec![
            set(kind, thing, "army", army),
            set(kind, thing, above, command),
            join(KindId::SEAT, army, members),
        ]
    };
    match kind {
        KindId::UNIT => {
            let tell = |seat: Thing| {
                let allies = get(KindId::SEAT, army, "allies");
                let is_ally = Ir::builtin(Builtin::InList, [allies, Ir::of(seat)], span);
                Ir::choice(is_ally, Ir::NONE, join(KindId::SEAT, &Ir::of(seat), "enemy units"))
            };
            let own = [
                set(kind, thing, "troop", troop),
                by_command(join(KindId::COMMAND, command, "units"), Ir::NONE),
            ];
            [belongs("command", "units"), own.into(), env.program.things(KindId::SEAT).map(tell).collect()]
                .concat()
        }
        KindId::COMMAND => {
            [belongs("parent", "commands"), vec![by_command(join(kind, command, "commands"), Ir::NONE)]]
                .concat()
        }
        KindId::LEADER => {
            let leads = by_command(
                set(KindId::COMMAND, command, "leader", thing),
                set(KindId::SEAT, army, "leader", thing),
            );
            [belongs("command", "leaders"), vec![leads]].concat()
        }
        _ => Vec::new(),
    }
}

/// Undoes a unit's [`enrolment`], though it still knows whose it was.
pub(super) fn discharge(typer: &Typer, unit: &Ir) -> Ir {
    let (env, span) = (typer.env(), Span::default());
    let owner = |key| get_base(env, KindId::UNIT, unit, key, span);
    let leave = |kind, of: Ir, key| change_members(env, kind, &of, key, Arithmetic::Subtract, unit);
    let own = [
        Ir::builtin(Builtin::LeaveOut, [unit.clone()], span),
        leave(KindId::SEAT, owner("army"), "units"),
        Ir::choice(
            owner("command").equals(Ir::NONE),
            Ir::NONE,
            leave(KindId::COMMAND, owner("command"), "units"),
        ),
    ];
    let enemies =
        env.program.things(KindId::SEAT).map(|seat| leave(KindId::SEAT, Ir::of(seat), "enemy units"));
    Ir::seq(own.into_iter().chain(enemies))
}

/// Reads one of `base`'s fields. It is none if the game lacks that.
pub(super) fn get_base(env: &Environment, kind: KindId, of: &Ir, key: &str, span: Span) -> Ir {
    env.base_field(kind, key).map_or(Ir::NONE, |field| Ir::get(field, of.clone(), span))
}

fn set_base(env: &Environment, kind: KindId, of: &Ir, key: &str, value: Ir) -> Ir {
    env.base_field(kind, key).map_or(Ir::NONE, |field| Ir::set(field, of.clone(), value, Span::default()))
}

/// Adds a member to one of `base`'s lists, or takes it out.
fn change_members(env: &Environment, kind: KindId, of: &Ir, key: &str, op: Arithmetic, member: &Ir) -> Ir {
    let span = Span::default();
    let one = Ir::builtin(Builtin::MakeList, [member.clone()], span);
    set_base(env, kind, of, key, Ir::arithmetic(op, get_base(env, kind, of, key, span), one, span))
}
