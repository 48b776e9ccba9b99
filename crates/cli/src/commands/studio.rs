use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use sabretache_disk::DISK;
use sabretache_scenario::{Changes, Input};
use sabretache_server::Server;
use sabretache_source::{Code, Diagnostic};

use super::play::saving;
use crate::error::{CliError, CliResult};
use crate::output;

/// Write, preview and play a scenario in your browser
#[derive(clap::Args)]
pub struct Args {
    /// A .sabre file, a folder, a bundle, a saved game, or the name of an example [default: the scenario in this
    /// folder, or else a gallery]
    path: Option<PathBuf>,
    /// The port to listen on [default: one that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Let other devices on your network join a game. With an address, listen at that one alone
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    host: Option<String>,
    /// Print the page's address, but do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(Args { path, port, host, no_open }: Args) -> CliResult {
    let (path, host) = path_and_host(path, host)?;
    let studio = listen(path.as_deref(), (host, port.unwrap_or(0)).into())?;
    outln!("{}", studio.url())?;
    output::flush()?;
    note!("The studio is open at that address. Press Ctrl+C to close it.");
    if !host.is_loopback() {
        match studio.addresses().first() {
            Some(address) => note!(
                "On your network this computer is {}. To let a player join, begin a game and choose Menu, then Devices.",
                address.ip()
            ),
            None => note!("This computer is on no network, so no other device can join until it is."),
        }
        note!("Anyone on your network who has or overhears the address can change the scenario's files.");
    }
    if !no_open && open::that_detached(studio.url()).is_err() {
        note!("No browser could be started. Copy the address into one.");
    }
    studio.serve();
    Ok(())
}

/// In `--host my-battle`, the word after the flag is the path.
fn path_and_host(path: Option<PathBuf>, host: Option<String>) -> CliResult<(Option<PathBuf>, IpAddr)> {
    let Some(word) = host else { return Ok((path, Ipv4Addr::LOCALHOST.into())) };
    let is_path =
        || Path::new(&word).exists() || Input::find(DISK, word.as_ref(), &Changes::default()).is_ok();
    match word.parse() {
        Ok(address) => Ok((path, address)),
        Err(_) if path.is_none() && is_path() => Ok((Some(word.into()), Ipv4Addr::UNSPECIFIED.into())),
        Err(_) => Err(CliError::usage(
            format!("\"{word}\" is not an address, such as 192.168.1.20."),
            "Write --host last, with nothing after it, and this computer's own address is found.",
        )),
    }
}

fn listen(path: Option<&Path>, address: SocketAddr) -> CliResult<Server> {
    let here = Path::new(".");
    if let Some(file) = path
        && let Some(save) = saving::read(file)?
    {
        let (server, is_known) = Server::resume(file, save, address)?;
        if is_known {
            note!("This saved game has been opened here before, so it goes on from where it was left.");
        }
        return Ok(server);
    }
    let given = match Input::find(DISK, path.unwrap_or(here), &Changes::default()) {
        Err(report) if path.is_none() && report.diagnostics.iter().all(is_no_choice) => None,
        found => Some(found?),
    };
    Ok(Server::listen(here, given, address).map_err(|fault| *fault)?)
}

/// Whether a fault says only that a folder has no one scenario.
fn is_no_choice(fault: &Diagnostic) -> bool {
    matches!(fault.code, Code::NoScenario | Code::SeveralScenarios)
}
