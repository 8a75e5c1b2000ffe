//! Runs compilers, and tells a fault of the source from a failure of the machine.
//!
//! They run as solutions do, so that one which hangs is stopped, and so is one whose work is
//! cancelled.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::program::BuildError;
use crate::process::{Cancel, CommandLine, Exit, Input, Limit, Limits, Output, Run};
use crate::util::units;

/// For a compiler of one file.
pub const COMPILER_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    idle: Duration::from_secs(20),
    memory: u64::MAX,
    stack: 64 << 20,
    output: 1 << 30,
    counts_stderr: false,
};

/// Cargo may compile many crates, and wait for them to download.
pub(crate) const CARGO_LIMITS: Limits =
    Limits { cpu: Duration::from_secs(1800), idle: Duration::from_secs(60), ..COMPILER_LIMITS };

/// What compilers say when the machine has failed them, even beside a line number.
const MACHINE_FAILURES: [&str; 12] = [
    "No space left on device",
    "not enough space on the disk",
    "Disk quota exceeded",
    "File too large",
    "File size limit exceeded",
    "Cannot allocate memory",
    "out of memory",
    "Too many open files",
    "Read-only file system",
    "Input/output error",
    "internal compiler error",
    "Killed signal",
];

/// What they say about faults of the source that have no line number.
const SOURCE_FAULTS: [&str; 10] = [
    "error[E",
    "valid UTF-8",
    "SyntaxError",
    "IndentationError",
    "TabError",
    "undefined reference",
    "undefined symbol",
    "Undefined symbols",
    "unresolved external",
    "relocation",
];

/// What a tool printed, and how it ended.
pub struct Finished {
    pub stdout: Vec<u8>,
    pub stderr: String,
    pub exit: Exit,
}

/// Prepares a run in `folder`, whose toolchain file and cargo settings then apply.
pub fn prepare<'a>(command: CommandLine, folder: &Path, limits: Limits) -> Run<'a> {
    let run = Run::new(command, limits).folder(folder);
    if !cfg!(windows) {
        return run;
    }
    // Windows fixes the main thread's stack when it links. This variable reaches the linker
    // whichever of `RUSTFLAGS` and its kin cargo obeys.
    let mut options = OsString::from("/STACK:268435456 ");
    options.push(env::var_os("_LINK_").unwrap_or_default());
    run.env("_LINK_", Some(options))
}

/// Runs a tool to its end. One that has to be stopped is an error.
pub fn finish(run: Run, name: &str) -> Result<Finished> {
    let mut stdout = Vec::new();
    let mut stderr = Vec::new();
    let exit = run.stderr(&mut stderr).finish(Input::Empty, Output::Sink(&mut stdout))?;
    let stderr = String::from_utf8_lossy(&stderr).trim_end().to_owned();
    refuse_hang(name, exit.exceeded, &stderr)?;
    Ok(Finished { stdout, stderr, exit })
}

fn refuse_hang(name: &str, exceeded: Option<Limit>, stderr: &str) -> Result<()> {
    let Some(Limit::Cpu(limit) | Limit::Idle(limit)) = exceeded else { return Ok(()) };
    let limit = units::time(limit);
    bail!("`{name}` was stopped after {limit}; run it by hand to see why it hangs\n{stderr}")
}

/// Runs a compiler of one file, and blames whoever is at fault if it fails.
pub(crate) fn compile(
    command: CommandLine,
    folder: &Path,
    cancel: &Cancel,
) -> Result<(), BuildError> {
    let name = command.words[0].display().to_string();
    let finished = finish(prepare(command, folder, COMPILER_LIMITS).cancelled_by(cancel), &name)?;
    if finished.exit.succeeded() { Ok(()) } else { Err(blame(&name, finished.stderr)) }
}

/// The tool that a variable names, or else the usual one. It may come with words of its own, as in
/// `ccache g++ -std=c++20`.
pub(crate) fn chosen(variable: &'static str, usual: &str) -> Result<CommandLine> {
    match env::var_os(variable).filter(|value| !value.is_empty()) {
        None => Ok(CommandLine::new(usual)),
        Some(path) if Path::new(&path).is_file() => Ok(CommandLine::new(path)),
        Some(words) => CommandLine::parse(&words.to_string_lossy()).context(variable),
    }
}

pub(crate) fn is_chosen(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Whose fault a compiler's error message is. Only one that points into the source is a `CE`.
pub fn blame(name: &str, message: String) -> BuildError {
    // Quoted lines of source may say anything.
    let is_quote = |line: &&str| {
        line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|')
    };
    let lines: Vec<&str> = message.lines().filter(|line| !is_quote(line)).collect();
    let says =
        |words: &[&str]| lines.iter().any(|line| words.iter().any(|word| line.contains(word)));
    let points_into_source = says(&SOURCE_FAULTS) || lines.iter().any(|line| has_line_number(line));
    if points_into_source && !says(&MACHINE_FAILURES) {
        return BuildError::Compile(message);
    }
    BuildError::Other(format!("`{name}` could not do its work\n{message}"))
}

/// Whether a line holds a place such as `a.cpp:12:`.
fn has_line_number(line: &str) -> bool {
    let parts: Vec<&str> = line.split(':').collect();
    parts.windows(3).any(|parts| parts[0].contains('.') && parts[1].parse::<u32>().is_ok())
}

/// The file that a shell would run for this word.
pub(crate) fn locate(word: &OsStr) -> Option<PathBuf> {
    which::which(word).ok()
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compiler_that_had_to_be_stopped_is_our_failure_whatever_it_said() {
        let idle = Some(Limit::Idle(COMPILER_LIMITS.idle));
        let error = BuildError::from(refuse_hang("cc", idle, "s.c:1:2: error").unwrap_err());
        assert!(
            matches!(error, BuildError::Other(cause) if cause.starts_with("`cc` was stopped after 20 s"))
        );
        assert!(refuse_hang("cc", None, "").is_ok());
    }

    #[test]
    fn only_an_error_in_the_source_is_a_compile_error() {
        for (message, is_source) in [
            ("error: expected `;`\n --> src/bin/a.rs:3:9\n3 | // out of memory", true),
            ("a.cpp:1:1: error: 'x' does not name a type", true),
            ("ld: a.c:(.text+0x5): undefined reference to `f'", true),
            ("a.cpp:9:1: fatal error: error writing to /tmp/a.s: No space left on device", false),
            ("error: linking with `cc` failed: exit status: 1\n  = note: ld: signal 7", false),
            ("error: linker `cc` not found", false),
            ("c++: error: unrecognized command-line option '-std=gnu++2b'", false),
        ] {
            let error = blame("cc", message.to_owned());
            assert_eq!(matches!(error, BuildError::Compile(_)), is_source, "{message}");
        }
    }
}
