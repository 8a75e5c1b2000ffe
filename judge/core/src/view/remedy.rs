//! The one change that a result calls for, as the key `y` of `watch` makes it.

use std::path::PathBuf;

use judge_compare::{Mismatch, Spacing};

use super::settings::settings_line;
use crate::diagnose::Diagnosis;
use crate::evaluate::{Finding, Outcome, Unknown};
use crate::problem::config::{Check, Config, Tolerance};
use crate::problem::helpers::Role;
use crate::util::text::show;

#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// Save these settings.
    Set(Box<Config>),
    OpenSettings,
    Open(PathBuf),
    /// Write this helper's starter.
    Start(Role),
    /// Make this output the case's answer.
    Accept(PathBuf),
    /// Make a case of an input that may be illegal.
    Keep,
}

impl Remedy {
    /// What settles an undecided result, or would make a failure none if the statement allows it.
    pub fn of(outcome: &Outcome, diagnosis: &Diagnosis) -> Option<Self> {
        let Some(unknown) = &outcome.unknown else {
            // No single key should turn off the check that has just found a bug.
            if outcome.is_overflow() {
                return Some(Self::OpenSettings);
            }
            return pardon(outcome, diagnosis).map(|settings| Self::Set(settings.into()));
        };
        Some(match unknown {
            Unknown::OtherOutput | Unknown::NoOutput | Unknown::Log => Self::Start(Role::Checker),
            Unknown::NoInteractor => Self::Start(Role::Interactor),
            Unknown::Example(_, file) | Unknown::Markup(file) => Self::Open(file.clone()),
            Unknown::Answer => Self::Accept(outcome.output_file.as_ref()?.path().to_owned()),
            Unknown::Bounds(_) | Unknown::Unread(_) => Self::Keep,
            Unknown::HugeTolerance(_)
            | Unknown::FullMarks
            | Unknown::ZeroScore
            | Unknown::TimeLimit(_)
            | Unknown::MemoryLimit(_) => Self::OpenSettings,
            _ => Self::Set(unknown.settings()?.into()),
        })
    }

    /// The line that offers it.
    pub(crate) fn offer(&self) -> String {
        match self {
            Self::Set(settings) if settings.check == Some(Check::Any) => {
                format!("if several outputs are right, y sets {}", settings_line(settings))
            }
            Self::Set(settings) => format!("y sets {}", settings_line(settings)),
            Self::OpenSettings => "y opens problem.toml".into(),
            Self::Open(file) => format!("y opens {}", show(file)),
            Self::Start(role) => format!("y starts the {role}"),
            Self::Accept(_) => "y makes it the answer".into(),
            Self::Keep => "y keeps the input as a case, and x drops it".into(),
        }
    }
}

/// The settings under which a failure would be none.
fn pardon(outcome: &Outcome, diagnosis: &Diagnosis) -> Option<Config> {
    let Finding::Differs(mismatch) = &outcome.finding else { return None };
    let any = Config { check: Some(Check::Any), ..Config::default() };
    laxer_settings(mismatch).or(diagnosis.may_have_other_answers.then_some(any))
}

/// The settings under which an output that differs would pass, if there are any.
pub(super) fn laxer_settings(&Mismatch { rules, laxer, .. }: &Mismatch) -> Option<Config> {
    let laxer = laxer?;
    let mut settings = Config::default();
    if laxer.spacing != rules.spacing {
        let is_by_tokens = laxer.spacing == Spacing::Tokens;
        settings.check = Some(if is_by_tokens { Check::Tokens } else { Check::Lines });
    }
    if laxer.ignore_case != rules.ignore_case {
        settings.ignore_case = Some(true);
    }
    if laxer.absolute.is_some()
        && (laxer.absolute, laxer.relative) != (rules.absolute, rules.relative)
    {
        settings.absolute_error = Some(Tolerance(laxer.absolute));
        settings.relative_error = settings.absolute_error;
    }
    Some(settings)
}
