//! HTTP: listening, the page's own files, and replies.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use rand::TryRngCore;
use sabretache_files::Input;
use sabretache_source::{Diagnostic, limits};
use tiny_http::{Method, Request, Response, Server, StatusCode};

use crate::folder::Folder;
use crate::guard::Guard;
use crate::refusal::{Outcome, Refusal};
use crate::routes::{Body, Routes};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// A scenario's files, with room for JSON's escapes.
const LARGEST_REQUEST: usize = 2 * limits::SCENARIO_BYTES;

/// The page may load nothing from elsewhere, nor be framed, nor give its address away. CodeMirror writes its own styles.
///
/// Each connection serves one request. The pool of `tiny_http` can leave a new connection waiting for a
/// thread that an idle one holds.
const HEADERS: &str = "Content-Security-Policy: default-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n\
    Referrer-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Cache-Control: no-store\r\n\
    Connection: close\r\n";

/// A server for one scenario.
pub struct Studio {
    server: Server,
    guard: Arc<Guard>,
    routes: Arc<Routes>,
}

impl Studio {
    /// Port 0 is any that is free.
    pub fn listen(input: Input, address: SocketAddr) -> Result<Studio, Box<Diagnostic>> {
        Studio::open(input, address).map_err(|error| {
            let (reason, help) = match error.kind() {
                io::ErrorKind::AddrInUse => {
                    ("Something else is using it.".into(), "Leave out --port, and a free one is picked.")
                }
                io::ErrorKind::AddrNotAvailable => {
                    ("That is not this computer.".into(), "Give --host this computer's own address.")
                }
                _ => (format!("The system says: {error}."), "Try it without --port and --host."),
            };
            Box::new(
                Diagnostic::error(
                    "studio-cannot-listen",
                    format!("The studio cannot listen at {address}. {reason}"),
                )
                .help(help),
            )
        })
    }

    fn open(input: Input, address: SocketAddr) -> io::Result<Studio> {
        let listener = TcpListener::bind(address)?;
        let mut secret = [0; 16];
        rand::rngs::OsRng.try_fill_bytes(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let guard =
            Guard { address: listener.local_addr()?, token: format!("{:032x}", u128::from_le_bytes(secret)) };
        let server = Server::from_listener(listener, None).map_err(io::Error::other)?;
        Ok(Studio { server, guard: Arc::new(guard), routes: Arc::new(Routes::new(Folder::new(input))) })
    }

    /// Where the page is, token and all.
    pub fn url(&self) -> String {
        let mut address = self.guard.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/{}/", self.guard.token)
    }

    /// Answers requests until [`Studio::stop`].
    pub fn serve(&self) {
        for request in self.server.incoming_requests() {
            let (guard, routes) = (self.guard.clone(), self.routes.clone());
            let thread = std::thread::Builder::new().stack_size(sabretache_compiler::STACK);
            // A request that is dropped, for want of a thread, is answered with a 500.
            drop(thread.spawn(move || respond(request, &guard, &routes)));
        }
    }

    pub fn stop(&self) {
        self.server.unblock();
    }
}

fn respond(mut request: Request, guard: &Guard, routes: &Routes) {
    if request.body_length().is_some_and(|length| length > LARGEST_REQUEST) {
        // If it were dropped, `tiny_http` would make room for as many bytes as the request claims to have.
        return std::mem::forget(request.upgrade("none", Response::empty(413)));
    }
    let (status, Body { kind, bytes }) = match answer(&mut request, guard, routes) {
        Ok(body) => (200, body),
        Err(Refusal { status, message }) => {
            (status, Body { kind: "text/plain; charset=utf-8", bytes: message.into_bytes() })
        }
    };
    let (reason, length) = (StatusCode(status).default_reason_phrase(), bytes.len());
    let head = format!(
        "HTTP/1.1 {status} {reason}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n{HEADERS}\r\n"
    );
    let mut writer = request.into_writer();
    // The browser may have gone, and there is nobody to tell.
    writer.write_all(&[head.as_bytes(), &bytes].concat()).and_then(|()| writer.flush()).unwrap_or_default();
}

fn answer(request: &mut Request, guard: &Guard, routes: &Routes) -> Outcome<Body> {
    let header = |name| {
        request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
    };
    let path = guard.admit(request.url(), header("Host"), header("Origin"))?.to_owned();
    match (request.method(), path.strip_prefix("api/")) {
        (Method::Get, None) => asset(if path.is_empty() { "index.html" } else { &path }),
        (Method::Post, Some(route)) => {
            let mut body = Vec::new();
            let read = request.as_reader().take(LARGEST_REQUEST as u64).read_to_end(&mut body);
            read.map_err(|_| Refusal::with(400, "The request was cut short."))?;
            routes.answer(route, &body)
        }
        _ => Err(Refusal::with(405, "That cannot be asked for in that way.")),
    }
}

fn asset(path: &str) -> Outcome<Body> {
    let file = ASSETS.get_file(path).ok_or_else(|| Refusal::with(404, "There is no such page."))?;
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    Ok(Body { kind, bytes: file.contents().to_vec() })
}
