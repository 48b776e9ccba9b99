//! Tables. Each becomes a function from a row and a column to a value.

use std::mem::discriminant;

use sabretache_model::{Builtin, Comparison, Die, FunctionId, KindId, Table, Thing, Type};
use sabretache_source::{Code, Diagnostic, Span, listed};
use sabretache_syntax::ast::{Expr, ExprKind, Item, ItemKind, Name, RowKey};

use super::Context;
use super::typer::{Typer, class_named};
use crate::declare::Entity;
use crate::ir::Ir;
use crate::items::{as_name, flattened};

const NOT_ROWS: [&str; 6] = ["roll", "columns", "text", "source", "aliases", "arises"];

#[derive(Clone)]
pub(super) struct TableSignature {
    pub function: FunctionId,
    pub gives: Type,
    pub row: Type,
    /// None if it has only one.
    pub column: Option<Type>,
    pub roll: Option<Die>,
    is_checked: bool,
}

impl TableSignature {
    pub fn new(function: FunctionId) -> Self {
        let (gives, row) = (Type::Unknown, Type::Unknown);
        TableSignature { function, gives, row, column: None, roll: None, is_checked: false }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Key<'a> {
    Numbers(i64, i64),
    Name(&'a Name),
    Die(&'a Expr),
    Else,
}

struct Row<'a> {
    key: Key<'a>,
    span: Span,
    values: &'a [Expr],
    layer: usize,
}

impl<'a> Row<'a> {
    fn name(&self) -> Option<&'a Name> {
        if let Key::Name(name) = self.key { Some(name) } else { None }
    }
}

pub(super) fn check(cx: &mut Context) {
    cx.env.program.things(KindId::TABLE).for_each(|table| _ = signature(cx, table));
}

/// A table is checked when it is first needed.
pub(super) fn signature(cx: &mut Context, table: Thing) -> TableSignature {
    let (at, entity) = (table.index as usize, &cx.source.things[table]);
    if !std::mem::replace(&mut cx.tables[at].is_checked, true) {
        cx.define(cx.tables[at].function, entity.layer, |typer| check_table(typer, at, entity));
    }
    cx.tables[at].clone()
}

fn check_table(typer: &mut Typer, at: usize, entity: &Entity) -> Ir {
    let rows = rows_of(entity);
    let roll = entity.key("roll").last();
    let roll = roll.and_then(|(it, _)| {
        typer.cx.constant(entity.layer, &it[0], &Type::Die, "A table's roll")?.die().ok()
    });
    let headings = entity.key("columns").last().map_or(&[][..], |(values, _)| flattened(values));
    let column = type_of_headings(typer, headings);
    let row = type_of_rows(typer, &rows);
    let written =
        entity.items().filter_map(|(it, _)| if let ItemKind::Gives(ty) = &it.kind { Some(ty) } else { None });
    let unsaid = if row == Type::Unknown { Type::Unknown } else { Type::Anything };
    let mut gives = written.last().map_or(unsaid, |ty| typer.cx.env.resolve_type(ty));
    let table = &mut typer.cx.tables[at];
    (table.gives, table.row, table.column, table.roll) = (gives.clone(), row.clone(), column.clone(), roll);

    let (key, wanted) = (typer.param("", Type::Unknown), typer.param("", Type::Unknown));
    let is_column: Vec<Ir> =
        headings.iter().map(|heading| is_heading(typer, heading, column.as_ref(), &wanted)).collect();
    let (lowest, highest) = check_coverage(typer, entity, &rows, roll);
    let mut steps = Vec::new();
    let columns = headings.iter().map(|heading| shown(typer, heading.span)).collect();
    let mut printed = Table { function: typer.cx.tables[at].function, roll, columns, ..Table::default() };
    let mut constants = Vec::new();
    for row_source in &rows {
        let values =
            typer.within(row_source.layer, |typer| cells(typer, row_source, headings.len(), &mut gives));
        let shown = values.iter().map(|(cell, span)| {
            cell.value()
                .map_or_else(|| typer.source(*span).to_owned(), |value| typer.cx.env.program.show(value))
        });
        printed.rows.push((row_heading(typer, row_source), shown.collect()));
        constants.push(values.iter().map(|(cell, _)| cell.value().cloned()).collect::<Option<Vec<_>>>());
        let columns = is_column.iter().cloned().chain([Ir::YES]);
        let found =
            Ir::seq(columns.zip(values).map(|(is_it, (cell, span))| Ir::when(is_it, cell.returned(span))));
        let at_most = |a: Ir, b: Ir| Ir::compare(Comparison::LessOrEqual, a, b, row_source.span);
        let is_row = match row_source.key {
            // A modified roll that falls off either end reads the row at that end.
            Key::Numbers(low, high) => {
                let above = if low == lowest { Ir::YES } else { at_most(Ir::of(low), key.clone()) };
                above.and(if high == highest { Ir::YES } else { at_most(key.clone(), Ir::of(high)) })
            }
            Key::Name(name) => key.clone().equals(Ir::of(typer.cx.env.thing_named(row.kinds(), name))),
            Key::Die(die) => key.clone().equals(typer.expect(die, &Type::Die)),
            Key::Else => Ir::YES,
        };
        steps.push(Ir::when(is_row, found));
    }
    // With no place of its own, the fault is shown where the table was looked up.
    steps.push(Ir::builtin(Builtin::NoRow, [], Span::default()));
    printed.constants = constants.into_iter().collect::<Option<_>>().map(|rows| (gives.clone(), rows));
    typer.cx.tables[at].gives = if gives == Type::Anything { Type::Unknown } else { gives };
    typer.cx.env.program.tables[at] = printed;
    Ir::seq(steps)
}

fn cells(typer: &mut Typer, row: &Row, columns: usize, gives: &mut Type) -> Vec<(Ir, Span)> {
    if columns == 0 && matches!(gives, Type::List(_) | Type::Point) {
        return vec![(typer.values_as(&gives.clone(), row.values, Ir::NONE, false), row.span)];
    }
    if row.values.len() != columns.max(1) {
        let count = |n: usize, noun: &str| if n > 1 { format!("{n} {noun}s") } else { format!("one {noun}") };
        let (has, wanted) = (count(row.values.len(), "value"), count(columns, "column"));
        let message = format!("This row has {has}, but the table has {wanted}.");
        let help = "Give each row one value for each name after `columns:`.";
        typer.report.error(Code::TableShape, row.span, message, help);
    }
    let cell = |value: &Expr| {
        let typed = typer.value(value, gives);
        if *gives == Type::Anything && typed.ty != Type::None {
            *gives = typed.ty.clone();
        }
        (typer.fit(typed, gives, value.span), value.span)
    };
    row.values.iter().map(cell).collect()
}

fn type_of_rows(typer: &mut Typer, rows: &[Row]) -> Type {
    let mut keyed = rows.iter().filter(|row| row.key != Key::Else);
    let Some(first) = keyed.next() else { return Type::Whole };
    if let Some(odd) = keyed.find(|row| discriminant(&row.key) != discriminant(&first.key)) {
        let odd = if matches!(first.key, Key::Name(_)) { first } else { odd };
        let help = "A table's rows are all numbers or all names. Its keys are gives, roll, columns, text and source.";
        typer.report.error(Code::TableShape, odd.span, "This row is not like the others.", help);
        return Type::Unknown;
    }
    match first.key {
        Key::Numbers(..) | Key::Else => Type::Whole,
        Key::Die(_) => Type::Die,
        Key::Name(_) => kind_of_names(typer, rows.iter().filter_map(Row::name).collect()),
    }
}

fn type_of_headings(typer: &mut Typer, headings: &[Expr]) -> Option<Type> {
    let names: Option<Vec<&Name>> = headings.iter().map(as_name).collect();
    let first = headings.first()?;
    Some(match names {
        Some(names) if names.iter().all(|name| class_named(&name.key).is_some()) => Type::Class,
        Some(names) => kind_of_names(typer, names),
        None => match typer.value(first, &Type::Range(Box::new(Type::Anything))).ty {
            Type::Range(item) => *item,
            ty => ty,
        },
    })
}

/// The kind that has most of these names. If none has any, they are a set of words of their own.
fn kind_of_names(typer: &mut Typer, names: Vec<&Name>) -> Type {
    let kinds = Vec::from_iter(typer.cx.env.program.played_kinds()).into_iter();
    let score = |kind| names.iter().filter(|name| typer.env().has(kind, &name.key)).count();
    match kinds.rev().max_by_key(|&kind| score(kind)).filter(|&kind| score(kind) * 2 >= names.len()) {
        Some(kind) => {
            names.iter().for_each(|name| _ = typer.cx.env.expect_thing(&[kind], name));
            Type::Thing(kind)
        }
        None => typer.cx.env.set_of(&names.into_iter().cloned().collect::<Vec<_>>()),
    }
}

fn is_heading(typer: &mut Typer, heading: &Expr, ty: Option<&Type>, wanted: &Ir) -> Ir {
    let ty = ty.cloned().unwrap_or(Type::Unknown);
    if matches!(heading.kind, ExprKind::Binary(..)) && ty != Type::Die {
        let range = typer.expect(heading, &Type::Range(Box::new(ty)));
        return Ir::builtin(Builtin::Contains, [range, wanted.clone()], heading.span);
    }
    wanted.clone().equals(typer.expect(heading, &ty))
}

fn shown(typer: &Typer, span: Span) -> String {
    typer.source(span).trim_matches('"').replace('_', " ")
}

fn row_heading(typer: &Typer, row: &Row) -> String {
    match row.key {
        Key::Numbers(i64::MIN, high) => format!("{high} or less"),
        Key::Numbers(low, i64::MAX) => format!("{low} or more"),
        Key::Numbers(low, high) if low < high => format!("{low} to {high}"),
        Key::Else => "otherwise".into(),
        _ => shown(typer, row.span),
    }
}

/// Reports gaps and overlaps, and gives the ends that stretch to take in any roll beyond them.
fn check_coverage(typer: &Typer, entity: &Entity, rows: &[Row], roll: Option<Die>) -> (i64, i64) {
    let numbered = |row: &Row| if let Key::Numbers(a, b) = row.key { Some((a, b, row.span)) } else { None };
    let mut spans: Vec<(i64, i64, Span)> = rows.iter().filter_map(numbered).collect();
    spans.sort();
    if rows.is_empty() && !entity.is_broken() {
        let help = "Write each as a roll and a value: 1..3: 0";
        typer.report.error(Code::TableShape, entity.span, "This table has no rows.", help);
    }

    let mut seen = foldhash::HashMap::default();
    for name in rows.iter().filter_map(Row::name) {
        if let Some(first) = seen.insert(&name.key, name.span) {
            overlap(typer, &name.text, name.span, first);
        }
    }
    if let Some(&(low, high, span)) = spans.iter().find(|(low, high, _)| low > high) {
        let help = format!("Put the lower number first: {high}..{low}");
        typer.report.error(Code::TableShape, span, "This row runs backwards.", help);
        return (i64::MIN, i64::MAX);
    }
    let is_open = rows.iter().any(|row| row.key == Key::Else);
    let minds_gaps = !is_open && !entity.is_broken();
    let Some(&(lowest, _, first)) = spans.first() else { return (i64::MIN, i64::MAX) };
    let (mut reached, mut last) =
        (roll.map_or(lowest, |die| die.lowest().min(lowest)).saturating_sub(1), first);
    let piece_of = |row: Span| entity.pieces.iter().rposition(|piece| piece.span.contains(row));
    for (at, &(low, high, span)) in spans.iter().enumerate() {
        if at > 0 && low <= reached && piece_of(span) != piece_of(last) {
            let [old, new] = if piece_of(span) < piece_of(last) { [span, last] } else { [last, span] };
            let help = "A row takes the place only of one that has just the same numbers. To give the table a whole new set \
                of rows, write `replace table` in place of `amend table`, or leave out `from`.";
            let error =
                Diagnostic::error(Code::TableOverlap, "These rows overlap those that the table has already.");
            typer.report.add(error.label(new, "this one").label(old, "overlaps this one").help(help));
            return (i64::MIN, i64::MAX);
        } else if at > 0 && low <= reached {
            overlap(typer, &numbers(low, high.min(reached)), span, last);
        } else if low > reached.saturating_add(1) && minds_gaps {
            gap(typer, reached + 1, low - 1, span);
        }
        if high > reached {
            (reached, last) = (high, span);
        }
    }
    if let Some(die) = roll.filter(|die| die.highest() > reached && minds_gaps) {
        gap(typer, reached + 1, die.highest(), last);
    }
    if is_open { (i64::MIN, i64::MAX) } else { (lowest, reached) }
}

fn gap(typer: &Typer, low: i64, high: i64, span: Span) {
    let message = format!("The table has no row for {}.", numbers(low, high));
    let help = "Widen this row or its neighbour, add a row, or end with a row that starts with else:";
    typer.report.error(Code::TableGap, span, message, help);
}

fn overlap(typer: &Typer, what: &str, span: Span, other: Span) {
    let help = "Change one of them. Both ends of a range are included, so 1..3 is followed by 4..6.";
    let error = Diagnostic::error(Code::TableOverlap, format!("The table has two rows for {what}."));
    typer.report.add(error.label(span, "this one").label(other, "and this one").help(help));
}

fn numbers(low: i64, high: i64) -> String {
    match high.saturating_sub(low) {
        0 => low.to_string(),
        1 => listed([low, high].map(|n| n.to_string()), "or"),
        _ if high == i64::MAX => format!("{low} and more"),
        _ => format!("{low} to {high}"),
    }
}

/// An amendment's row takes the place of an earlier one with the same key. `else` comes last.
fn rows_of<'a>(entity: &Entity<'a>) -> Vec<Row<'a>> {
    let mut rows: Vec<Row> = Vec::new();
    for piece in &entity.pieces {
        let row = |item: &'a Item| {
            let (key, span, values) = match &item.kind {
                ItemKind::Key { key, .. } if !key.quoted && NOT_ROWS.contains(&&*key.key) => return None,
                ItemKind::Key { key, values } => (Key::Name(key), key.span, values),
                ItemKind::Row { key, key_span, values } => match key {
                    RowKey::Numbers { low, high } => {
                        (Key::Numbers(low.unwrap_or(i64::MIN), high.unwrap_or(i64::MAX)), *key_span, values)
                    }
                    RowKey::Die(die) => (Key::Die(die), *key_span, values),
                    RowKey::Else => (Key::Else, *key_span, values),
                },
                _ => return None,
            };
            Some(Row { key, span, values, layer: piece.layer })
        };
        let new: Vec<Row> = piece.items.iter().filter_map(row).collect();
        let same =
            |a: Key, b: Key| if let (Key::Name(a), Key::Name(b)) = (a, b) { a.key == b.key } else { a == b };
        rows.retain(|old| !new.iter().any(|row| same(row.key, old.key)));
        rows.extend(new);
    }
    rows.sort_by_key(|row| {
        if let Key::Numbers(low, _) = row.key { (false, low) } else { (row.key == Key::Else, 0) }
    });
    rows
}
