//! The `judge` command: one folder for each feature, with its arguments, its work and its words.
//!
//! A feature sees the core and `flags`. Only `watch` and `submit` call other features.

#![forbid(unsafe_code)]

mod bundle;
mod completions;
#[cfg(test)]
mod fixture;
mod flags;
mod import;
mod new;
mod scores;
mod spec;
mod stress;
mod submit;
mod test;
mod watch;

use std::process::ExitCode;
use std::{env, io};

use anyhow::Result;
use clap::{CommandFactory, Parser};
use judge_core::build::cargo::old_rustc;
use judge_core::problem::verdict::ExitStatus;
use judge_core::process::{interrupt, os, stand_in};
use judge_core::util::shell::DESCRIPTION;
use judge_core::view::console;

#[derive(Parser)]
#[command(name = "judge", version, about = DESCRIPTION, arg_required_else_help = true)]
#[command(after_help = "Exit status: 0 all is well; 1 a solution failed; \
    2 something could not be judged or done.")]
enum Command {
    Test(test::Args),
    Watch(watch::Args),
    Run(test::run::Args),
    Init(new::init::Args),
    New(new::Args),
    Add(new::add::Args),
    Import(import::Args),
    Listen(import::listen::Args),
    Spec(spec::Args),
    Generate(stress::generate::Args),
    Stress(stress::Args),
    Verify(test::verify::Args),
    Scores(scores::Args),
    Bundle(bundle::Args),
    Submit(submit::Args),
    Completions(completions::Args),
}

/// Runs the command that the arguments name.
fn run() -> Result<ExitStatus> {
    completions::serve_if_asked(Command::command);
    // A workspace's `tests/cases.rs` forwards its arguments to this. clap would suggest it for a
    // mistyped command, hidden or not.
    if env::args_os().nth(1).is_some_and(|word| word == "suite") {
        return test::suite::run(["judge suite".into()].into_iter().chain(env::args_os().skip(2)));
    }
    match Command::parse() {
        Command::Test(args) => test::run(&args),
        Command::Watch(args) => watch::run(&args),
        Command::Run(args) => test::run::run(&args),
        Command::Spec(args) => spec::run(&args),
        Command::Generate(args) => stress::generate::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Verify(args) => test::verify::run(&args),
        Command::Scores(args) => scores::run(&args),
        Command::Bundle(args) => bundle::run(&args),
        Command::Submit(args) => submit::run(&args),
        Command::Init(args) => new::init::run(&args, bundle::build_ahead),
        Command::New(args) => new::run(&args),
        Command::Add(args) => new::add::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Listen(args) => import::listen::run(&args),
        Command::Completions(args) => completions::run(&args),
    }
}

fn main() -> ExitCode {
    // We start copies of this executable for these three jobs, so they come first.
    old_rustc::serve_if_asked();
    os::start_up();
    stand_in::serve_if_asked();
    // Our own bug must neither look like a verdict nor leave other threads waiting.
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        std::process::exit(ExitStatus::Unjudged as i32);
    }));
    let result = run();
    os::shut_down();
    ExitCode::from(match result {
        // A failure that was found stands; a run cut short proves nothing else.
        Ok(ExitStatus::Failed) => ExitStatus::Failed as u8,
        _ if interrupt::check().is_err() => interrupt::EXIT_STATUS,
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
