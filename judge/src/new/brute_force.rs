//! Keeps a solution as its problem's reference, before a faster one takes its place.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use judge_core::evaluate::Evaluator;
use judge_core::problem::helpers::Role;
use judge_core::problem::{Problem, starter};
use judge_core::scaffold;
use judge_core::util::files::{self, IfExists};
use judge_core::util::text::show;
use judge_core::view::log::Log;

/// The reference that somebody has worked on, if there is one.
pub fn written_reference(problem: &Problem) -> Result<Option<PathBuf>> {
    let mut references = references(problem)?.into_iter();
    Ok(references.find(|path| !scaffold::is_starting_reference(problem, path)))
}

/// Changes nothing unless the copy compiles. A solution that has a folder is copied with that.
pub fn copy_solution(problem: &Problem, if_written: IfExists, log: &mut Log) -> Result<()> {
    let Problem { workspace, place, .. } = problem;
    let main = workspace.source(&place.name)?;
    let is_starter = starter::is_unedited_solution(workspace, &place.name);
    ensure!(!is_starter, "{} is still the starter; write the brute force there first", show(&main));
    if let (Some(old), IfExists::Refuse) = (written_reference(problem)?, if_written) {
        bail!("{} exists already; remove it to keep this solution instead", show(&old));
    }
    let (source, copy) = match main.parent().filter(|folder| folder.ends_with(&place.name)) {
        Some(folder) => (folder, place.home.join("reference")),
        None => (&*main, place.home.join("reference.rs")),
    };

    // Hidden, and so no helper, but in sight of the user should we be killed.
    files::create_folder(&place.home)?;
    let earlier = tempfile::Builder::new().prefix(".earlier-").tempdir_in(&place.home)?;
    move_all(&references(problem)?, earlier.path())?;
    let is_free = !files::is_taken(&copy);
    let result = copy_all(source, &copy).and_then(|()| {
        Evaluator::new(Problem::named(workspace, &place.name)?, 0, 1).require(Role::Reference)
    });
    if result.is_err() {
        if is_free {
            let _ = fs::remove_file(&copy).or_else(|_| fs::remove_dir_all(&copy));
        }
        move_all(&files::entries(earlier.path())?, &place.home)?;
    }
    result.with_context(|| format!("{} was not kept", show(source)))?;
    log.line("kept", format_args!("{} as {}", show(source), show(&copy)));
    Ok(())
}

fn references(problem: &Problem) -> Result<Vec<PathBuf>> {
    let mut paths = files::sorted_entries(&problem.place.home)?;
    let is_program = |path: &Path| {
        problem.helpers.source(Role::Reference).is_ok_and(|source| source == Some(path))
    };
    paths.retain(|path| path.ends_with("reference.rs") || is_program(path));
    Ok(paths)
}

fn move_all(paths: &[PathBuf], folder: &Path) -> Result<()> {
    for path in paths {
        fs_err::rename(path, folder.join(path.file_name().unwrap_or_default()))?;
    }
    Ok(())
}

fn copy_all(source: &Path, copy: &Path) -> Result<()> {
    if source.is_file() {
        return files::create(copy, files::open(source)?);
    }
    for name in files::below(source)? {
        files::create(&copy.join(&name), files::open(&source.join(&name))?)?;
    }
    Ok(())
}
