//! Opens the studio at an address.

use std::io::{
    self,
    ErrorKind::{AddrInUse, AddrNotAvailable},
};
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rand::TryRngCore;
use sabretache_scenario::{Input, Report, folder_of};
use sabretache_session::Save;
use sabretache_source::{Code, Diagnostic};
use sabretache_studio::{Resumed, Studio};
use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};

use crate::computer::Computer;
use crate::guard::Guard;
use crate::http;
use crate::site::Site;

/// Above those that browsers refuse, and below those that systems hand out.
const PORTS: Range<u16> = 20_000..32_000;

pub struct Server {
    listener: TcpListener,
    runtime: Runtime,
    site: Arc<Site>,
    /// The room that the page opens on, if not the desk.
    room: Option<&'static str>,
}

impl Server {
    /// New scenarios are made in `root`. Port 0 is one that is free, and where possible the same as last time.
    pub fn listen(root: &Path, given: Option<Input>, address: SocketAddr) -> Result<Server, Box<Diagnostic>> {
        Server::open(Studio::new(&Computer, root, given), address).map_err(|error| refusal(address, &error))
    }

    /// Opens on a saved game, and says whether that had been opened before. The file itself is never changed.
    pub fn resume(file: &Path, save: Save, address: SocketAddr) -> Result<(Server, bool), Report> {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        // A later save under the same name is another game.
        let checksum = crc32fast::hash(save.to_json().as_bytes());
        let name = format!("{}-{checksum:08x}", stem.trim_end_matches(".save"));
        let Resumed { studio, room, is_known } = Studio::of_save(&Computer, folder_of(file), &name, save)?;
        let server = Server::open(studio, address).map_err(|error| *refusal(address, &error))?;
        Ok((Server { room: Some(room), ..server }, is_known))
    }

    fn open(studio: Studio, address: SocketAddr) -> io::Result<Server> {
        let runtime = runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(sabretache_compiler::STACK)
            .max_blocking_threads(http::MOST_CONNECTIONS)
            .build()?;
        let bind = |port| runtime.block_on(TcpListener::bind((address.ip(), port)));
        let listener = match address.port() {
            0 => bind(usual_port(&studio.home())).or_else(|_| bind(0))?,
            _ => runtime.block_on(TcpListener::bind(address))?,
        };
        let mut secret = [0; 16];
        rand::rngs::OsRng.try_fill_bytes(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let guard =
            Guard { address: listener.local_addr()?, token: format!("{:032x}", u128::from_le_bytes(secret)) };
        Ok(Server { listener, runtime, site: Arc::new(Site::new(guard, studio)), room: None })
    }

    /// Where the page is, token and all.
    pub fn url(&self) -> String {
        let Guard { mut address, ref token } = self.site.guard;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/{token}/{}", self.room.map(|room| format!("#{room}")).unwrap_or_default())
    }

    /// Where other devices may find it, the likeliest first.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        crate::addresses::of(self.site.guard.address)
    }

    /// Answers requests for as long as the process lives.
    pub fn serve(self) {
        self.runtime.block_on(http::serve(self.listener, self.site));
    }
}

/// It follows from what was opened, so that the players' links still lead here after a restart.
fn usual_port(home: &Path) -> u16 {
    PORTS.start + (crc32fast::hash(home.as_os_str().as_encoded_bytes()) as usize % PORTS.len()) as u16
}

fn refusal(address: SocketAddr, error: &io::Error) -> Box<Diagnostic> {
    let (reason, help) = match error.kind() {
        AddrInUse => ("Something else is using it.".into(), "Leave out --port, and a free one is picked."),
        AddrNotAvailable => {
            ("That is not this computer.".into(), "Give --host no address, and this computer's own is found.")
        }
        _ => (format!("The system says: {error}."), "Try it without --port and --host."),
    };
    let message = format!("The studio cannot listen at {address}. {reason}");
    Box::new(Diagnostic::error(Code::StudioCannotListen, message).help(help))
}
