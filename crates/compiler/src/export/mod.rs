//! Facts about a program, worked out here so that printing and analysis need not read source or bytecode.

mod additions;
mod facts;
mod gists;
mod mentions;
mod reach;
mod secrecy;

pub(crate) use additions::additions;
pub(crate) use facts::facts;
pub(crate) use gists::{gist_of_amount, gists};
pub(crate) use mentions::mentioned_cards;
pub(crate) use reach::{Reach, reach, survey};
pub(crate) use secrecy::secret_adjustments;
