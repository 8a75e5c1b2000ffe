//! The one wording of each undecided result: what is unknown, and the change that settles it.

use super::settings::settings_line;
use super::style::{WARN, field, indent, paint};
use crate::evaluate::Unknown;
use crate::problem::config::Config;
use crate::problem::helpers::VALIDATORS;
use crate::process::Cap;
use crate::util::shell::{advice, command, has_keys};
use crate::util::text::{count, escape, show};
use crate::util::units;

/// Both, as lines under a row.
pub fn in_full(unknown: &Unknown, problem: &str) -> String {
    indent([heading(unknown)]) + &field("settle", remedy(unknown, &[problem.to_owned()]))
}

/// The line that says what is unknown.
pub(crate) fn heading(unknown: &Unknown) -> String {
    format!("{} {}", paint(WARN, "undecided:"), what(unknown))
}

/// What scripts know it by.
pub fn name(unknown: &Unknown) -> &'static str {
    match unknown {
        Unknown::Comparison(_) | Unknown::HugeTolerance(_) => "comparison",
        Unknown::OtherOutput | Unknown::NoOutput => "any",
        Unknown::Answer | Unknown::Markup(_) => "answer",
        Unknown::Reference { .. } | Unknown::SameReference | Unknown::ReferenceFails(_) => "answer",
        Unknown::Example(..) | Unknown::NoInteractor | Unknown::Log => "helper",
        Unknown::Checks | Unknown::Validator(_) => "helper",
        Unknown::FullMarks
        | Unknown::Worthless
        | Unknown::ZeroScore
        | Unknown::Objective
        | Unknown::Scoring => "score",
        Unknown::Wrapping => "overflow",
        Unknown::TimeLimit(_) | Unknown::Sleep(_) => "time-limit",
        Unknown::MemoryLimit(_) | Unknown::SmallMemory(_) => "memory-limit",
        Unknown::PyPy | Unknown::Cap(_) => "machine",
        Unknown::Bounds(_) | Unknown::Unread(_) | Unknown::Narrowed(_) | Unknown::NoBounds => {
            "bounds"
        }
    }
}

fn what(unknown: &Unknown) -> String {
    match unknown {
        Unknown::Comparison(settings) => differences(settings),
        Unknown::OtherOutput => {
            "`check = \"any\"` allows several outputs, and this is another".into()
        }
        Unknown::NoOutput => {
            "`check = \"any\"` allows for other outputs, but it printed nothing".into()
        }
        Unknown::HugeTolerance(error) => format!("it passes only by a tolerance of {error}"),
        Unknown::Answer => "there is no answer file to judge the output by".into(),
        Unknown::Markup(file) => {
            format!("{} holds HTML, so it may have arrived damaged", show(file))
        }
        Unknown::Example(role, source) => {
            format!("the {role} {} is still the example", show(source))
        }
        Unknown::NoInteractor => {
            "it is interactive, so its samples are dialogues, not answers".into()
        }
        Unknown::Log => "the interactor's log is not the answer, and no checker reads it".into(),
        Unknown::FullMarks => "nothing says how many points are full marks".into(),
        Unknown::Worthless => "the case is worth no points, so they say nothing of it".into(),
        Unknown::ZeroScore => "a bare score of 0 may be a rejection, or the best there is".into(),
        Unknown::Wrapping => {
            "it overflows, but does not fail when it wraps, as on the judge".into()
        }
        Unknown::TimeLimit(_) => "the problem's time limit is not known".into(),
        Unknown::MemoryLimit(_) => "the problem's memory limit is not known".into(),
        Unknown::SmallMemory(limit) => {
            format!(
                "a limit of {} is less than it takes us to start a program",
                units::size(*limit)
            )
        }
        Unknown::Sleep(time) => {
            format!(
                "with its sleep it took {}, and many judges go by the clock",
                units::time(*time)
            )
        }
        Unknown::PyPy => "the limit is meant for PyPy, and `pypy3` is not installed".into(),
        Unknown::Cap(cap) => format!("{}, which may be the cause", capped(*cap)),
        Unknown::Bounds(spec) => format!("{} is a guess, so its inputs may be illegal", show(spec)),
        Unknown::Unread(_) => {
            "the spec does not hold all of the statement, so this input may be illegal".into()
        }
        Unknown::Reference { exists: false } => {
            "no answer was checked: there is no reference".into()
        }
        Unknown::Reference { exists: true } => {
            "no answer was checked: the reference gave none".into()
        }
        Unknown::SameReference => {
            "no answer was checked: the reference is this very solution".into()
        }
        Unknown::NoBounds => "nothing was tried, as the bounds of the input are not known".into(),
        Unknown::Narrowed(input) => {
            format!("the spec leaves out {}, so its limits are not the problem's", show(input))
        }
        Unknown::ReferenceFails(inputs) => {
            format!("the reference itself fails on {}", count(*inputs, "input"))
        }
        Unknown::Checks => "nothing was verified".into(),
        Unknown::Validator(source) => {
            format!("no input was validated: we cannot run {}", show(source))
        }
        Unknown::Objective => "the tools do not say whether a higher score is better".into(),
        Unknown::Scoring => "the scoring or the inputs changed between these runs".into(),
    }
}

/// The change that settles it. `target` is the arguments that make `test` mean this problem.
pub fn remedy(unknown: &Unknown, target: &[String]) -> Vec<String> {
    let new = |flag: &str| format!("`{}`", command("new", [flag]));
    let checker =
        advice("write a checker", format!("write the checker that {} starts", new("--checker")));
    let change = match unknown {
        Unknown::Comparison(_) => {
            "it is wrong unless the statement allows that. If it does:".into()
        }
        Unknown::OtherOutput => advice("b submits it as it is; or write a checker", checker),
        Unknown::NoOutput => checker,
        Unknown::NoInteractor => advice(
            "B submits it untested; or write an interactor",
            format!("write the interactor that {} starts", new("--interactor")),
        ),
        Unknown::HugeTolerance(_) => {
            "mend it in problem.toml; is a minus missing, as in 1e-6?".into()
        }
        Unknown::Answer => "add the answer. If this output is right:".into(),
        Unknown::Markup(_) => "mend the file by the page; if it is right, rename the case".into(),
        Unknown::Example(..) => "edit its code to fit the problem".into(),
        Unknown::Log => format!("{checker}, or remove the answer"),
        Unknown::FullMarks => "set `full-marks` in problem.toml".into(),
        Unknown::Worthless => "have the checker use `quitf` here, or remove the case".into(),
        Unknown::ZeroScore => {
            "set `objective = \"max\"` if that is so, or else add 1 to the tool's scores".into()
        }
        Unknown::Wrapping => "use a wider type, or `wrapping_*` if it is meant; or else".into(),
        Unknown::TimeLimit(_) | Unknown::MemoryLimit(_) => {
            let example = settings_line(&unknown.settings().unwrap_or_default());
            advice(
                &format!("set the statement's limit, as in {example}"),
                "put the statement's limit into this:",
            )
        }
        Unknown::SmallMemory(_) => "judge by the least that can be measured:".into(),
        Unknown::Sleep(_) => "take out the sleep or the wait".into(),
        Unknown::PyPy => "install it, or name an interpreter in PYTHON".into(),
        Unknown::Cap(_) => "use a shell without that hard limit".into(),
        Unknown::Bounds(_) | Unknown::NoBounds => {
            let paste = command("spec", [target, &["--paste".into()]].concat());
            let paste = format!("run `{paste}`, or use `--bounds`");
            format!("copy the statement's page and {}", advice("press p, or press i", paste))
        }
        Unknown::Unread(sentences) => {
            let change = "keep the input if it meets these; if not, mend the spec:".to_owned();
            return [change].into_iter().chain(sentences.iter().map(escape)).collect();
        }
        Unknown::Reference { exists: false } => advice(
            "write a brute force as the solution, and keep it with k",
            format!("write the brute force that {} starts", new("--reference")),
        ),
        Unknown::Reference { exists: true } => {
            "make the smallest inputs small enough for it".into()
        }
        Unknown::SameReference => "write the solution in another way".into(),
        Unknown::Narrowed(_) => "widen the spec, or remove that case".into(),
        Unknown::ReferenceFails(_) => {
            "mend it, or the spec; or have it exit with 3 on an input that is beyond it".into()
        }
        Unknown::Checks => "add an input.spec, a reference, or solutions in accepted/".into(),
        Unknown::Validator(_) => format!("write an input.spec, or a program in {VALIDATORS}/"),
        Unknown::Objective => "set `objective = \"max\"` or `\"min\"` in problem.toml".into(),
        Unknown::Scoring => "judge the older solution again, with `--solution`".into(),
    };
    let mut lines = vec![change];
    if !has_keys() {
        lines.extend(unknown.settings().map(|settings| saving(&settings, target)));
    }
    lines
}

/// The command that saves these settings, or else their line for the file.
pub(crate) fn saving(settings: &Config, target: &[String]) -> String {
    match settings.flags() {
        Some(flags) => command("test", [target, &flags, &["--save".into()]].concat()),
        None => format!("set `{}` in problem.toml", settings_line(settings)),
    }
}

/// What keeps an output from passing, where these settings would let it.
fn differences(settings: &Config) -> String {
    let mut parts = Vec::new();
    if settings.check.is_some() {
        parts.push("spacing".to_owned());
    }
    if settings.ignore_case.is_some() {
        parts.push("letter case".to_owned());
    }
    if let Some(error) = settings.absolute_error {
        parts.push(format!("reals that agree to {error}"));
    }
    format!("it differs only in {}, which the judge may allow", parts.join(" and "))
}

fn capped(cap: Cap) -> String {
    let (flag, what, value) = match cap {
        Cap::Stack(bytes) => ('s', "the stack", units::size(bytes)),
        Cap::AddressSpace(bytes) => ('v', "address space", units::size(bytes)),
        Cap::Data(bytes) => ('d', "data", units::size(bytes)),
        Cap::FileSize(bytes) => ('f', "files", units::size(bytes)),
        Cap::Cpu(time) => ('t', "CPU time", units::time(time)),
    };
    format!("`ulimit -{flag}` caps {what} at {value}")
}
