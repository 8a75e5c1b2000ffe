//! Just enough HTTP to take one JSON POST from a browser extension.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use judge_core::util::units;

use crate::import::formats::companion::{MOST_BYTES, Message};

const MOST_HEAD: u64 = 64 << 10;
/// For a whole request, so that a trickle of bytes cannot hold a connection.
const PATIENCE: Duration = Duration::from_secs(10);
const EXTENSIONS: [&str; 2] = ["chrome-extension://", "moz-extension://"];

/// Why a request was turned away, and the HTTP status that said so.
pub struct BadRequest {
    status: &'static str,
    pub cause: String,
}

fn refuse<T>(status: &'static str, cause: impl Into<String>) -> Result<T, BadRequest> {
    Err(BadRequest { status, cause: cause.into() })
}

impl From<io::Error> for BadRequest {
    fn from(error: io::Error) -> Self {
        Self { status: "408 Request Timeout", cause: format!("it stalled or broke off ({error})") }
    }
}

/// Reads a request, answers it, and only then passes on what came of it.
pub fn serve(stream: &TcpStream, deliver: impl FnOnce(Result<Message, BadRequest>)) {
    let mut reader = BufReader::new(Timed { stream, deadline: Instant::now() + PATIENCE });
    // Browsers open spare connections, and never use them.
    if !reader.fill_buf().is_ok_and(|start| !start.is_empty()) {
        return;
    }
    let request = read(&mut reader, stream);
    let (status, body) = match &request {
        Ok(_) => ("200 OK", String::new()),
        Err(refusal) => (refusal.status, format!("{}\n", refusal.cause)),
    };
    let headers = format!("Content-Type: text/plain\r\nContent-Length: {}", body.len());
    // A client that has stopped waiting has still sent its problem.
    let _ =
        send(stream, &format!("HTTP/1.1 {status}\r\n{headers}\r\nConnection: close\r\n\r\n{body}"));
    let _ = stream.shutdown(Shutdown::Write);
    deliver(request);
    // Closing with bytes unread resets the connection, and the answer could be lost.
    let _ = io::copy(&mut reader, &mut io::sink());
}

fn read(reader: &mut impl BufRead, stream: &TcpStream) -> Result<Message, BadRequest> {
    let mut head = Vec::new();
    loop {
        if reader.take(MOST_HEAD - head.len() as u64).read_until(b'\n', &mut head)? == 0 {
            return refuse("400 Bad Request", "its headers are cut short or too long");
        }
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&head) {
            Ok(status) if status.is_partial() => {}
            Ok(_) => return read_body(&request, reader, stream),
            Err(error) => return refuse("400 Bad Request", format!("it is not HTTP ({error})")),
        }
    }
}

fn read_body(
    request: &httparse::Request,
    reader: &mut impl Read,
    stream: &TcpStream,
) -> Result<Message, BadRequest> {
    let length = check_headers(request)?;
    if header(request, "expect").is_some() {
        send(stream, "HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = Vec::new();
    if reader.take(length).read_to_end(&mut body)? as u64 != length {
        return refuse("400 Bad Request", "its body is cut short");
    }
    let cause = |error| format!("it is no Competitive Companion problem: {error:#}");
    Message::parse(&body).or_else(|error| refuse("400 Bad Request", cause(error)))
}

/// The length of the body, if it is worth reading.
fn check_headers(request: &httparse::Request) -> Result<u64, BadRequest> {
    let is_extension = |origin: String| EXTENSIONS.iter().any(|start| origin.starts_with(start));
    let is_json = |kind: String| kind.split(';').next().map(str::trim) == Some("application/json");
    // Any page that the user visits can make the browser post here, but not without saying so.
    if !header(request, "origin").is_none_or(is_extension) {
        return refuse("403 Forbidden", "it comes from a web page, not from an extension");
    }
    if request.method != Some("POST") {
        return refuse("405 Method Not Allowed", "it is not a POST");
    }
    if !header(request, "content-type").is_some_and(is_json) {
        return refuse("415 Unsupported Media Type", "its Content-Type is not application/json");
    }
    match header(request, "content-length").and_then(|length| length.parse().ok()) {
        None => refuse("411 Length Required", "it has no Content-Length"),
        Some(length @ ..=MOST_BYTES) => Ok(length),
        Some(_) => {
            refuse("413 Content Too Large", format!("it is over {}", units::size(MOST_BYTES)))
        }
    }
}

/// A header's value, in lower case.
fn header(request: &httparse::Request, name: &str) -> Option<String> {
    let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(header.value).trim().to_lowercase())
}

fn send(mut stream: &TcpStream, text: &str) -> io::Result<()> {
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.write_all(text.as_bytes())
}

/// A connection that must deliver all its bytes by a deadline.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left.ok_or(io::ErrorKind::TimedOut)?))?;
        self.stream.read(buffer)
    }
}
