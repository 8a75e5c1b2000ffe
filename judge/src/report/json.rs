//! The objects of `--json`. Scripts depend on every field.

use std::time::Duration;

use serde::Serialize;

use super::explain::explain;
use super::plain;
use crate::case;
use crate::evaluate::Outcome;
use crate::verdict::Verdict;

#[derive(Serialize)]
pub struct Case<'a> {
    problem: &'a str,
    case: &'a str,
    verdict: Verdict,
    cpu_ms: u64,
    wall_ms: u64,
    memory_kib: u64,
    pub message: String,
}

impl<'a> Case<'a> {
    pub fn new(problem: &'a str, case: &'a case::Case, outcome: &Outcome) -> Self {
        let usage = outcome.usage.unwrap_or_default();
        Self {
            problem,
            case: &case.name,
            verdict: outcome.verdict(),
            cpu_ms: milliseconds(usage.cpu),
            wall_ms: milliseconds(usage.wall),
            memory_kib: usage.memory / 1024,
            message: plain(&explain(outcome, false).join("\n")),
        }
    }
}

fn milliseconds(time: Duration) -> u64 {
    (time.as_secs_f64() * 1e3).round() as u64
}
