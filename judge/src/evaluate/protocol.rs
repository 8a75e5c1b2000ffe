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
use super::verdict::Verdict;
use crate::problem::case::Case;
use crate::problem::config::Protocol;
use crate::problem::helpers::Role;
use crate::process::{Exit, Input, Output, Run};
use crate::util::files;
use crate::util::normalize::NormalizedReader;
use crate::util::seed;

/// The file in which a Kattis helper leaves the input of the next pass.
const NEXT_PASS: &str = "nextpass.in";

/// Asks the problem's checker about an output, with the arguments of each of the case's groups.
pub fn ask_checker(runner: &Runner, case: &Case, output: &Path) -> Result<Finding> {
    let mut finding = Finding::Accepted;
    for arguments in runner.problem.groups.checker_args(&case.name) {
        finding = CheckerCall::new(runner, Role::Checker, case, arguments)?.check(output)?;
        if finding.verdict() != Verdict::Ac {
            break;
        }
    }
    Ok(finding)
}

/// One call to a checker or an interactor, with copies of the case's files that are its alone.
/// In a multi-pass problem it is made again for each pass.
pub struct CheckerCall<'a> {
    runner: &'a Runner,
    role: Role,
    arguments: &'a [String],
    has_answer: bool,
    folder: TempDir,
    pass: u8,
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
    pub fn new(
        runner: &'a Runner,
        role: Role,
        case: &Case,
        arguments: &'a [String],
    ) -> Result<Self> {
        let folder = runner.scratch().folder()?;
        let has_answer = case.answer.is_some();
        let call = Self { runner, role, arguments, has_answer, folder, pass: 1 };
        copy_case_file(&case.input, &mut File::create(call.input())?)?;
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

    /// The input of this pass.
    pub fn input(&self) -> PathBuf {
        self.path("input")
    }

    /// From 1.
    pub fn pass(&self) -> u8 {
        self.pass
    }

    /// The solution's `JUDGE_SEED`. On a judge, no two passes would share their random numbers.
    pub fn seed(&self) -> u64 {
        seed::derive(self.runner.seed, u64::from(self.pass) - 1)
    }

    /// Moves on to the next pass, if the helper has asked for one.
    pub fn advance(&mut self) -> Result<bool> {
        if !self.wants_another_pass() {
            return Ok(false);
        }
        fs::rename(self.path("feedback").join(NEXT_PASS), self.input())?;
        self.pass += 1;
        Ok(true)
    }

    /// Runs the checker on an output.
    pub fn check(&self, output: &Path) -> Result<Finding> {
        NormalizedReader::output_file(output)?.copy_to(&mut File::create(self.output())?)?;
        let stdin = match self.runner.problem.protocol() {
            Protocol::Testlib | Protocol::Ahc => Input::Empty,
            Protocol::Kattis => Input::File(files::open(&self.output())?),
        };
        let mut stdout = Head::default();
        let exit = self.prepare()?.finish(stdin, Output::Sink(&mut stdout))?;
        self.verdict(&exit, &stdout.0)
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
        // Further arguments must not slip into the answer's place.
        let omits_answer =
            self.role == Role::Interactor && !self.has_answer && self.arguments.is_empty();
        let files = match self.runner.problem.protocol() {
            Protocol::Ahc => vec![input, output],
            Protocol::Testlib if omits_answer => vec![input, output],
            Protocol::Testlib => vec![input, output, answer],
            Protocol::Kattis => vec![input, answer, feedback],
        };
        let command = self.runner.required(self.role)?.command.clone();
        Ok(self.runner.prepare_helper(command.with(files).with(self.arguments)))
    }

    /// What the helper decided. An `Err` is its own failure.
    pub fn verdict(&self, exit: &Exit, stdout: &[u8]) -> Result<Finding> {
        let message = first_message(&[&self.feedback("judgemessage.txt")?, &exit.stderr, stdout]);
        let code = exit.code().filter(|_| !has_crashed(exit));
        let failure = self.runner.helper_failure(self.role, exit);
        match meaning(self.runner.problem.protocol(), code, &exit.stderr) {
            Meaning::Accepted => {
                let most = self.runner.problem.config.passes.map_or(1, |passes| passes.get());
                ensure!(
                    self.pass < most || !self.wants_another_pass(),
                    "{failure} asks for pass {}; if a multi-pass problem allows that, raise `passes`",
                    u16::from(self.pass) + 1
                );
                Ok(Finding::Accepted)
            }
            Meaning::Rejected => {
                ensure!(!self.wants_another_pass(), "{failure} rejects, yet asks for another pass");
                Ok(Finding::Rejected(self.role, message))
            }
            Meaning::Partial => {
                Ok(Finding::Rejected(self.role, format!("partial score only: {message}")))
            }
            Meaning::OtherProtocol => {
                Err(HelperFailure { is_other_protocol: true, ..failure }.into())
            }
            Meaning::Failed => Err(failure.into()),
        }
    }

    fn wants_another_pass(&self) -> bool {
        files::is_taken(&self.path("feedback").join(NEXT_PASS))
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
        (_, None) | (Protocol::Ahc, _) => Meaning::Failed,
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
