//! Tells a helper or a solution that we wrote, and that nobody has edited since.

use std::path::{Path, PathBuf};

use super::workspace::Workspace;
use crate::util::files;
use crate::util::normalize::read_text;
use crate::util::seed::stable_hash;

/// The [`code_hash`] of each starter that a release wrote with no stamp.
const UNSTAMPED: [u32; 4] = [0x1DC2_5CE5, 0x4620_5426, 0x7E93_FB43, 0xB398_9241];

/// The hash by which [`is_example`] knows the checker and the interactor of each release.
const EXAMPLES: [u32; 5] = [0xC196_A7E1, 0x49EB_389B, 0x3966_FB26, 0xBEAC_400B, 0x48EA_1281];

/// A starter, with a last line that holds the hash of its code.
pub fn stamped(source: &str) -> String {
    format!("{}\n\n{}\n", source.trim_end(), stamp(code_hash(source)))
}

/// Whether a file has the code of one of our starters, or of the user's own `template`.
pub fn is_unedited(source: &Path, template: Option<&Path>) -> bool {
    let Ok(text) = read_text(source) else { return false };
    let hash = code_hash(&text);
    let is_template =
        |template| read_text(template).is_ok_and(|template| code_hash(&template) == hash);
    text.contains(&stamp(hash)) || UNSTAMPED.contains(&hash) || template.is_some_and(is_template)
}

/// Whether a checker or an interactor is still our example, however it has been formatted.
pub fn is_example(source: &Path) -> bool {
    let Ok(text) = read_text(source) else { return false };
    // rustfmt adds and removes these as it wraps lines.
    EXAMPLES.contains(&code_hash(&text.replace([',', ';', '{', '}'], "")))
}

/// Notes the code that a solution starts with. It gets no stamp, since it is to be submitted.
pub fn remember_solution(workspace: &Workspace, problem: &str, source: &str) {
    // Without the note, the starter is judged like any solution.
    let _ = files::replace(&solution_note(workspace, problem), source.as_bytes());
}

/// Whether a problem's solution still has that code.
pub fn is_unedited_solution(workspace: &Workspace, problem: &str) -> bool {
    is_unedited(&workspace.default_source(problem), Some(&solution_note(workspace, problem)))
}

fn solution_note(workspace: &Workspace, problem: &str) -> PathBuf {
    workspace.builds().join("starters").join(problem)
}

fn stamp(hash: u32) -> String {
    format!("// `judge` takes this for an unedited starter while its code has the hash {hash:08x}.")
}

/// A hash of a source without its comment lines and spacing, which a formatter may have changed.
fn code_hash(source: &str) -> u32 {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    stable_hash(code.flat_map(str::split_whitespace).flat_map(str::bytes))
}
