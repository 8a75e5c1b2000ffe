//! `judge spec`.

use anyhow::Result;

use super::options::{chosen_problem, if_exists};
use crate::problem::verdict::ExitStatus;
use crate::report::console::{self, Console, Stream};
use crate::report::{actions, spec as report};
use crate::workflow::scaffold;
use crate::workflow::spec::{self, Done};

/// Draft input.spec from the samples, or check the inputs against it if it exists
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge spec nimble_game\n  judge spec nimble_game --reader")]
pub struct Args {
    /// The problem; `@` is the one whose solution was saved last
    #[arg(value_name = "PROBLEM", default_value = "@")]
    problem: String,
    /// Replace the spec with a new draft
    #[arg(long)]
    force: bool,
    /// Print the Rust that reads such an input, and write nothing
    #[arg(long, conflicts_with = "force")]
    reader: bool,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let problem = chosen_problem(&args.problem)?;
    if args.reader {
        actions::print(&scaffold::reader(&problem)?)?;
        return Ok(ExitStatus::Passed);
    }
    let done = spec::run(&problem, if_exists(args.force))?;
    let console = Console::new(Stream::Stdout);
    console.end_status();
    match &done {
        Done::Drafted(text) => {
            console.say(text)?;
            console::note(&report::drafted(&problem));
        }
        Done::Checked { spec, inputs, misfits } => {
            console.say(&report::checked(&problem, spec, *inputs, misfits))?;
        }
    }
    Ok(done.exit_status())
}
