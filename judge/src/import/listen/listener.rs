//! Takes requests on the loopback addresses, each on a thread so that none holds up another.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use judge_core::process::interrupt;

use super::http::{self, BadRequest};
use crate::import::formats::companion::Message;

/// The extension posts every problem to all of these, so any one that is free will do.
const PORTS: [u16; 7] = [27121, 10045, 10043, 10042, 6174, 4244, 1327];
const PAUSE: Duration = Duration::from_millis(50);

/// The open sockets, and the requests that have come in on them.
pub struct Listener {
    pub addresses: Vec<SocketAddr>,
    requests: Receiver<Result<Message, BadRequest>>,
}

impl Listener {
    /// Listens on this port, or else on the first of the extension's that is free.
    pub fn start(port: Option<u16>) -> Result<Self> {
        let (sender, requests) = mpsc::channel();
        let mut addresses = Vec::new();
        for socket in bind_first_free(port)? {
            addresses.push(socket.local_addr()?);
            let sender = sender.clone();
            thread::spawn(move || accept(&socket, &sender));
        }
        Ok(Self { addresses, requests })
    }

    /// A request, which has had its answer, if one comes within a moment. Fails on Ctrl-C.
    pub(super) fn next(&self) -> Result<Option<Result<Message, BadRequest>>> {
        interrupt::check()?;
        Ok(self.requests.recv_timeout(PAUSE).ok())
    }
}

fn bind_first_free(port: Option<u16>) -> Result<Vec<TcpListener>> {
    // With 0, the system may pick a port that is free for IPv4 only, so it gets several tries.
    for port in port.map_or(PORTS, |port| [port; PORTS.len()]) {
        match bind(port) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            bound => return bound.with_context(|| format!("cannot listen on port {port}")),
        }
    }
    let taken = port.map_or("each of the extension's ports".into(), |port| format!("port {port}"));
    bail!("{taken} is in use; stop the program that listens there, or choose another --port")
}

/// A browser may take `localhost` for either address, but a machine need not have IPv6.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, ipv4.local_addr()?.port())) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        Ok(ipv6) => Ok(vec![ipv4, ipv6]),
        Err(_) => Ok(vec![ipv4]),
    }
}

fn accept(socket: &TcpListener, sender: &Sender<Result<Message, BadRequest>>) {
    for stream in socket.incoming() {
        let sender = sender.clone();
        let started = stream.and_then(|stream| {
            let serve = move || http::serve(&stream, |request| drop(sender.send(request)));
            thread::Builder::new().spawn(serve)
        });
        // Out of files or threads: stalled connections will soon time out, and free some.
        if started.is_err() {
            thread::sleep(PAUSE);
        }
    }
}
