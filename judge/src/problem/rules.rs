//! What counts as the same output.

use super::config::{Check, Config};

/// How much a difference in whitespace matters. See [`Check`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spacing {
    Exact,
    #[default]
    Lines,
    Tokens,
}

/// How an output is compared with an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rules {
    pub spacing: Spacing,
    pub ignore_case: bool,
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Rules {
    /// `usual` is what the problem's judge usually does.
    pub fn of(config: &Config, usual: &Config) -> Self {
        let goes_by_tokens = config.url.is_some() && usual.check == Some(Check::Tokens);
        Self {
            spacing: match config.check {
                None | Some(Check::Any) if goes_by_tokens => Spacing::Tokens,
                None | Some(Check::Lines | Check::Any) => Spacing::Lines,
                Some(Check::Tokens) => Spacing::Tokens,
                Some(Check::Exact | Check::Distribution) => Spacing::Exact,
            },
            ignore_case: config.ignore_case == Some(true),
            absolute: config.absolute_error.and_then(|error| error.0),
            relative: config.relative_error.and_then(|error| error.0),
        }
    }
}
