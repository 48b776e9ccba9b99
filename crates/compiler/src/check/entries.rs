//! The functions that are called from outside: the stages of a game, tests and questions.

use sabretache_model::{Builtin, Entries, FieldId, KindId, Known, Query, Test, Thing, Type};
use sabretache_source::{Code, Span};
use sabretache_syntax::ast::{Declaration, Item, ItemKind};

use super::Context;
use super::typer::Typer;
use crate::env::Environment;
use crate::flow::has_broken_steps;
use crate::ir::{Ir, Node};
use crate::items::{declaration_of, is_broken, is_requirement, key_values};

const NOTE: i64 = 0;
const ERROR: i64 = 2;

/// The steps that give keys and options the values that are not constants.
#[derive(Default)]
pub(super) struct Startup {
    pub before_muster: Vec<Ir>,
    pub after_muster: Vec<Ir>,
}

impl Startup {
    /// Gives a slot its starting value: now if that is a constant, and otherwise before the muster.
    pub fn start(&mut self, env: &mut Environment, field: FieldId, of: Thing, value: Ir, span: Span) {
        match value.node {
            // An earlier key has filled it in, as `cards { -1 "…" }` does `cards_removed`.
            _ if env.program.field(field).built_in && !env.slot(field, of).is_none() => {}
            Node::Const(value) => *env.slot(field, of) = value,
            _ => self.before_muster.push(Ir::set(field, Ir::of(of), value, span)),
        }
    }
}

pub(super) fn find_known(env: &Environment) -> Option<Known> {
    let base = |kind, key| env.base_field(kind, key).map(|field| env.program.field(field).base);
    Some(Known {
        at: base(KindId::UNIT, "at")?,
        facing: base(KindId::UNIT, "facing")?,
        width: base(KindId::UNIT, "width")?,
        depth: base(KindId::UNIT, "depth")?,
        on_table: base(KindId::UNIT, "on table")?,
        leader_at: base(KindId::LEADER, "at")?,
        unseen_card: env.first_named(&[KindId::CARD], "unseen card")?.index,
    })
}

pub(super) fn check(cx: &mut Context, Startup { before_muster, mut after_muster }: Startup) -> Option<()> {
    let plan = cx.plan;
    // Each `require` and `advise` is tested once options have their values.
    for (item, layer) in plan.items().filter(|(item, _)| is_requirement(item)) {
        let variant = Ir::of(plan.layers[layer].variant.as_ref().map(|variant| variant.thing));
        let function = cx.function("require", layer, |typer| requirement(typer, item, variant));
        after_muster.push(Ir::call(function, [], Span::default()));
    }
    cx.env.program.things(KindId::ARMY_LIST).for_each(|list| check_list(cx, list));
    after_muster.push(Ir::call(cx.env.base_rule("check scenario")?, [], Span::default()));
    cx.env.program.entries = Entries {
        declarations: cx.function("declarations", 0, |_| Ir::seq(before_muster)),
        muster: cx.env.base_rule("muster everybody")?,
        options: cx.function("options", 0, |_| Ir::seq(after_muster)),
        setup: cx.env.base_rule("set up")?,
        before_turn: cx.env.base_rule("before turn")?,
        turn: cx.env.base_rule("turn")?,
        finish: cx.env.base_rule("finish game")?,
    };
    plan.target.tests.iter().for_each(|test| check_test(cx, test.declaration));
    for query in &plan.project.queries {
        let mut ty = Type::Unknown;
        let function = cx.function("question", plan.outermost(), |typer| {
            let typed = typer.value(query, &Type::Anything);
            ty = typed.ty;
            typed.ir
        });
        cx.env.program.queries.push(Query { function, ty });
    }
    Some(())
}

fn check_test(cx: &mut Context, test: &Declaration) {
    let Some(name) = cx.report.name_of(test).filter(|_| !is_broken(&test.body)) else { return };
    cx.env.check_keys(&test.body, "A test", "scenario text source");
    let blocks =
        test.body.iter().filter_map(|it| if let ItemKind::Do(block) = &it.kind { Some(block) } else { None });
    let blocks: Vec<_> = blocks.collect();
    if blocks.is_empty() {
        let help = "Give it a block: do { expect … }";
        cx.report.error(Code::MissingKey, name.span, "This test does nothing.", help);
    }
    let (mut is_idle, errors) = (!blocks.is_empty() && !cx.expects_elsewhere, cx.report.count());
    let function = cx.function(&name.text, cx.plan.outermost(), |typer| {
        typer.scope.in_test = true;
        let steps = Ir::seq(blocks.iter().map(|block| typer.block(block)));
        is_idle &= !typer.scope.has_expect && !blocks.into_iter().any(|block| has_broken_steps(block));
        steps
    });
    if is_idle && cx.report.count() == errors {
        let message = "This test expects nothing, so it passes whatever the rules do.";
        let help = "End its `do` with what should then be so, as in: expect \"Red\".chips == 18";
        cx.report.warn(Code::NoExpect, name.span, message, help);
    }
    cx.env.program.tests.push(Test { name: name.text.clone(), span: name.span, function });
}

fn check_list(cx: &mut Context, list: Thing) {
    let items = cx.source.things[list].items().filter(|(item, _)| is_requirement(item));
    let words =
        cx.source.things[list].items().filter_map(|(item, _)| declaration_of(item, "require")?.name.as_ref());
    cx.env.program.requirements.extend(words.map(|words| (list, words.text.clone())));
    let function = cx.function("requirements", 0, |typer| {
        typer.param("list", Type::Thing(KindId::ARMY_LIST));
        let army = typer.param("army", Type::SEAT);
        Ir::seq(
            items.map(|(item, layer)| typer.within(layer, |typer| requirement(typer, item, army.clone()))),
        )
    });
    cx.install(list, "requirements", function);
}

/// A `require` or an `advise`, which complains `at` a variant or an army.
fn requirement(typer: &mut Typer, item: &Item, at: Ir) -> Ir {
    let complain = |severity: i64, code: Code, message: Ir, help: Ir| {
        let args = [Ir::of(severity), Ir::text(code.as_str()), message, help, at, Ir::NONE];
        Ir::builtin(Builtin::Complain, args, item.span)
    };
    let (report, errors) = (typer.report, typer.report.count());
    match &item.kind {
        ItemKind::Advise { text, when } => {
            let (message, when) = (typer.expect(text, &Type::Text), typer.when(when.as_ref()));
            let help = Ir::text("This is only advice: the game can be played as it is.");
            Ir::when(when, complain(NOTE, Code::Advice, message, help))
        }
        ItemKind::Declaration(it @ Declaration { body, .. }) if let Some(why) = report.name_of(it) => {
            typer.env().check_keys(body, "A `require`", "that help text source");
            let value = |key| key_values(body, key).last().and_then(|values| values.first());
            let Some(that) = value("that") else {
                if !is_broken(body) && report.count() == errors {
                    let message = "This does not say what is required.";
                    report.error(Code::MissingKey, why.span, message, "Add a condition: { that: … }");
                }
                return Ir::NONE;
            };
            let help = match value("help") {
                Some(help) => typer.expect(help, &Type::Text),
                None => Ir::text(format!("This must be so: {}", typer.source(that.span))),
            };
            let fails = typer.when(Some(that)).negated();
            Ir::when(fails, complain(ERROR, Code::Requirement, Ir::text(&why.text), help))
        }
        _ => Ir::NONE,
    }
}
