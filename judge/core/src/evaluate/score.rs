//! Reads a score from what a checker or an interactor wrote.

use anyhow::{Context, Result, ensure};

use crate::process::whole_lines;
use crate::util::text::escape;

/// The label of a helper's line `Score = N`.
pub const LABEL: &str = "Score";

/// What a case earns, where that is not known to be full marks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    /// This share of them, below 1.
    Share(f64),
    /// These points, of a number that nothing states.
    Points(f64),
}

impl Marks {
    /// `None` if the points are full marks. testlib prints them to ten decimal places.
    pub(crate) fn of(points: f64, full_marks: Option<f64>) -> Option<Self> {
        match full_marks {
            // On a case that is worth nothing, a wrong output gets as much as a right one.
            None | Some(0.0) => Some(Self::Points(points)),
            Some(full) if points >= full - 1e-10 => None,
            Some(full) => Some(Self::Share(points / full)),
        }
    }
}

/// The number of each line `LABEL = N` in these excerpts.
pub fn lines(excerpts: &[&[u8]], label: &str) -> Result<Vec<f64>> {
    let start = format!("{label} = ");
    let lines = excerpts.iter().flat_map(|excerpt| whole_lines(excerpt));
    lines.filter_map(|line| line.strip_prefix(start.as_bytes())).map(number).collect()
}

/// The one score that these lines agree on. A helper may repeat what the solution printed, so no
/// line is trusted over another.
pub fn agreed(scores: &[f64]) -> Result<Option<f64>> {
    for pair in scores.windows(2) {
        ensure!(pair[0] == pair[1], "it gives two scores, {} and {}", pair[0], pair[1]);
    }
    Ok(scores.first().copied())
}

/// What testlib's `quitp` printed: `points N`, and perhaps a message.
pub fn points(stderr: &[u8]) -> Result<Option<f64>> {
    let mut scores = Vec::new();
    for rest in whole_lines(stderr).filter_map(|line| line.strip_prefix(b"points ")) {
        scores.push(number(rest.split(|&byte| byte == b' ').next().unwrap_or_default())?);
    }
    agreed(&scores)
}

pub fn number(text: &[u8]) -> Result<f64> {
    let text = text.trim_ascii();
    let number = str::from_utf8(text).ok().and_then(|text| text.parse::<f64>().ok());
    number
        .filter(|number| number.is_finite())
        .with_context(|| format!("its score `{}` is not a number", escape(text)))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use proptest::prelude::*;

    use super::*;
    use crate::process::HeadAndTail;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn a_score_is_read_exactly_amid_other_lines(
            score in prop::num::f64::NORMAL,
            noise in "([a-z0-9 =]{0,9}\n|# Score = 7\n){0,4}",
            end in "\r?\n",
        ) {
            let text = format!("{noise}Score = {score}{end}{noise}");
            prop_assert_eq!(lines(&[text.as_bytes()], LABEL).unwrap(), [score]);
            let text = format!("points {score} well done{end}");
            prop_assert_eq!(points(text.as_bytes()).unwrap(), Some(score));
        }

        #[test]
        fn a_score_that_an_excerpt_cuts_short_is_never_read(before in 4070..4100usize) {
            let mut excerpt = HeadAndTail::default();
            write!(excerpt, "{}\nScore = 123456789\n{}", "x".repeat(before), "y\n".repeat(20_000)).unwrap();
            prop_assert!(lines(&[&excerpt.0], LABEL).unwrap().iter().all(|&score| score == 123456789.0));
        }
    }
}
