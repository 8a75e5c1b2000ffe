//! AtCoder's heuristic tools: a Cargo package whose `vis` is the checker, and whose `tester` is the
//! interactor.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::config::Protocol;
use super::helpers::Role;
use super::model::Problem;
use super::task::Task;
use crate::util::decode::read_text;
use crate::util::text::show;

/// One binary of that package.
pub struct Tool {
    pub package: PathBuf,
    pub source: PathBuf,
}

impl Tool {
    /// The tool that has this role in a problem, if one does.
    pub fn of(problem: &Problem, role: Role) -> Result<Option<Self>> {
        if problem.protocol() != Protocol::Ahc {
            return Ok(None);
        }
        let named = |name: &str| {
            let package = problem.place.home.join("tools");
            Self { source: package.join("src").join("bin").join(name), package }
        };
        let tester = named("tester.rs");
        let tool = match (role, problem.task) {
            (Role::Interactor, Task::Interactive(_)) => tester,
            (Role::Checker, Task::Batch(_)) => {
                // Its inputs hold what the tester would hide from the solution.
                ensure!(
                    problem.config.interactive.is_some() || !tester.source.exists(),
                    "{} exists; set `interactive = true` to use it, or `false` to use `vis`",
                    show(&tester.source)
                );
                named("vis.rs")
            }
            _ => return Ok(None),
        };
        ensure!(
            tool.source.is_file(),
            "`protocol = \"ahc\"` needs {}; put the contest's tools/ folder there",
            show(&tool.source)
        );
        Ok(Some(tool))
    }

    /// Whether a tester is called as `tester INPUT COMMAND`, as the earliest are. Later ones read
    /// the input from stdin, and open no file.
    pub fn takes_input_path(&self) -> Result<bool> {
        let source = read_text(&self.source)?;
        let opens_a_file = ["fs::read", "File::open"].iter().any(|call| source.contains(call));
        Ok(opens_a_file && !source.contains("stdin()"))
    }
}
