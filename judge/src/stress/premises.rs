//! Makes sure that a search would prove what it seems to: that the spec describes the problem's
//! input, and that the brute force is in use, and right.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use judge_core::build::language;
use judge_core::evaluate::{Evaluator, Reply};
use judge_core::problem::Problem;
use judge_core::problem::config::{Config, Time};
use judge_core::problem::helpers::Role;
use judge_core::problem::solution::Solution;
use judge_core::problem::spec_file::{Misfit, Sample};
use judge_core::problem::starter::has_same_code;
use judge_core::problem::task::Task;
use judge_core::problem::verdict::Verdict;
use judge_core::util::files;
use judge_core::util::shell::{advice, command};
use judge_core::util::text::{escape, show};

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
            let verify = advice("", format!(": {verify}"));
            bail!("the reference gets WA on {}; mend it, or that case{verify}", show(&case.input));
        }
    }
    Ok(())
}

/// Whether the reference is a copy of the solution, and so agrees with it whatever it does.
pub fn is_its_own_reference(problem: &Problem, solution: &Solution) -> bool {
    match (problem.helpers.source(Role::Reference), solution.main_file(problem)) {
        (Ok(Some(reference)), Some(main)) if reference.is_dir() => {
            let folder = main.parent().unwrap_or(&main);
            let names = files::below(folder).unwrap_or_default();
            names.iter().all(|name| has_same_code(&folder.join(name), &reference.join(name)))
        }
        (Ok(Some(reference)), Some(main)) => has_same_code(reference, &main),
        _ => false,
    }
}

/// The sources in a problem's folder that nothing runs, if no program checks its answers.
pub fn unused_sources(problem: &Problem, solution: &Solution) -> Result<Vec<PathBuf>> {
    let checks_answers = [Role::Reference, Role::Checker, Role::Interactor];
    if checks_answers.into_iter().any(|role| problem.helpers.has(role)) {
        return Ok(Vec::new());
    }
    let judged = solution.named_files();
    let is_used = |path: &Path| {
        Role::Generator.names(path)
            || Role::Validator.names(path)
            || judged.iter().any(|file| files::is_same(file, path))
    };
    let mut sources = files::sorted_entries(&problem.place.home)?;
    sources.retain(|path| language::is_source(path) && !is_used(path));
    Ok(sources)
}
