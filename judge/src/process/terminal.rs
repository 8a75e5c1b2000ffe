//! Takes over the terminal: single keys in, and whole screens out.

use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::time::Duration;
use std::{env, panic};

use crossterm::event::{self, Event, KeyEventKind, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::interrupt;

pub use crossterm::event::KeyCode as Key;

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
    /// Ctrl-Z.
    Suspend,
    /// It may no longer show what was painted, as after a resize.
    Disturbed,
}

/// Waits this long for the user. Ctrl-C does what its signal would.
pub fn next_input(patience: Duration) -> io::Result<Option<Input>> {
    if !event::poll(patience)? {
        return Ok(None);
    }
    let key = match event::read()? {
        Event::Key(key) if key.kind != KeyEventKind::Release => key,
        Event::Resize(..) => return Ok(Some(Input::Disturbed)),
        _ => return Ok(None),
    };
    Ok(match (key.modifiers - KeyModifiers::SHIFT, key.code) {
        (KeyModifiers::NONE, key) => Some(Input::Key(key)),
        (KeyModifiers::CONTROL, Key::Char('c')) => {
            interrupt::press();
            None
        }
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
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        static ONCE: Once = Once::new();
        ONCE.call_once(guard_other_ways_out);
        terminal::enable_raw_mode()?;
        let screen = Self(());
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(screen)
    }

    /// Writes over what is there, in one piece, so that nothing flickers.
    pub fn paint(&self, lines: &[String]) -> io::Result<()> {
        let mut frame = Vec::new();
        for (row, line) in (0..).zip(lines) {
            queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(&frame)?;
        stdout.flush()
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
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
