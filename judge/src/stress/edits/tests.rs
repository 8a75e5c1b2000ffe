use proptest::prelude::*;

use super::*;

fn candidates(input: &str) -> Vec<String> {
    let text = InputText::new(input.into());
    let edits = PASSES.iter().flat_map(|pass| pass(&text));
    edits.map(|edit| String::from_utf8(text.apply(&edit)).unwrap()).collect()
}

#[test]
fn counts_follow_what_is_removed() {
    for (input, smaller) in [
        ("3\n7 8 9\n", "2\n7 9\n"),
        ("3 7 8 9\n", "2 7 9\n"),
        ("3\n7 8 9\n4 5 6\n", "2\n8 9\n5 6\n"),
        ("2\n1\n7\n2\n8 9\n", "1\n2\n8 9\n"),
        ("2 3 2\n7 8 9\n4 5 6\n", "2 2 1\n8 9\n5 6\n"),
        ("2 3\n#.#\n..#\n", "2 2\n##\n.#\n"),
        ("4\n0110\n", "3\n010\n"),
        ("4\n6 7 8 9\n", "2\n7 9\n"),
        ("4\n6 7 8 9\n", "2\n9 9\n"),
        ("-1000\n", "-500\n"),
    ] {
        assert!(candidates(input).iter().any(|other| other == smaller), "{input:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    /// Or shrinking might never end.
    #[test]
    fn every_edit_makes_the_input_smaller(input in "([0-5]|-?[1-9][0-9]{1,3}|ab|é|2\\.5| | |\n){0,16}") {
        let size = |text: &str| {
            let numbers = text.split_whitespace().filter_map(|token| token.parse::<i128>().ok());
            (text.len(), numbers.map(i128::abs).sum::<i128>())
        };
        for candidate in candidates(&input) {
            prop_assert!(size(&candidate) < size(&input), "{:?}", candidate);
        }
    }
}
