//! `judge run`: runs a solution on the user's own terminal. Nothing is checked, and nothing saved.

use std::io::{self, IsTerminal};
use std::slice;

use anyhow::{Context, Result};
use judge_core::build::{Built, Debugging, Program};
use judge_core::diagnose::{Diagnosis, Investigation};
use judge_core::evaluate::{Crash, Evaluator, Finding, Outcome};
use judge_core::problem::Problem;
use judge_core::problem::case::{Case, Cases};
use judge_core::problem::solution::Solution;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::os::END_OF_INPUT;
use judge_core::process::{Usage, interrupt};
use judge_core::util::text::{escape, show, suggest};
use judge_core::util::units;
use judge_core::view::case::{frames, row};
use judge_core::view::console::{self, Console, Stream};
use judge_core::view::explain::explain;
use judge_core::view::style::{DIM, Verbosity, WARN, field, indent, paint};
use judge_core::view::{choice, undecided};

use crate::flags::{Debug, Which};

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
    let case = args.case.as_ref().map(|name| find_case(&problem, name)).transpose()?;
    let solution = args.debug.apply(args.which.solution()?);
    let evaluator = Evaluator::new(problem, 0, 1);
    let problem = evaluator.problem();

    let console = Console::new(Stream::Stderr);
    console.status("building");
    let built = solution.build(problem);
    interrupt::check()?;
    console.end_status();
    // A script may take the first line for the path.
    if let (true, Ok(program)) = (args.verbose, &built) {
        console.say(&executable(program))?;
    }
    choice::note(&choice);
    if built.is_ok() && case.is_none() && io::stdin().is_terminal() {
        console::note(&prompt(&problem.place.name));
    }

    let (outcome, diagnosis) = run_by_hand(&evaluator, &solution, &built, case.as_ref())?;
    let label = case.as_ref().map_or("stdin", |case| &case.name);
    console.say(&ended(problem, label, &outcome, &diagnosis))?;
    Ok(outcome.verdict().exit_status())
}

/// Rust's exit status after a panic.
const PANICKED: i32 = 101;

/// The case with this name, which may come with its `.in`.
fn find_case(problem: &Problem, name: &str) -> Result<Case> {
    let cases = Cases::find(&problem.place.testdata)?;
    let bare = name.strip_suffix(".in").unwrap_or(name);
    let case = [name, bare].into_iter().find_map(|name| cases.named(|other| other == name).next());
    let case = case.with_context(|| {
        let folder = show(&problem.place.testdata);
        format!("there is no case `{}` in {folder}{}", escape(name), suggest(bare, cases.names()))
    })?;
    case.check()?;
    Ok(case)
}

/// Runs it on a case, or else on stdin. `Accepted` means only that it ended well.
fn run_by_hand(
    evaluator: &Evaluator,
    solution: &Solution,
    built: &Built,
    case: Option<&Case>,
) -> Result<(Outcome, Diagnosis)> {
    let outcome = match built {
        Ok(program) => {
            evaluator.run_by_hand(program, case.map(|case| &*case.input), solution.debugging)?
        }
        Err(error) => Outcome::new(Finding::of_build(error, evaluator.problem())),
    };
    let mut diagnosis = Diagnosis::default();
    let has_panicked = matches!(outcome.finding, Finding::Crashed(Crash::Status(PANICKED)));
    // What a person typed cannot be typed again, but a case can. A debug build has shown its own.
    if has_panicked
        && solution.debugging != Debugging::Full
        && let Some(case) = case
    {
        let investigation = Investigation { evaluator, solution, built, case, outcome: &outcome };
        diagnosis.frames = investigation.backtrace().unwrap_or_default();
    }
    Ok((outcome, diagnosis))
}

/// For a person who is about to type the input.
fn prompt(problem: &str) -> String {
    format!("running {}; type its input, and {END_OF_INPUT} to end that", escape(problem))
}

/// The figures of a run that ended well, or else its failure. `label` names the input.
fn ended(problem: &Problem, label: &str, outcome: &Outcome, diagnosis: &Diagnosis) -> String {
    let why = match outcome.finding {
        Finding::Accepted => return figures(problem, outcome.usage.unwrap_or_default()),
        // Its message is on the terminal already.
        Finding::Crashed(Crash::Status(PANICKED)) if diagnosis.frames.is_empty() => {
            vec!["it panicked; --debug shows a backtrace".to_owned()]
        }
        Finding::Crashed(Crash::Status(PANICKED)) => Vec::new(),
        _ => explain(outcome, diagnosis, Verbosity::Normal),
    };
    let name = &problem.place.name;
    let remedy = outcome.unknown.iter().flat_map(|it| undecided::remedy(it, slice::from_ref(name)));
    row(name, label, outcome) + &indent(why) + &frames(&diagnosis.frames) + &field("settle", remedy)
}

fn figures(problem: &Problem, usage: Usage) -> String {
    let mut text =
        paint(DIM, format_args!("{}, {}", units::time(usage.cpu), units::size(usage.memory)));
    let limit = problem.limits(0).cpu;
    if usage.cpu > limit {
        text += &paint(WARN, format_args!(": over the time limit of {}", units::time(limit)));
    }
    text + "\n"
}

/// The line that names a program's executable, for a profiler or a debugger.
fn executable(program: &Program) -> String {
    let first_word = program.command.words[0].as_ref();
    show(program.executable.as_deref().unwrap_or(first_word)) + "\n"
}
