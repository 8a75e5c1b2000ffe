use std::collections::HashSet;

use proptest::prelude::*;

use super::{SPECS, numbers, spec};

fn changed(text: &str, case: &str) -> HashSet<String> {
    let (spec, cases) = (spec(text), [case.into()]);
    (0..3000).filter_map(|seed| String::from_utf8(spec.mutate(&cases, seed)?).ok()).collect()
}

proptest! {
    #[test]
    fn whatever_is_changed_or_turned_is_legal(text in prop::sample::select(&SPECS[..]), seed: u64) {
        let spec = spec(text);
        let case = spec.generate(seed, 3, &|| false).unwrap();
        let turned = spec.dial(&case, seed).and_then(|dial| dial.turned(dial.reach));
        for input in turned.into_iter().chain(spec.mutate(&[case], seed)) {
            prop_assert!(spec.validate(&input).is_ok());
        }
    }
}

#[test]
fn one_value_or_element_changes_and_what_counts_it_follows() {
    let inputs = changed("n: 1..=9\n[1..=1e9; n]\n[1..=1e9; n]", "2\n500 70\n8 9\n");
    for near in ["2\n501 70\n8 9\n", "2\n500 500\n8 9\n", "1\n70\n9\n", "3\n500 500 70\n8 8 9\n"] {
        assert!(inputs.contains(near), "{near}");
    }
}

#[test]
fn a_tree_gains_a_leaf_and_has_an_edge_moved() {
    let inputs = changed("n: 1..=9\ntree(n)", "3\n1 2\n2 3\n");
    assert!(inputs.contains("4\n1 2\n2 3\n2 4\n") && inputs.contains("3\n1 2\n1 3\n"));
}

#[test]
fn a_new_input_takes_the_words_that_the_cases_hold() {
    let inputs = changed("n: 1..=99\nrepeat n { string(\"a-z\", 1..=9) }", "2\nopen\nsesame\n");
    let is_wanted = |input: &&String| input.lines().count() > 5 && input.contains("sesame\nopen\n");
    assert!(inputs.iter().filter(is_wanted).count() > 5);
}

#[test]
fn a_dial_reaches_the_end_of_its_range_and_leaves_lengths_alone() {
    let spec = spec("n: 1..=99\n[5..=1e18; n]");
    let ends = (0..50).filter_map(|seed| {
        let dial = spec.dial(b"1\n700\n", seed)?;
        Some(numbers(&dial.turned(dial.reach)?))
    });
    assert_eq!(HashSet::from_iter(ends), HashSet::from([vec![1, 5], vec![1, 10_i64.pow(18)]]));
}
