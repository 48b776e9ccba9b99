//! The tables that players look things up in, as they stand after every amendment.

use std::collections::HashSet;

use sabretache_model::{KindId, Op, Thing, Type, Value};
use sabretache_print::Table;

use super::faces::constant;
use crate::Scene;
use crate::code::described;
use crate::words::{capitalised, grouped, heading, is_chosen, joined, one_line};

pub fn tables(scene: &Scene) -> Vec<Table> {
    let program = scene.program();
    let mut tables = adjustments(scene);
    tables.extend([checks(scene), actions(scene), forbids(scene), numbers(scene)]);
    tables.extend(super::kinds::tables(scene));
    tables.extend(program.things(KindId::TABLE).filter_map(|table| declared(scene, table)));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

/// A game that comes with Sabretache must not be taken for its publisher's.
pub fn whose_numbers(scene: &Scene) -> &'static str {
    let program = scene.program();
    let bundled = program
        .things(KindId::SUPPLEMENT)
        .filter(|&it| program.sources.is_bundled(program.declared(it).span));
    match bundled.count() {
        0 | 1 => "",
        _ => {
            "The default numbers are Sabretache's own. To use those of your book, amend them in the scenario."
        }
    }
}

/// A bundled text without the numbers of the rules that it cites, such as `(C3)`, which mean nothing at the table.
fn uncited(text: &str) -> String {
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
pub fn table(name: &str, columns: &[String], rows: Vec<Vec<String>>) -> Table {
    let is_used: Vec<bool> =
        (0..columns.len()).map(|at| rows.iter().any(|row| !row[at].is_empty())).collect();
    let used = |row: &[String]| {
        row.iter().zip(&is_used).filter(|(_, used)| **used).map(|(it, _)| it.clone()).collect()
    };
    Table {
        name: name.to_owned(),
        columns: used(columns),
        rows: rows.iter().map(|row| used(row)).collect(),
        ..Table::default()
    }
}

fn headings<const N: usize>(headings: [&str; N]) -> [String; N] {
    headings.map(String::from)
}

/// The source of a key, as it was last written.
pub fn written(scene: &Scene, of: Thing, key: &str) -> Option<String> {
    let program = scene.program();
    let span = program.keys.get(&(program.find_field(of.kind, key)?, of.index))?;
    Some(readable(program.sources.text(*span)))
}

/// Source as near to prose as it comes without rewording it.
fn readable(source: &str) -> String {
    one_line(source)
        .replace('_', " ")
        .replace(" != ", " is not ")
        .replace(" == ", " is ")
        .replace(">=", "≥")
        .replace("<=", "≤")
}

/// Each rule that is just a number, a length or a die, if it has a `text` or the scenario has had a hand in it.
fn numbers(scene: &Scene) -> Table {
    let program = scene.program();
    let is_figure = |ty: &Type| matches!(ty, Type::Whole | Type::Number | Type::Length | Type::Die);
    let rows =
        program.rules.iter().filter(|rule| rule.params.is_empty() && is_figure(&rule.gives)).filter_map(
            |rule| {
                let Op::Return { value } = program.function(rule.function).ops.first()? else { return None };
                let value = program.constants.get(value.index()).filter(|_| value.is_constant())?;
                let is_for_players = uncited(&rule.text) != one_line(&rule.text)
                    || rule
                        .versions
                        .iter()
                        .any(|it| is_chosen(&it.origin) || !program.sources.is_bundled(it.span));
                is_for_players.then(|| vec![heading(&rule.name), program.show(value), uncited(&rule.text)])
            },
        );
    table("Numbers", &headings(["Rule", "Is", ""]), rows.collect())
}

fn checks(scene: &Scene) -> Table {
    let program = scene.program();
    let die = |check, key| match constant(scene, check, key) {
        Some(die) => scene.show(die),
        None => {
            written(scene, check, key).filter(|it| !it.contains(' ')).unwrap_or_else(|| "varies".to_owned())
        }
    };
    let rolled = program.things(KindId::CHECK).filter(|&it| !scene.get(it, "measured").is_yes());
    let row = |it| {
        vec![heading(program.name(it)), die(it, "die"), die(it, "against"), uncited(&scene.text(it, "text"))]
    };
    table("Rolls", &headings(["Roll", "Die", "Against", ""]), rolled.map(row).collect())
}

fn actions(scene: &Scene) -> Table {
    let program = scene.program();
    let price = |action, key| match constant(scene, action, key) {
        Some(Value::Whole(0)) if key == "chips" => String::new(),
        Some(value) => scene.show(value),
        None => "varies".to_owned(),
    };
    let row = |action: Thing| {
        let text = described(&program.sources, program.declared(action).span, &scene.text(action, "text"));
        vec![heading(program.name(action)), price(action, "cost"), price(action, "chips"), uncited(&text)]
    };
    table(
        "Actions",
        &headings(["Action", "Cost", "Chips", ""]),
        program.things(KindId::ACTION).filter(|&it| !scene.get(it, "unlisted").is_yes()).map(row).collect(),
    )
}

/// Whether all players may be shown the effects of a holder. A seat's own are on its cards.
fn is_public(scene: &Scene, holder: Option<Thing>, dealt: &HashSet<Thing>) -> bool {
    holder.is_none_or(|holder| {
        let is_chosen =
            scene.program().declared(holder).versions.iter().any(|version| is_chosen(&version.origin));
        holder.kind == KindId::CONDITION && is_chosen || dealt.contains(&holder)
    })
}

/// The cards that everybody knows of: those that a shared pile starts with, and those that every seat does.
fn dealt(scene: &Scene) -> HashSet<Thing> {
    let program = scene.program();
    let piles = program.piles.iter();
    let owners = grouped(piles.flat_map(|pile| pile.cards.iter().map(|it| (it.card.thing(), pile.owner))));
    let is_common = |owners: &[Option<u32>]| {
        owners.contains(&None) || (0..program.sides.len() as u32).all(|seat| owners.contains(&Some(seat)))
    };
    owners.into_iter().filter(|(_, owners)| is_common(owners)).map(|(card, _)| card).collect()
}

fn forbids(scene: &Scene) -> Table {
    let (program, dealt) = (scene.program(), dealt(scene));
    let rows = program.forbids.iter().filter(|it| is_public(scene, it.holder, &dealt)).map(|forbid| {
        let actions =
            capitalised(&joined(forbid.actions.iter().map(|&it| program.name(it).to_lowercase()), ", "));
        let holder = forbid.holder.map(|it| program.name(it)).filter(|&name| name != forbid.because);
        vec![actions, joined([holder.unwrap_or_default(), &readable(&forbid.because)], ": ")]
    });
    table("Not allowed", &headings(["Action", "Why"]), rows.collect())
}

fn amount(scene: &Scene, adjustment: Thing) -> String {
    let [by, times] = ["written_by", "written_times"].map(|key| {
        let written = scene.text(adjustment, key);
        // `unit.formation.fire` is to be looked up in the table of formations.
        match written.rsplit('.').collect::<Vec<_>>()[..] {
            [_, kind, _, ..] if !written.contains(' ') => format!("see {}", heading(kind)),
            _ => readable(&written),
        }
    });
    let by = match by.strip_prefix('-') {
        Some(rest) => format!("−{rest}"),
        None if by.starts_with(|c: char| c.is_ascii_digit()) => format!("+{by}"),
        None => by,
    };
    joined(
        [by, if times.is_empty() || times.starts_with("see ") { times } else { format!("× {times}") }],
        " ",
    )
}

/// `to Fire, by -1, when unit.disordered`
pub fn adjustment_in_words(scene: &Scene, adjustment: Thing) -> String {
    let parts =
        ["to", "written_by", "written_times", "written_when"].map(|key| match scene.text(adjustment, key) {
            text if text.is_empty() => text,
            text => format!("{} {}", key.trim_start_matches("written_"), one_line(&text)),
        });
    joined(parts, ", ")
}

/// A table for each thing that is adjusted.
fn adjustments(scene: &Scene) -> Vec<Table> {
    let (program, dealt) = (scene.program(), dealt(scene));
    let public = program
        .things(KindId::ADJUSTMENT)
        .filter(|&it| is_public(scene, program.declared(it).within, &dealt));
    let mut by_purpose =
        grouped(public.flat_map(|it| scene.things(it, "to").into_iter().map(move |to| (to, it))));
    by_purpose.sort_by_key(|&(purpose, _)| purpose);
    let row = |adjustment: Thing| {
        let (name, declared) = (program.name(adjustment), program.declared(adjustment));
        let holder = declared.within.map(|it| program.name(it)).filter(|&holder| holder != name);
        // The name of a bundled one says when it applies, unless the author has changed that.
        let is_own = declared
            .versions
            .iter()
            .any(|it| !program.sources.is_bundled(it.span) && program.sources.text(it.span).contains("when"));
        let when = match uncited(&scene.text(adjustment, "text")) {
            text if text.is_empty() && is_own => readable(&scene.text(adjustment, "written_when")),
            text => text,
        };
        let when = joined([holder.unwrap_or_default(), &when], ": ");
        vec![
            if when.is_empty() {
                name.to_owned()
            } else {
                format!("{name} ({})", when.trim_end_matches('.'))
            },
            amount(scene, adjustment),
        ]
    };
    let each = |(purpose, adjustments): (Thing, Vec<Thing>)| {
        table(
            &heading(program.name(purpose)),
            &headings(["Adjustment", "By"]),
            adjustments.into_iter().map(row).collect(),
        )
    };
    by_purpose.into_iter().map(each).collect()
}

fn declared(scene: &Scene, of: Thing) -> Option<Table> {
    let table = scene.program().tables.get(of.index as usize)?;
    let roll = table.roll.map_or(String::new(), |die| die.to_string());
    let columns = if table.columns.is_empty() { vec![String::new()] } else { table.columns.clone() };
    let row = |(key, cells): &(String, Vec<String>)| {
        [key.replace("..", "–")].into_iter().chain(cells.iter().cloned()).collect()
    };
    Some(Table {
        name: heading(scene.program().name(of)),
        text: uncited(&scene.text(of, "text")),
        columns: [roll].into_iter().chain(columns).collect(),
        rows: table.rows.iter().map(row).collect(),
        secret_to: None,
    })
}
