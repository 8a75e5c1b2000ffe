//! `judge run`.

use std::io::{self, IsTerminal};

use anyhow::Result;

use super::options::{Debug, Which};
use crate::evaluate::Evaluator;
use crate::problem::Problem;
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::process::interrupt;
use crate::report::choice;
use crate::report::console::{self, Console, Stream};
use crate::report::run::{ended, executable, prompt};
use crate::workflow::run;

/// Build a solution and run it on this terminal; nothing is checked or saved
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge run                    the solution saved last; type its input
  judge run c --case sample-1  problem c of the same contest, on a case
  judge run --debug < big.txt  with debug assertions and a backtrace")]
pub struct Args {
    #[arg(value_name = "PROBLEM", default_value = "@")]
    problem: String,
    /// Feed it this case's input
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: Option<String>,
    #[command(flatten)]
    which: Which,
    #[command(flatten)]
    debug: Debug,
    /// Print the path of the executable, for a profiler or a debugger
    #[arg(long, short)]
    verbose: bool,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let choice = workspace.choose(&args.problem)?;
    let problem = Problem::named(&workspace, &choice.name)?;
    let case = args.case.as_ref().map(|name| run::find_case(&problem, name)).transpose()?;
    let solution = args.debug.apply(args.which.solution()?);
    let evaluator = Evaluator::new(problem, 0, 1);
    let problem = evaluator.problem();

    let console = Console::new(Stream::Stderr);
    console.status("building");
    let built = run::build(&solution, problem)?;
    console.end_status();
    // A script may take the first line for the path.
    if let (true, Ok(program)) = (args.verbose, &built) {
        console.say(&executable(program))?;
    }
    choice::note(&choice);
    if built.is_ok() && case.is_none() && io::stdin().is_terminal() {
        console::note(&prompt(&problem.place.name));
    }

    let (outcome, diagnosis) = run::run(&evaluator, &solution, &built, case.as_ref())?;
    let label = case.as_ref().map_or("stdin", |case| &case.name);
    console.say(&ended(problem, label, &outcome, &diagnosis))?;
    Ok(outcome.verdict().exit_status())
}
