use super::{codeforces, read};
use crate::Rules;

fn rules(story: &str, output: &str, answer: &str) -> Rules {
    read(&codeforces(story, r"The line has $n$ ($1 \le n \le 9$).", output, ["1", answer])).rules
}

#[test]
fn a_tolerance_is_only_what_the_statement_gives() {
    let (both, none) = (|error| (Some(error), Some(error)), (None, None));
    for (story, output, answer, expected) in [
        (
            "",
            "It is correct if its absolute or relative error is at most $10^{-6}$.",
            "0.5",
            both(1e-6),
        ),
        ("", r"It is accepted if $\frac{|a-b|}{\max(1, |b|)} \le 10^{-9}$.", "0.5", both(1e-9)),
        ("", "The absolute error must not exceed 0.0001.", "0.5", (Some(1e-4), None)),
        ("", "The relative error must be at most 0.01%.", "0.5", (None, Some(1e-4))),
        ("", r"The absolute error must be at most $0.5 \cdot 10^{-6}$.", "0.5", (Some(5e-7), None)),
        (
            "",
            "Its relative error must be below 1e-4, or its absolute one below 1e-9.",
            "0.5",
            (Some(1e-9), Some(1e-4)),
        ),
        ("", "No absolute or relative error of $10^{-6}$ is allowed.", "0.5", none),
        ("", "Print the absolute error, rounded to $10^{-2}$.", "0.5", none),
        ("", "A relative error of 1e-5 is allowed.", "0.5", (None, Some(1e-5))),
        ("", "Both the absolute and the relative error must be below $10^{-6}$.", "0.5", none),
        ("", "Print how many have an absolute error of at most $10^{-3}$.", "2", none),
        ("Each scale has an absolute error of $10^{-3}$.", "Print the weight.", "0.5", none),
        ("", "Print it with exactly $6$ digits, or `error`.", "0.500000", none),
    ] {
        let Rules { absolute_error, relative_error, .. } = rules(story, output, answer);
        assert_eq!((absolute_error, relative_error), expected, "{story}{output}");
    }
}

#[test]
fn any_case_is_for_set_words_only() {
    let any_case = "Print `YES` or `NO`. You can print each letter in any case.";
    assert!(rules("", any_case, "YES").ignores_case);
    assert!(!rules("", "Print `YES` if they are equal (case-insensitive).", "YES").ignores_case);
    assert!(!rules("", any_case, "YES\nabba").ignores_case);
    assert!(
        !rules("In any case, he can print it.", "Print `YES` in any case.", "YES").ignores_case
    );
}

#[test]
fn a_free_answer_needs_more_than_the_word_any() {
    for (story, output, expected) in [
        ("", "If there are several answers, print any of them.", true),
        ("", "You may print the pairs in any order.", true),
        ("Find a good array, or report that no such array exists.", "Print it.", true),
        ("", "If there are several answers, print the smallest.", false),
        ("He may swap any two, any number of times.", "Print the most after any swaps.", false),
        ("", "If there are several paths, print the length of any of them.", false),
        ("", "Do not print any spaces.", false),
    ] {
        assert_eq!(rules(story, output, "1").takes_any_answer, expected, "{story}{output}");
    }
}

#[test]
fn an_interactive_problem_has_no_spec() {
    let reading =
        read(&codeforces("This is an interactive problem.", "Read $n$.", "Guess.", ["1", "? 1"]));
    assert!(reading.rules.is_interactive && reading.spec.is_none());
}

#[test]
fn another_real_in_the_notes_is_no_free_answer() {
    let page = |answer| {
        let page =
            codeforces("", r"The line has $n$ ($1 \le n \le 9$).", "Print it.", ["1", answer]);
        page + "<div>Note</div><p>Printing 0.50 is also accepted.</p>"
    };
    assert!(read(&page("7")).rules.takes_any_answer);
    assert!(!read(&page("0.5")).rules.takes_any_answer);
}
