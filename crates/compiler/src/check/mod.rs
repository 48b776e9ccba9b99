//! The fourth phase: types all rule code and the value of every key, and turns them into [`Ir`](crate::ir::Ir).
//! Events, adjustments, `forbid`s and tables become ordinary functions, so the machine knows nothing of them.
//!
//! Each module here deals with one sort of declaration, and hands the code in it to a [`typer::Typer`].

mod actions;
mod adjustments;
mod aftermath;
mod allows;
mod context;
mod decks;
mod entries;
mod events;
mod fields;
mod forces;
mod holders;
mod keys;
mod making;
mod mentions;
mod options;
mod partial;
mod periods;
mod placing;
mod quick;
mod rules;
mod tables;
mod typer;

use sabretache_model::Program;
use sabretache_source::{Code, Diagnostic};

use crate::declare::Definitions;
use crate::env::Environment;
use crate::ir::Body;
use crate::plan::Plan;
use crate::report::Reporter;
use context::Context;

pub(crate) use making::kinds_made;
pub(crate) use partial::loses_purity;
pub use typer::FORMS;

/// A program that lacks only its bytecode.
pub(crate) struct Checked {
    pub program: Program,
    /// For each function.
    pub bodies: Vec<Body>,
    /// For each field, whether it is a formula that may have effects.
    pub acts: Vec<bool>,
    /// Whether it is [partial].
    pub is_partial: bool,
}

/// Fails, with what it has of the program, if `base` lacks something.
pub(crate) fn check<'a>(
    env: Environment<'a>,
    source: &'a Definitions<'a>,
    plan: &'a Plan<'a>,
    report: &'a Reporter<'a>,
) -> Result<Checked, Box<Program>> {
    let mut cx = Context::new(env, source, plan, report);
    if check_all(&mut cx).is_none() {
        let message = "The supplement `base` lacks something that the engine relies on.";
        let help = "If this is a bundle, build it again from its source.";
        report.add(Diagnostic::error(Code::DamagedBase, message).help(help));
        return Err(cx.env.program.into());
    }
    let acts = cx.fields.iter().map(|field| field.acts).collect();
    Ok(Checked { program: cx.env.program, bodies: cx.bodies, acts, is_partial: cx.is_partial })
}

fn check_all(cx: &mut Context) -> Option<()> {
    periods::wrap_rules(cx);
    fields::declare(cx);
    cx.env.program.known = entries::find_known(&cx.env)?;
    cx.env.program.hiding = sabretache_model::Hiding::of(&cx.env.program);

    // Options come first, since other code takes one that is known as a constant.
    let mut startup = entries::Startup::default();
    options::check(cx, &mut startup);
    actions::check_targets(cx);
    keys::check(cx, &mut startup);
    forces::fill_in(&mut cx.env, &cx.source.things);

    // These read the keys.
    decks::check(cx);
    tables::check(cx);
    rules::check(cx);
    let clauses = holders::clauses(cx);
    events::check(cx, &clauses);
    actions::check(cx, &clauses);
    allows::check(cx);
    holders::check_effects(cx);
    adjustments::check(cx);
    entries::check(cx, startup)?;
    quick::check(cx);
    if cx.is_partial {
        partial::check_wanted(cx);
    }
    mentions::resolve(&cx.env.program, &mut cx.bodies);
    decks::resolve_pile_reads(&cx.env.program, &mut cx.bodies);
    Some(())
}

#[cfg(test)]
mod tests {
    use sabretache_model::{Type, Value};

    use crate::testing::checked;

    #[test]
    fn types_are_inferred_in_any_order_and_constants_are_folded() {
        let errors = checked("rule far = near * 3\nrule near = 2 cm", |checked, _| {
            assert_eq!(checked.program.find_rule("far").unwrap().gives, Type::Length);
            assert_eq!(checked.bodies[checked.rule("far")].ir.value(), Some(&Value::Length(60_000)));
        });
        assert!(errors.is_empty());
    }

    #[test]
    fn an_error_brings_no_others() {
        assert_eq!(checked("rule a = 1 + yes\nrule b = a * 2\nrule c: die = b", |_, _| {}), ["wrong-type"]);
    }
}
