//! Says where in the source a game went wrong.

use sabretache_model::{Program, Trouble};
use sabretache_source::{Diagnostic, Span};

use crate::{Game, State};

/// Why a game cannot go on.
pub type Fault = Box<Diagnostic>;

/// Why an op has not finished.
pub(crate) enum Halt {
    /// It needs what `State::waiting` says.
    Wait,
    /// It needs a measurement, and a guard says to do without.
    Unmeasured,
    /// It has changed the frames itself.
    Unwound,
    Trouble(Trouble),
    Fault(Fault),
}

impl From<Trouble> for Halt {
    fn from(trouble: Trouble) -> Halt {
        Halt::Trouble(trouble)
    }
}

impl State {
    /// Where each rule in progress has got to, the innermost first.
    pub(crate) fn trace<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Span> + Clone + 'a {
        self.frames.iter().rev().enumerate().filter_map(|(depth, frame)| {
            let op = (frame.pc as usize).saturating_sub(usize::from(depth > 0));
            program.function(frame.function).spans.get(op).copied().filter(|span| span.end > 0)
        })
    }

    /// Gives a diagnostic its place: the author's own code, where that led to the fault.
    pub(crate) fn locate(&self, program: &Program, diagnostic: Diagnostic) -> Fault {
        let mut trace = self.trace(program);
        let own = trace.clone().find(|&span| !program.sources.is_bundled(span));
        Box::new(match (own, trace.next()) {
            (Some(own), Some(inner)) if own != inner => {
                diagnostic.label(own, "this led to it").label(inner, "it happened here")
            }
            (_, Some(inner)) => diagnostic.at(inner),
            (_, None) => diagnostic,
        })
    }
}

impl Game {
    /// A fault that the driver has found, placed at the rule that is waiting.
    pub fn fault(&self, diagnostic: Diagnostic) -> Fault {
        self.state().locate(&self.program, diagnostic)
    }
}
