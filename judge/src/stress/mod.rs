//! `judge stress` looks for an input on which a solution fails, and `judge generate` makes one.

// The whole of it, from checking the set-up to the saved case
mod premises;
mod run;

// What `watch` and `submit` ask
pub mod checks;
mod passes;
pub mod unasked;

// The search
mod bench;
mod extent;
pub mod generate;
mod growth;
mod reach;
mod search;
mod sources;
mod stock;
mod summary;
mod trial;

// What is done with a find
mod edits;
pub mod keep;
mod shrink;

// Words
mod report;

use anyhow::Result;
use clap::value_parser;
use judge_core::evaluate::Evaluator;
use judge_core::problem::Problem;
use judge_core::problem::config::Time;
use judge_core::problem::latest::Latest;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::interrupt;
use judge_core::testing::recheck::{Scope, recheck};
use judge_core::util::seed;
use judge_core::view::case::View;
use judge_core::view::choice::chosen;
use judge_core::view::console::{Console, Stream};
use judge_core::view::rerun::Rerun;
use judge_core::view::settings;

use crate::flags::{Jobs, Overrides, Which, flag, switch};
use extent::{Aim, Extent};
use report::StressReport;
use run::{Conclusion, StressTest};
use sources::LARGEST;
use trial::Progress;

pub use run::Find;

/// The trial at the limits always has the same inputs, so that they need be made only once.
const TRIAL_SEED: u64 = 1;

/// Look for a failing input with input.spec or the generator, shrink it, and save it as a case
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  judge stress dice_roll             search for 10 to 20 s, from tiny inputs to the limits
  judge stress dice_roll --time 60s  search for longer
  judge stress dice_roll --limits    only see whether it crashes or is too slow, in a second")]
pub struct Args {
    /// The problem; `@` is the one whose solution was saved last
    #[arg(value_name = "PROBLEM", default_value = "@")]
    problem: String,
    #[command(flatten)]
    which: Which,
    /// Only try the smallest and the largest inputs, for a crash, an overflow, TLE or MLE
    #[arg(long, conflicts_with_all = ["time", "runs", "size"])]
    limits: bool,
    /// How long to search, such as 30s [default: 10s to 20s]
    #[arg(long, value_name = "TIME")]
    time: Option<Time>,
    /// Try only this many inputs, at sizes that grow
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Repeat the search that had this seed [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Generate at this size only, from 1 (smallest) to 100 (the limits)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(LARGEST)))]
    size: Option<u8>,
    #[command(flatten)]
    jobs: Jobs,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(args: &Args) -> Result<ExitStatus> {
    interrupt::catch();
    search(args, &Workspace::find()?, &Console::new(Stream::Stdout))
}

impl Args {
    /// What `judge stress PROBLEM` stands for.
    pub fn of(problem: &str) -> Self {
        Self { problem: problem.to_owned(), ..Self::default() }
    }

    fn extent(&self) -> Extent {
        Extent {
            aim: if self.limits { Aim::Limits } else { Aim::Anything },
            runs: self.runs.map(|runs| runs as usize),
            time: self.time.map(|time| time.0),
            size: self.size,
        }
    }

    fn extent_flags(&self) -> Vec<String> {
        let Self { limits, time, runs, size, .. } = *self;
        [
            switch("--limits", limits),
            flag("--time", time),
            flag("--runs", runs),
            flag("--size", size),
        ]
        .concat()
    }
}

pub fn search(args: &Args, workspace: &Workspace, console: &Console) -> Result<ExitStatus> {
    let choice = workspace.choose(&args.problem)?;
    let problem =
        Problem::load(workspace, workspace.place(&choice.name), &args.overrides.config())?;
    problem.refuse_idle_flags(&args.overrides.config())?;
    Latest::lock(workspace).note_judged(&choice.name);
    let evaluator = Evaluator::new(problem, 0, args.jobs.count());

    console.status("building");
    let solution = &args.which.solution()?;
    let built = &solution.build(evaluator.problem());
    let scope = if args.limits { Scope::Outdated } else { Scope::All };
    recheck(&evaluator, scope).iter().for_each(|change| console.warning(change));
    let progress = |progress: Progress| {
        report::tell(console, &progress);
        if let (Progress::Found(suspect), false) = (progress, args.json) {
            // If this cannot be printed, neither can the report.
            let _ = console.say(&report::news(evaluator.problem(), suspect));
        }
    };
    let stress = StressTest {
        evaluator: &evaluator,
        solution,
        built,
        seed: args.seed.unwrap_or(if args.limits { TRIAL_SEED } else { seed::fresh() }),
        extent: args.extent(),
        is_asked_for: true,
        progress: &progress,
    };
    let (conclusion, summary) = stress.run();
    console.end_status();
    for warning in settings::warnings(evaluator.problem()) {
        console.warning(&warning);
    }
    // A search cut short is worth a summary, but a script must not take it for a verdict.
    if !matches!(conclusion, Conclusion::Found(_)) && (summary.runs == 0 || args.json) {
        workspace.cancel.check()?;
    }
    let program = [args.which.words(), args.overrides.words()].concat();
    let report = StressReport {
        problem: evaluator.problem(),
        seed: stress.seed,
        conclusion: &conclusion,
        summary: &summary,
        view: View::rerun_by(Rerun {
            settings: args.overrides.words(),
            ..Rerun::of(args.which.words())
        }),
        flags: [args.extent_flags(), program].concat(),
    };
    if args.json {
        console.json(&report.json())?;
    } else {
        let last_line = chosen(&choice).map(|line| line + "\n").unwrap_or_default();
        console.say(&(report.text() + &last_line))?;
    }
    Ok(conclusion.verdict().exit_status())
}
