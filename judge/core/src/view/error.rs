//! Words an error. Most carry their own message; a helper's failure is data.

use anyhow::Error;

use crate::evaluate::{Crash, HelperFailure};
use crate::process::Limit;
use crate::util::units;

/// The whole message, not yet escaped.
pub fn describe(error: &Error) -> String {
    match error.downcast_ref::<HelperFailure>() {
        Some(failure) => format!("{error:#} {}", what_happened(failure)),
        None => format!("{error:#}"),
    }
}

fn what_happened(failure: &HelperFailure) -> String {
    let exit = &failure.exit;
    let mut text = match (exit.exceeded, Crash::of(exit).unwrap_or(Crash::Status(0))) {
        (Some(Limit::Cpu(limit) | Limit::Idle(limit)), _) => {
            format!("took over {}; mend it, or raise `helper-time-limit`", units::time(limit))
        }
        (Some(Limit::Memory { limit, .. }), _) => format!("used over {}", units::size(limit)),
        (Some(Limit::Output(limit)), _) => format!("printed over {}", units::size(limit)),
        (None, Crash::Status(code)) => format!("failed with exit status {code}"),
        (None, Crash::Signal(name)) => format!("was ended by {name}"),
        (None, _) => "crashed".to_owned(),
    };
    for line in failure.last_words() {
        text += &format!("\n{line}");
    }
    if failure.is_other_protocol {
        text += match exit.code() {
            Some(42 | 43) => "\nif it is from Kattis, set `protocol = \"kattis\"`",
            _ => "\nthe kattis protocol knows only 42 and 43",
        };
    }
    text
}
