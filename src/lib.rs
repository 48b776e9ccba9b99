//! Sabretache for a program that embeds it: open a scenario for the wargame Piquet, and then list its decks, play
//! it, work out odds or print it.
//!
//! ```
//! use sabretache::Scenario;
//!
//! let scenario = Scenario::from_source(
//!     r#"
//!     scenario "The Ford" { turns: 2 }
//!     card "Rain" { text: "It pours." }
//!     army "Red" { 3 "Foot", deck from "Standard" { +2 "Rain" } }
//!     army "Blue" { 3 "Foot" }
//!     "#,
//! )?;
//!
//! let red = &scenario.decks()?[0];
//! assert!(red.cards.iter().any(|card| card.name == "Rain" && card.count == 2));
//!
//! let odds = scenario.odds("roll(d6) > roll(d6)")?;
//! let yes = odds.iter().find(|chance| chance.value == "yes").unwrap();
//! assert_eq!(yes.exactly.as_deref(), Some("5/12"));
//!
//! let ending = scenario.play(7)?;
//! println!("{} won in {} turns", ending.winner.as_deref().unwrap_or("Nobody"), ending.turns);
//!
//! // A bundle is the whole scenario in one text, to keep or to send.
//! let again = Scenario::from_bundle(&scenario.bundle()?)?;
//! assert_eq!(again.play(7)?, ending);
//! assert!(again.pdf()?.starts_with(b"%PDF"));
//!
//! let error = Scenario::from_source(r#"deck "Mine" { 1 "Dress Lnie" }"#).unwrap_err();
//! assert_eq!(error.diagnostics()[0].code, "unknown-name");
//! # Ok::<(), sabretache::Error>(())
//! ```
//!
//! This is all that is promised to Rust programs. The `sabretache-*` crates are its insides, and change in any
//! release. With `default-features = false`, the `sabre` command and its dependencies are left out.

#![warn(missing_docs)]

mod answers;
mod error;
mod scenario;

pub use answers::{Card, Chance, Deck, Ending};
pub use error::{Diagnostic, Error, Place, Severity};
pub use scenario::Scenario;
