//! Empty lines, indices, distinct rounds, open lists, multigraphs, primes, joined tokens and state.

use proptest::prelude::*;

use super::{STACK, Spec, TABLES, numbers, spec};

/// Checks that a spec accepts the first input, and refuses the second for this reason.
#[track_caller]
fn tells_apart(text: &str, legal: &str, illegal: &str, reason: &str) {
    let spec = spec(text);
    spec.validate(legal.as_bytes()).unwrap();
    let refusal = spec.validate(illegal.as_bytes()).unwrap_err().to_string();
    assert!(refusal.contains(reason), "{refusal}");
}

/// Inputs of many sizes.
fn inputs(text: &str) -> impl Iterator<Item = Vec<u8>> {
    let spec = spec(text);
    (0..300).map(move |seed| spec.generate(seed, 1 + seed as usize % 100, &|| false).unwrap())
}

/// The first input that fails, shrunk.
fn shrunk(text: &str, fails: impl Fn(&str) -> bool) -> String {
    let mut fails = |input: &[u8]| fails(str::from_utf8(input).unwrap());
    let found = inputs(text).skip(80).find(|input| fails(input)).unwrap();
    String::from_utf8(spec(text).shrink(&found, &mut fails, &|| false)).unwrap()
}

#[test]
fn an_empty_line_is_required_but_may_be_missing_at_the_end() {
    let text = "t: 1..=9\nrepeat t {\n1..=9\nblank\n}";
    tells_apart(text, "2\n5\n\n6", "2\n5\n6\n", "line 3: the line is `6`, expected an empty line");
    assert_eq!(shrunk(text, |input| input.contains("\n7")), "1\n7\n\n");
}

#[test]
fn an_index_runs_from_zero_in_a_repeat_and_in_an_array() {
    tells_apart(
        TABLES,
        "3\n1 2\n0 0\n0",
        "3\n1 3\n0 0\n0",
        "p[1] is `3`, expected an integer from 1 to 2",
    );
    tells_apart(TABLES, "2\n1\n0", "3\n1 1\n0 0\n0 0", "line 4");
    let has_seven = |input: &str| input.lines().skip(2).any(|row| row.contains('7'));
    assert_eq!(shrunk(TABLES, has_seven), "2\n1\n7\n");
}

#[test]
fn a_tree_of_parents_keeps_its_shape_as_it_shrinks() {
    let has_depth_three = |input: &str| {
        let mut depths = vec![0, 0];
        for parent in &numbers(input.as_bytes())[1..] {
            depths.push(depths[*parent as usize] + 1);
        }
        depths.contains(&3)
    };
    assert_eq!(shrunk("n: 2..=500\n[1..=i+1; i in n-1]", has_depth_three), "4\n1 2 3\n");
}

#[test]
fn distinct_rounds_are_compared_by_value_and_may_use_up_their_range() {
    let text = "distinct repeat 2 { decimal(0..=9, 2), 1..=2 }";
    tells_apart(text, "1.5 1\n1.5 2", "1.5 1\n1.50 1", "line 2: the round is like an earlier one");
    let full = spec("n: 1..=900\ndistinct repeat n { 1..=30, 1..=30 }");
    for shape in full.shapes() {
        assert_eq!(
            numbers(&full.generate_shape(shape, 1, 100, &|| false).unwrap().unwrap())[0],
            900
        );
    }
    let text = "n: 1..=99\ndistinct repeat n { 1..=1000 }";
    assert_eq!(shrunk(text, |input| input.lines().count() > 2).len(), "2\n1\n2\n".len());
}

#[test]
fn an_open_list_ends_with_its_line_or_at_its_literal() {
    let text = "a: [string(\"A-Z\", 1); 0..=2], \"->\", b: [1..=9; 1..=3]";
    tells_apart(text, "-> 1 2 3", "A B C -> 1", "a is a list of 3, expected 0 to 2 values");
    tells_apart(text, "A B -> 1", "A ->", "b is a list of 0");
    assert_eq!(shrunk(text, |input| input.contains('7')), "-> 7\n");
}

#[test]
fn loops_and_repeated_edges_are_each_allowed_only_by_name() {
    tells_apart("graph(2, 2, loops)", "1 1\n1 2", "1 1\n1 1", "not come before");
    tells_apart("graph(2, 2, multi)", "1 2\n2 1", "1 2\n2 2", "two different vertices");
    let text = "n: 1..=50, m: 0..=99\ngraph(n, m, loops, multi)";
    let has_double_loop = |input: &str| {
        let ends = numbers(input.as_bytes());
        let loops: Vec<_> = ends[2..].chunks(2).filter(|edge| edge[0] == edge[1]).collect();
        (1..loops.len()).any(|at| loops[..at].contains(&loops[at]))
    };
    assert_eq!(shrunk(text, has_double_loop), "1 2\n1 1\n1 1\n");
}

#[test]
fn a_prime_is_one_up_to_two_to_the_64() {
    let text = "p: prime(2..=2^64)";
    // 2^64 - 59 is the last prime, and the others are strong pseudoprimes.
    tells_apart(text, "18446744073709551557", "3825123056546413051", "expected a prime from 2");
    tells_apart(text, "2", "3215031751", "p is `3215031751`");
    for input in inputs("prime(90..=10000)") {
        let prime = numbers(&input)[0];
        assert!((2..prime).all(|divisor| prime % divisor != 0), "{prime}");
    }
    assert_eq!(shrunk("prime(2..=1e9)", |input| input.len() > 3), "101\n");
}

#[test]
fn joining_binds_tighter_than_a_choice_and_any_split_will_do() {
    let dice = "\"none\" | (\"+\" | \"-\") ~ \"d\" ~ (3..=10)";
    tells_apart(dice, "none", "noned3", "`noned3`");
    tells_apart(dice, "-d10", "-d11", "`-d11`");
    tells_apart("(1..=20) ~ (10..=20) ~ \"x\"", "115x", "15x", "`15x`");
    tells_apart("n: 1..=9, (n + 1)..=9, \"v\" ~ (n + 1)", "2 3 v3", "2 3 v2", "`v2`");
    assert_eq!(shrunk(dice, |input| input.starts_with('-')), "-d3\n");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn a_joined_token_is_legal_just_if_a_split_fits(token in "[012]{1,6}") {
        let fits = |at: usize| {
            let (digits, number) = token.split_at(at);
            let is_number = !number.starts_with('0') && number.parse().is_ok_and(|n| (2..=120).contains(&n));
            at <= 3 && !digits.contains('2') && is_number
        };
        let is_legal = spec("string(\"01\", 1..=3) ~ (2..=120)").validate(token.as_bytes()).is_ok();
        prop_assert_eq!(is_legal, (1..token.len()).any(fits));
    }
}

#[test]
fn state_follows_the_lines_and_starts_afresh_with_its_block() {
    tells_apart(STACK, "3\n1 5\n1 5\n2 2", "3\n1 5\n2 1\n2 1", "line 4: k is `1`");
    let tests = "repeat 2 {\nlet last = 0\nrepeat 2 { x: last + 1..=9 => last = x }\n}";
    tells_apart(tests, "1\n5\n2\n3", "1\n5\n2\n2", "x is `2`, expected an integer from 3");
    let late = "let total = 0\nx: 1..=9 => total += x\nrequire total > 4";
    tells_apart(late, "5", "4", "`total > 4` is false");
    assert_eq!(shrunk(STACK, |input| input.contains("\n2 ")), "2\n1 1\n2 1\n");
}

#[test]
fn a_round_that_is_drawn_again_leaves_no_trace_in_the_state() {
    let text = "let size = 0\nrepeat 30 {\none of {\n1 => size += 1\n-1 => size -= 1\n}\nrequire size >= 0\n}\nsize";
    for input in inputs(text) {
        let steps = numbers(&input);
        assert!((0..=30).all(|end| steps[..end].iter().sum::<i64>() >= 0));
        assert_eq!(steps[..30].iter().sum::<i64>(), steps[30]);
    }
}

#[test]
fn where_no_line_can_be_chosen_earlier_values_are_drawn_again() {
    for input in inputs("n: 0..=9\none of {\n1, 5..=n\n2, 8..=n\n}") {
        assert!(numbers(&input)[0] >= 5);
    }
}

#[test]
fn two_sums_share_their_bound() {
    let text = "t: 1..=99\nrepeat t {\nn: 1..=999, q: 1..=999\n[1; n], [1; q]\n}\nrequire sum(n) + sum(q) <= 999";
    let spec = spec(text);
    for shape in spec.shapes() {
        let values = numbers(&spec.generate_shape(shape, 1, 100, &|| false).unwrap().unwrap());
        assert_eq!(values.len() - 1 - 2 * values[0] as usize, 999, "{shape}");
    }
}

#[test]
fn a_value_may_still_have_the_name_of_a_keyword() {
    let text = "blank: 1, let: 2, in: 2, prime: 4, loops: 2, multi: 1
blank\nlet - 1\nrepeat in { prime }\n[prime; in]\ngraph(loops, multi)";
    spec(text).validate(b"1 2 2 4 2 1\n1\n1\n4\n4\n4 4\n1 2").unwrap();
}

#[test]
fn mistakes_are_named() {
    for (text, expected) in [
        ("[1..=9; 1..=3], 1..=2", "a literal or the end of the line"),
        ("[[1; 1..=2]; 2]", "a stated length"),
        ("graph(3, 2, loops, acyclic)", "a loop is a cycle"),
        ("prime(24..=28)", "holds a prime"),
        ("prime(2..=1e20)", "up to 2^64"),
        ("n: 1..=9 => n += 1", "the name of a `let`"),
        ("repeat i in 2 { 1 }\nsum(i)", "an earlier value"),
        ("repeat 2 {\nlet k = 0\n1\n}\nk[0]", "an earlier value"),
        ("[1; i in i]", "an earlier value"),
        ("n: 2\nrepeat n in n { 1 }", "not in use"),
    ] {
        let error = Spec::parse(text).unwrap_err();
        assert!(error.message.contains(expected), "{text}: {error}");
    }
}
