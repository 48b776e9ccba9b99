//! Everything that a game in progress consists of.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use sabretache_model::{FieldId, FunctionId, Guard, Made, Program, Register, Thing, Value};

use crate::aside::Aside;
use crate::chance::Chance;
use crate::decision::Decision;
use crate::game::Stage;
use crate::measurement::Measurement;
use crate::periods::Period;
use crate::piles::Piles;
use crate::secrets::Disclosure;
use crate::table::{Battlefield, Veil};
use crate::watched::{Slots, Watched};

/// A rule in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub function: FunctionId,
    /// The next op. In the top frame of a stopped machine, that is the op that is waiting.
    pub pc: u32,
    /// Where its registers start.
    pub base: u32,
    /// The caller's register that takes its value.
    pub to: Option<Register>,
}

/// The rest follows from the frames below, and whole stacks are hashed often.
impl Hash for Frame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.function.0 << 12 ^ self.pc);
    }
}

/// An open [`Guard`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Guarding {
    pub guard: Guard,
    pub with: Value,
    /// How many frames there were when it opened.
    pub depth: usize,
    pub to: Register,
    pub exit: u32,
    pub veil: Option<Box<Veil>>,
}

/// What the op that stopped the machine is waiting for, or has been given. The op is run again
/// once it has its answer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Waiting {
    #[default]
    Nothing,
    Chance(Chance),
    Decision,
    Measurement(Measurement),
    Making(Box<Made>),
    Given(Value),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) stage: Stage,
    pub(crate) turn: u32,
    /// Whether a rule has ended the game.
    pub(crate) over: bool,
    pub(crate) fixed: Arc<Vec<Value>>,
    pub(crate) tracks: Slots,
    /// The secret tracks that have been revealed or told, in the order of their slots.
    pub(crate) revealed: Vec<(u32, Disclosure)>,
    pub(crate) piles: Watched<Piles>,
    pub(crate) table: Watched<Battlefield>,
    /// What is in force, oldest first, as a list that rule code can walk.
    pub(crate) live: Value,
    pub(crate) periods: Vec<Period>,
    pub(crate) frames: Vec<Frame>,
    /// Those past the top frame's are spare, and own nothing.
    pub(crate) registers: Vec<Value>,
    pub(crate) guards: Vec<Guarding>,
    pub(crate) waiting: Waiting,
    /// How many dice of the roll in hand have fallen, and their total.
    pub(crate) rolled: (u16, i64),
    pub(crate) decision: Decision,
    pub(crate) chosen_arm: Option<u32>,
    /// What the players at a real table have said since anything last moved.
    pub(crate) measured: Vec<(String, Value)>,
    pub(crate) asides: Vec<Aside>,
    /// How many frames there are when the top one is the bottom one, or that of the latest aside.
    pub(crate) bottom: usize,
}

impl State {
    pub(crate) fn new(program: &Program) -> State {
        State {
            stage: Stage::New,
            turn: 0,
            over: false,
            fixed: Arc::new(program.fixed.clone()),
            tracks: Slots::new(program.tracks.clone()),
            revealed: Vec::new(),
            piles: Watched::new(Piles::new(program)),
            table: Watched::new(Battlefield::new(program)),
            live: Value::list([]),
            periods: Vec::new(),
            frames: Vec::new(),
            registers: Vec::new(),
            guards: Vec::new(),
            waiting: Waiting::Nothing,
            rolled: (0, 0),
            decision: Decision::default(),
            chosen_arm: None,
            measured: Vec::new(),
            asides: Vec::new(),
            bottom: 1,
        }
    }

    /// The true value of a field that has slots.
    pub(crate) fn slot(&self, program: &Program, field: FieldId, of: Thing) -> &Value {
        let field = program.field(field);
        let slots: &[Value] = if field.storage.is_fixed() { &self.fixed } else { &self.tracks };
        slots.get((field.base + of.index) as usize).unwrap_or(&Value::None)
    }

    /// The same, by the field's name.
    pub(crate) fn named(&self, program: &Program, of: Thing, name: &str) -> &Value {
        let field = program.find_field(of.kind, name).filter(|&id| program.field(id).functions.is_empty());
        field.map_or(&Value::None, |field| self.slot(program, field, of))
    }

    /// Starts a function whose arguments are the last registers.
    #[inline]
    pub(crate) fn enter(
        &mut self,
        program: &Program,
        function: FunctionId,
        base: usize,
        to: Option<Register>,
    ) {
        self.registers.resize_with(base + program.function(function).registers as usize, Value::default);
        self.frames.push(Frame { function, pc: 0, base: base as u32, to });
    }

    /// Drops every frame from this one up.
    pub(crate) fn unwind(&mut self, depth: usize) {
        if let Some(frame) = self.frames.get(depth) {
            self.registers.truncate(frame.base as usize);
            self.frames.truncate(depth);
            if !self.asides.is_empty() {
                self.drop_asides();
            }
        }
    }

    #[inline]
    pub(crate) fn close_guard(&mut self) {
        if let Some(Guarding { with, veil, .. }) = self.guards.pop() {
            with.discard();
            veil.into_iter().for_each(|veil| self.unveil(*veil));
        }
    }

    /// Whether a fault would be caught. What runs so has not been put to the test.
    pub(crate) fn is_attempting(&self) -> bool {
        self.guards.iter().any(|open| open.guard == Guard::Attempt)
    }

    /// Closes all but so many.
    pub(crate) fn close_guards(&mut self, kept: usize) {
        while self.guards.len() > kept {
            self.close_guard();
        }
    }

    /// The answer that the waiting op has been given, if it has.
    #[inline]
    pub(crate) fn given(&mut self) -> Option<Value> {
        match std::mem::take(&mut self.waiting) {
            Waiting::Given(value) => Some(value),
            _ => None,
        }
    }
}
