//! Gives a problem the spec, the settings and the starter that its statement calls for.

use std::io::Read;
use std::{error, fmt};

use anyhow::{Context, Result, bail};
use judge_core::problem::Problem;
use judge_core::problem::config::{Check, Config, Tolerance};
use judge_core::problem::helpers::Role;
use judge_core::problem::spec_file::read_input;
use judge_core::problem::verdict::ExitStatus;
use judge_core::scaffold;
use judge_core::util::decode::read_text;
use judge_core::util::files::IfExists;
use judge_core::util::shell::advice;
use judge_core::util::text::show;
use judge_core::view::log::Log;
use judge_core::view::settings::settings_line;
use judge_statement::{MAX_BYTES, Reading, Rules, Sample, Statement};

/// The error for a spec that the user has worked on. It holds the file's name.
#[derive(Debug)]
pub struct Edited(pub String);

impl fmt::Display for Edited {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} has been edited; add --force to replace it", self.0)
    }
}

impl error::Error for Edited {}

/// A page that is too large is cut just past the limit.
pub fn text(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Nothing is changed unless the page is this problem's statement. `source` is what to call it.
pub fn read(
    problem: &Problem,
    page: &str,
    source: &str,
    if_edited: IfExists,
    log: &mut Log,
) -> Result<ExitStatus> {
    let Reading { spec, rules } = reading(problem, page).with_context(|| source.to_owned())?;
    if let Some(spec) = &spec
        && if_edited == IfExists::Refuse
        && is_edited(problem, spec)?
    {
        bail!(Edited(show(&problem.spec.path())));
    }
    // First, since the starter depends on them.
    let mut settings = Log::default();
    save_settings(problem, rules, if_edited, &mut settings)?;
    let result = match &spec {
        Some(spec) => super::store(problem, spec, log),
        None => scaffold::restart(&problem.workspace, &problem.place.name, log),
    };
    log.text += &settings.text;
    result?;
    if spec.is_none() && !rules.is_interactive {
        log.concern(
            super::GUESSED,
            "no spec was written: the statement's input was not understood",
        );
        return Ok(ExitStatus::Unjudged);
    }
    Ok(ExitStatus::Passed)
}

/// Holds the statement against the problem's samples. Cases that the user or a search has added
/// may be illegal, so they count only if they are all there is.
fn reading(problem: &Problem, page: &str) -> Result<Reading> {
    let statement = Statement::parse(page)?;
    let mut cases = problem.spec.samples()?;
    let has_samples = cases.iter().any(|it| it.case.name.starts_with("sample"));
    cases.retain(|it| {
        it.case.name.starts_with("sample") || !has_samples && !it.case.name.starts_with("stress-")
    });
    let answers = cases.iter().map(|it| it.case.answer.as_deref().map(read_input).transpose());
    let answers = answers.collect::<Result<Vec<_>>>()?;
    let pairs = cases.iter().zip(&answers);
    let mut samples = Vec::from_iter(
        pairs.map(|(it, answer)| Sample { input: &it.input, answer: answer.as_deref() }),
    );
    if !has_samples && samples.iter().any(|sample| statement.shows(sample)) {
        samples.retain(|sample| statement.shows(sample));
    }
    statement.read(&samples)
}

/// Whether there is a spec that is neither the `new` one nor a draft as we would write it.
fn is_edited(problem: &Problem, new: &str) -> Result<bool> {
    if !problem.spec.exists()? {
        return Ok(false);
    }
    let old = read_text(&problem.spec.path())?;
    let is_old = |text: &str| text.split_whitespace().eq(old.split_whitespace());
    // Cases may have been added since it was drafted.
    let mut cases = problem.spec.samples()?;
    cases.retain(|it| it.case.name.starts_with("sample"));
    let is_draft = || {
        problem.spec.draft().is_ok_and(|it| is_old(&it))
            || problem.spec.draft_from(&cases).is_ok_and(|it| is_old(&it.text))
    };
    Ok(!is_old("") && !is_old(new) && !is_draft())
}

fn save_settings(
    problem: &Problem,
    rules: Rules,
    if_chosen: IfExists,
    log: &mut Log,
) -> Result<()> {
    let path = problem.place.settings();
    let own = Config::load(&path)?;
    // The error that the statement leaves out must not be allowed by an older setting or a default.
    let has_tolerance = rules.absolute_error.or(rules.relative_error).is_some();
    let error = |stated: Option<f64>, in_force: Option<Tolerance>| {
        (has_tolerance && (stated.is_some() || in_force.is_some())).then_some(Tolerance(stated))
    };
    let none = Config::default;
    let stated = [
        Config { interactive: rules.is_interactive.then_some(true), ..none() },
        Config { check: rules.takes_any_answer.then_some(Check::Any), ..none() },
        Config { ignore_case: rules.ignores_case.then_some(true), ..none() },
        Config {
            absolute_error: error(rules.absolute_error, problem.config.absolute_error),
            relative_error: error(rules.relative_error, problem.config.relative_error),
            ..none()
        },
    ];
    // A problem arrives with its judge's usual comparison, which is no choice of the user's.
    let chosen = own.without(&problem.usual).entries();
    let mut new = none();
    for rule in stated.iter().filter(|rule| !rule.without(&own).is_empty()) {
        let is_chosen = rule.entries().keys().any(|key| chosen.contains_key(key));
        if is_chosen && if_chosen == IfExists::Refuse {
            let says = format!("the statement says {}", settings_line(rule));
            log.concern(
                "a setting differs",
                format_args!(
                    "{says}, but yours stays{}",
                    advice(" in problem.toml", " without --force")
                ),
            );
        } else if rule.interactive.is_some() || !problem.helpers.has(Role::Checker) {
            new = new.or(rule);
        }
    }
    if !new.is_empty() {
        new.save(&path)?;
        log.saved(&new, &path);
    }
    Ok(())
}
