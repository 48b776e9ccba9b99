//! The studio: a page in which a scenario is written, printed and played, and the routes behind it.
//!
//! The page owns the texts, and sends them with each request, so all that is kept here is a copy of the games in progress.
//! [`Studio::answer`] takes JSON and gives JSON, and reaches the outside only through a [`Host`]. So the same code
//! answers from behind `sabre studio`'s server, and from a worker inside the page.

mod assets;
mod chart;
mod download;
mod error;
mod figures;
mod files;
mod folder;
mod forms;
mod gallery;
mod games;
mod host;
mod hosting;
mod manual;
mod map;
mod places;
mod rewrite;
mod routes;
mod variants;
mod watch;
mod workspace;
mod writing;

pub use assets::{Asset, asset, seat_page};
pub use error::{HttpError, HttpResult};
pub use host::Host;
pub use hosting::Resumed;
pub use routes::{Studio, json, read};
pub use watch::Replay;
