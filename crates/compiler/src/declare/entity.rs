//! The source of a thing.

use foldhash::HashMap;
use sabretache_model::{KindId, Thing};
use sabretache_source::Span;
use sabretache_syntax::ast::{Expr, Item, Name, Param};

use crate::items::{is_broken, key_names, key_values};

/// One pair of braces that bears on a thing.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub items: &'a [Item],
    pub layer: usize,
    /// The whole declaration that they belong to.
    pub span: Span,
}

/// A thing's source: its parent's pieces, its own, and then each amendment's.
#[derive(Clone, Default)]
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
    /// Its `drop`, if it is kept only because bundled rules may name it.
    pub dropped: Option<Piece<'a>>,
    /// The key that bundled code knows it by, if an author's thing has taken that.
    pub hidden_from: Option<String>,
}

impl<'a> Entity<'a> {
    pub(super) fn new(name: &str, span: Span, layer: usize, pieces: Vec<Piece<'a>>) -> Entity<'a> {
        Entity { name: name.to_owned(), span, layer, pieces, ..Entity::default() }
    }

    /// Every item that bears on it, in order, with its layer.
    pub fn items(&self) -> impl Iterator<Item = (&'a Item, usize)> + Clone {
        self.pieces.iter().flat_map(|piece| piece.items.iter().map(|item| (item, piece.layer)))
    }

    /// Each time that a key is given, in order, with its layer.
    pub fn key(&self, key: &str) -> impl Iterator<Item = (&'a [Expr], usize)> {
        self.pieces.iter().flat_map(|piece| key_values(piece.items, key).map(|values| (values, piece.layer)))
    }

    /// The name that a key was last given.
    pub fn last_name(&self, key: &str) -> Option<&'a Name> {
        self.pieces.iter().rev().find_map(|piece| key_names(piece.items, key).last())
    }

    pub fn is_broken(&self) -> bool {
        self.pieces.iter().any(|piece| is_broken(piece.items))
    }
}

/// Indexed by thing. The game and a word have no braces, and share one blank.
#[derive(Default)]
pub(crate) struct Entities<'a> {
    pub(super) by_kind: Vec<Vec<Entity<'a>>>,
    /// For each kind that rules make, the braces of each `amend every`.
    pub for_every: HashMap<KindId, Vec<Piece<'a>>>,
    blank: Entity<'a>,
}

impl<'a> std::ops::Index<Thing> for Entities<'a> {
    type Output = Entity<'a>;

    fn index(&self, thing: Thing) -> &Entity<'a> {
        let of_kind = self.by_kind.get(usize::from(thing.kind.0));
        of_kind.and_then(|things| things.get(thing.index as usize)).unwrap_or(&self.blank)
    }
}
