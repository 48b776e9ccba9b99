//! `sabre studio`: the studio's page and routes over HTTP, on the computer's own files.
//!
//! Each request has a thread of its own, and rule code is stopped by the engine's limits, so one slow answer holds up
//! no other.

mod addresses;
mod computer;
mod guard;
mod http;
mod server;
mod site;
mod threads;

pub use server::Server;
pub use threads::on_threads;
