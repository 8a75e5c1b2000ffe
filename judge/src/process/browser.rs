//! Opens an address in the user's browser, with no shell.

use std::env;

use anyhow::{Result, bail, ensure};

use super::command::CommandLine;
use super::detached;

/// In the order to try them. `rundll32.exe` is last for WSL's sake.
const OPENERS: &[&str] = if cfg!(target_os = "macos") {
    &["open"]
} else {
    &["xdg-open", "wslview", "rundll32.exe url.dll,FileProtocolHandler"]
};

/// Opens a web address with the first program that works: of those in `BROWSER`, or else of the
/// system's own.
pub fn open(address: &str) -> Result<()> {
    let Some(chosen) = env::var_os("BROWSER").filter(|list| !list.is_empty()) else {
        ensure!(
            OPENERS.iter().any(|opener| open_with(opener, address).is_ok()),
            "found no browser; set BROWSER"
        );
        return Ok(());
    };
    let mut failures = Vec::new();
    for browser in env::split_paths(&chosen) {
        // A path with spaces is one word, though nobody quotes it in a variable.
        let text = browser.to_string_lossy();
        let command = if browser.is_file() { shell_words::quote(&text) } else { text.clone() };
        match open_with(&command, address) {
            Ok(()) => return Ok(()),
            Err(error) => failures.push(format!("{text}: {error:#}")),
        }
    }
    bail!("BROWSER did not work ({})", failures.join("; "))
}

/// By the variable's convention, the address goes in place of `%s`, or else last.
fn open_with(browser: &str, address: &str) -> Result<()> {
    let mut command = CommandLine::parse(browser)?;
    for word in &mut command.words[1..] {
        *word = word.to_string_lossy().replace("%s", address).into();
    }
    if !browser.contains("%s") {
        command.words.push(address.into());
    }
    detached::start(&command)
}
