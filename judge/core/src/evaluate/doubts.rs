//! Tells whether the verdict of a run rests on something that we do not know.

use std::io::Read;
use std::path::Path;

use anyhow::Result;
use judge_compare::{Rules, Spacing};

use super::crash::Crash;
use super::finding::Finding;
use super::outcome::Outcome;
use super::runner::Contestant;
use super::score::Marks;
use super::unknown::Unknown;
use crate::build::Runtime;
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::config::{Check, Config, Protocol, Tolerance};
use crate::problem::helpers::Role;
use crate::problem::verdict::{ExitStatus, Verdict};
use crate::process::{Cap, Limit, os};
use crate::util::{decode, files, text};

/// The tolerance that most statements give.
const USUAL_ERROR: f64 = 1e-6;

/// What a page's HTML leaves in a sample, when the page has changed under the browser extension.
const MARKUP: [&str; 8] =
    ["</div>", "<div ", "</span>", "</pre>", "<br>", "<br/>", "<br />", "&nbsp;"];
/// No page shows a longer sample.
const SAMPLE_BYTES: u64 = 64 << 10;

/// The doubt about how a case was judged, if there is one.
pub fn of_case(problem: &Problem, case: &Case, outcome: &Outcome) -> Result<Option<Unknown>> {
    let verdict = outcome.finding.verdict();
    if let Some((role, source)) = &problem.helpers.example
        && (*role == Role::Interactor
            || matches!(verdict, Verdict::Ac | Verdict::Wa | Verdict::Err))
    {
        return Ok(Some(Unknown::Example(*role, source.clone())));
    }
    let unknown = match &outcome.finding {
        Finding::NoAnswer if outcome.usage.is_some() => Some(Unknown::Answer),
        Finding::Differs(mismatch) => of_difference(problem, case, outcome, mismatch.rules)?,
        Finding::Partial(_, _, Some(Marks::Points(_))) => {
            let is_worthless = problem.groups.full_marks(&case.name) == Some(0.0);
            Some(if is_worthless { Unknown::Worthless } else { Unknown::FullMarks })
        }
        Finding::Scored(0.0) if problem.protocol() == Protocol::Ahc => Some(Unknown::ZeroScore),
        _ => None,
    };
    let has_failed = verdict.exit_status() == ExitStatus::Failed;
    Ok(unknown.or_else(|| if has_failed { markup(problem, case) } else { None }))
}

/// The doubt about the limits that a solution ran under, if there is one.
pub fn of_run(problem: &Problem, contestant: Contestant, outcome: &Outcome) -> Option<Unknown> {
    let usage = outcome.usage?;
    match outcome.finding {
        Finding::LimitExceeded(Limit::Cpu(limit)) if problem.assumes_time_limit() => {
            Some(Unknown::TimeLimit(limit))
        }
        Finding::LimitExceeded(Limit::Cpu(_)) => {
            (contestant.program.runtime == Runtime::InsteadOfPyPy).then_some(Unknown::PyPy)
        }
        Finding::LimitExceeded(Limit::Memory { limit, .. }) if problem.assumes_memory_limit() => {
            Some(Unknown::MemoryLimit(limit))
        }
        Finding::Crashed(ref crash) => {
            let caps = os::caps(contestant.limits);
            caps.into_iter().find(|&cap| may_cause(cap, crash)).map(Unknown::Cap)
        }
        _ if outcome.finding.verdict() == Verdict::Ac => {
            let own_time = usage.wall.min(usage.cpu + usage.idle);
            if own_time > contestant.limits.cpu {
                return Some(Unknown::Sleep(own_time));
            }
            let stated = problem.config.memory_limit?.0;
            let is_raised = stated < problem.limits(0).memory;
            (is_raised && usage.memory > stated).then_some(Unknown::SmallMemory(stated))
        }
        _ => None,
    }
}

/// Whether a program that ran into this cap would end like this.
fn may_cause(cap: Cap, crash: &Crash) -> bool {
    match (cap, crash) {
        (Cap::Stack(_), Crash::StackOverflow { in_main_thread }) => *in_main_thread,
        (Cap::Stack(_), Crash::Signal(name)) => name.contains("SIGSEGV"),
        (Cap::Cpu(_), Crash::Signal(name)) => name.contains("SIGXCPU") || name.contains("SIGKILL"),
        (Cap::FileSize(_), Crash::Signal(name)) => name.contains("SIGXFSZ"),
        (Cap::Stack(_) | Cap::Cpu(_), _) | (_, Crash::StackOverflow { .. }) => false,
        // A thread that cannot start or a write that fails ends in an `unwrap` of the system's error.
        (_, Crash::Panic { message, .. }) => {
            message.contains("Os {") || message.contains("os error")
        }
        // Each language has its own way to die for want of memory.
        _ => matches!(cap, Cap::AddressSpace(_) | Cap::Data(_)),
    }
}

/// The doubt about an output that differs from the answer under these rules.
fn of_difference(
    problem: &Problem,
    case: &Case,
    outcome: &Outcome,
    rules: Rules,
) -> Result<Option<Unknown>> {
    if problem.config.check == Some(Check::Any) {
        let is_silent =
            outcome.output_file.as_ref().is_none_or(|file| files::size(file.path()) == 0);
        return Ok(Some(if is_silent { Unknown::NoOutput } else { Unknown::OtherOutput }));
    }
    let (Some(answer), Some(output)) = (&case.answer, &outcome.output_file) else {
        return Ok(None);
    };
    for settings in open_settings(problem, case, rules) {
        if would_pass(rules, &settings, answer, output.path())? {
            return Ok(Some(Unknown::Comparison(settings.into())));
        }
    }
    Ok(None)
}

/// Each combination of the laxer settings that the problem neither has nor rules out, the smallest
/// first.
fn open_settings(problem: &Problem, case: &Case, rules: Rules) -> Vec<Config> {
    let Problem { config, usual, groups, .. } = problem;
    if problem.knows_its_comparison() || rules.spacing == Spacing::Exact {
        return Vec::new();
    }
    let mut open = Vec::new();
    if problem.is_received() && config.check.is_none() && usual.check.is_none() {
        open.push(Config { check: Some(Check::Tokens), ..Config::default() });
    }
    if config.ignore_case.is_none() && usual.ignore_case == Some(true) {
        open.push(Config { ignore_case: Some(true), ..Config::default() });
    }
    if config.absolute_error.or(config.relative_error).is_none()
        && !groups.states_tolerance(&case.name)
    {
        let error = Some(Tolerance(Some(USUAL_ERROR)));
        open.push(Config { absolute_error: error, relative_error: error, ..Config::default() });
    }
    let mut combinations = Vec::new();
    for setting in open {
        let joined: Vec<Config> = combinations.iter().map(|others| setting.or(others)).collect();
        combinations.push(setting);
        combinations.extend(joined);
    }
    combinations
}

fn would_pass(rules: Rules, settings: &Config, answer: &Path, output: &Path) -> Result<bool> {
    let rules = Rules {
        spacing: if settings.check.is_some() { Spacing::Tokens } else { rules.spacing },
        ignore_case: rules.ignore_case || settings.ignore_case.is_some(),
        ..rules
    };
    let error = settings.absolute_error.and_then(|error| error.0);
    judge_compare::agree(rules, error, &decode::texts(answer, output))
}

/// A received sample that holds HTML is probably not what the page showed.
fn markup(problem: &Problem, case: &Case) -> Option<Unknown> {
    if !problem.is_received() || !case.name.starts_with("sample") {
        return None;
    }
    let holds_markup = |path: &&Path| {
        let mut start = Vec::new();
        if let Ok(file) = decode::case_file(path) {
            let _ = file.take(SAMPLE_BYTES).read_to_end(&mut start);
        }
        MARKUP.iter().any(|tag| text::contains(&start, tag))
    };
    let files = [Some(&*case.input), case.answer.as_deref()];
    files.into_iter().flatten().find(holds_markup).map(|path| Unknown::Markup(path.into()))
}
