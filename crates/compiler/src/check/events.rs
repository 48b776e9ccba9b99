//! Events. Each becomes a function that calls its handlers in order.

use foldhash::HashMap;
use sabretache_model::{FunctionId, KindId, Role, Thing, Type};
use sabretache_source::{Code, Span, fold};
use sabretache_syntax::ast::{Handler, ItemKind, Name};

use super::Context;
use super::holders::{self, Clause, Held, bind_holder};
use super::typer::Typer;
use crate::declare::EventSource;
use crate::ir::{Ir, Typed};
use crate::report::with_article;

pub(super) fn function(event: usize) -> FunctionId {
    FunctionId(event as u32)
}

pub(super) fn check<'a>(cx: &mut Context<'a>, clauses: &[Clause<'a>]) {
    let rules = cx.source.rules.iter().enumerate();
    let named: HashMap<(Span, usize), usize> = rules
        .filter(|(_, rule)| rule.handles.is_some())
        .map(|(id, rule)| ((rule.versions[0].name.span, rule.versions[0].layer), id))
        .collect();
    let mut handlers: Vec<Vec<(Clause, &Handler, Option<usize>)>> = vec![Vec::new(); cx.source.events.len()];
    for &clause in clauses {
        let ItemKind::Handler(handler) = &clause.item.kind else { continue };
        check_can_be_named(cx, clause, handler);
        if !handler.before
            && let Some(event) = cx.env.expect_event(clause.layer, &handler.events[0])
        {
            let rule = handler.called.as_ref().and_then(|name| named.get(&(name.span, clause.layer)));
            handlers[event].push((clause, handler, rule.copied()));
            cx.env.program.events[event].handlers.push(cx.plan.version(clause.item.span, clause.layer));
        }
    }
    for (event, handlers) in handlers.into_iter().enumerate() {
        let EventSource { params, can_cancel, .. } = &cx.source.events[event];
        let cancelled = cx.env.base_field(KindId::GAME, "cancelled").filter(|_| *can_cancel);
        cx.define(function(event), 0, |typer| {
            let args = typer.unnamed_params(params);
            let unit = params.iter().position(|param| param.ty == Type::UNIT).map(|at| args[at].clone());
            let mut held = Held::new(typer, unit);
            for (clause, handler, rule) in handlers {
                let (function, args) = match rule.map(|rule| &typer.program().rules[rule]) {
                    Some(rule) => (rule.function, args[..rule.params.len()].to_vec()),
                    None => {
                        (check_handler(typer.cx, event, clause, handler), held.args(&args, clause.holder))
                    }
                };
                let span = handler.events[0].span;
                let call = Ir::call(function, args, span);
                let call = match cancelled {
                    Some(field) => Ir::when(Ir::get(field, Ir::of(Thing::GAME), span).negated(), call),
                    None => call,
                };
                held.add(clause.holder, call);
            }
            held.finish()
        });
    }
}

/// Whether an event has any handler, even one that is not in force yet.
pub(super) fn is_handled(cx: &Context, event: usize) -> bool {
    let key = fold(&cx.env.program.events[event].name);
    holders::all_clauses(cx).iter().any(|clause| match &clause.item.kind {
        ItemKind::Handler(Handler { before: false, events, .. }) if events[0].key == key => {
            cx.env.resolve(&cx.env.events, clause.layer, &events[0]) == Some(event)
        }
        _ => false,
    })
}

/// A rule sees neither a holder's `owner` nor an action's parts, so a handler that does cannot be one.
fn check_can_be_named(cx: &Context, clause: Clause, handler: &Handler) {
    let Some(name) = &handler.called else { return };
    let what = match clause.holder {
        _ if handler.before => "A `before`".to_owned(),
        Some(holder) => format!("A handler inside {}", with_article(&cx.env.program.kind(holder.kind).name)),
        None => return,
    };
    let help = "Put its steps in a rule of that name, and call the rule from here.";
    cx.report.error(Code::Misplaced, name.span, format!("{what} cannot have a name."), help);
    cx.report.absences.borrow_mut().broken.insert(name.key.clone());
}

fn check_handler<'a>(
    cx: &mut Context<'a>,
    event: usize,
    clause: Clause<'a>,
    handler: &'a Handler,
) -> FunctionId {
    let (program, params) = (&cx.env.program, &cx.source.events[event].params);
    let name = clause.holder.map_or(&*program.events[event].name, |holder| program.name(holder)).to_owned();
    let function = cx.lazy_function(&name, clause.layer, move |typer| {
        typer.unnamed_params(params);
        bind_holder(typer, clause.holder, None);
        body(typer, event, handler)
    });
    cx.with_role(function, Role::Block)
}

/// The code of an event's handler, in a function whose first parameters are the event's.
pub(super) fn body(typer: &mut Typer, event: usize, handler: &Handler) -> Ir {
    let EventSource { params, can_cancel, .. } = &typer.cx.source.events[event];
    let args = params.iter().zip(Ir::locals(params.len()));
    typer.scope.can_cancel = *can_cancel;
    handler_body(typer, handler, args.map(|(it, arg)| (&*it.name.text, arg.typed(it.ty.clone()))))
}

/// Gives a handler's own names to what it is `offered`, in order, and checks its code.
pub(super) fn handler_body<'n>(
    typer: &mut Typer,
    handler: &Handler,
    offered: impl IntoIterator<Item = (&'n str, Typed)>,
) -> Ir {
    let (names, values): (Vec<&str>, Vec<Typed>) = offered.into_iter().unzip();
    let (event, mut values) = (&handler.events[0].text, values.into_iter());
    let help = match names.is_empty() {
        true => "It takes none. Take out the round brackets.".to_owned(),
        false => format!("Its names are, in order: {event}({})", names.join(", ")),
    };
    if let Some(extra) = handler.names.get(names.len()) {
        let message = format!("This is one name more than `{event}` takes.");
        typer.report.error(Code::WrongArguments, extra.name.span, message, &help);
    }
    for (place, param) in handler.names.iter().enumerate() {
        let (name, mut value) = (&param.name, values.next().unwrap_or(Typed::UNKNOWN));
        let is_offered = names.contains(&&*name.key);
        let implied = typer.env().kind_named(&name.key).map(Type::Thing).filter(|_| is_offered);
        let written = param.ty.as_ref().map(|ty| typer.cx.env.resolve_type(ty));
        if let Some(ty) = written.or(implied).filter(|ty| !value.ty.fits(ty)) {
            let (comes, wanted) = (typer.describe(&value.ty), typer.describe(&ty));
            let message = format!("What comes in this place is {comes}, and not {wanted}.");
            typer.report.error(Code::WrongArguments, name.span, message, &help);
            value.ty = Type::Unknown;
        } else if let Some(usual) = names.get(place).filter(|usual| **usual != name.key) {
            check_name(typer, name, usual, &value.ty, is_offered.then_some(&help));
        }
        typer.named_alias(name, value);
    }
    typer.scope.returns = Some(Type::Nothing);
    let (when, body) = (typer.when(handler.when.as_ref()), typer.block(&handler.body));
    Ir::when(when, typer.noted(body))
}

/// A handler's names are only names, but people take them to say which thing is meant. `order` is given if
/// the name is the usual one of another place.
fn check_name(typer: &Typer, name: &Name, usual: &str, ty: &Type, order: Option<&str>) {
    let (env, written) = (typer.env(), typer.source(name.span));
    if let Some(order) = order {
        let message = format!("What comes in this place is the `{usual}`, and not the `{written}`.");
        typer.report.lint(name.span, message, order);
    } else if ty.kinds().iter().chain(&env.sorts(ty.kinds())).any(|&kind| env.has(kind, &name.key)) {
        let message = format!("This only gives the {usual} a name, so the handler runs for every {usual}.");
        let help = format!(
            "To pick some out, write `{usual}` here, and after the brackets: when {usual} is {written}"
        );
        typer.report.lint(name.span, message, help);
    }
}
