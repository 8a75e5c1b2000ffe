//! `judge add`.

mod addition;
mod paste;

use std::path::PathBuf;

use anyhow::Result;
use judge_core::evaluate::Evaluator;
use judge_core::problem::Problem;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::interrupt;
use judge_core::testing::test_set::{Options, TestSet};
use judge_core::util::files::IfExists;
use judge_core::util::text::show;
use judge_core::view::case::View;
use judge_core::view::choice;
use judge_core::view::console::{self, Console, Stream};
use judge_core::view::excerpts::Window;
use judge_core::view::log::{self, Log, line};
use judge_core::view::rerun::Rerun;
use judge_core::view::text::TextReport;

use crate::flags::{Which, if_exists};
use addition::{Added, Addition, Given};

/// Add a case from files, a pipe or a paste, and judge it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge add                             paste the input, then the answer
  judge add c -i 1.txt -o 2.txt         from files, to problem C
  echo 3 4 | judge add abc300_a         the reference gives the answer
  judge add abc300_a custom-1 --accept  the solution gives a case its answer")]
pub struct Args {
    /// The problem to add it to; `@` is the one whose solution was saved last
    #[arg(default_value = "@")]
    problem: String,
    /// The name of the case [default: the next free custom-N]
    name: Option<String>,
    /// Read the input from this file, and not from stdin
    #[arg(long, short, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Read the answer from this file, or from stdin if it is `-`
    #[arg(long, short, value_name = "FILE", conflicts_with = "accept")]
    output: Option<PathBuf>,
    /// Record what the solution prints as the answer
    #[arg(long)]
    accept: bool,
    /// Replace the case of this name
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    which: Which,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let workspace = Workspace::find()?;
    let choice = workspace.choose(&args.problem)?;
    choice::note(&choice);
    let problem = choice.name;
    let solution = args.which.solution()?;
    let set = TestSet::load(&workspace, workspace.place(&problem), &Options::default());
    let addition = Addition {
        evaluator: set.evaluator()?,
        name: args.name.as_deref().map(|name| name.strip_suffix(".in").unwrap_or(name)),
        input: args.input.as_deref(),
        output: args.output.as_deref(),
        accept: args.accept.then_some(&solution),
        if_exists: if_exists(args.force),
    };
    let given = addition.gather()?;
    interrupt::catch();
    let added = addition.save(given)?;
    console::print(&saved_files(&added))?;
    added.trouble.iter().for_each(console::error);

    let view = View::rerun_by(Rerun::of(args.which.words()));
    let status =
        added.judge(set, &solution, &mut TextReport::new(Console::new(Stream::Stdout), view))?;
    // A failure has named its own next step.
    if status == ExitStatus::Passed {
        console::print(&log::next("test", &problem))?;
    }
    Ok(if added.trouble.is_some() { ExitStatus::Unjudged } else { status })
}

/// Adds a case that was typed. With no answer, the reference may give one.
pub fn add_typed(problem: Problem, input: &str, answer: &str, log: &mut Log) -> Result<()> {
    let file = |text: &str| problem.workspace.scratch.file_of(text.as_bytes());
    let given = Given::new(file(input)?, paste::unless_empty(file(answer)?));
    let addition = Addition {
        evaluator: &Evaluator::new(problem, 0, 1),
        name: None,
        input: None,
        output: None,
        accept: None,
        if_exists: IfExists::Refuse,
    };
    let added = addition.save(given)?;
    log.line(if added.is_new_input { "saved" } else { "kept" }, show(&added.case.input));
    log.text.extend(added.trouble.iter().map(console::error_text));
    Ok(())
}

/// The files of a case that `add` has saved, or found to be there already.
fn saved_files(added: &Added) -> String {
    let label = |is_new| if is_new { "saved" } else { "kept" };
    let mut text = line(label(added.is_new_input), show(&added.case.input));
    if let Some(answer) = &added.case.answer {
        text += &line(label(added.is_new_answer), show(answer));
        if added.is_new_answer && !added.is_answer_named {
            text.extend(Window::VERBOSE.start_of(answer).iter().map(|shown| line("", shown)));
        }
    }
    text
}
