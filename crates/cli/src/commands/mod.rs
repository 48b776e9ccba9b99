//! The commands. Each module has an `Args`, whose doc comment is its help, and a `run(Args) -> CliResult`.

use crate::error::CliResult;

macro_rules! commands {
    ($($variant:ident $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($variant(Box<$module::Args>),)*
        }

        impl Command {
            pub fn run(self) -> CliResult {
                match self {
                    $(Command::$variant(args) => $module::run(*args),)*
                }
            }
        }
    };
}

mod balance;
mod book;
mod build;
mod check;
mod completions;
mod decks;
mod diff;
mod explain;
mod export;
mod fmt;
mod import;
mod lsp;
mod muster;
mod new;
mod odds;
mod play;
mod print;
mod run;
mod simulate;
mod studio;
mod test;

// In the order in which the help lists them.
commands! {
    New new,
    Check check,
    Build build,
    Decks decks,
    Muster muster,
    Print print,
    Book book,
    Run run,
    Play play,
    Test test,
    Odds odds,
    Simulate simulate,
    Balance balance,
    Diff diff,
    Explain explain,
    Import import,
    Export export,
    Fmt fmt,
    Studio studio,
    Lsp lsp,
    Completions completions,
}
