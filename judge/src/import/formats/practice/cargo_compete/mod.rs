//! cargo-compete keeps a Cargo package for each contest, and a file of cases for each problem.

mod location;
mod suite;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use judge_core::problem::config::Config;
use judge_core::problem::site::origin::Origin;
use judge_core::util::decode::read_text;
use judge_core::util::text::show;
use serde::Deserialize;

use super::{Practice, PracticeReader};
use location::SuiteLocation;

/// What we use of a `Cargo.toml`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Manifest {
    package: PackageTable,
    bin: Vec<Target>,
    example: Vec<Target>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PackageTable {
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Metadata {
    cargo_compete: Contest,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Contest {
    /// The path of `compete.toml`.
    config: Option<PathBuf>,
    bin: BTreeMap<String, ListedProblem>,
    example: BTreeMap<String, ListedProblem>,
}

/// Its key is the target's name. Older releases keyed it by the alias, and gave the name inside.
#[derive(Deserialize)]
struct ListedProblem {
    name: Option<String>,
    alias: Option<String>,
    problem: Option<Page>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Page {
    Url(String),
    /// The oldest releases might give no address.
    Table {
        url: Option<String>,
    },
}

#[derive(Deserialize)]
struct Target {
    name: String,
    path: Option<PathBuf>,
}

/// A problem, as its package describes it.
struct Solved {
    name: String,
    alias: String,
    url: Option<String>,
    /// Within the package.
    source: PathBuf,
}

/// Adds the problems of the package in this folder to those found, if it is cargo-compete's.
pub fn read(folder: &Path, reader: &mut PracticeReader) -> Result<()> {
    let path = folder.join("Cargo.toml");
    let Some(text) = read_text(&path).ok().filter(|text| text.contains("cargo-compete")) else {
        return Ok(());
    };
    let manifest: Manifest = toml::from_str(&text).with_context(|| show(&path))?;
    let config = manifest.package.metadata.cargo_compete.config.as_deref();
    let location = SuiteLocation::of(folder, config)?;
    for solved in manifest.problems() {
        let problem = location
            .path(&solved.name, &solved.alias, solved.url.as_deref())
            .and_then(|suite| problem(folder, solved, &suite, reader));
        reader.found.problems.push(problem);
    }
    Ok(())
}

fn problem(
    folder: &Path,
    Solved { name, url, source, .. }: Solved,
    suite: &Path,
    reader: &PracticeReader,
) -> Result<Practice> {
    let origin = url.as_ref().and_then(|url| Origin::of(reader.sites, url, &name));
    let site = origin.as_ref().and_then(|origin| origin.site);
    let mut problem = Practice {
        origin: suite.to_owned(),
        wish: origin.map_or(name, |origin| origin.name),
        config: Config { url, judge: site.map(|site| site.name.clone()), ..Config::default() },
        solution: Some(folder.join(source)).filter(|source| source.is_file()),
        ..Practice::default()
    };
    if suite.exists() {
        suite::read(suite, &reader.spare_folder()?, &mut problem).with_context(|| show(suite))?;
    } else {
        problem.notes.push(format!("there is no {}, so it has no cases", show(suite)));
    }
    Ok(problem)
}

impl Manifest {
    fn problems(&self) -> Vec<Solved> {
        let contest = &self.package.metadata.cargo_compete;
        let mut problems = Vec::new();
        for (listed, targets, folder) in
            [(&contest.bin, &self.bin, "src/bin"), (&contest.example, &self.example, "examples")]
        {
            for (key, problem) in listed {
                let name = problem.name.as_ref().unwrap_or(key);
                let target = targets.iter().find(|target| target.name == *name);
                let path = target.and_then(|target| target.path.clone());
                problems.push(Solved {
                    name: name.clone(),
                    alias: problem.alias.as_ref().unwrap_or(key).clone(),
                    url: problem.problem.as_ref().and_then(Page::url),
                    source: path.unwrap_or_else(|| format!("{folder}/{name}.rs").into()),
                });
            }
        }
        problems
    }
}

impl Page {
    fn url(&self) -> Option<String> {
        match self {
            Self::Url(url) => Some(url.clone()),
            Self::Table { url } => url.clone(),
        }
    }
}
