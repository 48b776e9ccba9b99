//! Reports code that must be pure and is not, and finds what to blame.

use sabretache_model::{Builtin, Effects, FunctionId, Guard};
use sabretache_source::{Code, Diagnostic, Span};

use super::Analysis;
use crate::check::Checked;
use crate::ir::{Ir, Node};
use crate::report::Reporter;

pub(crate) fn check_purity(checked: &Checked, analysis: &Analysis, report: &Reporter) {
    let blame = Blame { checked, analysis };
    for body in &checked.bodies {
        body.ir.walk(&mut |ir| {
            if let Node::Pure { what, value } = &ir.node
                && let Some(culprit) = blame.culprit(value)
            {
                report.add(blame.impure(what, ir.span, culprit));
            }
        });
    }
}

struct Blame<'a> {
    checked: &'a Checked,
    analysis: &'a Analysis,
}

impl Blame<'_> {
    /// The first step with an effect. One inside another `Pure`, or in a formula that must be pure, is reported there.
    fn culprit<'i>(&self, ir: &'i Ir) -> Option<&'i Ir> {
        match ir.node {
            Node::Pure { .. } | Node::Guard { guard: Guard::Attempt, .. } => None,
            Node::Dispatch { field, .. } if !self.checked.acts[field.0 as usize] => {
                ir.children().find_map(|arg| self.culprit(arg))
            }
            Node::Call { function, .. }
                if !self.analysis.of_function(function).is_pure()
                    && self.root_cause(function, &mut Vec::new()).is_none() =>
            {
                None
            }
            _ if !self.analysis.own(&self.checked.program, ir).is_pure() => Some(ir),
            _ => ir.children().find_map(|arg| self.culprit(arg)),
        }
    }

    /// Where a function's effects come from, following calls. The author's own code is blamed where there is any.
    fn root_cause(&self, function: FunctionId, seen: &mut Vec<FunctionId>) -> Option<Span> {
        if seen.contains(&function) || seen.len() > 500 {
            return None;
        }
        seen.push(function);
        self.cause_in(&self.checked.bodies[function.0 as usize].ir, seen)
    }

    fn cause_in(&self, ir: &Ir, seen: &mut Vec<FunctionId>) -> Option<Span> {
        let own = match ir.node {
            Node::Pure { .. } | Node::Guard { guard: Guard::Attempt, .. } => return None,
            _ if self.analysis.own(&self.checked.program, ir).is_pure() => None,
            Node::Dispatch { field, .. } if !self.checked.acts[field.0 as usize] => None,
            Node::Call { .. } if seen.len() > 500 => Some(ir.span),
            Node::Call { function, .. } => self
                .root_cause(function, seen)
                .map(|cause| if self.checked.program.sources.is_bundled(cause) { ir.span } else { cause }),
            _ => Some(ir.span),
        };
        own.or_else(|| ir.children().find_map(|arg| self.cause_in(arg, seen)))
    }

    fn impure(&self, what: &str, span: Span, culprit: &Ir) -> Diagnostic {
        let effects = self.analysis.own(&self.checked.program, culprit);
        let does = match culprit.node {
            Node::Builtin { builtin: Builtin::PileItem, .. } => {
                "draws a card from the shuffled part of a pile"
            }
            _ if effects.any_of(Effects::ROLLS) => "rolls a die or draws a card",
            _ if effects.any_of(Effects::ASKS) => "asks a player",
            _ => "changes the game",
        };
        let sources = &self.checked.program.sources;
        let place = if culprit.span.end > 0 { culprit.span } else { span };
        let cause = self.cause_in(culprit, &mut Vec::new()).filter(|&cause| !sources.is_bundled(cause));
        let help = "It may be worked out many times, or never. Do that in a `do` or a handler, keep the result in a track, and read the track here.";
        match cause.filter(|_| sources.is_bundled(place)) {
            Some(cause) => Diagnostic::error(Code::Impure, format!("This {does}, but its rule is used to list and price the choices, which may only look at the game.")).at(cause),
            None => Diagnostic::error(Code::Impure, format!("{what} may only look at the game, but this {does}.")).at(place),
        }
        .help(help)
    }
}
