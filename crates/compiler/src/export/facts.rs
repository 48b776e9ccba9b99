//! Works out the [`Facts`] of a program that has been lowered, and not specialized for bots.

use sabretache_model::facts::{CardUse, Cell, Facts, Loop, PileSet, Step, StepKind};
use sabretache_model::{
    Branch, Builtin, Effects, Field, FieldId, Function, KindId, Op, Operand, Predicate, Program, Storage,
    Value,
};
use sabretache_source::FileId;

pub(crate) fn facts(program: &Program, probe: FileId) -> Facts {
    let describer = Describer {
        program,
        cells: fields(program).map(|(id, field)| cell(program, id, field)).collect(),
        fixed: owners(program, true),
        tracks: owners(program, false),
    };
    let steps = |function: &Function| {
        let mut is_target = vec![false; function.ops.len() + 1];
        function.ops.iter().filter_map(|op| op.target()).for_each(|target| is_target[target as usize] = true);
        (0..function.ops.len()).map(|pc| describer.step(function, pc, &is_target)).collect()
    };
    Facts { functions: program.functions.iter().map(steps).collect(), cells: describer.cells, probe }
}

fn fields(program: &Program) -> impl Iterator<Item = (FieldId, &Field)> {
    (0..).map(FieldId).zip(&program.fields)
}

/// The machine keeps some fields in step with the table, and a card's tracks with the card.
fn cell(program: &Program, id: FieldId, field: &Field) -> Cell {
    let known = program.known;
    let is_track = field.storage == Storage::Track;
    let places = [known.at, known.facing, known.width, known.depth, known.on_table, known.leader_at];
    let shapes = KindId::AREAS.contains(&field.kind) || field.kind == KindId::SCENARIO;
    match &*field.name {
        _ if is_track && field.kind == KindId::CARD => Cell::Piles,
        _ if is_track && field.kind.is_placed() && places.contains(&field.base) => Cell::Table,
        _ if field.hides() => Cell::Table,
        "at" | "size" | "outline" | "path" | "width" if shapes => Cell::Table,
        _ => Cell::Field(id),
    }
}

/// The field that starts at each of the fixed slots, or at each of the others.
fn owners(program: &Program, fixed: bool) -> Vec<Option<FieldId>> {
    let mut owners = vec![None; if fixed { program.fixed.len() } else { program.tracks.len() }];
    for (id, field) in fields(program) {
        let has_slots = field.storage != Storage::Formula && program.slots(field.kind) > 0;
        if has_slots && field.storage.is_fixed() == fixed {
            owners[field.base as usize] = Some(id);
        }
    }
    owners
}

struct Describer<'a> {
    program: &'a Program,
    cells: Vec<Cell>,
    fixed: Vec<Option<FieldId>>,
    tracks: Vec<Option<FieldId>>,
}

impl Describer<'_> {
    fn step(&self, function: &Function, pc: usize, is_target: &[bool]) -> Step {
        let op = &function.ops[pc];
        let (inputs, field) = (inputs(function, op), self.field(op));
        let cell = field.map(|field| self.cells[field.0 as usize]);
        let (reads, writes, cards) = match *op {
            Op::Set { .. } => (None, cell, (cell == Some(Cell::Piles)).then_some(CardUse::Identifies)),
            Op::Builtin { builtin, .. } => {
                let (reads, writes) = self.access(builtin, &inputs);
                let piles = |at: usize| self.piles(inputs[at], &function.ops, pc, is_target);
                (reads, writes, self.card_use(builtin, &inputs, piles))
            }
            _ => (cell, None, None),
        };
        let feeds = match function.ops.get(pc + 2) {
            Some(&Op::Next { to, list, exit }) if op.output() == Some(list) => {
                Some(Loop { item: to, steps: pc + 2..exit as usize })
            }
            _ => None,
        };
        let (kind, file) = (kind(op, &inputs), function.spans[pc].file);
        let (falls, jumps) = (op.falls(), op.target());
        Step { kind, inputs, output: op.output(), falls, jumps, field, reads, writes, cards, feeds, file }
    }

    fn field(&self, op: &Op) -> Option<FieldId> {
        match *op {
            Op::Fixed { base, .. } => *self.fixed.get(base as usize)?,
            Op::Track { base, .. } => *self.tracks.get(base as usize)?,
            Op::Guarded { field, .. } | Op::Set { field, .. } | Op::Dispatch { field, .. } => Some(field),
            _ => None,
        }
    }

    fn constant(&self, operand: Operand) -> Option<&Value> {
        operand.is_constant().then(|| &self.program.constants[operand.index()])
    }

    /// What a built-in reads, and what it writes. One that is not listed is about the table.
    fn access(&self, builtin: Builtin, args: &[Operand]) -> (Option<Cell>, Option<Cell>) {
        use Builtin as B;
        let field = || Some(self.cells[self.constant(args[0])?.whole().ok()? as usize]);
        let changes = |cell| (Some(cell), Some(cell));
        match builtin {
            _ if builtin.effects() == Effects::NONE => (None, None),
            B::Running | B::TurnNumber => (Some(Cell::Course), None),
            B::Open | B::Close | B::End => changes(Cell::Course),
            B::Halt | B::Fail => (None, Some(Cell::Course)),
            B::PileCards | B::PileCount | B::Top | B::Owner | B::PileOf | B::KnowsCard => {
                (Some(Cell::Piles), None)
            }
            B::PileItem | B::CopyOf | B::MoveFrom | B::MoveCards | B::AddCards => changes(Cell::Piles),
            B::NewCopy | B::Shuffle | B::Peek | B::RevealCards | B::Stack => changes(Cell::Piles),
            B::Knows => (field(), None),
            B::Reveal | B::Tell | B::Forget | B::DrawFromBag => (field(), field()),
            B::Live | B::InForce => (Some(Cell::InForce), None),
            B::Start | B::Stop | B::Expire => changes(Cell::InForce),
            B::Roll | B::Pick | B::Whim | B::Offer | B::Ask | B::ChosenArm => (None, None),
            B::NoRow | B::Join | B::Descends | B::Say | B::Report | B::Note | B::Complain => (None, None),
            B::Listening | B::Idle | B::TakesBest | B::Browses | B::Weighs | B::PositionsKnown => {
                (None, None)
            }
            B::QueueDice | B::QueueDraws | B::QueueAnswers => (None, None),
            _ if builtin.effects().any_of(Effects::CHANGES) => changes(Cell::Table),
            _ => (Some(Cell::Table), None),
        }
    }

    fn card_use(
        &self,
        builtin: Builtin,
        args: &[Operand],
        piles: impl Fn(usize) -> PileSet,
    ) -> Option<CardUse> {
        use Builtin as B;
        Some(match builtin {
            B::Top | B::PileItem => CardUse::Turns(piles(0)),
            B::PileCards | B::Stack => CardUse::Searches(piles(0)),
            B::CopyOf => CardUse::Searches(piles(1)),
            B::Shuffle => CardUse::Shuffles(piles(0)),
            B::MoveFrom => {
                let name = (self.constant(args[1]) != Some(&Value::None)).then_some(args[1]);
                CardUse::Moves { from: piles(2), to: piles(3), name }
            }
            B::Owner | B::PileOf | B::KnowsCard => CardUse::Identifies,
            _ => return None,
        })
    }

    /// The piles that an operand of an op may hold. That is known if it was read from a field just before,
    /// and nothing jumps to a place between the two.
    fn piles(&self, operand: Operand, ops: &[Op], pc: usize, is_target: &[bool]) -> PileSet {
        const NEARBY: usize = 8;
        let mut straight = (0..pc).rev().take(NEARBY).take_while(|&at| !is_target[at + 1]);
        let source = straight.find(|&at| ops[at].output().map(Operand::Register) == Some(operand));
        match (self.constant(operand), source.and_then(|at| self.field(&ops[at]))) {
            (Some(&Value::Pile(pile)), _) => PileSet::Of(self.program.piles[pile as usize].field),
            (Some(_), _) => PileSet::None,
            (_, Some(field)) if self.program.field(field).storage == Storage::Pile => PileSet::Of(field),
            _ => PileSet::Any,
        }
    }
}

fn kind(op: &Op, inputs: &[Operand]) -> StepKind {
    match *op {
        Op::Fixed { .. } | Op::Track { .. } | Op::Guarded { .. } => StepKind::Get,
        Op::JumpCompare { op, a, b, .. } if a.is_constant() || b.is_constant() => StepKind::Compare(op),
        Op::JumpOnRegister(Branch { test: Predicate::None, .. })
        | Op::JumpContains { list: Operand::Constant(_), .. } => StepKind::Test,
        Op::Builtin { builtin: Builtin::Count, .. } => StepKind::Count,
        Op::Builtin { builtin: Builtin::DrawFromBag, .. } => StepKind::Draw,
        Op::Builtin { builtin: Builtin::Descends, .. } if inputs[1].is_constant() => StepKind::Test,
        Op::Push { list: register, .. } | Op::SetPart { of: register, .. } => StepKind::Alter(register),
        Op::Call { function, .. } => StepKind::Call(function),
        Op::Dispatch { field, .. } => StepKind::Dispatch(field),
        Op::Builtin { builtin: Builtin::Offer | Builtin::Ask | Builtin::ChosenArm, .. } => StepKind::Choose,
        Op::Return { .. } => StepKind::Return,
        _ => StepKind::Other,
    }
}

fn inputs(function: &Function, op: &Op) -> Vec<Operand> {
    let mut inputs = Vec::new();
    function.each_input(*op, |input| inputs.push(input));
    inputs
}
