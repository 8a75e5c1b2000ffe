use super::{Draft, Hints, Spec};

/// A draft from inputs alone.
fn draft(inputs: &[&[u8]]) -> Option<String> {
    Some(super::draft(inputs, &Hints::default())?.text)
}

/// A draft from samples with answers of this many lines, on a judge that mostly has `t` tests.
fn judged(samples: &[(&str, usize)]) -> Draft {
    let inputs = Vec::from_iter(samples.iter().map(|(input, _)| input.as_bytes()));
    let answer_lines = samples.iter().map(|&(_, lines)| lines).collect();
    super::draft(&inputs, &Hints { answer_lines, usually_has_tests: true }).unwrap()
}

/// Whether the lines and the tokens of another input are as the draft has them.
fn takes(draft: &Draft, input: &str) -> bool {
    Spec::parse(&draft.text).unwrap().layout_misfit(input.as_bytes()).is_none()
}

#[test]
fn common_layouts_are_drafted() {
    for (sample, expected) in [
        ("4\n10 70 30 20", "n: 1..=10\na: [1..=100; n]"),
        ("3\n2\n50 60\n1\n70\n4\n11 12 13 14", "repeat t {\n    n: 1..=10\n    a: [1..=100; n]\n}"),
        ("2\n4\n1011\n3\n110", "s: string(\"01\", n)"),
        ("2\n2\nab\nba\n3\nabc\nccb", "    s: string(\"abc\", n)\n    p: string(\"abc\", n)\n}"),
        ("2 4\n.#..\n##.#", "repeat n { s: string(\"#.\", m) }"),
        ("2 4\n11 12 13 14\n15 16 17 18", "repeat n { a: [1..=100; m] }"),
        ("5\n1 2\n3 1\n3 4\n5 3", "tree(n)"),
        ("2\n3\n1 2\n1 3\n4\n1 2\n2 3\n4 2", "    tree(n)\n"),
        ("5\n2 5 1 4 3", "permutation(n)"),
        ("4 3\n50 60 70 80\n1 2\n2 4\n3 3", "repeat m { b: 1..=n, c: b..=n }"),
        ("4 3\n50 60 70 80\n0 2\n1 4\n2 3", "b: 0..n, c: b + 1..=n"),
        ("3\n1\n5\n6\n3\n1 2 3\n4 5 6\n2\n9 9\n1 1", "    b: [1..=10; n]\n}"),
        ("5 4\n1 2 70\n2 3\n1 5 90\n2 4", "one of {\n        1, a: 1..=n, b: "),
        ("3\nADD 50\nPOP\nADD 70", "\"ADD\", a: 1..=100\n        \"POP\""),
        ("2\n0.25\n-1.5", "decimal(-10..=10, 2)"),
        ("2\n\n2\n50 60\n\n1\n70", "repeat t {\n    blank\n    n: 1..=10\n    a: [1..=100; n]\n}"),
        ("2\n2\n50 60\n\n1\n70", "repeat t {\n    n: 1..=10\n    a: [1..=100; n]\n    blank\n}"),
        ("2\n\n50 60\n\n70 80", "repeat t {\n    blank\n    n: 1..=100, "),
        (
            "2\n\n.R.\n.R.\nBRB\n...\n...\n\nRRR\n..B\n..B\n...\n...",
            "    blank\n    repeat 5 { s: ",
        ),
        ("4\n11 15 19\n12 16\n13", "repeat i in n - 1 { a: [1..=100; n - 1 - i] }"),
        ("4\n11\n15 19\n12 16 13\n14 17 18 20", "repeat i in n { a: [1..=100; i + 1] }"),
    ] {
        let text = draft(&[sample.as_bytes()]).expect(sample);
        assert!(text.starts_with("guessed\n") && text.contains(expected), "{sample}\n{text}");
    }
}

#[test]
fn two_samples_are_no_evidence_of_a_relation() {
    let text = draft(&[b"1\n200 700\n", b"2\n300 400\n110 900\n"]).unwrap();
    assert!(text.contains("repeat n { a: 1..=1000, b: 1..=1000 }"), "{text}");
    assert_eq!(
        draft(&[b"700 200\n", b"400 300\n"]).unwrap(),
        "guessed\nn: 1..=1000, k: 1..=1000\n"
    );
}

#[test]
fn only_tests_of_several_lines_are_a_confident_guess() {
    let has_subtests = |sample: &[u8]| {
        let spec = Spec::parse(&draft(&[sample]).unwrap()).unwrap();
        spec.subtests(sample).is_some_and(|tests| !tests.are_single_lines())
    };
    assert!(has_subtests(b"2\n2\n50 60\n3\n70 80 90\n"));
    assert!(!has_subtests(b"3\n50 60\n70 80\n10 20\n"));
}

#[test]
fn no_samples_or_binary_ones_give_no_draft() {
    assert_eq!(draft(&[]), None);
    assert_eq!(draft(&[b"\xff"]), None);
}

#[test]
fn tests_are_read_one_by_one_and_t_counts_nothing_else() {
    for (sample, tests, other) in [
        // Rows as long as there are tests.
        ("3\n40 15 9\n7 70 2\n11 5 80", 3, "1\n1 2 3"),
        // Tests of several alike lines, which are no one table.
        ("2\n10 20\n30 40\n50 60\n70 80\n15 25\n35 45", 2, "1\n1 2\n3 4\n5 6"),
        ("2\n3\n010\n110\n2\n01\n11", 2, "1\n4\n0110\n1010"),
        ("2\n1\n50\n2\n60 70\n3\n10 20 30\n1\n40", 2, "1\n2\n5 6\n1\n7"),
        // Values that happen to tell how long their lines are.
        ("2\n6 9\n1 1 3 2 2\n7 20 6 5 4 4\n6 8\n1 2 2 4 1\n7 1 30 9 8 3", 2, "1\n2 5\n1\n9 9"),
        // One test.
        ("1\n4\n1 2\n1 3\n3 4", 1, "2\n2\n1 2\n3\n1 2\n2 3"),
    ] {
        let draft = judged(&[(sample, tests)]);
        let has_tests = draft.text.starts_with("guessed\nt: ");
        assert!(draft.is_sure && has_tests && takes(&draft, other), "{sample}\n{}", draft.text);
    }
}

#[test]
fn an_answer_with_fewer_lines_than_rounds_rules_out_tests() {
    let rounds = "3\n50 60\n70 80\n10 20";
    assert!(judged(&[(rounds, 3)]).text.contains("repeat t {"));
    assert!(judged(&[(rounds, 1)]).text.contains("repeat n {"));
}

#[test]
fn a_list_before_queries_is_not_one_of_them() {
    let draft = judged(&[("5 4\n7 30 6 2 9\n2 1 5\n1 2 4\n2 3 3\n2 1 2", 3)]);
    assert!(!draft.text.contains("one of"), "{}", draft.text);
    assert!(takes(&draft, "2 1\n1 1\n1 1 2"), "{}", draft.text);
}

#[test]
fn a_draft_is_unsure_until_a_sample_tells_two_readings_apart() {
    // The pairs may be counted by the first number or by the last.
    let alike = ("4 9 4\n10 20\n30 40\n50 60\n70 80", 1);
    assert!(!judged(&[alike]).is_sure);
    let draft = judged(&[alike, ("7 9 2\n10 20\n30 40", 1)]);
    assert!(draft.is_sure && takes(&draft, "5 5 1\n1 2"), "{}", draft.text);
}

#[test]
fn digits_are_a_string_if_they_are_bits_or_too_many_for_a_number() {
    let is_string = |first, second| judged(&[(first, 1), (second, 1)]).text.contains("string(");
    assert!(is_string("12345", "314159265358979323846264"));
    assert!(is_string("101101", "10"));
    assert!(is_string("6\n314159", "3\n271"));
    assert!(!is_string("12345", "18446744073709551615"));
    assert!(!is_string("1000000000", "11"));
}

#[test]
fn two_matrices_of_one_width_keep_it() {
    let small = "7 2 2\n30 10\n40 20\n15 25\n50 60";
    let large = "8 3 3\n11 12 13\n14 15 16\n17 18 19\n21 22 23\n24 25 26\n27 28 29";
    let spec = Spec::parse(&draft(&[small.as_bytes(), large.as_bytes()]).unwrap()).unwrap();
    for seed in 0..20 {
        let input = String::from_utf8(spec.generate(seed, 90, &|| false).unwrap()).unwrap();
        let widths = Vec::from_iter(input.lines().skip(1).map(|line| line.split(' ').count()));
        assert!(widths.iter().all(|&width| width == widths[0]), "{input}");
    }
}
