use super::{ARRAYS, QUERIES, SPECS, numbers, spec};
use crate::util::seed::stable_hash;

fn at_the_limits(text: &str, name: &str) -> Vec<i64> {
    let spec = spec(text);
    let shape = spec.shapes().into_iter().find(|shape| shape.to_string() == name).unwrap();
    numbers(&spec.generate_shape(shape, 1, 100).unwrap().unwrap())
}

#[test]
fn whatever_is_generated_validates() {
    for text in SPECS {
        let spec = spec(text);
        for seed in 0..100 {
            let input = spec.generate(seed, seed as usize + 1).expect(text);
            spec.validate(&input).expect(text);
            assert_eq!(input, spec.generate(seed, seed as usize + 1).unwrap());
        }
        for shape in spec.shapes() {
            if let Some(input) = spec.generate_shape(shape, 1, 100).expect(text) {
                spec.validate(&input).expect(text);
            }
        }
    }
}

/// Users keep seeds, so these must be the same on every system and in every release.
#[test]
fn a_seed_always_gives_the_same_bytes() {
    let mut bytes = Vec::new();
    for text in SPECS {
        let spec = spec(text);
        for size in [1, 10, 40, 70] {
            bytes.extend(spec.generate(size as u64, size).unwrap());
        }
        for shape in spec.shapes() {
            bytes.extend(spec.generate_shape(shape, 1, 30).unwrap().unwrap_or_default());
        }
    }
    assert_eq!(stable_hash(bytes), 1_816_535_215);
}

#[test]
fn shapes_reach_the_limits() {
    let ascending = at_the_limits(ARRAYS, "ascending values, one test");
    assert_eq!(ascending[..2], [1, 20_000]);
    assert!(ascending[2..].is_sorted_by(|a, b| a < b));
    assert_eq!(at_the_limits(ARRAYS, "highest values, one test")[2..], [1_000_000_000; 20_000]);
    assert_eq!(at_the_limits(ARRAYS, "random values, many tests")[0], 10_000);
    let path = at_the_limits(QUERIES, "path, highest values, one test");
    assert!((1..2000).all(|child| path[3 * child..][..2] == [child as i64, child as i64 + 1]));
    assert_eq!(at_the_limits(SPECS[2], "random values")[..2], [20, 20]);
}

#[test]
fn most_small_inputs_have_small_values_and_some_have_extremes() {
    let spec = spec(ARRAYS);
    let greatest = |seed| numbers(&spec.generate(seed, 5).unwrap()).into_iter().max().unwrap();
    assert!((0..200).filter(|&seed| greatest(seed) <= 5).count() > 120);
    assert!((0..400).any(|seed| greatest(seed) == 1_000_000_000));
}

#[test]
fn what_cannot_be_generated_is_named() {
    for (text, expected) in [
        ("n: 1..=9\nrequire n > 0 && n > 9", "`n > 9`"),
        ("n: 1..=9, m: 10..=n", "`m: 10..=n`"),
        ("n: 1e9..=2e9\n[1; n]", "10^7 values"),
    ] {
        assert!(spec(text).generate(1, 100).unwrap_err().to_string().contains(expected), "{text}");
    }
}
