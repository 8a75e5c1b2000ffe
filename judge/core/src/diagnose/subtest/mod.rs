//! Finds which test of a multi-test input failed, by running the solution on parts of the input.
//!
//! `n` points look just like `t` tests, so the runs must also show that the parts are independent.
//! Wherever they do not, or time runs out, the result is `None` and nothing is said.

mod parts;

use std::io::Read;
use std::path::PathBuf;

use crate::build::Built;
use crate::evaluate::{Evaluator, Outcome};
use crate::problem::case::Case;
use crate::problem::spec_file::read_input;
use crate::problem::task::Task;
use crate::problem::verdict::Verdict;
use crate::util::{decode, files};
use parts::{PartResult, Parts};

/// A larger input, answer or output is not taken apart.
const MOST_BYTES: u64 = 16 << 20;
/// How many tests must pass alone, if there are so many, before state is blamed.
const TRIED_ALONE: usize = 20;

/// The first test of a multi-test input that fails.
#[derive(Debug)]
pub struct Subtest {
    /// From 1.
    pub number: usize,
    /// How many tests the input has.
    pub count: usize,
    /// An input of this test alone.
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// It fails only after the tests before it.
    pub passes_alone: bool,
}

/// Finds the test behind a WA or an RE on the `whole` input, and writes it to a file.
pub fn locate(
    evaluator: &Evaluator,
    solution: &Built,
    case: &Case,
    whole: &Outcome,
) -> Option<Subtest> {
    let problem = evaluator.problem();
    let is_wrong = matches!(whole.verdict(), Verdict::Wa | Verdict::Re);
    let is_one_run = matches!(problem.task, Task::Batch(_)) && problem.task.reads_only_the_case();
    if !is_wrong || !is_one_run || !may_be_tests(case, whole) {
        return None;
    }
    let input = read_input(&case.input).ok()?;
    let tests = problem.spec.get_or_guess()?.subtests(&input)?;
    let mut parts = Parts::new(evaluator, solution, &tests, case, whole)?;

    let index = first_failure(&mut parts, tests.count())?;
    let test = index..index + 1;
    let alone = parts.judge(test.clone());
    let are_independent = match alone {
        PartResult::Passes => (index.saturating_sub(TRIED_ALONE)..index)
            .all(|earlier| parts.judge(earlier..earlier + 1) == PartResult::Passes),
        PartResult::Fails => whole.verdict() == Verdict::Re || parts.outputs_add_up(index),
        PartResult::Unknown => false,
    };
    if !are_independent {
        return None;
    }

    let keep = |extension: &str, text: &[u8]| -> Option<PathBuf> {
        let path = problem.place.outputs.join(format!("{}.subtest.{extension}", case.name));
        files::replace(&path, text).ok().map(|()| path)
    };
    Some(Subtest {
        number: index + 1,
        count: tests.count(),
        input: keep("in", &tests.input(test.clone()))?,
        answer: parts.answer(test).and_then(|answer| keep("out", &answer)),
        passes_alone: alone == PartResult::Passes,
    })
}

/// A quick look, which spares most failures the reading and the drafting.
fn may_be_tests(case: &Case, whole: &Outcome) -> bool {
    let output = whole.output_file.as_ref().map(|file| file.path());
    let paths = [Some(case.input.as_path()), case.answer.as_deref(), output];
    if paths.into_iter().flatten().any(|path| files::size(path) > MOST_BYTES) {
        return false;
    }
    let mut start = Vec::new();
    if let Ok(input) = decode::case_file(&case.input) {
        let _ = input.take(32).read_to_end(&mut start);
    }
    let start = String::from_utf8_lossy(&start);
    let first_line = start.lines().next().unwrap_or_default();
    first_line.trim().parse::<usize>().is_ok_and(|count| count >= 2)
}

/// The index of the test that ends the shortest failing prefix. The length doubles before it is
/// bisected, since the first failure is usually early.
fn first_failure(parts: &mut Parts, count: usize) -> Option<usize> {
    let mut passing = 0;
    let mut failing = 1;
    loop {
        match parts.judge(0..failing) {
            PartResult::Fails => break,
            PartResult::Passes if failing < count => {
                passing = failing;
                failing = count.min(2 * failing);
            }
            PartResult::Passes | PartResult::Unknown => return None,
        }
    }
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        match parts.judge(0..middle) {
            PartResult::Passes => passing = middle,
            PartResult::Fails => failing = middle,
            PartResult::Unknown => return None,
        }
    }
    Some(passing)
}
