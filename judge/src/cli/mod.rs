//! The command line: one file for each command. It reads the arguments, hands them to a workflow,
//! and passes what that gives to a report.

mod add;
mod bundle;
mod completions;
mod generate;
mod import;
mod init;
mod listen;
mod new;
mod options;
mod run;
mod scores;
mod spec;
mod stress;
mod submit;
pub mod suite;
mod test;
mod verify;
mod watch;

use std::ffi::OsStr;
use std::process::ExitCode;
use std::{env, io};

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::build::cargo::old_rustc;
use crate::problem::verdict::ExitStatus;
use crate::process::{interrupt, os, stand_in};
use crate::report::console;

/// Test, stress and bundle solutions to online-judge problems
#[derive(Parser)]
#[command(name = "judge", version, arg_required_else_help = true)]
#[command(after_help = "Exit status: 0 all is well; 1 a solution failed; \
    2 something could not be judged or done.")]
enum Command {
    Test(test::Args),
    Watch(watch::Args),
    Run(run::Args),
    Init(init::Args),
    New(new::Args),
    Add(add::Args),
    Import(import::Args),
    Listen(listen::Args),
    Spec(spec::Args),
    Generate(generate::Args),
    Stress(stress::Args),
    Verify(verify::Args),
    Scores(scores::Args),
    Bundle(bundle::Args),
    Submit(submit::Args),
    Completions(completions::Args),
}

/// Runs the command that the arguments name.
pub fn run() -> Result<ExitStatus> {
    // These two are for programs. clap would suggest them for a mistyped command, hidden or not.
    match env::args_os().nth(1).as_deref().and_then(OsStr::to_str) {
        // The completion scripts ask for this.
        Some("problems") => return completions::print_problems(),
        // The `tests/cases.rs` that `init` writes forwards its arguments to this.
        Some("suite") => {
            return suite::run(["judge suite".into()].into_iter().chain(env::args_os().skip(2)));
        }
        _ => {}
    }
    match Command::parse() {
        Command::Test(args) => test::run(&args),
        Command::Watch(args) => watch::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Spec(args) => spec::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Scores(args) => scores::run(&args),
        Command::Bundle(args) => bundle::run(&args),
        Command::Submit(args) => submit::run(&args),
        Command::Init(args) => init::run(&args),
        Command::New(args) => new::run(&args),
        Command::Add(args) => add::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Listen(args) => listen::run(&args),
        Command::Completions(args) => completions::run(&args, Command::command()),
    }
}

/// Runs an entry point, and turns what came of it into an exit status.
pub fn enter(entry: impl FnOnce() -> Result<ExitStatus>) -> ExitCode {
    old_rustc::serve_if_asked();
    os::start_up();
    stand_in::serve_if_asked();
    // Our own bug must neither look like a verdict nor leave other threads waiting.
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        std::process::exit(ExitStatus::Unjudged as i32);
    }));
    let result = entry();
    os::shut_down();
    ExitCode::from(match result {
        // A failure that was found stands; a run cut short proves nothing else.
        Ok(ExitStatus::Failed) => ExitStatus::Failed as u8,
        _ if interrupt::is_pressed() => interrupt::EXIT_STATUS,
        Ok(status) => status as u8,
        Err(error) => {
            let is_closed_pipe = |e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe;
            // As after `| head`: nobody is listening.
            if !error.downcast_ref().is_some_and(is_closed_pipe) {
                console::error(&error);
            }
            ExitStatus::Unjudged as u8
        }
    })
}
