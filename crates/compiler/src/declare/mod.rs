//! Declarations: what exists, and what its keys are.

mod actions;
mod adjustments;
mod decks;
mod edits;
mod effects;
mod events;
mod fields;
mod forces;
mod gather;
mod inheritance;
mod keys;
mod kinds;
mod options;
mod placing;
mod rules;
mod tables;
mod values;

use sabretache_model::Thing;
use sabretache_source::Span;
use sabretache_syntax::ast::{Expr, Item, ItemKind, Name, Param};

pub(crate) use actions::Action;
pub(crate) use events::EventEntry;
pub(crate) use fields::FieldEntry;
pub(crate) use rules::{Parameter, RuleEntry};
pub(crate) use tables::TableEntry;

use crate::load::names_in;

/// One pair of braces that bears on a thing.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub items: &'a [Item],
    pub layer: usize,
    /// The whole declaration that they belong to.
    pub span: Span,
}

/// A thing's source: its parent's pieces, its own, and then each amendment's.
#[derive(Clone)]
pub(crate) struct Entity<'a> {
    pub name: String,
    pub span: Span,
    pub layer: usize,
    pub pieces: Vec<Piece<'a>>,
    /// How many of the pieces are its parent's.
    pub inherited: usize,
    /// How many times over it is `from` something.
    pub generation: usize,
    /// Pieces that a `replace` has put an end to.
    pub replaced: Vec<Piece<'a>>,
    pub parent: Option<&'a Name>,
    pub params: &'a [Param],
    pub within: Option<Thing>,
    /// The troop of a counted unit, or the troop or tag of a limit.
    pub of: Option<&'a Name>,
    /// Whether it was declared as a seat with no troops.
    pub is_seat: bool,
    /// Whether it has been dropped, and is kept only because bundled rules may name it.
    pub is_dropped: bool,
}

impl<'a> Entity<'a> {
    pub(crate) fn new(name: &str, span: Span, layer: usize, pieces: Vec<Piece<'a>>) -> Entity<'a> {
        let (name, replaced) = (name.to_owned(), Vec::new());
        Entity {
            name,
            span,
            layer,
            pieces,
            inherited: 0,
            generation: 0,
            replaced,
            parent: None,
            params: &[],
            within: None,
            of: None,
            is_seat: false,
            is_dropped: false,
        }
    }

    /// Every item that bears on it, in order, with its layer.
    pub(crate) fn items(&self) -> impl Iterator<Item = (&'a Item, usize)> + Clone + use<'a, '_> {
        self.pieces.iter().flat_map(|piece| piece.items.iter().map(|item| (item, piece.layer)))
    }

    /// Each time that a key is given, in order.
    pub(crate) fn key(&self, key: &str) -> Vec<(&'a [Expr], usize)> {
        self.pieces
            .iter()
            .flat_map(|piece| key_values(piece.items, key).map(|values| (values, piece.layer)))
            .collect()
    }

    /// The name that a key was last given.
    pub(crate) fn last_name(&self, key: &str) -> Option<&'a Name> {
        self.pieces.iter().rev().find_map(|piece| last_name(piece.items, key))
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.pieces.iter().any(|piece| is_broken(piece.items))
    }
}

/// The values of a key, each time that it is given.
pub(crate) fn key_values<'a>(items: &'a [Item], wanted: &str) -> impl Iterator<Item = &'a [Expr]> {
    items.iter().filter_map(move |item| match &item.kind {
        ItemKind::Key { key, values } if key.key == wanted => Some(&values[..]),
        _ => None,
    })
}

pub(crate) fn last_name<'a>(items: &'a [Item], key: &str) -> Option<&'a Name> {
    key_values(items, key).flat_map(names_in).last()
}

/// Whether some of these could not be read, so that whatever seems to be missing may not be.
pub(crate) fn is_broken(items: &[Item]) -> bool {
    items.iter().any(|item| matches!(item.kind, ItemKind::Broken { .. }))
}

/// The plain words of a `text` key.
pub(crate) fn text_of(items: &[Item]) -> String {
    key_values(items, "text").last().and_then(|values| plain_text(values.first()?)).unwrap_or_default()
}

pub(crate) fn plain_text(expr: &Expr) -> Option<String> {
    use sabretache_syntax::ast::{ExprKind, TextPart};
    match &expr.kind {
        ExprKind::Name(name) => Some(name.text.clone()),
        ExprKind::Text(parts) => {
            let plain =
                |part: &TextPart| if let TextPart::Plain(text) = part { Some(text.clone()) } else { None };
            parts.iter().map(plain).collect()
        }
        _ => None,
    }
}
