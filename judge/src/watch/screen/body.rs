//! The middle of the screen, as texts that are not yet fitted to a size.

use anyhow::Error;
use judge_core::problem::case::Case;
use judge_core::util::text::{escape, show};
use judge_core::view::console::error_text;
use judge_core::view::excerpts::Window;
use judge_core::view::style::{DIM, field, paint};

use super::fit::Block;
use crate::watch::event::Errand;

/// In the order in which it is shown.
#[derive(Clone, Default)]
pub struct Body {
    /// The total, with all that qualifies it.
    pub headline: String,
    /// A line for each kind of verdict.
    pub(super) verdicts: String,
    /// The first failure's row, and its diff or its panic.
    pub(super) failure: String,
    pub(super) evidence: Vec<String>,
    /// What `y` and `x` do about that failure.
    pub(super) remedy: Option<Errand>,
    pub(super) dropping: Option<Errand>,
}

impl Body {
    /// For a workspace with no problems.
    pub fn welcome(is_listening: bool) -> Self {
        let browser = if is_listening {
            "Click Competitive Companion on a problem or a contest.".to_owned()
        } else {
            "To receive some from Competitive Companion, quit, and start again with --listen."
                .into()
        };
        let by_hand = "To start one by hand, save a solution as src/bin/NAME.rs.";
        Self {
            headline: format!("There are no problems yet.\n{browser}\n{by_hand}\n"),
            ..Self::default()
        }
    }

    /// With the first word of a find, in place of any lesser trouble.
    pub fn with_news(self, news: &str) -> Self {
        let Self { headline, verdicts, .. } = self;
        Self { headline, verdicts, failure: format!("\n{news}"), ..Self::default() }
    }

    pub fn error(error: &Error) -> Self {
        Self { failure: error_text(error), ..Self::default() }
    }

    /// For a solution that is still its starter.
    pub fn starter(title: Option<&str>, source: &std::path::Path, sample: Option<Case>) -> Self {
        let title = title.map(|title| escape(title) + "\n").unwrap_or_default();
        let advice =
            format!("{} is still the starter. It is judged when you edit it.", show(source));
        let mut body = Self { headline: title + &paint(DIM, advice) + "\n\n", ..Self::default() };
        if let Some(Case { input, answer, .. }) = sample {
            body.evidence.push(field("input", Window::VERBOSE.start_of(&input)));
            body.evidence
                .extend(answer.map(|answer| field("answer", Window::VERBOSE.start_of(&answer))));
        }
        body
    }

    pub(super) fn blocks(&self, width: usize) -> Vec<Block> {
        let mut blocks = vec![
            Block::wrapped(&self.headline, width, 5),
            Block::unwrapped(&self.verdicts, 4),
            Block::wrapped(&self.failure, width, 11),
        ];
        blocks.extend(self.evidence.iter().map(|text| Block::unwrapped(text, 3)));
        blocks
    }
}
