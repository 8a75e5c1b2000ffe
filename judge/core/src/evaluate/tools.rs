//! The verdict of one of AtCoder's heuristic tools, which is in what it prints.
//!
//! A tool accepts by giving a score. It rejects by a score of 0, after which some go on to score the
//! part that was right, or else by a message and no score at all.

use anyhow::{Result, bail};

use super::score;
use crate::process::{may_be_cut, whole_lines};
use crate::util::text::escape;

/// The labels of the contests' lines `LABEL = N`. If a tool prints several, the first here counts.
const LABELS: [&str; 3] = [score::LABEL, "score", "Total Cost"];

/// What a tool says of a run.
#[derive(Debug, PartialEq)]
pub enum ToolVerdict {
    Scored(f64),
    Rejected,
    /// A score of 0, and no other word.
    BareZero,
    /// The tool itself failed.
    Failed,
}

impl ToolVerdict {
    /// `code` is `None` if the tool crashed, and `label` is the problem's `score-label`.
    pub fn of(code: Option<i32>, said: &[&[u8]], label: Option<&str>) -> Result<Self> {
        let scores = scores(said, label);
        // Some go on after a rejection, and crash for want of the rest of the output.
        let has_zero =
            |scores: &Result<Vec<f64>>| scores.as_ref().is_ok_and(|all| all.contains(&0.0));
        if has_zero(&scores) || has_zero(&score::lines(said, score::LABEL)) {
            let is_bare = code == Some(0) && lines(said).count() == 1;
            return Ok(if is_bare { Self::BareZero } else { Self::Rejected });
        }
        let Some(code) = code else { return Ok(Self::Failed) };
        match (code, score::agreed(&scores?)?) {
            (0, Some(score)) => Ok(Self::Scored(score)),
            (0, None) => {
                refuse_unknown_score(said, label)?;
                Ok(if is_complaint(said) { Self::Rejected } else { Self::Failed })
            }
            (1, None) if is_complaint(said) => Ok(Self::Rejected),
            _ => Ok(Self::Failed),
        }
    }
}

fn scores(said: &[&[u8]], label: Option<&str>) -> Result<Vec<f64>> {
    if let Some(label) = label {
        return score::lines(said, label);
    }
    for label in LABELS {
        let scores = score::lines(said, label)?;
        if !scores.is_empty() {
            return Ok(scores);
        }
    }
    // The earliest tools print the number and nothing else.
    Ok(Vec::from_iter(score::number(&said.join(&b'\n'))))
}

/// Fails if a tool that gave no score may have meant to. That is no rejection of the solution.
fn refuse_unknown_score(said: &[&[u8]], label: Option<&str>) -> Result<()> {
    let label = escape(label.unwrap_or(score::LABEL));
    if lines(said).next().is_none() {
        bail!("it printed no line `{label} = N`");
    }
    if said.iter().any(|text| may_be_cut(text)) {
        bail!("it printed too much, and no line `{label} = N` near the start or the end");
    }
    if let Some(line) = lines(said).find(|line| looks_like_a_score(line)) {
        bail!(
            "it printed no line `{label} = N`, but `{}`; if that is the score, set `score-label` to \
             what comes before ` = `",
            escape(line)
        );
    }
    Ok(())
}

/// A number other than 0, alone or after a few words and ` = `.
fn looks_like_a_score(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    let (label, number) = line.split_once(" = ").unwrap_or(("", &line));
    let is_word = |word: &str| word.chars().all(|c| c.is_alphabetic() || c == '_');
    let words: Vec<&str> = label.split(' ').collect();
    words.len() <= 3
        && words.into_iter().all(is_word)
        && score::number(number.as_bytes()).is_ok_and(|number| number != 0.0)
}

/// Whether it says anything, other than how it should have been called.
fn is_complaint(said: &[&[u8]]) -> bool {
    let is_usage = |line: &[u8]| line.to_ascii_lowercase().starts_with(b"usage");
    lines(said).next().is_some() && !lines(said).any(is_usage)
}

fn lines<'a>(said: &'a [&[u8]]) -> impl Iterator<Item = &'a [u8]> {
    let lines = said.iter().flat_map(|text| whole_lines(text));
    lines.map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use ToolVerdict::{BareZero, Failed, Rejected, Scored};

    use super::*;

    #[test]
    fn a_tool_accepts_only_by_a_score_and_rejects_by_zero_or_by_a_message() {
        for (code, text, label, expected) in [
            (0, "Score = 7\nNumber of wrong answers = 2\n", None, Some(Scored(7.0))),
            (0, "Total Cost = 8\n", None, Some(Scored(8.0))),
            (0, "Total Cost = 8\nScore = 7\n", None, Some(Scored(7.0))),
            (0, "9\n", None, Some(Scored(9.0))),
            (0, "Profit = 5\nScore = 7\n", Some("Profit"), Some(Scored(5.0))),
            (0, "Score = 0\nProfit = 5\n", Some("Profit"), Some(Rejected)),
            (0, "0\n", None, Some(BareZero)),
            (0, "Score = 0\n", None, Some(BareZero)),
            (1, "Score = 0\n", None, Some(Rejected)),
            (0, "rectangles 1 and 2 overlap\n0\n", None, Some(Rejected)),
            (1, "Score = 0\nScore = 7\n", None, Some(Rejected)),
            (0, "illegal move: x = 5\n", None, Some(Rejected)),
            (1, "Error: too many queries\n", None, Some(Rejected)),
            (0, "Usage: tester in.txt <command>\n", None, Some(Failed)),
            (1, "Score = 7\n", None, Some(Failed)),
            (2, "cannot start\n", None, Some(Failed)),
            (1, "", None, Some(Failed)),
            (0, "", None, None),
            (0, "Profit = 5\n", None, None),
            (0, "rectangles 1 and 2 overlap\n9\n", None, None),
            (0, "Score = 7\nScore = 8\n", None, None),
        ] {
            let verdict = ToolVerdict::of(Some(code), &[text.as_bytes()], label);
            assert_eq!(verdict.ok(), expected, "{text}");
        }
    }

    #[test]
    fn a_crash_undoes_a_score_but_not_a_rejection() {
        let after_crash = |text: &str| ToolVerdict::of(None, &[text.as_bytes()], None).unwrap();
        assert_eq!(after_crash("Score = 7\n"), Failed);
        assert_eq!(after_crash("Score = 0\n"), Rejected);
    }

    #[test]
    fn a_score_that_may_have_been_cut_out_is_no_rejection() {
        assert!(ToolVerdict::of(Some(0), &["turn\n".repeat(20_000).as_bytes()], None).is_err());
    }
}
