//! The object of `judge scores --json`. Scripts depend on every field.

use judge_core::problem::history::RecordedRun;
use judge_core::testing::scoreboard::Totals;
use judge_core::util::text::show;
use judge_core::view::json::score;
use judge_core::view::undecided;
use serde_json::{Value, json};

use super::compare::Comparison;
use super::history::History;

pub fn history(history: &History, comparison: Option<&Comparison>) -> Value {
    let runs: Vec<_> = history.runs.iter().map(|recorded| run(history, recorded)).collect();
    without_nulls(json!({
        "problem": history.problem,
        "objective": history.objective,
        "runs": runs,
        "comparison": comparison.map(compared),
    }))
}

fn run(history: &History, run: &RecordedRun) -> Value {
    let totals = Totals::of(&run.cases, history.bests(run));
    let mut cases = Vec::new();
    for entry in &run.cases {
        cases.push(without_nulls(json!({
            "case": entry.case,
            "verdict": entry.verdict,
            "score": entry.score.and_then(score),
            "ratio": history.bests(run).ratio(entry),
            "cpu_ms": entry.cpu_ms,
            "wall_ms": entry.wall_ms,
        })));
    }
    without_nulls(json!({
        "run": run.number,
        "label": run.label,
        "time": run.time,
        "source": history.source(run).map(|path| show(&path)),
        "flags": run.flags,
        "passed": totals.scored,
        "total": score(totals.total),
        "ratio": totals.ratio,
        "cases": cases,
    }))
}

fn compared(comparison: &Comparison) -> Value {
    let unknown = comparison.unknown.as_ref();
    without_nulls(json!({
        "unknown": unknown.map(undecided::name),
        "remedy": unknown.map(|unknown| undecided::remedy(unknown, &[]).join(" ")),
        "old": comparison.old.number,
        "new": comparison.new.number,
        "wins": comparison.wins(),
        "losses": comparison.losses(),
        "ties": comparison.ties(),
        "unpaired": comparison.unpaired,
        "p_value": comparison.test.p_value,
        "conclusion": match comparison.is_better() {
            Some(true) => "better",
            Some(false) => "worse",
            None => "undecided",
        },
    }))
}

/// A field that does not apply is absent.
fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !value.is_null());
    }
    object
}
