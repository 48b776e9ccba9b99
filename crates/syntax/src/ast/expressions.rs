//! Values, and the ways to work them out.

use sabretache_source::Span;
use serde::{Deserialize, Serialize};

use super::Name;

/// `u in army.units where u.routed`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Each {
    pub name: Name,
    pub list: Expr,
    pub filter: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    Inches,
    Feet,
    Centimetres,
    Millimetres,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TextPart {
    Plain(String),
    Filled(Expr),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arg {
    pub name: Option<Name>,
    pub value: Expr,
}

/// `choose up to 3 u in … where … or none by army prefer … asking "…"`. `or none` may also stand
/// before `where`, and the last three parts come in any order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choose {
    pub up_to: Option<Expr>,
    pub each: Each,
    pub or_none: bool,
    pub by: Option<Expr>,
    pub prefer: Option<Expr>,
    pub asking: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
}

/// From the loosest to the tightest: `or`; `and`; (`not`); comparisons, `in` (and `is`); `..`;
/// `+` and `-`; `*`, `/` and `mod`; (signs).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
