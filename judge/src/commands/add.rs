//! `judge add`.

use std::path::PathBuf;

use anyhow::Result;

use super::options::Which;
use crate::batch::{self, Batch, Failed, Solution};
use crate::case::Cases;
use crate::import::by_hand::{Added, Request};
use crate::process::interrupt;
use crate::report::{self, Format, Receipt, Reporter, View};
use crate::text::show;
use crate::verdict::Standing;
use crate::workspace::Workspace;

/// Add a case from files, a pipe or a paste, and judge it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge add abc300_a                    paste the input, then the answer
  judge add abc300_a -i 1.txt -o 2.txt  from files
  echo 3 4 | judge add abc300_a         the reference gives the answer
  judge add abc300_a custom-1 --accept  the solution gives a case its answer")]
pub struct Args {
    /// The problem to add it to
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

pub fn run(args: &Args) -> Result<Standing> {
    let workspace = Workspace::find()?;
    let problem = workspace.resolve(&args.problem)?;
    let solution = args.which.solution()?;
    let mut batch = Batch::load(&workspace, &problem);
    let request = Request {
        judge: batch.judge()?,
        name: args.name.as_deref().map(|name| name.strip_suffix(".in").unwrap_or(name)),
        input: args.input.as_deref(),
        output: args.output.as_deref(),
        accept: args.accept.then_some(&solution),
        force: args.force,
    };
    let given = request.gather()?;
    interrupt::catch();
    let added = request.save(given)?;
    announce(&added, args.output.is_none())?;

    batch.cases = Cases::find(&workspace.testdata(&problem));
    batch.cases.iter_mut().for_each(|cases| cases.retain(|name| name == added.case.name));
    let is_foreign = !matches!(solution, Solution::Own);
    let view = View { flags: args.which.words(), is_foreign, ..View::default() };
    let mut reporter = Reporter::new(Format::Text, view);
    batch::run(&[batch], &solution, 1, &mut Failed::new(), &mut reporter)?;
    let standing = reporter.finish()?;
    // A failure has named its own next step.
    if standing == Standing::Passed {
        let mut receipt = Receipt::default();
        receipt.next("test", &problem);
        receipt.print()?;
    }
    Ok(if added.trouble.is_some() { Standing::Unjudged } else { standing })
}

fn announce(added: &Added, shows_answer: bool) -> Result<()> {
    let mut receipt = Receipt::default();
    let label = |is_new| if is_new { "saved" } else { "kept" };
    receipt.line(label(added.is_new_input), show(&added.case.input));
    if let Some(answer) = &added.case.answer {
        receipt.line(label(added.is_new_answer), show(answer));
        if shows_answer && added.is_new_answer {
            receipt.preview(answer);
        }
    }
    receipt.print()?;
    added.trouble.iter().for_each(report::error);
    Ok(())
}
