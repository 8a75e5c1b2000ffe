//! `judge completions`: a script that asks us, on each Tab, what may come next.

use std::io;

use anyhow::{Context, Result};
use clap::{Arg, Command};
use clap_complete::env::Shells;
use clap_complete::{ArgValueCandidates, CompleteEnv, CompletionCandidate, Shell};
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;

/// The script sets this when it calls us. The usual `COMPLETE` could be set for some other reason.
const VARIABLE: &str = "JUDGE_COMPLETE";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(judge completions bash)")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    let shells = Shells::builtins();
    let shell = shells.completer(&args.shell.to_string()).context("that shell is not known")?;
    shell.write_registration(VARIABLE, "judge", "judge", "judge", &mut io::stdout())?;
    Ok(ExitStatus::Passed)
}

/// Answers the script and exits, if it is the script that started us.
pub fn serve_if_asked(judge: fn() -> Command) {
    let with_problems = || judge().mut_subcommands(|command| command.mut_args(offer_problems));
    CompleteEnv::with_factory(with_problems).var(VARIABLE).complete();
}

fn offer_problems(argument: Arg) -> Arg {
    if !argument.get_id().as_str().starts_with("problem") {
        return argument;
    }
    argument.add(ArgValueCandidates::new(|| {
        let mut names = Workspace::find().and_then(|found| found.problems()).unwrap_or_default();
        // The shell puts a name on the command line as it is.
        names.retain(|name| shell_words::quote(name) == **name && !name.contains(char::is_control));
        names.into_iter().map(CompletionCandidate::new).collect()
    }))
}
