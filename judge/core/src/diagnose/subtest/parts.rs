//! Runs and judges a solution on some of an input's tests, within a budget of time.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use judge_spec::Subtests;
use tempfile::TempPath;

use crate::build::Built;
use crate::evaluate::{Evaluator, Outcome, ReferenceRun, Reply, Unchecked};
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::problem::spec_file::read_input;
use crate::problem::verdict::Verdict;
use crate::util::decode::read_text;

/// No run starts once the runs have taken this much CPU time, or this long by the clock.
const CPU_BUDGET: Duration = Duration::from_secs(1);
const WALL_BUDGET: Duration = Duration::from_secs(10);

/// The tests of one failing input, and what the runs on parts of it have cost so far.
pub struct Parts<'a> {
    evaluator: &'a Evaluator,
    solution: &'a Built,
    tests: &'a Subtests<'a>,
    /// The case's name, which decides its groups and so its checker's arguments.
    name: &'a str,
    /// The outcome on all the tests, and what was printed then.
    whole: &'a Outcome,
    output: String,
    answer_lines: Vec<String>,
    answers: Answers,
    /// How many lines the solution prints for the first so many tests.
    borders: HashMap<usize, usize>,
    cpu: Duration,
    start: Instant,
}

/// Where the answer to some of the tests comes from.
enum Answers {
    /// The output has the answer's layout, so the answer is cut where the solution's output is.
    CutAsOutput,
    LineForEachTest,
    Reference,
    Nowhere,
}

/// How the solution does on some of the tests.
#[derive(Clone, Copy, PartialEq)]
pub enum PartResult {
    Passes,
    /// In the same way as on the whole input.
    Fails,
    /// It fails in another way, or there is no answer, or the budget is spent.
    Unknown,
}

impl Answers {
    /// The surest source for a case that has this `answer`, if it has one, to `count` tests.
    fn choose(
        evaluator: &Evaluator,
        wrong_output: Option<&str>,
        answer: Option<&str>,
        count: usize,
    ) -> Self {
        if let (Some(output), Some(answer)) = (wrong_output, answer)
            && layout(output) == layout(answer)
        {
            return Self::CutAsOutput;
        }
        if answer.is_some_and(|answer| answer.trim_end().lines().count() == count) {
            return Self::LineForEachTest;
        }
        if evaluator.problem().helpers.has(Role::Reference) {
            return Self::Reference;
        }
        Self::Nowhere
    }
}

impl<'a> Parts<'a> {
    /// `None` if the answer shows that these are not tests, or if a WA on a part could not be told.
    pub fn new(
        evaluator: &'a Evaluator,
        solution: &'a Built,
        tests: &'a Subtests<'a>,
        case: &'a Case,
        whole: &'a Outcome,
    ) -> Option<Self> {
        let output = text_of(whole.output_file.as_ref()?.path())?;
        let answer = case.answer.as_deref().map(read_text).transpose().ok()?;
        let answer_lines: Vec<String> =
            answer.as_deref().unwrap_or_default().trim_end().lines().map(String::from).collect();
        let are_tests = match answer {
            Some(_) => answer_lines.len() >= tests.count(),
            None => !tests.are_single_lines(),
        };
        if !are_tests {
            return None;
        }

        let is_wa = whole.verdict() == Verdict::Wa;
        let wrong_output = is_wa.then_some(output.as_str());
        let answers = Answers::choose(evaluator, wrong_output, answer.as_deref(), tests.count());
        if is_wa && answer.is_some() && matches!(answers, Answers::Nowhere) {
            return None;
        }
        Some(Self {
            evaluator,
            solution,
            tests,
            name: &case.name,
            whole,
            output,
            answer_lines,
            answers,
            borders: HashMap::from([(0, 0)]),
            cpu: Duration::ZERO,
            start: Instant::now(),
        })
    }

    /// Runs the solution on these tests alone.
    pub fn judge(&mut self, tests: Range<usize>) -> PartResult {
        if self.whole.verdict() == Verdict::Re {
            return match self.run(tests) {
                Some(Unchecked::Finished { .. }) => PartResult::Passes,
                Some(Unchecked::Failed(outcome)) if outcome.is_like(self.whole) => {
                    PartResult::Fails
                }
                _ => PartResult::Unknown,
            };
        }
        match self.verdict(tests) {
            Some(Verdict::Ac) => PartResult::Passes,
            Some(Verdict::Wa) => PartResult::Fails,
            _ => PartResult::Unknown,
        }
    }

    fn verdict(&mut self, tests: Range<usize>) -> Option<Verdict> {
        let mut answer_file = None;
        if !matches!(self.answers, Answers::Nowhere) {
            let answer = self.answer(tests.clone())?;
            answer_file = Some(self.file(&answer)?);
        }
        let input = self.input(tests)?;
        let case = Case::new(self.name, &input, answer_file.as_deref());
        let outcome = self.evaluator.evaluate(self.solution, &case);
        self.cpu += outcome.usage?.cpu;
        Some(outcome.verdict())
    }

    /// The answer to these tests alone.
    pub fn answer(&mut self, tests: Range<usize>) -> Option<Vec<u8>> {
        let lines = match &self.answers {
            Answers::CutAsOutput => self.border(tests.start)?..self.border(tests.end)?,
            Answers::LineForEachTest => tests,
            Answers::Reference => {
                let ReferenceRun { reply, time } =
                    self.evaluator.answer(&self.input(tests)?, CPU_BUDGET).ok()?;
                self.cpu += time;
                let Reply::Answered(answer) = reply else { return None };
                return read_input(&answer).ok();
            }
            Answers::Nowhere => return None,
        };
        Some((self.answer_lines.get(lines)?.join("\n") + "\n").into_bytes())
    }

    /// Whether the tests before this one, this one and those after it, run apart, print just what
    /// they print together.
    pub fn outputs_add_up(&mut self, index: usize) -> bool {
        // One line over and over would add up whatever the input meant.
        let first = self.output.lines().next();
        if self.tests.are_single_lines() && self.output.lines().all(|line| Some(line) == first) {
            return false;
        }
        let mut joined = String::new();
        for tests in [0..index, index..index + 1, index + 1..self.tests.count()] {
            if !tests.is_empty() {
                let Some(output) = self.output_of(tests) else { return false };
                joined += &output;
                joined.push('\n');
            }
        }
        joined.split_whitespace().eq(self.output.split_whitespace())
    }

    /// How many lines of the answer belong to the first so many tests.
    fn border(&mut self, tests: usize) -> Option<usize> {
        if !self.borders.contains_key(&tests) {
            let lines = self.output_of(0..tests)?.lines().count();
            self.borders.insert(tests, lines.min(self.answer_lines.len()));
        }
        Some(self.borders[&tests])
    }

    fn output_of(&mut self, tests: Range<usize>) -> Option<String> {
        match self.run(tests)? {
            Unchecked::Finished { output, .. } => text_of(&output),
            Unchecked::Failed(_) => None,
        }
    }

    fn run(&mut self, tests: Range<usize>) -> Option<Unchecked> {
        let run = self.evaluator.run_unchecked(self.solution, &self.input(tests)?).ok()?;
        self.cpu += match &run {
            Unchecked::Finished { usage, .. } => usage.cpu,
            Unchecked::Failed(outcome) => outcome.usage?.cpu,
        };
        Some(run)
    }

    /// Every run needs an input, so this is where the budget is kept.
    fn input(&self, tests: Range<usize>) -> Option<TempPath> {
        if self.cpu > CPU_BUDGET || self.start.elapsed() > WALL_BUDGET {
            return None;
        }
        self.file(&self.tests.input(tests))
    }

    fn file(&self, content: &[u8]) -> Option<TempPath> {
        self.evaluator.problem().workspace.scratch.file_of(content).ok()
    }
}

fn text_of(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&read_input(path).ok()?).into_owned())
}

/// For each line, how many tokens it has and whether it begins with a letter.
fn layout(text: &str) -> Vec<(usize, bool)> {
    let of_line =
        |line: &str| (line.split_whitespace().count(), line.starts_with(char::is_alphabetic));
    text.trim_end().lines().map(of_line).collect()
}
