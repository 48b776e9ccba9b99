//! What the compiler has found out about rule code, for the printed sheets to tell.

use sabretache_source::Span;

use crate::{Card, FieldId, Thing, Value, Version};

/// Where a value comes from, so far as that can be told without running the game.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Gist {
    Constant(Value),
    /// One of the things that its rule or formula is given.
    Parameter,
    /// A key or track of the unit in question.
    OfUnit(FieldId),
    /// A key or track of something else.
    Field(FieldId),
    /// It is looked up in a table, at least sometimes.
    Table(Thing),
    #[default]
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub struct Adjustment {
    pub by: Gist,
    pub times: Gist,
    /// Where its `when` was last written.
    pub when: Option<Span>,
    /// Whether it looks at something that a seat may not know.
    pub is_secret: bool,
}

/// An `add` that play can reach. Each part has all that it can be, or none if the compiler cannot tell.
#[derive(Clone, Debug)]
pub struct Addition {
    /// The card, characterization or stratagem that it needs, and the seat that must have that.
    pub holder: Option<(Thing, u32)>,
    pub cards: Option<Vec<Card>>,
    /// The most of each.
    pub count: Option<u32>,
    pub piles: Option<Vec<u32>>,
    pub because: Option<String>,
    pub span: Span,
}

/// What a line of the quick reference describes, and what has become of that.
#[derive(Clone, Debug, Default)]
pub struct QuickLine {
    pub about: Vec<Subject>,
    /// What has been done to those without its words being brought up to date. With any, they must not be printed.
    pub changes: Vec<Change>,
}

/// A rule or an event, by its place in the program, or a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Rule(usize),
    Event(usize),
    Thing(Thing),
}

/// An `amend`, a `replace` or a `drop`.
#[derive(Clone, Debug)]
pub struct Change {
    pub version: Version,
    /// Its own `text`, if it gives one.
    pub text: String,
}
