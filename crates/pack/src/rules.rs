//! The variants and house rules in force.

use sabretache_model::{Key, KindId, Origin, Thing, Version};
use sabretache_print::{Entry, Rule};
use sabretache_rosters::Scene;
use sabretache_source::{Code, Diagnostic, Span, capitalised, grouped, heading, joined, one_line};

use crate::titles::titled;

/// There is a warning for each that has to be shown as source.
pub(crate) fn rules(scene: &Scene, warnings: &mut Vec<Diagnostic>) -> Vec<Rule> {
    let program = scene.program();
    let variants = program.switches.iter().map(|switch| {
        let values = switch.options.iter().map(|&it| (program.field(it), scene.set_up.slot(it, Thing::GAME)));
        let options = values.map(|(field, value)| Entry::new(field.heading(), program.show(value)));
        Rule { options: options.collect(), ..rule(scene, switch.variant) }
    });
    let supplements = program.things(KindId::SUPPLEMENT).filter(|&it| !scene.is_bundled(it));
    let supplements =
        supplements.map(|it| Rule { name: titled(&program.name(it).replace('-', " ")), ..rule(scene, it) });
    variants.chain(supplements).chain(house_rules(scene, warnings)).collect()
}

fn rule(scene: &Scene, of: Thing) -> Rule {
    let name = scene.program().name(of).to_owned();
    Rule { name, text: scene.text(of, Key::Text), credit: crate::credit(scene, of), ..Rule::default() }
}

/// What the scenario and the files loaded on top of it change outside any variant, each in its author's
/// words if it has a `text` or a comment, and otherwise as it is written.
fn house_rules(scene: &Scene, warnings: &mut Vec<Diagnostic>) -> Vec<Rule> {
    let is_own = |version: &Version| matches!(version.origin, Origin::Scenario | Origin::With(_));
    let entries = changes(scene, &is_own).into_iter().map(|(version, label, words)| {
        warnings.extend(words.is_empty().then(|| without_words(scene, version)));
        let source = || one_line(&scene.program().sources.excerpt(version.span));
        (&version.origin, Entry::new(label, if words.is_empty() { source() } else { words }))
    });
    let rule = |(origin, options): (&Origin, Vec<Entry>)| Rule {
        name: capitalised(&joined(["rules of", &origin.to_string()], " ")),
        options,
        ..Rule::default()
    };
    grouped(entries).into_iter().map(rule).collect()
}

pub(crate) fn without_words(scene: &Scene, rule: &Version) -> Diagnostic {
    let line = scene.program().sources.text(rule.span).lines().next().unwrap_or_default().trim_end();
    Diagnostic::warning(Code::RuleWithoutWords, "This rule has no words, so players will see its source.")
        .at(Span { end: rule.span.start + line.len() as u32, ..rule.span })
        .help("Say what it does in a comment on the line above, which starts with #.")
}

/// Each replacement, condition and handler that is somebody's own, with any name and any words that it has.
pub(crate) fn changes<'a>(
    scene: &'a Scene,
    is_own: &dyn Fn(&Version) -> bool,
) -> Vec<(&'a Version, String, String)> {
    let program = scene.program();
    let change = |version: &'a Version, label: &str, text: &str| {
        (version, heading(label), one_line(&program.sources.described(version.span, text)))
    };
    let mut changes = Vec::new();
    for rule in &program.rules {
        let replaced = rule.versions[1..].iter().filter(|it| is_own(it));
        changes.extend(replaced.map(|it| change(it, &rule.name, "")));
    }
    for condition in program.things(KindId::CONDITION) {
        let own = program.declared(condition).versions.iter().rfind(|it| is_own(it));
        changes.extend(own.map(|it| change(it, program.name(condition), &scene.text(condition, Key::Text))));
    }
    let holder_of = scene.holders();
    let handlers = program
        .events
        .iter()
        .flat_map(|event| &event.handlers)
        .chain(program.befores.iter().map(|it| &it.version));
    let label = |handler| program.rule_of_handler(handler).map_or("", |rule| &rule.name);
    let handlers = handlers.filter(|it| is_own(it) && holder_of(it.span).is_none());
    changes.extend(handlers.map(|handler| change(handler, label(handler), "")));
    changes.sort_by_key(|(version, ..)| version.span);
    changes
}
