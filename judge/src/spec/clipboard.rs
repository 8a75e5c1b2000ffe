//! Reads a copied page through the platform's own tool.

use std::io::{self, ErrorKind};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use judge_compare::NormalizedReader;

use super::statement;

/// The program that has the clipboard may never answer. PowerShell takes seconds to start.
const PATIENCE: Duration = Duration::from_secs(10);

const MACOS: &str = "ObjC.import('AppKit'); \
    ObjC.unwrap($.NSPasteboard.generalPasteboard.stringForType('public.html')) || ''";
const POWERSHELL: &str = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw";

/// In the order to try them. A browser's plain text loses exponents, so HTML comes first. Text is
/// for a page's source, or TeX.
const TOOLS: [(&str, &[&str]); 9] = [
    ("wl-paste", &["--type", "text/html"]),
    ("xclip", &["-selection", "clipboard", "-t", "text/html", "-o"]),
    ("osascript", &["-l", "JavaScript", "-e", MACOS]),
    ("powershell.exe", &["-NoProfile", "-Command", POWERSHELL, "-TextFormatType Html"]),
    ("wl-paste", &[]),
    ("xclip", &["-selection", "clipboard", "-o"]),
    ("pbpaste", &[]),
    ("powershell.exe", &["-NoProfile", "-Command", POWERSHELL]),
    ("xsel", &["--clipboard", "--output"]),
];

pub fn page() -> Result<String> {
    let mut has_tool = false;
    for (tool, arguments) in TOOLS {
        match output(Command::new(tool).args(arguments)) {
            Ok(text) if !text.trim().is_empty() => return Ok(text),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) if error.kind() == ErrorKind::TimedOut => {
                bail!("{tool} got no answer from the clipboard; copy the page again")
            }
            _ => has_tool = true,
        }
    }
    if !has_tool {
        bail!("found no clipboard tool; install wl-clipboard or xclip");
    }
    bail!("the clipboard is empty or out of reach; press Ctrl-A and Ctrl-C on the problem's page")
}

fn output(command: &mut Command) -> io::Result<String> {
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let stdout = child.stdout.take().expect("it is piped");
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(statement::text(NormalizedReader::text(Box::new(stdout)))));
    let text = receiver.recv_timeout(PATIENCE);
    // It may have more to say than we read.
    let _ = child.kill();
    child.wait()?;
    Ok(text.or(Err(ErrorKind::TimedOut))?.unwrap_or_default())
}
