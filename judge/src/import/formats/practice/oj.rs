//! `oj download` leaves a folder for each problem, with its cases in `test/`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use judge_core::build::language;
use judge_core::problem::case::Cases;
use judge_core::util::files;
use judge_core::util::text::show;

use super::{Practice, PracticeReader, helper};
use crate::import::formats::paths::{file_name, parent};

/// The second is atcoder-cli's.
const CASE_FOLDERS: [&str; 2] = ["test", "tests"];

/// `top` is the folder that the user named.
pub fn read(folder: &Path, top: &Path, reader: &mut PracticeReader) -> Result<()> {
    let mut problem =
        Practice { wish: name(folder, top), origin: folder.to_owned(), ..Practice::default() };
    add_cases(folder, &mut problem)?;
    let main = folder.join("src").join("main.rs");
    if problem.cases.is_empty() || helper::solution_in(&main).is_some() {
        return Ok(());
    }
    let mut sources = files::sorted_entries(folder)?;
    sources.push(main);
    sources.retain(|path| language::is_source(path) && path.is_file());
    problem.solution = solution(&sources).cloned();
    if problem.solution.is_none() && !sources.is_empty() {
        problem.notes.push(format!("cannot tell which file in {} is the solution", show(folder)));
    }
    reader.found.problems.push(Ok(problem));
    Ok(())
}

/// Adds the cases that lie beside a solution, and a note for each that is not whole.
pub fn add_cases(folder: &Path, problem: &mut Practice) -> Result<()> {
    for tests in CASE_FOLDERS.map(|name| folder.join(name)).iter().filter(|path| path.is_dir()) {
        for case in Cases::find(tests)?.iter().filter(|case| !case.name.contains('/')) {
            match case.defect {
                Some(defect) => problem.notes.push(defect),
                None => problem.cases.push(case),
            }
        }
    }
    Ok(())
}

/// The only source, or the one named `main`. Rust comes first.
fn solution(sources: &[PathBuf]) -> Option<&PathBuf> {
    let is_main =
        |path: &&PathBuf| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"));
    let main = sources.iter().filter(is_main).min_by_key(|path| !path.ends_with("main.rs"));
    if let [only] = sources { Some(only) } else { main }
}

/// `abc300/a` is `abc300_a`.
fn name(folder: &Path, top: &Path) -> String {
    let last = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    match folder.parent() {
        Some(contest) if last(folder).len() <= 2 || contest.starts_with(top) && contest != top => {
            format!("{}_{}", last(contest), last(folder))
        }
        _ => last(folder),
    }
}

/// Two folders among these paths that are `oj`'s for different problems.
pub fn two_problems(paths: &[String]) -> Option<[&str; 2]> {
    let is_download = |path: &&String| {
        let in_test = file_name(parent(path)) == "test" && path.ends_with(".in");
        in_test || file_name(path) == "sample-1.in"
    };
    let mut folders = paths.iter().filter(is_download).map(|path| parent(path));
    let first = folders.next()?;
    let mut both = [first, folders.find(|other| *other != first)?];
    both.sort();
    Some(both)
}
