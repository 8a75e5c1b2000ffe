//! What counts as the same output, and how a difference is shown.

use std::fs;

use judge_compare::mismatch;

use crate::diagnose::Diagnosis;
use crate::evaluate::{Finding, Outcome};
use crate::problem::config::Config;
use crate::problem::rules;
use crate::util::decode;
use crate::view::explain::explain;
use crate::view::style::{Verbosity, plain};

const EXACT: &str = "check = 'exact'";
const TOKENS: &str = "check = 'tokens'";
const MILLIONTH: &str = "absolute-error = 1e-6\nrelative-error = 1e-6";

/// What is said of an output under these settings. `None` if it is accepted.
fn report(answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>, settings: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let [answer_file, output_file] = ["answer", "output"].map(|name| folder.path().join(name));
    fs::write(&answer_file, answer).unwrap();
    fs::write(&output_file, output).unwrap();
    let rules = rules::of(&Config::parse(settings).unwrap(), &Config::default());
    let found = mismatch(rules, &decode::texts(&answer_file, &output_file)).unwrap()?;
    let outcome = Outcome::new(Finding::Differs(found.into()));
    Some(plain(&explain(&outcome, &Diagnosis::default(), Verbosity::Normal).join("\n")))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

#[test]
fn what_the_rules_forgive_is_accepted() {
    for (answer, output, settings) in [
        ("1 2\n", "1 2 \n\n", ""),
        ("1 2\n", "1\n2\n", TOKENS),
        ("1 2\n", "\n1 2\n", TOKENS),
        ("1 2\n", " 1 2\n", TOKENS),
        ("0.1", "0.100001", MILLIONTH),
        ("100", "100.0001", MILLIONTH),
    ] {
        assert_eq!(report(answer, output, settings), None, "{output:?}");
    }
}

#[test]
fn a_difference_is_placed_and_drawn_with_the_setting_that_would_accept_it() {
    let by_tokens = &["`check = \"tokens\"` would accept it"][..];
    for (answer, output, settings, says) in [
        ("1 2\n", "1 2 \n", EXACT, &["1 2·", "--check lines"][..]),
        ("1\n", "1", EXACT, &["1 (no newline at the end)"]),
        ("1 2\n", "1\n2\n", "", by_tokens),
        ("1 2\n", "\n1 2\n", "", by_tokens),
        ("1 2\n", " 1 2\n", "", by_tokens),
        ("YES", "Yes", "", &["`ignore-case = true` would accept it"]),
        ("0.5", "0.5000001", "", &["--tolerance 1e-6"]),
        (
            "7.0 200.0",
            "7.0000001 200.5",
            MILLIONTH,
            &["token 2", "absolute error 0.5, relative error 0.0025"],
        ),
        ("100", "100.00010000000001", MILLIONTH, &["token 1"]),
        ("1\n2\n", "1\n", "", &["line 2, token 1", "(end of output)"]),
        ("1\n", "1\n2\n", "", &["line 2, token 1", "(end of answer)"]),
        ("1\n", "", TOKENS, &["(end of output)"]),
        ("1 2\n", "1\n", TOKENS, &["line 1, token 2"]),
        (
            "a\nb\nc\nd\n",
            "a\nc\nd\n",
            "",
            &["- 2   b   expected\n  3   c\n", "expected 4 lines, got 3"],
        ),
    ] {
        let report = report(answer, output, settings).expect(output);
        assert!(says.iter().all(|words| report.contains(words)), "{says:?} in:\n{report}");
    }
}

#[test]
fn a_wrong_integer_gets_no_error_and_no_setting() {
    for (answer, output) in [("1000000007", "1000000008"), ("1 2\n", "1 3\n"), ("100", "101")] {
        let report = report(answer, output, "").unwrap();
        assert!(!report.contains("would accept") && !report.contains("error"), "{report}");
    }
}

#[test]
fn bytes_that_are_not_utf8_are_compared_and_drawn() {
    assert_eq!(report(b"\xFF3\n", b"\xFF3\n", ""), None);
    let report = report(b"\xFF3\n", b"\xFE3\n", "").unwrap();
    assert!(report.contains(r"\xff3") && report.contains(r"\xfe3"), "{report}");
}

#[test]
fn one_wrong_number_in_a_long_line_is_shown_in_its_window() {
    let numbers =
        |wrong| Vec::from_iter((1..=20_000).map(|n| if n == wrong { 0 } else { n }.to_string()));
    let report = report(numbers(0).join(" "), numbers(12_345).join(" "), "").unwrap();
    for words in ["line 1, token 12345", "12344 12345 12346", "12344 0 12346"] {
        assert!(report.contains(words), "{report}");
    }
    let row = |start| report.lines().find(|line| line.trim().starts_with(start)).unwrap();
    assert_eq!(row('+').chars().nth(row('^').len() - 1), Some('0'));
}

#[test]
fn a_report_is_short_whatever_the_output() {
    let huge_token = "7".repeat(20_000_000);
    let control = lines(100, |_| "\u{1}".repeat(500));
    for (answer, output, headline) in [
        (lines(100, |n| n.to_string()), lines(100, |n| format!("-{n}")), "100 of 100 lines differ"),
        ("YES\n".repeat(1_000_000), "NO\n".repeat(1_000_000), "1000000 of 1000000 lines"),
        (format!("{huge_token}1"), format!("{huge_token}2"), "line 1, token 1"),
        (control.replace('\u{1}', "\u{2}"), control, "100 of 100 lines differ"),
    ] {
        let report = report(answer, output, "").unwrap();
        assert!(report.contains(headline) && report.len() < 4000, "{report}");
    }
}
