//! The routes and their guards, on a loopback server that each test starts.

mod figures;
mod files;
mod forms;
mod gallery;
mod games;
mod guards;
mod http;
mod keeping;
mod map;
mod problems;
mod seats;
mod writing;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use sabretache_disk::DISK;
use sabretache_scenario::{Changes, Input};
use sabretache_server::Server;
use serde_json::{Value, json};

const BATTLE: &str = r#"use "horse-and-musket"
scenario "Ford" {
  size: [48, 36]
  turns: 1
  terrain "Wood" { kind: woods, at: [10, 18], size: [4, 4] }
  terrain "Brook" { kind: river, path: [[30, 16], [40, 20]] }
}
army "Red" {
  unit "Guards" { troop: "Line Infantry", at: [20, 4] }   # the best
  command "Left" {
    at: [8, 6]
    2 "Line Infantry"
  }
}
army "Blue" { 1 "Line Infantry" }
"#;

struct Site {
    /// The scenario is in its folder `battle`.
    home: tempfile::TempDir,
    host: String,
    token: String,
}

impl Site {
    fn new(scenario: &str) -> Site {
        Site::with(&[("battle/scenario.sabre", scenario)])
    }

    fn with(files: &[(&str, &str)]) -> Site {
        let home = tempfile::tempdir().unwrap();
        for (name, text) in files {
            sabretache_disk::write_file(&home.path().join(name), text.as_bytes()).unwrap();
        }
        Site::of(Input::find(DISK, &home.path().join("battle"), &Changes::default()).unwrap(), home)
    }

    fn example(name: &str) -> Site {
        Site::of(Input::find(DISK, name.as_ref(), &Changes::default()).unwrap(), tempfile::tempdir().unwrap())
    }

    fn of(input: Input, home: tempfile::TempDir) -> Site {
        let studio = Server::listen(home.path(), Some(input), ([127, 0, 0, 1], 0).into()).unwrap();
        let [host, token] = [2, 3].map(|part| studio.url().split('/').nth(part).unwrap().to_owned());
        std::thread::spawn(move || studio.serve());
        Site { home, host, token }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn connect(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// The status and body of the answer to a request line and some headers.
    fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let request = format!(
            "{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let mut answer = Vec::new();
        self.connect(&request).read_to_end(&mut answer).unwrap();
        let answer = String::from_utf8_lossy(&answer);
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn post(&self, route: &str, request: Value) -> (u16, String) {
        self.send(
            &format!("POST /{}/api/{route}", self.token),
            &format!("Host: {}\r\n", self.host),
            &request.to_string(),
        )
    }

    #[track_caller]
    fn ask(&self, route: &str, request: Value) -> Value {
        let (status, body) = self.post(route, request);
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    /// The file that a route gives.
    #[track_caller]
    fn download(&self, route: &str, request: Value) -> Vec<u8> {
        BASE64_STANDARD.decode(self.ask(route, request)["bytes"].as_str().unwrap()).unwrap()
    }
}

fn texts(text: &str) -> Value {
    json!({ "scenario.sabre": text })
}

#[track_caller]
fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array()
        .unwrap()
        .iter()
        .find(|item| item["name"] == name)
        .unwrap_or_else(|| panic!("no {name} in {list}"))
}
