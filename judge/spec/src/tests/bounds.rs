use proptest::prelude::*;

use crate::{Bound, Spec, set_bounds};

const LIST: &str = "guessed\nn: 1..=10  # mine\na: [-100..=100; n]\n";

fn set(text: &str, bounds: &str) -> anyhow::Result<String> {
    set_bounds(text, &Bound::list(bounds)?)
}

#[test]
fn a_spec_is_guessed_until_each_range_has_been_set() {
    let half = set(LIST, "N=2e5").unwrap();
    assert_eq!(half, "guessed a\nn: 1..=2e5  # mine\na: [-100..=100; n]\n");
    assert_eq!(Spec::parse(&half).unwrap().guessed_bounds(), ["a: [-100..=100; n]"]);
    assert_eq!(set(&half, "a=1e9").unwrap(), "n: 1..=2e5  # mine\na: [-1e9..=1e9; n]\n");
    assert_eq!(
        set(LIST, "n = 2..=2 * 10^5, a=0..=min(n, 9)").unwrap(),
        "n: 2..=2 * 10^5  # mine\na: [0..=min(n, 9); n]\n"
    );
}

#[test]
fn words_decimals_and_weights_have_ranges_too() {
    let text = "guessed\nn: 2..=9, s: string(\"ab\", 1..=9), x: decimal(0..=9, 2)\ntree(n, weight = 1..=9)";
    assert_eq!(
        set(text, "s=50 x=1 weight=7 n=8").unwrap(),
        "n: 2..=8, s: string(\"ab\", 1..=50), x: decimal(0..=1, 2)\ntree(n, weight = 1..=7)\n"
    );
}

#[test]
fn a_permutation_that_is_given_a_bound_becomes_a_list() {
    let text = "guessed\nn: 1..=9\na: permutation(n)\n";
    assert_eq!(set(text, "n=50").unwrap(), "n: 1..=50\na: permutation(n)\n");
    assert_eq!(set(text, "n=50 a=1e9").unwrap(), "n: 1..=50\na: [1..=1e9; n]\n");
}

#[test]
fn long_tests_get_the_total_of_one_unless_another_is_given() {
    let tests = "guessed\nt: 1..=10\nrepeat t {\n    n: 1..=10\n    [0..=1; n]\n}\n";
    assert!(set(tests, "t=1e4 n=2e5").unwrap().ends_with("}\nrequire sum(n) <= 2e5\n"));
    assert!(set(tests, "t=1e4 sum(n)=5e5 n=2e5").unwrap().ends_with("}\nrequire sum(n) <= 5e5\n"));
    assert!(set(tests, "t=100 n=100").unwrap().ends_with("}\n"));
}

#[test]
fn a_mistyped_bound_is_named() {
    for (bounds, says) in [
        ("2e5", "expected bounds such as"),
        ("m=5", "no range is named `m`; those in the spec are: n, a"),
        ("n=", "\"n=\" is no bound"),
        ("n=200,000", "is no bound"),
        ("a=-10^9..10^9", "write -10^9..=10^9"),
        ("n=0", "expected a range that is not empty"),
        ("n=5\nrequire 1 > 2 a=1", "is no bound"),
    ] {
        let error = format!("{:#}", set(LIST, bounds).unwrap_err());
        assert!(error.contains(says), "{bounds}: {error}");
    }
}

#[test]
fn an_ordered_graph_has_the_lower_vertex_first() {
    let spec = Spec::parse("n: 2..=30\ntree(n, ordered)").unwrap();
    assert!(spec.validate(b"3\n1 2\n2 3\n").is_ok());
    assert!(spec.validate(b"3\n1 2\n3 2\n").is_err());
    for seed in 0..50 {
        assert!(spec.validate(&spec.generate(seed, 80, &|| false).unwrap()).is_ok());
    }
}

proptest! {
    #[test]
    fn any_sentence_stays_one_unread_line(sentence in "[^\r\n]{1,40}") {
        let spec = Spec::parse(&format!("n: 1..=9\nunread {}\n", crate::quote(&sentence))).unwrap();
        prop_assert_eq!(spec.unread(), [sentence]);
    }

    #[test]
    fn any_bounds_are_refused_or_give_a_spec(bounds in "[na0-9e=.,()*# \n-]{0,16}") {
        if let Ok(text) = set(LIST, &bounds) {
            prop_assert!(Spec::parse(&text).is_ok(), "{}", text);
        }
    }
}
