//! Listens, and serves the page's own files.

use std::io::{
    self,
    ErrorKind::{AddrInUse, AddrNotAvailable},
};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use hyper::body::Incoming;
use hyper::{Method, Request, header};
use percent_encoding::percent_decode_str;
use rand::TryRngCore;
use sabretache_scenario::Input;
use sabretache_source::{Code, Diagnostic};
use sabretache_studio::{HttpError, HttpResult, Studio};
use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};

use crate::computer::Computer;
use crate::guard::Guard;
use crate::http::{self, Response};

const METHODS: [&str; 9] = ["GET", "HEAD", "POST", "PUT", "DELETE", "CONNECT", "OPTIONS", "TRACE", "PATCH"];

pub struct Server {
    listener: TcpListener,
    runtime: Runtime,
    site: Arc<Site>,
}

/// What is served, and to whom.
pub struct Site {
    guard: Guard,
    studio: Studio,
}

impl Server {
    /// New scenarios are made in `root`. Port 0 is any that is free.
    pub fn listen(root: &Path, given: Option<Input>, address: SocketAddr) -> Result<Server, Box<Diagnostic>> {
        Server::open(Studio::new(&Computer, root, given), address).map_err(|error| {
            let (reason, help) = match error.kind() {
                AddrInUse => {
                    ("Something else is using it.".into(), "Leave out --port, and a free one is picked.")
                }
                AddrNotAvailable => {
                    ("That is not this computer.".into(), "Give --host this computer's own address.")
                }
                _ => (format!("The system says: {error}."), "Try it without --port and --host."),
            };
            let message = format!("The studio cannot listen at {address}. {reason}");
            Box::new(Diagnostic::error(Code::StudioCannotListen, message).help(help))
        })
    }

    fn open(studio: Studio, address: SocketAddr) -> io::Result<Server> {
        let runtime = runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(sabretache_compiler::STACK)
            .max_blocking_threads(http::MOST_CONNECTIONS)
            .build()?;
        let listener = runtime.block_on(TcpListener::bind(address))?;
        let mut secret = [0; 16];
        rand::rngs::OsRng.try_fill_bytes(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let guard =
            Guard { address: listener.local_addr()?, token: format!("{:032x}", u128::from_le_bytes(secret)) };
        Ok(Server { listener, runtime, site: Arc::new(Site { guard, studio }) })
    }

    /// Where the page is, token and all.
    pub fn url(&self) -> String {
        let mut address = self.site.guard.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/{}/", self.site.guard.token)
    }

    /// Answers requests for as long as the process lives.
    pub fn serve(self) {
        self.runtime.block_on(http::serve(self.listener, self.site));
    }
}

impl Site {
    pub async fn answer(self: &Arc<Site>, request: Request<Incoming>) -> HttpResult<Response> {
        let (head, body) = request.into_parts();
        let origin = head.headers.get(header::ORIGIN).map(|origin| origin.to_str().unwrap_or_default());
        let path = self.guard.admit(head.uri.path(), http::host(&head)?, origin)?;
        match (&head.method, path.strip_prefix("api/")) {
            (&Method::GET | &Method::HEAD, None) => asset(path),
            (&Method::POST, Some(route)) => {
                let (site, route, body) =
                    (self.clone(), route.to_owned(), http::read_body(&head, body).await?);
                // The query is the key of the scenario that the page has open.
                let key =
                    percent_decode_str(head.uri.query().unwrap_or_default()).decode_utf8_lossy().into_owned();
                let answer =
                    tokio::task::spawn_blocking(move || site.studio.answer(&key, &route, &body)).await;
                let json = answer.map_err(|_| HttpError::with(500, "This is a fault in Sabretache."))??;
                Ok(http::success("application/json", json))
            }
            (method, _) if !METHODS.contains(&method.as_str()) => {
                Err(HttpError::with(501, "The studio does not know that way of asking."))
            }
            (_, None) => asset(path).map(|_| http::only("GET, HEAD")),
            (_, Some(_)) => Ok(http::only("POST")),
        }
    }
}

fn asset(path: &str) -> HttpResult<Response> {
    let asset =
        sabretache_studio::asset(path).ok_or_else(|| HttpError::with(404, "There is no such page."))?;
    Ok(http::success(asset.media_type, asset.bytes))
}
