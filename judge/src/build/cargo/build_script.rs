//! The files that a build script's run depends on, which no dep-info lists in full.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::{Artifact, BuildScript};

use crate::build::folder::files_in;
use crate::util::files;

/// What in a package no build script is expected to read, though cargo would count it.
const UNRELATED: [&str; 5] = ["target", "testdata", "problems", "src/bin", "Cargo.lock"];

/// If the artifact is a build script: the files that it says it reads, or else its whole package,
/// and the libraries that it links from outside the build.
pub fn inputs(artifact: &Artifact, runs: &[BuildScript]) -> Vec<PathBuf> {
    let run = runs.iter().find(|run| run.package_id == artifact.package_id);
    let Some(run) = run.filter(|_| artifact.target.is_custom_build()) else { return Vec::new() };
    let package = artifact.manifest_path.as_std_path().parent().unwrap_or(Path::new(""));
    let said = fs::read(run.out_dir.with_file_name("output")).unwrap_or_default();
    let mut paths: Vec<_> = String::from_utf8_lossy(&said)
        .lines()
        .filter_map(|line| Some(package.join(line.split_once(":rerun-if-changed=")?.1)))
        .collect();
    if paths.is_empty() {
        paths = files::entries(package).unwrap_or_default();
        paths.retain(|path| !is_unrelated(path, package));
    }
    paths.extend(libraries(run, package));
    let mut inputs: Vec<_> = paths.iter().flat_map(|path| files_at(path)).collect();
    inputs.retain(|path| paths.contains(path) || !is_unrelated(path, package));
    inputs.sort();
    inputs
}

fn is_unrelated(path: &Path, package: &Path) -> bool {
    UNRELATED.iter().any(|name| path.starts_with(package.join(name)))
}

/// The archives in the folders that it adds to the linker's search.
fn libraries(run: &BuildScript, package: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in &run.linked_paths {
        // It may start with a kind: `native=lib`.
        let folder = package.join(path.as_str().split_once('=').map_or(path.as_str(), |it| it.1));
        if !folder.starts_with(&run.out_dir) {
            found.extend(files::entries(&folder).unwrap_or_default());
        }
    }
    found.retain(|path| path.extension().is_some_and(|it| it == "a" || it == "lib"));
    found
}

/// A file itself, or all the files below a folder. A folder that cannot be listed stands for itself,
/// and since it has no digest, the build is never taken for fresh.
fn files_at(path: &Path) -> Vec<PathBuf> {
    let below = (!path.is_file()).then(|| files_in(path).ok()).flatten();
    below.unwrap_or_else(|| vec![path.to_owned()])
}
