//! The testlib and Kattis protocols, for checkers and interactors alike.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use anyhow::{Result, anyhow};
use tempfile::TempDir;

use super::capture::Head;
use super::crash::is_accident;
use super::helpers::first_said;
use super::{Finding, Judge};
use crate::files;
use crate::problem::Role;
use crate::process::{Exit, Input, Output, Program};
use crate::settings::Protocol;
use crate::text::Clean;

/// The files of one call to a checker or an interactor.
pub struct Hearing<'a> {
    judge: &'a Judge,
    role: Role,
    folder: TempDir,
}

impl Judge {
    pub(super) fn ask_checker(
        &self,
        checker: &Program,
        input: &Path,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<Finding> {
        let hearing = Hearing::new(self, Role::Checker)?;
        let output = self.clean(output, Clean::output_file)?;
        let program = hearing.call(checker, input, output.path(), answer)?;
        let stdin = match self.problem.settings.protocol {
            Protocol::Testlib => Input::Empty,
            Protocol::Kattis => Input::File(files::open(output.path())?),
        };
        let mut stdout = Head::default();
        let exit = self.run_helper(program).finish(stdin, Output::Sink(&mut stdout))?;
        hearing.ruling(&exit, &stdout.0)
    }
}

impl<'a> Hearing<'a> {
    pub fn new(judge: &'a Judge, role: Role) -> Result<Self> {
        Ok(Self { judge, role, folder: judge.scratch().folder()? })
    }

    /// Where a testlib interactor writes what the checker is to judge.
    pub fn log(&self) -> PathBuf {
        self.folder.path().join("log")
    }

    /// The program with the arguments that its protocol promises.
    pub fn call(
        &self,
        program: &Program,
        input: &Path,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<Program> {
        // Where there is no answer, an empty file stands in for it.
        let clean_answer = self.folder.path().join("answer");
        let mut file = File::create(&clean_answer)?;
        if let Some(answer) = answer {
            io::copy(&mut Clean::case_file(answer)?, &mut file)?;
        }
        let arguments: Vec<OsString> = match self.judge.problem.settings.protocol {
            Protocol::Testlib if self.role == Role::Interactor && answer.is_none() => {
                vec![input.into(), output.into()]
            }
            Protocol::Testlib => vec![input.into(), output.into(), clean_answer.into()],
            Protocol::Kattis => {
                let mut feedback = OsString::from(self.folder.path());
                feedback.push(MAIN_SEPARATOR_STR);
                vec![input.into(), clean_answer.into(), feedback]
            }
        };
        Ok(program.clone().with(arguments))
    }

    /// What the exit status means. An `Err` is the program's own failure.
    pub fn ruling(&self, exit: &Exit, stdout: &[u8]) -> Result<Finding> {
        let mut feedback = Vec::new();
        if let Ok(file) = files::open(&self.folder.path().join("judgemessage.txt")) {
            file.take(4096).read_to_end(&mut feedback)?;
        }
        let message = first_said([&feedback, &exit.stderr, stdout]);
        let protocol = self.judge.problem.settings.protocol;
        let failure = || self.judge.failure_of(self.role, exit);
        match (protocol, exit.code().filter(|_| !is_accident(exit))) {
            (Protocol::Testlib, Some(0)) | (Protocol::Kattis, Some(42)) => Ok(Finding::Accepted),
            (Protocol::Testlib, Some(1 | 2 | 4 | 8)) | (Protocol::Kattis, Some(43)) => {
                Ok(Finding::Refused(self.role, message))
            }
            (Protocol::Testlib, Some(7)) => {
                Ok(Finding::Refused(self.role, format!("partial score only: {message}")))
            }
            (Protocol::Testlib, Some(42 | 43)) => {
                Err(anyhow!("{}\nif it is from Kattis, set `protocol = \"kattis\"`", failure()))
            }
            (Protocol::Kattis, Some(_)) => {
                Err(anyhow!("{}\nthe kattis protocol knows only 42 and 43", failure()))
            }
            _ => Err(failure()),
        }
    }
}
