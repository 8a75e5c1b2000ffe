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
    assert_eq!(bytes.into_iter().fold(0x811C_9DC5, fnv_step), 3_823_453_478);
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

fn pairs(values: &[i64]) -> Vec<[i64; 2]> {
    values.as_chunks().0.to_vec()
}

/// How many edges lie between vertex 1 and vertex `n`, by breadth-first search.
fn distance(n: i64, edges: &[[i64; 2]], is_directed: bool) -> Option<usize> {
    let (mut seen, mut frontier) = (HashSet::from([1]), vec![1]);
    for steps in 0..n as usize {
        if frontier.contains(&n) {
            return Some(steps);
        }
        let back = edges.iter().filter(|_| !is_directed).map(|&[u, v]| [v, u]);
        let onward = edges.iter().copied().chain(back).filter(|[u, _]| frontier.contains(u));
        frontier = Vec::from_iter(onward.map(|[_, v]| v).filter(|&v| seen.insert(v)));
    }
    None
}

#[test]
fn a_graph_has_its_shapes_however_it_is_written() {
    for (edges, is_directed) in [
        ("graph(n, m)", false),
        ("graph(n, m, directed)", true),
        ("repeat m { u: 1..=n, v: 1..=n }", true),
        ("repeat m {\nu: 1..n, v: u+1..=n\ndistinct u, v\n}", false),
    ] {
        let text = format!("n: 2..=200, m: 1..=400, s: 1..=n, t: 1..=n\n{edges}");
        let way = |shape| {
            let input = at_the_limits(&text, shape);
            (input[..4].to_vec(), distance(200, &pairs(&input[4..]), is_directed).unwrap())
        };
        assert_eq!(way("sparse path, random values"), (vec![200, 199, 1, 200], 199), "{edges}");
        let (first_line, dense) = way("path, random values");
        assert!(first_line[1] == 400 && dense > 60, "{edges}: {dense}");
        assert!((199..220).contains(&at_the_limits(&text, "sparse graph, random values")[1]));

        // 201 edges besides the path need a head of 22 vertices, which are then nearly a clique.
        let lollipop = at_the_limits(&text, "lollipop, random values").split_off(4);
        let degree = |vertex| lollipop.iter().filter(|&&end| end == vertex).count();
        let head = (1..=200).filter(|&vertex| degree(vertex) > 2).count();
        assert_eq!(head, 22, "{edges}");
    }
}

#[test]
fn ranges_coordinates_and_the_queries_on_a_tree_are_no_edges() {
    for text in [
        "n: 1..=9, q: 1..=9\nrepeat q { l: 1..=n, r: l..=n }",
        "n: 1..=1e9, q: 1..=9\nrepeat q { x: 1..=n, y: 1..=n }",
    ] {
        assert!(spec(text).shapes().iter().all(|shape| !shape.to_string().contains("path")));
    }
    let tree = "n: 2..=500\ntree(n)\nrepeat n { u: 1..=n, v: 1..=n }";
    let input = at_the_limits(tree, "path, random values");
    assert!(distance(500, &pairs(&input[1 + 2 * 499..]), false).is_none_or(|way| way < 40));
}

#[test]
fn a_list_of_parents_has_the_shapes_of_a_tree_beside_varied_values() {
    let text = "n: 2..=100\n[1..=i+1; i in n-1]\n[1..=1e9; n]";
    let input = at_the_limits(text, "caterpillar, random values");
    assert!(input[1..100].iter().copied().eq((1..50).chain(1..=50)));
    assert_eq!(HashSet::<i64>::from_iter(input[100..].to_vec()).len(), 100);
}

#[test]
fn at_the_limits_one_field_is_extreme_while_another_varies() {
    let text = "n: 1..=50\n[1..=1e9; n]\n[1..=1e9; n]";
    let input = at_the_limits(text, "highest values in field 3 alone");
    assert_eq!(HashSet::<i64>::from_iter(input[1..51].to_vec()).len(), 50);
    assert_eq!(input[51..], [1_000_000_000; 50]);

    // With no shape, each field has a pattern of its own.
    let is_mixed = |seed| {
        let input = numbers(&spec(text).generate(seed, 100, &|| false).unwrap());
        input[0] == 50 && input[1..51].is_sorted_by(|a, b| a > b) && input[51..] == [1; 50]
    };
    assert!((0..500).any(is_mixed));
}

#[test]
fn each_split_of_an_area_has_varied_cells() {
    let text = "h: 1..=900, w: 1..=900\nrequire h * w <= 900\nrepeat h { [0..=9; w] }";
    for (split, sides) in [
        ("the first length longest", [900, 1]),
        ("the last length longest", [1, 900]),
        ("equal lengths", [30, 30]),
    ] {
        let input = at_the_limits(text, &format!("random values, {split}"));
        assert_eq!(
            (&input[..2], HashSet::<i64>::from_iter(input[2..].to_vec()).len()),
            (&sides[..], 10)
        );
    }
}

#[test]
fn a_total_in_a_bound_is_worked_out_once_but_follows_its_array() {
    let queries = spec("a: [1..=9; 20000]\nrepeat 20000 { 1..=sum(a) }");
    assert_eq!(queries.validate(&queries.generate(1, 100, &|| false).unwrap()).ok(), Some(()));
    let tests = spec("repeat 2 {\na: [1..=9; 2]\n1..=sum(a)\n}");
    assert!(
        tests.validate(b"9 9\n18\n1 1\n2\n").is_ok()
            && tests.validate(b"9 9\n18\n1 1\n3\n").is_err()
    );
}

#[test]
fn distinct_columns_may_take_every_value_of_their_ranges() {
    let largest = |text| {
        let spec = spec(text);
        numbers(&spec.generate_shape(spec.shapes()[0], 1, 100, &|| false).unwrap().unwrap())
    };
    let guards = largest("n: 1..=2e5, k: 1..=n\nrepeat k {\np: 1..=n, 1..=n\ndistinct p\n}");
    let places = HashSet::<i64>::from_iter(guards[2..].iter().step_by(2).copied());
    assert_eq!(places, HashSet::from_iter(1..=200_000));
    let cells = largest("repeat 2e5 {\nx: 1..=400, y: 1..=500\ndistinct x, y\n}");
    assert_eq!(HashSet::<&[i64]>::from_iter(cells.chunks(2)).len(), 400 * 500);
}

#[test]
fn distinct_holds_of_the_columns_that_it_names_and_within_one_test() {
    let points = spec("repeat 2 {\nrepeat 4 {\nx: 1..=2, y: 1..=2, 1..=9\ndistinct x, y\n}\n}");
    for seed in 0..50 {
        let input = numbers(&points.generate(seed, 50, &|| false).unwrap());
        for test in input.chunks(12) {
            assert_eq!(HashSet::<&[i64]>::from_iter(test.chunks(3).map(|row| &row[..2])).len(), 4);
        }
    }
    let edges = spec("repeat 2 {\nu: 1..=9, v: 1..=9\ndistinct min(u, v), max(u, v)\n}");
    assert!(edges.validate(b"1 2\n1 3\n").is_ok());
    let refusal = edges.validate(b"1 2\n2 1\n").unwrap_err().to_string();
    assert!(refusal.contains("line 2") && refusal.contains("distinct min(u, v)"), "{refusal}");
    assert!(crate::Spec::parse("x: 1..=9\ndistinct x").is_err());
}

#[test]
fn an_input_that_is_no_longer_wanted_is_given_up() {
    assert!(spec(ARRAYS).generate(1, 100, &|| true).unwrap_err().to_string().contains("stopped"));
}
