//! The streaming comparison against a naive one that holds both texts in memory.

use std::io::BufReader;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

const PIECES: [&[u8]; 22] = [
    b" ",
    b" ",
    b"\n",
    b"\n",
    b"\t",
    b"\r",
    b"a",
    b"A",
    b"yes",
    b"\xff",
    b"0",
    b"1",
    b"10",
    b"11",
    b"1.0",
    b"1.125",
    b".5",
    b"-",
    b"1e1",
    b"nan",
    b"inf",
    b"a token that is longer than one block",
];

fn naive_lines(text: &[u8]) -> Vec<&[u8]> {
    let mut lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').collect();
    for line in &mut lines {
        while let [rest @ .., b' ' | b'\t'] = line {
            *line = rest;
        }
    }
    while lines.last().is_some_and(|line| line.is_empty()) {
        lines.pop();
    }
    lines
}

fn naive_parts(spacing: Spacing, text: &[u8]) -> Vec<Vec<u8>> {
    let text =
        if spacing == Spacing::Lines { naive_lines(text).join(&b'\n') } else { text.to_vec() };
    let runs = text.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace());
    let kept = runs.filter(|run| spacing != Spacing::Tokens || !run[0].is_ascii_whitespace());
    kept.map(<[u8]>::to_vec).collect()
}

fn naive_equal(rules: Rules, answer: &[u8], output: &[u8]) -> bool {
    let number =
        |token: &[u8]| str::from_utf8(token).ok()?.parse().ok().filter(|n: &f64| n.is_finite());
    let (answer, output) = (naive_parts(rules.spacing, answer), naive_parts(rules.spacing, output));
    answer.len() == output.len()
        && answer.iter().zip(&output).all(|(a, b)| {
            let close = number(a).zip(number(b)).is_some_and(|(a, b)| {
                rules.absolute.is_some_and(|bound| (a - b).abs() <= bound)
                    || rules.relative.is_some_and(|bound| (a - b).abs() <= bound * a.abs())
            });
            a == b || (rules.ignore_case && a.eq_ignore_ascii_case(b)) || close
        })
}

fn rules() -> impl Strategy<Value = Rules> {
    let spacing = select(vec![Spacing::Exact, Spacing::Lines, Spacing::Tokens]);
    // Bounds that no pair of the pieces meets exactly, so that rounding plays no part.
    let bound = || select(vec![None, Some(0.1313)]);
    (spacing, any::<bool>(), bound(), bound()).prop_map(
        |(spacing, ignore_case, absolute, relative)| Rules {
            spacing,
            ignore_case,
            absolute,
            relative,
        },
    )
}

/// An answer, and an output that differs from it in a few pieces.
fn texts() -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let piece = || select(PIECES.to_vec());
    let pair = prop_oneof![
        12 => piece().prop_map(|piece| (piece, piece)),
        1 => (piece(), piece()),
        1 => piece().prop_map(|piece| (piece, &b""[..])),
        1 => piece().prop_map(|piece| (&b""[..], piece)),
        2 => select(vec![(&b"a"[..], &b"A"[..]), (b" 1 ", b" 1.125 "), (b" 10", b" 11"), (b" \n", b"\n")]),
    ];
    prop::collection::vec(pair, 0..10).prop_map(|pairs| {
        let (answer, output): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        (answer.concat(), output.concat())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30_000, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn streaming_agrees_with_the_naive_comparison_at_any_buffer_size(
        rules in rules(), (answer, output) in texts(), sizes in [1..80usize, 1..80usize],
    ) {
        let mut comparer = Comparer::new(
            rules,
            BufReader::with_capacity(sizes[0], &answer[..]),
            BufReader::with_capacity(sizes[1], &output[..]),
        );
        let first = comparer.next_difference()?;
        prop_assert_eq!(first.is_none(), naive_equal(rules, &answer, &output));

        let Some(first) = first else { return Ok(()) };
        let lines = comparer.count_lines(&first)?;
        let naive_count = |text: &Vec<u8>| text.split_inclusive(|&byte| byte == b'\n').count() as u64;
        prop_assert_eq!([lines.answer, lines.output], [&answer, &output].map(naive_count));
        if rules.spacing == Spacing::Lines {
            let (answer, output) = (naive_lines(&answer), naive_lines(&output));
            let line = |lines: &[&[u8]], at: usize| lines.get(at).unwrap_or(&&b""[..]).to_vec();
            let differing: Vec<usize> = (0..answer.len().max(output.len()))
                .filter(|&at| !naive_equal(rules, &line(&answer, at), &line(&output, at)))
                .collect();
            prop_assert_eq!(lines.differing as usize, differing.len());
            prop_assert_eq!(first.answer.line.max(first.output.line) as usize, differing[0]);
        }
    }
}

#[test]
fn a_tolerance_forgives_no_more_than_it_says() {
    let within = |absolute, relative, answer: &str, output: &str| {
        let rules = Rules { spacing: Spacing::Tokens, ignore_case: false, absolute, relative };
        equal(rules, answer.as_bytes(), output.as_bytes())
    };
    let bound = Some(1e-6);
    assert!(within(bound, None, "0.1", "0.100001"));
    assert!(!within(bound, None, "0.1", "0.1000011"));
    assert!(within(None, bound, "1000000", "1000001"));
    assert!(!within(None, bound, "1e-20", "2e-20"));
    assert!(!within(bound, None, "9007199254740993", "9007199254740992"));
    assert!(!within(bound, bound, "1", "nan") && !within(bound, bound, "1e308", "inf"));
    let zeros = "0".repeat(LONGEST_NUMBER);
    assert!(!within(bound, bound, &format!("{zeros}01"), &format!("{zeros}09")));
}
