//! `judge scores` for a person: a table of the runs, and a comparison of two.

use std::time::{Duration, UNIX_EPOCH};

use judge_core::problem::history::{Entry, RecordedRun};
use judge_core::testing::scoreboard::Totals;
use judge_core::util::shell::quote;
use judge_core::util::text::{count, escape, show};
use judge_core::util::units;
use judge_core::view::scores::percent;
use judge_core::view::style::{BAD, DIM, GOOD, WARN, figure, number, paint};
use judge_core::view::undecided;

use super::compare::{Change, Comparison};
use super::history::History;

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

#[cfg(test)]
mod tests {
    use judge_core::problem::config::Objective;
    use judge_core::problem::verdict::Verdict;
    use snapbox::str;

    use super::*;
    use crate::fixture::assert_reads;

    /// A run whose cases have these scores. A case with none crashed.
    fn scored(number: u32, scores: &[Option<f64>]) -> RecordedRun {
        let entry = |(input, &score): (u32, &Option<f64>)| Entry {
            case: input.to_string(),
            input,
            verdict: if score.is_some() { Verdict::Ac } else { Verdict::Re },
            score,
            cpu_ms: 1,
            wall_ms: 1,
        };
        RecordedRun {
            number,
            cases: (0..).zip(scores).map(entry).collect(),
            ..RecordedRun::default()
        }
    }

    /// Six gains in six have the chance 2 / 2^6, and five in five 2 / 2^5.
    #[test]
    fn a_comparison_calls_a_difference_real_only_if_chance_is_unlikely_to_give_it() {
        let old = [10.0, 20.0, 30.0, 40.0, 50.0, 60.0].map(Some);
        let better = old.map(|score| score.map(|score| score + 5.0));
        let mut text = String::new();
        for (new, objective) in [
            (&better[..], Objective::Max),
            (&better[..5], Objective::Min),
            (&[Some(10.0), None], Objective::Max),
            (&old, Objective::Max),
        ] {
            let [old, new] = [scored(1, &old), scored(2, new)];
            text += &comparison("p", &Comparison::new(&old, &new, Some(objective)));
        }
        assert_reads(
            text,
            str![[r#"

run 2 against run 1: 6 better, 0 worse, 0 the same
  better  0  10  ->  15  +50.00%
  better  1  20  ->  25  +25.00%
  better  2  30  ->  35  +16.67%
run 2 is better, by more than noise (p = 0.0312)

run 2 against run 1: 0 better, 5 worse, 0 the same
  worse  0  10  ->  15  +50.00%
  worse  1  20  ->  25  +25.00%
  worse  2  30  ->  35  +16.67%
the difference may be noise (p = 0.0625); more cases would tell more

run 2 against run 1: 0 better, 1 worse, 1 the same
  worse  1  20  ->  RE
run 2 fails 1 case that passed
the difference may be noise (p = 1); more cases would tell more

run 2 against run 1: 0 better, 0 worse, 6 the same
nothing changed

"#]],
        );
    }

    #[test]
    fn a_run_that_fails_a_case_which_the_other_passes_is_not_the_better_one() {
        let old = scored(1, &[Some(1.0); 40]);
        let mut scores = [Some(2.0); 40];
        let is_better = |scores: &[Option<f64>]| {
            let new = scored(2, scores);
            [(&old, &new), (&new, &old)]
                .map(|(a, b)| Comparison::new(a, b, Some(Objective::Max)).is_better())
        };
        assert_eq!(is_better(&scores), [Some(true), Some(false)]);
        scores[0] = None;
        assert_eq!(is_better(&scores), [None, None]);
    }
}
