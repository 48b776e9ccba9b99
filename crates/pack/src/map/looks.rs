//! The keys that say how things are drawn on the map.

use std::str::FromStr;

use sabretache_engine::Game;
use sabretache_model::{Field, FieldId, Key, KindId, Program, Thing, Value};
use sabretache_print::{Colour, Look, ParseError, TroopSymbol};
use sabretache_source::{Code, Diagnostic, Span, fold};

/// Whether a key says only how something is drawn, and so belongs in no table.
pub(crate) fn is_for_the_map(program: &Program, field: &Field) -> bool {
    use Key::{Look, MapColour, MapLabel, MapLabelAt, MapSmooth, MapSymbol};
    program.sources.is_bundled(field.span)
        && [Look, MapColour, MapLabel, MapLabelAt, MapSmooth, MapSymbol]
            .iter()
            .any(|key| key.name() == field.name)
}

/// An old bundle may lack the key, and its author have one of that name that means something else.
fn own_field(program: &Program, kind: KindId, key: Key) -> Option<FieldId> {
    program.find_field(kind, key).filter(|&field| program.sources.is_bundled(program.field(field).span))
}

pub(super) fn own_key(game: &Game, of: Thing, key: Key) -> &Value {
    own_field(game.program(), of.kind, key).map_or(&Value::None, |field| game.slot(field, of))
}

fn parsed<T: FromStr>(game: &Game, of: Thing, key: Key) -> Option<T> {
    own_key(game, of, key).as_str()?.parse().ok()
}

pub(super) fn look(game: &Game, kind: Thing) -> Look {
    let smooth = own_key(game, kind, Key::MapSmooth);
    Look {
        ground: game
            .get(kind, Key::Look)
            .as_str()
            .and_then(|look| fold(look).parse().ok())
            .unwrap_or_default(),
        colour: parsed(game, kind, Key::MapColour),
        is_smooth: (!smooth.is_none()).then(|| smooth.is_yes()),
    }
}

/// Its own, which starts as its troop's, or else that of the last of its tags that has one.
pub(super) fn symbol(game: &Game, unit: Thing) -> TroopSymbol {
    let tags = game.get(unit, Key::Tags).items().iter().rev().flat_map(Value::thing);
    [unit].into_iter().chain(tags).find_map(|of| parsed(game, of, Key::MapSymbol)).unwrap_or_default()
}

/// An error for each symbol or colour that is written and cannot be drawn.
pub(crate) fn faults(program: &Program) -> Vec<Diagnostic> {
    let symbols = unreadable::<TroopSymbol>(program, Key::MapSymbol).map(|fault| (Code::OutOfRange, fault));
    let colours = unreadable::<Colour>(program, Key::MapColour).map(|fault| (Code::BadColour, fault));
    let error = |(code, (span, fault)): (Code, (Span, ParseError))| {
        Diagnostic::error(code, fault.message).at(span).help(fault.help)
    };
    symbols.chain(colours).map(error).collect()
}

fn unreadable<T: FromStr<Err = ParseError>>(
    program: &Program,
    key: Key,
) -> impl Iterator<Item = (Span, ParseError)> {
    let fields = program.kind_ids().filter_map(move |kind| Some((kind, own_field(program, kind, key)?)));
    fields.flat_map(move |(kind, field)| {
        program.things(kind).filter_map(move |thing| {
            let span = *program.keys.get(&(field, thing.index))?;
            Some((span, program.declared_value(thing, key)?.as_str()?.parse::<T>().err()?))
        })
    })
}
