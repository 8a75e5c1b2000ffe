//! Moves in every problem that another tool keeps in a folder.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use judge_core::problem::case::{Case, Cases};
use judge_core::problem::config::Config;
use judge_core::problem::defaults;
use judge_core::problem::name::Names;
use judge_core::problem::site::page::Page;
use judge_core::problem::site::profile::Sites;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::{Place, Workspace};
use judge_core::process::interrupt;
use judge_core::scaffold;
use judge_core::util::decode::read_text;
use judge_core::util::files::{self, IfExists};
use judge_core::util::seed::stable_hash;
use judge_core::util::text::show;
use judge_core::view::log::Log;

use super::code::{self, Dependencies, SolutionFate};
use super::formats::layout;
use super::formats::practice::{self, Crate, Practice};
use super::merge::{Merged, merge};
use super::receive::{note_lack_of_interactor, note_other_rules};

/// What came of `import --all`.
#[derive(Default)]
pub struct MovedIn {
    /// One that fails stops no other.
    pub problems: Vec<Result<Moved>>,
    pub dependencies: Dependencies,
    /// The sources that were not copied.
    pub passed_over: Vec<PathBuf>,
}

/// One problem that was moved in.
pub struct Moved {
    pub name: String,
    pub origin: PathBuf,
    pub cases: Merged,
    pub solution: SolutionFate,
    pub lacks_main: bool,
    /// What the problem lacks, or has otherwise than its origin.
    pub warnings: Log,
    pub notes: Vec<String>,
}

impl Moved {
    fn exit_status(&self) -> ExitStatus {
        match &self.solution {
            SolutionFate::Copied { lacking, .. } if !lacking.is_empty() => ExitStatus::Unjudged,
            _ => self.cases.exit_status(),
        }
    }
}

impl MovedIn {
    pub fn exit_status(&self) -> ExitStatus {
        let status = |problem: &Result<Moved>| {
            problem.as_ref().map_or(ExitStatus::Unjudged, Moved::exit_status)
        };
        self.problems.iter().map(status).max().unwrap_or_default()
    }
}

/// Imports every problem in a folder, and changes nothing there.
pub fn move_in(workspace: &Workspace, folder: &Path, if_exists: IfExists) -> Result<MovedIn> {
    let scratch = workspace.scratch.folder()?;
    let sites = Sites::load_or_built_in(&workspace.root);
    let ours = ["testdata", "problems"].map(|name| workspace.root.join(name));
    let found = practice::find(folder, &ours, &sites, scratch.path())?;
    ensure!(
        !found.problems.is_empty(),
        "no problems in {}; expected cargo-compete packages, .cph/ folders, oj's test/ folders, or \
         rust-competitive-helper's solutions",
        show(folder)
    );
    let mut mover = Mover {
        workspace,
        sites: &sites,
        names: Names::of(workspace)?,
        if_exists,
        taken: Vec::new(),
        filled: BTreeSet::new(),
    };
    let mut moved = MovedIn::default();
    for problem in found.problems {
        interrupt::check()?;
        moved.problems.push(problem.and_then(|problem| mover.problem(problem)));
    }
    moved.dependencies = code::add_dependencies(workspace, &found.crates, &mover.taken)?;
    let is_of_library = |source: &Path| {
        let holds = |it: &Crate| matches!(it, Crate::Library(folder) if source.starts_with(folder));
        moved.dependencies.added.iter().any(|name| holds(&found.crates[name]))
    };
    let taken = HashSet::<&PathBuf>::from_iter(&mover.taken);
    let is_left = |source: &PathBuf| !taken.contains(source) && !is_of_library(source);
    moved.passed_over = found.sources.into_iter().filter(is_left).collect();
    Ok(moved)
}

struct Mover<'a> {
    workspace: &'a Workspace,
    sites: &'a Sites,
    names: Names,
    if_exists: IfExists,
    /// The sources that were copied so far.
    taken: Vec<PathBuf>,
    /// The problems of this import so far.
    filled: BTreeSet<String>,
}

impl Mover<'_> {
    fn problem(&mut self, mut problem: Practice) -> Result<Moved> {
        let name = self.name(&problem);
        self.names.insert(name.clone());
        self.filled.insert(name.clone());
        let place = self.workspace.place(&name);
        // This comes first, so that an import which is cut short can go on.
        if !files::is_taken(&origin_file(&place)) {
            files::create(&origin_file(&place), origin_hash(&problem).as_bytes())?;
        }
        let mut warnings = Log::default();
        if files::is_taken(&place.settings()) {
            let rules = Config { title: None, url: None, judge: None, ..problem.config.clone() };
            note_other_rules(&place, &rules, &mut warnings)?;
        } else {
            files::create(&place.settings(), self.config(&problem)?.to_toml().as_bytes())?;
        }
        let solution = code::copy(self.workspace, &name, &problem, &mut self.taken)?;
        files::create_folder(&place.testdata)?;
        for case in &mut problem.cases {
            case.name = layout::name(&[&case.name]);
        }
        let cases = problem.cases.into_iter().map(|case| Ok(case.into()));
        let cases = merge(self.workspace, &place.testdata, cases, self.if_exists)?;
        if matches!(solution, SolutionFate::Absent) {
            scaffold::solution(self.workspace, &name, &problem.config, &mut Log::default())?;
        }
        if problem.config.interactive == Some(true) {
            note_lack_of_interactor(&name, &mut warnings);
        }
        problem.notes.extend(problem.config.unsupported);
        let Practice { origin, lacks_main, notes, .. } = problem;
        Ok(Moved { name, origin, cases, solution, lacks_main, warnings, notes })
    }

    /// The problem's name from an earlier import, or else a free one.
    fn name(&self, problem: &Practice) -> String {
        let mut tried = Names::default();
        loop {
            let name = tried.free(&problem.wish);
            let is_ours = self.names.has(&name) && self.is_same(&name, problem);
            if is_ours || self.names.free(&name) == name {
                return name;
            }
            tried.insert(name);
        }
    }

    /// Whether the problem of this name is that one: by its page, or else by where it was imported
    /// from. In doubt it is not, since a second copy loses nothing.
    fn is_same(&self, name: &str, problem: &Practice) -> bool {
        let page = problem.config.url.as_deref().and_then(|url| {
            Page::of(self.sites, url, problem.config.title.as_deref().unwrap_or_default())
        });
        if let Some(theirs) = page
            && let Some(ours) = Page::stored(self.workspace, self.sites, name)
        {
            return ours.is_same(&theirs);
        }
        let place = self.workspace.place(name);
        let origin = read_text(&origin_file(&place));
        origin.is_ok_and(|origin| origin.trim() == origin_hash(problem))
            && !self.filled.contains(name)
            && !has_other_inputs(&place, problem)
    }

    /// Its settings. If its tool says how to compare, the workspace's defaults do not change that.
    fn config(&self, problem: &Practice) -> Result<Config> {
        if !problem.states_comparison {
            return Ok(problem.config.clone());
        }
        Ok(problem.config.or(&defaults::undoing(self.workspace)?))
    }
}

fn origin_file(place: &Place) -> PathBuf {
    place.home.join(".origin")
}

/// A hash, since the path itself is not for a folder that may be published.
fn origin_hash(problem: &Practice) -> String {
    format!("{:x}", stable_hash(problem.origin.as_os_str().as_encoded_bytes().iter().copied()))
}

/// Whether both have cases, and no input in common. People reuse one folder for many problems.
fn has_other_inputs(place: &Place, problem: &Practice) -> bool {
    let input = |case: &Case| files::digest(&case.input).ok();
    let stored = Cases::find(&place.testdata).unwrap_or_default();
    let ours: HashSet<u64> = stored.iter().filter_map(|case| input(&case)).collect();
    let theirs: HashSet<u64> = problem.cases.iter().filter_map(input).collect();
    !ours.is_empty() && !theirs.is_empty() && ours.is_disjoint(&theirs)
}
