//! The tree of a source file. It says how the file is shaped, and nothing of what its names mean.

use sabretache_source::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct File {
    pub items: Vec<Item>,
    /// Each comment, from its `#` to the end of its line.
    pub comments: Vec<Span>,
}

/// A bare word or a quoted name.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    /// As written, without quotes.
    pub text: String,
    /// `fold(text)`, with `color` read as `colour` in a bare word.
    pub key: String,
    pub quoted: bool,
    pub span: Span,
}

/// One entry of a file, or of a declaration's braces.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub kind: ItemKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ItemKind {
    /// `use "horse-and-musket"`
    Use(Name),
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
        limit: Option<(Expr, Name)>,
    },
    /// `do { … }`
    Do(Block),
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
    State(State),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub mode: Mode,
    pub kind: Name,
    pub name: Option<Name>,
    pub params: Vec<Param>,
    pub parent: Option<Name>,
    pub body: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    None,
    Plus,
    Minus,
}

/// `3 "Fog Bank"`, `+1 "Orders"("Sir Hugh")`, `4x "Pikes" { … }`, `+(extra) "Dusk"`
#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub sign: Sign,
    pub count: Expr,
    pub name: Name,
    pub args: Vec<Expr>,
    pub body: Vec<Item>,
}

/// `rule name(a: whole = 1): whole = …`, or with a block. A block may open with a line
/// `text: "…"`, and `rule name = … { text: "…" }` says the same of a formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub replace: bool,
    pub name: Name,
    pub params: Vec<Param>,
    pub gives: Option<Type>,
    /// Its `text`, `source` and `aliases` keys.
    pub about: Vec<Item>,
    pub body: RuleBody,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RuleBody {
    Formula(Expr),
    Block(Block),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    pub name: Name,
    pub ty: Option<Type>,
    pub default: Option<Expr>,
}

/// `on event(names) when … { … }`, or `before action(names) when … { … }`, which may also name
/// several actions: `before [advance, wheel](unit)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Handler {
    pub before: bool,
    /// One name, unless `before`.
    pub events: Vec<Name>,
    pub names: Vec<Param>,
    pub when: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub kind: StateKind,
    pub name: Name,
    pub params: Vec<Param>,
    pub ty: Option<Type>,
    pub value: Option<Expr>,
    pub per: Option<Name>,
    pub body: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TypeKind {
    /// `whole`, `army`. `army or none` is this too, since any value may be `none`.
    Named(Name),
    YesOrNo,
    List(Box<Type>),
    /// `0..8`
    Range(Expr, Expr),
    /// `up or down`, `unit or command`
    Either(Vec<Name>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind {
    /// `let x = …`, `let x: list of unit = []`
    Let {
        name: Name,
        ty: Option<Type>,
        value: Expr,
    },
    /// `=`, or with an operator `+=`, `-=`, `*=` or `/=`.
    Assign {
        place: Expr,
        op: Option<BinaryOp>,
        value: Expr,
    },
    Return(Option<Expr>),
    Break,
    Continue,
    Cancel,
    /// `if … { } else if … { } else { }`
    If {
        arms: Vec<(Expr, Block)>,
        otherwise: Option<Block>,
    },
    For {
        each: Each,
        body: Block,
    },
    Repeat {
        count: Expr,
        body: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    Move {
        cards: Cards,
        to: Expr,
    },
    /// `add 2 "Fog Bank" to army.deck because "…"`
    Add {
        cards: Cards,
        to: Expr,
        because: Option<Expr>,
    },
    Remove(Cards),
    Discard(Expr),
    Shuffle(Expr),
    /// `peek 1 from army.deck by army`
    Peek {
        cards: Cards,
        by: Expr,
    },
    /// `reveal feature.true_class to army`. With no `to`, to all.
    Reveal {
        secret: Expr,
        to: Option<Expr>,
    },
    Say {
        text: Expr,
        to: Option<Expr>,
    },
    End(Name),
    /// `start "Blown" on unit`
    Start {
        condition: Expr,
        on: Option<Expr>,
    },
    Stop {
        condition: Expr,
        on: Option<Expr>,
    },
    /// `raise name(…)`
    Raise {
        event: Name,
        args: Vec<Arg>,
    },
    /// `offer to army asking "…" { … }`
    Offer {
        to: Expr,
        asking: Option<Expr>,
        arms: Vec<Arm>,
    },
    Expect(Expr),
    /// A call, mostly.
    Expr(Expr),
    /// What could not be read, and has been reported. A broken `let` keeps its name.
    Broken(Option<Name>),
}

/// The cards that a statement is about: `5 from a`, `card`, `all "Fog Bank" from a`, `all from a`,
/// `count(rally) "Fog Bank"`. Whether a lone term is a count or a card depends on its type.
#[derive(Clone, Debug, PartialEq)]
pub struct Cards {
    /// `None` for `all`.
    pub first: Option<Expr>,
    pub second: Option<Expr>,
    pub from: Option<Expr>,
}

/// `"Draw" when … prefer 2 { … }`, or one choice for each item: `"Use {u}" for u in units where … { … }`.
/// The label is a text or any other term.
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    pub label: Expr,
    pub each: Option<Each>,
    pub when: Option<Expr>,
    pub prefer: Option<Expr>,
    pub body: Block,
}

/// `u in army.units where u.routed`
#[derive(Clone, Debug, PartialEq)]
pub struct Each {
    pub name: Name,
    pub list: Expr,
    pub filter: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Inches,
    Feet,
    Centimetres,
    Millimetres,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Whole(i64),
    /// `7.5` is 75 over 10, and `25%` is 25 over 100.
    Fraction(i64, i64),
    /// A numerator, a denominator and what they count: `7.5"`, `6 inches`, `15 cm`.
    Length(i64, i64, Measure),
    /// `d6`, `2d6`. `d12+1` is a sum.
    Die {
        count: u16,
        sides: u16,
    },
    Bool(bool),
    None,
    /// A bare word, or `"…"` with nothing to fill in, which is a name or a text as its place requires.
    Name(Name),
    /// `"""…"""`, or `"…"` with something to fill in.
    Text(Vec<TextPart>),
    List(Vec<Expr>),
    /// `[value for a in … where … for b in …]`
    Comprehension {
        value: Box<Expr>,
        each: Vec<Each>,
    },
    /// `c in army.hand where …`, as a key's whole value. Without `where`, that is a `Binary`.
    Each(Box<Each>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `x is NAME`, `x is not NAME`. `x is none` is read as `==`.
    Is {
        value: Box<Expr>,
        negated: bool,
        name: Name,
    },
    If(Box<[Expr; 3]>),
    Field(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    /// `rally(unit)`, `army.unit("…")`, `"Orders"("Sir Hugh")`
    Call {
        on: Option<Box<Expr>>,
        name: Name,
        args: Vec<Arg>,
    },
    Choose(Box<Choose>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum TextPart {
    Plain(String),
    Filled(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arg {
    pub name: Option<Name>,
    pub value: Expr,
}

/// `choose up to 3 u in … where … or none by army prefer … asking "…"`. `or none` may also stand
/// before `where`, and the last three parts come in any order.
#[derive(Clone, Debug, PartialEq)]
pub struct Choose {
    pub up_to: Option<Expr>,
    pub each: Each,
    pub or_none: bool,
    pub by: Option<Expr>,
    pub prefer: Option<Expr>,
    pub asking: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
}

/// From the loosest to the tightest: `or`; `and`; (`not`); comparisons, `in` (and `is`); `..`;
/// `+` and `-`; `*`, `/` and `mod`; (signs).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
}
