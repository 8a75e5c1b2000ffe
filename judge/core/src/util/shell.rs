//! Writes the commands that we suggest, ready to paste into the user's shell.

use std::env;
use std::sync::atomic::{AtomicBool, Ordering};

use super::text::escape;

/// What the package `judge` says of itself.
pub const DESCRIPTION: &str = "Test, stress and bundle solutions to online-judge problems";

/// `watch` has the terminal. It has that for as long as the process lives.
static HAS_KEYS: AtomicBool = AtomicBool::new(false);

/// From now on, the user has our keys and no shell, so no advice may name a command or a flag.
pub fn use_keys() {
    HAS_KEYS.store(true, Ordering::Relaxed);
}

pub fn has_keys() -> bool {
    HAS_KEYS.load(Ordering::Relaxed)
}

/// Whichever piece of advice the user can follow.
pub fn advice(with_keys: &str, in_shell: impl Into<String>) -> String {
    if has_keys() { with_keys.to_owned() } else { in_shell.into() }
}

/// One of our commands with these arguments, such as `judge test p --case 1`.
pub fn command(name: &str, words: impl IntoIterator<Item: AsRef<str>>) -> String {
    let invocation = if is_run_by_alias() { "cargo judge" } else { "judge" };
    let mut command = format!("{invocation} {name}");
    for word in words {
        command += &format!(" {}", quote(word.as_ref()));
    }
    command
}

/// `cargo run`, behind the alias, describes the package that it runs. So does a `cargo test` that
/// calls us, and the user's package may be named `judge` too.
fn is_run_by_alias() -> bool {
    let description = env::var_os("CARGO_PKG_DESCRIPTION");
    env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "judge")
        && description.is_none_or(|text| text == DESCRIPTION)
}

/// Quotes one word of a command, if it needs that.
pub fn quote(word: &str) -> String {
    if cfg!(windows) { escape(quote_for_windows(word)) } else { escape(&*shell_words::quote(word)) }
}

/// Uses double quotes, the only kind that cmd knows. Backslashes are plain, except before a quote.
fn quote_for_windows(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-.:/\\".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    let parts = word.split('"').map(|part| {
        let final_backslashes = &part[part.trim_end_matches('\\').len()..];
        format!("{part}{final_backslashes}")
    });
    format!("\"{}\"", parts.collect::<Vec<_>>().join("\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_words_follow_the_rules_of_its_c_runtime() {
        for (word, quoted) in [
            (r"target\p\1.got", r"target\p\1.got"),
            ("python a.py", r#""python a.py""#),
            ("it's&", r#""it's&""#),
            (r"my folder\", r#""my folder\\""#),
            (r#"say "x""#, r#""say ""x""""#),
            ("", r#""""#),
        ] {
            assert_eq!(quote_for_windows(word), quoted);
        }
    }
}
