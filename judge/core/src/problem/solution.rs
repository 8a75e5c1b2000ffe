//! Which program is to be judged, and building it.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use super::model::Problem;
use crate::build::{Built, Debugging, Profile, Program, language};
use crate::process::CommandLine;
use crate::util::files;

/// The stem of a solution that lies in its problem's folder.
pub const STEM: &str = "solution";

/// What the user asks to have judged. It may serve several problems.
#[derive(Clone, Default)]
pub struct Solution {
    pub source: SolutionSource,
    pub debugging: Debugging,
}

/// Where a solution comes from.
#[derive(Clone, Default)]
pub enum SolutionSource {
    /// The problem's own: in `src/bin`, or else in another language in its folder.
    #[default]
    Own,
    File(PathBuf),
    /// A command of the user's, which needs no build.
    Command(CommandLine),
    /// Something that we have built in another way, such as a bundle.
    Built(Program),
}

impl From<SolutionSource> for Solution {
    fn from(source: SolutionSource) -> Self {
        Self { source, debugging: Debugging::Off }
    }
}

impl Solution {
    /// Whether each problem is judged by its own solution.
    pub fn is_own(&self) -> bool {
        matches!(self.source, SolutionSource::Own)
    }

    /// The program for one problem.
    pub fn build(&self, problem: &Problem) -> Built {
        let built = self.build_together(&[problem], problem.profile(self.debugging)).remove(0);
        self.with_wrapping(built, problem)
    }

    /// The same from an incremental build, if this is the problem's own and was edited lately.
    pub(crate) fn build_incrementally(&self, problem: &Problem) -> Option<Built> {
        if !self.is_own() || in_another_language(problem).is_some() {
            return None;
        }
        let profile = problem.profile(self.debugging);
        let built = problem.workspace.builder().incremental_binary(&problem.place.name, profile)?;
        Some(self.with_wrapping(built, problem))
    }

    /// The program for each of these problems, by its name.
    pub(crate) fn build_all(&self, problems: &[&Problem]) -> HashMap<String, Built> {
        let mut by_profile: BTreeMap<Profile, Vec<&Problem>> = BTreeMap::new();
        for &problem in problems {
            by_profile.entry(problem.profile(self.debugging)).or_default().push(problem);
        }
        let mut programs = HashMap::new();
        for (profile, group) in by_profile {
            for (problem, built) in group.iter().zip(self.build_together(&group, profile)) {
                programs.insert(problem.place.name.clone(), self.with_wrapping(built, problem));
            }
        }
        programs
    }

    /// Lets a build with overflow checks be made again without them, should one of them fire.
    fn with_wrapping(&self, built: Built, problem: &Problem) -> Built {
        let is_source = matches!(self.source, SolutionSource::Own | SolutionSource::File(_));
        if !is_source || !problem.profile(self.debugging).overflow_checks {
            return built;
        }
        let (solution, problem) = (self.clone(), problem.clone());
        let profile = Profile { overflow_checks: false, debugging: Debugging::Off };
        Ok(built?.with_wrapping(move || solution.build_together(&[&problem], profile).remove(0)))
    }

    /// The programs for one or more problems that share a profile.
    fn build_together(&self, problems: &[&Problem], profile: Profile) -> Vec<Built> {
        let builder = problems[0].workspace.builder();
        let shared = match &self.source {
            SolutionSource::Own => {
                return build_own(problems, profile);
            }
            SolutionSource::File(source) => {
                let build =
                    |problem: &&Problem| builder.file(source, profile, problem.conventions());
                return problems.iter().map(build).collect();
            }
            SolutionSource::Command(command) => Ok(Program::in_place(command.clone())),
            SolutionSource::Built(program) => Ok(program.clone()),
        };
        vec![shared; problems.len()]
    }

    /// Its main source file, if we know it.
    pub fn main_file(&self, problem: &Problem) -> Option<PathBuf> {
        match &self.source {
            SolutionSource::Own => problem
                .workspace
                .source(&problem.place.name)
                .ok()
                .or_else(|| in_another_language(problem)),
            SolutionSource::File(source) => Some(source.clone()),
            SolutionSource::Command(_) | SolutionSource::Built(_) => None,
        }
    }

    /// The files that the command line names for it.
    pub fn named_files(&self) -> Vec<PathBuf> {
        match &self.source {
            SolutionSource::Own | SolutionSource::Built(_) => Vec::new(),
            SolutionSource::File(source) => vec![source.clone()],
            SolutionSource::Command(command) => {
                command.words.iter().map(PathBuf::from).filter(|word| word.is_file()).collect()
            }
        }
    }
}

/// Each problem's own solution. Cargo builds those in Rust in one go.
fn build_own(problems: &[&Problem], profile: Profile) -> Vec<Built> {
    let builder = problems[0].workspace.builder();
    let sources = Vec::from_iter(problems.iter().map(|&it| (it, in_another_language(it))));
    let in_rust = sources.iter().filter(|(_, other)| other.is_none());
    let names = Vec::from_iter(in_rust.map(|(problem, _)| &*problem.place.name));
    let binaries = if names.is_empty() { Vec::new() } else { builder.binaries(&names, profile) };
    let mut binaries = binaries.into_iter();
    let build = |(problem, other): (&Problem, Option<PathBuf>)| match other {
        Some(source) => builder.file(&source, profile, problem.conventions()),
        None => binaries.next().expect("there is one for each name"),
    };
    sources.into_iter().map(build).collect()
}

/// A file such as `problems/PROBLEM/solution.cpp`, if the problem has no solution in Rust.
fn in_another_language(problem: &Problem) -> Option<PathBuf> {
    let mut sources = files::entries(&problem.place.home).ok()?;
    sources.retain(|path| path.file_stem() == Some(STEM.as_ref()) && language::is_source(path));
    // Of several, none is known to be the one that is meant.
    let [only] = sources.try_into().ok()?;
    problem.workspace.source(&problem.place.name).is_err().then_some(only)
}
