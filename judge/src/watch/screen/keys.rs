//! What each key does. Some change only what is shown, and the others ask for work.

use judge_core::view::style::{DIM, WARN, paint};

use super::case_form::CaseForm;
use super::form::{Form, Typed};
use super::{BOLD, Page, Screen};
use crate::watch::event::{Errand, Request};
use crate::watch::terminal::{Key, Size};

const NO_REMEDY: &str = "there is no remedy on the screen for y to apply";
const NO_FIND: &str =
    "x drops only a failing case that a search saved, and that you have not edited";

/// The page of `?`.
pub const HELP: &str = "\
p    read the statement that you have copied, with Ctrl-A and Ctrl-C
i    type the bounds, or edit the spec
b    submit
B    submit without tests
y    apply the remedy on the screen
s    search for a failing input, for 10 to 20 seconds
k    keep this solution as the brute force, to compare the next one with
a    add a case
x    drop the failing case, if a search saved it
v    show the whole report, with the stderr of each case
r    judge again
d    turn debug assertions on or off
←→   go to another problem
q    quit

·  not judged     ?  undecided      ✗  failed
✓  samples pass   ✓✓ limits pass    ↑  submitted";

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
        self.notices.clear();
        let screenful = self.room(size) as isize;
        match key {
            Key::Char('r') => return Some(Request::Judge),
            Key::Char('d') => return Some(Request::ToggleDebug),
            Key::Char('s') => return Some(Request::Errand(Errand::Stress)),
            Key::Char(key @ ('b' | 'B')) => {
                let submit = Errand::Submit { skips_tests: key == 'B', is_confirmed: false };
                return Some(Request::Errand(submit));
            }
            Key::Char('k') => {
                return Some(Request::Errand(Errand::KeepAsReference { is_confirmed: false }));
            }
            // They act on the failure among the verdicts, so that comes into view first.
            Key::Char('y' | 'x') if self.page != Page::Verdicts => self.turn_to(Page::Verdicts),
            Key::Char('y') => return self.offered(self.body.remedy.clone(), NO_REMEDY),
            Key::Char('x') => return self.offered(self.body.dropping.clone(), NO_FIND),
            Key::Char('a') if !self.present.is_empty() => {
                self.form = Some(Form::Case(CaseForm::new(&self.present)));
            }
            Key::Char('?') if self.page != Page::Keys => self.turn_to(Page::Keys),
            Key::Char('p') => return Some(Request::Errand(Errand::Paste { is_confirmed: false })),
            Key::Char('i') => return Some(Request::Errand(Errand::OpenForm)),
            Key::Char('q') => return Some(Request::Quit),
            Key::Left => return Some(Request::Step(-1)),
            Key::Right => return Some(Request::Step(1)),
            Key::Char('v') if self.page == Page::Verdicts => self.turn_to(Page::Report),
            Key::Char('v' | '?') | Key::Esc => self.turn_to(Page::Verdicts),
            Key::Up => self.scroll_by(-1, size),
            Key::Down => self.scroll_by(1, size),
            Key::PageUp => self.scroll_by(-screenful, size),
            Key::PageDown | Key::Char(' ') => self.scroll_by(screenful, size),
            _ => {}
        }
        None
    }

    fn offered(&mut self, errand: Option<Errand>, otherwise: &str) -> Option<Request> {
        if errand.is_none() {
            self.notify(otherwise.into());
        }
        errand.map(Request::Errand)
    }

    /// The last row: as many keys as fit, the most useful first.
    pub(super) fn key_line(&self, size: Size) -> String {
        if let Some(question) = &self.question {
            return paint(WARN.bold(), &question.text);
        }
        let mut keys = self.form.as_ref().map_or_else(|| self.useful_keys(size), Form::keys);
        let width = |(key, use_): &(&str, &str)| key.chars().count() + use_.len() + 3;
        // The last two always stay.
        while keys.len() > 2 && keys.iter().map(width).sum::<usize>() > size.width + 2 {
            keys.remove(keys.len() - 3);
        }
        let words =
            keys.iter().map(|(key, use_)| format!("{} {}", paint(BOLD, key), paint(DIM, use_)));
        Vec::from_iter(words).join("  ")
    }

    fn useful_keys(&self, size: Size) -> Vec<(&'static str, &'static str)> {
        let shows_verdicts = self.page == Page::Verdicts;
        let keys = [
            ("d", "debug ON", self.is_debug),
            ("v", "back", !shows_verdicts),
            ("↑↓", "scroll", self.overflow(size) > 0),
            ("y", "apply", shows_verdicts && self.body.remedy.is_some()),
            ("x", "drop", shows_verdicts && self.body.dropping.is_some()),
            ("b", "submit", true),
            ("p", "paste", true),
            ("s", "stress", true),
            ("v", "report", shows_verdicts),
            ("←→", "problem", true),
            ("a", "add", true),
            ("?", "keys", true),
            ("q", "quit", true),
        ];
        keys.into_iter()
            .filter(|(.., applies)| *applies)
            .map(|(key, use_, _)| (key, use_))
            .collect()
    }

    fn scroll_by(&mut self, rows: isize, size: Size) {
        let last = self.overflow(size);
        self.scroll = self.scroll.min(last).saturating_add_signed(rows).min(last);
    }
}
