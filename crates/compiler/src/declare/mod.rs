//! The third phase: works out which kinds, things, records, events and rules exist after every `from`,
//! `amend`, `replace` and `drop`. It looks at no rule code.

mod edits;
mod entity;
mod forces;
mod inheritance;
mod rules;
mod things;
mod types;

use sabretache_model::Program;

use crate::env::Environment;
use crate::plan::Plan;
use crate::report::Reporter;

pub(crate) use entity::{Entities, Entity, Piece};
pub(crate) use rules::{EventSource, RuleSource, RuleVersion, described};

/// The source that bears on each thing, event and rule, in the order of their numbers in the program.
pub(crate) struct Definitions<'a> {
    pub things: Entities<'a>,
    pub events: Vec<EventSource<'a>>,
    pub rules: Vec<RuleSource<'a>>,
}

/// Fails, with what it has of the program, if there are too many things to go on.
pub(crate) fn declare<'a>(
    plan: &'a Plan<'a>,
    report: &'a Reporter<'a>,
) -> Result<(Environment<'a>, Definitions<'a>), Box<Program>> {
    let mut env = Environment::new(plan, report);
    env.program.has_own_numbers = plan.layers.iter().any(|it| it.is_amendment && !it.items.is_empty());
    types::declare_kinds(&mut env, plan, report);
    let Some(things) = things::gather(&mut env, plan, report) else { return Err(env.program.into()) };
    types::declare_records(&mut env, plan, report);
    let events = rules::declare_events(&mut env, plan, report);
    let rules = rules::declare_rules(&mut env, plan, report, &events);
    Ok((env, Definitions { things, events, rules }))
}

#[cfg(test)]
mod tests {
    use sabretache_model::KindId;

    use crate::testing::planned;

    #[test]
    fn a_thing_has_its_parents_braces_then_its_own_then_its_amendments() {
        let source = "amend tag b { n: 3 }\ntag b from a { n: 2 }\ntag a { n: 1 }\ntag c\ndrop tag c";
        let errors = planned(source, |plan, report| {
            let (env, definitions) = super::declare(plan, report).unwrap();
            let heir = &definitions.things[env.first_named(&[KindId::TAG], "b").unwrap()];
            assert_eq!(Vec::from_iter(heir.key("n").map(|(it, _)| plan.source(it[0].span))), ["1", "2", "3"]);
            assert!(!env.has(KindId::TAG, "c"));
        });
        assert!(errors.is_empty(), "keys are for the next phase to check");
    }

    #[test]
    fn replacements_stack_and_bodies_are_not_looked_at() {
        let errors = planned("replace rule r = 2\nrule r = nonsense\nrule r = 3", |plan, report| {
            let (_, definitions) = super::declare(plan, report).unwrap();
            assert_eq!(definitions.rules.last().unwrap().versions.len(), 2);
        });
        assert_eq!(errors, ["duplicate-name"]);
    }
}
