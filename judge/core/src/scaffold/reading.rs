//! Puts the code that reads a problem's input into a template.

use judge_spec::{Dialect, Rounds, Spec};

use crate::problem::Problem;
use crate::problem::spec_file::Sample;
use crate::util::decode::read_text;

/// The line of a template that the code replaces.
const MARKER: &str = "// judge: input";
/// Judges that put many tests in an input give no more samples than this.
const FEW_SAMPLES: usize = 2;

/// The template with that code, by the problem's spec or else a draft, and with a `last` line if
/// that is not empty. `None` if the template has no place for it, or the input is not known.
pub fn filled(template: &str, problem: &Problem, last: &str) -> Option<String> {
    let line = template.lines().find(|line| line.trim() == MARKER)?;
    let is_plain_stdin = problem.task.reads_only_the_case() && problem.config.input_file.is_none();
    if !is_plain_stdin {
        return None;
    }
    let spec = problem.spec.get_or_guess()?;
    let indent = &line[..line.len() - line.trim_start().len()];
    let mut code = code(problem, spec, Dialect::of(template), indent);
    if !last.is_empty() {
        code += &format!("{indent}{last}\n");
    }
    Some(with(template, &code))
}

/// The template with these lines in place of its first marker.
pub fn with(template: &str, code: &str) -> String {
    let mut lines: Vec<&str> = template.split_inclusive('\n').collect();
    if let Some(marker) = lines.iter_mut().find(|line| line.trim() == MARKER) {
        *marker = code;
    }
    lines.concat()
}

pub fn code(problem: &Problem, spec: &Spec, dialect: Dialect, indent: &str) -> String {
    let rounds = if spec.is_guessed() {
        rounds(problem, spec).unwrap_or(Rounds::Unknown)
    } else {
        Rounds::Unknown
    };
    spec.reading_code(dialect, rounds, indent)
}

/// `t` tests and `n` points look alike in the input, but each test has a line of the answer.
fn rounds(problem: &Problem, spec: &Spec) -> Option<Rounds> {
    let samples = problem.spec.samples().ok()?;
    let mut rounds = Rounds::Unknown;
    for Sample { case, input } in &samples {
        let tests = spec.subtests(input)?.count();
        let answer_lines = read_text(case.answer.as_ref()?).ok()?.trim_end().lines().count();
        if answer_lines < tests {
            return Some(Rounds::Items);
        }
        if tests > 1 && samples.len() <= FEW_SAMPLES {
            rounds = Rounds::Tests;
        }
    }
    Some(rounds)
}
