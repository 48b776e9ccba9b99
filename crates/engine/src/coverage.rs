//! Records which code has run. The interpreter is compiled once for each sort of recorder and once
//! for none, so a game that nobody records pays nothing.

use sabretache_model::{FunctionId, Program};
use sabretache_source::{FileId, Span};

use crate::memo::Memo;

pub(crate) trait Recorder {
    /// Where the results of `remembered` rules are kept, if they are.
    #[inline(always)]
    fn memo(&mut self) -> Option<&mut Memo> {
        None
    }

    /// The same, while one of them is being worked out.
    #[inline(always)]
    fn recording(&mut self) -> Option<&mut Memo> {
        self.memo().filter(|memo| memo.is_recording())
    }

    /// Whether it is to be told of a function's ops.
    #[inline(always)]
    fn watches(&self, _function: FunctionId) -> bool {
        false
    }

    /// An op is about to run.
    #[inline(always)]
    fn op(&mut self, _function: FunctionId, _pc: usize) {}

    /// The slot of a track that is secret, or is a card's, is about to be read.
    #[inline(always)]
    fn secret(&mut self, _slot: u32) {}

    /// The machine has taken so many more steps.
    #[inline(always)]
    fn steps(&mut self, _count: u64) {}
}

impl Recorder for () {}

impl Recorder for Memo {
    #[inline(always)]
    fn memo(&mut self) -> Option<&mut Memo> {
        Some(self)
    }
}

/// What has run in any number of games of one program. See [`Game::run_recorded`](crate::Game::run_recorded).
#[derive(Clone, Debug)]
pub struct Coverage {
    /// For each function that has any of the author's code, the number of its first op.
    starts: Vec<Option<usize>>,
    /// For each op, whether it is the author's and has yet to run.
    pending: Vec<bool>,
    /// The author's own ops, with their numbers, in the order of their places.
    own: Vec<(Span, usize)>,
    own_ran: usize,
    steps: u64,
}

impl Coverage {
    pub fn new(program: &Program) -> Coverage {
        let (mut starts, mut pending, mut own) = (Vec::new(), Vec::new(), Vec::new());
        for function in program.functions.iter() {
            let (start, mut last) = (pending.len(), Span::default());
            for &span in &function.spans {
                // An op with no place of its own is given that of the op before it, which may not run with it.
                let is_own = span != last && span.end > 0 && !program.sources.is_bundled(span);
                own.extend(is_own.then_some((span, pending.len())));
                pending.push(is_own);
                last = span;
            }
            starts.push(pending[start..].contains(&true).then_some(start));
        }
        own.sort_unstable();
        Coverage { starts, pending, own, own_ran: 0, steps: 0 }
    }

    /// Whether any of the author's code in a stretch of source has run, or none if it holds no code.
    pub fn has_run(&self, source: Span) -> Option<bool> {
        let first = |at: (FileId, u32)| self.own.partition_point(|(span, _)| (span.file, span.start) < at);
        let starting = &self.own[first((source.file, source.start))..first((source.file, source.end))];
        let mut inside = starting.iter().filter(|(span, _)| source.contains(*span)).peekable();
        inside.peek()?;
        Some(inside.any(|&(_, op)| !self.pending[op]))
    }

    /// A count that grows whenever some of the author's code runs for the first time.
    pub fn progress(&self) -> usize {
        self.own_ran
    }

    /// How many steps of rule code have been taken.
    pub fn steps_taken(&self) -> u64 {
        self.steps
    }
}

impl Recorder for Coverage {
    #[inline(always)]
    fn watches(&self, function: FunctionId) -> bool {
        self.starts[function.0 as usize].is_some()
    }

    #[inline(never)]
    fn op(&mut self, function: FunctionId, pc: usize) {
        if let Some(start) = self.starts[function.0 as usize] {
            self.own_ran += usize::from(std::mem::take(&mut self.pending[start + pc]));
        }
    }

    fn steps(&mut self, count: u64) {
        self.steps += count;
    }
}
