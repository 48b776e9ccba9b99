//! Numbers the positions that a game can stop in, and goes back to any of them cheaply.
//!
//! Two positions are the same if they agree in all that can bear on the question: those registers, tracks,
//! piles and places that its [slice](Slice) needs. Only what differs from the first position is stored, and
//! only what was written is looked at.

mod bags;
mod cards;
mod liveness;
mod lumps;
mod position;
mod reach;
mod slice;
mod storing;

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use sabretache_model::facts::Cell;
use sabretache_model::{Card, FieldId, FunctionId, Made, Program, Storage, Thing, Value};

use self::cards::CardUses;
pub use self::cards::Deal;
use self::liveness::Liveness;
pub use self::lumps::Lump;
use self::position::{Course, Key, Layout, Rest, Shelf};
use self::reach::Reach;
use self::slice::CallGraph;
pub use self::slice::Slice;
use crate::piles::Piles;
use crate::state::{Frame, Waiting};
use crate::table::Battlefield;
use crate::{Game, RuntimeError, State, Stop};

/// What is called once set-up is over, and what is looked at besides its value.
#[derive(Clone, Default)]
pub struct Scope {
    pub function: FunctionId,
    pub tracks: Vec<FieldId>,
    /// A pile, in which only the places of these `cards` count.
    pub pile: Option<u32>,
    pub cards: Vec<Card>,
}

impl Scope {
    pub fn wants(&self, card: Card) -> bool {
        self.cards.iter().any(|&wanted| Value::Card(wanted).same(&Value::Card(card)))
    }
}

pub struct Explorer {
    /// The game, in the position last recalled or as it has been played on from there.
    pub game: Game,
    pub scope: Scope,
    program: Arc<Program>,
    reach: Reach,
    liveness: Liveness,
    /// The slice of what is left of set-up, and that of the call which follows it.
    set_up: Slice,
    question: Slice,
    cards: CardUses,
    /// The part of the state that each track's slot belongs to.
    cells: Vec<Cell>,
    /// The first position, and whether the call had been made by then.
    origin: (State, bool),
    piles: Shelf<Piles>,
    tables: Shelf<Battlefield>,
    fixed: IndexSet<Arc<Vec<Value>>, FxBuildHasher>,
    /// The program as it stands once each list of things has been made.
    programs: IndexMap<Vec<Made>, Arc<Program>, FxBuildHasher>,
    stacks: IndexMap<Vec<Frame>, Layout, FxBuildHasher>,
    courses: IndexSet<Course, FxBuildHasher>,
    positions: IndexMap<Key, Rest, FxBuildHasher>,
    /// For the dice that start from a position, whatever its tracks hold. It is none where lumping is of no use.
    lumps: FxHashMap<Key, Option<Arc<[Lump]>>>,
    /// The position last recalled. The game's tracks differ from it only in the slots that have been written since.
    recalled: usize,
    /// Those of the position last remembered, which are kept because the next will be much the same.
    key: Key,
    course: Course,
    bytes: usize,
}

impl Explorer {
    /// Position 0 is the game as it is given: part of the way through set-up, or with the call just made.
    pub fn new(mut game: Game, scope: Scope) -> Explorer {
        let program = game.program.clone();
        let graph = CallGraph::new(&program);
        let mut question = Slice::new(&program, &graph);
        question.enter(scope.function, true);
        let wanted = scope.tracks.iter().map(|&track| program.facts.cell(track));
        wanted.chain(scope.pile.map(|_| Cell::Piles)).for_each(|cell| question.want(cell));

        let mut cells = vec![Cell::Course; program.tracks.len()];
        let mut secrets = vec![false; cells.len()];
        for (field, &cell) in program.fields.iter().zip(&program.facts.cells) {
            if field.storage != Storage::Formula && !field.storage.is_fixed() {
                let slots = field.base as usize..field.base as usize + program.slots(field.kind);
                cells[slots.clone()].fill(cell);
                let is_plain = field.storage == Storage::Track && matches!(cell, Cell::Field(_));
                secrets[slots].fill(is_plain && field.is_guarded());
            }
        }
        game.machine.state.tracks.with_written().1.clear();
        game.machine.state.waiting = Waiting::Nothing;
        let mut explorer = Explorer {
            origin: (game.state().clone(), game.calling),
            reach: Reach::new(&program, game.state(), secrets),
            liveness: Liveness::new(&program),
            set_up: Slice::new(&program, &graph),
            cards: CardUses::default(),
            piles: Shelf::new(),
            tables: Shelf::new(),
            fixed: IndexSet::default(),
            programs: IndexMap::default(),
            positions: IndexMap::default(),
            stacks: IndexMap::default(),
            courses: IndexSet::default(),
            lumps: FxHashMap::default(),
            recalled: 0,
            key: Key::default(),
            course: Course::default(),
            bytes: 0,
            question,
            cells,
            scope,
            program,
            game,
        };
        explorer.restart();
        explorer
    }

    /// Plays on, as [`Game::run`] does.
    pub fn run(&mut self) -> Result<Stop, RuntimeError> {
        self.reach.is_asking = self.game.calling;
        self.game.run_with(&mut self.reach)
    }

    /// Takes the steps that have been reached for the first time into the slices, and says whether any bears on the
    /// question. If so, positions that differ may have been merged, so all are forgotten but position 0.
    pub fn refine(&mut self) -> bool {
        let (reached, read) = (std::mem::take(&mut self.reach.steps), std::mem::take(&mut self.reach.slots));
        if reached.is_empty() && read.is_empty() {
            return false;
        }
        let Explorer { set_up, question, program, .. } = self;
        for &(function, pc) in &reached {
            set_up.reach(function, pc);
            question.reach(function, pc);
        }
        question.grow();
        if question.reads_state && !self.origin.1 {
            let entries = program.entries;
            let stages =
                [entries.muster, entries.options, entries.setup, entries.before_turn, entries.finish];
            stages.into_iter().for_each(|stage| set_up.enter(stage, false));
            set_up.precede(question);
            set_up.grow();
        }
        let cards = CardUses::new(program, [&*set_up, &*question], &self.scope);
        let is_kept = |&(function, pc): &_| set_up.keeps(function, pc) || question.keeps(function, pc);
        let is_stale = reached.iter().any(is_kept)
            || read.iter().any(|&slot| question.needs(self.cells[slot as usize]))
            || cards != self.cards;
        if is_stale {
            self.cards = cards;
            self.restart();
        }
        is_stale
    }

    fn restart(&mut self) {
        (self.game.machine.state, self.game.calling) = self.origin.clone();
        (self.piles, self.tables, self.bytes) = (Shelf::new(), Shelf::new(), 0);
        self.game.program = self.program.clone();
        self.programs.clear();
        self.fixed.clear();
        self.lumps.clear();
        self.stacks.clear();
        self.courses.clear();
        self.positions.clear();
        self.recalled = 0;
        self.remember();
    }

    fn slice(&self) -> &Slice {
        if self.game.calling { &self.question } else { &self.set_up }
    }

    /// Whether the call has been made.
    pub fn is_calling(&self) -> bool {
        self.game.calling
    }

    /// Whether the question reads anything that the game before it might have changed.
    pub fn reads_state(&self) -> bool {
        self.question.reads_state
    }

    /// Empties one of the game's own tracks, and gives the number that it held.
    pub fn drain(&mut self, track: FieldId) -> i64 {
        let held = self.game.slot(track, Thing::GAME).whole().unwrap_or(0);
        if held != 0 {
            self.game.machine.state.tracks.set(self.program.field(track).base, Value::Whole(0));
        }
        held
    }

    /// How many positions have been remembered.
    pub fn positions(&self) -> usize {
        self.positions.len()
    }

    /// Roughly how much memory those take.
    pub fn bytes(&self) -> usize {
        const PROGRAM: usize = 1 << 20;
        let state = self.game.state();
        self.bytes
            + self.piles.versions.len() * state.piles.bytes()
            + self.tables.versions.len() * (self.program.unit_seats.len() + 1) * 100
            + self.programs.len().saturating_sub(1) * PROGRAM
            + self.fixed.len() * size_of_val(&state.fixed[..])
    }

    /// How many steps the rules have taken since the last recall or decision.
    pub fn steps(&self) -> u64 {
        self.game.machine.steps
    }

    /// Whether the chance at hand can change the answer: whether it, and each call that led to it, is kept.
    pub fn chance_matters(&self) -> bool {
        let mut frames = self.game.state().frames.iter().rev().enumerate();
        frames.all(|(depth, frame)| self.slice().keeps(frame.function, frame.pc as usize - depth.min(1)))
    }
}
