//! Just enough HTTP to take a post from the browser extension, and from nothing else.
//!
//! Any web page can make the browser post to a local port. But the browser then names the page in `Origin`,
//! and lets it claim JSON only after a preflight that we never grant. A page whose own host name has been
//! pointed at this machine gives that name away in `Host`.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use banrye_text::{Phrase, phrase};

const MAX_HEAD_BYTES: usize = 16 << 10;
const MAX_BODY_BYTES: usize = 16 << 20;
/// For a whole request, so that a trickle of bytes cannot hold a connection.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);

const EXTENSION_ORIGINS: [&str; 3] = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

pub(super) struct Refusal {
    pub(super) status: &'static str,
    pub(super) reason: Phrase,
}

pub(super) const BAD_REQUEST: &str = "400 Bad Request";

fn refusal(status: &'static str, reason: Phrase) -> Refusal {
    Refusal { status, reason }
}

pub(super) struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Connection {
    pub(super) fn new(stream: TcpStream) -> Self {
        Self { stream, deadline: Instant::now() + REQUEST_TIMEOUT }
    }

    /// The body of the post; `None` if the client left without a word, as a browser's spare connection does.
    pub(super) fn receive(&mut self) -> Result<Option<Vec<u8>>, Refusal> {
        let mut bytes = Vec::new();
        let (start, length) = loop {
            match self.read_more(&mut bytes) {
                Err(_) if bytes.is_empty() => return Ok(None),
                outcome => outcome?,
            }
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&bytes) {
                Ok(httparse::Status::Complete(start)) => break (start, admit(&request)?),
                Ok(httparse::Status::Partial) if bytes.len() <= MAX_HEAD_BYTES => {}
                _ => {
                    return Err(refusal(
                        BAD_REQUEST,
                        phrase!(
                            "it is not HTTP, or its headers are too long",
                            "HTTP가 아니거나 헤더가 너무 깁니다"
                        ),
                    ));
                }
            }
        };
        while bytes.len() < start + length {
            self.read_more(&mut bytes)?;
        }
        Ok(Some(bytes[start..start + length].to_vec()))
    }

    fn read_more(&mut self, bytes: &mut Vec<u8>) -> Result<(), Refusal> {
        let mut chunk = [0; 8192];
        // A timeout of zero is an error, which is what a deadline that has passed should give.
        let left = self.deadline.saturating_duration_since(Instant::now());
        match self.stream.set_read_timeout(Some(left)).and_then(|()| self.stream.read(&mut chunk)) {
            Ok(0) => Err(refusal(BAD_REQUEST, phrase!("it was cut short", "중간에 끊겼습니다"))),
            Ok(count) => {
                bytes.extend(&chunk[..count]);
                Ok(())
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(()),
            Err(_) => Err(refusal(
                "408 Request Timeout",
                phrase!("it did not arrive in time", "제시간에 도착하지 않았습니다"),
            )),
        }
    }

    /// Answers and hangs up. The extension does not wait long for the answer, so failing to send it is fine.
    pub(super) fn answer(mut self, status: &str) {
        let _ = write!(self.stream, "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        let _ = self.stream.shutdown(Shutdown::Write);
        // Closing with bytes unread would reset the connection before the client has seen the answer.
        self.deadline = Instant::now() + Duration::from_millis(200);
        while self.read_more(&mut Vec::new()).is_ok() {}
    }
}

/// The length of the body, if the request is the extension's.
fn admit(request: &httparse::Request) -> Result<usize, Refusal> {
    let all = |name: &'static str| {
        let named = request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
    };
    let only = |name| {
        Some(all(name).collect::<Vec<_>>())
            .filter(|values| values.len() == 1)
            .and_then(|mut values| values.pop())
    };
    let from_a_page =
        all("origin").any(|origin| !EXTENSION_ORIGINS.iter().any(|scheme| origin.starts_with(scheme)));
    if from_a_page || !only("host").is_some_and(|host| is_this_machine(&host)) {
        return Err(refusal(
            "403 Forbidden",
            phrase!(
                "it came from a web page, not from the extension",
                "확장 프로그램이 아니라 웹 페이지에서 왔습니다"
            ),
        ));
    }
    if request.method != Some("POST") || request.path != Some("/") {
        return Err(refusal(
            "405 Method Not Allowed",
            phrase!("it is not a POST to /", "/로 보낸 POST 요청이 아닙니다"),
        ));
    }
    if only("content-type")
        .is_none_or(|kind| kind.split(';').next().map(str::trim) != Some("application/json"))
    {
        return Err(refusal(
            "415 Unsupported Media Type",
            phrase!("its type is not application/json", "형식이 application/json이 아닙니다"),
        ));
    }
    let megabytes = MAX_BODY_BYTES >> 20;
    match only("content-length")
        .and_then(|length| length.parse::<u128>().ok())
        .filter(|_| all("transfer-encoding").count() == 0)
    {
        Some(length) if length <= MAX_BODY_BYTES as u128 => Ok(length as usize),
        Some(_) => Err(refusal(
            "413 Content Too Large",
            phrase!("it is larger than {megabytes} MB", "{megabytes} MB보다 큽니다"),
        )),
        None => Err(refusal(
            "411 Length Required",
            phrase!("it does not state its length", "길이가 적혀 있지 않습니다"),
        )),
    }
}

fn is_this_machine(host: &str) -> bool {
    let is_port = |port: &str| port.strip_prefix(':').is_some_and(|port| port.parse::<u16>().is_ok());
    ["localhost", "127.0.0.1", "[::1]"]
        .iter()
        .filter_map(|name| host.strip_prefix(name))
        .any(|port| port.is_empty() || is_port(port))
}
