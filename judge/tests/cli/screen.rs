//! The screen of `judge watch`, in a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::ptr::null_mut;
use std::sync::{Arc, Mutex};
use std::{mem, thread};

use crate::fixture::{ECHO, Project, printing, signal, wait_until};

const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";

struct Terminal {
    judge: Child,
    keyboard: File,
    /// The side that `judge` has.
    device: File,
    written: Arc<Mutex<Vec<u8>>>,
}

impl Terminal {
    fn watch(project: &Project) -> Self {
        let (mut ours, mut theirs) = (0, 0);
        // SAFETY: the pointers are valid or null, and each descriptor gets one owner.
        let (keyboard, device) = unsafe {
            assert_eq!(
                libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut()),
                0
            );
            // A copy is closed on `exec`, so the programs of other tests do not keep it open.
            [ours, theirs].map(|file| File::from_raw_fd(file).try_clone().unwrap()).into()
        };
        resize(&keyboard, 80, 24);
        let mut command = project.command(&["watch"]);
        let stream = || File::try_clone(&device).unwrap();
        command.stdin(stream()).stdout(stream()).stderr(stream());
        command.env("TERM", "xterm").env("NO_COLOR", "1");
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

    fn written(&self) -> String {
        String::from_utf8_lossy(&self.written.lock().unwrap()).into_owned()
    }

    /// The rows of the last frame. Each begins by clearing its line.
    fn rows(&self) -> Vec<String> {
        let written = self.written();
        let frame = written.rsplit("\x1b[1;1H").next().unwrap();
        frame
            .split("\x1b[2K")
            .skip(1)
            .map(|row| row.split('\x1b').next().unwrap().to_owned())
            .collect()
    }

    #[track_caller]
    fn shows(&self, texts: &[&str]) -> &Self {
        wait_until(&texts.join(" and "), || {
            let screen = self.rows().join("\n");
            texts.iter().all(|text| screen.contains(text))
        });
        self
    }

    fn press(&self, key: &str) -> &Self {
        (&self.keyboard).write_all(key.as_bytes()).unwrap();
        self
    }

    fn is_raw(&self) -> bool {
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

fn resize(terminal: &File, columns: u16, rows: u16) {
    let size = libc::winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: this request takes that struct.
    assert_eq!(unsafe { libc::ioctl(terminal.as_raw_fd(), libc::TIOCSWINSZ, &size) }, 0);
}

fn solved() -> Project {
    let project = Project::package();
    project.write("src/bin/p.rs", ECHO).case("p/1", "1\n", "1\n");
    project
}

#[test]
fn it_follows_a_contest_from_nothing_and_an_edit_clears_a_pass() {
    let project = Project::package();
    let terminal = Terminal::watch(&project);
    terminal.shows(&["no problems yet", "q quit"]);
    project.judge(&["new", "abc1_a", "abc1_b"]).exits(0);
    project.case("abc1_a/1", "41 42\n", "1\n").case("abc1_b/1", "", "2\n");
    terminal.shows(&["[A·]  B·", "still the starter", "| 41 42"]);

    project.write("src/bin/abc1_a.rs", printing("1"));
    terminal.shows(&["[A✓]  B·", "1 of 1 case passed"]);
    terminal.press(RIGHT).shows(&["A✓  [B·]", "still the starter"]);
    project.write("src/bin/abc1_b.rs", printing("3"));
    terminal.shows(&["A✓  [B✗]", "- 1   2   expected"]);
    terminal.press("v").shows(&["rerun"]);
    project.write("testdata/abc1_a/1.out", "5\n");
    terminal.shows(&["A·  [B✗]"]);
    terminal.press(LEFT).shows(&["[A✗]  B✗"]);

    resize(&terminal.keyboard, 100, 40);
    wait_until("it fills the new size", || terminal.rows().len() == 40);
}

#[test]
fn r_runs_again_and_d_turns_debug_on_and_off() {
    let project = Project::package();
    let solution = "fn main() { print!(\"{}\", std::fs::read_to_string(\"outside\").unwrap()) }";
    project.write("src/bin/p.rs", solution).write("outside", "1").case("p/1", "", "1");
    let terminal = Terminal::watch(&project);
    terminal.shows(&["[p✓]"]);
    project.write("outside", "2");
    terminal.press("r").shows(&["[p✗]"]);
    terminal.press("d").shows(&["debug ON", "[p✗]"]);
    wait_until("it builds for debugging", || {
        project.path("target/judge/.build/cargo/judge-debug").exists()
    });
    terminal.press("d").shows(&["d debug  v"]);
}

#[test]
fn s_saves_what_stress_finds_and_a_save_cuts_a_search_short() {
    let project = solved();
    project.write("problems/p/input.spec", "1..=9").helper("reference", &printing("1"));
    let terminal = Terminal::watch(&project);
    terminal.shows(&["[p✓]"]).press("s").shows(&["Found on run", "[p✗]"]);

    let waits = "fn main() { std::fs::write(\"started\", \"\").unwrap(); std::thread::sleep(std::time::Duration::from_secs(25)); std::fs::write(\"waited\", \"\").unwrap(); }";
    project
        .helper("reference", waits)
        .settings("helper-time-limit = 600")
        .write("src/bin/p.rs", printing("1"));
    terminal.shows(&["[p✓]", "2 of 2 cases passed"]).press("s");
    wait_until("the search starts", || project.path("started").exists());
    project.write("src/bin/p.rs", printing("2"));
    terminal.shows(&["0 of 2 cases passed"]);
    assert!(!project.path("waited").exists());
}

#[test]
fn b_asks_before_a_submit_command_and_then_lends_it_the_terminal() {
    let project = solved();
    project.script("send", "echo sure; read answer; echo \"$answer\" >> sent");
    project.settings("judge = 'cses'").write("judges.toml", "cses.submit-command = ['./send']");
    let terminal = Terminal::watch(&project);
    terminal.shows(&["[p✓]"]).press("b").shows(&["Submit p? y/n"]).press("n").shows(&["q quit"]);
    terminal.press("b").shows(&["Submit p? y/n"]).press("y");
    wait_until("the command asks", || terminal.written().contains("sure"));
    terminal.press("quite\n").shows(&["p handed to ./send"]);
    assert_eq!(project.read("sent"), "quite\n");
}

#[test]
fn every_way_out_restores_the_terminal() {
    for (way, status) in
        [("q", 0), ("\x03", 130), ("TERM", 130), ("INT", 130), ("HUP", 130), ("QUIT", 130)]
    {
        let project = Project::package();
        let mut terminal = Terminal::watch(&project);
        terminal.shows(&["q quit"]);
        assert!(terminal.is_raw());
        if way.len() == 1 {
            terminal.press(way);
        } else {
            signal(&terminal.judge, way);
        }
        wait_until("it ends", || terminal.judge.try_wait().unwrap().is_some());
        assert_eq!(terminal.judge.wait().unwrap().code(), Some(status), "{way}");
        wait_until("the first screen is back", || {
            terminal.written().ends_with("\x1b[?25h\x1b[?7h\x1b[?1049l")
        });
        assert!(!terminal.is_raw(), "{way}");
    }
}
