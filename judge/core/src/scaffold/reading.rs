//! Puts the code that reads a problem's input into a template.

use judge_spec::Dialect;

use crate::problem::Problem;

/// The line of a template that the code replaces.
const MARKER: &str = "// judge: input";

/// The template with that code, by the problem's spec or else a draft, and with a `last` line if
/// that is not empty. `None` if the template has no place for it, or the input is not known.
pub fn filled(template: &str, problem: &Problem, last: &str) -> Option<String> {
    let line = template.lines().find(|line| line.trim() == MARKER)?;
    let is_plain_stdin = problem.task.reads_only_the_case() && problem.config.input_file.is_none();
    if !is_plain_stdin {
        return None;
    }
    let spec = problem.spec.get_or_sure_guess()?;
    let indent = &line[..line.len() - line.trim_start().len()];
    let mut code = spec.reading_code(Dialect::of(template), indent);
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
