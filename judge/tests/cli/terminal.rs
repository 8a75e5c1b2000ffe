//! A real pseudo-terminal, with `judge` running in it.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::null_mut;
use std::sync::{Arc, Mutex};
use std::{mem, thread};

use anstream::adapter::strip_str;

use crate::fixture::{Project, wait_until};

pub struct Terminal {
    pub judge: Child,
    keyboard: File,
    /// The side that `judge` has.
    device: File,
    written: Arc<Mutex<Vec<u8>>>,
}

impl Terminal {
    pub fn watch(project: &Project) -> Self {
        Self::run(project.command(&["watch"]))
    }

    pub fn run(mut command: Command) -> Self {
        let (keyboard, device) = open_pair();
        resize(&keyboard, 80, 24);
        let stream = || File::try_clone(&device).unwrap();
        command.stdin(stream()).stdout(stream()).stderr(stream());
        command.env("TERM", "xterm");
        // SAFETY: both calls are safe after a fork. They make this its controlling terminal.
        unsafe {
            command.pre_exec(|| {
                libc::setsid();
                libc::ioctl(0, libc::TIOCSCTTY as _, 0);
                Ok(())
            })
        };
        let written = Arc::<Mutex<Vec<u8>>>::default();
        let (mut source, sink) = (File::try_clone(&keyboard).unwrap(), Arc::clone(&written));
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = source.read(&mut buffer) {
                sink.lock().unwrap().extend(&buffer[..length]);
            }
        });
        Self { judge: command.spawn().unwrap(), keyboard, device, written }
    }

    pub fn written(&self) -> String {
        String::from_utf8_lossy(&self.written.lock().unwrap()).into_owned()
    }

    /// The rows of the last frame, with their colours. Each begins by clearing its line.
    pub fn coloured_rows(&self) -> Vec<String> {
        let written = self.written();
        let frame = written.rsplit("\x1b[1;1H").next().unwrap();
        let without_move = |row: &str| row[..row.rfind("\x1b[0m").unwrap_or(0)].to_owned();
        frame.split("\x1b[2K").skip(1).map(without_move).collect()
    }

    pub fn rows(&self) -> Vec<String> {
        self.coloured_rows().iter().map(|row| strip_str(row).to_string()).collect()
    }

    pub fn resize(&self, columns: u16, rows: u16) {
        resize(&self.keyboard, columns, rows);
    }

    #[track_caller]
    pub fn shows(&self, texts: &[&str]) -> &Self {
        wait_until(&texts.join(" and "), || {
            let screen = self.rows().join("\n");
            texts.iter().all(|text| screen.contains(text))
        });
        self
    }

    pub fn press(&self, key: &str) -> &Self {
        (&self.keyboard).write_all(key.as_bytes()).unwrap();
        self
    }

    pub fn is_raw(&self) -> bool {
        // SAFETY: the struct is plain data, which the call fills.
        unsafe {
            let mut modes: libc::termios = mem::zeroed();
            assert_eq!(libc::tcgetattr(self.device.as_raw_fd(), &mut modes), 0);
            modes.c_lflag & libc::ICANON == 0
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("{}", self.rows().join("\n"));
        }
        let _ = self.judge.kill();
        let _ = self.judge.wait();
    }
}

/// The side that a person has, and the side that a program has.
pub fn open_pair() -> (File, File) {
    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: the pointers are valid or null, and each descriptor gets one owner.
    unsafe {
        assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut()), 0);
        // A copy is closed on `exec`, so the programs of other tests do not keep it open.
        [ours, theirs].map(|file| File::from_raw_fd(file).try_clone().unwrap()).into()
    }
}

fn resize(terminal: &File, columns: u16, rows: u16) {
    let size = libc::winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: this request takes that struct.
    assert_eq!(unsafe { libc::ioctl(terminal.as_raw_fd(), libc::TIOCSWINSZ, &size) }, 0);
}
