//! The crates that a solution may use, as cargo resolves them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Index;
use std::path::{Path, PathBuf};

use cargo_metadata::{DependencyKind, Metadata, Node, Package, Target, TargetKind};
use judge_core::problem::site::profile::SiteProfile;
use judge_core::problem::site::version::Version;

/// The solution, and then the library of each package in its dependency graph.
pub struct Crates(Vec<Crate>);

/// A library, or the solution.
#[derive(Clone, Default)]
pub struct Crate {
    /// Its own name in code. It is empty if the package has no library.
    pub name: String,
    pub root: PathBuf,
    /// Where its `Cargo.toml` is.
    pub folder: PathBuf,
    pub edition: String,
    pub features: Vec<String>,
    /// By the name that this crate's code uses for each.
    pub dependencies: BTreeMap<String, usize>,
    /// Whether the judge has it, so that it need not be inlined.
    pub is_provided: bool,
    /// Those of its features that the judge's copy lacks.
    pub lacked_features: Vec<String>,
    pub is_proc_macro: bool,
    pub has_build_script: bool,
    /// Absent for a solution that is in no package.
    pub package: Option<Package>,
}

/// What a build script gave its crate.
#[derive(Default)]
pub struct BuildScript {
    pub cfgs: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub out_dir: Option<String>,
    /// The native libraries to link.
    pub linked: Vec<String>,
}

impl Index<usize> for Crates {
    type Output = Crate;

    fn index(&self, id: usize) -> &Crate {
        &self.0[id]
    }
}

impl Crates {
    pub const SOLUTION: usize = 0;

    /// For a workspace with no `Cargo.toml`.
    pub fn solution_alone(root: &Path) -> Self {
        let edition = "2021".to_owned();
        Crates(vec![Crate { edition, folder: root.to_owned(), ..Crate::default() }])
    }

    /// A solution whose one dependency is this library.
    #[cfg(test)]
    pub fn with_library(library: Crate) -> Self {
        let mut crates = Crates::solution_alone(&library.folder);
        crates.0[Crates::SOLUTION].dependencies.insert(library.name.clone(), 1);
        crates.0.push(library);
        crates
    }

    pub fn new(root: &Path, metadata: &Metadata, site: &SiteProfile) -> Self {
        let mut crates = Crates::solution_alone(root);
        let ids: HashMap<_, _> =
            metadata.packages.iter().map(|package| &package.id).zip(1..).collect();
        crates.0.extend(metadata.packages.iter().map(|package| Crate::new(package, site)));
        let Some(resolve) = &metadata.resolve else { return crates };
        for Node { id, features, deps, .. } in &resolve.nodes {
            let krate = &mut crates.0[ids[id]];
            krate.features = features.iter().map(ToString::to_string).collect();
            krate.lacked_features = krate.features_lacked_by(site);
            for dependency in deps {
                if dependency.dep_kinds.iter().any(|edge| edge.kind == DependencyKind::Normal) {
                    krate.dependencies.insert(dependency.name.clone(), ids[&dependency.pkg]);
                }
            }
        }
        if let Some(own) = resolve.root.as_ref().map(|root| ids[root]) {
            let mut solution = Crate { is_proc_macro: false, ..crates[own].clone() };
            solution.dependencies.insert(solution.name.clone(), own);
            crates.0[Crates::SOLUTION] = solution;
        }
        crates
    }

    pub fn iter(&self) -> impl Iterator<Item = &Crate> {
        self.0.iter()
    }

    /// The crate with the innermost folder that holds a file.
    pub fn owner(&self, file: &Path) -> Option<&Crate> {
        let around = self.iter().filter(|krate| file.starts_with(&krate.folder));
        around.max_by_key(|krate| krate.folder.components().count())
    }

    /// Whether one crate depends on another, directly or not.
    pub fn needs(&self, user: &Crate, used: &Crate) -> bool {
        let mut dependencies = user.dependencies.values().map(|&id| &self[id]);
        dependencies.any(|other| other.root == used.root || self.needs(other, used))
    }

    /// Whether this is a crate that offers proconio's `#[fastout]`, and the judge lacks it.
    pub fn lacks_fastout(&self, id: usize) -> bool {
        let is_derive = |&id: &usize| self[id].name == "proconio_derive";
        let krate = &self[id];
        let passes_it_on = krate.name == "proconio" && krate.dependencies.values().any(is_derive);
        let lacks_it = !krate.is_provided || krate.lacked_features.contains(&"derive".into());
        lacks_it && (is_derive(&id) || passes_it_on)
    }
}

impl Crate {
    fn new(package: &Package, site: &SiteProfile) -> Self {
        let library = package.targets.iter().find(|target| is_library(target));
        let mut krate = Crate {
            name: library.map(|target| target.name.replace('-', "_")).unwrap_or_default(),
            root: library.map(|target| target.src_path.clone().into()).unwrap_or_default(),
            folder: package.manifest_path.with_file_name("").into(),
            edition: package.edition.to_string(),
            is_proc_macro: library.is_some_and(Target::is_proc_macro),
            has_build_script: package.targets.iter().any(Target::is_custom_build),
            package: Some(package.clone()),
            ..Crate::default()
        };
        // If the judge cannot compile this version, then it has an older one or none.
        let theirs = site.crate_version(&package.name).and_then(|version| version.parse().ok());
        let may_have_it = krate.rustc_needed_beyond(site).is_none()
            || theirs.is_some_and(|theirs: Version| theirs < krate.version());
        krate.is_provided =
            krate.is_published() && site.has(&package.name, krate.version()) && may_have_it;
        krate
    }

    /// Its `rust-version`, if that is newer than the judge's compiler.
    pub fn rustc_needed_beyond(&self, site: &SiteProfile) -> Option<Version> {
        let needed = self.package.as_ref()?.rust_version.as_ref()?;
        let needed = Version(needed.major, needed.minor);
        (needed > site.rustc()?).then_some(needed)
    }

    fn features_lacked_by(&self, site: &SiteProfile) -> Vec<String> {
        let Some(package) = self.package.as_ref().filter(|_| self.is_provided) else {
            return Vec::new();
        };
        let Some(mut theirs) = site.crate_features(&package.name) else { return Vec::new() };
        let mut lacked = self.features.clone();
        let mut seen = HashSet::new();
        while let Some(entry) = theirs.pop() {
            // `libm/force` turns on the feature `libm`, if there is one.
            let feature = entry.split('/').next().unwrap_or(entry);
            lacked.retain(|ours| ours != feature);
            if seen.insert(feature) {
                theirs.extend(
                    package.features.get(feature).into_iter().flatten().map(String::as_str),
                );
            }
        }
        lacked
    }

    /// Its name in `Cargo.toml`.
    pub fn package_name(&self) -> &str {
        self.package.as_ref().map_or("", |package| &package.name)
    }

    /// The body of a module that stands for cargo's own build of it.
    pub fn reexport(&self) -> String {
        format!("pub use ::{}::*;", self.name)
    }

    /// The argument that makes cargo build its package.
    pub fn package_flag(&self) -> String {
        format!("--package={}", self.package.as_ref().map_or("", |package| &package.id.repr))
    }

    /// The argument that makes cargo build this crate alone: its library, or else the solution.
    pub fn target_flag(&self, solution: &Path) -> String {
        let mut targets = self.package.iter().flat_map(|package| &package.targets);
        match targets.find(|target| target.src_path == solution) {
            _ if !self.name.is_empty() => "--lib".to_owned(),
            Some(binary) => format!("--bin={}", binary.name),
            None => "--bins".to_owned(),
        }
    }

    pub fn version(&self) -> Version {
        let version = self.package.as_ref().map(|package| &package.version);
        version.map_or(Version(0, 0), |version| Version(version.major, version.minor))
    }

    /// Whether it comes from a registry. Only such a crate is sure to be the one that a judge has
    /// under that name, and not to be the user's own.
    pub fn is_published(&self) -> bool {
        let source = self.package.as_ref().and_then(|package| package.source.as_ref());
        source.is_some_and(|source| !source.repr.starts_with("git+"))
    }
}

fn is_library(target: &Target) -> bool {
    use TargetKind::{DyLib, Lib, ProcMacro, RLib};
    target.kind.iter().any(|kind| matches!(kind, Lib | RLib | DyLib | ProcMacro))
}
