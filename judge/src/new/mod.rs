//! Starts things by hand: a workspace with `init`, a problem with `new`, and a case with `add`.

pub mod add;
pub mod brute_force;
pub mod init;
mod named;

use anyhow::Result;
use judge_core::problem::Problem;
use judge_core::problem::helpers::Role;
use judge_core::problem::latest::Latest;
use judge_core::problem::short_names::LATEST;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::util::files::IfExists;
use judge_core::util::text::escape;
use judge_core::view::console;
use judge_core::view::log::{self, Log};

use named::{Named, Started};

/// Start problems: for each, a solution, settings and a folder for its cases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge new abc300_a abc300_b                     from templates/solution.rs, if you have one
  judge new https://cses.fi/problemset/task/1068  named as `listen` would name it
  judge new a --reference                         a brute force, for `judge stress`
  judge new a --reference --copy                  keep the slow solution as that
  judge new b --checker                           if more than one answer is right")]
pub struct Args {
    /// Their names (ASCII letters, digits, `_` and `-`) or their URLs [default, to add a helper: @]
    #[arg(value_name = "PROBLEM", required_unless_present_any = ["reference", "generator", "checker", "interactor"])]
    problems: Vec<String>,
    /// Add a starting brute force, which reads the input
    #[arg(long)]
    reference: bool,
    /// With --reference: keep the solution, as it stands, as the brute force
    #[arg(long, requires = "reference", conflicts_with_all = ["generator", "checker", "interactor"])]
    copy: bool,
    /// Add a starting generator
    #[arg(long)]
    generator: bool,
    /// Add an example checker to edit
    #[arg(long)]
    checker: bool,
    /// Add an example interactor to edit
    #[arg(long)]
    interactor: bool,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let workspace = Workspace::find()?;
    let words = if args.problems.is_empty() { &[LATEST.to_owned()][..] } else { &args.problems };
    if args.copy {
        return copy_solutions(&workspace, words);
    }
    let problems = named::resolve(&workspace, words, &args.roles())?;
    let first_new = problems.iter().find(|problem| problem.is_new);
    let arrival = first_new.map(|first| (Latest::lock(&workspace), &first.name));
    let mut status = ExitStatus::Passed;
    for problem @ Named { name, shadows, .. } in &problems {
        if let Some(other) = shadows {
            let other = escape(other);
            console::warning(&format!(
                "`{name}` is a new problem here, though `judge test {name}` meant {other}"
            ));
        }
        if let Err(error) = args.start(&workspace, problem) {
            console::error(&error);
            status = ExitStatus::Unjudged;
        }
    }
    if let Some((latest, first)) = arrival {
        latest.choose(first);
    }
    Ok(status)
}

fn copy_solutions(workspace: &Workspace, words: &[String]) -> Result<ExitStatus> {
    for name in workspace.resolve_all(words)? {
        let mut log = Log::default();
        brute_force::copy_solution(&Problem::named(workspace, &name)?, IfExists::Refuse, &mut log)?;
        console::print(&log.text)?;
    }
    Ok(ExitStatus::Passed)
}

impl Args {
    fn roles(&self) -> Vec<Role> {
        let wanted = [
            (Role::Generator, self.generator),
            (Role::Reference, self.reference),
            (Role::Checker, self.checker),
            (Role::Interactor, self.interactor),
        ];
        wanted.into_iter().filter(|&(_, is_wanted)| is_wanted).map(|(role, _)| role).collect()
    }

    fn start(&self, workspace: &Workspace, problem: &Named) -> Result<()> {
        let mut log = Log::default();
        let next = match problem.start(workspace, &self.roles(), &mut log)? {
            Started::Problem => "add",
            Started::OnlyHelpers if self.reference || self.generator => "stress",
            Started::OnlyHelpers => "test",
        };
        console::print(&(log.text + &log::next(next, &problem.name)))
    }
}
