//! What each key does. Some change only what is shown, and the others ask for work.

use super::form::Typed;
use super::{Page, Screen};
use crate::watch::event::{Errand, Request};
use crate::watch::terminal::{Key, Size};

impl Screen {
    pub fn press(&mut self, key: Key, size: Size) -> Option<Request> {
        if let Some(form) = self.form.take() {
            match form.press(key) {
                Typed::Open(form) => self.form = Some(form),
                Typed::Closed(request) => return request,
            }
            return None;
        }
        // Any key but `y` is a no.
        if let Some(question) = self.question.take() {
            return (key == Key::Char('y')).then_some(Request::Errand(question.errand));
        }
        let screenful = self.room(size) as isize;
        match key {
            Key::Char('r') => return Some(Request::Judge),
            Key::Char('d') => return Some(Request::ToggleDebug),
            Key::Char('s') => return Some(Request::Errand(Errand::Stress)),
            Key::Char('b') => return Some(Request::Errand(Errand::Submit { is_confirmed: false })),
            Key::Char('p') => return Some(Request::Errand(Errand::Paste { is_confirmed: false })),
            Key::Char('i') => return Some(Request::Errand(Errand::OpenForm)),
            Key::Char('q') => return Some(Request::Quit),
            Key::Left => return Some(Request::Step(-1)),
            Key::Right => return Some(Request::Step(1)),
            Key::Char('v') if self.page == Page::Verdicts => self.turn_to(Page::Report),
            Key::Char('v') | Key::Esc => self.turn_to(Page::Verdicts),
            Key::Up => self.scroll_by(-1, size),
            Key::Down => self.scroll_by(1, size),
            Key::PageUp => self.scroll_by(-screenful, size),
            Key::PageDown | Key::Char(' ') => self.scroll_by(screenful, size),
            _ => {}
        }
        None
    }

    fn scroll_by(&mut self, rows: isize, size: Size) {
        let last = self.overflow(size);
        self.scroll = self.scroll.min(last).saturating_add_signed(rows).min(last);
    }
}
