//! The screen of `watch`. A [`Screen`] is all that it shows, and [`Screen::draw`] fits that to a
//! size.

mod body;
mod bounds_form;
mod case_form;
mod fit;
mod form;
mod keys;
mod report;
mod tally;
#[cfg(test)]
mod tests;

use std::time::Instant;

use anstyle::Style;
use judge_core::problem::short_names::contest_of;
use judge_core::util::text::escape;
use judge_core::view::style::{BAD, DIM, GOOD, WARN, paint};

use super::event::Question;
use super::marks::Mark;
use super::terminal::Size;
use crate::stress::checks::Checks;
use fit::Block;

pub use body::Body;
pub use bounds_form::BoundsForm;
pub use form::Form;
pub use report::ScreenReport;
pub use tally::Tally;

const BOLD: Style = Style::new().bold();
/// The rows that notices may take from a failure, and those that they must leave to any other body.
const NOTICE_ROWS: usize = 3;
const BODY_ROWS: usize = 3;

/// All that `watch` has to show.
#[derive(Default)]
pub struct Screen {
    pub contest: Vec<Entry>,
    pub present: String,
    pub is_debug: bool,
    /// What is going on.
    pub status: Option<String>,
    /// How the present problem stands, once its cases have been judged.
    pub checks: Option<Checks>,
    pub body: Body,
    /// What `judge test` would have printed.
    pub report: String,
    /// What `stress` or `submit` has printed.
    pub printed: String,
    pub page: Page,
    /// The first row of a page that is too long.
    pub scroll: usize,
    /// What became of the last key, or went wrong since. The newest is last.
    pub notices: Vec<Notice>,
    /// What the listener has done.
    pub news: Vec<Notice>,
    pub question: Option<Question>,
    pub form: Option<Form>,
}

/// One problem of the contest.
pub struct Entry {
    pub name: String,
    pub mark: Mark,
    pub is_submitted: bool,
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
    Keys,
}

impl Notice {
    pub fn new(text: String) -> Self {
        Self { text, since: Instant::now() }
    }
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
        rows.push(self.key_line(size));
        rows.iter().map(|row| fit::cut(row, size.width)).collect()
    }

    pub fn notify(&mut self, text: String) {
        self.notices.push(Notice::new(text));
    }

    pub fn turn_to(&mut self, page: Page) {
        (self.page, self.scroll) = (page, 0);
    }

    /// The contest, and under it how the problem stands and what is going on.
    fn top(&self, width: usize) -> Vec<String> {
        let mut rows = fit::wrap(&self.contest_line(), width);
        rows.extend(fit::wrap(&self.checks.as_ref().map(Checks::line).unwrap_or_default(), width));
        if let (Some(status), Some(last)) = (&self.status, rows.last_mut()) {
            let gap = if last.is_empty() { "" } else { "   " };
            *last += &paint(DIM, format_args!("{gap}{status}…"));
        }
        rows
    }

    /// The rows between that and the keys.
    fn room(&self, size: Size) -> usize {
        size.height.saturating_sub(self.top(size.width).len() + 1)
    }

    /// Such as `abc400  A↑  B✓✓  [C✗]  D·`. Problems with no letter go by their names.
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
        for entry @ Entry { name, .. } in &self.contest {
            let label =
                if has_letters { name[contest.len()..].to_uppercase() } else { escape(name) };
            let (style, mark) = match entry.mark {
                Mark::Failed => (BAD, "✗"),
                _ if entry.is_submitted => (GOOD, "↑"),
                Mark::NotJudged => (Style::new(), "·"),
                Mark::Undecided => (WARN, "?"),
                Mark::SamplesPass => (GOOD, "✓"),
                Mark::LimitsPass => (GOOD, "✓✓"),
            };
            words.push(if *name == self.present {
                paint(style.bold(), format_args!("[{label}{mark}]"))
            } else {
                paint(style, format_args!(" {label}{mark} "))
            });
        }
        words.join(" ")
    }

    /// The body, and under it the notices. A failure gives up only a few rows to those, and none to
    /// the news.
    fn verdicts(&self, width: usize, room: usize) -> Vec<String> {
        let has_failure = !self.body.failure.is_empty();
        let claim =
            if has_failure { NOTICE_ROWS.min(room) } else { room.saturating_sub(BODY_ROWS) };
        let notices = last_rows(&self.notices, width, claim);
        let mut rows = fit::share(self.body.blocks(width), room - notices.len());
        let spare = if has_failure { 0 } else { room - notices.len() - rows.len() };
        let news = last_rows(&self.news, width, spare);
        rows.resize(room - notices.len() - news.len(), String::new());
        [rows, news, notices].concat()
    }

    /// All the rows of the page, unless that is the verdicts.
    fn page_rows(&self, width: usize) -> Option<Vec<String>> {
        match self.page {
            Page::Verdicts => None,
            Page::Report => Some(Block::wrapped(&self.report, width, 0).rows),
            Page::Printed => Some(Block::wrapped(&self.printed, width, 0).rows),
            Page::Keys => Some(Block::wrapped(keys::HELP, width, 0).rows),
        }
    }

    /// How many rows of the page do not fit.
    fn overflow(&self, size: Size) -> usize {
        self.page_rows(size.width).map_or(0, |rows| rows.len().saturating_sub(self.room(size)))
    }
}

fn last_rows(notices: &[Notice], width: usize, most: usize) -> Vec<String> {
    let wrapped = notices.iter().flat_map(|notice| Block::wrapped(&notice.text, width, 0).rows);
    let mut rows = Vec::from_iter(wrapped);
    rows.split_off(rows.len().saturating_sub(most))
}
