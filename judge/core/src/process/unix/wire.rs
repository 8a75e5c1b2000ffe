//! Messages between the harness and a launcher: a length, then JSON, with open files attached.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::process::limits::{Status, Usage};

const FILES_SPACE: usize = rustix::cmsg_space!(ScmRights(3));

/// What the harness asks of a launcher.
#[derive(Serialize, Deserialize)]
pub enum Order<Launch> {
    /// Comes with stdin, stdout and stderr.
    Run(Launch),
    Kill,
}

/// How the program ended, or why it could not start.
pub type Report = Result<(Status, Usage), String>;

/// Sends one message, with copies of these open files.
pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    files: &[BorrowedFd],
) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    let bytes = [&(body.len() as u32).to_ne_bytes(), &body[..]].concat();
    let mut space = [MaybeUninit::uninit(); FILES_SPACE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !files.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(files));
    }
    let data = [IoSlice::new(&bytes)];
    let sent = retry_on_intr(|| sendmsg(socket, &data, &mut control, SendFlags::empty()))?;
    socket.write_all(&bytes[sent..])
}

/// Waits for one message, and the open files that came with it.
pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; 4];
    let mut space = [MaybeUninit::uninit(); FILES_SPACE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let mut data = [IoSliceMut::new(&mut length)];
    let received = retry_on_intr(|| recvmsg(socket, &mut data, &mut control, RecvFlags::empty()))?;
    socket.read_exact(&mut length[received.bytes..])?;
    let mut body = vec![0; u32::from_ne_bytes(length) as usize];
    socket.read_exact(&mut body)?;

    let mut files = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(attached) = message {
            files.extend(attached);
        }
    }
    // The program must get each file once only, as its stdin, stdout or stderr.
    files.iter().try_for_each(|file| fcntl_setfd(file, FdFlags::CLOEXEC))?;
    Ok((serde_json::from_slice(&body)?, files))
}
