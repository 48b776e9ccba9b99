//! Games that people play or watch, at the terminal or in the browser.
//!
//! A [`Session`] plays on until it has a [`Question`] for a person, and takes a [`Reply`]. A [`View`]
//! is what one seat knows, and the [`Line`]s of the story are what it has been told. Every die, card,
//! decision and measurement is recorded by its meaning, which gives both undo and a [`Save`].

mod action;
mod companion;
mod correction;
mod events;
mod facts;
mod history;
mod journal;
mod onlooker;
mod prospects;
mod question;
mod record;
mod rolls;
mod rulings;
mod save;
mod session;
mod setup;
mod story;
mod tracks;
mod view;

pub use action::Action;
pub use companion::{Companion, Face, Heap, Sheet, Subject, Track};
pub use correction::Correction;
pub use events::{end_json, event_json, turn_json};
pub use facts::{Fact, Facts};
pub use history::Moment;
pub use journal::Journal;
pub use prospects::{Change, Odds, Prospect, Way};
pub use question::{Group, Offer, Question, Reply};
pub use rolls::{Modifier, Roll, Throw};
pub use rulings::Ruling;
pub use save::Save;
pub use session::{Session, Status};
pub use setup::{Mode, Player, Setup};
pub use story::{Line, LineKind};
pub use view::{
    AreaView, CardCount, InForce, LeaderView, PileView, Reading, SeatView, UnitView, View, in_view,
};
