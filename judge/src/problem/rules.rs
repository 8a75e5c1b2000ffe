//! What counts as the same output.

use super::config::{Check, Config};

/// How much a difference in whitespace matters. See [`Check`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    Exact,
    Lines,
    Tokens,
}

/// How an output is compared with an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub spacing: Spacing,
    pub ignore_case: bool,
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Rules {
    pub fn of(config: &Config) -> Self {
        Self {
            spacing: match config.check {
                None | Some(Check::Lines) => Spacing::Lines,
                Some(Check::Tokens) => Spacing::Tokens,
                Some(Check::Exact | Check::Distribution) => Spacing::Exact,
            },
            ignore_case: config.ignore_case == Some(true),
            absolute: config.absolute_error.and_then(|error| error.0),
            relative: config.relative_error.and_then(|error| error.0),
        }
    }
}
