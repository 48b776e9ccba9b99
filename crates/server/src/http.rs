//! HTTP/1.1, by way of hyper. A connection carries one request, whose size and silences are limited.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, Full};
use hyper::body::{Body as _, Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::http::{request::Parts, uri::Authority};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode, Version};
use hyper_util::rt::{TokioIo, TokioTimer};
use sabretache_source::limits;
use sabretache_studio::{HttpError, HttpResult};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::site::Site;

/// A browser opens six at a time.
pub const MOST_CONNECTIONS: usize = 128;
/// Browsers send this address the cookies of every other program that has been served from it.
const LARGEST_HEAD: usize = 64 << 10;
/// A scenario's files, with room for JSON's escapes.
const LARGEST_BODY: usize = 2 * limits::SCENARIO_BYTES;
const READ_TIMEOUT: Duration = Duration::from_secs(30);
/// For the whole of an answer, which may be a large PDF on its way to a phone.
const WRITE_TIMEOUT: Duration = Duration::from_secs(120);

/// The page may load nothing from elsewhere, nor be framed, nor give its address away. CodeMirror writes its own styles.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; base-uri 'none'; \
        form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub type Response = hyper::Response<Full<Bytes>>;

/// Past the most connections, the next waits its turn.
pub async fn serve(listener: TcpListener, site: Arc<Site>) {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        if let Ok((stream, _)) = listener.accept().await {
            let site = site.clone();
            tokio::spawn(async move {
                exchange(stream, site).await;
                drop(place);
            });
        }
    }
}

async fn exchange(mut stream: TcpStream, site: Arc<Site>) {
    let answered = OnceLock::new();
    let service = service_fn(|request: Request<Incoming>| async {
        let response = site.answer(request).await.unwrap_or_else(failure);
        answered.get_or_init(Instant::now);
        Ok::<_, Infallible>(response)
    });
    let mut options = http1::Builder::new();
    options.keep_alive(false).half_close(true).title_case_headers(true).max_header_size(LARGEST_HEAD);
    options.timer(TokioTimer::new()).header_read_timeout(READ_TIMEOUT);
    {
        // If it fails, the browser has gone or hyper has answered it.
        let mut connection = pin!(options.serve_connection(TokioIo::new(&mut stream), service));
        loop {
            match timeout(READ_TIMEOUT, &mut connection).await {
                Ok(Err(error)) if error.is_timeout() => return,
                Ok(_) => break,
                Err(_) if answered.get().is_some_and(|at| at.elapsed() > WRITE_TIMEOUT) => return,
                Err(_) => {}
            }
        }
    }
    // To hang up on bytes that are unread would reset the connection, and the answer might be lost.
    let drain = async {
        let mut unread = vec![0; 64 << 10];
        while stream.readable().await.is_ok() {
            match stream.try_read(&mut unread) {
                Ok(1..) => tokio::task::yield_now().await,
                Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => {}
                _ => break,
            }
        }
    };
    timeout(READ_TIMEOUT, drain).await.unwrap_or_default();
}

/// The host that a request is for, by RFC 9112, section 3.2.
pub fn host(head: &Parts) -> HttpResult<Option<&str>> {
    let mut hosts = head.headers.get_all(header::HOST).iter().map(|host| host.to_str().ok());
    let is_host = |host: &str| host.parse::<Authority>().is_ok() && !host.contains('@');
    let named = match (hosts.next(), hosts.next()) {
        (Some(Some(host)), None) if is_host(host) => Some(host),
        (None, _) if head.version == Version::HTTP_10 => None,
        _ => return Err(HttpError::with(400, "A request must name one host.")),
    };
    Ok(head.uri.authority().map(Authority::as_str).or(named))
}

/// It is read only when it is wanted, which is once the sender is known.
pub async fn read_body(head: &Parts, mut body: Incoming) -> HttpResult<Vec<u8>> {
    let mut codings = head.headers.get_all(header::TRANSFER_ENCODING).iter();
    if codings.any(|coding| !coding.as_bytes().eq_ignore_ascii_case(b"chunked")) {
        return Err(HttpError::with(501, "The request is in a coding that the studio does not know."));
    }
    let mut bytes = Vec::new();
    while body.size_hint().lower().saturating_add(bytes.len() as u64) <= LARGEST_BODY as u64 {
        match timeout(READ_TIMEOUT, body.frame()).await {
            Ok(None) => return Ok(bytes),
            Ok(Some(Ok(frame))) => bytes.extend_from_slice(&frame.into_data().unwrap_or_default()),
            Ok(Some(Err(_))) => return Err(HttpError::with(400, "The request was cut short.")),
            Err(_) => return Err(HttpError::with(408, "The rest of the request did not come.")),
        }
    }
    Err(HttpError::with(413, "That is more than a scenario may hold."))
}

pub fn success(media_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    let headers = HEADERS.into_iter().chain([(header::CONTENT_TYPE, media_type)]);
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn failure(HttpError { status, message }: HttpError) -> Response {
    let mut response = success("text/plain; charset=utf-8", message);
    *response.status_mut() = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    response
}

pub fn only(allowed: &'static str) -> Response {
    let mut response = failure(HttpError::with(405, "That cannot be asked for in that way."));
    response.headers_mut().insert(header::ALLOW, HeaderValue::from_static(allowed));
    response
}
