//! Which program is to be judged, and building it.

use std::path::PathBuf;

use super::model::Problem;
use crate::build::{BuildError, Built, Debugging, Program};

#[derive(Clone, Default)]
pub struct Solution {
    pub source: Source,
    pub debugging: Debugging,
}

#[derive(Clone, Default)]
pub enum Source {
    /// The problem's own, in `src/bin`.
    #[default]
    Own,
    File(PathBuf),
    /// Something that is built already, such as a user's command.
    Program(Program),
}

impl From<Source> for Solution {
    fn from(source: Source) -> Self {
        Self { source, debugging: Debugging::Off }
    }
}

impl Solution {
    pub fn is_own(&self) -> bool {
        matches!(self.source, Source::Own)
    }

    pub fn build(&self, problem: &Problem) -> Built {
        self.build_all(&[Some(problem)]).remove(0)
    }

    /// The program for each of these problems, where there is one.
    pub fn build_all(&self, problems: &[Option<&Problem>]) -> Vec<Built> {
        let mut built = vec![None; problems.len()];
        for (index, problem) in problems.iter().enumerate() {
            let Some(problem) = problem.filter(|_| built[index].is_none()) else { continue };
            let profile = problem.profile(self.debugging);
            // Problems with one profile are built together.
            let mut alike = Vec::new();
            let mut names = Vec::new();
            for (index, other) in problems.iter().enumerate() {
                if let Some(other) = other.filter(|other| other.profile(self.debugging) == profile)
                {
                    alike.push(index);
                    names.push(other.place.name.as_str());
                }
            }
            let builder = problem.workspace.builder();
            let programs = match &self.source {
                Source::Own => builder.binaries(&names, profile),
                Source::File(source) => vec![builder.file(source, profile); names.len()],
                Source::Program(program) => vec![Ok(program.clone()); names.len()],
            };
            for (index, program) in alike.into_iter().zip(programs) {
                built[index] = Some(program);
            }
        }
        let unloaded = || Err(BuildError::Other("its problem could not be loaded".into()));
        built.into_iter().map(|program| program.unwrap_or_else(unloaded)).collect()
    }

    /// Its main source file, if we know it.
    pub fn main_file(&self, problem: &Problem) -> Option<PathBuf> {
        match &self.source {
            Source::Own => problem.workspace.source(&problem.place.name).ok(),
            Source::File(source) => Some(source.clone()),
            Source::Program(_) => None,
        }
    }

    /// The files that the command line names for it.
    pub fn named_files(&self) -> Vec<PathBuf> {
        match &self.source {
            Source::Own => Vec::new(),
            Source::File(source) => vec![source.clone()],
            Source::Program(program) => program
                .command
                .words
                .iter()
                .map(PathBuf::from)
                .filter(|word| word.is_file())
                .collect(),
        }
    }
}
