//! What is known beforehand of a local or an argument.

use sabretache_model::{Builtin, KindId, Thing, Value};

use crate::ir::{Body, Ir, Local, Node};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Known {
    #[default]
    Nothing,
    Value(Value),
    /// It is one action, whatever that may have been filled in with.
    Order(u32),
}

impl Known {
    pub fn of(ir: &Ir) -> Known {
        match &ir.node {
            Node::Const(value) => Known::Value(value.clone()),
            Node::Order { action, .. } => Known::Order(*action),
            _ => Known::Nothing,
        }
    }

    /// It is none if nothing is known of any.
    pub fn of_args(args: &[Ir]) -> Option<Vec<Known>> {
        let is_known = |arg: &Ir| matches!(arg.node, Node::Const(_) | Node::Order { .. });
        args.iter().any(is_known).then(|| args.iter().map(Known::of).collect())
    }

    pub fn action(&self) -> Option<u32> {
        match *self {
            Known::Order(action)
            | Known::Value(Value::Thing(Thing { kind: KindId::ACTION, index: action })) => Some(action),
            _ => None,
        }
    }

    /// What stays true of a local that is written to so much more.
    pub fn after(self, writes: Writes) -> Known {
        match writes {
            Writes { whole: 0, parts: 0 } => self,
            Writes { whole: 0, .. } => self.action().map_or(Known::Nothing, Known::Order),
            _ => Known::Nothing,
        }
    }
}

/// How many places in a function write to one of its locals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Writes {
    pub whole: u32,
    pub parts: u32,
}

impl Writes {
    /// For each local.
    pub fn of(body: &Body) -> Vec<Writes> {
        let mut writes = vec![Writes::default(); body.locals as usize];
        body.ir.walk(&mut |ir| match (&ir.node, ir.written()) {
            (Node::SetPart { .. }, Some(local)) => writes[local as usize].parts += 1,
            (_, Some(local)) => writes[local as usize].whole += 1,
            _ => {}
        });
        writes
    }
}

/// Whether all that a function can give is its first argument, with other parts perhaps.
pub(super) fn passes_on(body: &Body, writes: &[Writes]) -> bool {
    fn ends_with(ir: &Ir, local: Local) -> bool {
        match &ir.node {
            Node::Seq(steps) => {
                let end = steps.iter().find(|step| matches!(step.node, Node::Return(_))).or(steps.last());
                end.is_some_and(|end| ends_with(end, local))
            }
            Node::Return(value) => ends_with(value, local),
            Node::Builtin { builtin: Builtin::Sketch, args } => args[0].is_local(local),
            _ => ir.is_local(local),
        }
    }
    let mut does = body.params > 0 && writes[0].whole == 0 && ends_with(&body.ir, 0);
    if does {
        body.ir.walk(&mut |ir| does &= !matches!(ir.node, Node::Return(_)) || ends_with(ir, 0));
    }
    does
}
