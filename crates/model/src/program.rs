//! A scenario with everything that it uses, linked and ready to run.

use std::collections::HashMap;
use std::sync::Arc;

use sabretache_geometry::INCH;
use sabretache_source::{Sources, Span, fold};

use crate::declarations::*;
use crate::facts::Facts;
use crate::{Addition, Adjustment, Function, FunctionId, Gist, KindId, Made, QuickLine, Thing, Value};

/// What a bare number means where a length is expected, and how lengths are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    #[default]
    Inches,
    Centimetres,
}

impl Measure {
    pub fn micrometres(self) -> i64 {
        match self {
            Measure::Inches => INCH,
            Measure::Centimetres => 10_000,
        }
    }
}

/// The functions that the engine's own loop calls, in order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entries {
    /// Works out the keys that are not constants.
    pub declarations: FunctionId,
    pub muster: FunctionId,
    /// Works out options' defaults, fills bags, and tests each `require` and `advise`.
    pub options: FunctionId,
    pub setup: FunctionId,
    pub before_turn: FunctionId,
    pub turn: FunctionId,
    /// Gives the winner.
    pub finish: FunctionId,
}

impl Entries {
    pub fn all(self) -> [FunctionId; 7] {
        [self.declarations, self.muster, self.options, self.setup, self.before_turn, self.turn, self.finish]
    }
}

/// The first slots of the tracks through which the machine and `base` share the table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Known {
    pub at: u32,
    pub facing: u32,
    pub width: u32,
    pub depth: u32,
    pub on_table: u32,
    pub leader_at: u32,
    /// The card that stands for one that a seat cannot see.
    pub unseen_card: u32,
}

impl Known {
    pub(crate) fn tracks_mut(&mut self) -> [&mut u32; 6] {
        let Known { at, facing, width, depth, on_table, leader_at, unseen_card: _ } = self;
        [at, facing, width, depth, on_table, leader_at]
    }
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub sources: Sources,
    pub measure: Measure,
    /// The supplement that is itself being printed or listed, if its file does nothing but `use` that.
    pub subject: Option<Origin>,
    pub kinds: Vec<Kind>,
    pub fields: Vec<Field>,
    pub records: Vec<RecordType>,
    pub piles: Vec<Pile>,
    /// The cards of each thing of [`KindId::DECK`].
    pub decks: Vec<Vec<Copies>>,
    /// Each `amend every deck`.
    pub every_deck: Vec<Version>,
    /// One for each thing of [`KindId::TABLE`].
    pub tables: Vec<Table>,
    pub rules: Vec<Rule>,
    pub events: Vec<Event>,
    pub forbids: Vec<Forbid>,
    pub befores: Vec<Before>,
    /// What each `require` of an army list says.
    pub requirements: Vec<(Thing, String)>,
    /// One for each thing of [`KindId::ADJUSTMENT`].
    pub adjustments: Vec<Adjustment>,
    /// One for each function. These and the additions are left out of a program that is specialized for bots.
    pub gists: Vec<Gist>,
    pub additions: Vec<Addition>,
    /// One for each thing of [`QuickKind::Line`](crate::QuickKind::Line).
    pub quick_lines: Vec<QuickLine>,
    pub switches: Vec<Switch>,
    /// Whether an `amend supplement` has changed any of the defaults.
    pub has_own_numbers: bool,
    /// What earlier battles left.
    pub carried: Vec<Carried>,
    /// In the order of their places.
    pub blocks: Vec<Block>,
    pub tests: Vec<Test>,
    pub queries: Vec<Query>,
    /// Where the value of each key that was written stands.
    pub keys: HashMap<(FieldId, u32), Span>,
    /// Each seat's side, numbered from 0.
    pub sides: Vec<u32>,
    /// Each unit's seat.
    pub unit_seats: Vec<u32>,
    /// Each card's place in the order of their names.
    pub card_ranks: Vec<u32>,
    /// For each card, whether some key or rule names it in a way that could put it in a pile.
    pub mentioned_cards: Vec<bool>,
    /// For each period, the function that closes it, if it is a rule.
    pub closers: Vec<Option<FunctionId>>,
    /// The slots' values before anything has run.
    pub fixed: Vec<Value>,
    pub tracks: Vec<Value>,
    pub constants: Vec<Value>,
    pub functions: Arc<[Function]>,
    pub entries: Entries,
    pub known: Known,
    pub hiding: crate::Hiding,
    pub facts: Arc<Facts>,
    /// What rules have made, in order, in the game whose program this is.
    pub made: Vec<Made>,
}

impl Program {
    pub fn kind(&self, kind: KindId) -> &Kind {
        &self.kinds[kind.0 as usize]
    }

    /// Every kind, in the order of their numbers.
    pub fn kind_ids(&self) -> impl DoubleEndedIterator<Item = KindId> + use<> {
        (0..self.kinds.len() as u16).map(KindId)
    }

    /// Every kind but those that are only for printing.
    pub fn played_kinds(&self) -> impl DoubleEndedIterator<Item = KindId> {
        self.kind_ids().filter(|&kind| !self.kind(kind).for_print)
    }

    pub fn declared(&self, thing: Thing) -> &Declared {
        &self.kind(thing.kind).things[thing.index as usize]
    }

    pub fn name(&self, thing: Thing) -> &str {
        &self.declared(thing).name
    }

    /// Whether an author wrote something or switched it on, or it is in the supplement that he has named.
    pub fn is_in_hand(&self, version: &Version) -> bool {
        !matches!(version.origin, Origin::Supplement(_)) || self.subject.as_ref() == Some(&version.origin)
    }

    /// The scenario's name.
    pub fn title(&self) -> &str {
        self.name(Thing::SCENARIO)
    }

    pub fn things(&self, kind: KindId) -> impl ExactSizeIterator<Item = Thing> + Clone + use<> {
        (0..self.kind(kind).things.len()).map(move |index| Thing::new(kind, index))
    }

    pub fn find_kind(&self, name: &str) -> Option<KindId> {
        let key = fold(name);
        self.kinds.iter().position(|kind| fold(&kind.name) == key).map(|at| KindId(at as u16))
    }

    /// The first thing of a kind that has this name or alias.
    pub fn find(&self, kind: KindId, name: &str) -> Option<Thing> {
        let key = fold(name);
        let things = &self.kind(kind).things;
        let named = things.iter().position(|thing| fold(&thing.name) == key);
        let aliased = || things.iter().position(|thing| thing.aliases.iter().any(|alias| fold(alias) == key));
        named.or_else(aliased).map(|index| Thing::new(kind, index))
    }

    #[inline]
    pub fn field(&self, field: FieldId) -> &Field {
        &self.fields[field.0 as usize]
    }

    /// The first field of a kind that is declared with this name: a bundled one, if there is one.
    pub fn find_field(&self, kind: KindId, name: impl AsRef<str>) -> Option<FieldId> {
        self.kind(kind).fields.iter().copied().find(|&field| self.field(field).name == name.as_ref())
    }

    /// The value that a key of a thing is declared with.
    pub fn declared_value(&self, of: Thing, key: impl AsRef<str>) -> Option<&Value> {
        self.fixed.get((self.field(self.find_field(of.kind, key)?).base + of.index) as usize)
    }

    /// The rule that a handler also is, if it has a name.
    pub fn rule_of_handler(&self, handler: &Version) -> Option<&Rule> {
        self.rules
            .iter()
            .find(|it| it.versions[0].span == handler.span && it.versions[0].origin == handler.origin)
    }

    pub fn find_rule(&self, name: &str) -> Option<&Rule> {
        let key = fold(name);
        self.rules.iter().find(|rule| fold(&rule.name) == key)
    }

    #[inline]
    pub fn function(&self, function: FunctionId) -> &Function {
        &self.functions[function.0 as usize]
    }

    /// Where a thing's key was written or, if it was not, where the thing was switched on or declared.
    pub fn key_span(&self, thing: Thing, field: Option<FieldId>) -> Span {
        let written = field.and_then(|field| self.keys.get(&(field, thing.index)));
        let switched =
            || self.switches.iter().find(|switch| switch.variant == thing).map(|switch| switch.span);
        // An author cannot edit what is bundled, so the place to show is where it was changed.
        let declared = self.declared(thing);
        let changed = || {
            let mut spans = declared.versions.iter().map(|version| version.span);
            spans.rfind(|&span| self.sources.is_bundled(declared.span) && !self.sources.is_bundled(span))
        };
        written.copied().or_else(switched).or_else(changed).unwrap_or(declared.span)
    }

    /// The seat that a thing is, or is declared inside.
    pub fn seat_of(&self, thing: Thing) -> Option<u32> {
        let mut outwards = std::iter::successors(Some(thing), |&thing| self.declared(thing).within);
        outwards.find(|thing| thing.kind == KindId::SEAT).map(|seat| seat.index)
    }

    /// The blocks in a stretch of source.
    pub fn blocks_in(&self, source: Span) -> impl Iterator<Item = &Block> {
        let first = self.blocks.partition_point(|block| block.span < Span { end: 0, ..source });
        self.blocks[first..].iter().take_while(move |block| source.contains(block.span))
    }

    /// The things that a variant declares, amends or replaces.
    pub fn changed_by(&self, variant: &str) -> impl Iterator<Item = Thing> {
        let things = self.played_kinds().flat_map(|kind| self.things(kind));
        things.filter(move |&thing| {
            self.declared(thing).versions.iter().any(|it| it.origin.is_variant(variant))
        })
    }

    /// For each card, whether some pile starts with it.
    pub fn dealt_cards(&self) -> Vec<bool> {
        let mut is_dealt = vec![false; self.kind(KindId::CARD).things.len()];
        let dealt = self.piles.iter().flat_map(|pile| &pile.cards);
        dealt.for_each(|copies| is_dealt[copies.card.name as usize] = true);
        is_dealt
    }

    /// Whether a thing is another, or is declared `from` it at any remove.
    pub fn descends(&self, thing: Thing, ancestor: Thing) -> bool {
        let things = &self.kind(thing.kind).things;
        let mut line = std::iter::successors(Some(thing.index), |&index| things[index as usize].parent);
        thing.kind == ancestor.kind && line.any(|index| index == ancestor.index)
    }
}
