//! Finds a program that looks meant as the reference, but is not named so.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::helpers::{Role, is_no_program};
use super::misplaced::intended_name;
use super::model::Problem;
use crate::build::{language, sources};
use crate::util::files;

/// What people call a brute force.
const NAMES: [&str; 6] = ["brute", "bruteforce", "bf", "naive", "slow", "ref"];

/// The first such program in the problem's folders or among the solutions, apart from those that
/// are being `judged`.
pub fn find_unused(problem: &Problem, judged: &[PathBuf]) -> Result<Option<PathBuf>> {
    let place = &problem.place;
    let mut found = [files::entries(&place.home)?, files::entries(&place.testdata)?].concat();
    found.retain(|path| stem(path).split(['_', '-', ' ']).any(is_brute_name));

    let solution = problem.workspace.default_source(&place.name);
    let mut solutions = files::entries(solution.parent().unwrap_or(&solution))?;
    solutions.retain(|path| is_brute_of(&stem(path), problem));
    found.extend(solutions);

    found.retain(|path| is_program(path) && !judged.iter().any(|file| files::is_same(file, path)));
    // A reference that is rightly named and still not used is a starter that nobody has edited.
    found.retain(|path| {
        let is_in_place = path.parent() == Some(&place.home) && Role::Reference.names(path);
        !(is_in_place && language::is_source(path))
    });
    Ok(found.into_iter().min())
}

fn stem(path: &Path) -> String {
    intended_name(path).split('.').next().unwrap_or_default().to_owned()
}

fn is_brute_name(word: &str) -> bool {
    let word = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    NAMES.contains(&word) || strsim::osa_distance(word, "reference") <= 2
}

/// Whether a solution's name is such as `p_brute` or just `brute`, and is no problem of its own.
fn is_brute_of(stem: &str, problem: &Problem) -> bool {
    let name = problem.place.name.to_lowercase();
    let rests = [Some(stem), stem.strip_prefix(&name), stem.strip_suffix(&name)];
    rests.into_iter().flatten().any(|rest| is_brute_name(&rest.replace(['_', '-'], "")))
        && stem != name
        && !problem.workspace.place(stem).testdata.exists()
}

fn is_program(path: &Path) -> bool {
    let name = intended_name(path);
    // A reference may also be in a language that we cannot build. `brute.py.old` was put aside.
    let is_other_source = stem(path) == "reference"
        && name.matches('.').count() == 1
        && !is_no_program(name.as_ref());
    let is_executable = sources::is_folder_or_executable(path) && !name.contains('.');
    path.is_file() && (language::is_source(name.as_ref()) || is_other_source || is_executable)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::workspace::Workspace;

    #[test]
    fn a_brute_force_is_known_by_its_name_and_its_place() {
        for (file, is_found) in [
            ("problems/p/brute.py", true),
            ("problems/p/Naive2.cpp", true),
            ("problems/p/my_slow.rs", true),
            ("problems/p/refrence.rs", true),
            ("problems/p/reference.py.txt", true),
            ("problems/p/reference.nim", true),
            ("testdata/p/brute.c", true),
            ("src/bin/p_brute.rs", true),
            ("src/bin/naive.rs", true),
            ("src/bin/q_brute.rs", false),
            ("problems/p/brute.py.old", false),
            ("problems/p/reference.md", false),
            ("problems/p/rejected/slow.rs", false),
            ("testdata/p/slow.in", false),
            ("testdata/p/slow.ans", false),
            ("testdata/p/slow.unchecked", false),
        ] {
            let root = tempfile::TempDir::new().unwrap();
            let path = root.path().join(file);
            files::replace(&path, &b""[..]).unwrap();
            let problem = Problem::named(&Workspace::at(root.path().to_owned()), "p").unwrap();
            assert_eq!(
                find_unused(&problem, &[]).unwrap(),
                is_found.then(|| path.clone()),
                "{file}"
            );
            assert_eq!(find_unused(&problem, &[path]).unwrap(), None);
        }
    }
}
