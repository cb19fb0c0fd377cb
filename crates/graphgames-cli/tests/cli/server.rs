//! `serve`, from a client that stalls or comes through a tunnel. `tests/browser` has the rest.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::support::{Folder, Running};

struct Server {
    address: String,
    _process: Running,
    _folder: Folder,
}

impl Server {
    fn start() -> Self {
        let folder = Folder::new();
        let (mut process, mut line) = (folder.start("serve --port 0 --no-open --timeout 1s"), String::new());
        BufReader::new(process.child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { address: line.split('/').nth(2).unwrap().into(), _process: process, _folder: folder }
    }

    fn send(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    fn ask(&self, headers: &str) -> String {
        let body = r#"{"op":"catalogue"}"#;
        let head = format!("POST /api HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}", body.len());
        rest(self.send(&format!("{head}\r\n\r\n{body}")))
    }
}

/// All that the server says before it hangs up.
fn rest(mut stream: TcpStream) -> String {
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

#[test]
fn a_tunnel_may_change_the_port_and_nothing_else() {
    let server = Server::start();
    for host in ["localhost:9000", "127.0.0.1:9000", "[::1]:9000", "localhost"] {
        assert!(server.ask(&format!("Host: {host}\r\nOrigin: http://{host}")).starts_with("HTTP/1.1 200"), "{host}");
    }
    for (headers, cause) in [
        ("Host: site.test:9000\r\nOrigin: http://site.test:9000", "not \\\"site.test:9000"),
        ("Host: localhost.site.test:9000", "Host"),
        ("Host: localhost:9000.site.test", "Host"),
        ("Host: localhost:9000\r\nOrigin: http://localhost:3000", "Origin"),
        ("Host: localhost:9000\r\nOrigin: null", "Origin"),
    ] {
        let reply = server.ask(headers);
        assert!(reply.starts_with("HTTP/1.1 403") && reply.contains(cause), "{headers}: {reply}");
    }
}

#[test]
fn stalled_requests_are_few_and_short_lived() {
    let server = Server::start();
    // The server answers this head with "100 Continue" when it starts to read the body.
    let head = "POST /api HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 16000000\r\n\r\n";
    let (silent, uploads) = (server.send("POST /api HT"), [(); 4].map(|()| server.send(head)));
    for mut upload in &uploads {
        let mut reply = [0; 25];
        upload.read_exact(&mut reply).unwrap();
        assert!(reply.starts_with(b"HTTP/1.1 100"));
    }
    // A fifth gets no turn until one of those has been sent away.
    let fifth = server.send(head);
    assert!(server.ask("Host: localhost").starts_with("HTTP/1.1 200"));
    fifth.peek(&mut [0]).unwrap();
    uploads.iter().for_each(|upload| upload.set_read_timeout(Some(Duration::from_millis(500))).unwrap());
    assert!(uploads.iter().any(|upload| upload.peek(&mut [0]).is_ok()));
    for upload in uploads.into_iter().chain([fifth]) {
        upload.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        assert!(rest(upload).contains("did not arrive within 5 s"));
    }
    assert_eq!(rest(silent), "");
}
