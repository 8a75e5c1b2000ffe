//! Takes over the terminal: single keys in, and whole screens out.

use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{env, panic};

use anstream::{AutoStream, ColorChoice};
use anstyle::Reset;
use crossterm::event::{self, Event, KeyEventKind, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use judge_core::process::{Cancel, interrupt};
use judge_core::view::style::plain;

pub use crossterm::event::KeyCode as Key;

/// How soon the thread that reads the keys lets go of them.
const MOMENT: Duration = Duration::from_millis(50);

/// In characters.
#[derive(Clone, Copy, PartialEq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// Whether a person can both see us and type to us.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// A terminal that does not tell is taken to have the usual size.
pub fn size() -> Size {
    match terminal::size() {
        Ok((width @ 1.., height @ 1..)) => Size { width: width.into(), height: height.into() },
        _ => Size { width: 80, height: 24 },
    }
}

/// What came from the terminal.
pub enum Input {
    Key(Key),
    /// Text that was pasted, which must not be taken for keys.
    Pasted(String),
    /// Ctrl-Z.
    Suspend,
    /// It may no longer show what was painted, as after a resize.
    Disturbed,
}

/// Waits a moment for the user. Ctrl-C does what its signal would.
fn next_input() -> io::Result<Option<Input>> {
    if !event::poll(MOMENT)? {
        return Ok(None);
    }
    let key = match event::read()? {
        Event::Key(key) if key.kind != KeyEventKind::Release => key,
        Event::Paste(text) => return Ok(Some(Input::Pasted(text))),
        Event::Resize(..) => return Ok(Some(Input::Disturbed)),
        _ => return Ok(None),
    };
    Ok(match (key.modifiers - KeyModifiers::SHIFT, key.code) {
        (KeyModifiers::NONE, key) => Some(Input::Key(key)),
        (KeyModifiers::CONTROL, Key::Char('c')) => {
            interrupt::press();
            None
        }
        (KeyModifiers::CONTROL, Key::Char('d')) => Some(Input::Key(Key::End)),
        (KeyModifiers::CONTROL, Key::Char('j')) => Some(Input::Key(Key::Enter)),
        (KeyModifiers::CONTROL, Key::Char('z')) => Some(Input::Suspend),
        (KeyModifiers::CONTROL, Key::Char('l')) => Some(Input::Disturbed),
        _ => None,
    })
}

/// Stops us until the shell's `fg`.
pub fn suspend() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGTSTP);
}

/// The terminal's second screen, with raw keys. Dropping it puts the terminal back as it was.
pub struct FullScreen {
    painted: Vec<String>,
    stop_reading: Cancel,
    reader: JoinHandle<()>,
}

impl FullScreen {
    /// The keys are read on a thread, which passes them to `report`.
    pub fn enter(report: impl Fn(Input) + Send + 'static) -> io::Result<Self> {
        static ONCE: Once = Once::new();
        ONCE.call_once(guard_other_ways_out);
        terminal::enable_raw_mode()?;
        let stop_reading = Cancel::default();
        let reading = stop_reading.clone();
        let reader = thread::spawn(move || {
            while reading.check().is_ok() {
                match next_input() {
                    Ok(input) => input.into_iter().for_each(&report),
                    // Nobody could stop us any more.
                    Err(_) => interrupt::press(),
                }
            }
        });
        let screen = Self { painted: Vec::new(), stop_reading, reader };
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        // Windows cannot tell a paste from typing.
        #[cfg(unix)]
        execute!(io::stdout(), event::EnableBracketedPaste)?;
        Ok(screen)
    }

    /// Writes over what is there, in one piece, so that nothing flickers.
    pub fn paint(&mut self, rows: Vec<String>) -> io::Result<()> {
        if rows == self.painted {
            return Ok(());
        }
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let mut frame = Vec::new();
        for (number, row) in (0..).zip(&rows) {
            let row = if has_colour { format!("{row}{Reset}") } else { plain(row) };
            queue!(frame, cursor::MoveTo(0, number), Clear(ClearType::CurrentLine), Print(row))?;
        }
        self.painted = rows;
        let mut stdout = io::stdout().lock();
        stdout.write_all(&frame)?;
        stdout.flush()
    }

    /// Has the next frame painted, even if it is like the last.
    pub fn forget(&mut self) {
        self.painted.clear();
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        // The next keys are another program's. A read of a terminal that is gone never returns.
        self.stop_reading.cancel();
        while !self.reader.is_finished() && is_interactive() {
            thread::sleep(Duration::from_millis(1));
        }
        restore();
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        #[cfg(unix)]
        let _ = execute!(io::stdout(), event::DisableBracketedPaste);
        let _ = execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// A panic and these signals would end us with nothing dropped.
fn guard_other_ways_out() {
    #[cfg(unix)]
    interrupt::catch_also(&[signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT]);
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
}
