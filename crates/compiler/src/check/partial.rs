//! Partial programs, which hold only what a question can come to. Bundled code is known to be sound, so the checking
//! of it is put off, and is done only if set-up, the probe or an author's own code leads there.

use sabretache_model::{Builtin, FunctionId, Origin, Program, Rule};
use sabretache_syntax::ast::{ItemKind, Mode};

use super::{Checked, Context};
use crate::effects::Analysis;
use crate::ir::{Ir, Node};
use crate::plan::Plan;

/// Checks one function.
pub(super) type Deferred<'a> = Box<dyn FnOnce(&mut Context<'a>) + 'a>;

/// Whether bundled code must be as sound as it was when it was bundled: the author has taken away nothing that it
/// may name, and has changed nothing that its types depend on.
pub(super) fn is_undisturbed(plan: &Plan) -> bool {
    const TYPED: [&str; 9] =
        ["action", "table", "period", "pile", "track", "property", "option", "bag", "formula"];
    plan.items().filter(|&(_, layer)| !plan.layers[layer].bundled).all(|(item, _)| match &item.kind {
        ItemKind::Declaration(it) => {
            !matches!(it.mode, Mode::Drop | Mode::Replace) && !TYPED.contains(&&*it.kind.key)
        }
        _ => true,
    })
}

/// Whether an author has given effects to a bundled rule that had none. Code that was left out may count on that.
pub(crate) fn loses_purity(Checked { program, .. }: &Checked, analysis: &Analysis) -> bool {
    let is_impure = |function| !analysis.of_function(function).is_pure();
    let mut replaced = program.rules.iter().filter(|rule| is_replaced(program, rule));
    replaced.any(|rule| !is_impure(rule.functions[0]) && rule.functions.iter().copied().any(is_impure))
}

fn is_replaced(program: &Program, rule: &Rule) -> bool {
    program.sources.is_bundled(rule.span)
        && rule.versions.iter().any(|it| !program.sources.is_bundled(it.span))
}

impl<'a> Context<'a> {
    /// Checks a function now or, if it is a layer's that can be trusted, when it is found to be wanted.
    pub fn on_demand(
        &mut self,
        function: FunctionId,
        layer: usize,
        check: impl FnOnce(&mut Context<'a>) + 'a,
    ) {
        if self.is_partial && self.is_trusted(layer) {
            self.deferred.insert(function, Box::new(check));
        } else {
            check(self);
        }
    }

    /// Checks a function, if that has been put off.
    pub fn demand(&mut self, function: FunctionId) {
        if let Some(check) = self.deferred.remove(&function) {
            check(self);
        }
    }

    /// A bundled variant, or a file that was read for one, may be meant for another game.
    fn is_trusted(&self, layer: usize) -> bool {
        let layer = &self.plan.layers[layer];
        let is_first = |(file, _): &_| layer.items.first().is_some_and(|item| item.span.file == *file);
        layer.bundled
            && matches!(layer.origin, Origin::Supplement(_))
            && !self.plan.project.called_for.iter().any(is_first)
    }
}

/// Checks all that is wanted, and leaves each other function with no code.
pub(super) fn check_wanted(cx: &mut Context) {
    let (mut wanted, mut is_wanted) = (roots(cx), Vec::new());
    while let Some(function) = wanted.pop() {
        is_wanted.resize(cx.bodies.len(), false);
        if std::mem::replace(&mut is_wanted[function.0 as usize], true) {
            continue;
        }
        cx.demand(function);
        let (program, body) = (&cx.env.program, &cx.bodies[function.0 as usize]);
        wanted.extend(&body.uses.functions);
        wanted.extend(body.uses.formulas.iter().flat_map(|&formula| &program.field(formula).functions));
        if body.uses.any_of(&[Builtin::Open]) {
            body.ir.walk(&mut |ir| wanted.extend(closer(program, ir)));
        }
    }
    is_wanted.resize(cx.bodies.len(), false);
    for (body, _) in cx.bodies.iter_mut().zip(is_wanted).filter(|(_, is_wanted)| !is_wanted) {
        body.set_code(Ir::ERROR, &cx.env.program.sources);
    }
}

fn roots(cx: &Context) -> Vec<FunctionId> {
    let program = &cx.env.program;
    let stages = program.entries.all().into_iter().filter(|&stage| stage != program.entries.turn);
    let probe = program.rules.iter().filter(|rule| Some(rule.span.file) == cx.plan.project.probe);
    let replaced = program.rules.iter().filter(|rule| is_replaced(program, rule));
    let own = (0..).map(FunctionId).zip(&cx.bodies).filter(|(_, body)| body.uses.is_own);
    let mut roots = Vec::from_iter(stages.chain(own.map(|(function, _)| function)));
    roots.extend(probe.map(|rule| rule.function).chain(program.queries.iter().map(|query| query.function)));
    roots.extend(replaced.flat_map(|rule| &rule.functions));
    roots
}

/// What the machine calls in order to end the period that a step opens.
fn closer(program: &Program, ir: &Ir) -> Option<FunctionId> {
    let Node::Builtin { builtin: Builtin::Open, args } = &ir.node else { return None };
    program.closers[args[0].value()?.thing().ok()?.index as usize]
}
