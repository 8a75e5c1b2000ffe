//! `judge scores` for a person: a table of the runs, and a comparison of two.

use std::time::{Duration, UNIX_EPOCH};

use super::percent;
use crate::problem::history::{Entry, RecordedRun};
use crate::report::style::{BAD, DIM, GOOD, WARN, figure, number, paint};
use crate::report::undecided;
use crate::util::shell::quote;
use crate::util::text::{count, escape, show};
use crate::util::units;
use crate::workflow::scores::{Change, Comparison, History, Totals};

/// How many of the cases that moved most are listed, in each direction.
const MOVED_MOST: usize = 3;

/// The table of runs.
pub fn runs(history: &History) -> String {
    let headings = ["run", "label", "age", "passed", "total", "of best", "slowest", "solution"];
    let mut rows = vec![headings.map(str::to_owned)];
    for run in &history.runs {
        let totals = Totals::of(&run.cases, history.bests(run));
        let slowest = Duration::from_millis(totals.slowest.map_or(0, |entry| entry.cpu_ms));
        let source = history.source(run).map(|path| show(&path));
        let flags = run.flags.iter().map(|word| escape(quote(word)));
        rows.push([
            run.number.to_string(),
            escape(run.label.as_deref().unwrap_or("")),
            age(run.time),
            format!("{}/{}", totals.scored, totals.cases),
            number(totals.total),
            totals.ratio.map(percent).unwrap_or_default(),
            units::time(slowest),
            source.into_iter().chain(flags).collect::<Vec<_>>().join(" "),
        ]);
    }
    let mut lines = align(&rows, &[1, 7]);
    lines[0] = paint(DIM, &lines[0]);
    lines.join("\n") + "\n"
}

/// The cases that moved most, and whether the difference is more than noise.
pub fn comparison(problem: &str, comparison: &Comparison) -> String {
    let Comparison { old, new, changes, unpaired, .. } = comparison;
    if let Some(unknown) = &comparison.unknown {
        return format!(
            "\n{} against {}\n{}",
            name(new),
            name(old),
            undecided::in_full(unknown, problem)
        );
    }
    let mut text = format!(
        "\n{} against {}: {} better, {} worse, {} the same\n",
        name(new),
        name(old),
        comparison.wins(),
        comparison.losses(),
        comparison.ties()
    );
    let gains = changes.iter().filter(|change| change.gain > 0.0).take(MOVED_MOST);
    let losses = changes.iter().filter(|change| change.gain < 0.0).take(MOVED_MOST);
    let rows: Vec<_> = gains.chain(losses).map(change_row).collect();
    for line in align(&rows, &[0, 1]) {
        text += &format!("  {line}\n");
    }
    if *unpaired > 0 {
        let cases = count(unpaired, "case");
        text += &format!("{cases} left out: new, changed, or not judged in both runs\n");
    }
    if let broken @ 1.. = comparison.broken() {
        let cases = count(broken, "case");
        text += &(paint(WARN, format_args!("run {} fails {cases} that passed", new.number)) + "\n");
    }
    text + &conclusion(comparison) + "\n"
}

fn conclusion(comparison: &Comparison) -> String {
    let run = comparison.new.number;
    let p = format!("(p = {})", figure(comparison.test.p_value));
    match comparison.is_better() {
        Some(true) => {
            paint(GOOD.bold(), format_args!("run {run} is better, by more than noise {p}"))
        }
        Some(false) => {
            paint(BAD.bold(), format_args!("run {run} is worse, by more than noise {p}"))
        }
        None if comparison.ties() == comparison.changes.len() => "nothing changed".into(),
        None if comparison.is_significant() => format!(
            "neither is better: most cases moved one way {p}, but the total or a failed case the other"
        ),
        None => format!("the difference may be noise {p}; more cases would tell more"),
    }
}

fn change_row(Change { old, new, gain }: &Change) -> [String; 6] {
    let result = |entry: &Entry| entry.score.map_or(entry.verdict.to_string(), number);
    let change = match (old.score, new.score) {
        (Some(old), Some(new)) if old != 0.0 => format!("{:+.2}%", 100.0 * (new - old) / old.abs()),
        _ => String::new(),
    };
    let direction = if *gain > 0.0 { "better" } else { "worse" };
    [direction.into(), escape(&new.case), result(old), "->".into(), result(new), change]
}

fn name(run: &RecordedRun) -> String {
    match &run.label {
        Some(label) => format!("run {} ({})", run.number, escape(label)),
        None => format!("run {}", run.number),
    }
}

fn age(time: u64) -> String {
    match UNIX_EPOCH.elapsed().unwrap_or_default().as_secs().saturating_sub(time) / 60 {
        minutes @ ..120 => format!("{minutes} min"),
        minutes @ ..2880 => format!("{} h", minutes / 60),
        minutes => format!("{} days", minutes / 1440),
    }
}

/// Lines up columns: those of `text` to the left, and the rest to the right.
fn align<const N: usize>(rows: &[[String; N]], text: &[usize]) -> Vec<String> {
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..N {
        let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        for (line, row) in lines.iter_mut().zip(rows) {
            let cell = &row[column];
            *line += &match text.contains(&column) {
                true => format!("{cell:<width$}  "),
                false => format!("{cell:>width$}  "),
            };
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}
