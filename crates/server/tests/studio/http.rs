//! What RFC 9110 and RFC 9112 ask of a server.

use std::io::{Read, Write};
use std::net::Shutdown;

use crate::Site;

const CHECK: &str = "POST /TOKEN/api/check HTTP/1.1\r\nHost: HOST\r\n";
const BODY: &str = r#"{"texts":{}}"#;

impl Site {
    fn filled(&self, request: &str) -> String {
        request.replace("TOKEN", &self.token).replace("HOST", &self.host)
    }

    /// The head and the body of the answer to a request, after which the sender says no more.
    fn exchange(&self, request: &str) -> (String, String) {
        let (mut stream, mut answer) = (self.connect(&self.filled(request)), String::new());
        stream.shutdown(Shutdown::Write).and_then(|()| stream.read_to_string(&mut answer)).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (format!("{head}\r\n"), body.to_owned())
    }
}

#[test]
fn head_is_get_without_the_body_and_each_answer_is_dated_and_guarded() {
    let site = Site::new("");
    let [(get, page), (head, nothing)] = ["GET", "HEAD"]
        .map(|method| site.exchange(&format!("{method} /TOKEN/ HTTP/1.1\r\nHost: HOST\r\n\r\n")));
    assert!(page.contains("</html>") && nothing.is_empty());
    assert!(
        head.starts_with("HTTP/1.1 200") && head.contains(&format!("Content-Length: {}\r\n", page.len()))
    );
    let (refused, nothing) = site.exchange("HEAD / HTTP/1.1\r\nHost: HOST\r\n\r\n");
    assert!(refused.starts_with("HTTP/1.1 403") && nothing.is_empty());
    for head in [get, head, refused] {
        for wanted in
            [" GMT\r\n", "frame-ancestors 'none'", ": nosniff", ": no-store", ": same-origin", ": close"]
        {
            assert!(head.contains(wanted), "no {wanted:?} in {head}");
        }
    }
}

#[test]
fn a_wrong_method_is_told_the_right_ones() {
    let site = Site::new("");
    for (line, allowed) in [("PUT /TOKEN/main.js", "GET, HEAD"), ("GET /TOKEN/api/files", "POST")] {
        let (head, _) = site.exchange(&format!("{line} HTTP/1.1\r\nHost: HOST\r\n\r\n"));
        assert!(
            head.starts_with("HTTP/1.1 405") && head.contains(&format!("\nAllow: {allowed}\r\n")),
            "{head}"
        );
    }
}

#[test]
fn each_form_of_request_gets_the_status_that_is_laid_down() {
    let site = Site::new("");
    let chunks = "5;a=b\r\n{\"tex\r\n7\r\nts\":{}}\r\n0\r\nA: b\r\n\r\n";
    let cases = [
        ("GET http://HOST/TOKEN/?a HTTP/1.1\r\nHost: elsewhere.invalid\r\n\r\n".to_owned(), 200),
        ("GET http://elsewhere.invalid/TOKEN/ HTTP/1.1\r\nHost: HOST\r\n\r\n".to_owned(), 403),
        ("\r\nGET /TOKEN/ HTTP/1.0\r\nHost: HOST\r\n\r\n".to_owned(), 200),
        ("GET /TOKEN/ HTTP/1.0\r\n\r\n".to_owned(), 403),
        ("GET /TOKEN/ HTTP/1.1\r\n\r\n".to_owned(), 400),
        ("GET /TOKEN/ HTTP/1.1\r\nHost: HOST\r\nHost: HOST\r\n\r\n".to_owned(), 400),
        ("GET /TOKEN/ HTTP/1.1\r\nHost: a b\r\n\r\n".to_owned(), 400),
        ("GET /TOKEN/ HTTP/1.1\r\nHost : HOST\r\n\r\n".to_owned(), 400),
        ("BREW /TOKEN/ HTTP/1.1\r\nHost: HOST\r\n\r\n".to_owned(), 501),
        ("POST /TOKEN/api/given HTTP/1.1\r\nHost: HOST\r\n\r\n".to_owned(), 200),
        (format!("{CHECK}Transfer-Encoding: chunked\r\n\r\n{chunks}"), 200),
        (format!("{CHECK}Content-Length: 3\r\nTransfer-Encoding: chunked\r\n\r\n{chunks}"), 200),
        (format!("{CHECK}Transfer-Encoding: gzip, chunked\r\n\r\n{chunks}"), 501),
        (format!("{CHECK}Transfer-Encoding: gzip\r\n\r\n{BODY}"), 400),
        (format!("{CHECK}Transfer-Encoding: chunked\r\n\r\nzz\r\n"), 400),
        (format!("{CHECK}Content-Length: 12\r\nContent-Length: 13\r\n\r\n{BODY} "), 400),
        (format!("{CHECK}Content-Length: +12\r\n\r\n{BODY}"), 400),
        (format!("{CHECK}Content-Length: 13\r\n\r\n{BODY}"), 400),
    ];
    for (request, status) in cases {
        assert_eq!(site.exchange(&request).0[9..12], status.to_string(), "{request}");
    }
}

#[test]
fn a_sender_that_waits_is_told_to_go_on_only_if_its_body_is_wanted() {
    let site = Site::new("");
    let waiting = |length: u64| format!("{CHECK}Expect: 100-continue\r\nContent-Length: {length}\r\n\r\n");
    let (mut stream, mut interim, mut answer) =
        (site.connect(&site.filled(&waiting(12))), [0; 25], String::new());
    stream.read_exact(&mut interim).unwrap();
    assert_eq!(&interim, b"HTTP/1.1 100 Continue\r\n\r\n");
    stream.write_all(BODY.as_bytes()).and_then(|()| stream.read_to_string(&mut answer)).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200") && answer.ends_with("[]"));
    assert!(site.exchange(&waiting(1 << 40)).0.starts_with("HTTP/1.1 413"));
}

#[test]
fn a_refusal_reaches_a_sender_whose_body_was_never_read() {
    let body = " ".repeat(8 << 20);
    let request = format!("POST / HTTP/1.1\r\nHost: HOST\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    assert!(Site::new("").exchange(&request).1.contains("use the whole address"));
}

#[test]
fn a_connection_past_the_limit_is_served_when_another_closes() {
    let site = Site::new("");
    let mut silent: Vec<_> = (0..128).map(|_| site.connect("")).collect();
    let (mut waiting, mut status) =
        (site.connect(&site.filled("GET /TOKEN/ HTTP/1.1\r\nHost: HOST\r\n\r\n")), [0; 12]);
    silent.pop();
    waiting.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 200");
}
