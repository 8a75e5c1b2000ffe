//! Writes the command that repeats a failure.

use crate::problem::case::Case;
use crate::util::shell::command;

/// How a failure came about, in the words of a command line.
#[derive(Clone, Default)]
pub struct Rerun {
    /// The flags that name other cases or another program than the problem's own.
    pub subject: Vec<String>,
    /// The other flags that bear on a verdict.
    pub settings: Vec<String>,
    /// The cases are a folder that belongs to no problem.
    pub is_nameless: bool,
    /// The command to give instead, where `test` would run some other program or input.
    pub instead: Option<String>,
}

impl Rerun {
    /// By `test`, with the flags that name this program.
    pub fn of(subject: Vec<String>) -> Self {
        Self { subject, ..Self::default() }
    }

    pub(super) fn command(&self, problem: &str, case: &Case) -> String {
        let case = ["--case".to_owned(), case.name.clone()];
        let words = [&self.name(problem)[..], &case, &self.subject, &self.settings].concat();
        self.instead.clone().unwrap_or_else(|| command("test", words))
    }

    /// The arguments with which `test` means the same program and cases, and sets nothing.
    pub(super) fn target(&self, problem: &str) -> Vec<String> {
        [self.name(problem), self.subject.clone()].concat()
    }

    fn name(&self, problem: &str) -> Vec<String> {
        if self.is_nameless { Vec::new() } else { vec![problem.to_owned()] }
    }
}
