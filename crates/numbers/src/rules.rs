//! The rules that are no more than a number.

use sabretache_model::{Origin, Program, Rule, Version};
use sabretache_source::{FileId, heading, one_line};
use sabretache_syntax::ast::{self, Expr, ExprKind, Item, ItemKind, RuleBody};

use crate::keys::constant;
use crate::{Entry, Number, is_figure};

/// The key of a rule's one number.
pub const VALUE: &str = "Value";

pub(crate) fn rules(program: &Program) -> Vec<Entry> {
    program
        .rules
        .iter()
        .filter(|rule| is_figure(&rule.gives))
        .filter_map(|rule| entry(program, rule))
        .collect()
}

fn entry(program: &Program, rule: &Rule) -> Option<Entry> {
    let value = constant(program.gists.get(rule.function.0 as usize)?)?;
    let (first, last) = (rule.versions.first()?, rule.versions.last()?);
    let is_number = matches!(&*written(program, last)?.body, RuleBody::Formula(it) if is_literal(it));
    let is_withheld = written(program, first)?.about.iter().any(|item| {
        matches!(&item.kind, ItemKind::Key { key, values }
            if key.key == "in numbers" && values[0].kind == ExprKind::Bool(false))
    });
    if !is_number || is_withheld || !matches!(last.origin, Origin::Supplement(_)) {
        return None;
    }
    let supplement = last.origin.to_string();
    let number = Number::new(VALUE, rule.gives.clone(), Some(value), vec![supplement.clone()]);
    let entry =
        Entry { name: heading(&rule.name), supplement, about: one_line(&rule.text), ..Entry::default() };
    Some(entry.with([number]))
}

fn written(program: &Program, version: &Version) -> Option<ast::Rule> {
    match sabretache_syntax::parse(program.sources.text(version.span), FileId::default()).0.items.pop()? {
        Item { kind: ItemKind::Rule(rule), .. } => Some(rule),
        _ => None,
    }
}

/// A rule that is worked out from others may be a constant too, and should go on following them.
fn is_literal(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Whole(_) | ExprKind::Fraction(..) | ExprKind::Length(..) | ExprKind::Die { .. } => true,
        ExprKind::Name(name) => name.quoted || matches!(&*name.key, "i" | "ii" | "iii" | "iv" | "v"),
        ExprKind::Unary(_, inner) => is_literal(inner),
        ExprKind::Binary(_, left, right) => is_literal(left) && is_literal(right),
        ExprKind::List(items) => items.iter().all(is_literal),
        _ => false,
    }
}
