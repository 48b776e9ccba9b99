//! The studio: a page with an editor, live previews and games, and the server behind it.
//!
//! The page owns the texts, and sends them with each request, so all that the server keeps is the games in
//! progress. Each request has a thread of its own, and rule code is stopped by the engine's limits, so one
//! slow answer holds up no other. A file is written only by [`folder`], and only when the author saves.
//!
//! [`routes`] takes bytes and gives bytes, and knows nothing of [`http`], which carries them.

mod chart;
mod error;
mod figures;
mod folder;
mod games;
mod guard;
mod http;
mod places;
mod preview;
mod rewrite;
mod routes;
mod server;
mod threads;
mod variants;
mod writing;

pub use server::Studio;
pub use threads::on_threads;
