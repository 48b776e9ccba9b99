//! Which rules, and which parts of the state, can bear on a question's answer.
//!
//! A function *matters* if it is the question, if it or anything that it calls writes something
//! needed, or if one that matters uses its value. Whatever such a function reads is *needed*.

use sabretache_model::{Builtin, Effects, FieldId, Function, FunctionId, Op, Operand, Program, Storage};

use super::liveness::{Liveness, reachable};

/// A part of the state.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    /// Where play has got to, and the running total. These are always needed.
    Course,
    Piles,
    Table,
    InForce,
    Choices,
    Field(FieldId),
}

impl Cell {
    fn index(self) -> usize {
        match self {
            Cell::Course => 0,
            Cell::Piles => 1,
            Cell::Table => 2,
            Cell::InForce => 3,
            Cell::Choices => 4,
            Cell::Field(field) => 5 + field.0 as usize,
        }
    }
}

pub(super) struct Relevance {
    needed: Vec<bool>,
    matters: Vec<bool>,
    /// Whether a function writes something needed, itself or through others.
    acts: Vec<bool>,
    /// The field that each slot belongs to.
    tracks: Vec<Option<FieldId>>,
    fixed: Vec<Option<FieldId>>,
}

enum Finding {
    Needed(Cell),
    Acts(FunctionId),
    Matters(FunctionId),
}

impl Relevance {
    pub fn new(
        program: &Program,
        liveness: &mut Liveness,
        roots: &[FunctionId],
        wanted: &[Cell],
    ) -> Relevance {
        let (cells, functions) =
            (Cell::Field(FieldId(0)).index() + program.fields.len(), program.functions.len());
        let mut found = Relevance {
            needed: vec![false; cells],
            matters: vec![false; functions],
            acts: vec![false; functions],
            tracks: owners(program, program.tracks.len(), false),
            fixed: owners(program, program.fixed.len(), true),
        };
        let (mut writers, mut callers) = (vec![Vec::new(); cells], vec![Vec::new(); functions]);
        let (mut reached, mut waiting) = (vec![false; functions], roots.to_vec());
        while let Some(id) = waiting.pop() {
            if std::mem::replace(&mut reached[id.0 as usize], true) {
                continue;
            }
            let function = program.function(id);
            for (_, op) in reachable(function) {
                found
                    .access(program, function, op)
                    .1
                    .into_iter()
                    .for_each(|cell| writers[cell.index()].push(id));
                for &callee in callees(program, op) {
                    callers[callee.0 as usize].push(id);
                    waiting.push(callee);
                }
            }
        }

        let wanted = wanted.iter().chain(&[Cell::Course]).copied().map(Finding::Needed);
        let mut findings: Vec<Finding> = wanted.chain(roots.iter().copied().map(Finding::Matters)).collect();
        let is_news = |flag: &mut bool| !std::mem::replace(flag, true);
        while let Some(finding) = findings.pop() {
            match finding {
                Finding::Needed(cell) if is_news(&mut found.needed[cell.index()]) => {
                    findings.extend(writers[cell.index()].iter().copied().map(Finding::Acts));
                }
                Finding::Acts(id) if is_news(&mut found.acts[id.0 as usize]) => {
                    findings.extend(callers[id.0 as usize].iter().copied().map(Finding::Acts));
                    findings.push(Finding::Matters(id));
                }
                Finding::Matters(id) if is_news(&mut found.matters[id.0 as usize]) => {
                    let (function, live) = (program.function(id), liveness.of(program, id));
                    for (pc, op) in reachable(function) {
                        findings.extend(found.access(program, function, op).0.map(Finding::Needed));
                        if let Op::Call { to, .. } | Op::Dispatch { to, .. } = *op
                            && live.before(pc + 1, to)
                        {
                            findings.extend(callees(program, op).iter().copied().map(Finding::Matters));
                        }
                    }
                }
                _ => {}
            }
        }
        found
    }

    pub fn needs(&self, cell: Cell) -> bool {
        self.needed[cell.index()]
    }

    pub fn needs_slot(&self, program: &Program, slot: u32) -> bool {
        self.tracks[slot as usize].is_none_or(|field| self.needs(cell_of(program, field)))
    }

    pub fn acts(&self, function: FunctionId) -> bool {
        self.acts[function.0 as usize]
    }

    pub fn mattering<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = &'a Function> {
        program
            .functions
            .iter()
            .zip(&self.matters)
            .filter_map(|(function, matters)| matters.then_some(function))
    }

    /// The field that an op reads or calls.
    pub fn field_read(&self, op: &Op) -> Option<FieldId> {
        match *op {
            Op::Fixed { base, .. } => *self.fixed.get(base as usize)?,
            Op::Track { base, .. } => *self.tracks.get(base as usize)?,
            Op::Guarded { field, .. } | Op::Dispatch { field, .. } => Some(field),
            _ => None,
        }
    }

    /// What an op reads, and what it writes.
    fn access(&self, program: &Program, function: &Function, op: &Op) -> (Option<Cell>, Option<Cell>) {
        match *op {
            Op::Set { field, .. } => (None, Some(cell_of(program, field))),
            Op::Builtin { builtin, args, .. } => builtin_access(program, builtin, function.args(args)),
            _ => (self.field_read(op).map(|field| cell_of(program, field)), None),
        }
    }
}

/// The field that owns each of the fixed slots, or each of the others.
fn owners(program: &Program, slots: usize, fixed: bool) -> Vec<Option<FieldId>> {
    let mut owners = vec![None; slots];
    for (id, field) in (0..).map(FieldId).zip(&program.fields) {
        if field.storage != Storage::Formula && field.storage.is_fixed() == fixed {
            let count = program.kind(field.kind).things.len();
            owners.iter_mut().skip(field.base as usize).take(count).for_each(|owner| *owner = Some(id));
        }
    }
    owners
}

/// Tracks that the machine keeps in step with the table count as the table, and marks on cards as the piles.
fn cell_of(program: &Program, id: FieldId) -> Cell {
    let (field, known) = (program.field(id), program.known);
    let shared = [known.at, known.facing, known.width, known.depth, known.on_table, known.leader_at];
    match field.storage {
        Storage::Track if field.kind == sabretache_model::KindId::CARD => Cell::Piles,
        Storage::Track if field.kind.is_placed() && shared.contains(&field.base) => Cell::Table,
        _ => Cell::Field(id),
    }
}

/// The functions that an op may call.
fn callees<'a>(program: &'a Program, op: &'a Op) -> &'a [FunctionId] {
    match op {
        Op::Call { function, .. } => std::slice::from_ref(function),
        Op::Dispatch { field, .. } => &program.field(*field).functions,
        _ => &[],
    }
}

fn builtin_access(program: &Program, builtin: Builtin, args: &[Operand]) -> (Option<Cell>, Option<Cell>) {
    use Builtin as B;
    let first = args.first().filter(|arg| arg.is_constant()).map(|arg| &program.constants[arg.index()]);
    let field = || Some(cell_of(program, FieldId(first?.whole().ok()? as u32)));
    let changes = |cell| (Some(cell), Some(cell));
    match builtin {
        _ if builtin.effects() == Effects::NONE => (None, None),
        B::Note => (None, first.and_then(|what| what.as_str()).map(|_| Cell::Course)),
        B::Open | B::Close | B::End => changes(Cell::Course),
        B::PileCards | B::PileCount | B::Top | B::Owner | B::PileOf => (Some(Cell::Piles), None),
        B::PileItem | B::CopyOf | B::MoveFrom | B::MoveCards | B::AddCards => changes(Cell::Piles),
        B::Shuffle | B::Peek | B::RevealCards | B::Stack => changes(Cell::Piles),
        B::Knows => (field(), None),
        B::Reveal | B::DrawFromBag => (field(), field()),
        B::Live | B::InForce => (Some(Cell::InForce), None),
        B::Start | B::Stop | B::Expire => changes(Cell::InForce),
        B::Offer => (None, Some(Cell::Choices)),
        B::Ask | B::ChosenArm => (Some(Cell::Choices), None),
        B::NoRow | B::Join | B::Descends | B::Listening | B::Say | B::Report | B::Complain | B::Fail => {
            (None, None)
        }
        B::Roll | B::Pick | B::Running | B::TurnNumber | B::Idle | B::Weighs | B::PositionsKnown => {
            (None, None)
        }
        B::QueueDice | B::QueueDraws | B::QueueAnswers => (None, None),
        _ if builtin.effects().any_of(Effects::CHANGES) => changes(Cell::Table),
        _ => (Some(Cell::Table), None),
    }
}
