//! The machine that plays a linked program.
//!
//! [`Game::run`] goes on until it needs something from outside: a decision, a chance or a measurement.
//! The terminal, the bots, tests, replays and odds are all drivers of that one loop. The whole
//! [`State`] is plain data, which can be cloned, compared and hashed.

mod aside;
mod builtins;
mod calls;
mod chance;
mod coverage;
mod decision;
mod describe;
mod error;
mod event;
mod explore;
mod game;
mod interpreter;
mod known;
mod machine;
mod making;
mod measurement;
mod memo;
mod metered;
mod overruling;
mod periods;
mod piles;
mod registers;
mod secrets;
mod state;
mod table;
mod telling;
mod watched;

pub use chance::{Chance, Source};
pub use coverage::Coverage;
pub use decision::{Answer, Choice, Decision};
pub use describe::{Description, full_name};
pub use error::RuntimeError;
pub use event::{Cue, Event};
pub use explore::{Deal, Explorer, Lump, Scope, Slice};
pub use game::{Game, Milestone, Settings, Stop};
pub use making::STEPS_TO_MAKE;
pub use measurement::Measurement;
pub use piles::{Deals, PhysicalCard};
pub use sabretache_model::Attention;
pub use state::State;
