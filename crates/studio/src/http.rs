//! As much of HTTP/1.1 as a browser needs. A connection carries one request, whose size and silences are limited.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use sabretache_source::limits;

use crate::refusal::{Outcome, Refusal};

/// Browsers send this address the cookies of every other program that has been served from it.
const LARGEST_HEAD: u64 = 64 << 10;
const MOST_HEADERS: usize = 100;
/// A scenario's files, with room for JSON's escapes.
const LARGEST_BODY: u64 = 2 * limits::SCENARIO_BYTES as u64;
const PATIENCE: Duration = Duration::from_secs(30);

/// The page may load nothing from elsewhere, nor be framed, nor give its address away. CodeMirror writes its own styles.
const HEADERS: &str = "Content-Security-Policy: default-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n\
    Referrer-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Cache-Control: no-store\r\n\
    Connection: close\r\n";

pub struct Body {
    pub kind: &'static str,
    pub bytes: Vec<u8>,
}

pub struct Request<'a> {
    pub method: &'a str,
    pub url: &'a str,
    headers: &'a [httparse::Header<'a>],
    rest: &'a mut dyn Read,
}

impl<'a> Request<'a> {
    pub fn header(&self, name: &str) -> Option<&'a str> {
        let header = self.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(str::from_utf8(header.value).unwrap_or_default())
    }

    /// It is read only when it is wanted, which is once the sender is known.
    pub fn body(self) -> Outcome<Vec<u8>> {
        let length = match self.header("Content-Length").map(str::parse) {
            Some(Ok(length @ ..=LARGEST_BODY)) => length,
            Some(Ok(_)) => return Err(Refusal::with(413, "That is more than a scenario may hold.")),
            _ => return Err(Refusal::with(411, "The request does not give its length.")),
        };
        let mut body = Vec::new();
        match self.rest.take(length).read_to_end(&mut body) {
            Ok(read) if read as u64 == length => Ok(body),
            _ => Err(Refusal::with(400, "The request was cut short.")),
        }
    }
}

/// Reads a request, and sends what `answer` makes of it.
pub fn exchange(mut stream: &TcpStream, answer: impl FnOnce(Request) -> Outcome<Body>) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let mut reader = BufReader::new(stream);
    let head = read_head(&mut reader)?;
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut parsed = httparse::Request::new(&mut headers);
    let outcome = match parsed.parse(&head) {
        Ok(httparse::Status::Complete(_)) => {
            let (method, url) = (parsed.method.unwrap_or_default(), parsed.path.unwrap_or_default());
            answer(Request { method, url, headers: parsed.headers, rest: &mut reader })
        }
        Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
            Err(Refusal::with(431, "The request's headers are too long. Clear this address's cookies."))
        }
        Err(_) => Err(Refusal::with(400, "That is not a request.")),
    };
    let (status, Body { kind, bytes }) = match outcome {
        Ok(body) => (200, body),
        Err(Refusal { status, message }) => {
            (status, Body { kind: "text/plain; charset=utf-8", bytes: message.into_bytes() })
        }
    };
    let (reason, length) = (if status == 200 { "OK" } else { "Refused" }, bytes.len());
    let head = format!(
        "HTTP/1.1 {status} {reason}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n{HEADERS}\r\n"
    );
    stream.write_all(&[head.as_bytes(), &bytes].concat())?;
    // To hang up on bytes that are unread would reset the connection, and the answer might be lost.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut reader.take(LARGEST_BODY), &mut io::sink()).map(drop)
}

/// Up to the first empty line, or to the limit.
fn read_head(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let (mut head, mut reader) = (Vec::new(), reader.take(LARGEST_HEAD));
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}
    Ok(head)
}
