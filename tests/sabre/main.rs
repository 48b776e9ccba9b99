//! The command, as a user runs it. See [`harness::Folder`].

mod harness;

mod build;
mod check;
mod diagnostics;
mod fmt;
mod import;
mod decks;
mod diff;
mod explain;
mod docs;
mod lsp;
mod new;
mod odds;
mod play;
mod run;
mod simulate;
mod paths;
mod simulate;
mod test;
mod muster;
mod print;
mod variants;
