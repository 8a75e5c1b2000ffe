use super::{Spec, draft};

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
