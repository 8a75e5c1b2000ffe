//! The screen of `watch`. A [`Screen`] is all that it shows, and [`Screen::draw`] fits that to a
//! size.

mod body;
mod fit;
mod form;
mod keys;
mod tally;
#[cfg(test)]
mod tests;

use std::time::Instant;

use anstyle::Style;
use judge_core::problem::short_names::contest_of;
use judge_core::problem::verdict::ExitStatus;
use judge_core::util::text::escape;
use judge_core::view::style::{BAD, DIM, GOOD, WARN, paint};

use super::event::Question;
use super::terminal::Size;
use fit::Block;

pub use body::Body;
pub use form::Form;
pub use tally::ScreenReport;

const BOLD: Style = Style::new().bold();

/// All that `watch` has to show.
#[derive(Default)]
pub struct Screen {
    pub contest: Vec<Entry>,
    pub present: String,
    pub is_debug: bool,
    /// What is going on.
    pub status: Option<String>,
    pub body: Body,
    /// What `judge test` would have printed.
    pub report: String,
    /// What `stress` or `submit` has printed.
    pub printed: String,
    pub page: Page,
    /// The first row of a page that is too long.
    pub scroll: usize,
    /// The newest is last.
    pub notices: Vec<Notice>,
    pub question: Option<Question>,
    /// While it is open, it has the screen and the keys.
    pub form: Option<Form>,
}

/// One problem of the contest.
pub struct Entry {
    pub name: String,
    /// `Unjudged` unless its files are as they were when it passed or failed.
    pub status: ExitStatus,
}

/// Something that is said below the verdicts for a while.
pub struct Notice {
    pub text: String,
    pub since: Instant,
}

/// What is in the middle of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Page {
    #[default]
    Verdicts,
    Report,
    Printed,
}

impl Screen {
    /// Exactly `size.height` rows, none of them wider than the screen.
    pub fn draw(&self, size: Size) -> Vec<String> {
        let mut rows = self.top(size.width);
        let room = self.room(size);
        match (&self.form, self.page_rows(size.width)) {
            (Some(form), _) => rows.extend(form.rows(size.width, room)),
            (_, Some(page)) => {
                let first = self.scroll.min(page.len().saturating_sub(room));
                rows.extend(page.into_iter().skip(first).take(room));
            }
            (_, None) => rows.extend(self.verdicts(size.width, room)),
        }
        rows.resize(size.height.saturating_sub(1), String::new());
        rows.push(self.keys(size));
        rows.iter().map(|row| fit::cut(row, size.width)).collect()
    }

    pub fn notify(&mut self, text: String) {
        self.notices.push(Notice { text, since: Instant::now() });
    }

    pub fn turn_to(&mut self, page: Page) {
        (self.page, self.scroll) = (page, 0);
    }

    /// The contest, and under it what is going on.
    fn top(&self, width: usize) -> Vec<String> {
        let mut rows = fit::wrap(&self.contest_line(), width);
        rows.push(
            self.status
                .as_ref()
                .map(|status| paint(DIM, format_args!("{status}…")))
                .unwrap_or_default(),
        );
        rows
    }

    /// The rows between that and the keys.
    fn room(&self, size: Size) -> usize {
        size.height.saturating_sub(self.top(size.width).len() + 1)
    }

    /// Such as `abc400  A✓  [B✗]  C·`. Problems with no letter go by their names.
    fn contest_line(&self) -> String {
        let contest = contest_of(&self.present);
        let has_letters = self.contest.len() > 1
            && self.contest.iter().all(|entry| contest_of(&entry.name) == contest);
        let mut words = Vec::new();
        if has_letters || self.contest.is_empty() {
            let title = if self.contest.is_empty() {
                "judge"
            } else {
                contest.trim_end_matches(['_', '-'])
            };
            words.push(paint(BOLD, escape(title)));
        }
        for Entry { name, status } in &self.contest {
            let label =
                if has_letters { name[contest.len()..].to_uppercase() } else { escape(name) };
            let (style, mark) = match status {
                ExitStatus::Passed => (GOOD, '✓'),
                ExitStatus::Failed => (BAD, '✗'),
                ExitStatus::Unjudged => (Style::new(), '·'),
            };
            words.push(if *name == self.present {
                paint(style.bold(), format_args!("[{label}{mark}]"))
            } else {
                paint(style, format_args!(" {label}{mark} "))
            });
        }
        words.join(" ")
    }

    fn verdicts(&self, width: usize, room: usize) -> Vec<String> {
        let mut rows = fit::share(
            self.body.blocks(width),
            room - usize::from(room > 0 && !self.notices.is_empty()),
        );
        let notices: Vec<&str> =
            self.notices.iter().flat_map(|notice| notice.text.lines()).collect();
        let newest = &notices[notices.len().saturating_sub(room - rows.len())..];
        rows.resize(room - newest.len(), String::new());
        rows.extend(newest.iter().map(|notice| notice.to_string()));
        rows
    }

    /// All the rows of the page, unless that is the verdicts.
    fn page_rows(&self, width: usize) -> Option<Vec<String>> {
        match self.page {
            Page::Verdicts => None,
            Page::Report => Some(Block::wrapped(&self.report, width, 0).rows),
            Page::Printed => Some(Block::wrapped(&self.printed, width, 0).rows),
        }
    }

    /// How many rows of the page do not fit.
    fn overflow(&self, size: Size) -> usize {
        self.page_rows(size.width).map_or(0, |rows| rows.len().saturating_sub(self.room(size)))
    }

    fn keys(&self, size: Size) -> String {
        if let Some(question) = &self.question {
            return paint(WARN.bold(), &question.text);
        }
        let mut keys = vec![
            ("p", "paste"),
            ("i", "bounds"),
            ("s", "stress"),
            ("b", "submit"),
            ("v", if self.page == Page::Verdicts { "report" } else { "back" }),
            ("d", if self.is_debug { "debug ON" } else { "debug" }),
            ("←→", "problem"),
            ("q", "quit"),
        ];
        if self.overflow(size) > 0 {
            keys[0] = ("↑↓", "scroll");
        }
        let keys = self.form.as_ref().map_or(keys, Form::keys);
        Vec::from_iter(
            keys.iter().map(|(key, use_)| format!("{} {}", paint(BOLD, key), paint(DIM, use_))),
        )
        .join("  ")
    }
}
