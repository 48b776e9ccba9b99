//! The cards of decks, and the rows of tables.

use std::collections::HashMap;

use sabretache_model::{KindId, Program, Thing, Type, Value};
use sabretache_source::{joined, listed};
use sabretache_syntax::ast::{ItemKind, Sign};
use sabretache_syntax::items_of;

use crate::provenance::Supplied;
use crate::{Entry, Notation, Number, fits_a_cell};

/// The key of a table's die.
pub const ROLL: &str = "Die rolled";

/// Each deck has a count of every card, since a book's deck may have one that ours lacks.
pub(crate) fn decks(program: &Program) -> Vec<Entry> {
    let cards =
        Supplied::all(program, KindId::CARD).filter(|card| program.declared(card.thing).takes.is_none());
    let cards = Vec::from_iter(cards);
    let entry = |deck: Supplied| {
        let (mut counts, mut givers) = (HashMap::<u32, i64>::new(), HashMap::<Thing, Vec<_>>::new());
        for copies in program.decks.get(deck.thing.index as usize)? {
            *counts.entry(copies.card.name).or_default() += i64::from(copies.count);
        }
        for version in deck.versions {
            for item in items_of(program.sources.text(version.span)) {
                if let ItemKind::Count(count) = item.kind
                    && let Some(card) = program.find(KindId::CARD, &count.name.text)
                {
                    givers.entry(card).or_default().push((&version.origin, count.sign));
                }
            }
        }
        let number = |card: &Supplied| {
            let givers = givers.get(&card.thing).map_or(&[][..], Vec::as_slice);
            let origins = givers.iter().map(|&(origin, _)| origin).chain([&card.versions[0].origin]);
            let count = Value::Whole(counts.get(&card.thing.index).copied().unwrap_or(0));
            Number {
                notation: Notation::Count,
                follows: deck.parent().is_some() && givers.iter().all(|&(_, sign)| sign != Sign::None),
                ..Number::new(program.name(card.thing), Type::Whole, Some(count), deck.supplements(origins))
            }
        };
        Some(deck.entry().with(cards.iter().map(number)))
    };
    Supplied::all(program, KindId::DECK).filter_map(entry).collect()
}

/// Those whose cells are all constants, and not texts.
pub(crate) fn tables(program: &Program) -> Vec<Entry> {
    let entry = |it: Supplied| {
        let table = program.tables.get(it.thing.index as usize)?;
        let (gives, rows) = table.constants.as_ref()?;
        let (ty, notation) = match table.columns.len() {
            0 | 1 => (gives.clone(), Notation::Plain),
            columns => (gives.clone().list(), Notation::Columns(columns)),
        };
        let supplements = it.supplements(it.versions.iter().map(|version| &version.origin));
        let roll =
            table.roll.map(|die| Number::new(ROLL, Type::Die, Some(Value::Die(die)), supplements.clone()));
        let row = |((key, _), cells): (&(String, _), &Vec<Value>)| {
            let value = if let [only] = &cells[..] { only.clone() } else { Value::list(cells.clone()) };
            let is_optional = matches!(gives, Type::Thing(_));
            Number { notation, is_optional, ..Number::new(key, ty.clone(), Some(value), supplements.clone()) }
        };
        let numbers = roll.into_iter().chain(table.rows.iter().zip(rows).map(row));
        let entry = it.entry().with(numbers.filter(|_| fits_a_cell(&ty)));
        let columns = (table.columns.len() > 1)
            .then(|| format!("A result for each of {}.", listed(&table.columns, "and")));
        Some(Entry { about: joined([entry.about.clone(), columns.unwrap_or_default()], " "), ..entry })
    };
    Supplied::all(program, KindId::TABLE).filter_map(entry).collect()
}

/// The source of what a table says besides its die and its rows, for one that replaces it to say again.
pub fn table_heading(program: &Program, table: Thing) -> Vec<String> {
    let line =
        std::iter::successors(Supplied::new(program, table), |it| Supplied::new(program, it.parent()?));
    let mut found = indexmap::IndexMap::new();
    for version in Vec::from_iter(line).iter().rev().flat_map(|it| it.versions) {
        let source = program.sources.text(version.span);
        for item in items_of(source) {
            let key = match item.kind {
                ItemKind::Gives(_) => "gives".to_owned(),
                ItemKind::Key { key, .. } if !key.quoted && matches!(&*key.key, "columns" | "text") => {
                    key.key
                }
                _ => continue,
            };
            found.insert(key, source[item.span.range()].to_owned());
        }
    }
    found.into_values().collect()
}
