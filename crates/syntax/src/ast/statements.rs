//! The steps of a rule, a handler or a `do`.

use sabretache_source::Span;
use serde::{Deserialize, Serialize};

use super::{Arg, BinaryOp, Each, Expr, Name, Type};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub span: Span,
}

impl Block {
    /// Whether any of its steps passes a test, at any depth.
    pub fn any_step(&self, test: &impl Fn(&StatementKind) -> bool) -> bool {
        use StatementKind as S;
        let has_one = |block: &Block| block.any_step(test);
        self.statements.iter().any(|statement| match &statement.kind {
            step if test(step) => true,
            S::If { arms, otherwise } => arms.iter().map(|(_, block)| block).chain(otherwise).any(has_one),
            S::For { body, .. } | S::Repeat { body, .. } | S::While { body, .. } => has_one(body),
            S::Offer { arms, .. } => arms.iter().map(|arm| &arm.body).any(has_one),
            _ => false,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StatementKind {
    /// `let x = …`, `let x: list of unit = []`
    Let {
        name: Name,
        ty: Option<Box<Type>>,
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
        each: Box<Each>,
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
        cards: Box<Cards>,
        to: Expr,
    },
    /// `add 2 "Fog Bank" to army.deck because "…"`
    Add {
        cards: Box<Cards>,
        to: Expr,
        because: Option<Expr>,
    },
    Remove(Box<Cards>),
    Discard(Expr),
    Shuffle(Expr),
    /// `peek 1 from army.deck by army`
    Peek {
        cards: Box<Cards>,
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
        asking: Option<Box<Expr>>,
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cards {
    /// `None` for `all`.
    pub first: Option<Expr>,
    pub second: Option<Expr>,
    pub from: Option<Expr>,
}

/// `"Draw" when … prefer 2 { … }`, or one choice for each item: `"Use {u}" for u in units where … { … }`.
/// The label is a text or any other term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    pub label: Expr,
    pub each: Option<Each>,
    pub when: Option<Expr>,
    pub prefer: Option<Expr>,
    pub body: Block,
}
