//! The command line, and the exit status.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::process::{self, interrupt};
use crate::verdict::Standing;
use crate::{commands, report, suite};

/// Test, stress and bundle solutions to online-judge problems
#[derive(Parser)]
#[command(name = "judge", version, arg_required_else_help = true)]
#[command(after_help = "Exit status: 0 all is well; 1 a solution failed; \
    2 something could not be judged or done.")]
enum Command {
    Test(commands::test::Args),
    Init(commands::init::Args),
    New(commands::new::Args),
    Add(commands::add::Args),
    Import(commands::import::Args),
    Listen(commands::listen::Args),
    Stress(commands::stress::Args),
    Verify(commands::verify::Args),
    Bundle(commands::bundle::Args),

    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(judge completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },

    /// What the `tests/cases.rs` that `init` writes forwards its arguments to
    #[command(hide = true, disable_help_flag = true)]
    Suite {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

pub fn run() -> Result<Standing> {
    match Command::parse() {
        Command::Test(args) => commands::test::run(&args),
        Command::Stress(args) => commands::stress::run(&args),
        Command::Verify(args) => commands::verify::run(&args),
        Command::Bundle(args) => commands::bundle::run(&args),
        Command::Init(args) => commands::init::run(&args),
        Command::New(args) => commands::new::run(&args),
        Command::Add(args) => commands::add::run(&args),
        Command::Import(args) => commands::import::run(&args),
        Command::Listen(args) => commands::listen::run(&args),
        Command::Completions { shell } => print_completions(shell),
        Command::Suite { arguments } => {
            suite::run(["judge suite".into()].into_iter().chain(arguments), "judge")
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<Standing> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "judge", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Standing::Passed)
}

/// Runs an entry point, and turns what came of it into an exit status.
pub fn enter(entry: impl FnOnce() -> Result<Standing>) -> ExitCode {
    process::start_up();
    // Our own bug must neither look like a verdict nor leave other threads waiting.
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        std::process::exit(Standing::Unjudged as i32);
    }));
    let result = entry();
    process::shut_down();
    ExitCode::from(match result {
        // A failure that was found stands; a run cut short proves nothing else.
        Ok(Standing::Failed) => Standing::Failed as u8,
        _ if interrupt::is_pressed() => interrupt::EXIT_STATUS,
        Ok(standing) => standing as u8,
        Err(error) => {
            let is_closed_pipe = |e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe;
            // As after `| head`: nobody is listening.
            if !error.downcast_ref().is_some_and(is_closed_pipe) {
                report::error(&error);
            }
            Standing::Unjudged as u8
        }
    })
}
