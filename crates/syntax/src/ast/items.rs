//! What a file and a declaration's braces hold. Large parts that are rare are boxed, to keep every item small.

use sabretache_source::Span;
use serde::{Deserialize, Serialize};

use super::{Block, Expr, Lazy, LazyBody, Name};

/// One entry of a file, or of a declaration's braces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub kind: ItemKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ItemKind {
    /// `use "bocage" version "1.2"`
    Use(Name, Option<Box<Requirement>>),
    Declaration(Declaration),
    /// `tags: a, b`, or a table's row with a name: `eager: 1`, `"Pikes": 2`. `needs "A", "B"` and
    /// `excludes "A"` are keys without their colon.
    Key {
        key: Name,
        values: Vec<Expr>,
    },
    /// `gives: list of whole`
    Gives(Type),
    /// A table's row that does not start with a name.
    Row {
        key: RowKey,
        key_span: Span,
        values: Vec<Expr>,
    },
    Count(Count),
    Rule(Rule),
    Handler(Handler),
    /// `event name(unit: unit)`
    Event {
        name: Name,
        params: Vec<Param>,
        body: Vec<Item>,
    },
    /// `forbid fire when … because "…"`, with one action or several.
    Forbid {
        actions: Vec<Name>,
        when: Option<Expr>,
        because: Option<Expr>,
    },
    /// `allows [advance, retire] when … for 1 command`
    Allows {
        actions: Vec<Name>,
        when: Option<Expr>,
        limit: Option<Box<(Expr, Name)>>,
    },
    /// `do { … }`
    Do(Lazy<Block>),
    /// `switch "Name" as "Another" { option: value }`
    Switch {
        name: Name,
        alias: Option<Name>,
        options: Vec<Item>,
    },
    /// `advise "…" when …`
    Advise {
        text: Expr,
        when: Option<Expr>,
    },
    State(Box<State>),
    /// `words weather = clear or cloudy`
    Words {
        name: Name,
        words: Vec<Name>,
    },
    /// `record tile { high: whole, low: whole }`
    Record {
        name: Name,
        fields: Vec<Param>,
    },
    /// What could not be read, and has been reported. It keeps its first word and the name after
    /// it, where it has them, so that uses of what it meant to declare bring no more errors.
    Broken {
        word: Option<Name>,
        name: Option<Name>,
    },
}

/// The `version "1.2" or later` of a `use`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Requirement {
    pub version: Name,
    pub or_later: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    New,
    Amend,
    /// `amend every deck`
    AmendEvery,
    Replace,
    Drop,
}

/// `kind "Name" (who: unit) from "Parent" { … }`. The kind is any word, and the name is quoted or
/// bare. `cards { … }`, `limit cavalry { … }`, `require "why" { … }`, `period phase`,
/// `amend pile discards { … }` and `drop rule x` all have this shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Declaration {
    pub mode: Mode,
    pub kind: Name,
    pub name: Option<Name>,
    pub params: Vec<Param>,
    pub parent: Option<Name>,
    pub body: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RowKey {
    /// `4:`, `-1:`, `1..3:`, `1-3:`, `11+:` (no high end) or `..0:` (no low end).
    Numbers {
        low: Option<i64>,
        high: Option<i64>,
    },
    /// `d6:`
    Die(Expr),
    Else,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sign {
    None,
    Plus,
    Minus,
}

/// `3 "Fog Bank"`, `+1 "Orders"("Sir Hugh")`, `4x "Pikes" { … }`, `+(extra) "Dusk"`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub sign: Sign,
    pub count: Expr,
    pub name: Name,
    pub args: Vec<Expr>,
    pub body: Vec<Item>,
}

/// `rule name(a: whole = 1): whole = …`, or with a block. A block may open with a line
/// `text: "…"`, and `rule name = … { text: "…" }` says the same of a formula.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub replace: bool,
    pub name: Name,
    pub params: Vec<Param>,
    pub gives: Option<Box<Type>>,
    /// Its `text`, `source` and `aliases` keys.
    pub about: Vec<Item>,
    pub body: LazyBody,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RuleBody {
    Formula(Expr),
    Block(Block),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Param {
    pub name: Name,
    pub ty: Option<Type>,
    pub default: Option<Expr>,
}

/// `on event(names) as name when … { … }`, or `before action(names) when … { … }`, which may also name
/// several actions: `before [advance, wheel](unit)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handler {
    pub before: bool,
    /// One name, unless `before`.
    pub events: Vec<Name>,
    pub names: Vec<Param>,
    /// The name after `as`, which makes it a rule too.
    pub called: Option<Name>,
    pub when: Option<Expr>,
    pub body: Lazy<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum StateKind {
    Track,
    Property,
    /// A key whose value is worked out each time it is read: `formula die(unit: unit): die per check`.
    Formula,
    Option,
    Pile,
    Bag,
}

/// `track name(params): type = value per kind { … }`, where all but the name may be left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub kind: StateKind,
    pub name: Name,
    pub params: Vec<Param>,
    pub ty: Option<Type>,
    pub value: Option<Expr>,
    pub per: Option<Name>,
    pub body: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TypeKind {
    /// `whole`, `army`. `army or none` is this too, since any value may be `none`.
    Named(Name),
    YesOrNo,
    List(Box<Type>),
    /// `0..8`
    Range(Box<Expr>, Box<Expr>),
    /// `up or down`, `unit or command`
    Either(Vec<Name>),
}
