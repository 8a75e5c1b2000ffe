//! Scores in words: beside a case, and under a run.

use std::time::Duration;

use super::style::{DIM, GOOD, number, paint};
use crate::testing::scoreboard::{Scoreboard, Totals};
use crate::util::shell::{advice, command};
use crate::util::text::{count, escape, show};
use crate::util::units;

/// The end of a case's row: its score, and its ratio to the best so far.
pub(crate) fn columns(score: f64, ratio: Option<f64>) -> String {
    let text = format!("  {:>12}", number(score));
    match ratio {
        Some(ratio) if ratio > 1.0 => {
            text + &paint(GOOD, format_args!("  {:>7}  new best", percent(ratio)))
        }
        Some(ratio) => format!("{text}  {:>7}", percent(ratio)),
        None => text,
    }
}

/// What one problem's scores add up to.
pub(crate) fn summary(problem: &str, board: &Scoreboard) -> String {
    let totals = Totals::of(&board.entries, &board.bests);
    let (1.., Some(cpu), Some(clock)) = (totals.scored, totals.slowest, totals.slowest_by_clock)
    else {
        return String::new();
    };
    let mut text = format!("\n{}: total score {}", escape(problem), number(totals.total));
    if totals.scored < totals.cases {
        text += &format!(" from {} of {}", totals.scored, count(totals.cases, "case"));
    }
    if let Some(ratio) = totals.ratio {
        text += &format!("; on average {} of the best so far", percent(ratio));
    }
    let [cpu, clock] = [(cpu, cpu.cpu_ms), (clock, clock.wall_ms)].map(|(entry, time)| {
        format!("{}, {}", escape(&entry.case), units::time(Duration::from_millis(time)))
    });
    text += &format!("\n  {}  {cpu}; by the clock {clock}\n", paint(DIM, "slowest"));
    text + &format!("  {}  {}\n", paint(DIM, "outputs"), show(&board.outputs.join("*.got")))
}

/// The note under a run that went into the history.
pub(crate) fn recorded(problem: &str, number: u32) -> String {
    let command = command("scores", [problem]);
    format!("recorded as run {number}{}", advice("", format!("; `{command}` compares the runs")))
}

pub fn percent(ratio: f64) -> String {
    format!("{:.2}%", 100.0 * ratio)
}
