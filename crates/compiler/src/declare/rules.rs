//! The signatures of events and rules, and the replacements that stack on each rule.

use sabretache_model::{Event, Rule, Type};
use sabretache_source::{Code, Span};
use sabretache_syntax::ast::{self, Declaration, ExprKind, Handler, Item, ItemKind, Mode, Name, RuleBody};

use crate::env::{Environment, Parameter};
use crate::items::{declaration_of, key_names, key_values, text_of};
use crate::plan::Plan;
use crate::report::Reporter;

pub(crate) struct EventSource<'a> {
    pub layer: usize,
    pub params: Vec<Parameter<'a>>,
    /// Whether its handlers may `cancel`.
    pub can_cancel: bool,
}

pub(crate) struct RuleSource<'a> {
    pub params: Vec<Parameter<'a>>,
    /// The declaration, then each replacement.
    pub versions: Vec<RuleVersion<'a>>,
    /// Whether what it gives is left to be worked out from its body.
    pub is_inferred: bool,
    pub is_uninterrupted: bool,
    /// The event and the handler, if it is declared by `on … as`.
    pub handles: Option<(usize, &'a Handler)>,
}

pub(crate) struct RuleVersion<'a> {
    /// None for a `drop`, and for a handler.
    pub rule: Option<&'a ast::Rule>,
    pub name: &'a Name,
    pub layer: usize,
}

pub(super) fn declare_events<'a>(
    env: &mut Environment,
    plan: &Plan<'a>,
    report: &Reporter,
) -> Vec<EventSource<'a>> {
    let mut events = Vec::new();
    for (item, layer) in plan.items() {
        let ItemKind::Event { name, params, body } = &item.kind else { continue };
        if let Some(first) = env.events.get(&name.key).iter().find(|it| plan.share_names(it.layer, layer)) {
            report.duplicate("event", &name.text, name.span, first.span);
            continue;
        }
        let (params, text, span) = (env.parameters(params), described(plan, body, item.span), name.span);
        env.events.bind(&name.key, events.len(), layer, span);
        let event =
            Event { name: name.text.clone(), params: signature(&params), text, span, handlers: vec![] };
        env.program.events.push(event);
        let can_cancel = key_values(body, "can cancel").flatten().any(|it| it.kind == ExprKind::Bool(true));
        events.push(EventSource { layer, params, can_cancel });
    }
    events
}

pub(super) fn declare_rules<'a>(
    env: &mut Environment,
    plan: &Plan<'a>,
    report: &Reporter,
    events: &[EventSource<'a>],
) -> Vec<RuleSource<'a>> {
    let declare = |(item, layer): (&'a Item, usize)| match &item.kind {
        ItemKind::Handler(handler) => declare_handler(env, plan, report, events, (item, layer), handler),
        _ => declare_rule(env, plan, report, item, layer),
    };
    let mut rules: Vec<RuleSource> = plan.items().filter_map(declare).collect();
    for (item, layer) in plan.items() {
        let (name, rule) = match (&item.kind, declaration_of(item, "rule")) {
            (ItemKind::Rule(rule), _) if rule.replace => (&rule.name, Some(rule)),
            (_, Some(Declaration { name: Some(name), mode: Mode::Drop, .. })) => (name, None),
            (_, Some(Declaration { name: Some(_), .. })) => {
                let help = "Write `replace rule`, and call the old one as previous(…).";
                report.error(Code::Misplaced, item.span, "A rule cannot be amended.", help);
                continue;
            }
            _ => continue,
        };
        if let Some(replaced) = env.expect_rule(layer, name) {
            rules[replaced].versions.push(RuleVersion { rule, name, layer });
            env.program.rules[replaced].versions.push(plan.version(item.span, layer));
        }
    }
    for (item, layer) in plan.items() {
        if let Some(Declaration { name: Some(name), .. }) = declaration_of(item, "uninterrupted")
            && let Some(rule) = env.expect_rule(layer, name)
        {
            rules[rule].is_uninterrupted = true;
        }
        if let Some(declaration @ Declaration { name: Some(name), .. }) = declaration_of(item, "remembered")
            && env.is_remembering(declaration)
            && let Some(rule) = env.expect_rule(layer, name)
        {
            env.program.rules[rule].is_remembered = true;
        }
    }
    rules
}

fn declare_rule<'a>(
    env: &mut Environment,
    plan: &Plan,
    report: &Reporter,
    item: &'a Item,
    layer: usize,
) -> Option<RuleSource<'a>> {
    let ItemKind::Rule(rule @ ast::Rule { replace: false, name, .. }) = &item.kind else { return None };
    if !is_free(env, plan, report, name, layer) {
        return None;
    }
    if name.quoted && matches!(&*rule.body, RuleBody::Block(block) if block.statements.is_empty()) {
        let help = "A house rule in words alone is a variant, which is printed once it is switched on: variant \"Name\" { text: \"…\" }";
        report.lint(name.span, "This rule has no steps, so it does nothing.", help);
    }
    let params = env.parameters(&rule.params);
    let written = rule.gives.as_ref().map(|ty| env.resolve_type(ty));
    let gives = written.or(rule.body.gives_nothing.then_some(Type::Nothing));
    for called in key_names(&rule.about, "aliases").chain([name]) {
        env.rules.bind(&called.key, env.program.rules.len(), layer, name.span);
    }
    env.program.rules.push(Rule {
        is_remembered: false,
        name: name.text.clone(),
        params: signature(&params),
        gives: gives.clone().unwrap_or(Type::Unknown),
        text: described(plan, &rule.about, item.span),
        span: name.span,
        function: Default::default(),
        functions: Vec::new(),
        versions: vec![plan.version(item.span, layer)],
    });
    let versions = vec![RuleVersion { rule: Some(rule), name, layer }];
    Some(RuleSource {
        params,
        versions,
        is_inferred: gives.is_none(),
        is_uninterrupted: false,
        handles: None,
    })
}

/// A handler with a name is also a rule, which takes what the handler names.
fn declare_handler<'a>(
    env: &mut Environment,
    plan: &Plan,
    report: &Reporter,
    events: &[EventSource<'a>],
    (item, layer): (&Item, usize),
    handler: &'a Handler,
) -> Option<RuleSource<'a>> {
    let name = handler.called.as_ref().filter(|_| !handler.before)?;
    let Some(event) = env.resolve(&env.events, layer, &handler.events[0]) else {
        report.absences.borrow_mut().broken.insert(name.key.clone());
        return None;
    };
    if !is_free(env, plan, report, name, layer) {
        return None;
    }
    let params: Vec<Parameter> = std::iter::zip(&handler.names, &events[event].params)
        .map(|(own, its)| Parameter { name: own.name.clone(), ty: its.ty.clone(), default: None })
        .collect();
    env.rules.bind(&name.key, env.program.rules.len(), layer, name.span);
    env.program.rules.push(Rule {
        is_remembered: false,
        name: name.text.clone(),
        params: signature(&params),
        gives: Type::Nothing,
        text: described(plan, &[], item.span),
        span: name.span,
        function: Default::default(),
        functions: Vec::new(),
        versions: vec![plan.version(item.span, layer)],
    });
    let (versions, handles) = (vec![RuleVersion { rule: None, name, layer }], Some((event, handler)));
    Some(RuleSource { params, versions, is_inferred: false, is_uninterrupted: false, handles })
}

/// Whether a layer may give a rule this name. One that hides a bundled rule may, with a warning.
fn is_free(env: &Environment, plan: &Plan, report: &Reporter, name: &Name, layer: usize) -> bool {
    for other in env.rules.get(&name.key) {
        let its = &plan.layers[other.layer];
        if plan.share_names(layer, other.layer) {
            report.duplicate("rule", &name.text, name.span, other.span);
            return false;
        } else if !plan.layers[layer].bundled && its.bundled && its.variant.is_none() {
            let help = "The game goes on using its own. To change the game, write: replace rule";
            report.hides("rule", &name.text, name.span, &format!("{help} {}", name.text));
        }
    }
    true
}

fn signature(params: &[Parameter]) -> Vec<(String, Type)> {
    params.iter().map(|param| (param.name.text.clone(), param.ty.clone())).collect()
}

/// A declaration's `text` or, if it has none, the comment on the lines just above it.
pub(crate) fn described(plan: &Plan, about: &[Item], span: Span) -> String {
    const LONGEST_COMMENT: usize = 4_000;
    // A question explains nothing.
    if plan.project.probe.is_some() {
        return String::new();
    }
    let before = plan.source(Span { start: 0, end: span.start, ..span });
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(LONGEST_COMMENT))..];
    let lines = before.rsplit('\n').skip(1).map_while(|line| line.trim_start().strip_prefix('#'));
    let mut comment: Vec<&str> = lines.take(20).map(str::trim).collect();
    comment.reverse();
    Some(text_of(about)).filter(|text| !text.is_empty()).unwrap_or(comment.join(" "))
}
