//! Which adjustments look at a secret, so that a screen does not give it away by naming them.

use sabretache_model::{Builtin, Effects, KindId, Program, Thing};

use crate::effects::Analysis;
use crate::ir::{Body, Ir, Node};

pub(crate) fn secret_adjustments(program: &Program, bodies: &[Body], analysis: &Analysis) -> Vec<Thing> {
    let sums = program.find_field(KindId::CHECK, "steps").map_or(&[][..], |it| &program.field(it).functions);
    let mut found = Vec::new();
    for sum in sums {
        bodies[sum.0 as usize].ir.walk(&mut |ir| {
            let adjustment = match &ir.node {
                Node::If { then, .. } => last_noted(then),
                Node::Seq(steps) => steps.last().and_then(noted),
                _ => None,
            };
            found.extend(adjustment.filter(|_| analysis.of(program, ir).any_of(Effects::READS_SECRET)));
        });
    }
    found
}

/// An adjustment's code ends by noting it.
fn last_noted(ir: &Ir) -> Option<Thing> {
    if let Node::Seq(steps) = &ir.node { last_noted(steps.last()?) } else { noted(ir) }
}

fn noted(ir: &Ir) -> Option<Thing> {
    let Node::Builtin { builtin: Builtin::Note, args } = &ir.node else { return None };
    args.first()?.value()?.thing().ok().filter(|thing| thing.kind == KindId::ADJUSTMENT)
}
