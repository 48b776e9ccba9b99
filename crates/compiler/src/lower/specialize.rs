//! Specialization: what may be assumed of a game that bots play and nobody watches.
//!
//! A simulation plays one program thousands of times, so it pays to work out beforehand all that is
//! fixed, and to write most rules out where they are called. That blurs where a fault happened, and who
//! a die was rolled for. So the muster is played, and a game that faults is played again by the plain program.

use std::cell::RefCell;

use foldhash::HashMap;
use sabretache_model::{Attention, Builtin, FieldId, FunctionId, Program, Role, Value};

use super::columns::Columns;
use super::known::{Known, Writes, passes_on};
use crate::effects::Analysis;
use crate::effects::calls::{callees_first, callers};
use crate::ir::{Body, Node};

/// A function, and what is known of its arguments.
type Call = (FunctionId, Vec<Known>);

pub(super) struct Specializer<'a> {
    pub program: &'a Program,
    pub analysis: &'a Analysis,
    /// For each seat.
    pub bots: &'a [Attention],
    /// With all that is fixed worked out.
    pub bodies: Vec<Body>,
    pub columns: Columns<'a>,
    /// For each field, whether anything sets it.
    is_set: Vec<bool>,
    /// For each local of each function.
    writes: Vec<Vec<Writes>>,
    /// For each function, whether it [gives back](passes_on) its first argument.
    pub passes_on: Vec<bool>,
    /// The constant that each has turned out to give, if any.
    pub results: RefCell<HashMap<Call, Option<Value>>>,
    /// For each function, whether it opens or closes a period, which goes by its frame.
    marks_period: Vec<bool>,
    /// For each function, whether it or anything that it calls may end one.
    may_end: Vec<bool>,
}

impl<'a> Specializer<'a> {
    pub fn new(program: &'a Program, bodies: &[Body], analysis: &'a Analysis, bots: &'a [Attention]) -> Self {
        let mut is_set = vec![false; program.fields.len()];
        for body in bodies {
            body.ir.walk(&mut |ir| {
                if let Node::Set { field, .. } = ir.node {
                    is_set[field.0 as usize] = true;
                }
            });
        }
        let writes = Vec::from_iter(bodies.iter().map(Writes::of));
        let passes_on = bodies.iter().zip(&writes).map(|(body, writes)| passes_on(body, writes)).collect();
        let marks_period =
            bodies.iter().map(|body| body.uses.any_of(&[Builtin::Open, Builtin::Close])).collect();
        let bodies = bodies.to_vec();
        let mut specializer = Specializer {
            program,
            analysis,
            bots,
            bodies,
            columns: Columns::new(program),
            is_set,
            writes,
            passes_on,
            results: RefCell::default(),
            marks_period,
            may_end: Vec::new(),
        };
        // A rule that turns out to be a constant in one round is one to its callers in the next.
        for id in callees_first(&specializer.bodies).repeat(2) {
            let given = specializer.bodies[id].action.map(Known::Order);
            let folded = specializer.fold(FunctionId(id as u32), given.as_slice());
            specializer.bodies[id].set_code(folded, &program.sources);
        }
        specializer.may_end = specializer.find_enders();
        specializer
    }

    /// Whether a field always holds what the program starts it with.
    pub fn is_constant(&self, id: FieldId) -> bool {
        let field = self.program.field(id);
        field.storage.is_fixed() && !field.is_guarded() && !self.is_set[id.0 as usize]
    }

    pub fn writes(&self, function: FunctionId) -> &[Writes] {
        &self.writes[function.0 as usize]
    }

    /// For each function, whether it is small or is called from one place only.
    pub fn worth_inlining(&self) -> Vec<bool> {
        const MOST_NODES: usize = 64;
        let (mut sizes, mut callers) = (vec![0; self.bodies.len()], vec![0; self.bodies.len()]);
        for (size, body) in sizes.iter_mut().zip(&self.bodies) {
            body.ir.walk(&mut |ir| {
                *size += 1;
                if let (Node::Call { function: callee, .. }, None | Some(0)) = (&ir.node, body.action) {
                    callers[callee.0 as usize] += 1;
                }
            });
        }
        let is_worth_it =
            |(size, callers): (usize, usize)| size <= MOST_NODES * if callers > 2 { 1 } else { 4 };
        sizes.into_iter().zip(callers).map(is_worth_it).collect()
    }

    /// Whether an `end` would act alike if a function were written out in another.
    pub fn may_share_frame(&self, caller: FunctionId, callee: FunctionId) -> bool {
        let [caller, callee] = [caller, callee].map(|function| function.0 as usize);
        let is_sheltered = match self.bodies[callee].role {
            Role::Plain => true,
            Role::Uninterrupted => self.bodies[caller].role == Role::Uninterrupted,
            Role::Block => false,
        };
        let opens = self.marks_period[caller] && self.bodies[caller].role == Role::Plain;
        caller != callee && !opens && !self.marks_period[callee] && (is_sheltered || !self.may_end[callee])
    }

    fn find_enders(&self) -> Vec<bool> {
        let callers = callers(self.program, &self.bodies);
        let mut may_end = vec![false; callers.len()];
        let ends = |&id: &usize| self.bodies[id].uses.any_of(&[Builtin::End]) || self.marks_period[id];
        let mut found: Vec<usize> = (0..self.bodies.len()).filter(ends).collect();
        while let Some(function) = found.pop() {
            if !std::mem::replace(&mut may_end[function], true) {
                found.extend(&callers[function]);
            }
        }
        may_end
    }
}
