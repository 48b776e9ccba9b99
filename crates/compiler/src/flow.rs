//! Where a block's steps can lead.

use sabretache_syntax::ast::{Block, ExprKind, StatementKind as S};

pub(crate) fn has_broken_steps(block: &Block) -> bool {
    block.any_step(&|step| matches!(step, S::Broken(_)))
}

/// Whether the closing brace can be reached.
pub(crate) fn can_run_out(block: &Block) -> bool {
    block.statements.iter().all(|statement| match &statement.kind {
        S::Return(_) | S::End(_) => false,
        S::Expr(call) => !matches!(&call.kind, ExprKind::Call { name, .. } if name.key == "fault"),
        S::If { arms, otherwise: Some(last) } => {
            arms.iter().map(|(_, block)| block).chain([last]).any(can_run_out)
        }
        S::While { condition, .. } => condition.kind != ExprKind::Bool(true),
        S::Offer { arms, .. } => arms.iter().any(|arm| can_run_out(&arm.body)),
        _ => true,
    })
}
