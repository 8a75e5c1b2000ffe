use super::{ARRAYS, SPECS, numbers, spec};

/// Shrinks a random input at the limits, and returns the result and the number of trials.
fn shrink(text: &str, fails: &dyn Fn(&[i64]) -> bool) -> (Vec<i64>, usize) {
    let spec = spec(text);
    let input = spec.generate_shape(spec.shapes()[0], 1, 100, &|| false).unwrap().unwrap();
    assert!(fails(&numbers(&input)));
    let mut trials = 0;
    let mut still_fails = |input: &[u8]| {
        trials += 1;
        fails(&numbers(input))
    };
    let shrunk = spec.shrink(&input, &mut still_fails, &|| false);
    (numbers(&shrunk), trials)
}

#[test]
fn every_step_is_legal() {
    for text in SPECS {
        let spec = spec(text);
        for seed in 0..8 {
            let mut trials = seed;
            let mut still_fails = |input: &[u8]| {
                spec.validate(input).expect(text);
                trials += 1;
                trials % 5 == 0
            };
            spec.shrink(&spec.generate(seed, 40, &|| false).unwrap(), &mut still_fails, &|| false);
        }
    }
}

#[test]
fn a_large_array_ends_as_the_one_value_at_fault() {
    let (input, trials) = shrink(ARRAYS, &|input| input.iter().any(|&value| value >= 999_000_000));
    assert_eq!(input, [1, 1, 999_000_000]);
    assert!(trials < 100, "{trials}");
}

#[test]
fn a_tree_with_a_fork_ends_as_a_star_of_four() {
    let forks = |input: &[i64]| {
        input[1..].iter().any(|end| input[1..].iter().filter(|&other| other == end).count() > 2)
    };
    assert_eq!(shrink("n: 1..=500\ntree(n)", &forks).0[0], 4);
}

#[test]
fn a_permutation_ends_as_one_inversion() {
    assert_eq!(shrink("n: 1..=999\npermutation(n)", &|input| !input[1..].is_sorted()).0, [2, 2, 1]);
}

#[test]
fn the_caller_can_stop_it() {
    let shrunk = spec(ARRAYS).shrink(b"1\n2\n5 6\n", &mut |_| true, &|| true);
    assert_eq!(shrunk, b"1\n2\n5 6\n");
}
