//! The command, as a user runs it. See [`harness::Folder`].

mod harness;

mod check;
mod lsp;
mod odds;
mod play;
mod run;
mod simulate;
mod simulate;
