//! The testlib and Kattis protocols, for checkers and interactors alike.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::capture::Head;
use super::crash::has_crashed;
use super::outcome::{Finding, HelperFailure};
use super::runner::{Runner, copy_case_file};
use crate::problem::case::Case;
use crate::problem::config::Protocol;
use crate::problem::helpers::Role;
use crate::process::{Exit, Input, Output, Run};
use crate::util::files;
use crate::util::normalize::NormalizedReader;

/// Asks the problem's checker about an output.
pub fn ask_checker(runner: &Runner, case: &Case, output: &Path) -> Result<Finding> {
    let call = CheckerCall::new(runner, Role::Checker, case)?;
    NormalizedReader::output_file(output)?.copy_to(&mut File::create(call.output())?)?;
    let stdin = match runner.problem.protocol() {
        Protocol::Testlib => Input::Empty,
        Protocol::Kattis => Input::File(files::open(&call.output())?),
    };
    let mut stdout = Head::default();
    let exit = call.prepare()?.finish(stdin, Output::Sink(&mut stdout))?;
    call.verdict(&exit, &stdout.0)
}

/// One call to a checker or an interactor, with copies of the case's files that are its alone.
pub struct CheckerCall<'a> {
    runner: &'a Runner,
    role: Role,
    has_answer: bool,
    folder: TempDir,
}

/// What an exit status means.
#[derive(Debug, PartialEq)]
enum Meaning {
    Accepted,
    Rejected,
    Partial,
    /// Not a verdict in this protocol, though it looks like one.
    OtherProtocol,
    Failed,
}

impl<'a> CheckerCall<'a> {
    pub fn new(runner: &'a Runner, role: Role, case: &Case) -> Result<Self> {
        let folder = runner.scratch().folder()?;
        let call = Self { runner, role, has_answer: case.answer.is_some(), folder };
        copy_case_file(&case.input, &mut File::create(call.path("input"))?)?;
        // Where there is no answer, an empty file stands in for it.
        let mut answer = File::create(call.path("answer"))?;
        if let Some(path) = &case.answer {
            copy_case_file(path, &mut answer)?;
        }
        File::create(call.output())?;
        if runner.problem.protocol() == Protocol::Kattis {
            fs::create_dir(call.path("feedback"))?;
        }
        Ok(call)
    }

    /// What a checker judges, and where a testlib interactor writes its log for one.
    pub fn output(&self) -> PathBuf {
        self.path("output")
    }

    /// The helper, with the arguments that its protocol promises.
    pub fn prepare<'b>(&self) -> Result<Run<'b>> {
        let [input, output, answer, mut feedback] =
            ["input", "output", "answer", "feedback"].map(|name| OsString::from(self.path(name)));
        feedback.push(MAIN_SEPARATOR_STR);
        let arguments = match self.runner.problem.protocol() {
            Protocol::Testlib if self.role == Role::Interactor && !self.has_answer => {
                vec![input, output]
            }
            Protocol::Testlib => vec![input, output, answer],
            Protocol::Kattis => vec![input, answer, feedback],
        };
        let command = self.runner.required(self.role)?.command.clone();
        Ok(self.runner.prepare_helper(command.with(arguments)))
    }

    /// What the helper decided. An `Err` is its own failure.
    pub fn verdict(&self, exit: &Exit, stdout: &[u8]) -> Result<Finding> {
        let message = first_message(&[&self.feedback("judgemessage.txt")?, &exit.stderr, stdout]);
        let code = exit.code().filter(|_| !has_crashed(exit));
        let failure = self.runner.helper_failure(self.role, exit);
        match meaning(self.runner.problem.protocol(), code, &exit.stderr) {
            Meaning::Accepted => {
                ensure!(
                    !self.path("feedback").join("nextpass.in").exists(),
                    "{failure} asks for another pass, and multi-pass problems are not supported"
                );
                Ok(Finding::Accepted)
            }
            Meaning::Rejected => Ok(Finding::Rejected(self.role, message)),
            Meaning::Partial => {
                Ok(Finding::Rejected(self.role, format!("partial score only: {message}")))
            }
            Meaning::OtherProtocol => {
                Err(HelperFailure { is_other_protocol: true, ..failure }.into())
            }
            Meaning::Failed => Err(failure.into()),
        }
    }

    /// The start of a file that a Kattis helper wrote, or nothing.
    fn feedback(&self, name: &str) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        if let Ok(file) = files::open(&self.path("feedback").join(name)) {
            file.take(4096).read_to_end(&mut text)?;
        }
        Ok(text)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

/// `code` is `None` if the helper crashed or exceeded a limit.
fn meaning(protocol: Protocol, code: Option<i32>, stderr: &[u8]) -> Meaning {
    // testlib's `_pc(n)` exits with n, so only its words tell `_pc(0)` from a pass.
    let is_partial =
        stderr.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"partially correct"));
    match (protocol, code) {
        (_, None) => Meaning::Failed,
        (Protocol::Testlib, Some(code)) if code == 7 || is_partial => Meaning::Partial,
        (Protocol::Testlib, Some(0)) | (Protocol::Kattis, Some(42)) => Meaning::Accepted,
        (Protocol::Testlib, Some(1 | 2 | 4 | 8)) | (Protocol::Kattis, Some(43)) => {
            Meaning::Rejected
        }
        (Protocol::Testlib, Some(42 | 43)) | (Protocol::Kattis, Some(_)) => Meaning::OtherProtocol,
        (Protocol::Testlib, Some(_)) => Meaning::Failed,
    }
}

/// The first of these that is not blank.
pub fn first_message(texts: &[&[u8]]) -> String {
    let message = texts.iter().map(|text| text.trim_ascii()).find(|text| !text.is_empty());
    String::from_utf8_lossy(message.unwrap_or_default()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_score_is_never_a_pass_whatever_its_exit_status() {
        for (code, stderr, expected) in [
            (0, "ok 1 number", Meaning::Accepted),
            (0, "ok not partially correct", Meaning::Accepted),
            (0, "partially correct (0) half", Meaning::Partial),
            (0, "debugging\npartially correct (0)", Meaning::Partial),
            (3, "partially correct (3)", Meaning::Partial),
            (42, "partially correct (42)", Meaning::Partial),
            (7, "points 0", Meaning::Partial),
            (3, "FAIL", Meaning::Failed),
        ] {
            assert_eq!(meaning(Protocol::Testlib, Some(code), stderr.as_bytes()), expected);
        }
    }
}
