//! Says what `verify` found.

use std::path::Path;

use super::style::{self, DIM, clip, first_lines, paint};
use super::view::{field, indent};
use super::{SHOWN_IN_FULL, View, command};
use crate::text::{count, escape, show};
use crate::verdict::{Standing, Verdict};
use crate::verify::{Claim, Evidence};

/// One row, and the details of a failure. `source` is the program that the claim ran.
pub fn claim(problem: &str, claim: &Claim, source: Option<&Path>, evidence: &Evidence) -> String {
    let (word, verdict) = match evidence.standing() {
        _ if matches!(evidence, Evidence::Holds { cases: 0, .. }) => ("-   ", Verdict::Err),
        Standing::Passed => ("ok  ", Verdict::Ac),
        Standing::Failed => ("FAIL", Verdict::Wa),
        Standing::Unjudged => ("ERR ", Verdict::Err),
    };
    let (word, name) =
        (paint(style::of(verdict), word), escape(format!("{problem}/{}", claim.name())));
    let source = source.map(show).unwrap_or_default();
    format!(
        "{word} {name} {}\n{}",
        paint(DIM, summary(claim, evidence)),
        details(problem, source, evidence)
    )
}

fn summary(claim: &Claim, evidence: &Evidence) -> String {
    match (claim, evidence) {
        (Claim::Validator, Evidence::Holds { cases, .. }) => {
            format!("accepts {}", count(cases, "input"))
        }
        (Claim::Reference, Evidence::Holds { cases: 0, .. }) => {
            "reaches no answer, so nothing was verified".into()
        }
        (Claim::Reference, Evidence::Holds { cases, out_of_reach: left @ 1.. }) => {
            format!(
                "agrees with {}; {left} beyond its reach or with no answer",
                count(cases, "answer")
            )
        }
        (Claim::Reference, Evidence::Holds { cases, .. }) => {
            format!("agrees with {}", count(cases, "answer"))
        }
        (_, Evidence::Holds { cases, .. }) => format!("passes {}", count(cases, "case")),
        (_, Evidence::Caught(case, verdict)) => {
            format!("is caught by {} ({verdict})", escape(&case.name))
        }
        (_, Evidence::Illegal(inputs)) => format!("refuses {}", count(inputs.len(), "input")),
        (_, Evidence::Fails(failure)) => match failure.1.verdict() {
            Verdict::Ce => "does not compile".into(),
            verdict => format!("gets {verdict} on {}", escape(&failure.0.name)),
        },
        (_, Evidence::Survives) => "survives: it passes every case".into(),
        (_, Evidence::Unknown(_)) => "could not be checked".into(),
    }
}

fn details(problem: &str, source: String, evidence: &Evidence) -> String {
    match evidence {
        Evidence::Holds { .. } | Evidence::Caught(..) => String::new(),
        Evidence::Illegal(inputs) => {
            indent(inputs.iter().take(SHOWN_IN_FULL).map(|(case, objection)| {
                format!("{}: {}", show(&case.input), clip(objection, 300))
            }))
        }
        Evidence::Fails(failure) => {
            let view = View {
                flags: vec!["--solution".into(), source],
                is_foreign: true,
                ..View::default()
            };
            view.in_full(problem, &failure.0, &failure.1)
        }
        Evidence::Survives => {
            let command = command("stress", [problem, "--solution", &source]);
            indent(["a case is missing, and this would look for it".into()])
                + &field("run", [command])
        }
        Evidence::Unknown(error) => indent(first_lines(&format!("{error:#}"), 400, 6000)),
    }
}
