//! What a program declares, for the machine to run and for people to be told about.

use sabretache_source::Span;

use crate::{Card, Die, FunctionId, KindId, Thing, Type, Value};

/// What brought a declaration into the game. Layers apply in the order of these.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Supplement(String),
    /// By the name that it was switched on under.
    Variant(String),
    Scenario,
    /// A file of house rules loaded on top.
    With(String),
}

impl Origin {
    pub fn is_variant(&self, name: &str) -> bool {
        matches!(self, Origin::Variant(own) if own == name)
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Origin::Supplement(name) | Origin::With(name) => f.write_str(name),
            Origin::Variant(name) => write!(f, "the variant \"{name}\""),
            Origin::Scenario => f.write_str("the scenario"),
        }
    }
}

/// One declaration, amendment, replacement or handler.
#[derive(Clone, Debug)]
pub struct Version {
    /// All of its source.
    pub span: Span,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    pub text: String,
    /// Whether it is a set of words, which have no keys.
    pub words: bool,
    /// Whether its things are only there to be printed, and take no part in a game.
    pub for_print: bool,
    pub things: Vec<Declared>,
    pub fields: Vec<FieldId>,
    /// If rules make or remove things of this kind, how many its fields have slots for.
    pub room: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Declared {
    /// As it was declared.
    pub name: String,
    pub aliases: Vec<String>,
    /// Where its name stands.
    pub span: Span,
    /// What it is declared `from`.
    pub parent: Option<u32>,
    /// What it is declared inside.
    pub within: Option<Thing>,
    /// The kind of thing that a card takes as its parameter.
    pub takes: Option<KindId>,
    /// Its declaration, then each amendment or replacement.
    pub versions: Vec<Version>,
    /// Whether it has more than words: a card or variant with nothing but `text` is not played.
    pub played: bool,
    /// Whether a rule made it, in the game whose program this is.
    pub is_made: bool,
}

impl Declared {
    /// A thing that has only a name.
    pub fn bare(name: &str, span: Span) -> Declared {
        let (name, aliases, versions) = (name.to_owned(), Vec::new(), Vec::new());
        let (parent, within, takes) = (None, None, None);
        Declared { name, aliases, span, parent, within, takes, versions, played: false, is_made: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SeenBy {
    #[default]
    All,
    Owner,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// Among the fixed slots.
    Property,
    /// Among the fixed slots, each of which holds the number of a pile.
    Pile,
    Track,
    Option,
    /// A track that holds the list of what is left.
    Bag,
    /// No slots, but a function for each thing.
    Formula,
}

impl Storage {
    pub fn is_fixed(self) -> bool {
        matches!(self, Storage::Property | Storage::Pile)
    }
}

/// A key, track, option, pile or bag. It has a slot for each thing of its kind, from `base` on.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub aliases: Vec<String>,
    pub kind: KindId,
    pub ty: Type,
    pub storage: Storage,
    pub base: u32,
    pub seen_by: SeenBy,
    /// What a secret reads as to a seat that does not know it.
    pub default: Value,
    /// The range that it is kept in, or none.
    pub range: Value,
    /// What a printed sheet calls it. Tracks with no label are not printed.
    pub label: Option<String>,
    pub text: String,
    /// Whether the compiler fills it in, so that it is no key.
    pub built_in: bool,
    /// Whether it is a track whose value is carried to the next battle.
    pub lasting: bool,
    /// Whether a reader may be offered it among the game's numbers. What only steers the bots says not.
    pub in_numbers: bool,
    /// The folded name of a rule to call whenever it has been set.
    pub changed: Option<String>,
    /// A formula's function for each thing.
    pub functions: Vec<FunctionId>,
    pub span: Span,
    pub origin: Origin,
}

impl Field {
    /// Whether it is a plain value that each thing has: a property or a track.
    pub fn is_stored(&self) -> bool {
        matches!(self.storage, Storage::Property | Storage::Track)
    }

    /// Its `label`, or else its name.
    pub fn heading(&self) -> String {
        self.label.clone().unwrap_or_else(|| sabretache_source::heading(&self.name))
    }

    /// Whether its value depends on who is looking, or on which copy of a card it is asked of.
    pub fn is_guarded(&self) -> bool {
        let is_secret = self.seen_by != SeenBy::All && self.storage != Storage::Pile;
        is_secret || (self.kind == KindId::CARD && !self.storage.is_fixed())
    }
}

#[derive(Clone, Debug)]
pub struct RecordType {
    pub name: String,
    pub parts: Vec<(String, Type)>,
}

/// Some copies of a card, and what put them there.
#[derive(Clone, Debug, PartialEq)]
pub struct Copies {
    pub card: Card,
    pub count: u32,
    pub from: String,
}

#[derive(Clone, Debug)]
pub struct Pile {
    pub field: FieldId,
    /// Whose pile it is. That is [`Thing::GAME`] for a shared one.
    pub of: Thing,
    /// The seat that counts as its owner.
    pub owner: Option<u32>,
    pub seen_by: SeenBy,
    pub count_seen_by: SeenBy,
    /// What it starts with, shuffled.
    pub cards: Vec<Copies>,
}

/// A table as it would be printed.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// What looks a cell up.
    pub function: FunctionId,
    pub roll: Option<Die>,
    pub columns: Vec<String>,
    pub rows: Vec<(String, Vec<String>)>,
    /// The type of its cells and each row's values, if they are all constants.
    pub constants: Option<(Type, Vec<Vec<Value>>)>,
}

impl Table {
    /// A row of headings, which may all be empty, and then each row with its key in front.
    pub fn grid(&self) -> Vec<Vec<String>> {
        let roll = self.roll.map_or(String::new(), |die| die.to_string());
        let columns = if self.columns.is_empty() { &[String::new()] } else { &self.columns[..] };
        let rows = self.rows.iter().map(|(key, cells)| (key, &cells[..]));
        [(&roll, columns)]
            .into_iter()
            .chain(rows)
            .map(|(key, cells)| [std::slice::from_ref(key), cells].concat())
            .collect()
    }
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    pub params: Vec<(String, Type)>,
    pub gives: Type,
    pub text: String,
    /// Where its name first stands.
    pub span: Span,
    pub function: FunctionId,
    /// Its declaration, then each replacement.
    pub versions: Vec<Version>,
    /// One for each version.
    pub functions: Vec<FunctionId>,
    /// Whether it is declared `remembered`.
    pub is_remembered: bool,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub name: String,
    pub params: Vec<(String, Type)>,
    pub text: String,
    pub span: Span,
    pub handlers: Vec<Version>,
}

/// A `forbid`, as a reference sheet would list it.
#[derive(Clone, Debug)]
pub struct Forbid {
    pub actions: Vec<Thing>,
    pub holder: Option<Thing>,
    pub because: String,
    pub version: Version,
}

/// A `before` handler.
#[derive(Clone, Debug)]
pub struct Before {
    pub actions: Vec<Thing>,
    pub version: Version,
}

/// What an `aftermath` says of one thing, or of the game.
#[derive(Clone, Debug)]
pub struct Carried {
    pub kind: KindId,
    pub name: String,
    /// The army that it is in.
    pub army: Option<String>,
    /// None if it sits this battle out.
    pub thing: Option<Thing>,
    /// Each key that this battle has no use for: its folded name, and all of its source.
    pub kept: Vec<(String, Span)>,
}

/// A variant that is switched on.
#[derive(Clone, Debug)]
pub struct Switch {
    pub variant: Thing,
    pub options: Vec<FieldId>,
    /// Where it was switched on.
    pub span: Span,
    /// Whether it has a replacement, a handler or another effect, each of which notes it on running.
    pub is_noted: bool,
}

/// Some of an author's code that runs as one, or not at all: steps in braces, a condition, or a formula.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub span: Span,
    /// Whether any chain of calls leads to it from the loop of turns.
    pub is_reachable: bool,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    pub span: Span,
    pub function: FunctionId,
}

/// An expression that was compiled along with the program.
#[derive(Clone, Debug)]
pub struct Query {
    pub function: FunctionId,
    pub ty: Type,
}
