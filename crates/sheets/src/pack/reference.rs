//! The tables that players look things up in, as they stand after every amendment.

use std::collections::HashSet;

use sabretache_model::{FieldId, KindId, Op, Storage, Thing, Type, Value};
use sabretache_print::Table;

use super::faces::constant;
use crate::Scene;
use crate::code::described;
use crate::words::{capitalised, grouped, heading, is_chosen, joined, one_line};

pub fn tables(scene: &Scene) -> Vec<Table> {
    let program = scene.program();
    let mut tables = vec![numbers(scene), actions(scene), forbids(scene)];
    tables.extend(adjustments(scene));
    tables.extend(kinds(scene));
    tables.extend(program.things(KindId::TABLE).filter_map(|table| declared(scene, table)));
    tables.retain(|table| !table.rows.is_empty());
    if let Some(first) = tables.first_mut() {
        let ours = "Unless the scenario gives them, the numbers on this sheet are Sabretache's own, and from no rule book. \
                    To use those of your book, amend them in the scenario.";
        first.text = joined([ours, &first.text], " ");
    }
    tables
}

/// Leaves out each column that has nothing in it.
fn table(name: &str, columns: &[String], rows: Vec<Vec<String>>) -> Table {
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

/// Each rule that is just a number, a length or a die, and says what it is.
fn numbers(scene: &Scene) -> Table {
    let program = scene.program();
    let is_figure = |ty: &Type| matches!(ty, Type::Whole | Type::Number | Type::Length | Type::Die);
    let rows =
        program.rules.iter().filter(|rule| rule.params.is_empty() && is_figure(&rule.gives)).filter_map(
            |rule| {
                let Op::Return { value } = program.function(rule.function).ops.first()? else { return None };
                let value = program.constants.get(value.index()).filter(|_| value.is_constant())?;
                (!rule.text.is_empty()).then(|| vec![one_line(&rule.text), program.show(value)])
            },
        );
    table("Numbers", &headings(["", "Value"]), rows.collect())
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
        vec![heading(program.name(action)), price(action, "cost"), price(action, "chips"), one_line(&text)]
    };
    table(
        "Actions",
        &headings(["Action", "Cost", "Chips", ""]),
        program.things(KindId::ACTION).map(row).collect(),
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

/// The cards that the scenario itself puts in a pile.
fn dealt(scene: &Scene) -> HashSet<Thing> {
    scene.program().piles.iter().flat_map(|pile| &pile.cards).map(|copies| copies.card.thing()).collect()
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
    let [by, times] = ["written_by", "written_times"].map(|key| readable(&scene.text(adjustment, key)));
    let by = match by.strip_prefix('-') {
        Some(rest) => format!("−{rest}"),
        None if by.starts_with(|c: char| c.is_ascii_digit()) => format!("+{by}"),
        None => by,
    };
    joined([by, if times.is_empty() { times } else { format!("× {times}") }], " ")
}

/// `fire −1 when unit is disordered`
pub fn adjustment_in_words(scene: &Scene, adjustment: Thing) -> String {
    let when = Some(readable(&scene.text(adjustment, "written_when"))).filter(|when| !when.is_empty());
    joined(
        [
            scene.text(adjustment, "to"),
            amount(scene, adjustment),
            when.map_or(String::new(), |it| format!("when {it}")),
        ],
        " ",
    )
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
        let holder = program.declared(adjustment).within.map_or("", |it| program.name(it));
        let text = Some(one_line(&scene.text(adjustment, "text"))).filter(|text| !text.is_empty());
        let is_named_well = program.sources.is_bundled(program.declared(adjustment).span);
        let when =
            text.or_else(|| (!is_named_well).then(|| readable(&scene.text(adjustment, "written_when"))));
        vec![
            program.name(adjustment).to_owned(),
            amount(scene, adjustment),
            joined([holder, &when.unwrap_or_default()], ": "),
        ]
    };
    let each = |(purpose, adjustments): (Thing, Vec<Thing>)| Table {
        text: one_line(&scene.text(purpose, "text")),
        ..table(
            &heading(program.name(purpose)),
            &headings(["Adjustment", "By", "When"]),
            adjustments.into_iter().map(row).collect(),
        )
    };
    by_purpose.into_iter().map(each).collect()
}

/// A table for troops, and one for each kind that a game declares: of those that its units, leaders and terrain have or may take.
fn kinds(scene: &Scene) -> Vec<Table> {
    let program = scene.program();
    let stored = |kind: KindId| {
        let fields = program.kind(kind).fields.iter().copied();
        fields.filter(|&id| matches!(program.field(id).storage, Storage::Property | Storage::Track))
    };
    let mut used: HashSet<Thing> = HashSet::new();
    for thing in
        [KindId::UNIT, KindId::LEADER, KindId::TERRAIN].into_iter().flat_map(|kind| program.things(kind))
    {
        let values = stored(thing.kind)
            .filter(|&id| !program.field(id).built_in)
            .map(|id| scene.mustered.slot(id, thing));
        used.extend(values.flat_map(|value| value.items().iter().chain([value])).flat_map(Value::thing));
    }
    let own = (KindId::BUILT_IN.len()..program.kinds.len()).map(|kind| KindId(kind as u16));
    let each = |kind: KindId| {
        // What a seat has rolled is its own affair, so a kind that is rolled is listed whole.
        let is_rolled =
            |field: &sabretache_model::Field| field.ty == Type::Thing(kind) && field.name == "quality";
        let is_whole = program.fields.iter().any(is_rolled) && !used.is_empty();
        let things: Vec<Thing> = program.things(kind).filter(|it| is_whole || used.contains(it)).collect();
        let is_given = |id: &FieldId| {
            let field = program.field(*id);
            let is_written = things.iter().any(|thing| program.keys.contains_key(&(*id, thing.index)));
            is_written
                && !matches!(&*field.name, "text" | "source")
                && field.seen_by == sabretache_model::SeenBy::All
        };
        let fields: Vec<FieldId> = stored(kind).filter(is_given).collect();
        let name = heading(&program.kind(kind).name);
        let label = |&id: &FieldId| {
            program.field(id).label.clone().unwrap_or_else(|| heading(&program.field(id).name))
        };
        let columns: Vec<String> = [name.clone()].into_iter().chain(fields.iter().map(label)).collect();
        let row = |&thing: &Thing| {
            let cells = fields.iter().map(|&id| scene.show(scene.mustered.slot(id, thing)));
            [heading(program.name(thing))].into_iter().chain(cells).collect()
        };
        (!fields.is_empty()).then(|| table(&name, &columns, things.iter().map(row).collect()))
    };
    [KindId::TROOP].into_iter().chain(own).filter_map(each).collect()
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
        text: one_line(&scene.text(of, "text")),
        columns: [roll].into_iter().chain(columns).collect(),
        rows: table.rows.iter().map(row).collect(),
        secret_to: None,
    })
}
