//! Whether a problem of another tool is one that the workspace has already.
//!
//! When in doubt it is not. A second copy loses nothing, but two problems that are merged judge
//! each solution on the other's cases.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::import::practice::Practice;
use crate::problem::case::{Case, Cases};
use crate::problem::config::Config;
use crate::problem::workspace::Place;
use crate::util::files::{self, digest};
use crate::util::seed::stable_hash;

/// A case, by the digests of its files.
struct Content {
    input: u64,
    answer: Option<u64>,
}

/// What is known of two problems that have no URL to tell them apart.
struct Evidence {
    /// Whether ours was imported from the same path, if that is recorded.
    has_same_origin: Option<bool>,
    /// Whether the solutions are the same, if both have one.
    has_same_solution: Option<bool>,
    ours: Vec<Content>,
    theirs: Vec<Content>,
}

/// Records where a problem comes from, unless that is known. It is the first thing that an import
/// writes, so that one cut short can go on.
pub fn record_origin(place: &Place, problem: &Practice) -> Result<()> {
    if files::is_taken(&origin_file(place)) {
        return Ok(());
    }
    files::create(&origin_file(place), origin_hash(problem).as_bytes())
}

/// Whether two problems are the same by their URLs, if those can tell.
pub fn by_url(place: &Place, problem: &Practice) -> Option<bool> {
    let (ours, theirs) = (Config::load(&place.settings()).ok()?, &problem.config);
    if ours.url.as_ref()? != theirs.url.as_ref()? {
        return Some(false);
    }
    // One page may hold all the problems of a contest.
    let has_two_titles =
        ours.title.is_some() && theirs.title.is_some() && ours.title != theirs.title;
    (!has_two_titles).then_some(true)
}

/// Whether they are the same by their files. `solution` is where ours would have its solution.
pub fn by_files(place: &Place, solution: Option<PathBuf>, problem: &Practice) -> bool {
    let origin = fs::read_to_string(origin_file(place)).ok();
    let solutions = [&solution, &problem.solution].map(|path| digest(path.as_ref()?).ok());
    let cases = Cases::find(&place.testdata).unwrap_or_default();
    let evidence = Evidence {
        has_same_origin: origin.map(|origin| origin.trim() == origin_hash(problem)),
        has_same_solution: solutions[0].zip(solutions[1]).map(|(ours, theirs)| ours == theirs),
        ours: cases.iter().filter_map(|case| Content::of(&case)).collect(),
        theirs: problem.cases.iter().filter_map(Content::of).collect(),
    };
    evidence.is_one_problem()
}

fn origin_file(place: &Place) -> PathBuf {
    place.home.join(".origin")
}

/// A hash, since the path itself is not for a folder that may be published.
fn origin_hash(problem: &Practice) -> String {
    format!("{:x}", stable_hash(problem.origin.as_os_str().as_encoded_bytes().iter().copied()))
}

impl Content {
    fn of(case: &Case) -> Option<Self> {
        let answer = case.answer.as_ref().and_then(|answer| digest(answer).ok());
        Some(Self { input: digest(&case.input).ok()?, answer })
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.input == other.input
            && (self.answer == other.answer || self.answer.and(other.answer).is_none())
    }
}

impl Evidence {
    fn is_one_problem(&self) -> bool {
        let Self { ours, theirs, .. } = self;
        let includes = |all: &[Content], some: &[Content]| {
            some.iter().all(|case| all.iter().any(|other| case.agrees_with(other)))
        };
        let shares_an_input =
            ours.iter().any(|case| theirs.iter().any(|other| case.input == other.input));
        let lacks_cases = ours.is_empty() || theirs.is_empty();
        match (self.has_same_origin, self.has_same_solution) {
            // People reuse one folder for many problems.
            (Some(true), _) => shares_an_input || lacks_cases,
            (_, Some(true)) => includes(ours, theirs) || includes(theirs, ours),
            (Some(false), Some(false)) => false,
            // The user may have edited the solution since, or have started the problem by hand.
            _ => !lacks_cases && includes(ours, theirs),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_sample_does_not_make_two_problems_one() {
        // Each case is two letters: its input and its answer.
        let cases = |text: &str| {
            let case = |word: &str| Content {
                input: word.as_bytes()[0].into(),
                answer: word.as_bytes().get(1).map(|&letter| letter.into()),
            };
            text.split_whitespace().map(case).collect()
        };
        let (yes, no) = (Some(true), Some(false));
        for (has_same_origin, has_same_solution, ours, theirs, expected) in [
            (yes, None, "", "aa", true),
            (yes, no, "aa bb", "ax cc", true),
            (yes, no, "aa", "bb", false),
            (None, yes, "", "aa", true),
            (no, yes, "aa b", "aa bb cc", true),
            (no, yes, "aa", "ax", false),
            (no, no, "aa", "aa", false),
            (None, no, "aa bb", "aa", true),
            (None, no, "aa bb", "aa cc", false),
            (None, None, "", "", false),
        ] {
            let evidence = Evidence {
                has_same_origin,
                has_same_solution,
                ours: cases(ours),
                theirs: cases(theirs),
            };
            assert_eq!(evidence.is_one_problem(), expected, "{ours} / {theirs}");
        }
    }
}
