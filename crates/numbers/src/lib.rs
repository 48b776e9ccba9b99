//! The numbers of a game's supplements: each key, count, table row and rule that a reader may want to put his own in.
//!
//! [`Numbers::of`] finds them in a program that has only supplements. [`layout`] sets them out as sheets or as CSV,
//! which `sabretache-import` reads back.

mod counts;
mod keys;
pub mod layout;
mod provenance;
mod rules;
mod spelling;

use indexmap::IndexMap;
use sabretache_model::{KindId, Program, Thing, Type, Value};
use sabretache_source::fold;

pub use counts::{ROLL, table_heading};
pub use rules::VALUE;
pub use spelling::{BY_RULE, Notation};

/// Things in order, by their folded names.
pub type Named<T> = IndexMap<String, T>;

pub struct Numbers<'p> {
    pub program: &'p Program,
    pub groups: Named<Group>,
}

/// All the things of one kind, or all the rules.
pub struct Group {
    /// None for the rules.
    pub kind: Option<KindId>,
    /// The kind's name.
    pub name: String,
    pub entries: Named<Entry>,
}

/// A thing or a rule.
#[derive(Clone, Default)]
pub struct Entry {
    pub name: String,
    pub thing: Option<Thing>,
    /// The name of the entry that it is based on.
    pub parent: Option<String>,
    /// The supplement that declares it.
    pub supplement: String,
    pub about: String,
    pub numbers: Named<Number>,
}

/// What goes in one cell.
#[derive(Clone)]
pub struct Number {
    /// A key, a deck's card, a table's row, or a rule's [`VALUE`].
    pub key: String,
    pub meaning: String,
    pub ty: Type,
    /// None if it is worked out by a rule.
    pub value: Option<Value>,
    pub notation: Notation,
    /// Whether `none` means something in it.
    pub is_optional: bool,
    /// Whether it changes when that of the entry's parent does.
    pub follows: bool,
    /// The supplements that must be loaded for a change to it to make sense, and which that change must come after.
    pub supplements: Vec<String>,
}

impl<'p> Numbers<'p> {
    pub fn of(program: &'p Program) -> Numbers<'p> {
        // The kinds that a book has most of come first: troops, and those that supplements declare.
        let declared = program.played_kinds().skip(KindId::BUILT_IN.len());
        let kinds = [KindId::TROOP].into_iter().chain(declared).chain([
            KindId::ADJUSTMENT,
            KindId::CHECK,
            KindId::DECK,
            KindId::TABLE,
            KindId::ARMY_LIST,
            KindId::LIMIT,
            KindId::CHARACTERIZATION,
            KindId::STRATAGEM,
            KindId::CONDITION,
            KindId::TAG,
            KindId::CARD,
            KindId::ACTION,
        ]);
        let group = |kind| {
            let entries = match kind {
                KindId::DECK => counts::decks(program),
                KindId::TABLE => counts::tables(program),
                KindId::ADJUSTMENT => keys::adjustments(program),
                _ => keys::things(program, kind),
            };
            Group::new(Some(kind), &program.kind(kind).name, entries)
        };
        let groups = kinds.map(group).chain([Group::new(None, "rule", rules::rules(program))]);
        let groups = groups.filter(|group| !group.entries.is_empty());
        Numbers { program, groups: groups.map(|group| (fold(&group.name), group)).collect() }
    }

    /// This program's entry for one of another's.
    pub fn counterpart(&self, group: &Group, entry: &Entry) -> Option<&Entry> {
        self.groups.get(&fold(&group.name))?.entries.get(&fold(&entry.name))
    }
}

impl Group {
    fn new(kind: Option<KindId>, name: &str, entries: Vec<Entry>) -> Group {
        let entries = entries.into_iter().filter(|entry| !entry.numbers.is_empty());
        Group {
            kind,
            name: name.replace('_', " "),
            entries: entries.map(|it| (fold(&it.name), it)).collect(),
        }
    }

    /// The entries whose change to a number would reach this one's, the nearest first.
    pub fn followed<'g>(&'g self, entry: &'g Entry, key: &'g str) -> impl Iterator<Item = &'g Entry> {
        let parent = move |entry: &&'g Entry| {
            entry.number(key).filter(|number| number.follows)?;
            self.entries.get(&fold(entry.parent.as_ref()?))
        };
        std::iter::successors(Some(entry), parent).skip(1)
    }
}

impl Entry {
    pub fn number(&self, key: &str) -> Option<&Number> {
        self.numbers.get(&fold(key))
    }

    fn with(self, numbers: impl IntoIterator<Item = Number>) -> Entry {
        Entry { numbers: numbers.into_iter().map(|number| (fold(&number.key), number)).collect(), ..self }
    }
}

impl Number {
    fn new(key: &str, ty: Type, value: Option<Value>, supplements: Vec<String>) -> Number {
        let (key, meaning, notation) = (key.to_owned(), String::new(), Notation::Plain);
        Number { key, meaning, ty, value, notation, is_optional: false, follows: false, supplements }
    }
}

/// Whether a type is of numbers, dice and the like. A list of cards is a count of each.
fn is_figure(ty: &Type) -> bool {
    match ty {
        Type::List(item) => **item == Type::CARD || (is_figure(item) && is_single(item)),
        _ => {
            matches!(ty, Type::Whole | Type::Number | Type::Length | Type::Die | Type::Class | Type::Range(_))
        }
    }
}

/// Whether a value of a type can be typed in a cell.
fn fits_a_cell(ty: &Type) -> bool {
    match ty {
        Type::List(item) => is_single(item) && fits_a_cell(item),
        _ => is_figure(ty) || matches!(ty, Type::Bool | Type::Thing(_)),
    }
}

fn is_single(ty: &Type) -> bool {
    !matches!(ty, Type::List(_) | Type::Range(_))
}
