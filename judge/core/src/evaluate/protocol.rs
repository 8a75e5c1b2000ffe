//! The testlib, Kattis and AtCoder protocols, for checkers and interactors alike.

use std::ffi::OsString;
use std::io;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fs_err as fs;
use fs_err::File;
use tempfile::{TempDir, TempPath};

use super::crash::has_crashed;
use super::finding::{Finding, HelperFailure};
use super::meaning::{Meaning, spoken_rejection};
use super::runner::{Runner, copy_case_file};
use super::score::{self, Marks};
use super::tools::ToolVerdict;
use crate::problem::case::Case;
use crate::problem::config::{Objective, Protocol};
use crate::problem::helpers::Role;
use crate::problem::tools::Tool;
use crate::problem::verdict::Verdict;
use crate::process::{CommandLine, Exit, HeadAndTail, Input, Output, Run, stand_in};
use crate::util::text::escape;
use crate::util::{decode, files, seed};

/// The file in which a Kattis helper leaves the input of the next pass.
const NEXT_PASS: &str = "nextpass.in";

/// Asks the problem's checker about an output, with the arguments of each of the case's groups.
pub fn ask_checker(runner: &Runner, case: &Case, output: &Path) -> Result<Finding> {
    let mut finding = Finding::Accepted;
    for arguments in runner.problem.groups.checker_args(&case.name) {
        let next = CheckerCall::new(runner, Role::Checker, case, arguments)?.check(output)?;
        if next.verdict() != Verdict::Ac {
            return Ok(next);
        }
        if !finding.is_partial() {
            finding = next;
        }
    }
    Ok(finding)
}

/// One call to a checker or an interactor, with copies of the case's files that are its alone.
/// In a multi-pass problem, one value serves all the passes.
pub struct CheckerCall<'a> {
    runner: &'a Runner,
    role: Role,
    arguments: &'a [String],
    has_answer: bool,
    full_marks: Option<f64>,
    folder: TempDir,
    pass: u8,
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
        let full_marks = runner.problem.groups.full_marks(&case.name);
        let call = Self { runner, role, arguments, has_answer, full_marks, folder, pass: 1 };
        copy_case_file(&case.input, &mut File::create(call.input())?)?;
        // Where there is no answer, an empty file stands in for it.
        let mut answer = File::create(call.path("answer"))?;
        if let Some(path) = &case.answer {
            copy_case_file(path, &mut answer)?;
        }
        if role == Role::Interactor {
            File::create(call.output())?;
        }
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
        decode::output_file(output)?.copy_to(&mut File::create(self.output())?)?;
        let stdin = match self.runner.problem.protocol() {
            Protocol::Testlib | Protocol::Ahc => Input::Empty,
            Protocol::Kattis => Input::File(files::open(&self.output())?),
        };
        let mut stdout = HeadAndTail::default();
        let exit = self.prepare()?.finish(stdin, Output::Sink(&mut stdout))?;
        self.verdict(&exit, &stdout.0)
    }

    /// What a checker judges, and where a testlib interactor writes its log for one.
    pub fn output(&self) -> PathBuf {
        self.path("output")
    }

    /// Moves that file to where it outlives this call.
    pub fn take_output(&self) -> Result<TempPath> {
        let path = self.runner.scratch().file()?;
        fs::rename(self.output(), &path)?;
        Ok(path)
    }

    /// The helper, with the arguments that its protocol promises.
    pub fn prepare<'b>(&self) -> Result<Run<'b>> {
        let command = self.runner.required(self.role)?.command.clone();
        let [input, output, answer, mut feedback] =
            ["input", "output", "answer", "feedback"].map(|name| OsString::from(self.path(name)));
        feedback.push(MAIN_SEPARATOR_STR);
        // Further arguments must not slip into the answer's place.
        let omits_answer =
            self.role == Role::Interactor && !self.has_answer && self.arguments.is_empty();
        let files = match self.runner.problem.protocol() {
            Protocol::Ahc => return self.prepare_tool(command),
            Protocol::Testlib if omits_answer => vec![input, output],
            Protocol::Testlib => vec![input, output, answer],
            Protocol::Kattis => vec![input, answer, feedback],
        };
        Ok(self.runner.prepare_helper(command.with(files).with(self.arguments)))
    }

    /// AtCoder's `vis` or `tester`. They write files into their working folder.
    fn prepare_tool<'b>(&self, tool: CommandLine) -> Result<Run<'b>> {
        let mut tool = tool.with(self.arguments);
        let command = match self.role {
            Role::Interactor => {
                if let Some(tester) = Tool::of(&self.runner.problem, self.role)?
                    && tester.takes_input_path()?
                {
                    tool = tool.with([self.input()]);
                }
                stand_in::adapt(tool, &self.input(), &self.output())?
            }
            _ => tool.with([self.input(), self.output()]),
        };
        Ok(self.runner.prepare_helper(command).folder(self.folder.path()))
    }

    /// What the helper decided. An `Err` is its own failure.
    pub fn verdict(&self, exit: &Exit, stdout: &[u8]) -> Result<Finding> {
        let feedback = self.feedback("judgemessage.txt")?;
        let said = [&feedback[..], &exit.stderr, stdout];
        let message = first_message(&said);
        let code = if has_crashed(exit) { None } else { exit.code() };
        let failure = self.runner.helper_failure(self.role, exit);
        let is_scored = self.runner.problem.task.is_scored();
        let meaning = match self.runner.problem.protocol() {
            Protocol::Testlib => Meaning::in_testlib(code, &exit.stderr),
            Protocol::Kattis => Meaning::in_kattis(code),
            Protocol::Ahc => return self.tool_verdict(code, &said, failure),
        };
        match meaning {
            Meaning::Accepted => {
                self.check_next_pass(&failure)?;
                if exit.succeeded()
                    && let Some(words) = spoken_rejection(stdout, &exit.stderr, is_scored)
                {
                    bail!(
                        "{failure} exits with 0, which accepts, but says `{}`; to reject an \
                         output, exit with 1",
                        escape(words)
                    );
                }
                self.acceptance(&said).context(failure.to_string())
            }
            Meaning::Rejected => {
                ensure!(!self.wants_another_pass(), "{failure} rejects, yet asks for another pass");
                Ok(Finding::Rejected(self.role, message))
            }
            Meaning::Points => match score::points(&exit.stderr).context(failure.to_string())? {
                Some(points) if is_scored => Ok(Finding::Scored(points)),
                Some(points) => Ok(self.by_points(points, message)),
                None if is_scored => Err(failure.into()),
                None => Ok(Finding::Partial(self.role, message, None)),
            },
            Meaning::Partial => Ok(Finding::Partial(self.role, message, None)),
            Meaning::OtherProtocol => {
                Err(HelperFailure { is_other_protocol: true, ..failure }.into())
            }
            Meaning::Failed => Err(failure.into()),
        }
    }

    /// What one of AtCoder's tools decided.
    fn tool_verdict(
        &self,
        code: Option<i32>,
        said: &[&[u8]],
        tool: HelperFailure,
    ) -> Result<Finding> {
        let label = self.runner.problem.config.score_label.as_deref();
        match ToolVerdict::of(code, said, label).context(tool.to_string())? {
            ToolVerdict::Scored(score) => Ok(Finding::Scored(score)),
            // Where less may be better, that could be the best score of all.
            ToolVerdict::BareZero
                if self.runner.problem.config.objective != Some(Objective::Max) =>
            {
                Ok(Finding::Scored(0.0))
            }
            ToolVerdict::Rejected | ToolVerdict::BareZero => {
                Ok(Finding::Rejected(self.role, first_message(&[&said.join(&b'\n')])))
            }
            ToolVerdict::Failed => Err(tool.into()),
        }
    }

    /// The finding of a helper that accepts, with the score or the marks that it gives.
    fn acceptance(&self, said: &[&[u8]]) -> Result<Finding> {
        let points = self.number_in("score.txt")?;
        if self.runner.problem.task.is_scored() {
            let score = match points {
                None => score::agreed(&score::lines(said, score::LABEL)?)?,
                points => points,
            };
            return Ok(score.map_or(Finding::Accepted, Finding::Scored));
        }
        // Only a Kattis helper has a folder for these files. C++ prints six digits by default.
        let is_rounded_off =
            |marks: &Marks| matches!(marks, Marks::Share(share) if *share > 1.0 - 1e-5);
        let marks = match self.number_in("score_multiplier.txt")? {
            Some(share) => Marks::of(share, Some(1.0)),
            None => points.and_then(|points| Marks::of(points, self.full_marks)),
        };
        Ok(match marks.filter(|marks| !is_rounded_off(marks)) {
            None => Finding::Accepted,
            Some(none @ Marks::Share(..=0.0)) => {
                Finding::Partial(self.role, first_message(said), Some(none))
            }
            Some(marks) => Finding::AcceptedInPart(marks),
        })
    }

    /// What testlib's `quitp` means in a problem that is not scored.
    fn by_points(&self, points: f64, message: String) -> Finding {
        match Marks::of(points, self.full_marks) {
            None => Finding::Accepted,
            Some(_) if points <= 0.0 && self.full_marks != Some(0.0) => {
                Finding::Rejected(self.role, message)
            }
            marks => Finding::Partial(self.role, message, marks),
        }
    }

    /// The number in a file that a Kattis helper may have written.
    fn number_in(&self, name: &str) -> Result<Option<f64>> {
        let text = self.feedback(name)?;
        if text.is_empty() { Ok(None) } else { score::number(&text).map(Some) }
    }

    /// Fails if the helper asks for more passes than the problem has.
    fn check_next_pass(&self, helper: &HelperFailure) -> Result<()> {
        let most = self.runner.problem.task.grading().passes.map_or(1, |passes| passes.get());
        ensure!(
            self.pass < most || !self.wants_another_pass(),
            "{helper} asks for pass {}; if a multi-pass problem allows that, raise `passes`",
            u16::from(self.pass) + 1
        );
        Ok(())
    }

    fn wants_another_pass(&self) -> bool {
        files::is_taken(&self.path("feedback").join(NEXT_PASS))
    }

    /// An excerpt of a file that a Kattis helper wrote, or nothing.
    fn feedback(&self, name: &str) -> Result<Vec<u8>> {
        let mut text = HeadAndTail::default();
        if let Ok(mut file) = files::open(&self.path("feedback").join(name)) {
            io::copy(&mut file, &mut text)?;
        }
        Ok(text.0)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

/// The first of these that is not blank.
pub fn first_message(texts: &[&[u8]]) -> String {
    let message = texts.iter().map(|text| text.trim_ascii()).find(|text| !text.is_empty());
    String::from_utf8_lossy(message.unwrap_or_default()).into_owned()
}
