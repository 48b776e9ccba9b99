use std::io::Read;

use sabretache_server::Server;
use serde_json::json;

use crate::Site;

#[test]
fn nothing_is_served_without_the_whole_token() {
    let (site, other) = (Site::new(""), Site::new(""));
    let get = |path: &str| site.send(&format!("GET {path}"), &format!("Host: {}\r\n", site.host), "").0;
    let token = &site.token;
    for (path, status) in [
        (format!("/{token}/"), 200),
        (format!("/{token}/vendor/codemirror.js"), 200),
        ("/".into(), 403),
        ("/main.js".into(), 403),
        (format!("/{}/", other.token), 403),
        (format!("/{}/", &token[..31]), 403),
        (format!("/{token}0/"), 403),
        (format!("/{token}/../Cargo.toml"), 404),
        (format!("/{token}/api/files"), 405),
    ] {
        assert_eq!(get(&path), status, "{path}");
    }
    assert_eq!(site.send("POST /api/files", &format!("Host: {}\r\n", site.host), "{}").0, 403);
}

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let site = Site::new("");
    let (host, port) = (&site.host, site.host.rsplit(':').next().unwrap());
    let cases = [
        (format!("Host: {host}\r\nOrigin: http://{host}\r\n"), 200),
        (format!("Host: localhost:{port}\r\n"), 200),
        (String::new(), 400),
        (format!("Host: elsewhere.invalid:{port}\r\n"), 403),
        (format!("Host: localhost.elsewhere.invalid:{port}\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: http://elsewhere.invalid\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: http://{host}1\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: null\r\n"), 403),
    ];
    let line = format!("POST /{}/api/files", site.token);
    for (headers, status) in cases {
        assert_eq!(site.send(&line, &headers, "{}").0, status, "{headers}");
    }
}

#[test]
fn a_request_that_is_nonsense_or_too_large_is_refused_and_the_next_is_served() {
    let site = Site::new("");
    assert_eq!([site.post("check", json!({ "texts": 3 })).0, site.post("unknown", json!({})).0], [400, 404]);
    let start = format!("POST /{}/api/check HTTP/1.1\r\nHost: {}\r\n", site.token, site.host);
    for (rest, expected) in [
        ("Content-Length: 1000000000000000\r\n\r\n".to_owned(), b"HTTP/1.1 413"),
        ("no colon\r\n\r\n".to_owned(), b"HTTP/1.1 400"),
        // Neither of these ever ends.
        (format!("Cookie: {}", "a".repeat(100_000)), b"HTTP/1.1 431"),
        ("A: b\r\n".repeat(20_000), b"HTTP/1.1 431"),
    ] {
        let mut status = [0; 12];
        site.connect(&(start.clone() + &rest)).read_exact(&mut status).unwrap();
        assert_eq!(&status, expected);
    }
    let _silent: Vec<_> = (0..20).map(|_| site.connect("")).collect();
    assert_eq!(site.ask("check", json!({ "texts": {} })), json!([]));
}

#[test]
fn a_port_that_is_taken_is_a_plain_message() {
    let site = Site::new("");
    let fault = Server::listen(site.home.path(), None, site.host.parse().unwrap()).err().unwrap();
    assert!(fault.message.ends_with("Something else is using it."));
}
