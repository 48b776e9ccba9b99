//! Finds each `add` that play can reach, with its cards and their piles, by abstract interpretation of the IR.
//!
//! A card's own code is followed once for each seat that might own it, so that `owner.enemy.deck` is one pile
//! however it is spelt. Arguments are followed through the author's calls, and forgotten at bundled ones.

mod values;

use foldhash::{HashSet, HashSetExt as _};

use sabretache_model::{Addition, Builtin, FunctionId, Key, KindId, Program, Thing, Value};
use sabretache_source::limits;

use crate::effects::calls::callers;
use crate::ir::{Body, Ir, Node};
use values::{Frame, Values};

/// How many calls of one function are told apart. Of any more, nothing is known.
const MAX_CONTEXTS: u32 = 256;

/// The kinds of holder that a seat is known to have or to lack.
const HELD: [KindId; 3] = [KindId::CARD, KindId::CHARACTERIZATION, KindId::STRATAGEM];

#[derive(Clone, PartialEq, Eq, Hash)]
struct Call {
    function: FunctionId,
    args: Vec<Values>,
    holder: Option<(Thing, u32)>,
}

struct Search<'a> {
    program: &'a Program,
    may_add: Vec<bool>,
    contexts: Vec<u32>,
    seen: HashSet<Call>,
    waiting: Vec<Call>,
    found: Vec<Addition>,
}

/// In the order of their places.
pub(crate) fn additions(program: &Program, bodies: &[Body]) -> Vec<Addition> {
    let mut search = Search {
        program,
        may_add: may_add(program, bodies),
        contexts: vec![0; bodies.len()],
        seen: HashSet::new(),
        waiting: Vec::new(),
        found: Vec::new(),
    };
    for &root in
        [program.entries.before_turn, program.entries.turn].iter().chain(program.closers.iter().flatten())
    {
        search.enter(root, Vec::new(), None);
    }
    while let Some(Call { function, args, holder }) = search.waiting.pop() {
        let body = &bodies[function.0 as usize];
        search.visit(&body.ir, &Frame::new(program, bodies, body, args, holder));
    }
    search.found.sort_by_key(|addition| (addition.span, addition.holder));
    search.found
}

/// For each function, whether it has an `add` or leads to one.
fn may_add(program: &Program, bodies: &[Body]) -> Vec<bool> {
    let callers = callers(program, bodies);
    let mut may_add = vec![false; callers.len()];
    let mut waiting =
        Vec::from_iter((0..bodies.len()).filter(|&id| bodies[id].uses.any_of(&[Builtin::AddCards])));
    while let Some(function) = waiting.pop() {
        if !std::mem::replace(&mut may_add[function], true) {
            waiting.extend(&callers[function]);
        }
    }
    may_add
}

impl Search<'_> {
    fn enter(&mut self, function: FunctionId, args: Vec<Values>, holder: Option<(Thing, u32)>) {
        let at = function.0 as usize;
        let call = match self.contexts[at] {
            ..MAX_CONTEXTS => Call { function, args, holder },
            _ => Call { function, args: Vec::new(), holder: None },
        };
        if self.may_add[at] && self.seen.insert(call.clone()) {
            self.contexts[at] += 1;
            self.waiting.push(call);
        }
    }

    /// Enters a holder's function once for each seat, with the arguments that go with that owner.
    fn enter_held(&mut self, function: FunctionId, holder: Thing, args: impl Fn(Value) -> Vec<Values>) {
        if !HELD.contains(&holder.kind) {
            return self.enter(function, Vec::new(), None);
        }
        for seat in self.program.things(KindId::SEAT) {
            self.enter(function, args(seat.into()), Some((holder, seat.index)));
        }
    }

    fn visit(&mut self, ir: &Ir, frame: &Frame) {
        let program = self.program;
        match &ir.node {
            Node::Builtin { builtin: Builtin::AddCards, args } => self.found.push(addition(ir, args, frame)),
            &Node::Call { function, ref args } if self.may_add[function.0 as usize] => {
                match program.sources.is_bundled(ir.span) {
                    true => self.enter(function, Vec::new(), None),
                    false => {
                        self.enter(function, args.iter().map(|it| frame.values(it)).collect(), frame.holder)
                    }
                }
            }
            Node::Dispatch { field, .. } if self.may_add[self.contexts.len() + field.0 as usize] => {
                let field = program.field(*field);
                for (thing, &function) in program.things(field.kind).zip(&field.functions) {
                    match field.name == Key::Do.name() {
                        true => self.enter_held(function, thing, |owner| vec![one(thing.into()), one(owner)]),
                        false => self.enter(function, Vec::new(), None),
                    }
                }
            }
            Node::For { list, body, .. }
                if matches!(list.node, Node::Builtin { builtin: Builtin::Live, .. }) =>
            {
                return self.visit_held(body, None);
            }
            _ => {}
        }
        ir.each_child(|child| self.visit(child, frame));
    }

    /// The loop over what is in force has a case for each holder. That calls its handlers, with the entry last.
    fn visit_held(&mut self, ir: &Ir, holder: Option<Thing>) {
        match (&ir.node, holder) {
            (Node::If { condition, then, .. }, None)
                if let Node::Compare { right, .. } = &condition.node
                    && let Some(Ok(holder)) = right.value().map(Value::thing) =>
            {
                self.visit_held(then, Some(holder))
            }
            (Node::Call { function, args }, Some(holder)) => self.enter_held(*function, holder, |owner| {
                let others = args.iter().skip(1).map(|_| None);
                others.chain([one(Value::list([holder.into(), owner]))]).collect()
            }),
            _ => ir.each_child(|child| self.visit_held(child, holder)),
        }
    }
}

fn one(value: Value) -> Values {
    Some(vec![value])
}

fn addition(ir: &Ir, args: &[Ir], frame: &Frame) -> Addition {
    let [count, cards, piles, because] = [0, 1, 2, 3].map(|at| frame.values(&args[at]));
    let most = count.and_then(|counts| counts.iter().flat_map(Value::whole).max());
    Addition {
        holder: frame.holder,
        cards: cards.map(|cards| cards.iter().flat_map(Value::card).collect()),
        count: most.map(|most| most.clamp(0, limits::PILE as i64) as u32),
        piles: piles.map(|piles| piles.iter().flat_map(Value::pile).collect()),
        because: because.filter(|it| it.len() == 1).and_then(|it| it[0].as_str().map(str::to_owned)),
        span: ir.span,
    }
}
