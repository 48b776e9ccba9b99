//! Checks the types in rule code, and turns it into [`Ir`](crate::ir::Ir).
//!
//! Checking runs both ways: each expression is told what its place expects, which is how a bare or
//! quoted name comes to mean a card in one place and a troop in another.

mod access;
mod arguments;
mod asking;
mod calls;
mod cards;
mod context;
mod convert;
mod expressions;
mod forms;
mod lists;
mod operators;
mod statements;
mod words;

use sabretache_syntax::ast::{Block, RuleBody, StatementKind};

pub(crate) use context::{Context, Previous};
pub use forms::FORMS;
pub(crate) use words::class_named;

fn any_statement(block: &Block, test: &impl Fn(&StatementKind) -> bool) -> bool {
    block.statements.iter().any(|statement| {
        let inner: Vec<&Block> = match &statement.kind {
            StatementKind::If { arms, otherwise } => {
                arms.iter().map(|(_, block)| block).chain(otherwise).collect()
            }
            StatementKind::For { body, .. }
            | StatementKind::Repeat { body, .. }
            | StatementKind::While { body, .. } => vec![body],
            StatementKind::Offer { arms, .. } => arms.iter().map(|arm| &arm.body).collect(),
            _ => Vec::new(),
        };
        test(&statement.kind) || inner.into_iter().any(|block| any_statement(block, test))
    })
}

pub(crate) fn returns_a_value(block: &Block) -> bool {
    any_statement(block, &|statement| matches!(statement, StatementKind::Return(Some(_))))
}

pub(crate) fn has_broken_parts(body: &RuleBody) -> bool {
    matches!(body, RuleBody::Block(block) if any_statement(block, &|statement| matches!(statement, StatementKind::Broken(_))))
}
