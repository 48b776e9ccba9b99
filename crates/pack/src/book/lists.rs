//! Army lists: what each gives an army, its limits, and what its troops cost.

use sabretache_model::{Key, KindId, Thing, Value};
use sabretache_print::Prose;
use sabretache_print::book::Node;
use sabretache_source::{heading, joined};

use super::section::{Section, note, paragraphs, unkeyed};
use super::{Subject, troops};
use crate::kinds::stored;

pub(super) fn chapter(subject: &Subject) -> Section {
    let lists = subject.things(KindId::ARMY_LIST);
    let given = lists.iter().flat_map(|&list| keys(subject, list)).filter(|(_, value)| !value.is_empty());
    let headings = Vec::from_iter(given.map(|(heading, _)| heading));
    let meanings = troops::key(subject, KindId::ARMY_LIST, &headings).filter(|_| subject.is_whole);
    let parts = lists.into_iter().map(|it| list(subject, it)).collect();
    Section { parts, ..Section::new("Army Lists", meanings) }
}

fn keys(subject: &Subject, list: Thing) -> Vec<(String, String)> {
    let (scene, program) = (subject.scene, subject.scene.program());
    let keys = stored(program, list.kind).filter(|&id| subject.is_a_fact(program.field(id)));
    keys.map(|id| (program.field(id).heading(), scene.show(subject.declared(id, list)))).collect()
}

fn list(subject: &Subject, list: Thing) -> Section {
    let (scene, program) = (subject.scene, subject.scene.program());
    let mut body = paragraphs(&subject.own_words(list, Key::Text));
    body.extend(facts(keys(subject, list), RUN_ON).map(Node::Note));
    let limits = scene.things(list, Key::Limits).into_iter().map(|it| limit(subject, it));
    body.extend(unkeyed(
        [if subject.prices.is_empty() { "Troops" } else { "Troops, and the points of each" }, "Allowed"],
        limits.collect(),
    ));
    let demands = program.requirements.iter().filter(|(of, _)| *of == list);
    let demands: Vec<_> = demands.map(|(_, words)| vec![Node::Paragraph(Prose::emphasised(words))]).collect();
    body.extend((!demands.is_empty()).then_some(Node::List(None, demands)));
    body.extend(note(&scene.text(list, Key::Source)));
    Section::new(subject.name(list), body)
}

/// What stands between facts that share a paragraph.
pub(super) const RUN_ON: &str = "; ";

/// Labelled values, with a separator between them.
pub(super) fn facts(facts: impl IntoIterator<Item = (String, String)>, separator: &str) -> Option<Prose> {
    let given = facts.into_iter().filter(|(_, value)| !value.is_empty());
    let lines = given
        .map(|(label, value)| Prose::strong(format!("{label}:")).and("\u{a0}", Prose::emphasised(&value)));
    lines.reduce(|all, next| all.and(separator, next))
}

fn limit(subject: &Subject, limit: Thing) -> Vec<Prose> {
    let (scene, program) = (subject.scene, subject.scene.program());
    let of = scene.things(limit, Key::Of).pop();
    let counts = |troop: &Thing| {
        of.is_some_and(|of| program.descends(*troop, of) || scene.things(*troop, Key::Tags).contains(&of))
    };
    let troops: Vec<Thing> = subject.things(KindId::TROOP).into_iter().filter(counts).collect();
    let priced = |&troop: &Thing| {
        let name = if troops.len() == 1 && Some(troop) == of { "" } else { subject.name(troop) };
        joined([name, subject.prices.get(&troop).map_or("", |price| price)], "\u{a0}")
    };
    let is_nought = |end: &Value| end.ratio().is_ok_and(|(top, _)| top == 0);
    let range = |key, show: &dyn Fn(&Value) -> String, of: &str| match scene.get(limit, key) {
        Value::Range(ends) if is_nought(&ends[1]) => "None".to_owned(),
        Value::Range(ends) => {
            let of = if of == "units" && ends[1] == Value::Whole(1) { "unit" } else { of };
            match &ends[0] {
                least if *least == ends[1] => format!("{} {of}", show(least)),
                least if is_nought(least) => format!("Up to {} {of}", show(&ends[1])),
                least => format!("{} to {} {of}", show(least), show(&ends[1])),
            }
        }
        _ => String::new(),
    };
    let share = |share: &Value| match share.ratio() {
        Ok((top, bottom)) if 1000 % bottom == 0 => format!("{}%", (1000 * top / bottom) as f64 / 10.0),
        _ => scene.show(share),
    };
    let allowed = [
        range(Key::Units, &|count| scene.show(count), "units"),
        range(Key::Share, &share, "of units"),
        range(Key::PointsShare, &share, "of points"),
    ];
    let (name, prices) = (of.map_or("", |of| subject.name(of)), joined(troops.iter().map(priced), ", "));
    let what = Prose::strong(heading(name)).and(": ", Prose::plain(prices));
    vec![what, Prose::plain(joined(allowed, "\n").replace(' ', "\u{a0}"))]
}
