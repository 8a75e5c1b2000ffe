//! The crates that a solution may use, as cargo resolves them, and how each can reach the judge.

use std::collections::{BTreeMap, HashMap};
use std::ops::Index;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::toolchain::{self, Rustc};
use crate::problem::site::profile::SiteProfile;
use crate::problem::site::version::Version;

/// The solution, then its package's library, then all that those depend on.
pub struct Crates(Vec<Crate>);

#[derive(Clone, Default)]
pub struct Crate {
    /// Its own name in code.
    pub name: String,
    pub root: PathBuf,
    /// Where its `Cargo.toml` is.
    pub folder: PathBuf,
    pub edition: String,
    pub features: Vec<String>,
    /// By the name that this crate's code uses for each.
    pub dependencies: BTreeMap<String, usize>,
    pub supply: Supply,
    pub package: Package,
    /// Whether it belongs to the user's own workspace.
    is_member: bool,
}

#[derive(Clone, Default, PartialEq)]
pub enum Supply {
    #[default]
    Inline,
    /// The judge has it.
    Judge,
    /// The judge lacks it, and it cannot be inlined for this reason.
    Refused(String),
}

impl Index<usize> for Crates {
    type Output = Crate;

    fn index(&self, id: usize) -> &Crate {
        &self.0[id]
    }
}

impl Crates {
    pub const SOLUTION: usize = 0;

    pub fn load(root: &Path, judge: &SiteProfile, rustc: &Rustc) -> Result<Self> {
        let manifest = root.join("Cargo.toml");
        let alone =
            Crate { edition: "2021".to_owned(), folder: root.to_owned(), ..Crate::default() };
        if !manifest.is_file() {
            return Ok(Crates(vec![alone]));
        }
        let mut cargo = toolchain::cargo(root);
        cargo.args(["metadata", "--format-version=1", "--filter-platform", &rustc.host]);
        let metadata: Metadata = serde_json::from_str(&toolchain::stdout(&mut cargo)?)
            .context("cannot understand `cargo metadata`")?;
        let mut crates = metadata.crates(alone);
        let mut decided = vec![false; crates.0.len()];
        (1..decided.len()).for_each(|id| crates.decide(id, judge, &mut decided));
        Ok(crates)
    }

    fn decide(&mut self, id: usize, judge: &SiteProfile, decided: &mut [bool]) {
        if std::mem::replace(&mut decided[id], true) {
            return;
        }
        for dependency in self[id].dependencies.clone().into_values() {
            self.decide(dependency, judge, decided);
        }
        let package = &self[id].package;
        self.0[id].supply =
            match package.is_published() && judge.has(&package.name, package.series()) {
                true => Supply::Judge,
                false => self.obstacle(id).map_or(Supply::Inline, Supply::Refused),
            };
    }

    /// Why a crate is more than plain source, if it is.
    fn obstacle(&self, id: usize) -> Option<String> {
        let Crate { package, edition, dependencies, is_member, .. } = &self[id];
        let refused = dependencies
            .values()
            .map(|&id| &self[id])
            .find(|it| matches!(it.supply, Supply::Refused(_)));
        if package.target(&["proc-macro"]).is_some() {
            Some("it is a procedural macro".to_owned())
        } else if package.target(&["custom-build"]).is_some() && !is_member {
            Some("it has a build script".to_owned())
        } else if edition == "2015" {
            Some("it is written in edition 2015".to_owned())
        } else {
            // The user's own library is let off, since the part in use may not need that crate.
            refused
                .filter(|_| package.is_published())
                .map(|it| format!("it needs {}, which is not plain source", it.package.name))
        }
    }
}

/// The part of `cargo metadata` that we read.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_members: Vec<String>,
    resolve: Resolve,
}

#[derive(Clone, Default, Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub license_file: Option<PathBuf>,
    pub repository: Option<String>,
    pub source: Option<String>,
    edition: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Clone, Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct Resolve {
    root: Option<String>,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    features: Vec<String>,
    deps: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    pkg: String,
    dep_kinds: Vec<DependencyKind>,
}

#[derive(Deserialize)]
struct DependencyKind {
    /// Absent for an ordinary dependency.
    kind: Option<String>,
}

impl Package {
    pub fn series(&self) -> Version {
        self.version.parse().unwrap_or(Version(0, 0))
    }

    /// Only a registry's crate is sure to be the one that a judge has under that name.
    fn is_published(&self) -> bool {
        self.source.as_ref().is_some_and(|source| !source.starts_with("git+"))
    }

    fn target(&self, kinds: &[&str]) -> Option<&Target> {
        self.targets
            .iter()
            .find(|target| target.kind.iter().any(|kind| kinds.contains(&kind.as_str())))
    }
}

impl Metadata {
    fn crates(self, alone: Crate) -> Crates {
        let ids: HashMap<_, _> = self.packages.iter().map(|package| &package.id).zip(1..).collect();
        let nodes: HashMap<_, _> = self.resolve.nodes.iter().map(|node| (&node.id, node)).collect();
        let libraries = self
            .packages
            .iter()
            .map(|package| self.library(package, nodes.get(&package.id).copied(), &ids));
        let mut crates: Vec<_> = std::iter::once(alone).chain(libraries).collect();
        if let Some(&own) = self.resolve.root.as_ref().and_then(|root| ids.get(root)) {
            let mut solution = crates[own].clone();
            solution.dependencies.insert(solution.name.clone(), own);
            crates[Crates::SOLUTION] = solution;
        }
        Crates(crates)
    }

    /// The name is empty if the package has no library.
    fn library(
        &self,
        package: &Package,
        node: Option<&Node>,
        ids: &HashMap<&String, usize>,
    ) -> Crate {
        let target = package.target(&["lib", "rlib", "dylib", "proc-macro"]);
        let is_ordinary =
            |dependency: &&Dependency| dependency.dep_kinds.iter().any(|it| it.kind.is_none());
        let dependencies = node.iter().flat_map(|node| &node.deps).filter(is_ordinary);
        Crate {
            name: target.map(|target| target.name.replace('-', "_")).unwrap_or_default(),
            root: target.map(|target| target.src_path.clone()).unwrap_or_default(),
            folder: package.manifest_path.with_file_name(""),
            edition: package.edition.clone(),
            features: node.map(|node| node.features.clone()).unwrap_or_default(),
            dependencies: dependencies
                .filter_map(|it| Some((it.name.clone(), *ids.get(&it.pkg)?)))
                .collect(),
            supply: Supply::Inline,
            package: package.clone(),
            is_member: self.workspace_members.contains(&package.id),
        }
    }
}
