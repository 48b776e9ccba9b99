//! `mentions(value)`: the things on the table, the commands and the armies that an author names in working a value out.

use std::collections::BTreeSet;

use sabretache_model::{Builtin, FieldId, FunctionId, KindId, Program, Thing, Value};

use crate::ir::{Body, Ir, Node};

/// Puts its list in the place of each `mentions`. For a formula, that is the list of whichever thing it is asked of.
pub(super) fn resolve(program: &Program, bodies: &mut [Body]) {
    for id in 0..bodies.len() {
        if bodies[id].uses.any_of(&[Builtin::Mentions]) {
            let mut ir = bodies[id].ir.clone();
            replace(program, bodies, &mut ir);
            bodies[id].set_code(ir, &program.sources);
        }
    }
}

fn asked(ir: &Ir) -> Option<&Ir> {
    if let Node::Builtin { builtin: Builtin::Mentions, args } = &ir.node { args.first() } else { None }
}

fn replace(program: &Program, bodies: &[Body], ir: &mut Ir) {
    let Some(value) = asked(ir) else { return ir.each_child_mut(|child| replace(program, bodies, child)) };
    let list = |code: &Ir, is_own: bool| {
        let mut search = Search::new(program, bodies);
        search.code(code, is_own);
        Value::list(search.found.into_iter().map(Value::from))
    };
    *ir = match &value.node {
        Node::Dispatch { field, args } => {
            let field = program.field(*field);
            let lists = field.functions.iter().map(|id| list(&Ir::call(*id, [], ir.span), false));
            let things = Ir::list(program.things(field.kind));
            let place = Ir::builtin(Builtin::Position, [things, args[0].clone()], ir.span);
            Ir::builtin(Builtin::Item, [Ir::of(Value::list(lists)), place], ir.span)
        }
        _ => Ir::of(list(value, !program.sources.is_bundled(ir.span))),
    };
}

struct Search<'a> {
    program: &'a Program,
    bodies: &'a [Body],
    found: BTreeSet<Thing>,
    functions: foldhash::HashSet<FunctionId>,
    tracks: foldhash::HashSet<FieldId>,
}

impl<'a> Search<'a> {
    fn new(program: &'a Program, bodies: &'a [Body]) -> Search<'a> {
        let (found, functions, tracks) = Default::default();
        Search { program, bodies, found, functions, tracks }
    }

    /// Follows the rules that it calls and, for an author's track, the conditions under which that is set.
    fn code(&mut self, code: &Ir, is_own: bool) {
        let mut pending = vec![(code, is_own)];
        while let Some((code, is_own)) = pending.pop() {
            code.walk(&mut |ir| match &ir.node {
                Node::Const(value) if is_own => value.walk(&mut |value| {
                    let is_wanted =
                        |it: &Thing| it.kind.is_placed() || matches!(it.kind, KindId::SEAT | KindId::COMMAND);
                    self.found.extend(value.thing().ok().filter(is_wanted))
                }),
                Node::Call { function, .. } if self.functions.insert(*function) => {
                    let body = &self.bodies[function.0 as usize];
                    pending.push((&body.ir, body.uses.is_own));
                }
                Node::Get { field, .. }
                    if is_own && self.is_own_track(*field) && self.tracks.insert(*field) =>
                {
                    for body in self.bodies {
                        conditions_of(&body.ir, *field, &mut |condition| pending.push((condition, true)));
                    }
                }
                _ => {}
            });
        }
    }

    fn is_own_track(&self, field: FieldId) -> bool {
        let field = self.program.field(field);
        !field.storage.is_fixed() && !self.program.sources.is_bundled(field.span)
    }
}

/// Visits each condition that some code tests on its way to setting a field, and says whether it sets it.
fn conditions_of<'a>(ir: &'a Ir, field: FieldId, visit: &mut impl FnMut(&'a Ir)) -> bool {
    let mut sets = matches!(ir.node, Node::Set { field: own, .. } if own == field);
    ir.each_child(|child| sets |= conditions_of(child, field, visit));
    match &ir.node {
        Node::If { condition, .. } | Node::For { list: condition, .. } if sets => visit(condition),
        _ => {}
    }
    sets
}
