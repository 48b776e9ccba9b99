//! The tables that players look things up in, as they stand after every amendment.

use sabretache_model::{Gist, Key, KindId, Rule, Thing, Type, Value, Version};
use sabretache_print::LookupTable;
use sabretache_rosters::{Scene, is_chosen};
use sabretache_source::{heading, one_line};

use crate::effects::{adjustments, forbids, permissions};
use crate::faces::gist;
use crate::quick::arises;

/// Tells from the versions of a declaration whether a table is to list it.
pub(crate) type Wanted<'a> = &'a dyn Fn(&[Version]) -> bool;

/// A game has all that it plays. A supplement with no armies has just its own.
pub(crate) fn tables(scene: &Scene) -> Vec<LookupTable> {
    let program = scene.program();
    let wanted =
        |versions: &[Version]| !program.sides.is_empty() || versions.iter().any(|it| program.is_in_hand(it));
    let mut tables = adjustments(scene, &wanted);
    tables.extend([checks, actions, permissions, forbids, numbers].map(|table| table(scene, &wanted)));
    tables.extend(crate::kinds::tables(scene, &wanted));
    let own = program
        .things(KindId::TABLE)
        .filter(|&it| wanted(&program.declared(it).versions) && arises(scene, it));
    tables.extend(own.map(|table| declared(scene, table)));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

/// A game that comes with Sabretache must not be taken for its publisher's.
pub(crate) fn whose_numbers(scene: &Scene) -> &'static str {
    let program = scene.program();
    let bundled = program.things(KindId::SUPPLEMENT).filter(|&it| scene.is_bundled(it));
    match bundled.count() {
        0 | 1 => "",
        _ if program.has_own_numbers => {
            "Some of these numbers are your own. The rest are Sabretache's defaults."
        }
        _ => {
            "The default numbers are Sabretache's own. To use those of your book, amend them in the scenario."
        }
    }
}

/// What describes a thing to players. An author's own words are left as they are.
pub(crate) fn about(scene: &Scene, thing: Thing) -> String {
    let (program, text) = (scene.program(), scene.text(thing, Key::Text));
    if scene.written(thing, Key::Text).is_some_and(|span| program.sources.is_bundled(span)) {
        uncited(&text)
    } else {
        one_line(&text)
    }
}

/// A bundled text without the numbers of the rules that it cites, such as `(C3)`, which mean nothing at the table.
pub(crate) fn uncited(text: &str) -> String {
    let is_number = |it: &str| {
        it.len() > 1 && it.starts_with(char::is_uppercase) && it.chars().skip(1).all(|c| c.is_ascii_digit())
    };
    let text = one_line(text);
    let mut parts = text.split(" (");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |kept, part| match part.split_once(')') {
        Some((inside, rest)) if inside.split(", ").flat_map(|it| it.split(" to ")).all(is_number) => {
            kept + rest
        }
        _ => format!("{kept} ({part}"),
    })
}

/// Leaves out each column that has nothing in it.
pub(crate) fn table(name: &str, columns: &[String], rows: Vec<Vec<String>>) -> LookupTable {
    let is_used: Vec<bool> =
        (0..columns.len()).map(|at| rows.iter().any(|row| !row[at].is_empty())).collect();
    let used = |row: &[String]| {
        row.iter().zip(&is_used).filter(|(_, used)| **used).map(|(it, _)| it.clone()).collect()
    };
    LookupTable {
        name: name.to_owned(),
        columns: used(columns),
        rows: rows.iter().map(|row| used(row)).collect(),
        ..LookupTable::default()
    }
}

pub(crate) fn headings<const N: usize>(headings: [&str; N]) -> [String; N] {
    headings.map(String::from)
}

/// The source of a key, as it was last written.
pub(crate) fn written(scene: &Scene, of: Thing, key: impl AsRef<str>) -> Option<String> {
    Some(one_line(scene.program().sources.text(scene.written(of, key)?)))
}

/// Each rule that is just a number, a length or a die, if it cites the rules or the scenario has had a hand in it.
pub(crate) fn numbers(scene: &Scene, wanted: Wanted) -> LookupTable {
    let program = scene.program();
    let is_figure = |ty: &Type| matches!(ty, Type::Whole | Type::Number | Type::Length | Type::Die);
    let row = |rule: &Rule| {
        let Gist::Constant(value) = &program.gists[rule.function.0 as usize] else { return None };
        let is_own = |it: &Version| is_chosen(&it.origin) || !program.sources.is_bundled(it.span);
        let (text, plain) = (one_line(&rule.text), uncited(&rule.text));
        let is_for_players = plain != text || rule.versions.iter().any(is_own);
        let text = if program.sources.is_bundled(rule.span) { plain } else { text };
        (is_for_players && !value.is_none() && wanted(&rule.versions))
            .then(|| vec![heading(&rule.name), program.show(value), text])
    };
    let rows =
        program.rules.iter().filter(|rule| rule.params.is_empty() && is_figure(&rule.gives)).filter_map(row);
    table("Numbers", &headings(["Rule", "Is", "Meaning"]), rows.collect())
}

pub(crate) fn checks(scene: &Scene, wanted: Wanted) -> LookupTable {
    let program = scene.program();
    let die = |check, key| match (gist(scene, check, key), written(scene, check, key)) {
        (Gist::Constant(die), _) => scene.show(&die),
        (Gist::Table(table), _) => format!("see {}", program.name(table)),
        (Gist::Parameter, Some(name)) => name,
        _ => "varies".to_owned(),
    };
    let rolled = program.things(KindId::CHECK).filter(|&it| !scene.get(it, Key::Measured).is_yes());
    let rolled = rolled.filter(|&it| wanted(&program.declared(it).versions) && arises(scene, it));
    let row =
        |it| vec![heading(program.name(it)), die(it, Key::Die), die(it, Key::Against), about(scene, it)];
    table("Rolls", &headings(["Roll", "Die", "Against", "Meaning"]), rolled.map(row).collect())
}

/// An action's `cost` or its `chips`.
pub(crate) fn price(scene: &Scene, action: Thing, key: Key) -> String {
    match gist(scene, action, key) {
        Gist::Constant(Value::Whole(0)) if key == Key::Chips => String::new(),
        Gist::Constant(value) => scene.show(&value),
        _ => "varies".to_owned(),
    }
}

pub(crate) fn actions(scene: &Scene, wanted: Wanted) -> LookupTable {
    let program = scene.program();
    let row = |action: Thing| {
        let text = program.sources.described(program.declared(action).span, &about(scene, action));
        vec![
            heading(program.name(action)),
            price(scene, action, Key::Cost),
            price(scene, action, Key::Chips),
            one_line(&text),
        ]
    };
    table(
        "Actions",
        &headings(["Action", "Cost", "Chips", "What it does"]),
        program
            .things(KindId::ACTION)
            .filter(|&it| !scene.get(it, Key::Unlisted).is_yes() && wanted(&program.declared(it).versions))
            .map(row)
            .collect(),
    )
}

pub(crate) fn declared(scene: &Scene, of: Thing) -> LookupTable {
    let mut rows = scene.program().tables[of.index as usize].grid();
    // A die, as a key, keeps its small letter.
    let words = rows.iter_mut().skip(1).flat_map(|row| row.first_mut());
    words.filter(|key| !key.contains(|c: char| c.is_ascii_digit())).for_each(|key| *key = heading(key));
    LookupTable {
        name: heading(scene.program().name(of)),
        text: about(scene, of),
        columns: rows.remove(0),
        rows,
    }
}
