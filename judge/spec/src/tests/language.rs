use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::Config;

use super::{ARRAYS, SPECS, Spec, spec};
use crate::{Draft, Hints, draft};

#[test]
fn arithmetic_is_as_in_rust_with_tight_powers() {
    for (text, value) in [
        ("-10^2", "-100"),
        ("2^3^2", "512"),
        ("1 + 2 * 3 - 4 - 1", "2"),
        ("-7 / 2, -7 % 2", "-3 -1"),
        ("2.5e5 + 200_000", "450000"),
        ("min(3, 1, 2), max(1, 2), abs(-4), len(\"a#c\")", "1 2 4 3"),
        ("a: [1..=9; 3], sum(a), max(a), a[0], sum(a * a)", "1 2 3 6 3 1 14"),
        ("n: 0..=1\nrequire n > 0 && 1 / n == 1 || !(n != 0)", "0"),
        ("n: 0..=1\n[1; n]", "0  \r\n"),
    ] {
        assert!(spec(text).validate(value.as_bytes()).is_ok(), "{text}");
    }
}

#[test]
fn a_syntax_error_says_where_and_what_was_expected() {
    let error = Spec::parse("n: 1..=5\na: [1..=9, n]").unwrap_err().to_string();
    assert_eq!(
        error,
        "line 2, column 10: expected `;`, found `,`\n    a: [1..=9, n]\n             ^"
    );
    for (text, column, expected) in [
        ("", 1, "a value"),
        ("n: 1..=m", 8, "earlier value"),
        ("n: 5..5", 4, "not empty"),
        ("n: 1..=10^37", 4, "10^36"),
        ("n: 1 / 0", 4, "divides by zero"),
        ("n: 1, n: 2", 7, "not in use"),
        ("a: [1; 2], 1..=a", 16, "an integer, found an array"),
        ("require 1 < 2 < 3", 15, "`&&`"),
        ("tree(3, directed)", 9, "`weight` or `base`"),
        ("repeat 2 { 1", 13, "`}`"),
        (&"(".repeat(99), 32, "nesting"),
    ] {
        let error = Spec::parse(text).unwrap_err();
        assert!(error.column == column && error.message.contains(expected), "{error}");
    }
}

#[test]
fn a_refusal_names_the_line_the_value_and_what_is_allowed() {
    for (text, input, expected) in [
        ("1\na: [0..=10; 2]", "1\n3 11", "line 2: a[1] is `11`, expected an integer from 0 to 10"),
        ("n: 0..9", "07", "n is `07`"),
        ("n: 0..9, m: 0..9", "1", "m is missing"),
        ("n: 0..9, m: 0..9", "1  2", "m is an extra space"),
        ("1", "1\n\n2", "line 3: the line is `2`, expected the end"),
        ("x: decimal(0..=1, 2)", "0.125", "at most 2 places"),
        ("s: string(\"a-z-\", 3)", "a-B", "s[2] is `B`"),
        ("p: permutation(3)", "1 3 1", "p[2] is `1`"),
        ("a: sorted([1..=3; 2])", "2 1", "no less than"),
        ("tree(4)", "1 2\n2 1\n3 4", "line 2: the edge is `2 1`"),
        ("graph(4, 2, connected)", "1 2\n3 4", "2 components"),
        ("graph(2, 2, directed, acyclic)", "1 2\n2 1", "cyclic"),
        ("one of {\n1, x: 0..5\n2, y: 0..5\n}", "2 7", "y is `7`"),
        ("n: 1..9\n1\nrequire n > 0 && n < 3", "5\n1", "line 1: `n < 3` is false (5 against 3)"),
        ("n: 0..1e18\n[1; n]", "99999999999", "10^7"),
    ] {
        let refusal = spec(text).validate(input.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn only_a_token_or_a_line_too_many_or_too_few_is_a_misfit_of_the_layout() {
    let list = "n: 2 | 3, \"x\"\n[1..=5; n]\nrequire n < 3";
    let queries = "repeat 2 { one of {\n1, 1..=5\n2, 1..=5, 1..=5\n} }";
    for (text, input, is_misfit) in [
        (list, "4 y\n9  9 +9 nine", false),
        (list, "4 y\n9 9 9", true),
        (list, "2 x\n1 1 1", true),
        (list, "2 x\n1 1\n1", true),
        (list, "2 x\n\n1 1", true),
        (list, "2 x", true),
        (queries, "2 9 9\n3 1 1 1 1", false),
        (queries, "2 1\n1 1", true),
        (queries, "1 1", true),
        ("tree(3)", "1 1\n7 7", false),
        ("tree(3)", "1 2\n2", true),
        ("[1..=5; 1..=2], 0", "1 2 3 0", false),
    ] {
        let spec = spec(text);
        assert!(spec.validate(input.as_bytes()).is_err(), "{input}");
        assert_eq!(spec.layout_misfit(input.as_bytes()).is_some(), is_misfit, "{input}");
    }
}

#[test]
fn tests_come_apart_even_beyond_guessed_bounds() {
    let input = b"3\n1\n5\n2\n6 7\n1\n8";
    let guessed = spec("guessed\nt: 1..=2\nrepeat t {\nn: 1..=9\n[1..=5; n]\n}");
    assert_eq!(guessed.guessed_bounds(), ["t: 1..=2", "n: 1..=9", "[1..=5; n]"]);
    for spec in [spec(ARRAYS), guessed] {
        let tests = spec.subtests(input).unwrap();
        assert_eq!(tests.count(), 3);
        assert_eq!(tests.input(0..1), b"1\n1\n5\n");
        assert_eq!(tests.input(1..3), b"2\n2\n6 7\n1\n8\n");
    }
    assert!(spec("n: 1..=9\n[1..=9; n]").subtests(b"1\n1\n").is_none());
}

/// Edits to a text: where, and which piece to put there.
fn edits() -> impl Strategy<Value = Vec<(usize, usize)>> {
    vec(any::<(usize, usize)>(), 1..4)
}

fn damage(text: &[u8], edits: &[(usize, usize)]) -> Vec<u8> {
    let pieces: Vec<&str> =
        "|0|9|-|^|*|n|\n| |(|]|}|\"|é|1e36|..|,|~|=>|i in ".split('|').collect();
    let mut text = text.to_vec();
    for (at, piece) in edits {
        let at = at % (text.len() + 1);
        text.splice(at..text.len().min(at + piece % 2), pieces[piece % pieces.len()].bytes());
    }
    text
}

#[test]
fn damaged_specs_and_inputs_never_panic() {
    let samples =
        SPECS.map(|text| (text, spec(text), spec(text).generate(0, 5, &|| false).unwrap()));
    proptest!(ProptestConfig::with_cases(2000), |(index in 0..SPECS.len(), edits in edits())| {
        let (text, spec, input) = &samples[index];
        let _ = spec.validate(&damage(input, &edits));
        let _ = spec.layout_misfit(&damage(input, &edits));
        match Spec::parse(&String::from_utf8_lossy(&damage(text.as_bytes(), &edits))) {
            Ok(damaged) => drop(damaged.validate(input)),
            Err(error) => drop(error.to_string()),
        }
    });
}

#[test]
fn a_draft_of_a_damaged_sample_accepts_it() {
    proptest!(Config { cases: 300, ..ProptestConfig::default() }, |(edits in edits())| {
        let sample = damage(b"2\n2\n1 2\n1\nab\n", &edits);
        if let Some(Draft { text, .. }) = draft(&[&sample], &Hints::default()) {
            prop_assert!(spec(&text).validate(&sample).is_ok(), "{text}");
        }
    });
}
