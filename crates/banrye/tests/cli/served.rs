//! `banrye serve` on a free loopback port, and plain HTTP to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub(crate) struct Served {
    pub(crate) child: Child,
    pub(crate) address: String,
    pub(crate) port: u16,
}

impl Served {
    /// `command` is `banrye serve`, with its folder.
    pub(crate) fn start(command: &mut Command, port: u16) -> Self {
        command.args(["--no-open", "--port", &port.to_string()]).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut child, mut address) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let port =
            address.strip_prefix("http://127.0.0.1:").unwrap().split('/').next().unwrap().parse().unwrap();
        Self { child, address: address.trim().to_owned(), port }
    }

    /// The head of the request that the page itself would make, without the blank line after it.
    pub(crate) fn head(&self, method: &str, path: &str, length: usize) -> String {
        let (port, secret) = (self.port, self.address.split('/').nth(3).unwrap());
        format!(
            "{method} /{secret}/{path} HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n\
             Content-Type: application/json\r\nContent-Length: {length}\r\n"
        )
    }

    pub(crate) fn open(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// The status, and the whole answer with its headers.
    pub(crate) fn send(&self, request: &str) -> (u16, String) {
        let mut answer = Vec::new();
        // A refusal may close the connection with some of the request unread.
        _ = self.open(request).read_to_end(&mut answer);
        let answer = String::from_utf8_lossy(&answer).into_owned();
        (answer.split(' ').nth(1).map_or(0, |status| status.parse().unwrap()), answer)
    }

    pub(crate) fn request(&self, path: &str, body: &Value) -> String {
        format!("{}\r\n{body}", self.head("POST", path, body.to_string().len()))
    }

    pub(crate) fn post(&self, path: &str, body: &Value) -> (u16, String) {
        self.send(&self.request(path, body))
    }

    pub(crate) fn get(&self, path: &str) -> (u16, String) {
        self.send(&(self.head("GET", path, 0) + "\r\n"))
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
