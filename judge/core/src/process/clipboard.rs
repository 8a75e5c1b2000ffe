//! Copies text through the platform's own tool.

use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};

use anyhow::{Result, bail};

use super::detached;

/// `clip.exe` and PowerShell's own pipes read a legacy code page, so the bytes are decoded by hand.
const POWERSHELL: &str = "\
    $text = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8); \
    Set-Clipboard -Value $text.ReadToEnd()";

/// In the order to try them. PowerShell is last for WSL's sake.
const TOOLS: [(&str, &[&str]); 5] = [
    ("pbcopy", &[]),
    ("wl-copy", &[]),
    ("xclip", &["-selection", "clipboard"]),
    ("xsel", &["--clipboard", "--input"]),
    ("powershell.exe", &["-NoProfile", "-NonInteractive", "-Command", POWERSHELL]),
];

/// Puts text on the clipboard, by the first tool that works.
pub fn copy(text: &str) -> Result<()> {
    let mut failures = Vec::new();
    for (tool, arguments) in TOOLS {
        match pipe(Command::new(tool).args(arguments), text) {
            Ok(()) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => failures.push(format!("{tool}: {error}")),
        }
    }
    if failures.is_empty() {
        bail!("found no clipboard tool; install wl-copy, xclip or xsel");
    }
    bail!("cannot reach the clipboard ({})", failures.join("; "))
}

fn pipe(command: &mut Command, text: &str) -> std::io::Result<()> {
    // pbcopy takes its encoding from the locale.
    if cfg!(target_os = "macos") {
        command.env("LC_ALL", "en_US.UTF-8");
    }
    // These tools leave a process behind to serve the clipboard. It would hold a pipe open, and it
    // must outlive our terminal.
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = detached::apart(command).spawn()?;
    let written = child.stdin.take().map_or(Ok(()), |mut stdin| stdin.write_all(text.as_bytes()));
    match child.wait()? {
        status if status.success() => written,
        status => Err(std::io::Error::other(status.to_string())),
    }
}
