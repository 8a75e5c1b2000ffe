use std::collections::HashSet;

use super::{ARRAYS, QUERIES, SPECS, numbers, spec};

fn at_the_limits(text: &str, name: &str) -> Vec<i64> {
    let spec = spec(text);
    let shape = spec.shapes().into_iter().find(|shape| shape.to_string() == name).unwrap();
    numbers(&spec.generate_shape(shape, 1, 100, &|| false).unwrap().unwrap())
}

#[test]
fn whatever_is_generated_validates() {
    for text in SPECS {
        let spec = spec(text);
        for seed in 0..100 {
            let input = spec.generate(seed, seed as usize + 1, &|| false).expect(text);
            spec.validate(&input).expect(text);
            assert_eq!(input, spec.generate(seed, seed as usize + 1, &|| false).unwrap());
        }
        for shape in spec.shapes() {
            if let Some(input) = spec.generate_shape(shape, 1, 100, &|| false).expect(text) {
                spec.validate(&input).expect(text);
            }
        }
    }
}

/// A find names its seed, so these must be the same on every system. A new release may change them.
#[test]
fn a_seed_always_gives_the_same_bytes() {
    let mut bytes = Vec::new();
    for text in SPECS {
        let spec = spec(text);
        for size in [1, 10, 40, 70] {
            bytes.extend(spec.generate(size as u64, size, &|| false).unwrap());
        }
        for shape in spec.shapes() {
            bytes.extend(spec.generate_shape(shape, 1, 30, &|| false).unwrap().unwrap_or_default());
        }
    }
    let fnv_step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    assert_eq!(bytes.into_iter().fold(0x811C_9DC5, fnv_step), 907_843_500);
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
fn at_size_one_values_are_tiny_and_at_small_sizes_they_often_are() {
    let spec = spec(ARRAYS);
    let greatest = |seed, size| {
        numbers(&spec.generate(seed, size, &|| false).unwrap()).into_iter().max().unwrap()
    };
    assert!((0..200).all(|seed| greatest(seed, 1) <= 5));
    assert!((0..200).filter(|&seed| greatest(seed, 5) <= 5).count() > 50);
}

/// Uniform values would give each of these once in a million inputs or less.
#[test]
fn each_field_has_a_style_of_its_own() {
    let spec = spec("1..=1e9, 1..=1e9\n[1..=1e9; 6]");
    let inputs: Vec<_> =
        (0..3000).map(|seed| numbers(&spec.generate(seed, 20, &|| false).unwrap())).collect();
    let is_large = |value: i64| (10_000..999_999_000).contains(&value);
    let spread = |values: &[i64]| values.iter().max().unwrap() - values.iter().min().unwrap();
    type Test<'a> = &'a dyn Fn(&[i64]) -> bool;
    let kinds: [(&str, Test); 8] = [
        ("large and tiny", &|v| v[0] > 1 << 28 && v[1] <= 3),
        ("both bounds", &|v| v[2..].contains(&1) && v[2..].contains(&1_000_000_000)),
        ("a narrow band", &|v| is_large(v[2]) && (1..=10).contains(&spread(&v[2..]))),
        ("any magnitude", &|v| (1000..10_000).contains(&v[0]) && v[1] > 1 << 28),
        ("below a power of two", &|v| is_large(v[0]) && (v[0] + 1).count_ones() == 1),
        ("a power of ten", &|v| is_large(v[0]) && v[0] == 10_i64.pow(v[0].ilog10())),
        ("above a square", &|v| v[0] > 1 << 24 && (v[0] - 1).isqrt().pow(2) == v[0] - 1),
        ("an earlier value", &|v| {
            is_large(v[0]) && v[2..].contains(&v[0]) && spread(&v[2..]) > 1 << 20
        }),
    ];
    for (kind, is_of_it) in kinds {
        let count = inputs.iter().filter(|input| is_of_it(input)).count();
        assert!(count >= 3, "{kind}: {count}");
    }
}

#[test]
fn at_the_limits_one_shape_reuses_the_words_of_another_field() {
    let spec = spec("[string(\"a-z\", 10); 1000]\n[string(\"a-z\", 10); 1000]");
    let shape =
        spec.shapes().into_iter().find(|shape| shape.to_string() == "reused values").unwrap();
    let input =
        String::from_utf8(spec.generate_shape(shape, 1, 100, &|| false).unwrap().unwrap()).unwrap();
    let (first, second) = input.split_once('\n').unwrap();
    assert!(second.split_whitespace().filter(|word| first.contains(word)).count() > 250);
}

#[test]
fn in_that_shape_a_line_uses_only_names_that_earlier_lines_define() {
    let spec = spec("repeat 500 { name: string(\"a-z\", 9), \":\", [string(\"a-z\", 9); 0..=3] }");
    let shape =
        spec.shapes().into_iter().find(|shape| shape.to_string() == "reused values").unwrap();
    let input =
        String::from_utf8(spec.generate_shape(shape, 1, 100, &|| false).unwrap().unwrap()).unwrap();
    let mut names = HashSet::new();
    for line in input.lines() {
        let (name, uses) = line.split_once(" :").unwrap();
        names.insert(name);
        assert!(uses.split_whitespace().all(|used| names.contains(used)), "{line}");
    }
    assert!(names.len() > 200 && input.len() > 500 * 40);
}

#[test]
fn what_cannot_be_generated_is_named() {
    for (text, expected) in [
        ("n: 1..=9\nrequire n > 0 && n > 9", "`n > 9`"),
        ("n: 1..=9, m: 10..=n", "`m: 10..=n`"),
        ("n: 1e9..=2e9\n[1; n]", "10^7 values"),
    ] {
        assert!(
            spec(text).generate(1, 100, &|| false).unwrap_err().to_string().contains(expected),
            "{text}"
        );
    }
}
