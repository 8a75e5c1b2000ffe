//! Puts outcomes into words. Text, JSON and `cargo test` are three views of one outcome.

mod claim;
mod deviation;
mod diff;
mod explain;
mod json;
mod pen;
mod receipt;
mod reporter;
mod stress;
pub mod style;
mod view;

use std::io::{IsTerminal, Write};
use std::sync::OnceLock;

use crate::evaluate::{Finding, Outcome};
use crate::text::{escape, escape_lines, quote, units};
use style::{BAD, DIM, paint};

pub use claim::claim;
pub use receipt::Receipt;
pub use reporter::{Format, Reporter};
pub use stress::{Saved, Stressed};
pub use style::plain;
use view::Preview;
pub use view::View;

/// Failures after this many are only listed.
pub const SHOWN_IN_FULL: usize = 5;

static INVOCATION: OnceLock<&str> = OnceLock::new();

/// How the user starts us, for the commands that we suggest.
fn invocation() -> &'static str {
    // `cargo run`, behind the alias, names the package that it runs.
    let by_alias = || std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "judge");
    INVOCATION.get_or_init(|| if by_alias() { "cargo judge" } else { "judge" })
}

/// One of our commands, ready to paste into a shell.
pub fn command(name: &str, words: impl IntoIterator<Item: AsRef<str>>) -> String {
    let words: String =
        words.into_iter().map(|word| format!(" {}", quote(word.as_ref()))).collect();
    format!("{} {name}{words}", invocation())
}

pub fn set_invocation(invocation: &'static str) {
    INVOCATION.get_or_init(|| invocation);
}

pub fn error(error: &anyhow::Error) {
    let message = escape_lines(format!("{error:#}").trim_end());
    let _ = writeln!(anstream::stderr(), "{} {message}", paint(BAD.bold(), "error:"));
}

/// A remark that is no part of the result.
pub fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}", paint(DIM, text));
}

/// Makes room for a new run, where a person is looking.
pub fn clear_screen(format: Format) {
    let mut stdout = std::io::stdout();
    if format == Format::Text && stdout.is_terminal() {
        let _ = stdout.write_all(b"\x1b[H\x1b[2J").and_then(|()| stdout.flush());
    }
}

/// The verdict, name, time and memory of a case, with names padded to `width`.
pub fn row(problem: &str, case: &str, outcome: &Outcome, width: usize) -> String {
    let verdict = outcome.verdict();
    let verdict = paint(style::of(verdict), format_args!("{verdict:<3}"));
    let name = escape(format!("{problem}/{case}"));
    let Some(usage) = outcome.usage else { return format!("{verdict}  {name}\n") };
    let mut figures = format!("{:>7} {:>9}", units::time(usage.cpu), units::size(usage.memory));
    match outcome.finding {
        Finding::Plausible(runs) => figures += &format!("   {runs} runs"),
        Finding::AcceptedUnaided => figures += "   by the checker, with no answer file",
        _ => {}
    }
    format!("{verdict}  {name:<width$} {}\n", paint(DIM, figures))
}
