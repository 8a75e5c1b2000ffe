//! Hands our stdin and stdout to a grandchild, through a program that knows nothing of them.
//!
//! They wait as a message in a socket that is inherited. The program between holds only the socket,
//! so the pipes close when the grandchild closes them.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, FromRawFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::io::{FdFlags, fcntl_setfd};

use super::wire;

/// Returns the ticket with which a descendant may claim them, once.
pub fn hand_down_stdio() -> io::Result<String> {
    let (ours, theirs) = UnixStream::pair()?;
    wire::send(&ours, &(), &[io::stdin().as_fd(), io::stdout().as_fd()])?;
    fcntl_setfd(&theirs, FdFlags::empty())?;
    Ok(theirs.into_raw_fd().to_string())
}

pub fn claim_stdio(ticket: &str) -> io::Result<[File; 2]> {
    let number = ticket.parse::<u16>().map_err(io::Error::other)?;
    // SAFETY: we inherited the file with this number, and nothing else in this process owns it.
    let socket = unsafe { UnixStream::from_raw_fd(number.into()) };
    let files = wire::receive::<()>(&socket).ok().and_then(|((), files)| files.try_into().ok());
    let files: [_; 2] = files.ok_or_else(|| io::Error::other("it may be started only once"))?;
    Ok(files.map(File::from))
}

/// Becomes another program. It returns only if that cannot be started.
pub fn exec(command: &mut Command) -> io::Error {
    command.exec()
}
