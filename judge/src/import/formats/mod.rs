//! Problems as others store them: one module for each format.
//!
//! A setter's package, in any format, is read into a [`Package`]. What a contestant's tools keep is
//! read by [`practice`].

pub mod archive;
pub mod companion;
mod contents;
mod heuristic;
mod includes;
mod kattis;
mod keys;
pub mod layout;
mod library_checker;
mod links;
mod paths;
mod polygon;
pub mod practice;
#[cfg(test)]
mod tests;
mod tree;
mod yaml;

use anyhow::{Result, bail};
use judge_core::util::text::escape;

use archive::Archive;
use tree::Tree;

pub use contents::Package;

struct PackageFormat {
    /// The file at the top of such a package.
    marker: &'static str,
    /// Other tools use those file names too, so it must also have a path that starts like this.
    signs: &'static [&'static str],
    read: fn(&mut Tree) -> Result<Package>,
}

const FORMATS: [PackageFormat; 4] = [
    PackageFormat {
        marker: "problem.yaml",
        signs: &["data/", "generators/", "submissions/"],
        read: kattis::read,
    },
    PackageFormat {
        marker: "problem.xml",
        signs: &["tests/", "files/", "solutions/"],
        read: polygon::read,
    },
    PackageFormat {
        marker: "info.toml",
        signs: &["checker.cpp", "verifier.cpp"],
        read: library_checker::read,
    },
    PackageFormat {
        marker: "Cargo.toml",
        signs: &["src/bin/vis.rs", "src/bin/tester.rs"],
        read: heuristic::read,
    },
];

/// Where Kattis and Polygon keep a statement.
const STATEMENTS: [&str; 6] = [
    "statement/problem.en.md",
    "statement/problem.en.tex",
    "problem_statement/problem.en.md",
    "problem_statement/problem.en.tex",
    "problem_statement/problem.tex",
    "statements/english/problem.tex",
];

/// The package in an archive, if there is one. Nothing of it is run.
pub fn read(archive: &mut Archive) -> Result<Option<Package>> {
    let mut found: Vec<(String, &PackageFormat)> = Vec::new();
    for path in archive.paths().iter().filter(|path| !layout::is_litter(path)) {
        let (root, file) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
        let Some(format) = FORMATS.iter().find(|format| format.marker == file) else { continue };
        let mut inside = archive.paths().iter().filter_map(|path| path.strip_prefix(root));
        if inside.any(|path| format.signs.iter().any(|sign| path.starts_with(sign))) {
            found.push((root.to_owned(), format));
        }
    }
    found.sort_by_key(|(root, format)| (root.len(), format.marker != "problem.yaml"));
    let Some((root, format)) = found.first() else { return Ok(None) };
    if let Some((other, _)) = found.iter().find(|(other, _)| !other.starts_with(root)) {
        let (root, other) = (escape(root), escape(other));
        bail!("{root} and {other} are different problems; import one folder at a time");
    }
    let mut tree = Tree::new(archive, root);
    let mut package = (format.read)(&mut tree)?;
    if let Some(path) = STATEMENTS.iter().find(|path| tree.position(path).is_some()) {
        package.statement = tree.text(path)?;
    }
    package.finish()?;
    Ok(Some(package))
}
