use std::net::IpAddr;
use std::path::PathBuf;

use sabretache_disk::DISK;
use sabretache_scenario::{Changes, Input};
use sabretache_server::Server;

use crate::error::CliResult;
use crate::output;

/// Write, preview and play a scenario in your browser
#[derive(clap::Args)]
pub struct Args {
    /// A .sabre file, a folder, a bundle, or the name of an example
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The port to listen on [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen at. Give this computer's address on your network to let a phone in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,
    /// Print the page's address, but do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(Args { path, port, host, no_open }: Args) -> CliResult {
    let input = Input::find(DISK, &path, &Changes::default())?;
    let studio = Server::listen(".".as_ref(), Some(input), (host, port.unwrap_or(0)).into())
        .map_err(|fault| *fault)?;
    outln!("{}", studio.url())?;
    output::flush()?;
    note!("The studio is open at that address. Press Ctrl+C to close it.");
    if host.is_unspecified() {
        note!("On another device, put this computer's address in the place of 127.0.0.1.");
    }
    if !host.is_loopback() {
        note!("Anyone on your network who has or overhears the address can change the scenario's files.");
    }
    if !no_open && open::that_detached(studio.url()).is_err() {
        note!("No browser could be started. Copy the address into one.");
    }
    studio.serve();
    Ok(())
}
