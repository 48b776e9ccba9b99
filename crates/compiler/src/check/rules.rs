//! The bodies of rules. One whose type is not written is checked when another first needs to know it.

use sabretache_model::{FunctionId, Origin, Role, Type};
use sabretache_source::{Code, Diagnostic, Span};
use sabretache_syntax::ast::{Block, Name, Rule, RuleBody};

use super::typer::{Previous, Typer};
use super::{Context, events};
use crate::declare::RuleVersion;
use crate::flow::{can_run_out, has_broken_steps};
use crate::ir::Ir;

pub(super) struct RuleState {
    /// For the declaration, and then for each replacement.
    versions: Vec<(FunctionId, Progress)>,
    /// Whether the program has what it gives.
    is_typed: bool,
    /// What opens the period of play, if it is one, when a test does so by hand.
    pub opener: Option<FunctionId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Checking,
    Checked { calls_previous: bool },
}

impl RuleState {
    pub fn new(cx: &mut Context, rule: usize) -> RuleState {
        let source = &cx.source.rules[rule];
        let versions =
            Vec::from_iter(source.versions.iter().map(|it| (cx.reserve(&it.name.text), Progress::Waiting)));
        let role = match source.handles {
            _ if source.is_uninterrupted => Role::Uninterrupted,
            Some(_) => Role::Block,
            None => Role::Plain,
        };
        cx.env.program.rules[rule].function = cx.with_role(versions[versions.len() - 1].0, role);
        cx.env.program.rules[rule].functions = versions.iter().map(|&(function, _)| function).collect();
        RuleState { versions, is_typed: !source.is_inferred, opener: None }
    }
}

pub(super) fn check(cx: &mut Context) {
    for rule in 0..cx.rules.len() {
        for (at, version) in cx.source.rules[rule].versions.iter().enumerate() {
            cx.on_demand(cx.rules[rule].versions[at].0, version.layer, move |cx| check_version(cx, rule, at));
        }
        check_clashes(cx, rule);
    }
}

/// What a rule gives, which may mean checking it now.
pub(super) fn gives(cx: &mut Context, rule: usize, at: Span) -> Type {
    if !cx.rules[rule].is_typed {
        check_version(cx, rule, 0);
    }
    if !cx.rules[rule].is_typed {
        let name = &cx.env.program.rules[rule].name;
        let message = format!("`{name}` depends on itself, so there is no telling what it gives.");
        let help = format!("Say so where it is declared, after a colon: rule {name}(…): whole = …");
        cx.report.error(Code::MissingType, at, message, help);
    }
    cx.env.program.rules[rule].gives.clone()
}

/// Checks a rule that takes no parameters now, in case it is a constant.
pub(super) fn check_if_constant(cx: &mut Context, rule: usize) {
    let (source, last) = (&cx.source.rules[rule], cx.rules[rule].versions.len() - 1);
    let is_formula = |rule: &Rule| !rule.body.gives_nothing && matches!(*rule.body, RuleBody::Formula(_));
    if source.params.is_empty() && source.versions[last].rule.is_some_and(is_formula) && cx.depth < 200 {
        check_version(cx, rule, last);
    }
}

fn check_version(cx: &mut Context, rule: usize, at: usize) {
    let (function, Progress::Waiting) = cx.rules[rule].versions[at] else { return };
    cx.rules[rule].versions[at].1 = Progress::Checking;
    let (source, mut calls_previous) = (&cx.source.rules[rule], false);
    let version = &source.versions[at];
    let returns = (at > 0 || cx.rules[rule].is_typed).then(|| gives(cx, rule, version.name.span));
    cx.define(function, version.layer, |typer| {
        if let Some((event, handler)) = source.handles {
            if at == 0 {
                typer.unnamed_params(&source.params);
                return events::body(typer, event, handler);
            }
            typer.scope.can_cancel = typer.cx.source.events[event].can_cancel;
        }
        bind_params(typer, rule, at);
        typer.scope.returns = returns;
        if let Some(before) = at.checked_sub(1) {
            typer.scope.previous = Previous::Rule(rule, typer.cx.rules[rule].versions[before].0);
        }
        let body = match version.rule.map(|rule| &*rule.body) {
            Some(RuleBody::Block(block)) => check_block(typer, version.name, block),
            Some(RuleBody::Formula(value)) => typer.rule_value(value),
            None => Ir::NONE,
        };
        calls_previous = typer.scope.calls_previous;
        typer.cx.env.program.rules[rule].gives = typer.scope.returns.take().unwrap_or(Type::Nothing);
        if at == 0 { body } else { typer.noted(body) }
    });
    (cx.rules[rule].is_typed, cx.rules[rule].versions[at].1) = (true, Progress::Checked { calls_previous });
    for param in source.params.iter().filter(|_| at == 0) {
        cx.default_argument(param, version.layer);
    }
}

/// A rule's steps. One that ends without `return` gives none, which is no use as a number or a die.
fn check_block(typer: &mut Typer, name: &Name, block: &Block) -> Ir {
    let steps = typer.block(block);
    let ty = typer.scope.returns.as_ref().unwrap_or(&Type::Nothing);
    let is_needed =
        ty.is_numeric() || matches!(ty, Type::Length | Type::Die | Type::List(_) | Type::Record(_));
    if is_needed
        && can_run_out(block)
        && !has_broken_steps(block)
        && !typer.program().sources.is_bundled(name.span)
    {
        let message =
            format!("`{}` should give {}, but it can end without giving one.", name.text, typer.describe(ty));
        let help = "Make its last step `return` and the answer. In a `replace rule`, return previous() gives the old one.";
        typer.report.warn(Code::MissingReturn, name.span, message, help);
    }
    steps
}

/// A replacement may rename parameters, and leave out their types, all of them, or the last ones that have defaults.
fn bind_params(typer: &mut Typer, rule: usize, at: usize) {
    let source = &typer.cx.source.rules[rule];
    let (params, version) = (&source.params, &source.versions[at]);
    let written = version.rule.map_or(&[][..], |rule| &rule.params);
    let needed = params.iter().filter(|param| param.default.is_none()).count();
    let mut differs = !written.is_empty() && !(needed..=params.len()).contains(&written.len());
    for (place, param) in params.iter().enumerate() {
        let renamed = written.get(place);
        if let Some(ty) = renamed.and_then(|param| param.ty.as_ref()).filter(|_| at > 0) {
            differs |= !typer.cx.env.resolve_type(ty).fits(&param.ty);
        }
        typer.named_param(renamed.map_or(&param.name, |param| &param.name), param.ty.clone());
    }
    written.iter().skip(params.len()).for_each(|extra| typer.named_param(&extra.name, Type::Unknown));
    if differs {
        let (program, name) = (typer.program(), &source.versions[0].name.text);
        let list = Vec::from_iter(
            params.iter().map(|it| format!("{}: {}", it.name.text, program.type_name(&it.ty))),
        );
        let list = if list.is_empty() { String::new() } else { format!("({})", list.join(", ")) };
        let message =
            format!("This does not have the same parameters as the rule `{name}` that it replaces.");
        let help = format!("Write: replace rule {name}{list}");
        typer.report.error(Code::WrongArguments, version.name.span, message, help);
    }
}

/// A replacement that never calls `previous` must not wipe out somebody else's house rule.
fn check_clashes(cx: &Context, rule: usize) {
    let (layers, mut standing) = (&cx.plan.layers, Vec::new());
    for (version, (_, progress)) in
        cx.source.rules[rule].versions.iter().zip(&cx.rules[rule].versions).skip(1)
    {
        let is_house_rule = |other: &&RuleVersion| {
            let (own, its) = (&layers[version.layer], &layers[other.layer]);
            !matches!(its.origin, Origin::Supplement(_)) && !own.needs(its)
        };
        if *progress == (Progress::Checked { calls_previous: false })
            && let Some(earlier) = standing.drain(..).rfind(is_house_rule)
            && !matches!(version.rule.map(|it| &*it.body), Some(RuleBody::Block(it)) if has_broken_steps(it))
        {
            let name = &cx.env.program.rules[rule].name;
            let both = match [earlier, version].map(|version| layers[version.layer].origin.to_string()) {
                [first, second] if first == second => format!("`{name}` is replaced twice in {first}"),
                [first, second] => format!("Both {first} and {second} replace the rule `{name}`"),
            };
            let help =
                "Switch one of them off, or have the second build on the first by calling previous(…).";
            let error =
                Diagnostic::error(Code::Clash, format!("{both}, and the second would wipe out the first."))
                    .label(version.name.span, "this never calls `previous`")
                    .label(earlier.name.span, "so this would never be used");
            cx.report.add(error.help(help));
        }
        standing.push(version);
    }
}
