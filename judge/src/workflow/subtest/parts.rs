//! Runs and judges a solution on some of an input's tests, within a budget of time.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::TempPath;

use crate::build::Built;
use crate::evaluate::{Evaluator, Outcome, Reply, Unchecked};
use crate::problem::case::Case;
use crate::problem::config::Time;
use crate::problem::helpers::Role;
use crate::problem::spec_file::read_input;
use crate::problem::verdict::Verdict;
use crate::spec::Subtests;
use crate::util::normalize::read_text;

/// No run starts once the runs have taken this much CPU time, or this long by the clock.
const CPU_BUDGET: Duration = Duration::from_secs(1);
const WALL_BUDGET: Duration = Duration::from_secs(10);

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
    /// This evaluator gives the reference little time.
    Reference(Box<Evaluator>),
    Nowhere,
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
        let answer = match &case.answer {
            Some(path) => read_text(path).ok()?,
            None => String::new(),
        };
        let answer_lines: Vec<String> = answer.trim_end().lines().map(String::from).collect();
        let are_tests = match case.answer {
            Some(_) => answer_lines.len() >= tests.count(),
            None => !tests.are_single_lines(),
        };
        let is_wa = whole.verdict() == Verdict::Wa;
        let answers = if is_wa && case.answer.is_some() && layout(&output) == layout(&answer) {
            Answers::CutAsOutput
        } else if answer_lines.len() == tests.count() {
            Answers::LineForEachTest
        } else if evaluator.problem().helpers.has(Role::Reference) {
            let mut problem = evaluator.problem().clone();
            problem.config.helper_time_limit = Some(Time(CPU_BUDGET));
            Answers::Reference(Evaluator::new(problem, 0, 1).into())
        } else if is_wa && case.answer.is_some() {
            return None;
        } else {
            Answers::Nowhere
        };
        are_tests.then(|| Self {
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

    /// Whether these tests fail as the whole input did. `None` if they fail in some other way.
    pub fn fails(&mut self, tests: Range<usize>) -> Option<bool> {
        if self.whole.verdict() == Verdict::Re {
            return match self.run(tests)? {
                Unchecked::Finished { .. } => Some(false),
                Unchecked::Failed(outcome) => outcome.is_like(self.whole).then_some(true),
            };
        }
        let answer = match self.answers {
            Answers::Nowhere => None,
            _ => {
                let answer = self.answer(tests.clone())?;
                Some(self.file(&answer)?)
            }
        };
        let input = self.input(tests)?;
        let outcome = self
            .evaluator
            .evaluate(self.solution, &Case::new(self.name, &input, answer.as_deref()));
        self.cpu += outcome.usage?.cpu;
        match outcome.verdict() {
            Verdict::Ac => Some(false),
            Verdict::Wa => Some(true),
            _ => None,
        }
    }

    pub fn answer(&mut self, tests: Range<usize>) -> Option<Vec<u8>> {
        let lines = match &self.answers {
            Answers::CutAsOutput => self.border(tests.start)?..self.border(tests.end)?,
            Answers::LineForEachTest => tests,
            Answers::Reference(evaluator) => {
                let (reply, cpu) = evaluator.answer(&self.input(tests)?).ok()?;
                self.cpu += cpu;
                let Reply::Answered(answer) = reply else { return None };
                return read_input(&answer).ok();
            }
            Answers::Nowhere => return None,
        };
        Some((self.answer_lines.get(lines)?.join("\n") + "\n").into_bytes())
    }

    /// Whether the tests before this one, this one and those after it, run apart, print just what
    /// they print together.
    pub fn outputs_add_up(&mut self, index: usize) -> Option<bool> {
        // One line over and over would add up whatever the input meant.
        let first = self.output.lines().next();
        if self.tests.are_single_lines() && self.output.lines().all(|line| Some(line) == first) {
            return Some(false);
        }
        let mut joined = String::new();
        for tests in [0..index, index..index + 1, index + 1..self.tests.count()] {
            if !tests.is_empty() {
                joined += &self.output_of(tests)?;
                joined.push('\n');
            }
        }
        Some(joined.split_whitespace().eq(self.output.split_whitespace()))
    }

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
