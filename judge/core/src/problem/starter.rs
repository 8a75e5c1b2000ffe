//! Tells a helper or a solution that we wrote, and that nobody has edited since.

use std::path::{Path, PathBuf};

use super::workspace::Workspace;
use crate::util::decode::read_text;
use crate::util::files;
use crate::util::seed::stable_hash;

/// The line that a starting reference ends with.
pub(crate) const REFERENCE_TODO: &str = r#"todo!("print the answer");"#;

/// The line that keeps a starter from working, in each that users may have stored. The earliest
/// keep their `todo!` once they are finished, behind a constant.
const TODOS: [&str; 4] = [
    REFERENCE_TODO,
    r#"todo!("print an input of length {}", n);"#,
    r#"todo!("check what follows n = {}, up to the last line", n);"#,
    "const READY: bool = false;",
];

/// The hash by which [`is_example`] knows the checker and the interactor of each release.
const EXAMPLES: [u32; 5] = [0xC196_A7E1, 0x49EB_389B, 0x3966_FB26, 0xBEAC_400B, 0x48EA_1281];

/// Whether a helper still holds its starter's `todo!` line, or is the user's own `template`.
pub(crate) fn is_unedited(source: &Path, template: &Path) -> bool {
    read_text(source).is_ok_and(|text| holds_todo(&text)) || has_same_code(source, template)
}

pub(crate) fn holds_todo(source: &str) -> bool {
    source.lines().any(|line| TODOS.contains(&line.trim()))
}

/// Whether a checker or an interactor is still our example, however it has been formatted.
pub(crate) fn is_example(source: &Path) -> bool {
    let Ok(text) = read_text(source) else { return false };
    // rustfmt adds and removes these as it wraps lines.
    EXAMPLES.contains(&code_hash(&text.replace([',', ';', '{', '}'], "")))
}

/// Notes the code that a solution starts with.
pub(crate) fn remember_solution(workspace: &Workspace, problem: &str, source: &str) {
    // Without the note, the starter is judged like any solution.
    let _ = files::replace(&solution_note(workspace, problem), source.as_bytes());
}

/// Whether a problem's solution still has that code.
pub fn is_unedited_solution(workspace: &Workspace, problem: &str) -> bool {
    has_same_code(&workspace.default_source(problem), &solution_note(workspace, problem))
}

/// That code, if the solution still has it.
pub(crate) fn unedited_solution(workspace: &Workspace, problem: &str) -> Option<String> {
    read_text(&solution_note(workspace, problem))
        .ok()
        .filter(|_| is_unedited_solution(workspace, problem))
}

fn solution_note(workspace: &Workspace, problem: &str) -> PathBuf {
    workspace.builds().join("starters").join(problem)
}

/// Whether two sources differ only in their spacing and their comment lines.
pub fn has_same_code(one: &Path, other: &Path) -> bool {
    match (read_text(one), read_text(other)) {
        (Ok(one), Ok(other)) => code_hash(&one) == code_hash(&other),
        _ => false,
    }
}

/// A hash of a source without its comment lines and spacing, which a formatter may have changed.
fn code_hash(source: &str) -> u32 {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    stable_hash(code.flat_map(str::split_whitespace).flat_map(str::bytes))
}
