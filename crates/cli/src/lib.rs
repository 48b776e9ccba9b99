//! The `sabre` command. Each of its commands is a file under `commands/`.

#[macro_use]
mod output;

mod arguments;
mod carry;
mod commands;
mod error;
mod format;
mod progress;

use std::process::ExitCode;

use clap::Parser;

use error::CliError;

/// Check, play, print and weigh scenarios and house rules for the wargame Piquet.
#[derive(Parser)]
#[command(
    name = "sabre",
    bin_name = "sabre",
    version,
    after_help = "To begin: sabre build metz-1870, or sabre new my-battle"
)]
struct Sabre {
    #[command(subcommand)]
    command: commands::Command,
}

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    let worker = std::thread::Builder::new().stack_size(sabretache_compiler::STACK);
    match worker.spawn(|| command().run().and_then(|()| output::flush())).map(|thread| thread.join()) {
        Ok(Ok(Ok(()))) => ExitCode::SUCCESS,
        Ok(Ok(Err(error))) => error.exit(),
        Ok(Err(_)) => {
            note!(
                "This is a fault in Sabretache, not in your files. Please report it, with the lines above."
            );
            ExitCode::from(101)
        }
        Err(error) => CliError::from(error).exit(),
    }
}

/// What was asked for. A wrong call, or one for help, ends the process.
fn command() -> commands::Command {
    // The shells of Windows leave `*.sabre` for a program to expand.
    let arguments: Vec<_> = wild::args_os().collect();
    match Sabre::try_parse_from(&arguments) {
        Ok(Sabre { command }) => command,
        // The message may quote the name of a stranger's file.
        Err(error) if arguments.iter().any(|word| word.to_string_lossy().contains(char::is_control)) => {
            note!("{}", error.render());
            std::process::exit(error.exit_code())
        }
        Err(error) => error.exit(),
    }
}
