//! Keeps the terminal showing a [`Screen`], and reads its keys on a thread.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anstyle::Reset;

use super::{Page, Screen};
use crate::process::interrupt;
use crate::process::terminal::{self, FullScreen, Input};
use crate::report::console::{Console, Pane};
use crate::report::style::plain;
use crate::workflow::watch::Inbox;

/// How soon a change that is in no hurry is painted.
const FRAME: Duration = Duration::from_millis(50);
/// How long the notices stay after the last one.
const NOTICE_TIME: Duration = Duration::from_secs(60);

/// A handle on the screen, for any thread.
#[derive(Clone)]
pub struct Display(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    /// Held while keys are read, or while another program is to get them.
    keyboard: Mutex<()>,
    is_keyboard_wanted: AtomicBool,
}

struct State {
    screen: Screen,
    /// `None` while the terminal is as the shell left it.
    terminal: Option<FullScreen>,
    is_painted: bool,
    last_notice: Instant,
}

impl Display {
    /// Takes over the terminal until [`Self::close`]. What the keys ask for goes to `inbox`.
    pub fn open(inbox: Inbox) -> io::Result<Self> {
        let terminal = Some(FullScreen::enter()?);
        let state = State {
            screen: Screen::default(),
            terminal,
            is_painted: false,
            last_notice: Instant::now(),
        };
        let (keyboard, is_keyboard_wanted) = Default::default();
        let display =
            Self(Arc::new(Shared { state: Mutex::new(state), keyboard, is_keyboard_wanted }));
        let reader = display.clone();
        thread::spawn(move || {
            while !interrupt::is_pressed() && reader.read_key(&inbox).is_ok() {}
            // If the terminal is gone, nobody could stop us any more.
            interrupt::press();
            reader.close();
        });
        Ok(display)
    }

    pub fn close(&self) {
        self.0.state.lock().unwrap().terminal = None;
    }

    /// Changes the screen, and paints it.
    pub fn change<T>(&self, change: impl FnOnce(&mut Screen) -> T) -> T {
        let mut state = self.0.state.lock().unwrap();
        let result = change(&mut state.screen);
        state.paint();
        result
    }

    /// The same for changes that may come by the thousand, and are painted with the next frame.
    pub fn change_soon(&self, change: impl FnOnce(&mut Screen)) {
        let mut state = self.0.state.lock().unwrap();
        change(&mut state.screen);
        state.is_painted = false;
    }

    pub fn notify(&self, notice: String) {
        self.0.state.lock().unwrap().last_notice = Instant::now();
        self.change(|screen| screen.notices.push(notice));
    }

    /// A console whose text goes to a page.
    pub fn console(&self, page: Page) -> Console {
        Console::in_pane(PagePane { display: self.clone(), page })
    }

    /// Gives the terminal back for as long as some work needs it.
    pub fn lend<T>(&self, work: impl FnOnce() -> T) -> io::Result<T> {
        self.0.is_keyboard_wanted.store(true, Relaxed);
        let _keyboard = self.0.keyboard.lock().unwrap();
        self.0.is_keyboard_wanted.store(false, Relaxed);
        self.close();
        let result = work();
        let mut state = self.0.state.lock().unwrap();
        state.terminal = Some(FullScreen::enter()?);
        state.paint();
        Ok(result)
    }

    /// Waits a frame for a key, and acts on it.
    fn read_key(&self, inbox: &Inbox) -> io::Result<()> {
        // A mutex need not be fair.
        while self.0.is_keyboard_wanted.load(Relaxed) {
            thread::sleep(FRAME);
        }
        let input = {
            let _keyboard = self.0.keyboard.lock().unwrap();
            terminal::next_input(FRAME)?
        };
        match input {
            Some(Input::Key(key)) => {
                if let Some(request) = self.change(|screen| screen.press(key, terminal::size())) {
                    inbox.request(request);
                }
            }
            Some(Input::Suspend) => self.lend(terminal::suspend)?,
            Some(Input::Disturbed) => self.change(|_| ()),
            None => self.0.state.lock().unwrap().catch_up(),
        }
        Ok(())
    }
}

impl State {
    fn catch_up(&mut self) {
        if !self.screen.notices.is_empty() && self.last_notice.elapsed() > NOTICE_TIME {
            self.screen.notices.clear();
            self.is_painted = false;
        }
        if !self.is_painted {
            self.paint();
        }
    }

    fn paint(&mut self) {
        let Some(terminal) = &self.terminal else { return };
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let finish = |row: &String| if has_colour { format!("{row}{Reset}") } else { plain(row) };
        let rows: Vec<String> = self.screen.draw(terminal::size()).iter().map(finish).collect();
        // A terminal that is gone is noticed by the thread that reads it.
        let _ = terminal.paint(&rows);
        self.is_painted = true;
    }
}

struct PagePane {
    display: Display,
    page: Page,
}

impl Pane for PagePane {
    fn append(&self, text: &str) {
        self.display.change_soon(|screen| match self.page {
            Page::Printed => screen.printed += text,
            Page::Verdicts | Page::Report => screen.report += text,
        });
    }

    fn status(&self, message: Option<String>) {
        self.display.change_soon(|screen| screen.status = message);
    }
}
