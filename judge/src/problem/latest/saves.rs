//! Tells the user's own saves from a tool's.

use std::time::{Duration, SystemTime};

/// Files whose dates follow each other this closely were written together.
const BURST_GAP: Duration = Duration::from_millis(750);

/// A file of a problem's solution got a new date.
#[derive(Clone)]
pub struct Save {
    pub problem: String,
    pub date: SystemTime,
    pub change: Change,
}

/// How a file differs from the last time that we saw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    None,
    /// Only in ways that a formatter would change it.
    Layout,
    /// In its code, or else we never saw it.
    Code,
}

/// The problems that `@` may mean after these `saves`, newest first, if it meant one of the
/// `earlier` ones before them.
pub fn candidates(saves: &[Save], earlier: &[String]) -> Vec<String> {
    let is_close = |newer: &Save, older: &Save| newer.date <= older.date + BURST_GAP;
    let mut possible = Vec::new();
    for burst in saves.chunk_by(is_close) {
        if burst.iter().any(|save| save.problem != burst[0].problem) {
            // A tool's work, but an edit of the user's may lie under it.
            let edits = burst.iter().filter(|save| save.change == Change::Code);
            possible.extend(edits.map(|save| &save.problem));
            continue;
        }
        possible.push(&burst[0].problem);
        if burst.iter().any(|save| save.change != Change::Layout) {
            return distinct(possible);
        }
    }
    distinct(possible.into_iter().chain(earlier))
}

/// The problem of each save, once.
pub fn problems(saves: &[Save]) -> Vec<String> {
    distinct(saves.iter().map(|save| &save.problem))
}

fn distinct<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    names.into_iter().filter(|name| seen.insert(*name)).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::Change::{Code, Layout, None};
    use super::*;

    #[test]
    fn only_a_save_that_is_surely_the_users_leaves_one_candidate() {
        for (saves, expected) in [
            (vec![], "old"),
            (vec![("p", 0, Code)], "p"),
            (vec![("p", 0, None)], "p"),
            (vec![("p", 0, Code), ("q", 1000, Code)], "p"),
            // Two modules of one solution.
            (vec![("p", 0, Layout), ("p", 5, Code)], "p"),
            // A formatter.
            (vec![("p", 0, Layout), ("q", 50, Layout)], "old"),
            (vec![("p", 0, Layout), ("old", 50, Code)], "old"),
            (vec![("p", 0, Layout), ("q", 50, Layout), ("r", 9000, Code)], "r"),
            (vec![("p", 0, Layout), ("q", 50, Code)], "q old"),
            (vec![("p", 0, Layout)], "p old"),
            // A checkout, which may be slow.
            (vec![("p", 0, None), ("q", 0, None)], "old"),
            (vec![("p", 0, Code), ("q", 600, Code), ("r", 1200, Code)], "p q r old"),
        ] {
            let now = SystemTime::now();
            let save = |&(problem, age, change): &(&str, u64, Change)| Save {
                problem: problem.to_owned(),
                date: now - Duration::from_millis(age),
                change,
            };
            let found = candidates(&Vec::from_iter(saves.iter().map(save)), &["old".into()]);
            assert_eq!(found.join(" "), expected, "{saves:?}");
        }
    }
}
