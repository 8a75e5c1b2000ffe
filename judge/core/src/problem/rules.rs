//! The comparison that settings ask for.

use judge_compare::{Rules, Spacing};

use super::config::{Check, Config};

/// `usual` is what the problem's judge usually does.
pub fn of(config: &Config, usual: &Config) -> Rules {
    let goes_by_tokens = config.url.is_some() && usual.check == Some(Check::Tokens);
    Rules {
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
