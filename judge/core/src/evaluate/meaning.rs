//! What a helper's exit status means in each protocol.
//!
//! Throughout, `code` is `None` if the helper crashed or exceeded a limit.

use super::score;
use crate::process::whole_lines;

/// How a line begins in which a checker rejects.
const REJECTIONS: [&str; 9] =
    ["wa", "wrong", "incorrect", "invalid", "reject", "rejected", "fail", "failed", "mismatch"];

/// What a checker or an interactor says by its exit status.
#[derive(Debug, PartialEq)]
pub enum Meaning {
    Accepted,
    Rejected,
    /// testlib's `quitp`.
    Points,
    Partial,
    /// Not a verdict in this protocol, though it looks like one.
    OtherProtocol,
    Failed,
}

impl Meaning {
    pub fn in_testlib(code: Option<i32>, stderr: &[u8]) -> Self {
        // testlib's `_pc(n)` exits with n, so only its words tell `_pc(0)` from a pass.
        let is_partial =
            stderr.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"partially correct"));
        match code {
            Some(_) if is_partial => Self::Partial,
            Some(0) => Self::Accepted,
            Some(1 | 2 | 4 | 8) => Self::Rejected,
            Some(7) => Self::Points,
            Some(42 | 43) => Self::OtherProtocol,
            _ => Self::Failed,
        }
    }

    pub fn in_kattis(code: Option<i32>) -> Self {
        match code {
            Some(42) => Self::Accepted,
            Some(43) => Self::Rejected,
            Some(_) => Self::OtherProtocol,
            None => Self::Failed,
        }
    }
}

/// The words in which a helper rejects, if it is one that always exits with 0. Those for CMS print a
/// score below 1, and others print their verdict.
pub fn spoken_rejection<'a>(
    stdout: &'a [u8],
    stderr: &'a [u8],
    is_scored: bool,
) -> Option<&'a [u8]> {
    let first = stdout.trim_ascii().split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_short = score::number(first).is_ok_and(|score| score < 1.0) && !is_scored;
    let first = first.trim_ascii();
    if is_short || first.eq_ignore_ascii_case(b"no") || first.eq_ignore_ascii_case(b"false") {
        return Some(first);
    }
    let rejects = |line: &&[u8]| {
        let mut words = line.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
        let word = words.find(|word| !word.is_empty()).unwrap_or_default();
        REJECTIONS.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
    };
    whole_lines(stdout).chain(whole_lines(stderr)).find(rejects).map(<[u8]>::trim_ascii)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_in_words_or_a_low_score_is_a_rejection_and_other_talk_is_not() {
        for (stdout, stderr, rejects) in [
            ("0\n", "", true),
            ("0.5\nhalf right\n", "", true),
            ("NO\r\n", "", true),
            ("read 3 lines\n[WA] line 2\n", "", true),
            ("", "wrong answer: expected 1", true),
            ("", "Incorrect.", true),
            ("1.0\n", "correct", false),
            ("", "ok no wrong answers", false),
            ("no errors\n0\n", "warning: slow\nwrong_count = 0", false),
            ("", "", false),
        ] {
            let found = spoken_rejection(stdout.as_bytes(), stderr.as_bytes(), false);
            assert_eq!(found.is_some(), rejects, "{stdout:?} {stderr:?}");
        }
        assert_eq!(spoken_rejection(b"0\n", b"", true), None, "it may be a score");
    }

    #[test]
    fn a_partial_score_is_never_a_pass_whatever_its_exit_status() {
        for (code, stderr, expected) in [
            (0, "ok 1 number", Meaning::Accepted),
            (0, "ok not partially correct", Meaning::Accepted),
            (0, "partially correct (0) half", Meaning::Partial),
            (0, "debugging\npartially correct (0)", Meaning::Partial),
            (3, "partially correct (3)", Meaning::Partial),
            (42, "partially correct (42)", Meaning::Partial),
            (7, "points 0", Meaning::Points),
            (3, "FAIL", Meaning::Failed),
        ] {
            assert_eq!(Meaning::in_testlib(Some(code), stderr.as_bytes()), expected);
        }
    }
}
