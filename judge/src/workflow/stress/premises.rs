//! Makes sure that a search would prove what it seems to: that the spec describes the problem's
//! input, and that a brute force which the user has written is in use, and right.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::evaluate::{Evaluator, Reply};
use crate::problem::config::{Config, Time};
use crate::problem::helpers::Role;
use crate::problem::solution::Solution;
use crate::problem::spec_file::Sample;
use crate::problem::task::Task;
use crate::problem::verdict::Verdict;
use crate::problem::{Problem, brute_force};
use crate::util::shell::command;
use crate::util::text::{escape, show};
use crate::workflow::spec::Misfit;

/// The reference is tried on this many of the smallest cases, and waited for this long on each.
const TRIED_CASES: usize = 4;
const PATIENCE: Duration = Duration::from_millis(250);

/// The samples that the spec leaves out, as people may want it to. Fails if one has another layout.
pub fn narrowed_samples(problem: &Problem) -> Result<Vec<Misfit>> {
    let in_use = problem.spec.as_generator()?.or(problem.spec.as_validator()?);
    let Some(spec) = in_use.filter(|spec| !spec.is_guessed()) else { return Ok(Vec::new()) };
    // The sample of an interactive problem is usually a dialogue.
    let is_dialogue = matches!(problem.task, Task::Interactive(_));
    let mut misfits = Vec::new();
    for Sample { case, input } in problem.spec.samples()? {
        let Err(refusal) = spec.validate(&input) else { continue };
        if !is_dialogue && let Some(refusal) = spec.layout_misfit(&input) {
            bail!(
                "{} does not have the layout of {}: {}\nits inputs would not be this problem's; mend the spec, or remove that case",
                show(&problem.spec.path()),
                show(&case.input),
                escape(refusal.to_string())
            );
        }
        misfits.push(Misfit { case, refusal });
    }
    Ok(misfits)
}

/// Fails if the reference gets a small case wrong, since its answers would blame a right solution.
pub fn try_reference(evaluator: &Evaluator, misfits: &[Misfit]) -> Result<()> {
    let patience = Some(Time(PATIENCE));
    let limits = Config { time_limit: patience, helper_time_limit: patience, ..Config::default() };
    let evaluator = evaluator.with_limits(&limits);
    let mut cases =
        Vec::from_iter(evaluator.problem().spec.samples()?.into_iter().map(|it| it.case));
    // An earlier reference answered what a search saved, and a brute force may rely on the spec.
    cases.retain(|case| {
        case.answer.is_some()
            && !case.name.starts_with("stress-")
            && misfits.iter().all(|misfit| misfit.case.name != case.name)
    });
    for case in cases.iter().take(TRIED_CASES) {
        if let Reply::Answered(outcome) = evaluator.evaluate_reference(case)?
            && outcome.verdict() == Verdict::Wa
        {
            let verify = command("verify", [&evaluator.problem().place.name]);
            bail!(
                "the reference gets WA on {}; mend it, or that case: {verify}",
                show(&case.input)
            );
        }
    }
    Ok(())
}

/// A program that is named like a brute force, where nothing else would check the answers.
pub fn unused_reference(problem: &Problem, solution: &Solution) -> Result<Option<String>> {
    if problem.helpers.has(Role::Reference)
        || problem.helpers.has(Role::Checker)
        || matches!(problem.task, Task::Interactive(_))
    {
        return Ok(None);
    }
    let judged: Vec<PathBuf> = solution.named_files();
    let Some(path) = brute_force::find_unused(problem, &judged)? else { return Ok(None) };
    let meant =
        problem.place.home.join("reference").with_extension(path.extension().unwrap_or_default());
    Ok(Some(format!(
        "{} is not used, so no answer is checked; if it is the brute force, rename it to {}",
        show(&path),
        show(&meant)
    )))
}
