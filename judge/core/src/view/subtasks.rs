//! The points of each group, under the summary of a run.

use super::style::{BAD, GOOD, WARN, number, paint};
use crate::testing::subtasks::Subtask;
use crate::util::text::{count, escape};

/// A heading with the points in all, and a row for each group.
pub fn table(problem: &str, subtasks: &[Subtask]) -> String {
    let name = |subtask: &Subtask| escape(&subtask.members.group.name);
    let width = subtasks.iter().map(|subtask| name(subtask).chars().count()).max().unwrap_or(0);
    let mut text = format!("\n{}: {}\n", escape(problem), total(subtasks));
    for subtask in subtasks {
        let points = subtask.members.group.points;
        let (style, earned, note) = match subtask.is_solved() {
            Some(true) => (GOOD, number(points.unwrap_or(0.0)), ""),
            Some(false) => (BAD, "0".into(), ""),
            None if subtask.has_partial_score => (WARN, "?".into(), "; it has a partial score"),
            None => (WARN, "?".into(), "; the rest were not judged"),
        };
        let points = points.map(|points| format!("{earned} of {}", number(points)));
        let row = format!(
            "{:<width$}  {:>10}  {} of {} passed{note}",
            name(subtask),
            points.unwrap_or_default(),
            subtask.passed,
            count(subtask.size, "case")
        );
        text += &format!("  {}\n", paint(style, row));
    }
    text
}

fn total(subtasks: &[Subtask]) -> String {
    let (mut earned, mut open, mut all) = (0.0, 0.0, 0.0);
    for subtask in subtasks {
        let points = subtask.members.group.points.unwrap_or(0.0);
        all += points;
        match subtask.is_solved() {
            Some(true) => earned += points,
            Some(false) => {}
            None => open += points,
        }
    }
    if all == 0.0 {
        let solved = subtasks.iter().filter(|subtask| subtask.is_solved() == Some(true)).count();
        return format!("{solved} of {} passed", count(subtasks.len(), "group"));
    }
    let text = format!("{} of {}", number(earned), count(number(all), "point"));
    if open > 0.0 { format!("{text}, with {} undecided", number(open)) } else { text }
}
