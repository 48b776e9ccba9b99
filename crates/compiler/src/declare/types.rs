//! Kinds, sets of words and records.

use foldhash::HashMap;
use sabretache_model::{Origin, RecordType, Type};
use sabretache_source::{Code, Span};
use sabretache_syntax::ast::{Declaration, ExprKind, ItemKind, Param};

use crate::env::Environment;
use crate::items::{key_values, text_of};
use crate::plan::Plan;
use crate::report::Reporter;

/// `kind weapon` and `words weather = …`
pub(super) fn declare_kinds(env: &mut Environment, plan: &Plan, report: &Reporter) {
    let mut declared: HashMap<&str, (Span, bool)> = HashMap::default();
    for (item, layer) in plan.items() {
        let (name, words, about) = match &item.kind {
            ItemKind::Words { name, words } => (name, Some(words), &[][..]),
            ItemKind::Declaration(Declaration { kind, name: Some(name), body, .. }) if kind.key == "kind" => {
                (name, None, &body[..])
            }
            _ => continue,
        };
        let bundled = plan.layers[layer].bundled;
        if !bundled {
            env.give_up_kind(&name.key);
        }
        let kind = match (declared.insert(&name.key, (name.span, bundled)), env.kind_named(&name.key), words)
        {
            (Some((first, _)), ..) if first == name.span => continue,
            (Some((first, was_bundled)), ..) if was_bundled == bundled => {
                report.duplicate("kind or set of words", &name.text, name.span, first);
                continue;
            }
            (_, Some(_), _) if !bundled => {
                let message = format!("There is already a kind of thing called `{}`.", name.text);
                report.error(Code::DuplicateName, name.span, message, "Give yours another name.");
                continue;
            }
            (_, Some(built_in), _) => built_in,
            _ if !env.has_room(name.span) => return,
            (.., Some(words)) => env.add_words(&name.key, words),
            (.., None) => env.add_kind(&name.key, false),
        };
        env.kind_mut(kind).text = text_of(about);
        let says =
            |key| bundled && key_values(about, key).flatten().any(|it| it.kind == ExprKind::Bool(true));
        env.kind_mut(kind).for_print = says("for print");
        env.effect_kinds.extend(says("effect").then_some(kind));
        env.hideable_kinds.extend((says("effect") || says("hideable")).then_some(kind));
    }
}

/// A record may hold only records that are declared before it, so that none can hold itself.
pub(super) fn declare_records(env: &mut Environment, plan: &Plan, report: &Reporter) {
    let mut declared: HashMap<&str, (Span, usize)> = HashMap::default();
    for (item, layer) in plan.items() {
        let ItemKind::Record { name, fields } = &item.kind else { continue };
        let can_hide = |its: usize| {
            let is_base = matches!(plan.origin(its), Origin::Supplement(name) if name == "base");
            plan.layers[its].bundled && !is_base && !plan.layers[layer].bundled
        };
        match declared.insert(&name.key, (name.span, layer)) {
            Some((first, _)) if first == name.span => continue,
            Some((_, its)) if can_hide(its) && env.has_room(name.span) => {
                report.hides("record", &name.text, name.span, "The game goes on using its own.");
            }
            Some((first, _)) => report.duplicate("record", &name.text, name.span, first),
            None if !env.has_room(name.span) => return,
            None => {}
        }
        env.give_up_kind(&name.key);
        let part = |part: &Param| {
            let ty = env.param_type(part);
            if *ty.innermost().0 == Type::Anything {
                let message = "A record's part cannot be `anything`.";
                report.error(Code::WrongType, part.name.span, message, "Say which type it is.");
            }
            (part.name.text.clone(), ty)
        };
        let parts = fields.iter().map(part).collect();
        env.records.insert(name.key.clone(), env.program.records.len() as u16);
        if plan.layers[layer].bundled {
            env.bundled_records.insert(name.key.clone(), env.program.records.len() as u16);
        }
        env.program.records.push(RecordType { name: name.text.clone(), parts });
    }
}
