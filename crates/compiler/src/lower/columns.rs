//! Tabulation: what follows from a thing's fixed properties is worked out beforehand for every thing of its kind.
//!
//! So `infantry in unit.tags` becomes one more property, and a test that no unit in the game would pass becomes no.

use std::cell::RefCell;

use foldhash::HashMap;
use sabretache_model::{KindId, Program, Value};
use sabretache_source::Span;

use super::fold::is_small;
use crate::ir::{Ir, Node};

pub(super) struct Columns<'a> {
    program: &'a Program,
    /// The program's fixed slots, and then the columns.
    slots: RefCell<Vec<Value>>,
    /// Where each column starts.
    bases: RefCell<HashMap<Vec<Value>, u32>>,
    /// No if rules make things, for which the columns would have no row.
    can_add: bool,
}

impl<'a> Columns<'a> {
    pub fn new(program: &'a Program) -> Self {
        let can_add = program.kinds.iter().all(|kind| kind.room.is_none());
        Columns { program, slots: program.fixed.clone().into(), bases: RefCell::default(), can_add }
    }

    pub fn into_slots(self) -> Vec<Value> {
        self.slots.into_inner()
    }

    pub fn get(&self, base: u32, index: u32) -> Option<Value> {
        self.slots.borrow().get((base + index) as usize).cloned()
    }

    /// One lookup in place of some code whose parts are all constants or lookups of one thing.
    /// `value_of` works that code out, given the values of its parts.
    pub fn merge(&self, ir: &Ir, value_of: impl Fn(&[&Value]) -> Option<Value>) -> Option<Ir> {
        let parts = Vec::from_iter(ir.children());
        let mut unknown = parts.iter().filter(|part| part.value().is_none());
        let &Ir { node: Node::Lookup { kind, ref of, .. }, span } = *unknown.next()? else { return None };
        let is_alike = |part: &&Ir| match (&part.node, &of.node) {
            (Node::Lookup { of: other, .. }, &Node::Local(local)) => other.is_local(local),
            _ => false,
        };
        if !unknown.all(is_alike) {
            return None;
        }
        self.tabulate(span, kind, of, |index| {
            let slots = self.slots.borrow();
            let cells = parts.iter().map(|part| match part.node {
                Node::Lookup { base, .. } => slots.get(base as usize + index),
                _ => part.value(),
            });
            value_of(&cells.collect::<Option<Vec<_>>>()?)
        })
    }

    /// A lookup in place of some code, if that has a small value for each thing that `of` could be.
    pub fn tabulate(
        &self,
        span: Span,
        kind: KindId,
        of: &Ir,
        row: impl Fn(usize) -> Option<Value>,
    ) -> Option<Ir> {
        let rows = Some(self.program.things(kind).len()).filter(|&rows| rows > 0 && self.can_add)?;
        let column = (0..rows).map(|index| row(index).filter(is_small)).collect::<Option<Vec<_>>>()?;
        let base = *self.bases.borrow_mut().entry(column).or_insert_with_key(|column| {
            let mut slots = self.slots.borrow_mut();
            slots.extend_from_slice(column);
            (slots.len() - rows) as u32
        });
        Some(self.lookup(kind, base, of.clone(), span))
    }

    /// A lookup or, if it is the same for every thing, a constant. An author's own code still looks, since it is a fault if the thing is none.
    pub fn lookup(&self, kind: KindId, base: u32, of: Ir, span: Span) -> Ir {
        let slots = self.slots.borrow();
        let column = slots.get(base as usize..base as usize + self.program.things(kind).len());
        match column.filter(|_| self.can_add && of.is_atom() && self.program.sources.is_bundled(span)) {
            Some([first, rest @ ..]) if rest.iter().all(|other| other == first) => Ir::of(first.clone()),
            _ => Node::Lookup { kind, base, of: of.into() }.at(span),
        }
    }
}
