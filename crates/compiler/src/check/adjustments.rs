//! Adjustments. Each purpose gets a function that adds up those that apply.

use sabretache_model::{Adjustment, Arithmetic, Builtin, Comparison, KindId, Thing, Type, Value};
use sabretache_source::{Code, Span};
use sabretache_syntax::ast::{Expr, ExprKind};

use super::Context;
use super::holders::{Held, bind_holder};
use super::typer::Typer;
use crate::export::gist_of_amount;
use crate::ir::{Ir, Local, Node};
use crate::items::key_values;

/// The longest that a key's old words can be, and still be written out in place of `previous`.
const LONGEST_QUOTED: usize = 500;

/// The locals that a purpose's function works in.
struct Totals {
    /// Whether they come to a length, and not to steps of a die.
    is_measured: bool,
    sum: Local,
    factor: Local,
    amount: Local,
}

pub(super) fn check(cx: &mut Context) {
    let mut by_purpose = vec![Vec::new(); cx.env.program.things(KindId::CHECK).len()];
    for adjustment in cx.env.program.things(KindId::ADJUSTMENT) {
        for purpose in cx.env.stored(adjustment, "to").items().iter().flat_map(Value::thing) {
            by_purpose[purpose.index as usize].push(adjustment);
        }
        describe(cx, adjustment);
        forget_old_words(cx, adjustment);
        cx.env.program.adjustments.push(Adjustment::default());
    }
    for (purpose, adjustments) in cx.env.program.things(KindId::CHECK).zip(by_purpose) {
        let is_measured = cx.env.stored(purpose, "measured").is_yes();
        let formula = if is_measured { "adjusted" } else { "steps" };
        let Some(field) = cx.env.base_field(KindId::CHECK, formula) else { continue };
        let params = cx.field(field).params.clone();
        let function = cx.function("adjustments", 0, |typer| {
            typer.bind_receiver(KindId::CHECK, Some(purpose), &params);
            add_up(typer, &adjustments, is_measured)
        });
        cx.install(purpose, formula, function);
    }
}

/// Keeps the words of an adjustment's keys, for a reference sheet.
fn describe(cx: &mut Context, adjustment: Thing) {
    let entity = &cx.source.things[adjustment];
    for key in ["by", "times", "when"] {
        let written = entity.key(key).map(|(values, _)| cx.plan.source(values[0].span));
        let written = written.take_while(|words| cx.report.budget.afford_text(words, 1, entity.span));
        let words = written.fold(String::new(), |before, now| match before.len() {
            ..LONGEST_QUOTED => now.replace("previous", &format!("({before})")),
            _ => now.to_owned(),
        });
        cx.env.fill(adjustment, &format!("written {key}"), (!words.is_empty()).then(|| Value::text(words)));
    }
    let is_inside = |at: Span| entity.pieces.iter().any(|piece| piece.span.contains(at));
    if entity.key("by").chain(entity.key("times")).next().is_none()
        && !entity.is_broken()
        && !cx.report.since(0).iter().rev().take(200).any(|other| other.span().is_some_and(is_inside))
    {
        let message = format!("The adjustment \"{}\" does not say by how much.", entity.name);
        let help = "Add `by: -1` for steps of a die or `by: 2\"` for a move, or `times: 1/2`.";
        cx.report.error(Code::MissingKey, entity.span, message, help);
    }
}

/// Its `text` and its `arises` go with its `when`, so they no longer hold once somebody else has given it another.
fn forget_old_words(cx: &mut Context, adjustment: Thing) {
    let (pieces, plan) = (&cx.source.things[adjustment].pieces, cx.plan);
    let last = |key| pieces.iter().rposition(|piece| key_values(piece.items, key).next().is_some());
    let origin = |at: usize| &plan.layers[pieces[at].layer].origin;
    let is_old =
        |key| last(key).zip(last("when")).is_some_and(|(at, when)| at < when && origin(at) != origin(when));
    if is_old("text") {
        cx.env.fill(adjustment, "text", Value::None);
    }
    if is_old("arises") {
        let always = cx.function("arises", 0, |typer| {
            typer.bind_receiver(KindId::ADJUSTMENT, Some(adjustment), &[]);
            Ir::YES
        });
        cx.install(adjustment, "arises", always);
    }
}

/// Steps are summed, each `times` over. A length has each `by` added, and is then multiplied by each `times`.
fn add_up(typer: &mut Typer, adjustments: &[Thing], is_measured: bool) -> Ir {
    let [sum, factor, amount] = [(); 3].map(|()| typer.temporary());
    let mut held = Held::new(typer, typer.local_value("unit").map(|unit| unit.ir));
    for &adjustment in adjustments {
        let entity = &typer.cx.source.things[adjustment];
        let code = typer.within(entity.layer, |typer| {
            bind_holder(typer, entity.within, Some(held.entry));
            apply(typer, adjustment, &Totals { is_measured, sum, factor, amount })
        });
        held.add(entity.within, code);
    }
    if !is_measured {
        return Ir::seq([Ir::assign(sum, Ir::of(0)), held.finish(), Ir::local(sum)]);
    }
    let start = typer.local_value("rate").map_or(Ir::NONE, |rate| rate.ir);
    let product = Ir::arithmetic(Arithmetic::Multiply, Ir::local(sum), Ir::local(factor), Span::default());
    Ir::seq([Ir::assign(sum, start), Ir::assign(factor, Ir::of(1)), held.finish(), product])
}

fn apply(typer: &mut Typer, adjustment: Thing, &Totals { is_measured, sum, factor, amount }: &Totals) -> Ir {
    let entity = &typer.cx.source.things[adjustment];
    match (entity.key("by").last(), entity.key("times").last()) {
        (None, Some((values, _))) if !is_measured => {
            let help =
                "Write by: +1 or by: -1 for steps up or down. With that, `times` says how often it counts.";
            typer.report.error(Code::MissingKey, values[0].span, "A die cannot be multiplied.", help);
        }
        (Some(([Expr { kind: ExprKind::Die { .. }, span }], _)), _) => {
            let help = "Write by: +1 or by: -1 for steps up or down. For a chance amount, roll into a `track` in a handler, and give that here.";
            typer.report.error(Code::WrongType, *span, "An adjustment cannot be by a die.", help);
            return Ir::NONE;
        }
        _ => {}
    }
    let mut key = |key: &str, ty: Type, default: Ir, what: &'static str| {
        entity.key(key).fold(default, |previous, (values, layer)| {
            typer.within(layer, |typer| {
                typer.values_as(&ty, values, previous, false).pure(what, values[0].span)
            })
        })
    };
    let (by, nought, times) = match is_measured {
        true => (Type::Length, Value::Length(0), Type::Number),
        false => (Type::Whole, Value::Whole(0), Type::Whole),
    };
    let when = key("when", Type::Bool, Ir::YES, "A `when`");
    let (by, times) = (key("by", by, Ir::of(nought), "A `by`"), key("times", times, Ir::of(1), "A `times`"));
    let unit = typer.local_value("unit").map(|unit| unit.ir);
    typer.cx.env.program.adjustments[adjustment.index as usize] = Adjustment {
        by: gist_of_amount(&by, unit.as_ref()),
        times: gist_of_amount(&times, unit.as_ref()),
        when: entity.key("when").last().map(|(values, _)| values[0].span),
        is_secret: false,
    };
    let is_needed = |it: &Ir| matches!(it.node, Node::Local(it) if [&when, &by, &times].iter().any(|code| needs(code, it)));
    let optional =
        ["target", "range", "band"].into_iter().filter_map(|name| Some(typer.local_value(name)?.ir));
    let needed: Vec<Ir> = optional.filter(is_needed).collect();
    let when = needed.into_iter().fold(when, |when, given| given.equals(Ir::NONE).negated().and(when));
    let (value, scale) = match is_measured {
        true => (by, Ir::update(factor, Arithmetic::Multiply, times, entity.span)),
        false => (typer.arithmetic(Arithmetic::Multiply, by, times, entity.span), Ir::NONE),
    };
    let add = Ir::update(sum, Arithmetic::Add, Ir::local(amount), entity.span);
    let note = Ir::builtin(Builtin::Note, [Ir::of(adjustment), Ir::local(amount)], entity.span);
    Ir::when(when, typer.noted(Ir::seq([Ir::assign(amount, value), add, scale, note])))
}

/// Whether some code cannot do without a local. Not every roll has a target or a range, and an
/// adjustment that needs one does not apply to those.
fn needs(code: &Ir, local: Local) -> bool {
    match &code.node {
        Node::Local(own) => *own == local,
        Node::If { condition, then, otherwise } => {
            needs(condition, local) || (otherwise.value() == Ir::NO.value() && needs(then, local))
        }
        Node::Compare { op: Comparison::Equal, .. } => {
            code.children().any(|side| !side.is_local(local) && needs(side, local))
        }
        _ => code.children().any(|child| needs(child, local)),
    }
}
