//! Remembers what a program has passed, so that `watch` and `submit` need not search again.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use judge_core::build::Program;
use judge_core::evaluate::Evaluator;
use judge_core::problem::helpers::Role;
use judge_core::util::files;

use super::stock::key;

/// The passes of one program. Each holds for as long as the settings, the spec and the helpers
/// behind it stay the same.
pub struct Passes<'a> {
    pub evaluator: &'a Evaluator,
    pub program: &'a Program,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Limits,
    Answers,
    Dropped,
}

impl Passes<'_> {
    /// The CPU time of its slowest run, if it has passed the trial at the limits.
    pub fn limits(&self) -> Option<Duration> {
        self.read(Kind::Limits).map(Duration::from_micros)
    }

    pub fn note_limits(&self, slowest: Duration) -> Result<()> {
        self.write(Kind::Limits, slowest.as_micros() as u64)
    }

    /// How many of its answers a search has found right.
    pub fn answers(&self) -> Option<u64> {
        self.read(Kind::Answers)
    }

    pub fn note_answers(&self, count: u64) -> Result<()> {
        self.write(Kind::Answers, count)
    }

    /// Whether the user has dropped a find, which a search would only make again.
    pub fn has_dropped(&self) -> bool {
        self.read(Kind::Dropped).is_some()
    }

    pub fn note_dropped(&self) -> Result<()> {
        self.write(Kind::Dropped, 0)
    }

    /// A find speaks against every earlier pass.
    pub fn forget(&self) {
        for kind in [Kind::Limits, Kind::Answers, Kind::Dropped] {
            let _ = fs::remove_file(self.path(kind));
        }
    }

    fn read(&self, kind: Kind) -> Option<u64> {
        let text = fs::read_to_string(self.path(kind)).ok()?;
        let (key, figure) = text.split_once(' ')?;
        figure.parse().ok().filter(|_| self.key(kind).is_ok_and(|now| now == key))
    }

    fn write(&self, kind: Kind, figure: u64) -> Result<()> {
        files::replace(&self.path(kind), format!("{} {figure}", self.key(kind)?).as_bytes())
    }

    fn key(&self, kind: Kind) -> Result<String> {
        use Role::{Checker, Generator, Interactor, Reference, Validator};
        let roles: &[Role] = match kind {
            Kind::Limits => &[Generator, Validator, Interactor],
            Kind::Answers | Kind::Dropped => {
                &[Generator, Validator, Interactor, Checker, Reference]
            }
        };
        let settings = self.evaluator.with_judges_stack().problem().config.to_toml();
        Ok(key((self.program.digest()?, self.evaluator.digest(roles)?, settings)))
    }

    fn path(&self, kind: Kind) -> PathBuf {
        let problem = self.evaluator.problem();
        let folder = problem.workspace.builds().join("passed").join(&problem.place.name);
        folder.join(format!("{kind:?}"))
    }
}
