//! Finds out more about an outcome, by running the solution again. That takes time, so it is done
//! only for a case that someone is going to read about. It never changes a verdict.

pub(crate) mod backtrace;
mod subtest;

use crate::build::{Built, Debugging, Lint};
use crate::evaluate::transcript::Transcript;
use crate::evaluate::{Crash, Evaluator, Finding, Outcome};
use crate::problem::case::Case;
use crate::problem::solution::Solution;
use crate::problem::task::Task;
use crate::problem::verdict::ExitStatus;
use crate::util::decode::read_text;
use crate::util::files;
use backtrace::{Frame, own_frames};

pub use subtest::Subtest;

/// More warnings than this would bury the failure.
const MOST_LINTS: usize = 3;

/// What further runs showed about an outcome.
#[derive(Debug, Default)]
pub struct Diagnosis {
    pub replay: Option<Replay>,
    pub subtest: Option<Subtest>,
    /// Where a panic passed through the user's own files, innermost first.
    pub frames: Vec<Frame>,
    /// A name that the solution tests with `cfg`, which its judge sets and this build did not.
    pub unset_cfg: Option<String>,
    pub lints: Vec<OwnLint>,
    /// The output is not the answer, and nothing says that the problem has only one.
    pub may_have_other_answers: bool,
}

/// A warning of the compiler's about one of the user's own lines, which may be the bug.
#[derive(Debug)]
pub struct OwnLint {
    pub message: String,
    pub line: Frame,
}

/// A second run of an interactive case, made to record its dialogue.
#[derive(Debug)]
pub struct Replay {
    pub transcript: Transcript,
    pub has_same_verdict: bool,
}

/// A case that has been judged, and what it takes to run it again.
pub struct Investigation<'a> {
    pub evaluator: &'a Evaluator,
    pub solution: &'a Solution,
    pub built: &'a Built,
    pub case: &'a Case,
    pub outcome: &'a Outcome,
}

impl Investigation<'_> {
    /// All that can be found out.
    pub fn diagnose(&self) -> Diagnosis {
        if self.built.is_err() {
            return Diagnosis::default();
        }
        Diagnosis {
            replay: self.replay(),
            subtest: self.subtest(),
            unset_cfg: self.unset_cfg(),
            frames: self.panic_frames(),
            lints: self.lints(),
            may_have_other_answers: self.may_have_other_answers(),
        }
    }

    /// The first failing test of a multi-test input, if that can be proved.
    pub(crate) fn subtest(&self) -> Option<Subtest> {
        subtest::locate(self.evaluator, self.built, self.case, self.outcome)
    }

    /// Builds the solution with line tables, and runs it again for a backtrace.
    pub fn backtrace(&self) -> Option<Vec<Frame>> {
        let with_lines = match self.solution.debugging {
            Debugging::Off => Solution { debugging: Debugging::Lines, ..self.solution.clone() }
                .build(self.evaluator.problem()),
            Debugging::Lines | Debugging::Full => self.built.clone(),
        };
        let stderr =
            self.evaluator.backtrace(&with_lines.ok()?, self.case, self.outcome.seed).ok()?;
        Some(own_frames(&String::from_utf8_lossy(&stderr), &std::env::current_dir().ok()?))
    }

    fn may_have_other_answers(&self) -> bool {
        let problem = self.evaluator.problem();
        let Outcome { finding: Finding::Differs(mismatch), unknown: None, .. } = self.outcome
        else {
            return false;
        };
        // Whether there is a solution at all has only one answer.
        let is_yes_or_no = |token: &[u8]| matches!(&*token.to_ascii_lowercase(), b"yes" | b"no");
        !(is_yes_or_no(&mismatch.first.expected) && is_yes_or_no(&mismatch.first.got))
            && problem.is_received()
            && problem.task.needs_answer()
            && !problem.knows_its_comparison()
    }

    fn lints(&self) -> Vec<OwnLint> {
        let (Ok(program), ExitStatus::Failed) = (self.built, self.outcome.verdict().exit_status())
        else {
            return Vec::new();
        };
        let root = &self.evaluator.problem().workspace.root;
        let own = |lint: &Lint| {
            Some(OwnLint { message: lint.message.clone(), line: Frame::at(&lint.place, root)? })
        };
        program.lints.iter().filter_map(own).take(MOST_LINTS).collect()
    }

    fn replay(&self) -> Option<Replay> {
        let Self { evaluator, case, outcome, .. } = self;
        let is_interactive = matches!(evaluator.problem().task, Task::Interactive(_));
        let has_run = outcome.usage.is_some();
        if !is_interactive || !has_run || outcome.transcript.is_some() {
            return None;
        }
        let second = evaluator.replay(self.built.as_ref().ok()?, case, outcome).ok()?;
        let has_same_verdict = second.finding.verdict() == outcome.finding.verdict();
        Some(Replay { transcript: second.transcript?, has_same_verdict })
    }

    /// The user's own lines behind a panic.
    fn panic_frames(&self) -> Vec<Frame> {
        let Finding::Crashed(Crash::Panic { place, .. }) = &self.outcome.finding else {
            return Vec::new();
        };
        let problem = self.evaluator.problem();
        let panic = Frame::at(place, &problem.workspace.root);
        let is_in_main_file = match (&panic, self.solution.main_file(problem)) {
            (Some(frame), Some(main_file)) => files::is_same(&frame.file, &main_file),
            _ => false,
        };
        // A panic in the solution's own file names its line already.
        if !is_in_main_file
            && let Some(frames) = self.backtrace()
            && !frames.is_empty()
        {
            return frames;
        }
        Vec::from_iter(panic)
    }

    /// For a failure: a name that the problem's judge sets with `--cfg`, if the code tests it.
    fn unset_cfg(&self) -> Option<String> {
        let problem = self.evaluator.problem();
        let has_failed = self.outcome.verdict().exit_status() == ExitStatus::Failed;
        if !has_failed || problem.site.cfgs().next().is_none() {
            return None;
        }
        let source = read_text(&self.solution.main_file(problem)?).ok()?;
        let code: Vec<&str> =
            source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        problem
            .site
            .cfgs()
            .find(|name| code.iter().any(|line| line.contains(name)))
            .map(String::from)
    }
}
